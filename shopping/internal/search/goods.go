package search

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/solver/mip"
)

// goods are the variables that say what is bought.
type goods struct {
	catalogue *catalogue
	program   *program
	// lots has each product's: first one for each of its tiers, and then those in sets.
	lots [][]lot
	// bundles counts each bundle's copies, and inSets has the units of those that mix and match.
	bundles []mip.Var
	inSets  [][]setUnits
	packs   []pack
	// held is each product's units: first those of its lots, and then those in each bundle that names it.
	held []mip.Sum
	// classes and each product's index among them are set by addNeeds.
	classes []class
	classOf []int
}

// lot counts the units of a product that are bought in one way, and at one price.
type lot struct {
	v       mip.Var
	price   int64
	isLoose bool
	// isAtBest is set if its units pay an unknown price at its best.
	isAtBest bool
}

// pack counts something that has one price for several units: a bundle's copies, or its sets at one store.
type pack struct {
	v     mip.Var
	price int64
	// product is one of that store's.
	product int
}

// newGoods makes the variables of products and bundles, within the stock.
func newGoods(c *catalogue, program *program) *goods {
	n := len(c.mostUnits)
	g := &goods{catalogue: c, program: program, lots: make([][]lot, n), held: make([]mip.Sum, n), inSets: make([][]setUnits, len(c.contents))}
	firstLots := make([]lot, n) // most products have just one
	for p := range n {
		if g.canBuy(p) {
			g.lots[p] = firstLots[p : p : p+1]
			g.addTiers(p)
		}
	}
	for b, most := range c.mostBundles {
		copies := program.NewVar(most, mip.Major)
		program.Gate(copies)
		g.bundles = append(g.bundles, copies)
		if isSet(&c.task.Bundles[b]) && !c.isStopped() {
			g.addSets(b)
		}
	}
	for b, contents := range c.contents {
		for _, item := range contents {
			g.held[item.product] = append(g.held[item.product], mip.Term{Var: g.bundles[b], Coef: item.units})
		}
		if contents != nil {
			g.packs = append(g.packs, pack{v: g.bundles[b], price: c.bundlePrice(b), product: contents[0].product})
		}
	}
	for p, held := range g.held {
		if len(held) > 1 || len(held) > len(g.lots[p]) {
			program.AtMost(held, c.mostUnits[p])
		}
	}
	return g
}

func (g *goods) addLot(p int, own lot) {
	g.lots[p] = append(g.lots[p], own)
	g.held[p] = append(g.held[p], mip.Term{Var: own.v, Coef: 1})
}

func (g *goods) canBuy(p int) bool { return g.catalogue.mostUnits[p] > 0 }

// loose is a product's loose units.
func (g *goods) loose(p int) mip.Sum {
	tiers := min(len(g.lots[p]), len(g.catalogue.sales[p].tiers))
	return g.held[p][:tiers:tiers]
}

// mixed is a product's units in sets.
func (g *goods) mixed(p int) mip.Sum { return g.held[p][len(g.loose(p)):len(g.lots[p])] }

// bundled is a product's units in the bundles that name it.
func (g *goods) bundled(p int) mip.Sum { return g.held[p][len(g.lots[p]):] }

// addsToBase reports whether a product can add to a coupon's base.
func (g *goods) addsToBase(p int) bool { return g.canBuy(p) && g.catalogue.sales[p].dearest() > 0 }

// countPriced counts the products that can.
func (g *goods) countPriced() (count int) {
	for p := range g.lots {
		if g.addsToBase(p) {
			count++
		}
	}
	return count
}

// price is that of all units and bundles.
func (g *goods) price() mip.Sum {
	sum := make(mip.Sum, 0, len(g.lots)+len(g.packs))
	for _, lots := range g.lots {
		for _, own := range lots {
			sum = append(sum, mip.Term{Var: own.v, Coef: own.price})
		}
	}
	for _, own := range g.packs {
		sum = append(sum, mip.Term{Var: own.v, Coef: own.price})
	}
	return sum
}

