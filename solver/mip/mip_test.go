package mip

import (
	"context"
	"iter"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/internal/simplex"
	"github.com/planoracle/planoracle/testdata/brute"
)

// statement is a row as it was stated, before the program rewrites it.
type statement struct {
	sum    Sum
	lo, hi int64
}

type sample struct {
	*Program
	statements []statement
	terms      []Sum
	// excluded lists the pairs that are in conflict.
	excluded [][2]Var
}

// randomSample makes a few groups and decisions, with rows that a hidden point nearly keeps.
func randomSample(r brute.Rand) *sample {
	s := &sample{Program: &Program{}}
	for range brute.Pick(r, 0, 1, 2, 2, 2) {
		var members []Var
		for range r.Between(1, 3) {
			members = append(members, s.NewVar(int64(r.Between(1, 2)), Unit))
		}
		count := s.Group(members, int64(r.Between(1, 3)))
		s.statements = append(s.statements, statement{Total(members).Plus(-1, count.Times(1)), 0, 0})
	}
	for range r.Between(2, 4) {
		s.NewVar(brute.Pick[int64](r, 1, 1, 1, 2, 3), brute.Pick(r, Minor, Major))
	}
	s.addConflictsAndGates(r)
	if r.Chance(40) {
		s.NewVar(int64(r.Between(5, 14)), Derived)
	}
	size := brute.Pick[int64](r, 1, 3, 50, 1e9)
	sum := func(size int64, density int) (sum Sum) {
		for v := range s.vars.limit {
			if r.Chance(density) {
				sum = append(sum, Term{Var(v), r.Int64N(3*size+1) - size})
			}
		}
		return sum
	}
	s.terms = []Sum{sum(size, 85), sum(brute.Pick(r, 1, size), 85)}[:r.Between(1, 2)]
	point := make([]int64, len(s.vars.limit))
	for range r.Between(1, 7) {
		for v := range point {
			point[v] = r.Int64N(s.vars.limit[v] + 1)
		}
		st := statement{sum: brute.Pick(r, sum(size, 60), sum(1, 30), sum(1, 30), s.terms[0])}
		value := st.sum.At(point)
		st.lo = brute.Pick(r, value, value-size, -infinity)
		st.hi = brute.Pick(r, value+size/2, infinity, infinity)
		s.statements = append(s.statements, st)
		s.Between(st.sum, st.lo, st.hi)
	}
	if r.Chance(25) {
		s.addLazyRow(slices.DeleteFunc(sum(3, 60), func(term Term) bool { return s.vars.rank[term.Var] == Derived }))
	}
	return s
}

func (s *sample) addConflictsAndGates(r brute.Rand) {
	anyVar := func() Var { return Var(r.IntN(len(s.vars.limit))) }
	for range brute.Pick(r, 0, 0, 1, 2, 5) {
		pair := [2]Var{anyVar(), anyVar()}
		s.excluded = append(s.excluded, pair)
		s.Exclude(pair[0], pair[1])
	}
	for range r.IntN(3) {
		s.Gate(anyVar())
	}
}

// addLazyRow requires a sum to be at least 0, and says so only once a point breaks that.
func (s *sample) addLazyRow(sum Sum) {
	s.statements = append(s.statements, statement{sum, 0, infinity})
	s.Separate = func(point []int64, scale int64) []Sum {
		if scale == 1 && sum.At(point) < 0 {
			return []Sum{sum}
		}
		return nil
	}
}

// optima holds each seed's optimum. Enumeration takes far longer than the search, and all tests draw the same samples.
var optima sync.Map

// optimum is for a sample that was the first thing drawn from its seed.
func (s *sample) optimum(seed uint64) []int64 {
	once, _ := optima.LoadOrStore(seed, sync.OnceValue(s.enumerate))
	return once.(func() []int64)()
}

func (s *sample) enumerate() (best []int64) {
	for point := range s.solutions() {
		var values []int64
		for _, term := range s.terms {
			values = append(values, term.At(point))
		}
		if best == nil || slices.Compare(values, best) < 0 {
			best = values
		}
	}
	return best
}

func (s *sample) solutions() iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		point := make([]int64, len(s.vars.limit))
		for {
			if s.holds(point) && !yield(point) {
				return
			}
			v := 0
			for ; v < len(point) && point[v] == s.vars.limit[v]; v++ {
				point[v] = 0
			}
			if v == len(point) {
				return
			}
			point[v]++
		}
	}
}

func (s *sample) holds(point []int64) bool {
	for _, st := range s.statements {
		if value := st.sum.At(point); value < st.lo || value > st.hi {
			return false
		}
	}
	return !slices.ContainsFunc(s.excluded, func(pair [2]Var) bool { return point[pair[0]] > 0 && point[pair[1]] > 0 })
}

// unitsFirstOnly leaves the tree next to nothing to do, and takingTurns changes over after every node.
var (
	unitsFirstOnly = settings{firstReview: 1 << 60, manyVariables: 100, alwaysUnitsFirst: true, headStart: 1 << 40, turnWork: 1 << 30}
	takingTurns    = settings{firstReview: 0, manyVariables: 100, alwaysUnitsFirst: true, unitsFirstShare: 1, maxNogoods: 100}
)

func unlimited() *solver.Meter { return solver.NewMeter(context.Background(), solver.Limits{}) }

