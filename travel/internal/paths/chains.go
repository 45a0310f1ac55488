package paths

import (
	"context"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// Chains lists paths depth first, the dominated ones too, as a list of all optimal plans needs them. It makes one at
// a time, since with transfers they are too many to keep.
type Chains struct {
	table *Table
	rules Rules
	edges [][]edge
	meter *solver.Meter
	// leastTimes has, for each site that has been asked for, the least time to it from each place.
	leastTimes map[int32][]int64
}

// NewChains is for a table that Find has made of these places.
func NewChains(table *Table, task *model.Task, places Places, rules Rules, meter *solver.Meter) *Chains {
	unlimited := solver.NewMeter(context.Background(), solver.Limits{}) // Each needs every edge
	return &Chains{
		table:      table,
		rules:      rules,
		edges:      listEdges(task, places, &rules, new([]edge), unlimited),
		meter:      meter,
		leastTimes: map[int32][]int64{},
	}
}

// Each yields every path between two sites that the rules admit, within some time. The path is in the table until
// yield returns, and yield may call Each again. A path comes back to a place only if it has gained in some sum, or,
// with round, to end where it began. Each reports whether it has come to the end.
func (c *Chains) Each(from, to int32, within int64, round bool, yield func(way int32) bool) bool {
	search := chainSearch{chains: c, to: to, timeLeft: c.leastTimesTo(to), within: within, round: round, yield: yield}
	return search.visit(arrival{place: from, path: c.table.Ways[Staying]})
}

// chainSearch is one call of Each.
type chainSearch struct {
	chains *Chains
	to     int32
	// timeLeft bounds the time from each place to the site to.
	timeLeft []int64
	within   int64
	round    bool
	yield    func(way int32) bool
	// prefixes has the present path and each of its beginnings.
	prefixes []arrival
}

// visit yields a path, if it ends in the right place, and then its extensions. It reports whether to go on.
func (s *chainSearch) visit(at arrival) bool {
	table := s.chains.table
	wayCount, hopCount := len(table.Ways), len(table.hops)
	table.Ways = append(table.Ways, at.path)
	s.prefixes = append(s.prefixes, at)
	defer func() {
		table.Ways = table.Ways[:wayCount]
		table.hops = table.hops[:hopCount]
		s.prefixes = s.prefixes[:len(s.prefixes)-1]
	}()

	if at.place == s.to && !s.yield(int32(wayCount)) {
		return false
	}
	if !table.task.Transfers && !at.path.Stays() {
		return true
	}
	for _, e := range s.chains.edges[at.place] {
		next := s.extended(&at.path, e, int32(hopCount))
		tooSlow := next.path.Time+s.timeLeft[next.place] > s.within
		if tooSlow || !s.chains.rules.Admits(&next.path) || s.closesNeedlessCycle(&next) {
			continue
		}
		table.hops = append(table.hops[:hopCount], hop{leg: e.leg, previous: at.path.lastHop})
		if !s.chains.meter.Spend(1) || !s.visit(next) {
			return false
		}
	}
	return true
}

func (s *chainSearch) extended(path *Way, e edge, lastHop int32) arrival {
	weights := slices.Clone(e.weights)
	for m := range weights {
		weights[m] += path.Weights[m]
	}
	return arrival{place: e.to, path: Way{
		Time:    path.Time + e.time + s.chains.rules.Pad,
		Bare:    path.Bare + e.time,
		Weights: weights,
		lastHop: lastHop,
	}}
}

// closesNeedlessCycle reports whether a path has been at its last place before, with sums that were as good.
// Such a cycle is only another form of waiting.
func (s *chainSearch) closesNeedlessCycle(next *arrival) bool {
	for i := range s.prefixes {
		prefix := &s.prefixes[i]
		isRoundTrip := s.round && prefix.path.Stays() && next.place == s.to
		if prefix.place == next.place && !isRoundTrip && slices.Compare(prefix.path.Weights, next.path.Weights) <= 0 {
			return true
		}
	}
	return false
}

// leastTimesTo is the method of Bellman and Ford. Without transfers, no path goes on from another place.
func (c *Chains) leastTimesTo(site int32) []int64 {
	if times, known := c.leastTimes[site]; known {
		return times
	}
	times := slices.Repeat([]int64{maxSum}, len(c.edges))
	times[site] = 0
	changed := c.table.task.Transfers
	for changed {
		changed = false
		for from, edges := range c.edges {
			for _, e := range edges {
				time := times[e.to] + e.time + c.rules.Pad
				if time < times[from] {
					times[from] = time
					changed = true
				}
			}
		}
	}
	c.leastTimes[site] = times
	return times
}
