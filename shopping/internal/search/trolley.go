package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver/mip"
)

// trolley is a cart that is priced quickly after each change. It may fall short of its thresholds.
type trolley struct {
	*order
	// The tables: each product's price, store, and claim of each coupon or -1; and the products by price.
	prices    []int64
	store     []int32
	claimOf   []int32
	exclusive []bool
	byPrice   []int32
	offers    []offer
	rivals    [][]int
	fees      []fee
	// The budget.
	floorCost, ceilingCost int64
	consuming, sequential  bool

	units []int32
	count []int64
	packs []mip.Term
	goods int64
	// subtotal and bought are by store, base and times by claim, and uses by coupon. active lists the used claims.
	subtotal, bought, base, times, uses []int64
	active                              []int32
	// off has the discount of each active claim, as last measured.
	off  []int64
	flow flow
}

// offer is a claim in plain numbers. It takes the lesser of a fixed part for each use and a share of its base.
type offer struct {
	coupon                  int
	threshold, fixed, share int64
	most                    int64
	onCart                  bool
}

type fee struct {
	store            int32
	amount, freeFrom int64
}

func newTrolley(o *order) *trolley {
	n, coupons := len(o.loose), len(o.task.Coupons)
	t := &trolley{order: o, prices: make([]int64, n), store: make([]int32, n), exclusive: make([]bool, n), count: make([]int64, n)}
	t.consuming, t.sequential = o.consumes(), o.task.Stacking == model.Sequential
	t.floorCost, t.ceilingCost = int64(*cmp.Or(o.task.Budget.Min, new(model.Money(0)))), int64(*cmp.Or(o.task.Budget.Max, new(model.MaxTotal)))
	stores := map[string]int32{}
	for p, name := range o.stores() {
		if _, known := stores[name]; !known {
			stores[name] = int32(len(stores))
		}
		if t.prices[p], t.store[p] = o.price(p), stores[name]; o.loose[p] != none {
			t.byPrice = append(t.byPrice, int32(p))
		}
	}
	slices.SortStableFunc(t.byPrice, func(a, b int32) int { return cmp.Compare(t.prices[a], t.prices[b]) })
	for _, rule := range o.task.Shipping {
		if store, sells := stores[model.Fold(rule.Store)]; sells {
			t.fees = append(t.fees, fee{store, int64(*rule.Fee), int64(*cmp.Or(rule.FreeFrom, new(model.Money(math.MaxInt64))))})
		}
	}
	if len(o.task.Exclusive) > 0 {
		index := o.index()
		for _, rule := range o.task.Exclusive {
			for _, id := range rule.Products {
				t.exclusive[index[id]] = true
			}
		}
	}
	t.claimOf, t.rivals, t.uses = slices.Repeat([]int32{-1}, n*coupons), make([][]int, coupons), make([]int64, coupons)
	t.subtotal, t.bought = make([]int64, len(stores)), make([]int64, len(stores))
	t.base, t.times = make([]int64, len(o.claims)), make([]int64, len(o.claims))
	t.off = make([]int64, len(o.claims))
	t.listOffers()
	return t
}

func (t *trolley) listOffers() {
	coupons, index := t.task.Coupons, map[string]int{}
	for k := range coupons {
		index[coupons[k].ID] = k
	}
	for k := range coupons {
		for _, id := range coupons[k].Excludes {
			t.rivals[k], t.rivals[index[id]] = append(t.rivals[k], index[id]), append(t.rivals[index[id]], k)
		}
	}
	for i, c := range t.claims {
		o := offer{coupon: index[c.ID], threshold: int64(c.Threshold), most: t.Most(c.times.Times(1)), onCart: c.OnCart()}
		o.fixed, o.share = int64(*cmp.Or(c.Amount, c.Cap, new(model.MaxTotal))), int64(*cmp.Or(c.Percent, new(whole)))
		for _, p := range c.members {
			t.claimOf[p*len(coupons)+o.coupon] = int32(i)
		}
		t.offers = append(t.offers, o)
	}
}

// reset takes a point's bundles and coupons, and no loose unit.
func (t *trolley) reset(point []int64) {
	t.units, t.active, t.packs, t.goods = t.units[:0], t.active[:0], t.packs[:0], 0
	for _, numbers := range [][]int64{t.count, t.subtotal, t.bought, t.base, t.times, t.uses} {
		clear(numbers)
	}
	for b, v := range t.order.packs {
		price, store := point[v]*int64(*t.task.Bundles[b].Price), t.store[t.contents[b][0].product]
		t.goods, t.subtotal[store], t.bought[store] = t.goods+price, t.subtotal[store]+price, t.bought[store]+point[v]
		t.packs = append(t.packs, mip.Term{Var: v, Coef: point[v]})
	}
	for i, c := range t.claims {
		for n := min(point[c.times], maxUnits); n > 0 && t.mayUse(int32(i)); n-- {
			t.use(int32(i), 1)
		}
	}
}

