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
		worth := func(p int) float64 { return float64(c.dearestUnit(p)) * float64(c.mostUnits[p]) }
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
	return c.checkTallies()
}

func (c *catalogue) checkTallies() error {
	if len(c.task.Limits) == 0 {
		return nil
	}
	bundled := c.mostBundled()
	for _, t := range c.allTallies() {
		if c.largestTally(t, bundled) > float64(model.MaxTotal.Number()) {
			i := slices.IndexFunc(c.task.Limits, func(l model.Limit) bool { return l.ID == t.side.Limit.ID })
			return &model.Error{Path: model.Path{"limits", strconv.Itoa(i)}, Cause: fmt.Sprintf("the sum could pass %v", model.MaxTotal.Number())}
		}
	}
	return nil
}

// dearestUnit is the most that a unit costs, loose or in a set with free ones.
func (c *catalogue) dearestUnit(p int) int64 {
	if c.sales[p].sets != nil {
		return max(c.price(p), c.sales[p].dearest())
	}
	return c.sales[p].dearest()
}

// fitsWhateverMatches is checkSize as if every product served every need. That spares matching them, and only makes
// the carts larger. It is false for an order whose size depends on more than its needs and the catalogue's prices.
func fitsWhateverMatches(task *model.Task) bool {
	units := mostCartUnits(task)
	if units == unlimited || len(task.Limits)+len(task.Pricing) > 0 {
		return false
	}
	c := &catalogue{task: task, mostUnits: slices.Repeat([]int64{units}, len(task.Products)), sales: plainSales(task.Products)}
	for b := range task.Bundles {
		c.mostBundles = append(c.mostBundles, int64(task.Bundles[b].Copies()))
	}
	return c.checkSize() == nil
}

// largestTotal bounds any cart's total.
func (c *catalogue) largestTotal() float64 {
	total := c.largestSum(c.dearestUnit)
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
	return min(wholeStock, biggest*float64(mostCartUnits(c.task)))
}

// largestTally does so for the amounts of a tally, without their signs. Loose units with a price share the ceiling.
func (c *catalogue) largestTally(t *tally, bundled []int64) float64 {
	var wholeStock, biggest, perCent, beyondCeiling float64
	for _, own := range t.shares {
		each, most := math.Abs(float64(own.amount)), c.mostUnits[own.product]
		wholeStock += each * float64(most)
		biggest = max(biggest, each)
		if price := c.sales[own.product].cheapest(); price > 0 && c.ceiling > 0 {
			perCent = max(perCent, each/float64(price))
			most = min(most, bundled[own.product])
		}
		beyondCeiling += each * float64(most)
	}
	return min(wholeStock, biggest*float64(mostCartUnits(c.task)), perCent*float64(c.ceiling)+beyondCeiling)
}

// mostCartUnits is what the needs take together. It is unlimited unless each has a max in units, and there are no extras.
func mostCartUnits(task *model.Task) (units int64) {
	for k := range task.Needs {
		if task.Needs[k].Measure != "" {
			return unlimited
		}
		units = cappedSum(units, quantityOf(&task.Needs[k]).most)
	}
	if task.Extras {
		return unlimited
	}
	return units
}

// cappedSum and cappedProduct are for numbers from 0, and stop at unlimited.
func cappedSum(a, b int64) int64 { return a + min(b, unlimited-a) }

func cappedProduct(a, b int64) int64 {
	if b > 0 && a > unlimited/b {
		return unlimited
	}
	return a * b
}

func productError(p int, cause string) error {
	return &model.Error{Path: model.Path{"products", strconv.Itoa(p)}, Cause: cause}
}

func termError(k int, term model.Term, cause string) error {
	return &model.Error{Path: model.Path{"objective", strconv.Itoa(k), string(term.Sense)}, Cause: cause}
}
