package past

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// The term changes counts 1 for each activity that is added or dropped, and for each ride, night or ticket of a kind
// that the rest of the old plan does not have. To make that a sum, every planned activity starts as dropped
// (PlannedActivities), and doing it takes its 1 back (ChangeOfActivity).

// ChangeOfActivity is what doing an activity adds: -1 if the rest of the old plan has it, and otherwise 1.
func ChangeOfActivity(p *model.Past, id string) model.Number {
	if isPlanned(p, func(step model.Step) bool { return step.Activity == id }) {
		return -model.One
	}
	return model.One
}

// PlannedActivities is the changes of a rest that does nothing: 1 for each planned activity that no kept step does.
func PlannedActivities(task *model.Task) (sum model.Number) {
	for i := range task.Activities {
		id := task.Activities[i].ID
		doesIt := func(step model.Step) bool { return step.Activity == id }
		if !slices.ContainsFunc(task.Past.Kept.Steps, doesIt) && isPlanned(task.Past, doesIt) {
			sum += model.One
		}
	}
	return sum
}

// ChangeOfLeg is what a ride adds. It does not tell the two directions of one leg apart.
func ChangeOfLeg(p *model.Past, leg *model.Leg) model.Number {
	return changeUnlessPlanned(p, func(step model.Step) bool {
		if !step.IsRide() || !allows(step.Leg, leg.ID) || !allows(step.Mode, leg.Mode) {
			return false
		}
		forward := allows(step.From, leg.From) && allows(step.To, leg.To)
		backward := allows(step.From, leg.To) && allows(step.To, leg.From)
		return forward || leg.BothWays && backward
	})
}

// allows reports whether a step's field, which may be left out, fits a name.
func allows(field, name string) bool { return field == "" || field == name }

// ChangeOfNight is what one night at a lodging adds.
func ChangeOfNight(p *model.Past, lodging *model.Lodging) model.Number {
	return changeUnlessPlanned(p, func(step model.Step) bool { return step.Lodging == lodging.ID })
}

// ChangeOfTicket is what a ticket adds. It tells days and classes apart.
func ChangeOfTicket(task *model.Task, run *model.Run, class *model.Class) model.Number {
	return changeUnlessPlanned(task.Past, func(step model.Step) bool {
		sameService := step.Service != "" && (step.Service == run.ID || step.Service == run.Number)
		day := int(step.Day.OrOne())
		sameDay := day == run.Day || task.Days.Midnight(day)+step.Start == run.Departure
		if !sameService || !sameDay {
			return false
		}
		return step.Class == "" || model.Fold(step.Class) == model.Fold(class.Name)
	})
}

// isPlanned reports whether a step in the rest of the old plan matches. Without an old plan, nothing is new.
func isPlanned(p *model.Past, matches func(model.Step) bool) bool {
	return p == nil || slices.ContainsFunc(p.Rest.Steps, matches)
}

func changeUnlessPlanned(p *model.Past, matches func(model.Step) bool) model.Number {
	if isPlanned(p, matches) {
		return 0
	}
	return model.One
}
