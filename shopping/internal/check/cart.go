package check

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// cart is a plan with its names looked up and its repeated lines added together.
type cart struct {
	*Checker
	plan *model.Plan
	// holdings are in the catalogue's order.
	holdings []holding
	// bundleCounts has how many of each bundle are bought, by its index.
	bundleCounts map[int]int64
	// misnamed are the things that the plan names, and the task does not have.
	misnamed model.Faults
	goOn     func() bool
	// linesOfProduct and linesOfBundle are made for the first fault that needs them.
	linesOfProduct, linesOfBundle map[string][]int
}

// holding is all that a cart holds of one product.
type holding struct {
	product *model.Product
	// units counts them all, and loose those that are in no bundle.
	units, loose int64
}

// spend is the price of the loose units, which alone count toward coupons.
func (h *holding) spend() model.Money { return *h.product.Price * model.Money(h.loose) }

// read looks up the items and the bundles. A cart does not fit if its sums could overflow.
func (c *Checker) read(plan *model.Plan, goOn func() bool) (_ *cart, fits bool) {
	cart := &cart{Checker: c, plan: plan, bundleCounts: map[int]int64{}, goOn: goOn}
	holdings := map[int]holding{}
	hold := func(product int, loose, bundled int64) {
		h := holdings[product]
		h.product = &c.task.Products[product]
		h.loose += loose
		h.units += loose + bundled
		holdings[product] = h
	}
	var price, units float64 // floats, which cannot overflow
	for k, item := range plan.Items {
		i, exists := c.products[item.Product]
		if !exists {
			cart.misnamed.Add(model.Fault{Code: fault.NoSuchProduct, Lines: []int{cart.itemLine(k)}, Product: item.Product})
			continue
		}
		quantity := item.Quantity.OrOne()
		hold(i, quantity, 0)
		units += float64(quantity)
		price += float64(*c.task.Products[i].Price) * float64(quantity)
	}
	for k, use := range plan.Bundles {
		i, exists := c.bundles[use.Bundle]
		if !exists {
			cart.misnamed.Add(model.Fault{Code: fault.NoSuchBundle, Lines: []int{cart.bundleLine(k)}, Bundle: use.Bundle})
			continue
		}
		count := use.Count.OrOne()
		cart.bundleCounts[i] += count
		price += float64(*c.task.Bundles[i].Price) * float64(count)
		for id, each := range c.task.Bundles[i].Items {
			hold(c.products[id], 0, int64(each)*count)
			units += float64(each) * float64(count)
		}
	}
	cart.holdings = make([]holding, 0, len(holdings))
	for _, i := range slices.Sorted(maps.Keys(holdings)) {
		cart.holdings = append(cart.holdings, holdings[i])
	}
	return cart, max(price, units) <= float64(model.MaxTotal) && cart.termsFit()
}

// termsFit reports whether each term that sums a field stays within a model.Number.
func (c *cart) termsFit() bool {
	for _, term := range c.task.Objective {
		field, hasField := term.Name.Field()
		if !hasField || term.Name == model.TermDeliveryDays {
			continue
		}
		var size float64
		for _, h := range c.holdings {
			each, _ := h.product.Measure(field)
			size += float64(max(each, -each)) * float64(h.units)
		}
		if size > float64(model.MaxTotal.Number()) {
			return false
		}
	}
	return true
}

// A plan's lines are numbered from 1: its items, then its bundles, then its coupons.

func (c *cart) itemLine(k int) int   { return k + 1 }
func (c *cart) bundleLine(k int) int { return len(c.plan.Items) + k + 1 }
func (c *cart) couponLine(k int) int { return len(c.plan.Items) + len(c.plan.Bundles) + k + 1 }

// productLines lists the lines that hold some products, loose or in a bundle.
func (c *cart) productLines(ids ...string) (lines []int) {
	for _, id := range ids {
		c.indexLines()
		lines = append(lines, c.linesOfProduct[id]...)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (c *cart) indexLines() {
	if c.linesOfProduct != nil {
		return
	}
	c.linesOfProduct = map[string][]int{}
	c.linesOfBundle = map[string][]int{}
	for k, item := range c.plan.Items {
		c.linesOfProduct[item.Product] = append(c.linesOfProduct[item.Product], c.itemLine(k))
	}
	for k, use := range c.plan.Bundles {
		i, exists := c.bundles[use.Bundle]
		if !exists {
			continue
		}
		c.linesOfBundle[use.Bundle] = append(c.linesOfBundle[use.Bundle], c.bundleLine(k))
		for id := range c.task.Bundles[i].Items {
			c.linesOfProduct[id] = append(c.linesOfProduct[id], c.bundleLine(k))
		}
	}
}

func (c *cart) bundleLines(id string) []int {
	c.indexLines()
	return c.linesOfBundle[id]
}

// couponLines lists the lines that a fault of the coupons is about: those of its coupon, on its group if it has one,
// and those of the other coupons that it names.
func (c *cart) couponLines(f *model.Fault) (lines []int) {
	for k, use := range c.plan.Coupons {
		onGroup := f.Group == "" || model.Fold(use.Group) == model.Fold(f.Group)
		if use.Coupon == f.Coupon && onGroup || slices.Contains(f.Others, use.Coupon) {
			lines = append(lines, c.couponLine(k))
		}
	}
	return lines
}
