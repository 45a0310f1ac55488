package trips

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// frame is all that decides which stints can join two anchors. Days that are alike share their frames.
type frame struct {
	city int
	// menu and quota are indexes. day is the first that has this menu, for hours that are the same on all of those.
	menu, quota int32
	day         int
	// It leads from one site, not before start, to another by last. Stops begin by dayEnd.
	from, to            int32
	start, last, dayEnd int64
	// idle is when a stint that does nothing at all is over.
	idle int64
	// old is last night's lodging and next tonight's, if that is another. Each may be none.
	old, next int32
	// passing exempts a stint without activities from the quota.
	passing bool
	// midnight is that of the day, if the stint ends a trip whose finish is a term. Otherwise it is none.
	midnight int64
	// order is the anchor that it starts from, where links make that matter.
	order int32
	sequel
}

// catalogue numbers values in the order in which they are met.
type catalogue[T comparable] struct {
	list  []T
	index map[T]int32
}

func (c *catalogue[T]) number(value T) int32 {
	i, known := c.index[value]
	if !known {
		if i = int32(len(c.list)); c.index == nil {
			c.index = map[T]int32{}
		}
		c.index[value], c.list = i, append(c.list, value)
	}
	return i
}

// framer makes the frames of a network.
type framer struct {
	*problem
	// menuOf is keyed by city and day, and quotaOf by arrival and departure.
	menuOf  map[[2]int]int32
	quotaOf map[[2]model.Time]int32
	// firstDay has the day of each menu.
	firstDay []int
	linked   bool
	// rested is the menu of the stint that a replan resumes, or none.
	rested int32
}

func newFramer(p *problem) *framer {
	linked := slices.ContainsFunc(p.activities, func(a activity) bool { return a.linked() })
	return &framer{problem: p, menuOf: map[[2]int]int32{}, quotaOf: map[[2]model.Time]int32{}, linked: linked, rested: none}
}

func (r *framer) menu(city, day int) int32 {
	m, known := r.menuOf[[2]int{city, day}]
	if !known {
		m = r.numberMenu(r.menuFor(city, day), day)
		r.menuOf[[2]int{city, day}] = m
	}
	return m
}

func (r *framer) numberMenu(calls []call, day int) (m int32) {
	for m = 0; int(m) < len(r.menus); m++ {
		if r.task.Days.Span(day) == r.task.Days.Span(r.firstDay[m]) && slices.Equal(calls, r.menus[m]) {
			break
		}
	}
	if int(m) == len(r.menus) {
		r.menus, r.firstDay = append(r.menus, calls), append(r.firstDay, day)
	}
	return m
}

func (r *framer) quota(arrival, departure *model.Time) int32 {
	key := [2]model.Time{-never, -never}
	for k, t := range []*model.Time{arrival, departure} {
		if t != nil {
			key[k] = *t
		}
	}
	q, known := r.quotaOf[key]
	if !known {
		q = r.quotas.number(r.quotaFor(arrival, departure))
		r.quotaOf[key] = q
	}
	return q
}

// join gives the frame between two anchors of one day and city, or none if time alone rules it out.
func (r *framer) join(from int32, v *anchor) int32 {
	u, days := &r.anchors[from], r.task.Days
	day := u.nextDay
	span, midnight := days.Span(day), days.Midnight(day)
	f := frame{city: u.nextCity, from: u.nextSite, to: v.site, dayEnd: int64(span.Close), old: u.lodging, next: v.lodging, midnight: none}
	var arrival, departure *model.Time
	start, last := r.task.Start.Time, model.Time(never)
	rested, resumes := span.Open, from == 0 && r.resumed != nil
	switch {
	case resumes:
		if arrival, rested = r.resumed.Arrival, start; r.resumed.AtHome && days.From != nil {
			start = max(start, *days.From)
		}
	case u.ticket != nil:
		arrival = new(u.ticket.Arrival(model.Robust) - midnight)
		start = max(span.Open, u.ticket.Arrival(r.task.Commitment).Add(u.ticket.After)-midnight)
	case u.lodging != none:
		if start = span.Open; days.From != nil {
			start = max(start, *days.From)
		}
	}
	f.start, f.idle = int64(start), int64(start)
	switch {
	case v.ticket != nil:
		departure = new(v.ticket.Departure - midnight)
		if last = departure.Add(-v.ticket.Before); u.ticket != nil && u.ticket.Arrival(r.task.Commitment).Add(r.task.MinChange) > v.ticket.Departure {
			return none
		}
	case v.lodging != none:
		if last = span.Close; days.Until != nil {
			last = min(last, *days.Until)
		}
	default:
		if by := r.task.End.By; by != nil {
			last = *by
		}
		if r.lastStart = max(r.lastStart, int64(midnight+max(start, span.Close))); r.finish != none {
			f.midnight = int64(midnight)
		}
	}
	if u.lodging != none && v.ticket == nil && (v.lodging == none || v.lodging == u.lodging) { // the party need not set out
		f.idle, f.next = int64(rested), none
	}
	if f.last = int64(last); f.idle > f.last {
		return none
	}
	f.passing = u.lodging == none && v.lodging == none && (arrival != nil || departure != nil)
	if f.menu, f.quota = r.menu(f.city, day), r.quota(arrival, departure); resumes && !r.resume(&f, v, departure) {
		return none
	}
	if f.day = r.firstDay[f.menu]; r.linked {
		f.order = from
	}
	if len(r.menus[f.menu]) == 0 && f.old == none && f.next == none {
		// With nothing to do, only the ride matters, and frames that have the time for any are alike.
		ways, slowest := r.Between(f.from, f.to), int64(0)
		for _, w := range r.Ways[ways.From:ways.To] {
			slowest = max(slowest, w.Time)
		}
		if f.last = min(f.last, f.start+slowest); f.start+r.fastest[int(f.to)*r.sites+int(f.from)] > f.last {
			return none
		}
	}
	return r.frames.number(f)
}
