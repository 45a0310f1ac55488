package shop

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// Cart is a cart.json. Its fields take any JSON, since the evaluator scores a cart whatever most of them hold.
type Cart struct {
	UserID   model.Value  `json:"user_id,omitzero"`
	UserName model.Value  `json:"user_name,omitzero"`
	Items    []cartItem   `json:"items"`
	Coupons  []cartCoupon `json:"used_coupons"`
	// Summary is not read: the benchmark's tools leave it wrong.
	Summary model.Value `json:"summary,omitzero"`
}

type cartItem struct {
	Product  model.Value `json:"product_id"`
	Name     model.Value `json:"name,omitzero"`
	Quantity model.Value `json:"quantity"`
	Price    model.Value `json:"price,omitzero"`
}

type cartCoupon struct {
	Name     model.Value `json:"coupon_name"`
	Quantity model.Value `json:"quantity"`
}

// ReadCart reads a cart.json, and its plan. With a fault there is no plan, but there may be a cart to Match.
func ReadCart(path string) (cart *Cart, plan *model.Plan, fault error) {
	cart, fault = files.One[Cart](path)
	if fault != nil {
		return nil, nil, fault
	}
	plan = &model.Plan{Items: []model.Item{}}
	for i, item := range cart.Items {
		units, err := count(item.Quantity)
		if err != nil {
			return cart, nil, &model.Error{File: path, Path: model.Path{"items", strconv.Itoa(i), "quantity"}, Cause: err.Error()}
		}
		if units > 0 {
			plan.Items = append(plan.Items, model.Item{Product: item.Product.String(), Quantity: units})
		}
	}
	// A same-brand coupon names no brand, and so gets the best.
	for i, coupon := range cart.Coupons {
		copies, err := count(coupon.Quantity)
		if err != nil {
			return cart, nil, &model.Error{File: path, Path: model.Path{"used_coupons", strconv.Itoa(i), "quantity"}, Cause: err.Error()}
		}
		if copies > 0 {
			plan.Coupons = append(plan.Coupons, model.CouponUse{Coupon: coupon.Name.String(), Count: copies})
		}
	}
	return cart, plan, nil
}

// count is 1 for a quantity that is left out, and may be 0.
func count(quantity model.Value) (n model.Count, err error) {
	if quantity == (model.Value{}) {
		return 1, nil
	}
	if amount, ok := readAmount(quantity.String()); ok && amount == 0 {
		return 0, nil
	}
	err = n.UnmarshalJSON(bytes.TrimSpace(files.JSON(quantity)))
	return n, err
}

func whole(n int64) model.Value { return (model.Number(n) * model.One).Value() }

func optionalText(s string) model.Value {
	if s == "" {
		return model.Value{}
	}
	return model.Text(s)
}

// CartOf writes a feasible plan, with its total.
func (c *Case) CartOf(plan *model.Plan) *Cart {
	cart := &Cart{UserID: optionalText(c.buyer.ID), UserName: optionalText(c.buyer.Name)}
	summary := struct {
		Units int64       `json:"total_items_count"`
		Total model.Money `json:"total_price"`
	}{Total: *plan.Total}
	for _, item := range plan.Items {
		p := c.product(item.Product)
		units := item.Quantity.OrOne()
		cart.Items = append(cart.Items, cartItem{model.Text(p.ID), p.Attributes[nameField], whole(units), p.Price.Number().Value()})
		summary.Units += units
	}
	var names []string
	copies := map[string]int64{}
	for _, use := range plan.Coupons {
		if copies[use.Coupon] == 0 {
			names = append(names, use.Coupon)
		}
		copies[use.Coupon] += use.Count.OrOne()
	}
	for _, name := range names {
		cart.Coupons = append(cart.Coupons, cartCoupon{model.Text(name), whole(copies[name])})
	}
	_ = cart.Summary.UnmarshalJSON(files.JSON(summary)) // any JSON is a Value
	return cart
}

// Match counts the reference's products and coupons, and gives those that a cart lacks. As in the evaluator, an id must
// be text, and a coupon needs one line with its exact count.
func (c *Case) Match(cart *Cart) (expected int, lacking []string) {
	held := map[model.Value]bool{}
	for _, item := range cart.Items {
		held[item.Product] = true
	}
	seen := map[string]bool{}
	for _, p := range c.stored.Products {
		if p.ID == "" || seen[p.ID] {
			continue
		}
		seen[p.ID] = true
		if !held[model.Text(p.ID)] {
			lacking = append(lacking, p.ID)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.stored.Coupons)) {
		matches := func(line cartCoupon) bool {
			return line.Name == model.Text(name) && line.officialCount() == float64(c.stored.Coupons[name])
		}
		if !slices.ContainsFunc(cart.Coupons, matches) {
			lacking = append(lacking, name)
		}
	}
	return len(seen) + len(c.stored.Coupons), lacking
}

// officialCount drops a fraction, and is 0 for a quantity that is left out.
func (line cartCoupon) officialCount() float64 {
	n, _ := strconv.ParseFloat(strings.TrimSpace(line.Quantity.String()), 64)
	return math.Trunc(n)
}
