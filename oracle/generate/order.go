package generate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// Every name is invented.
var (
	brands = strings.Fields("Alderwick Brenvale Corlune Dunmark Elvora Fennick Galdry Holtmere Ismere Jorvane Kestrow Lumbrin Marlowen Norhaven")
	stores = []string{"Anchor Outlet", "Birch & Bell", "Copperline", "Daylight Depot", "Eastgate Goods", "Field Supply", "Greenmarket", "Harbour House"}
	styles = strings.Fields("Classic Compact Everyday Lite Plus Pro Studio Summit Trail Urban Voyager Weekend")
	hues   = strings.Fields("black grey navy olive red sand white")
)

// category is a kind of product, with its usual price.
type category struct {
	name  string
	price int
}

var departments = [][]category{
	{{"tent", 240}, {"sleeping bag", 130}, {"backpack", 110}, {"stove", 65}, {"headlamp", 35}, {"rain jacket", 140}, {"hiking boots", 160}, {"sleeping pad", 70}},
	{{"desk", 320}, {"office chair", 260}, {"monitor", 230}, {"keyboard", 75}, {"desk lamp", 45}, {"headset", 90}, {"webcam", 60}, {"bookshelf", 120}},
	{{"frying pan", 55}, {"knife set", 110}, {"blender", 95}, {"kettle", 45}, {"toaster", 50}, {"stand mixer", 290}, {"casserole", 130}, {"coffee maker", 150}},
	{{"winter coat", 220}, {"jumper", 75}, {"jeans", 80}, {"trainers", 105}, {"scarf", 35}, {"shirt", 50}, {"blazer", 170}, {"leather bag", 140}},
}

// draftOrder makes an order that minimises cost. Size is from 0 to 2.
func draftOrder(d dice, size int) *draft {
	task := &model.Task{Objective: []model.Term{minimize(model.TermCost)}, Fixed: []string{"needs.*.where.category"}}
	makers := some(d, 2+2*size, brands)
	sellers := some(d, 2+size, stores)
	needs := d.between(2, 3) + 2*size
	productsPerNeed := []int{3, 7, 16}[size]
	usualTotal := 0
	for _, c := range some(d, needs, pick(d, departments...)) {
		for range productsPerNeed {
			addProduct(task, d, c, pick(d, makers...), pick(d, sellers...))
		}
		need := drawNeed(d, c, size)
		task.Needs = append(task.Needs, need)
		usualTotal += c.price * need.Units()
	}
	for range d.between(1, 2) + 2*size {
		addCoupon(task, d, usualTotal)
	}
	for range d.between(size/2, size+1) {
		addBundle(task, d)
	}
	for _, store := range sellers {
		if d.chance(70) {
			addShipping(task, d, store, usualTotal)
		}
	}
	task.Stacking = pick(d, model.Consume, model.Consume, model.Independent, model.Sequential)
	return &draft{task: task, limited: model.TermCost, slackPercent: costSlackPercent, hideFacts: func() { hideStock(task, d) }}
}

// hideStock makes that of a cheap product unknown, for two needs.
func hideStock(task *model.Task, d dice) {
	for _, need := range some(d, 2, task.Needs) {
		cheapestFirst := productsFor(task, &need)
		if len(cheapestFirst) > 1 {
			cheapestFirst[d.below(2)].Stock = unknown[int]()
		}
	}
}

func addProduct(task *model.Task, d dice, c category, brand, store string) {
	stock := pick(d, 0, 1, 2, 3, 5, 8, 12, 20)
	roundPrice := whole(d.percentOf(c.price, 82, 130))
	centsOff := pick[model.Money](d, 0, 1, 1, 5, 50)
	task.Products = append(task.Products, model.Product{
		ID:    fmt.Sprint("p", len(task.Products)+1),
		Brand: brand,
		Store: store,
		Stock: model.Known(stock),
		Price: new(roundPrice - centsOff),
		Attributes: map[string]model.Value{
			"name":          model.Text(brand + " " + pick(d, styles...) + " " + c.name),
			"category":      model.Text(c.name),
			"colour":        model.Text(pick(d, hues...)),
			"rating":        tenths(d.between(36, 50)),
			"delivery_days": number(d.between(1, 6)),
		},
	})
}

