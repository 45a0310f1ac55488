package trips

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// network holds the skeletons of a trip, as paths from its first state to its last. An arc stands for a stint, and
// for the night or the ticket that it leads to. The rules about nights are built in, so no bound has to relax them.
type network struct {
	anchors []anchor
	// anchorOf has the anchor of each state. States, and arcs by their first state, are in the order of time.
	anchorOf []int32
	arcs     []arc
	frames   catalogue[frame]
	quotas   catalogue[quota]
	menus    [][]call
	families []family
	// familiesOf has the wide and the narrow family of each frame.
	familiesOf [][2]int32
	// longest is the most arcs on a path. No ride to the end sets out after lastStart, counted from the first midnight.
	longest   int
	lastStart int64
}

// anchor is the start, a night at a lodging, a ticket or the end.
type anchor struct {
	// One stint ends at it, and the next begins.
	day, nextDay   int
	city, nextCity int
	site, nextSite int32
	lodging        int32
	ticket         *ticket
	weights        []int64
}

type arc struct{ from, to, frame int32 }

func (n *network) head(a arc) *anchor { return &n.anchors[n.anchorOf[a.to]] }

// state is an anchor, with as much of the nights so far as can still matter.
type state struct {
	// stayed counts the nights in a row at the anchor's lodging, up to its least.
	stayed int
	// city is that of the last night, where the order is given.
	city int
	// nights has a byte for each city.
	nights string
}

// onBoard is the days on which the party boards a service, and leaves it.
type onBoard struct{ boarding, leaving int }

// ticketDays lists the ways to take a run. A turn belongs to both of its days, so where the run begins or ends exactly
// there, that night may be on board or not.
func ticketDays(days *model.Days, run *model.Run) (ways []onBoard) {
	ready, free := run.Departure.Add(-run.Before), run.Arrival(model.Robust).Add(run.After)
	for boarding := run.Day; boarding <= min(days.DayOf(ready), days.Count); boarding++ {
		last := max(boarding, run.NextDay)
		first := min(max(boarding, days.DayOf(free-1)), last)
		for leaving := first; leaving <= last; leaving++ {
			ways = append(ways, onBoard{boarding, leaving})
		}
	}
	return ways
}

// listAnchors puts each day's tickets in the true order of their departure, and then its nights.
func (p *problem) listAnchors() {
	days := p.task.Days
	for i := range p.tickets {
		t := &p.tickets[i]
		for _, on := range ticketDays(days, &t.Run) {
			p.anchors = append(p.anchors, anchor{on.boarding, on.leaving, p.atlas.City(t.From), p.atlas.City(t.To), t.from, t.to, none, t, t.weights})
		}
	}
	for day := 1; day < days.Count; day++ {
		for l, at := range p.lodgings {
			if at.allowed {
				p.anchors = append(p.anchors, anchor{day, day + 1, at.city, at.city, at.site, at.site, int32(l), nil, at.weights})
			}
		}
	}
	moment := func(a *anchor) model.Time {
		if a.ticket == nil {
			return never
		}
		if len(p.task.Cities) == 0 || p.task.Cities[a.city].UTCOffset == nil {
			return a.ticket.Departure
		}
		return a.ticket.Departure - model.Time(*p.task.Cities[a.city].UTCOffset)
	}
	slices.SortStableFunc(p.anchors, func(a, b anchor) int { return cmp.Or(cmp.Compare(a.day, b.day), cmp.Compare(moment(&a), moment(&b))) })
	start := anchor{nextDay: 1, nextCity: p.atlas.City(p.task.Start.At), nextSite: p.places.Of(p.task.Start.At), lodging: none}
	if from := p.resumed; from != nil {
		start.nextDay, start.lodging = from.Day, int32(slices.IndexFunc(p.lodgings, func(l lodging) bool { return l.ID == from.Stay }))
	}
	end := anchor{day: days.Count, city: p.atlas.City(p.task.End.At), site: p.places.Of(p.task.End.At), lodging: none}
	p.anchors = slices.Concat([]anchor{start}, p.anchors, []anchor{end})
}

