package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// These tasks rest on facts that a test can then hide: what a coupon tests, and the minutes that a daily rule counts.

// Couponed makes a small order with a coupon that tests a colour. What that leaves to pay often just reaches another coupon
// or free shipping. The budget has a max, and often a min, at one cart's total.
func Couponed(r Rand) *model.Task {
	task := &model.Task{Version: model.Version, ID: "random", Kind: model.Shopping}
	money := func(lo, hi int) *model.Money { return new(model.Money(r.Between(lo, hi)) * 500 * model.Cent) }
	colour := func() model.Value { return model.Text(Pick(r, "red", "blue")) }
	task.Stacking = Pick(r, model.Consume, model.Independent, model.Sequential, model.Sequential)
	task.Extras = r.Chance(20)
	for i := range r.Between(2, 3) {
		task.Products = append(task.Products, model.Product{
			ID: name("p", i), Price: money(1, 6), Stock: model.Known(1), Brand: Pick(r, "oak", "oak", "oak", "elm", ""),
			Store: Pick(r, "north", "north", "north", "south"), Attributes: map[string]model.Value{"colour": colour()},
		})
	}
	task.Products[0].Store = "north"
	task.Needs = []model.Need{{ID: "n", Quantity: new(r.Between(2, len(task.Products)))}}
	isColour := model.Test{AnyOf: []model.Value{colour()}}
	task.Coupons = []model.Coupon{{
		ID: "tested", Percent: new(Pick[model.Number](r, 20, 50) * model.One), Scope: Pick(r, model.ScopeCart, model.ScopeBrand, model.ScopeStore),
		Threshold: *money(0, 2), Where: model.Where{"colour": Pick(r, isColour, model.Test{Not: &isColour})},
	}}

	left := slices.Min(totalsOf(*task))
	if r.Chance(70) {
		task.Coupons = append(task.Coupons, model.Coupon{
			ID: "other", Amount: money(1, 6), Threshold: Pick(r, left, left, *money(3, 9)), Where: Pick(r, nil, nil, nil, model.Where{"colour": isColour}),
		})
	}
	if r.Chance(35) {
		task.Shipping = []model.Shipping{{Store: "north", Fee: money(2, 5), FreeFrom: Pick(r, &left, &left, money(1, 6)), AfterCoupons: r.Chance(75)}}
	}

	totals := totalsOf(*task)
	task.Budget.Max = new(slices.Min(totals))
	if r.Chance(35) {
		total := Pick(r, totals...)
		task.Budget = model.Budget{Min: &total, Max: &total}
	}
	return task
}

// totalsOf lists those of an order's valid carts.
func totalsOf(task model.Task) (totals []model.Money) {
	task.Objective = []model.Term{least(model.TermCost)}
	for c := range candidates(&task, scope{}) {
		if c.Valid {
			totals = append(totals, model.Money(c.Values[0]/model.Cent.Number()))
		}
	}
	return totals
}

// TimedTrip makes a trip of one or two days that has a plan. Its only daily rule asks for as many minutes as the activities,
// and often their rides, can give.
func TimedTrip(r Rand) *model.Task {
	const step = 2 * lengthStep
	task := anyTrip(r, r.Between(3, 4))
	for i := range task.Activities {
		task.Activities[i].Tags = []string{"x"}
		task.Activities[i].MaxMinutes = nil
	}
	task.Daily = []model.DailyRule{{ID: "r", Tag: "x", Quota: model.Quota{Minutes: step}, WithRides: !task.Transfers && r.Chance(75)}}
	if task.Days.Count > 2 || !HasPlan(task) {
		return TimedTrip(r)
	}
	rule := &task.Daily[0]
	for rule.Minutes <= mostMinutes && HasPlan(task) {
		rule.Minutes += step
	}
	rule.Minutes -= step
	return task
}
