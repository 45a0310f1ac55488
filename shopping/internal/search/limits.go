package search

import (
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// addLimits holds each tally at its least.
func (g *goods) addLimits() {
	for _, t := range g.catalogue.tallies {
		if g.catalogue.isStopped() {
			return
		}
		if t.shares == nil && t.least <= min(0, t.perValue()*int64(len(t.values))) {
			continue // every cart keeps it
		}
		sum, least := g.measure(t), solver.CeilDiv(t.least, t.grain())
		if units := g.unitsOf(t.enough); units != nil {
			mostLacking := max(0, least) + g.program.Most(scaled(-1, sum))
			sum = sum.Plus(mostLacking, g.program.indicator(units, mip.Minor).Times(1))
		}
		if t.group == nil || least <= 0 { // a group that is not in the cart measures 0 or more
			g.program.AtLeast(sum, least)
			continue
		}
		isInCart := g.program.NewVar(1, mip.Major)
		g.program.Gate(isInCart)
		g.buyOnlyIf(t.group, isInCart.Times(1))
		g.program.AtLeast(sum.Plus(-least, isInCart.Times(1)), 0)
	}
}

// measure is a tally as a sum, in units of its grain. A count of values may be understated, which never helps.
func (g *goods) measure(t *tally) (sum mip.Sum) {
	grain := t.grain()
	for _, s := range t.shares {
		sum = append(sum, scaled(s.amount/grain, g.held[s.product])...)
	}
	for _, products := range t.values {
		sum = append(sum, mip.Term{Var: g.addBuysAny(products, nil, t.side.Sense), Coef: t.sign()})
	}
	return sum
}
