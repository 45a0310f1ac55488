package search

// A cart is stripped in whole purchases: bundles, sets as the till forms them, and loose units by their step and within
// their tier. So what is left has the prices that it had. For each rule that a smaller cart could break, this file
// bounds what must be kept. Its floats are raised by floatMargin before they bound anything.

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// stripped bounds what a stripped cart keeps.
type stripped struct {
	catalogue *catalogue
	// priceOf is, for each product, the dearest purchase that keeping one unit can take. It is 0 if none can be bought.
	priceOf []float64
	// Of all purchases: the highest price, the lowest above 0, and the most units.
	dearest, cheapest, largest float64
	// cost and units are those of what is kept so far.
	cost, units float64
}

// strippedCost bounds the cost of the stripped cart.
func (c *catalogue) strippedCost() float64 {
	s := &stripped{catalogue: c, priceOf: make([]float64, len(c.mostUnits)), cheapest: math.Inf(1)}
	s.readPurchases()
	s.keepOldLines()
	s.keepForNeeds()
	s.keepForTerms()
	for _, t := range c.tallies {
		s.keepFor(t)
	}
	if least := c.task.Budget.Min; least != nil {
		s.keepWorth(*least)
	}
	if c.budgetWaivers() != nil {
		s.keep(1, s.dearest)
	}
	for _, rule := range c.task.Shipping {
		s.cost += float64(*rule.Fee)
		if rule.MinOrder > 0 {
			s.keepWorth(rule.MinOrder)
		}
	}
	s.keep(c.balancingSteps(s.units), s.dearest)
	return s.cost
}

// keep counts some purchases, of at most a price each.
func (s *stripped) keep(purchases, price float64) {
	s.cost += purchases * price
	s.units += purchases * s.largest
}

// keepWorth keeps purchases until their price reaches an amount.
func (s *stripped) keepWorth(amount model.Money) {
	s.cost += float64(amount) + s.dearest
	s.units += (float64(amount)/s.cheapest + 1) * s.largest
}

// readPurchases notes what each way to buy can cost, and keeps all of those that improve a term. Beside a sum with
// amounts of both signs, it also keeps all that there is a bound on, so that only the rest has to be balanced.
func (s *stripped) readPurchases() {
	c := s.catalogue
	keepsBounded := slices.ContainsFunc(c.tallies, hasBothSigns)
	note := func(contents []content, price, units float64) {
		s.dearest = max(s.dearest, price)
		s.largest = max(s.largest, units)
		for _, item := range contents {
			s.priceOf[item.product] = max(s.priceOf[item.product], price)
		}
	}
	keepAll := func(most int64, price, units float64) {
		s.cost += float64(most) * price
		s.units += float64(most) * units
	}
	for p, most := range c.mostUnits {
		if most == 0 {
			continue
		}
		unit := []content{{p, 1}}
		for _, own := range c.sales[p].tiers {
			note(unit, float64(own.price)*float64(own.least), float64(own.least))
			s.notePrice(own.price)
			switch units := min(most, own.most); {
			case keepsBounded && units != unlimited, c.termImprovedBy(unit, own.price) != noTerm:
				keepAll(units, float64(own.price), 1)
			case keepsBounded && own.least > own.step: // so that any number of its steps can go
				keepAll(own.least, float64(own.price), 1)
			}
		}
	}
	for b, most := range c.mostBundles {
		if most == 0 {
			continue
		}
		own := s.bundleAt(b)
		note(own.contents, own.price, own.units)
		if keepsBounded || own.improves {
			keepAll(most, own.price, own.units)
		}
	}
}

func (s *stripped) notePrice(price int64) {
	if price > 0 {
		s.cheapest = min(s.cheapest, float64(price))
	}
}

// bundleBounds is what one copy of a bundle may hold, the most that it costs, and whether it may improve a term.
type bundleBounds struct {
	contents     []content
	price, units float64
	improves     bool
}

