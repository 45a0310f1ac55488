package check

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// subtotals has the price of the goods from each store that is bought from, by its folded name.
type subtotals map[string]model.Money

// checkout bills the cart, and checks its coupons, its subtotals and its total.
//
//	total = goods − the discounts that they bear + shipping
func (c *cart) checkout(in *model.Inspection, uses []use) {
	goods := c.chargeGoods(in)
	deduction, refusal, decided := c.bestDeduction(uses, goods)
	var faults model.Faults
	if refusal != nil {
		refusal.Lines = c.couponLines(refusal)
		faults.Add(*refusal)
	}
	deduction.charge(in)
	for _, fee := range c.shippingFees(goods, deduction.discounts) {
		in.Charge(fee)
	}

	if decided {
		in.RecordFaults("coupons", model.LayerGlobal, faults)
	} else {
		in.LeaveOpen("coupons", model.LayerGlobal)
	}
	if slices.ContainsFunc(c.task.Shipping, func(rule model.Shipping) bool { return rule.MinOrder > 0 }) {
		in.RecordFaults("min_order", model.LayerGlobal, c.checkMinOrders(goods))
	}
	for _, check := range c.checkTotal(in.Total) {
		if decided {
			in.Checks = append(in.Checks, check)
		} else { // without the discounts, the total is not known either
			in.LeaveOpen(check.ID, check.Layer)
		}
	}
}

// checkTotal gives the checks of the budget and of the stated total, as they would be at some total.
func (c *cart) checkTotal(total model.Money) []model.Check {
	task := c.task
	if task.Budget.Min != nil && slices.ContainsFunc(c.holdings, c.mayCostMore) {
		task = new(*task)
		task.Budget.Min = new(model.Money(0))
	}
	if task.Budget != (model.Budget{}) && slices.ContainsFunc(c.holdings, c.mayCostAnything) {
		task = new(*task)
		task.Budget = budgetAround(task.Budget, total)
	}
	in := model.Inspection{Total: total}
	in.RecordBudget(task, c.plan.Total)
	return in.Checks
}

// budgetAround moves the ends that a budget has to a total, so that its checks pass.
func budgetAround(budget model.Budget, total model.Money) model.Budget {
	if budget.Min != nil {
		budget.Min = &total
	}
	if budget.Max != nil {
		budget.Max = &total
	}
	return budget
}

// chargeGoods bills the loose units and the bundles.
func (c *cart) chargeGoods(in *model.Inspection) subtotals {
	goods := subtotals{}
	for _, h := range c.holdings {
		goods[model.Fold(h.product.Store)] += h.spend()
		if h.loose > 0 {
			in.Charge(model.Charge{Kind: model.ChargeItem, Name: h.product.ID, Count: model.Count(h.loose), Amount: h.spend()})
		}
	}
	for _, i := range slices.Sorted(maps.Keys(c.bundleCounts)) {
		bundle := &c.task.Bundles[i]
		charge := model.Charge{Kind: model.ChargeBundle, Name: bundle.ID, Count: model.Count(c.bundleCounts[i])}
		for store, price := range c.bundlePrices(i) {
			goods[store] += price
			charge.Amount += price
		}
		in.Charge(charge)
	}
	return goods
}

// bundlePrices is what the cart's copies of a bundle add to each store.
func (c *cart) bundlePrices(b int) subtotals {
	bundle := &c.task.Bundles[b]
	if bundle.Units > 0 {
		return c.setPrices(b)
	}
	return subtotals{model.Fold(c.storeOf(bundle)): *bundle.Price * model.Money(c.bundleCounts[b])}
}

// storeOf is the one store that all of a bundle's products are from.
func (c *cart) storeOf(bundle *model.Bundle) string {
	for id := range bundle.Items {
		return c.task.Products[c.products[id]].Store
	}
	return ""
}

func (c *cart) shippingFees(goods subtotals, discounts []discount) (fees []model.Charge) {
	for _, rule := range c.task.Shipping {
		store := model.Fold(rule.Store)
		subtotal, buysThere := goods[store]
		if !buysThere {
			continue
		}
		if rule.AfterCoupons {
			subtotal = c.lowered(subtotal, store, discounts)
		}
		if rule.FreeFrom == nil || subtotal < *rule.FreeFrom && !c.paysPriceAtBestAt(store) {
			fees = append(fees, model.Charge{Kind: model.ChargeShipping, Name: rule.Store, Amount: *rule.Fee})
		}
	}
	return fees
}

// lowered takes from a store's subtotal the whole of each discount that has some of its goods in the base.
func (c *cart) lowered(subtotal model.Money, store string, discounts []discount) model.Money {
	isThere := func(h int) bool { return c.holdings[h].loose > 0 && model.Fold(c.holdings[h].product.Store) == store }
	for _, d := range discounts {
		if slices.ContainsFunc(d.use.members, isThere) {
			subtotal = max(0, subtotal-d.amount)
		}
	}
	return subtotal
}

// totalOf is what the cart comes to with some discounts.
func (c *cart) totalOf(goods subtotals, d deduction) model.Money {
	total := -d.borne
	for _, subtotal := range goods {
		total += subtotal
	}
	for _, fee := range c.shippingFees(goods, d.discounts) {
		total += fee.Amount
	}
	return total
}

// mayLoseFreeShipping reports whether discounts of up to some sum could bring a fee about.
func (c *cart) mayLoseFreeShipping(goods subtotals, off model.Money) bool {
	return slices.ContainsFunc(c.task.Shipping, func(rule model.Shipping) bool {
		subtotal := goods[model.Fold(rule.Store)]
		return rule.AfterCoupons && subtotal >= *rule.FreeFrom && max(0, subtotal-off) < *rule.FreeFrom
	})
}

func (c *cart) checkMinOrders(goods subtotals) (faults model.Faults) {
	for _, rule := range c.task.Shipping {
		store := model.Fold(rule.Store)
		subtotal, buysThere := goods[store]
		if !buysThere || subtotal >= rule.MinOrder || c.paysPriceAtBestAt(store) {
			continue
		}
		there := slices.DeleteFunc(slices.Clone(c.holdings), func(h holding) bool { return model.Fold(h.product.Store) != store })
		faults.Add(model.Fault{Code: fault.BelowMinOrder, Lines: c.holdingLines(there), Group: rule.Store, Money: fault.AtLeast(subtotal, rule.MinOrder)})
	}
	return faults
}
