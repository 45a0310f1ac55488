package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// drawOffers adds what makes the cheapest cart hard to see. None of it takes the planted cart away.
func (o *order) drawOffers() {
	d, rules := o.dice, o.profile.Rules
	usualTotal := wholeOf(model.Money(o.plantedSum(func(p *model.Product) model.Number { return p.Price.Number() }) / model.Cent.Number()))
	for range d.within(o.profile.Sizes.Coupons) {
		o.addCoupon(usualTotal)
	}
	if len(o.task.Coupons) > 1 {
		o.task.Stacking = pick(d, model.Consume, model.Consume, model.Independent, model.Sequential)
	}
	if d.chance(rules.Rounding) && slices.ContainsFunc(o.task.Coupons, func(c model.Coupon) bool { return c.Percent != nil }) {
		o.task.Rounding = model.Rounding{Unit: new(pick(d, whole(1), 5*model.Cent)), Mode: pick(d, model.RoundDown, model.RoundHalfUp)}
	}
	if d.chance(rules.Shipping) {
		o.addShipping(usualTotal)
	}
	if d.chance(rules.Bundles) {
		for range 1 + len(o.shelves)/4 {
			o.addBundle()
		}
	}
	for _, s := range some(d, 1, o.freeShelves()) {
		if d.chance(rules.Sets) {
			o.addSet(s)
		}
		if d.chance(rules.PriceBreaks) {
			o.addPriceBreak(s)
		}
	}
}

// roundFigure is the next amount above another that a shop would print.
func roundFigure(amount int) int {
	step := 1
	for _, coarser := range []int{5, 10, 25} {
		if amount >= 4*coarser {
			step = coarser
		}
	}
	return roundDown(amount, step) + step
}

// addCoupon sets the threshold near what such an order costs, so that reaching it is a real choice.
func (o *order) addCoupon(usualTotal int) {
	d, t := o.dice, o.task
	coupon := model.Coupon{Scope: pick(d, model.ScopeCart, model.ScopeBrand, model.ScopeBrand, model.ScopeStore)}
	if coupon.Scope == model.ScopeBrand && o.shelves[0].products[0].Brand == "" {
		coupon.Scope = model.ScopeStore
	}
	threshold := roundFigure(d.percentOf(usualTotal, 25, 75))
	if coupon.Scope == model.ScopeCart {
		threshold = roundFigure(d.percentOf(usualTotal, 45, 100))
	}
	if len(o.shelves) > fewestCategories && d.chance(15) {
		pair := some(d, 2, o.shelves)
		coupon.Where = model.Where{categoryField: is(pair[0].need.Where[categoryField].AnyOf[0], pair[1].need.Where[categoryField].AnyOf[0])}
		threshold = roundFigure(threshold * 2 / len(o.shelves))
	}
	coupon.Threshold = whole(threshold)

	var faceValue int
	if d.chance(30) {
		faceValue = pick(d, 10, 15, 20)
		coupon.Percent = new(count(faceValue))
		coupon.Cap = new(whole(roundFigure(threshold / 4)))
	} else {
		faceValue = roundFigure(d.percentOf(threshold, 8, 20))
		coupon.Amount = new(whole(faceValue))
		coupon.Count = pick(d, nil, nil, new(2))
	}
	coupon.ID = fmt.Sprintf("%s%d-%c", strings.ToUpper(string(coupon.Scope)), faceValue, 'A'+len(t.Coupons))
	if len(t.Coupons) > 0 && d.chance(25) {
		coupon.Excludes = []string{pick(d, t.Coupons...).ID}
	}
	t.Coupons = append(t.Coupons, coupon)
}

// drawFee ends in .95, and is less where the goods are cheap.
func (o *order) drawFee() model.Money {
	most := min(12, 1+wholeOf(*o.shelves[0].products[0].Price)/2)
	return whole(o.dice.between((most+2)/3, most)) - 5*model.Cent
}

// addShipping gives most stores a fee, and waives it from up to about a third of the usual total.
func (o *order) addShipping(usualTotal int) {
	d, t := o.dice, o.task
	seen := map[string]bool{}
	for _, rule := range t.Shipping {
		seen[model.Fold(rule.Store)] = true
	}
	for _, s := range o.shelves {
		for _, p := range s.products {
			isNew := !seen[model.Fold(p.Store)]
			seen[model.Fold(p.Store)] = true
			if isNew && d.chance(75) {
				fee := o.drawFee()
				freeFrom := whole(roundFigure(max(d.percentOf(usualTotal, 10, 40), 3*wholeOf(fee))))
				t.Shipping = append(t.Shipping, model.Shipping{Store: p.Store, Fee: &fee, FreeFrom: &freeFrom, AfterCoupons: len(t.Coupons) > 0 && d.chance(5)})
			}
		}
	}
}

// discounted is 10 to 24% less, and ends in .99 where it can.
func (o *order) discounted(price model.Money) *model.Money {
	price = price * model.Money(o.dice.between(76, 90)) / 100
	if price > whole(10) {
		price = roundDown(price, whole(1)) - model.Cent
	}
	return &price
}

// addBundle joins two products of one store and of two categories. It leaves out those whose pack size is a trap.
func (o *order) addBundle() {
	t := o.task
	pair := some(o.dice, 2, o.shelves)
	isLoose := func(p *model.Product) bool {
		return !slices.ContainsFunc(t.Pricing, func(rule model.Pricing) bool { return rule.Product == p.ID })
	}
	a := pick(o.dice, pair[0].products...)
	partners := keeping(pair[1].products, func(b *model.Product) bool { return b.Store == a.Store && isLoose(b) })
	if len(partners) == 0 || !isLoose(a) {
		return
	}
	b := pick(o.dice, partners...)
	bundle := model.Bundle{ID: fmt.Sprint("set-", len(t.Bundles)+1), Items: map[string]int{a.ID: 1, b.ID: 1}, Price: o.discounted(*a.Price + *b.Price)}
	bundle.Count = pick(o.dice, nil, nil, nil, new(2))
	t.Bundles = append(t.Bundles, bundle)
}

// addSet is a deal on any two of two categories, or on three for the price of two.
func (o *order) addSet(s *shelf) {
	other := pick(o.dice, o.freeShelves()...)
	names := slices.Compact([]model.Value{s.need.Where[categoryField].AnyOf[0], other.need.Where[categoryField].AnyOf[0]})
	set := model.Bundle{ID: "mix-and-match", Where: model.Where{categoryField: is(names...)}, Units: 2}
	set.Price = o.discounted(*s.keepers[0].Price + *other.keepers[0].Price)
	if s.units+other.units > 2 && s != other {
		set.Price = nil
		set.Units = 3
		set.Free = 1
	}
	o.task.Bundles = append(o.task.Bundles, set)
}

func (o *order) addPriceBreak(s *shelf) {
	p := pick(o.dice, s.products...)
	o.task.Pricing = append(o.task.Pricing, model.Pricing{Product: p.ID, Breaks: []model.PriceBreak{{From: max(2, s.units), Price: o.discounted(*p.Price)}}})
}
