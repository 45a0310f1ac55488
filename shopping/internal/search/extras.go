package search

import (
	"fmt"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

const (
	// noTerm stands for the index of a term where there is none.
	noTerm = -1
	// floatMargin is the share by which a bound in floats is raised. Their rounding errors are far smaller.
	floatMargin = 1e-6
)

// limitExtras bounds the units of each product, where extras would allow any number. It is a dominance argument.
//
// Take a best cart, and strip it: drop its coupons, and then the extra units and bundles that no term is the better
// for, but for enough to reach budget.min and to keep each store and delivery time. The stripped cart is no worse in
// any term before cost, so it costs no less than the best one; or, if cost is no term, it is a best cart itself. That
// bounds the cost of some best cart, as budget.max does. Coupons take at most a fixed sum and a percentage, so the
// price of its goods is bounded too.
func (c *catalogue) limitExtras() error {
	cost, improved := c.strippedCost()
	if most := c.task.Budget.Max; most != nil {
		cost = min(cost, float64(*most))
	}
	c.limitGoods(cost, func(p int) int64 {
		if improved[p] == noTerm { // more than one spare unit changes nothing
			return c.wanted[p] + 1 + c.plannedUnits(p)
		}
		return unlimited
	})
	return c.refuseUnlimited(improved)
}

// limitGoods bounds the units by what a cart of some cost can hold. mostIfFree gives the bound of a product whose price is 0.
func (c *catalogue) limitGoods(cost float64, mostIfFree func(p int) int64) {
	if ceiling, ok := solver.Whole(c.goodsCeiling(cost), maxTotal); ok {
		c.ceiling = ceiling
	}
	for b, most := range c.mostBundles {
		if price := c.bundlePrice(b); c.ceiling > 0 && price > 0 {
			c.mostBundles[b] = min(most, c.ceiling/price)
		}
	}
	bundled := make([]int64, len(c.mostUnits))
	for b, contents := range c.contents {
		for _, item := range contents {
			bundled[item.product] = min(bundled[item.product]+item.units*c.mostBundles[b], maxTotal)
		}
	}
	for p := range c.mostUnits {
		loose := int64(unlimited)
		if price := c.price(p); price == 0 {
			loose = mostIfFree(p)
		} else if c.ceiling > 0 {
			loose = c.ceiling / price
		}
		if loose != unlimited {
			c.mostUnits[p] = min(c.mostUnits[p], loose+bundled[p])
		}
	}
}

// refuseUnlimited says why some product still has no bound, if one has none.
func (c *catalogue) refuseUnlimited(improved []int) error {
	for p, most := range c.mostUnits {
		if k := improved[p]; most == unlimited && k != noTerm {
			return termError(k, c.terms[k], fmt.Sprintf(
				"the objective is unbounded if %q can be bought, as each extra unit improves it; give the product a stock, or set budget.max", c.task.Products[p].ID))
		}
	}
	p := slices.Index(c.mostUnits, unlimited)
	switch {
	case p < 0:
		return nil
	case c.uncappedRate() < hundredPercent:
		return productError(p, "so many extra units could be of use that their price cannot be computed exactly; give the product a stock, or percent coupons a cap")
	default:
		return productError(p, "coupons without a cap may add up to 100%, so no number of extra units is too many; give the product a stock, or the coupons a cap")
	}
}

// purchases sums up the products and bundles that can be bought, for strippedCost.
type purchases struct {
	// dearest is the highest price of any, and dearestFor that of one which serves each need.
	dearest    float64
	dearestFor []float64
	stores     map[string]bool
	// improving is the price of all there is of those that improve a term.
	improving float64
}

// add counts a product or a bundle, and returns the term that each further one improves, or noTerm.
func (s *purchases) add(c *catalogue, contents []content, price, most int64) (improved int) {
	if most == 0 {
		return noTerm
	}
	s.dearest = max(s.dearest, float64(price))
	for _, item := range contents {
		s.stores[c.task.Products[item.product].Store] = true
		for _, k := range c.serves[item.product] {
			s.dearestFor[k] = max(s.dearestFor[k], float64(price))
		}
	}
	improved = c.termImprovedBy(contents, price)
	if improved != noTerm {
		s.improving += float64(price) * float64(most)
	}
	return improved
}

// strippedCost bounds the cost of the stripped cart. Improved has, for each product, the term that gains from each
// further unit, or noTerm.
func (c *catalogue) strippedCost() (cost float64, improved []int) {
	all := purchases{dearestFor: make([]float64, len(c.task.Needs)), stores: map[string]bool{}}
	improved = make([]int, len(c.mostUnits))
	for p, most := range c.mostUnits {
		improved[p] = all.add(c, []content{{p, 1}}, c.price(p), most)
	}
	for b, most := range c.mostBundles {
		all.add(c, c.contents[b], c.bundlePrice(b), most)
	}

	cost = all.improving
	for _, line := range oldLines(c.task) { // the stripped cart of a replan keeps the old one's lines
		cost += float64(c.linePrice(line)) * float64(max(line.Quantity.OrOne(), line.Count.OrOne()))
	}
	for k, price := range all.dearestFor {
		cost += price * float64(c.task.Needs[k].Units())
	}
	if least := c.task.Budget.Min; least != nil {
		cost += float64(*least) + all.dearest
	}
	if c.maximizes(model.TermStores) {
		cost += all.dearest * float64(len(all.stores))
	}
	if c.maximizes(model.TermDeliveryDays) {
		cost += all.dearest
	}
	for _, rule := range c.task.Shipping {
		cost += float64(*rule.Fee)
	}
	return cost, improved
}

// termImprovedBy returns the first term that one more purchase moves, if it may move it for the better; or noTerm.
func (c *catalogue) termImprovedBy(contents []content, price int64) int {
	for k, term := range c.terms {
		improves, worsens := c.effectOn(term, contents, price)
		if improves {
			return k
		}
		if worsens {
			break
		}
	}
	return noTerm
}

// effectOn says how a purchase moves a term that grows with every unit. A bundle's products may move it both ways.
func (c *catalogue) effectOn(term model.Term, contents []content, price int64) (improves, worsens bool) {
	if term.Name == model.TermCost && price > 0 {
		return term.Sense == model.Maximize, term.Sense == model.Minimize
	}
	field, ok := summedField(term)
	if !ok {
		return false, false
	}
	for _, item := range contents {
		each, _ := c.task.Products[item.product].Measure(field)
		switch signed := each * term.Sense.Sign(); {
		case signed < 0:
			improves = true
		case signed > 0:
			worsens = true
		}
	}
	return improves, worsens
}

// goodsCeiling bounds the goods of a cart that costs at most cost. It errs upward by more than floats can.
func (c *catalogue) goodsCeiling(cost float64) float64 {
	beforeDiscount := func(paid float64, rate model.Number) float64 {
		if rate >= hundredPercent {
			return math.Inf(1)
		}
		return paid * float64(hundredPercent) / float64(hundredPercent-rate)
	}
	// Either amounts and caps count in full, and only the other coupons as a rate; or all count as a rate.
	byAmounts := beforeDiscount(cost+c.fixedDiscounts(), c.uncappedRate())
	byRates := beforeDiscount(cost, c.rate(anyCoupon))
	return min(byAmounts, byRates)*(1+floatMargin) + 1
}

// fixedDiscounts is the most that the coupons with an amount or a cap take together.
func (c *catalogue) fixedDiscounts() (sum float64) {
	for i := range c.task.Coupons {
		coupon := &c.task.Coupons[i]
		if most := mostPerUse(coupon); most != nil {
			sum += float64(*most) * float64(coupon.Copies())
		}
	}
	return sum
}
