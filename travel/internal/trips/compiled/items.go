package compiled

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Activity is one of the task's, at the same index.
type Activity struct {
	Site int32
	// Weights has what it adds to each measure.
	Weights  []int64
	Covers   CoverSet
	Required bool
	// Before and After are the activities that links put before it and after it.
	Before, After []int32

	stated *model.Activity
	// allowed is false if a wish or an unknown keeps it out of every plan.
	allowed bool
	wishes  wishSet
}

// IsAllowed is false if it can be in no plan.
func (a *Activity) IsAllowed() bool { return a.allowed }

// IsLinked reports whether it must come before or after another.
func (a *Activity) IsLinked() bool { return len(a.Before)+len(a.After) > 0 }

// Lodging is one that the party may sleep at or, unless allowed, one that a replan finds it at.
type Lodging struct {
	Stated *model.Lodging

	site    int32
	city    int
	allowed bool
	// weights has what a night adds to each measure.
	weights []int64
	wishes  wishSet
}

// Ticket is a run of a service, in a class that the party may take.
type Ticket struct {
	Run   model.Run
	Class model.Class

	from, to int32
	weights  []int64
	wishes   wishSet
}

// wishSet says toward which of the task's wishes a thing counts. It may be nil for none.
type wishSet []bool

// count is what the thing adds toward a wish: a plain 1, not model.One, as the limits on counts are plain too.
func (s wishSet) count(wish int) int64 {
	if s != nil && s[wish] {
		return 1
	}
	return 0
}

// judge asks the wishes about a thing, which is made only if there are any.
func (c *compiler) judge(makeThing func() model.Thing) (counted wishSet, allowed bool) {
	if len(c.task.Wishes) == 0 {
		return nil, true
	}
	thing := makeThing()
	for i := range c.task.Wishes {
		wish := &c.task.Wishes[i]
		if !wish.Allows(thing) {
			return nil, false
		}
		counted = append(counted, wish.Counts(thing))
	}
	return counted, true
}

func (c *compiler) listActivities() {
	stated := c.task.Activities
	activities := make([]Activity, len(stated))
	c.trip.Activities = activities
	indexOf := make(map[string]int32, len(stated))
	for i := range stated {
		indexOf[stated[i].ID] = int32(i)
	}
	for i := range stated {
		wishes, allowed := c.judge(func() model.Thing { return c.atlas.Activity(&c.stated.Activities[i]) })
		a := &activities[i]
		a.stated = &stated[i]
		a.Site = c.places.Of(stated[i].At)
		a.allowed = allowed && !stated[i].Minutes.IsUnknown()
		a.wishes = wishes
		for _, link := range stated[i].After {
			earlier := indexOf[link.Activity]
			a.Before = append(a.Before, earlier)
			activities[earlier].After = append(activities[earlier].After, int32(i))
		}
	}
	for i := range stated {
		if _, soft := terms.SoftWeight(c.task, &stated[i]); !soft && !stated[i].Optional {
			c.require(int32(i))
		}
	}
}

// require marks an activity, and all that it comes after.
func (c *compiler) require(activity int32) {
	a := &c.trip.Activities[activity]
	if a.Required {
		return
	}
	a.Required = true
	for _, earlier := range a.Before {
		c.require(earlier)
	}
}

// enough reports whether a plan can rely on there being so many seats or rooms.
func enough(free *model.Fact[int], wanted int) bool { return free.Or(wanted) >= wanted }

func (c *compiler) listLodgings() {
	for i := range c.task.Lodging {
		stated := &c.task.Lodging[i]
		wishes, allowed := c.judge(func() model.Thing { return c.atlas.Lodging(stated) })
		allowed = allowed && enough(stated.Rooms, c.task.Party.RoomsAt(stated))
		partyIsThere := c.resumed != nil && c.resumed.Stay == stated.ID
		if !allowed && !partyIsThere {
			continue
		}
		c.trip.Lodgings = append(c.trip.Lodgings, Lodging{
			Stated:  stated,
			site:    c.places.Of(stated.Place()),
			city:    c.atlas.City(stated.Place()),
			allowed: allowed,
			wishes:  wishes,
		})
	}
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
				wishes, allowed := c.judge(func() model.Thing { return c.atlas.Ticket(&run, &class) })
				if !allowed || !enough(class.Seats, people) {
					continue
				}
				c.tickets = append(c.tickets, Ticket{
					Run:    run,
					Class:  class,
					from:   c.places.Of(service.From),
					to:     c.places.Of(service.To),
					wishes: wishes,
				})
			}
		}
	}
}
