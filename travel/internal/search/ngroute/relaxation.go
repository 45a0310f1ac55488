// Package ngroute gives the search its strong completion bound: a least cost for the rest of a partial plan.
//
// The bound is the cheapest walk to the end. A walk keeps the time windows, but it may repeat activities or skip
// required ones, and it ignores precedences and limits. Two devices make up for that:
//
//   - Lagrangian relaxation (costs.go). "At most once", "exactly once" and the limits move into the cost, each with a
//     multiplier. The volume algorithm, a subgradient method, seeks the multipliers with the highest bound (volume.go).
//   - ng-routes (Baldacci, Mingozzi and Roberti, 2011; graph.go). Each node remembers a few neighbouring activities,
//     and a walk may not repeat an activity that all the nodes in between remember. That takes out the short cycles,
//     which multipliers cannot. A neighbourhood grows when the cheapest walk has a cycle through its node.
//
// One backward labelling (labelling.go) finds the cheapest walks from every node at every time, so bounding a label is
// a look-up. It works on exact times, and not on a table by the minute, so decimals cost nothing.
//
// Why it is exact: the rest of a true plan is itself such a walk, and multipliers of the right signs never raise its
// cost. So any multipliers give a bound. Floats only suggest them; they are rounded and given their signs before use,
// and the walks are costed in integers.
package ngroute

import (
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// Relaxation bounds one measure of a problem, or its time. Its values are scaled: see Unscale.
type Relaxation struct {
	graph  graph
	costs  costs
	volume volume

	// ready is set while the nodes' completions fit the multipliers, and onBest if those are the best so far.
	ready, onBest bool
	// lastWork is what the last labelling took.
	lastWork int

	// Tamper, if not nil, may change the floats that suggest multipliers. Tests show by it that they do not decide.
	Tamper func([]float64)
}

// New makes a relaxation for the goal's guide. leastAdded has the least that each activity adds to that, with its
// path in. It gives nil where the problem is too large, in its arcs or in its numbers, or if the meter stops it.
func New(p *day.Problem, windows *day.Windows, goal *day.Goal, leastAdded []int64, meter *solver.Meter) *Relaxation {
	r := &Relaxation{}
	if !r.graph.build(p, windows, meter) || !r.costs.init(p, goal) {
		return nil
	}
	r.graph.initNeighbourhoods(windows)
	r.volume = newVolume(r.costs.firstMultipliers(leastAdded), r.costs.freeInSign(), float64(r.costs.largestMultiplier()))
	return r
}

// Guide is the measure that is bounded, or day.ByTime.
func (r *Relaxation) Guide() int { return r.costs.guide }

// Ready reports whether labels can be bounded. It is false after a labelling that was cut short.
func (r *Relaxation) Ready() bool { return r.ready }

// Scale turns a limit on the guide into the relaxation's units, or gives day.Never.
func (r *Relaxation) Scale(limit int64) int64 {
	units := solver.FloorDiv(limit, r.costs.unit)
	if units > day.Never/r.costs.scale {
		return day.Never
	}
	return units * r.costs.scale
}

// Unscale turns a bound into the guide's own units. It rounds up, as every weight is a whole number of units.
func (r *Relaxation) Unscale(bound int64) int64 {
	return solver.CeilDiv(bound, r.costs.scale) * r.costs.unit
}

// RootBound is the best bound so far on a whole plan, in the guide's own units, or -day.Never.
func (r *Relaxation) RootBound() int64 {
	if r.volume.best == nil {
		return -day.Never
	}
	return r.Unscale(r.volume.bestBound)
}

// NodeOf is the node of a partial plan that has just done an activity, or day.None, at a site.
func (r *Relaxation) NodeOf(activity, site int32) int32 { return r.graph.nodeOf(activity, site) }

// MultiplierSum adds up the multipliers of some activities.
func (r *Relaxation) MultiplierSum(activities day.Set) int64 {
	return activities.Sum(r.costs.activityMultipliers)
}

// Bound is the least scaled value of a plan that begins with a partial one, or day.Never if there is none.
// The partial plan is at a node at some time, with some sums, and may still do the open activities.
func (r *Relaxation) Bound(node int32, now int64, sums []int64, open day.Set) int64 {
	completion := r.graph.nodes[node].cheapestCompletionWithin(open, now)
	if completion == day.Never {
		return day.Never
	}
	return r.costs.ofPartialPlan(now, sums) + completion - r.MultiplierSum(open)
}

// QuickBound is at most Bound, and needs only the MultiplierSum of what was open before the node's activity.
// Any activity that has closed since is optional, so its multiplier is not negative, and counting it lowers the bound.
func (r *Relaxation) QuickBound(node int32, now int64, sums []int64, openBefore int64) int64 {
	at := &r.graph.nodes[node]
	completion := at.cheapestCompletion(now)
	if completion == day.Never {
		return day.Never
	}
	stillOpen := openBefore - r.costs.activityMultipliers[at.activity]
	return r.costs.ofPartialPlan(now, sums) + completion - stillOpen
}
