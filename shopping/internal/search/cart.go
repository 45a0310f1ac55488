package search

import "slices"

// shortfallWeight makes a cart that falls short of a threshold dearer than one that passes it by as much.
const shortfallWeight = 2

// energy is what simulated annealing minimises: a cart's total, and a penalty for falling short.
func energy(cost, shortfall int64) int64 { return cost + shortfallWeight*shortfall }

// cart is the state of the local search. It keeps its sums up to date, so that it is priced quickly after each move.
// It may fall short of its coupons' thresholds and of budget.min.
type cart struct {
	tables priceTables

	// units has the product of each loose unit, and count their number by product.
	units []int32
	count []int64
	// goods is the price of the units and the bundles.
	goods int64
	// By store: the price, and the number of units and bundles.
	subtotal, purchases []int64
	// By redemption: its base, its uses, and its discount as last priced.
	base, times, discount []int64
	// uses is by coupon.
	uses []int64
	// active lists the redemptions in use, in order, so that those on the cart come last.
	active []int32
	// flow is maxFlow's scratch.
	flow flow
}

func newCart(tables priceTables) cart {
	redemptions := len(tables.redemptions)
	return cart{
		tables:    tables,
		count:     make([]int64, len(tables.price)),
		subtotal:  make([]int64, tables.stores),
		purchases: make([]int64, tables.stores),
		base:      make([]int64, redemptions),
		times:     make([]int64, redemptions),
		discount:  make([]int64, redemptions),
		uses:      make([]int64, tables.coupons),
	}
}

// empty takes everything out.
func (c *cart) empty() {
	c.units = c.units[:0]
	c.active = c.active[:0]
	c.goods = 0
	for _, sums := range [][]int64{c.count, c.subtotal, c.purchases, c.base, c.times, c.uses} {
		clear(sums)
	}
}

// addBundles adds some copies of a bundle. They count toward free shipping, and toward no coupon.
func (c *cart) addBundles(store int32, price, copies int64) {
	c.goods += copies * price
	c.subtotal[store] += copies * price
	c.purchases[store] += copies
}

func (c *cart) addUnit(p int32) {
	c.units = append(c.units, p)
	c.changeCount(p, 1)
}

// removeUnit moves the last unit into the place of the one that goes.
func (c *cart) removeUnit(place int) {
	last := len(c.units) - 1
	c.changeCount(c.units[place], -1)
	c.units[place] = c.units[last]
	c.units = c.units[:last]
}

func (c *cart) replaceUnit(place int, p int32) {
	c.changeCount(c.units[place], -1)
	c.units[place] = p
	c.changeCount(p, 1)
}

func (c *cart) changeCount(p int32, by int64) {
	price, store := by*c.tables.price[p], c.tables.store[p]
	c.count[p] += by
	c.goods += price
	c.subtotal[store] += price
	c.purchases[store] += by
	for _, r := range c.tables.redemptionsOf(p) {
		if r >= 0 { // not absent
			c.base[r] += price
		}
	}
}

// mayUse reports whether the copies and the exclusions allow one more use of a redemption.
func (c *cart) mayUse(r int32) bool {
	terms := &c.tables.redemptions[r]
	if c.times[r] >= terms.mostTimes || c.uses[terms.coupon] >= terms.copies {
		return false
	}
	for _, other := range c.tables.excluded[terms.coupon] {
		if c.uses[other] > 0 {
			return false
		}
	}
	return true
}

func (c *cart) changeUses(r int32, by int64) {
	c.times[r] += by
	c.uses[c.tables.redemptions[r].coupon] += by
	place, wasActive := slices.BinarySearch(c.active, r)
	if !wasActive {
		c.active = slices.Insert(c.active, place, r)
	} else if c.times[r] == 0 {
		c.active = slices.Delete(c.active, place, place+1)
	}
}

// price gives the total, and how far the cart falls short of its thresholds and of budget.min. The flows are dear, so
// they are left out where the energy passes limit anyway. Both results may then be understated.
func (c *cart) price(limit int64) (cost, shortfall int64) {
	t := &c.tables
	discounts, thresholds, shortfall := c.priceCoupons()
	cost = max(0, c.goods-discounts)
	for _, fee := range t.fees {
		if c.purchases[fee.store] > 0 && c.subtotal[fee.store] < fee.freeFrom {
			cost += fee.amount
		}
	}
	if t.maySpill && energy(cost, shortfall) <= limit && c.isOverloaded() {
		borne := c.maxFlow(func(r int32) int64 { return c.discount[r] })
		cost += min(discounts, c.goods) - borne
	}
	underBudget := max(0, t.budgetMin-cost)
	if t.consumes && len(c.active) > 1 {
		shortfall = max(shortfall, thresholds-c.goods)
		if energy(cost, shortfall+underBudget) <= limit {
			reached := c.maxFlow(func(r int32) int64 { return c.times[r] * t.redemptions[r].threshold })
			shortfall = max(shortfall, thresholds-reached)
		}
	}
	return cost, shortfall + underBudget
}

// priceCoupons adds up the active redemptions, each by itself. One that falls short is priced as if it did not.
func (c *cart) priceCoupons() (discounts, thresholds, shortfall int64) {
	var earlier int64
	for _, r := range c.active {
		terms, base := &c.tables.redemptions[r], c.base[r]
		if terms.onCart && c.tables.sequential {
			base -= earlier
		}
		needed := c.times[r] * terms.threshold
		thresholds += needed
		shortfall += max(0, max(1, needed)-base) // even a threshold of 0 needs a cent
		share := max(base, needed)
		if terms.percent < int64(hundredPercent) {
			share = fractionOf(share, terms.percent, int64(hundredPercent))
		}
		c.discount[r] = min(share, c.times[r]*terms.perUse)
		discounts += c.discount[r]
		if !terms.onCart {
			earlier = discounts
		}
	}
	return discounts, thresholds, shortfall
}

// isOverloaded is false if the discounts fit when each is spread evenly over its base.
func (c *cart) isOverloaded() bool {
	var load float64
	for _, r := range c.active {
		load += float64(c.discount[r]) / float64(max(1, c.base[r]))
	}
	return load > 1
}

// maxFlow is how much of the active redemptions' demands the units in their bases can meet at once.
func (c *cart) maxFlow(demand func(r int32) int64) (sum int64) {
	t, f := &c.tables, &c.flow
	f.reset(len(c.units), len(c.active))
	for place, p := range c.units {
		f.left[place] = t.price[p]
		for k, r := range c.active {
			if t.redemptionOf(p, t.redemptions[r].coupon) == r {
				f.sources[k] = append(f.sources[k], place)
			}
		}
	}
	for k, r := range c.active {
		sum += f.meet(k, demand(r))
	}
	return sum
}