// drawNeed may ask for two of a cheap thing, and adds one test to half of the needs, or more in a larger order.
func drawNeed(d dice, c category, size int) model.Need {
	need := model.Need{ID: strings.ReplaceAll(c.name, " ", "-"), Where: model.Where{"category": is(model.Text(c.name))}}
	if c.price < 100 && d.chance(30) {
		need.Quantity = new(2)
	}
	switch d.below(6 - size) {
	case 0:
		need.Where["rating"] = model.Test{Gte: tenths(d.between(39, 43))}
	case 1:
		need.Where["delivery_days"] = model.Test{Lte: number(d.between(3, 5))}
	case 2:
		need.Where["colour"] = model.Test{Not: new(is(model.Text(pick(d, hues...))))}
	}
	return need
}

// addCoupon sets the threshold near what such an order costs, so that reaching it is a real choice.
func addCoupon(task *model.Task, d dice, usualTotal int) {
	coupon := model.Coupon{Scope: pick(d, model.ScopeCart, model.ScopeBrand, model.ScopeBrand, model.ScopeStore)}
	threshold := nextMultiple(d.percentOf(usualTotal, 25, 75), 25)
	if coupon.Scope == model.ScopeCart {
		threshold = nextMultiple(d.percentOf(usualTotal, 45, 110), 50)
	}
	coupon.Threshold = whole(threshold)

	var faceValue int
	if d.chance(30) {
		faceValue = pick(d, 10, 15, 20)
		coupon.Percent = new(model.Number(faceValue) * model.One)
		coupon.Cap = new(whole(nextMultiple(threshold/4, 10)))
	} else {
		faceValue = nextMultiple(d.percentOf(threshold, 10, 22), 5)
		coupon.Amount = new(whole(faceValue))
		coupon.Count = pick(d, nil, nil, new(2))
	}
	coupon.ID = fmt.Sprintf("%s%d-%c", strings.ToUpper(string(coupon.Scope)), faceValue, 'A'+len(task.Coupons))
	if len(task.Coupons) > 0 && d.chance(25) {
		coupon.Excludes = []string{pick(d, task.Coupons...).ID}
	}
	task.Coupons = append(task.Coupons, coupon)
}

// addBundle draws two products, and bundles them if they are of one store and of two categories.
func addBundle(task *model.Task, d dice) {
	a := pick(d, task.Products...)
	b := pick(d, task.Products...)
	if a.Store != b.Store || a.Attributes["category"] == b.Attributes["category"] {
		return
	}
	discounted := (*a.Price + *b.Price) * model.Money(d.between(76, 90)) / 100
	price := discounted - discounted%whole(1) - cent // ends in .99
	task.Bundles = append(task.Bundles, model.Bundle{
		ID:    fmt.Sprint("set-", len(task.Bundles)+1),
		Items: map[string]int{a.ID: 1, b.ID: 1},
		Price: &price,
	})
}

// addShipping gives a store a fee that ends in .95, and waives it from up to about a third of the usual total.
func addShipping(task *model.Task, d dice, store string, usualTotal int) {
	fee := whole(d.between(4, 12)) - 5*cent
	freeFrom := whole(50*d.between(1, 1+usualTotal/150) - 1)
	// A seller may have got no product. Its rule is drawn all the same, and then dropped, as it would read as a slip.
	if slices.ContainsFunc(task.Products, func(p model.Product) bool { return p.Store == store }) {
		task.Shipping = append(task.Shipping, model.Shipping{Store: store, Fee: &fee, FreeFrom: &freeFrom})
	}
}

// productsFor lists the products that are known to be in stock and meet a need, cheapest first.
func productsFor(task *model.Task, need *model.Need) (products []*model.Product) {
	for i := range task.Products {
		p := &task.Products[i]
		if p.Stock.Or(1) > 0 && need.Matches(p) {
			products = append(products, p)
		}
	}
	slices.SortStableFunc(products, func(a, b *model.Product) int { return cmp.Compare(*a.Price, *b.Price) })
	return products
}
