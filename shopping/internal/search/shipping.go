package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver/mip"
)

// addShipping returns the fees.
func (o *order) addShipping() (fees mip.Sum) {
	storeOf := o.catalogue.stores()
	for _, rule := range o.task.Shipping {
		store := model.Fold(rule.Store)
		fees = append(fees, o.addFee(rule, func(p int) bool { return storeOf[p] == store })...)
	}
	return fees
}

// freeFrom is the subtotal from which a store charges no fee.
func freeFrom(rule model.Shipping) int64 {
	if rule.FreeFrom == nil {
		return unlimited
	}
	return int64(*rule.FreeFrom)
}

// addFee returns one store's fee. A store that is bought from is either charged, or free for its subtotal.
func (o *order) addFee(rule model.Shipping, sells func(p int) bool) mip.Sum {
	program, threshold := o.program, freeFrom(rule)
	subtotal, mayBringFee := o.goods.subtotal(sells, threshold)
	if *rule.Fee == 0 || !slices.Contains(mayBringFee, true) {
		return nil
	}
	charged := program.NewVar(1, mip.Minor)
	chargedOrFree := charged.Times(1)
	if rule.FreeFrom != nil {
		free := program.NewVar(1, mip.Minor)
		chargedOrFree = append(chargedOrFree, mip.Term{Var: free, Coef: 1})
		program.AtMost(chargedOrFree, 1)
		program.AtLeast(subtotal.Plus(-threshold, free.Times(1)), 0)
		if o.exactCost {
			program.atMostIf(charged, subtotal, threshold-1)
		}
	}
	o.goods.buyOnlyIf(func(p int) bool { return mayBringFee[p] }, chargedOrFree)
	if o.exactCost { // no fee without a purchase
		program.AtLeast(o.goods.unitsOf(sells).Plus(-1, charged.Times(1)), 0)
	}
	return charged.Times(int64(*rule.Fee))
}

// subtotal is what a store's units and bundles count toward its threshold. Only a purchase that is under the threshold
// by itself can bring the fee: those products are marked, and the first product of such a bundle.
func (g *goods) subtotal(sells func(p int) bool, threshold int64) (subtotal mip.Sum, mayBringFee []bool) {
	c := g.catalogue
	mayBringFee = make([]bool, len(g.loose))
	var products []int
	for p := range g.loose {
		if sells(p) && g.canBuy(p) {
			products = append(products, p)
			mayBringFee[p] = c.price(p) < threshold
		}
	}
	subtotal = g.spendUpTo(products, threshold)
	for b, contents := range c.contents {
		first, price := contents[0].product, c.bundlePrice(b) // a bundle is from one store
		if !sells(first) {
			continue
		}
		subtotal = append(subtotal, mip.Term{Var: g.bundles[b], Coef: min(price, threshold)})
		if price < threshold {
			mayBringFee[first] = true
		}
	}
	return subtotal, mayBringFee
}
