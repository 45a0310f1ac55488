package deepplanning

import (
	"context"
	"fmt"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// auditTrip has no plan to judge, as only names are stored, and the benchmark asks for no least cost.
func (c *Case) auditTrip(ctx context.Context, options oracle.Options) (*Audit, error) {
	options.NoExplain = true
	free, err := oracle.Solve(ctx, c.trip.Known(), options)
	if err != nil {
		return nil, err
	}
	a := &Audit{Task: c.ID, Finding: Undecided}
	if free.Plan != nil {
		a.Least = free.Plan.Total
	}
	if c.trip.Disputes != nil {
		a.Finding = Infeasible
		a.Why = strings.Join(c.trip.Disputes, "; ")
		return a, nil
	}
	a.Others = c.trip.Others
	held, stored := c.trip.Stored(), free
	if len(held.Wishes) > len(c.Task.Wishes) {
		stored, err = oracle.Solve(ctx, held, options)
		if err != nil {
			return nil, err
		}
	}
	if stored.Plan == nil {
		if stored.Status != model.Unknown {
			a.Finding, a.Why, err = c.blame(ctx, held, options)
		}
		return a, err
	}
	a.Cost = stored.Plan.Total
	switch {
	case len(a.Others) > 0:
		a.Finding = Tied
		a.Caveats = c.trip.DoubtsOfOthers()
	case c.trip.Unsettled != nil:
		a.Why = "what else meets " + strings.Join(c.trip.Unsettled, ", ") + " cannot be worked out"
	default:
		a.Finding = Sole
	}
	return a, nil
}

// blame says why a variant of a trip has no plan. It is Infeasible only if that holds with every benefit of the doubt.
func (c *Case) blame(ctx context.Context, variant *model.Task, options oracle.Options) (Finding, string, error) {
	lenient := c.trip.Lenient(variant)
	for _, task := range lenient {
		task.Objective = nil
		result, err := oracle.Solve(ctx, task, options)
		switch {
		case err != nil:
			return Undecided, "", err
		case result.Status == model.Unknown:
			return Undecided, "no trip has only known rides, and a limit came before the others were ruled out", nil
		case result.Plan != nil:
			return Undecided, c.doubtIn(result.Plan), nil
		}
	}
	if budget := variant.Budget.Max; budget != nil {
		unlimited := *variant
		unlimited.Budget.Max = nil
		result, err := oracle.Solve(ctx, &unlimited, options)
		if err != nil {
			return Undecided, "", err
		}
		if result.Status == model.Optimal {
			return Infeasible, fmt.Sprintf("the cheapest trip for the party of %d in meta_info costs %v, and the budget is %v", variant.Party.Size(), *result.Plan.Total, *budget), nil
		}
	}
	options.NoExplain = false
	result, err := oracle.Solve(ctx, lenient[0], options)
	if err != nil {
		return Undecided, "", err
	}
	if result.Conflict == nil { // any question is then a repair's
		return Infeasible, "no trip meets the wishes", nil
	}
	return Infeasible, result.Questions[0], nil
}

// doubtIn says what a plan of a lenient task needs that the tables do not give.
func (c *Case) doubtIn(plan *model.Plan) string {
	for _, step := range plan.Steps {
		for _, leg := range c.Task.Legs {
			if leg.From == step.From && leg.To == step.To {
				return fmt.Sprintf("a trip needs a ride that the matrix lacks, such as from %q to %q", leg.From, leg.To)
			}
		}
	}
	return "a trip needs a fact that the tables lack, a shorter ride than the matrix has, or a later night"
}
