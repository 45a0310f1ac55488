package simplex

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/testdata/brute"
)

func always() bool { return true }

// dualValue is the bound that the multipliers in Y give, with the costs weighted by 1, or by 0 for a ray.
func dualValue(lp *LP, weight float64) (value float64) {
	for j, column := range lp.columns {
		reduced := weight*lp.cost[j] - sparseDot(column, lp.Y)
		value += min(reduced*lp.Lo[j], reduced*lp.Hi[j])
	}
	return value
}

// One program is changed again and again, as a search does, and each warm solve is held against gonum's cold one.
func TestWarmSolvesEqualGonum(t *testing.T) {
	statuses, compared, weaker := map[Status]int{}, 0, 0
	for seed, r := range brute.Seeds(300) {
		cost := make([]float64, r.Between(2, 12))
		for j := range cost {
			cost[j] = 2*r.Float64() - 1
		}
		lp := New(cost)
		for range 8 {
			for j := range lp.n {
				lp.Lo[j] = float64(brute.Pick(r, 0, 0, 0, 1))
				lp.Hi[j] = lp.Lo[j] + float64(r.IntN(3))
			}
			var row []Entry
			for _, j := range r.Perm(lp.n)[:r.Between(1, lp.n)] {
				row = append(row, Entry{int32(j), 2*r.Float64() - 1})
			}
			lp.AddRow(row, -2*r.Float64(), 2*r.Float64())

			status := lp.Solve(math.Inf(1), always)
			statuses[status]++
			if status == Infeasible {
				require.Positive(t, dualValue(lp, 0), "seed %d", seed)
				continue
			}
			require.Equal(t, Optimal, status, "seed %d", seed)
			var primal float64
			for j, c := range cost {
				primal += c * lp.X[j]
			}
			require.InDelta(t, primal, dualValue(lp, 1), 1e-7, "seed %d", seed)
			if lp.Cold().Solve(always) {
				// It solves a pushed program of fewer rows, so its bound is now and then the weaker.
				require.LessOrEqual(t, dualValue(lp, 1), primal+1e-7, "seed %d", seed)
				compared++
				if dualValue(lp, 1) < primal-1e-3 {
					weaker++
				}
			}
			wanted := make([]bool, len(lp.rows))
			for i := range wanted {
				wanted[i] = lp.Binds(i) || r.Chance(70)
			}
			lp.KeepRows(wanted)
		}
	}
	assert.Greater(t, statuses[Infeasible], 100)
	assert.Less(t, weaker, compared/100)
	assert.Greater(t, compared, statuses[Optimal]/2, "most solutions have a binding row")
}

func TestGonumCanBeStopped(t *testing.T) {
	lp := New([]float64{-1, -2})
	lp.Hi[0], lp.Hi[1] = 1, 1
	lp.AddRow([]Entry{{0, 1}, {1, 1}}, 0, 1)
	require.Equal(t, Optimal, lp.Solve(math.Inf(1), always))
	assert.False(t, lp.Cold().Solve(func() bool { return false }))
	require.True(t, lp.Cold().Solve(always))
	assert.InDelta(t, -2, dualValue(lp, 1), 1e-9)
}
