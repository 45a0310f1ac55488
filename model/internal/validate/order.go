package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// maxUnits bounds a need's quantity and a bundle's units, so that a price times either fits an int64.
const maxUnits = 1_000_000

func (v *validator) order() {
	t := v.task
	among(v, top, "stacking", t.Stacking, spec.Consume, spec.Independent, spec.Sequential)
	products := index(v, "products", t.Products, func(p *spec.Product) string { return p.ID })
	for i := range t.Products {
		v.product(place{"products", i}, &t.Products[i])
	}
	v.needs()
	coupons := index(v, "coupons", t.Coupons, func(c *spec.Coupon) string { return c.ID })
	for i := range t.Coupons {
		v.coupon(place{"coupons", i}, &t.Coupons[i], coupons)
	}
	index(v, "bundles", t.Bundles, func(b *spec.Bundle) string { return b.ID })
	for i := range t.Bundles {
		v.bundle(place{"bundles", i}, &t.Bundles[i], products)
	}
	v.pricing(products)
	v.rounding()
	v.shipping()
	v.exclusive(products)
}

func (v *validator) needs() {
	t := v.task
	index(v, "needs", t.Needs, func(n *spec.Need) string { return n.ID })
	for i := range t.Needs {
		need, at := &t.Needs[i], place{"needs", i}
		v.quantity(at, need)
		v.where(at, need.Where, true)
		if need.Measure != "" && v.fault == nil {
			v.measuredField(at, "measure", need.Measure, "a need", func(p *spec.Product) bool {
				return spec.MayHold(need.Where, func(path string) spec.Value { return spec.ProductField(p, path) })
			})
		}
	}
}

func (v *validator) quantity(at place, need *spec.Need) {
	limit := maxUnits
	if need.Measure != "" {
		limit = spec.MaxCount
	}
	within(v, at, "quantity", need.Quantity, limit)
	if v.fault != nil {
		return
	}
	wanted := need.Wanted()
	most := spec.OrZero(wanted.Max)
	within(v, at, "quantity/min", &wanted.Min, spec.Number(limit)*spec.One)
	within(v, at, "quantity/max", wanted.Max, spec.Number(limit)*spec.One)
	switch {
	case need.Quantity != nil && need.Range != nil:
		v.fail(at, "quantity", "a need has a number or a range, not both")
	case wanted.Max != nil && most < wanted.Min:
		v.fail(at, "quantity/max", "%v is less than min, %v", most, wanted.Min)
	case wanted.Max != nil && most == 0:
		v.fail(at, "quantity", "a need is for one unit at least")
	case need.Measure == "" && (wanted.Min%spec.One != 0 || most%spec.One != 0):
		v.fail(at, "quantity", `expected a whole number of units, found %s; to ask for a weight or the like, name its field in "measure"`, spec.QuantityWords(need))
	}
}

func (v *validator) exclusive(products map[string]int) {
	t := v.task
	index(v, "exclusive", t.Exclusive, func(e *spec.Exclusive) string { return e.ID })
	for i, rule := range t.Exclusive {
		at := place{"exclusive", i}
		v.require(rule.Products != nil, at, "products")
		for k, id := range rule.Products {
			v.refer(at, fmt.Sprint("products/", k), "product", id, products)
		}
	}
}

// misspelledFields finds a product's own fields among its attributes, where they would do nothing.
func (v *validator) misspelledFields(at place, p *spec.Product) {
	first := "" // in alphabetical order, so that the fault is the same on every run
	for name := range p.Attributes {
		folded := spec.Fold(name)
		if folded != name && slices.Contains(spec.ProductFieldNames, folded) && (first == "" || name < first) {
			first = name
		}
	}
	if first != "" {
		v.fail(at, first, "this would be an attribute with no effect; did you mean %q?", spec.Fold(first))
	}
	if p.Price == nil {
		for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
			if hint := spec.Suggest(name, []string{"price"}); hint != "" {
				v.fail(at, name, "the product has no price%s", hint)
			}
		}
	}
}

