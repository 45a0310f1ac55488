package model

import (
	"fmt"
	"maps"
	"slices"
)

// maxUnits bounds a need's quantity and a bundle's units, so that a price times either fits an int64.
const maxUnits = 1_000_000

func (v *validator) order() {
	t := v.task
	among(v, top, "stacking", t.Stacking, Consume, Independent, Sequential)
	products := index(v, "products", t.Products, func(p *Product) string { return p.ID })
	for i := range t.Products {
		v.product(place{"products", i}, &t.Products[i])
	}
	index(v, "needs", t.Needs, func(n *Need) string { return n.ID })
	for i, need := range t.Needs {
		at := place{"needs", i}
		if within(v, at, "quantity", need.Quantity, maxUnits); need.Units() == 0 {
			v.fail(at, "quantity", "a need is for one unit at least")
		}
		v.where(at, need.Where, true)
	}
	coupons := index(v, "coupons", t.Coupons, func(c *Coupon) string { return c.ID })
	for i := range t.Coupons {
		v.coupon(place{"coupons", i}, &t.Coupons[i], coupons)
	}
	index(v, "bundles", t.Bundles, func(b *Bundle) string { return b.ID })
	for i := range t.Bundles {
		v.bundle(place{"bundles", i}, &t.Bundles[i], products)
	}
	v.shipping()
	index(v, "exclusive", t.Exclusive, func(e *Exclusive) string { return e.ID })
	for i, rule := range t.Exclusive {
		at := place{"exclusive", i}
		v.require(rule.Products != nil, at, "products")
		for k, id := range rule.Products {
			v.refer(at, fmt.Sprint("products/", k), "product", id, products)
		}
	}
}

var productFieldNames = []string{"id", "price", "stock", "brand", "store", string(TermDeliveryDays)}

func (v *validator) product(at place, p *Product) {
	slip := ""
	for name := range p.Attributes {
		folded := Fold(name)
		if folded != name && slices.Contains(productFieldNames, folded) && (slip == "" || name < slip) {
			slip = name
		}
	}
	if slip != "" {
		v.fail(at, slip, "this would be an attribute with no effect; did you mean %q?", Fold(slip))
	}
	if p.Price == nil {
		for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
			if hint := suggest(name, []string{"price"}); hint != "" {
				v.fail(at, name, "the product has no price%s", hint)
			}
		}
	}
	v.require(p.Price != nil, at, "price")
	within(v, at, "price", p.Price, maxAmount)
	if p.Stock != nil {
		within(v, at, "stock", &p.Stock.Value, maxCount)
	}
	if p.Brand == unknownWord {
		v.fail(at, "brand", "a brand cannot be unknown; leave it out")
	}
	if p.Store == unknownWord {
		v.fail(at, "store", "a store cannot be unknown; leave it out")
	}
	days := p.Attributes[string(TermDeliveryDays)]
	if days.kind != absent && !days.inDoubt() && (!days.numeric || days.approx < 0) {
		v.fail(at, string(TermDeliveryDays), "expected a number of days, found %s", describe([]byte(days.String())))
	}
}

func (v *validator) where(at place, where Where, ofNeed bool) {
	for _, path := range slices.Sorted(maps.Keys(where)) {
		test, field := where[path], "where/"+path
		v.test(at, field, &test)
		if !ofNeed && test.hasDoubt() {
			v.fail(at, field, "only a need's test can be unknown")
		}
	}
}

