package route_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// A walk from the inn by the gate, the pond and the hill is free. The only short cuts leave the gate out for 1, and
// the pond for nothing.
const walk = `
version: 1
id: walk
kind: travel
objective: [{maximize: reward}]
days: {count: 1}
start: {at: inn, time: 9:00}
end: {at: inn}
cities: [{id: Town, places: [inn, gate, pond, hill]}]
legs:
  - {from: inn, to: gate, minutes: 10}
  - {from: gate, to: pond, minutes: 10}
  - {from: pond, to: hill, minutes: 10}
  - {from: hill, to: inn, minutes: 10}
  - {from: inn, to: pond, minutes: 10, cost: 1}
  - {from: gate, to: hill, minutes: 10}
activities:
  - {id: gate, minutes: 10, optional: true}
  - {id: pond, minutes: 10, $pond}
  - {id: hill, minutes: 10, optional: true, reward: 1, $hill}
`

func TestTrimLeavesOnlyTheVisitsThatServe(t *testing.T) {
	for name, c := range map[string]struct {
		pond, hill, rest string
		want             []int32
	}{
		"a free sight goes":       {pond: "optional: true", want: []int32{0, 2}},
		"a reward stays":          {pond: "optional: true, reward: 1", want: []int32{0, 1, 2}},
		"a required one stays":    {pond: "optional: false", want: []int32{0, 1, 2}},
		"one that is linked":      {pond: "optional: true", hill: "after: [{activity: pond}]", want: []int32{0, 1, 2}},
		"one that a day asks for": {pond: "optional: true, tags: [sight]", rest: "daily: [{id: s, tag: sight, min: 1}]", want: []int32{0, 1, 2}},
		"one that is chosen":      {pond: "optional: true, tags: [sight]", rest: "choose: [{id: s, tag: sight, min: 1}]", want: []int32{0, 1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			task, err := model.ParseTask([]byte(strings.NewReplacer("$pond", c.pond, "$hill", c.hill).Replace(walk) + c.rest))
			require.NoError(t, err)
			trip, err := compiled.Compile(task, nil, task.Objective, solver.NewMeter(t.Context(), solver.Limits{}), compiled.DefaultOptions())
			require.NoError(t, err)
			stint := stintBy(trip, 0, trip.VisitLists[0]...)
			require.True(t, stint.Evaluate(trip))

			incumbent := route.NewIncumbent(trip)
			incumbent.Consider(&route.Route{Arcs: []int32{0}, Stints: []*route.Stint{stint}})
			incumbent.Trim()
			assert.Equal(t, c.want, slices.Collect(incumbent.Best().Stints[0].Activities))
		})
	}
}

// The party could check in between the two sights, at the price of a walk there and back, or on its last arrival.
func TestTrimMovesACheckInToTheEndIfItIsStillOpen(t *testing.T) {
	for closes, checkInStep := range map[string]int{"11:30": 2, "11:29": 1} {
		task, err := model.ParseTask([]byte(`
version: 1
id: check-in
kind: travel
days: {count: 2}
start: {at: park, time: 9:00}
end: {at: inn}
cities: [{id: Town, places: [inn, park]}]
lodging: [{id: inn, price: 1, check_in: [9:00, ` + closes + `]}]
legs: [{from: inn, to: park, minutes: 30, both_ways: true}]
activities: [{id: pond, at: park, minutes: 60, days: [1]}, {id: hill, at: park, minutes: 60, days: [1]}]
`))
		require.NoError(t, err)
		trip, err := compiled.Compile(task, nil, nil, solver.NewMeter(t.Context(), solver.Limits{}), compiled.DefaultOptions())
		require.NoError(t, err)
		require.Len(t, trip.Arcs, 2)
		first := &trip.Subproblems[trip.Arcs[0].Subproblem]
		sights, stops := trip.VisitLists[first.VisitList], trip.Stops(first)
		second := &trip.Subproblems[trip.Arcs[1].Subproblem]
		stints := []*route.Stint{
			stintBy(trip, trip.Arcs[0].Subproblem, sights[0], stops[len(stops)-1], sights[1]),
			{Subproblem: trip.Arcs[1].Subproblem, Exit: trip.Between(second.From, second.To).From},
		}
		require.True(t, stints[0].Evaluate(trip) && stints[1].Evaluate(trip))

		incumbent := route.NewIncumbent(trip)
		incumbent.Consider(&route.Route{Arcs: []int32{0, 1}, Stints: stints})
		incumbent.Trim()
		steps := incumbent.Best().Stints[0].Steps
		assert.Equal(t, checkInStep, slices.IndexFunc(steps, func(s route.Step) bool { return s.Visit.ChecksIn }), closes)
	}
}

// stintBy takes the first way to each of some visits.
func stintBy(trip *compiled.Trip, subproblem int32, visits ...compiled.Visit) *route.Stint {
	sub := &trip.Subproblems[subproblem]
	stint, at := &route.Stint{Subproblem: subproblem}, sub.From
	for _, visit := range visits {
		stint.Steps = append(stint.Steps, route.Step{Way: trip.Between(at, visit.Site).From, Visit: visit})
		at = visit.Site
	}
	stint.Exit = trip.Between(at, sub.To).From
	return stint
}
