package oracle_test

import (
	"context"
	"iter"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

func parse(t *testing.T, text string) *model.Task {
	t.Helper()
	task, err := model.ParseTask([]byte(text))
	require.NoError(t, err)
	return task
}

// failedChecks grades a plan written in YAML.
func failedChecks(t *testing.T, task *model.Task, plan string) (ids []string, grade *model.Grade) {
	t.Helper()
	grade, err := oracle.Grade(t.Context(), task, model.ParseAnswer([]byte("plan: "+plan)), oracle.Options{})
	require.NoError(t, err)
	for _, check := range grade.Checks {
		if check.Failed() {
			assert.NotEmpty(t, check.Detail)
			ids = append(ids, check.ID)
		}
	}
	return ids, grade
}

const errand = `
version: 1
id: errand
kind: travel
start: {at: home, time: 9:00}
budget: {max: 15}
legs:
  - {from: home, to: shop, minutes: 30, both_ways: true}
  - {from: home, to: shop, mode: taxi, minutes: {min: 5, nominal: 8, max: 10}, cost: 20}
  - {id: bus, from: home, to: shop, mode: bus, minutes: {min: 10, nominal: 15, max: 20}, cost: 2}
  - {from: shop, to: park, minutes: 5, cost: 1}
activities:
  - {id: buy, at: shop, minutes: 10, max_minutes: 20}
  - {id: call, minutes: 5, optional: true}
`

func TestHowRidesAreRead(t *testing.T) {
	const buy = "{activity: buy, start: 9:30, end: 9:40}"
	for _, c := range []struct {
		why, steps string
		failed     []string
		promise    model.Commitment
	}{
		{"a leg with no mode is reached by allowing it its time", "{to: shop, start: 9:00, end: 9:30}, " + buy, nil, model.Robust},
		{"a shorter ride without a mode is the taxi", "{to: shop, start: 9:00, end: 9:10}, " + buy, []string{"budget.max"}, model.NoPromise},
		{"a ride left out is the taxi", buy, []string{"budget.max"}, model.NoPromise},
		{"the id is enough", "{leg: bus, start: 9:00, end: 9:10}, " + buy, nil, model.Robust},
		{"the usual length is no promise", "{leg: bus, start: 9:15, end: 9:30}, " + buy, []string{"connections"}, model.Nominal},
		{"nor is the least", "{leg: bus, start: 9:20, end: 9:30}, " + buy, []string{"connections"}, model.Possible},
		{"too short", "{leg: bus, start: 9:00, end: 9:09}, " + buy, []string{"rides"}, model.NoPromise},
		{"no such mode", "{to: shop, mode: tram, start: 9:00, end: 9:30}, " + buy, []string{"names"}, model.NoPromise},
		{"before the start", "{leg: bus, start: 8:00, end: 8:20}, " + buy, []string{"start.time"}, model.NoPromise},
		{"twice", "{leg: bus, start: 9:00, end: 9:20}, " + buy + ", {activity: buy, start: 9:40, end: 9:50}", []string{"activities.buy"}, model.NoPromise},
		{"too long", "{leg: bus, start: 9:00, end: 9:20}, {activity: buy, start: 9:30, end: 9:51}", []string{"activities.buy.minutes"}, model.NoPromise},
		{"an activity without a place stays put", "{leg: bus, start: 9:00, end: 9:20}, {activity: call, start: 9:20, end: 9:25}, " + buy,
			[]string{"connections", "budget.max"}, model.NoPromise},
	} {
		failed, grade := failedChecks(t, parse(t, errand), "{steps: ["+c.steps+"]}")
		assert.Equal(t, c.failed, failed, c.why)
		assert.Equal(t, c.promise, *grade.Promise, c.why)
		assert.Nil(t, grade.TaskStatus, "with no objective, nothing needs solving")
	}
}

func TestRidesAfterTheEndEarnNothing(t *testing.T) {
	task := parse(t, errand+"objective: [{maximize: cost}]")
	failed, grade := failedChecks(t, task, `{total: 3, steps: [{leg: bus, start: 9:00, end: 9:20},
		{activity: buy, start: 9:20, end: 9:30}, {to: park, start: 9:30, end: 9:35}]}`)
	assert.Empty(t, failed)
	assert.Equal(t, 2*model.One, grade.Optimality.Terms[0].Value)
}

func TestFinishToleranceCountsFromTheStart(t *testing.T) {
	task := parse(t, errand+"objective: [{minimize: finish}]\ntolerance: {relative: 0.1}") // the best takes 30 minutes, so δ is 3
	for end, want := range map[string]model.OptimalityStatus{"9:30": model.AtOptimum, "9:33": model.WithinTolerance, "573.00001": model.Suboptimal} {
		_, grade := failedChecks(t, task, "{steps: [{leg: bus, start: 9:00, end: 9:20}, {activity: buy, start: 9:20, end: "+end+"}]}")
		assert.Equal(t, want, grade.Optimality.Status, end)
	}
}

// The total is an itinerary's last check.
func TestItineraryWithAWrongTotalFails(t *testing.T) {
	task := parse(t, `{"version":1,"id":"t","kind":"travel","start":{"at":"p","time":"09:00"},"activities":[{"id":"a","at":"p","minutes":5,"cost":2}],"objective":[{"minimize":"cost"}]}`)
	answer := model.ParseAnswer([]byte(`{"plan":{"steps":[{"activity":"a","start":"09:00","end":"09:05"}],"total":1}}`))
	grade, err := oracle.Grade(t.Context(), task, answer, oracle.Options{})
	require.NoError(t, err)
	assert.False(t, grade.Feasible)
	assert.Equal(t, new(model.LayerGlobal), grade.Failure)
}

func TestEveryFailedCheckOfACartIsReported(t *testing.T) {
	task := parse(t, chairs+"grading: {require_total: true}")
	for plan, want := range map[string][]string{
		"{items: [{product: padded}], coupons: [{coupon: twenty-off}], total: 84}":            nil,
		"{items: [{product: padded}], coupons: [{coupon: twenty-off}]}":                       {"total", "objective"},
		"{items: [{product: sofa}], coupons: [{coupon: twenty-off}], total: 1}":               {"names", "needs.chair", "coupons", "total", "objective"},
		"{items: [{product: plain}, {product: plain}], total: 190}":                           {"extras", "objective"},
		"{items: [{product: padded}], coupons: [{coupon: twenty-off, count: 2}], total: 104}": {"coupons", "objective"},
	} {
		failed, _ := failedChecks(t, task, plan)
		assert.Equal(t, want, failed, plan)
	}
}

func TestALateFinishThatOnlyATimetableBoundsHasThatBound(t *testing.T) {
	task := parse(t, "version: 1\nid: t\nkind: travel\nstart: {at: h, time: 480.00001}\nend: {at: x}\nobjective: [{maximize: finish}]\n"+
		"legs: [{from: h, to: x, minutes: 10, hours: [[9:00, 10:00]]}]\n"+
		"activities: [{id: a, at: h, optional: true}, {id: b, at: x, optional: true, windows: [[10:00, 11:00]], after: [{activity: a}]}]")
	result := solved(t, task, oracle.Options{WorkLimit: 1})
	assert.Equal(t, 660*model.One, *result.Objective[0].Bound)
}

func TestUnboundedObjectivesAreBadTasks(t *testing.T) {
	const extras = "version: 1\nid: t\nkind: shopping\nextras: true\nproducts: [{id: a, price: 1, weight: 2}]\n"
	for text, bounded := range map[string]string{
		errand + "objective: [{maximize: finish}]":                          "\nend: {by: 12:00}",
		errand + "transfers: true\nobjective: [{maximize: travel_minutes}]": "\nend: {by: 12:00}",
		extras + "objective: [{maximize: cost}]":                            "\nbudget: {max: 7}",
		extras + "objective: [{maximize: 'sum:weight'}, {minimize: cost}]":  "\nbudget: {max: 7}",
	} {
		_, err := oracle.Solve(t.Context(), parse(t, text), oracle.Options{})
		require.ErrorContains(t, err, "the objective is unbounded")
		result, err := oracle.Solve(t.Context(), parse(t, text+bounded), oracle.Options{})
		require.NoError(t, err)
		assert.Equal(t, model.Optimal, result.Status)
	}
}

func TestConcurrentGradesAndACancelledOne(t *testing.T) {
	grader, err := oracle.NewGrader(parse(t, chairs), oracle.Options{})
	require.NoError(t, err)
	answer := model.ParseAnswer([]byte(`{"plan": {"items": [{"product": "plain"}]}}`))

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	grade, err := grader.Grade(cancelled, answer)
	require.NoError(t, err)
	assert.Equal(t, model.Undecided, grade.Verdict)
	assert.Nil(t, grade.Reward)

	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if grade, err := grader.Grade(t.Context(), answer); assert.NoError(t, err) {
				assert.Equal(t, model.Suboptimal, grade.Optimality.Status, "the cancelled solve must not have been kept")
			}
		})
	}
	callers.Wait()
}

