package trips

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/branch"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/localsearch"
	"github.com/planoracle/planoracle/travel/internal/trips/pricing"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// search is what lasts from one term to the next. It is a solver.Search.
type search struct {
	trip      *compiled.Trip
	tools     branch.Tools
	effort    work.Effort
	incumbent *route.Incumbent
	// arcs are those that a better plan could take.
	arcs []int32
	// cheapest is nil unless there has been a search for any plan.
	cheapest *costRelaxation
}

// costRelaxation is what the search for any plan has learned about the cost. Its bound is within the budget.
type costRelaxation struct {
	duals dual.Values
	bound int64
}

func newSearch(trip *compiled.Trip, meter *solver.Meter, with settings) *search {
	counter := work.NewCounter(meter)
	s := &search{
		trip: trip,
		tools: branch.Tools{
			Trip:            trip,
			Work:            counter,
			Pricer:          pricing.NewPricer(trip, counter),
			LocalSearch:     localsearch.New(trip, counter),
			NewLP:           with.newLP,
			SkipsHeuristics: with.skipsHeuristics,
		},
		effort:    with.effort,
		incumbent: route.NewIncumbent(trip),
		arcs:      make([]int32, len(trip.Arcs)),
	}
	for i := range s.arcs {
		s.arcs[i] = int32(i)
	}
	return s
}

// Best gives the incumbent's terms or, where there are none, its cost.
func (s *search) Best() []int64 {
	best := s.incumbent.Best()
	if best == nil {
		return nil
	}
	return best.Sums[:max(1, s.trip.Terms())]
}

// Improve first finds any plan, by way of the cost: of all measures, that tells most stints apart, and shows a budget
// to be too low. A first term that is the cost does so by itself.
func (s *search) Improve(term int) (bound int64, complete bool) {
	if len(s.trip.Arcs) == 0 {
		return 0, true
	}
	first, hasTerms := &s.trip.Measures[0], s.trip.Terms() > 0
	startsWithCost := hasTerms && first.Term == model.TermCost
	if s.incumbent.Best() == nil && !startsWithCost {
		complete := s.findAnyPlan()
		if !complete || s.incumbent.Best() == nil || !hasTerms {
			return first.Least, complete
		}
	}
	if s.incumbent.Best() == nil { // packing shows far sooner than the tree that the days are overfull
		isSettled := s.pack()
		if isSettled && s.incumbent.Best() == nil {
			return 0, true
		}
	}
	return s.minimize(term)
}

// findAnyPlan is complete if it has found one, or shown that there is none.
func (s *search) findAnyPlan() (complete bool) {
	root, target := s.newRoot(s.trip.Cost, nil, route.AnyRoute)
	if root == nil {
		return true
	}
	if s.pack() {
		return true
	}
	tree := branch.NewTree(s.tools, target, root)
	_, complete = tree.Run()
	best := s.incumbent.Best()
	if complete && best != nil && tree.RootPricing() != nil {
		s.cheapest = &costRelaxation{duals: root.Duals, bound: min(root.Bound, best.Sums[s.trip.Cost])}
		// Every later plan keeps within the budget too.
		s.arcs = tree.RootPricing().UsableArcs(s.arcs, target.Ceiling)
	}
	return complete
}

// minimize searches for the least of a term, with the earlier ones held at the incumbent's.
func (s *search) minimize(term int) (bound int64, complete bool) {
	var held []int64
	if term > 0 {
		held = s.incumbent.Best().Sums[:term]
	}
	root, target := s.newRoot(term, held, route.Optimum)
	if root == nil {
		return 0, true
	}
	s.tryForAll(root, target)
	tree := branch.NewTree(s.tools, target, root)
	bound, complete = tree.Run()
	best := s.incumbent.Best()
	if complete && best != nil && tree.RootPricing() != nil {
		// Every later plan ties this optimum.
		s.arcs = tree.RootPricing().UsableArcs(s.arcs, best.Sums[term])
	}
	return bound, complete
}
