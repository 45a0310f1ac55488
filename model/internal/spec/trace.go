package spec

import (
	"errors"
)

// Event is a line of a trace: an action, a replan or a declared deviation.
type Event struct {
	// Task and Run tell the runs of a batch apart.
	Task, Run string
	// Line is its place in the trace's file. Where it is 0, the event's number from 1 stands in.
	Line int
	// For is the id of the step that Action claims to carry out or, with no Action, that is skipped.
	For    string
	Action *Line
	// Plan is the whole new plan of a replan.
	Plan *Plan
	// Reason makes a deviation or a replan a declared one.
	Reason string
}

// Validate reports why the event is malformed, if it is. The error is an *Error.
func (e *Event) Validate() error {
	switch {
	case e.Plan != nil && (e.Action != nil || e.For != ""):
		return &Error{Cause: "a line is an action, a replan or a deviation, not two of them"}
	case e.Plan != nil:
		return e.Plan.validate(e.Plan.Kind())
	case e.Action != nil:
		return e.Action.validateAction()
	case e.For == "":
		return &Error{Cause: `a deviation needs a "step" or an "action"`}
	}
	return nil
}

func (l *Line) validateAction() error {
	things := 0
	for _, name := range []string{l.Activity, l.Service, l.Lodging, l.Product, l.Bundle, l.Coupon} {
		if name != "" {
			things++
		}
	}
	plan := PlanOf(Shopping, []Line{*l})
	switch {
	case things > 1:
		return &Error{Cause: "an action does one thing, and this names several"}
	case things == 0 && l.Leg == "" && l.To == "":
		return &Error{Cause: `an action needs "activity", "service", "lodging", "product", "bundle" or "coupon", or "leg" or "to" for a ride`}
	case plan.Kind() == Travel && (l.Start == nil || l.End == nil):
		return &Error{Cause: `an action on an itinerary needs "start" and "end"`}
	}
	if fault, ok := errors.AsType[*Error](plan.validate(plan.Kind())); ok {
		return &Error{Cause: fault.Cause}
	}
	return nil
}
