package brute

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// orderRules adds limits, quantities and offers to a random order.
type orderRules struct {
	random Rand
	task   *model.Task
	money  func(lo, hi int) *model.Money
}

// addOrderRules reports whether the order is known to have no plan, even without its limits.
func addOrderRules(r Rand, task *model.Task, money func(lo, hi int) *model.Money) (isHopeless bool) {
	o := orderRules{r, task, money}
	o.addAttributes()
	often := Pick(r, 20, 35, 60)
	for _, add := range []func(){o.addChoices, o.addQuantities, o.addSets, o.addPricing, o.addRounding} {
		if r.Chance(often) {
			add()
		}
	}
	witness, isHopeless := o.someCart()
	if r.Chance(often + 10) {
		o.bindShipping(witness)
	}
	if r.Chance(65) {
		for _, id := range []string{"ID", "l1", "l2"}[:Pick(r, 1, 1, 2, 2, 3)] {
			o.addLimit(id, witness)
		}
	}
	return isHopeless
}

func valueOf(text string) (v model.Value) {
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		panic(err)
	}
	return v
}

// addAttributes gives most products, and always the first, a number to measure and some values to tell apart.
func (o orderRules) addAttributes() {
	r := o.random
	for i, p := range o.task.Products {
		if i == 0 || r.Chance(85) {
			p.Attributes["pack"] = valueOf(Pick(r, "1", "2", "2", "3", "3", "1.5", "0"))
		}
		if i == 0 || r.Chance(85) {
			p.Attributes["tags"] = valueOf(Pick(r, `"red"`, `"Red "`, `"blue"`, `["red", "blue"]`, `["blue", 7]`, `7.0`, `[]`))
		}
	}
}

func hasRuleFields(p model.Product) bool {
	_, has := p.Attributes["pack"]
	return has
}

// test is of one of the fields that only these rules read.
func (o orderRules) test() model.Where {
	r := o.random
	red := model.Test{AnyOf: []model.Value{model.Text("red")}}
	price := Pick(r, o.task.Products...).Price.Number().Value()
	return Pick(r,
		model.Where{"tags": red}, model.Where{"tags": {Not: &red}}, model.Where{"pack": {Gte: valueOf("2")}},
		model.Where{"price": {Lte: price}}, model.Where{"price": {Gte: price}},
	)
}

func (o orderRules) choice() model.Test {
	first := where(o.random)
	if len(first) == 0 {
		first = o.test()
	}
	return model.Test{Any: []model.Where{first, o.test()}}
}

// where mostly has no tests.
func (o orderRules) where() model.Where {
	return Pick(o.random, nil, nil, nil, nil, where(o.random), o.test(), model.Where{"any": o.choice()})
}

func (o orderRules) addChoices() {
	r := o.random
	for _, need := range o.task.Needs {
		if r.Chance(60) {
			delete(need.Where, Pick(r, "kind", "kind", "delivery_days"))
			need.Where["any"] = o.choice()
		}
	}
	for i := range o.task.Coupons {
		if r.Chance(25) {
			o.task.Coupons[i].Where = model.Where{"any": o.choice()}
		}
	}
}

func (o orderRules) addQuantities() {
	r := o.random
	for i := range o.task.Needs {
		need := &o.task.Needs[i]
		if r.Chance(30) {
			continue
		}
		step, most := model.One, 2
		need.Measure = Pick(r, "", "", "pack", "pack", "weight")
		if need.Measure != "" {
			step, most = Pick(r, model.One, model.One/2), 5
		}
		least := model.Number(r.Between(0, most)) * step
		need.Quantity = nil
		need.Range = &model.QuantityRange{Min: least}
		if r.Chance(65) {
			need.Range.Max = new(max(step, least+model.Number(r.Between(0, most))*step))
		}
		if need.Measure != "" && r.Chance(15) {
			need.Quantity = new(r.Between(2, 4))
			need.Range = nil
		}
	}
	for i := range o.task.Products {
		if p := &o.task.Products[i]; p.Stock == nil && isOpenEnded(o.task) {
			p.Stock = model.Known(r.Between(1, 3))
		}
	}
}

// isOpenEnded holds if only the stocks keep the carts of an order few enough to try.
func isOpenEnded(task *model.Task) bool {
	const smallest = model.One / 2 // of the measures
	return task.Extras || slices.ContainsFunc(task.Needs, func(n model.Need) bool {
		most := n.Wanted().Max
		return most == nil || *most > 3*model.One || n.Measure == "weight" && *most > 3*smallest
	})
}

