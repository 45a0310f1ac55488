package day

import "github.com/planoracle/planoracle/travel/internal/paths"

// mayKeepSpareCircles holds if a circle of rides that one plan needs, for a limit or a late last ride, can be of no use to
// another. The paths then cannot tell by themselves.
func (p *Problem) mayKeepSpareCircles() bool { return p.limitsRides() || p.lastArrivals != nil }

// circleCanHelp reports whether a path that has come back to a place could serve some plan better than it did before.
func (p *Problem) circleCanHelp(before, after *Path) bool {
	if p.lastArrivals != nil && !before.Stays() && !p.endsAsLate(before, after) {
		return true
	}
	return !p.pathWeightsDominate(before.Weights, after.Weights)
}

// HasSpareCircle reports whether the route is as good without one of its circles of rides.
func (r *Route) HasSpareCircle() bool {
	if !r.Problem.mayKeepSpareCircles() {
		return false
	}
	rides := r.ridesOfPaths()
	return len(r.withoutSpareCircles(rides)) < len(rides)
}

// dropSpareCircles works on the rides, as a path without its circle may be dominated, and so not in the table.
func (r *Route) dropSpareCircles() {
	if !r.Problem.mayKeepSpareCircles() {
		return
	}
	r.rides = r.ridesOfPaths()
	for { // a circle that has lost one inside it may have become spare
		before := len(r.rides)
		r.rides = r.withoutSpareCircles(r.rides)
		if len(r.rides) == before {
			return
		}
	}
}

// rideCounts says how often each leg is taken in each direction. A plan may go round the same circle very often.
type rideCounts map[ride]int64

func (c rideCounts) add(rides []ride, times int64) {
	for _, taken := range rides {
		taken.move = 0
		c[taken] += times
	}
}

// withoutSpareCircles goes once through some rides of the route. The rest is never later without a circle, so only the sums
// and a late finish can need one.
func (r *Route) withoutSpareCircles(rides []ride) []ride {
	counts := rideCounts{}
	counts.add(rides, 1)
	kept := make([]ride, 0, len(rides))
	for len(rides) > 0 {
		circle := circleAtHead(rides)
		counts.add(circle, -1)
		isLast := len(circle) == len(rides)
		if circle != nil && r.keepsValuesBy(counts) && (!isLast || r.keepsFinishBy(kept)) {
			rides = rides[len(circle):]
			continue
		}
		counts.add(circle, 1)
		kept = append(kept, rides[0])
		rides = rides[1:]
	}
	return kept
}

// circleAtHead is the shortest that some rides begin with, within one path, or nil. A longer one holds it, and can be spared
// only if that can.
func circleAtHead(rides []ride) []ride {
	for last := 0; last < len(rides) && rides[last].move == rides[0].move; last++ {
		if rides[last].to == rides[0].from {
			return rides[:last+1]
		}
	}
	return nil
}

// keepsValuesBy reports whether the route's activities with other rides keep the limits, and the sums among the terms.
func (r *Route) keepsValuesBy(counts rideCounts) bool {
	p := r.Problem
	tally := make([]int64, p.TallySize)
	for _, move := range r.Moves {
		move.Path = paths.Staying
		p.AddMove(tally, move)
	}
	path := Path{Weights: make([]int64, p.pathWidth)}
	for taken, times := range counts {
		if times == 0 {
			continue
		}
		clear(path.Weights)
		length, _ := taken.leg.Minutes.Value.Under(p.Task.Commitment)
		p.weighLeg(taken.leg, taken.from, length, path.Weights)
		for m := range p.Measures {
			path.Weights[m] *= times
		}
		p.Add(tally, &path, nil)
	}
	return r.hasValuesOf(tally)
}

// hasValuesOf reports whether a tally keeps the limits, and has the route's value of each term that is a sum.
func (r *Route) hasValuesOf(tally []int64) bool {
	p := r.Problem
	for m := range p.Measures {
		if m == p.FinishTerm || p.Measures[m].IsBuffer() {
			continue
		}
		if tally[m] > p.Measures[m].Limit || m < p.Terms && tally[m] != r.Values[m] {
			return false
		}
	}
	return true
}

// keepsFinishBy holds unless the finish is maximized, and some other rides cannot be put off until the route's.
func (r *Route) keepsFinishBy(rides []ride) bool {
	p := r.Problem
	if !p.MaximizesFinish || p.Path(r.PathToEnd).Stays() {
		return true
	}
	if len(rides) == 0 || rides[len(rides)-1].move < len(r.Moves) {
		return false
	}
	return p.lastArrivalBy(rides[len(rides)-1].leg) == -r.Values[p.FinishTerm]
}
