package lp

import (
	"cmp"
	"math"

	"github.com/planoracle/planoracle/model"
)

// mostUnits bounds a product's units in a best cart.
func (o *order) mostUnits(product *model.Product, mostGoods func() float64) float64 {
	if !o.isMeasurable(product) {
		return 0
	}
	if !o.task.Extras {
		wanted := o.unitsWanted(product)
		return float64(min(wanted, product.Stock.Or(wanted)))
	}
	if product.Stock != nil {
		return float64(product.Stock.Value)
	}
	var inBundles float64
	for _, b := range o.task.Bundles {
		inBundles += float64(b.Items[product.ID] * b.Copies())
	}
	return inBundles + math.Floor(mostGoods()/float64(*product.Price))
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

// unitsWanted sums the quantities of the needs that a product matches.
func (o *order) unitsWanted(product *model.Product) (units int) {
	for _, need := range o.soft.hard.Needs {
		if need.Matches(product) {
			units += need.Units()
		}
	}
	return units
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
