package compiled

import "github.com/planoracle/planoracle/model"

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
