package check

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// ticketFor finds the run and the class that a step names, and holds its words against the timetable. Where its times
// are wrong it gives the nearest run, so that the rest of the plan is checked against real ones. It may give none.
func (t *trip) ticketFor(step *model.Step) (*model.Run, *model.Class) {
	day := int(step.Day.OrOne())
	s := t.checker.services[step.Service]
	if s == nil {
		t.note(&t.faults.names, model.Fault{Code: fault.NoSuchService, Day: day, Service: step.Service})
		return nil, nil
	}
	class := t.classFor(step, s)
	if !says(step.From, s.From) || !says(step.To, s.To) || !says(step.Mode, s.Mode) {
		t.note(&t.tripFaults.timetable, model.Fault{Code: fault.WrongRoute, Day: day, Service: s.ID, Mode: s.Mode, From: s.From, To: s.To})
	}
	run := t.nearestRun(step, s)
	if run == nil {
		t.note(&t.tripFaults.timetable, model.Fault{Code: fault.ServiceNeverRuns, Day: day, Service: s.ID})
	} else {
		t.checkTimes(step, run)
	}
	return t.runToFollow(step, s, run), class
}

// nearestRun is nil for a service that does not run during the trip.
func (t *trip) nearestRun(step *model.Step, s *model.Service) *model.Run {
	runs := t.checker.atlas.Runs(s)
	if runs == nil {
		return nil
	}
	return new(slices.MinFunc(runs, func(a, b model.Run) int { return cmp.Compare(t.offset(step, &a), t.offset(step, &b)) }))
}

// classFor gives the first class in place of one that is wrong. A service with only one needs none stated.
func (t *trip) classFor(step *model.Step, s *model.Service) *model.Class {
	classes := s.Tickets()
	i := slices.IndexFunc(classes, func(c model.Class) bool { return model.Fold(c.Name) == model.Fold(step.Class) })
	if i >= 0 {
		return &classes[i]
	}
	day := int(step.Day.OrOne())
	switch {
	case step.Class != "":
		t.note(&t.faults.names, model.Fault{Code: fault.NoSuchClass, Day: day, Service: s.ID, Class: step.Class})
	case len(classes) > 1:
		t.note(&t.faults.names, model.Fault{Code: fault.ClassNotStated, Day: day, Service: s.ID})
	}
	return &classes[0]
}

// offset is how far a run's departure is from the one that a step states.
func (t *trip) offset(step *model.Step, run *model.Run) model.Duration {
	stated := t.days.Midnight(int(step.Day.OrOne())) + step.Start
	return max(run.Departure.Sub(stated), stated.Sub(run.Departure))
}

// checkTimes: a step has its run's departure, and an arrival within the range. An arrival may be written on the clock
// of any day, as timetables do.
func (t *trip) checkTimes(step *model.Step, run *model.Run) {
	offset := t.offset(step, run)
	delay := t.withinDay(step.End.Sub(run.Arrival(model.Possible)))
	laterThanFirst := t.withinDay(run.Departure.Sub(*run.Depart))
	f := model.Fault{Day: int(step.Day.OrOne()), Service: run.ID}
	switch {
	case offset != 0 && t.isOnTheTimetable(step.Start, run.Service):
		f.Code = fault.ServiceNotOnDay
	case offset != 0:
		f.Code = fault.WrongDeparture
		f.Time = fault.Exactly(step.Start, run.Depart.Add(laterThanFirst))
	case delay > run.Length.Max-run.Length.Min:
		f.Code = fault.WrongArrival
		f.Time = fault.Between(step.End, run.Arrive.Min.Add(laterThanFirst), run.Arrive.Max.Add(laterThanFirst))
	default:
		return
	}
	t.note(&t.tripFaults.timetable, f)
}

// isOnTheTimetable reports whether a service departs at a time on the days on which it runs.
func (t *trip) isOnTheTimetable(start model.Time, s *model.Service) bool {
	later := t.withinDay(start.Sub(*s.Depart))
	return later == 0 || s.Every != nil && later%*s.Every == 0 && s.Depart.Add(later) <= *s.Last
}

// withinDay takes whole days off a length, or adds them, until it is from 0 up to one day.
func (t *trip) withinDay(length model.Duration) model.Duration {
	period := t.days.Period()
	return (length%period + period) % period
}
