package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// mostUnits bounds a product's units in a best cart, given how many the limits allow.
func (o *order) mostUnits(product *model.Product, allowed float64, mostGoods func() float64) float64 {
	if !o.isMeasurable(product) {
		return 0
	}
	most := allowed
	if product.Stock != nil {
		most = min(most, float64(product.Stock.Value))
	}
	if !o.task.Extras {
		var wanted float64
		for k := range o.soft.hard.Needs {
			wanted += unitsWanted(&o.soft.hard.Needs[k], product)
		}
		most = min(most, wanted)
	}
	if !math.IsInf(most, 1) {
		return most
	}
	most = 0
	if price, isSold := o.leastPrice(product); isSold {
		most = math.Floor(mostGoods() / price)
	}
	for _, b := range o.task.Bundles {
		units := b.Items[product.ID]
		if b.Mixes(product) {
			units = b.Units
		}
		most += float64(units * b.Copies())
	}
	return most
}

// leastPrice is the lowest of a loose unit. None is sold where no price is known.
func (o *order) leastPrice(product *model.Product) (price float64, isSold bool) {
	price = math.Inf(1)
	for _, t := range o.tiersOf(product, math.Inf(1)) {
		price = min(price, t.price)
	}
	return price, !math.IsInf(price, 1)
}

// unitsAllowed has, for each product, the most units that the hard limits allow. It may be infinite.
func (o *order) unitsAllowed() []float64 {
	allowed := slices.Repeat([]float64{math.Inf(1)}, len(o.task.Products))
	for _, side := range slices.Concat(o.soft.hard.LimitSides(), o.termSides()) {
		shares := o.shares(side)
		isCapped := side.Bound != nil && side.Sense == model.Minimize && !slices.ContainsFunc(shares, func(s model.Share) bool { return s.Amount < 0 })
		for p, share := range shares {
			switch {
			case share.Unknown:
				allowed[p] = 0
			case isCapped && share.Amount > 0 && (side.Limit.Per == "" || share.Groups != nil):
				allowed[p] = min(allowed[p], float64(max(0, *side.Bound/share.Amount)))
			}
		}
	}
	return allowed
}

// isMeasurable reports whether the fields that the objective reads are known of a product. No cart may rest on an unknown.
func (o *order) isMeasurable(product *model.Product) bool {
	for _, term := range o.task.Objective {
		field, byField := term.Name.Field()
		if !byField {
			continue
		}
		if _, known := product.Measure(field); !known {
			return false
		}
	}
	return true
}

// unitsWanted is the most units of a product that a need can take. It may be infinite.
func unitsWanted(need *model.Need, product *model.Product) float64 {
	switch most := need.Wanted().Max; {
	case !need.Matches(product):
		return 0
	case most == nil:
		return math.Inf(1)
	default:
		return float64(*most / need.AmountOf(product))
	}
}

// mostGoods bounds the price of a best cart's goods, by its total and all that coupons can take off. It may be infinite.
func (o *order) mostGoods(solve func() (*model.Result, error)) float64 {
	total := o.mostTotal(solve)
	sharePaid := 1.0
	for _, c := range o.task.Coupons {
		if most := cmp.Or(c.Amount, c.Cap); most != nil {
			total += float64(*most) * float64(c.Copies())
		} else {
			sharePaid -= toFloat(*c.Percent) / wholePercent
			if o.task.Rounding.Mode == model.RoundHalfUp {
				total += o.roundingUnit() / 2 * float64(min(c.Copies(), len(o.task.Products)))
			}
		}
	}
	const roundingCents = 1
	return (total + roundingCents) / max(0, sharePaid)
}

// mostTotal bounds a best cart's total: by a hard budget or, where the cheapest is best, by any cart's. It may be infinite.
func (o *order) mostTotal(solve func() (*model.Result, error)) float64 {
	most := o.soft.hard.Budget.Max
	if most != nil {
		return float64(*most)
	}
	cheapestIsBest := len(o.terms) > 0 && o.terms[0].Name == model.TermCost && o.terms[0].Sense == model.Minimize
	if !cheapestIsBest {
		return math.Inf(1)
	}
	result, err := solve()
	if err != nil || result.Plan == nil {
		return math.Inf(1)
	}
	o.notef("Extra units are bounded by the total of a cart that planoracle found, %v.", *result.Plan.Total)
	return float64(*result.Plan.Total)
}
