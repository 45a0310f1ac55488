package trips

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/travel/internal/trips/branch"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

func TestARootsBoundNeverPassesItsBestPlan(t *testing.T) {
	t.Parallel()
	const seeds = 60
	solved := 0
	for seed, r := range brute.Seeds(seeds) {
		task := brute.Trip(r, r.Between(2, 6))
		meter := solver.NewMeter(t.Context(), solver.Limits{Work: 1_000_000})
		trip, err := compiled.Compile(task, nil, task.Objective, meter, compiled.DefaultOptions())
		require.NoError(t, err, seed)
		if len(trip.Arcs) == 0 {
			continue
		}
		s := newSearch(trip, meter, defaultSettings())
		root, target := s.newRoot(0, nil, route.Optimum)
		if root == nil {
			continue
		}
		branch.NewTree(s.tools, target, root).Run()
		if best := s.incumbent.Best(); best != nil {
			require.LessOrEqual(t, root.Bound, best.Sums[0], seed)
			solved++
		}
	}
	assert.Greater(t, solved, seeds*30/100)
}
