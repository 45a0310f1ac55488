package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// measure gives the value of each term of the objective.
func (c *cart) measure(total model.Money) []model.Number {
	values := make([]model.Number, len(c.task.Objective))
	for k, term := range c.task.Objective {
		field, _ := term.Name.Field()
		switch term.Name {
		case model.TermCost:
			values[k] = total.Number()
		case model.TermChanges:
			values[k] = c.changes()
		case model.TermStores:
			values[k] = c.stores()
		case model.TermDeliveryDays:
			values[k] = c.largest(field)
		default:
			if side, ofLimit := c.task.LimitSideOf(term); ofLimit {
				values[k] = c.limitValue(side)
			} else {
				values[k] = c.sum(field)
			}
		}
	}
	return values
}

func (c *cart) stores() model.Number {
	stores := map[string]bool{}
	for _, h := range c.holdings {
		stores[model.Fold(h.product.Store)] = true
	}
	return model.Number(len(stores)) * model.One
}

func (c *cart) largest(field string) (largest model.Number) {
	for _, h := range c.holdings {
		value, _ := h.product.Measure(field)
		largest = max(largest, value)
	}
	return largest
}

func (c *cart) sum(field string) (sum model.Number) {
	for _, h := range c.holdings {
		each, _ := h.product.Measure(field)
		sum += each * model.Number(h.units)
	}
	return sum
}

// changes counts the loose units, the bundles and the units of sets that a replan has added or dropped, of those that
// the task has.
func (c *cart) changes() model.Number {
	kept, rest := c.task.Past.Kept, c.task.Past.Rest
	old, _ := c.read(&model.Plan{Items: slices.Concat(kept.Items, rest.Items), Bundles: slices.Concat(kept.Bundles, rest.Bundles)}, nil)
	changed := distance(c.looseCounts(), old.looseCounts()) + distance(c.bundleCounts, old.bundleCounts) + distance(c.setUnits, old.setUnits)
	return model.Number(changed) * model.One
}

// looseCounts has the loose units of each product, by its index.
func (c *cart) looseCounts() map[int]int64 {
	counts := map[int]int64{}
	for _, h := range c.holdings {
		counts[c.products[h.product.ID]] = h.loose
	}
	return counts
}

// distance is how many must be added or dropped to turn some counts into others.
func distance[K comparable](a, b map[K]int64) (sum int64) {
	for i, count := range a {
		sum += max(0, count-b[i])
	}
	for i, count := range b {
		sum += max(0, count-a[i])
	}
	return sum
}
