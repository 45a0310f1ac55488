package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// Each side of a model.Limit is a sum that should be small: its things' amounts, and a sign for each of their values that
// the plan has. It is kept by the strongest means that it allows:
//
//	of                    for the whole trip                               for each day
//	nights and tickets    distinct, or a count of tickets: the network's   the network's states
//	                      states; any other sum: a measure
//	activities            a measure                                        tallies
//	rides                 a max on a sum: a measure; otherwise tallies     tallies
//
// Where a side is a measure, or tallies add to one, each of its values has an Indicator. A side that would take too many
// states, and any term, is a measure after all.

// wholeTrip stands in for a day, for a side that is not per day.
const wholeTrip = 0

// side is the min, the max or the term of a limit.
type side struct {
	model.LimitSide
	index int
	// sign is 1 for what should be small, and -1 for what should be large.
	sign int64
	// unit divides every amount. It is a model.Number.
	unit int64
	// rises and falls are set if some thing makes the sum larger, or smaller.
	rises, falls bool
	// values numbers those of its things.
	values numbering[string]
	// bounds has the most that the rest of the plan may add, signed, for the whole trip and then for each day.
	// One more is for any day that no replan has begun. It is nil for a term.
	bounds []int64
	// keptValues are those that a replan's kept steps have: on its first day, for a side per day.
	keptValues []string

	// measure is None unless one adds the side up over the whole trip.
	measure int
	// firstTally is None, or that of its amounts. Those of its values follow.
	firstTally int32
}

// share is what a thing adds to a side. Its amount is a model.Number, times the side's sign.
type share struct {
	amount int64
	values []int32
}

// isNoWorse holds if a side is as well off with a share as with another, whatever else the plan holds.
func (s share) isNoWorse(other share) bool {
	return s.amount <= other.amount && slices.Equal(s.values, other.values)
}

func (r *reading) shareOf(s *side) share {
	if r == nil || r.shares == nil {
		return share{}
	}
	return r.shares[s.index]
}

func (s *side) isPerDay() bool { return s.Limit.Per != "" }

func (s *side) isOfAnchors() bool {
	return s.Limit.Of == model.Lodgings || s.Limit.Of == model.Services
}

func (s *side) limitsStintsOfADay() bool { return s.isPerDay() && !s.isOfAnchors() }

// ofValue is what each value adds.
func (s *side) ofValue() int64 { return s.sign * int64(model.One) }

// boundInUnits is for a day, or the whole trip.
func (s *side) boundInUnits(day int) int64 { return solver.FloorDiv(s.bounds[day], s.unit) }

// listSides has those of the task's own objective too, as no plan may rely on an unknown in a term, sought or not.
func (c *compiler) listSides() {
	stated := c.task.LimitSides()
	for _, term := range c.task.Objective {
		if s, ok := c.task.LimitSideOf(term); ok {
			stated = append(stated, s)
		}
	}
	for i, use := range stated {
		s := &side{LimitSide: use, index: i, sign: int64(use.Sense.Sign()), measure: None, firstTally: None}
		s.keptValues = c.resumed.Remainder(use, wholeTrip).Values
		if s.isPerDay() {
			s.keptValues = c.resumed.Remainder(use, c.firstDay()).Values
		}
		for day := 0; use.Bound != nil && day <= c.anyDay(); day++ {
			remainder := c.resumed.Remainder(use, day)
			s.bounds = append(s.bounds, s.sign*int64(remainder.Bound))
			if remainder.Waived {
				s.bounds[day] = Infinity
			}
		}
		c.sides = append(c.sides, s)
	}
}

// firstDay is that of the first stint.
func (c *compiler) firstDay() int {
	if c.resumed == nil {
		return 1
	}
	return c.resumed.Day
}

// anyDay stands for those that no replan has begun.
func (c *compiler) anyDay() int { return c.task.Days.Count + 1 }

