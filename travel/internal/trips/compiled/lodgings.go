package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Lodging is one that the party may sleep at on some night, or one that a replan finds it at.
type Lodging struct {
	Stated *model.Lodging

	site int32
	city int
	// nights has the one after each day but the last, or nil where the party may not spend it here.
	nights []*night
}

// night is one at a lodging. Nights with the lodging's usual price share theirs.
type night struct {
	// priced is the lodging with that night's price.
	priced *model.Lodging
	reading
}

func (c *compiler) listLodgings() {
	for i := range c.task.Lodging {
		stated := &c.task.Lodging[i]
		nights := c.nightsAt(stated)
		isOffered := slices.ContainsFunc(nights, func(n *night) bool { return n != nil })
		partyIsThere := c.resumed != nil && c.resumed.Stay == stated.ID
		if !isOffered && !partyIsThere {
			continue
		}
		c.trip.Lodgings = append(c.trip.Lodgings, Lodging{
			Stated: stated,
			site:   c.places.Of(stated.Place()),
			city:   c.atlas.City(stated.Place()),
			nights: nights,
		})
	}
}

func (c *compiler) nightsAt(stated *model.Lodging) []*night {
	nights := make([]*night, c.task.Days.Count-1)
	if !enough(stated.Rooms, c.task.Party.RoomsAt(stated)) {
		return nights
	}
	nightFor := func(priced *model.Lodging) *night {
		r, allowed := c.read(func() model.Thing { return c.atlas.Lodging(priced) })
		if !allowed {
			return nil
		}
		return &night{priced: priced, reading: r}
	}
	usual := nightFor(stated)
	for k := range nights {
		nights[k] = usual
		if priced := c.task.Days.Night(stated, k+1); priced != stated {
			nights[k] = nightFor(priced)
		}
	}
	return nights
}

// dropDominatedLodgings leaves out each for which another at the same place does as well. Limits multiply a lodging's
// vertices by their states, so there it is worth looking. A replan has reasons of its own to prefer a lodging.
func (c *compiler) dropDominatedLodgings() {
	if len(c.sides) == 0 || c.options.KeepsTies || c.resumed != nil {
		return
	}
	var front []Lodging
	for i := range c.trip.Lodgings {
		own := &c.trip.Lodgings[i]
		if !slices.ContainsFunc(front, func(other Lodging) bool { return c.dominates(&other, own) }) {
			front = slices.DeleteFunc(front, func(other Lodging) bool { return c.dominates(own, &other) })
			front = append(front, *own)
		}
		if !c.meter.Spend(len(front) / lodgingsPerStep) {
			return
		}
	}
	c.trip.Lodgings = front
}

// lodgingsPerStep is how many are compared with one in a step of the meter.
const lodgingsPerStep = 64

// dominates holds if a plan is no worse with a in the place of every stay at b. Two stays that this joins are one that is
// longer, and has a check-in less.
func (c *compiler) dominates(a, b *Lodging) bool {
	if a.site != b.site || max(1, a.Stated.MinNights) > max(1, b.Stated.MinNights) {
		return false
	}
	if own, other := a.Stated.CheckIn, b.Stated.CheckIn; own != nil && (other == nil || *own != *other) {
		return false
	}
	for k, other := range b.nights {
		if other != nil && (a.nights[k] == nil || !c.isNoWorse(a.nights[k], other)) {
			return false
		}
	}
	return true
}

// isNoWorse compares all that a night adds to: the cost, which a trip never maximizes, the wishes and the limits.
func (c *compiler) isNoWorse(a, b *night) bool {
	cost := terms.Cost()
	if cost.OfNight(c.task, a.priced) > cost.OfNight(c.task, b.priced) {
		return false
	}
	for wish := range c.task.Wishes {
		if a.towardWish(wish) < b.towardWish(wish) {
			return false
		}
	}
	return !slices.ContainsFunc(c.sides, func(s *side) bool { return !a.shareOf(s).isNoWorse(b.shareOf(s)) })
}
