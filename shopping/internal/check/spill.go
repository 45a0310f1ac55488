package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// discount is what a use would take off by itself.
type discount struct {
	use    *use
	amount model.Money
}

// deduction is some discounts together. The goods bear a part of them, and the rest is unused.
type deduction struct {
	discounts     []discount
	borne, unused model.Money
}

// deduct lays as much of the discounts as it can on the loose units in their bases, with no unit bearing more than its
// price: a maximum flow.
func (c *cart) deduct(discounts []discount) deduction {
	bases := make([][]int, len(discounts))
	for i, d := range discounts {
		bases[i] = d.use.members
	}
	bearing := c.centsFor(bases)
	result := deduction{discounts: discounts}
	for i, d := range discounts {
		borne := model.Money(bearing.give(i, int64(d.amount)))
		result.borne += borne
		result.unused += d.amount - borne
	}
	return result
}

// centsFor offers the price of each holding's loose units to the bases that hold it.
func (c *cart) centsFor(bases [][]int) *flow {
	cents := make([]int64, len(c.holdings))
	for i := range c.holdings {
		cents[i] = int64(c.holdings[i].spend())
	}
	return newFlow(cents, bases)
}

// charge bills each discount in full, and then takes back what is unused.
func (d deduction) charge(in *model.Inspection) {
	for _, each := range d.discounts {
		u := each.use
		in.Charge(model.Charge{Kind: model.ChargeCoupon, Name: u.coupon.ID, Group: u.group, Count: model.Count(u.times), Amount: -each.amount})
	}
	if d.unused > 0 {
		in.Charge(model.Charge{Kind: model.ChargeUnused, Amount: d.unused})
	}
}

// bearsAll is true only if the goods can bear every valid choice among some uses, each made up to its times.
func (c *cart) bearsAll(uses []use) bool {
	if c.consumes() && !slices.ContainsFunc(uses, func(u use) bool { return !u.sameAnywhere() }) {
		return true // each amount fits on the cents that back its threshold
	}
	// Spread each discount evenly over its base, in parts of the price that are rounded up.
	const whole = 1000
	load := make([]model.Money, len(c.holdings))
	for _, u := range uses {
		if u.base == 0 || u.times == 0 {
			continue
		}
		parts := (u.takes(u.base, c.task.Rounding)*whole + u.base - 1) / u.base
		for _, h := range u.members {
			load[h] += parts
		}
	}
	return !slices.ContainsFunc(load, func(parts model.Money) bool { return parts > whole })
}
