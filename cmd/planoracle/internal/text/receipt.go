package text

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// Entry is a line of a cart's bill, in words.
type Entry struct {
	model.Charge
	What, Note string
	// Units lists what the sets of a mix-and-match bundle hold.
	Units string
}

// Receipt words each charge of a cart.
func (w *Wording) Receipt(plan *model.Plan, charges []model.Charge) []Entry {
	unbilled := w.linesOfSets(plan)
	entries := make([]Entry, len(charges))
	for i, c := range charges {
		entry := Entry{Charge: c, What: Bought(c)}
		switch {
		case c.Kind == model.ChargeItem:
			entry.Note = w.itemNote(c)
		case c.Kind == model.ChargeBundle:
			entry.Units, unbilled[c.Name] = unitsOfSets(unbilled[c.Name], c.Count.OrOne())
			entry.Note = entry.Units
		case c.Kind == model.ChargeShipping:
			entry.Note = "from " + c.Name
		case c.Group != "":
			entry.Note = "on " + c.Group
		}
		entries[i] = entry
	}
	return entries
}

// Bought says what a charge of a cart is for.
func Bought(c model.Charge) string {
	switch c.Kind {
	case model.ChargeItem:
		return fmt.Sprintf("%d x %s", c.Count, c.Name)
	case model.ChargeShipping:
		return "shipping"
	case model.ChargeUnused:
		return "discount that no goods can bear"
	default:
		return fmt.Sprintf("%d x %s %s", c.Count, c.Kind, c.Name)
	}
}

// itemNote has a product's name, and the price of a break that is charged for it.
func (w *Wording) itemNote(c model.Charge) string {
	var notes []string
	if product := w.products[c.Name]; product != nil {
		if name, isNamed := product.Attributes["name"]; isNamed {
			notes = append(notes, name.String())
		}
	}
	if i := slices.IndexFunc(w.task.Pricing, func(rule model.Pricing) bool { return rule.Product == c.Name }); i >= 0 {
		for _, b := range slices.Backward(w.task.Pricing[i].Breaks) {
			if units := c.Count.OrOne(); units >= int64(b.From) && c.Amount/model.Money(units) == *b.Price {
				notes = append(notes, fmt.Sprintf("%v each from %d", *b.Price, b.From))
				break
			}
		}
	}
	return strings.Join(notes, ", ")
}

// linesOfSets has a plan's lines of each mix-and-match bundle.
func (w *Wording) linesOfSets(plan *model.Plan) map[string][]model.BundleUse {
	mixes := map[string]bool{}
	for _, b := range w.task.Bundles {
		mixes[b.ID] = b.Units > 0
	}
	lines := map[string][]model.BundleUse{}
	for _, use := range plan.Bundles {
		if mixes[use.Bundle] {
			lines[use.Bundle] = append(lines[use.Bundle], use)
		}
	}
	return lines
}

// unitsOfSets words the items of the first lines, which hold so many sets. A replan bills those that are done apart.
func unitsOfSets(lines []model.BundleUse, sets int64) (words string, later []model.BundleUse) {
	all := model.Units{}
	for ; sets > 0 && len(lines) > 0; lines = lines[1:] {
		sets -= lines[0].Count.OrOne()
		if lines[0].Items != nil {
			for id, units := range *lines[0].Items {
				all[id] += units
			}
		}
	}
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(all)) {
		parts = append(parts, fmt.Sprintf("%d x %s", all[id], id))
	}
	return strings.Join(parts, ", "), lines
}
