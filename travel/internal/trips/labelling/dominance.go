package labelling

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// isDominated reports whether a closed label makes one needless, whose memory has been recalled.
//
// In enumeration, a rival ends at the same visit, and remembers the same activities or one fewer: it leaves the rest of
// the stint, and the other days, no less to choose from. Smaller subsets would do too, but labels are too many there to
// be looked through, and a hash cannot find those.
func (s *Search) isDominated(index int32) bool {
	if s.request.Goal == nil {
		return s.isDominatedInFront(index)
	}
	memory, hash := &s.memory, s.hashOf(index)
	if s.isDominatedAmong(hash, index, len(memory.list)) {
		return true
	}
	for _, activity := range memory.list {
		memory.has[activity] = false
		dominated := s.rivalMayLack(activity) && s.isDominatedAmong(hash-route.Hash(activity), index, len(memory.list)-1)
		memory.has[activity] = true
		if dominated {
			return true
		}
	}
	return false
}

// close makes a label a rival to later ones.
func (s *Search) close(index int32) {
	if s.request.Goal == nil {
		s.joinFront(index)
		return
	}
	hash := s.hashOf(index)
	s.labels[index].sameHash = s.closed[hash]
	s.closed[hash] = index
}

// hashOf is that of a label's last visit and of the memory in hand.
func (s *Search) hashOf(index int32) uint64 {
	// Visits are hashed as negative numbers, which no activity is. A shift by up to half a hash leaves enough of it.
	const firstVisit, maxShift = -3, 32
	hash := route.Hash(firstVisit - s.labels[index].visit)
	for position, activity := range s.memory.list {
		hash += route.Hash(activity)
		if s.request.KeepTies { // their order counts
			hash += route.Hash(activity) >> (position % maxShift)
		}
	}
	return hash
}

// rivalMayLack is false, in a list that must serve any plan, of an activity that the plan may need for more than its sums.
func (s *Search) rivalMayLack(activity int32) bool {
	return !s.request.KeepTies && s.request.Goal.Fixings[activity] != dual.FixedIn && !s.trip.Activities[activity].IsLinked()
}

// isDominatedAmong looks through the closed labels of a hash for one that dominates a label, and remembers just what
// the memory in hand has, which is so many activities.
func (s *Search) isDominatedAmong(hash uint64, index int32, size int) bool {
	s.work.Add(workPerLookup)
	for rival := s.closed[hash]; rival != rootLabel; rival = s.labels[rival].sameHash {
		s.work.Add(workPerRival)
		if s.dominates(rival, index) && s.hasMemoryInHand(rival, size) {
			return true
		}
	}
	return false
}

// hasMemoryInHand guards against a collision of hashes.
func (s *Search) hasMemoryInHand(index int32, size int) bool {
	if s.request.KeepTies {
		return slices.Equal(slices.Collect(s.remembered(index)), s.memory.list)
	}
	count := 0
	for activity := range s.remembered(index) {
		if !s.memory.has[activity] {
			return false
		}
		count++
	}
	return count == size
}

// dominates holds if, memory aside, whatever can follow label j can follow label i, and is then no dearer.
func (s *Search) dominates(i, j int32) bool {
	a, b := &s.labels[i], &s.labels[j]
	if a.visit != b.visit || !s.isNoDearer(i, j) {
		return false
	}
	if a.visit == none { // nothing follows
		return true
	}
	// Waiting is free, so sooner is never worse.
	if a.time > b.time || !compiled.NoneAbove(a.lagEnds[:], b.lagEnds[:]) {
		return false
	}
	if a.stops > b.stops || b.checkedIn && !a.checkedIn {
		return false
	}
	// The table bounds what follows a as if its critical activities were barred, even those that it has forgotten.
	// Say a came by a bridge and b by a ferry, and the only way home is by the bridge: then b is needed.
	if a.criticals.Without(b.criticals) != 0 {
		return false
	}
	// A cover pays only once, so a must still be able to earn each that b can.
	if a.covers.Without(b.covers) != 0 {
		return false
	}
	return s.isNoFurtherFromQuota(a, b) && (s.tallies.isEmpty() || s.talliesAreNoWorse(i, j))
}

// talliesAreNoWorse holds if label i keeps each limit that j does, and is cheap enough to pay for its other tallies.
// In enumeration only the decisive ones have a price.
func (s *Search) talliesAreNoWorse(i, j int32) bool {
	handicap, ok := s.tallies.handicap(i, j)
	return ok && (handicap == 0 || s.labels[i].cost+handicap <= s.labels[j].cost)
}

// isNoFurtherFromQuota holds if a has as much room as b under each upper limit, and has met each lower limit or holds
// as much toward it.
func (s *Search) isNoFurtherFromQuota(a, b *label) bool {
	quota := s.quota
	for rule := range s.trip.Task.Daily {
		if quota.HasUpperLimit(rule) && a.counts[rule] > b.counts[rule] {
			return false
		}
		byMinutes := rule == s.trip.MinutesRule && quota.Minutes != infinity
		if a.counts[rule] >= quota.Least[rule] || byMinutes && a.minutes.least >= quota.Minutes {
			continue
		}
		// Visits are drawn out only at the end, so the minutes that a is sure of must match all that b can hope for.
		// Hardly any label dominates another then, so a rough search goes by what a can hope for.
		sure := a.minutes.least
		if s.request.Rough {
			sure = a.minutes.most
		}
		if a.counts[rule] < b.counts[rule] || byMinutes && sure < b.minutes.most {
			return false
		}
	}
	return true
}

// isNoDearer compares reduced costs in pricing. In enumeration it compares the objective, and each sum with a limit that binds.
func (s *Search) isNoDearer(i, j int32) bool {
	goal := s.request.Goal
	if goal == nil {
		return s.labels[i].cost <= s.labels[j].cost
	}
	a, b := s.sumsOf(i), s.sumsOf(j)
	for k := range a {
		if a[k] > b[k] && matters(s.trip, goal, k) {
			return false
		}
	}
	return true
}

// matters holds for the objective, and for a measure whose limit binds.
func matters(trip *compiled.Trip, goal *dual.Goal, measure int) bool {
	return measure == goal.Objective || trip.Measures[measure].Binds(goal.Limits[measure])
}
