package lp

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// travelLimits writes the limits of a day or a trip. Each min, max and term is a sum of its own, since an unknown counts
// differently in each.
type travelLimits struct {
	*program
	task  *model.Task
	soft  *softness
	sides []model.LimitSide
	// holdings has, for each side, the things that add to it.
	holdings [][]holding
}

// holding is a thing, or the rides of a way, that the plan holds on a day where held is 1.
type holding struct {
	share model.Share
	held  sum
	day   int
}

// newTravelLimits takes every term of the objective, since a plan may rely on an unknown in none of them.
func newTravelLimits(p *program, task *model.Task, soft *softness) *travelLimits {
	sides := task.LimitSides()
	for _, term := range task.Objective {
		if side, ok := task.LimitSideOf(term); ok {
			sides = append(sides, side)
		}
	}
	return &travelLimits{program: p, task: task, soft: soft, sides: sides, holdings: make([][]holding, len(sides))}
}

// brokenOf is empty for a hard side, and for a term.
func (l *travelLimits) brokenOf(side *model.LimitSide) sum {
	if side.Bound == nil {
		return nil
	}
	return l.soft.flags[side.Condition()]
}

func (l *travelLimits) addThing(thing model.Thing, held sum, day int) {
	for k, side := range l.sides {
		l.add(k, holding{side.Share(thing), held, day})
	}
}

func (l *travelLimits) addWay(w way, taken sum, day int) {
	for _, s := range w.shares {
		l.add(s.index, holding{s.Share, taken, day})
	}
}

// add lets the plan rely on an unknown only by breaking the side that reads it.
func (l *travelLimits) add(k int, h holding) {
	if h.share.Unknown {
		l.atMost(h.held.minus(l.brokenOf(&l.sides[k])), 0)
	} else if h.share.Amount != 0 || h.share.Values != nil {
		l.holdings[k] = append(l.holdings[k], h)
	}
}

// require writes each min and max, once all things and ways are added.
func (l *travelLimits) require() {
	for k := range l.sides {
		side := &l.sides[k]
		switch {
		case side.Bound == nil:
		case side.Limit.Per == "":
			l.requireBound(side, l.holdings[k])
		default:
			l.requireEachDay(side, l.holdings[k])
		}
	}
}

func (l *travelLimits) requireEachDay(side *model.LimitSide, holdings []holding) {
	last := l.task.Days.Count
	if side.Limit.Of == model.Lodgings { // no night follows it
		last--
	}
	for day := 1; day <= last && l.hasRoom(); day++ {
		l.requireBound(side, slices.DeleteFunc(slices.Clone(holdings), func(h holding) bool { return h.day != day }))
	}
}

// requireBound counts in the largest unit that leaves the row whole, so that no tolerance lets a sum slip past its bound.
func (l *travelLimits) requireBound(side *model.LimitSide, holdings []holding) {
	unit := model.One
	for _, h := range holdings {
		for rest := max(h.share.Amount, -h.share.Amount); rest != 0; {
			unit, rest = rest, unit%rest
		}
	}
	sign := side.Sense.Sign()
	most := *side.Bound * sign / unit
	if most*unit > *side.Bound*sign { // division rounds toward 0
		most--
	}
	l.atMostUnless(l.brokenOf(side), l.measure(side, holdings, unit).times(float64(sign)), float64(most))
}

// valueOf is not ok unless the term is a limit.
func (l *travelLimits) valueOf(term model.Term) (value sum, ok bool) {
	side, ok := l.task.LimitSideOf(term)
	if !ok {
		return nil, false
	}
	return l.measure(&side, l.holdings[slices.Index(l.sides, side)], model.One), true
}

// measure gives a side's sum in some unit, or its number of values. That number can only err against the plan.
func (l *travelLimits) measure(side *model.LimitSide, holdings []holding, unit model.Number) (total sum) {
	holders := map[string][]sum{}
	for _, h := range holdings {
		if h.share.Amount != 0 {
			total = append(total, h.held.times(float64(h.share.Amount)/float64(unit))...)
		}
		for _, value := range h.share.Values {
			holders[value] = append(holders[value], h.held)
		}
	}
	for _, value := range slices.Sorted(maps.Keys(holders)) {
		counts := l.explain(l.binary("has"), "%q, for the limit %q", value, side.Limit.ID)
		total = append(total, counts...)
		if side.Sense == model.Maximize {
			l.atMost(counts.minus(slices.Concat(holders[value]...)), 0)
			continue
		}
		for _, held := range holders[value] {
			l.atMost(held.minus(counts), 0)
		}
	}
	return total
}

// rideShare is what the rides of a way add to the side at an index.
type rideShare struct {
	model.Share
	side  *model.LimitSide
	index int
}

// sharesOfRide has one for each side that is about rides. They are all empty for the zero Thing.
func (l *travelLimits) sharesOfRide(ride model.Thing) (shares []rideShare) {
	for k := range l.sides {
		if side := &l.sides[k]; side.Limit.Of == model.Rides {
			shares = append(shares, rideShare{side.Share(ride), side, k})
		}
	}
	return shares
}

// plus stops counting at a min, as no ride lowers a sum. So circles for the sake of a min come to an end.
func (s rideShare) plus(next rideShare) rideShare {
	s.Amount += next.Amount
	if s.side.Sense == model.Maximize && s.side.Bound != nil {
		s.Amount = min(s.Amount, max(0, *s.side.Bound))
	}
	s.Values = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Values, next.Values))))
	s.Unknown = s.Unknown || next.Unknown
	return s
}

func (s rideShare) isAsGoodAs(other rideShare) bool {
	if s.Unknown || other.Unknown {
		return other.Unknown
	}
	less, more := s, other
	if s.side.Sense == model.Maximize {
		less, more = other, s
	}
	isExtra := func(value string) bool { return !slices.Contains(more.Values, value) }
	return less.Amount <= more.Amount && !slices.ContainsFunc(less.Values, isExtra)
}

// wantsRides holds if a plan can gain by more rides.
func (l *travelLimits) wantsRides() bool {
	return slices.ContainsFunc(l.sides, func(s model.LimitSide) bool { return s.Limit.Of == model.Rides && s.Sense == model.Maximize })
}

// rulesOut holds for a way that by itself is over a hard max, or the hard budget.
func (l *travelLimits) rulesOut(w way) bool {
	isOver := func(s rideShare) bool {
		return s.side.Sense == model.Minimize && s.side.Bound != nil && l.brokenOf(s.side) == nil && s.Amount > *s.side.Bound
	}
	budget := l.soft.hard.Budget.Max
	return slices.ContainsFunc(w.shares, isOver) || budget != nil && w.cost > *budget
}
