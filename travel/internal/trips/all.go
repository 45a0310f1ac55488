package trips

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/branch"
	"github.com/planoracle/planoracle/travel/internal/trips/colgen"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/localsearch"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

const (
	// The first local search gets such a part of the effort's steps, and the search for all so many times those.
	firstLookDivisor = 20
	tryForAllFactor  = 10
	// A plan has nearly all that there is to gain if it lacks at most such a part.
	nearlyAllDivisor = 20
)

// tryForAll is a heuristic for a term of which a plan may gain all there is, as with a fortnight for thirty sights. The
// term's duals are then 0, and say nothing of how to keep the budget. So it requires all that gains, and goes by the cost.
func (s *search) tryForAll(root *colgen.Node, target *route.Target) {
	trip, term := s.trip, target.Objective
	all := trip.Measures[term].Least
	if all >= 0 || s.incumbent.Best() == nil || !trip.Measures[trip.Cost].Binds(root.Goal.Limits[trip.Cost]) {
		return
	}
	s.tools.LocalSearch.Run(localsearch.Request{
		Goal: &root.Goal, Target: target, Bound: all, LimitDuals: root.Duals.Limits, Steps: s.effort.Steps / firstLookDivisor,
	})
	sums := s.incumbent.Best().Sums
	if lacking := sums[term] - all; lacking == 0 || lacking > -all/nearlyAllDivisor {
		return
	}
	held := append(slices.Clone(sums[:term]), all)
	node, anyRoute := s.newRoot(trip.Cost, held, route.AnyRoute)
	if node == nil {
		return
	}
	node.Duals = dual.Zero(trip)
	anyRoute.Incumbent = route.NewIncumbent(trip)
	s.tools.Work.Within(tryForAllFactor*s.effort.Steps, func() { branch.NewTree(s.tools, anyRoute, node).Run() })
	if found := anyRoute.Incumbent.Best(); found != nil {
		s.incumbent.Consider(found)
	}
}
