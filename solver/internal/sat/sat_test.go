package sat

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/testdata/brute"
)

func always() bool { return true }

// Adding clauses after a formula has become unsatisfiable is what ends the process in plain gini.
func TestGrowingFormulaEqualsTruthTable(t *testing.T) {
	const n = 5
	answers := map[Answer]int{}
	for seed, r := range brute.Seeds(500) {
		f := New()
		var vars []Lit
		for range n {
			vars = append(vars, f.NewLit())
		}
		models := make([]int, 1<<n)
		for m := range models {
			models[m] = m
		}
		for range 14 {
			var lits []Lit
			var positive, negative int
			for _, v := range r.Perm(n)[:r.Between(1, 3)] {
				if r.Chance(50) {
					lits = append(lits, vars[v])
					positive |= 1 << v
				} else {
					lits = append(lits, vars[v].Not())
					negative |= 1 << v
				}
			}
			least, most := 1, n
			if r.Chance(20) {
				f.AtMostOne(lits)
				least, most = 0, 1
			} else {
				f.Add(lits...)
			}
			models = slices.DeleteFunc(models, func(m int) bool {
				held := bits.OnesCount(uint(m&positive | ^m&negative))
				return held < least || held > most
			})
			assumed := r.IntN(n)
			answer := f.Solve(always, vars[assumed])
			answers[answer]++
			require.Equal(t, slices.ContainsFunc(models, func(m int) bool { return m>>assumed&1 == 1 }), answer == Satisfiable, "seed %d", seed)
			if answer == Satisfiable {
				model := 0
				for v, lit := range vars {
					if f.Holds(lit) {
						model |= 1 << v
					}
				}
				require.Contains(t, models, model, "seed %d", seed)
			}
		}
	}
	assert.Greater(t, min(answers[Satisfiable], answers[Unsatisfiable]), 1000)
}

func TestStoppedIsNoAnswer(t *testing.T) {
	f := New()
	f.Add()
	assert.Equal(t, Stopped, f.Solve(func() bool { return false }))
	assert.Equal(t, Unsatisfiable, f.Solve(always))
}

// Literals are added between the calls, as the search adds them, and the formula may become unsatisfiable.
func TestPropagateImpliesOnlyWhatEveryModelHas(t *testing.T) {
	const n = 6
	conflicts, inferred := 0, 0
	for seed, r := range brute.Seeds(500) {
		f := New()
		vars := []Lit{f.NewLit(), f.NewLit()}
		holds := func(l Lit, model int) bool {
			if v := slices.Index(vars, l); v >= 0 {
				return model>>v&1 == 1
			}
			return model>>slices.Index(vars, l.Not())&1 == 0
		}
		draw := func(count int) (lits []Lit) {
			for _, v := range r.Perm(len(vars))[:count] {
				lits = append(lits, brute.Pick(r, vars[v], vars[v].Not()))
			}
			return lits
		}
		models := r.Perm(1 << n)
		for range 12 {
			if len(vars) < n {
				vars = append(vars, f.NewLit())
			}
			clause := draw(r.Between(1, 3))
			f.Add(clause...)
			models = slices.DeleteFunc(models, func(m int) bool {
				return !slices.ContainsFunc(clause, func(l Lit) bool { return holds(l, m) })
			})
			assumed := draw(r.Between(0, 2))
			implied, possible := f.Propagate(assumed, nil)
			for _, m := range models {
				if slices.ContainsFunc(assumed, func(l Lit) bool { return !holds(l, m) }) {
					continue
				}
				require.True(t, possible, "seed %d", seed)
				for _, l := range implied {
					require.True(t, holds(l, m), "seed %d", seed)
				}
			}
			if !possible {
				conflicts++
			}
			inferred += max(0, len(implied)-len(assumed))
		}
	}
	assert.Greater(t, min(conflicts, inferred), 1000)
}
