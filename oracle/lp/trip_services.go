package lp

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// boarding is a run, and the day on which it is boarded.
type boarding struct {
	run *model.Run
	day int
}

// ticket is a boarding in one class.
type ticket struct {
	boarding
	class  *model.Class
	bought sum
}

// usableClasses have seats that are known to be enough, and break no hard wish.
func (t *trip) usableClasses(run *model.Run) (classes []*model.Class) {
	people := t.task.Party.Size()
	for _, class := range run.Tickets() {
		if !class.Seats.IsUnknown() && class.Seats.Or(people) >= people && t.isAllowed(t.atlas.Ticket(run, &class)) {
			classes = append(classes, &class)
		}
	}
	return classes
}

// turnAfter is the end of a day, counted from the first midnight.
func (t *trip) turnAfter(day int) model.Time {
	return t.task.Days.Midnight(day) + t.task.Days.Span(day).Close
}

// runsByDay lists the runs that can be boarded on each day. One that is boarded just at a turn is in both days.
func (t *trip) runsByDay() map[int][]*model.Run {
	runs := map[int][]*model.Run{}
	for i := range t.task.Services {
		for _, run := range t.atlas.Runs(&t.task.Services[i]) {
			if !t.hasRoom() || len(t.usableClasses(&run)) == 0 {
				continue
			}
			runs[run.Day] = append(runs[run.Day], &run)
			if run.Departure.Add(-run.Before) == t.turnAfter(run.Day) {
				runs[run.Day+1] = append(runs[run.Day+1], &run)
			}
		}
	}
	return runs
}

// daysOfArrival are those on which the party can leave a run. If it is over just at a turn, the plan may choose.
func (t *trip) daysOfArrival(run *model.Run, boarded int) []int {
	eve := run.NextDay - 1
	switch {
	case eve < boarded:
		return []int{boarded}
	case run.Arrival(model.Robust).Add(run.After) == t.turnAfter(eve):
		return []int{eve, run.NextDay}
	}
	return []int{run.NextDay}
}

func (t *trip) linkByRun(run *model.Run, boarded, left int) *link {
	days := t.task.Days
	due := run.Departure.Add(-run.Before) - days.Midnight(boarded)
	ready := run.Arrival(t.task.Commitment).Add(run.After) - days.Midnight(left)
	return &link{run: run, origin: run.From, destination: run.To, due: minutesOf(due), ready: minutesOf(max(ready, days.Span(left).Open))}
}

// forbidMissedConnections keeps a part from ending with a departure that is too soon after its arrival.
func (t *trip) forbidMissedConnections(p *part) {
	for _, arrival := range p.in {
		if !isService(arrival) || !t.hasRoom() {
			continue
		}
		soonest := arrival.run.Arrival(t.task.Commitment).Add(t.task.MinChange)
		isMissed := func(l *link) bool { return isService(l) && (l.run.Departure < soonest || l.due < arrival.ready) }
		if slices.ContainsFunc(p.out, isMissed) {
			t.atMost(takenOf(p.out, isMissed).plus(1, arrival.taken), 1)
		}
	}
}

// addTickets has one class bought for each run that is boarded.
func (t *trip) addTickets() {
	var boardings []boarding
	boarded := map[boarding]sum{}
	for _, p := range t.parts {
		for _, l := range p.out {
			if !isService(l) {
				continue
			}
			b := boarding{l.run, p.day}
			if boarded[b] == nil {
				boardings = append(boardings, b)
			}
			boarded[b] = append(boarded[b], l.taken...)
		}
	}
	for _, b := range boardings {
		var classes sum
		for _, class := range t.usableClasses(b.run) {
			bought := t.explain(t.binary("ticket"), "day %d, %q, class %q", b.day, b.run.ID, class.Name)
			t.tickets = append(t.tickets, ticket{b, class, bought})
			classes = append(classes, bought...)
		}
		t.equal(classes.minus(boarded[b]), 0)
	}
}
