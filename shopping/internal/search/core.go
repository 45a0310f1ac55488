package search

import (
	"cmp"
	"slices"
)

// A core is a few products among which a good cart is likely: those that come nearest to the outline's best cart. It is
// a heuristic, and no proof rests on the choice.

// coreSize says how much goes into a core.
type coreSize struct {
	// groups is how many of each grouping are taken, and spares how many products of a kind each gives beyond the units
	// of its target.
	groups, spares int
}

// core chooses products of the kinds. It may list one twice.
func (c *catalogue) core(kinds []kind, targets []target, size coreSize) (products []int) {
	nearestFirst := make([][]int, len(kinds))
	for i, own := range kinds {
		if len(own.products) == 0 {
			continue
		}
		if targets[i].units > 0 {
			nearestFirst[i] = c.byDistance(own.products, targets[i].price)
		}
		// A kind that the outline does without may be needed where that is too hopeful.
		cheapest := slices.MinFunc(own.products, func(a, b int) int { return cmp.Compare(c.lowestPrice(a), c.lowestPrice(b)) })
		products = append(products, cheapest)
	}
	for _, by := range c.finestGrouping().withCoarser() {
		offers := c.offers(by, nearestFirst, targets, size.spares)
		slices.SortStableFunc(offers, func(a, b offer) int {
			return cmp.Or(cmp.Compare(b.units, a.units), cmp.Compare(a.distance, b.distance))
		})
		for _, best := range offers[:min(size.groups, len(offers))] {
			products = append(products, best.products...)
		}
	}
	slices.Sort(products)
	return slices.Compact(products)
}

func (c *catalogue) distance(p int, price int64) int64 {
	return max(c.lowestPrice(p)-price, price-c.lowestPrice(p))
}

// byDistance sorts products by how far their prices are from one.
func (c *catalogue) byDistance(products []int, price int64) []int {
	type ranked struct {
		distance int64
		product  int
	}
	ranking := make([]ranked, len(products))
	for i, p := range products {
		ranking[i] = ranked{c.distance(p, price), p}
	}
	slices.SortFunc(ranking, func(a, b ranked) int {
		if a.distance != b.distance {
			return cmp.Compare(a.distance, b.distance)
		}
		return a.product - b.product
	})
	sorted := make([]int, len(products))
	for i, entry := range ranking {
		sorted[i] = entry.product
	}
	return sorted
}

// offer is the nearest that one group comes to the targets.
type offer struct {
	products []int
	// units is how many of the targets' it has, and distance how far their prices are from the targets' in all.
	units    int64
	distance float64
}

// offers makes one for each group, from each kind's products in the order of their distance.
func (c *catalogue) offers(by grouping, nearestFirst [][]int, targets []target, spares int) (offers []offer) {
	type taken struct {
		units  int64
		spares int
	}
	offerByName := map[groupName]int{}
	var ofKind []taken
	for i, products := range nearestFirst {
		clear(ofKind)
		for _, p := range products {
			name := by.nameOf(&c.task.Products[p])
			g, known := offerByName[name]
			if !known {
				g = len(offers)
				offerByName[name] = g
				offers = append(offers, offer{})
				ofKind = append(ofKind, taken{})
			}
			units := min(c.mostUnits[p], targets[i].units-ofKind[g].units)
			if units == 0 {
				if ofKind[g].spares == spares {
					continue
				}
				ofKind[g].spares++
			}
			ofKind[g].units += units
			offers[g].products = append(offers[g].products, p)
			offers[g].units += units
			offers[g].distance += float64(units) * float64(c.distance(p, targets[i].price))
		}
	}
	return offers
}
