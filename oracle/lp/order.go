package lp

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// order has a cart's variables. Those of products are by their index.
type order struct {
	*export
	loose, held, bought []sum
	goods               sum
	// subtotal and visited are by folded store, and stores lists those in order.
	stores            []string
	subtotal, visited map[string]sum
}

func (e *export) order() (values []sum, err error) {
	o := &order{export: e, subtotal: map[string]sum{}, visited: map[string]sum{}}
	if err := o.addUnits(); err != nil {
		return nil, err
	}
	o.addNeeds()
	for _, rule := range e.task.Exclusive {
		var bought sum
		for p, product := range e.task.Products {
			if slices.Contains(rule.Products, product.ID) {
				bought = bought.plus(1, o.bought[p])
			}
		}
		o.atMost(bought, 1)
	}
	total := o.total()
	if least := e.task.Budget.Min; least != nil {
		o.atLeast(total, float64(*least))
	}
	if most := e.task.Budget.Max; most != nil {
		o.atMost(total, float64(*most))
	}
	for _, term := range e.terms {
		values = append(values, o.measure(term.Name, total))
	}
	return values, nil
}

// mostUnits bounds a product's units in a best cart.
func (o *order) mostUnits(p int, goods func() float64) float64 {
	product := &o.task.Products[p]
	for _, term := range o.task.Objective {
		if field, ok := term.Name.Field(); ok {
			if _, known := product.Measure(field); !known {
				return 0
			}
		}
	}
	var wanted, packed float64
	for k := range o.task.Needs {
		if o.task.Needs[k].Matches(product) {
			wanted += float64(o.task.Needs[k].Units())
		}
	}
	for _, b := range o.task.Bundles {
		packed += float64(b.Items[product.ID] * b.Copies())
	}
	switch {
	case !o.task.Extras:
		return min(wanted, float64(product.Stock.Or(int(wanted))))
	case product.Stock != nil:
		return float64(product.Stock.Value)
	}
	return packed + math.Floor(goods()/float64(*product.Price))
}

// mostGoods bounds the price of a best cart's goods, by its budget or by any cart's total. It may be infinite.
func (o *order) mostGoods() float64 {
	total, kept := math.Inf(1), 1.0
	if most := o.task.Budget.Max; most != nil {
		total = float64(*most)
	} else if len(o.terms) > 0 && o.terms[0].Name == model.TermCost && o.terms[0].Sense == model.Minimize {
		if result, err := o.solve(); err == nil && result.Plan != nil {
			total = float64(*result.Plan.Total)
			o.notef("Extra units are bounded by the total of a cart that planoracle found, %v.", *result.Plan.Total)
		}
	}
	for _, c := range o.task.Coupons {
		if most := cmp.Or(c.Amount, c.Cap); most != nil {
			total += float64(*most) * float64(c.Copies())
		} else {
			kept -= plain(*c.Percent) / 100
		}
	}
	return (total + 1) / max(0, kept)
}

func (o *order) addUnits() error {
	task, goods, limits := o.task, 0.0, []float64{}
	for p, product := range task.Products {
		limit := o.mostUnits(p, func() float64 {
			if goods == 0 {
				goods = o.mostGoods()
			}
			return goods
		})
		if limit > 1e9 {
			return refusal("extra units without a limit; give the product a stock", "products", strconv.Itoa(p))
		}
		loose := o.explain(o.counter("units", limit), "of %q, in no bundle", product.ID)
		o.loose, o.held, limits = append(o.loose, loose), append(o.held, loose), append(limits, limit)
		o.spend(product.Store, loose.times(float64(*product.Price)))
	}
	for _, b := range task.Bundles {
		packs, store := o.explain(o.counter("bundles", float64(b.Copies())), "of %q", b.ID), ""
		for p, product := range task.Products {
			if units := b.Items[product.ID]; units > 0 {
				o.held[p], store = o.held[p].plus(float64(units), packs), product.Store
			}
		}
		o.spend(store, packs.times(float64(*b.Price)))
	}
	for p, product := range task.Products {
		o.atMost(o.held[p], limits[p])
		store := model.Fold(product.Store)
		o.bought = append(o.bought, o.any("bought", o.held[p]))
		o.visited[store] = append(o.visited[store], o.bought[p]...)
	}
	for _, store := range o.stores {
		o.visited[store] = o.any("visited", o.visited[store])
	}
	return nil
}

