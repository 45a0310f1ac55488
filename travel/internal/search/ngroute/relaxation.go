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
// The cheapest walks from every node at every time are found at once, so bounding a label is a look-up. At first that is
// done without ng-memory, in a table over ticks of time (table.go), which is quick. A search that lasts goes on to a
// backward labelling of the ng-routes, on exact times (labelling.go). tighten.go shares the work out.
// The labelling waits for the departures of legs with hours. The table does so only on the path to the end.
//
// Why it is exact: the rest of a true plan is itself such a walk, and multipliers of the right signs never raise its
// cost. So any multipliers give a bound. Floats only suggest them; they are rounded and given their signs before use,
// and the walks are costed in integers.
package ngroute

import (
	"sync"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// Relaxation bounds one measure of a problem, or its time. Its values are scaled: see Unscale.
type Relaxation struct {
	graph  graph
	costs  costs
	volume volume

	stage stage
	// tableWork is all that the tables have taken.
	tableWork int
	// rough tunes the multipliers and fine gives the bound, while they are in use. Both were made for tableWindows.
	rough, fine  table
	tableWindows *day.Windows
	// completions says where those are that fit the present multipliers, and onBest whether a labelling had the best.
	completions source
	onBest      bool
	// rootBound is the best scaled bound so far on a whole plan, or -day.Never.
	rootBound int64
	// walk is the cheapest that was last found, and lastWork what the last fine table or labelling took.
	walk     walk
	lastWork int

	// LabellingFrom is the budget from which the labelling is worth its work.
	LabellingFrom int
	// Tamper, if not nil, may change the floats that suggest multipliers. Tests show by it that they do not decide.
	Tamper func([]float64)
}

// stage says what the multipliers are being tuned on.
type stage int

const (
	onTables stage = iota
	onLabelling
)

// source says what holds the cheapest walks.
type source int

const (
	none source = iota
	fromTable
	fromLabelling
)

// spareRelaxations saves an easy task the allocation of its arcs and tables.
var spareRelaxations = sync.Pool{New: func() any { return new(Relaxation) }}

// Least has what each activity takes at least, with its path in: of the guide, and of time.
type Least struct{ Added, Time []int64 }

// New makes a relaxation for the goal's guide.
// It gives nil where the problem is too large, in its arcs or in its numbers, or if the meter stops it.
func New(p *day.Problem, windows *day.Windows, goal *day.Goal, least Least, meter *solver.Meter) *Relaxation {
	r := spareRelaxations.Get().(*Relaxation)
	r.rootBound = -day.Never
	if !r.costs.init(p, goal) || !r.graph.build(p, windows, meter) {
		return nil
	}
	r.graph.priceByGuide(&r.costs)
	r.volume = newVolume(r.costs.firstMultipliers(least, goal), r.costs.freeInSign(), float64(r.costs.largestMultiplier()))
	return r
}

// Release hands the storage on. The relaxation must not be used again.
func (r *Relaxation) Release() {
	*r = Relaxation{
		graph: graph{arcs: r.graph.arcs, guideCosts: r.graph.guideCosts},
		rough: r.rough,
		fine:  r.fine,
	}
	spareRelaxations.Put(r)
}

// Guide is the measure that is bounded, or day.ByTime.
func (r *Relaxation) Guide() int { return r.costs.guide }

// Ready reports whether labels can be bounded. It is false after a labelling that was cut short.
func (r *Relaxation) Ready() bool { return r.completions != none }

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
	if r.rootBound == -day.Never {
		return -day.Never
	}
	return r.Unscale(r.rootBound)
}

// NodeOf is the node of a partial plan that a move has led to a site. Its activity is day.None for the empty plan.
func (r *Relaxation) NodeOf(move day.Move, site int32) int32 { return r.graph.nodeOf(move, site) }

// MultiplierSum adds up the multipliers of some activities.
func (r *Relaxation) MultiplierSum(activities day.Set) int64 {
	return activities.Sum(r.costs.activityMultipliers)
}

// Bound is the least scaled value of a plan that begins with a partial one, or day.Never if there is none.
// The partial plan is at a node at some time, with some sums, and may still do the open activities.
func (r *Relaxation) Bound(node int32, now int64, sums []int64, open day.Set) int64 {
	var completion int64
	if r.completions == fromTable {
		completion = r.fine.cheapestCompletion(node, now)
	} else {
		completion = r.graph.nodes[node].cheapestCompletionWithin(open, now)
	}
	if completion == day.Never {
		return day.Never
	}
	return r.costs.ofPartialPlan(now, sums) + completion - r.MultiplierSum(open)
}

// QuickBound is at most Bound, and needs only the MultiplierSum of what was open before the node's activity.
// Any activity that has closed since is optional, so its multiplier is not negative, and counting it lowers the bound.
func (r *Relaxation) QuickBound(node int32, now int64, sums []int64, openBefore int64) int64 {
	at := &r.graph.nodes[node]
	var completion int64
	if r.completions == fromTable {
		completion = r.fine.cheapestCompletion(node, now)
	} else {
		completion = at.cheapestCompletion(now)
	}
	if completion == day.Never {
		return day.Never
	}
	stillOpen := openBefore - r.costs.activityMultipliers[at.activity]
	return r.costs.ofPartialPlan(now, sums) + completion - stillOpen
}
