package lp

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// addSchedule times a part's path.
func (t *trip) addSchedule(p *part) {
	for _, s := range p.successions {
		t.requireTravelTime(s)
		// The times alone would allow a circle that takes no time (Miller, Tucker and Zemlin, 1960).
		if s.from.position != nil && s.to.position != nil {
			t.atMostIf(s.taken, s.from.position.minus(s.to.position), -1)
		}
	}
	t.requireDepartures(p)
	t.requireHours(p)
	t.limitBusyTime(p)
	t.forbidRoundTrips(p)
}

// requireTravelTime leaves time, between two nodes in a row, for the first and for the way. One row serves all their
// arcs, as at most one is taken.
func (t *trip) requireTravelTime(s *succession) {
	overlap := slices.Concat(s.from.overrun(), s.from.toStop, s.to.fromStop).minus(s.to.start)
	travel := sumOverArcs(s.direct, minutesOfWay)
	slack := t.most(overlap) + s.from.length
	if slack+t.most(travel) > 0 {
		t.atMost(overlap.plus(1, travel).plus(slack, s.taken), slack-s.from.length)
	}
}

// requireDepartures leaves time for the waiting too, on the arcs that have a leg with hours.
func (t *trip) requireDepartures(p *part) {
	hours := t.hoursOf(p)
	fromNode, fromStop := map[*node]*junction{}, map[*node]*junction{}
	for _, n := range p.nodes {
		fromNode[n] = &junction{roads: t.roads, free: moment{n.overrun(), n.length}, hours: hours}
		fromStop[n] = &junction{roads: t.roads, free: moment{at: n.start.minus(n.fromStop)}, hours: hours}
	}
	for _, a := range p.arcs {
		switch {
		case !a.way.isTimed():
		case a.from == nil:
			t.requireBy(a.taken, fromStop[a.to].arrival(a.way, a.taken), moment{at: a.to.start})
		case a.to == nil:
			t.requireBy(a.taken, fromNode[a.from].arrival(a.way, a.taken), moment{a.from.overrun().plus(1, a.from.toStop), a.from.length})
		default:
			t.requireBy(a.taken, fromNode[a.from].arrival(a.way, a.taken), moment{at: a.to.start})
		}
	}
	for _, n := range p.nodes {
		fromNode[n].requireTimetables()
		fromStop[n].requireTimetables()
	}
}

// requireHours holds the opening to start.time and days.from, and the closing to days.until.
func (t *trip) requireHours(p *part) {
	days := t.task.Days
	if p == t.parts[0] {
		t.atLeastUnless(t.soft.broken(model.OnStartTime, ""), p.opening.start, minutesOf(t.task.Start.Time))
	}
	if days.From != nil {
		t.requireFrom(p, minutesOf(*days.From))
	}
	if days.Until != nil {
		t.requireUntil(p, minutesOf(*days.Until))
	}
}

// requireFrom is for the nights whose own times do not see to it.
func (t *trip) requireFrom(p *part, from float64) {
	early := takenOf(p.in, func(l *link) bool { return isNight(l) && l.ready < from })
	if early != nil {
		setsOut := early.minus(t.addEndsInBed(p))
		t.atLeastIf(setsOut.minus(t.soft.broken(model.OnDayFrom, "")), p.opening.start, from)
	}
}

// requireUntil is for the nights whose own times do not see to it.
func (t *trip) requireUntil(p *part, until float64) {
	late := takenOf(p.out, func(l *link) bool { return isNight(l) && l.due > until })
	if late != nil {
		t.atMostIf(late.minus(t.soft.broken(model.OnDayUntil, "")), p.closing.start, until)
	}
}

// addEndsInBed can be 1 if the part ends the trip without a step. The party then does not set out.
func (t *trip) addEndsInBed(p *part) sum {
	ends := takenOf(p.out, isEnd)
	var stays sum
	for _, a := range p.arcs {
		if a.from == p.opening && a.to == p.closing && a.way.legs == 0 {
			stays = append(stays, a.taken...)
		}
	}
	if ends == nil || stays == nil {
		return nil
	}
	inBed := t.binary("ends_in_bed")
	t.atMost(inBed.minus(ends), 0)
	t.atMost(inBed.minus(stays), 0)
	return inBed
}

// limitBusyTime fits the visits and the ways into the part. The big-M rows imply this, but their relaxation does not.
func (t *trip) limitBusyTime(p *part) {
	spent := sumOverArcs(p.arcs, minutesOfWay)
	for _, n := range p.visits() {
		spent = append(spent, n.extra.plus(n.length, n.present)...)
	}
	busy := t.continuous("busy", t.most(p.closing.start)-t.least(p.opening.start))
	t.equal(busy.minus(spent), 0)
	t.atMost(busy.plus(1, p.opening.start).minus(p.closing.start), 0)

	var available sum
	for _, l := range p.in {
		available = append(available, l.taken.times(-l.ready)...)
	}
	for _, l := range p.out {
		available = append(available, l.taken.times(l.due)...)
	}
	t.atMost(busy.minus(available), 0)
}

// forbidRoundTrips rules out the subtours of two visits, which the relaxation would otherwise be full of.
func (t *trip) forbidRoundTrips(p *part) {
	taken := map[[2]*node]sum{}
	for _, s := range p.successions {
		taken[[2]*node{s.from, s.to}] = s.taken
		back := taken[[2]*node{s.to, s.from}]
		if back != nil {
			t.atMost(s.taken.plus(1, back).minus(s.from.present), 0)
		}
	}
}

// addFinish gives the end of the trip, counted from the first midnight, and holds it to end.by.
func (t *trip) addFinish() sum {
	midnight := minutesOf(t.task.Days.Midnight(t.task.Days.Count))
	var last []*part
	var latest float64
	for _, p := range t.parts {
		if slices.ContainsFunc(p.out, isEnd) {
			last = append(last, p)
			latest = max(latest, t.most(p.closing.start))
		}
	}
	finish := t.between("finish", midnight, midnight+latest)
	for _, p := range last {
		t.atMostIf(takenOf(p.out, isEnd), p.closing.start.minus(finish), -midnight)
	}
	if t.task.End.By != nil {
		t.atMostUnless(t.soft.broken(model.OnEndBy, ""), finish, midnight+minutesOf(*t.task.End.By))
	}
	return finish
}
