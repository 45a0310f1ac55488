package packing

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/travel/internal/check"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// tally counts how the tools have answered.
type tally struct{ counted, guessed, packed, refuted, unsettled int }

// requireRight holds each tool against the truth, under a limit on work or, with 0, none.
func (seen *tally) requireRight(t *testing.T, task *model.Task, hasPlan bool, limit int64) {
	t.Helper()
	shown := brute.Shown{Value: task}
	trip, err := compiled.Compile(task, nil, nil, solver.NewMeter(t.Context(), solver.Limits{}), compiled.DefaultOptions())
	require.NoError(t, err, "%v", shown)
	p := New(trip, work.NewCounter(solver.NewMeter(t.Context(), solver.Limits{Work: limit})))
	if p == nil || len(trip.Arcs) == 0 {
		return
	}
	if p.Overflows() {
		require.False(t, hasPlan, "%v", shown)
		seen.counted++
		return
	}
	requirePlan := func(found *route.Incumbent) {
		inspection := check.New(task).Inspect(found.Best().Plan(trip))
		require.True(t, inspection.Holds(), "%v %v", shown, brute.Shown{Value: inspection.Checks})
	}
	const guessSteps = 20
	guessed := route.NewIncumbent(trip)
	guess := p.Guess(min(guessSteps, cmp.Or(limit/2, guessSteps)))
	if guess != nil && p.Submit(guess, guessed) {
		requirePlan(guessed)
		seen.guessed++
	}
	packed := route.NewIncumbent(trip)
	switch {
	case !p.Solve(packed):
		seen.unsettled++
	case packed.Best() != nil:
		requirePlan(packed)
		seen.packed++
	default:
		require.False(t, hasPlan, "%v", shown)
		seen.refuted++
	}
}

func TestEveryKindOfTripAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	var seen tally
	for _, r := range brute.Seeds(brute.Scaled(1500)) {
		task := brute.Trip(r, r.Between(2, 4))
		for i := range task.Activities {
			task.Activities[i].Optional = task.Activities[i].Optional && r.Chance(70)
		}
		task.Objective = nil
		seen.requireRight(t, task, brute.HasPlan(task), 0)
	}
	assert.Greater(t, seen.counted, brute.Enough(40))
	assert.Greater(t, seen.packed, brute.Enough(120))
	assert.Greater(t, seen.refuted, brute.Enough(20))
}

// One visit grows by the minute until no plan is left, so the last two tasks lie on either side of the boundary.
func TestFullDaysAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	var seen, limited tally
	for _, r := range brute.Seeds(brute.Scaled(1000)) {
		task := shortDays(r)
		require.NoError(t, task.Validate())
		grows := &task.Activities[0].Minutes.Value
		for hasPlan := true; hasPlan; *grows += model.Minute {
			hasPlan = brute.HasPlan(task)
			seen.requireRight(t, task, hasPlan, 0)
			limited.requireRight(t, task, hasPlan, 1+r.Int64N(40))
		}
	}
	assert.Greater(t, seen.counted, brute.Enough(100))
	assert.Greater(t, seen.guessed, brute.Enough(300))
	assert.Greater(t, seen.refuted, brute.Enough(100))
	assert.Greater(t, seen.packed, 5*seen.unsettled)
	assert.Greater(t, limited.unsettled, brute.Enough(300))
}

