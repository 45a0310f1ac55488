package warn

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model/internal/spec"
)

func (f *slipFinder) order() {
	t := f.task
	f.percentAsShare()
	if len(t.Products) == 0 {
		return // an empty catalogue is evidence of nothing
	}
	if slices.ContainsFunc(t.Products, func(p spec.Product) bool { return p.Price == nil }) {
		return // it is not valid
	}
	products := f.products()
	f.attributesLikeFields(products)
	for i, need := range t.Needs {
		f.tests(products, entryPath("needs", i, "where"), need.Where)
	}
	for i, coupon := range t.Coupons {
		f.tests(products, entryPath("coupons", i, "where"), coupon.Where)
	}
	for i, bundle := range t.Bundles {
		f.tests(products, entryPath("bundles", i, "where"), bundle.Where)
	}
	f.limitsAbout("", products)
	f.measuresMissing(products)
	f.termsOfMissingFields(products)
	f.couponsWithoutGroups()
	f.shippingForNoStore()
}

func (f *slipFinder) products() *table {
	t := f.task
	products := &table{
		noun: "product", size: len(t.Products), own: spec.ProductFieldNames,
		field:      func(i int, path string) spec.Value { return spec.ProductField(&t.Products[i], path) },
		attributes: func(i int) spec.Attributes { return t.Products[i].Attributes },
		path:       func(i int) spec.Path { return entryPath("products", i) },
		fields: []formatField{
			{name: "stock", holds: spec.NumberValue, unset: func(i int) bool { return t.Products[i].Stock == nil }},
			{name: "brand", holds: spec.TextValue, unset: func(i int) bool { return t.Products[i].Brand == "" }},
			{name: "store", holds: spec.TextValue, unset: func(i int) bool { return t.Products[i].Store == "" }},
			{name: string(spec.TermDeliveryDays), holds: spec.NumberValue, unset: func(i int) bool {
				return spec.KindOf(t.Products[i].Attributes[string(spec.TermDeliveryDays)]) == spec.Absent
			}},
		},
	}
	for _, need := range t.Needs {
		products.noteTests(need.Where)
		products.noteField(need.Measure)
	}
	for _, bundle := range t.Bundles {
		products.noteTests(bundle.Where)
	}
	f.noteLimits("", products)
	for _, coupon := range t.Coupons {
		products.noteTests(coupon.Where)
	}
	for _, term := range t.Objective {
		if field, ok := term.Name.Field(); ok {
			products.read.add(field)
		}
	}
	return products
}

// percentAsShare finds 0.1 written for 10%.
func (f *slipFinder) percentAsShare() {
	for i, coupon := range f.task.Coupons {
		if percent := spec.OrZero(coupon.Percent); 0 < percent && percent < spec.One {
			f.warn(entryPath("coupons", i, "percent"), fmt.Sprintf("this takes %v%% off", percent), fmt.Sprintf("for %v%% write %[1]v", 100*percent))
		}
	}
}

// measuresMissing finds a product that passes a need's tests, and cannot serve it for want of its measure.
func (f *slipFinder) measuresMissing(products *table) {
	for _, need := range f.task.Needs {
		if need.Measure == "" || len(need.Where) == 0 || !f.spend(products.size*len(need.Where)) {
			continue
		}
		for i := range products.size {
			field := func(path string) spec.Value { return products.field(i, path) }
			if spec.KindOf(field(need.Measure)) == spec.Absent && spec.MayHold(need.Where, field) {
				cause := fmt.Sprintf("it passes the tests of the need %q, but lacks its measure %q, so it cannot serve it", need.ID, need.Measure)
				f.warn(products.path(i), cause, "add the field")
				break
			}
		}
	}
}

// termsOfMissingFields finds a term that is the same for every cart. Validate refuses that of sum:FIELD.
func (f *slipFinder) termsOfMissingFields(products *table) {
	for i, term := range f.task.Objective {
		field, readsField := term.Name.Field()
		if term.Name == spec.TermStores {
			field = "store"
			readsField = true
		}
		if readsField && f.column(products, field).isMissing() {
			cause := fmt.Sprintf("no product has the field %q, so this term tells no carts apart", field)
			f.warn(entryPath("objective", i, string(term.Sense)), cause, "give the products that field, or remove the term")
		}
	}
}

// couponsWithoutGroups finds a brand or store coupon where no product has a brand or a store.
func (f *slipFinder) couponsWithoutGroups() {
	t := f.task
	hasGroups := map[spec.Scope]bool{
		spec.ScopeBrand: slices.ContainsFunc(t.Products, func(p spec.Product) bool { return p.Brand != "" }),
		spec.ScopeStore: slices.ContainsFunc(t.Products, func(p spec.Product) bool { return p.Store != "" }),
	}
	for i, coupon := range t.Coupons {
		if !coupon.OnCart() && !hasGroups[coupon.Scope] {
			cause := fmt.Sprintf("no product has a %s, so the coupon can never be used", coupon.Scope)
			f.warn(entryPath("coupons", i, "scope"), cause, fmt.Sprintf(`give the products a %q, or write "cart"`, coupon.Scope))
		}
	}
}

// shippingForNoStore finds a fee that is never due, and a product that escapes one by a typo in its store.
func (f *slipFinder) shippingForNoStore() {
	t := f.task
	if len(t.Shipping) == 0 {
		return
	}
	ruled := map[string]bool{}
	for _, rule := range t.Shipping {
		ruled[spec.Fold(rule.Store)] = true
	}
	var withoutRule lexicon
	firstProduct := map[string]int{}
	for i := range t.Products {
		store := spec.Fold(t.Products[i].Store)
		if _, seen := firstProduct[store]; seen || store == "" {
			continue
		}
		firstProduct[store] = i
		if !ruled[store] {
			withoutRule.names = append(withoutRule.names, t.Products[i].Store)
		}
	}

	var charging lexicon
	for i, rule := range t.Shipping {
		if _, sells := firstProduct[spec.Fold(rule.Store)]; sells {
			charging.names = append(charging.names, rule.Store)
			continue
		}
		cause := fmt.Sprintf("no product is from the store %q, so this fee is never due", rule.Store)
		f.warn(entryPath("shipping", i, "store"), cause, f.fixOr(rule.Store, &withoutRule, `give its products that "store", or remove the rule`))
	}
	for _, store := range withoutRule.names {
		if meant, found := f.nearest(store, &charging); found {
			cause := fmt.Sprintf("the store %q has no shipping rule, so it ships for nothing", store)
			f.warn(entryPath("products", firstProduct[spec.Fold(store)], "store"), cause, didYouMean(meant))
		}
	}
}
