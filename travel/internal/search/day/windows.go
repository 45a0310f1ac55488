package day

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// Windows holds what time alone rules out, for the plans that end by some deadline.
//
// This is the usual tightening of time windows before a search (as in Desrochers, Desrosiers and Solomon, 1992). Each
// rule uses LeastTime, which no plan beats, so it takes away only starts that no plan has. An optional activity may
// be left out, so it narrows only its successors' windows.
type Windows struct {
	Deadline int64
	// Earliest and Latest bound each activity's start in any plan that holds it.
	Earliest, Latest []int64
	// Possible holds the activities that some plan may hold.
	Possible Set

	problem *Problem
	// leaveBy is the matrix, sites by activities, behind LeaveBy.
	leaveBy []int64
}

const (
	// maxTighteningRounds cuts off windows that would creep for long. Stopping early only leaves them wider.
	maxTighteningRounds = 8
	// pairsPerStep makes a step of the meter about a microsecond.
	pairsPerStep = 200
)

// NewWindows gives nil if a required activity cannot be reached, so that there is no plan.
func NewWindows(p *Problem, deadline int64, meter *solver.Meter) *Windows {
	count := len(p.Activities)
	w := &Windows{
		Deadline: deadline,
		Earliest: make([]int64, count),
		Latest:   make([]int64, count),
		Possible: p.NewSet(),
		problem:  p,
	}
	for i := range p.Activities {
		activity := &p.Activities[i]
		w.Earliest[i] = activity.Starts.First(p.StartTime + p.LeastTime(p.Start, activity.Area))
		w.Latest[i] = activity.Starts.Last(deadline - p.LeastTime(activity.Area, p.End) - activity.Duration)
	}
	for range maxTighteningRounds {
		changed := w.tighten() || w.tightenByDepartures(meter)
		if !changed || !meter.Spend(count*p.Required.Count()/pairsPerStep) {
			break
		}
	}
	for i := range int32(count) {
		if w.isEmpty(i) {
			w.ruleOut(i)
		}
	}
	for i := range int32(count) {
		if !w.isEmpty(i) {
			w.Possible.Add(i)
		} else if p.Required.Has(i) {
			return nil
		}
	}
	w.fillLeaveBy()
	return w
}

func (w *Windows) isEmpty(i int32) bool { return w.Earliest[i] > w.Latest[i] }

// ruleOut marks an activity, and all that needs it, as in no plan.
func (w *Windows) ruleOut(i int32) {
	w.Earliest[i] = Never
	w.Latest[i] = -Never
	for _, link := range w.problem.Activities[i].Successors {
		if !w.isEmpty(link.Activity) {
			w.ruleOut(link.Activity)
		}
	}
}

// tighten narrows each window by what must come before and after it, and reports whether any changed.
func (w *Windows) tighten() (changed bool) {
	p := w.problem
	for i := range int32(len(p.Activities)) {
		earliest, latest := w.Earliest[i], w.Latest[i]
		for _, link := range p.Activities[i].Predecessors {
			w.putAfter(i, link)
		}
		for _, link := range p.Activities[i].Successors {
			if p.Required.Has(link.Activity) {
				w.putBefore(i, link)
			}
		}
		for _, link := range p.Activities[i].Later {
			if p.Required.Has(link.Activity) {
				w.putBefore(i, link)
			}
		}
		// A required activity that cannot come on one side of this one comes on the other.
		for other := range p.Required.All {
			if other == i {
				continue
			}
			if !w.CanPrecede(i, other) {
				w.putAfter(i, Link{Activity: other})
			}
			if !w.CanPrecede(other, i) {
				w.putBefore(i, Link{Activity: other})
			}
		}
		if w.Earliest[i] != earliest || w.Latest[i] != latest {
			changed = true
		}
	}
	return changed
}

// putAfter raises activity i's earliest start, given one that comes before it.
func (w *Windows) putAfter(i int32, link Link) {
	p := w.problem
	activity := &p.Activities[i]
	before := &p.Activities[link.Activity]
	between := max(link.Gap, p.LeastTime(before.Area, activity.Area))
	ready := w.Earliest[link.Activity] + before.Duration + between
	if ready > w.Earliest[i] && w.Earliest[i] != Never {
		w.Earliest[i] = activity.Starts.First(ready)
	}
}

// putBefore lowers activity i's latest start, given one that comes after it.
func (w *Windows) putBefore(i int32, link Link) {
	p := w.problem
	activity := &p.Activities[i]
	after := &p.Activities[link.Activity]
	between := max(link.Gap, p.LeastTime(activity.Area, after.Area))
	limit := w.Latest[link.Activity] - between - activity.Duration
	if limit < w.Latest[i] && w.Latest[i] != -Never {
		w.Latest[i] = activity.Starts.Last(limit)
	}
}

func (w *Windows) fillLeaveBy() {
	p := w.problem
	w.leaveBy = make([]int64, p.Sites*len(p.Activities))
	for site := range int32(p.Sites) {
		row := w.LeaveBy(site)
		for i := range row {
			row[i] = w.Latest[i] - p.LeastTime(site, p.Activities[i].Area)
		}
	}
}

// LeaveBy has, for each activity, the last time to be free at a site with that activity still to come.
func (w *Windows) LeaveBy(site int32) []int64 {
	count := len(w.Latest)
	return w.leaveBy[int(site)*count:][:count]
}

// CanPrecede reports whether activity i, at its earliest, leaves time for j.
func (w *Windows) CanPrecede(i, j int32) bool {
	p := w.problem
	first := &p.Activities[i]
	return w.Earliest[i]+first.Duration+p.LeastTime(first.Area, p.Activities[j].Area) <= w.Latest[j]
}

// CanFollow reports whether j can come straight after i, by a path that takes some time. With nothing between the
// two, each other required activity must fit before both or after both.
func (w *Windows) CanFollow(i, j int32, travel int64) bool {
	p := w.problem
	first, second := &p.Activities[i], &p.Activities[j]
	secondStart := second.Starts.First(max(w.Earliest[j], w.Earliest[i]+first.Duration+travel))
	if i == j || secondStart > w.Latest[j] {
		return false
	}
	isSecond := func(link Link) bool { return link.Activity == j }
	if slices.ContainsFunc(first.Predecessors, isSecond) || slices.ContainsFunc(first.Earlier, isSecond) {
		return false
	}
	secondEnd := secondStart + second.Duration
	firstLatest := min(w.Latest[i], w.Latest[j]-travel-first.Duration)
	for k := range p.Required.All {
		other := &p.Activities[k]
		if k == i || k == j || secondEnd+p.LeastTime(second.Area, other.Area) <= w.Latest[k] {
			continue
		}
		if w.Earliest[k]+other.Duration+p.LeastTime(other.Area, first.Area) > firstLatest {
			return false
		}
	}
	return true
}