// addSets mostly puts them in the place of the other bundles, as they multiply the carts to try.
func (o orderRules) addSets() {
	r := o.random
	task := o.task
	task.Bundles = task.Bundles[:min(len(task.Bundles), Pick(r, 0, 0, 1))]
	for i := range Pick(r, 1, 1, 1, 2) {
		b := model.Bundle{ID: name("s", i), Where: o.where(), Units: Pick(r, 1, 2, 2, 2, 2, 3), Count: Pick(r, nil, new(2))}
		if b.Units > 1 && r.Chance(55) {
			b.Free = r.Between(1, b.Units-1)
		} else {
			b.Price = o.money(0, 30*b.Units)
		}
		task.Bundles = append(task.Bundles, b)
	}
}

// addPricing has some breaks that are dearer than the price before them.
func (o orderRules) addPricing() {
	r := o.random
	products := o.task.Products
	for _, i := range r.Perm(len(products))[:r.Between(1, min(3, len(products)))] {
		p := &products[i]
		if p.Stock != nil && r.Chance(60) {
			p.Stock = model.Known(max(p.Stock.Value, Pick(r, 2, 3, 3, 4)))
		}
		rule := model.Pricing{Product: p.ID, MinQuantity: Pick(r, 0, 0, 0, 1, 2, 3), Step: Pick(r, 0, 0, 0, 1, 2)}
		from, price := Pick(r, 0, 1, 1, 1), *p.Price
		for range Pick(r, 0, 1, 1, 1, 2) {
			from += Pick(r, 1, 1, 1, 2)
			price = Pick(r, price/3, price/2, price-price/4, *o.money(0, 60))
			rule.Breaks = append(rule.Breaks, model.PriceBreak{From: from, Price: new(price)})
		}
		o.task.Pricing = append(o.task.Pricing, rule)
	}
}

func (o orderRules) addRounding() {
	r := o.random
	o.task.Rounding = model.Rounding{
		Unit: Pick(r, nil, new(2*model.Cent), new(5*model.Cent), new(max(model.Cent, *o.money(1, 10))), new(max(model.Cent, *o.money(10, 40)))),
		Mode: Pick(r, "", model.RoundDown, model.RoundHalfUp, model.RoundHalfUp),
	}
	if coupons := o.task.Coupons; len(coupons) > 0 && coupons[0].Percent == nil {
		coupons[0].Amount = nil
		coupons[0].Percent = new(Pick[model.Number](r, 10, 25, 50, 90) * model.One)
	}
}

// someCart is a valid one, if the order is small enough to find that and has one, and otherwise just some loose units.
func (o orderRules) someCart() (_ *cart, isHopeless bool) {
	r := o.random
	task := *o.task
	task.Objective = nil
	c := newCart(&task)
	some := *c
	some.times = make([]int, len(c.slots))
	for _, p := range task.Products {
		some.loose = append(some.loose, min(p.Stock.Or(2), Pick(r, 0, 0, 1, 1, 2)))
	}
	some.held = some.loose
	some.packs = nil
	if len(task.Products) > mostToBind {
		return &some, false
	}
	valid := 0
	for candidate := range c.all {
		if !candidate.Valid {
			continue
		}
		valid++
		if r.IntN(valid) == 0 {
			some.loose = slices.Clone(c.loose)
			some.held = slices.Clone(c.held)
			some.times = slices.Clone(c.times)
			some.packs = slices.Clone(c.packs)
		}
	}
	return &some, valid == 0
}

// bindShipping puts least orders and free shipping at what a cart comes to, or a cent from it.
func (o orderRules) bindShipping(witness *cart) {
	r := o.random
	_, offs, _ := witness.discount() // its coupons are valid, or it has none
	o.task.Shipping = nil
	for _, store := range []string{"north", "south"} {
		subtotal, visited := witness.subtotal(store)
		if !visited {
			subtotal = *o.money(0, 90)
		}
		rule := model.Shipping{Store: store, Fee: o.money(0, 25), FreeFrom: Pick(r, nil, o.money(0, 90))}
		if r.Chance(40) {
			rule.MinOrder = max(0, subtotal+nudge(r))
		}
		if r.Chance(65) {
			rule.AfterCoupons = true
			rule.FreeFrom = new(max(0, Pick(r, subtotal, subtotal-witness.offAt(store, offs), subtotal-witness.offAt(store, offs))+nudge(r)))
		}
		o.task.Shipping = append(o.task.Shipping, rule)
	}
}