func (t *trolley) push(p int32) {
	t.units = append(t.units, p)
	t.shift(p, 1)
}

// remove moves the last unit into the slot.
func (t *trolley) remove(slot int) {
	last := len(t.units) - 1
	t.shift(t.units[slot], -1)
	t.units[slot] = t.units[last]
	t.units = t.units[:last]
}

func (t *trolley) shift(p int32, by int64) {
	price, coupons := by*t.prices[p], len(t.uses)
	t.count[p] += by
	t.goods += price
	t.subtotal[t.store[p]] += price
	t.bought[t.store[p]] += by
	for _, c := range t.claimOf[int(p)*coupons:][:coupons] {
		if c >= 0 {
			t.base[c] += price
		}
	}
}

func (t *trolley) mayUse(c int32) bool {
	o := &t.offers[c]
	return t.times[c] < o.most && t.uses[o.coupon] < int64(t.claims[c].Copies()) && !slices.ContainsFunc(t.rivals[o.coupon], func(k int) bool { return t.uses[k] > 0 })
}

// use keeps the active claims in order, so that those on the cart come last.
func (t *trolley) use(c int32, by int64) {
	t.times[c] += by
	t.uses[t.offers[c].coupon] += by
	switch at, has := slices.BinarySearch(t.active, c); {
	case !has:
		t.active = slices.Insert(t.active, at, c)
	case t.times[c] == 0:
		t.active = slices.Delete(t.active, at, at+1)
	}
}

// measure gives the total, and how far the cart falls short of its thresholds and of the least total. Both may
// be understated where the two come to more than worth anyway.
func (t *trolley) measure(worth int64) (cost, short int64) {
	var off, earlier, demand int64
	for _, c := range t.active {
		o, base := &t.offers[c], t.base[c]
		if o.onCart && t.sequential {
			base -= earlier
		}
		needed := t.times[c] * o.threshold
		demand, short, base = demand+needed, short+max(0, max(1, needed)-base), max(base, needed)
		if o.share < int64(whole) {
			base = base/int64(whole)*o.share + base%int64(whole)*o.share/int64(whole)
		}
		t.off[c] = min(base, t.times[c]*o.fixed)
		off += t.off[c]
		if !o.onCart {
			earlier = off
		}
	}
	cost = max(0, t.goods-off)
	for _, f := range t.fees {
		if t.bought[f.store] > 0 && t.subtotal[f.store] < f.freeFrom {
			cost += f.amount
		}
	}
	if len(t.unused) > 0 && cost+shortWeight*short <= worth && t.isOverloaded() {
		cost += min(off, t.goods) - t.met(func(c int32) int64 { return t.off[c] })
	}
	under := max(0, t.floorCost-cost)
	if t.consuming && len(t.active) > 1 {
		if short = max(short, demand-t.goods); cost+shortWeight*(short+under) <= worth {
			short = max(short, demand-t.met(func(c int32) int64 { return t.times[c] * t.offers[c].threshold }))
		}
	}
	return cost, short + under
}

// isOverloaded is false if the discounts fit when each is spread evenly over its base.
func (t *trolley) isOverloaded() bool {
	var load float64
	for _, c := range t.active {
		load += float64(t.off[c]) / float64(max(1, t.base[c]))
	}
	return load > 1
}

// met is how much of the active claims' demands the units in their bases can meet at once.
func (t *trolley) met(demand func(claim int32) int64) (sum int64) {
	f := &t.flow
	f.reset(len(t.units), len(t.active))
	for slot, p := range t.units {
		f.left[slot] = t.prices[p]
		for k, c := range t.active {
			if t.claimOf[int(p)*len(t.uses)+t.offers[c].coupon] == c {
				f.reach[k] = append(f.reach[k], slot)
			}
		}
	}
	for k, c := range t.active {
		sum += f.back(k, demand(c))
	}
	return sum
}

// values fixes the cart as last measured, and its coupons.
func (t *trolley) values() []mip.Term {
	values := slices.Clone(t.packs)
	for _, p := range t.byPrice {
		values = append(values, mip.Term{Var: t.loose[p], Coef: t.count[p]})
	}
	for i, c := range t.claims {
		values = append(values, mip.Term{Var: c.times, Coef: t.times[i]})
		// Where some discount may be unused, the program cannot raise the discounts by itself.
		if len(t.unused) > 0 && t.times[i] > 0 && !isFlat(c.Coupon) {
			values = append(values, mip.Term{Var: c.off[0].Var, Coef: t.off[i]})
		}
	}
	return values
}
