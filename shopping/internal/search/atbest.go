package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// A product is in doubt for a coupon if it passes the tests only by a field at its best. It is then in the base, which
// mostly makes no total higher than a real value would. The waivers cover the rest: a total that is too low, and a
// discount that backfires.

func isAtBest(product *model.Product) bool { return *product.Price == 0 && product.HasPriceAtBest() }

func isInBase(coupon *model.Coupon, product *model.Product) bool {
	_, applies := coupon.Group(product)
	return applies && coupon.Copies() > 0
}

func isInDoubt(coupon *model.Coupon, product *model.Product) bool {
	return coupon.Doubts(product) && coupon.Copies() > 0
}

// budgetWaivers lists the products of which a loose unit lets a cart meet the whole budget. A price at its best could
// earn any discount, and a product in doubt could stay out of a base that backfires.
func (c *catalogue) budgetWaivers() []int {
	if c.task.Budget == (model.Budget{}) {
		return nil
	}
	backfiring := slices.DeleteFunc(slices.Clone(c.task.Coupons), func(coupon model.Coupon) bool { return !c.mayBackfire(&coupon) })
	return c.productsThat(func(product *model.Product) bool {
		return isAtBest(product) && holdsForSome(c.task.Coupons, product, isInBase) || holdsForSome(backfiring, product, isInDoubt)
	})
}

// minWaivers lists the products of which a loose unit lets a cart meet budget.min: out of a base, they would cost more.
func (c *catalogue) minWaivers() []int {
	if c.task.Budget.Min == nil {
		return nil
	}
	return c.productsThat(func(product *model.Product) bool { return holdsForSome(c.task.Coupons, product, isInDoubt) })
}

// mayBackfire holds if a larger base could raise the total: by a fee, or by the threshold of a coupon that comes later.
func (c *catalogue) mayBackfire(coupon *model.Coupon) bool {
	isAfterCoupons := func(rule model.Shipping) bool { return rule.AfterCoupons }
	isOnCart := func(other model.Coupon) bool { return other.OnCart() }
	return slices.ContainsFunc(c.task.Shipping, isAfterCoupons) ||
		c.task.Stacking == model.Sequential && !coupon.OnCart() && slices.ContainsFunc(c.task.Coupons, isOnCart)
}

func (c *catalogue) productsThat(holds func(*model.Product) bool) (products []int) {
	for p := range c.task.Products {
		if holds(&c.task.Products[p]) {
			products = append(products, p)
		}
	}
	return products
}

func holdsForSome(coupons []model.Coupon, product *model.Product, holds func(*model.Coupon, *model.Product) bool) bool {
	for i := range coupons {
		if holds(&coupons[i], product) {
			return true
		}
	}
	return false
}
