package search

import (
	"fmt"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// linearTerm is an objective term as a sum, with the model.Number that 1 of the sum stands for.
type linearTerm struct {
	sum  mip.Sum
	unit int64
}

// express is the one place that says how each term becomes a linear expression. It adds the variables and rows that
// the term needs. A new term that extra units can improve also needs its part in limitExtras.
func (o *order) express(term model.Term) (linearTerm, error) {
	switch term.Name {
	case model.TermCost:
		return linearTerm{o.cost, int64(model.Cent.Number())}, nil
	case model.TermPenalty:
		return linearTerm{addPenalty(o.program, o.soft), 1}, nil
	case model.TermChanges:
		return linearTerm{o.goods.countChanges(), int64(model.One)}, nil
	case model.TermStores:
		return linearTerm{o.goods.countStores(term.Sense), int64(model.One)}, nil
	case model.TermDeliveryDays:
		return o.goods.largestOf(string(model.TermDeliveryDays), term.Sense), nil
	default:
		if field, ok := summedField(term); ok {
			return linearTerm{o.goods.sumOf(field), 1}, nil
		}
		if t := o.catalogue.termTally(term); t != nil {
			return linearTerm{scaled(t.sign(), o.goods.measure(t)), t.grain()}, nil
		}
		return linearTerm{}, fmt.Errorf("the shopping search does not know the term %q", term.Name)
	}
}

// summedField gives the FIELD of a term sum:FIELD.
func summedField(term model.Term) (field string, ok bool) {
	field, ok = term.Name.Field()
	return field, ok && term.Name != model.TermDeliveryDays
}

func isLeastCost(term model.Term) bool {
	return term.Name == model.TermCost && term.Sense == model.Minimize
}

// fieldValues reads a field of each product that can be bought.
func (g *goods) fieldValues(field string) []int64 {
	values := make([]int64, len(g.held))
	for p := range values {
		if g.canBuy(p) {
			value, _ := g.catalogue.task.Products[p].Measure(field)
			values[p] = int64(value)
		}
	}
	return values
}

// sumOf adds up a field over all units.
func (g *goods) sumOf(field string) (sum mip.Sum) {
	for p, value := range g.fieldValues(field) {
		sum = append(sum, scaled(value, g.held[p])...)
	}
	return sum
}

// addBuysAny returns an indicator for "one of some products is bought, or orElse is 1". It has only the rows
// against the direction that the sense pushes it in: at an optimum, the other holds by itself.
func (g *goods) addBuysAny(products []int, orElse mip.Sum, sense model.Sense) mip.Var {
	indicator := g.program.NewVar(1, mip.Major)
	if sense == model.Minimize {
		g.program.Gate(indicator)
		g.buyOnlyIf(products, indicator.Times(1))
		g.program.AtLeast(indicator.Times(1).Plus(-1, orElse), 0)
	} else {
		reasons := g.unitsOf(products).Plus(1, orElse)
		g.program.AtLeast(reasons.Plus(-1, indicator.Times(1)), 0)
	}
	return indicator
}

// countStores is the number of stores that are bought from.
func (g *goods) countStores(sense model.Sense) (sum mip.Sum) {
	for _, products := range g.catalogue.byStore(g.catalogue.allProducts()) {
		isUsed := g.addBuysAny(products, nil, sense)
		sum = append(sum, mip.Term{Var: isUsed, Coef: 1})
	}
	return sum
}

// largestOf is the largest value of a field among the products bought. It is in the order encoding: an indicator for
// each value says that the largest is at least that, and adds the step from the value below.
func (g *goods) largestOf(field string, sense model.Sense) linearTerm {
	withValue := map[int64][]int{0: nil}
	for p, value := range g.fieldValues(field) {
		withValue[value] = append(withValue[value], p)
	}
	ascending := slices.Sorted(maps.Keys(withValue))
	var unit int64
	for _, value := range ascending {
		unit = solver.GCD(unit, value)
	}
	unit = max(1, unit)

	// The term is a variable of its own, so that a limit on it rules the slower products out by propagation.
	largest := g.program.NewVar(ascending[len(ascending)-1]/unit, mip.Derived).Times(1)
	var reachesHigher, steps mip.Sum
	for i := len(ascending) - 1; i > 0; i-- {
		value := ascending[i]
		reaches := g.addBuysAny(withValue[value], reachesHigher, sense)
		if sense == model.Minimize {
			g.program.AtLeast(largest.Plus(-value/unit, reaches.Times(1)), 0)
		}
		steps = append(steps, mip.Term{Var: reaches, Coef: (value - ascending[i-1]) / unit})
		reachesHigher = reaches.Times(1)
	}
	g.program.Equal(largest.Plus(-1, steps), 0)
	return linearTerm{largest, unit}
}
