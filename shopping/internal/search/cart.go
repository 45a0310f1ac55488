package search

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// shortfallWeight makes a cart that falls short of a threshold dearer than one that passes it by as much.
const shortfallWeight = 2

// energy is what simulated annealing minimises: a cart's total, and a penalty for falling short.
func energy(cost, shortfall int64) int64 { return cost + shortfallWeight*shortfall }

// cart is the state of the local search. It keeps its sums up to date, so that it is priced quickly after each move.
// It may fall short of its coupons' thresholds, of budget.min, and of the other rules that it knows.
type cart struct {
	tables priceTables

	// units has the product of each loose unit, and count their number by product.
	units []int32
	count []int64
	// unitPrice is by product, at its count. offTier counts the products whose count no tier allows.
	unitPrice []int64
	offTier   int64
	gauges    gauges
	// fine is the shortfall for each product that is off its tiers, and for each usual unit of the gauges' strain.
	fine float64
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

func newCart(tables priceTables, gauges gauges) cart {
	redemptions := len(tables.redemptions)
	return cart{
		tables:    tables,
		count:     make([]int64, len(tables.price)),
		gauges:    gauges,
		unitPrice: slices.Clone(tables.price),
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
	c.offTier = 0
	c.gauges.reset()
	for _, sums := range [][]int64{c.count, c.subtotal, c.purchases, c.base, c.times, c.uses} {
		clear(sums)
	}
}

// addBundles adds some copies of a bundle, or units in sets. They count toward free shipping, and toward no coupon.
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
	price, store := by*c.unitPrice[p], c.tables.store[p]
	if c.tables.tiers[p] != nil {
		price = c.changeTier(p, by)
	}
	if c.gauges.all != nil {
		c.gauges.change(p, by)
	}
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

// changeTier prices a product for a change in its count, and returns how much more its units then cost.
func (c *cart) changeTier(p int32, by int64) int64 {
	tiers, before, after := c.tables.tiers[p], c.count[p], c.count[p]+by
	isOff := func(units int64) bool {
		return units > 0 && !slices.ContainsFunc(tiers, func(own tier) bool { return own.allows(units) })
	}
	if isOff(before) {
		c.offTier--
	}
	if isOff(after) {
		c.offTier++
	}
	spent := before * c.unitPrice[p]
	c.unitPrice[p] = tiers[0].price
	for _, own := range tiers {
		if own.least <= after {
			c.unitPrice[p] = own.price
		}
	}
	return after*c.unitPrice[p] - spent
}

// isFined holds if the cart breaks a rule whose shortfall is not in money.
func (c *cart) isFined() bool { return c.offTier > 0 || c.gauges.broken > 0 }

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

// price gives the total, and how far the cart falls short of its thresholds and other rules. The flows are dear, so
// they are left out where the energy passes limit anyway. Both results may then be understated.
func (c *cart) price(limit int64) (cost, shortfall int64) {
	t := &c.tables
	discounts, thresholds, shortfall := c.priceCoupons()
	cost = max(0, c.goods-discounts)
	fees, broken := c.priceShipping()
	cost += fees
	if c.isFined() {
		fines, _ := solver.Whole(min(c.fine*(c.gauges.strain+float64(c.offTier)), float64(maxTotal)), maxTotal)
		broken += max(1, fines)
	}
	if t.maySpill && energy(cost, shortfall+broken) <= limit && c.isOverloaded() {
		borne := c.maxFlow(func(r int32) int64 { return c.discount[r] })
		cost += min(discounts, c.goods) - borne
	}
	broken += max(0, t.budgetMin-cost)
	if t.consumes && len(c.active) > 1 {
		shortfall = max(shortfall, thresholds-c.goods)
		if energy(cost, shortfall+broken) <= limit {
			reached := c.maxFlow(func(r int32) int64 { return c.times[r] * t.redemptions[r].threshold })
			shortfall = max(shortfall, thresholds-reached)
		}
	}
	return cost, shortfall + broken
}

// priceShipping gives the fees, and what the stores lack of their least orders. The coupons must have been priced.
func (c *cart) priceShipping() (fees, shortfall int64) {
	for i := range c.tables.fees {
		fee := &c.tables.fees[i]
		if c.purchases[fee.store] == 0 {
			continue
		}
		subtotal := c.subtotal[fee.store]
		shortfall += max(0, fee.minOrder-subtotal)
		if fee.afterCoupons && subtotal >= fee.freeFrom {
			subtotal -= c.discountsAt(fee.store)
		}
		if subtotal < fee.freeFrom {
			fees += fee.amount
		}
	}
	return fees, shortfall
}

// discountsAt adds up those that have goods of a store in their base.
func (c *cart) discountsAt(store int32) (sum int64) {
	t := &c.tables
	for _, r := range c.active {
		coupon := t.redemptions[r].coupon
		if slices.ContainsFunc(c.units, func(p int32) bool { return t.store[p] == store && t.redemptionOf(p, coupon) == r }) {
			sum += c.discount[r]
		}
	}
	return sum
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
		if terms.rounded != nil {
			share = min(share, terms.rounded.of(share))
		} else if terms.percent < int64(hundredPercent) {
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
		f.left[place] = c.unitPrice[p]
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
