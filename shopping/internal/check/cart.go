package check

import (
	"maps"
	"math"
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
	// setUnits has the units in the sets of each mix-and-match bundle.
	setUnits map[setMember]int64
	// sides are those of the limits: each min and max, and then each term.
	sides []limitSide
	// misnamed are the things that the plan names, and the task does not have.
	misnamed model.Faults
	goOn     func() bool
	// linesOfProduct and linesOfBundle are made for the first fault that needs them.
	linesOfProduct, linesOfBundle map[string][]int
}

// setMember is a product in the sets of a bundle, by their indices.
type setMember struct{ bundle, product int }

// holding is all that a cart holds of one product.
type holding struct {
	product *model.Product
	// units counts them all, and loose those that are in no bundle.
	units, loose int64
	// price is that of each loose unit.
	price model.Money
	// paysCatalogue is set if the total depends on the product's own price.
	paysCatalogue bool
}

// spend is the price of the loose units, which alone count toward coupons.
func (h *holding) spend() model.Money { return h.price * model.Money(h.loose) }

// reader adds a plan's lines up.
type reader struct {
	cart     *cart
	holdings map[int]holding
	// price and units are floats, which cannot overflow.
	price, units float64
}

// read looks up the items and the bundles. A cart does not fit if its sums could overflow.
func (c *Checker) read(plan *model.Plan, goOn func() bool) (_ *cart, fits bool) {
	cart := &cart{Checker: c, plan: plan, bundleCounts: map[int]int64{}, setUnits: map[setMember]int64{}, goOn: goOn}
	r := reader{cart: cart, holdings: map[int]holding{}}
	for k, item := range plan.Items {
		if i, exists := cart.lookUp(item.Product, cart.itemLine(k)); exists {
			r.hold(i, holding{units: item.Quantity.OrOne(), loose: item.Quantity.OrOne()})
		}
	}
	for k := range plan.Bundles {
		r.readBundle(k)
	}
	cart.holdings = make([]holding, 0, len(r.holdings))
	for _, i := range slices.Sorted(maps.Keys(r.holdings)) {
		h := r.holdings[i]
		c.priceLoose(&h)
		r.price += float64(h.price) * float64(h.loose)
		cart.holdings = append(cart.holdings, h)
	}
	cart.readLimits()
	return cart, max(r.price, r.units) <= float64(model.MaxTotal) && cart.termsFit() && cart.limitsFit()
}

// lookUp finds a product that a line names, or notes that there is none.
func (c *cart) lookUp(id string, line int) (product int, exists bool) {
	product, exists = c.products[id]
	if !exists {
		c.misnamed.Add(model.Fault{Code: fault.NoSuchProduct, Lines: []int{line}, Product: id})
	}
	return product, exists
}

func (r *reader) hold(product int, more holding) {
	h := r.holdings[product]
	h.product = &r.cart.task.Products[product]
	h.loose += more.loose
	h.units += more.units
	h.paysCatalogue = h.paysCatalogue || more.paysCatalogue
	r.holdings[product] = h
	r.units += float64(more.units)
}

func (r *reader) readBundle(k int) {
	c := r.cart
	use := &c.plan.Bundles[k]
	b, exists := c.bundles[use.Bundle]
	if !exists {
		c.misnamed.Add(model.Fault{Code: fault.NoSuchBundle, Lines: []int{c.bundleLine(k)}, Bundle: use.Bundle})
		return
	}
	bundle, count := &c.task.Bundles[b], use.Count.OrOne()
	c.bundleCounts[b] += count
	if bundle.Price != nil {
		r.price += float64(*bundle.Price) * float64(count)
	}
	if float64(count)*float64(unitsOf(bundle)) > float64(model.MaxTotal) {
		r.units = math.Inf(1)
		return
	}
	for id, each := range bundle.Items {
		r.hold(c.products[id], holding{units: int64(each) * count})
	}
	for _, id := range c.setProducts(use) {
		i, exists := c.lookUp(id, c.bundleLine(k))
		if !exists {
			continue
		}
		units := (*use.Items)[id].OrOne()
		c.setUnits[setMember{b, i}] += units
		r.hold(i, holding{units: units, paysCatalogue: bundle.Price == nil})
		if bundle.Price == nil {
			r.price += float64(*c.task.Products[i].Price) * float64(units)
		}
	}
}

// unitsOf counts those in one copy of a bundle.
func unitsOf(bundle *model.Bundle) int {
	units := bundle.Units
	for _, each := range bundle.Items {
		units += each
	}
	return units
}

// setProducts lists the ids that a line states, in order, if its bundle mixes and matches.
func (c *cart) setProducts(use *model.BundleUse) []string {
	if use.Items == nil || c.task.Bundles[c.bundles[use.Bundle]].Units == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(*use.Items))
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

func (c *cart) holdingLines(holdings []holding) []int {
	ids := make([]string, len(holdings))
	for i, h := range holdings {
		ids[i] = h.product.ID
	}
	return c.productLines(ids...)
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
		for _, id := range c.setProducts(&use) {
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
