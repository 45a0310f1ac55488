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

// isOpenEnded holds where the needs do not bound the units: with extras, or a need that has no max.
func isOpenEnded(task *model.Task) bool {
	return task.Extras || slices.ContainsFunc(task.Needs, func(need model.Need) bool { return need.Range != nil && need.Range.Max == nil })
}

// limitExtras bounds the units of each product in an order that is open-ended. It is a dominance argument.
//
// Take a best cart, and strip it: drop its coupons, and then the purchases that no term is the better for, but for
// those that stripped.go keeps, so that it still holds. The stripped cart is no worse in any term before cost, so it
// costs no less than the best one; or, if cost is no term, it is a best cart itself. That bounds the cost of some best
// cart, as budget.max does. Coupons take at most a fixed sum and a percentage, so the price of its goods is bounded too.
// Units that cost nothing are then stripped in the same way, with all others kept.
func (c *catalogue) limitExtras() error {
	cost := c.strippedCost()
	if most := c.task.Budget.Max; most != nil && c.budgetWaivers() == nil {
		cost = min(cost, float64(*most))
	}
	c.limitGoods(cost)
	c.limitUnits(c.mostFreeUnits())
	return c.refuseUnlimited()
}

// limitGoods bounds the bundles, and the units that have a price, by what a cart of some cost can hold.
func (c *catalogue) limitGoods(cost float64) {
	if ceiling, ok := solver.Whole(c.goodsCeiling(cost), maxTotal); ok {
		c.ceiling = ceiling
	}
	for b, most := range c.mostBundles {
		if price := c.leastBundlePrice(b); c.ceiling > 0 && price > 0 {
			c.mostBundles[b] = min(most, c.ceiling/price)
		}
	}
	c.limitUnits(func(int, tier) int64 { return unlimited })
	c.boundByLimits()
}

// limitUnits bounds each product by the ceiling and its bundles. mostIfFree gives the bound of a tier whose price is 0.
func (c *catalogue) limitUnits(mostIfFree func(p int, own tier) int64) {
	bundled := c.mostBundled()
	for p, sale := range c.sales {
		var loose int64
		for _, own := range sale.tiers {
			most := own.most
			if own.price == 0 {
				most = min(most, mostIfFree(p, own))
			} else if c.ceiling > 0 {
				most = min(most, c.ceiling/own.price)
			}
			loose = max(loose, most)
		}
		c.mostUnits[p] = min(c.mostUnits[p], cappedSum(loose, bundled[p]))
	}
}

// mostBundled bounds each product's units in bundles and sets.
func (c *catalogue) mostBundled() []int64 {
	bundled := make([]int64, len(c.mostUnits))
	for b, contents := range c.contents {
		for _, item := range contents {
			bundled[item.product] = min(bundled[item.product]+item.units*c.mostBundles[b], maxTotal)
		}
	}
	for p, own := range c.sales {
		for _, b := range own.sets {
			bundled[p] = min(bundled[p]+int64(c.task.Bundles[b].Units)*c.mostBundles[b], maxTotal)
		}
	}
	return bundled
}

// refuseUnlimited says why some product still has no bound, if one has none.
func (c *catalogue) refuseUnlimited() error {
	first := slices.Index(c.mostUnits, unlimited)
	if first < 0 {
		return nil
	}
	for p, most := range c.mostUnits {
		if most != unlimited {
			continue
		}
		if slices.ContainsFunc(c.tallies, func(t *tally) bool { return c.needsBalancing(t) && t.amountOf(p) != 0 }) {
			return productError(p, "a limit adds up amounts of both signs, so that it sets no bound on this product's units; give the product a stock")
		}
		tiers := c.sales[p].tiers
		if k := c.termImprovedBy([]content{{p, 1}}, tiers[len(tiers)-1].price); k != noTerm {
			remedy := "give the product a stock"
			if c.task.Budget.Max == nil {
				remedy += ", or set budget.max"
			}
			return termError(k, c.terms[k], fmt.Sprintf("the objective is unbounded if %q can be bought, as each extra unit improves it; %s", c.task.Products[p].ID, remedy))
		}
	}
	if c.uncappedRate() < hundredPercent {
		return productError(first, "so many extra units could be of use that their price cannot be computed exactly; give the product a stock, or percent coupons a cap")
	}
	return productError(first, "coupons without a cap may add up to 100%, so no number of extra units is too many; give the product a stock, or the coupons a cap")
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
	if term.Name == model.TermCost {
		return price > 0 && term.Sense == model.Maximize, price > 0 && term.Sense == model.Minimize
	}
	for _, item := range contents {
		gain := c.gainOf(term, item.product)
		improves = improves || gain > 0
		worsens = worsens || gain < 0
	}
	return improves, worsens
}

// gainOf is how much a unit improves a term that is a sum over the units. It is 0 for any other term.
func (c *catalogue) gainOf(term model.Term, p int) int64 {
	if field, ok := summedField(term); ok {
		each, _ := c.task.Products[p].Measure(field)
		return -int64(each * term.Sense.Sign())
	}
	if t := c.termTally(term); t != nil {
		return t.amountOf(p)
	}
	return 0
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

// fixedDiscounts is the most that the coupons with an amount or a cap take together, and that rounding adds to the others.
func (c *catalogue) fixedDiscounts() (sum float64) {
	for i := range c.task.Coupons {
		coupon := &c.task.Coupons[i]
		perUse := centsOr(mostPerUse(coupon), portionOf(coupon, c.task.Rounding).mostRaise())
		sum += float64(perUse) * float64(coupon.Copies())
	}
	return sum
}
