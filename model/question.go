package model

import "github.com/planoracle/planoracle/model/internal/phrase"

// Clash is a conflict, and what is known of the ways out of it.
type Clash struct {
	// Conditions are none if the facts alone allow no plan.
	Conditions []Condition
	// Unpromised is set if there is a plan when the rides go well, and Hopeless if there is no repair.
	Unpromised, Hopeless bool
}

// AskAbout states a clash among the task's conditions, with the facts that bear on it, and asks what can give.
func (t *Task) AskAbout(c Clash) string {
	return phrase.Clash{Task: t.spec(), Conditions: c.Conditions, Unpromised: c.Unpromised, Hopeless: c.Hopeless}.Question()
}

// AskToChange asks whether some edits of the task's conditions may be made together.
func (t *Task) AskToChange(edits ...Edit) string { return phrase.Repair(t.spec(), edits) }

// AskFor asks for one of the task's unknowns. It is empty for any other id.
func (t *Task) AskFor(id UnknownID) string {
	for _, lack := range t.Unknowns() {
		if lack.ID == id {
			return phrase.Missing(t.spec(), lack)
		}
	}
	return ""
}
