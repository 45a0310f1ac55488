package search

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// absent stands for the index of a product or a redemption where there is none.
const absent = -1

// priceTables is an order in flat arrays, so that local search can price a cart quickly. It is only read.
type priceTables struct {
	// By product: its first tier's price, its tiers unless it has just a plain one, its store's number, and whether some
	// exclusive list has it.
	price       []int64
	tiers       [][]tier
	store       []int32
	isExclusive []bool
	// byPrice lists the products that can be bought loose, cheapest first.
	byPrice []int32
	// redemptionAt has a line for each product, with the redemption of each coupon whose base it adds to, or absent.
	redemptionAt []int32
	redemptions  []redemptionTerms
	// excluded lists, for each coupon, those that it cannot be used with.
	excluded [][]int
	fees     []fee

	stores, coupons      int
	budgetMin, budgetMax int64
	consumes, sequential bool
	// maySpill is set if some discount can be unused.
	maySpill bool
}

// redemptionTerms is a redemption in plain numbers. It takes the lesser of perUse for each use, and percent of its base.
type redemptionTerms struct {
	coupon                     int
	threshold, perUse, percent int64
	// mostTimes bounds its own uses, and copies those of the coupon on all groups.
	mostTimes, copies int64
	onCart            bool
	// rounded stands in for percent, unless that is just rounded down to the cent.
	rounded *portion
}

type fee struct {
	store                      int32
	amount, freeFrom, minOrder int64
	afterCoupons               bool
}

func centsOr(amount *model.Money, otherwise int64) int64 {
	if amount == nil {
		return otherwise
	}
	return int64(*amount)
}

func newPriceTables(o *order) priceTables {
	t := priceTables{
		coupons:    len(o.task.Coupons),
		budgetMin:  centsOr(o.task.Budget.Min, 0),
		budgetMax:  centsOr(o.task.Budget.Max, maxTotal),
		consumes:   consumes(o.task),
		sequential: o.task.Stacking == model.Sequential,
		maySpill:   len(o.unused) > 0,
	}
	t.readProducts(o.catalogue)
	t.readStores(o.catalogue)
	t.readCoupons(o.coupons)
	return t
}

func (t *priceTables) readProducts(c *catalogue) {
	t.price = make([]int64, len(c.task.Products))
	t.tiers = make([][]tier, len(t.price))
	for p, own := range c.sales {
		if c.mostUnits[p] == 0 || own.tiers == nil {
			continue
		}
		t.price[p] = own.tiers[0].price
		t.byPrice = append(t.byPrice, int32(p))
		if own.tiers[0] != plainTier(t.price[p]) {
			t.tiers[p] = own.tiers
		}
	}
	slices.SortStableFunc(t.byPrice, func(a, b int32) int { return cmp.Compare(t.price[a], t.price[b]) })

	t.isExclusive = make([]bool, len(t.price))
	if len(c.task.Exclusive) == 0 {
		return
	}
	index := c.productIndex()
	for _, rule := range c.task.Exclusive {
		for _, id := range rule.Products {
			t.isExclusive[index[id]] = true
		}
	}
}

func (t *priceTables) readStores(c *catalogue) {
	numbers := map[string]int32{}
	t.store = make([]int32, len(c.task.Products))
	for p, name := range c.stores() {
		if _, known := numbers[name]; !known {
			numbers[name] = int32(len(numbers))
		}
		t.store[p] = numbers[name]
	}
	t.stores = len(numbers)
	for _, rule := range c.task.Shipping {
		if store, ok := numbers[model.Fold(rule.Store)]; ok {
			t.fees = append(t.fees, fee{store, int64(*rule.Fee), freeFrom(rule), int64(rule.MinOrder), couponsMayBringFee(rule)})
		}
	}
}

func (t *priceTables) readCoupons(c *coupons) {
	index := map[string]int{}
	for k := range c.task.Coupons {
		index[c.task.Coupons[k].ID] = k
	}
	t.excluded = make([][]int, t.coupons)
	for k := range c.task.Coupons {
		for _, id := range c.task.Coupons[k].Excludes {
			other := index[id]
			t.excluded[k] = append(t.excluded[k], other)
			t.excluded[other] = append(t.excluded[other], k)
		}
	}
	t.redemptionAt = slices.Repeat([]int32{absent}, len(c.task.Products)*t.coupons)
	for i, r := range c.redemptions {
		terms := redemptionTerms{
			coupon:    index[r.coupon.ID],
			threshold: int64(r.coupon.Threshold),
			perUse:    centsOr(mostPerUse(r.coupon), maxTotal),
			percent:   int64(hundredPercent),
			mostTimes: c.program.limit(r.times),
			copies:    int64(r.coupon.Copies()),
			onCart:    r.coupon.OnCart(),
		}
		if r.coupon.Percent != nil {
			terms.percent = int64(*r.coupon.Percent)
		}
		if portion := portionOf(r.coupon, c.task.Rounding); portion.unit > 1 || portion.halfUp {
			terms.rounded = &portion
		}
		t.redemptions = append(t.redemptions, terms)
		for _, p := range r.products {
			t.redemptionAt[p*t.coupons+terms.coupon] = int32(i)
		}
	}
}

// redemptionOf gives the redemption of a coupon whose base a product adds to, or absent.
func (t *priceTables) redemptionOf(p int32, coupon int) int32 {
	return t.redemptionAt[int(p)*t.coupons+coupon]
}

// redemptionsOf gives that for every coupon.
func (t *priceTables) redemptionsOf(p int32) []int32 {
	return t.redemptionAt[int(p)*t.coupons:][:t.coupons]
}
