package search

import (
	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/search/day"
	"github.com/planoracle/planoracle/travel/internal/search/ngroute"
)

// extender makes one label at a time from its parent, and bounds it (prune.go). The beam and the list of ties share
// these rules, and differ in the order in which they take labels.
type extender struct {
	problem   *day.Problem
	windows   *day.Windows
	estimator *estimator
	// relaxations has those of the terms up to the goal's.
	relaxations []*ngroute.Relaxation
	busy        *ngroute.Relaxation
	goal        *day.Goal
	layout      layout

	// resources and open are those of the label being made. tally is the part of resources after the clocks.
	resources, tally []int64
	open             day.Set
	work             day.Work
}

func newExtender(b *bounds, goal *day.Goal) extender {
	layout := layoutOf(b.problem)
	resources := make([]int64, layout.size)
	return extender{
		problem:     b.problem,
		windows:     b.windows,
		estimator:   b.estimator,
		relaxations: b.relaxations[:goal.Term+1],
		busy:        b.busy,
		goal:        goal,
		layout:      layout,
		resources:   resources,
		tally:       resources[layout.clocks:],
		open:        b.problem.NewSet(),
	}
}

// makeRoot makes the label of the empty plan.
func (x *extender) makeRoot() label {
	for k := range x.layout.clocks {
		x.resources[k] = x.problem.StartTime
	}
	clear(x.tally)
	copy(x.open, x.windows.Possible)
	return label{move: day.Move{Path: paths.Staying, Activity: day.None}, parent: day.None, site: x.problem.Start}
}

// extendResources sets the resources after a move, whose activity starts as early as its timing allows. Starting later
// never helps, as waiting is free. It reports whether the activity is in time, and its timing of use.
func (x *extender) extendResources(parent []int64, move day.Move) bool {
	activity := &x.problem.Activities[move.Activity]
	path := x.problem.Path(move.Path)
	timing := &activity.Timings[move.Timing]
	start := timing.First(readyAt(parent, activity, path.Arrival(parent[nowClock])))
	if start > x.windows.Latest[move.Activity] {
		return false
	}
	x.advanceClocks(x.resources, parent, activity, start)
	first := x.layout.unpadded
	if first > 0 {
		unpaddedStart := timing.First(readyAt(parent[first:], activity, path.UnpaddedArrival(parent[first+nowClock])))
		x.advanceClocks(x.resources[first:], parent[first:], activity, unpaddedStart)
	} else if !x.goal.BreaksSoftTimes && hasCheaperTiming(activity, move.Timing, start) {
		return false
	}
	place := &activity.Places[move.Place]
	parentTally := parent[x.layout.clocks:]
	sums := x.tally[:len(x.problem.Measures)]
	for m := range sums {
		sums[m] = parentTally[m] + path.Weights[m] + place.Weights[m]
	}
	if len(x.problem.Distincts) > 0 {
		copy(x.tally[len(sums):], parentTally[len(sums):])
		x.problem.AddValues(x.tally, path, place)
	}
	if timing.Weight != 0 {
		sums[x.problem.PenaltyTerm] += timing.Weight
	}
	return true
}

// hasCheaperTiming reports whether a timing before some other allows the same start, and so makes a label as good.
// That is not so where a second set of clocks may have another start.
func hasCheaperTiming(activity *day.Activity, timing int32, start int64) bool {
	for k := range timing {
		if activity.Timings[k].First(start) == start {
			return true
		}
	}
	return false
}

// readyAt is when an activity could start after an arrival, by a set of clocks.
func readyAt(clocks []int64, activity *day.Activity, arrival int64) int64 {
	if activity.GapIndex != day.None {
		return max(arrival, clocks[firstGapClock+activity.GapIndex])
	}
	return arrival
}

// advanceClocks sets a set of clocks to the end of an activity, given its start and the same clocks of the parent.
func (x *extender) advanceClocks(clocks, parent []int64, activity *day.Activity, start int64) {
	end := start + activity.Duration
	clocks[nowClock] = end
	// A gap that has run out is written as the present, so that it tells no labels apart.
	for g := range x.problem.Gapped {
		clocks[firstGapClock+g] = max(parent[firstGapClock+g], end)
	}
	for _, gap := range activity.Gaps {
		clock := firstGapClock + gap.Index
		clocks[clock] = max(clocks[clock], end+gap.Length)
	}
}