func (v *validator) product(at place, p *spec.Product) {
	v.misspelledFields(at, p)
	v.require(p.Price != nil, at, "price")
	within(v, at, "price", p.Price, spec.MaxAmount)
	if p.PriceUnknown && spec.OrZero(p.Price) != 0 {
		v.fail(at, "price", "it is both stated and unknown")
	}
	if p.Stock != nil {
		within(v, at, "stock", &p.Stock.Value, spec.MaxCount)
	}
	if p.Brand == spec.UnknownWord {
		v.fail(at, "brand", "a brand cannot be unknown; leave it out")
	}
	if p.Store == spec.UnknownWord {
		v.fail(at, "store", "a store cannot be unknown; leave it out")
	}
	days := p.Attributes[string(spec.TermDeliveryDays)]
	if spec.KindOf(days) != spec.Absent && !spec.InDoubt(days) && (!spec.IsNumeric(days) || spec.IsNegative(days)) {
		v.fail(at, string(spec.TermDeliveryDays), "expected a number of days, found %s", spec.Describe([]byte(days.String())))
	}
}

func (v *validator) where(at place, where spec.Where, ofNeed bool) {
	spec.EachTest(where, func(path spec.Path, _ spec.Where, _ string, test *spec.Test) {
		field := "where/" + strings.Join(path, "/")
		v.test(at, field, test)
		if !ofNeed && spec.HasDoubt(test) {
			v.fail(at, field, "only a need's test can be unknown")
		}
	})
}

func (v *validator) test(at place, field string, test *spec.Test) {
	parts := 0
	spec.EachOperand(test, func(part string, operand *spec.Value) {
		switch {
		case spec.KindOf(*operand) == spec.Absent && part != "":
			return
		case spec.InDoubt(*operand):
		case !spec.IsScalar(*operand):
			v.fail(at, field, "a test compares with text, a number, true or false, not with %s", spec.Describe([]byte(operand.String())))
		case part != "" && part != "contains" && !spec.IsNumeric(*operand):
			v.fail(at, field, "%s compares with a number, not with %q", part, operand.String())
		}
		parts++
	})
	for test.Not != nil && test.Any == nil {
		test = test.Not
	}
	if test.Any != nil {
		v.fail(at, field, `a list of choices stands directly under "any"`)
	}
	if parts == 0 && test.AnyOf == nil {
		v.fail(at, field, "the test is empty; use one of gt, gte, lt, lte, not, contains")
	}
}

func (v *validator) coupon(at place, c *spec.Coupon, ids map[string]int) {
	within(v, at, "threshold", &c.Threshold, spec.MaxAmount)
	within(v, at, "amount", c.Amount, spec.MaxAmount)
	within(v, at, "percent", c.Percent, 100*spec.One)
	within(v, at, "cap", c.Cap, spec.MaxAmount)
	within(v, at, "count", c.Count, spec.MaxCount)
	among(v, at, "scope", c.Scope, spec.ScopeCart, spec.ScopeBrand, spec.ScopeStore)
	switch {
	case (c.Amount == nil) == (c.Percent == nil):
		v.fail(at, "", `a coupon has either "amount" or "percent"`)
	case c.Amount != nil && c.Cap != nil:
		v.fail(at, "cap", "only a percent coupon has a cap")
	}
	v.where(at, c.Where, false)
	for k, id := range c.Excludes {
		field := fmt.Sprint("excludes/", k)
		v.refer(at, field, "coupon", id, ids)
		if id == c.ID {
			v.fail(at, field, `a coupon cannot exclude itself; "count" limits its uses`)
		}
	}
}

// measuredField checks that a reader, such as the objective, can add up a field of every product that it counts.
func (v *validator) measuredField(at place, key, field, reader string, counts func(*spec.Product) bool) {
	t := v.task
	found := len(t.Products) == 0 || field == string(spec.TermDeliveryDays)
	for i := range t.Products {
		value := spec.ProductField(&t.Products[i], field)
		found = found || spec.KindOf(value) != spec.Absent
		if spec.KindOf(value) == spec.Absent || spec.InDoubt(value) {
			continue
		}
		if _, err := summand(value); err != nil && counts(&t.Products[i]) {
			v.fail(place{"products", i}, field, "%s reads this field: %v", reader, err)
		}
	}
	if !found {
		v.noProductHas(at, key, field)
	}
}

func (v *validator) noProductHas(at place, key, field string) {
	hint := spec.Suggest(field, slices.DeleteFunc(spec.ProductFields(v.task), func(other string) bool { return other == field }))
	if field == spec.SumOfCost {
		hint = `; did you mean "price"?`
	}
	v.fail(at, key, "no product has the field %q%s", field, hint)
}
