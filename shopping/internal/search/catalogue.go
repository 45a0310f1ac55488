package search

import (
	"cmp"
	"maps"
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
	// serves lists the needs that each product matches, and wanted adds up the most units that they take of it.
	serves [][]int
	wanted []int64
	// mostUnits bounds each product's units, loose or bundled, and mostBundles each bundle's copies.
	mostUnits, mostBundles []int64
	// contents lists the products that each bundle names, in the catalogue's order.
	contents [][]content
	// sales says how each product is sold.
	sales []sale
	// tallies are those of the limits' mins and maxes, and termTallies those of the task's terms.
	tallies     []*tally
	termTallies map[model.LimitSide]*tally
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
	c.read()
	if c.isStopped() {
		return c, nil
	}
	if isOpenEnded(task) || slices.Contains(c.wanted, unlimited) { // a measure at its best sets no bound either
		if err := c.limitExtras(); err != nil {
			return nil, err
		}
	}
	return c, c.checkSize()
}

// read works out what can be bought. The bounds that it sets hold for every cart.
func (c *catalogue) read() {
	c.readProducts(c.available)
	c.readLimits()
	c.readPricing()
	c.readBundles()
	c.boundByLimits()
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
	c.sales = plainSales(task.Products)
	for p := range task.Products {
		if (p+1)%productsPerPoll == 0 && c.isStopped() {
			return
		}
		c.mostUnits[p] = stock(p)
		if c.mostUnits[p] == 0 {
			continue
		}
		for k := range task.Needs {
			if !task.Needs[k].Matches(&task.Products[p]) {
				continue
			}
			if units := c.mostServing(k, p); units > 0 {
				c.serves[p] = append(c.serves[p], k)
				c.wanted[p] = cappedSum(c.wanted[p], units)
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
	var index map[string]int
	isNamed := map[int]bool{}
	for b, bundle := range c.task.Bundles {
		if index == nil {
			index = c.productIndex()
		}
		var contents []content
		for id, units := range bundle.Items {
			contents = append(contents, content{index[id], int64(units)})
			isNamed[index[id]] = true
		}
		slices.SortFunc(contents, func(a, b content) int { return cmp.Compare(a.product, b.product) })
		c.contents = append(c.contents, contents)
		c.mostBundles = append(c.mostBundles, int64(bundle.Copies()))
		if isSet(&bundle) && !c.isStopped() {
			c.readSet(b)
		}
	}
	for p, own := range c.sales {
		if own.tiers == nil && own.sets == nil && !isNamed[p] { // there is no way to buy it
			c.mostUnits[p] = 0
		}
	}
}

// fitBundles bounds the copies of each bundle by the units that there are.
func (c *catalogue) fitBundles() {
	for b, contents := range c.contents {
		for _, item := range contents {
			c.mostBundles[b] = min(c.mostBundles[b], c.mostUnits[item.product]/item.units)
		}
		if isSet(&c.task.Bundles[b]) {
			c.mostBundles[b] = c.mostSets(b, c.mixable(b))
		}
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

// price is the catalogue's, which tests and sets go by. Loose units have those of their tiers.
func (c *catalogue) price(p int) int64 { return int64(*c.task.Products[p].Price) }

// bundlePrice is 0 for a set that costs what its units do.
func (c *catalogue) bundlePrice(b int) int64 { return centsOr(c.task.Bundles[b].Price, 0) }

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

// byStore parts some products by their stores, in the order of those.
func (c *catalogue) byStore(products []int) (parts [][]int) {
	sold := map[string][]int{}
	for _, p := range products {
		store := model.Fold(c.task.Products[p].Store)
		sold[store] = append(sold[store], p)
	}
	for _, store := range slices.Sorted(maps.Keys(sold)) {
		parts = append(parts, sold[store])
	}
	return parts
}

func (c *catalogue) maximizes(name model.TermName) bool {
	return slices.ContainsFunc(c.terms, func(t model.Term) bool { return t.Name == name && t.Sense == model.Maximize })
}

// needsExactCost holds where a dearer cart can be the better one.
func (c *catalogue) needsExactCost() bool {
	return c.task.Budget.Min != nil || c.maximizes(model.TermCost)
}

// readsCost reports whether the budget or a term depends on the total.
func (c *catalogue) readsCost() bool {
	return c.task.Budget.Max != nil || c.needsExactCost() || slices.ContainsFunc(c.terms, isLeastCost)
}

// wantsCoupons is false where a cart is no worse without its coupons: they only lower its total, unless they bring a fee.
func (c *catalogue) wantsCoupons() bool {
	return c.idleCoupons || c.task.Budget.Max != nil || slices.ContainsFunc(c.terms, isLeastCost) ||
		c.needsExactCost() && slices.ContainsFunc(c.task.Shipping, couponsMayBringFee)
}

// leastGoods is a price that no cart's loose units are under: each need served by its cheapest product alone, at the
// largest amount of any, or for nothing if a product is in a bundle.
func (c *catalogue) leastGoods() (least int64) {
	cheapest := slices.Repeat([]int64{unlimited}, len(c.task.Needs))
	largest := make([]int64, len(c.task.Needs))
	for p, needs := range c.serves {
		price := c.sales[p].cheapest()
		if c.sales[p].sets != nil {
			price = 0
		}
		for _, k := range needs {
			cheapest[k] = min(cheapest[k], price)
			largest[k] = max(largest[k], c.amount(k, p))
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
			units := solver.CeilDiv(quantityOf(need).least, largest[k])
			least = min(cappedSum(least, cappedProduct(price, units)), maxTotal)
		}
	}
	return least
}
