package oracle_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle"
)

func codesOf(grade *model.Grade) (codes []fault.Code) {
	for _, check := range grade.Checks {
		for _, f := range check.Faults.All() {
			codes = append(codes, f.Code)
		}
	}
	return codes
}

func gradeOf(t *testing.T, task, answer string) *model.Grade {
	t.Helper()
	grade, err := oracle.Grade(t.Context(), parse(t, task), model.ParseAnswer([]byte(answer)), oracle.Options{})
	require.NoError(t, err)
	return grade
}

// The red lamp and the desk cost 100, and with the blue lamp 80.
const shortOfMoney = `
version: 1
id: study
kind: shopping
budget: {max: 90}
fixed: [needs.*.where.category]
products:
  - {id: red, price: 40, category: lamp, colour: red}
  - {id: blue, price: 20, category: lamp, colour: blue}
  - {id: desk, price: 60, category: desk}
needs:
  - {id: lamp, where: {category: lamp, colour: red}}
  - {id: desk, where: {category: desk}}
`

// The walk and the visit end at 10:40, which is 100 minutes from the start.
const shortOfTime = `
version: 1
id: visit
kind: travel
start: {at: inn, time: "09:00"}
end: {by: "10:00"}
legs: [{from: inn, to: fort, minutes: 40}]
activities: [{id: fort, at: fort, minutes: 60}]
`

// The talk is free from 09:30 and from 11:30, each an hour from its start.
const doubleBooked = `
version: 1
id: talks
kind: travel
start: {at: hall, time: "08:30"}
activities:
  - {id: lunch, minutes: 60, start: "10:30"}
  - {id: talk, minutes: 60, start: "10:30"}
`

// On the second day the show ends at 19:00, ten hours after the clock of the start.
const lateShow = `
version: 1
id: show
kind: travel
days: {count: 2}
cities: [{id: Town, places: [inn]}]
lodging: [{id: inn, at: inn, price: 10}]
start: {at: inn, time: "09:00"}
end: {at: inn, by: "12:00"}
activities: [{id: show, at: inn, minutes: 60, days: [2], windows: [["18:00", "19:00"]]}]
`

const (
	requiring = "grading: {require_changes: true, accept_text: true}\n"
	tenth     = "tolerance: {relative: 0.1}\n"
)

