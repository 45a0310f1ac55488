package search

// A bundle that mixes and matches has a count of sets for each store, and a lot for each product that may be in them.
// Where some units of a set are free, it has two: those that are paid for, and those that are not. staircase.go says which.

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver/mip"
)

func isSet(bundle *model.Bundle) bool { return bundle.Units > 0 }

// readSet notes which products may be in a bundle's sets. One with free units would rely on an unknown price.
func (c *catalogue) readSet(b int) {
	bundle := &c.task.Bundles[b]
	for p := range c.task.Products {
		product := &c.task.Products[p]
		if c.mostUnits[p] > 0 && bundle.Copies() > 0 && bundle.Mixes(product) && (bundle.Free == 0 || !product.PriceUnknown) {
			c.sales[p].sets = append(c.sales[p].sets, b)
		}
	}
}

// mixable lists the products that may be in a bundle's sets.
func (c *catalogue) mixable(b int) (products []int) {
	for p, own := range c.sales {
		if c.mostUnits[p] > 0 && slices.Contains(own.sets, b) {
			products = append(products, p)
		}
	}
	return products
}

// mostSets bounds the sets of a bundle that some products can fill.
func (c *catalogue) mostSets(b int, products []int) int64 {
	var units int64
	for _, p := range products {
		units = cappedSum(units, c.mostUnits[p])
	}
	return min(c.mostBundles[b], units/int64(c.task.Bundles[b].Units))
}

// leastBundlePrice is a price that no copy of a bundle is under.
func (c *catalogue) leastBundlePrice(b int) int64 {
	if c.task.Bundles[b].Free == 0 {
		return c.bundlePrice(b)
	}
	least := int64(unlimited)
	for _, p := range c.mixable(b) {
		least = min(least, c.price(p))
	}
	return least
}

// setUnits is a product's units in the sets of one bundle.
type setUnits struct {
	product int
	units   mip.Sum
}

// addSets makes the sets of a bundle at each store. Its copies are all of those.
func (g *goods) addSets(b int) {
	c, program := g.catalogue, g.program
	bundle := &c.task.Bundles[b]
	var all mip.Sum
	for _, products := range c.byStore(c.mixable(b)) {
		most := c.mostSets(b, products)
		if most == 0 {
			continue
		}
		sets := program.NewVar(most, mip.Minor)
		all = append(all, mip.Term{Var: sets, Coef: 1})
		if bundle.Free > 0 {
			g.addFreeSets(b, sets, products)
			continue
		}
		g.packs = append(g.packs, pack{v: sets, price: c.bundlePrice(b), product: products[0]})
		lots := g.addPlaces(sets, int64(bundle.Units), products, func(int) lot { return lot{} })
		for i, p := range products {
			g.inSets[b] = append(g.inSets[b], setUnits{p, lots[i].Times(1)})
		}
	}
	program.Equal(all.Plus(-1, g.bundles[b].Times(1)), 0)
}

// addPlaces fills so many places in each of some sets, and returns the variable of each product's lot.
func (g *goods) addPlaces(sets mip.Var, places int64, products []int, lotOf func(p int) lot) (vars []mip.Var) {
	program := g.program
	for _, p := range products {
		own := lotOf(p)
		own.v = program.NewVar(min(g.catalogue.mostUnits[p], places*program.limit(sets)), mip.Unit)
		g.addLot(p, own)
		vars = append(vars, own.v)
	}
	program.Equal(mip.Total(vars).Plus(-places, sets.Times(1)), 0)
	return vars
}

// addFreeSets fills one store's sets of a bundle with free units.
func (g *goods) addFreeSets(b int, sets mip.Var, products []int) {
	c, program := g.catalogue, g.program
	bundle := &c.task.Bundles[b]
	slices.SortStableFunc(products, func(p, q int) int { return cmp.Compare(c.price(q), c.price(p)) })
	stairs := &staircase{program: program, paidPerSet: int64(bundle.Units - bundle.Free), freePerSet: int64(bundle.Free), sets: sets}
	stairs.paid = g.addPlaces(sets, stairs.paidPerSet, products, func(p int) lot {
		return lot{price: c.price(p), isAtBest: isAtBest(&c.task.Products[p])}
	})
	stairs.free = g.addPlaces(sets, stairs.freePerSet, products, func(p int) lot { return lot{isAtBest: isAtBest(&c.task.Products[p])} })
	for i, p := range products {
		g.inSets[b] = append(g.inSets[b], setUnits{p, mip.Total([]mip.Var{stairs.paid[i], stairs.free[i]})})
	}
	stairs.addRows()
}

// itemsAt reads the units of a bundle's sets from a solution. It is nil for a bundle that names its items.
func (g *goods) itemsAt(b int, point []int64) *model.Units {
	task := g.catalogue.task
	if !isSet(&task.Bundles[b]) {
		return nil
	}
	items := model.Units{}
	for _, own := range g.inSets[b] {
		if units := own.units.At(point); units > 0 {
			items[task.Products[own.product].ID] = model.Count(units)
		}
	}
	return &items
}
