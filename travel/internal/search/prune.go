package search

import (
	"github.com/planoracle/planoracle/travel/internal/search/day"
	"github.com/planoracle/planoracle/travel/internal/search/ngroute"
)

// Prices for day.Work: each bound has a fixed part, and one for the list that it goes through.
const (
	workPerTimeBound, requiredPerWork    = 4, 3
	workPerSumBound, gainsPerWork        = 2, 4
	workPerRelaxation, activitiesPerWork = 12, 6
	workPerQuickBound                    = 6
)

// bound sets the bound and the rank of the label being made, and reports whether it can lead to a plan that meets the
// goal. It cannot if the least that some measure comes to is above that measure's limit.
func (x *extender) bound(child *label) bool {
	goal, estimator := x.goal, x.estimator
	busyUntil := estimator.busyUntil(x.resources[nowClock], x.open)
	if busyUntil > goal.Deadline {
		return false
	}
	x.work.Done += workPerTimeBound + len(estimator.byLatestEnd)/requiredPerWork
	child.bound = 0
	child.rank = busyUntil // for day.ByTime
	for m, limit := range goal.Limits {
		if limit == day.Never && m != goal.Term {
			continue
		}
		least := x.leastOf(m, child, busyUntil)
		if least > limit {
			return false
		}
		if m == goal.Term {
			child.bound = least
		}
		if m == goal.Guide {
			child.rank = least
		}
	}
	if x.busy != nil && x.busy.Ready() && !x.boundByRelaxation(x.busy, child, false) {
		return false
	}
	for term, relaxation := range x.relaxations {
		if relaxation != nil && relaxation.Ready() && !x.boundByRelaxation(relaxation, child, term == goal.Term) {
			return false
		}
	}
	if goal.KeepsTies && x.losesTie(child, busyUntil) {
		return false
	}
	x.forgetSurplus()
	return true
}

// leastOf is the cheap bound on a measure.
func (x *extender) leastOf(m int, child *label, busyUntil int64) int64 {
	if m == x.problem.FinishTerm {
		return x.leastFinish(child, busyUntil)
	}
	estimate := &x.estimator.sums[m]
	least := x.tally[m] + estimate.leastRest(x.open, x.problem.Required, x.goal.Deadline-busyUntil)
	x.work.Done += workPerSumBound + len(estimate.gains)/gainsPerWork
	if d := x.problem.Measures[m].Distinct; d != nil {
		least = max(least, x.tally[m]+d.LeastRest(x.tally, x.open, x.problem.Required))
		x.work.Done += d.Values()
	}
	if m == x.problem.PenaltyTerm {
		least += x.estimator.lostBy(child.site, x.resources[nowClock], x.open)
		x.work.Done += len(x.estimator.losses)
	}
	return least
}

// losesTie reports whether a label can at best tie the incumbent on the goal's term, and then cannot beat it later on.
// Each bound holds for every plan that begins with the label, so together they bound it in the objective's order.
func (x *extender) losesTie(child *label, busyUntil int64) bool {
	return !x.goal.IsBeatenBy(func(m int) int64 {
		if m == x.goal.Term {
			return child.bound
		}
		return x.leastOf(m, child, busyUntil)
	})
}

// leastFinish bounds the term finish, which is negated where it is maximized.
func (x *extender) leastFinish(child *label, busyUntil int64) int64 {
	p := x.problem
	switch {
	case p.MaximizesFinish:
		return -p.LatestFinish
	case p.Padding > 0: // the estimator's times are padded, and finish is not
		return x.resources[x.layout.unpadded+nowClock]
	default:
		straightToEnd := x.resources[nowClock] + p.LeastTime(child.site, p.End)
		return max(busyUntil, x.estimator.finishAfterWaiting(x.open), straightToEnd)
	}
}

// boundByRelaxation reports whether the label can keep the limit on the relaxation's guide.
// The relaxation of the goal's own term also ranks it, as that is the sharpest guess.
func (x *extender) boundByRelaxation(r *ngroute.Relaxation, child *label, isOwn bool) bool {
	x.work.Done += workPerRelaxation + len(x.problem.Activities)/activitiesPerWork
	node := r.NodeOf(child.move, child.site)
	scaled := r.Bound(node, x.resources[nowClock], x.tally, x.open)
	if scaled == day.Never {
		return false
	}
	least := r.Unscale(scaled)
	if isOwn {
		child.rank = scaled
		if x.goal.GuideBoundsTerm() {
			child.bound = max(child.bound, least)
		}
	}
	return least <= x.goal.LimitOf(r.Guide())
}

// ownRelaxation is that of the goal's term, or nil if none is ready.
func (x *extender) ownRelaxation() *ngroute.Relaxation {
	r := x.relaxations[x.goal.Term]
	if r == nil || !r.Ready() {
		return nil
	}
	return r
}

// failsQuickBound is a weaker boundByRelaxation that comes before extendOpen, and spares many labels that work.
// parentSum is the relaxation's MultiplierSum of the parent's open set.
func (x *extender) failsQuickBound(r *ngroute.Relaxation, child *label, parentSum int64) bool {
	x.work.Done += workPerQuickBound
	node := r.NodeOf(child.move, child.site)
	scaled := r.QuickBound(node, x.resources[nowClock], x.tally, parentSum)
	return scaled == day.Never || scaled > r.Scale(x.goal.LimitOf(r.Guide()))
}

// forgetSurplus drops what can no longer matter, and would keep labels from dominating each other. A sum that keeps its
// limit whatever the open activities add, such as a min that is met, counts as only just doing so. Rides add nothing to
// such a sum: where they can lower one, none raises it.
func (x *extender) forgetSurplus() {
	p := x.problem
	for _, d := range p.Distincts {
		d.ForgetPast(x.tally, x.open)
	}
	for m := p.Terms; m < len(p.Measures); m++ {
		measure := &p.Measures[m]
		if measure.Monotone || x.tally[m] > measure.Limit {
			continue
		}
		enough := measure.Limit
		if rises := x.estimator.sums[m].rises; rises != nil {
			enough -= x.open.Sum(rises)
		}
		x.tally[m] = max(x.tally[m], enough)
		if measure.Distinct != nil {
			measure.Distinct.ForgetAll(x.tally)
		}
	}
}
