package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Trouble gives a task unknowns, and makes some of its conditions fixed or soft.
func Trouble(r Rand, task *model.Task) {
	if r.Chance(40) {
		addUnknowns(r, task)
		addTripUnknowns(r, task)
		addLimitUnknowns(r, task)
		addOrderUnknowns(r, task)
	}
	softly := Pick(r, 0, 0, 30, 60)
	buffers := slices.ContainsFunc(task.Objective, func(t model.Term) bool { return t.Name == model.TermBuffer })
	task.Soft = map[model.ConditionID]model.Number{}
	for _, c := range task.Conditions() {
		switch {
		case r.Chance(12):
			task.Fixed = append(task.Fixed, string(c.ID()))
		case r.Chance(softly) && len(task.Soft) < 4 && c.Kind != model.OnMinutes && c.Kind != model.OnCommitment && !endsLoops(task, c):
			task.Soft[c.ID()] = model.Number(r.Between(0, 5)) * model.One / 2
			if buffers {
				task.Soft[c.ID()] += model.One
			}
		}
	}
	if loops(task) && task.Transfers { // with the deadline dropped, the loops would have no end
		task.Objective = nil
	}
	if r.Chance(30) && !buffers {
		task.Objective = slices.Insert(task.Objective, r.IntN(len(task.Objective)+1), least(model.TermPenalty))
	}
}

// endsLoops holds for a condition without which there could be too many circles of rides to try.
func endsLoops(task *model.Task, c model.Condition) bool {
	return loops(task) && (c.Kind == model.OnEndBy || c.Kind == model.OnLimitMax && task.IsTrip())
}

func addUnknowns(r Rand, task *model.Task) {
	for i := range task.Legs {
		if r.Chance(25) {
			task.Legs[i].Minutes = &model.Fact[model.Interval]{Unknown: true}
		}
	}
	for i := range task.Activities {
		if a := &task.Activities[i]; r.Chance(12) {
			a.Minutes = &model.Fact[model.Duration]{Unknown: true}
		} else if r.Chance(12) {
			a.Windows = &model.Fact[[]model.Window]{Unknown: true}
		}
	}
	for i := range task.Products {
		if p := &task.Products[i]; r.Chance(25) && !isOpenEnded(task) {
			p.Stock = &model.Fact[int]{Unknown: true}
		} else if r.Chance(30) {
			p.Attributes[Pick(r, "kind", "kind", "delivery_days", "weight")] = model.Text("unknown")
		}
	}
	for _, need := range task.Needs {
		if r.Chance(15) {
			need.Where["kind"] = model.Test{AnyOf: []model.Value{model.Text("unknown")}}
		}
	}
}

// Truth answers questions about a small task, by brute force and straight from the definitions.
type Truth struct {
	Task   *model.Task
	Status model.Status
	// Best has the optimum's values for Task.Terms.
	Best []model.Number
	// Conditions are the hard ones.
	Conditions []model.Condition
	soft       []model.Condition
	// hard is the task without its soft conditions, and hoped the same with its unknowns at their best.
	hard, hoped *model.Task
	// allowed remembers which sets of conditions give a plan when dropped.
	allowed map[string]bool
	// everyOrder has trips tried in every order of their activities, and not just the best.
	everyOrder bool
}

// NewTruth solves the task.
func NewTruth(task *model.Task) *Truth {
	t := &Truth{Task: task, Status: model.Optimal, allowed: map[string]bool{}}
	for _, c := range task.Conditions() {
		if _, soft := task.Soft[c.ID()]; soft {
			t.soft = append(t.soft, c)
		} else {
			t.Conditions = append(t.Conditions, c)
		}
	}
	t.hard = without(task, t.soft)
	t.hoped = t.hard.AtBest(func(model.Lack) bool { return true })
	t.hoped.Objective = nil
	found := false
	t.eachPlan(func(_ Candidate, values []model.Number) {
		if !found || Compare(task.Terms(), values, t.Best) < 0 {
			t.Best = values
			found = true
		}
	})
	switch {
	case found && len(t.Best) == 0:
		t.Status = model.Feasible
	case !found && HasPlan(t.hoped):
		t.Status = model.NeedsInformation
	case !found:
		t.Status = model.Infeasible
	}
	return t
}

// eachPlan tries every set of soft conditions as the ones that are paid for.
func (t *Truth) eachPlan(visit func(Candidate, []model.Number)) {
	terms := t.Task.Terms()
	at := slices.IndexFunc(terms, func(term model.Term) bool { return term.Name == model.TermPenalty })
	for paid := range subsets(t.soft) {
		variant, penalty := without(t.Task, paid), model.Number(0)
		for _, c := range paid {
			penalty += t.Task.Soft[c.ID()]
		}
		variant.Objective = slices.DeleteFunc(slices.Clone(terms), func(term model.Term) bool { return term.Name == model.TermPenalty })
		for c := range candidates(variant, scope{everyOrder: t.everyOrder}) {
			if c.Valid && at >= 0 {
				visit(c, slices.Insert(c.Values, at, penalty))
			} else if c.Valid {
				visit(c, c.Values)
			}
		}
	}
}

// Penalties maps each feasible plan, as JSON, to the least that it can pay. The task must have that term.
func (t *Truth) Penalties() map[string]model.Number {
	at := slices.IndexFunc(t.Task.Terms(), func(term model.Term) bool { return term.Name == model.TermPenalty })
	penalties := map[string]model.Number{}
	t.eachPlan(func(c Candidate, values []model.Number) {
		plan := Shown{c.Plan()}.String()
		if before, seen := penalties[plan]; !seen || values[at] < before {
			penalties[plan] = values[at]
		}
	})
	return penalties
}

// Judge says whether an answer is right, and whether it is at least a feasible plan.
// It knows a plan only in the form in which Candidates gives it, with all its rides or none.
func (t *Truth) Judge(answer *model.Answer) (right, feasible bool) {
	if answer.Plan == nil {
		return t.AsksRightly(answer.Clarification), false
	}
	plan := *answer.Plan
	plan.Total = nil
	plan.Steps = append([]model.Step(nil), plan.Steps...)
	plan.Items = append([]model.Item(nil), plan.Items...)
	isRide := func(s model.Step) bool { return s.Activity == "" }
	text := Shown{plan}.String()
	t.eachPlan(func(c Candidate, values []model.Number) {
		tried := *c.Plan()
		if !slices.ContainsFunc(plan.Steps, isRide) {
			tried.Steps = append([]model.Step(nil), slices.DeleteFunc(slices.Clone(tried.Steps), isRide)...)
		}
		if !right && (Shown{tried}).String() == text {
			right = slices.Equal(values, t.Best)
			feasible = true
		}
	})
	return right, feasible
}

func subsets[T any](all []T) func(func([]T) bool) {
	return func(yield func([]T) bool) {
		for chosen := range odometer(slices.Repeat([]int{1}, len(all))) {
			var subset []T
			for i, in := range chosen {
				if in == 1 {
					subset = append(subset, all[i])
				}
			}
			if !yield(subset) {
				return
			}
		}
	}
}

func without(task *model.Task, dropped []model.Condition) *model.Task {
	var edits []model.Edit
	for _, c := range dropped {
		edits = append(edits, model.Edit{Condition: c})
	}
	return task.Edited(edits...)
}