func (s *stripped) bundleAt(b int) bundleBounds {
	c, bundle := s.catalogue, &s.catalogue.task.Bundles[b]
	own := bundleBounds{contents: c.contents[b], price: float64(c.bundlePrice(b)), units: float64(bundle.Units)}
	s.notePrice(c.bundlePrice(b))
	if !isSet(bundle) {
		for _, item := range own.contents {
			own.units += float64(item.units)
		}
		own.improves = c.termImprovedBy(own.contents, c.bundlePrice(b)) != noTerm
		return own
	}
	for _, p := range c.mixable(b) { // a set may be of any one of them alone
		price := c.bundlePrice(b)
		if bundle.Free > 0 {
			price = c.price(p)
			s.notePrice(price)
			own.price = max(own.price, float64(price)*float64(bundle.Units-bundle.Free))
		}
		own.contents = append(own.contents, content{p, 1})
		own.improves = own.improves || c.termImprovedBy([]content{{p, 1}}, price) != noTerm
	}
	return own
}

// keepOldLines keeps those of a replan's old cart. For a coupon, that is enough units to use it.
func (s *stripped) keepOldLines() {
	c := s.catalogue
	if c.task.Past == nil {
		return
	}
	index := c.productIndex()
	keepUnits := func(id string, units model.Count) {
		if p, ok := index[id]; ok {
			s.keep(float64(units.OrOne()), s.priceOf[p])
		}
	}
	for _, line := range oldLines(c.task) {
		keepUnits(line.Product, line.Quantity)
		for id, units := range itemsOf(line) {
			keepUnits(id, units)
		}
		if b := c.findBundle(line.Bundle); b >= 0 {
			s.keep(float64(line.Count.OrOne()), s.bundleAt(b).price)
		}
		if k := slices.IndexFunc(c.task.Coupons, func(coupon model.Coupon) bool { return coupon.ID == line.Coupon }); k >= 0 {
			uses := float64(line.Count.OrOne())
			threshold := float64(c.task.Coupons[k].Threshold)
			s.cost += uses * (threshold + s.dearest)
			s.units += uses * (threshold/s.cheapest + 1) * s.largest
		}
	}
}

// cover bounds the units that are taken, one by one, until their amounts reach some least.
type cover struct {
	// rate is the highest price for each 1 of amount.
	rate, dearest float64
	smallest      int64
}

func (v *cover) add(amount int64, price float64) {
	v.rate = max(v.rate, price/float64(amount))
	v.dearest = max(v.dearest, price)
	if v.smallest == 0 || amount < v.smallest {
		v.smallest = amount
	}
}

// keepCover counts all units but the last by their rate, as those are still short of the least.
func (s *stripped) keepCover(v cover, least int64) {
	if least > 0 && v.smallest > 0 {
		s.cost += v.rate*float64(least-1) + v.dearest
		s.units += float64(solver.CeilDiv(least, v.smallest)) * s.largest
	}
}

// keepForNeeds keeps each need's min, which a soft one is judged by too.
func (s *stripped) keepForNeeds() {
	c := s.catalogue
	covers := make([]cover, len(c.task.Needs))
	for p, needs := range c.serves {
		for _, k := range needs {
			covers[k].add(c.amount(k, p), s.priceOf[p])
		}
	}
	for k, own := range covers {
		s.keepCover(own, quantityOf(&c.task.Needs[k]).least)
	}
}

// keepForTerms keeps a unit of each store, delivery time or value whose count is to be high.
func (s *stripped) keepForTerms() {
	c := s.catalogue
	if c.maximizes(model.TermStores) {
		s.keep(float64(len(c.byStore(c.buyable()))), s.dearest)
	}
	if c.maximizes(model.TermDeliveryDays) {
		s.keep(1, s.dearest)
	}
	for _, term := range c.terms {
		if t := c.termTally(term); t != nil && term.Sense == model.Maximize {
			s.keep(float64(len(t.values)), s.dearest)
		}
	}
}