// extendOpen sets the open activities after the resources, and reports whether no required one was lost.
//
// An activity closes when it is out of reach in time, when it would pass a limit, when one that it needs has closed,
// or when one that comes after its tag is done. Labels that did different things can then have one open set, and so dominate each other.
func (x *extender) extendOpen(parent day.Set, child *label) bool {
	p := x.problem
	x.open.CopyWithout(parent, child.move.Activity)
	for _, link := range p.Activities[child.move.Activity].Earlier {
		x.open.Remove(link.Activity)
	}
	ok, work := x.open.KeepUnexpired(x.windows.LeaveBy(child.site), x.resources[nowClock], p.Required)
	x.work.Done += work
	if !ok {
		return false
	}
	for m := p.Terms; m < len(p.Measures); m++ {
		// Only in a sum that cannot fall is the room left a limit on each activity.
		estimate := &x.estimator.sums[m]
		room := x.goal.Limits[m] - x.tally[m] - estimate.leastToEnd
		if p.Measures[m].Monotone && room < estimate.largest && !x.closeAllAbove(room, estimate.leastAdded) {
			return false
		}
	}
	for _, d := range p.Distincts {
		isFull := d.Measure >= p.Terms && p.Measures[d.Measure].Monotone && x.tally[d.Measure] == x.goal.Limits[d.Measure]
		if isFull && !d.CloseNew(x.tally, x.open, p.Required) {
			return false
		}
	}
	for _, i := range p.Predecessors {
		if parent.Has(i) && !x.open.Has(i) && i != child.move.Activity {
			x.closeSuccessors(i)
		}
	}
	// The gap of a closed activity no longer matters, so it must tell no labels apart.
	for g, i := range p.Gapped {
		if !x.open.Has(i) {
			unpadded := x.resources[x.layout.unpadded:]
			x.resources[firstGapClock+g] = x.resources[nowClock]
			unpadded[firstGapClock+g] = unpadded[nowClock]
		}
	}
	return true
}

// closeAllAbove closes the activities that add more than there is room for, and reports whether none was required.
func (x *extender) closeAllAbove(room int64, leastAdded []int64) bool {
	for i := range x.open.All {
		if leastAdded[i] <= room {
			continue
		}
		if x.problem.Required.Has(i) {
			return false
		}
		x.open.Remove(i)
	}
	return true
}

// closeSuccessors closes all that needs activity i. None of it is required, or i would be.
func (x *extender) closeSuccessors(i int32) {
	for _, link := range x.problem.Activities[i].Successors {
		if x.open.Has(link.Activity) {
			x.open.Remove(link.Activity)
			x.closeSuccessors(link.Activity)
		}
	}
}

// canEnd reports whether the plan that ends after a label, by a path, keeps the goal's deadline and limits.
// The label must have no required activity open.
func (x *extender) canEnd(last *label, resources []int64, toEnd *day.Path) bool {
	if toEnd.Arrival(resources[nowClock]) > x.goal.Deadline {
		return false
	}
	for m, limit := range x.goal.Limits {
		if x.valueAtEnd(m, last, resources, toEnd) > limit {
			return false
		}
	}
	return true
}

// termsAtEnd gives that plan's values.
func (x *extender) termsAtEnd(last *label, resources []int64, toEnd *day.Path) []int64 {
	values := make([]int64, x.problem.Terms)
	for m := range values {
		values[m] = x.valueAtEnd(m, last, resources, toEnd)
	}
	return values
}

func (x *extender) valueAtEnd(m int, last *label, resources []int64, toEnd *day.Path) int64 {
	p := x.problem
	switch {
	case m != p.FinishTerm:
		tally := resources[x.layout.clocks:]
		return tally[m] + p.AddedByPath(m, tally, toEnd)
	case p.MaximizesFinish:
		return -p.LatestFinishAfter(last.move.Activity, resources[nowClock], toEnd)
	default:
		return toEnd.UnpaddedArrival(resources[x.layout.unpadded+nowClock])
	}
}
