package lp

import (
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/planoracle/planoracle/model"
)

// order has a cart's variables. Money is in cents.
type order struct {
	*program
	task  *model.Task
	soft  *softness
	terms []model.Term
	// By product: its units in no bundle, all its units, and whether there is any.
	loose, held, bought []sum
	// prices has that of each product's loose units.
	prices []sum
	// pricing is by the product's id.
	pricing map[string]model.Pricing
	// goods is the price of all units and bundles.
	goods sum
	// subtotal and visited are by folded store, and stores lists those in order.
	stores            []string
	subtotal, visited map[string]sum
}

// addOrder adds the variables and rows of an order, and gives the value of each term. It calls solve only if nothing
// else bounds the extra units.
func addOrder(p *program, task *model.Task, soft *softness, terms []model.Term, solve func() (*model.Result, error)) ([]sum, error) {
	o := &order{program: p, task: task, soft: soft, terms: terms, subtotal: map[string]sum{}, visited: map[string]sum{}}
	o.pricing = map[string]model.Pricing{}
	for _, rule := range task.Pricing {
		o.pricing[rule.Product] = rule
	}
	limits, err := o.addLooseUnits(solve)
	if err != nil {
		return nil, err
	}
	o.addBundles(limits)
	o.addBought(limits)
	o.requireNeeds(limits)
	o.requireExclusive()
	o.requireLimits()
	o.requireMinOrders()
	total := o.addTotal()
	o.requireBudget(total)

	values := make([]sum, len(terms))
	for k := range terms {
		value, err := o.valueOf(k, total)
		if err != nil {
			return nil, err
		}
		values[k] = value
	}
	return values, nil
}

// largestUnitLimit is the most units of a product that a file allows. A big-M row of more is lost in a solver's
// tolerances.
const largestUnitLimit = 1e9

// addLooseUnits gives the limit of each product's units, loose or not.
func (o *order) addLooseUnits(solve func() (*model.Result, error)) (limits []float64, err error) {
	mostGoods := sync.OnceValue(func() float64 { return o.mostGoods(solve) })
	allowed := o.unitsAllowed()
	for p, product := range o.task.Products {
		limit := o.mostUnits(&product, allowed[p], mostGoods)
		if limit > largestUnitLimit {
			return nil, refusal("extra units without a limit; give the product a stock", "products", strconv.Itoa(p))
		}
		limits = append(limits, limit)
		loose := o.explain(o.integer("units", limit), "of %q, in no bundle", product.ID)
		o.loose = append(o.loose, loose)
		o.held = append(o.held, loose)
		o.prices = append(o.prices, o.addPrice(&product, loose))
		o.spend(product.Store, o.prices[p])
	}
	return limits, nil
}

func (o *order) addBundles(limits []float64) {
	for _, b := range o.task.Bundles {
		if b.Units > 0 {
			o.addSets(&b, limits)
			continue
		}
		copies := o.explain(o.integer("bundles", float64(b.Copies())), "of %q", b.ID)
		var store string // which all its items share
		for p, product := range o.task.Products {
			if units := b.Items[product.ID]; units > 0 {
				o.held[p] = o.held[p].plus(float64(units), copies)
				store = product.Store
			}
		}
		o.spend(store, copies.times(float64(*b.Price)))
	}
}

func (o *order) spend(store string, amount sum) {
	store = model.Fold(store)
	if _, known := o.subtotal[store]; !known {
		o.stores = append(o.stores, store)
	}
	o.goods = append(o.goods, amount...)
	o.subtotal[store] = append(o.subtotal[store], amount...)
}

// addBought limits each product's units, and marks the products and the stores that the cart has any of.
func (o *order) addBought(limits []float64) {
	boughtAt := map[string]sum{}
	for p, product := range o.task.Products {
		o.atMost(o.held[p], limits[p])
		bought := o.any("bought", o.held[p])
		o.bought = append(o.bought, bought)
		store := model.Fold(product.Store)
		boughtAt[store] = append(boughtAt[store], bought...)
	}
	for _, store := range o.stores {
		o.visited[store] = o.any("visited", boughtAt[store])
	}
}

// requireNeeds gives each need its quantity or, if it is optional, at most that.
func (o *order) requireNeeds(limits []float64) {
	served := make([]amounts, len(o.task.Needs))
	for p := range o.task.Products {
		o.assignUnits(p, limits[p], served)
	}
	for k, need := range o.task.Needs {
		wanted := need.Wanted()
		if wanted.Max != nil {
			o.atMost(served[k].scaled(*wanted.Max))
		}
		if !need.Optional {
			negated, limit := served[k].negated().scaled(-wanted.Min)
			o.atMostUnless(o.soft.broken(model.OnNeed, need.ID), negated, limit)
		}
	}
}

// assignUnits shares a product's units among the needs that it matches, and adds them to served. A unit serves one
// need, and only with extras may it serve none. Under distinct, the whole product serves one.
func (o *order) assignUnits(p int, limit float64, served []amounts) {
	var serving, needsServed sum
	for k := range o.task.Needs {
		need := &o.soft.hard.Needs[k]
		if !need.Matches(&o.task.Products[p]) {
			continue
		}
		units := o.integer("serving", min(limit, unitsWanted(need, &o.task.Products[p])))
		o.requireSoftTests(&o.task.Needs[k], &o.task.Products[p], units)
		serving = append(serving, units...)
		served[k] = append(served[k], amount{need.AmountOf(&o.task.Products[p]), units})
		if o.task.Distinct {
			needsServed = append(needsServed, o.any("serves", units)...)
		}
	}
	extra := o.held[p].minus(serving)
	o.atLeast(extra, 0)
	if !o.task.Extras {
		o.atMost(extra, 0)
	}
	if len(needsServed) > 1 {
		o.atMost(needsServed, 1)
	}
}

// requireSoftTests lets a product's units serve a need only by breaking each soft test that it fails.
func (o *order) requireSoftTests(need *model.Need, product *model.Product, units sum) {
	for _, field := range slices.Sorted(maps.Keys(need.Where)) {
		oneTest := model.Need{Where: model.Where{field: need.Where[field]}}
		if !oneTest.Matches(product) {
			o.atMostUnless(o.soft.brokenPart(model.OnWhere, need.ID, field), units, 0)
		}
	}
}

// requireExclusive has at most one product of each list bought.
func (o *order) requireExclusive() {
	for _, rule := range o.task.Exclusive {
		var bought sum
		for p, product := range o.task.Products {
			if slices.Contains(rule.Products, product.ID) {
				bought = append(bought, o.bought[p]...)
			}
		}
		o.atMostUnless(o.soft.broken(model.OnExclusive, rule.ID), bought, 1)
	}
}

// addTotal gives the goods − the discounts that they bear + shipping.
func (o *order) addTotal() sum {
	discounts := o.addCoupons()
	borne := o.borne(discounts)
	net := o.integer("net", o.most(o.goods))
	o.equal(net.minus(o.goods.minus(borne)), 0)
	return net.plus(1, o.addShipping(discounts))
}

func (o *order) requireBudget(total sum) {
	if least := o.task.Budget.Min; least != nil {
		o.atLeastUnless(o.soft.broken(model.OnBudgetMin, ""), total, float64(*least))
	}
	if most := o.task.Budget.Max; most != nil {
		o.atMostUnless(o.soft.broken(model.OnBudgetMax, ""), total, float64(*most))
	}
}
