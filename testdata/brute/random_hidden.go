package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// These tasks rest on facts that a test can then hide: what a coupon tests, and the minutes that a daily rule counts.

// Couponed makes a small order whose coupons test a colour. Its budget has a max, and often a min, at one cart's total.
func Couponed(r Rand) *model.Task {
	task := &model.Task{Version: model.Version, ID: "random", Kind: model.Shopping}
	money := func(lo, hi int) *model.Money { return new(model.Money(r.Between(lo, hi)) * 500 * model.Cent) }
	colour := func() model.Value { return model.Text(Pick(r, "red", "blue")) }
	task.Stacking = Pick(r, model.Consume, model.Independent, model.Sequential, model.Sequential)
	task.Extras = r.Chance(20)
	for i := range r.Between(2, 3) {
		task.Products = append(task.Products, model.Product{
			ID: name("p", i), Price: money(1, 6), Stock: model.Known(1), Brand: Pick(r, "oak", "oak", "oak", "elm", ""),
			Store: Pick(r, "north", "north", "south"), Attributes: map[string]model.Value{"colour": colour()},
		})
	}
	task.Products[0].Store = "north"
	task.Needs = []model.Need{{ID: "n", Quantity: new(r.Between(2, len(task.Products)))}}
	isColour := model.Test{AnyOf: []model.Value{colour()}}
	task.Coupons = []model.Coupon{
		{
			ID: "tested", Percent: new(Pick[model.Number](r, 20, 50) * model.One), Scope: Pick(r, model.ScopeCart, model.ScopeBrand, model.ScopeStore),
			Threshold: *money(0, 2), Where: model.Where{"colour": Pick(r, isColour, model.Test{Not: &isColour})},
		},
		{ID: "other", Amount: money(1, 6), Threshold: *money(3, 9), Where: Pick(r, nil, nil, model.Where{"colour": isColour})},
	}
	if r.Chance(35) {
		task.Shipping = []model.Shipping{{Store: "north", Fee: money(2, 5), FreeFrom: money(1, 6), AfterCoupons: r.Chance(75)}}
	}

	task.Objective = []model.Term{least(model.TermCost)}
	var totals []model.Money
	for c := range Candidates(task) {
		if c.Valid {
			totals = append(totals, model.Money(c.Values[0]/model.Cent.Number()))
		}
	}
	task.Objective = nil
	task.Budget.Max = new(slices.Min(totals))
	if r.Chance(35) {
		total := Pick(r, totals...)
		task.Budget = model.Budget{Min: &total, Max: &total}
	}
	return task
}

// TimedTrip makes a trip of one or two days whose only daily rule asks for minutes, which all its activities count toward.
func TimedTrip(r Rand) *model.Task {
	task := anyTrip(r, r.Between(3, 4))
	task.Daily = nil
	if task.Days.Count > 2 || !HasPlan(task) {
		return TimedTrip(r)
	}
	for i := range task.Activities {
		task.Activities[i].Tags = []string{"x"}
		task.Activities[i].MaxMinutes = nil
	}
	asked := model.Quota{Minutes: model.Duration(r.Between(1, 5)) * 2 * lengthStep}
	excused := Pick(r, nil, []model.QuotaCase{{}})
	task.Daily = []model.DailyRule{{ID: "r", Tag: "x", Quota: asked, WithRides: !task.Transfers && r.Chance(60), Arriving: excused, Leaving: excused}}
	return task
}
