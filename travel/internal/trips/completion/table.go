// Package completion bounds the reduced cost of the rest of a stint, for the labelling search to prune and order by.
//
// The method is state-space relaxation (Christofides, Mingozzi and Toth, 1981). A backward dynamic program finds the
// cheapest walk from each visit, state and time to the subproblem's end. A walk is a stint with some rules lifted:
//
//   - it may repeat an activity, unless that is critical or was left just before (no 2-cycles, also by way of a stop);
//   - it ignores lags, links and the check-in, and keeps only a coarse count toward the quota;
//   - its times are rounded in its favour, to buckets.
//
// Every stint is such a walk, at no more than its own cost, so the bound holds however small the table is. The critical
// set grows where a walk is seen to repeat an activity, as in decremental state-space relaxation (Righini and Salani, 2008).
package completion

import (
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/queue"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

const (
	infinity = compiled.Infinity
	none     = compiled.None
)

// The units of work for each turn of a loop.
const (
	workPerEntry      = 3
	workPerPair       = 2
	workPerQueued     = 20
	workPerTransition = 6
	workPerFirstVisit = 6
	workPerQuotaState = 12
	workPerNextVisit  = 10
)

// Table holds the completion bounds of one subproblem. Each Build overwrites the last, and reuses its memory.
type Table struct {
	trip *compiled.Trip
	work *work.Counter

	// What it was built for. A visit is named by its index here.
	candidates *dual.Candidates
	costs      *dual.Costs
	sub        *compiled.Subproblem
	visits     []compiled.Visit
	visitCost  []int64

	// into lists the transitions into each visit, as parts of transitions.
	into        [][]transition
	transitions []transition
	// ends is where each visit's part ends.
	ends []int
	// activityOf has what JustLeft gives for each visit.
	activityOf []int32
	// leastTime has that of each visit, with the quickest transition into it.
	leastTime []int64

	space      stateSpace
	gains      gains
	refinement *refinement
	// hasRoomToRefine is set if one more activity could be critical.
	hasRoomToRefine bool

	buckets     int
	bucketWidth int64
	// entries has, by entryIndex, the walks that begin as a visit ends.
	entries []entry

	// Scratch for Build: pending says what has yet to be extended of each entry of the present bucket.
	pending []change
	order   queue.Queue
	moves   []move
}

// NewTable makes an empty one.
func NewTable(trip *compiled.Trip, counter *work.Counter) *Table {
	return &Table{trip: trip, work: counter, refinement: &refinement{}}
}

// NewSibling makes an empty table that shares what Refine finds.
func (t *Table) NewSibling() *Table {
	return &Table{trip: t.trip, work: t.work, refinement: t.refinement}
}

// Candidates are those that it was built for.
func (t *Table) Candidates() *dual.Candidates { return t.candidates }

// Bytes is about the memory that it holds.
func (t *Table) Bytes() int {
	const bytesPerEntry, bytesPerTransition = 24, 24
	return bytesPerEntry*cap(t.entries) + bytesPerTransition*cap(t.transitions)
}

// entry has the cheapest walk and its first activity, and the cheapest walk with another first activity.
type entry struct {
	best, second         int64
	bestNext, secondNext int32
}

var noWalk = entry{best: infinity, second: infinity, bestNext: none, secondNext: none}

// noActivity is one that no walk has first. It differs from none, which a stop and the end have.
const noActivity = -2

// avoiding is the cost of the cheapest walk that does not begin with some activity.
func (e *entry) avoiding(activity int32) int64 {
	if e.bestNext == activity {
		return e.second
	}
	return e.best
}

// change says which walks of an entry are new.
type change uint8

const (
	unchanged change = iota
	newSecond
	newBest
)

// wouldTake reports whether a walk would be one of the two. Nobody avoids a best walk that begins with no activity, so
// that needs no second.
func (e *entry) wouldTake(cost int64, next int32) bool {
	return cost < e.second && (cost < e.best || next != e.bestNext && e.bestNext != none)
}

// improve takes a walk if it is one of the two.
func (e *entry) improve(cost int64, next int32) change {
	switch {
	case !e.wouldTake(cost, next):
		return unchanged
	case cost >= e.best:
		e.second = cost
		e.secondNext = next
		return newSecond
	case next != e.bestNext:
		e.second = e.best
		e.secondNext = e.bestNext
	}
	e.best = cost
	e.bestNext = next
	return newBest
}

func (t *Table) bucketOf(time int64) int { return int((time - t.sub.Start) / t.bucketWidth) }

func (t *Table) entryIndex(bucket, state, visit int) int {
	return (bucket*t.space.states+state)*len(t.visits) + visit
}

// Rest bounds the reduced cost of what follows a visit that ends at some time, in some state, apart from what is
// prepaid. Avoid is what JustLeft gives for the visit before.
func (t *Table) Rest(visit, state int, end int64, avoid int32) int64 {
	return t.entries[t.entryIndex(t.bucketOf(end), state, visit)].avoiding(avoid)
}

// JustLeft is the activity that a walk may not go straight back to, after the visit that follows this one.
func JustLeft(visit *compiled.Visit) int32 {
	if visit.IsStop() {
		return noActivity
	}
	return visit.Activity
}

// State is that of a partial stint, from its counts, the most that its minutes can be, and the critical things it holds.
func (t *Table) State(counts compiled.Counts, minutes int64, held CriticalSet) int {
	return t.space.stateOf(counts, minutes, held)
}

// From bounds the reduced cost of the stints that set out from a site at some time, and hold a visit.
func (t *Table) From(site int32, start int64) int64 {
	origin := compiled.Endpoint(site)
	least := int64(infinity)
	for v := range t.visits {
		visit := &t.visits[v]
		state := t.stateAfter(0, &origin, v)
		if state == none {
			continue
		}
		for _, m := range t.movesBetween(site, visit.Site) {
			begin := max(start+m.time, visit.FirstStart)
			if begin > visit.LastStart {
				continue
			}
			if rest := t.Rest(v, state, begin+visit.MinLength, noActivity); rest != infinity {
				least = min(least, m.cost+t.walkCost(0, v)+rest+t.gains.prepaid)
			}
		}
	}
	t.work.Add(workPerFirstVisit * len(t.visits))
	return least
}

// move gives the least cost and the least time between two sites. To none, which is anywhere, it is free.
func (t *Table) move(from, to int32) (cost, time int64) {
	if to == none {
		return 0, 0
	}
	return t.costs.CheapestWay[t.trip.SitePair(from, to)], t.trip.Fastest(from, to)
}

// stateAfter is where a walk comes by riding on to a visit and making it, or none if it may not.
func (t *Table) stateAfter(state int, from *compiled.Visit, to int) int {
	return t.space.next(t.space.plusUnits(state, t.rideUnits(from, &t.visits[to])), to)
}

// rideUnits is what the ride between two visits can add toward the minutes rule.
func (t *Table) rideUnits(from, to *compiled.Visit) int {
	if t.space.minutes == nil || !(from.Rules | to.Rules).Has(t.trip.MinutesRule) {
		return 0
	}
	ride := t.trip.MostRideMinutesAt[from.Site]
	if to.Site != none {
		ride = t.trip.MostRideMinutes(from.Site, to.Site)
	}
	return t.space.rideUnits(from, ride) + t.space.rideUnits(to, ride)
}

// resized gives a slice of some length, with any content. It grows with a quarter to spare, as the next table is
// often a little larger.
func resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}
