package branch

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/colgen"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
)

const (
	// minFraction is how far from whole a share must be: well above the rounding errors of the simplex.
	minFraction = 1e-4
	// ticketPriority prefers a ticket to a night, as it decides how long the days beside it are, and in which city.
	ticketPriority = 10
)

// split branches coarsely, or else on the value, the anchor or the activity whose
// share of the master's solution is most fractional. It is nil if there is none. Each choice only adds a limit or takes
// arcs or visits away, so pricing stays the same problem.
func split(trip *compiled.Trip, n *colgen.Node, master *colgen.Master) []*colgen.Node {
	if children := splitCoarsely(trip, n, master); children != nil {
		return children
	}
	anchorShares, activityShares := master.Shares()
	value := mostFractional(master.Indicators(), func(value int) float64 {
		if n.Goal.Indicators[value] == dual.Free && trip.Indicators[value].Sign < 0 {
			return 1
		}
		return 0
	})
	if value != compiled.None {
		return splitOnValue(trip, n, value)
	}
	anchor := mostFractional(anchorShares, func(anchor int) float64 {
		if trip.Anchors[anchor].Ticket != nil {
			return ticketPriority
		}
		return 1
	})
	if anchor != compiled.None {
		if children := splitOnAnchor(trip, n, int32(anchor)); children != nil {
			return children
		}
	}
	activity := mostFractional(activityShares, func(activity int) float64 {
		if n.Goal.Fixings[activity] == dual.Free {
			return 1
		}
		return 0
	})
	if activity == compiled.None {
		return nil
	}
	return []*colgen.Node{withFixing(n, activity, dual.FixedIn), withFixing(n, activity, dual.FixedOut)}
}

// mostFractional weighs each share's distance from a whole number by its priority. It is compiled.None if all come to nothing.
func mostFractional(shares []float64, priority func(index int) float64) int {
	best, bestScore := compiled.None, 0.0
	for i, share := range shares {
		fraction := math.Min(share, 1-share)
		if score := fraction * priority(i); fraction > minFraction && score > bestScore {
			best = i
			bestScore = score
		}
	}
	return best
}

// splitOnCount is nil unless the solution holds a fractional number of the activities that gain. Where those gain about
// the same, most of the gap is that fraction, and a branch on any one of them only passes it to another.
func splitOnCount(trip *compiled.Trip, n *colgen.Node, activityShares []float64) []*colgen.Node {
	if trip.Count == compiled.None {
		return nil
	}
	var count float64
	for i, share := range activityShares {
		count += share * float64(trip.Activities[i].Weights[trip.Count])
	}
	fewer, ok := solver.Whole(math.Floor(count), int64(len(trip.Activities)))
	most, least := n.Goal.Limits[trip.Count], -n.Goal.Limits[trip.Count+1]
	fraction := count - float64(fewer)
	if !ok || min(fraction, 1-fraction) <= minFraction || fewer < max(0, least) || fewer >= most {
		return nil
	}
	return []*colgen.Node{withLimit(n, trip.Count+1, -(fewer + 1)), withLimit(n, trip.Count, fewer)}
}

func withLimit(n *colgen.Node, measure int, limit int64) *colgen.Node {
	child := *n
	child.Goal.Limits = slices.Clone(n.Goal.Limits)
	child.Goal.Limits[measure] = limit
	return &child
}

// splitOnAnchor is nil if a child would be its parent again. The anchors are in order, so a path passes one exactly if
// none of its arcs leaps over it.
func splitOnAnchor(trip *compiled.Trip, n *colgen.Node, anchor int32) []*colgen.Node {
	with, without := *n, *n
	with.Arcs = slices.DeleteFunc(slices.Clone(n.Arcs), func(index int32) bool {
		arc := trip.Arcs[index]
		return trip.AnchorOf[arc.From] < anchor && anchor < trip.AnchorOf[arc.To]
	})
	without.Arcs = slices.DeleteFunc(slices.Clone(n.Arcs), func(index int32) bool {
		return trip.AnchorOf[trip.Arcs[index].To] == anchor
	})
	if len(with.Arcs) == len(n.Arcs) || len(without.Arcs) == len(n.Arcs) {
		return nil
	}
	return []*colgen.Node{&with, &without}
}

func withFixing(n *colgen.Node, activity int, fixing dual.Fixing) *colgen.Node {
	child := *n
	child.Goal.Fixings = slices.Clone(n.Goal.Fixings)
	child.Goal.Fixings[activity] = fixing
	return &child
}

// splitCoarsely branches on a crowded value, a city or the count, or is nil. Each closes more of a gap than enumeration
// could. The master may be nil.
func splitCoarsely(trip *compiled.Trip, n *colgen.Node, master *colgen.Master) []*colgen.Node {
	if master == nil || trip.Count == compiled.None && !dependsOnCities(trip) {
		return nil
	}
	if value := crowdedValue(trip, n, master.Indicators()); value != compiled.None {
		return splitOnValue(trip, n, value)
	}
	anchorShares, activityShares := master.Shares()
	if children := splitOnCity(trip, n, anchorShares); children != nil {
		return children
	}
	return splitOnCount(trip, n, activityShares)
}
