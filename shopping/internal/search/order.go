package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// order is a task's program, with what its variables stand for. Once newOrder has returned, it is only read.
type order struct {
	task      *model.Task
	catalogue *catalogue
	program   *program
	goods     *goods
	coupons   *coupons
	soft      []softRule
	// exactCost is set where a dearer cart can be the better one. Elsewhere the program may understate a discount or
	// charge a fee that is not due: no optimum does, and the rows that would forbid it only slow the search.
	exactCost bool
	// unused is the part of the discounts that no goods bear. It is empty where there can be none.
	unused mip.Sum
	// cost is the cart's total.
	cost mip.Sum
	// objective has the catalogue's terms, each signed to be least.
	objective []linearTerm
}

// newOrder writes the program.
func newOrder(c *catalogue, soft []softRule) (*order, error) {
	o := &order{task: c.task, catalogue: c, program: &program{}, soft: soft}
	o.exactCost = c.needsExactCost()
	o.goods = newGoods(c, o.program)
	o.goods.addNeeds(soft)
	o.goods.addExclusive()
	o.goods.addLimits()
	o.coupons = &coupons{task: c.task, catalogue: c, program: o.program, goods: o.goods, exactCost: o.exactCost}
	o.addCost()
	o.addKept()
	for _, term := range c.terms {
		linear, err := o.express(term)
		if err != nil {
			return nil, err
		}
		linear.sum = scaled(int64(term.Sense.Sign()), linear.sum)
		o.objective = append(o.objective, linear)
	}
	return o, nil
}

// addCost states the total, goods − the discounts that they bear + shipping, and holds it within the budget.
func (o *order) addCost() {
	c, p := o.catalogue, o.program
	price := o.goods.price()
	if c.ceiling > 0 {
		p.AtMost(price, c.ceiling)
	}
	var discounts mip.Sum
	if c.wantsCoupons() {
		discounts = o.coupons.addAll()
	}
	mostDiscount, rate := p.Most(discounts), c.rate(anyCoupon)
	if rate > hundredPercent { // otherwise each discount fits, spread evenly over its base
		o.unused = o.coupons.addUnused()
	}
	fees := o.addShipping()
	o.cost = slices.Concat(price.Plus(-1, discounts), o.unused, fees)

	if rate >= hundredPercent && mostDiscount >= c.leastGoods() {
		p.AtLeast(o.cost, 0) // a row over the objective itself ends the search at a free cart
	}
	o.addBudget()
}

// addBudget holds the total within the budget, unless an unknown at its best waives an end of it.
func (o *order) addBudget() {
	c, p, budget := o.catalogue, o.program, o.task.Budget
	waiving := o.goods.looseOf(c.budgetWaivers())
	if budget.Max != nil && waiving != nil {
		mostOver := max(0, min(p.Most(o.cost), maxTotal)-int64(*budget.Max))
		p.AtMost(o.cost.Plus(-mostOver, p.indicator(waiving, mip.Major).Times(1)), int64(*budget.Max))
		budget.Max = nil
	}
	if budget.Min != nil {
		paying := o.goods.unitsAtBest(c.allProducts()) // such a price could be as high as any min
		if atBest := slices.Concat(waiving, paying, o.goods.looseOf(c.minWaivers())); len(atBest) > 0 {
			p.AtLeast(o.cost.Plus(int64(*budget.Min), atBest), int64(*budget.Min))
			budget.Min = nil
		}
	}
	switch {
	case budget.Min != nil && budget.Max != nil:
		p.Between(o.cost, int64(*budget.Min), int64(*budget.Max))
	case budget.Min != nil:
		p.AtLeast(o.cost, int64(*budget.Min))
	case budget.Max != nil:
		p.AtMost(o.cost, int64(*budget.Max))
	}
}

// solve minimises the objective or, if there is none, looks for any cart.
func (o *order) solve(meter *solver.Meter) (mip.Solution, error) {
	o.program.Scout = localSearch(o)
	if len(o.objective) == 0 {
		return o.program.Satisfy(o.cost, meter)
	}
	return o.program.Minimize(o.sums(), meter)
}

// sums lists those of the objective's terms.
func (o *order) sums() []mip.Sum {
	sums := make([]mip.Sum, len(o.objective))
	for k, term := range o.objective {
		sums[k] = term.sum
	}
	return sums
}

// holdTerms keeps the leading terms within some limits, which are model.Numbers.
func (o *order) holdTerms(limits []int64) {
	for k, term := range o.objective[:min(len(limits), len(o.objective))] {
		o.program.AtMost(term.sum, solver.FloorDiv(limits[k], term.unit))
	}
}

// addFloor tells the program a floor, so that its search ends at a cart which lies on it. A term's value there holds
// only while the limits keep the earlier terms on theirs.
func (o *order) addFloor(floor, limits []int64) {
	for k, least := range floor {
		term := o.objective[k]
		o.program.AtLeast(term.sum, solver.CeilDiv(least, term.unit))
		if k == len(limits) || limits[k] > least {
			return
		}
	}
}

// toNumbers turns the values and the bound of an outcome with a plan from the program's units into model.Numbers.
func (o *order) toNumbers(outcome *solver.Outcome) {
	for k, term := range o.objective {
		outcome.Values[k] *= term.unit
	}
	if outcome.Status != solver.Bounded {
		return
	}
	k := outcome.Proved
	if isLeastCost(o.catalogue.terms[k]) { // no total is below 0, though an early bound may be
		outcome.Bound = max(0, outcome.Bound)
	}
	unit := o.objective[k].unit
	outcome.Bound = max(outcome.Bound, -int64(model.MaxTotal.Number())/unit) * unit // checkSize has seen to that
}

// plan reads the cart from a solution.
func (o *order) plan(point []int64) *model.Plan {
	plan := &model.Plan{Items: []model.Item{}}
	for p := range o.task.Products {
		if units := o.goods.loose(p).At(point); units > 0 {
			plan.Items = append(plan.Items, model.Item{Product: o.task.Products[p].ID, Quantity: model.Count(units)})
		}
	}
	for b, v := range o.goods.bundles {
		if point[v] > 0 {
			use := model.BundleUse{Bundle: o.task.Bundles[b].ID, Count: model.Count(point[v]), Items: o.goods.itemsAt(b, point)}
			plan.Bundles = append(plan.Bundles, use)
		}
	}
	for _, r := range o.coupons.redemptions {
		if point[r.times] > 0 {
			plan.Coupons = append(plan.Coupons, model.CouponUse{Coupon: r.coupon.ID, Count: model.Count(point[r.times]), Group: r.group})
		}
	}
	return plan
}