// sideOf is nil unless a term is that of a limit.
func (c *compiler) sideOf(term model.Term) *side {
	use, ok := c.task.LimitSideOf(term)
	if !ok {
		return nil
	}
	return c.sides[slices.IndexFunc(c.sides, func(s *side) bool { return s.LimitSide == use })]
}

// sharesOf is nil for a thing that adds to no side. It is not ok if a plan that holds the thing relies on an unknown.
func (c *compiler) sharesOf(thing model.Thing) (shares []share, ok bool) {
	for _, s := range c.sides {
		stated := s.Share(thing)
		if stated.Unknown {
			return nil, false
		}
		own := share{amount: s.sign * int64(stated.Amount)}
		for _, value := range stated.Values {
			if s.isPerDay() || !slices.Contains(s.keptValues, value) {
				own.values = append(own.values, s.values.of(value))
			}
		}
		if own.amount == 0 && own.values == nil {
			continue
		}
		if shares == nil {
			shares = make([]share, len(c.sides))
		}
		shares[s.index] = own
		s.note(own)
	}
	return shares, true
}

func (s *side) note(own share) {
	if own.values != nil {
		own.amount = s.ofValue()
	}
	s.unit = solver.GCD(s.unit, own.amount)
	s.rises = s.rises || own.amount > 0
	s.falls = s.falls || own.amount < 0
}

// isKept reports whether a value adds nothing on some day, as a replan's kept steps have it.
func (c *compiler) isKept(s *side, value int32, day int) bool {
	return day == c.firstDay() && slices.Contains(s.keptValues, s.values.values[value])
}

// mayBeEmpty reports whether the limits allow the days from first up to end to hold nothing more.
func (c *compiler) mayBeEmpty(first, end int) bool {
	isUnmet := func(bound int64) bool { return bound < 0 }
	return first >= end || !slices.ContainsFunc(c.sides, func(s *side) bool {
		return s.isPerDay() && slices.ContainsFunc(s.bounds[first:end], isUnmet)
	})
}

// settleSides follows the reading of all things.
func (c *compiler) settleSides() {
	for _, s := range c.sides {
		s.unit = max(1, s.unit)
		if s.Limit.Of == model.Activities && s.Limit.Distinct != "" {
			c.countLoneValues(s)
		}
	}
}

// countLoneValues turns each value that only one activity has into an amount, since no activity is done twice.
func (c *compiler) countLoneValues(s *side) {
	const several = -2
	venues := c.trip.Venues
	holder := slices.Repeat([]int32{None}, len(s.values.values))
	for i := range venues {
		for _, value := range venues[i].shareOf(s).values {
			if holder[value] == None && !c.isKept(s, value, c.firstDay()) {
				holder[value] = venues[i].Activity
			} else if holder[value] != venues[i].Activity {
				holder[value] = several
			}
		}
	}
	var left numbering[string]
	for i := range venues {
		if venues[i].shares == nil {
			continue
		}
		own := &venues[i].shares[s.index]
		values := own.values
		own.values = nil
		for _, value := range values {
			if holder[value] == several {
				own.values = append(own.values, left.of(s.values.values[value]))
			} else {
				own.amount += s.ofValue()
			}
		}
	}
	s.values = left
}

// amountsOf is a side's sum, over the whole trip or one day's nights and tickets, but for its values and tallies.
func (c *compiler) amountsOf(s *side, day int) sum {
	amounts := sumOfShares(s, day, func(own share) int64 { return own.amount })
	amounts.unit = s.unit
	if s.isSumOfWays() {
		amounts.ofRide = func(leg *model.Leg, from string, _ model.Duration) int64 { return c.ride(leg, from).shareOf(s).amount }
	}
	return amounts
}

func sumOfShares(s *side, day int, part func(share) int64) sum {
	return sum{
		ofVenue: func(v *Venue) int64 { return part(v.shareOf(s)) },
		ofAnchor: func(a *Anchor) int64 {
			if day != wholeTrip && a.day != day {
				return 0
			}
			return part(a.reading().shareOf(s))
		},
	}
}

