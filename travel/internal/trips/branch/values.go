package branch

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/colgen"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
)

// crowdedValue finds an indicator under a max that the master's solution meets only by taking a little of too many values.
// It takes the one that the solution has most of, or compiled.None. The linear program hardly feels such a max, so
// nothing is gained before that is branched on.
func crowdedValue(trip *compiled.Trip, n *colgen.Node, shares []float64) int {
	taken := map[int]int64{}
	for i, in := range trip.Indicators {
		if in.Sign > 0 && shares[i] > minFraction {
			taken[in.Total]++
		}
	}
	best := compiled.None
	for i, in := range trip.Indicators {
		isFractional := n.Goal.Indicators[i] == dual.Free && min(shares[i], 1-shares[i]) > minFraction
		if !isFractional || in.Sign < 0 {
			continue
		}
		isCrowded := in.Total == n.Goal.Objective || taken[in.Total] > n.Goal.Limits[in.Total]
		if isCrowded && (best == compiled.None || shares[i] > shares[best]) {
			best = i
		}
	}
	return best
}

// splitOnValue shares the plans out by whether they have an indicator's value. It leaves out a child that plainly has none.
func splitOnValue(trip *compiled.Trip, n *colgen.Node, indicator int) []*colgen.Node {
	with, without := forValues(n), forValues(n)
	with.Goal.Indicators[indicator] = dual.FixedIn
	children := []*colgen.Node{}
	if barSurplus(trip, with, trip.Indicators[indicator].Total) {
		children = append(children, with)
	}
	if bar(trip, without, indicator) {
		children = append(children, without)
	}
	return children
}

// forValues copies a node, so that its fixings and arcs can be changed.
func forValues(n *colgen.Node) *colgen.Node {
	child := *n
	child.Goal.Indicators = slices.Clone(n.Goal.Indicators)
	child.Goal.Fixings = slices.Clone(n.Goal.Fixings)
	child.Arcs = slices.Clone(n.Arcs)
	return &child
}

// barSurplus bars the free values of a measure whose limit has no room for one more. It reports whether plans may be left.
func barSurplus(trip *compiled.Trip, n *colgen.Node, total int) bool {
	least := trip.Measures[total].Least
	var free []int
	for i, in := range trip.Indicators {
		if in.Total != total || in.Sign < 0 {
			continue
		}
		switch n.Goal.Indicators[i] {
		case dual.FixedIn:
			least++
		case dual.Free:
			free = append(free, i)
		case dual.FixedOut:
		}
	}
	return least < n.Goal.Limits[total] || !slices.ContainsFunc(free, func(i int) bool { return !bar(trip, n, i) })
}

// bar fixes an indicator out, and with it the nights, tickets and activities that are sure to have its value. Its own
// measure would rule those out too, but only by large duals. It reports whether plans may be left.
func bar(trip *compiled.Trip, n *colgen.Node, indicator int) bool {
	in := &trip.Indicators[indicator]
	n.Goal.Indicators[indicator] = dual.FixedOut
	n.Arcs = slices.DeleteFunc(n.Arcs, func(arc int32) bool {
		weights := trip.Head(trip.Arcs[arc]).Weights
		return weights != nil && weights[in.Own] != 0
	})
	for i := range trip.Activities {
		if slices.ContainsFunc(trip.Activities[i].Venues, func(v compiled.Venue) bool { return !slices.Contains(v.Indicators, indicator) }) {
			continue
		}
		if n.Goal.Fixings[i] == dual.FixedIn {
			return false
		}
		n.Goal.Fixings[i] = dual.FixedOut
	}
	return true
}

// dependsOnCities holds if the choice of cities is likely to decide whether some limit is kept.
func dependsOnCities(trip *compiled.Trip) bool { return len(trip.Indicators) > 0 || trip.LimitsAnchors }

// splitOnCity is nil unless limits depend on the cities, and the master's solution spends some night in several. It then
// keeps a limit by a share of each of several trips that break it, such as one of two cities and one of four. A branch
// on one lodging or ticket only passes that share to the next, and enumeration would list the stints of all those trips.
func splitOnCity(trip *compiled.Trip, n *colgen.Node, anchorShares []float64) []*colgen.Node {
	cities := len(trip.Task.Cities)
	if !dependsOnCities(trip) || cities == 0 {
		return nil
	}
	shares := make([]float64, trip.Task.Days.Count*cities)
	for anchor, share := range anchorShares {
		for day := 1; share != 0 && day < trip.Task.Days.Count; day++ {
			if city, ok := trip.Anchors[anchor].CityAfter(day); ok {
				shares[day*cities+city] += share
			}
		}
	}
	chosen := mostFractional(shares, func(int) float64 { return 1 })
	if chosen == compiled.None {
		return nil
	}
	child := func(isThere bool) *colgen.Node {
		c := *n
		c.Arcs = slices.DeleteFunc(slices.Clone(n.Arcs), func(arc int32) bool {
			city, ok := trip.Head(trip.Arcs[arc]).CityAfter(chosen / cities)
			return ok && (city == chosen%cities) != isThere
		})
		return &c
	}
	with, without := child(true), child(false)
	if len(with.Arcs) == len(n.Arcs) || len(without.Arcs) == len(n.Arcs) {
		return nil
	}
	return []*colgen.Node{with, without}
}
