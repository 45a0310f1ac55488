package brute

import "github.com/planoracle/planoracle/model"

// Shopping makes an order from some products, with every field in play. Up to six can be solved here.
func Shopping(r Rand, products int) *model.Task {
	task := &model.Task{Version: model.Version, ID: "random", Kind: model.Shopping}
	// Few prices make ties and exact thresholds; tiny ones make rounding matter.
	scale := Pick(r, 1, 1, 100, 100, 10_000)
	grain := Pick(r, 1, 5, 10)
	money := func(lo, hi int) *model.Money {
		return new(model.Money(r.Between(lo/grain, hi/grain)*grain*scale + Pick(r, 0, 0, r.IntN(scale))))
	}
	task.Extras = r.Chance(30)
	task.Distinct = r.Chance(25)
	task.Stacking = Pick(r, "", model.Consume, model.Independent, model.Sequential, model.Sequential)
	task.Objective = objective(r, least(model.TermDeliveryDays), least(model.TermStores), least("sum:weight"), most("sum:weight"))
	if len(task.Objective) > 1 {
		task.Objective = task.Objective[:1]
	}
	if cost := least(model.TermCost); r.Chance(85) {
		if r.Chance(8) {
			cost.Sense = model.Maximize
		}
		task.Objective = append(task.Objective, cost)
		r.Shuffle(len(task.Objective), func(i, j int) { task.Objective[i], task.Objective[j] = task.Objective[j], task.Objective[i] })
	}
	for i := range products {
		p := model.Product{ID: name("p", i), Price: money(Pick(r, 0, 10, 10, 10), 60), Attributes: map[string]model.Value{
			"kind":   model.Text(Pick(r, "desk lamp", "Floor Lamp", "desk", "chair")),
			"weight": (model.Number(r.Between(-1, 6)) * model.One / 2).Value(),
		}}
		p.Brand = Pick(r, "oak", "oak", "Oak ", "elm", "elm", "")
		p.Store = Pick(r, "north", "north", "south", "south", "")
		if r.Chance(90) {
			p.Attributes["delivery_days"] = (model.Number(r.IntN(4)) * model.One).Value()
		}
		if task.Extras || r.Chance(70) {
			p.Stock = model.Known(Pick(r, 0, 1, 1, 1, 2, 2, 2, 3))
		}
		task.Products = append(task.Products, p)
	}
	for i := range Pick(r, 0, 1, 2, 2, 2, 3, 3) + products/8 {
		task.Needs = append(task.Needs, model.Need{ID: name("n", i), Quantity: Pick(r, nil, nil, new(2)), Where: where(r), Optional: r.Chance(12)})
	}
	for i := range Pick(r, 0, 1, 2, 2, 3, 3) + products/8 {
		c := coupon(r, i, money)
		if i > 0 && r.Chance(25) { // a twin
			twin := task.Coupons[r.IntN(i)]
			twin.ID = c.ID
			twin.Count = c.Count
			twin.Excludes = c.Excludes
			c = twin
		}
		task.Coupons = append(task.Coupons, c)
	}
	for i := range Pick(r, 0, 0, 1, 2) {
		first := task.Products[r.IntN(products)]
		b := model.Bundle{ID: name("b", i), Items: map[string]int{first.ID: Pick(r, 1, 1, 2)}, Price: money(0, 70), Count: Pick(r, nil, new(2))}
		if other := task.Products[r.IntN(products)]; other.Store == first.Store {
			b.Items[other.ID] = 1
		}
		task.Bundles = append(task.Bundles, b)
	}
	for _, store := range []string{"north", "south"} {
		if r.Chance(35) {
			task.Shipping = append(task.Shipping, model.Shipping{Store: store, Fee: money(0, 25), FreeFrom: Pick(r, nil, money(0, 90), money(0, 90))})
		}
	}
	for i := range Pick(r, 0, 0, 1, 2) {
		rule := model.Exclusive{ID: name("x", i)}
		for range r.Between(2, 3) {
			rule.Products = append(rule.Products, name("p", r.IntN(products)))
		}
		task.Exclusive = append(task.Exclusive, rule)
	}
	if r.Chance(25) {
		task.Budget.Min = money(0, 110)
	}
	if r.Chance(30) {
		task.Budget.Max = money(20, 150)
	}
	if r.Chance(15) {
		overlapCoupons(r, task)
	}
	if r.Chance(60) {
		if isHopeless := addOrderRules(r, task, money); isHopeless && r.Chance(80) { // it would try few of its rules
			return Shopping(r, products)
		}
	}
	if products <= mostToBind {
		Bind(r, task, Best)
	}
	return task
}

