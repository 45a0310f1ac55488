package search

import (
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// outline is a relaxation of an order by aggregation, whose size does not grow with the catalogue.
//
// Each kind becomes one stand-in at the kind's lowest price. What its real units cost beyond that is its surcharge: units
// of a second product, which costs a cent and adds to the same coupons. So a dearer product still reaches a threshold.
// All are of one brand and one store, and there are no fees, exclusive lists or distinct.
//
// Every cart has an image here, with the same count of each kind, the same bundles, and the same price in each coupon's
// base. The image can take the cart's discounts, as a coupon's groups are joined into one with all their uses. It pays
// no fees, and loses no more of the discounts. So it is no worse in any of the outline's terms.
type outline struct {
	// catalogue has the stand-in of kind i at 2i, and its surcharge at 2i+1.
	catalogue *catalogue
	soft      []softRule
	kinds     []kind
	// leastCost is the order's budget.min, or 0. An image may cost less, and then counts as costing that.
	leastCost int64
}

// anyGroup is the brand and the store of all that an outline sells.
const anyGroup = "any"

func standInOf(kind int) int   { return 2 * kind }
func surchargeOf(kind int) int { return 2*kind + 1 }

// An outline's products have an attribute for each test that they pass, since the stated tests may read their price.

var passed = model.Text("passed")

func couponMark(i int) string { return "coupon" + strconv.Itoa(i) }
func testMark(i int) string   { return "test" + strconv.Itoa(i) }

func whereMarked(mark string) model.Where { return model.Where{mark: {AnyOf: []model.Value{passed}}} }

// outlineTerm renames a summed field, which may be one that a stand-in has for itself, such as its price.
func outlineTerm(k int, term model.Term) model.Term {
	if _, ok := summedField(term); ok {
		term.Name = model.TermName("sum:term" + strconv.Itoa(k))
	}
	return term
}

// newOutline relaxes an order. The kinds must be alike in the terms, which are the first of the catalogue's.
func newOutline(whole *catalogue, soft []softRule, terms []model.Term, kinds []kind) *outline {
	task := outlineTask(whole.task, terms)
	c := &catalogue{task: task, terms: task.Objective, ceiling: whole.ceiling, joinedGroups: true}
	kindOf := make([]int, len(whole.mostUnits))
	for i, own := range kinds {
		for _, p := range own.products {
			kindOf[p] = i
		}
	}
	for b, most := range whole.mostBundles {
		if most > 0 { // so all its products have a kind
			task.Bundles = append(task.Bundles, whole.task.Bundles[b])
			c.contents = append(c.contents, whole.contents[b])
			c.mostBundles = append(c.mostBundles, most)
		}
	}
	c.contents = renumbered(c.contents, func(p int) int { return standInOf(kindOf[p]) })

	var allSurcharges int64
	for _, own := range kinds {
		first := own.products[0]
		standIn, surcharge := whole.standIns(own, soft, terms)
		units, cents := whole.mostOfKind(own)
		task.Products = append(task.Products, standIn, surcharge)
		c.serves = append(c.serves, whole.serves[first], []int{len(task.Needs)})
		c.wanted = append(c.wanted, whole.wanted[first], cents)
		c.mostUnits = append(c.mostUnits, units, cents)
		allSurcharges = min(allSurcharges+cents, maxTotal)
	}
	// Surcharges serve a need of their own, as an order without extras holds no unit that serves none.
	task.Needs = append(task.Needs, model.Need{Quantity: new(int(allSurcharges)), Optional: true})
	for i := range kinds {
		c.wanted[surchargeOf(i)] = allSurcharges
	}

	soft = slices.Clone(soft)
	for i := range soft {
		if soft[i].test != nil {
			soft[i].test = &model.Need{Where: whereMarked(testMark(i))}
		}
	}
	return &outline{catalogue: c, soft: soft, kinds: kinds, leastCost: centsOr(whole.task.Budget.Min, 0)}
}

// outlineTask is what an outline keeps of a task, but for the goods.
func outlineTask(stated *model.Task, terms []model.Term) *model.Task {
	task := &model.Task{Budget: model.Budget{Max: stated.Budget.Max}}
	task.Needs = slices.Clone(stated.Needs)
	task.Extras = stated.Extras
	task.Stacking = stated.Stacking
	for i, coupon := range stated.Coupons {
		coupon.Where = whereMarked(couponMark(i))
		task.Coupons = append(task.Coupons, coupon)
	}
	for k, term := range terms {
		task.Objective = append(task.Objective, outlineTerm(k, term))
	}
	return task
}

// standIns makes the two products that stand for a kind.
func (c *catalogue) standIns(own kind, soft []softRule, terms []model.Term) (standIn, surcharge model.Product) {
	first := own.products[0]
	product := &c.task.Products[first]
	priced := func(price model.Money) model.Product {
		attributes := map[string]model.Value{}
		for i := range c.task.Coupons {
			if _, applies := c.task.Coupons[i].Group(product); applies {
				attributes[couponMark(i)] = passed
			}
		}
		return model.Product{Price: &price, Brand: anyGroup, Store: anyGroup, Attributes: attributes}
	}
	standIn = priced(model.Money(own.cheapest))
	failed := failedTests(soft, product, c.serves[first])
	for i := range soft {
		if !slices.Contains(failed, i) {
			standIn.Attributes[testMark(i)] = passed
		}
	}
	for k, term := range terms {
		if field, ok := term.Name.Field(); ok {
			value, _ := product.Measure(field)
			renamed, _ := outlineTerm(k, term).Name.Field()
			standIn.Attributes[renamed] = value.Value()
		}
	}
	return standIn, priced(model.Cent)
}

// mostOfKind bounds a cart's units of a kind, and their surcharge.
func (c *catalogue) mostOfKind(own kind) (units, surcharge int64) {
	for _, p := range own.products {
		units = min(units+c.mostUnits[p], maxTotal)
	}
	if !c.task.Extras {
		units = min(units, c.wanted[own.products[0]])
	}
	surcharge = maxTotal
	if c.ceiling > 0 {
		surcharge = c.ceiling
	}
	if spread := own.dearest - own.cheapest; spread == 0 || units <= surcharge/spread {
		surcharge = units * spread
	}
	return units, surcharge
}

// outlineOrder is an outline's program.
type outlineOrder struct {
	order *order
	// surcharges has that of each kind.
	surcharges []mip.Sum
	// shortfall is what the cost lacks of budget.min.
	shortfall mip.Sum
}

func (l *outline) write() (outlineOrder, error) {
	o, err := newOrder(l.catalogue, slices.Clone(l.soft))
	if err != nil {
		return outlineOrder{}, err
	}
	written := outlineOrder{order: o, surcharges: make([]mip.Sum, len(l.kinds))}
	for i, own := range l.kinds {
		if o.goods.canBuy(surchargeOf(i)) {
			surcharge := o.goods.loose[surchargeOf(i)].Times(1)
			units := o.goods.loose[standInOf(i)].Times(1)
			o.program.AtMost(surcharge.Plus(own.cheapest-own.dearest, units), 0)
			written.surcharges[i] = surcharge
		}
	}
	if l.leastCost > 0 {
		written.shortfall = o.program.NewVar(l.leastCost, mip.Derived).Times(1)
		o.cost = o.cost.Plus(1, written.shortfall)
		o.program.AtLeast(o.cost, l.leastCost)
		if k := slices.IndexFunc(l.catalogue.terms, isLeastCost); k >= 0 {
			o.objective[k].sum = o.cost
		}
	}
	return written, nil
}

// target is what the outline's best cart holds of a kind: some loose units, at a mean price.
type target struct {
	units, price int64
}

// sketch is what solving an outline shows.
type sketch struct {
	// status is the outline's own. If that is infeasible, so is the order.
	status solver.Status
	// floor has leading values, as model.Numbers, that no cart comes before.
	floor []int64
	// targets has one for each kind, if a cart was found.
	targets []target
}

// solve finds the outline's best cart. One that is too large to compute shows nothing.
func (l *outline) solve(meter *solver.Meter) sketch {
	written, err := l.write()
	if err != nil {
		return sketch{}
	}
	o := written.order
	solution, err := o.program.Minimize(append(o.sums(), written.guide()), meter)
	if err != nil {
		return sketch{}
	}
	found := sketch{status: solution.Status}
	if solution.Point == nil {
		return found
	}
	found.floor = floorOf(solution.Outcome)
	found.floor = found.floor[:min(len(found.floor), len(o.objective))]
	for k := range found.floor {
		if isLeastCost(l.catalogue.terms[k]) { // an early bound may be less than any total
			found.floor[k] = max(found.floor[k], l.leastCost)
		}
		found.floor[k] *= o.objective[k].unit
	}
	for i, own := range l.kinds {
		aim := target{units: solution.Point[o.goods.loose[standInOf(i)]], price: own.cheapest}
		if aim.units > 0 {
			aim.price += written.surcharges[i].At(solution.Point) / aim.units
		}
		found.targets = append(found.targets, aim)
	}
	return found
}

// guide chooses among the outline's best carts one that real carts can come near. Under budget.min, that is one which
// reaches it by its goods, and not by taking less than a coupon gives.
func (w outlineOrder) guide() mip.Sum {
	guide := w.shortfall
	if !slices.ContainsFunc(w.order.catalogue.terms, isLeastCost) {
		guide = guide.Plus(1, w.order.cost)
	}
	for _, r := range w.order.coupons.redemptions {
		if w.shortfall != nil && !isFlat(r.coupon) {
			guide = guide.Plus(1, r.discount)
		}
	}
	return guide
}

// everyKind stands for the index of a kind, where all are meant.
const everyKind = -1

// mostSurcharge bounds the surcharge of a kind, among the carts that hold a loose unit of it and keep some limits on
// their leading terms. For everyKind, it bounds all their surcharges together. It is below 0 if there is no such cart.
func (l *outline) mostSurcharge(kind int, limits []int64, meter *solver.Meter) int64 {
	written, err := l.write()
	if err != nil {
		return unlimited
	}
	o, surcharge := written.order, slices.Concat(written.surcharges...)
	o.holdTerms(limits)
	if kind != everyKind {
		o.program.AtLeast(o.goods.loose[standInOf(kind)].Times(1), 1)
		surcharge = written.surcharges[kind]
	}
	solution, err := o.program.Minimize([]mip.Sum{scaled(-1, surcharge)}, meter)
	switch {
	case err != nil || solution.Status == solver.Unknown:
		return unlimited
	case solution.Status == solver.Infeasible:
		return -1
	}
	return -floorOf(solution.Outcome)[0]
}

// floorOf gives the leading values that no plan comes before, by an outcome that has a plan.
func floorOf(outcome solver.Outcome) []int64 {
	floor := slices.Clone(outcome.Values[:outcome.Proved])
	if outcome.Status == solver.Bounded {
		floor = append(floor, outcome.Bound)
	}
	return floor
}

// mostLooseUnits bounds the real units among some of an outline's products.
func (g *goods) mostLooseUnits(products []int) (most int64) {
	for _, p := range products {
		most = min(most+g.catalogue.mostUnits[standInOf(p/2)], maxTotal)
	}
	return most
}
