package search

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// A big catalogue is searched through a few of its products, as in the core algorithms for the knapsack problem (Balas
// and Zemel, 1980):
//
//  1. The outline gives a floor under every cart, and targets for a good one.
//  2. A core of products near the targets gives a cart. If that lies on the floor, it is the best.
//  3. The outline bounds what a better cart can pay over the lowest price of each kind. Dearer products are ruled out.
//  4. While many are left, a wider core is tried. The last search takes all that are left, and so is a proof.

// narrowing says when and how a catalogue is narrowed. Tests have it act on tiny ones.
type narrowing struct {
	// A catalogue is worth it from leastProducts on, if there are leastPerNeed to a mean need and leastPerKind to a kind.
	leastProducts, leastPerNeed, leastPerKind int
	// mostKinds keeps the outline quick to solve.
	mostKinds int
	// closeLooks is how many kinds get a bound on their own surcharge, beside that on all.
	closeLooks int
	// cores are tried in order, each only if the products that are left are coreShare times as many.
	cores     []coreSize
	coreShare int
	// outlineWork is the steps for each search of the outline, and coreWork those for each product of a core.
	outlineWork, coreWork int64
}

var defaultNarrowing = narrowing{
	leastProducts: 400,
	leastPerNeed:  100,
	leastPerKind:  10,
	mostKinds:     500,
	closeLooks:    40,
	cores:         []coreSize{{groups: 2, spares: 2}, {groups: 3, spares: 12}, {groups: 12, spares: 6}},
	coreShare:     3,
	outlineWork:   50_000,
	coreWork:      200,
}

// solve finds the best cart of a catalogue, which it narrows if it is big.
func (n narrowing) solve(c *catalogue, soft []softRule, meter *solver.Meter) (finding, error) {
	if !n.isBig(c, len(c.mostUnits)) {
		return searchCatalogue(c, soft, nil, nil, meter)
	}
	buyable := c.buyable()
	l := n.outline(c, soft, len(buyable))
	if l == nil {
		return searchCatalogue(c.subset(buyable), soft, nil, nil, meter)
	}
	s := &narrowedSearch{settings: n, catalogue: c, soft: soft, outline: l, meter: meter, left: buyable, kinds: slices.Clone(l.kinds)}
	return s.run()
}

// forTies narrows a big catalogue so that it still has every cart within some limits on the terms. Twins stay.
func (n narrowing) forTies(c *catalogue, soft []softRule, limits []int64, meter *solver.Meter) *catalogue {
	if !n.isBig(c, len(c.mostUnits)) {
		return c
	}
	left := c.buyable()
	if l := n.outline(c, soft, len(left)); l != nil {
		kinds := slices.Clone(l.kinds)
		n.dropDear(c, l, kinds, limits, meter)
		left = productsOf(kinds)
	}
	return c.subset(left)
}

// isBig says whether so many of a catalogue's products are worth narrowing. A replan is never narrowed: the outline
// knows neither its kept lines nor its changes.
func (n narrowing) isBig(c *catalogue, products int) bool {
	return c.task.Past == nil && products >= max(n.leastProducts, n.leastPerNeed*len(c.task.Needs))
}

// outline relaxes the order with as many of its leading terms as leave few kinds. It is nil if even one leaves too many,
// if few products can be bought, or if some can be mixed into sets, where a dear one may cost no more than a cheap one.
// Nor is there one for an order that bends its rules.
func (n narrowing) outline(c *catalogue, soft []softRule, buyable int) *outline {
	if !n.isBig(c, buyable) || slices.ContainsFunc(c.sales, func(own sale) bool { return own.sets != nil }) || c.bendsRules() {
		return nil
	}
	mostKinds := min(n.mostKinds, buyable/n.leastPerKind)
	for count := c.boundedTerms(); count >= min(1, len(c.terms)); count-- {
		if kinds, ok := c.sortIntoKinds(soft, c.terms[:count], mostKinds); ok {
			return newOutline(c, soft, c.terms[:count], kinds)
		}
	}
	return nil
}

// bendsRules holds if a price or a measure is at its best, or a product waives the budget. An outline would hold its
// carts to the budget and the needs' maxes.
func (c *catalogue) bendsRules() bool {
	for p, needs := range c.serves {
		if isAtBest(&c.task.Products[p]) || slices.ContainsFunc(needs, func(k int) bool { return c.isElastic(k, p) }) {
			return true
		}
	}
	return c.budgetWaivers() != nil || c.minWaivers() != nil
}

// dropDear takes those products out of the kinds that no cart within some limits holds loose: one unit alone would
// pass the most surcharge of such a cart. It reports whether there can be such a cart at all.
func (n narrowing) dropDear(c *catalogue, l *outline, kinds []kind, limits []int64, meter *solver.Meter) bool {
	surcharge := l.mostSurcharge(everyKind, limits, meter.Part(n.outlineWork))
	if surcharge < 0 {
		return false
	}
	for i := range kinds {
		kinds[i] = c.within(kinds[i], surcharge)
	}
	for _, i := range n.largest(kinds) {
		own := l.mostSurcharge(i, limits, meter.Part(n.outlineWork/int64(n.closeLooks)))
		kinds[i] = c.within(kinds[i], own)
	}
	return true
}

// largest lists the kinds that are worth a bound of their own.
func (n narrowing) largest(kinds []kind) (indexes []int) {
	for i, own := range kinds {
		if len(own.products) >= n.leastPerKind {
			indexes = append(indexes, i)
		}
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return len(kinds[b].products) - len(kinds[a].products) })
	return indexes[:min(len(indexes), n.closeLooks)]
}
