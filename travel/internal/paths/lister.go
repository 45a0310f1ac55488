package paths

import (
	"context"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// Lister lists paths depth first, the dominated ones too, as a list of all optimal plans needs them. It makes one at
// a time, since with transfers they are too many to keep.
type Lister struct {
	table *Table
	rules Rules
	edges [][]edge
	meter *solver.Meter
	// leastTimes has, for each site that has been asked for, the least time to it from each place.
	leastTimes map[int32][]int64
}

// NewLister is for a table that Find has made of these places.
func NewLister(table *Table, task *model.Task, places Places, rules Rules, meter *solver.Meter) *Lister {
	unlimited := solver.NewMeter(context.Background(), solver.Limits{}) // Each needs every edge
	return &Lister{
		table:      table,
		rules:      rules,
		edges:      listEdges(task, places, &rules, new([]edge), unlimited),
		meter:      meter,
		leastTimes: map[int32][]int64{},
	}
}

// Each yields every path between two sites that the rules admit, within some time. The path is in the table until
// yield returns, and yield may call Each again. A path comes back to a place only if that Helps, or,
// with round, to end where it began. Each reports whether it has come to the end.
func (l *Lister) Each(from, to int32, within int64, round bool, yield func(path int32) bool) bool {
	search := listing{lister: l, to: to, timeLeft: l.leastTimesTo(to), within: within, round: round, yield: yield}
	return search.visit(arrival{place: from, path: l.table.Paths[Staying]})
}

// listing is one call of Each.
type listing struct {
	lister *Lister
	to     int32
	// timeLeft bounds the time from each place to the site to.
	timeLeft []int64
	within   int64
	round    bool
	yield    func(path int32) bool
	// prefixes has the present path and each of its beginnings.
	prefixes []arrival
}

// visit yields a path, if it ends in the right place, and then its extensions. It reports whether to go on.
func (s *listing) visit(at arrival) bool {
	table := s.lister.table
	pathCount, hopCount := len(table.Paths), len(table.hops)
	table.Paths = append(table.Paths, at.path)
	s.prefixes = append(s.prefixes, at)
	defer func() {
		table.Paths = table.Paths[:pathCount]
		table.hops = table.hops[:hopCount]
		s.prefixes = s.prefixes[:len(s.prefixes)-1]
	}()

	if at.place == s.to && !s.yield(int32(pathCount)) {
		return false
	}
	if !table.task.Transfers && !at.path.Stays() {
		return true
	}
	for _, e := range s.lister.edges[at.place] {
		next, runs := s.extended(&at.path, &e, int32(hopCount))
		tooSlow := next.path.Time+s.timeLeft[next.place] > s.within
		if !runs || tooSlow || !s.lister.rules.Admits(&next.path) || s.closesNeedlessCycle(&next) {
			continue
		}
		table.hops = append(table.hops[:hopCount], hop{leg: e.leg, previous: at.path.lastHop})
		if !s.lister.meter.Spend(1) || !s.visit(next) {
			return false
		}
	}
	return true
}

// extended is not ok if the edge never runs after the path, or their sums are too large for any plan.
func (s *listing) extended(path *Path, e *edge, lastHop int32) (next arrival, ok bool) {
	rules := &s.lister.rules
	weights, fits := rules.addUp(make([]int64, 0, rules.Width), path.Weights, e.weights)
	timing, runs := timingAfter(path, e)
	next = arrival{place: e.to, path: Path{
		Time:     path.Time + e.time + rules.Padding,
		Unpadded: path.Unpadded + e.time,
		Weights:  weights,
		timing:   timing,
		lastHop:  lastHop,
		LastLeg:  e.leg,
	}}
	return next, fits && runs
}

// closesNeedlessCycle reports whether a path has been at its last place before, and was as good then.
// Such a cycle is only another form of waiting.
func (s *listing) closesNeedlessCycle(next *arrival) bool {
	for i := range s.prefixes {
		prefix := &s.prefixes[i]
		isRoundTrip := s.round && prefix.path.Stays() && next.place == s.to
		if prefix.place == next.place && !isRoundTrip && !s.lister.rules.Helps(&prefix.path, &next.path) {
			return true
		}
	}
	return false
}

// leastTimesTo is the method of Bellman and Ford. Without transfers, no path goes on from another place.
func (l *Lister) leastTimesTo(site int32) []int64 {
	if times, known := l.leastTimes[site]; known {
		return times
	}
	times := slices.Repeat([]int64{maxSum}, len(l.edges))
	times[site] = 0
	changed := l.table.task.Transfers
	for changed {
		changed = false
		for from, edges := range l.edges {
			for _, e := range edges {
				time := times[e.to] + e.time + l.rules.Padding
				if time < times[from] {
					times[from] = time
					changed = true
				}
			}
		}
	}
	l.leastTimes[site] = times
	return times
}
