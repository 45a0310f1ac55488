package lp

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// tier is a range of loose units that all have one price.
type tier struct{ from, to, price float64 }

// tiersOf lists those that can be bought, up to some units.
func (o *order) tiersOf(product *model.Product, most float64) []tier {
	rule := o.pricing[product.ID]
	least := float64(max(1, rule.MinQuantity))
	var tiers []tier
	if !product.PriceUnknown {
		tiers = append(tiers, tier{least, most, float64(*product.Price)})
	}
	for _, b := range rule.Breaks {
		if last := len(tiers) - 1; last >= 0 {
			tiers[last].to = min(most, float64(b.From-1))
		}
		tiers = append(tiers, tier{max(least, float64(b.From)), most, float64(*b.Price)})
	}
	return slices.DeleteFunc(tiers, func(t tier) bool { return t.to < t.from })
}

// addPrice gives that of a product's loose units, which are all in one tier.
func (o *order) addPrice(product *model.Product, loose sum) (price sum) {
	most := o.most(loose)
	if step := float64(o.pricing[product.ID].Step); step > 1 {
		o.equal(loose.plus(-step, o.integer("steps", math.Floor(most/step))), 0)
	}
	tiers := o.tiersOf(product, most)
	if len(tiers) == 1 && tiers[0].from == 1 && tiers[0].to == most {
		return loose.times(tiers[0].price)
	}
	var all, chosen sum
	for _, t := range tiers {
		units := o.integer("in_tier", t.to)
		isChosen := o.binary("tier")
		o.atMostUnless(isChosen, units, 0)
		o.atLeast(units.plus(-t.from, isChosen), 0)
		all = append(all, units...)
		chosen = append(chosen, isChosen...)
		price = append(price, units.times(t.price)...)
	}
	if most > 0 {
		o.equal(loose.minus(all), 0)
	}
	if len(chosen) > 1 {
		o.atMost(chosen, 1)
	}
	return price
}

// member is a product's units in the sets of a bundle.
type member struct {
	price model.Money
	units sum
}

// addSets has each store's units of a mix-and-match bundle make whole sets.
func (o *order) addSets(b *model.Bundle, limits []float64) {
	size, copies := float64(b.Units), float64(b.Copies())
	byStore := map[string][]member{}
	for p := range o.task.Products {
		product := &o.task.Products[p]
		if limits[p] == 0 || !b.Mixes(product) || b.Price == nil && product.PriceUnknown {
			continue
		}
		units := o.explain(o.integer("in_sets", min(limits[p], size*copies)), "of %q, in the bundle %q", product.ID, b.ID)
		o.held[p] = o.held[p].plus(1, units)
		store := model.Fold(product.Store)
		byStore[store] = append(byStore[store], member{*product.Price, units})
	}
	var allSets sum
	for _, store := range slices.Sorted(maps.Keys(byStore)) {
		sets := o.explain(o.integer("sets", copies), "of %q, from %q", b.ID, store)
		allSets = append(allSets, sets...)
		var units sum
		for _, m := range byStore[store] {
			units = append(units, m.units...)
		}
		o.equal(units.plus(-size, sets), 0)
		if b.Price != nil {
			o.spend(store, sets.times(float64(*b.Price)))
		} else {
			o.spend(store, o.addTill(b, byStore[store]))
		}
	}
	o.atMost(allSets, copies)
}

// addTill gives the price of units that form sets, the dearest first, less the free ones. Going down the prices, each
// step from one to the next is saved once for each free unit so far.
func (o *order) addTill(b *model.Bundle, members []member) (price sum) {
	slices.SortStableFunc(members, func(x, y member) int { return cmp.Compare(y.price, x.price) })
	var soFar sum
	for i, m := range members {
		price = append(price, m.units.times(float64(m.price))...)
		soFar = append(soFar, m.units...)
		step := m.price
		if i+1 < len(members) {
			step -= members[i+1].price
		}
		if step > 0 {
			var free sum
			soFar, free = o.addFreeAmong(b, soFar)
			price = append(price, free.times(-float64(step))...)
		}
	}
	return price
}

// addFreeAmong splits some units into whole sets and a begun one. It gives them in that shorter form, and how many are free.
func (o *order) addFreeAmong(b *model.Bundle, units sum) (split, free sum) {
	paid := float64(b.Units - b.Free)
	whole := o.integer("whole_sets", float64(b.Copies()))
	begun := o.integer("begun", paid)
	split = begun.plus(float64(b.Units), whole)
	free = whole.times(float64(b.Free))
	if b.Free > 1 {
		begunFree := o.integer("begun_free", float64(b.Free-1))
		o.atLeast(begun.plus(-paid, o.any("past_paid", begunFree)), 0)
		split = split.plus(1, begunFree)
		free = free.plus(1, begunFree)
	}
	o.equal(units.minus(split), 0)
	return split, free
}
