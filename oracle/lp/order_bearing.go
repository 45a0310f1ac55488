package lp

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// discount is what a coupon would take off some products by itself.
type discount struct {
	off     sum
	members []int
}

// borne is the most of the discounts that can be laid on the loose units in their bases, with no unit bearing more than
// its price: a maximum flow.
func (o *order) borne(discounts []discount) (all sum) {
	if !o.maySpill() {
		for _, d := range discounts {
			all = append(all, d.off...)
		}
		return all
	}
	// laid has each discount's part on each of its members, and load all that lies on each product.
	laid := make([][]sum, len(discounts))
	load := make([]sum, len(o.loose))
	for i, d := range discounts {
		for _, p := range d.members {
			part := o.continuous("bears", min(o.most(d.off), o.most(o.prices[p])))
			laid[i] = append(laid[i], part)
			load[p] = append(load[p], part...)
			all = append(all, part...)
		}
		o.atMost(slices.Concat(laid[i]...).minus(d.off), 0)
	}
	for p := range load {
		if load[p] != nil {
			o.atMost(load[p].minus(o.prices[p]), 0)
		}
	}
	if o.mayPreferDearer() {
		o.requireCut(discounts, laid, load)
	}
	return all
}

// requireCut makes the flow a maximum, by a cut that it fills: a discount is laid in whole, or else it is short, and then
// its products are full, and bear only discounts that are short.
func (o *order) requireCut(discounts []discount, laid [][]sum, load []sum) {
	isFull := make([]sum, len(load))
	for p := range load {
		if load[p] != nil {
			isFull[p] = o.binary("full")
			o.atMostIf(isFull[p], o.prices[p].minus(load[p]), 0)
		}
	}
	for i, d := range discounts {
		isShort := o.binary("short")
		o.atMostUnless(isShort, d.off.minus(slices.Concat(laid[i]...)), 0)
		for k, p := range d.members {
			o.atMost(isShort.minus(isFull[p]), 0)
			o.atMostIf(isFull[p].minus(isShort), laid[i][k], 0)
		}
	}
}

// mayPreferDearer holds where a solver could gain from understating the discounts.
func (o *order) mayPreferDearer() bool {
	maximizesCost := func(t model.Term) bool { return t.Name == model.TermCost && t.Sense == model.Maximize }
	return o.task.Budget.Min != nil || slices.ContainsFunc(o.terms, maximizesCost)
}

// maySpill is false if the coupons together take at most 100% of any base. Each can then be spread evenly over its own.
func (o *order) maySpill() bool {
	var percent int64
	for _, c := range o.task.Coupons {
		switch {
		case c.Percent != nil && o.task.Rounding.Mode == model.RoundHalfUp: // it may be rounded up to the whole base
			percent += wholePercent
		case c.Percent != nil:
			percent += solver.CeilDiv(int64(*c.Percent), int64(model.One))
		case *c.Amount < c.Threshold:
			percent += solver.CeilDiv(wholePercent*int64(*c.Amount), int64(c.Threshold))
		default:
			percent += wholePercent
		}
	}
	return percent > wholePercent
}
