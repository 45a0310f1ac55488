package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

const (
	unlimited = math.MaxInt64
	// productsPerPoll is how many products are read between two looks at the limits. A smaller catalogue is never
	// stopped, as its whole program takes less time to write than a limit may be overrun.
	productsPerPoll = 256
)

// catalogue is what can be bought, and how much of it some best cart needs at most. Products, bundles and needs go by
// their indexes in the task.
type catalogue struct {
	task *model.Task
	// terms are those to optimise: the task's, or none if any cart will do.
	terms []model.Term
	// serves lists the needs that each product matches, and wanted adds up their quantities.
	serves [][]int
	wanted []int64
	// mostUnits bounds each product's units, loose or bundled, and mostBundles each bundle's copies.
	mostUnits, mostBundles []int64
	// contents lists each bundle's products, in the catalogue's order.
	contents [][]content
	// ceiling bounds the price of the goods, or is 0.
	ceiling int64
	// meter, if not nil, can stop the work on a large order. What has been made of it is then of no use.
	meter *solver.Meter
	// idleCoupons allows uses of a coupon that gain nothing. A tie may have those, and a replan may have to keep them.
	idleCoupons bool
	// joinedGroups marks an outline, whose one brand and one store stand for many. A percent coupon may be used on them
	// more than once, and a discount on them may be less than their whole base would give.
	joinedGroups bool
}

// content is some units of a product in a bundle.
type content struct {
	product int
	units   int64
}

func newCatalogue(task *model.Task, terms []model.Term, meter *solver.Meter) (*catalogue, error) {
	c := &catalogue{task: task, terms: terms, meter: meter}
	c.idleCoupons = task.Past != nil && len(task.Past.Kept.Coupons) > 0
	c.readProducts(c.available)
	c.readBundles()
	if task.Extras {
		if err := c.limitExtras(); err != nil {
			return nil, err
		}
	}
	return c, c.checkSize()
}

func (c *catalogue) isStopped() bool {
	return c.meter != nil && len(c.mostUnits) >= productsPerPoll && !c.meter.Poll()
}

// readProducts sets how much of each product there is, and works out which needs it serves.
func (c *catalogue) readProducts(stock func(p int) int64) {
	task, n := c.task, len(c.task.Products)
	c.serves = make([][]int, n)
	c.wanted = make([]int64, n)
	c.mostUnits = make([]int64, n)
	for p := range task.Products {
		if (p+1)%productsPerPoll == 0 && c.isStopped() {
			return
		}
		c.mostUnits[p] = stock(p)
		if c.mostUnits[p] == 0 {
			continue
		}
		for k := range task.Needs {
			if need := &task.Needs[k]; need.Matches(&task.Products[p]) {
				c.serves[p] = append(c.serves[p], k)
				c.wanted[p] += int64(need.Units())
			}
		}
		if !task.Extras { // every unit must serve a need
			c.mostUnits[p] = min(c.mostUnits[p], c.wanted[p])
		}
	}
}

// available is the stock that a plan may rely on: none if that is unknown, or a field that the objective reads is.
func (c *catalogue) available(p int) int64 {
	product := &c.task.Products[p]
	for _, term := range c.task.Objective {
		if field, ok := term.Name.Field(); ok {
			if _, known := product.Measure(field); !known {
				return 0
			}
		}
	}
	if product.Stock == nil {
		return unlimited
	}
	return int64(product.Stock.Value) // 0 for an unknown
}

func (c *catalogue) readBundles() {
	if len(c.task.Bundles) == 0 {
		return
	}
	index := c.productIndex()
	for _, bundle := range c.task.Bundles {
		var contents []content
		most := int64(bundle.Copies())
		for id, units := range bundle.Items {
			contents = append(contents, content{index[id], int64(units)})
			most = min(most, c.mostUnits[index[id]]/int64(units))
		}
		slices.SortFunc(contents, func(a, b content) int { return cmp.Compare(a.product, b.product) })
		c.contents = append(c.contents, contents)
		c.mostBundles = append(c.mostBundles, most)
	}
}

// productIndex finds the products by id.
func (c *catalogue) productIndex() map[string]int {
	index := make(map[string]int, len(c.task.Products))
	for p := range c.task.Products {
		index[c.task.Products[p].ID] = p
	}
	return index
}

func (c *catalogue) price(p int) int64 { return int64(*c.task.Products[p].Price) }

func (c *catalogue) bundlePrice(b int) int64 { return int64(*c.task.Bundles[b].Price) }

func (c *catalogue) allProducts() []int {
	all := make([]int, len(c.task.Products))
	for p := range all {
		all[p] = p
	}
	return all
}

// stores gives each product's store, folded.
func (c *catalogue) stores() []string {
	stores := make([]string, len(c.task.Products))
	for p := range stores {
		stores[p] = model.Fold(c.task.Products[p].Store)
	}
	return stores
}

func (c *catalogue) maximizes(name model.TermName) bool {
	return slices.ContainsFunc(c.terms, func(t model.Term) bool { return t.Name == name && t.Sense == model.Maximize })
}

// wantsCoupons is false where a cart is no worse without its coupons: they only lower its total.
func (c *catalogue) wantsCoupons() bool {
	return c.idleCoupons || c.task.Budget.Max != nil || slices.ContainsFunc(c.terms, isLeastCost)
}

// leastGoods is a price that no cart's loose units are under: each required unit at its cheapest, or free if bundled.
func (c *catalogue) leastGoods() (least int64) {
	cheapest := slices.Repeat([]int64{unlimited}, len(c.task.Needs))
	for p, needs := range c.serves {
		for _, k := range needs {
			cheapest[k] = min(cheapest[k], c.price(p))
		}
	}
	for _, contents := range c.contents {
		for _, item := range contents {
			for _, k := range c.serves[item.product] {
				cheapest[k] = 0
			}
		}
	}
	for k, price := range cheapest {
		if need := &c.task.Needs[k]; !need.Optional && price != unlimited {
			least = min(least+price*int64(need.Units()), maxTotal)
		}
	}
	return least
}
