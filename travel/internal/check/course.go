package check

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// course is a plan being followed step by step, under one commitment.
type course struct {
	checker    *Checker
	task       *model.Task
	commitment model.Commitment

	// step is the number of the present step, from 1. After the last one it is stepCount + 1.
	step, stepCount int
	// day is that of a trip, and 0 on a single day. now is on its clock.
	day   int
	now   model.Time
	place string
	// base is the place of the last activity, and legsInARow counts those taken since.
	base       string
	legsInARow int

	// visits has an entry for each activity of the task, and earlierSteps one for each that is done again.
	visits       []visit
	earlierSteps map[int][]int
	// events are the legs and activities in order, with the connections that the plan left out.
	events []event
	riding model.Duration
	bill   model.Inspection
	// things are what the plan holds, once it has been followed to its end. Only wishes and limits need them.
	things []planned

	faults  stepFaults
	history history
}

// stepFaults are found on the way. Each field is named after its check.
type stepFaults struct {
	names, unknowns, rides, startTime, connections model.Faults
}

func (f *stepFaults) count() int {
	return f.names.Len() + f.unknowns.Len() + f.rides.Len() + f.startTime.Len() + f.connections.Len()
}

// visit counts the times that an activity is in the plan, and describes the last.
type visit struct {
	times, step, day int
	start, end       model.Time
}

func (v *visit) length() model.Duration { return v.end.Sub(v.start) }

// event is a leg or, if that is nil, an activity.
type event struct {
	leg      *model.Leg
	activity int
	length   model.Duration
	end      model.Time
	// place is that of the activity, or where the leg begins.
	place     string
	step, day int
	// ticket marks the leg that stands for a service, and change is what that adds to the term changes.
	ticket bool
	change model.Number
}

func (c *Checker) newCourse(steps int, commitment model.Commitment) *course {
	start := c.task.Start
	t := &course{
		checker: c, task: c.task, commitment: commitment,
		stepCount: steps, now: start.Time, place: start.At, base: start.At,
		visits:  make([]visit, len(c.task.Activities)),
		events:  make([]event, 0, steps+2),
		bill:    model.Inspection{Charges: make([]model.Charge, 0, steps+1)},
		history: history{resumed: start.Time},
	}
	if past := c.task.Past; past != nil {
		t.history.done = past.Done
		t.history.kept = len(past.Kept.Steps)
	}
	return t
}

// note adds a fault of the present step. The way from the last step to end.at is no step's.
func (t *course) note(faults *model.Faults, f model.Fault) {
	if t.step <= t.stepCount {
		f.Steps = []int{t.step}
	}
	f.Day = cmp.Or(f.Day, t.day)
	faults.Add(f)
}

// lastStep is what a fault of the plan's end is about. An empty plan has none.
func (t *course) lastStep() []int {
	if t.stepCount == 0 {
		return nil
	}
	return []int{t.stepCount}
}

// followDay follows a single day's plan to its end.
func (c *Checker) followDay(steps []model.Step, commitment model.Commitment) *course {
	t := c.beginDay(steps, commitment)
	t.step++
	t.connect(cmp.Or(c.task.End.At, t.place))
	if len(c.task.Limits) > 0 {
		t.things = t.plannedEvents()
	}
	return t
}

// beginDay follows the first steps of a plan.
func (c *Checker) beginDay(steps []model.Step, commitment model.Commitment) *course {
	t := c.newCourse(len(steps), commitment)
	t.applyPast()
	for i := range steps {
		step, eventsBefore := &steps[i], len(t.events)
		t.step = i + 1
		if step.Day > 1 {
			t.note(&t.faults.names, model.Fault{Code: fault.DayWithoutTrip, Day: int(step.Day)})
		}
		switch {
		case step.Activity != "":
			t.do(step)
		case step.IsRide():
			t.ride(step)
		default:
			t.note(&t.faults.names, model.Fault{Code: fault.StepWithoutTrip, Service: step.Service, Lodging: step.Lodging})
		}
		t.keepWrittenTimes(step, eventsBefore)
		t.applyPast()
	}
	return t
}

