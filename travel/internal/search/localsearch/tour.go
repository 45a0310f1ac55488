package localsearch

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// tour is a plan that keeps its times and precedences, but may miss required activities or pass limits.
type tour struct {
	// moves ends with the path to the end, whose activity is day.None. schedule works the rest out from these.
	moves   []day.Move
	visited day.Set
	// sums is a tally.
	sums   []int64
	finish int64
	// departAt[k] is when the path of move k can begin, and arriveBy[k] when it must be over for the rest to fit.
	// With these an insertion is checked in constant time, but for gaps.
	departAt, arriveBy []int64
}

func (t *tour) copyFrom(other *tour) {
	t.moves = append(t.moves[:0], other.moves...)
	t.visited = append(t.visited[:0], other.visited...)
	t.sums = append(t.sums[:0], other.sums...)
	t.finish = other.finish
	t.departAt = append(t.departAt[:0], other.departAt...)
	t.arriveBy = append(t.arriveBy[:0], other.arriveBy...)
}

func (t *tour) valueOf(p *day.Problem, measure int) int64 {
	if measure == p.FinishTerm {
		return t.finish
	}
	return t.sums[measure]
}

// siteBefore is where the path of move k begins.
func (t *tour) siteBefore(p *day.Problem, k int) int32 {
	if k == 0 {
		return p.Start
	}
	return p.PlaceOf(t.moves[k-1]).Site
}

// pathsInto lists the paths from a site to the activity of move k, or to the end.
func (t *tour) pathsInto(p *day.Problem, k int, from int32) day.PathRange {
	if t.moves[k].Activity == day.None {
		return p.PathsToEnd(from)
	}
	return p.PathsBetween(from, p.PlaceOf(t.moves[k]).Site)
}

// schedule works out a tour's times and sums from its moves, and reports whether it keeps its times and precedences.
func (a *annealer) schedule(t *tour) bool {
	a.work.Done += workPerMoveTimed * len(t.moves)
	if !a.scheduleForward(t) {
		return false
	}
	a.scheduleBackward(t)
	return true
}

// scheduleForward does each step as early as it can be.
func (a *annealer) scheduleForward(t *tour) bool {
	p := a.problem
	clear(t.visited)
	clear(t.sums)
	t.departAt = t.departAt[:0]
	now := p.StartTime
	for _, move := range t.moves {
		t.departAt = append(t.departAt, now)
		now = p.Path(move.Path).Arrival(now)
		p.AddMove(t.sums, move)
		if move.Activity == day.None {
			break
		}
		activity := &p.Activities[move.Activity]
		for _, link := range activity.Predecessors {
			if !t.visited.Has(link.Activity) {
				return false
			}
			now = max(now, a.ends[link.Activity]+link.Gap)
		}
		for _, link := range activity.Earlier {
			if t.visited.Has(link.Activity) {
				now = max(now, a.ends[link.Activity]+link.Gap)
			}
		}
		for _, link := range activity.Later {
			if t.visited.Has(link.Activity) {
				return false
			}
		}
		now = p.TimingOf(move).First(now) + activity.Duration
		if now > a.deadline {
			return false
		}
		a.ends[move.Activity] = now
		t.visited.Add(move.Activity)
	}
	t.finish = now
	return now <= a.deadline
}

// scheduleBackward finds how late each arrival can be.
func (a *annealer) scheduleBackward(t *tour) {
	p := a.problem
	t.arriveBy = slices.Grow(t.arriveBy[:0], len(t.moves))[:len(t.moves)]
	latest := a.deadline
	for k, move := range slices.Backward(t.moves) {
		if move.Activity != day.None {
			latest = p.TimingOf(move).Last(latest - p.Activities[move.Activity].Duration)
		}
		t.arriveBy[k] = latest
		latest = p.Path(move.Path).LatestDeparture(latest)
	}
}
