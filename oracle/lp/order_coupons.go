package lp

import (
	"cmp"
	"math"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// couponRows is what the coupons that were added so far come to.
type couponRows struct {
	discounts []discount
	// used is by the coupon's id.
	used map[string]sum
	// consumed is the part of each product's price that counts toward thresholds, under consume.
	consumed []sum
}

// addCoupons gives what each coupon would take off by itself. Brand and store coupons come first, since under
// sequential their discounts lower a cart coupon's base.
func (o *order) addCoupons() []discount {
	rows := &couponRows{used: map[string]sum{}, consumed: make([]sum, len(o.loose))}
	for _, c := range o.task.Coupons {
		if !c.OnCart() {
			o.addCoupon(rows, &c, nil)
		}
	}
	var earlier sum
	if o.task.Stacking == model.Sequential {
		for _, d := range rows.discounts {
			earlier = append(earlier, d.off...)
		}
	}
	for _, c := range o.task.Coupons {
		if c.OnCart() {
			o.addCoupon(rows, &c, earlier)
		}
	}

	for _, c := range o.task.Coupons {
		for _, other := range c.Excludes {
			o.atMost(rows.used[c.ID].plus(1, rows.used[other]), 1)
		}
	}
	for p, consumed := range rows.consumed {
		if consumed != nil {
			o.atMost(consumed.minus(o.prices[p]), 0)
		}
	}
	return rows.discounts
}

// addCoupon shares a coupon's copies among its groups. Each base is lower by the earlier discounts.
func (o *order) addCoupon(rows *couponRows, c *model.Coupon, earlier sum) {
	var allUses sum
	for _, members := range o.groupsOf(c) {
		uses := o.addUses(c, members)
		if cmp.Or(o.task.Stacking, model.Consume) == model.Consume {
			o.consumeThreshold(rows, c, members, uses)
		}
		base := o.addBase(c, members, uses, earlier)
		rows.discounts = append(rows.discounts, discount{o.addDiscount(c, uses, base), members})
		allUses = append(allUses, uses...)
	}
	o.atMost(allUses, float64(c.Copies()))
	rows.used[c.ID] = o.any("used", allUses)
}

// groupsOf lists the products of each group that a coupon can be used on.
func (o *order) groupsOf(c *model.Coupon) (groups [][]int) {
	indexes := map[string]int{}
	for p := range o.task.Products {
		name, counts := c.Group(&o.task.Products[p])
		if !counts {
			continue
		}
		name = model.Fold(name)
		index, known := indexes[name]
		if !known {
			index = len(groups)
			indexes[name] = index
			groups = append(groups, nil)
		}
		groups[index] = append(groups[index], p)
	}
	return groups
}

// addUses gives how often a coupon is used on one group. A percentage is used on it at most once.
func (o *order) addUses(c *model.Coupon, members []int) sum {
	most := c.Copies()
	if c.Percent != nil {
		most = min(most, 1)
	}
	group, _ := c.Group(&o.task.Products[members[0]])
	return o.explain(o.integer("uses", float64(most)), "of the coupon %q on %q", c.ID, cmp.Or(group, "the cart"))
}

// consumeThreshold takes the threshold of each use out of the prices of the group's products.
func (o *order) consumeThreshold(rows *couponRows, c *model.Coupon, members []int, uses sum) {
	var parts sum
	for _, p := range members {
		part := o.continuous("backs", o.most(o.prices[p]))
		parts = append(parts, part...)
		rows.consumed[p] = append(rows.consumed[p], part...)
	}
	o.atLeast(parts.plus(-float64(c.Threshold), uses), 0)
}

// addBase gives what is spent on the group, less the earlier discounts, or 0 where the coupon is not used. A base in
// use is at least a cent, and reaches the threshold once for each use.
func (o *order) addBase(c *model.Coupon, members []int, uses, earlier sum) sum {
	var spent sum
	for _, p := range members {
		spent = append(spent, o.prices[p]...)
	}
	isUsed := o.any("in_use", uses)
	base := o.continuous("base", o.most(spent))
	o.atMostUnless(isUsed, base, 0)
	o.atMostIf(isUsed, base.minus(spent).plus(1, earlier), 0)
	o.atMostIf(isUsed, spent.minus(earlier).minus(base), 0)
	o.atLeast(base.minus(isUsed), 0)
	o.atLeast(base.plus(-float64(c.Threshold), uses), 0)
	return base
}

// addDiscount gives a coupon's amount for each use, but no more than the base, or else its percentage, up to its cap.
func (o *order) addDiscount(c *model.Coupon, uses, base sum) sum {
	switch {
	case c.Amount != nil && *c.Amount <= c.Threshold: // the base reaches the threshold, and so the amount
		return uses.times(float64(*c.Amount))
	case c.Amount != nil:
		return o.addLesser(base, uses.times(float64(*c.Amount)))
	case c.Cap != nil:
		return o.addLesser(o.addPercentage(base, *c.Percent), uses.times(float64(*c.Cap)))
	default:
		return o.addPercentage(base, *c.Percent)
	}
}

// addPercentage rounds as the task says, to no more than the base. The fraction is in its lowest terms, to keep the coefficients small.
func (o *order) addPercentage(base sum, percent model.Number) sum {
	const whole = int64(wholePercent * model.One)
	divisor := solver.GCD(int64(percent), whole)
	numerator := float64(int64(percent) / divisor)
	unit := o.roundingUnit()
	denominator := float64(whole/divisor) * unit
	var half float64
	if o.task.Rounding.Mode == model.RoundHalfUp {
		half = math.Floor(denominator / 2)
	}
	share := o.integer("share", math.Floor((o.most(base)*numerator+half)/denominator))
	remainder := base.times(numerator).plus(-denominator, share)
	o.atLeast(remainder, -half)
	o.atMost(remainder, denominator-1-half)
	if half > 0 && unit > 1 {
		return o.addLesser(share.times(unit), base)
	}
	return share.times(unit)
}

func (o *order) roundingUnit() float64 {
	return float64(*cmp.Or(o.task.Rounding.Unit, new(model.Cent)))
}

// addLesser gives the lesser of a discount and its limit.
func (o *order) addLesser(unlimited, limit sum) sum {
	off := o.integer("off", min(o.most(unlimited), o.most(limit)))
	isLimited := o.binary("limited")
	o.atMost(off.minus(unlimited), 0)
	o.atMost(off.minus(limit), 0)
	o.atMostUnless(isLimited, unlimited.minus(off), 0)
	o.atMostIf(isLimited, limit.minus(off), 0)
	return off
}
