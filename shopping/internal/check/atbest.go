package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// What unknowns at their best do to the bill. No real value may do better, so where one could help by a higher price or
// a smaller discount, the cart is spared the end of the budget that it could have met.

// isInBase holds for loose units that count toward a coupon that can be used.
func (h holding) isInBase(coupon *model.Coupon) bool {
	if h.loose == 0 || coupon.Copies() == 0 {
		return false
	}
	_, counts := coupon.Group(h.product)
	return counts
}

// isInDoubt holds if they count only by a field at its best. Its real value could keep them out of the base.
func (h holding) isInDoubt(coupon *model.Coupon) bool {
	return coupon.Doubts(h.product) && h.isInBase(coupon)
}

// paysPriceAtBest holds if the cart pays a price that was unknown. That could be as high as any least total asks.
func (h holding) paysPriceAtBest() bool { return h.paysCatalogue && h.product.HasPriceAtBest() }

// paysPriceAtBestAt holds if the cart pays a price that was unknown at a store, given by its folded name.
func (c *cart) paysPriceAtBestAt(store string) bool {
	return slices.ContainsFunc(c.holdings, func(h holding) bool { return h.paysPriceAtBest() && model.Fold(h.product.Store) == store })
}

// mayCostMore holds for units that spare the cart budget.min.
func (c *cart) mayCostMore(h holding) bool { return h.paysPriceAtBest() || c.hasCoupon(h.isInDoubt) }

// mayCostAnything holds for units that spare the cart the whole budget: their unknown price could earn any discount, or
// they are in doubt for a coupon whose discount can backfire.
func (c *cart) mayCostAnything(h holding) bool {
	if h.product.HasPriceAtBest() && c.hasCoupon(h.isInBase) {
		return true
	}
	return c.hasCoupon(func(coupon *model.Coupon) bool { return c.mayBackfire(coupon) && h.isInDoubt(coupon) })
}

// mayBackfire holds if a larger base could raise the total: by a fee, or by the threshold of a coupon that comes later.
func (c *cart) mayBackfire(coupon *model.Coupon) bool {
	if slices.ContainsFunc(c.task.Shipping, func(rule model.Shipping) bool { return rule.AfterCoupons }) {
		return true
	}
	return c.task.Stacking == model.Sequential && !coupon.OnCart() && c.hasCoupon((*model.Coupon).OnCart)
}

func (c *cart) hasCoupon(is func(*model.Coupon) bool) bool {
	for i := range c.task.Coupons {
		if is(&c.task.Coupons[i]) {
			return true
		}
	}
	return false
}
