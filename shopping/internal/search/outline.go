package search

import (
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

// outline is a relaxation of an order by aggregation, whose size does not grow with the catalogue.
//
// Each kind becomes one stand-in at the kind's lowest price. What its real units cost beyond that is its surcharge: units
// of a second product, which costs the kind's step and adds to the same coupons. So a dearer product still reaches a
// threshold. All are of one brand and one store, and there are no fees, least orders or quantities,
// exclusive lists or distinct.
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

const productsPerKind = 2

func standInOf(kind int) int   { return productsPerKind * kind }
func surchargeOf(kind int) int { return productsPerKind*kind + 1 }

// An outline's products have an attribute for each test that they pass, since the stated tests may read their price.

var passed = model.Text("passed")

func couponMark(i int) string  { return "coupon" + strconv.Itoa(i) }
func measureMark(k int) string { return "measure" + strconv.Itoa(k) }
func testMark(i int) string    { return "test" + strconv.Itoa(i) }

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
		units, steps := whole.mostOfKind(own)
		task.Products = append(task.Products, standIn, surcharge)
		c.serves = append(c.serves, whole.serves[first], []int{len(task.Needs)})
		c.wanted = append(c.wanted, whole.wanted[first], 0)
		c.mostUnits = append(c.mostUnits, units, steps)
		allSurcharges = min(allSurcharges+steps, maxTotal)
	}
	c.sales = plainSales(task.Products)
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
	for k := range task.Needs {
		if task.Needs[k].Measure != "" {
			task.Needs[k].Measure = measureMark(k)
		}
	}
	task.Extras = stated.Extras
	task.Rounding = stated.Rounding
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
	for _, k := range c.serves[first] {
		standIn.Attributes[measureMark(k)] = model.Number(c.amount(k, first)).Value()
	}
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
	return standIn, priced(model.Money(own.step))
}

// mostOfKind bounds a cart's units of a kind, and the steps of their surcharge.
func (c *catalogue) mostOfKind(own kind) (units, steps int64) {
	for _, p := range own.products {
		units = min(cappedSum(units, c.mostUnits[p]), maxTotal)
	}
	if !c.task.Extras {
		units = min(units, c.wanted[own.products[0]])
	}
	if own.step == 0 {
		return units, 0
	}
	surcharge := maxTotal
	if c.ceiling > 0 {
		surcharge = c.ceiling
	}
	spread := own.dearest - own.cheapest
	if units <= surcharge/spread {
		surcharge = units * spread
	}
	return units, surcharge / own.step
}

// mostRealUnits bounds the real units behind some of an outline's products. A surcharge counts as its stand-in, which
// may be free and so not among them.
func (c *catalogue) mostRealUnits(products []int) (most int64) {
	for _, p := range products {
		most = min(most+c.mostUnits[standInOf(p/productsPerKind)], maxTotal)
	}
	return most
}