// isSumOfWays holds if the side is simply one more weight of a way. No such weight is negative.
func (s *side) isSumOfWays() bool {
	return s.Limit.Of == model.Rides && s.Limit.Distinct == "" && !s.isPerDay() && s.sign > 0
}

// addRideTotals comes right after the cost, as ways have weights only for the leading measures.
func (c *compiler) addRideTotals() {
	for _, s := range c.sides {
		if s.Bound != nil && s.isSumOfWays() {
			s.measure = c.addTotal(s, wholeTrip)
		}
	}
}

func (c *compiler) addTotal(s *side, day int) (measure int) {
	c.trip.LimitsAnchors = c.trip.LimitsAnchors || s.isOfAnchors()
	return c.addMeasure("", c.amountsOf(s, day), model.Minimize, model.Number(s.bounds[day]))
}

// compileLimits gives each side its means. The terms and the sums of ways have their measures already.
func (c *compiler) compileLimits() error {
	c.trip.Ledgers = []Ledger{{}}
	for _, s := range c.sides {
		if err := c.checkRoomFor(s); err != nil {
			return err
		}
		switch {
		case s.Bound == nil && s.measure == None, s.isSumOfWays(): // a term that is not sought, or one that is whole
			continue
		case s.limitsStintsOfADay():
			c.addTallies(s)
			continue
		case s.Bound != nil && s.isOfAnchors() && (s.isPerDay() || s.Limit.Distinct != "" || c.countsTickets(s)):
			c.trackers = append(c.trackers, &tracker{side: s})
			continue
		case s.Bound != nil:
			s.measure = c.addTotal(s, wholeTrip)
		}
		if s.Limit.Of == model.Rides {
			c.addTallies(s)
		} else {
			c.addValues(s, wholeTrip, s.measure)
		}
	}
	c.listLedgers()
	return nil
}

// sumOfUnits is that of a limit which counts its things.
const sumOfUnits = "units"

// countsTickets holds for a side that takes few states, and that as a measure would be kept by mixing a trip of too few
// journeys with one of too many. It is false under a limit per a field, whose sides would multiply each other's states.
func (c *compiler) countsTickets(s *side) bool {
	isPerField := func(l model.Limit) bool { return l.ID == s.Limit.ID && l.Per != "" }
	return s.Limit.Of == model.Services && s.Limit.Sum == sumOfUnits && !slices.ContainsFunc(c.task.Limits, isPerField)
}

// checkRoomFor refuses a side whose measures could take too much memory, or whose activities overflow its sum.
func (c *compiler) checkRoomFor(s *side) error {
	t := c.trip
	measures := 1 + len(s.values.values)
	if s.isPerDay() {
		measures *= c.task.Days.Count
	}
	c.limitMeasures += measures
	if c.limitMeasures*(len(t.Venues)+len(t.Anchors)) > maxWeights {
		return errTooManyValues
	}
	amounts := c.rangeOfAmounts(s)
	if _, _, fits := amounts.whole(s.unit); !fits {
		return paths.ErrTooLarge
	}
	return nil
}

// rangeOfAmounts is that of a side's activities, nights and tickets together, in its unit.
func (c *compiler) rangeOfAmounts(s *side) (r sumRange) {
	for i := range c.trip.Activities {
		var lightest, heaviest int64
		for _, v := range c.trip.Activities[i].Venues {
			lightest = min(lightest, v.shareOf(s).amount/s.unit)
			heaviest = max(heaviest, v.shareOf(s).amount/s.unit)
		}
		r.allowOneOf(lightest, heaviest, 1)
	}
	for i := 0; s.isPerDay() && i < len(c.trip.Anchors); i++ { // any other sum of theirs is a count, or has a range as a measure
		r.allow(c.trip.Anchors[i].reading().shareOf(s).amount/s.unit, 1)
	}
	return r
}
