package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// sharesOfRide leaves the terms out where any plan will do, so that no circle is ridden for their sake.
func (t *tripper) sharesOfRide(leg *model.Leg, from, to string, s scope) readings {
	if t.gauges == nil {
		return nil
	}
	shares := t.gauges.read(rideItem(t.task, t.atlas, leg, from, to))
	for k, g := range t.gauges {
		if s.anyPlan && g.Bound == nil {
			shares[k] = reading{unknown: shares[k].unknown}
		}
	}
	return shares
}

// riddenWith adds a ride to those of a stint. Rides never lower a sum, so circles end at a min that is reached, or at
// a max that is passed. Where no circles are ridden, a stint may pass a max, and so make plans that are not valid.
func (t *tripper) riddenWith(at *stint, w way) (ridden readings, isOver bool) {
	ridden = at.ridden.plus(w.shares)
	for k, g := range t.gauges {
		switch {
		case g.Limit.Of != model.Rides || g.Bound == nil:
		case g.Sense == model.Maximize:
			ridden[k].amount = min(ridden[k].amount, max(0, *g.Bound))
		case !g.allows(ridden[k].value()):
			isOver = slices.ContainsFunc(t.gauges, (*gauge).wantsRides)
		}
	}
	return ridden, isOver
}

// isAsGood compares the rides of two stints, in every sum and for every limit.
func (t *tripper) isAsGood(a, b *stint) bool {
	if !a.within(b.sums) {
		return false
	}
	for k, g := range t.gauges {
		less, more := a.ridden[k], b.ridden[k]
		if g.Sense == model.Maximize {
			less, more = more, less
		}
		if less.amount > more.amount || less.values&^more.values != 0 {
			return false
		}
	}
	return true
}

// measureLimits gives the value of each gauge, and whether the trip keeps them all.
func (t *tripper) measureLimits(halts []halt, stints []*stint) (values []model.Number, ok bool) {
	if t.gauges == nil {
		return nil, true
	}
	byDay := slices.Repeat([]readings{make(readings, len(t.gauges))}, t.task.Days.Count)
	for k, s := range stints {
		_, day := t.days(halts[k])
		sum := byDay[day-1].plus(s.ridden)
		for _, v := range s.order {
			sum = sum.plus(t.sharesOf(thing{activity: t.visits[v].Activity}))
		}
		if to := halts[k+1]; to != (halt{}) {
			sum = sum.plus(t.sharesOf(thing{halt: to}))
		}
		if sum.isUnknown() {
			return nil, false
		}
		byDay[day-1] = sum
	}
	for k, g := range t.gauges {
		value, isJudged := g.valueOver(byDay, k)
		if isJudged && !g.allows(value) {
			return nil, false
		}
		values = append(values, value)
	}
	return values, true
}

// valueOver is the value of gauge k for the whole trip or, with per, on its worst day. Bind asks for that as a term.
func (g *gauge) valueOver(byDay []readings, k int) (value model.Number, isJudged bool) {
	if g.Limit.Per == "" {
		var total reading
		for _, day := range byDay {
			total = total.plus(day[k])
		}
		return total.value(), true
	}
	if g.Limit.Of == model.Lodgings {
		byDay = byDay[:len(byDay)-1]
	}
	for d, day := range byDay {
		if d == 0 || day[k].value()*g.Sense.Sign() > value*g.Sense.Sign() {
			value = day[k].value()
		}
	}
	return value, len(byDay) > 0
}

func (t *tripper) sharesOf(x thing) readings {
	if t.shares[x] == nil {
		t.shares[x] = t.gauges.read(t.itemOf(x))
	}
	return t.shares[x]
}

func (t *tripper) itemOf(x thing) item {
	h := x.halt
	switch {
	case x.activity != nil:
		return activityItem(t.task, t.atlas, x.activity)
	case h.lodging != nil:
		own := map[string]any{"id": h.lodging.ID, "price": t.roomPrice(h)}
		return item{model.Lodgings, t.describe(x), h.lodging.Attributes, own, 0, t.roomPrice(h) * model.Money(t.roomsAt(h.lodging))}
	}
	_, _, length := t.times(h, t.task.Commitment)
	own := map[string]any{"mode": h.service.Mode, "class": h.service.Tickets()[h.class].Name}
	return item{model.Services, t.describe(x), h.service.Attributes, own, length, t.ticketPrice(h)}
}
