// Package travel checks and solves itineraries.
//
// It serves package oracle, which programs call. Oracle drops or keeps soft conditions. Only the weight
// of an optional activity that is left out is counted here, as the term penalty.
package travel

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/check"
	"github.com/planoracle/planoracle/travel/internal/search"
)

// Inspector returns the checker of a valid task. It is safe for concurrent use, and never needs its meter.
func Inspector(task *model.Task) func(*model.Plan, *solver.Meter) model.Inspection {
	checker := check.New(task)
	return func(plan *model.Plan, _ *solver.Meter) model.Inspection { return checker.Inspect(plan) }
}

// Admit refuses a valid task whose objective is unbounded, with a *model.Error.
func Admit(task *model.Task) error { return search.Admit(task) }

// Solve searches an admitted task for its best itinerary or, with anyPlan, for any.
// The outcome's values are model.Numbers, negated where the term is maximized.
func Solve(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	return search.Solve(task, anyPlan, meter)
}
