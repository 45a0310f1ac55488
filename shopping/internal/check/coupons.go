package check

import (
	"math/bits"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// use is a coupon used some times on one group. A brand or store coupon with no group has yet to get one.
type use struct {
	coupon *model.Coupon
	group  string
	times  int64
	// members are the cart's holdings that make up the base.
	members []int
	base    model.Money
}

func (u *use) lacksGroup() bool { return !u.coupon.OnCart() && u.group == "" }

// refusal is a fault of this use.
func (u *use) refusal(code fault.Code) *model.Fault {
	return &model.Fault{Code: code, Coupon: u.coupon.ID, Group: u.group}
}

// readCoupons looks up the plan's coupons and their groups.
func (c *cart) readCoupons() (uses []use) {
	for k, line := range c.plan.Coupons {
		i, exists := c.coupons[line.Coupon]
		if !exists {
			c.misnamed.Add(model.Fault{Code: fault.NoSuchCoupon, Lines: []int{c.couponLine(k)}, Coupon: line.Coupon})
			continue
		}
		coupon, group := &c.task.Coupons[i], line.Group
		if coupon.OnCart() || model.Fold(group) == "" {
			group = ""
		}
		if group != "" && !c.hasGroup(coupon.Scope, group) {
			c.misnamed.Add(model.Fault{Code: fault.NoSuchGroup, Lines: []int{c.couponLine(k)}, Coupon: coupon.ID, Scope: coupon.Scope, Group: group})
			continue
		}
		uses = withUse(uses, c.newUse(coupon, group, min(line.Count.OrOne(), mostTimes)))
	}
	return uses
}

// mostTimes is over any coupon's limit, and keeps the sum of a plan's lines within an int64.
const mostTimes = 1e12

// hasGroup reports whether the catalogue has a brand or a store.
func (c *cart) hasGroup(scope model.Scope, name string) bool {
	onEverything := model.Coupon{Scope: scope}
	folded := model.Fold(name)
	inGroup := func(p *model.Product) bool {
		group, _ := onEverything.Group(p)
		return model.Fold(group) == folded
	}
	// The cart is far shorter than the catalogue, and mostly has it.
	return slices.ContainsFunc(c.holdings, func(h holding) bool { return inGroup(h.product) }) ||
		slices.ContainsFunc(c.task.Products, func(p model.Product) bool { return inGroup(&p) })
}

func (c *cart) newUse(coupon *model.Coupon, group string, times int64) use {
	u := use{coupon: coupon, group: group, times: times}
	for i, h := range c.holdings {
		name, counts := coupon.Group(h.product)
		if counts && model.Fold(name) == model.Fold(group) {
			u.members = append(u.members, i)
			u.base += h.spend()
		}
	}
	return u
}

// withUse is a copy of uses with one more, which is merged with one of the same coupon and group.
func withUse(uses []use, u use) []use {
	uses = slices.Clone(uses)
	for i := range uses {
		if uses[i].coupon == u.coupon && model.Fold(uses[i].group) == model.Fold(u.group) {
			uses[i].times += u.times
			return uses
		}
	}
	return append(uses, u)
}

// checkCounts applies the rules that do not depend on groups: count and excludes.
func checkCounts(uses []use) *model.Fault {
	times := map[string]int64{}
	for _, u := range uses {
		times[u.coupon.ID] += u.times
	}
	for _, u := range uses {
		id, limit := u.coupon.ID, int64(u.coupon.Copies())
		if times[id] > limit {
			return &model.Fault{Code: fault.CouponOverused, Coupon: id, Count: fault.AtMost(times[id], limit)}
		}
		for _, other := range u.coupon.Excludes {
			if times[other] > 0 {
				return &model.Fault{Code: fault.CouponExcluded, Coupon: id, Others: []string{other}}
			}
		}
	}
	return nil
}

// discounts gives what each use takes off, or why the uses cannot be made together. Brand and store coupons go first.
func (c *cart) discounts(uses []use) (discounts []discount, refusal *model.Fault) {
	var offGroups model.Money
	for i := range uses {
		u := &uses[i]
		if u.coupon.OnCart() {
			continue
		}
		refusal = u.checkBase(u.base)
		if refusal != nil {
			return nil, refusal
		}
		amount := u.takes(u.base, c.task.Rounding)
		discounts = append(discounts, discount{u, amount})
		offGroups += amount
	}
	for i := range uses {
		u := &uses[i]
		if !u.coupon.OnCart() {
			continue
		}
		base := u.base
		if c.task.Stacking == model.Sequential {
			base = max(0, base-offGroups)
		}
		refusal = u.checkBase(base)
		if refusal != nil {
			return nil, refusal
		}
		discounts = append(discounts, discount{u, u.takes(base, c.task.Rounding)})
	}
	if c.consumes() {
		refusal = c.checkBacking(uses)
		if refusal != nil {
			return nil, refusal
		}
	}
	return discounts, nil
}

func (c *cart) consumes() bool { return c.task.Stacking == "" || c.task.Stacking == model.Consume }

// checkBase applies the rules of one use by itself.
func (u *use) checkBase(base model.Money) (refusal *model.Fault) {
	threshold := u.coupon.Threshold
	switch {
	case u.coupon.Percent != nil && u.times > 1:
		refusal = u.refusal(fault.PercentRepeated)
		refusal.Count = fault.AtMost(u.times, 1)
	case base == 0:
		refusal = u.refusal(fault.CouponWithoutBase)
	case base/model.Money(u.times) < threshold:
		refusal = u.refusal(fault.BelowThreshold)
		refusal.Money = fault.AtLeast(base, threshold)
		refusal.Count = fault.AtMost(u.times, int64(base/threshold))
	}
	return refusal
}

// takes is the discount on a base.
func (u *use) takes(base model.Money, rounding model.Rounding) model.Money {
	coupon := u.coupon
	if coupon.Percent == nil {
		if *coupon.Amount > base/model.Money(u.times) {
			return base
		}
		return *coupon.Amount * model.Money(u.times)
	}
	off := min(base, percentOf(base, *coupon.Percent, rounding))
	if coupon.Cap != nil {
		return min(off, *coupon.Cap)
	}
	return off
}

func percentOf(base model.Money, percent model.Number, rounding model.Rounding) model.Money {
	const whole = uint64(100 * model.One)
	high, low := bits.Mul64(uint64(base), uint64(percent))
	cents, fraction := bits.Div64(high, low, whole)
	unit := uint64(model.Cent)
	if rounding.Unit != nil {
		unit = uint64(*rounding.Unit)
	}
	over := cents % unit
	// What is over comes to over + fraction/whole cents. Twice that, rounded down, reaches the unit just if twice that does.
	if rounding.Mode == model.RoundHalfUp && 2*over+2*fraction/whole >= unit {
		cents += unit
	}
	return model.Money(cents - over)
}

// checkBacking applies consume: each cent spent backs at most one threshold.
func (c *cart) checkBacking(uses []use) *model.Fault {
	if len(uses) < 2 {
		return nil
	}
	bases := make([][]int, len(uses))
	for i, u := range uses {
		bases[i] = u.members
	}
	backing := c.centsFor(bases)
	for i, u := range uses {
		want := u.times * int64(u.coupon.Threshold)
		got := backing.give(i, want)
		if got < want {
			refusal := u.refusal(fault.ThresholdUnbacked)
			refusal.Money = fault.AtLeast(model.Money(got), model.Money(want))
			return refusal
		}
	}
	return nil
}
