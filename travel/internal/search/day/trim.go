package day

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/paths"
)

// Trim leaves out each activity, and each ride in a circle, that the route can do without. It keeps every limit, and
// changes no value.
func (r *Route) Trim() {
	t := trimmer{route: r, ends: make([]int64, len(r.Problem.Activities)), tally: make([]int64, r.Problem.TallySize)}
	t.moves = append(slices.Clone(r.Moves), Move{Path: r.PathToEnd, Activity: None})
	for shorter := true; shorter; {
		shorter = false
		for k := len(t.moves) - 1; k >= 0; k-- { // successors first, as they hold their predecessors in
			if t.dropActivity(k) || t.dropCircle(k) {
				shorter = true
			}
		}
	}
	last := len(t.moves) - 1
	r.Moves = t.moves[:last]
	r.PathToEnd = t.moves[last].Path
	r.dropSpareCircles()
}

// trimmer has a route's moves, with the path to the end as a last one whose activity is None.
type trimmer struct {
	route        *Route
	moves, trial []Move
	// ends is freeAt's scratch, and tally that of keepsSums.
	ends, tally []int64
}

// dropActivity tries the route without move k, by each path that closes the gap, and reports whether one will do.
func (t *trimmer) dropActivity(k int) bool {
	p := t.route.Problem
	i := t.moves[k].Activity
	if i == None || p.Required.Has(i) {
		return false
	}
	t.trial = slices.Delete(append(t.trial[:0], t.moves...), k, k+1)
	// The activities without a place that come next now happen where the party was before.
	next := k
	for t.trial[next].Activity != None && p.Activities[t.trial[next].Activity].Area == Anywhere {
		t.trial[next].Path = paths.Staying
		next++
	}
	choices := t.pathsOf(t.trial, next)
	for path := choices.From; path < choices.To; path++ {
		t.trial[next].Path = path
		if t.takeTrial() {
			return true
		}
	}
	return false
}

// dropCircle tries staying in place of move k's path, where that leads back to its own site.
func (t *trimmer) dropCircle(k int) bool {
	p := t.route.Problem
	choices := t.pathsOf(t.moves, k)
	if p.Path(t.moves[k].Path).Stays() || choices.From == choices.To || !p.Path(choices.From).Stays() {
		return false // staying, if it is a choice, is the first
	}
	t.trial = append(t.trial[:0], t.moves...)
	t.trial[k].Path = paths.Staying
	return t.takeTrial()
}

// pathsOf lists the paths that move k can take.
func (t *trimmer) pathsOf(moves []Move, k int) PathRange {
	p := t.route.Problem
	site := p.Start
	for _, move := range moves[:k] {
		site = p.PlaceOf(move).SiteAfter(site)
	}
	if moves[k].Activity == None {
		return p.PathsToEnd(site)
	}
	return p.PathsBetween(site, p.PlaceOf(moves[k]).Site)
}

// takeTrial makes the trial the moves, if it is a plan with the route's values.
func (t *trimmer) takeTrial() bool {
	if !t.keepsSums() || !t.keepsTimes() {
		return false
	}
	t.moves, t.trial = t.trial, t.moves
	return true
}

func (t *trimmer) keepsSums() bool {
	clear(t.tally)
	for _, move := range t.trial {
		t.route.Problem.AddMove(t.tally, move)
	}
	return t.route.hasValuesOf(t.tally)
}

// keepsTimes also keeps the buffer, which is the padding of the paths.
func (t *trimmer) keepsTimes() bool {
	p := t.route.Problem
	last := len(t.trial) - 1
	toEnd := p.Path(t.trial[last].Path)
	free := t.freeAt((*Path).Arrival)
	switch {
	case toEnd.Arrival(free) > p.Deadline:
		return false
	case p.FinishTerm == None:
		return true
	case p.MaximizesFinish:
		lastActivity := int32(None)
		if last > 0 {
			lastActivity = t.trial[last-1].Activity
		}
		return -p.LatestFinishAfter(lastActivity, free, toEnd) == t.route.Values[p.FinishTerm]
	default:
		free = t.freeAt((*Path).UnpaddedArrival)
		return toEnd.UnpaddedArrival(free) == t.route.Values[p.FinishTerm]
	}
}

// freeAt is when the trial's last activity is over, or Never if one is out of time or lacks a predecessor.
func (t *trimmer) freeAt(arrival func(path *Path, ready int64) int64) int64 {
	p := t.route.Problem
	for i := range t.ends {
		t.ends[i] = Never
	}
	now := p.StartTime
	for _, move := range t.trial[:len(t.trial)-1] {
		activity := &p.Activities[move.Activity]
		now = activity.AfterLinks(arrival(p.Path(move.Path), now), t.ends)
		now = p.TimingOf(move).First(now) + activity.Duration
		if now >= Never {
			return Never
		}
		t.ends[move.Activity] = now
	}
	return now
}
