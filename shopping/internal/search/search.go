package search

import (
	"context"
	"errors"
	"slices"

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
	if !isOpenEnded(task) && (len(task.Objective) == 0 || fitsWhateverMatches(task)) {
		return nil
	}
	_, err := newCatalogue(task, task.Objective, nil)
	return err
}

// Solve finds the best cart or, with anyPlan, any.
func Solve(stated *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, Solution, error) {
	return solveWith(defaultNarrowing, stated, anyPlan, meter)
}

func solveWith(narrowing narrowing, stated *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, Solution, error) {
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
	found, err := narrowing.solve(c, soft, meter)
	plan, solution := found.plan, found.solution
	if plan == nil {
		return nil, solution, err
	}

	plan.Coupons = merged.split(plan.Coupons)
	if solution.Broken != nil && solution.Status == solver.Bounded {
		// A search that was cut short may not have served the needs as well as its cart allows.
		extra := solver.NewMeter(context.Background(), solver.Limits{Work: breachesWork})
		if lighter, ok := Breaches(stated, plan, extra); ok {
			solution.Broken = lighter
		}
	}
	return plan, solution, err
}

// finding is the end of one catalogue's search. Its plan is nil if no cart was found.
type finding struct {
	plan     *model.Plan
	solution Solution
}

// searchCatalogue writes a catalogue's program and solves it. Floor and limits, which may be nil, have the least and the
// most of the leading terms.
func searchCatalogue(c *catalogue, soft []softRule, floor, limits []int64, meter *solver.Meter) (finding, error) {
	o, err := newOrder(c, slices.Clone(soft)) // the order writes its variables into the rules
	if err != nil || c.isStopped() {
		return finding{}, err
	}
	o.holdTerms(limits)
	o.addFloor(floor, limits)
	solved, err := o.solve(meter)
	found := finding{solution: Solution{Outcome: solved.Outcome, Stats: solved.Stats}}
	if errors.Is(err, mip.ErrTooLarge) {
		return found, errTooLarge
	}
	if solved.Point != nil {
		o.toNumbers(&found.solution.Outcome)
		found.plan = o.plan(solved.Point)
		found.solution.Broken = brokenAt(o.soft, solved.Point)
	}
	return found, err
}