// checkReady: a step begins no sooner than the party can be there.
func (t *course) checkReady(step *model.Step) {
	if step.Start >= t.now {
		return
	}
	f := model.Fault{Activity: step.Activity, Service: step.Service, Lodging: step.Lodging, At: t.place, Time: fault.AtLeast(step.Start, t.now)}
	if t.step == 1 && len(t.events) == 0 {
		f.Code = fault.StartsEarly
		t.note(&t.faults.startTime, f)
		return
	}
	f.Code = fault.StepTooSoon
	t.note(&t.faults.connections, f)
}

// do follows an activity.
func (t *course) do(step *model.Step) {
	i, exists := t.checker.activities[step.Activity]
	if !exists {
		t.note(&t.faults.names, model.Fault{Code: fault.NoSuchActivity, Activity: step.Activity})
		t.now = max(t.now, step.End)
		return
	}
	a := &t.task.Activities[i]
	if a.Minutes.IsUnknown() || t.hasUnknownWindows(a, t.day) {
		t.note(&t.faults.unknowns, model.Fault{Code: fault.UnknownActivityTimes, Activity: a.ID})
	}
	t.connect(t.placeOf(a, step))
	t.checkReady(step)
	t.now = max(step.Start, step.End)
	t.base = t.place
	t.legsInARow = 0

	t.addVisit(i, step)
	t.events = append(t.events, event{activity: i, length: t.visits[i].length(), end: t.now, place: t.place, step: t.step, day: t.day})
	t.charge(model.Charge{Kind: model.ChargeActivity, Name: a.ID, Step: t.step, Amount: a.Cost})
}

// hasUnknownWindows does not hold on a day that has hours of its own.
func (t *course) hasUnknownWindows(a *model.Activity, day int) bool {
	namesDay := func(hours model.DayHours) bool { return t.task.Days.Among(hours.Days, day) }
	return a.Windows.IsUnknown() && !slices.ContainsFunc(a.Hours, namesDay)
}

// placeOf is where an activity happens. Of several places, that is the one that the step states, or else where the party is.
func (t *course) placeOf(a *model.Activity, step *model.Step) string {
	if a.Places == nil {
		return cmp.Or(a.At, t.base)
	}
	place := cmp.Or(step.At, t.place)
	switch {
	case slices.Contains(a.Places, place), t.isDone(t.step):
		return place
	case step.At == "" && len(a.Places) == 1:
		return a.Places[0]
	}
	t.note(&t.faults.names, model.Fault{Code: fault.WrongPlace, Activity: a.ID, At: step.At, Others: slices.Clone(a.Places)})
	return t.place
}

func (t *course) addVisit(i int, step *model.Step) {
	earlier := t.visits[i]
	if earlier.times > 0 {
		if t.earlierSteps == nil {
			t.earlierSteps = map[int][]int{}
		}
		t.earlierSteps[i] = append(t.earlierSteps[i], earlier.step)
	}
	t.visits[i] = visit{times: earlier.times + 1, step: t.step, day: t.day, start: step.Start, end: step.End}
}

// charge stops adding once the total is too large.
func (t *course) charge(c model.Charge) {
	if c.Amount > 0 && t.bill.Total <= model.MaxTotal {
		t.bill.Charge(c)
	}
}

// ride follows a ride that the plan states.
func (t *course) ride(step *model.Step) {
	from, fitting := t.fitting(step)
	if len(fitting) == 0 {
		t.note(&t.faults.names, rideFault(fault.NoSuchLeg, step, t.place))
		t.place = cmp.Or(step.To, t.place)
		t.now = max(t.now, step.End)
		return
	}
	t.connect(from)
	t.checkReady(step)
	t.now = step.Start
	stated := step.End.Sub(step.Start)
	leg, shortest := t.meant(step, t.departing(step, from, fitting))
	if !leg.Minutes.Unknown && stated < shortest {
		f := rideFault(fault.RideTooShort, step, from)
		f.Minutes = fault.AtLeast(stated, shortest)
		t.note(&t.faults.rides, f)
	}
	t.take(leg)
}

