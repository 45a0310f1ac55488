package completion_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/completion"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// From the inn, the ways to the port cost 2 by the park, 4 by the museum, and 6 by the tower.
const byTheInn = `
version: 1
id: by-the-inn
kind: travel
objective: [{minimize: cost}]
days: {count: 2}
start: {at: inn}
end: {at: port}
cities: [{id: Town, places: [inn, park, museum, tower, port]}]
lodging: [{id: inn}]
activities:
  - {id: park, optional: true, tags: [sight]}
  - {id: museum, optional: true, tags: [sight]}
  - {id: tower, optional: true, tags: [sight]}
legs:
  - {from: inn, to: park, minutes: 10, cost: 1, both_ways: true}
  - {from: inn, to: museum, minutes: 10, cost: 3}
  - {from: inn, to: tower, minutes: 10, cost: 5}
  - {from: tower, to: inn, minutes: 10, cost: 1}
  - {from: museum, to: park, minutes: 10, cost: 1}
  - {from: park, to: port, minutes: 10, cost: 1}
  - {from: museum, to: port, minutes: 10, cost: 1}
  - {from: tower, to: port, minutes: 10, cost: 1}
daily: [{id: sights, tag: sight, min: 3}]
`

// A stint of the museum, the park, the inn and the tower goes on from the inn by its third cheapest walk, which the
// table does not keep. The second must stand for that, though it begins with the museum.
func TestAStopPassesItsWalksOn(t *testing.T) {
	task, err := model.ParseTask([]byte(byTheInn))
	require.NoError(t, err)
	meter := solver.NewMeter(t.Context(), solver.Limits{})
	trip, err := compiled.Compile(task, nil, task.Objective, meter, compiled.DefaultOptions())
	require.NoError(t, err)
	goal := dual.Goal{Limits: slices.Repeat([]int64{compiled.Infinity}, len(trip.Measures)), Fixings: make([]dual.Fixing, 3)}
	costs, counter := dual.NewCosts(trip, &goal, dual.Zero(trip)), work.NewCounter(meter)
	lastDay := &trip.Subproblems[trip.Arcs[1].Subproblem]
	candidates := dual.NewCandidates(trip, counter)
	candidates.List(costs, lastDay, compiled.Infinity)
	table := completion.NewTable(trip, counter)
	table.Build(candidates, work.FirstEffort().Table)

	const park, museum, tower = 0, 1, 2
	state := table.State(compiled.Counts{2}, 0, 0)
	// One more sight is needed: 1 back to the inn, and not 2 by the park again, but 4 by the museum.
	assert.Equal(t, 5*costs.Scale, table.Rest(park, state, lastDay.Start, museum))
	// The inn does not hide that its cheapest walk leads straight back to the park, so it is the museum here too.
	assert.Equal(t, 5*costs.Scale, table.Rest(tower, state, lastDay.Start, park))
}
