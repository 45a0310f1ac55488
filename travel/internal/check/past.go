package check

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// history is how much of a replanned course is not the search's to choose. It is zero for any other.
type history struct {
	// done and kept count steps, and keptEvents the events of the kept ones.
	done, kept, keptEvents int
	// resumed is when the rest may begin.
	resumed model.Time
	// repriced is how much more the done steps cost than the task now says.
	repriced model.Money
}

func (t *course) isDone(step int) bool { return 0 < step && step <= t.done }

// recall holds a kept ride or activity to its written times. Since is how many events came before it.
func (t *course) recall(step *model.Step, since int) {
	if t.step > t.kept {
		return
	}
	if t.now = max(t.now, step.End); !t.isDone(t.step) {
		return
	}
	if t.now = max(step.Start, step.End); step.IsRide() {
		if len(t.events) == since { // the leg is no longer there
			t.events = append(t.events, event{leg: &model.Leg{Mode: step.Mode, Minutes: model.Known(model.Exactly(t.now.Sub(step.Start)))}})
		}
		e := &t.events[len(t.events)-1]
		e.length, e.end, t.legs = t.now.Sub(step.Start), t.now, 1
	}
}

// forgive follows the last step that is done.
func (t *course) forgive() {
	t.unnamed, t.unknowns, t.shortened, t.unconnected, t.tooEarly = model.Faults{}, model.Faults{}, model.Faults{}, model.Faults{}, ""
	if charges := t.task.Past.Charges; charges != nil {
		t.repriced, t.bill = -t.bill.Total, model.Inspection{}
		for _, c := range charges {
			t.charge(c)
		}
		t.repriced += t.bill.Total
	}
}

// resume follows the last step that is kept, on a day whose clock starts at midnight.
func (t *course) resume(midnight model.Time) {
	t.now = max(t.now, t.task.Past.Now-midnight)
	if t.resumed, t.keptEvents = t.now, len(t.events); t.task.Past.Lenient {
		t.legs = 0
	}
}

// passMarks is called before the first step of a day's plan, and after each.
func (t *course) passMarks() {
	if t.task.Past != nil && t.step == t.done {
		t.forgive()
	}
	if t.task.Past != nil && t.step == t.kept {
		t.resume(0)
	}
}

// Standing follows the kept steps of a task that is being replanned.
func (c *Checker) Standing() *past.Standing {
	commitment, steps := cmp.Or(c.task.Commitment, model.Robust), c.task.Past.Kept.Steps
	if c.task.IsTrip() {
		return c.beginTrip(steps, commitment).standing()
	}
	return c.beginDay(steps, commitment).standing()
}

func (t *course) standing() *past.Standing {
	s := &past.Standing{Place: t.place, Base: t.base, Rode: t.legs > 0, Now: t.now, Ended: map[string]model.Time{}, Bill: t.bill}
	s.Astray = t.unnamed.String()+t.unconnected.String() != ""
	for i, v := range t.visits {
		if v.times > 0 {
			s.Ended[t.task.Activities[i].ID] = v.end
		}
	}
	for _, term := range t.task.Objective {
		switch s.Sums = append(s.Sums, 0); term.Name {
		case model.TermCost:
			s.Sums[len(s.Sums)-1] = t.bill.Total.Number()
		case model.TermChanges:
			s.Sums[len(s.Sums)-1] = past.PlannedActivities(t.task)
		default:
			for _, e := range t.events {
				s.Sums[len(s.Sums)-1] += t.share(e, term.Name)
			}
		}
	}
	return s
}

// changes counts those of the rest, but for its nights.
func (t *course) changes(events []event) model.Number {
	sum := past.PlannedActivities(t.task)
	for _, e := range events[t.keptEvents:] {
		switch {
		case e.ticket:
			sum += e.change
		case e.leg != nil:
			sum += past.ChangeOfLeg(t.task.Past, e.leg)
		default:
			sum += past.ChangeOfActivity(t.task.Past, t.task.Activities[e.activity].ID)
		}
	}
	return sum
}

