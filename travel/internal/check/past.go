package check

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// A replan keeps the first steps of the old plan. Some of those are done: they stand as they were written, and their
// faults are forgiven.

// history is how much of a replanned course is not the search's to choose. For any other, only resumed is set.
type history struct {
	// done and kept count steps, and keptEvents the events of the kept ones.
	done, kept, keptEvents int
	// doneDay is the day of a trip on which the done steps have left the party.
	doneDay int
	// resumed is when the rest may begin.
	resumed model.Time
	// repriced is how much more the done steps cost than the task now says.
	repriced model.Money
}

func (t *course) isDone(step int) bool { return 0 < step && step <= t.history.done }

// keepWrittenTimes holds a kept ride or activity to the times of the old plan.
func (t *course) keepWrittenTimes(step *model.Step, eventsBefore int) {
	if t.step > t.history.kept {
		return
	}
	if !t.isDone(t.step) {
		t.now = max(t.now, step.End)
		return
	}
	t.now = max(step.Start, step.End)
	if !step.IsRide() {
		return
	}
	length := t.now.Sub(step.Start)
	if len(t.events) == eventsBefore { // the leg is no longer there
		gone := &model.Leg{ID: step.Leg, From: step.From, To: step.To, Mode: step.Mode, Minutes: model.Known(model.Exactly(length))}
		t.events = append(t.events, event{leg: gone, place: step.From, step: t.step, day: t.day})
	}
	last := &t.events[len(t.events)-1]
	last.length = length
	last.end = t.now
	t.legsInARow = 1
}

// applyPast is called before the first step of a day's plan, and after each.
func (t *course) applyPast() {
	if t.task.Past == nil {
		return
	}
	if t.step == t.history.done {
		t.forgive()
	}
	if t.step == t.history.kept {
		t.resume(0)
	}
}

// forgive follows the last step that is done. The old bill, if there is one, says what those steps cost.
func (t *course) forgive() {
	t.faults = stepFaults{}
	if t.task.Past.Charges == nil {
		return
	}
	atTodaysPrices := t.bill.Total
	t.bill = model.Inspection{}
	for _, c := range t.task.Past.Charges {
		t.charge(c)
	}
	t.history.repriced = t.bill.Total - atTodaysPrices
}

// resume follows the last step that is kept, on a day whose clock starts at midnight.
func (t *course) resume(midnight model.Time) {
	t.now = max(t.now, t.task.Past.Now-midnight)
	t.history.resumed = t.now
	t.history.keptEvents = len(t.events)
	if t.task.Past.Lenient {
		t.legsInARow = 0
	}
}

// changes counts those of the rest, but for its nights.
func (t *course) changes(events []event) model.Number {
	sum := past.PlannedActivities(t.task)
	for _, e := range events[t.history.keptEvents:] {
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

// tripHistory counts the nights of the done steps, and those of the kept ones.
type tripHistory struct {
	doneNights, keptNights int
	// mayMoveOn is the day on which a lenient replan may change its lodging.
	mayMoveOn int
}

// applyPast is called before the first step of a trip, and after each.
func (t *trip) applyPast() {
	isLastDone := t.step == t.history.done
	isLastKept := t.step == t.history.kept
	if t.task.Past == nil || !isLastDone && !isLastKept {
		return
	}
	if t.wasANight() {
		t.passNightsBefore(t.day + 1)
	}
	if isLastDone {
		t.forgive()
		t.tripFaults = newTripFaults(t.task)
		t.tripHistory.doneNights = len(t.nights)
		t.history.doneDay = t.day
	}
	if isLastKept {
		t.resume(t.days.Midnight(t.day))
		t.tripHistory.keptNights = len(t.nights)
	}
	if isLastKept && t.task.Past.Lenient && t.stay != nil {
		t.stayed = max(t.stayed, t.stay.MinNights)
		t.tripHistory.mayMoveOn = t.day
	}
}

// wasANight holds if the present step is at a lodging, and lasts to the turn or the old plan goes on the day after.
func (t *trip) wasANight() bool {
	old := slices.Concat(t.task.Past.Kept.Steps, t.task.Past.Rest.Steps)
	if t.step == 0 || old[t.step-1].Lodging == "" {
		return false
	}
	return t.now >= t.days.Span(t.day).Close || t.step < len(old) && int(old[t.step].Day) > t.day
}

// isExcused holds for a kept step of a lenient replan.
func (t *trip) isExcused(step int) bool {
	return 0 < step && step <= t.history.kept && t.task.Past.Lenient
}

// isRunOf reports whether a run, which may be nil, is on a step's day or at its time.
func (t *trip) isRunOf(step *model.Step, run *model.Run) bool {
	return run != nil && (run.Day == int(step.Day.OrOne()) || t.offset(step, run) == 0)
}

// asWritten stands for a run that has been taken, and is no longer in the timetable.
func (t *trip) asWritten(step *model.Step) (*model.Run, *model.Class) {
	day := int(step.Day.OrOne())
	length := t.withinDay(step.End.Sub(step.Start))
	service := &model.Service{ID: step.Service, Mode: step.Mode, From: cmp.Or(step.From, t.place), To: cmp.Or(step.To, t.place)}
	run := &model.Run{Service: service, Departure: t.days.Midnight(day) + step.Start, Length: model.Exactly(length), Day: day}
	run.NextDay = min(max(day, t.days.DayOf(run.Arrival(model.Robust))), t.days.Count)
	return run, &model.Class{Name: step.Class}
}