func (v *validator) test(at place, field string, test *Test) {
	parts := 0
	test.operands(func(part string, operand *Value) {
		switch {
		case operand.kind == absent && part != "":
			return
		case operand.inDoubt():
		case !operand.isScalar():
			v.fail(at, field, "a test compares with text, a number, true or false, not with %s", describe([]byte(operand.String())))
		case part != "" && part != "contains" && !operand.numeric:
			v.fail(at, field, "%s compares with a number, not with %q", part, operand.text)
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

func (v *validator) coupon(at place, c *Coupon, ids map[string]int) {
	within(v, at, "threshold", &c.Threshold, maxAmount)
	within(v, at, "amount", c.Amount, maxAmount)
	within(v, at, "percent", c.Percent, 100*One)
	within(v, at, "cap", c.Cap, maxAmount)
	within(v, at, "count", c.Count, maxCount)
	among(v, at, "scope", c.Scope, ScopeCart, ScopeBrand, ScopeStore)
	switch {
	case (c.Amount == nil) == (c.Percent == nil):
		v.fail(at, "", `a coupon has either "amount" or "percent"`)
	case c.Amount != nil && c.Cap != nil:
		v.fail(at, "cap", "only a percent coupon has a cap")
	}
	v.where(at, c.Where, false)
	for k, id := range c.Excludes {
		field := fmt.Sprint("excludes/", k)
		if v.refer(at, field, "coupon", id, ids); id == c.ID {
			v.fail(at, field, `a coupon cannot exclude itself; "count" limits its uses`)
		}
	}
}

func (v *validator) bundle(at place, b *Bundle, products map[string]int) {
	v.require(len(b.Items) > 0, at, "items")
	v.require(b.Price != nil, at, "price")
	within(v, at, "price", b.Price, maxAmount)
	within(v, at, "count", b.Count, maxCount)
	var first *Product
	for _, id := range slices.Sorted(maps.Keys(b.Items)) {
		field, units := "items/"+id, b.Items[id]
		v.refer(at, field, "product", id, products)
		if within(v, at, field, &units, maxUnits); units == 0 {
			v.fail(at, field, "a bundle holds one unit of each product at least")
		}
		if v.fault != nil {
			return
		}
		switch p := &v.task.Products[products[id]]; {
		case first == nil:
			first = p
		case Fold(p.Store) != Fold(first.Store):
			v.fail(at, field, "a bundle is from one store, but %q is from %q and %q from %q", first.ID, first.Store, id, p.Store)
		}
	}
}

func (v *validator) shipping() {
	stores := map[string]int{}
	for i, rule := range v.task.Shipping {
		at, store := place{"shipping", i}, Fold(rule.Store)
		v.require(store != "", at, "store")
		v.require(rule.Fee != nil, at, "fee")
		within(v, at, "fee", rule.Fee, maxAmount)
		within(v, at, "free_from", rule.FreeFrom, maxAmount)
		if first, taken := stores[store]; taken {
			v.fail(at, "store", "shipping[%d] is for %q too", first, rule.Store)
		}
		stores[store] = i
	}
}

// measuredField checks that a term can read a field of every product.
func (v *validator) measuredField(at place, key, field string) {
	t := v.task
	found := len(t.Products) == 0 || field == string(TermDeliveryDays)
	for i := range t.Products {
		value := t.Products[i].field(field)
		found = found || value.kind != absent
		if value.kind == absent || value.inDoubt() {
			continue
		}
		var n Number
		if err := parseFixed(&n, []byte(Fold(value.String())), 6, maxNumber, "a number"); err != nil {
			v.fail(place{"products", i}, field, "the objective reads this field: %v", err)
		}
	}
	if !found {
		v.fail(at, key, "no product has the field %q%s", field, suggest(field, t.productFields()))
	}
}

// productFields lists the paths of the fields that products have.
func (t *Task) productFields() []string {
	paths := map[string]bool{}
	var walk func(prefix string, fields map[string]Value)
	walk = func(prefix string, fields map[string]Value) {
		for name, value := range fields {
			if value.kind == objectValue {
				walk(prefix+name+".", value.nested.fields)
			} else {
				paths[prefix+name] = true
			}
		}
	}
	for i := range t.Products {
		walk("", t.Products[i].Attributes)
	}
	return append(slices.Sorted(maps.Keys(paths)), productFieldNames...)
}
