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
	t := &draft{Task: &model.Task{Objective: []model.Term{minimize(model.TermCost)}, Fixed: []string{"needs.*.where.category"}}, limited: model.TermCost, slack: 8}
	makers, sellers := some(d, 2+2*size, brands), some(d, 2+size, stores)
	usual := 0
	for _, c := range some(d, d.between(2, 3)+2*size, pick(d, departments...)) {
		for range []int{3, 7, 16}[size] {
			t.addProduct(d, c, pick(d, makers...), pick(d, sellers...))
		}
		t.addNeed(d, c, size)
		usual += c.price * t.Needs[len(t.Needs)-1].Units()
	}
	for range d.between(1, 2) + 2*size {
		t.addCoupon(d, usual)
	}
	for range d.between(size/2, size+1) {
		t.addBundle(d)
	}
	for _, store := range sellers {
		if d.chance(70) {
			t.Shipping = append(t.Shipping, model.Shipping{Store: store, Fee: new(whole(d.between(4, 12)) - 5), FreeFrom: new(whole(50*d.between(1, 1+usual/150) - 1))})
		}
	}
	// A seller may have got no product. Its rule is drawn all the same, and then dropped, as it would read as a slip.
	t.Shipping = slices.DeleteFunc(t.Shipping, func(rule model.Shipping) bool {
		return !slices.ContainsFunc(t.Products, func(p model.Product) bool { return p.Store == rule.Store })
	})
	t.Stacking = pick(d, model.Consume, model.Consume, model.Independent, model.Sequential)
	t.hide = func() {
		for _, need := range some(d, 2, t.Needs) {
			if cheapest := offersFor(t.Task, &need); len(cheapest) > 1 {
				cheapest[d.IntN(2)].Stock = unknown[int]()
			}
		}
	}
	return t
}

func (t *draft) addProduct(d dice, c category, brand, store string) {
	t.Products = append(t.Products, model.Product{
		ID: fmt.Sprint("p", len(t.Products)+1), Brand: brand, Store: store, Stock: model.Known(pick(d, 0, 1, 2, 3, 5, 8, 12, 20)),
		Price: new(whole(c.price*d.between(82, 130)/100) - pick[model.Money](d, 0, 1, 1, 5, 50)),
		Attributes: map[string]model.Value{
			"name": model.Text(brand + " " + pick(d, styles...) + " " + c.name), "category": model.Text(c.name), "colour": model.Text(pick(d, hues...)),
			"rating": tenths(d.between(36, 50)), "delivery_days": number(d.between(1, 6)),
		},
	})
}

func (t *draft) addNeed(d dice, c category, size int) {
	need := model.Need{ID: strings.ReplaceAll(c.name, " ", "-"), Where: model.Where{"category": is(model.Text(c.name))}}
	if c.price < 100 && d.chance(30) {
		need.Quantity = new(2)
	}
	switch d.IntN(6 - size) {
	case 0:
		need.Where["rating"] = model.Test{Gte: tenths(d.between(39, 43))}
	case 1:
		need.Where["delivery_days"] = model.Test{Lte: number(d.between(3, 5))}
	case 2:
		need.Where["colour"] = model.Test{Not: new(is(model.Text(pick(d, hues...))))}
	}
	t.Needs = append(t.Needs, need)
}

// addCoupon sets the threshold near what such an order costs, so that reaching it is a real choice.
func (t *draft) addCoupon(d dice, usual int) {
	c := model.Coupon{Scope: pick(d, model.ScopeCart, model.ScopeBrand, model.ScopeBrand, model.ScopeStore)}
	threshold, worth := usual*d.between(25, 75)/100/25*25+25, 0
	if c.Scope == model.ScopeCart {
		threshold = usual*d.between(45, 110)/100/50*50 + 50
	}
	if c.Threshold = whole(threshold); d.chance(30) {
		worth = pick(d, 10, 15, 20)
		c.Percent, c.Cap = new(model.Number(worth)*model.One), new(whole(threshold/40*10+10))
	} else {
		worth = threshold*d.between(10, 22)/100/5*5 + 5
		c.Amount, c.Count = new(whole(worth)), pick(d, nil, nil, new(2))
	}
	c.ID = fmt.Sprintf("%s%d-%c", strings.ToUpper(string(c.Scope)), worth, 'A'+len(t.Coupons))
	if len(t.Coupons) > 0 && d.chance(25) {
		c.Excludes = []string{pick(d, t.Coupons...).ID}
	}
	t.Coupons = append(t.Coupons, c)
}

func (t *draft) addBundle(d dice) {
	a, b := pick(d, t.Products...), pick(d, t.Products...)
	if a.Store == b.Store && a.Attributes["category"] != b.Attributes["category"] {
		price := (*a.Price+*b.Price)*model.Money(d.between(76, 90))/100/100*100 - 1
		t.Bundles = append(t.Bundles, model.Bundle{ID: fmt.Sprint("set-", len(t.Bundles)+1), Items: map[string]int{a.ID: 1, b.ID: 1}, Price: &price})
	}
}

// offersFor lists the products that are known to be in stock and meet a need, cheapest first.
func offersFor(task *model.Task, need *model.Need) (offers []*model.Product) {
	for i := range task.Products {
		if p := &task.Products[i]; p.Stock.Or(1) > 0 && need.Matches(p) {
			offers = append(offers, p)
		}
	}
	slices.SortStableFunc(offers, func(a, b *model.Product) int { return cmp.Compare(*a.Price, *b.Price) })
	return offers
}