func (o *order) spend(store string, amount sum) {
	if store = model.Fold(store); o.subtotal[store] == nil {
		o.stores = append(o.stores, store)
	}
	o.goods, o.subtotal[store] = append(o.goods, amount...), append(o.subtotal[store], amount...)
}

func (o *order) addNeeds() {
	served := make([]sum, len(o.task.Needs))
	for p := range o.task.Products {
		var serving, needs sum
		for k := range o.task.Needs {
			if need := &o.task.Needs[k]; need.Matches(&o.task.Products[p]) {
				units := o.counter("serving", float64(need.Units()))
				if serving, served[k] = append(serving, units...), append(served[k], units...); o.task.Distinct {
					needs = append(needs, o.any("serves", units)...)
				}
			}
		}
		if o.atLeast(o.held[p].plus(-1, serving), 0); !o.task.Extras {
			o.atMost(o.held[p].plus(-1, serving), 0)
		}
		if len(needs) > 1 {
			o.atMost(needs, 1)
		}
	}
	for k, need := range o.task.Needs {
		if o.atMost(served[k], float64(need.Units())); !need.Optional {
			o.atLeast(served[k], float64(need.Units()))
		}
	}
}

// total is goods − the discounts that they bear + shipping.
func (o *order) total() sum {
	net := o.goods.plus(-1, o.borne(o.discounts()))
	total := o.counter("net", o.most(o.goods))
	o.equal(total.plus(-1, net), 0)
	for _, rule := range o.task.Shipping {
		store := model.Fold(rule.Store)
		if o.visited[store] == nil || rule.FreeFrom != nil && *rule.FreeFrom == 0 {
			continue
		}
		if total = total.plus(float64(*rule.Fee), o.visited[store]); rule.FreeFrom != nil {
			waived := o.flag("ships_free")
			o.atLeast(o.subtotal[store].plus(-float64(*rule.FreeFrom), waived), 0)
			o.atMostUnless(waived, o.subtotal[store], float64(*rule.FreeFrom-1))
			total = total.plus(-float64(*rule.Fee), waived)
		}
	}
	return total
}

func (o *order) discounts() (all []discount) {
	coupons, used, backing := o.task.Coupons, map[string]sum{}, make([]sum, len(o.loose))
	for _, onCart := range []bool{false, true} {
		var earlier sum
		if o.task.Stacking == model.Sequential {
			for _, d := range all {
				earlier = append(earlier, d.off...)
			}
		}
		for i := range coupons {
			if c := &coupons[i]; c.OnCart() == onCart {
				var uses sum
				for _, members := range o.groupsOf(c) {
					times, off := o.use(c, members, earlier, backing)
					uses = append(uses, times...)
					all = append(all, discount{off, members})
				}
				o.atMost(uses, float64(c.Copies()))
				used[c.ID] = o.any("used", uses)
			}
		}
	}
	for _, c := range coupons {
		for _, other := range c.Excludes {
			o.atMost(used[c.ID].plus(1, used[other]), 1)
		}
	}
	for p, backs := range backing {
		if backs != nil {
			o.atMost(backs.plus(-1, o.price(p)), 0)
		}
	}
	return all
}

// groupsOf lists the products of each group that a coupon can be used on.
func (o *order) groupsOf(c *model.Coupon) (groups [][]int) {
	index := map[string]int{}
	for p := range o.task.Products {
		if name, counts := c.Group(&o.task.Products[p]); counts {
			if _, known := index[model.Fold(name)]; !known {
				index[model.Fold(name)], groups = len(groups), append(groups, nil)
			}
			groups[index[model.Fold(name)]] = append(groups[index[model.Fold(name)]], p)
		}
	}
	return groups
}