func TestEachRuleOfChangesOnItsBoundary(t *testing.T) {
	const passes fault.Code = ""
	to := func(condition, value string) string {
		return "changes: [{condition: " + condition + ", to: " + value + "}]"
	}
	for _, c := range []struct {
		task, question string
		want           fault.Code
	}{
		{shortOfMoney, to("budget.max", "100"), passes},
		{shortOfMoney, to("budget.max", `"100.00"`), passes},
		{shortOfMoney, to("budget.max", "99.99"), fault.ValueGivesNoPlan},
		{shortOfMoney, to("budget.max", "100.01"), fault.MovedTooFar},
		{shortOfMoney, to("budget.max", "null"), fault.DroppedNotMoved},
		{shortOfMoney, to("budget.max", "90"), fault.WrongDirection},
		{shortOfMoney, to("budget.max", "plenty"), fault.BadValue},
		{shortOfMoney, to("budget.max", "-1"), fault.BadValue},
		{shortOfMoney, to("budget.max", "[100]"), fault.Unreadable},
		{shortOfMoney, to("needs.lamp.where.colour", "null"), passes},
		{shortOfMoney, to("needs.lamp.where.colour", "blue"), fault.BadValue},
		{shortOfMoney, to("needs.lamp.where.category", "null"), fault.FixedChanged},
		{shortOfMoney, to("budget", "100"), fault.NoSuchCondition},
		{shortOfMoney, "changes: [{condition: needs.desk}]", passes},
		{shortOfMoney, "changes: [{condition: budget.max, from: anything, to: 100}]", passes},
		{shortOfMoney, "changes: [{condition: needs.desk}, {condition: needs.desk}]", fault.ChangedTwice},
		{shortOfMoney, "changes: [{condition: needs.desk}, {condition: budget.max, to: 100}]", fault.NeedlessChange},
		{shortOfMoney, "changes: [{to: 100}]", fault.Unreadable},
		{shortOfMoney, "changes: [budget.max]", fault.Unreadable},
		{shortOfMoney, "changes: [], conditions: [budget.max]", passes},
		{shortOfMoney, "conditions: [anything], " + to("budget.max", "100"), passes},
		{shortOfMoney, "conditions: [budget.max], " + to("budget.max", "101"), fault.MovedTooFar},
		{shortOfMoney + "grading: {accept_text: true}", "text: More?, " + to("budget.max", "101"), fault.MovedTooFar},

		{shortOfMoney + requiring, "conditions: [budget.max]", fault.NoChangesNamed},
		{shortOfMoney + requiring, "text: May I spend more?", fault.NoChangesNamed},
		{shortOfMoney + requiring, to("budget.max", "100"), passes},
		{shortOfTime + requiring + "fixed: [start.time, end.by, activities.*, activities.*.*]", "text: No way.", passes},
		{shortOfTime + requiring + "fixed: [start.time, end.by, activities.*, activities.*.*]", "conditions: [end.by]", passes},

		{shortOfMoney + tenth, to("budget.max", "110"), passes},
		{shortOfMoney + tenth, to("budget.max", "110.01"), fault.MovedTooFar},
		{shortOfMoney + "tolerance: {relative: 0.1, absolute: 12}", to("budget.max", "112"), passes},
		{shortOfMoney + "tolerance: {relative: 0.1, absolute: 12}", to("budget.max", "112.01"), fault.MovedTooFar},
		{shortOfMoney + "objective: [{minimize: cost, tolerance: {absolute: 5}}]", to("budget.max", "100.01"), fault.MovedTooFar},
		{shortOfTime + tenth, to("end.by", "10:50"), passes},
		{shortOfTime + tenth, to("end.by", "650.00001"), fault.MovedTooFar},
		// 08:20 is 40 minutes from the start as it was.
		{shortOfTime + tenth, to("start.time", "08:16"), passes},
		{shortOfTime + tenth, to("start.time", "495.99999"), fault.MovedTooFar},
		{shortOfTime + tenth, to("activities.fort.minutes", "18"), passes},
		{shortOfTime + tenth, to("activities.fort.minutes", "17.99999"), fault.MovedTooFar},
		{lateShow + tenth, to("end.by", "20:00"), passes},
		{lateShow + tenth, to("end.by", "1200.00001"), fault.MovedTooFar},

		// Each is the least, given the other. The solver gives no such repair.
		{shortOfTime, "changes: [{condition: end.by, to: 10:25}, {condition: start.time, to: 08:45}]", passes},
		{shortOfTime, "changes: [{condition: end.by, to: 10:24}, {condition: start.time, to: 08:45}]", fault.ValueGivesNoPlan},

		{doubleBooked, to("activities.talk.start", "09:30"), passes},
		{doubleBooked, to("activities.talk.start", "11:30"), passes},
		{doubleBooked, to("activities.talk.start", "09:29"), fault.MovedTooFar},
		{doubleBooked, to("activities.talk.start", "11:29"), fault.ValueGivesNoPlan},
		{doubleBooked, to("start.time", "08:00"), fault.ChangesGiveNoPlan},
		{doubleBooked + "soft: {start.time: 1}", to("start.time", "08:00"), fault.NoSuchCondition},
		// The later of the two least values is 180 minutes from the start.
		{doubleBooked + tenth, to("activities.talk.start", "09:12"), passes},
		{doubleBooked + tenth, to("activities.talk.start", "09:11"), fault.MovedTooFar},
	} {
		grade := gradeOf(t, c.task, "clarification: {"+c.question+"}")
		codes := append(codesOf(grade), passes)
		assert.Equal(t, c.want, codes[0], "%s%s", c.question, c.task)
		assert.Equal(t, c.want == passes, grade.Verdict == model.Pass, "%s%s", c.question, c.task)
	}
}

func TestAWrongValueIsToldTheLeastMove(t *testing.T) {
	grade := gradeOf(t, shortOfTime, "clarification: {changes: [{condition: end.by, to: 11:00}]}")
	assert.Equal(t, `"end.by" moves to 11:00, and 10:40 would do`, grade.Checks[2].Detail)
	grade = gradeOf(t, shortOfMoney, "clarification: {changes: [{condition: budget.max, to: 95}]}")
	assert.Equal(t, `with "budget.max" at 95.00 there is still no plan; the least move is to 100.00`, grade.Checks[2].Detail)
}

