package validate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model/internal/spec"
)

func (v *validator) bundle(at place, b *spec.Bundle, products map[string]int) {
	within(v, at, "price", b.Price, spec.MaxAmount)
	within(v, at, "count", b.Count, spec.MaxCount)
	if b.Units != 0 || b.Where != nil || b.Free != 0 {
		v.mixedBundle(at, b)
		return
	}
	v.require(len(b.Items) > 0, at, "items")
	v.require(b.Price != nil, at, "price")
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
		within(v, at, "min_order", &rule.MinOrder, spec.MaxAmount)
		if rule.AfterCoupons && rule.FreeFrom == nil {
			v.fail(at, "after_coupons", `this says how "free_from" is judged, and the store has none`)
		}
		if first, taken := stores[store]; taken {
			v.fail(at, "store", "shipping[%d] is for %q too", first, rule.Store)
		}
		stores[store] = i
	}
}

// mixedBundle checks one whose sets the buyer chooses.
func (v *validator) mixedBundle(at place, b *spec.Bundle) {
	v.require(b.Units != 0, at, "units")
	within(v, at, "units", &b.Units, maxUnits)
	within(v, at, "free", &b.Free, maxUnits)
	v.where(at, b.Where, false)
	switch {
	case b.Items != nil:
		v.fail(at, "items", `a bundle has either "items", or "units" with "where"`)
	case (b.Price == nil) == (b.Free == 0):
		v.fail(at, "", `a set has either a "price", or a number of "free" units from 1`)
	case b.Free >= b.Units:
		v.fail(at, "free", "%d of %d units would be free; \"units\" counts the whole set, so three for two is units: 3, free: 1", b.Free, b.Units)
	}
}

// maxBreaks is far above any shop's list.
const maxBreaks = 100

func (v *validator) pricing(products map[string]int) {
	first := map[string]int{}
	for i, rule := range v.task.Pricing {
		at := place{"pricing", i}
		v.require(rule.Product != "", at, "product")
		v.refer(at, "product", "product", rule.Product, products)
		if other, taken := first[rule.Product]; taken {
			v.fail(at, "product", "pricing[%d] is for %q too", other, rule.Product)
		}
		first[rule.Product] = i
		within(v, at, "min_quantity", &rule.MinQuantity, maxUnits)
		within(v, at, "step", &rule.Step, maxUnits)
		v.priceBreaks(at, rule.Breaks)
	}
}

func (v *validator) priceBreaks(at place, breaks []spec.PriceBreak) {
	if len(breaks) > maxBreaks {
		v.fail(at, "breaks", "there are %d; the limit is %d", len(breaks), maxBreaks)
	}
	for k, b := range breaks {
		prefix := fmt.Sprint("breaks/", k, "/")
		positive(v, at, prefix+"from", &b.From, maxUnits)
		v.require(b.Price != nil, at, prefix+"price")
		within(v, at, prefix+"price", b.Price, spec.MaxAmount)
		if k > 0 && b.From <= breaks[k-1].From {
			v.fail(at, prefix+"from", "%d is not above the break before it, %d; list them from few units to many", b.From, breaks[k-1].From)
		}
	}
}

func (v *validator) rounding() {
	r := v.task.Rounding
	among(v, top, "rounding/mode", r.Mode, spec.RoundDown, spec.RoundHalfUp)
	within(v, top, "rounding/unit", r.Unit, spec.MaxAmount)
	if r.Unit != nil && *r.Unit == 0 {
		v.fail(top, "rounding/unit", "it must be at least 0.01")
	}
}
