package completion

import (
	"math/bits"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// stateSpace numbers what a walk remembers. The low part of a state, its quota state, is a number in mixed radix with a
// digit for each daily rule that fits. The high part is the set of critical things that the walk holds.
// No visit lowers the number.
type stateSpace struct {
	quota  *compiled.Quota
	digits []digit
	// minutes is the digit of the minutes rule, or nil.
	minutes             *digit
	quotaStates, states int
	// successor has, for each state and each of so many visits, the state that the visit leads to, or none.
	successor []int16
	visits    int
}

// CriticalSet is a set of a table's critical activities and covers.
type CriticalSet uint8

// maxCriticals is how many a CriticalSet holds.
const maxCriticals = 8

func (s CriticalSet) with(critical int) CriticalSet { return s | 1<<critical }

// Without takes the members of another set out.
func (s CriticalSet) Without(other CriticalSet) CriticalSet { return s &^ other }

func (s CriticalSet) all(yield func(int) bool) {
	for s != 0 && yield(bits.TrailingZeros8(uint8(s))) {
		s &= s - 1
	}
}

// digit counts units toward a rule from 0 to top, and must reach goal. A unit is a visit, but see minutesGoal.
type digit struct {
	rule, goal, top int
	// place is what one unit adds to a state.
	place int
	// isUpperLimit is set if top is the rule's upper limit. Otherwise the count just stops there.
	isUpperLimit bool
	isMinutes    bool
}

// minutesGoal is the most units into which the minutes rule is divided. A few tell a short visit from one that fills
// the day, and each more multiplies the states.
const minutesGoal = 4

// in is the digit's value in a quota state.
func (d *digit) in(quotaState int) int { return quotaState / d.place % (d.top + 1) }

// chooseDigits takes the rules in order, as long as they fit. Leaving a rule out, or its upper limit, only relaxes
// the table.
func (s *stateSpace) chooseDigits(trip *compiled.Trip, quota *compiled.Quota, maxStates int) {
	s.quota = quota
	s.digits = s.digits[:0]
	s.quotaStates = 1
	fits := func(top int) bool { return s.quotaStates*(top+1) <= maxStates }
	for rule := range trip.Task.Daily {
		least, most := int(quota.Least[rule]), int(quota.Most[rule])
		d := digit{rule: rule, goal: least, top: least, place: s.quotaStates}
		d.isMinutes = rule == trip.MinutesRule && quota.Minutes != infinity
		switch {
		case d.isMinutes && quota.HasCarryOver:
			continue
		case d.isMinutes:
			d.goal = min(least, minutesGoal)
			d.top = d.goal
		case quota.HasUpperLimit(rule) && fits(most):
			d.top = most
			d.isUpperLimit = true
		}
		if d.top > 0 && fits(d.top) {
			s.digits = append(s.digits, d)
			s.quotaStates *= d.top + 1
		}
	}
	s.minutes = nil
	for k := range s.digits {
		if s.digits[k].isMinutes {
			s.minutes = &s.digits[k]
		}
	}
}

func (s *stateSpace) split(state int) (held CriticalSet, quotaState int) {
	return CriticalSet(state / s.quotaStates), state % s.quotaStates
}

func (s *stateSpace) join(held CriticalSet, quotaState int) int {
	return int(held)*s.quotaStates + quotaState
}

// next is the state that a visit leads to, or none.
func (s *stateSpace) next(state, visit int) int { return int(s.successor[state*s.visits+visit]) }

// link works out the successors, given so many critical things and those of each visit. Those in onlyOnce bar a second visit.
func (s *stateSpace) link(visits []compiled.Visit, criticals int, criticalsOf []CriticalSet, onlyOnce CriticalSet) {
	s.visits = len(visits)
	s.states = s.quotaStates << criticals
	s.successor = resized(s.successor, s.states*s.visits)
	for v := range visits {
		own := criticalsOf[v]
		for quotaState := range s.quotaStates {
			counted := s.count(quotaState, &visits[v])
			for set := range 1 << criticals {
				held, next := CriticalSet(set), none
				if counted != none && held&own&onlyOnce == 0 {
					next = s.join(held|own, counted)
				}
				s.successor[s.join(held, quotaState)*s.visits+v] = int16(next)
			}
		}
	}
}

// count gives the quota state after a visit, or none if that passes an upper limit.
func (s *stateSpace) count(quotaState int, visit *compiled.Visit) int {
	next := quotaState
	for k := range s.digits {
		d := &s.digits[k]
		if !visit.Rules.Has(d.rule) {
			continue
		}
		units := 1
		if d.isMinutes {
			units = s.unitsFor(visit.MaxLength)
		}
		had := d.in(quotaState)
		if d.isUpperLimit && had+units > d.top {
			return none
		}
		next += (min(had+units, d.top) - had) * d.place
	}
	return next
}

// unitsFor is what a visit of some minutes adds to the minutes rule's digit. Whatever meets the rule must reach the
// digit's goal. For a quota of M minutes, and a visit of m ≤ M,
//
//	units(m) = 1 + ⌊(goal − 1) × m ÷ M⌋  >  (goal − 1) × m ÷ M.
//
// So visits that add up to M have more than goal − 1 units. Those that reach the rule's count have the goal's too, as
// each has 1 at least, and the goal is at most that count.
//
// With a goal of 4 and 240 minutes, visits of 60, 80, 120 and 240 minutes have 1, 2, 2 and 4 units. Two of 120 reach the
// goal, as they must. So do two of 80, which only weakens the bound.
func (s *stateSpace) unitsFor(minutes int64) int {
	return 1 + int(min(minutes, s.quota.Minutes)*int64(s.minutes.goal-1)/s.quota.Minutes)
}

// rideUnits is what a ride of some minutes adds to the units of a visit beside it. It counts as if the visit's other
// ride were as long, which is enough for the longer of the two. The minutes rule must have a digit.
func (s *stateSpace) rideUnits(visit *compiled.Visit, ride int64) int {
	if ride <= 0 || !visit.Rules.Has(s.minutes.rule) {
		return 0
	}
	return s.unitsFor(visit.MaxLength+2*ride) - s.unitsFor(visit.MaxLength)
}

// minutesUnits is how many a state holds toward the minutes rule.
func (s *stateSpace) minutesUnits(state int) int {
	if s.minutes == nil {
		return 0
	}
	return s.minutes.in(state % s.quotaStates)
}

// plusUnits adds a ride's units to a state.
func (s *stateSpace) plusUnits(state, units int) int {
	if units == 0 {
		return state
	}
	d := s.minutes
	return state + min(units, d.top-d.in(state%s.quotaStates))*d.place
}

func (s *stateSpace) meetsQuota(state int) bool {
	quotaState := state % s.quotaStates
	for k := range s.digits {
		if d := &s.digits[k]; d.in(quotaState) < d.goal {
			return false
		}
	}
	return true
}

// stateOf gives a partial stint a state from which the walks include all its completions.
func (s *stateSpace) stateOf(counts compiled.Counts, minutes int64, held CriticalSet) int {
	state := s.join(held, 0)
	for k := range s.digits {
		d := &s.digits[k]
		count := int(counts[d.rule])
		var units int
		switch {
		case !d.isMinutes:
			units = min(count, d.top)
		case minutes >= s.quota.Minutes:
			units = d.goal
		default: // the rest makes up the minutes, or else the count, with a unit at least for each visit
			byMinutes := s.unitsFor(s.quota.Minutes - minutes)
			byCount := max(0, int(s.quota.Least[d.rule])-count)
			units = d.goal - min(byMinutes, byCount)
		}
		state += units * d.place
	}
	return state
}
