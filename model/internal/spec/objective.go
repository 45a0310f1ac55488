package spec

import (
	"encoding/json"
	"slices"
)

// Sense is the direction in which a term improves.
type Sense string

// The two senses.
const (
	Minimize Sense = "minimize"
	Maximize Sense = "maximize"
)

// Sign is 1 or -1: multiplied by it, a smaller value is better.
func (s Sense) Sign() Number {
	if s == Maximize {
		return -1
	}
	return 1
}

// Term is one entry of an objective.
type Term struct {
	Sense     Sense
	Name      TermName
	Tolerance *Tolerance
}

// TermFields is a Term as it is written.
type TermFields struct {
	Minimize  TermName   `json:"minimize,omitzero"`
	Maximize  TermName   `json:"maximize,omitzero"`
	Tolerance *Tolerance `json:"tolerance,omitempty"`
}

// MarshalJSON writes the sense as the key of the name.
func (t Term) MarshalJSON() ([]byte, error) {
	if t.Sense == Maximize {
		return json.Marshal(TermFields{Maximize: t.Name, Tolerance: t.Tolerance})
	}
	return json.Marshal(TermFields{Minimize: t.Name, Tolerance: t.Tolerance})
}

// Tolerance is δ: the larger of Absolute and Relative × |optimum|.
// Each counts as the shortest decimal that gives its float, so 0.02 is exactly 2/100.
type Tolerance struct {
	Relative float64 `json:"relative,omitzero"`
	Absolute float64 `json:"absolute,omitzero"`
}

// Terms is the objective as it is solved and graded: with the penalty of soft conditions in its place, and the
// task's tolerance on the term that it belongs to.
func (t *Task) Terms() []Term {
	terms := slices.Clone(t.Objective)
	isPenalty := func(term Term) bool { return term.Name == TermPenalty }
	if len(t.Soft) > 0 && !slices.ContainsFunc(terms, isPenalty) {
		terms = slices.Insert(terms, 0, Term{Sense: Minimize, Name: TermPenalty})
	}
	first := slices.IndexFunc(terms, func(term Term) bool { return !isPenalty(term) })
	if first >= 0 && terms[first].Tolerance == nil {
		terms[first].Tolerance = t.Tolerance
	}
	return terms
}
