package lp

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// part is what a day holds before its first service, or between its first and second, and so on. Which links begin and
// end it, and so which city it is in, is for the solver to choose.
type part struct {
	// day counts from 1, and number from 0 within the day.
	day, number int
	in, out     []*link

	// nodes has the opening, the visits and the closing, in that order. visitOf finds a visit by its activity.
	nodes            []*node
	opening, closing *node
	visitOf          map[int]*node
	arcs             []*tripArc
	successions      []*succession
}

// link leads from one part to a later one: it is a night at a lodging, or a run of a service. The start is a link from
// no part, and the end one to none.
type link struct {
	from, to *part
	lodging  *model.Lodging
	run      *model.Run
	// The party must be at origin by due, and is free at destination from ready. Each is on the clock of its part.
	origin, destination string
	due, ready          float64
	// isDeadEnd is set if nothing leads on from it.
	isDeadEnd bool
	taken     sum
}

func isNight(l *link) bool   { return l.lodging != nil }
func isService(l *link) bool { return l.run != nil }
func isEnd(l *link) bool     { return l.to == nil }
func isAny(*link) bool       { return true }

// takenOf sums the links of some kind.
func takenOf(links []*link, isOfKind func(*link) bool) (taken sum) {
	for _, l := range links {
		if isOfKind(l) {
			taken = append(taken, l.taken...)
		}
	}
	return taken
}

// used is 1 if the trip has this part.
func (p *part) used() sum { return takenOf(p.in, isAny) }

// readyIn has the earliest time at which the part can begin in each city.
func (t *trip) readyIn(p *part) map[int]float64 {
	ready := map[int]float64{}
	for _, l := range p.in {
		city := t.atlas.City(l.destination)
		earliest, seen := ready[city]
		if !seen || l.ready < earliest {
			ready[city] = l.ready
		}
	}
	return ready
}

// dueIn has the latest time at which the part can end in each city.
func (t *trip) dueIn(p *part) map[int]float64 {
	due := map[int]float64{}
	for _, l := range p.out {
		city := t.atlas.City(l.origin)
		due[city] = max(due[city], l.due)
	}
	return due
}

// partsByDay has the parts of each day that some link reaches.
type partsByDay map[int][]*part

// at adds the part if it is the day's next.
func (parts partsByDay) at(day, number int) *part {
	if number == len(parts[day]) {
		parts[day] = append(parts[day], &part{day: day, number: number})
	}
	return parts[day][number]
}

// after is the part that a link leads to, if it leaves p and is over on some day.
func (parts partsByDay) after(p *part, day int) *part {
	if day == p.day {
		return parts.at(day, p.number+1)
	}
	return parts.at(day, 0)
}

// listParts follows the timetable from the start, so a day has as many parts as its services can be chained to make.
func (t *trip) listParts() {
	parts := partsByDay{}
	first := parts.at(1, 0)
	first.in = []*link{{to: first, destination: t.task.Start.At, ready: minutesOf(t.soft.hard.Start.Time)}}
	runs := t.runsByDay()
	links := 0
	for day := 1; day <= t.task.Days.Count; day++ {
		lodgings := t.usableLodgings(day)
		for number := 0; number < len(parts[day]) && t.hasRoomFor(links); number++ {
			p := parts[day][number]
			t.linkOnward(p, parts, runs[day], lodgings)
			links += len(p.out)
			t.parts = append(t.parts, p)
		}
	}
	t.dropDeadEnds()
}

// linkOnward gives a part each link for which the party can be in the right city in time.
func (t *trip) linkOnward(p *part, parts partsByDay, runs []*model.Run, lodgings []*model.Lodging) {
	ready := t.readyIn(p)
	add := func(l *link, nextDay int) {
		earliest, isThere := ready[t.atlas.City(l.origin)]
		if !isThere || earliest > l.due {
			return
		}
		l.from = p
		p.out = append(p.out, l)
		if nextDay <= t.task.Days.Count {
			l.to = parts.after(p, nextDay)
			l.to.in = append(l.to.in, l)
		}
	}
	for _, run := range runs {
		for _, day := range t.daysOfArrival(run, p.day) {
			add(t.linkByRun(run, p.day, day), day)
		}
	}
	if p.day == t.task.Days.Count {
		add(&link{origin: t.task.End.At, due: t.latestEnd(p)}, p.day+1)
		return
	}
	for _, lodging := range lodgings {
		add(t.linkByNight(lodging, p.day), p.day+1)
	}
}

// latestEnd is a time that the last part need not pass. After the turn, only one way to end.at can follow.
func (t *trip) latestEnd(p *part) float64 {
	lastMove := minutesOf(max(t.task.Days.Span(p.day).Close, t.task.Start.Time))
	for _, l := range p.in {
		lastMove = max(lastMove, l.ready)
	}
	latest := lastMove + t.roads.longestTo(t.task.End.At)
	if t.soft.hard.End.By != nil {
		return min(latest, minutesOf(*t.soft.hard.End.By))
	}
	return latest
}

// dropDeadEnds goes back from the end, and drops the links and parts from which it cannot be reached.
func (t *trip) dropDeadEnds() {
	isDeadEnd := func(l *link) bool { return l.isDeadEnd }
	for _, p := range slices.Backward(t.parts) {
		p.out = slices.DeleteFunc(p.out, isDeadEnd)
		due := t.dueIn(p)
		for _, l := range p.in {
			latest, leadsOn := due[t.atlas.City(l.destination)]
			l.isDeadEnd = !leadsOn || l.ready > latest
		}
		p.in = slices.DeleteFunc(p.in, isDeadEnd)
	}
	t.parts = slices.DeleteFunc(t.parts, func(p *part) bool { return len(p.in) == 0 })
}

// addLinks has the trip take the start, and leave each part that it enters.
func (t *trip) addLinks() {
	if len(t.parts) == 0 || !t.hasRoom() {
		t.notef("No nights and services lead from the start to the end.")
		t.equal(sum{}, 1)
		t.parts = nil
		return
	}
	start := t.parts[0].in[0]
	start.taken = t.binary("begin")
	t.equal(start.taken, 1)
	for _, p := range t.parts {
		for _, l := range p.out {
			l.taken = t.addLink(l)
		}
		t.equal(p.used().minus(takenOf(p.out, isAny)), 0)
		t.forbidMissedConnections(p)
	}
}

func (t *trip) addLink(l *link) sum {
	switch {
	case isNight(l):
		return t.explain(t.binary("sleep"), "%s, at %q", l.from.name(), l.lodging.ID)
	case isService(l):
		return t.explain(t.binary("board"), "%s, %q, to %s", l.from.name(), l.run.ID, l.to.name())
	}
	return t.explain(t.binary("end"), "%s", l.from.name())
}

func (p *part) name() string { return fmt.Sprintf("day %d part %d", p.day, p.number+1) }

// presenceOf is 1 if the part holds an activity.
func (p *part) presenceOf(activity int) sum {
	if p.visitOf[activity] == nil {
		return nil
	}
	return p.visitOf[activity].present
}
