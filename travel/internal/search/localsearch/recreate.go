package localsearch

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// The noise that lets the same ruin end differently. The values are rules of thumb, and derived from nothing. They change
// only which plans are found early, and never what is proved.
const (
	// One time in randomOrderOdds, the optional activities are tried in a random order, and not by their gain.
	randomOrderOdds = 4
	// An activity's gain is multiplied by a random factor from leastGainFactor to 1 more than that, and the rate that
	// it must reach by one from leastRateFactor. Both are above 0, so that no gain changes its sign.
	leastGainFactor = 0.3
	leastRateFactor = 0.5
	// One position in skipOdds is passed over.
	skipOdds = 50
)

// candidate is an activity that a tour lacks. The least priority is tried first.
type candidate struct {
	activity int32
	priority float64
}

// recreate inserts what it can, each activity at its best position. It reports whether the result is a tour.
func (a *annealer) recreate(t *tour) bool {
	a.listCandidates(t)
	rate := a.drawRate()
	a.deferred = a.deferred[:0]
	for _, c := range a.candidates {
		best := a.bestInsertion(t, c.activity)
		if best.position == day.None {
			continue
		}
		gainsTooLittle := rate < 0 && float64(best.value) > rate*float64(best.delay)
		if gainsTooLittle && !a.problem.Required.Has(c.activity) {
			a.deferred = append(a.deferred, c.activity)
		} else if !a.insert(t, c.activity, &best) {
			return false
		}
	}
	for _, i := range a.deferred {
		best := a.bestInsertion(t, i)
		if best.position != day.None && !a.insert(t, i, &best) {
			return false
		}
	}
	return true
}

// listCandidates puts the required activities first, in a random order, and then the optional ones.
func (a *annealer) listCandidates(t *tour) {
	p, guide := a.problem, a.goal.Guide
	byGain := guide != day.ByTime && a.random.IntN(randomOrderOdds) > 0
	a.candidates = a.candidates[:0]
	for i := range a.windows.Possible.All {
		if t.visited.Has(i) {
			continue
		}
		noise := a.random.Float64()
		priority := noise
		if p.Required.Has(i) {
			priority = -day.Never * (2 + noise) // below any weight times its factor
		} else if byGain {
			priority = float64(p.Activities[i].Weights[guide]) * (leastGainFactor + noise)
		}
		a.candidates = append(a.candidates, candidate{activity: i, priority: priority})
	}
	slices.SortFunc(a.candidates, func(x, y candidate) int { return cmp.Compare(x.priority, y.priority) })
	a.work.Done += workPerCandidate * len(a.candidates)
}

// drawRate is about what the current tour gains in a unit of time: a negative number, or 0 if it gains nothing.
// An optional activity that gains less waits for the second round, or the first to come would take all the room.
func (a *annealer) drawRate() float64 {
	if a.goal.Guide == day.ByTime {
		return 0
	}
	gain := min(0, a.current.sums[a.goal.Guide])
	time := 1 + a.current.finish - a.problem.StartTime
	return float64(gain) / float64(time) * (leastRateFactor + a.random.Float64())
}

// insertion puts an activity before the move at a position, with a path to it and one from it.
type insertion struct {
	position        int
	pathIn, pathOut int32
	timing          int32
	// violation is the tour's afterwards. value is what it adds to the guide, and delay how much later the next arrival is.
	violation    float64
	value, delay int64
}

func (i *insertion) isBetterThan(other *insertion) bool {
	if i.violation != other.violation {
		return i.violation < other.violation
	}
	if i.value != other.value {
		return i.value < other.value
	}
	return i.delay < other.delay
}

// insert reports whether the result is a tour. It may not be, as bestInsertion does not look at gaps.
func (a *annealer) insert(t *tour, activity int32, at *insertion) bool {
	t.moves[at.position].Path = at.pathOut
	t.moves = slices.Insert(t.moves, at.position, day.Move{Path: at.pathIn, Activity: activity, Timing: at.timing})
	return a.schedule(t)
}