// Spilling makes an order whose coupons often pass the price of their goods. A budget lies at some cart's total, or a
// cent from it. It must be small enough to be solved here.
func Spilling(r Rand, products int) *model.Task {
	task := Shopping(r, products)
	overlapCoupons(r, task)
	task.Budget = model.Budget{}
	totals := totalsOf(*task)
	if len(totals) == 0 {
		return Spilling(r, products)
	}
	nearTotal := func() *model.Money { return new(max(0, Pick(r, totals...)+nudge(r))) }
	if r.Chance(45) {
		task.Budget.Min = nearTotal()
	}
	if r.Chance(45) {
		task.Budget.Max = nearTotal()
	}
	cost := Pick(r, least(model.TermCost), least(model.TermCost), most(model.TermCost))
	weight := most("sum:weight")
	task.Objective = Pick(r, []model.Term{cost}, []model.Term{cost}, []model.Term{weight, cost}, []model.Term{cost, weight}, []model.Term{weight})
	return task
}

// nudge is 0, or a cent either way.
func nudge(r Rand) model.Money { return Pick(r, 0, 0, -model.Cent, model.Cent) }

// overlapCoupons gives an order new coupons, whose bases nest or cross. Each takes a large part of some product's price,
// so that two or three come to just that price, or to more.
func overlapCoupons(r Rand, task *model.Task) {
	task.Coupons = nil
	for i := range Pick(r, 2, 3, 3, 4) {
		c := model.Coupon{ID: name("c", i), Count: Pick(r, nil, nil, nil, new(2))}
		product := Pick(r, task.Products...)
		price := *product.Price
		c.Scope = Pick(r, model.ScopeCart, model.ScopeCart, model.ScopeCart, model.ScopeBrand, model.ScopeStore)
		if c.OnCart() && r.Chance(85) {
			ids := []model.Value{model.Text(product.ID), model.Text(Pick(r, task.Products...).ID)}
			c.Where = model.Where{"id": {AnyOf: ids}}
		}
		if r.Chance(65) {
			c.Amount = new(max(0, Pick(r, price/3, price/2, price-price/2, price, 2*price)+nudge(r)))
			c.Threshold = Pick(r, 0, 0, *c.Amount, price/2, price)
		} else {
			c.Percent = new(Pick[model.Number](r, 40, 50, 60, 100) * model.One)
			c.Cap = Pick(r, nil, nil, new(price/2), new(price))
		}
		if i > 0 && r.Chance(15) {
			c.Excludes = []string{name("c", r.IntN(i))}
		}
		task.Coupons = append(task.Coupons, c)
	}
}

func where(r Rand) model.Where {
	equals := func(texts ...string) (t model.Test) {
		for _, text := range texts {
			t.AnyOf = append(t.AnyOf, model.Text(text))
		}
		return t
	}
	w := model.Where{}
	if r.Chance(75) {
		w["kind"] = Pick(r, equals("DESK", "desk lamp"), equals("chair", "floor lamp"), model.Test{Contains: model.Text("lamp")},
			model.Test{Contains: model.Text("Desk")}, model.Test{Not: new(equals("chair"))})
	}
	if r.Chance(20) {
		w["delivery_days"] = Pick(r, model.Test{Lte: (2 * model.One).Value()}, model.Test{Gt: model.Number(0).Value()})
	}
	return w
}

func coupon(r Rand, i int, money func(lo, hi int) *model.Money) model.Coupon {
	c := model.Coupon{ID: name("c", i), Threshold: *money(0, Pick(r, 0, 40, 80, 80)), Count: Pick(r, nil, nil, new(2), new(2), new(0))}
	c.Scope = Pick(r, "", model.ScopeCart, model.ScopeBrand, model.ScopeBrand, model.ScopeStore)
	if r.Chance(60) {
		c.Amount = money(0, Pick(r, 15, 15, 60))
	} else {
		c.Percent = new(Pick[model.Number](r, 10, 25, 60, 100)*model.One + Pick(r, 0, 0, -model.One/2))
		c.Cap = Pick(r, nil, money(0, 30))
	}
	if r.Chance(25) {
		c.Where = where(r)
	}
	if i > 0 && r.Chance(25) {
		c.Excludes = []string{name("c", r.IntN(i))}
	}
	return c
}
