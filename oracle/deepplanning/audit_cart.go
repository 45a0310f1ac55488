package deepplanning

import (
	"context"
	"fmt"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/shop"
	"github.com/planoracle/planoracle/oracle/internal/verdicts"
)

// listedTies is the most optima that an audit looks at.
const listedTies = 20

func (c *Case) auditCart(ctx context.Context, options oracle.Options) (*Audit, error) {
	options.NoExplain = true
	a, err := c.findOfCart(ctx, options)
	if err != nil {
		return nil, err
	}
	switch a.Finding {
	case Sole, Undecided:
		return a, nil
	case Tied:
		a.Caveats = c.doubtsOfTies(a.Carts)
		return a, nil
	case Infeasible:
		a.Caveats = c.order.Doubts().ForReference()
	case Beaten:
		if err := c.showBetterCart(ctx, a, options); err != nil {
			return nil, err
		}
	}
	return a, c.tryOtherCouponRules(ctx, a, options)
}

// findOfCart judges the stored cart by the task as it has been read.
func (c *Case) findOfCart(ctx context.Context, options oracle.Options) (*Audit, error) {
	options.AllOptima = listedTies
	result, err := oracle.Solve(ctx, c.Task, options)
	if err != nil {
		return nil, err
	}
	grade, err := oracle.Grade(ctx, c.Task, &model.Answer{Plan: c.order.Reference}, options)
	if err != nil {
		return nil, err
	}
	a := &Audit{Task: c.ID, Finding: Undecided}
	if result.Plan != nil {
		a.Least = result.Plan.Total
	}
	if grade.Feasible {
		a.Cost = new(model.Money(grade.Optimality.Terms[0].Value / model.Cent.Number()))
	}
	switch {
	case grade.Verdict == model.Fail && !grade.Feasible:
		grade.Concluded(c.order.Misfits(c.order.Reference, grade)...)
		a.Finding = Infeasible
		a.Why = verdicts.Faults(grade)
		if result.Plan != nil {
			a.Carts = []*model.Plan{result.Plan}
		}
	case a.Cost != nil && a.Least != nil && *a.Least < *a.Cost:
		a.Finding = Beaten
		a.Carts = []*model.Plan{result.Plan}
	case grade.Verdict == model.Pass:
		for _, plan := range result.Optima {
			if !c.scoreCart(c.order.CartOf(plan)).Passes() {
				a.Carts = append(a.Carts, plan)
			}
		}
		if len(a.Carts) > 0 {
			a.Finding = Tied
		} else if result.OptimaComplete != nil && *result.OptimaComplete {
			a.Finding = Sole
		}
	}
	return a, nil
}

func doubtsAgainst(doubts func(need int, p *model.Product) []string, lines []shop.Line) (reasons []string) {
	for k, line := range lines {
		reasons = append(reasons, doubts(k, line.Product)...)
	}
	return reasons
}

// doubtsOfTies has none if some tie is beyond doubt.
func (c *Case) doubtsOfTies(ties []*model.Plan) (reasons []string) {
	doubts := c.order.Doubts()
	for _, plan := range ties {
		against := doubtsAgainst(doubts.Against, c.order.Lines(c.Task, plan))
		if against == nil {
			return nil
		}
		if reasons == nil {
			reasons = against
		}
	}
	return reasons
}

// showBetterCart gives the evidence for the cheapest cart. If that is in doubt, it prefers a dearer one that is not, and
// still beats the stored cart.
func (c *Case) showBetterCart(ctx context.Context, a *Audit, options oracle.Options) error {
	doubts := c.order.Doubts()
	lines := c.order.Lines(c.Task, a.Carts[0])
	a.Caveats = doubtsAgainst(doubts.AgainstCheaper, lines)
	a.Evidence = c.evidenceFor(a.Carts[0], lines)
	if a.Caveats == nil {
		return nil
	}
	strict := doubts.Strict()
	if strict == nil {
		return nil
	}
	result, err := oracle.Solve(ctx, strict, options)
	if err != nil {
		return err
	}
	if result.Plan != nil && *result.Plan.Total < *a.Cost {
		a.Carts = []*model.Plan{result.Plan}
		a.Caveats = nil
		a.Evidence = c.evidenceFor(result.Plan, c.order.Lines(strict, result.Plan))
	}
	return nil
}

// tryOtherCouponRules adds a caveat for each rule under which the stored cart is not shown to be at fault.
func (c *Case) tryOtherCouponRules(ctx context.Context, a *Audit, options oracle.Options) error {
	for _, other := range []struct {
		name  CouponRule
		rules shop.Rules
	}{
		{Consume, shop.Rules{Stacking: model.Consume}},
		{Sequential, shop.Rules{Stacking: model.Sequential}},
		{Cart, shop.Rules{Stacking: model.Consume, AnyBrand: true}},
	} {
		task := c.order.Under(other.rules)
		if task == nil {
			continue
		}
		grade, err := oracle.Grade(ctx, task, &model.Answer{Plan: c.order.Reference}, options)
		if err != nil {
			return err
		}
		var outcome string
		switch {
		case grade.Verdict == model.Pass:
			outcome = "is a cheapest one"
		case grade.Verdict == model.Undecided:
			outcome = "could not be judged within the limits"
		case grade.Feasible && a.Finding == Infeasible:
			outcome = "is feasible, though not a cheapest one"
		default:
			continue
		}
		a.Caveats = append(a.Caveats, fmt.Sprintf("under the benchmark's coupon rule %q, the stored cart %s", other.name, outcome))
	}
	return nil
}
