package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// coupons writes the variables and rows of an order's coupons.
type coupons struct {
	task      *model.Task
	catalogue *catalogue
	program   *program
	goods     *goods
	// exactCost is the order's.
	exactCost bool
	// redemptions are in the order in which they apply: those on the cart come last.
	redemptions []redemption
}

// redemption is a coupon applied to one group: the cart, a brand or a store.
type redemption struct {
	coupon *model.Coupon
	group  string
	// products are those that add to its base, and unpriced those that are in it at a price of 0.
	products, unpriced []int
	// times is how often it is used.
	times mip.Var
	// discount is what it takes off, whether or not the goods can bear that. It has one term.
	discount mip.Sum
}

// threshold is the base that its uses need together.
func (r redemption) threshold() mip.Sum { return r.times.Times(int64(r.coupon.Threshold)) }

// isFlat holds for an amount that no valid base can cut short.
func isFlat(coupon *model.Coupon) bool {
	return coupon.Amount != nil && *coupon.Amount <= coupon.Threshold
}

// mostPerUse is a coupon's amount or its cap, or nil if it has neither.
func mostPerUse(coupon *model.Coupon) *model.Money {
	if coupon.Amount != nil {
		return coupon.Amount
	}
	return coupon.Cap
}

func isOnBrandOrStore(coupon *model.Coupon) bool { return !coupon.OnCart() }

// addAll returns the discounts. Under sequential, those on brands and stores lower the bases of those on the cart.
func (c *coupons) addAll() mip.Sum {
	sequential := c.task.Stacking == model.Sequential
	uses := map[string]mip.Var{}
	// An understated discount could save free shipping after coupons or, under sequential, a cart coupon's threshold.
	exact := c.exactCost || slices.ContainsFunc(c.task.Shipping, couponsMayBringFee)
	first := c.addChosen(isOnBrandOrStore, nil, (exact || sequential) && !c.catalogue.joinedGroups, uses)
	var earlier mip.Sum
	if sequential {
		earlier = first
	}
	second := c.addChosen((*model.Coupon).OnCart, earlier, exact, uses)
	if c.catalogue.isStopped() {
		return nil
	}
	c.addExclusions(uses)
	if consumes(c.task) {
		c.addConsume()
	}
	return slices.Concat(first, second)
}

// addChosen returns the discounts of some coupons, and notes in uses how often each is used.
func (c *coupons) addChosen(chosen func(*model.Coupon) bool, earlier mip.Sum, exact bool, uses map[string]mip.Var) (discounts mip.Sum) {
	for i := range c.task.Coupons {
		coupon := &c.task.Coupons[i]
		if chosen(coupon) && !c.catalogue.isStopped() {
			times, discount := c.addCoupon(coupon, earlier, exact)
			uses[coupon.ID] = times
			discounts = append(discounts, discount...)
		}
	}
	return discounts
}

// addCoupon returns how often the coupon is used, and what it takes off. Its bases are lowered by earlier.
func (c *coupons) addCoupon(coupon *model.Coupon, earlier mip.Sum, exact bool) (times mip.Var, discount mip.Sum) {
	program := c.program
	redemptions := c.findRedemptions(coupon)
	rank := mip.Minor // whether a coupon is used matters more than where
	if len(redemptions) == 1 {
		rank = mip.Major
	}
	var timesByGroup []mip.Var
	for i := range redemptions {
		r := &redemptions[i]
		r.times = program.NewVar(c.mostTimes(r), rank)
		timesByGroup = append(timesByGroup, r.times)
		c.addThreshold(r, earlier)
		if isFlat(coupon) {
			r.discount = r.times.Times(int64(*coupon.Amount))
		} else {
			r.discount = c.addDiscount(r, earlier, exact)
		}
		discount = append(discount, r.discount...)
	}
	c.redemptions = append(c.redemptions, redemptions...)

	if len(timesByGroup) == 1 {
		times = timesByGroup[0]
	} else {
		total := mip.Total(timesByGroup)
		times = program.NewVar(min(int64(coupon.Copies()), program.Most(total)), mip.Major)
		program.Equal(total.Plus(-1, times.Times(1)), 0)
	}
	if isFlat(coupon) {
		discount = times.Times(int64(*coupon.Amount))
	}
	return times, discount
}

