package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// till is what the sets of one bundle hold from one store, the dearest first.
type till struct {
	store    string
	holdings []holding
	units    int64
}

// tills lists those of a mix-and-match bundle, in the order of their stores.
func (c *cart) tills(bundle int) []till {
	byStore := map[string]till{}
	for _, h := range c.holdings {
		units := c.setUnits[setMember{bundle, c.products[h.product.ID]}]
		if units == 0 {
			continue
		}
		t := byStore[model.Fold(h.product.Store)]
		t.store = cmp.Or(t.store, h.product.Store)
		t.holdings = append(t.holdings, holding{product: h.product, units: units})
		t.units += units
		byStore[model.Fold(h.product.Store)] = t
	}
	var tills []till
	for _, store := range slices.Sorted(maps.Keys(byStore)) {
		t := byStore[store]
		slices.SortStableFunc(t.holdings, func(a, b holding) int { return cmp.Compare(*b.product.Price, *a.product.Price) })
		tills = append(tills, t)
	}
	return tills
}

// checkSets: the units that are stated pass the bundle's tests, and make just so many whole sets, each from one store.
func (c *cart) checkSets(faults *model.Faults, b int) {
	bundle := &c.task.Bundles[b]
	add := func(f model.Fault) {
		f.Bundle = bundle.ID
		f.Lines = c.bundleLines(bundle.ID)
		faults.Add(f)
	}
	tills := c.tills(b)
	var units int64
	for _, t := range tills {
		units += t.units
		for _, h := range t.holdings {
			if !bundle.Mixes(h.product) {
				add(model.Fault{Code: fault.NotInSet, Product: h.product.ID})
			}
		}
	}
	size := int64(bundle.Units)
	if wanted := size * c.bundleCounts[b]; units != wanted {
		add(model.Fault{Code: fault.WrongSetSize, Count: fault.Exactly(units, wanted)})
		return
	}
	for _, t := range tills {
		if t.units%size != 0 {
			add(model.Fault{Code: fault.SetAcrossStores, Group: t.store, Count: fault.Found(t.units)})
		}
	}
}

// setPrices is what a bundle's sets cost at each store. Of lines that do not make whole sets, which have failed already,
// each set that is stated still costs its price.
func (c *cart) setPrices(b int) subtotals {
	bundle := &c.task.Bundles[b]
	prices := subtotals{}
	setsLeft := c.bundleCounts[b]
	for _, t := range c.tills(b) {
		if bundle.Price == nil {
			prices[model.Fold(t.store)] = t.priceLessFree(bundle)
			continue
		}
		sets := min(setsLeft, t.units/int64(bundle.Units))
		prices[model.Fold(t.store)] = *bundle.Price * model.Money(sets)
		setsLeft -= sets
	}
	if bundle.Price != nil && setsLeft > 0 {
		prices[""] += *bundle.Price * model.Money(setsLeft)
	}
	return prices
}

// priceLessFree has the units form sets in their order, and charges for all but the last few of each.
func (t till) priceLessFree(bundle *model.Bundle) (price model.Money) {
	size, paid := int64(bundle.Units), int64(bundle.Units-bundle.Free)
	paidAmong := func(first int64) int64 { return first/size*paid + min(first%size, paid) }
	var before int64
	for _, h := range t.holdings {
		price += *h.product.Price * model.Money(paidAmong(before+h.units)-paidAmong(before))
		before += h.units
	}
	return price
}
