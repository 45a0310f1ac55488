package search

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver/mip"
)

// oldLines are those of the cart that a task replans, if it does.
func oldLines(task *model.Task) []model.Line {
	if task.Past == nil {
		return nil
	}
	return append(task.Past.Kept.Lines(), task.Past.Rest.Lines()...)
}

// itemsOf gives the units that a line states for its sets.
func itemsOf(line model.Line) model.Units {
	if line.Items == nil {
		return nil
	}
	return *line.Items
}

// plannedUnits is a product's loose units in the old cart.
func (c *catalogue) plannedUnits(p int) (units int64) {
	for _, line := range oldLines(c.task) {
		if line.Product == c.task.Products[p].ID {
			units += line.Quantity.OrOne()
		}
	}
	return units
}

// eachPurchase calls f with the loose units of each product, the copies of each bundle and the units of each product in
// its sets, and with how many of those some lines hold.
func (g *goods) eachPurchase(lines []model.Line, f func(bought mip.Sum, inLines int64)) {
	task := g.catalogue.task
	units, copies := map[string]int64{}, map[string]int64{}
	for _, line := range lines {
		units[line.Product] += line.Quantity.OrOne()
		copies[line.Bundle] += line.Count.OrOne()
	}
	for p := range task.Products {
		f(g.loose(p), units[task.Products[p].ID])
	}
	for b, v := range g.bundles {
		f(v.Times(1), copies[task.Bundles[b].ID])
		if isSet(&task.Bundles[b]) {
			g.eachInSets(b, lines, f)
		}
	}
}

// eachInSets does so for the sets of one bundle.
func (g *goods) eachInSets(b int, lines []model.Line, f func(bought mip.Sum, inLines int64)) {
	task := g.catalogue.task
	inLines := map[string]int64{}
	for _, line := range lines {
		if line.Bundle != task.Bundles[b].ID {
			continue
		}
		for id, units := range itemsOf(line) {
			inLines[id] += units.OrOne()
		}
	}
	bought := make([]mip.Sum, len(task.Products))
	for _, own := range g.inSets[b] {
		bought[own.product] = own.units
	}
	for p, units := range bought {
		f(units, inLines[task.Products[p].ID])
	}
}

// addKept has the cart hold the kept lines.
func (o *order) addKept() {
	if o.task.Past == nil {
		return
	}
	kept := o.task.Past.Kept
	o.goods.eachPurchase(kept.Lines(), func(bought mip.Sum, inLines int64) {
		if inLines > 0 {
			o.program.AtLeast(bought, inLines)
		}
	})
	for _, use := range kept.Coupons {
		isSame := func(coupon, group string) bool {
			return coupon == use.Coupon && model.Fold(group) == model.Fold(use.Group)
		}
		var times mip.Sum
		for _, r := range o.coupons.redemptions {
			if isSame(r.coupon.ID, r.group) {
				times = append(times, mip.Term{Var: r.times, Coef: 1})
			}
		}
		var count int64
		for _, other := range kept.Coupons {
			if isSame(other.Coupon, other.Group) {
				count += other.Count.OrOne()
			}
		}
		o.program.AtLeast(times, count)
	}
}

// countChanges adds up |bought − planned|, which is bought − planned and twice the shortfall of bought.
func (g *goods) countChanges() (sum mip.Sum) {
	program := g.program
	var allPlanned int64
	g.eachPurchase(oldLines(g.catalogue.task), func(bought mip.Sum, planned int64) {
		sum = append(sum, bought...)
		allPlanned += planned
		if planned > 0 {
			shortfall := program.NewVar(planned, mip.Derived)
			program.AtLeast(bought.Plus(1, shortfall.Times(1)), planned)
			sum = append(sum, mip.Term{Var: shortfall, Coef: 2})
		}
	})
	return sum.Plus(-allPlanned, program.one().Times(1))
}
