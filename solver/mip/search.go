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

// Stats tell how often gini has ruled something out. These cuts are no rows.
type Stats struct {
	// SATCuts counts the times that gini narrowed the root or ended the search, where propagation had not.
	SATCuts int
	// NogoodCuts counts the nodes that gini has narrowed or pruned by what was learnt.
	NogoodCuts int
}

// Minimize makes the terms least, in order. There must be one at least.
func (p *Program) Minimize(terms []Sum, meter *solver.Meter) (Solution, error) {
	return p.minimize(terms, meter, defaultSettings)
}

// Satisfy stops at the first solution, which it reports as optimal, with the one value 0.
// It heads for a low guide, and a row that limits the guide then serves as a cutoff.
func (p *Program) Satisfy(guide Sum, meter *solver.Meter) (Solution, error) {
	settings := defaultSettings
	settings.stopAtFirst = true
	solution, err := p.minimize([]Sum{guide}, meter, settings)
	if solution.Point != nil {
		solution.Outcome = solver.Outcome{Status: solver.Optimal, Values: []int64{0}, Proved: 1}
	}
	return solution, err
}

// settings say when the search turns to each of its tools. Tests bring them in at once, or not at all.
type settings struct {
	// firstReview is the work after which the root is worth a second look, with gini.
	firstReview int
	// The units-first search does unitsFirstShare times the tree's work, in turns of turnWork, where it suits the
	// program or alwaysUnitsFirst is set.
	unitsFirstShare, turnWork int
	// headStart is more work for it, for each variable, before the tree's first LP.
	headStart        int
	alwaysUnitsFirst bool
	// An enumeration makes quickChoices before it lists subset sums. After that it makes up to neighbourhoodChoices
	// with the decisions fixed, or nodeChoices on a whole node.
	quickChoices, neighbourhoodChoices, nodeChoices int
	// manyVariables make a first dive so slow that fix-and-propagate should come before it.
	manyVariables int
	// longRow is the length from which a row is dear to look through.
	longRow int
	// localSearchAfter is the steps after which the Scout first runs.
	localSearchAfter int
	// maxNogoods bounds what a tree learns, as gini keeps every clause and visits them at each node.
	maxNogoods int
	// learnAfter is the steps after which dead ends are analysed.
	learnAfter int
	// withoutLP and withoutSubsetSums are for measuring what those gain.
	withoutLP, withoutSubsetSums bool
	// observe is the learner's.
	observe func(nogood, int64)
	// stopAtFirst ends the search at its first solution.
	stopAtFirst bool
	// tamper, if not nil, may change all that the LP reports. Tests show by it that no float decides.
	tamper func(*simplex.LP, simplex.Status) simplex.Status
}

// defaultSettings let easy programs pay for none of the dearer tools. A step is about a microsecond.
var defaultSettings = settings{
	maxNogoods:           5000,                 // beyond that, gini takes longer than a node
	learnAfter:           2000,                 // a shorter search does not meet a dead end again
	firstReview:          10_000 * workPerStep, // most searches have ended by then
	unitsFirstShare:      2,                    // where it suits, it mostly ends first
	turnWork:             50 * workPerStep,     // long enough that changing over costs nothing
	headStart:            8 * workPerStep,      // among many conflicts it mostly needs no more
	quickChoices:         400,                  // about what a few lists of subset sums cost
	neighbourhoodChoices: 8000,                 // the most, as the good solutions are there
	nodeChoices:          1500,                 // fewer, as branching can finish a node instead
	manyVariables:        400,                  // with fewer, the first dive ends within any usual limit
	longRow:              64,                   // a shorter one is not worth a dense copy
	localSearchAfter:     1000,                 // a run takes about as long as this
}

func (p *Program) minimize(terms []Sum, meter *solver.Meter, settings settings) (Solution, error) {
	for _, term := range terms {
		p.newRow(term, 0, 0) // refuses a term that could overflow
	}
	if p.err != nil {
		return Solution{}, p.err
	}
	s := &search{program: p, settings: settings, terms: terms, meter: meter}
	outcome := solver.Minimize(s, len(terms))
	return Solution{Outcome: outcome, Point: s.best.point, Stats: s.stats}, p.err
}

// search is what lasts from one term to the next. Each term gets a tree of its own.
//
// It adds two kinds of row to the program, and changes nothing else there: one that holds each settled term at its
// optimum, and the lazy rows that have been separated.
type search struct {
	program  *Program
	settings settings
	terms    []Sum
	meter    *solver.Meter
	best     valuedPoint
	stats    Stats
}

func (s *search) Best() []int64 { return s.best.values }

func (s *search) Improve(term int) (bound int64, complete bool) {
	if term > 0 {
		s.program.AtMost(s.terms[term-1], s.best.values[term-1])
	}
	if finer, found := s.finerTerm(term); found {
		return s.improveAmongTies(term, finer)
	}
	t := s.newTree(goal{term: term, objective: term})
	bound, complete = t.run()
	s.best = t.incumbent.best
	return bound * t.divisor, complete
}
