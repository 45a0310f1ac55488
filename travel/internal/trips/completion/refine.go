package completion

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
)

// refinement is what the tables under one set of reduced costs have been found to lack. It lasts from one Build to the
// next, until the costs change.
type refinement struct {
	costs *dual.Costs
	// repeated are activities that a cheapest walk has visited twice. They are made critical, whatever their cost.
	repeated []int32
	// mindsSmallGains is set once a search has lasted under a table that prepaid some. A few of those are then critical,
	// however small beside a typical step.
	mindsSmallGains bool
	// needsClock is set if that walk does not fit into its day, so that this subproblem's table needs buckets.
	needsClock bool
}

const (
	// maxRepeated leaves room among the critical things for a large gain.
	maxRepeated = 3
	// maxTraced is more visits than a day has, and ends the trace of a walk that cycles.
	maxTraced = 64
)

// Refinements counts the activities that Refine has made critical under the last Build's costs.
func (t *Table) Refinements() int { return len(t.refinement.repeated) }

// LeaveSubproblem forgets what Refine has found that holds only for the present subproblem.
func (t *Table) LeaveSubproblem() { t.refinement.needsClock = false }

// position is how far a trace has come. Its time is by the true clock, and infinite once a window has been missed.
type position struct {
	// visit is nil at the subproblem's end.
	visit *compiled.Visit
	state int
	time  int64
	avoid int32
}

// Refine traces the cheapest walk to where it first fails to be a stint, and reports whether the next Build will do
// better for that. It asks for what is dear only for a search that is lasting.
func (t *Table) Refine(isLasting bool) bool {
	origin := compiled.Endpoint(t.sub.From)
	at := position{visit: &origin, time: t.sub.Start, avoid: noActivity}
	r := t.refinement
	if isLasting && t.gains.prepaid < 0 && !r.mindsSmallGains {
		r.mindsSmallGains = true
		return true
	}
	var seen []int32
	for range maxTraced {
		at = t.cheapestStep(at)
		isLate := at.time == infinity
		if isLate && isLasting && !r.needsClock {
			r.needsClock = true
			return true
		}
		if isLate || at.visit == nil {
			return false
		}
		activity := at.visit.Activity
		isRepeat := !at.visit.IsStop() && slices.Contains(seen, activity)
		if isRepeat && !slices.Contains(r.repeated, activity) && len(r.repeated) < maxRepeated && t.hasRoomToRefine {
			r.repeated = append(r.repeated, activity)
			return true
		}
		seen = append(seen, activity)
	}
	return false
}

// cheapestStep goes on to the visit, or the end, that the table has as cheapest.
func (t *Table) cheapestStep(at position) (next position) {
	least := int64(infinity)
	end := compiled.Endpoint(t.sub.To)
	exitCost, exitTime := t.move(at.visit.Site, end.Site)
	if exitCost != infinity && t.space.meetsQuota(t.space.plusUnits(at.state, t.rideUnits(at.visit, &end))) {
		least = exitCost
		if at.time+exitTime > t.sub.Deadline {
			next.time = infinity
		}
	}
	justLeft := JustLeft(at.visit)
	for v := range t.visits {
		to := &t.visits[v]
		cost, time := t.move(at.visit.Site, to.Site)
		state := t.stateAfter(at.state, at.visit, v)
		if cost == infinity || state == none || to.Activity == at.avoid || isSame(at.visit, to) {
			continue
		}
		start := max(at.time+time, to.FirstStart)
		rest := t.Rest(v, state, min(start, to.LastStart)+to.MinLength, justLeft)
		if rest == infinity {
			continue
		}
		if total := cost + t.walkCost(at.state, v) + rest; total < least {
			least = total
			next = position{visit: to, state: state, time: start + to.MinLength, avoid: justLeft}
			if start > to.LastStart {
				next.time = infinity
			}
		}
	}
	t.work.Add(workPerNextVisit * len(t.visits))
	return next
}
