package compiled

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Anchor is the start, a night at a lodging, a ticket or the end. One stint ends at it, and the next begins.
type Anchor struct {
	// Lodging is None unless it is a night, and Ticket is nil unless it is one.
	Lodging int32
	Ticket  *Ticket
	// Weights has what it adds to each measure. It is nil for the start and the end.
	Weights []int64

	// The stint before it ends on day, at site in city. The next begins on NextDay, at nextSite in nextCity.
	day, NextDay   int
	city, nextCity int
	site, nextSite int32
	night          *night
	// splitsDay is set for the first ticket that ends a stint and not its day, and followsSplit for any later one. Such
	// a ticket has an anchor for each where days are limited as a whole, and otherwise one with neither.
	splitsDay, followsSplit bool
}

// endsDay is false of a ticket that is left on the day of its boarding. The start ends the day before the first.
func (a *Anchor) endsDay() bool { return a.NextDay != a.day }

// CityAfter is where the party is once a day is over. It is not ok unless the anchor takes up the night after that day,
// as just one of each path does.
func (a *Anchor) CityAfter(day int) (city int, ok bool) {
	return a.nextCity, a.reading() != nil && a.day <= day && day < a.NextDay
}

// mayFollow keeps the two anchors of a ticket apart.
func (a *Anchor) mayFollow(from *Anchor) bool {
	if from.endsDay() {
		return !a.followsSplit
	}
	return !a.splitsDay
}

// reading is nil for the start and the end.
func (a *Anchor) reading() *reading {
	switch {
	case a.Ticket != nil:
		return &a.Ticket.reading
	case a.night != nil:
		return &a.night.reading
	}
	return nil
}

// listAnchors puts each day's tickets in the true order of their departure, and then its nights.
func (c *compiler) listAnchors() {
	inner := slices.Concat(c.ticketAnchors(), c.nightAnchors())
	slices.SortStableFunc(inner, func(a, b Anchor) int {
		if a.day != b.day {
			return cmp.Compare(a.day, b.day)
		}
		return cmp.Compare(c.universalTime(&a), c.universalTime(&b))
	})
	start := Anchor{Lodging: None, NextDay: c.firstDay(), nextCity: c.atlas.City(c.task.Start.At), nextSite: c.places.Of(c.task.Start.At)}
	if c.resumed != nil {
		start.Lodging = int32(slices.IndexFunc(c.trip.Lodgings, func(l Lodging) bool { return l.Stated.ID == c.resumed.Stay }))
	}
	end := Anchor{Lodging: None, day: c.task.Days.Count, city: c.atlas.City(c.task.End.At), site: c.places.Of(c.task.End.At)}
	c.trip.Anchors = slices.Concat([]Anchor{start}, inner, []Anchor{end})
}

// universalTime is a ticket's departure on a clock that all cities share. A night comes after every ticket.
func (c *compiler) universalTime(a *Anchor) model.Time {
	if a.Ticket == nil {
		return Infinity
	}
	if len(c.task.Cities) == 0 || c.task.Cities[a.city].UTCOffset == nil {
		return a.Ticket.Run.Departure
	}
	return a.Ticket.Run.Departure - model.Time(*c.task.Cities[a.city].UTCOffset)
}

func (c *compiler) ticketAnchors() (anchors []Anchor) {
	limitsDays := slices.ContainsFunc(c.sides, (*side).limitsStintsOfADay)
	for i := range c.tickets {
		ticket := &c.tickets[i]
		for _, days := range daysOnBoard(c.task.Days, &ticket.Run) {
			if !c.mayBeEmpty(days.boarding+1, days.leaving) {
				continue
			}
			anchor := Anchor{
				Lodging: None, Ticket: ticket,
				day: days.boarding, city: c.atlas.City(ticket.Run.From), site: ticket.from,
				NextDay: days.leaving, nextCity: c.atlas.City(ticket.Run.To), nextSite: ticket.to,
			}
			if limitsDays && !anchor.endsDay() {
				first := anchor
				first.splitsDay = true
				anchors = append(anchors, first)
				anchor.followsSplit = true
			}
			anchors = append(anchors, anchor)
		}
	}
	return anchors
}

func (c *compiler) nightAnchors() (anchors []Anchor) {
	for day := 1; day < c.task.Days.Count; day++ {
		for i := range c.trip.Lodgings {
			lodging := &c.trip.Lodgings[i]
			if lodging.nights[day-1] == nil {
				continue
			}
			anchors = append(anchors, Anchor{
				Lodging: int32(i), night: lodging.nights[day-1],
				day: day, city: lodging.city, site: lodging.site,
				NextDay: day + 1, nextCity: lodging.city, nextSite: lodging.site,
			})
		}
	}
	return anchors
}

// onBoard is the days on which the party boards a service, and leaves it.
type onBoard struct{ boarding, leaving int }

// daysOnBoard lists the ways to take a run. The moment at which one day turns into the next belongs to both, so where
// the run begins or ends exactly there, that night may be on board or not.
func daysOnBoard(days *model.Days, run *model.Run) (options []onBoard) {
	ready := run.Departure.Add(-run.Before)
	free := run.Arrival(model.Robust).Add(run.After)
	for boarding := run.Day; boarding <= min(days.DayOf(ready), days.Count); boarding++ {
		last := max(boarding, run.NextDay)
		first := min(max(boarding, days.DayOf(free-1)), last)
		for leaving := first; leaving <= last; leaving++ {
			options = append(options, onBoard{boarding, leaving})
		}
	}
	return options
}
