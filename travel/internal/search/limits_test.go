package search

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// dayOf reads the fields of a day that starts at home at 00:00.
func dayOf(t *testing.T, fields string) *model.Task {
	t.Helper()
	task, err := model.ParseTask([]byte("version: 1\nid: day\nkind: travel\nstart: {at: home}\n" + fields))
	require.NoError(t, err)
	return task
}

func TestWhatBoundsAMaximum(t *testing.T) {
	const (
		unbounded = -1
		circles   = "transfers: true\nend: {at: home}\nobjective: [{maximize: limits.rides}]\n"
		lateRide  = "end: {at: inn}\nobjective: [{maximize: finish}]\n"
		rides     = "limits: [{id: rides, of: ride, sum: units}]\n"
		walk      = "legs: [{from: home, to: park, mode: walk, minutes: 10, both_ways: true}]\n"
		ferry     = "{from: home, to: inn, mode: ferry, minutes: 15, hours: [[10, 100]], every: 40}"
	)
	for name, c := range map[string]struct {
		fields string
		want   model.Number
	}{
		"nothing":     {circles + rides + walk, unbounded},
		"its own max": {circles + walk + "limits: [{id: rides, of: ride, sum: units, max: 5}]", 4}, // the fifth would not lead home
		"a min":       {circles + walk + "limits: [{id: rides, of: ride, sum: units, min: 5}]", unbounded},
		"a max on one way": {
			circles + walk + "limits: [{id: rides, of: ride, sum: units}, {id: out, of: ride, where: {to: park}, sum: minutes, max: 30}]", 6,
		},
		"a max on values": {
			circles + walk + "limits: [{id: rides, of: ride, sum: units}, {id: modes, of: ride, distinct: mode, max: 1}]", unbounded,
		},
		"the values that there are": {circles + walk + "limits: [{id: rides, of: ride, distinct: to}]", 2},
		// The rides leave at 0, 10, 20 and 30.
		"hours":                      {circles + rides + "legs: [{from: home, to: park, minutes: 10, hours: [[0, 30]], both_ways: true}]", 4},
		"hours of a ride of no time": {circles + rides + "legs: [{from: home, to: park, minutes: 0, hours: [[0, 30]], both_ways: true}]", unbounded},
		// The ferry leaves at 10, 50 and 90.
		"the last departure":       {lateRide + "legs: [" + ferry + "]", 105},
		"a ride at any time":       {lateRide + "legs: [" + ferry + ", {from: home, to: inn, mode: walk, minutes: 60}]", unbounded},
		"an activity before it":    {lateRide + "legs: [" + ferry + "]\nactivities: [{id: pack, at: home}]", 105},
		"an activity that follows": {lateRide + "legs: [" + ferry + "]\nactivities: [{id: sleep, at: [home, inn]}]", unbounded},
	} {
		t.Run(name, func(t *testing.T) {
			task := dayOf(t, c.fields)
			if c.want == unbounded {
				require.ErrorContains(t, Admit(task), "unbounded")
				return
			}
			assert.Equal(t, []int64{int64(-c.want * model.One)}, solved(t, task, defaultEffort, 0).Values)
		})
	}
}

// The loop takes no time, so each path is the better for it, and only one of them needs it.
func TestOnlyTheCirclesThatAMinNeedsAreKept(t *testing.T) {
	task := dayOf(t, `
transfers: true
legs: [{from: home, to: home, mode: walk, minutes: 0}]
activities: [{id: wake, start: 10}, {id: wash, start: 20}]
limits: [{id: laps, of: ride, sum: units, min: 2}]
objective: [{minimize: finish}]`)
	plan, outcome, err := Solve(task, false, solver.NewMeter(t.Context(), solver.Limits{}))
	require.NoError(t, err)
	assert.Len(t, plan.Steps, 4)

	ties := 0
	complete := Ties(task, outcome.Values, solver.NewMeter(t.Context(), solver.Limits{}), func(tie *model.Plan) bool {
		ties++
		return assert.Len(t, tie.Steps, 4)
	})
	assert.True(t, complete)
	assert.Equal(t, 3, ties) // none, one or both of the laps come before waking
}

// The stops lie on a one-way line, and each two in a row have one theme, so the sets of values span several words.
func TestMoreThanSixtyFourValues(t *testing.T) {
	const stops = 150
	legs, activities := "legs:\n", "activities:\n"
	from := "home"
	for i := range stops {
		to := fmt.Sprint("stop", i)
		legs += fmt.Sprintf("- {from: %s, to: %s, minutes: 1}\n", from, to)
		activities += fmt.Sprintf("- {id: %s, at: %[1]s, optional: true, cost: 1, attributes: {theme: %d}}\n", to, i/2)
		from = to
	}
	task := dayOf(t, legs+activities+`
limits: [{id: themes, of: activity, distinct: theme, min: 70}, {id: stops, of: ride, distinct: to}]
objective: [{minimize: limits.stops}]`)
	// The seventieth theme begins at the 139th stop.
	assert.Equal(t, []int64{int64(139 * model.One)}, solved(t, task, defaultEffort, 0).Values)
}

func TestTooManyPlacesAreAnError(t *testing.T) {
	task := dayOf(t, "")
	for i := range 50 {
		activity := model.Activity{ID: fmt.Sprint(i)}
		for k := range 100 {
			activity.Places = append(activity.Places, fmt.Sprint(i, "-", k))
		}
		task.Activities = append(task.Activities, activity)
	}
	_, _, err := Solve(task, false, solver.NewMeter(t.Context(), solver.Limits{}))
	require.ErrorContains(t, err, "more than 4000 places")
}