// use is a coupon on one group. Under consume, it takes its threshold from what each product backs.
func (o *order) use(c *model.Coupon, members []int, earlier sum, backing []sum) (times, off sum) {
	group, _ := c.Group(&o.task.Products[members[0]])
	most := c.Copies()
	if c.Percent != nil {
		most = min(most, 1)
	}
	times = o.explain(o.counter("uses", float64(most)), "of the coupon %q on %q", c.ID, cmp.Or(group, "the cart"))
	var spent, backed sum
	for _, p := range members {
		price := o.price(p)
		if spent = append(spent, price...); cmp.Or(o.task.Stacking, model.Consume) == model.Consume {
			part := o.amount("backs", o.most(price))
			backed, backing[p] = append(backed, part...), append(backing[p], part...)
		}
	}
	if backed != nil {
		o.atLeast(backed.plus(-float64(c.Threshold), times), 0)
	}
	// The base is 0 where the coupon is not used.
	isUsed, base := o.any("in_use", times), o.amount("base", o.most(spent))
	o.atMostUnless(isUsed, base, 0)
	o.atMostIf(isUsed, base.plus(-1, spent).plus(1, earlier), 0)
	o.atMostIf(isUsed, spent.plus(-1, earlier).plus(-1, base), 0)
	o.atLeast(base.plus(-1, isUsed), 0)
	o.atLeast(base.plus(-float64(c.Threshold), times), 0)
	if c.Amount != nil && *c.Amount <= c.Threshold {
		return times, times.times(float64(*c.Amount))
	}
	if c.Percent != nil {
		unit := solver.GCD(int64(*c.Percent), int64(100*model.One))
		parts, of := float64(int64(*c.Percent)/unit), float64(int64(100*model.One)/unit)
		share := o.counter("share", math.Floor(o.most(base)*parts/of))
		o.atLeast(base.times(parts).plus(-of, share), 0)
		o.atMost(base.times(parts).plus(-of, share), of-1)
		base = share
	}
	limit := cmp.Or(c.Amount, c.Cap)
	if limit == nil {
		return times, base
	}
	off, isLimited := o.counter("off", min(o.most(base), float64(*limit)*float64(most))), o.flag("limited")
	o.atMost(off.plus(-1, base), 0)
	o.atMost(off.plus(-float64(*limit), times), 0)
	o.atMostUnless(isLimited, base.plus(-1, off), 0)
	o.atMostIf(isLimited, times.times(float64(*limit)).plus(-1, off), 0)
	return times, off
}

func (o *order) measure(name model.TermName, total sum) (value sum) {
	if name == model.TermCost {
		return total.times(0.01)
	}
	for i := 0; name == model.TermStores && i < len(o.stores); i++ {
		value = append(value, o.visited[o.stores[i]]...)
	}
	field, byField := name.Field()
	var picks sum
	days := make([]float64, len(o.held))
	for p := 0; byField && p < len(o.held); p++ {
		each, _ := o.task.Products[p].Measure(field)
		if name != model.TermDeliveryDays {
			value = append(value, o.held[p].times(plain(each))...)
			continue
		}
		// One of the bought products is picked, and none is slower.
		pick := o.flag("slowest")
		o.atMost(pick.plus(-1, o.bought[p]), 0)
		picks, value, days[p] = append(picks, pick...), append(value, pick.times(plain(each))...), plain(each)
	}
	if picks == nil {
		return value
	}
	slowest := o.amount("days", slices.Max(days))
	o.atMost(picks, 1)
	o.equal(slowest.plus(-1, value), 0)
	for p, each := range days {
		o.atLeast(slowest.plus(-each, o.bought[p]), 0)
	}
	return slowest
}