// findRedemptions lists the groups whose base could be enough for the coupon.
func (c *coupons) findRedemptions(coupon *model.Coupon) (found []redemption) {
	byGroup := map[string]int{}
	unpriced := map[string][]int{}
	for p := range c.task.Products {
		if !c.goods.canBuy(p) {
			continue
		}
		group, applies := coupon.Group(&c.task.Products[p])
		if !applies {
			continue
		}
		folded := model.Fold(group)
		if !c.goods.addsToBase(p) {
			unpriced[folded] = append(unpriced[folded], p)
			continue
		}
		i, known := byGroup[folded]
		if !known {
			i = len(found)
			byGroup[folded] = i
			found = append(found, redemption{coupon: coupon, group: group})
		}
		found[i].products = append(found[i].products, p)
	}
	for folded, products := range unpriced {
		if i, known := byGroup[folded]; known {
			found[i].unpriced = products
		}
	}
	return slices.DeleteFunc(found, func(r redemption) bool { return c.mostTimes(&r) == 0 })
}

// mostTimes bounds a redemption's uses: by the copies, by the thresholds that its base can reach, and by what can gain.
func (c *coupons) mostTimes(r *redemption) int64 {
	coupon := r.coupon
	most, base := int64(coupon.Copies()), c.goods.mostSpend(r.products)
	if coupon.Threshold > 0 {
		most = min(most, base/int64(coupon.Threshold))
	}
	switch {
	case coupon.Percent != nil && c.catalogue.joinedGroups && !coupon.OnCart(): // each real group takes a unit
		return min(most, c.catalogue.mostRealUnits(r.products))
	case coupon.Percent != nil: // it applies to a group once
		return min(most, 1)
	case c.catalogue.idleCoupons:
		return most
	case *coupon.Amount == 0:
		return min(most, 1)
	}
	return min(most, solver.CeilDiv(base, int64(*coupon.Amount))) // more uses take nothing more
}

// addIsUsed returns an indicator for a redemption's being used at all.
func (c *coupons) addIsUsed(r *redemption) mip.Var {
	return c.program.indicator(r.times.Times(1), mip.Minor)
}

// addThreshold makes n uses need a base above 0, and of n × threshold.
func (c *coupons) addThreshold(r *redemption, earlier mip.Sum) {
	threshold := int64(r.coupon.Threshold)
	needed := r.threshold()
	if threshold == 0 {
		needed = c.addIsUsed(r).Times(1)
	}
	// Under consume a row of addConsume says as much, unless some unit is dear enough for its coefficient to be tightened.
	enough := max(1, c.program.limit(r.times)*threshold)
	isTightened := func(p int) bool { return c.catalogue.sales[p].dearest() > enough }
	if !consumes(c.task) || threshold == 0 || slices.ContainsFunc(r.products, isTightened) {
		c.program.AtLeast(c.goods.spendUpTo(r.products, enough).Plus(-1, needed), 0)
	}
	if len(earlier) > 0 {
		missing := needed.Plus(1, earlier).Plus(-1, c.goods.spend(r.products))
		c.atMostZeroIfUsed(r, missing, c.mostOverdraft(r, earlier))
	}
}

// mostOverdraft bounds how far the earlier discounts can pass a cart coupon's base.
func (c *coupons) mostOverdraft(r *redemption, earlier mip.Sum) int64 {
	if len(r.products) == c.goods.countPriced() && c.catalogue.rate(isOnBrandOrStore) <= hundredPercent {
		return 0 // they come from this very base, and take at most all of it
	}
	return c.program.Most(earlier)
}

// atMostZeroIfUsed requires sum ≤ 0 if the redemption is used. Otherwise the sum must be known to be at most bigM.
func (c *coupons) atMostZeroIfUsed(r *redemption, sum mip.Sum, bigM int64) {
	if bigM > 0 {
		sum = sum.Plus(bigM, c.addIsUsed(r).Times(1))
	}
	c.program.AtMost(sum, bigM)
}

// addExclusions forbids each pair of coupons that exclude each other. Uses has how often each coupon is used.
func (c *coupons) addExclusions(uses map[string]mip.Var) {
	indicators := map[string]mip.Var{}
	isUsed := func(id string) mip.Var {
		if _, made := indicators[id]; !made {
			indicators[id] = c.program.indicator(uses[id].Times(1), mip.Major)
		}
		return indicators[id]
	}
	for _, coupon := range c.task.Coupons {
		for _, other := range coupon.Excludes {
			c.program.AtMost(mip.Total([]mip.Var{isUsed(coupon.ID), isUsed(other)}), 1)
		}
	}
}
