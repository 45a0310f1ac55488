package search

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// claim is a coupon's use on one group.
type claim struct {
	*model.Coupon
	group   string
	members []int
	times   mip.Var
	// off is its discount, whether or not the goods can bear it. It has one term.
	off mip.Sum
}

// addCoupons returns the discounts.
func (o *order) addCoupons() (discounts mip.Sum) {
	sequential := o.task.Stacking == model.Sequential
	uses := map[string]mip.Var{}
	var earlier mip.Sum
	for _, onCart := range []bool{false, true} {
		for i := range o.task.Coupons {
			if coupon := &o.task.Coupons[i]; coupon.OnCart() == onCart && !o.isStopped() {
				// Under sequential, a smaller discount could save a cart coupon's threshold.
				total, off := o.addCoupon(coupon, earlier, o.tight || sequential && !onCart)
				uses[coupon.ID], discounts = total, append(discounts, off...)
			}
		}
		if sequential {
			earlier = slices.Clone(discounts)
		}
	}
	if o.isStopped() {
		return nil
	}
	o.addExclusions(uses)
	if o.consumes() {
		o.addBacking()
	}
	return discounts
}

func (o *order) consumes() bool { return cmp.Or(o.task.Stacking, model.Consume) == model.Consume }

// addCoupon returns how often the coupon is used, and what it takes off. Its bases are lowered by earlier.
func (o *order) addCoupon(coupon *model.Coupon, earlier mip.Sum, exact bool) (total mip.Var, off mip.Sum) {
	claims := o.findClaims(coupon)
	var all []mip.Var
	for i := range claims {
		c, rank := &claims[i], mip.Minor
		if len(claims) == 1 {
			rank = mip.Major
		}
		c.times = o.NewVar(o.mostTimes(c), rank)
		all = append(all, c.times)
		o.requireThreshold(c, earlier)
		if isFlat(coupon) {
			c.off = c.times.Times(int64(*coupon.Amount))
		} else {
			c.off = o.addDiscount(c, earlier, exact).Times(1)
		}
		off = append(off, c.off...)
	}
	o.claims = append(o.claims, claims...)
	if len(all) == 1 {
		total = all[0]
	} else {
		total = o.NewVar(min(int64(coupon.Copies()), o.Most(mip.Total(all))), mip.Major)
		o.Equal(mip.Total(all).Plus(-1, total.Times(1)), 0)
	}
	if isFlat(coupon) {
		off = total.Times(int64(*coupon.Amount))
	}
	return total, off
}

// isFlat holds for an amount that no valid base can cut short.
func isFlat(c *model.Coupon) bool { return c.Amount != nil && *c.Amount <= c.Threshold }

// findClaims lists the groups whose base could be enough for the coupon.
func (o *order) findClaims(coupon *model.Coupon) (claims []claim) {
	index := map[string]int{}
	for p, v := range o.loose {
		if v == none || o.price(p) == 0 {
			continue
		}
		if name, ok := coupon.Group(&o.task.Products[p]); ok {
			i, known := index[model.Fold(name)]
			if !known {
				i, claims = len(claims), append(claims, claim{Coupon: coupon, group: name})
				index[model.Fold(name)] = i
			}
			claims[i].members = append(claims[i].members, p)
		}
	}
	return slices.DeleteFunc(claims, func(c claim) bool { return o.mostTimes(&c) == 0 })
}

// mostSpend bounds the price of the loose units of some products: no class gives more units than its count allows.
func (o *order) mostSpend(products []int) (most int64) {
	type top struct{ all, dearest int64 }
	tops := make([]top, len(o.classes))
	for _, p := range products {
		t := &tops[o.classOf[p]]
		t.all, t.dearest = min(t.all+o.price(p)*o.most[p], int64(model.MaxTotal)), max(t.dearest, o.price(p))
	}
	for i, t := range tops {
		if units := o.Most(o.classes[i].count.Times(1)); t.dearest > 0 && units <= t.all/t.dearest {
			t.all = units * t.dearest
		}
		most = min(most+t.all, int64(model.MaxTotal))
	}
	if o.ceiling > 0 {
		return min(most, o.ceiling)
	}
	return most
}

func (o *order) mostTimes(c *claim) int64 {
	most, base := int64(c.Copies()), o.mostSpend(c.members)
	if c.Threshold > 0 {
		most = min(most, base/int64(c.Threshold))
	}
	switch {
	case c.Percent == nil && o.listing:
		return most
	case c.Percent != nil || *c.Amount == 0:
		return min(most, 1)
	}
	return min(most, solver.CeilDiv(base, int64(*c.Amount))) // more uses take nothing more
}

