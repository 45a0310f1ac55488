package search

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

const (
	// maxTotal is the most cents that any cart costs.
	maxTotal = int64(model.MaxTotal)
	// maxRowTotal is the most that the prices of all units may come to in a row of package mip. Only up to that can a
	// row hold the goods under their ceiling.
	maxRowTotal = math.MaxInt64 / 8
)

// checkSize refuses a catalogue whose largest cart could not be billed or measured.
func (c *catalogue) checkSize() error {
	if c.largestTotal() > float64(maxTotal) && len(c.mostUnits) > 0 {
		worth := func(p int) float64 { return float64(c.price(p)) * float64(c.mostUnits[p]) }
		dearest := slices.MaxFunc(c.allProducts(), func(a, b int) int { return cmp.Compare(worth(a), worth(b)) })
		return productError(dearest, fmt.Sprintf("a cart could cost more than %v, which cannot be computed exactly; lower prices, quantities or stocks", model.MaxTotal))
	}
	for k, term := range c.task.Objective {
		field, ok := summedField(term)
		if !ok {
			continue
		}
		size := func(p int) int64 {
			each, _ := c.task.Products[p].Measure(field)
			return int64(max(each, -each))
		}
		if c.largestSum(size) > float64(model.MaxTotal.Number()) {
			return termError(k, term, fmt.Sprintf("the sum could pass %v", model.MaxTotal.Number()))
		}
	}
	return nil
}

// fitsWhateverMatches is checkSize for an order without extras, as if every product served every need. That spares
// matching them, and only makes the carts larger.
func fitsWhateverMatches(task *model.Task) bool {
	var units int64
	for k := range task.Needs {
		units += int64(task.Needs[k].Units())
	}
	c := &catalogue{task: task, mostUnits: slices.Repeat([]int64{units}, len(task.Products))}
	for b := range task.Bundles {
		c.mostBundles = append(c.mostBundles, int64(task.Bundles[b].Copies()))
	}
	return c.checkSize() == nil
}

// largestTotal bounds any cart's total.
func (c *catalogue) largestTotal() float64 {
	total := c.largestSum(c.price)
	if c.ceiling > 0 && total < maxRowTotal {
		total = min(total, float64(c.ceiling))
	}
	for b, most := range c.mostBundles {
		total += float64(most) * float64(c.bundlePrice(b))
	}
	for _, rule := range c.task.Shipping {
		total += float64(*rule.Fee)
	}
	return total
}

// largestSum bounds the sum of a size over the units of any cart.
func (c *catalogue) largestSum(size func(p int) int64) float64 {
	var wholeStock, biggest float64
	for p, most := range c.mostUnits {
		if most > 0 {
			each := float64(size(p))
			wholeStock += each * float64(most)
			biggest = max(biggest, each)
		}
	}
	if c.task.Extras {
		return wholeStock
	}
	var units float64
	for k := range c.task.Needs {
		units += float64(c.task.Needs[k].Units())
	}
	return min(wholeStock, biggest*units)
}

func productError(p int, cause string) error {
	return &model.Error{Path: model.Path{"products", strconv.Itoa(p)}, Cause: cause}
}

func termError(k int, term model.Term, cause string) error {
	return &model.Error{Path: model.Path{"objective", strconv.Itoa(k), string(term.Sense)}, Cause: cause}
}
