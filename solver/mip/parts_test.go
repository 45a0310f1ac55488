package mip

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/internal/simplex"
	"github.com/planoracle/planoracle/testdata/brute"
)

// orderLike is a program in the shape of an order, with the depth that nogoods, cliques and the lookahead need: groups of
// priced members, conflicts between them, and rewards for spending enough on some members. It has one term.
type orderLike struct {
	*sample
	rewards []Var
}

func randomOrderLike(r brute.Rand) *orderLike {
	s := &orderLike{sample: &sample{Program: &Program{}}}
	var cost Sum
	for range r.Between(3, 4) {
		var members []Var
		for range r.Between(2, 3) {
			v := s.NewVar(brute.Pick[int64](r, 1, 1, 1, 2), Unit)
			members = append(members, v)
			cost = append(cost, Term{v, int64(r.Between(10, 30))})
		}
		least := brute.Pick[int64](r, 1, 1, 1, 2)
		count := s.Group(members, least+brute.Pick[int64](r, 0, 0, 0, 1))
		s.require(count.Times(1), least, infinity)
	}
	prices := slices.Clone(cost)
	for range brute.Pick(r, 0, 3, 8) {
		pair := [2]Var{brute.Pick(r, prices...).Var, brute.Pick(r, prices...).Var}
		s.excluded = append(s.excluded, pair)
		s.Exclude(pair[0], pair[1])
	}
	for range r.Between(2, 4) {
		reward := s.NewVar(brute.Pick[int64](r, 1, 1, 2), brute.Pick(r, Minor, Major))
		threshold := int64(r.Between(20, 60))
		spend := slices.DeleteFunc(slices.Clone(prices), func(Term) bool { return r.Chance(55) })
		s.require(append(spend, Term{reward, -threshold}), 0, infinity)
		cost = append(cost, Term{reward, -int64(r.Between(3, 20))})
		s.rewards = append(s.rewards, reward)
	}
	if r.Chance(20) { // a discount of many values, which a sieve cannot list
		discount := s.NewVar(int64(r.Between(maxListedWidth, maxListedWidth+1)), Derived)
		s.require(Sum{{s.rewards[0], maxListedWidth + 1}, {discount, -1}}, 0, infinity)
		cost = append(cost, Term{discount, -1})
	}
	if r.Chance(35) {
		floor := int64(r.Between(30, 90))
		s.require(cost, floor, floor+int64(r.IntN(4)))
	}
	s.terms = []Sum{cost}
	return s
}

func (s *orderLike) require(sum Sum, lo, hi int64) {
	s.statements = append(s.statements, statement{sum, lo, hi})
	s.Between(sum, lo, hi)
}

// all lists every solution. It fills one group at a time, and so skips the points with too many units.
func (s *orderLike) all() (solutions [][]int64) {
	point := make([]int64, len(s.vars.limit))
	var fill func(v Var, units int64)
	fill = func(v Var, units int64) {
		if int(v) == len(point) {
			if s.holds(point) {
				solutions = append(solutions, slices.Clone(point))
			}
			return
		}
		if slices.ContainsFunc(s.vars.groups, func(g group) bool { return g.count == v }) {
			point[v] = units
			if 0 < units && units <= s.vars.limit[v] {
				fill(v+1, 0)
			}
			return
		}
		for point[v] = 0; point[v] <= s.vars.limit[v]; point[v]++ {
			fill(v+1, units+point[v])
		}
	}
	fill(0, 0)
	return solutions
}

func (s *orderLike) requireOptimum(t *testing.T, seed uint64, with settings, solutions [][]int64) Solution {
	t.Helper()
	solution, err := s.minimize(s.terms, unlimited(), with)
	require.NoError(t, err)
	if len(solutions) == 0 {
		require.Equal(t, solver.Infeasible, solution.Status, "seed %d", seed)
		return solution
	}
	best := int64(infinity)
	for _, point := range solutions {
		best = min(best, s.terms[0].At(point))
	}
	require.Equal(t, []int64{best}, solution.Values, "seed %d", seed)
	require.Equal(t, solver.Optimal, solution.Status, "seed %d", seed)
	require.True(t, s.holds(solution.Point), "seed %d", seed)
	return solution
}

func lie(r brute.Rand) func(*simplex.LP, simplex.Status) simplex.Status {
	multipliers, point := brute.NewLiar(r), brute.NewLiar(r)
	return func(lp *simplex.LP, status simplex.Status) simplex.Status {
		multipliers.Spoil(lp.Y)
		point.Spoil(lp.X)
		return status
	}
}

func (b bound) holdsAt(point []int64) bool {
	if b.upper {
		return point[b.v] <= b.value
	}
	return point[b.v] >= b.value
}