// requireThreshold makes n uses need a base above 0, and of n × threshold.
func (o *order) requireThreshold(c *claim, earlier mip.Sum) {
	most := o.Most(c.times.Times(1))
	needed := c.times.Times(int64(c.Threshold))
	if c.Threshold == 0 {
		needed = o.flag(c.times.Times(1), mip.Minor).Times(1)
	}
	// Under consume a row of the backing says as much, unless some unit is dear enough for its price to be cut down.
	enough := max(1, most*int64(c.Threshold))
	if !o.consumes() || c.Threshold == 0 || slices.ContainsFunc(c.members, func(p int) bool { return o.price(p) > enough }) {
		o.AtLeast(o.spend(c.members, enough).Plus(-1, needed), 0)
	}
	if len(earlier) > 0 {
		o.atMostWhenUsed(c, needed.Plus(1, earlier).Plus(-1, o.spend(c.members, 0)), o.shortfall(c, earlier))
	}
}

// shortfall bounds how far the earlier discounts can pass a cart coupon's base.
func (o *order) shortfall(c *claim, earlier mip.Sum) int64 {
	if len(c.members) == o.countPriced() && o.rate(func(other *model.Coupon) bool { return !other.OnCart() }) <= whole {
		return 0 // they come from this very base, and take at most all of it
	}
	return o.Most(earlier)
}

// countPriced counts the products that can add to a base.
func (o *order) countPriced() (count int) {
	for p, v := range o.loose {
		if v != none && o.price(p) > 0 {
			count++
		}
	}
	return count
}

// atMostWhenUsed requires sum ≤ 0 if the claim is used. Otherwise the sum must be known to be at most slack.
func (o *order) atMostWhenUsed(c *claim, sum mip.Sum, slack int64) {
	if slack > 0 {
		sum = sum.Plus(slack, o.flag(c.times.Times(1), mip.Minor).Times(1))
	}
	o.AtMost(sum, slack)
}

// addDiscount returns what a claim takes off: the lesser of a fixed part, which is n × amount or the cap, and a share
// of the base, rounded down. Unless it is exact, it may take less.
func (o *order) addDiscount(c *claim, earlier mip.Sum, exact bool) mip.Var {
	parts, of := int64(1), int64(1)
	if c.Percent != nil {
		unit := solver.GCD(int64(*c.Percent), int64(whole))
		parts, of = int64(*c.Percent)/unit, int64(whole)/unit
	}
	base := o.mostSpend(c.members)
	most := base/of*parts + base%of*parts/of
	each, capped := most, false
	if limit := cmp.Or(c.Amount, c.Cap); limit != nil && int64(*limit) < most {
		each, capped = int64(*limit), true
	}
	fixed := c.times.Times(each)
	off := o.NewVar(min(most, o.Most(fixed)), mip.Derived)
	o.AtMost(off.Times(1).Plus(-1, fixed), 0)
	share := mip.Sum{}.Plus(parts, o.spend(c.members, 0).Plus(-1, earlier))
	excess, slack := off.Times(of).Plus(-1, share), int64(0)
	if len(earlier) > 0 && o.shortfall(c, earlier) > 0 {
		slack = o.Most(mip.Sum{}.Plus(parts, earlier))
	}
	o.atMostWhenUsed(c, excess, slack)
	if !exact {
		return off
	}
	// A used claim reaches one of the two: its share to within the rounding, or its fixed part.
	byShare := o.flag(c.times.Times(1), mip.Minor)
	if capped {
		used := byShare
		byShare = o.NewVar(1, mip.Minor)
		o.AtMost(byShare.Times(1).Plus(-1, used.Times(1)), 0)
		o.AtMost(fixed.Plus(-1, off.Times(1)).Plus(-o.Most(fixed), byShare.Times(1)), 0)
	}
	slack = o.Most(mip.Sum{}.Plus(most+1, byShare.Times(of))) // the share never passes this
	o.AtMost(mip.Sum{}.Plus(-1, excess).Plus(slack, byShare.Times(1)), of-1+slack)
	return off
}

func (o *order) addExclusions(uses map[string]mip.Var) {
	flags := map[string]mip.Var{}
	used := func(id string) mip.Var {
		if _, made := flags[id]; !made {
			flags[id] = o.flag(uses[id].Times(1), mip.Major)
		}
		return flags[id]
	}
	for _, coupon := range o.task.Coupons {
		for _, other := range coupon.Excludes {
			o.AtMost(mip.Total([]mip.Var{used(coupon.ID), used(other)}), 1)
		}
	}
}
