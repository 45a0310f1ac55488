package search

import (
	"encoding/binary"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// kind is a set of products that serve the same needs, fail the same soft tests, add to the same coupons and have the
// same value in some terms' fields. They may differ in price, stock, brand and store.
type kind struct {
	products []int
	// cheapest and dearest are prices.
	cheapest, dearest int64
	// step divides every difference between two prices: it is a whole unit where all end in .99, and 0 where all are equal.
	step int64
}

// boundedTerms counts the leading terms in which an outline is no worse than the cart that it stands for. Its cost and
// its count of stores can be lower, so it does not bound them from above.
func boundedTerms(terms []model.Term) int {
	for k, term := range terms {
		if term.Sense == model.Maximize && (term.Name == model.TermCost || term.Name == model.TermStores) {
			return k
		}
	}
	return len(terms)
}

// sortIntoKinds parts the products that can be bought. It is not ok if that takes more than mostKinds, or the meter
// stops it.
func (c *catalogue) sortIntoKinds(soft []softRule, terms []model.Term, mostKinds int) (kinds []kind, ok bool) {
	kindByKey := map[string]int{}
	var key indexKey
	for p, most := range c.mostUnits {
		if (p+1)%productsPerPoll == 0 && c.isStopped() {
			return nil, false
		}
		if most == 0 {
			continue
		}
		key = c.appendKindKey(key[:0], p, soft, terms)
		price := c.price(p)
		i, known := kindByKey[string(key)]
		if !known {
			if len(kinds) == mostKinds {
				return nil, false
			}
			i = len(kinds)
			kindByKey[string(key)] = i
			kinds = append(kinds, kind{cheapest: price, dearest: price})
		}
		own := &kinds[i]
		own.products = append(own.products, p)
		own.step = solver.GCD(own.step, c.distance(p, own.cheapest))
		own.cheapest = min(own.cheapest, price)
		own.dearest = max(own.dearest, price)
	}
	return kinds, true
}

// appendKindKey writes all that makes a product's kind. Needs, tests and coupons are numbered in one run.
func (c *catalogue) appendKindKey(key indexKey, p int, soft []softRule, terms []model.Term) indexKey {
	product := &c.task.Products[p]
	for _, term := range terms {
		if field, ok := term.Name.Field(); ok {
			value, _ := product.Measure(field)
			key = binary.AppendVarint(key, int64(value))
		}
	}
	for _, k := range c.serves[p] {
		key = key.with(k)
	}
	firstTest := len(c.task.Needs)
	for _, rule := range failedTests(soft, product, c.serves[p]) {
		key = key.with(firstTest + rule)
	}
	firstCoupon := firstTest + len(soft)
	for i := range c.task.Coupons {
		if _, applies := c.task.Coupons[i].Group(product); applies {
			key = key.with(firstCoupon + i)
		}
	}
	return key
}

// within keeps those of a kind's products that cost no more than its cheapest and a surcharge.
func (c *catalogue) within(own kind, surcharge int64) kind {
	own.products = slices.DeleteFunc(slices.Clone(own.products), func(p int) bool { return c.price(p)-own.cheapest > surcharge })
	return own
}

func productsOf(kinds []kind) (products []int) {
	for _, own := range kinds {
		products = append(products, own.products...)
	}
	return products
}
