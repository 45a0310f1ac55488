package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// discount is what a use would take off by itself.
type discount struct {
	*use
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
		bases[i] = d.members
	}
	bearing := c.shareCents(bases)
	result := deduction{discounts: discounts}
	for i, d := range discounts {
		borne := model.Money(bearing.give(i, int64(d.amount)))
		result.borne += borne
		result.unused += d.amount - borne
	}
	return result
}

// shareCents offers the price of each line's loose units to the bases that hold it.
func (c *cart) shareCents(bases [][]int) *sharing {
	cents := make([]int64, len(c.lines))
	for i := range c.lines {
		cents[i] = int64(c.lines[i].spend())
	}
	return newSharing(cents, bases)
}

// charge bills each discount in full, and then takes back what is unused.
func (d deduction) charge(in *model.Inspection) {
	for _, each := range d.discounts {
		in.Charge(model.Charge{Kind: model.ChargeCoupon, Name: each.ID, Group: each.group, Count: model.Count(each.times), Amount: -each.amount})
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
	load := make([]model.Money, len(c.lines))
	for _, u := range uses {
		if u.base == 0 || u.times == 0 {
			continue
		}
		parts := (u.takes(u.base)*whole + u.base - 1) / u.base
		for _, l := range u.members {
			load[l] += parts
		}
	}
	return !slices.ContainsFunc(load, func(parts model.Money) bool { return parts > whole })
}
