package deepplanning

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/shop"
)

// Evidence shows that a cart meets the task, so that a reader can check it against the benchmark's files.
type Evidence struct {
	Needs   []NeedMet     `json:"needs"`
	Coupons []CouponTaken `json:"coupons,omitempty"`
	// Stacking is the rule by which the coupons combine, if there are any.
	Stacking model.Stacking `json:"stacking,omitzero"`
	// Goods is the price before coupons, and Total that after them.
	Goods  model.Money  `json:"goods"`
	Total  model.Money  `json:"total"`
	Budget model.Budget `json:"budget,omitzero"`
}

// NeedMet is a need, and the product that meets it.
type NeedMet struct {
	Need     string  `json:"need"`
	Sentence string  `json:"sentence"`
	Product  Article `json:"product"`
	// Replaces is the stored product, if that is another.
	Replaces *Article  `json:"replaces,omitempty"`
	Tests    []TestMet `json:"tests"`
}

// Article is a product of the catalogue.
type Article struct {
	ID    string      `json:"id"`
	Name  string      `json:"name"`
	Price model.Money `json:"price"`
}

// TestMet is a test of a need, and what the product has for it. Both are worded for people.
type TestMet struct {
	Field  string `json:"field"`
	Wanted string `json:"wanted"`
	Found  string `json:"found"`
}

// CouponTaken is a coupon that a cart uses Count times, of the Owned.
type CouponTaken struct {
	Coupon string `json:"coupon"`
	Count  int64  `json:"count"`
	Owned  int    `json:"owned"`
	// Brand is empty if the coupon counts the whole cart.
	Brand string `json:"brand,omitzero"`
	// Base is the money that the coupon sees. Threshold and Discount are for all its uses together.
	Base      model.Money `json:"base"`
	Threshold model.Money `json:"threshold"`
	Discount  model.Money `json:"discount"`
}

func articleOf(p *model.Product) Article { return Article{p.ID, shop.Name(p), *p.Price} }

// evidenceFor takes a feasible plan of the case's task, with its lines.
func (c *Case) evidenceFor(plan *model.Plan, lines []shop.Line) *Evidence {
	e := &Evidence{Total: *plan.Total, Budget: c.Task.Budget}
	byBrand := map[string]model.Money{}
	for _, line := range lines {
		met := NeedMet{Need: line.Need, Sentence: line.Sentence, Product: articleOf(line.Product)}
		if line.Stored != nil && line.Stored != line.Product {
			met.Replaces = new(articleOf(line.Stored))
		}
		for _, test := range line.Tests {
			met.Tests = append(met.Tests, TestMet(test))
		}
		e.Needs = append(e.Needs, met)
		e.Goods += met.Product.Price
		byBrand[model.Fold(line.Product.Brand)] += met.Product.Price
	}
	var brandDiscounts model.Money
	for _, use := range plan.Coupons {
		coupon := c.Task.Coupons[slices.IndexFunc(c.Task.Coupons, func(coupon model.Coupon) bool { return coupon.ID == use.Coupon })]
		count := use.Count.OrOne()
		taken := CouponTaken{Coupon: use.Coupon, Count: count, Owned: coupon.Copies(), Brand: use.Group, Base: e.Goods}
		taken.Threshold = coupon.Threshold * model.Money(count)
		taken.Discount = *coupon.Amount * model.Money(count)
		if !coupon.OnCart() {
			taken.Base = byBrand[model.Fold(use.Group)]
			brandDiscounts += taken.Discount
		}
		e.Coupons = append(e.Coupons, taken)
		e.Stacking = c.Task.Stacking
	}
	for i := range e.Coupons {
		if e.Stacking == model.Sequential && e.Coupons[i].Brand == "" {
			e.Coupons[i].Base -= brandDiscounts
		}
	}
	return e
}