// tripHistory counts the nights and the tickets of the done steps, and the nights of the kept ones.
type tripHistory struct {
	doneNights, doneTickets, keptNights int
	// freeDay is the day on which a lenient replan may change its lodging.
	freeDay int
}

// passMarks is called before the first step of a trip, and after each.
func (t *trip) passMarks() {
	p := t.task.Past
	if p == nil || t.step != t.done && t.step != t.kept {
		return
	}
	// A step at a lodging is its night if the old plan goes on the day after.
	if old := slices.Concat(p.Kept.Steps, p.Rest.Steps); t.step > 0 && old[t.step-1].Lodging != "" {
		if t.now >= t.days.Span(t.day).Close || t.step < len(old) && int(old[t.step].Day) > t.day {
			t.reach(t.day + 1)
		}
	}
	if t.step == t.done {
		t.forgive()
		for _, faults := range []*model.Faults{&t.offTimetable, &t.full, &t.lateCheckIn, &t.homeless, &t.shortStay, &t.moved, &t.early, &t.late} {
			*faults = model.Faults{}
		}
		clear(t.miscounted)
		clear(t.tooClose)
		t.doneNights, t.doneTickets = len(t.slept), len(t.taken)
	}
	if t.step == t.kept {
		t.resume(t.days.Midnight(t.day))
		if t.keptNights = len(t.slept); p.Lenient && t.stay != nil {
			t.stayed, t.freeDay = max(t.stayed, t.stay.MinNights), t.day
		}
	}
}

// isExcused holds for a kept step of a lenient replan.
func (t *trip) isExcused(step int) bool { return 0 < step && step <= t.kept && t.task.Past.Lenient }

// asWritten stands for a run that has been taken, and is no longer in the timetable.
func (t *trip) asWritten(step *model.Step) (*model.Run, *model.Class) {
	day, period := int(step.Day.OrOne()), t.days.Period()
	length := (step.End.Sub(step.Start)%period + period) % period
	service := &model.Service{ID: step.Service, Mode: step.Mode, From: cmp.Or(step.From, t.place), To: cmp.Or(step.To, t.place)}
	run := &model.Run{Service: service, Departure: t.days.Midnight(day) + step.Start, Length: model.Exactly(length), Day: day}
	run.NextDay = min(max(day, t.days.DayOf(run.Arrival(model.Robust))), t.days.Count)
	return run, &model.Class{Name: step.Class}
}

func (t *trip) standing() *past.Standing {
	s := t.course.standing()
	s.Day, s.Stayed, s.AtHome, s.Arrival, s.Arrived = t.day, t.stayed, t.stint.atHome, t.stint.arrival, t.stint.arrived
	if s.Astray = s.Astray || t.offTimetable.String() != ""; t.stay != nil {
		s.Stay = t.stay.ID
	}
	for _, l := range t.slept {
		s.Nights = append(s.Nights, t.atlas.City(l.Place()))
	}
	things, _ := t.things()
	for i := range t.task.Wishes {
		s.Wished = append(s.Wished, len(slices.DeleteFunc(slices.Clone(things), func(thing model.Thing) bool { return !t.task.Wishes[i].Counts(thing) })))
	}
	for _, m := range t.stint.moves {
		s.Busy = s.Busy || m.activity != nil
		switch {
		case t.isExcused(m.step) || m.isAt(t.stay):
		case m.lodging != nil:
			s.Stops = append(s.Stops, m.lodging.ID)
		case m.passed != "" && !t.task.Transfers && !t.isDone(m.step):
			s.Passed = append(s.Passed, m.passed)
		}
	}
	for i := range t.task.Lodging {
		if l := &t.task.Lodging[i]; l != t.stay && l.CheckIn != nil {
			if _, ok := t.firstCheckIn(l); ok {
				s.CheckedIn = append(s.CheckedIn, l.ID)
			}
		}
	}
	for k := range t.task.Daily {
		tally, _ := t.tally(k)
		s.Tallies = append(s.Tallies, tally)
	}
	return s
}
