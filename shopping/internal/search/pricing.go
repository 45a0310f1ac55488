package search

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// sale is how a product is sold, but for the bundles that name it.
type sale struct {
	// tiers are the quantities in which it is sold loose, from few units to many. A cart is in one of them at most.
	tiers []tier
	// sets lists the bundles in whose sets it may be.
	sets []int
}

// tier is a range of quantities with one price. Each is a multiple of step, and so is least.
type tier struct {
	least, most, step, price int64
	// isAtBest marks an unknown price at its best.
	isAtBest bool
}

// plainTier sells any quantity at one price.
func plainTier(price int64) tier { return tier{least: 1, most: unlimited, step: 1, price: price} }

func (t tier) allows(units int64) bool {
	return t.least <= units && units <= t.most && units%t.step == 0
}

// plainSales sells every product loose, at the catalogue's price.
func plainSales(products []model.Product) []sale {
	sales := make([]sale, len(products))
	tiers := make([]tier, len(products))
	for p := range products {
		tiers[p] = plainTier(int64(*products[p].Price))
		sales[p].tiers = tiers[p : p+1 : p+1]
	}
	return sales
}

// readPricing gives the products with a rule of pricing, or an unknown price, their own tiers.
func (c *catalogue) readPricing() {
	rules := map[string]model.Pricing{}
	for _, rule := range c.task.Pricing {
		rules[rule.Product] = rule
	}
	for p := range c.task.Products {
		product := &c.task.Products[p]
		if rule, has := rules[product.ID]; has || product.PriceUnknown || isAtBest(product) {
			c.sales[p].tiers = tiersOf(product, rule, c.mostUnits[p])
		}
	}
}

// tiersOf lists those that some units are enough for. No plan may pay an unknown price, so that has none.
func tiersOf(product *model.Product, rule model.Pricing, units int64) (tiers []tier) {
	step := int64(max(1, rule.Step))
	for k := 0; k <= len(rule.Breaks); k++ {
		own := tier{most: unlimited, step: step, price: int64(*product.Price), isAtBest: isAtBest(product)}
		from := max(1, rule.MinQuantity)
		if k > 0 {
			from = max(from, rule.Breaks[k-1].From)
			own.price = int64(*rule.Breaks[k-1].Price)
			own.isAtBest = false
		}
		if k < len(rule.Breaks) {
			own.most = int64(rule.Breaks[k].From - 1)
		}
		own.least = solver.CeilDiv(int64(from), step) * step
		if isKnown := k > 0 || !product.PriceUnknown; isKnown && own.least <= min(own.most, units) {
			tiers = append(tiers, own)
		}
	}
	return tiers
}

// isPlain holds for a product that is sold in any quantity at one known price, and in no set.
func (s sale) isPlain() bool {
	return len(s.tiers) == 1 && s.tiers[0] == plainTier(s.tiers[0].price) && s.sets == nil
}

// step is that of its tiers.
func (s sale) step() int64 {
	if len(s.tiers) == 0 {
		return 1
	}
	return s.tiers[0].step
}

// cheapest is the lowest price of a loose unit, and unlimited where there is none.
func (s sale) cheapest() int64 {
	price := int64(unlimited)
	for _, own := range s.tiers {
		price = min(price, own.price)
	}
	return price
}

// dearest is the highest price of a loose unit, and 0 where there is none.
func (s sale) dearest() (price int64) {
	for _, own := range s.tiers {
		price = max(price, own.price)
	}
	return price
}

// leastPaid is the lowest price above 0 of a loose unit, and unlimited where there is none.
func (s sale) leastPaid() int64 {
	price := int64(unlimited)
	for _, own := range s.tiers {
		if own.price > 0 {
			price = min(price, own.price)
		}
	}
	return price
}

// addTiers makes a lot for each of a product's tiers, in their order, and keeps its loose units to one of them.
func (g *goods) addTiers(p int) {
	program, tiers := g.program, g.catalogue.sales[p].tiers
	var chosen mip.Sum
	for _, own := range tiers {
		most := min(own.most, g.catalogue.mostUnits[p]) / own.step * own.step
		v := program.NewVar(most, mip.Unit)
		g.addLot(p, lot{v: v, price: own.price, isLoose: true, isAtBest: own.isAtBest})
		if own.step > 1 {
			steps := program.NewVar(most/own.step, mip.Minor)
			program.Equal(v.Times(1).Plus(-own.step, steps.Times(1)), 0)
		}
		if own.least > own.step || len(tiers) > 1 {
			isChosen := program.indicator(v.Times(1), mip.Minor).Times(1)
			if own.least > 1 {
				program.AtLeast(v.Times(1).Plus(-own.least, isChosen), 0)
			}
			chosen = append(chosen, isChosen...)
		}
	}
	if len(chosen) > 1 {
		program.AtMost(chosen, 1)
	}
}
