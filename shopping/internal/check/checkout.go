package check

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// checkout bills the cart, and checks its coupons and its total.
//
//	total = goods − the discounts that they bear + shipping
func (c *cart) checkout(in *model.Inspection, uses []use) {
	subtotals := c.chargeGoods(in)
	fees := c.shippingFees(subtotals)
	gross := in.Total
	for _, fee := range fees {
		gross += fee.Amount
	}

	deduction, refusal, decided := c.bestDeduction(uses, gross)
	var faults model.Faults
	if refusal != nil {
		refusal.Lines = c.couponLines(refusal)
		faults.Add(*refusal)
	}
	deduction.charge(in)
	for _, fee := range fees {
		in.Charge(fee)
	}

	if !decided { // without the discounts, the total is not known either
		in.LeaveOpen("coupons", model.LayerGlobal)
		for _, check := range c.checkTotal(in.Total) {
			in.LeaveOpen(check.ID, check.Layer)
		}
		return
	}
	in.RecordFaults("coupons", model.LayerGlobal, faults)
	in.RecordBudget(c.task, c.plan.Total)
}

// checkTotal gives the checks of the budget and of the stated total, as they would be at some total.
func (c *cart) checkTotal(total model.Money) []model.Check {
	in := model.Inspection{Total: total}
	in.RecordBudget(c.task, c.plan.Total)
	return in.Checks
}

// chargeGoods bills the loose units and the bundles. It gives the subtotal of each store, by its folded name.
func (c *cart) chargeGoods(in *model.Inspection) map[string]model.Money {
	subtotals := map[string]model.Money{}
	for _, h := range c.holdings {
		subtotals[model.Fold(h.product.Store)] += h.spend()
		if h.loose > 0 {
			in.Charge(model.Charge{Kind: model.ChargeItem, Name: h.product.ID, Count: model.Count(h.loose), Amount: h.spend()})
		}
	}
	for _, i := range slices.Sorted(maps.Keys(c.bundleCounts)) {
		bundle, count := &c.task.Bundles[i], c.bundleCounts[i]
		price := *bundle.Price * model.Money(count)
		in.Charge(model.Charge{Kind: model.ChargeBundle, Name: bundle.ID, Count: model.Count(count), Amount: price})
		subtotals[model.Fold(c.storeOf(bundle))] += price
	}
	return subtotals
}

// storeOf is the one store that all of a bundle's products are from.
func (c *cart) storeOf(bundle *model.Bundle) string {
	for id := range bundle.Items {
		return c.task.Products[c.products[id]].Store
	}
	return ""
}

func (c *cart) shippingFees(subtotals map[string]model.Money) (fees []model.Charge) {
	for _, rule := range c.task.Shipping {
		subtotal, buysThere := subtotals[model.Fold(rule.Store)]
		isFree := rule.FreeFrom != nil && subtotal >= *rule.FreeFrom
		if buysThere && !isFree {
			fees = append(fees, model.Charge{Kind: model.ChargeShipping, Name: rule.Store, Amount: *rule.Fee})
		}
	}
	return fees
}
