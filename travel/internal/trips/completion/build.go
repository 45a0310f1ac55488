package completion

import (
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/queue"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// transition is a move into a visit from another.
type transition struct {
	// cost comes first, as most transitions are passed over for that alone.
	cost, time      int64
	from, rideUnits int32
}

// Build fills the table for some candidates, which must stay as they are while it is used.
//
// It goes backward in time, and within a bucket backward through the states, which no visit lowers.
func (t *Table) Build(candidates *dual.Candidates, size work.TableSize) {
	t.candidates = candidates
	t.costs = candidates.Costs
	t.sub = candidates.Subproblem
	t.visits = candidates.Visits
	t.visitCost = candidates.VisitCost
	if t.refinement.costs != t.costs {
		*t.refinement = refinement{costs: t.costs}
	}
	t.space.chooseDigits(t.trip, candidates.Quota, size.States)
	t.listTransitions()
	t.layOut(size)

	perBucket := t.space.states * len(t.visits)
	t.pending = resized(t.pending, perBucket)
	t.entries = resized(t.entries, t.buckets*perBucket)
	entries := t.entries
	for i := range entries {
		entries[i] = noWalk
	}
	t.addExits()
	for bucket := t.buckets - 1; bucket >= 0; bucket-- {
		t.openBucket(bucket)
		for state := t.space.states - 1; state >= 0; state-- {
			t.extendPending(bucket, state)
		}
	}
	t.work.Add(workPerEntry * len(t.entries))
}

func (t *Table) listTransitions() {
	visits, n := t.visits, len(t.visits)
	t.into = resized(t.into, n)
	t.leastTime = resized(t.leastTime, n)
	all := t.transitions[:0]
	ends := resized(t.ends, n)
	t.activityOf = resized(t.activityOf, n)
	for v := range visits {
		to := &visits[v]
		leastTime := int64(infinity)
		for u := range visits {
			from := &visits[u]
			if t.trip.Fastest(from.Site, to.Site) == infinity || isSame(from, to) {
				continue
			}
			for _, m := range t.movesBetween(from.Site, to.Site) {
				if from.FirstEnd()+m.time <= to.LastStart {
					all = append(all, transition{from: int32(u), rideUnits: int32(t.rideUnits(from, to)), cost: m.cost, time: m.time})
					leastTime = min(leastTime, m.time+to.MinLength)
				}
			}
		}
		ends[v] = len(all)
		t.activityOf[v] = JustLeft(to)
		t.leastTime[v] = leastTime
	}
	first := 0
	for v, end := range ends {
		t.into[v] = all[first:end]
		first = end
	}
	t.transitions = all
	t.ends = ends
	t.work.Add(workPerPair * n * n)
}

// isSame holds for two visits to one activity, or two stops at one lodging.
func isSame(a, b *compiled.Visit) bool { return a.Activity == b.Activity && a.Lodging == b.Lodging }

// addExits begins the walks that go straight to the subproblem's end, in each state that then meets the quota.
func (t *Table) addExits() {
	end := compiled.Endpoint(t.sub.To)
	for v := range t.visits {
		from := &t.visits[v]
		for _, m := range t.movesBetween(from.Site, end.Site) {
			if latest := min(from.LastEnd, t.sub.Deadline-m.time); latest >= from.FirstEnd() {
				t.addExit(v, t.bucketOf(latest), t.rideUnits(from, &end), m.cost)
			}
		}
	}
}

func (t *Table) addExit(v, bucket, units int, cost int64) {
	for quotaState := range t.space.quotaStates {
		if !t.space.meetsQuota(t.space.plusUnits(quotaState, units)) {
			continue
		}
		for state := quotaState; state < t.space.states; state += t.space.quotaStates {
			t.entries[t.entryIndex(bucket, state, v)].improve(cost, none)
		}
	}
}

// openBucket gives a bucket the walks of the next, since what can begin later can begin now. Those have been extended
// already, so only an entry that betters them is pending.
func (t *Table) openBucket(bucket int) {
	pending := t.pending
	entries := t.entries[t.entryIndex(bucket, 0, 0):][:len(pending)]
	if bucket == t.buckets-1 {
		for i := range entries {
			pending[i] = unchanged
			if entries[i].best != infinity {
				pending[i] = newBest
			}
		}
		return
	}
	later := t.entries[t.entryIndex(bucket+1, 0, 0):][:len(pending)]
	for i := range entries {
		own, merged := &entries[i], later[i]
		pending[i] = unchanged
		if own.best != infinity {
			byBest := merged.improve(own.best, own.bestNext)
			bySecond := merged.improve(own.second, own.secondNext)
			pending[i] = max(byBest, bySecond)
		}
		*own = merged
	}
}

// extendPending extends the pending walks of a bucket and a state backward, the cheapest first, until none is left.
// That ends, as layOut leaves no cycle of negative cost within a bucket and a state.
func (t *Table) extendPending(bucket, state int) {
	n := len(t.visits)
	pending := t.pending[state*n:][:n]
	entries := t.entries[t.entryIndex(bucket, state, 0):][:n]
	for {
		t.order = t.order[:0]
		for v, changed := range pending {
			if changed != unchanged {
				t.order.Push(queue.Item{Key: entries[v].best + t.visitCost[v], Index: int32(v)})
			}
		}
		t.work.Add(n + workPerQueued*len(t.order))
		if len(t.order) == 0 {
			return
		}
		for len(t.order) > 0 {
			v := int(t.order.Pop().Index)
			changed := pending[v]
			pending[v] = unchanged
			t.extend(&entries[v], changed, v, bucket, state)
		}
	}
}

// extend puts a visit before the walks that follow it, from each state in which making it leads to theirs.
func (t *Table) extend(walks *entry, changed change, v, bucket, state int) {
	visit, space := &t.visits[v], &t.space
	bucketEnd := t.sub.Start + int64(bucket+1)*t.bucketWidth - 1
	start := min(visit.LastStart, bucketEnd-visit.MinLength)
	if start < visit.FirstStart {
		return
	}
	// The visit may have added any of its critical things, and raised any digit.
	held, quotaState := space.split(state)
	mayBeNew := held & t.gains.criticalsOf[v]
	for set := range int(mayBeNew) + 1 {
		added := CriticalSet(set)
		if added.Without(mayBeNew) != 0 {
			continue
		}
		lowest := space.join(held.Without(added), 0)
		for before := lowest + quotaState; before >= lowest; before-- {
			if space.next(before, v) != state {
				continue
			}
			if visit.IsStop() {
				t.relaxIntoStop(*walks, v, start, bucket, before)
			} else {
				t.relaxInto(*walks, changed, v, start, bucket, before)
			}
		}
	}
}

// relaxInto tries the walks that make a visit, by some start and in some state, after each visit that can come before it.
// The second walk serves only after the activity that the best begins with, which rules out 2-cycles.
func (t *Table) relaxInto(walks entry, changed change, v int, start int64, bucket, state int) {
	n := len(t.visits)
	visitCost, next := t.walkCost(state, v), t.visits[v].Activity
	unitsHeld, stride := int32(t.space.minutesUnits(state)), 0
	if unitsHeld > 0 {
		stride = t.space.minutes.place * n
	}
	// The present bucket's walks serve for all earlier times too, so one that does not beat those is of no use.
	present := t.entries[t.entryIndex(bucket, 0, 0):][:len(t.pending)]
	into, activityOf := t.into[v], t.activityOf
	for i := range into {
		move := &into[i]
		rest := walks.best
		if activityOf[move.from] == walks.bestNext {
			rest = walks.second
		} else if changed == newSecond {
			continue
		}
		if rest == infinity {
			continue
		}
		cost := move.cost + visitCost + rest
		index := state*n + int(move.from)
		// The ride's own units let a walk that is further from the minutes go the same way.
		for range 1 + min(move.rideUnits, unitsHeld) {
			if present[index].wouldTake(cost, next) {
				t.record(index, &t.visits[move.from], start-move.time, bucket, cost, next)
			}
			index -= stride
		}
	}
	t.work.Add(workPerTransition * len(into))
}

// relaxIntoStop is relaxInto for a stop. That takes no time, so a walk could go to and fro between it and a gain all
// day. Its walks are therefore passed on under their own first activities.
func (t *Table) relaxIntoStop(walks entry, v int, start int64, bucket, state int) {
	n := len(t.visits)
	unitsHeld := int32(t.space.minutesUnits(state))
	for _, move := range t.into[v] {
		own := walks
		if t.activityOf[move.from] == walks.bestNext {
			// The third walk is not known, so the second must stand for all others, whatever they begin with.
			own = entry{best: walks.second, bestNext: none, second: infinity}
		}
		index := state*n + int(move.from)
		for units := range 1 + min(move.rideUnits, unitsHeld) {
			if units > 0 {
				index -= t.space.minutes.place * n
			}
			if own.best != infinity {
				t.record(index, &t.visits[move.from], start-move.time, bucket, move.cost+own.best, own.bestNext)
			}
			if own.second != infinity {
				t.record(index, &t.visits[move.from], start-move.time, bucket, move.cost+own.second, own.secondNext)
			}
		}
	}
	t.work.Add(2 * workPerTransition * len(t.into[v]))
}

// record notes a walk that sets out from a visit by some time. Index is its entry's within a bucket.
func (t *Table) record(index int, from *compiled.Visit, latest int64, presentBucket int, cost int64, next int32) {
	latest = min(from.LastEnd, latest)
	if latest < from.FirstEnd() {
		return
	}
	bucket := 0
	if t.buckets > 1 { // most tables have one, and are spared the division
		bucket = t.bucketOf(latest)
	}
	changed := t.entries[bucket*len(t.pending)+index].improve(cost, next)
	if bucket == presentBucket {
		t.pending[index] = max(t.pending[index], changed)
	}
}
