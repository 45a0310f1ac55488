package lp

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// amount is an exact number for each of some units.
type amount struct {
	each  model.Number
	units sum
}

// amounts is a sum of those.
type amounts []amount

func (a amounts) negated() amounts {
	negated := slices.Clone(a)
	for i := range negated {
		negated[i].each *= -1
	}
	return negated
}

// scaled gives the two sides of "a ≤ limit" in the least whole numbers, so that no solver's tolerance blurs the limit.
func (a amounts) scaled(limit model.Number) (left sum, right float64) {
	var divisor int64
	for _, part := range a {
		divisor = solver.GCD(divisor, int64(max(part.each, -part.each)))
	}
	if divisor == 0 {
		divisor = int64(model.One)
	}
	for _, part := range a {
		left = append(left, part.units.times(float64(int64(part.each)/divisor))...)
	}
	return left, float64(solver.FloorDiv(int64(limit), divisor))
}

// termSides lists the limits that are terms, whether or not the file has those.
func (o *order) termSides() (sides []model.LimitSide) {
	for _, term := range o.task.Objective {
		if side, ok := o.task.LimitSideOf(term); ok {
			sides = append(sides, side)
		}
	}
	return sides
}

// shares has what a unit of each product adds to a side of a limit.
func (o *order) shares(side model.LimitSide) []model.Share {
	shares := make([]model.Share, len(o.task.Products))
	for p := range shares {
		shares[p] = side.Share(o.task.Products[p].Thing())
	}
	return shares
}

func (o *order) requireLimits() {
	for _, side := range o.task.LimitSides() {
		condition := side.Condition()
		broken := o.soft.broken(condition.Kind, condition.Owner)
		shares := o.shares(side)
		for p, share := range shares {
			if share.Unknown {
				o.atMostUnless(broken, o.held[p], 0)
			}
		}
		for _, members := range groupsOfLimit(side.Limit, shares) {
			o.requireLimit(side, shares, members, broken)
		}
	}
}

// groupsOfLimit lists the products with each value of per. Without per, all are one group.
func groupsOfLimit(limit *model.Limit, shares []model.Share) (groups [][]int) {
	if limit.Per == "" {
		all := make([]int, len(shares))
		for p := range all {
			all[p] = p
		}
		return [][]int{all}
	}
	byValue := map[string][]int{}
	for p, share := range shares {
		for _, value := range share.Groups {
			byValue[value] = append(byValue[value], p)
		}
	}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		groups = append(groups, byValue[value])
	}
	return groups
}

// requireLimit holds one group to a min or a max. A value of per that the cart lacks is free of it.
func (o *order) requireLimit(side model.LimitSide, shares []model.Share, members []int, broken sum) {
	measured, bound := o.addMeasured(shares, members), *side.Bound
	if side.Sense == model.Maximize {
		measured = measured.negated()
		bound = -bound
	}
	left, right := measured.scaled(bound)
	if side.Limit.Per == "" || right >= 0 {
		o.atMostUnless(broken, left, right)
		return
	}
	o.atMostIf(o.anyBought("in_cart", members).minus(broken), left, right)
}

// addMeasured gives the sum over some products, or the number of their values.
func (o *order) addMeasured(shares []model.Share, members []int) (measured amounts) {
	byValue := map[string][]int{}
	for _, p := range members {
		if shares[p].Amount != 0 {
			measured = append(measured, amount{shares[p].Amount, o.held[p]})
		}
		for _, value := range shares[p].Values {
			byValue[value] = append(byValue[value], p)
		}
	}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		measured = append(measured, amount{model.One, o.anyBought("has_value", byValue[value])})
	}
	return measured
}

// anyBought is 1 exactly where the cart holds one of some products.
func (o *order) anyBought(name string, products []int) sum {
	if len(products) == 1 {
		return o.bought[products[0]]
	}
	flag := o.binary(name)
	var bought sum
	for _, p := range products {
		o.atMost(o.bought[p].minus(flag), 0)
		bought = append(bought, o.bought[p]...)
	}
	o.atLeast(bought.minus(flag), 0)
	return flag
}

// limitValue is that of a term.
func (o *order) limitValue(side model.LimitSide) (value sum) {
	shares := o.shares(side)
	for _, part := range o.addMeasured(shares, groupsOfLimit(side.Limit, shares)[0]) {
		value = append(value, part.units.times(toFloat(part.each))...)
	}
	return value
}
