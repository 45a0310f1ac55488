package check

import (
	"cmp"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// trip is the plan of a trip being followed. Its clock is that of the present day and place.
type trip struct {
	*course
	days *model.Days
	// stint is the part of the day since the last night or service.
	stint stint
	// stoppedAt is the lodging of the last step, if that was at one, and stoppedSince when the step began.
	stoppedAt    *model.Lodging
	stoppedSince model.Time
	// stay is the lodging of the last night, until a service is taken, and stayed how many nights it has had in a row.
	stay   *model.Lodging
	stayed int
	// nights has those that were spent at a lodging. tickets is kept only for wishes and limits.
	nights  []night
	tickets []planned
	// offDay is the first step that takes a service on a day on which it does not run, and reading what is made of those.
	offDay  *model.Fault
	reading reading

	tripFaults  tripFaults
	tripHistory tripHistory
}

// tripFaults are found on the way. Each field is named after its check.
type tripFaults struct {
	timetable, capacity, checkIn, nights, minNights, keepLodging, daysFrom, daysUntil model.Faults
	// daily and dailyGap have an entry for each daily rule.
	daily, dailyGap []model.Faults
}

func newTripFaults(task *model.Task) tripFaults {
	return tripFaults{daily: make([]model.Faults, len(task.Daily)), dailyGap: make([]model.Faults, len(task.Daily))}
}

// followTrip follows a plan to the end of the last day.
func (c *Checker) followTrip(steps []model.Step, commitment model.Commitment, r reading) *trip {
	t := c.beginTrip(steps, commitment, r)
	t.step++
	t.passNightsBefore(t.days.Count)
	t.closeStint(nil, nil)
	t.checkOut()
	t.things = t.plannedThings()
	return t
}

// beginTrip follows the first steps of a plan.
func (c *Checker) beginTrip(steps []model.Step, commitment model.Commitment, r reading) *trip {
	t := &trip{course: c.newCourse(len(steps), commitment), days: c.task.Days, reading: r, tripFaults: newTripFaults(c.task)}
	t.day = 1
	t.applyPast()
	for i, step := range steps {
		t.step = i + 1
		switch {
		case step.Service != "":
			t.board(step, t.laterSteps(steps))
		case step.Lodging != "":
			t.lodge(t.enter(step))
		default:
			t.goOut(t.enter(step))
		}
		t.applyPast()
	}
	return t
}

// laterSteps follow the present one. The kept steps of a replan are read as they were in the old plan.
func (t *trip) laterSteps(steps []model.Step) []model.Step {
	if t.step == t.history.kept {
		return t.task.Past.Rest.Steps
	}
	return steps[t.step:]
}

// enter goes on to the day of a step, and gives the step on that day's clock.
func (t *trip) enter(step model.Step) *model.Step {
	named := int(step.Day.OrOne())
	span := t.days.Span(named)
	// An end before its start is past midnight. Only a night lasts beyond the turn.
	endTomorrow := step.End.Add(t.days.Period())
	if step.End < step.Start && (step.Lodging != "" || endTomorrow <= span.Close) {
		step.End = endTomorrow
	}
	day := named
	if step.Start < span.Open || step.Start > span.Close {
		day = t.days.DayOf(t.days.Midnight(named) + step.Start)
	}
	t.passNightsBefore(day)
	if !step.IsRide() && day > t.days.Count {
		t.note(&t.tripFaults.nights, model.Fault{Code: fault.AfterLastDay, Day: day})
	}
	shift := t.days.Midnight(named) - t.days.Midnight(t.day)
	step.Start += shift
	step.End += shift
	return &step
}

// passNightsBefore goes on to a day, or to the last.
func (t *trip) passNightsBefore(day int) {
	for t.day < min(day, t.days.Count) {
		t.sleep()
		t.turnTo(t.day + 1)
	}
}

// turnTo sets the clock to a later day's.
func (t *trip) turnTo(day int) {
	shift := t.days.Midnight(t.day) - t.days.Midnight(day)
	t.now = max(t.now+shift, t.days.Span(day).Open)
	t.day = day
	t.stoppedAt = nil
	t.legsInARow = 0
}

// setOut: the party leaves the night's lodging no sooner than days.from.
func (t *trip) setOut(at model.Time) {
	from := t.days.From
	if t.stint.atLodging && from != nil && at < *from {
		t.note(&t.tripFaults.daysFrom, model.Fault{Code: fault.SetsOutEarly, Time: fault.AtLeast(at, *from)})
	}
	t.stint.atLodging = false
	t.stoppedAt = nil
}

// goOut follows a ride or an activity.
func (t *trip) goOut(step *model.Step) {
	t.wait(step)
	t.setOut(step.Start)
	eventsBefore := len(t.events)
	if step.IsRide() {
		t.passLodging(step)
		t.ride(step)
	} else {
		t.do(step)
	}
	t.keepWrittenTimes(step, eventsBefore)
	if len(t.events) == eventsBefore { // it names what is not there
		return
	}
	last := t.events[len(t.events)-1]
	if last.leg != nil {
		t.stint.moves = append(t.stint.moves, move{leg: last.leg})
		return
	}
	t.stint.moves = append(t.stint.moves, move{activity: &t.task.Activities[last.activity], start: step.Start, end: step.End, step: t.step})
	t.checkHours(step)
}

// checkHours: an activity lies between days.from and days.until.
func (t *trip) checkHours(step *model.Step) {
	from, until := t.days.From, t.days.Until
	if from != nil && step.Start < *from {
		t.note(&t.tripFaults.daysFrom, model.Fault{Code: fault.ActivityEarly, Activity: step.Activity, Time: fault.AtLeast(step.Start, *from)})
	}
	if until != nil && step.End > *until {
		t.note(&t.tripFaults.daysUntil, model.Fault{Code: fault.ActivityLate, Activity: step.Activity, Time: fault.AtMost(step.End, *until)})
	}
}

// board follows a service.
func (t *trip) board(step model.Step, later []model.Step) {
	run, class := t.ticketFor(&step)
	if t.isDone(t.step) && !t.isRunOf(&step, run) {
		run, class = t.asWritten(&step)
	}
	if run == nil {
		t.setOut(t.enter(step).Start)
		t.place = cmp.Or(step.To, t.place)
		return
	}
	t.passNightsBefore(run.Day)
	if t.sleepsUntil(run) {
		t.passNightsBefore(t.day + 1)
	}
	departure := run.Departure - t.days.Midnight(t.day)
	boarding := departure.Add(-run.Before)
	t.setOut(boarding)
	t.connect(run.From)
	t.checkReady(&model.Step{Service: run.ID, Start: boarding})
	t.checkChange(run, departure)
	t.closeStint(nil, &departure)
	t.checkOut()
	t.buyTicket(run, class)

	arrival := run.Arrival(t.commitment)
	t.place = run.To
	t.now = arrival.Add(run.After) - t.days.Midnight(t.day)
	t.turnTo(t.dayAfter(run, later))
	midnight := t.days.Midnight(t.day)
	t.stint = stint{latestArrival: new(run.Arrival(model.Robust) - midnight), arrival: arrival - midnight}
}

// checkChange: min_change passes between an arrival and the next departure, unless a night is between.
func (t *trip) checkChange(run *model.Run, departure model.Time) {
	change := departure.Sub(t.stint.arrival)
	if t.stint.latestArrival != nil && change < t.task.MinChange {
		t.note(&t.faults.connections, model.Fault{Code: fault.ChangeTooShort, Service: run.ID, Minutes: fault.AtLeast(change, t.task.MinChange)})
	}
}

// nextTurn is the one that ends a day, counted from the first midnight.
func (t *trip) nextTurn(day int) model.Time { return t.days.Midnight(day) + t.days.Span(day).Close }

// sleepsUntil holds if the party comes from a lodging to a run that it must board exactly at the turn. No step then
// begins before the turn, so that was its night. A replan has settled this for the last step that it keeps.
func (t *trip) sleepsUntil(run *model.Run) bool {
	return t.stoppedAt != nil && t.step-1 != t.history.kept && run.Departure.Add(-run.Before) == t.nextTurn(t.day)
}

// dayAfter is the day on which the party leaves a run. One that is over exactly at a turn lasts the night, unless the
// next step is still on the day before.
func (t *trip) dayAfter(run *model.Run, later []model.Step) int {
	eve := run.NextDay - 1
	if eve < t.day {
		return t.day
	}
	endsAtTheTurn := run.Arrival(model.Robust).Add(run.After) == t.nextTurn(eve)
	if endsAtTheTurn && len(later) > 0 && t.isOnDay(later[0], eve) {
		return eve
	}
	return run.NextDay
}

// isOnDay reports whether a step comes before the end of a day. One at the turn itself does if it names that day,
// and takes no time or can last the night.
func (t *trip) isOnDay(step model.Step, day int) bool {
	named := int(step.Day.OrOne())
	begins := t.days.Midnight(named) + step.Start
	service := t.checker.services[step.Service]
	if step.Service != "" && service != nil {
		begins = begins.Add(-service.Before)
	}
	if begins != t.nextTurn(day) {
		return begins < t.nextTurn(day)
	}
	return named <= day && (step.End == step.Start || step.Lodging != "" || step.Service != "")
}

// buyTicket: the class has a seat for everyone, and a fare is paid for each person or vehicle.
func (t *trip) buyTicket(run *model.Run, class *model.Class) {
	people := t.task.Party.Size()
	switch {
	case class.Seats.IsUnknown():
		t.note(&t.faults.unknowns, model.Fault{Code: fault.UnknownSeats, Service: run.ID, Class: class.Name})
	case class.Seats.Or(people) < people:
		t.note(&t.tripFaults.capacity, model.Fault{Code: fault.TooFewSeats, Service: run.ID, Class: class.Name, Count: atMost(people, class.Seats.Value)})
	}
	length, hasLength := run.Length.Under(t.commitment)
	if !hasLength {
		t.note(&t.faults.connections, model.Fault{Code: fault.NoNominalArrival, Service: run.ID})
	}
	t.addRiding(length)
	t.events = append(t.events, event{leg: &model.Leg{Mode: run.Mode}, length: length, ticket: true, change: past.ChangeOfTicket(t.task, run, class)})
	fares := t.task.Party.Units(run.Capacity)
	cost := class.Fare * model.Money(fares)
	if t.readsThings() {
		thing := t.checker.atlas.Ticket(run, class).Charged(length, t.paid(model.ChargeService, t.step, cost))
		t.tickets = append(t.tickets, planned{thing: thing, step: t.step, day: t.day, done: t.isDone(t.step), subject: model.Fault{Service: run.ID}})
	}
	t.charge(model.Charge{Kind: model.ChargeService, Name: run.ID, Group: class.Name, Count: model.Count(fares), Step: t.step, Amount: cost})
}
