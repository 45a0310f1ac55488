package mip

import (
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/internal/simplex"
)

// Solution is the end of Minimize.
type Solution struct {
	solver.Outcome
	// Point holds the variables' values in the best solution, or is nil.
	Point []int64
	Stats Stats
}

// Stats tell which parts of the search did something.
type Stats struct {
	// SATCuts counts the times that gini narrowed the root or ended the search, where propagation had not.
	SATCuts int
	// ColdCuts counts the same for gonum's multipliers, where those of the warm simplex had not.
	ColdCuts int
}

// Minimize makes the terms least, in order. There must be one at least.
func (p *Program) Minimize(terms []Sum, meter *solver.Meter) (Solution, error) {
	return p.minimize(terms, meter, defaultEffort)
}

// Satisfy stops at the first solution, which it reports as optimal, with the one value 0.
// It heads for a low guide, and a row that limits the guide then serves as a cutoff.
func (p *Program) Satisfy(guide Sum, meter *solver.Meter) (Solution, error) {
	e := defaultEffort
	e.firstWillDo = true
	solution, err := p.minimize([]Sum{guide}, meter, e)
	if solution.Point != nil {
		solution.Outcome = solver.Outcome{Status: solver.Optimal, Values: []int64{0}, Proved: 1}
	}
	return solution, err
}

// effort says when the search turns to each of its tools. Tests bring them in at once, or not at all.
type effort struct {
	// firstReview is the work after which the root is worth a second look, with gini and gonum.
	firstReview int
	// coldCredit is what gonum may spend beyond its share.
	coldCredit int
	// An enumeration makes quickPicks before it lists sums, and then up to shapePicks or nodePicks.
	quickPicks, shapePicks, nodePicks int
	// large is how many variables make a first dive so slow that a guess should come before it.
	large int
	// longRow is the length from which a row is dear to look through.
	longRow int
	// scoutAfter is the steps after which the Scout is first sent.
	scoutAfter int
	// firstWillDo ends the search at its first solution.
	firstWillDo bool
	// tamper, if not nil, may change all that the LP reports. Tests show by it that no float decides.
	tamper func(*simplex.LP, simplex.Status) simplex.Status
}

var defaultEffort = effort{firstReview: 3000 * workPerStep, coldCredit: 1200 * workPerStep, large: 400, longRow: 64, scoutAfter: 1000, quickPicks: 400, shapePicks: 8000, nodePicks: 1500}

func (p *Program) minimize(terms []Sum, meter *solver.Meter, e effort) (Solution, error) {
	s := &search{program: p, effort: e, terms: terms, meter: meter}
	for _, term := range terms {
		p.newRow(term, 0, 0) // refuses a term that could overflow
	}
	if p.err != nil {
		return Solution{}, p.err
	}
	outcome := solver.Minimize(s, len(terms))
	return Solution{Outcome: outcome, Point: s.best, Stats: s.stats}, p.err
}

// search is what lasts from one term to the next.
type search struct {
	program *Program
	effort  effort
	terms   []Sum
	meter   *solver.Meter
	best    []int64
	values  []int64
	stats   Stats
	// term is the one being improved, whose values in a tree are in multiples of unit.
	term int
	unit int64
}

func (s *search) Best() []int64 { return s.values }

func (s *search) Improve(term int) (bound int64, complete bool) {
	if term > 0 {
		s.program.AtMost(s.terms[term-1], s.values[term-1])
	}
	sum, unit := s.program.normalize(s.terms[term])
	s.term, s.unit = term, unit
	bound, complete = newTree(s, sum).run()
	return bound * unit, complete
}
