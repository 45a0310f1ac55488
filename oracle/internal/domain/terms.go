package domain

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// PenaltyIndex is the place of the term penalty, or -1.
func PenaltyIndex(terms []model.Term) int { return slices.IndexFunc(terms, isPenalty) }

func isPenalty(term model.Term) bool { return term.Name == model.TermPenalty }

// Signed gives values as a search has them, so that less is better.
func Signed(terms []model.Term, values []model.Number) []int64 {
	signed := make([]int64, len(terms))
	for k, term := range terms {
		signed[k] = int64(values[k] * term.Sense.Sign())
	}
	return signed
}

// ValuesOf gives those of a result's terms.
func ValuesOf(result *model.Result) (values []model.Number) {
	for _, term := range result.Objective {
		values = append(values, term.Value)
	}
	return values
}

// Drops are the edits that drop some conditions.
func Drops(conditions []model.Condition) []model.Edit {
	edits := make([]model.Edit, len(conditions))
	for i, c := range conditions {
		edits[i].Condition = c
	}
	return edits
}

// Hardened is the task as a checker takes it: with some soft conditions dropped, the others hard, and the given terms
// but for the penalty.
func Hardened(task *model.Task, terms []model.Term, dropped []model.Condition) *model.Task {
	hard := task.Edited(Drops(dropped)...)
	hard.Soft = nil
	hard.Objective = slices.DeleteFunc(slices.Clone(terms), isPenalty)
	return hard
}

// Weight adds up the weights of some of the task's soft conditions.
func Weight(task *model.Task, conditions []model.Condition) (sum model.Number) {
	for _, c := range conditions {
		sum += task.Soft[c.ID()]
	}
	return sum
}

// WithPenalty puts a penalty in its place among a checker's values, if the terms have one.
func WithPenalty(terms []model.Term, values []model.Number, penalty model.Number) []model.Number {
	if k := PenaltyIndex(terms); k >= 0 {
		return slices.Insert(values, k, penalty)
	}
	return values
}
