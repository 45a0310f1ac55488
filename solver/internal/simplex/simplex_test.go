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

// One program is changed again and again, as a search does, and each solve must prove itself: by a ray, or by a
// feasible point with multipliers of the same value.
func TestWarmSolvesProveThemselves(t *testing.T) {
	statuses := map[Status]int{}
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
			requireFeasible(t, lp, seed)
			wanted := make([]bool, len(lp.rows))
			for i := range wanted {
				wanted[i] = lp.Binds(i) || r.Chance(70)
			}
			lp.KeepRows(wanted)
		}
	}
	assert.Greater(t, statuses[Infeasible], 100)
	assert.Greater(t, statuses[Optimal], 500)
}

// requireFeasible also holds the weights against the rows that they stand for.
func requireFeasible(t *testing.T, lp *LP, seed uint64) {
	t.Helper()
	for j, x := range lp.X {
		require.InDelta(t, x, min(max(x, lp.Lo[j]), lp.Hi[j]), 1e-7, "seed %d", seed)
	}
	for i, row := range lp.rows {
		require.InDelta(t, lp.X[lp.n+i], sparseDot(row, lp.X), 1e-7, "seed %d", seed)
		var length float64
		for _, e := range lp.inverse.rowAt(i) {
			length += e.Value * e.Value
		}
		require.InEpsilon(t, length, lp.inverse.weight(i), 1e-4, "seed %d", seed)
	}
}
