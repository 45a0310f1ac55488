package progress

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// name is a word that a step may use, with the field that it goes in.
type name struct {
	field stepField
	word  string
}

type stepField int

const (
	activityField stepField = iota
	serviceField
	lodgingField
	legField
	modeField
	placeField
)

// vocabulary has the names that a task has.
type vocabulary map[name]bool

func vocabularyOf(task *model.Task) vocabulary {
	v := vocabulary{}
	for i := range task.Activities {
		v[name{activityField, task.Activities[i].ID}] = true
	}
	for i := range task.Services {
		v[name{serviceField, task.Services[i].ID}] = true
	}
	for i := range task.Lodging {
		v[name{lodgingField, task.Lodging[i].ID}] = true
	}
	for _, leg := range task.WithLegsListed().Legs {
		v[name{legField, leg.ID}] = true
		v[name{modeField, leg.Mode}] = true
		v[name{placeField, leg.From}] = true
		v[name{placeField, leg.To}] = true
	}
	return v
}

func (v vocabulary) lacks(field stepField, word string) bool {
	return word != "" && !v[name{field, word}]
}

// isInvented goes by the step alone, so that other steps cannot change it.
func (v vocabulary) isInvented(s model.Step) bool {
	if s.IsRide() {
		return v.lacks(legField, s.Leg) || v.lacks(modeField, s.Mode) || v.lacks(placeField, s.From) || v.lacks(placeField, s.To)
	}
	return v.lacks(activityField, s.Activity) || v.lacks(serviceField, s.Service) || v.lacks(lodgingField, s.Lodging)
}

// withoutInvented is a copy of the plan.
func (v vocabulary) withoutInvented(plan *model.Plan) *model.Plan {
	rest := *plan
	rest.Steps = slices.DeleteFunc(slices.Clone(plan.Steps), v.isInvented)
	return &rest
}
