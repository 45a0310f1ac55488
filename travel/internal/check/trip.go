package check

import (
	"cmp"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// trip is the plan of a trip being followed. Its clock is that of the present day and place.
type trip struct {
	*course
	days *model.Days
	day  int
	// stint is the part of the day since the last night or service.
	stint stint
	// inn is the lodging of the last step, if that was at one, and innSince when the step began.
	inn      *model.Lodging
	innSince model.Time
	// stay is the lodging of the last night, until a service is taken, and stayed how many nights it has had in a row.
	stay   *model.Lodging
	stayed int
	// slept has the lodging of each night that was spent at one, and taken the tickets.
	slept []*model.Lodging
	taken []model.Thing
	// visitDays has the day of each activity that is in the plan.
	visitDays []int

	offTimetable, full, lateCheckIn, homeless, shortStay, moved, early, late model.Faults
	// miscounted and tooClose have an entry for each daily rule.
	miscounted, tooClose []model.Faults
	tripHistory
}

func (c *Checker) followTrip(steps []model.Step, commitment model.Commitment) *trip {
	t := c.beginTrip(steps, commitment)
	t.step++
	t.reach(t.days.Count)
	t.closeStint(nil, nil)
	t.checkOut()
	return t
}

// beginTrip follows the first steps of a plan.
func (c *Checker) beginTrip(steps []model.Step, commitment model.Commitment) *trip {
	rules := len(c.task.Daily)
	t := &trip{
		course: c.newCourse(len(steps), commitment), days: c.task.Days, day: 1, visitDays: make([]int, len(c.task.Activities)),
		miscounted: make([]model.Faults, rules), tooClose: make([]model.Faults, rules),
	}
	t.passMarks()
	for i, step := range steps {
		switch t.step = i + 1; {
		case step.Service != "":
			t.board(step, t.after(steps))
		case step.Lodging != "":
			t.lodge(t.enter(step))
		default:
			t.goOut(t.enter(step))
		}
		t.passMarks()
	}
	return t
}

// after gives the steps that follow the present one. The kept steps of a replan are read as they were in the old plan.
func (t *trip) after(steps []model.Step) []model.Step {
	if t.step == t.kept {
		return t.task.Past.Rest.Steps
	}
	return steps[t.step:]
}

// enter goes on to the day of a step, and gives the step on that day's clock.
func (t *trip) enter(step model.Step) *model.Step {
	day, period := int(step.Day.OrOne()), t.days.Period()
	// An end before its start is past midnight. Only a night lasts beyond the turn.
	if next := step.End.Add(period); step.End < step.Start && (step.Lodging != "" || next <= t.days.Span(day).Close) {
		step.End = next
	}
	if span := t.days.Span(day); step.Start < span.Open || step.Start > span.Close {
		day = t.days.DayOf(t.days.Midnight(day) + step.Start)
	}
	t.reach(day)
	if !step.IsRide() && day > t.days.Count {
		t.homeless.Addf("step %d begins after the last day", t.step)
	}
	shift := t.days.Midnight(int(step.Day.OrOne())) - t.days.Midnight(t.day)
	step.Start, step.End = step.Start+shift, step.End+shift
	return &step
}

// reach passes the nights before a day.
func (t *trip) reach(day int) {
	for t.day < min(day, t.days.Count) {
		t.sleep()
		t.turn(t.day + 1)
	}
}

// turn sets the clock to a later day's.
func (t *trip) turn(day int) {
	t.now = max(t.now+t.days.Midnight(t.day)-t.days.Midnight(day), t.days.Span(day).Open)
	t.day, t.inn, t.legs = day, nil, 0
}

// setOut checks the hour at which the party leaves the night's lodging.
func (t *trip) setOut(at model.Time) {
	if from := t.days.From; t.stint.atHome && from != nil && at < *from {
		t.early.Addf("day %d sets out at %v, before %v", t.day, at, *from)
	}
	t.stint.atHome, t.inn = false, nil
}

// goOut follows a ride or an activity.
func (t *trip) goOut(step *model.Step) {
	t.wait(step)
	t.setOut(step.Start)
	events := len(t.events)
	if step.IsRide() {
		t.passLodging(step)
		t.ride(step)
	} else {
		t.do(step)
	}
	if t.recall(step, events); len(t.events) == events {
		return
	}
	e := t.events[len(t.events)-1]
	if e.leg != nil {
		t.stint.moves = append(t.stint.moves, move{leg: e.leg})
		return
	}
	t.visitDays[e.activity] = t.day
	t.stint.moves = append(t.stint.moves, move{activity: &t.task.Activities[e.activity], start: step.Start, end: step.End, step: t.step})
	if from := t.days.From; from != nil && step.Start < *from {
		t.early.Addf("%q begins at %v on day %d, before %v", step.Activity, step.Start, t.day, *from)
	}
	if until := t.days.Until; until != nil && step.End > *until {
		t.late.Addf("%q ends at %v on day %d, after %v", step.Activity, step.End, t.day, *until)
	}
}

// board follows a service.
func (t *trip) board(step model.Step, later []model.Step) {
	run, class := t.ticketFor(&step)
	if t.isDone(t.step) && (run == nil || run.Day != int(step.Day.OrOne()) && run.Departure != t.days.Midnight(int(step.Day.OrOne()))+step.Start) {
		run, class = t.asWritten(&step)
	}
	if run == nil {
		t.setOut(t.enter(step).Start)
		t.place = cmp.Or(step.To, t.place)
		return
	}
	t.reach(run.Day)
	if t.sleepsUntil(run) {
		t.reach(t.day + 1)
	}
	departure := run.Departure - t.days.Midnight(t.day)
	ready := departure.Add(-run.Before)
	t.setOut(ready)
	t.connect(run.From)
	t.begin(&model.Step{Start: ready}, "boarding "+run.ID)
	if arrived := t.stint.arrived; t.stint.arrival != nil && arrived.Add(t.task.MinChange) > departure {
		t.unconnected.Addf("step %d leaves %v minutes to change to %s, and that takes %v", t.step, departure.Sub(arrived), run.ID, t.task.MinChange)
	}
	t.closeStint(nil, &departure)
	t.checkOut()
	t.pay(run, class)

	arrival := run.Arrival(t.commitment)
	t.place, t.now = run.To, arrival.Add(run.After)-t.days.Midnight(t.day)
	t.turn(t.dayAfter(run, later))
	midnight := t.days.Midnight(t.day)
	t.stint = stint{arrival: new(run.Arrival(model.Robust) - midnight), arrived: arrival - midnight}
}

// nextTurn is the one that ends a day, counted from the first midnight.
func (t *trip) nextTurn(day int) model.Time { return t.days.Midnight(day) + t.days.Span(day).Close }

// sleepsUntil holds if the party comes from a lodging to a run that it must board exactly at the turn. No step then
// begins before the turn, so that was its night. A replan has settled this for the last step that it keeps.
func (t *trip) sleepsUntil(run *model.Run) bool {
	return t.inn != nil && t.step-1 != t.kept && run.Departure.Add(-run.Before) == t.nextTurn(t.day)
}

// dayAfter is the day on which the party leaves a run. One that is over exactly at a turn lasts the night, unless the
// next step is still on the day before.
func (t *trip) dayAfter(run *model.Run, later []model.Step) int {
	eve := run.NextDay - 1
	if eve < t.day {
		return t.day
	}
	if len(later) > 0 && run.Arrival(model.Robust).Add(run.After) == t.nextTurn(eve) && t.isOnDay(later[0], eve) {
		return eve
	}
	return run.NextDay
}

// isOnDay reports whether a step comes before the end of a day. One at the turn itself does if it names that day,
// and takes no time or can last the night.
func (t *trip) isOnDay(step model.Step, day int) bool {
	named := int(step.Day.OrOne())
	begins := t.days.Midnight(named) + step.Start
	if s := t.services[step.Service]; step.Service != "" && s != nil {
		begins = begins.Add(-s.Before)
	}
	if begins != t.nextTurn(day) {
		return begins < t.nextTurn(day)
	}
	return named <= day && (step.End == step.Start || step.Lodging != "" || step.Service != "")
}

func (t *trip) pay(run *model.Run, class *model.Class) {
	people := t.task.Party.Size()
	switch {
	case class.Seats.IsUnknown():
		t.unknowns.Addf("the seats on %s are unknown", run.ID)
	case class.Seats.Or(people) < people:
		t.full.Addf("%s has seats for %d, and the party is %d", run.ID, class.Seats.Value, people)
	}
	length, stated := run.Length.Under(t.commitment)
	if !stated {
		t.unconnected.Addf("%s has no nominal arrival", run.ID)
	}
	t.riding = min(t.riding+length, maxRiding+1)
	t.events = append(t.events, event{leg: &model.Leg{Mode: run.Mode}, length: length, ticket: true, change: past.ChangeOfTicket(t.task, run, class)})
	if len(t.task.Wishes) > 0 {
		t.taken = append(t.taken, t.atlas.Ticket(run, class))
	}
	t.charge(model.Charge{Kind: model.ChargeService, Name: run.ID, Group: class.Name, Count: model.Count(people), Step: t.step, Amount: class.Fare * model.Money(people)})
}