// buildNetwork goes through the anchors in order, and leads each one's states on to those that can follow.
func (p *problem) buildNetwork(meter *solver.Meter) error {
	p.listAnchors()
	end := int32(len(p.anchors) - 1)
	following := map[[2]int][]int32{}
	for i := int32(1); i < end; i++ {
		key := [2]int{p.anchors[i].day, p.anchors[i].city}
		following[key] = append(following[key], i)
	}
	// Until the states have their numbers, an arc leads to an anchor, and slots says to which of its states.
	states, slots := make([]catalogue[state], len(p.anchors)), []int32{}
	states[0].number(p.firstState())
	first, framer := make([]int32, len(p.anchors)), newFramer(p)
	for from := range end + 1 {
		u := &p.anchors[from]
		first[from] = int32(len(p.anchorOf))
		p.anchorOf = append(p.anchorOf, slices.Repeat([]int32{from}, len(states[from].list))...)
		if len(states[from].list) == 0 || from == end {
			continue
		}
		next := following[[2]int{u.nextDay, u.nextCity}]
		if last := &p.anchors[end]; u.nextDay == last.day && u.nextCity == last.city {
			next = append(slices.Clip(next), end)
		}
		frames := make([]int32, len(next))
		mayMove := !p.task.KeepLodging || from == 0 && p.resumed != nil && p.task.Past.Lenient
		for k, to := range next {
			if frames[k] = none; to > from && (mayMove || u.lodging == none || p.anchors[to].lodging == none || p.anchors[to].lodging == u.lodging) {
				frames[k] = framer.join(from, &p.anchors[to])
			}
		}
		for slot, s := range states[from].list {
			for k, to := range next {
				if after, ok := p.advance(s, u, to); ok && frames[k] != none {
					p.arcs, slots = append(p.arcs, arc{first[from] + int32(slot), to, frames[k]}), append(slots, states[to].number(after))
				}
			}
			if len(p.arcs) > maxArcs || len(p.frames.list) > maxArcs/3 {
				return errTooMany
			}
			if !meter.Spend(1 + len(next)/8) {
				return nil
			}
		}
	}
	for a := range p.arcs {
		p.arcs[a].to = first[p.arcs[a].to] + slots[a]
	}
	p.trim(len(states[end].list) > 0)
	p.listFamilies()
	return nil
}

// advance applies the rules about nights to a move from one anchor to another.
func (p *problem) advance(s state, u *anchor, to int32) (state, bool) {
	v, cities := &p.anchors[to], p.task.Cities
	if u.lodging != none && v.lodging != u.lodging {
		if s.stayed < p.lodgings[u.lodging].MinNights {
			return s, false
		}
		s.stayed = 0
	}
	if v.lodging != none {
		if s.stayed = min(s.stayed+1, p.lodgings[v.lodging].MinNights); p.task.CityOrder == model.GivenOrder {
			if v.city < s.city {
				return s, false
			}
			s.city = v.city
		}
		// Past its least, a count matters only if it has a most.
		if len(cities) > 0 && cities[v.city].Nights != nil {
			if wanted, had := cities[v.city].Nights, int(s.nights[v.city]); wanted.Max != nil && had == *wanted.Max {
				return s, false
			} else if wanted.Max != nil || had < wanted.Min {
				s.nights = s.nights[:v.city] + string(rune(had+1)) + s.nights[v.city+1:]
			}
		}
	}
	owed := 0
	for c := range cities {
		if wanted := cities[c].Nights; wanted != nil {
			owed += max(0, wanted.Min-int(s.nights[c]))
		}
	}
	if int(to) == len(p.anchors)-1 {
		return state{}, owed == 0
	}
	return s, owed <= p.task.Days.Count-v.nextDay
}

// trim removes the arcs that lead to no end, and the frames that only those had.
func (p *problem) trim(ends bool) {
	toGo := slices.Repeat([]int{none}, len(p.anchorOf))
	if ends {
		toGo[len(toGo)-1] = 0
	}
	for _, a := range slices.Backward(p.arcs) {
		if toGo[a.to] != none {
			toGo[a.from] = max(toGo[a.from], toGo[a.to]+1)
		}
	}
	p.longest, p.arcs = max(0, toGo[0]), slices.DeleteFunc(p.arcs, func(a arc) bool { return toGo[a.to] == none })
	all, renumbered := p.frames.list, slices.Repeat([]int32{none}, len(p.frames.list))
	p.frames = catalogue[frame]{}
	for i := range p.arcs {
		f := &p.arcs[i].frame
		if renumbered[*f] == none {
			renumbered[*f], p.frames.list = int32(len(p.frames.list)), append(p.frames.list, all[*f])
		}
		*f = renumbered[*f]
	}
}
