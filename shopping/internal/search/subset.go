package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// buyable lists the products that a cart can hold.
func (c *catalogue) buyable() (products []int) {
	for p, most := range c.mostUnits {
		if most > 0 {
			products = append(products, p)
		}
	}
	return products
}

// subset is the catalogue of some products, and of those that a bundle names. Each keeps its limits, so its carts are
// just those carts of the whole that hold nothing else. The task must be no replan, whose lines could name any product.
func (c *catalogue) subset(products []int) *catalogue {
	products = slices.Clone(products)
	for _, contents := range c.contents {
		for _, item := range contents {
			products = append(products, item.product)
		}
	}
	slices.Sort(products)
	products = slices.Compact(products)

	task := *c.task
	task.Products = pick(c.task.Products, products)
	part := *c
	part.task = &task
	part.serves = pick(c.serves, products)
	part.wanted = pick(c.wanted, products)
	part.mostUnits = pick(c.mostUnits, products)
	part.sales = pick(c.sales, products)
	part.readLimits()
	part.contents = renumbered(c.contents, func(p int) int {
		index, _ := slices.BinarySearch(products, p)
		return index
	})
	if len(task.Exclusive) > 0 {
		task.Exclusive = exclusiveAmong(task.Exclusive, part.productIndex())
	}
	return &part
}

func pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = all[index]
	}
	return picked
}

// renumbered gives the bundles' contents under new indexes of their products. Those that get the same one are added up.
func renumbered(bundles [][]content, newIndex func(p int) int) [][]content {
	renamed := make([][]content, len(bundles))
	for b, contents := range bundles {
		for _, item := range contents {
			item.product = newIndex(item.product)
			same := slices.IndexFunc(renamed[b], func(other content) bool { return other.product == item.product })
			if same >= 0 {
				renamed[b][same].units += item.units
			} else {
				renamed[b] = append(renamed[b], item)
			}
		}
	}
	return renamed
}

// exclusiveAmong cuts exclusive lists down to the products of an index, and drops those that then exclude nothing.
func exclusiveAmong(rules []model.Exclusive, index map[string]int) (kept []model.Exclusive) {
	isLeftOut := func(id string) bool {
		_, ok := index[id]
		return !ok
	}
	for _, rule := range rules {
		rule.Products = slices.DeleteFunc(slices.Clone(rule.Products), isLeftOut)
		if len(rule.Products) > 1 {
			kept = append(kept, rule)
		}
	}
	return kept
}
