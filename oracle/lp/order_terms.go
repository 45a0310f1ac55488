package lp

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// valueOf gives the term at index k, and adds any rows that it needs.
func (o *order) valueOf(k int, total sum) (sum, error) {
	term := o.terms[k]
	field, byField := term.Name.Field()
	side, ofLimit := o.task.LimitSideOf(term)
	switch {
	case term.Name == model.TermCost:
		return total.times(1.0 / centsPerUnit), nil
	case term.Name == model.TermStores:
		return o.storeCount(), nil
	case term.Name == model.TermDeliveryDays:
		return o.addSlowest(o.measures(field)), nil
	case byField:
		return o.sumOverUnits(o.measures(field)), nil
	case ofLimit:
		return o.limitValue(side), nil
	case term.Name == model.TermPenalty:
		return o.soft.penalty, nil
	default:
		return nil, refuseUnknownTerm(o.task, term)
	}
}

func (o *order) storeCount() (count sum) {
	for _, store := range o.stores {
		count = append(count, o.visited[store]...)
	}
	return count
}

// measures has a field's value for each product.
func (o *order) measures(field string) []float64 {
	values := make([]float64, len(o.task.Products))
	for p := range o.task.Products {
		value, _ := o.task.Products[p].Measure(field) // mostUnits allows no unit where it is unknown
		values[p] = toFloat(value)
	}
	return values
}

func (o *order) sumOverUnits(each []float64) (total sum) {
	for p, value := range each {
		total = append(total, o.held[p].times(value)...)
	}
	return total
}

// addSlowest gives the most days of any product that is bought: one of those is picked, and none is slower.
func (o *order) addSlowest(days []float64) sum {
	if len(days) == 0 {
		return sum{}
	}
	var picks, daysOfPick sum
	for p := range days {
		pick := o.binary("slowest")
		o.atMost(pick.minus(o.bought[p]), 0)
		picks = append(picks, pick...)
		daysOfPick = append(daysOfPick, pick.times(days[p])...)
	}
	slowest := o.continuous("days", slices.Max(days))
	o.atMost(picks, 1)
	o.equal(slowest.minus(daysOfPick), 0)
	for p := range days {
		o.atLeast(slowest.plus(-days[p], o.bought[p]), 0)
	}
	return slowest
}
