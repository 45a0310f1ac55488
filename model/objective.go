package model

import (
	"encoding/json"
	"slices"
	"strings"
)

// TermName names something that can be measured of a plan.
type TermName string

// The terms, but for minutes:MODE and sum:FIELD.
const (
	TermCost          TermName = "cost"
	TermPenalty       TermName = "penalty"
	TermDeliveryDays  TermName = "delivery_days"
	TermStores        TermName = "stores"
	TermFinish        TermName = "finish"
	TermTravelMinutes TermName = "travel_minutes"
	TermReward        TermName = "reward"
	TermCount         TermName = "count"
	TermBuffer        TermName = "buffer"
)

// Mode returns the MODE of a term minutes:MODE.
func (n TermName) Mode() (string, bool) { return strings.CutPrefix(string(n), "minutes:") }

// Field returns the product field that sum:FIELD or delivery_days reads.
func (n TermName) Field() (string, bool) {
	if n == TermDeliveryDays {
		return string(n), true
	}
	return strings.CutPrefix(string(n), "sum:")
}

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

// termFields is a Term as it is written.
type termFields struct {
	Minimize  TermName   `json:"minimize,omitzero"`
	Maximize  TermName   `json:"maximize,omitzero"`
	Tolerance *Tolerance `json:"tolerance,omitempty"`
}

// MarshalJSON writes the sense as the key of the name.
func (t Term) MarshalJSON() ([]byte, error) {
	if t.Sense == Maximize {
		return json.Marshal(termFields{Maximize: t.Name, Tolerance: t.Tolerance})
	}
	return json.Marshal(termFields{Minimize: t.Name, Tolerance: t.Tolerance})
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