func TestNoNogoodRulesOutAWantedSolution(t *testing.T) {
	t.Parallel()
	learnt, cuts := 0, 0
	for seed, r := range brute.Seeds(brute.Scaled(10_000)) {
		s := randomOrderLike(r)
		solutions := s.all()
		objective, _ := s.normalize(s.terms[0])
		with := settings{firstReview: 1 << 60, manyVariables: 100, maxNogoods: 1000}
		with.observe = func(n nogood, cutoff int64) {
			learnt++
			for _, point := range solutions {
				escapes := slices.ContainsFunc(n, func(b bound) bool { return !b.holdsAt(point) })
				if !escapes {
					require.Greater(t, objective.At(point), cutoff, "seed %d: %v rules out %v", seed, n, point)
				}
			}
		}
		if r.Chance(30) {
			with.tamper = lie(r)
		}
		cuts += s.requireOptimum(t, seed, with, solutions).Stats.NogoodCuts
	}
	assert.Greater(t, learnt, brute.Enough(4000))
	assert.Greater(t, cuts, brute.Enough(300))
}

func TestUnitsFirstLosesNoOptimum(t *testing.T) {
	t.Parallel()
	statuses := map[solver.Status]int{}
	for seed, r := range brute.Seeds(brute.Scaled(10_000)) {
		s := randomOrderLike(r)
		with := brute.Pick(r, unitsFirstOnly, unitsFirstOnly, takingTurns)
		if r.Chance(30) {
			s.Gate(brute.Pick(r, s.rewards...))
		}
		if r.Chance(20) {
			with.tamper = lie(r)
		}
		statuses[s.requireOptimum(t, seed, with, s.all()).Status]++
	}
	assert.Greater(t, statuses[solver.Optimal], brute.Enough(5000))
	assert.Greater(t, statuses[solver.Infeasible], brute.Enough(500))
}

func TestNoCliqueRulesOutASolution(t *testing.T) {
	t.Parallel()
	cliques := 0
	for seed, r := range brute.Seeds(brute.Scaled(5000)) {
		s := randomOrderLike(r)
		tree := (&search{program: s.Program, terms: s.terms, meter: unlimited()}).newTree(goal{})
		stated := len(tree.domain.rows)
		point := make([]float64, len(s.vars.limit))
		for v := range point {
			point[v] = r.Float64()
		}
		if !tree.cliques.separate(point) {
			continue
		}
		solutions := s.all()
		for _, clique := range tree.domain.rows[stated:] {
			cliques++
			for _, solution := range solutions {
				require.LessOrEqual(t, clique.sum.At(solution), clique.hi, "seed %d", seed)
			}
		}
	}
	assert.Greater(t, cliques, brute.Enough(2000))
}

// A group of more members than a word has bits: the last of 130 is the only one that goes with the other group's.
func TestUnitsFirstReadsEveryWordOfAGroup(t *testing.T) {
	var p Program
	only := p.NewVar(1, Unit)
	var members []Var
	var cost Sum
	for price := range int64(130) {
		v := p.NewVar(1, Unit)
		members = append(members, v)
		cost = append(cost, Term{v, 1 + price})
	}
	other := p.NewVar(1, Unit)
	for _, v := range members[:len(members)-1] {
		p.Exclude(only, v)
		p.Exclude(other, v)
	}
	p.AtLeast(p.Group(members, 1).Times(1), 1)
	p.AtLeast(p.Group([]Var{only, other}, 1).Times(1), 1)
	solution, err := p.minimize([]Sum{cost}, unlimited(), unitsFirstOnly)
	require.NoError(t, err)
	assert.Equal(t, []int64{130}, solution.Values)
}

func TestASieveHoldsJustTheSumsOfItsRises(t *testing.T) {
	for seed, r := range brute.Seeds(300) {
		var rest residual
		var costs []int64
		step := brute.Pick[int64](r, 1, 5)
		sums := []int64{0}
		for v := range Var(r.Between(0, 4)) {
			cost, width := step*brute.Pick[int64](r, -wordBits, wordBits, 2*wordBits+1, int64(r.Between(-90, 90))), int64(r.Between(1, 3))
			rest.vars = append(rest.vars, v)
			rest.width = append(rest.width, width)
			costs = append(costs, cost)
			for _, sum := range slices.Clone(sums) {
				for times := range width {
					sums = append(sums, sum+(times+1)*abs(cost))
				}
			}
		}
		most := brute.Pick(r, sums...) + int64(r.IntN(2))
		var s sieve
		_, ok := s.build(&rest, costs, most)
		require.True(t, ok && s.isExact)
		for amount := int64(-2); amount <= most; amount++ {
			isWithin := func(sum int64) bool { return amount-2 <= sum && sum <= amount }
			require.Equal(t, slices.ContainsFunc(sums, isWithin), s.mayHave(amount-2, amount), "seed %d", seed)
		}
	}
}
