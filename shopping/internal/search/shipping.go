package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver/mip"
)

// addShipping returns the fees, and holds each store to its least order.
func (o *order) addShipping() (fees mip.Sum) {
	if len(o.task.Shipping) == 0 {
		return nil
	}
	sold := map[string][]int{}
	for p, store := range o.catalogue.stores() {
		sold[store] = append(sold[store], p)
	}
	for _, rule := range o.task.Shipping {
		if !o.catalogue.readsCost() { // a fee then rules out no cart, and the tree would branch on it for nothing
			rule.Fee = new(model.Money)
		}
		if !o.catalogue.isStopped() {
			fees = append(fees, o.addStore(rule, sold[model.Fold(rule.Store)])...)
		}
	}
	return fees
}

// freeFrom is the subtotal from which a store charges no fee.
func freeFrom(rule model.Shipping) int64 { return centsOr(rule.FreeFrom, unlimited) }

// couponsMayBringFee holds where a discount can take a store's subtotal back under its threshold.
func couponsMayBringFee(rule model.Shipping) bool {
	return rule.AfterCoupons && *rule.Fee > 0 && freeFrom(rule) > 0
}

// addStore returns the fee of the store that sells some products. A store that is bought from is either charged, or
// free for its subtotal.
func (o *order) addStore(rule model.Shipping, products []int) mip.Sum {
	program, goods := o.program, o.goods
	gated := products
	if !couponsMayBringFee(rule) {
		gated = goods.mayBringFee(products, freeFrom(rule))
	}
	hasFee := *rule.Fee > 0 && len(gated) > 0
	if !hasFee && rule.MinOrder == 0 {
		return nil
	}
	charged := program.NewVar(1, mip.Minor)
	var free mip.Sum
	if hasFee && rule.FreeFrom != nil {
		free = o.addFree(rule, products, charged)
	}
	if least := int64(rule.MinOrder); least > 0 {
		gated = products
		enough := max(least, centsOr(rule.FreeFrom, 0))
		subtotal := goods.subtotal(products, enough)
		program.AtLeast(subtotal.Plus(-least, charged.Times(1)).Plus(-enough, free), 0)
	}
	goods.buyOnlyIf(gated, charged.Times(1).Plus(1, free))
	if !hasFee {
		return nil
	}
	if o.exactCost { // no fee without a purchase
		program.AtLeast(goods.unitsOf(products).Plus(-1, charged.Times(1)), 0)
	}
	return charged.Times(int64(*rule.Fee))
}

// addFree returns an indicator for a store's shipping free.
func (o *order) addFree(rule model.Shipping, products []int, charged mip.Var) mip.Sum {
	program, threshold := o.program, freeFrom(rule)
	free := program.NewVar(1, mip.Minor).Times(1)
	program.AtMost(charged.Times(1).Plus(1, free), 1)
	judged := o.goods.subtotal(products, threshold)
	program.AtLeast(judged.Plus(-threshold, free), 0)
	if rule.AfterCoupons {
		discounts, most := o.coupons.discountsAt(products)
		judged = o.goods.subtotal(products, threshold+most).Plus(-1, discounts)
		program.AtLeast(judged.Plus(-threshold-most, free), -most)
	}
	if o.exactCost {
		program.atMostIf(charged, judged, threshold-1)
	}
	return free
}

// packsOf lists the packs of the store that sells some products.
func (g *goods) packsOf(products []int) (packs []pack) {
	for _, own := range g.packs {
		if _, isSold := slices.BinarySearch(products, own.product); isSold {
			packs = append(packs, own)
		}
	}
	return packs
}

// subtotal is the price of what a store sells, in which no purchase counts for more than enough. A price at its
// best counts for that much.
func (g *goods) subtotal(products []int, enough int64) (sum mip.Sum) {
	for _, p := range products {
		for _, own := range g.lots[p] {
			if own.isAtBest {
				own.price = enough
			}
			sum = append(sum, mip.Term{Var: own.v, Coef: min(own.price, enough)})
		}
	}
	for _, own := range g.packsOf(products) {
		sum = append(sum, mip.Term{Var: own.v, Coef: min(own.price, enough)})
	}
	return sum
}

// mayBringFee lists a store's products that are in a purchase which is under the threshold by itself. Of a bundle's it
// takes one.
func (g *goods) mayBringFee(products []int, threshold int64) (cheap []int) {
	for _, p := range products {
		if slices.ContainsFunc(g.lots[p], func(own lot) bool { return own.price < threshold }) {
			cheap = append(cheap, p)
		}
	}
	for _, own := range g.packsOf(products) {
		if own.price < threshold {
			cheap = append(cheap, own.product)
		}
	}
	slices.Sort(cheap)
	return slices.Compact(cheap)
}

// discountsAt adds up the discounts that lower the subtotal of the store that sells some products, and bounds them.
// The sum holds only if something is bought there.
func (c *coupons) discountsAt(products []int) (sum mip.Sum, most int64) {
	program, goods := c.program, c.goods
	purchases := len(goods.unitsOf(products))
	hasGoods := map[string]mip.Var{}
	var reaching []redemption
	for _, r := range c.redemptions {
		inBase := slices.Concat(r.products, r.unpriced)
		var key indexKey
		var units mip.Sum
		for _, p := range inBase {
			if _, isSold := slices.BinarySearch(products, p); isSold {
				key = key.with(p)
				units = append(units, goods.loose(p)...)
			}
		}
		if units == nil {
			continue
		}
		reaching = append(reaching, r)
		if len(units) == purchases || len(units) == goods.countLoose(inBase) { // one lies within the other
			sum = append(sum, r.discount...)
			continue
		}
		if _, made := hasGoods[string(key)]; !made {
			hasGoods[string(key)] = program.indicator(units, mip.Derived)
		}
		sum = append(sum, mip.Term{Var: program.valueIfAny(r.discount, []mip.Var{hasGoods[string(key)]}), Coef: 1})
	}
	_, most = c.discountsOf(reaching)
	return sum, most
}

// countLoose counts the loose lots of some products.
func (g *goods) countLoose(products []int) (count int) {
	for _, p := range products {
		count += len(g.loose(p))
	}
	return count
}
