package shopping

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// mixes reports whether the settled task has a mix-and-match bundle with some id.
func (s *settlement) mixes(id string) bool {
	i := s.findBundle(id)
	return i >= 0 && s.task.Bundles[i].Units > 0
}

// unitsInSets adds up the items of one bundle's lines.
func unitsInSets(lines []model.BundleUse, bundle string) model.Units {
	all := model.Units{}
	for _, use := range lines {
		if use.Bundle == bundle && use.Items != nil {
			for id, units := range *use.Items {
				all[id] += model.Count(units.OrOne())
			}
		}
	}
	return all
}

// settleSets turns the done sets of a bundle into one fixed bundle for each store. What was paid is shared among those
// as today's prices have it, which is exact if they have not changed.
func (s *settlement) settleSets(index, sets int, units model.Units) {
	task := s.task
	stated := task.Bundles[index]
	task.Bundles[index].Count = new(max(0, stated.Copies()-sets))
	parcels := s.byStore(units)
	prices := make([]model.Money, len(parcels))
	var priceLeft model.Money
	for k := range parcels {
		count := model.Count(max(1, totalOf(parcels[k])/int64(stated.Units)))
		prices[k], _ = s.today.Price(&model.Plan{Bundles: []model.BundleUse{{Bundle: stated.ID, Count: count, Items: &parcels[k]}}})
		priceLeft += prices[k]
	}
	paidLeft, isBilled := s.paidFor(model.ChargeBundle, stated.ID, sets)
	if !isBilled {
		paidLeft = priceLeft
	}
	charge := model.Charge{Kind: model.ChargeBundle, Name: stated.ID, Count: model.Count(sets), Amount: paidLeft}
	for k, parcel := range parcels {
		part := model.Bundle{ID: freeID(stated.ID, s.findBundle), Items: map[string]int{}, Price: new(shareOf(paidLeft, prices[k], priceLeft))}
		paidLeft -= *part.Price
		priceLeft -= prices[k]
		for id, count := range parcel {
			id = s.currentID(model.ChargeItem, id)
			part.Items[id] = int(count)
			s.held[id] += int(count)
		}
		task.Bundles = slices.Insert(task.Bundles, 0, part) // so that the bill has it before the sets to come
		s.doneSets = append(s.doneSets, model.BundleUse{Bundle: part.ID})
		s.paid[article{model.ChargeBundle, part.ID}] = charge
		charge = model.Charge{}
	}
}

// byStore splits some units of the task's products.
func (s *settlement) byStore(units model.Units) (parcels []model.Units) {
	byStore := map[string]model.Units{}
	for _, product := range s.task.Products {
		if count, isThere := units[product.ID]; isThere {
			store := model.Fold(product.Store)
			if byStore[store] == nil {
				byStore[store] = model.Units{}
			}
			byStore[store][product.ID] = count
		}
	}
	for _, store := range slices.Sorted(maps.Keys(byStore)) {
		parcels = append(parcels, byStore[store])
	}
	return parcels
}

// shareOf is amount × part / whole, and all of it if there is no other part.
func shareOf(amount, part, whole model.Money) model.Money {
	if part == whole {
		return amount
	}
	high, low := bits.Mul64(uint64(max(0, amount)), uint64(part))
	share, _ := bits.Div64(high, low, uint64(whole))
	return model.Money(share)
}

func totalOf(units model.Units) (total int64) {
	for _, count := range units {
		total += int64(count)
	}
	return total
}

// fillsKeptSets reports whether the kept lines of a mix-and-match bundle have all their units, of products that are sold.
func (s *settlement) fillsKeptSets(bundle *model.Bundle) bool {
	lines := s.task.Past.Kept.Bundles
	var sets int64
	for _, use := range lines {
		if use.Bundle == bundle.ID {
			sets += use.Count.OrOne()
		}
	}
	units := unitsInSets(lines, bundle.ID)
	for id := range units {
		if s.findProduct(id) < 0 {
			return false
		}
	}
	size := int64(bundle.Units)
	return totalOf(units)%size == 0 && totalOf(units)/size == sets
}

// renamed gives the units of a line's sets other ids.
func renamed(units *model.Units, idOf func(model.ChargeKind, string) string) *model.Units {
	if units == nil {
		return nil
	}
	other := model.Units{}
	for id, count := range *units {
		other[idOf(model.ChargeItem, id)] += model.Count(count.OrOne())
	}
	return &other
}

// without takes some units from a line's sets.
func without(units, taken *model.Units) *model.Units {
	if units == nil || taken == nil {
		return units
	}
	left := model.Units{}
	for id, count := range *units {
		if count > (*taken)[id] {
			left[id] = count - (*taken)[id]
		}
	}
	return &left
}