// Small programs never outlast the default settings, so each tool is also brought in at once: together these cover
// propagation, the Lagrangian bound and its fixing, Farkas proofs, probing, nogoods, cliques, the
// enumerator with and without its subset sums, and the units-first search.
func TestMinimizeEqualsEnumeration(t *testing.T) {
	variants := map[string]settings{
		"default":               defaultSettings,
		"branching only":        {firstReview: 1 << 60, manyVariables: 100, localSearchAfter: 1 << 60},
		"gini":                  {firstReview: -1, manyVariables: 100, maxNogoods: 100},
		"units first":           unitsFirstOnly,
		"taking turns":          takingTurns,
		"no LP":                 {firstReview: 1 << 60, withoutLP: true, alwaysUnitsFirst: true, headStart: 1 << 40},
		"subset sums":           {firstReview: 1 << 60, neighbourhoodChoices: 1000, nodeChoices: 1000},
		"enumeration cut short": {firstReview: 0, quickChoices: 2, neighbourhoodChoices: 12, nodeChoices: 12},
	}
	for name, e := range variants {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var total Stats
			feasible := 0
			for seed, r := range brute.Seeds(3000) {
				s := randomSample(r)
				want := s.optimum(seed)
				s.Scout = func(e Errand) ([]Term, int) { // whatever it says must do no harm
					v := r.IntN(len(e.Start))
					return []Term{{Var(v), int64(r.IntN(int(e.Most[v]) + 2))}}, 0
				}
				solution, err := s.minimize(s.terms, unlimited(), e)
				require.NoError(t, err)
				require.Equal(t, want, solution.Values, "seed %d", seed)
				if want == nil {
					require.Equal(t, solver.Infeasible, solution.Status, "seed %d", seed)
					continue
				}
				require.Equal(t, solver.Optimal, solution.Status, "seed %d", seed)
				require.True(t, s.holds(solution.Point), "seed %d", seed)
				feasible++
				total.SATCuts += solution.Stats.SATCuts
			}
			assert.Greater(t, feasible, 1000)
			if e.firstReview < 0 {
				assert.Positive(t, total.SATCuts)
			}
		})
	}
}

func TestALyingLPChangesNoOutcome(t *testing.T) {
	t.Parallel()
	solves := 0
	for seed, r := range brute.Seeds(2500) {
		s := randomSample(r)
		want := s.optimum(seed)
		e := brute.Pick(r, defaultSettings, settings{firstReview: 1 << 60, manyVariables: 100}, settings{firstReview: -1, manyVariables: 100, maxNogoods: 100}, unitsFirstOnly, takingTurns)
		multipliers, point := brute.NewLiar(r), brute.NewLiar(r)
		e.tamper = func(lp *simplex.LP, status simplex.Status) simplex.Status {
			solves++
			multipliers.Spoil(lp.Y)
			point.Spoil(lp.X)
			if r.Chance(20) {
				return brute.Pick(r, simplex.Optimal, simplex.CutOff, simplex.Infeasible, simplex.Stalled)
			}
			return status
		}
		solution, err := s.minimize(s.terms, unlimited(), e)
		require.NoError(t, err)
		require.Equal(t, want, solution.Values, "seed %d", seed)
		if want == nil {
			require.Equal(t, solver.Infeasible, solution.Status, "seed %d", seed)
			continue
		}
		require.Equal(t, solver.Optimal, solution.Status, "seed %d", seed)
		require.True(t, s.holds(solution.Point), "seed %d", seed)
	}
	assert.Greater(t, solves, 4000)
}

func TestWorkLimitGivesATrueBound(t *testing.T) {
	bounded := 0
	for seed, r := range brute.Seeds(2000) {
		s := randomSample(r)
		want := s.optimum(seed)
		meter := solver.NewMeter(t.Context(), solver.Limits{Work: int64(r.Between(1, 12))})
		solution, err := s.minimize(s.terms, meter, brute.Pick(r, takingTurns, settings{firstReview: 1 << 60, manyVariables: r.IntN(20)}))
		require.NoError(t, err)
		if solution.Status == solver.Unknown {
			continue
		}
		require.Equal(t, want == nil, solution.Status == solver.Infeasible, "seed %d", seed)
		require.Equal(t, want[:solution.Proved], solution.Values[:solution.Proved], "seed %d", seed)
		if solution.Status == solver.Bounded {
			require.LessOrEqual(t, solution.Bound, want[solution.Proved], "seed %d", seed)
			bounded++
		}
	}
	assert.Greater(t, bounded, 50)
}

// No single row rules z out, but the four together do.
func TestProbingSeesWhatPropagationCannot(t *testing.T) {
	var p Program
	z, a, b := p.NewVar(1, Major), p.NewVar(1, Minor), p.NewVar(1, Minor)
	x := p.NewVar(1, Minor)
	p.AtLeast(Sum{{a, 1}, {b, 1}, {z, -1}}, 0) // z needs a or b
	p.AtLeast(Sum{{x, 1}, {a, -1}}, 0)         // a needs x
	p.AtLeast(Sum{{x, 1}, {b, -1}}, 0)         // b needs x
	p.AtMost(Sum{{x, 1}, {z, 1}}, 1)           // x excludes z
	s := search{program: &p, terms: []Sum{z.Times(-1)}, meter: unlimited()}
	tree := s.newTree(goal{})
	require.True(t, tree.domain.propagate())
	require.True(t, tree.domain.isFree(z))
	require.True(t, probe(tree.domain, p.vars.rank, tree.work))
	assert.Equal(t, []int64{0, 1, 1, 1}, tree.domain.hi)
}

func TestSumsThatCouldOverflowAreRefused(t *testing.T) {
	var p Program
	v := p.NewVar(1e9, Unit)
	p.AtMost(v.Times(1e6).Plus(1e7, v.Times(1e6+1)), 5)
	_, err := p.Minimize([]Sum{v.Times(1)}, unlimited())
	assert.ErrorIs(t, err, ErrTooLarge)
}
