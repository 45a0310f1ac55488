package brute

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// This file judges the whole trips that trip.go lists.

// thing is an activity, or else a night or a ticket.
type thing struct {
	activity *model.Activity
	halt     halt
}

// wished is what the wishes say of a thing.
type wished struct {
	allowed bool
	counts  []bool
}

// tally is what a whole trip holds.
type tally struct {
	sums
	// order has the visits.
	order  []int
	things []thing
	nights []int
	valid  bool
}

func (t *tripper) offer(halts []halt, stints []*stint) bool {
	all := &t.tally
	*all = tally{order: all.order[:0], things: all.things[:0], nights: all.nights[:0], valid: true}
	stayed := 0
	for k, s := range stints {
		from, to := halts[k], halts[k+1]
		all.sums = all.plus(s.sums)
		all.order = append(all.order, s.order...)
		all.valid = all.valid && !s.faulty
		stayed++
		if from.lodging != to.lodging {
			moved := from.lodging != nil && to.lodging != nil
			all.valid = all.valid && (from.lodging == nil || stayed >= from.lodging.MinNights) && (!moved || !t.task.KeepLodging)
			stayed = 0
		}
		if to.lodging != nil {
			t.addNight(all, to)
		} else if to.service != nil {
			t.addTicket(all, to)
		}
	}
	var reward model.Number
	for _, i := range all.order {
		a := t.visits[i].Activity
		reward += a.Reward
		all.cost += a.Cost * model.Money(needed(t.task, a.Capacity, 1))
		all.things = append(all.things, thing{activity: a})
	}
	valid := all.valid && t.keepsActivities(all) && t.keepsNights(all) && t.keepsWishes(all)
	var measured []model.Number
	if valid {
		measured, valid = t.measureLimits(halts, stints)
	}
	if !valid && !t.faulty {
		return true
	}
	c := Candidate{Valid: valid, Plan: func() *model.Plan { return t.plan(halts, stints) }}
	if !valid {
		return t.yield(c)
	}
	for _, term := range t.task.Objective {
		var value model.Number
		switch term.Name {
		case model.TermFinish:
			value = stints[len(stints)-1].now.Number()
		case model.TermCount:
			value = model.Number(len(all.order)) * model.One
		case model.TermReward:
			value = reward
		case model.TermCost:
			value = all.cost.Number()
		case model.TermTravelMinutes:
			value = all.riding.Number()
		case "minutes:walk":
			value = all.walking.Number()
		default:
			if k := t.gauges.indexOf(term); k >= 0 {
				value = measured[k]
			}
		}
		c.Values = append(c.Values, value)
	}
	return t.yield(c)
}

func (t *tripper) roomsAt(l *model.Lodging) int {
	return max(*cmp.Or(t.task.Party.Rooms, new(1)), needed(t.task, l.Capacity, 1000))
}

// roomPrice is that of a night.
func (t *tripper) roomPrice(h halt) model.Money {
	for _, p := range h.lodging.Prices {
		if t.isAmong(p.Days, h.date) {
			return *p.Price
		}
	}
	return h.lodging.Price
}

// ticketPrice is for the whole party.
func (t *tripper) ticketPrice(h halt) model.Money {
	return h.service.Tickets()[h.class].Fare * model.Money(needed(t.task, h.service.Capacity, 1))
}

func (t *tripper) addNight(all *tally, h halt) {
	l := h.lodging
	rooms := t.roomsAt(l)
	city, _ := t.cityOf(cmp.Or(l.At, l.ID))
	all.cost += t.roomPrice(h) * model.Money(rooms)
	all.nights = append(all.nights, city)
	all.valid = all.valid && (l.Rooms == nil || !l.Rooms.Unknown && l.Rooms.Value >= rooms)
	all.things = append(all.things, thing{halt: h})
}

func (t *tripper) addTicket(all *tally, h halt) {
	class := h.service.Tickets()[h.class]
	people := needed(t.task, nil, 1)
	_, _, length := t.times(h, t.task.Commitment)
	all.sums = all.plus(sumsOf(t.ticketPrice(h), length, h.service.Mode))
	all.valid = all.valid && (class.Seats == nil || !class.Seats.Unknown && class.Seats.Value >= people)
	all.things = append(all.things, thing{halt: h})
}

func (t *tripper) describe(x thing) model.Thing {
	switch h := x.halt; {
	case x.activity != nil:
		return t.atlas.Activity(x.activity)
	case h.lodging != nil:
		tonight := *h.lodging
		tonight.Price = t.roomPrice(h)
		return t.atlas.Lodging(&tonight)
	default:
		departure, _, _ := t.times(h, t.task.Commitment)
		runs := t.atlas.Runs(h.service)
		run := slices.IndexFunc(runs, func(r model.Run) bool { return r.Departure == departure })
		return t.atlas.Ticket(&runs[run], &h.service.Tickets()[h.class])
	}
}

func (t *tripper) wishesOn(x thing) *wished {
	w := t.wished[x]
	if w == nil {
		w = &wished{allowed: true}
		described := t.describe(x)
		for _, wish := range t.task.Wishes {
			w.allowed = w.allowed && wish.Allows(described)
			w.counts = append(w.counts, wish.Counts(described))
		}
		t.wished[x] = w
	}
	return w
}

func (t *tripper) keepsActivities(all *tally) bool {
	for i := range t.task.Activities {
		a := &t.task.Activities[i]
		at := slices.IndexFunc(all.order, func(v int) bool { return t.visits[v].index == i })
		isBroken := func(link model.Link) bool {
			isLinked := func(v int) bool { return leadsTo(link, a, t.visits[v].Activity) }
			return !slices.ContainsFunc(all.order[:at], isLinked) || slices.ContainsFunc(all.order[at:], isLinked)
		}
		if at < 0 && !a.Optional || at >= 0 && slices.ContainsFunc(a.After, isBroken) {
			return false
		}
	}
	for _, rule := range t.task.Choose {
		count := countOf(all.order, func(i int) bool { return slices.Contains(t.visits[i].Tags, rule.Tag) })
		if count < rule.Min || count > *cmp.Or(rule.Max, &count) {
			return false
		}
	}
	return all.cost <= *cmp.Or(t.task.Budget.Max, &all.cost)
}

func countOf[T any](list []T, is func(T) bool) (count int) {
	for _, entry := range list {
		if is(entry) {
			count++
		}
	}
	return count
}

func (t *tripper) keepsNights(all *tally) bool {
	for c, city := range t.task.Cities {
		count := countOf(all.nights, func(in int) bool { return in == c })
		if city.Nights != nil && (count < city.Nights.Min || count > *cmp.Or(city.Nights.Max, &count)) {
			return false
		}
	}
	return t.task.CityOrder != model.GivenOrder || slices.IsSorted(all.nights)
}

func (t *tripper) keepsWishes(all *tally) bool {
	for k, wish := range t.task.Wishes {
		if slices.ContainsFunc(all.things, func(x thing) bool { return !t.wishesOn(x).allowed }) ||
			countOf(all.things, func(x thing) bool { return t.wishesOn(x).counts[k] }) < wish.Least() {
			return false
		}
	}
	return true
}
