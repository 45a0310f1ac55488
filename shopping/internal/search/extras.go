package search

import (
	"fmt"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// limitExtras bounds the units of each product, where extras would allow any number.
//
// Take a best cart, and make a plain one of it: drop its coupons, and then the extra units and bundles that no term
// is the better for, but for enough to reach budget.min and to keep each store and delivery time. The plain cart is
// no worse in any term before cost, so it costs no less than the best one; or, if cost is no term, it is a best cart
// itself. That bounds the cost of some best cart, as budget.max does. Coupons take at most a fixed sum and a
// percentage, so the price of its goods is bounded too.
func (c *catalogue) limitExtras() error {
	cost, greedy := c.plainCost()
	if most := c.task.Budget.Max; most != nil {
		cost = min(cost, float64(*most))
	}
	c.limitGoods(cost, func(p int) int64 {
		if greedy[p] < 0 { // more than one spare unit changes nothing
			return c.wanted[p] + 1 + c.planned(p)
		}
		return unlimited
	})
	return c.refuseUnlimited(greedy)
}

// limitGoods bounds the units by what a cart of some cost can hold. Free gives the bound of a product without a price.
func (c *catalogue) limitGoods(cost float64, free func(p int) int64) {
	if ceiling, ok := solver.Whole(c.goodsCeiling(cost), int64(model.MaxTotal)); ok {
		c.ceiling = ceiling
	}
	for b, most := range c.mostPacks {
		if price := int64(*c.task.Bundles[b].Price); c.ceiling > 0 && price > 0 {
			c.mostPacks[b] = min(most, c.ceiling/price)
		}
	}
	packed := make([]int64, len(c.most))
	for b, contents := range c.contents {
		for _, item := range contents {
			packed[item.product] = min(packed[item.product]+item.units*c.mostPacks[b], int64(model.MaxTotal))
		}
	}
	for p := range c.most {
		loose := int64(unlimited)
		switch price := c.price(p); {
		case price > 0 && c.ceiling > 0:
			loose = c.ceiling / price
		case price == 0:
			loose = free(p)
		}
		if loose != unlimited {
			c.most[p] = min(c.most[p], loose+packed[p])
		}
	}
}

func (c *catalogue) refuseUnlimited(greedy []int) error {
	for p, most := range c.most {
		if k := greedy[p]; most == unlimited && k >= 0 {
			return termError(k, c.terms[k], fmt.Sprintf(
				"the objective is unbounded if %q can be bought, as each extra unit improves it; give the product a stock, or set budget.max", c.task.Products[p].ID))
		}
	}
	switch p := slices.Index(c.most, unlimited); {
	case p < 0:
		return nil
	case c.uncappedRate() < whole:
		return productError(p, "so many extra units could be of use that their price cannot be computed exactly; give the product a stock, or percent coupons a cap")
	default:
		return productError(p, "coupons without a cap may add up to 100%, so no number of extra units is too many; give the product a stock, or the coupons a cap")
	}
}

// plainCost bounds the cost of the plain cart. Greedy has, for each product, the term that gains from each further
// unit, or -1.
func (c *catalogue) plainCost() (cost float64, greedy []int) {
	greedy = make([]int, len(c.most))
	dearest := make([]float64, len(c.task.Needs))
	var dearestOfAll float64
	stores := map[string]bool{}
	consider := func(contents []content, price, most int64) (term int) {
		if most == 0 {
			return -1
		}
		dearestOfAll = max(dearestOfAll, float64(price))
		for _, item := range contents {
			stores[c.task.Products[item.product].Store] = true
			for _, k := range c.serves[item.product] {
				dearest[k] = max(dearest[k], float64(price))
			}
		}
		if term = c.gainsFrom(contents, price); term >= 0 {
			cost += float64(price) * float64(most)
		}
		return term
	}
	for p, most := range c.most {
		greedy[p] = consider([]content{{p, 1}}, c.price(p), most)
	}
	for b, most := range c.mostPacks {
		consider(c.contents[b], int64(*c.task.Bundles[b].Price), most)
	}
	for _, l := range oldLines(c.task) { // the plain cart of a replan keeps the old one's lines
		cost += float64(c.priceOf(l)) * float64(max(l.Quantity.OrOne(), l.Count.OrOne()))
	}
	for k := range dearest {
		cost += dearest[k] * float64(c.task.Needs[k].Units())
	}
	if least := c.task.Budget.Min; least != nil {
		cost += float64(*least) + dearestOfAll
	}
	if c.maximizes(model.TermStores) {
		cost += dearestOfAll * float64(len(stores))
	}
	if c.maximizes(model.TermDeliveryDays) {
		cost += dearestOfAll
	}
	for _, rule := range c.task.Shipping {
		cost += float64(*rule.Fee)
	}
	return cost, greedy
}

// gainsFrom returns the first term that one more purchase moves, if it moves it for the better; or -1.
func (c *catalogue) gainsFrom(contents []content, price int64) int {
	for k, term := range c.terms {
		var worsens, improves bool
		if field, ok := term.Name.Field(); ok && term.Name != model.TermDeliveryDays {
			for _, item := range contents {
				each, _ := c.task.Products[item.product].Measure(field)
				worsens, improves = worsens || each*term.Sense.Sign() > 0, improves || each*term.Sense.Sign() < 0
			}
		} else if term.Name == model.TermCost && price > 0 {
			worsens, improves = term.Sense == model.Minimize, term.Sense == model.Maximize
		}
		if improves {
			return k
		}
		if worsens {
			break
		}
	}
	return -1
}

// goodsCeiling bounds the goods of a cart that costs at most cost. It errs upward by more than floats can.
func (c *catalogue) goodsCeiling(cost float64) float64 {
	ceiling := math.Inf(1)
	if rate := c.uncappedRate(); rate < whole {
		fixed := 0.0
		for i := range c.task.Coupons {
			coupon := &c.task.Coupons[i]
			for _, each := range []*model.Money{coupon.Amount, coupon.Cap} {
				if each != nil {
					fixed += float64(*each) * float64(coupon.Copies())
				}
			}
		}
		ceiling = (cost + fixed) * float64(whole) / float64(whole-rate)
	}
	if rate := c.rate(func(*model.Coupon) bool { return true }); rate < whole {
		ceiling = min(ceiling, cost*float64(whole)/float64(whole-rate))
	}
	return ceiling*(1+1e-6) + 1
}

// uncappedRate is the most that the percent coupons without a cap take of any one product's price.
func (c *catalogue) uncappedRate() (most model.Number) {
	for p := range c.task.Products {
		most = max(most, c.rate(func(coupon *model.Coupon) bool {
			if coupon.Percent == nil || coupon.Cap != nil || coupon.Copies() == 0 {
				return false
			}
			_, applies := coupon.Group(&c.task.Products[p])
			return applies
		}))
	}
	return most
}
