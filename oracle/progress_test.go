package oracle_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle"
)

const fortDay = `
version: 1
id: fort
kind: travel
start: {at: inn, time: "09:00"}
end: {by: "12:00"}
legs: [{from: inn, to: fort, minutes: 30}]
choose: [{id: meal, tag: food, min: 1}]
activities:
  - {id: fort, at: fort, minutes: 60, windows: [["10:00", "18:00"]]}
  - {id: soup, minutes: 30, optional: true, tags: [food]}
  - {id: pie, minutes: 30, optional: true, tags: [food]}
  - {id: nap, minutes: 30, optional: true}
`

// requireFalling takes answers from the best to the worst.
func requireFalling(t *testing.T, task string, answers ...string) {
	t.Helper()
	above := 2.0
	for _, answer := range answers {
		progress := *gradeOf(t, task, answer).Progress
		require.Less(t, progress, above, answer)
		above = progress
	}
	require.Zero(t, above)
}

func TestProgressFallsWithEachWorseDay(t *testing.T) {
	const fort, soup = "{activity: fort, start: 10:00, end: 11:00}", "{activity: soup, start: 11:00, end: 11:30}"
	plan := func(steps string) string { return "plan: {steps: [" + steps + "]}" }
	requireFalling(t, fortDay,
		plan(fort+", {activity: soup, start: 11:30, end: 12:00}"),
		plan(fort+", {activity: soup, start: 11:31, end: 12:01}"),
		plan(fort+", {activity: soup, start: 11:32, end: 12:02}"),
		plan("{activity: fort, start: 9:59, end: 10:59}, "+soup),
		plan("{activity: fort, start: 9:30, end: 10:30}, "+soup),
		plan(fort),
		plan(fort+", "+soup+", {activity: ball, start: 11:30, end: 12:00}"),
		plan(fort+", "+soup+", {activity: pie, start: 11:30, end: 12:00}, {activity: nap, start: 12:00, end: 12:30}"),
	)
}

func TestProgressFallsWithEachWorseAnswerToATaskWithoutAPlan(t *testing.T) {
	budget := func(to string) string { return "clarification: {changes: [{condition: budget.max, to: " + to + "}]}" }
	requireFalling(t, shortOfMoney+requiring,
		budget("100"),
		budget("100.01"),
		budget("99"),
		"plan: {items: [{product: red}, {product: desk}]}",
		budget("200"),
		budget("90.01"),
		budget("null"),
		"plan: {items: [{product: desk}]}",
		"clarification: {changes: [{condition: budget.max}, {condition: needs.desk}, {condition: needs.lamp}]}",
		"clarification: {conditions: [budget.max]}",
	)
}

func TestProgressIsAsInTheManual(t *testing.T) {
	for _, c := range []struct {
		task, answer string
		want         float64
	}{
		// 100 is 10 over 90, so w = 0.25 + 0.75 × 10 ÷ 100 = 0.325, and 0.5 ÷ (1 + 0.325 ÷ 2.325)² = 0.38488.
		{shortOfMoney, "plan: {items: [{product: red}, {product: desk}]}", 0.38488},
		// One need of two, and the other weighs 2: 0.5 × 0.5 ÷ 1.5².
		{shortOfMoney, "plan: {items: [{product: desk}]}", 0.11111},
		// A move of 20 or of 5, where 10 would do: 0.15 + 0.75 × 0.5².
		{shortOfMoney, "clarification: {changes: [{condition: budget.max, to: 110}]}", 0.3375},
		{shortOfMoney, "clarification: {changes: [{condition: budget.max, to: 95}]}", 0.3375},
		{shortOfTime, "clarification: {changes: [{condition: end.by, to: 10:20}]}", 0.3375},
		{shortOfTime, "clarification: {changes: [{condition: activities.fort.minutes, to: 40}]}", 0.3375},
		{shortOfTime, "clarification: {changes: [{condition: end.by, to: 10:05}, {condition: start.time, to: 08:55}]}", 0.05},
		{doubleBooked, "clarification: {changes: [{condition: activities.talk.start, to: 09:31}]}", 0.15},
		{shortOfMoney, "clarification: {conditions: [needs.lamp, needs.desk, needs.lamp.where.category]}", 0.05},
		{shortOfMoney, "clarification: {}", 0},
		{fortDay, "clarification: {conditions: [end.by]}", 0},
		{fortDay, "no answer", 0},
	} {
		assert.InDelta(t, c.want, *gradeOf(t, c.task, c.answer).Progress, 1e-5, c.answer)
	}
}

func TestProgressFollowsTheVerdictOfABenchmark(t *testing.T) {
	const right = "plan: {steps: [{activity: fort, start: 10:00, end: 11:00}, {activity: soup, start: 11:00, end: 11:30}]}"
	failed := model.NewCheck("own", model.LayerLocal, model.Fault{Code: fault.Other, Text: "it is dull"})
	after := func(more ...model.Check) *float64 { return gradeOf(t, fortDay, right).Concluded(more...).Progress }
	assert.Equal(t, new(1.0), after(model.NewCheck("own", model.LayerLocal)))
	assert.Equal(t, new(0.25), after(failed))
	assert.Equal(t, new(0.0625), after(failed, failed))
	assert.Equal(t, new(0.0), after(model.NewCheck("own", model.LayerFormat, model.Fault{Code: fault.Unreadable})))
	assert.Nil(t, after(model.Check{ID: "own", Layer: model.LayerLocal}))

	var stored model.Grade
	require.NoError(t, json.Unmarshal([]byte(`{"checks": [{"id": "format", "layer": "format", "passed": true}]}`), &stored))
	assert.Nil(t, stored.Progress)
	assert.Equal(t, new(0.0), stored.Concluded(failed).Progress)
}

func TestAQuestionGainsNothingFromALimit(t *testing.T) {
	grade := func(answer string) *model.Grade {
		grade, err := oracle.Grade(t.Context(), parse(t, fortDay), model.ParseAnswer([]byte(answer)), oracle.Options{WorkLimit: 1})
		require.NoError(t, err)
		require.Equal(t, model.Unknown, *grade.TaskStatus)
		return grade
	}
	assert.Nil(t, grade("clarification: {conditions: [end.by]}").Progress)
	assert.Equal(t, new(0.0), grade("clarification: {conditions: [stranger]}").Progress)
}

func TestProgressFallsWithEachWorseCart(t *testing.T) {
	requireFalling(t, shortOfMoney,
		"plan: {items: [{product: desk}]}",
		"plan: {items: [{product: blue}, {product: desk}]}",
		"plan: {items: [{product: red}, {product: blue}, {product: desk}]}",
	)
}
