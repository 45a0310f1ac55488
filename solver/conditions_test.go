package solver_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
)

// The conflicts are drawn first, as sets of bits, so the answer can be read off them.
func TestIsConflictFindsTheTacitMembers(t *testing.T) {
	const size = 7
	members := func(bits int) (set []int) {
		for i := range size {
			if bits>>i&1 == 1 {
				set = append(set, i)
			}
		}
		return set
	}
	answers := map[bool]int{}
	for seed, r := range brute.Seeds(3000) {
		var clashes []int
		for range r.Between(1, 5) {
			clashes = append(clashes, r.IntN(1<<size)&r.IntN(1<<size)|1<<r.IntN(size))
		}
		tacit := r.IntN(1 << size)
		named := brute.Pick(r, clashes...) &^ (tacit & r.IntN(1<<size))
		named ^= brute.Pick(r, 0, 0, 1<<r.IntN(size))
		want := slices.ContainsFunc(clashes, func(clash int) bool {
			minimal := !slices.ContainsFunc(clashes, func(other int) bool { return other != clash && other&^clash == 0 })
			return minimal && named&^clash == 0 && clash&^named&^tacit == 0
		})
		sets := solver.NewConditions(size, solver.NewMeter(t.Context(), solver.Limits{}), func(kept []bool) solver.Answer {
			isKept := func(clash int) bool {
				return !slices.ContainsFunc(members(clash), func(i int) bool { return !kept[i] })
			}
			if slices.ContainsFunc(clashes, isKept) {
				return solver.NoPlan
			}
			return solver.HasPlan
		})
		require.Equal(t, want, sets.IsConflict(members(named), members(tacit)), "seed %d", seed)
		answers[want]++
	}
	assert.Greater(t, answers[true], 500)
	assert.Greater(t, answers[false], 500)
}
