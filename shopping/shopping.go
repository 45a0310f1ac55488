// Package shopping checks and solves orders.
//
// It serves package oracle, which programs call. The checker takes every condition as hard.
package shopping

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/shopping/internal/check"
	"github.com/planoracle/planoracle/shopping/internal/search"
	"github.com/planoracle/planoracle/solver"
)

// freeCheckSteps are not charged to the meter. Usual carts take a few, and are checked whatever the limits.
const freeCheckSteps = 10_000

// Inspector returns the checker of a valid task. It is safe for concurrent use, with a meter for each call.
func Inspector(task *model.Task) func(*model.Plan, *solver.Meter) model.Inspection {
	if task.Past != nil {
		return settle(task).inspector()
	}
	return inspector(task)
}

func inspector(task *model.Task) func(*model.Plan, *solver.Meter) model.Inspection {
	checker := check.New(task)
	return func(plan *model.Plan, meter *solver.Meter) model.Inspection {
		free := freeCheckSteps
		return checker.Inspect(plan, func() bool {
			free--
			return free > 0 || meter.Spend(1)
		})
	}
}

// Admit refuses a valid task whose objective is unbounded, with a *model.Error.
func Admit(task *model.Task) error { return search.Admit(task) }

// Solve searches an admitted task for its best cart or, with anyPlan, for any, and lists the soft conditions that it
// breaks. The outcome's values are model.Numbers, negated where the term is maximized.
func Solve(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, []model.Condition, solver.Outcome, error) {
	solve := search.Solve
	if task.Past != nil {
		solve = solveRest
	}
	plan, solution, err := solve(task, anyPlan, meter)
	return plan, solution.Broken, solution.Outcome, err
}

// Ties yields the carts that have an optimum's values, as Solve gives them, and reports whether it has come to the end.
func Ties(task *model.Task, values []int64, meter *solver.Meter, yield func(*model.Plan) bool) (complete bool) {
	return search.Ties(task, values, meter, yield)
}

// Weighs reports whether a condition may be soft in a task given to Solve: needs and their tests may.
func Weighs(_ *model.Task, c model.Condition) bool { return c.Whole().Kind == model.OnNeed }

// Breaches is the lightest set of those that a feasible cart breaks. It is not ok if the meter stops it.
func Breaches(task *model.Task, plan *model.Plan, meter *solver.Meter) (broken []model.Condition, ok bool) {
	if task.Past != nil {
		s := settle(task)
		task = s.task
		plan = s.settledPlan(plan)
	}
	return search.Breaches(task, plan, meter)
}
