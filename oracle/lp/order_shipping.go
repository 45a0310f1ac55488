package lp

import "github.com/planoracle/planoracle/model"

func (o *order) requireMinOrders() {
	for _, rule := range o.task.Shipping {
		if store := model.Fold(rule.Store); rule.MinOrder > 0 && o.visited[store] != nil {
			o.atLeast(o.subtotal[store].plus(-float64(rule.MinOrder), o.visited[store]), 0)
		}
	}
}

// addShipping gives the fees of the stores that are bought from, but for those whose subtotal reaches free_from.
func (o *order) addShipping(discounts []discount) (fees sum) {
	for _, rule := range o.task.Shipping {
		store := model.Fold(rule.Store)
		alwaysFree := rule.FreeFrom != nil && *rule.FreeFrom == 0
		if o.visited[store] == nil || alwaysFree {
			continue
		}
		fee := float64(*rule.Fee)
		fees = fees.plus(fee, o.visited[store])
		if rule.FreeFrom == nil {
			continue
		}
		freeFrom := float64(*rule.FreeFrom)
		waived := o.binary("ships_free")
		subtotal := o.subtotal[store]
		o.atLeast(subtotal.plus(-freeFrom, waived), 0)
		if rule.AfterCoupons {
			off := o.addOffAt(store, discounts)
			subtotal = subtotal.minus(off)
			o.atLeast(subtotal.plus(-freeFrom-o.most(off), waived), -o.most(off))
		}
		o.atMostUnless(waived, subtotal, freeFrom-1)
		fees = fees.plus(-fee, waived)
	}
	return fees
}

// addOffAt adds up, in whole, the discounts that have some of a store's goods in their base.
func (o *order) addOffAt(store string, discounts []discount) (off sum) {
	for _, d := range discounts {
		var units sum
		members := 0
		for _, p := range d.members {
			if model.Fold(o.task.Products[p].Store) == store {
				units = append(units, o.loose[p]...)
				members++
			}
		}
		switch members {
		case 0:
		case len(d.members):
			off = append(off, d.off...)
		default:
			isInBase := o.any("in_base", units)
			part := o.continuous("lowers", o.most(d.off))
			o.atMost(part.minus(d.off), 0)
			o.atMostUnless(isInBase, part, 0)
			o.atMostIf(isInBase, d.off.minus(part), 0)
			off = append(off, part...)
		}
	}
	return off
}
