package check

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// use is a coupon used some times on one group. A brand or store coupon with no group has yet to get one.
type use struct {
	*model.Coupon
	group string
	times int64
	// members are the cart's lines that make up the base.
	members []int
	base    model.Money
}

func (u *use) ungrouped() bool { return !u.OnCart() && u.group == "" }

func (u *use) String() string {
	if u.group == "" {
		return fmt.Sprintf("coupon %q", u.ID)
	}
	return fmt.Sprintf("coupon %q on %q", u.ID, u.group)
}

func (c *cart) readCoupons(lines []model.CouponUse) (uses []use) {
	for _, l := range lines {
		i, ok := c.coupons[l.Coupon]
		if !ok {
			c.unnamed.Addf("there is no coupon %q", l.Coupon)
			continue
		}
		coupon, group := &c.task.Coupons[i], l.Group
		if coupon.OnCart() || model.Fold(group) == "" {
			group = ""
		} else if !c.hasGroup(coupon.Scope, group) {
			c.unnamed.Addf("there is no %s %q", coupon.Scope, group)
			continue
		}
		uses = add(uses, c.use(coupon, group, min(l.Count.OrOne(), int64(coupon.Copies())+1))) // one too many is as wrong as any
	}
	return uses
}

func (c *cart) hasGroup(scope model.Scope, name string) bool {
	everything, name := model.Coupon{Scope: scope}, model.Fold(name)
	inGroup := func(p *model.Product) bool {
		group, _ := everything.Group(p)
		return model.Fold(group) == name
	}
	return slices.ContainsFunc(c.lines, func(l line) bool { return inGroup(l.Product) }) ||
		slices.ContainsFunc(c.task.Products, func(p model.Product) bool { return inGroup(&p) })
}

func (c *cart) use(coupon *model.Coupon, group string, times int64) use {
	u := use{Coupon: coupon, group: group, times: times}
	for i, l := range c.lines {
		if name, ok := coupon.Group(l.Product); ok && model.Fold(name) == model.Fold(group) {
			u.members, u.base = append(u.members, i), u.base+l.spend()
		}
	}
	return u
}

// add returns a copy of uses with one more, merged with its like.
func add(uses []use, u use) []use {
	uses = slices.Clone(uses)
	for i := range uses {
		if uses[i].Coupon == u.Coupon && model.Fold(uses[i].group) == model.Fold(u.group) {
			uses[i].times += u.times
			return uses
		}
	}
	return append(uses, u)
}

// checkOwnership applies the rules that do not depend on groups.
func checkOwnership(uses []use) string {
	times := map[string]int64{}
	for _, u := range uses {
		times[u.ID] += u.times
	}
	for _, u := range uses {
		if times[u.ID] > int64(u.Copies()) {
			return fmt.Sprintf("coupon %q is used more often than its limit of %d", u.ID, u.Copies())
		}
		for _, other := range u.Excludes {
			if times[other] > 0 {
				return fmt.Sprintf("coupon %q excludes %q", u.ID, other)
			}
		}
	}
	return ""
}

// discounts gives what each use takes off, or why the uses cannot be made together.
func (c *cart) discounts(uses []use) (discounts []discount, fault string) {
	var grouped model.Money
	for _, onCart := range []bool{false, true} {
		for i := range uses {
			u := &uses[i]
			if u.OnCart() != onCart {
				continue
			}
			base := u.base
			if onCart && c.task.Stacking == model.Sequential {
				base = max(0, base-grouped)
			}
			switch {
			case u.Percent != nil && u.times > 1:
				return nil, u.String() + " takes a percentage, so it is used at most once on a group"
			case base == 0:
				return nil, u.String() + " has nothing to apply to"
			case base/model.Money(u.times) < u.Threshold:
				return nil, fmt.Sprintf("%v needs a base of %d × %v, and has %v", u, u.times, u.Threshold, base)
			}
			amount := u.takes(base)
			discounts = append(discounts, discount{u, amount})
			if !onCart {
				grouped += amount
			}
		}
	}
	if c.consumes() {
		if fault = c.checkBacking(uses); fault != "" {
			return nil, fault
		}
	}
	return discounts, ""
}

func (c *cart) consumes() bool { return cmp.Or(c.task.Stacking, model.Consume) == model.Consume }

// takes is the discount on a base.
func (u *use) takes(base model.Money) model.Money {
	if u.Percent == nil {
		if *u.Amount > base/model.Money(u.times) {
			return base
		}
		return *u.Amount * model.Money(u.times)
	}
	high, low := bits.Mul64(uint64(base), uint64(*u.Percent))
	share, _ := bits.Div64(high, low, uint64(100*model.One))
	if u.Cap != nil {
		return min(model.Money(share), *u.Cap)
	}
	return model.Money(share)
}

// checkBacking applies consume: each cent spent backs at most one threshold.
func (c *cart) checkBacking(uses []use) string {
	if len(uses) < 2 {
		return ""
	}
	bases := make([][]int, len(uses))
	for i, u := range uses {
		bases[i] = u.members
	}
	backing := c.shareCents(bases)
	for i, u := range uses {
		want := u.times * int64(u.Threshold)
		if got := backing.give(i, want); got < want {
			return fmt.Sprintf("each cent backs one threshold only, and the other coupons leave %v for %v, which needs %v",
				model.Money(got), &u, model.Money(want))
		}
	}
	return ""
}
