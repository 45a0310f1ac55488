package search

import (
	"context"
	"errors"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// Solution is the end of a search. Its values are model.Numbers, signed to be minimised.
type Solution struct {
	solver.Outcome
	Stats mip.Stats
	// Broken lists the soft needs and tests that the cart breaks.
	Broken []model.Condition
}

var errTooLarge = &model.Error{Cause: "the prices and quantities are too large to be computed exactly; lower them, or the stock"}

// breachesWork is the steps for one more search after a limit has been reached. The cart is fixed, so that is ample.
const breachesWork = 20_000

// Admit refuses a task whose objective is unbounded, or whose carts are too large to add up.
func Admit(task *model.Task) error {
	if !task.Extras && len(task.Objective) == 0 {
		return nil
	}
	_, err := newCatalogue(task, task.Objective, nil)
	return err
}

// Solve finds the best cart or, with anyPlan, any.
func Solve(stated *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, Solution, error) {
	task, soft := splitSoft(stated)
	task, merged := mergeCoupons(task)
	terms := task.Objective
	if anyPlan {
		terms = nil
	}
	c, err := newCatalogue(task, terms, meter)
	if err != nil || c.isStopped() {
		return nil, Solution{}, err
	}
	o, err := newOrder(c, soft)
	if err != nil || c.isStopped() {
		return nil, Solution{}, err
	}
	found, err := o.solve(meter)
	solution := Solution{Outcome: found.Outcome, Stats: found.Stats}
	if errors.Is(err, mip.ErrTooLarge) {
		return nil, solution, errTooLarge
	}
	if found.Point == nil {
		return nil, solution, err
	}

	o.toNumbers(&solution.Outcome)
	plan := o.plan(found.Point)
	plan.Coupons = merged.split(plan.Coupons)
	solution.Broken = brokenAt(soft, found.Point)
	if solution.Broken != nil && solution.Status == solver.Bounded {
		// A search that was cut short may not have served the needs as well as its cart allows.
		extra := solver.NewMeter(context.Background(), solver.Limits{Work: breachesWork})
		if lighter, ok := Breaches(stated, plan, extra); ok {
			solution.Broken = lighter
		}
	}
	return plan, solution, err
}
