// Package travel checks and solves itineraries.
//
// It serves package oracle, which programs call. The checker takes every condition as hard.
package travel

import (
	"slices"
	"time"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/check"
	"github.com/planoracle/planoracle/travel/internal/search"
	"github.com/planoracle/planoracle/travel/internal/trips"
)

// Inspector returns the checker of a valid task. It is safe for concurrent use, and never needs its meter.
func Inspector(task *model.Task) func(*model.Plan, *solver.Meter) model.Inspection {
	checker := check.New(task)
	return func(plan *model.Plan, _ *solver.Meter) model.Inspection { return checker.Inspect(plan) }
}

// PastMidnight counts the times of a single day's plan from its first midnight, where they are written as a clock shows
// them. Any other plan comes back as it is.
func PastMidnight(task *model.Task, plan *model.Plan) *model.Plan {
	return check.PastMidnight(task, plan)
}

// NowPastMidnight reads the now of a single day's replan in the same way, given the steps that are done.
func NowPastMidnight(now model.Time, done []model.Step) model.Time {
	return check.NowPastMidnight(now, done)
}

// Admit refuses a valid task whose objective is unbounded, with a *model.Error.
func Admit(task *model.Task) error {
	if !slices.ContainsFunc(task.Objective, func(term model.Term) bool { return term.Sense == model.Maximize }) {
		return nil // and the legs need no flattening
	}
	return search.Admit(task.Flattened())
}

// Solve searches an admitted task for its best itinerary or, with anyPlan, for any, and lists the soft conditions that
// it breaks. The outcome's values are model.Numbers, negated where the term is maximized.
func Solve(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, []model.Condition, solver.Outcome, error) {
	plan, outcome, err := solve(task, anyPlan, meter)
	if plan == nil {
		return nil, nil, outcome, err
	}
	broken, _ := Breaches(task, plan, meter)
	return plan, broken, outcome, err
}

func solve(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	if task.IsTrip() && !anyPlan { // the search of a single day sees to that itself
		if err := Admit(task); err != nil {
			return nil, solver.Outcome{}, err
		}
	}
	switch {
	case task.Past != nil:
		return solveRest(task, anyPlan, meter)
	case task.IsTrip():
		return trips.Solve(task, nil, anyPlan, meter)
	}
	began := time.Now()
	task = task.Flattened()
	meter.Reserve(time.Since(began)) // the checker does the same
	return search.Solve(task, anyPlan, meter)
}

// Ties yields the itineraries that have an optimum's values, as Solve gives them, and reports whether it has come to the end.
func Ties(task *model.Task, values []int64, meter *solver.Meter, yield func(*model.Plan) bool) (complete bool) {
	if task.IsTrip() {
		return trips.Ties(task, values, meter, yield)
	}
	return search.Ties(task.Flattened(), values, meter, yield)
}
