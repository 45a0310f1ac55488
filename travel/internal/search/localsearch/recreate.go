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
			priority = float64(p.Activities[i].Places[0].Weights[guide]) * (leastGainFactor + noise)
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
	place, timing   int32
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
	t.moves = slices.Insert(t.moves, at.position, day.Move{Path: at.pathIn, Activity: activity, Place: at.place, Timing: at.timing})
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
	activity := &p.Activities[i]
	first, last := t.positionsByLinks(activity)
	firstInTime, _ := slices.BinarySearch(t.arriveBy, a.windows.Earliest[i]+activity.Duration)
	latestStart := a.windows.Latest[i]
	for k := max(first, firstInTime); k <= last && t.departAt[k] <= latestStart; k++ {
		for place := range int32(len(activity.Places)) {
			for timing := range int32(len(activity.Timings)) {
				a.work.Done += workPerPosition
				if a.random.IntN(skipOdds) > 0 {
					a.tryPosition(t, activity, insertion{position: k, place: place, timing: timing}, &best)
				}
			}
		}
	}
	return best
}

// positionsByLinks gives the first and the last that an activity's links allow. None is left if the tour lacks a predecessor.
func (t *tour) positionsByLinks(activity *day.Activity) (first, last int) {
	positionOf := func(link day.Link) int {
		if !t.visited.Has(link.Activity) {
			return day.None
		}
		return slices.IndexFunc(t.moves, func(move day.Move) bool { return move.Activity == link.Activity })
	}
	last = len(t.moves) - 1
	for _, link := range activity.Predecessors {
		k := positionOf(link)
		if k == day.None {
			return 0, day.None
		}
		first = max(first, k+1)
	}
	for _, link := range activity.Earlier {
		first = max(first, positionOf(link)+1)
	}
	for _, link := range activity.Later {
		if k := positionOf(link); k != day.None {
			last = min(last, k)
		}
	}
	return first, last
}

// tryPosition tries an activity at the position, the place and the timing of next, by each pair of paths, and keeps the
// best insertion.
func (a *annealer) tryPosition(t *tour, activity *day.Activity, next insertion, best *insertion) {
	p, k := a.problem, next.position
	d := detour{
		problem:  p,
		tally:    t.sums,
		replaced: p.Path(t.moves[k].Path),
		duration: activity.Duration,
		place:    &activity.Places[next.place],
		timing:   &activity.Timings[next.timing],
	}
	pathsIn := p.PathsBetween(t.siteBefore(p, k), d.place.Site)
	for next.pathIn = pathsIn.From; next.pathIn < pathsIn.To; next.pathIn++ {
		d.in = p.Path(next.pathIn)
		end := d.timing.First(d.in.Arrival(t.departAt[k])) + activity.Duration
		if end > t.arriveBy[k] {
			continue
		}
		pathsOut := t.pathsInto(p, k, d.place.Site)
		for next.pathOut = pathsOut.From; next.pathOut < pathsOut.To; next.pathOut++ {
			a.work.Done += workPerPathPair
			d.out = p.Path(next.pathOut)
			arrival := d.out.Arrival(end)
			if arrival > t.arriveBy[k] {
				continue
			}
			next.value = d.adds(a.goal.Guide)
			next.delay = arrival - d.replaced.Arrival(t.departAt[k])
			next.violation = 0
			for _, m := range a.limited {
				next.violation += overshoot(t.sums[m]+d.adds(m), a.goal.Limits[m])
			}
			if next.isBetterThan(best) {
				*best = next
			}
		}
	}
}

// detour is two paths and an activity, in the place of one path of a tour with some tally.
type detour struct {
	problem           *day.Problem
	tally             []int64
	in, out, replaced *day.Path
	duration          int64
	place             *day.Place
	timing            *day.Timing
}

// adds is the change in a measure, or in the busy time for day.ByTime. For the distinct values of rides it is a guess.
func (d *detour) adds(m int) int64 {
	p := d.problem
	if m == day.ByTime {
		return d.in.Time + d.duration + d.out.Time - d.replaced.Time
	}
	if p.Measures[m].Distinct != nil {
		return p.AddedByPath(m, d.tally, d.in) + p.AddedByPlace(m, d.tally, d.place) + p.AddedByPath(m, d.tally, d.out)
	}
	added := d.in.Weights[m] + d.place.Weights[m] + d.out.Weights[m] - d.replaced.Weights[m]
	if m == p.PenaltyTerm {
		added += d.timing.Weight
	}
	return added
}