// departing narrows the legs that fit a ride's words to those that leave at its start. Where none does, it gives all.
func (t *course) departing(step *model.Step, from string, fitting []*model.Leg) []*model.Leg {
	stays := func(leg *model.Leg) bool { return !t.checker.departsAt(leg, step.Start) }
	if !slices.ContainsFunc(fitting, stays) {
		return fitting
	}
	if leaving := slices.DeleteFunc(slices.Clone(fitting), stays); len(leaving) > 0 {
		return leaving
	}
	f := rideFault(fault.NoDeparture, step, from)
	f.Time = fault.Found(step.Start)
	if next, ok := t.checker.firstDeparture(fitting, step.Start); ok {
		f.Time = fault.AtLeast(step.Start, next)
	}
	t.note(&t.faults.rides, f)
	return fitting
}

// rideFault has a ride's own words. One that says only where it goes begins at from.
func rideFault(code fault.Code, step *model.Step, from string) model.Fault {
	f := model.Fault{Code: code, Leg: step.Leg, Mode: step.Mode, From: step.From, To: step.To}
	if step.From == "" && step.To != "" {
		f.From = from
	}
	return f
}

// take goes along a leg, which counts as long as the commitment says.
func (t *course) take(leg *model.Leg) {
	to := otherEnd(leg, t.place)
	length, hasLength := leg.Minutes.Value.Under(t.commitment)
	switch {
	case leg.Minutes.Unknown:
		t.noteLeg(&t.faults.unknowns, fault.UnknownLegMinutes, leg)
	case !hasLength:
		t.noteLeg(&t.faults.connections, fault.NoNominalLength, leg)
	}
	t.legsInARow++
	if t.legsInARow > 1 && !t.task.Transfers {
		t.noteLeg(&t.faults.connections, fault.Transfer, leg)
	}
	t.now = t.now.Add(length)
	t.addRiding(length)
	t.events = append(t.events, event{leg: leg, length: length, end: t.now, place: t.place, step: t.step, day: t.day})
	t.place = to
	t.charge(model.Charge{Kind: model.ChargeFare, Name: cmp.Or(leg.ID, leg.Mode), Step: t.step, Amount: leg.Cost})
}

// noteLeg adds a fault of the leg that is about to be taken.
func (t *course) noteLeg(faults *model.Faults, code fault.Code, leg *model.Leg) {
	t.note(faults, model.Fault{Code: code, Leg: leg.ID, Mode: leg.Mode, From: t.place, To: otherEnd(leg, t.place)})
}

// addRiding stops just over the limit, so that the sum cannot overflow.
func (t *course) addRiding(length model.Duration) { t.riding = min(t.riding+length, maxRiding+1) }

// connect supplies a connection that the plan leaves out. A trip must state its own.
func (t *course) connect(to string) {
	if t.place == to {
		return
	}
	if t.task.IsTrip() {
		t.note(&t.faults.connections, model.Fault{Code: fault.RideMissing, From: t.place, To: to})
		t.place = to
		t.legsInARow = 0
		return
	}
	if t.commitment == model.Nominal && t.checker.lacksNominal {
		t.note(&t.faults.connections, model.Fault{Code: fault.ImpliedRideNotNominal, From: t.place, To: to})
	}
	legs := t.fastestWay(t.place, to)
	if legs == nil {
		t.note(&t.faults.connections, model.Fault{Code: fault.NoWay, From: t.place, To: to})
	}
	for _, leg := range legs {
		t.now, _ = t.checker.nextDeparture(leg, t.now)
		t.take(leg)
	}
	t.place = to
}
