// Package search writes an order as an integer program, and reads the best cart from its solution.
package search

import (
	"context"
	"errors"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// order is a task's program, with what its variables stand for. Money is in cents.
type order struct {
	*catalogue
	mip.Program
	// loose is each product's variable, or none; packs is each bundle's.
	loose, packs []mip.Var
	// held is each product's units, loose or bundled.
	held []mip.Sum
	// classes are the sets of products that serve the same needs.
	classes []class
	classOf []int
	claims  []claim
	wishes  []wish
	// unused is the part of the discounts that no goods bear. It is empty where there can be none.
	unused mip.Sum
	// tight is set where a dearer cart can be the better one. Elsewhere the program may understate a discount or
	// charge a fee that is not due: no optimum does, and the rows that would forbid it only slow the search.
	tight bool
}

const none mip.Var = -1

// Solution is the end of a search. Its values are model.Numbers, signed to be minimised.
type Solution struct {
	mip.Solution
	// Broken lists the soft needs and tests that the cart breaks.
	Broken []model.Condition
}

// Solve finds the best cart or, with anyPlan, any.
func Solve(stated *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, Solution, error) {
	task, wishes := wishesOf(stated)
	task, twins := withoutTwins(task)
	terms := task.Objective
	if anyPlan {
		terms = nil
	}
	c, err := newCatalogue(task, terms, meter)
	if err != nil || c.isStopped() {
		return nil, Solution{}, err
	}
	o, cost, sums, units := newOrder(c, wishes)
	if c.isStopped() {
		return nil, Solution{}, nil
	}
	o.Scout = o.scout()
	var solution Solution
	if len(terms) > 0 {
		solution.Solution, err = o.Minimize(sums, meter)
	} else {
		solution.Solution, err = o.Satisfy(cost, meter)
	}
	if errors.Is(err, mip.ErrTooLarge) {
		return nil, solution, errTooLarge
	}
	if solution.Point == nil {
		return nil, solution, err
	}
	for k := range terms {
		solution.Values[k] *= units[k]
	}
	if k := solution.Proved; solution.Status == solver.Bounded {
		if terms[k].Name == model.TermCost && terms[k].Sense == model.Minimize {
			solution.Bound = max(0, solution.Bound)
		}
		solution.Bound *= units[k]
	}
	plan := o.cart(solution.Point)
	plan.Coupons = twins.share(plan.Coupons)
	if solution.Broken = o.broken(solution.Point); solution.Broken != nil && solution.Status == solver.Bounded {
		// A search that was cut short may not have served the needs as well as its cart allows.
		if lighter, ok := Breaches(stated, plan, solver.NewMeter(context.Background(), solver.Limits{Work: 20_000})); ok {
			solution.Broken = lighter
		}
	}
	return plan, solution, err
}

// newOrder writes the program. Its terms are signed to be least, and each is in its own unit of model.Number.
func newOrder(c *catalogue, wishes []wish) (o *order, cost mip.Sum, terms []mip.Sum, units []int64) {
	o = &order{catalogue: c, wishes: wishes, tight: c.task.Budget.Min != nil || c.maximizes(model.TermCost)}
	o.addUnits()
	o.addExclusive()
	cost = o.addCost()
	o.addKept()
	for _, term := range c.terms {
		sum, unit := o.measure(term, cost)
		terms, units = append(terms, mip.Sum{}.Plus(int64(term.Sense.Sign()), sum)), append(units, unit)
	}
	return o, cost, terms, units
}

var errTooLarge = &model.Error{Cause: "the prices and quantities are too large to be computed exactly; lower them, or the stock"}

// addCost returns the total, goods − the discounts that they bear + shipping, held within the budget.
func (o *order) addCost() mip.Sum {
	goods := o.spend(o.everything(), 0)
	for b, v := range o.packs {
		goods = append(goods, mip.Term{Var: v, Coef: int64(*o.task.Bundles[b].Price)})
	}
	if o.ceiling > 0 {
		o.AtMost(goods, o.ceiling)
	}
	var discounts mip.Sum
	if o.wantsCoupons() {
		discounts = o.addCoupons()
	}
	cost := goods.Plus(-1, discounts)
	most, rate := o.Most(discounts), o.rate(func(*model.Coupon) bool { return true })
	mayBeFree := rate >= whole && most >= o.leastGoods()
	if rate > whole { // otherwise each discount fits, spread evenly over its base
		o.unused = o.addUnused()
	}
	cost = slices.Concat(cost, o.unused, o.addShipping())
	if mayBeFree {
		o.AtLeast(cost, 0) // a row over the objective itself ends the search at a free cart
	}
	if budget := o.task.Budget; budget.Min != nil && budget.Max != nil {
		o.Between(cost, int64(*budget.Min), int64(*budget.Max))
	} else if budget.Min != nil {
		o.AtLeast(cost, int64(*budget.Min))
	} else if budget.Max != nil {
		o.AtMost(cost, int64(*budget.Max))
	}
	return cost
}

// spend is the price of the loose units of some products. With most above 0 no unit counts for more: a sum that is
// only compared with a threshold up to that passes just the same, and the LP is tighter.
func (o *order) spend(products []int, most int64) mip.Sum {
	sum := make(mip.Sum, 0, len(products)+len(o.packs)+1)
	for _, p := range products {
		if price := o.price(p); o.loose[p] != none {
			if most > 0 {
				price = min(price, most)
			}
			sum = append(sum, mip.Term{Var: o.loose[p], Coef: price})
		}
	}
	return sum
}

// onlyIf lets sum rise above 0 only where gate does.
func (o *order) onlyIf(sum, gate mip.Sum) { o.AtMost(sum.Plus(-o.Most(sum), gate), 0) }

// atMostIf requires sum ≤ limit where the flag is 1.
func (o *order) atMostIf(flag mip.Var, sum mip.Sum, limit int64) {
	slack := max(0, o.Most(sum)-limit)
	o.AtMost(sum.Plus(slack, flag.Times(1)), limit+slack)
}

// flag returns a variable that is 1 exactly where a sum of positive terms is above 0.
func (o *order) flag(sum mip.Sum, rank mip.Rank) mip.Var {
	if len(sum) == 1 && sum[0].Coef == 1 && o.Most(sum) <= 1 {
		return sum[0].Var
	}
	flag := o.NewVar(1, rank)
	o.onlyIf(sum, flag.Times(1))
	o.AtLeast(sum.Plus(-1, flag.Times(1)), 0)
	return flag
}

func (o *order) cart(point []int64) *model.Plan {
	plan := &model.Plan{Items: []model.Item{}}
	for p, v := range o.loose {
		if v != none && point[v] > 0 {
			plan.Items = append(plan.Items, model.Item{Product: o.task.Products[p].ID, Quantity: model.Count(point[v])})
		}
	}
	for b, v := range o.packs {
		if point[v] > 0 {
			plan.Bundles = append(plan.Bundles, model.BundleUse{Bundle: o.task.Bundles[b].ID, Count: model.Count(point[v])})
		}
	}
	for _, c := range o.claims {
		if point[c.times] > 0 {
			plan.Coupons = append(plan.Coupons, model.CouponUse{Coupon: c.ID, Count: model.Count(point[c.times]), Group: c.group})
		}
	}
	return plan
}
