package day

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

type (
	// Path is the legs from one site to another. Its Time includes the problem's Padding, and Unpadded does not.
	Path = paths.Path
	// PathRange is the indices of some paths, from From up to but without To.
	PathRange = paths.Span
)

// Paths lists every path that no other between the same sites dominates.
func (p *Problem) Paths() []Path { return p.table.Paths }

// Path gives the path of an index.
func (p *Problem) Path(index int32) *Path { return &p.table.Paths[index] }

// Legs lists a path's legs in order.
func (p *Problem) Legs(path int32) []*model.Leg { return p.table.Legs(path) }

// PathsBetween lists the paths from a site to another, which may be Anywhere.
func (p *Problem) PathsBetween(from, to int32) PathRange {
	if to == Anywhere {
		to = from
	}
	return p.table.Between(from, to)
}

// PathsToEnd lists the paths that end a plan after a site. Without end.at there is only staying.
func (p *Problem) PathsToEnd(from int32) PathRange {
	if p.End == Anywhere {
		return PathRange{From: paths.Staying, To: paths.Staying + 1}
	}
	return p.table.Between(from, p.End)
}

// Release hands the storage of the paths on. Neither the problem nor a route of it may be used again.
func (p *Problem) Release() { p.table.Release() }

// WithAllPaths is for listing every optimal plan, which may take dominated paths too. It gives a copy of the problem,
// and the maker of those paths, which lends each to the copy's table for a while.
//
// The copy's deadline is the task's own, as the one that Compile works out holds only for undominated paths.
func (p *Problem) WithAllPaths(meter *solver.Meter) (*Problem, *paths.Lister) {
	wider := *p
	wider.Deadline = endBy(p.Task, maxTime)
	return &wider, paths.NewLister(&wider.table, p.Task, p.places, wider.pathRules(), meter)
}

func (p *Problem) pathRules() paths.Rules {
	return paths.Rules{
		Padding:   p.Padding,
		Width:     p.pathWidth,
		Sets:      p.pathWidth - len(p.Measures),
		Weigh:     p.weighLeg,
		Directed:  p.shares.directed,
		Admits:    p.pathFits,
		Dominates: p.pathDominates,
		Helps:     p.circleCanHelp,
	}
}

// limitsRides reports whether some model.Limit is of rides.
func (p *Problem) limitsRides() bool { return p.shares.legIndex != nil }

// weighLeg leaves the weight in a Distinct's measure at 0, as those of a path's legs do not add up.
func (p *Problem) weighLeg(leg *model.Leg, from string, length model.Duration, weights []int64) bool {
	for m := range p.Measures {
		measure := &p.Measures[m]
		if measure.definition.CountsLegs() {
			weights[m] = measure.weight(measure.definition.OfLeg(p.Task, leg, length))
		}
	}
	if !p.limitsRides() {
		return true
	}
	ride := p.shares.rideIndex(leg, from)
	for m := range p.Measures {
		switch measure := &p.Measures[m]; {
		case measure.side == nil || !measure.side.isOfRides():
		case measure.Distinct != nil:
			measure.Distinct.put(weights, ride)
		default:
			weights[m] = measure.weight(measure.side.amounts[ride])
		}
	}
	return !p.shares.barredRides[ride]
}

// pathFits holds unless the path alone passes the deadline, or a limit that nothing can make up for.
func (p *Problem) pathFits(path *Path) bool {
	for m := range p.Measures {
		measure := &p.Measures[m]
		if measure.Monotone && path.Weights[m] > measure.Limit {
			return false
		}
	}
	for _, d := range p.Distincts {
		if d.side.isOfRides() && !d.wantsMany() && int64(d.size(path.Weights)) > p.Measures[d.Measure].Limit {
			return false
		}
	}
	return path.Arrival(p.StartTime) <= p.Deadline
}

// pathDominates reports whether a is as fast as b, with sums as good. Whatever a plan can do after b, it can then do
// after a, by waiting.
func (p *Problem) pathDominates(a, b *Path) bool {
	if p.MaximizesFinish && !p.endsAsLate(a, b) {
		return false
	}
	return a.Time <= b.Time && a.Unpadded <= b.Unpadded && p.pathWeightsDominate(a.Weights, b.Weights)
}