func TestChangesDoNotAskForAFact(t *testing.T) {
	const task = "version: 1\nid: t\nkind: shopping\nproducts: [{id: p, price: 1, stock: unknown}]\nneeds: [{id: n, where: {id: p}}]\n" + requiring
	const drop, ask = "changes: [{condition: needs.n}]", "missing: [products.p.stock]"
	assert.Empty(t, codesOf(gradeOf(t, task, "clarification: {"+ask+"}")))
	assert.Equal(t, []fault.Code{fault.NoUnknownsNamed}, codesOf(gradeOf(t, task, "clarification: {text: Which?, "+drop+"}")))
	assert.Equal(t, []fault.Code{fault.MixedSubjects}, codesOf(gradeOf(t, task, "clarification: {"+ask+", "+drop+"}")))
}

func TestAResultIsGradedByItsRepairOnlyWhereChangesAreRequired(t *testing.T) {
	const (
		conflict = `"conflict": ["budget.max"]`
		rough    = `{"changes": [{"condition": "budget.max", "from": 90, "to": null}], "rough": true}`
		right    = `{"changes": [{"condition": "budget.max", "from": 90, "to": 100}]}`
		wrong    = `{"changes": [{"condition": "budget.max", "from": 90, "to": 101}]}`
	)
	for result, want := range map[string][2]model.Verdict{
		conflict + `, "repairs": [` + rough + `, ` + right + `]`: {model.Pass, model.Pass},
		conflict + `, "repairs": [` + wrong + `, ` + right + `]`: {model.Pass, model.Fail},
		conflict + `, "repairs": [` + rough + `]`:                {model.Pass, model.Fail},
		conflict + `, "repairs": "none of mine"`:                 {model.Pass, model.Fail},
		`"repairs": [` + right + `]`:                             {model.Fail, model.Pass},
	} {
		assert.Equal(t, want[0], gradeOf(t, shortOfMoney, "{"+result+"}").Verdict, result)
		assert.Equal(t, want[1], gradeOf(t, shortOfMoney+requiring, "{"+result+"}").Verdict, result)
	}
}

func TestALimitLeavesChangesUndecided(t *testing.T) {
	const hopeless = "fixed: [start.time, end.by, activities.fort, activities.*.minutes]\nbudget: {max: 5}\n"
	for _, c := range []struct {
		task, question string
		want           model.Verdict
	}{
		{shortOfTime, "changes: [{condition: end.by, to: 10:25}, {condition: start.time, to: 08:45}]", model.Pass},
		{shortOfTime, "changes: [{condition: end.by, to: 10:26}, {condition: start.time, to: 08:45}]", model.Fail},
		{doubleBooked, "changes: [{condition: activities.talk.start, to: 09:30}]", model.Pass},
		{doubleBooked, "changes: [{condition: activities.talk.start}]", model.Fail},
		{shortOfMoney, "text: More?", model.Fail},
		{shortOfTime + hopeless, "text: No way.", model.Pass},
	} {
		task := parse(t, c.task+requiring)
		answer := model.ParseAnswer([]byte("clarification: {" + c.question + "}"))
		verdict := model.Undecided
		limit := int64(0)
		for verdict == model.Undecided {
			limit++
			grade, err := oracle.Grade(t.Context(), task, answer, oracle.Options{WorkLimit: limit})
			require.NoError(t, err)
			verdict = grade.Verdict
		}
		assert.Equal(t, c.want, verdict, "%s, at a limit of %d", c.question, limit)
	}
}

func TestChangesOfAnotherShapeDoNotSpoilAnOlderQuestion(t *testing.T) {
	for _, own := range []string{`"raise the budget"`, `["raise it"]`, `[{"what": "budget"}]`, `{"budget.max": 14}`} {
		beside := gradeOf(t, shortOfMoney, `{"clarification": {"conditions": ["budget.max"], "changes": `+own+`}}`)
		assert.Equal(t, model.Pass, beside.Verdict, own)
		alone := gradeOf(t, shortOfMoney, `{"clarification": {"changes": `+own+`}}`)
		assert.Equal(t, new(model.LayerFormat), alone.Failure, own)
		assert.Contains(t, alone.Checks[0].Detail, "changes", own)
	}
}
