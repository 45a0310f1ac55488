package oracle_test

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

// A task is infeasible only if no real values give it a plan. The real values are drawn first and then hidden, so that
// the limits and budgets bind at them.
func TestHidingValuesNeverMakesATaskInfeasible(t *testing.T) {
	forEachKind(t, brute.Scaled(600), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		asked := 0
		for task, r := range tasks {
			task.Objective = nil
			testOnlyPrices(task.Coupons)
			if !brute.HasPlan(task) {
				continue
			}
			for range 4 {
				hidden := withHiddenValues(r, task)
				result, err := oracle.Solve(t.Context(), hidden, oracle.Options{})
				require.NoError(t, err, "%v", brute.Shown{Value: hidden})
				require.NotEqual(t, model.Infeasible, result.Status, "%v", brute.Shown{Value: []any{task, hidden}})
				if result.Status == model.NeedsInformation {
					asked++
				}
			}
		}
		assert.Greater(t, asked, brute.Enough(15))
	})
}

// Each order needs information with the first value in place of the $, and is infeasible with the second.
func TestWhatAnUnknownDoesAtItsBest(t *testing.T) {
	t.Parallel()
	const both = "needs: [{id: a, where: {id: a}}, {id: b, where: {id: b}}], "
	for name, c := range map[string]struct{ order, helped, hopeless string }{
		"a unit counts toward every group": {
			both + `products: [{id: a, price: 1, box: unknown}, {id: b, price: 9, box: x}], limits: [{id: l, sum: units, per: box, min: $}]`, "2", "3",
		},
		"a measure takes nothing of the max": {
			`products: [{id: a, price: 1, kg: unknown}, {id: b, price: 9, kg: $}], needs: [{id: n, measure: kg, quantity: {min: 2, max: 2.5}}],
			limits: [{id: l, distinct: id, min: 2}]`, "2.4", "2.6",
		},
		"a measure lets any number of units serve": {
			`products: [{id: a, price: 1, kg: unknown}], needs: [{id: n, measure: kg, quantity: 2}], budget: {min: 40, max: $}`, "40", "39.99",
		},
		"an amount makes up for negative ones": {
			both + `products: [{id: a, price: 1, gain: unknown}, {id: b, price: 9, gain: -50}], limits: [{id: l, sum: gain, $: -60},
			{id: m, sum: gain, min: 1}]`, "min", "max",
		},
		"a price ships free": {
			`products: [{id: a, price: unknown, store: s}], needs: [{id: n}], shipping: [{store: s, fee: 10$}], budget: {max: 8}`, ", free_from: 5", "",
		},
		"a price reaches a coupon's threshold": {
			both + `products: [{id: a, price: unknown}, {id: b, price: 9}], coupons: [{id: c, threshold: 10, amount: 5$}], budget: {max: 5}`,
			"", ", where: {id: b}",
		},
		"an attribute lets a unit into a set": {
			`products: [{id: a, price: 9, colour: unknown}], needs: [{id: n, quantity: 2}], bundles: [{id: s, units: 2, price: 5, where: {colour: red}}],
			budget: {max: $}`, "5", "4.99",
		},
	} {
		for value, want := range map[string]model.Status{c.helped: model.NeedsInformation, c.hopeless: model.Infeasible} {
			task := parse(t, "---\n{version: 1, id: x, kind: shopping, "+strings.NewReplacer("$", value, "\n\t\t\t", " ").Replace(c.order)+"}")
			assert.Equal(t, want, solved(t, task, oracle.Options{}).Status, name)
		}
	}
}

// Solve has the checker see each plan, so this holds all three to the same rules.
func TestOrdersAtTheirBestEqualBruteForce(t *testing.T) {
	t.Parallel()
	plans := 0
	for _, r := range brute.Seeds(brute.Scaled(600)) {
		stated := brute.Shopping(r, r.Between(2, 4))
		stated.Products = changed(stated.Products, func(p *model.Product) { p.Stock = model.Known(p.Stock.Or(3)) })
		task := withHiddenValues(r, stated).AtBest(func(model.Lack) bool { return r.Chance(85) })
		result, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
		require.NoError(t, err, "%v", brute.Shown{Value: stated})
		best, feasible := brute.Best(task)
		require.Equal(t, feasible, result.Plan != nil, "%v", brute.Shown{Value: stated})
		require.Equal(t, best, valuesOf(result), "%v", brute.Shown{Value: stated})
		if feasible {
			plans++
		}
	}
	assert.Greater(t, plans, brute.Enough(200))
}

// testOnlyPrices drops the coupons' tests of attributes, which an unknown never passes.
func testOnlyPrices(coupons []model.Coupon) {
	for i, coupon := range coupons {
		coupons[i].Where = nil
		for _, choice := range coupon.Where["any"].Any {
			if _, testsPrice := choice["price"]; testsPrice {
				coupons[i].Where = choice
			}
		}
	}
}

// withHiddenValues is a copy of a task in which some facts are unknown.
func withHiddenValues(r brute.Rand, stated *model.Task) *model.Task {
	task := *stated
	often := brute.Pick(r, 10, 25, 50)
	// At their best minutes are none, which is not the best for a daily rule that asks for some.
	countsMinutes := slices.ContainsFunc(task.Daily, func(rule model.DailyRule) bool {
		return slices.ContainsFunc(rule.Quotas(), func(q model.Quota) bool { return q.Minutes > 0 })
	})
	hidesMinutes := func() bool { return !countsMinutes && r.Chance(often/2) }
	hide := func(attributes map[string]model.Value) map[string]model.Value {
		attributes = maps.Clone(attributes)
		for _, name := range slices.Sorted(maps.Keys(attributes)) {
			// An unknown is taken to be one value, and not negative.
			if text := attributes[name].String(); r.Chance(often) && !strings.HasPrefix(text, "-") && !strings.Contains(text, ",") {
				attributes[name] = model.Text("unknown")
			}
		}
		return attributes
	}
	task.Products = changed(task.Products, func(p *model.Product) {
		p.Attributes = hide(p.Attributes)
		if r.Chance(often) {
			p.Price = new(model.Money(0))
			p.PriceUnknown = true
		}
	})
	task.Activities = changed(task.Activities, func(a *model.Activity) {
		a.Attributes = hide(a.Attributes)
		if a.MaxMinutes == nil && hidesMinutes() {
			a.Minutes = &model.Fact[model.Duration]{Unknown: true}
		}
	})
	task.Legs = changed(task.Legs, func(leg *model.Leg) {
		if leg.Attributes != nil {
			leg.Attributes = new(model.Attributes(hide(*leg.Attributes)))
		}
		if hidesMinutes() {
			leg.Minutes = &model.Fact[model.Interval]{Unknown: true}
		}
	})
	task.Services = changed(task.Services, func(s *model.Service) { s.Attributes = hide(s.Attributes) })
	task.Lodging = changed(task.Lodging, func(l *model.Lodging) { l.Attributes = hide(l.Attributes) })
	return &task
}

func changed[T any](entries []T, change func(*T)) []T {
	entries = slices.Clone(entries)
	for i := range entries {
		change(&entries[i])
	}
	return entries
}