// bestInsertion has the position day.None if the activity fits nowhere, or if it is optional and would not help.
func (a *annealer) bestInsertion(t *tour, i int32) insertion {
	p := a.problem
	a.work.Done += workPerInsertion
	best := insertion{position: day.None, violation: math.Inf(1)}
	if !p.Required.Has(i) { // it must beat leaving the tour as it is, and a tie does not
		best.violation = a.violationOf(t)
		best.delay = -day.Never
	}
	afterPredecessors, ok := t.positionAfter(p.Activities[i].Predecessors)
	if !ok {
		return best
	}
	earliestEnd := a.windows.Earliest[i] + p.Activities[i].Duration
	firstInTime, _ := slices.BinarySearch(t.arriveBy, earliestEnd)
	latestStart := a.windows.Latest[i]
	for k := max(afterPredecessors, firstInTime); k < len(t.moves) && t.departAt[k] <= latestStart; k++ {
		for timing := range int32(len(p.Activities[i].Timings)) {
			a.work.Done += workPerPosition
			if a.random.IntN(skipOdds) > 0 {
				a.tryPosition(t, i, timing, k, &best)
			}
		}
	}
	return best
}

// positionAfter is the first that comes after some activities. It is not ok if the tour lacks one of them.
func (t *tour) positionAfter(links []day.Link) (position int, ok bool) {
	for _, link := range links {
		k := slices.IndexFunc(t.moves, func(move day.Move) bool { return move.Activity == link.Activity })
		if k < 0 {
			return 0, false
		}
		position = max(position, k+1)
	}
	return position, true
}

// tryPosition tries a timing of activity i before move k, by each pair of paths, and keeps the best insertion.
func (a *annealer) tryPosition(t *tour, i, timing int32, k int, best *insertion) {
	p := a.problem
	activity := &p.Activities[i]
	pathsIn := p.PathsBetween(t.siteBefore(p, k), activity.Site)
	for in := pathsIn.From; in < pathsIn.To; in++ {
		end := activity.Timings[timing].First(t.departAt[k]+p.Path(in).Time) + activity.Duration
		if end > t.arriveBy[k] {
			continue
		}
		pathsOut := t.pathsInto(p, k, activity.Site)
		for out := pathsOut.From; out < pathsOut.To; out++ {
			a.work.Done += workPerPathPair
			arrival := end + p.Path(out).Time
			if arrival > t.arriveBy[k] {
				continue
			}
			d := detour{in: p.Path(in), activity: activity, out: p.Path(out), replaced: p.Path(t.moves[k].Path)}
			d.penaltyTerm = p.PenaltyTerm
			d.timingWeight = activity.Timings[timing].Weight
			next := insertion{
				position: k,
				pathIn:   in,
				pathOut:  out,
				timing:   timing,
				value:    d.adds(a.goal.Guide),
				delay:    arrival - t.departAt[k] - d.replaced.Time,
			}
			for _, m := range a.limited {
				next.violation += overshoot(t.sums[m]+d.adds(m), a.goal.Limits[m])
			}
			if next.isBetterThan(best) {
				*best = next
			}
		}
	}
}

// detour is two paths and an activity, in the place of one path.
type detour struct {
	in, out, replaced *day.Path
	activity          *day.Activity
	// timingWeight is added to the measure penaltyTerm.
	timingWeight int64
	penaltyTerm  int
}

// adds is the change in a measure, or in the busy time for day.ByTime.
func (d *detour) adds(m int) int64 {
	if m == day.ByTime {
		return d.in.Time + d.activity.Duration + d.out.Time - d.replaced.Time
	}
	added := d.in.Weights[m] + d.activity.Weights[m] + d.out.Weights[m] - d.replaced.Weights[m]
	if m == d.penaltyTerm {
		added += d.timingWeight
	}
	return added
}
