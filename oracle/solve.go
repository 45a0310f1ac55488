package oracle

import (
	"context"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// Solve finds a proved optimum or, if there is no plan, what clashes or is missing, and how to repair it. The
// result also has the task's warnings.
//
// A search that a limit or the context cuts short is no error: its status is bounded, with the best plan and a proved
// bound, or unknown. The error is a *model.Error for a bad task, or wraps ErrInternal.
func Solve(ctx context.Context, task *model.Task, options Options) (result *model.Result, err error) {
	defer contain(&err)
	meter := options.meter(ctx)
	if err := task.Validate(); err != nil {
		return nil, err
	}
	relaxed, changes, err := relax(task, options.Relax)
	if err != nil {
		return nil, err
	}
	result, err = solve(relaxed, !options.NoExplain, meter)
	if err == nil && options.AllOptima > 0 && (result.Status == model.Optimal || result.Status == model.Feasible) {
		err = listOptima(relaxed, result, options.AllOptima, meter)
	}
	if err != nil {
		return nil, err
	}
	result.Relaxed = changes
	result.Warnings = task.Warnings() // after the search, so that they take none of its time
	return result, nil
}

// number gives each step and cart line its id.
func number(plan *model.Plan) {
	count := 0
	next := func() string {
		count++
		return strconv.Itoa(count)
	}
	for i := range plan.Steps {
		plan.Steps[i].ID = next()
	}
	for i := range plan.Items {
		plan.Items[i].ID = next()
	}
	for i := range plan.Bundles {
		plan.Bundles[i].ID = next()
	}
	for i := range plan.Coupons {
		plan.Coupons[i].ID = next()
	}
}

// relax makes the changes, and writes them as a result does. Of two for one condition, the later counts.
func relax(task *model.Task, asked []model.Change) (*model.Task, []model.Change, error) {
	if len(asked) == 0 {
		return task, nil, nil
	}
	var edits []model.Edit
	for _, change := range asked {
		edit, err := task.Edit(change)
		if err != nil {
			return nil, nil, err
		}
		edits = append(slices.DeleteFunc(edits, func(e model.Edit) bool { return e.Condition == edit.Condition }), edit)
	}
	relaxed := task.Edited(edits...)
	relaxed.Objective = task.Terms() // penalty stays a term, even if nothing soft is left
	return relaxed, changesOf(task, edits), nil
}

func changesOf(task *model.Task, edits []model.Edit) (changes []model.Change) {
	for _, edit := range edits {
		changes = append(changes, task.Change(edit))
	}
	return changes
}

func solve(task *model.Task, conflicts bool, meter *solver.Meter) (*model.Result, error) {
	var found *finding
	var err error
	if slices.ContainsFunc(task.Terms(), isPenalty) {
		found, err = searchSoft(task, meter)
	} else {
		found, err = search(task, false, meter)
	}
	if err != nil {
		return nil, err
	}
	result := found.result(task)
	if result.Status == model.Infeasible {
		err = explain(task, result, conflicts, meter)
	}
	return result, err
}

// finding is the end of a search, after the checker has seen its plan.
type finding struct {
	solver.Outcome
	plan       *model.Plan
	inspection model.Inspection
	broken     []model.Condition
}

// search runs a domain's search on a task with no soft conditions but those that it weighs.
// Its values are the checker's, signed to be least.
func search(task *model.Task, anyPlan bool, meter *solver.Meter) (*finding, error) {
	d := domains[task.Kind]
	plan, broken, outcome, err := d.solve(task, anyPlan, meter)
	if err != nil || plan == nil {
		return &finding{Outcome: outcome}, err
	}
	a := &assessor{task: task, terms: task.Objective}
	kept := a.without(broken)
	kept.Grading.RequireTotal = false // the total that the plan states is the checker's own
	f := &finding{Outcome: outcome, plan: plan, inspection: d.inspector(kept)(plan, unlimited()), broken: broken}
	plan.Total = new(f.inspection.Total)
	if i := slices.IndexFunc(f.inspection.Checks, model.Check.Failed); i >= 0 {
		return nil, internalf("the search's plan fails the check %s: %s", f.inspection.Checks[i].ID, f.inspection.Checks[i].Detail)
	}
	if anyPlan || len(task.Objective) == 0 {
		f.Values, f.Proved = nil, 0
		return f, nil
	}
	f.inspection.Values = a.withPenalty(f.inspection.Values, broken)
	return f, f.reconcile(task.Objective)
}

// reconcile takes the checker's values. On an open term they may be better than the search knew, but not past its bound.
func (f *finding) reconcile(terms []model.Term) error {
	for k, value := range signed(terms, f.inspection.Values) {
		term := terms[k]
		if k < f.Proved && value != f.Values[k] || k == f.Proved && (value > f.Values[k] || value < f.Bound) {
			return internalf("the search and the checker differ on %s: %v and %v", term.Name, model.Number(f.Values[k])*term.Sense.Sign(), f.inspection.Values[k])
		}
		f.Values[k] = value
	}
	if last := len(terms) - 1; f.Proved == last && f.Values[last] == f.Bound {
		f.Status, f.Proved = solver.Optimal, len(terms)
	}
	return nil
}

func (f *finding) result(task *model.Task) *model.Result {
	result := &model.Result{Version: model.Version, Task: task.ID, Plan: f.plan, Charges: f.inspection.Charges, Broken: weighed(task, f.broken)}
	result.Status = map[solver.Status]model.Status{
		solver.Unknown: model.Unknown, solver.Infeasible: model.Infeasible, solver.Bounded: model.Bounded, solver.Optimal: model.Optimal,
	}[f.Status]
	if f.plan == nil {
		return result
	}
	if task.Past == nil {
		number(f.plan)
	}
	terms := task.Terms()
	if len(terms) == 0 {
		result.Status = model.Feasible
	}
	for k, term := range terms {
		sign := term.Sense.Sign()
		value := model.TermValue{Name: term.Name, Sense: term.Sense, Value: model.Number(f.Values[k]) * sign}
		if k < f.Proved {
			value.Bound = new(value.Value)
		} else if k == f.Proved {
			value.Bound = new(model.Number(f.Bound) * sign)
		}
		result.Objective = append(result.Objective, value)
	}
	return result
}
