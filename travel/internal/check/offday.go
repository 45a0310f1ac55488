package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// reading says how to follow a step that takes a service on a day on which it does not run.
type reading int

const (
	// byTimetable takes the nearest real run, if there is one.
	byTimetable reading = iota
	// asStated takes the service as if it ran every day.
	asStated
)

// inspectTrip reads a plan a second time if it takes a service on a day on which that does not run.
//
// The timetable's reading says which checks fail, as stored grades and their passed_ratio rest on it. But it moves the
// party to another day, and so finds nights and meals missing that the plan has. The faults are therefore those of the
// plan as stated, and a check that has none there names the service as its cause.
func (c *Checker) inspectTrip(plan *model.Plan) model.Inspection {
	t := c.followTrip(plan.Steps, c.commitment(), byTimetable)
	in := t.inspect(plan.Total)
	if t.offDay == nil {
		return in
	}
	stated := c.followTrip(plan.Steps, c.commitment(), asStated).inspect(plan.Total)
	for i, check := range in.Checks {
		if !check.Failed() {
			continue
		}
		k := slices.IndexFunc(stated.Checks, func(other model.Check) bool { return other.ID == check.ID })
		if k >= 0 && stated.Checks[k].Failed() {
			in.Checks[i] = stated.Checks[k]
		} else {
			in.Checks[i] = model.NewCheck(check.ID, check.Layer, *t.offDay)
		}
	}
	in.Charges = stated.Charges
	in.Total = stated.Total
	return in
}

// runToFollow chooses between the nearest real run, which may be nil, and one on the step's own day.
func (t *trip) runToFollow(step *model.Step, s *model.Service, nearest *model.Run) *model.Run {
	if s.Days == nil || t.isDone(t.step) {
		return nearest
	}
	daily := *s
	daily.Days = nil
	stated := t.nearestRun(step, &daily)
	if stated == nil || nearest != nil && t.offset(step, nearest) == t.offset(step, stated) {
		return nearest
	}
	if t.offDay == nil {
		t.offDay = &model.Fault{Code: fault.RestsOnMissingRun, Steps: []int{t.step}, Day: int(step.Day.OrOne()), Service: s.ID}
	}
	if t.reading == asStated {
		return stated
	}
	return nearest
}
