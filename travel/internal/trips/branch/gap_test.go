package branch

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/colgen"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// A stint with the inn could stand in for one with the cafe by its sums, and yet be cut off for its dual.
func TestOnlyAnActivityThatNothingMakesScarceIsShared(t *testing.T) {
	task, err := model.ParseTask([]byte(`
version: 1
id: meals
kind: travel
objective: [{minimize: cost}]
days: {count: 1}
start: {at: town}
end: {at: town}
activities:
  - {id: cafe, at: town, cost: 5, optional: true}
  - {id: inn, at: town, cost: 5, optional: true}
  - {id: grill, at: town, cost: 5}
  - {id: market, at: town, cost: 5, optional: true, tags: [fresh]}
limits: [{id: fresh, of: activity, where: {tags: fresh}, sum: units, per: day, min: 1}]
`))
	require.NoError(t, err)
	trip, err := compiled.Compile(task, nil, task.Objective, solver.NewMeter(t.Context(), solver.Limits{}), compiled.DefaultOptions())
	require.NoError(t, err)
	root := &colgen.Node{Goal: dual.Goal{
		Limits:  slices.Repeat([]int64{compiled.Infinity}, len(trip.Measures)),
		Fixings: []dual.Fixing{dual.Free, dual.Free, dual.FixedIn, dual.Free},
	}}
	duals := dual.Zero(trip)
	duals.Activities[1] = 2

	shared := NewTree(Tools{Trip: trip}, &route.Target{}, root).sharedActivities(root, dual.NewCosts(trip, &root.Goal, duals))
	assert.Equal(t, []bool{true, false, false, false}, shared)
}
