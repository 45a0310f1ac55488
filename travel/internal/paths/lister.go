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
	// leastWeights has the same for each weight. It is nil without chains, and where the least of each gives no
	// bound: with gains, sets of values or padding.
	leastWeights map[int32][][]int64
}

// NewLister is for a table that Find has made of these places.
func NewLister(table *Table, task *model.Task, places Places, rules Rules, meter *solver.Meter) *Lister {
	unlimited := solver.NewMeter(context.Background(), solver.Limits{}) // Each needs every edge
	l := &Lister{
		table:      table,
		rules:      rules,
		edges:      listEdges(task, places, &rules, new([]edge), unlimited),
		meter:      meter,
		leastTimes: map[int32][]int64{},
	}
	gains := func(e edge) bool { return len(e.weights) > 0 && slices.Min(e.weights) < 0 }
	hasGains := slices.ContainsFunc(l.edges, func(edges []edge) bool { return slices.ContainsFunc(edges, gains) })
	if task.Transfers && rules.Sets == 0 && rules.Padding == 0 && !hasGains {
		l.leastWeights = map[int32][][]int64{}
	}
	return l
}

// Quest says which paths Each is to list.
type Quest struct {
	From, To int32
	Within   int64
	// Round lets a path end where it began.
	Round bool
	// MayServe is false only of a path such that no slower or heavier one serves. It may be nil. It is asked about the best
	// that a beginning could come to, which need not be a real path.
	MayServe func(path int32) bool
}

// Each yields every path of a quest that the rules admit. The path is in the table until yield returns, and yield may
// call Each again. A path comes back to a place only if that Helps, or ends a round. Each reports whether it has come to the end.
func (l *Lister) Each(quest Quest, yield func(path int32) bool) bool {
	search := listing{lister: l, Quest: quest, timeLeft: l.leastTimesTo(quest.To), yield: yield}
	return search.visit(arrival{place: quest.From, path: l.table.Paths[Staying]})
}

// listing is one call of Each.
type listing struct {
	lister *Lister
	Quest
	// timeLeft bounds the time from each place to the site To.
	timeLeft []int64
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

	if at.place == s.To && !s.yield(int32(pathCount)) {
		return false
	}
	if !table.task.Transfers && !at.path.Stays() {
		return true
	}
	for _, e := range s.lister.edges[at.place] {
		next, runs := s.extended(&at.path, &e, int32(hopCount))
		tooSlow := next.path.Time+s.timeLeft[next.place] > s.Within
		if !runs || tooSlow || !s.lister.rules.Admits(&next.path) || s.closesNeedlessCycle(&next) {
			continue
		}
		table.hops = append(table.hops[:hopCount], hop{leg: e.leg, previous: at.path.lastHop})
		if !s.lister.meter.Spend(1) || s.mayServe(&next) && !s.visit(next) {
			return false
		}
	}
	return true
}

// mayServe completes a beginning with the least time and the least of each weight, and no more waiting. No path that begins
// so is better. Without this, a search that has no tie tries every chain of legs that the day has time for.
func (s *listing) mayServe(at *arrival) bool {
	l := s.lister
	if s.MayServe == nil || l.leastWeights == nil {
		return true
	}
	best := at.path
	best.Time += s.timeLeft[at.place]
	best.Unpadded = best.Time
	best.Weights = slices.Clone(best.Weights)
	for m, least := range l.leastWeightsTo(s.To) {
		best.Weights[m] += least[at.place]
	}
	index := len(l.table.Paths)
	l.table.Paths = append(l.table.Paths, best)
	serves := s.MayServe(int32(index))
	l.table.Paths = l.table.Paths[:index]
	return serves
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
		isRoundTrip := s.Round && prefix.path.Stays() && next.place == s.To
		if prefix.place == next.place && !isRoundTrip && !s.lister.rules.Helps(&prefix.path, &next.path) {
			return true
		}
	}
	return false
}

func (l *Lister) leastTimesTo(site int32) []int64 {
	if l.leastTimes[site] == nil {
		l.leastTimes[site] = l.leastTo(site, func(e *edge) int64 { return e.time + l.rules.Padding })
	}
	return l.leastTimes[site]
}

func (l *Lister) leastWeightsTo(site int32) [][]int64 {
	for m := len(l.leastWeights[site]); m < l.rules.Width; m++ {
		l.leastWeights[site] = append(l.leastWeights[site], l.leastTo(site, func(e *edge) int64 { return e.weights[m] }))
	}
	return l.leastWeights[site]
}

// leastTo is the method of Bellman and Ford. Without transfers, no path goes on from another place.
func (l *Lister) leastTo(site int32, lengthOf func(*edge) int64) []int64 {
	least := slices.Repeat([]int64{maxSum}, len(l.edges))
	least[site] = 0
	changed := l.table.task.Transfers
	for changed {
		changed = false
		for from, edges := range l.edges {
			for i := range edges {
				length := least[edges[i].to] + lengthOf(&edges[i])
				if length < least[from] {
					least[from] = length
					changed = true
				}
			}
		}
	}
	return least
}