// spend is the price of the loose units of some products.
func (g *goods) spend(products []int) mip.Sum { return g.spendUpTo(products, 0) }

// spendUpTo is spend with coefficient tightening: if enough is above 0, no unit counts for more. A sum that is only
// compared with a threshold up to that passes just the same, and the LP is tighter.
func (g *goods) spendUpTo(products []int, enough int64) mip.Sum {
	if enough <= 0 {
		enough = unlimited
	}
	sum := make(mip.Sum, 0, len(products))
	for _, p := range products {
		for _, own := range g.lots[p] {
			if own.isLoose {
				sum = append(sum, mip.Term{Var: own.v, Coef: min(own.price, enough)})
			}
		}
	}
	return sum
}

// mostSpend bounds the price of the loose units of some products: no class gives more units than its count allows.
func (g *goods) mostSpend(products []int) (most int64) {
	type prices struct{ wholeStock, dearest int64 }
	c := g.catalogue
	byClass := make([]prices, len(g.classes))
	for _, p := range products {
		own, price := &byClass[g.classOf[p]], c.sales[p].dearest()
		own.wholeStock = min(own.wholeStock+price*c.mostUnits[p], maxTotal)
		own.dearest = max(own.dearest, price)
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

// unitsOf is all the units of some products, loose or bundled.
func (g *goods) unitsOf(products []int) (sum mip.Sum) {
	for _, p := range products {
		sum = append(sum, g.held[p]...)
	}
	return sum
}

// looseOf is the loose units of some products.
func (g *goods) looseOf(products []int) (sum mip.Sum) {
	for _, p := range products {
		sum = append(sum, g.loose(p)...)
	}
	return sum
}

// unitsAtBest is those units of some products that pay an unknown price at its best.
func (g *goods) unitsAtBest(products []int) (sum mip.Sum) {
	for _, p := range products {
		for _, own := range g.lots[p] {
			if own.isAtBest {
				sum = append(sum, mip.Term{Var: own.v, Coef: 1})
			}
		}
	}
	return sum
}

// buyOnlyIf lets the units of some products, and the bundles that name one, be bought only where condition is above 0.
func (g *goods) buyOnlyIf(products []int, condition mip.Sum) {
	byClass := slices.DeleteFunc(slices.Clone(products), func(p int) bool { return !g.canBuy(p) })
	slices.SortStableFunc(byClass, func(p, q int) int { return cmp.Compare(g.classOf[p], g.classOf[q]) })
	var bundles []mip.Var
	first := 0
	for i, p := range byClass {
		if last := i+1 == len(byClass) || g.classOf[byClass[i+1]] != g.classOf[p]; last {
			g.buyOfClassOnlyIf(byClass[first:i+1], condition)
			first = i + 1
		}
		for _, term := range g.bundled(p) {
			bundles = append(bundles, term.Var)
		}
	}
	slices.Sort(bundles)
	for _, copies := range slices.Compact(bundles) {
		g.program.onlyIf(copies.Times(1), condition)
	}
}

// buyOfClassOnlyIf does so for the lots of some products of one class. The class's limit makes one tight row for all;
// only a product with a lower limit needs one more.
func (g *goods) buyOfClassOnlyIf(products []int, condition mip.Sum) {
	program := g.program
	var units mip.Sum
	for _, p := range products {
		units = append(units, g.held[p][:len(g.lots[p])]...)
	}
	limit := min(program.Most(units), program.limit(g.classes[g.classOf[products[0]]].count))
	if limit > 0 {
		program.AtMost(units.Plus(-limit, condition), 0)
	}
	for _, p := range products {
		own := g.held[p][:len(g.lots[p])]
		if most := min(program.Most(own), g.catalogue.mostUnits[p]); most < limit {
			program.AtMost(own.Plus(-most, condition), 0)
		}
	}
}