// groupingField is one that some product has.
func (o orderRules) groupingField() string {
	fields := []string{"tags", "tags", "kind", "id", "pack"}
	if slices.ContainsFunc(o.task.Products, func(p model.Product) bool { return p.Brand != "" }) {
		fields = append(fields, "brand", "brand")
	}
	if slices.ContainsFunc(o.task.Products, func(p model.Product) bool { return p.Store != "" }) {
		fields = append(fields, "store", "store")
	}
	return Pick(o.random, fields...)
}

// addLimit always states a min or a max, so that a test may change the objective.
func (o orderRules) addLimit(id string, witness *cart) {
	r := o.random
	task := o.task
	l := model.Limit{ID: id, Where: o.where()}
	if r.Chance(35) {
		l.Distinct = o.groupingField()
	} else {
		l.Sum = Pick(r, "units", "units", "weight", "weight", "weight", "pack", "price")
	}
	if r.Chance(30) {
		l.Per = o.groupingField()
	}
	least, most := o.boundsAround(&l, witness)
	switch r.IntN(5) {
	case 0, 1:
		l.Min = &least
	case 2, 3:
		l.Max = &most
	default:
		l.Min = &least
		l.Max = new(max(least, most))
	}
	task.Limits = append(task.Limits, l)
	if l.Per == "" && len(task.Objective) < 3 && r.Chance(35) {
		term := model.Term{Sense: Pick(r, model.Minimize, model.Maximize), Name: model.TermName("limits." + id)}
		task.Objective = slices.Insert(task.Objective, r.IntN(len(task.Objective)+1), term)
	}
}

// boundsAround gives a min and a max that a cart just keeps, or that are a step from those.
func (o orderRules) boundsAround(l *model.Limit, witness *cart) (least, most model.Number) {
	r := o.random
	side := sharesOf(o.task, model.LimitSide{Limit: l, Sense: model.Maximize})
	var values []model.Number
	for _, group := range side.groups(witness.held) {
		values = append(values, side.value(witness.held, group))
	}
	if values == nil {
		values = []model.Number{model.One}
	}
	counts := l.Distinct != "" || l.Sum == "units"
	near := func(value model.Number) model.Number {
		side := model.Number(Pick(r, -1, 0, 0, 0, 1))
		if counts {
			return max(0, value+side*model.One)
		}
		return value + side*Pick(r, 1, model.One/2, model.Cent.Number())
	}
	return near(slices.Min(values)), near(slices.Max(values))
}

// addOrderUnknowns hides some prices, and some of the fields that measures and limits read.
func addOrderUnknowns(r Rand, task *model.Task) {
	if !slices.ContainsFunc(task.Products, hasRuleFields) {
		return
	}
	for i := range task.Products {
		p := &task.Products[i]
		switch r.IntN(8) {
		case 0, 1:
			p.Price = new(model.Money(0))
			p.PriceUnknown = true
		case 2:
			p.Attributes["pack"] = model.Text("unknown")
		case 3:
			p.Attributes["tags"] = valueOf(Pick(r, `"unknown"`, `["red", "unknown"]`))
		}
		lacksMeasure := func(need model.Need) bool {
			_, known := p.Measure(need.Measure)
			return !known
		}
		if (p.Stock == nil || p.Stock.Unknown) && slices.ContainsFunc(task.Needs, lacksMeasure) { // or no max would bound its units
			p.Stock = model.Known(2)
		}
	}
}

// spoilSets gives a line of a mix-and-match bundle some units, or one more or less.
func spoilSets(r Rand, task *model.Task, plan *model.Plan) {
	for k, use := range plan.Bundles {
		mixes := slices.ContainsFunc(task.Bundles, func(b model.Bundle) bool { return b.ID == use.Bundle && b.Units > 0 })
		if !mixes || r.Chance(40) {
			continue
		}
		items := model.Units{}
		if use.Items != nil {
			items = maps.Clone(*use.Items)
		}
		if ids := slices.Sorted(maps.Keys(items)); len(ids) > 0 && r.Chance(60) {
			delete(items, Pick(r, ids...))
		}
		items[someID(r, task.Products, func(p model.Product) string { return p.ID })] += Pick[model.Count](r, 1, 1, 2)
		plan.Bundles[k].Items = &items
	}
}
