package completion

import (
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/queue"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// transition is a move into a visit from another.
type transition struct {
	from       int32
	rideUnits  int32
	cost, time int64
}

// Build fills the table for some candidates, which must stay as they are while it is used.
//
// It goes backward in time, and within a bucket backward through the states, which no visit lowers.
func (t *Table) Build(candidates *dual.Candidates, size work.TableSize) {
	t.costs = candidates.Costs
	t.sub = candidates.Subproblem
	t.visits = candidates.Visits
	t.visitCost = candidates.VisitCost
	if t.refinement.costs != t.costs {
		t.refinement = refinement{costs: t.costs}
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
	all := resized(t.transitions, n*n)[:0]
	for v := range visits {
		to, first := &visits[v], len(all)
		leastTime := int64(infinity)
		for u := range visits {
			from := &visits[u]
			cost, time := t.move(from.Site, to.Site)
			if cost == infinity || isSame(from, to) || from.FirstEnd()+time > to.LastStart {
				continue
			}
			all = append(all, transition{from: int32(u), rideUnits: int32(t.rideUnits(from, to)), cost: cost, time: time})
			leastTime = min(leastTime, time+to.MinLength)
		}
		t.into[v] = all[first:]
		t.leastTime[v] = leastTime
	}
	t.transitions = all
	t.work.Add(workPerPair * n * n)
}

// isSame holds for two visits to one activity, or two stops at one lodging.
func isSame(a, b *compiled.Visit) bool { return a.Activity == b.Activity && a.Lodging == b.Lodging }

// addExits begins the walks that go straight to the subproblem's end, in each state that then meets the quota.
func (t *Table) addExits() {
	end := compiled.Endpoint(t.sub.To)
	for v := range t.visits {
		from := &t.visits[v]
		cost, time := t.move(from.Site, end.Site)
		latest := min(from.LastEnd, t.sub.Deadline-time)
		if cost == infinity || latest < from.FirstEnd() {
			continue
		}
		bucket := t.bucketOf(latest)
		units := t.rideUnits(from, &end)
		for quotaState := range t.space.quotaStates {
			if !t.space.meetsQuota(t.space.plusUnits(quotaState, units)) {
				continue
			}
			for state := quotaState; state < t.space.states; state += t.space.quotaStates {
				t.entries[t.entryIndex(bucket, state, v)].improve(cost, none)
			}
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
			pending[i] = entries[i].best != infinity
		}
		return
	}
	later := t.entries[t.entryIndex(bucket+1, 0, 0):][:len(pending)]
	for i := range entries {
		own, merged := &entries[i], later[i]
		pending[i] = false
		if own.best != infinity {
			tookBest := merged.improve(own.best, own.bestNext)
			tookSecond := merged.improve(own.second, own.secondNext)
			pending[i] = tookBest || tookSecond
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
		for v, isPending := range pending {
			if isPending {
				t.order.Push(queue.Item{Key: entries[v].best + t.visitCost[v], Index: int32(v)})
			}
		}
		t.work.Add(n + workPerQueued*len(t.order))
		if len(t.order) == 0 {
			return
		}
		for len(t.order) > 0 {
			v := int(t.order.Pop().Index)
			pending[v] = false
			t.extend(&entries[v], v, bucket, state)
		}
	}
}

// extend puts a visit before the walks that follow it, from each state in which making it leads to theirs.
func (t *Table) extend(walks *entry, v, bucket, state int) {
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
			if space.next(before, v) == state {
				t.relaxInto(*walks, v, start, bucket, before)
			}
		}
	}
}

// relaxInto tries the walks that make a visit, by some start and in some state, after each visit that can come before it.
func (t *Table) relaxInto(walks entry, v int, start int64, bucket, state int) {
	visits, entries, n := t.visits, t.entries, len(t.visits)
	visitCost, next := t.walkCost(state, v), visits[v].Activity
	unitsHeld := t.space.minutesUnits(state)
	into := t.into[v]
	for i := range into {
		move := &into[i]
		from := &visits[move.from]
		rest := walks.best
		if walks.bestNext == from.Activity && !from.IsStop() { // no 2-cycles
			rest = walks.second
		}
		latest := min(from.LastEnd, start-move.time)
		if rest == infinity || latest < from.FirstEnd() {
			continue
		}
		fromBucket := 0
		if t.buckets > 1 { // most tables have one, and are spared the division
			fromBucket = t.bucketOf(latest)
		}
		cost := move.cost + visitCost + rest
		bucketBase := fromBucket * len(t.pending)
		index := state*n + int(move.from)
		if entries[bucketBase+index].improve(cost, next) && fromBucket == bucket {
			t.pending[index] = true
		}
		// The ride's own units let a walk that is further from the minutes go the same way.
		for range min(int(move.rideUnits), unitsHeld) {
			index -= t.space.minutes.place * n
			if entries[bucketBase+index].improve(cost, next) && fromBucket == bucket {
				t.pending[index] = true
			}
		}
	}
	t.work.Add(workPerTransition * len(into))
}
