package search

// Twins are products that nothing in the order tells apart but their stock: they are of one kind and price, in no bundle
// or exclusive list, without pricing, alike under the limits, and of one brand and store where those matter. A cart is just as good with its units moved to the
// first few twins, if these can hold them all, so the others are dropped. A cheaper product is no twin, as the dearer one
// may reach a threshold or budget.min.

// dropTwins thins out kinds that are alike in all the catalogue's terms.
func (c *catalogue) dropTwins(kinds []kind) {
	type twins struct {
		price  int64
		group  groupName
		shares string
	}
	named, by := c.namedProducts(), c.finestGrouping()
	shares := c.shareKeys()
	for i, own := range kinds {
		room := map[twins]int64{}
		var kept []int
		for _, p := range own.products {
			product := &c.task.Products[p]
			if !named[product.ID] && c.sales[p].isPlain() {
				key := twins{c.sales[p].cheapest(), by.nameOf(product), string(shares[p])}
				if room[key] >= c.mostTwinUnits(p) {
					continue
				}
				room[key] += c.sureUnits(p)
			}
			kept = append(kept, p)
		}
		kinds[i].products = kept
	}
}

// namedProducts marks the ids that are in a bundle or an exclusive list.
func (c *catalogue) namedProducts() map[string]bool {
	named := map[string]bool{}
	for _, bundle := range c.task.Bundles {
		for id := range bundle.Items {
			named[id] = true
		}
	}
	for _, rule := range c.task.Exclusive {
		for _, id := range rule.Products {
			named[id] = true
		}
	}
	return named
}

// mostTwinUnits bounds a cart's units of a product and its twins together.
func (c *catalogue) mostTwinUnits(p int) int64 {
	switch {
	case !c.task.Extras && c.wanted[p] != unlimited:
		return c.wanted[p]
	case c.ceiling > 0 && c.sales[p].cheapest() > 0:
		return c.ceiling / c.sales[p].cheapest()
	}
	return unlimited
}

// sureUnits is how many of its twins' units a product can take over. Under distinct, two may be for different needs.
func (c *catalogue) sureUnits(p int) int64 {
	if c.task.Distinct {
		return 1
	}
	return c.mostUnits[p]
}
