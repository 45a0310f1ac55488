package search

import (
	"slices"

	"github.com/planoracle/planoracle/solver/mip"
)

// goods are the variables that say what is bought.
type goods struct {
	catalogue *catalogue
	program   *program
	// loose counts each product's loose units, or is noVar. bundles counts each bundle's copies.
	loose, bundles []mip.Var
	// held is each product's units: first the loose ones, and then those in each bundle.
	held []mip.Sum
	// classes and each product's index among them are set by addNeeds.
	classes []class
	classOf []int
}

// newGoods makes the variables of products and bundles, within the stock.
func newGoods(c *catalogue, program *program) *goods {
	n := len(c.mostUnits)
	g := &goods{catalogue: c, program: program, loose: make([]mip.Var, n), held: make([]mip.Sum, n)}
	for p, most := range c.mostUnits {
		g.loose[p] = noVar
		if most > 0 {
			g.loose[p] = program.NewVar(most, mip.Unit)
			g.held[p] = g.loose[p].Times(1)
		}
	}
	for b, contents := range c.contents {
		copies := program.NewVar(c.mostBundles[b], mip.Major)
		program.Gate(copies)
		g.bundles = append(g.bundles, copies)
		for _, item := range contents {
			g.held[item.product] = append(g.held[item.product], mip.Term{Var: copies, Coef: item.units})
		}
	}
	for p, held := range g.held {
		if len(held) > 1 {
			program.AtMost(held, c.mostUnits[p])
		}
	}
	return g
}

func (g *goods) canBuy(p int) bool { return g.loose[p] != noVar }

// addsToBase reports whether a product can add to a coupon's base.
func (g *goods) addsToBase(p int) bool { return g.canBuy(p) && g.catalogue.price(p) > 0 }

// countPriced counts the products that can.
func (g *goods) countPriced() (count int) {
	for p := range g.loose {
		if g.addsToBase(p) {
			count++
		}
	}
	return count
}

// price is that of all loose units and bundles.
func (g *goods) price() mip.Sum {
	sum := g.spend(g.catalogue.allProducts())
	for b, v := range g.bundles {
		sum = append(sum, mip.Term{Var: v, Coef: g.catalogue.bundlePrice(b)})
	}
	return sum
}

// spend is the price of the loose units of some products.
func (g *goods) spend(products []int) mip.Sum { return g.spendUpTo(products, 0) }

// spendUpTo is spend with coefficient tightening: if enough is above 0, no unit counts for more. A sum that is only
// compared with a threshold up to that passes just the same, and the LP is tighter.
func (g *goods) spendUpTo(products []int, enough int64) mip.Sum {
	sum := make(mip.Sum, 0, len(products)+len(g.bundles)+1) // with room for what callers append
	for _, p := range products {
		if !g.canBuy(p) {
			continue
		}
		price := g.catalogue.price(p)
		if enough > 0 {
			price = min(price, enough)
		}
		sum = append(sum, mip.Term{Var: g.loose[p], Coef: price})
	}
	return sum
}

// mostSpend bounds the price of the loose units of some products: no class gives more units than its count allows.
func (g *goods) mostSpend(products []int) (most int64) {
	type prices struct{ wholeStock, dearest int64 }
	c := g.catalogue
	byClass := make([]prices, len(g.classes))
	for _, p := range products {
		own := &byClass[g.classOf[p]]
		own.wholeStock = min(own.wholeStock+c.price(p)*c.mostUnits[p], maxTotal)
		own.dearest = max(own.dearest, c.price(p))
	}
	for i, own := range byClass {
		spend := own.wholeStock
		if units := g.program.limit(g.classes[i].count); own.dearest > 0 && units <= spend/own.dearest {
			spend = units * own.dearest
		}
		most = min(most+spend, maxTotal)
	}
	if c.ceiling > 0 {
		return min(most, c.ceiling)
	}
	return most
}

// unitsOf is all the units of the chosen products, loose or bundled.
func (g *goods) unitsOf(chosen func(p int) bool) (sum mip.Sum) {
	for p, held := range g.held {
		if chosen(p) {
			sum = append(sum, held...)
		}
	}
	return sum
}

// buyOnlyIf lets the units of the chosen products be bought only where condition is above 0. A bundle is chosen if one
// of its products is.
func (g *goods) buyOnlyIf(chosen func(p int) bool, condition mip.Sum) {
	program := g.program
	for _, class := range g.classes {
		var units mip.Sum
		for _, p := range class.products {
			if chosen(p) {
				units = append(units, mip.Term{Var: g.loose[p], Coef: 1})
			}
		}
		// The class's limit makes one tight row for all; only a product with a lower limit needs one more.
		limit := min(program.Most(units), program.limit(class.count))
		if limit > 0 {
			program.AtMost(units.Plus(-limit, condition), 0)
		}
		for i := range units {
			if own := units[i : i+1]; program.Most(own) < limit {
				program.onlyIf(own, condition)
			}
		}
	}
	for b, contents := range g.catalogue.contents {
		if slices.ContainsFunc(contents, func(item content) bool { return chosen(item.product) }) {
			program.onlyIf(g.bundles[b].Times(1), condition)
		}
	}
}
