package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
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

// Ticket is a run of a service, in a class that the party may take.
type Ticket struct {
	Run   model.Run
	Class model.Class

	from, to int32
	reading
}

// reading is what the wishes and limits make of a thing. Its zero value counts toward none.
type reading struct {
	// wishes says toward which of the task's it counts, and shares has one for each side of a limit.
	wishes []bool
	shares []share
}

// towardWish is a plain 1 or 0, not model.One, as the limits on counts are plain too.
func (r *reading) towardWish(wish int) int64 {
	if r.wishes != nil && r.wishes[wish] {
		return 1
	}
	return 0
}

// read asks the wishes and limits about a thing, which is made only if there are any. A plan may not hold one that
// breaks a wish, or whose share is unknown.
func (c *compiler) read(makeThing func() model.Thing) (r reading, allowed bool) {
	if len(c.task.Wishes)+len(c.sides) == 0 {
		return r, true
	}
	thing := makeThing()
	for i := range c.task.Wishes {
		wish := &c.task.Wishes[i]
		if !wish.Allows(thing) {
			return r, false
		}
		r.wishes = append(r.wishes, wish.Counts(thing))
	}
	r.shares, allowed = c.sharesOf(thing)
	return r, allowed
}

// enough reports whether a plan can rely on there being so many seats or rooms.
func enough(free *model.Fact[int], wanted int) bool { return free.Or(wanted) >= wanted }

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

func (c *compiler) listTickets() {
	people := c.task.Party.Size()
	for i := range c.task.Services {
		if len(c.tickets) > maxTickets || !c.meter.Spend(1) {
			return
		}
		service := &c.task.Services[i]
		for _, run := range c.atlas.Runs(service) {
			for _, class := range service.Tickets() {
				r, allowed := c.read(func() model.Thing { return c.atlas.Ticket(&run, &class) })
				if !allowed || !enough(class.Seats, people) {
					continue
				}
				c.tickets = append(c.tickets, Ticket{
					Run:     run,
					Class:   class,
					from:    c.places.Of(service.From),
					to:      c.places.Of(service.To),
					reading: r,
				})
			}
		}
	}
}
