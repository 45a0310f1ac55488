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
// its count of stores can be lower, so it does not bound them from above. It has no limits, and so no term of one.
func (c *catalogue) boundedTerms() int {
	for k, term := range c.terms {
		isFromAbove := term.Sense == model.Maximize && (term.Name == model.TermCost || term.Name == model.TermStores)
		if isFromAbove || c.termTally(term) != nil {
			return k
		}
	}
	return len(c.terms)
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
		price := c.lowestPrice(p)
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
		for _, t := range c.sales[p].tiers {
			own.addPrice(t.price)
		}
		own.addPrice(price)
	}
	return kinds, true
}

func (k *kind) addPrice(price int64) {
	k.step = solver.GCD(k.step, price-k.cheapest)
	k.cheapest = min(k.cheapest, price)
	k.dearest = max(k.dearest, price)
}

// lowestPrice is that of a product's loose units or, if it is sold only in bundles, the catalogue's.
func (c *catalogue) lowestPrice(p int) int64 {
	if c.sales[p].tiers == nil {
		return c.price(p)
	}
	return c.sales[p].cheapest()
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
	key = c.appendNeeds(key, p, true)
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
	own.products = slices.DeleteFunc(slices.Clone(own.products), func(p int) bool { return c.lowestPrice(p)-own.cheapest > surcharge })
	return own
}

func productsOf(kinds []kind) (products []int) {
	for _, own := range kinds {
		products = append(products, own.products...)
	}
	return products
}