// Whatever else a task checks, a cent more in the stated total fails.
func TestAWrongTotalAlwaysFails(t *testing.T) {
	forEachKind(t, 200, func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		for task := range tasks {
			result, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
			require.NoError(t, err)
			if result.Plan == nil {
				continue
			}
			*result.Plan.Total += model.Cent
			grade, err := oracle.Grade(t.Context(), task, &model.Answer{Plan: result.Plan}, oracle.Options{})
			require.NoError(t, err)
			require.Equal(t, []any{false, new(model.LayerGlobal)}, []any{grade.Feasible, grade.Failure}, brute.Shown{Value: task})
		}
	})
}

func TestWhatADayTaskDoesNotHaveEarnsNoPromise(t *testing.T) {
	task := parse(t, `{"version":1,"id":"t","kind":"travel","start":{"at":"p","time":"09:00"},"activities":[{"id":"a","at":"q"}],
		"legs":[{"from":"p","to":"q","mode":"taxi","minutes":{"min":5,"max":10},"cost":9},{"from":"p","to":"q","minutes":30}]}`)
	for want, plan := range map[model.Layer]string{
		model.LayerInformation: `{"steps":[{"activity":"a","day":2,"start":"10:00","end":"10:00"}]}`,
		model.LayerGlobal:      `{"steps":[{"activity":"a","start":"10:00","end":"10:00"}],"total":0}`, // the taxi is the ride left out
	} {
		grade, err := oracle.Grade(t.Context(), task, model.ParseAnswer([]byte(`{"plan":`+plan+`}`)), oracle.Options{})
		require.NoError(t, err)
		assert.Equal(t, []any{&want, new(model.NoPromise)}, []any{grade.Failure, grade.Promise})
	}
}
