package validate

import (
	"fmt"
	"maps"
	"slices"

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
	v.shipping()
	v.exclusive(products)
}

func (v *validator) needs() {
	t := v.task
	index(v, "needs", t.Needs, func(n *spec.Need) string { return n.ID })
	for i, need := range t.Needs {
		at := place{"needs", i}
		within(v, at, "quantity", need.Quantity, maxUnits)
		if need.Units() == 0 {
			v.fail(at, "quantity", "a need is for one unit at least")
		}
		v.where(at, need.Where, true)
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
	for _, path := range slices.Sorted(maps.Keys(where)) {
		test, field := where[path], "where/"+path
		v.test(at, field, &test)
		if !ofNeed && spec.HasDoubt(&test) {
			v.fail(at, field, "only a need's test can be unknown")
		}
	}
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
	for test.Not != nil {
		test = test.Not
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

func (v *validator) bundle(at place, b *spec.Bundle, products map[string]int) {
	v.require(len(b.Items) > 0, at, "items")
	v.require(b.Price != nil, at, "price")
	within(v, at, "price", b.Price, spec.MaxAmount)
	within(v, at, "count", b.Count, spec.MaxCount)
	var first *spec.Product
	for _, id := range slices.Sorted(maps.Keys(b.Items)) {
		field, units := "items/"+id, b.Items[id]
		v.refer(at, field, "product", id, products)
		within(v, at, field, &units, maxUnits)
		if units == 0 {
			v.fail(at, field, "a bundle holds one unit of each product at least")
		}
		if v.fault != nil {
			return
		}
		switch p := &v.task.Products[products[id]]; {
		case first == nil:
			first = p
		case spec.Fold(p.Store) != spec.Fold(first.Store):
			v.fail(at, field, "a bundle is from one store, but %q is from %q and %q from %q", first.ID, first.Store, id, p.Store)
		}
	}
}

func (v *validator) shipping() {
	stores := map[string]int{}
	for i, rule := range v.task.Shipping {
		at, store := place{"shipping", i}, spec.Fold(rule.Store)
		v.require(store != "", at, "store")
		v.require(rule.Fee != nil, at, "fee")
		within(v, at, "fee", rule.Fee, spec.MaxAmount)
		within(v, at, "free_from", rule.FreeFrom, spec.MaxAmount)
		if first, taken := stores[store]; taken {
			v.fail(at, "store", "shipping[%d] is for %q too", first, rule.Store)
		}
		stores[store] = i
	}
}

// measuredField checks that a term can read a field of every product.
func (v *validator) measuredField(at place, key, field string) {
	t := v.task
	found := len(t.Products) == 0 || field == string(spec.TermDeliveryDays)
	for i := range t.Products {
		value := spec.ProductField(&t.Products[i], field)
		found = found || spec.KindOf(value) != spec.Absent
		if spec.KindOf(value) == spec.Absent || spec.InDoubt(value) {
			continue
		}
		var n spec.Number
		if err := spec.ParseFixed(&n, []byte(spec.Fold(value.String())), spec.NumberDecimals, spec.MaxNumber, "a number"); err != nil {
			v.fail(place{"products", i}, field, "the objective reads this field: %v", err)
		}
	}
	if !found {
		v.fail(at, key, "no product has the field %q%s", field, spec.Suggest(field, spec.ProductFields(t)))
	}
}
