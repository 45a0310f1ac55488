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
	leastProducts := max(n.leastProducts, n.leastPerNeed*len(c.task.Needs))
	if len(c.mostUnits) < leastProducts || c.task.Past != nil {
		return searchCatalogue(c, soft, nil, nil, meter)
	}
	buyable := c.buyable()
	if len(buyable) >= leastProducts {
		if l := n.outline(c, soft, len(buyable)); l != nil {
			s := &narrowedSearch{settings: n, catalogue: c, soft: soft, outline: l, kinds: slices.Clone(l.kinds), left: buyable, meter: meter}
			return s.run()
		}
	}
	return searchCatalogue(c.subset(buyable), soft, nil, nil, meter)
}

// outline relaxes the order with as many of its leading terms as leave few kinds. It is nil if even one leaves too many.
func (n narrowing) outline(c *catalogue, soft []softRule, products int) *outline {
	mostKinds := min(n.mostKinds, products/n.leastPerKind)
	for count := boundedTerms(c.terms); count >= min(1, len(c.terms)); count-- {
		if kinds, ok := c.sortIntoKinds(soft, c.terms[:count], mostKinds); ok {
			return newOutline(c, soft, c.terms[:count], kinds)
		}
	}
	return nil
}

// narrowedSearch is the state of those steps.
type narrowedSearch struct {
	settings  narrowing
	catalogue *catalogue
	soft      []softRule
	outline   *outline
	meter     *solver.Meter
	// left are the products that a better cart than best may hold loose, and kinds has the same by their kinds.
	left  []int
	kinds []kind
	// best has no plan until one is found. Only its cart and values hold for the whole catalogue.
	best finding
	// floor has leading values that no cart comes before.
	floor []int64
}

func (s *narrowedSearch) run() (finding, error) {
	sketch := s.outline.solve(s.meter.Part(s.settings.outlineWork))
	if sketch.status == solver.Infeasible {
		return s.proved(), nil
	}
	s.floor = sketch.floor
	trace("sketch", len(s.kinds), len(s.left), sketch.status, sketch.floor, s.meter.Spent())
	for _, size := range s.settings.cores {
		if sketch.targets == nil || s.meter.Stopped() {
			break
		}
		core := s.catalogue.core(s.kinds, sketch.targets, size)
		if len(core)*s.settings.coreShare > len(s.left) {
			break
		}
		found, err := s.search(core, s.meter.Part(s.settings.coreWork*int64(len(core))))
		if err != nil {
			return finding{}, err
		}
		trace("core", len(core), found.solution.Status, found.solution.Values, s.meter.Spent())
		if s.keepIfBetter(found) && (s.isOnFloor() || !s.ruleOut()) {
			return s.proved(), nil
		}
		trace("left", len(s.left), s.meter.Spent())
	}
	if s.best.plan == nil && !s.ruleOut() { // a budget rules products out by itself
		return s.proved(), nil
	}
	return s.finish()
}

// search looks among some products for a cart that may beat the best.
func (s *narrowedSearch) search(products []int, meter *solver.Meter) (finding, error) {
	if meter.Stopped() {
		return finding{}, nil
	}
	return searchCatalogue(s.catalogue.subset(products), s.soft, s.floor, s.limits(), meter)
}

func (s *narrowedSearch) keepIfBetter(found finding) bool {
	isBetter := found.plan != nil && (s.best.plan == nil || slices.Compare(found.solution.Values, s.best.solution.Values) < 0)
	if isBetter {
		s.best = found
	}
	return isBetter
}

// isOnFloor holds if no cart can beat the best. With no terms, none can.
func (s *narrowedSearch) isOnFloor() bool {
	return len(s.catalogue.terms) == 0 || slices.Equal(s.best.solution.Values, s.floor)
}

// limits are the most that a better cart than the best can have in its leading terms. It ties those in which the best
// lies on the floor, and is no worse in the next. If that is the last, it is better there.
func (s *narrowedSearch) limits() []int64 {
	if s.best.plan == nil {
		return nil
	}
	values := s.best.solution.Values
	last := len(values) - 1
	open := 0
	for open < min(last, len(s.floor)) && values[open] == s.floor[open] {
		open++
	}
	limits := slices.Clone(values[:open+1])
	if open == last {
		limits[open]--
	}
	return limits
}

// ruleOut drops the products that no better cart holds loose: one unit alone would pass the most surcharge of such a
// cart. It reports whether there can be a better cart at all.
func (s *narrowedSearch) ruleOut() bool {
	surcharge := s.outline.mostSurcharge(everyKind, s.limits(), s.meter.Part(s.settings.outlineWork))
	trace("surcharge", surcharge)
	if surcharge < 0 {
		return false
	}
	for i, own := range s.kinds {
		s.kinds[i] = s.catalogue.within(own, surcharge)
	}
	if len(s.outline.catalogue.terms) == len(s.catalogue.terms) { // otherwise a kind's products may differ in a term
		s.catalogue.dropTwins(s.kinds)
	}
	for _, i := range s.largestKinds() {
		meter := s.meter.Part(s.settings.outlineWork / int64(s.settings.closeLooks))
		s.kinds[i] = s.catalogue.within(s.kinds[i], s.outline.mostSurcharge(i, s.limits(), meter))
	}
	s.left = productsOf(s.kinds)
	return true
}

// largestKinds lists those that are worth a bound of their own.
func (s *narrowedSearch) largestKinds() (largest []int) {
	for i, own := range s.kinds {
		if len(own.products) >= s.settings.leastPerKind {
			largest = append(largest, i)
		}
	}
	slices.SortStableFunc(largest, func(a, b int) int { return len(s.kinds[b].products) - len(s.kinds[a].products) })
	return largest[:min(len(largest), s.settings.closeLooks)]
}

// finish searches all the products that are left. What it proves of the better carts holds for the whole catalogue.
func (s *narrowedSearch) finish() (finding, error) {
	found, err := s.search(s.left, s.meter)
	if err != nil {
		return finding{}, err
	}
	trace("finish", len(s.left), found.solution.Status, found.solution.Values, s.meter.Spent())
	s.keepIfBetter(found)
	switch found.solution.Status {
	case solver.Optimal, solver.Infeasible:
		return s.proved(), nil
	case solver.Bounded:
		if floor := floorOf(found.solution.Outcome); slices.Compare(floor, s.floor) > 0 {
			s.floor = floor
		}
	case solver.Unknown:
	}
	if s.best.plan == nil || len(s.floor) == 0 {
		return finding{}, nil
	}
	s.best.solution.Outcome = solver.Conclude(s.best.solution.Values, [][]int64{s.floor})
	return s.best, nil
}

// proved is the result once no cart can beat the best, or none exists.
func (s *narrowedSearch) proved() finding {
	s.best.solution.Outcome = solver.Conclude(s.best.solution.Values, nil)
	return s.best
}

// holdTerms keeps the leading terms within some limits, which are model.Numbers.
func (o *order) holdTerms(limits []int64) {
	for k, term := range o.objective[:min(len(limits), len(o.objective))] {
		o.program.AtMost(term.sum, solver.FloorDiv(limits[k], term.unit))
	}
}

// addFloor tells the program a floor, so that its search ends at a cart which lies on it. A term's value there holds
// only while the limits keep the earlier terms on theirs.
func (o *order) addFloor(floor, limits []int64) {
	for k, least := range floor {
		term := o.objective[k]
		o.program.AtLeast(term.sum, solver.CeilDiv(least, term.unit))
		if k == len(limits) || limits[k] > least {
			return
		}
	}
}