// keepFor keeps what a tally asks for, unless it has amounts of both signs.
func (s *stripped) keepFor(t *tally) {
	if t.enough != nil {
		s.keep(1, s.dearest)
	}
	if hasBothSigns(t) {
		return
	}
	var helpers cover
	for _, own := range t.shares {
		if own.amount > 0 {
			helpers.add(own.amount, s.priceOf[own.product])
		}
	}
	s.keepCover(helpers, t.least)
	if t.values != nil && t.perValue() > 0 && t.least > 0 {
		s.keep(float64(min(int64(len(t.values)), solver.CeilDiv(t.least, t.perValue()))), s.dearest)
	}
}

func hasBothSigns(t *tally) bool {
	adds := func(s share) bool { return s.amount > 0 }
	takes := func(s share) bool { return s.amount < 0 }
	return slices.ContainsFunc(t.shares, adds) && slices.ContainsFunc(t.shares, takes)
}

// needsBalancing holds if a product without a bound may be there to make up for what others take from a sum.
func (c *catalogue) needsBalancing(t *tally) bool {
	return hasBothSigns(t) && slices.ContainsFunc(t.shares, func(s share) bool { return s.amount > 0 && c.mostUnits[s.product] == unlimited })
}

// balancingSteps bounds the steps of unbounded products that the sums of both signs need, beside some kept units.
//
// Each step is a vector of its amounts in those m sums, and a sum's slack is more vectors of -1. Together they come to
// what the kept units lack, so a few vectors more close them to 0. By the Steinitz lemma, they then fall into parts that
// each add up to 0, of at most ∏ (2m × size + 1) vectors (Eisenbrand and Weismantel, 2018). Only the parts with a
// closing vector need be kept.
func (c *catalogue) balancingSteps(keptUnits float64) float64 {
	sums := slices.DeleteFunc(slices.Clone(c.tallies), func(t *tally) bool { return !c.needsBalancing(t) })
	if len(sums) == 0 {
		return 0
	}
	part, closing := 1.0, 0.0
	for _, t := range sums {
		var size float64
		for _, own := range t.shares {
			size = max(size, math.Abs(float64(own.amount))*float64(c.sales[own.product].step()))
		}
		part *= 2*float64(len(sums))*size/float64(t.grain()) + 1
		closing = max(closing, math.Abs(float64(t.least))/size+keptUnits+2)
	}
	return min(part*closing, math.MaxInt64)
}

// mostFreeUnits gives the bound on a product's units in a tier whose price is 0. One spare unit keeps its store, its
// values and its groups in the cart.
func (c *catalogue) mostFreeUnits() func(p int, own tier) int64 {
	kept := c.unitsForLimits()
	keepsBounded := slices.ContainsFunc(c.tallies, hasBothSigns)
	mostKept := func(p int, own tier) int64 {
		switch {
		case keepsBounded && c.mostUnits[p] != unlimited, c.termImprovedBy([]content{{p, 1}}, 0) != noTerm:
			return c.mostUnits[p]
		default:
			return cappedSum(cappedSum(c.neededUnits(p), kept[p]), c.plannedUnits(p)+own.least+own.step-1)
		}
	}
	if !slices.ContainsFunc(c.tallies, c.needsBalancing) {
		return mostKept
	}
	var keptUnits float64
	for p, most := range c.mostUnits {
		if tiers := c.sales[p].tiers; most == unlimited && tiers[len(tiers)-1].price == 0 {
			most = mostKept(p, tiers[len(tiers)-1])
		}
		keptUnits += float64(most)
	}
	for _, units := range c.mostBundled() {
		keptUnits += float64(units)
	}
	steps, ok := solver.Whole(c.balancingSteps(keptUnits)*(1+floatMargin)+1, maxTotal)
	if !ok {
		steps = unlimited
	}
	return func(p int, own tier) int64 { return cappedSum(mostKept(p, own), cappedProduct(steps, own.step)) }
}

// unitsForLimits gives the units with which each product alone meets every sum that it adds to.
func (c *catalogue) unitsForLimits() []int64 {
	units := make([]int64, len(c.mostUnits))
	for _, t := range c.tallies {
		for _, own := range t.shares {
			if own.amount > 0 {
				units[own.product] = max(units[own.product], solver.CeilDiv(t.least, own.amount))
			}
		}
	}
	return units
}
