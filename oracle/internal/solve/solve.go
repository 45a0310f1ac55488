// Package solve makes the result of a valid task: its plan and what is proved of it, or else its explanation.
package solve

import (
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/explain"
	"github.com/planoracle/planoracle/oracle/internal/soft"
	"github.com/planoracle/planoracle/solver"
)

// Task solves a task. With conflicts, an infeasible result also has its conflict and repairs.
func Task(task *model.Task, conflicts bool, meter *solver.Meter) (*model.Result, error) {
	found, err := search(task, meter)
	if err != nil {
		return nil, err
	}
	result := resultOf(task, found)
	if result.Status == model.Infeasible {
		err = explain.NoPlan(task, result, conflicts, meter)
	}
	return result, err
}

func search(task *model.Task, meter *solver.Meter) (*domain.Finding, error) {
	if domain.PenaltyIndex(task.Terms()) >= 0 {
		return soft.Search(task, meter)
	}
	return domain.Search(task, false, meter)
}

var statuses = map[solver.Status]model.Status{
	solver.Unknown:    model.Unknown,
	solver.Infeasible: model.Infeasible,
	solver.Bounded:    model.Bounded,
	solver.Optimal:    model.Optimal,
}

func resultOf(task *model.Task, found *domain.Finding) *model.Result {
	result := &model.Result{
		Version: model.Version,
		Task:    task.ID,
		Status:  statuses[found.Status],
		Plan:    found.Plan,
		Charges: found.Inspection.Charges,
		Broken:  soft.Weighed(task, found.Broken),
	}
	if found.Plan == nil {
		return result
	}
	if task.Past == nil { // a replan keeps the old plan's ids
		numberLines(found.Plan)
	}
	terms := task.Terms()
	if len(terms) == 0 {
		result.Status = model.Feasible
	}
	for k, term := range terms {
		sign := term.Sense.Sign()
		value := model.TermValue{Name: term.Name, Sense: term.Sense, Value: model.Number(found.Values[k]) * sign}
		if k < found.Proved {
			value.Bound = new(value.Value)
		} else if k == found.Proved {
			value.Bound = new(model.Number(found.Bound) * sign)
		}
		result.Objective = append(result.Objective, value)
	}
	return result
}

// numberLines gives each step and cart line its id.
func numberLines(plan *model.Plan) {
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
