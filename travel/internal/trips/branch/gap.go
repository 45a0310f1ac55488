package branch

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/colgen"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/pool"
	"github.com/planoracle/planoracle/travel/internal/trips/pricing"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

const (
	// The first gap is such a part of the objective's largest weight. It is tiny, as the columns grow fast with the gap,
	// and doubling soon makes up for a small start.
	firstGapDivisor = 2000
	// A gap that would leave only such a part of itself open is stretched, to spare a last enumeration.
	remainderDivisor = 4
)

// closeGap enumerates all that plans near the bound could be made of, and looks among that. Each time that it finds
// none, the bound rises, and it looks twice as far.
func (t *Tree) closeGap(n *colgen.Node, round *pricing.Round) {
	largest := t.tools.Trip.Measures[n.Goal.Objective].Largest
	gap := largest / firstGapDivisor
	for !t.isOver(n) {
		most := n.Bound + gap
		if t.target.Most()-most <= gap/remainderDivisor {
			most = t.target.Most()
		}
		columns, complete := t.enumerate(n, round, most)
		if !complete {
			return
		}
		found, bound := t.solveProgram(&n.Goal, columns, most)
		// A plan that needs another column is above most.
		n.Bound = max(n.Bound, min(bound, most+1))
		switch {
		case bound > most:
			gap = 2*gap + 1
		case found != nil && t.unshareRepeats(found):
			gap = most - n.Bound
		default:
			return
		}
	}
}

// sharedActivities marks those that enumeration may let a plan repeat: nothing in the reduced costs says that they are
// scarce, and no solution with a repeat has held them. Most stints differ only in such ones, as in where lunch is, and then only
// the best has to be listed. That relaxes the problem, so the bound holds.
func (t *Tree) sharedActivities(n *colgen.Node, costs *dual.Costs) []bool {
	trip := t.tools.Trip
	shared := make([]bool, len(trip.Activities))
	for i := range shared {
		activity := &trip.Activities[i]
		// A stint that stands in for another must have no higher reduced cost, and gain nothing by a repeat.
		hasNoDual := costs.Activity[i] == costs.Of(activity.Weights)
		gains := slices.Min(activity.Weights) < 0 || activity.LowersTally || trip.RidesGain
		shared[i] = hasNoDual && !gains && n.Goal.Fixings[i] == dual.Free && !activity.IsLinked() && !t.isScarce[i]
	}
	return shared
}

// unshareRepeats reports whether a route repeats an activity that has been shared so far. None of its activities is shared
// after that, as the next solution would often repeat another of them.
func (t *Tree) unshareRepeats(found *route.Route) (isNew bool) {
	for activity := range found.Repeats {
		isNew = isNew || !t.isScarce[activity]
	}
	for _, stint := range found.Stints {
		for activity := range stint.Activities {
			t.isScarce[activity] = true
		}
	}
	return isNew
}

func (t *Tree) enumerate(n *colgen.Node, round *pricing.Round, most int64) (columns route.Columns, complete bool) {
	request := pool.Request{Goal: &n.Goal, Arcs: n.Arcs, Most: most, Effort: n.Effort, KeepTies: t.target.Aim == route.AllTies}
	if !request.KeepTies {
		request.Shared = t.sharedActivities(n, round.Costs())
	}
	return pool.Enumerate(t.tools.Pricer, round, request)
}

// Each takes the place of Run for the aim AllTies. It yields the root's routes up to the target's ceiling, some perhaps
// twice, and reports whether it has come to the end. It does not branch, but raises the effort until all columns are listed.
func (t *Tree) Each(yield func(*route.Route) bool) (complete bool) {
	root, meter := t.root, t.tools.Work.Meter()
	relaxation := t.generator.Relax(root)
	for !t.isOver(root) {
		columns, hasAllColumns := t.enumerate(root, relaxation.Pricing, t.target.Ceiling)
		// A list that is cut short may still hold ties enough.
		if !pool.NewProgram(t.tools.Trip, &root.Goal, columns, t.target.Ceiling).Each(meter, yield) {
			return false
		}
		if hasAllColumns {
			return true
		}
		if !root.Effort.Grow(meter.Memory()) {
			return false
		}
	}
	return !meter.Stopped()
}
