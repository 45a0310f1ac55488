package day

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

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

// ride is a leg of a route, in the path of a move.
type ride struct {
	leg      *model.Leg
	from, to string
	move     int
}

// HasSpareCircle reports whether the route is as good without one of its circles of rides. Leaving one out is never
// later, so only the sums and a late finish can need it.
func (r *Route) HasSpareCircle() bool {
	if !r.Problem.mayKeepSpareCircles() {
		return false
	}
	rides := r.rides()
	for first := range rides {
		for last := first; last < len(rides) && rides[last].move == rides[first].move; last++ {
			if rides[last].to != rides[first].from {
				continue
			}
			rest := slices.Concat(rides[:first], rides[last+1:])
			if r.keepsValuesBy(rest) && r.keepsFinishBy(rest) {
				return true
			}
		}
	}
	return false
}

func (r *Route) rides() (rides []ride) {
	p := r.Problem
	at := p.Task.Start.At
	for k, move := range append(slices.Clip(r.Moves), Move{Path: r.PathToEnd}) {
		for _, leg := range p.Legs(move.Path) {
			to := leg.To
			if at != leg.From {
				to = leg.From
			}
			rides = append(rides, ride{leg: leg, from: at, to: to, move: k})
			at = to
		}
	}
	return rides
}

// keepsValuesBy reports whether the route's activities with other rides keep the limits, and the sums among the terms.
func (r *Route) keepsValuesBy(rides []ride) bool {
	p := r.Problem
	tally := make([]int64, p.TallySize)
	for _, move := range r.Moves {
		move.Path = paths.Staying
		p.AddMove(tally, move)
	}
	for _, taken := range rides {
		path := Path{Weights: make([]int64, p.pathWidth)}
		length, _ := taken.leg.Minutes.Value.Under(p.Task.Commitment)
		p.weighLeg(taken.leg, taken.from, length, path.Weights)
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