// Random tasks seldom meet these. Each has no minute to spare, or none for the check-in.
func TestRareCasesAgreeWithBruteForce(t *testing.T) {
	for name, rest := range map[string]string{
		"the first ride comes before breakfast": `
days: {count: 1, from: 8:00}
daily: [{id: meals, tag: meal, min: 1}]
activities:
  - {id: breakfast, at: park, tags: [meal], optional: true, minutes: 50, windows: [[8:10, 9:00]]}
  - {id: park, minutes: 60, windows: [[9:00, 10:00]]}
legs: [{from: inn, to: park, minutes: 10, both_ways: true}]`,
		"the only way leads by a meal": `
days: {count: 1, from: 8:00}
daily: [{id: meals, tag: meal, min: 1}]
activities:
  - {id: cafe, tags: [meal], optional: true, minutes: 30, windows: [[8:00, 9:50]]}
  - {id: park, minutes: 60, windows: [[8:00, 9:50]]}
legs: [{from: inn, to: cafe, minutes: 10}, {from: cafe, to: park, minutes: 10}, {from: park, to: inn, minutes: 10}]`,
		"a visit stands in the way of the check-in": `
days: {count: 2, from: 8:00}
lodging: [{id: inn, price: 50, check_in: [12:00, 13:00]}]
activities: [{id: park, minutes: 180, days: [1], windows: [[11:00, 14:00]]}]
legs: [{from: inn, to: park, minutes: 10, both_ways: true}]`,
	} {
		t.Run(name, func(t *testing.T) {
			task, err := model.ParseTask([]byte(`
version: 1
id: rare
kind: travel
start: {at: inn, time: 8:00}
end: {at: inn}
cities: [{id: Town, places: [inn, cafe, park]}]` + rest))
			require.NoError(t, err)
			new(tally).requireRight(t, task, brute.HasPlan(task), 0)
		})
	}
}

// shortDays makes a trip whose days last some minutes, so that every sum of times is often exactly at its limit.
// Its rides are mostly alike, which leaves the counts nothing to spare. The few slow ones make detours pay.
func shortDays(r brute.Rand) *model.Task {
	minutes := func(least, most int) model.Duration { return model.Duration(r.Between(least, most)) * model.Minute }
	clock := func(least, most int) model.Time { return model.Time(minutes(600+least, 600+most)) }
	places := []string{"inn", "lodge", "a", "b", "c", "d"}
	task := &model.Task{Version: model.Version, ID: "short days", Kind: model.Travel}
	task.Days = &model.Days{Count: brute.Pick(r, 1, 2, 2, 3), From: new(clock(0, 3)), Until: new(clock(16, 24))}
	task.Start = model.Start{At: "inn", Time: clock(0, 6)}
	task.End = model.End{At: "inn", By: new(clock(12, 26))}
	task.Cities = []model.City{{ID: "Town", Places: places}}
	task.Lodging = []model.Lodging{{ID: "inn"}, {ID: "lodge"}}[:brute.Pick(r, 1, 1, 2)]
	usual := minutes(1, 2)
	for _, from := range places {
		for _, to := range places {
			ride := brute.Pick(r, usual, usual, usual, minutes(1, 6))
			if from != to {
				task.Legs = append(task.Legs, model.Leg{From: from, To: to, Minutes: model.Known(model.Interval{Min: ride, Max: ride})})
			}
		}
	}
	add := func(tag, place string, optional bool) {
		hours := []model.Window{{Open: clock(0, 6), Close: clock(12, 24)}}
		task.Activities = append(task.Activities, model.Activity{
			ID: fmt.Sprint(tag, len(task.Activities)), At: place, Tags: []string{tag},
			Optional: optional, Minutes: model.Known(minutes(1, 4)), Windows: model.Known(hours),
		})
	}
	for i := range r.Between(1, 4) {
		add("sight", places[2+i], i > 0 && r.Chance(15))
	}
	if task.Days.Count < 3 && r.Chance(60) {
		rule := model.DailyRule{ID: "meals", Tag: "meal", MinGap: brute.Pick(r, 0, minutes(1, 6))}
		rule.Min = r.Between(1, 3-task.Days.Count)
		rule.Max = brute.Pick(r, nil, &rule.Min)
		task.Daily = []model.DailyRule{rule}
		for range r.Between(2, 3) {
			add("meal", brute.Pick(r, places...), r.Chance(90))
		}
	}
	return task
}
