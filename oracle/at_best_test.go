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
			if !brute.HasPlan(task) {
				continue
			}
			for range 4 {
				if requireNotInfeasible(t, task, withHiddenValues(r, task)) == model.NeedsInformation {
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
	const doubted = "products: [{id: a, price: 10, colour: unknown}], needs: [{id: n}], "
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
		"an attribute lets a unit into a coupon's base": {
			doubted + `coupons: [{id: c, amount: 5, where: {colour: red}}], budget: {max: $}`, "5", "4.99",
		},
		"so does a stock": {
			`products: [{id: a, price: 10, stock: unknown}], needs: [{id: n}], coupons: [{id: c, amount: 5, where: {stock: {gte: 9}}}],
			budget: {max: $}`, "5", "4.99",
		},
		"the other tests of the coupon must hold": {
			doubted + `coupons: [{id: c, amount: 5, where: {colour: red, price: {gte: $}}}], budget: {max: 5}`, "10", "10.01",
		},
		// Half of a is 5 and half of both is 15, so only a red a and a b of another colour come to 25.
		"a unit may stay out of the base, for the least spend": {
			both + `products: [{id: a, price: 10, colour: unknown}, {id: b, price: 20, colour: unknown}],
			coupons: [{id: c, percent: 50, where: {colour: red}}], budget: {min: $}`, "25, max: 25", "14.99, max: 14.99",
		},
		// With only a in the base, 25 is left and ships free. With both, 15 is left and the fee is 20.
		"or for free shipping": {
			both + `products: [{id: a, price: 10, store: s, colour: unknown}, {id: b, price: 20, store: s, colour: unknown}],
			coupons: [{id: c, percent: 50, where: {colour: red}}], shipping: [{store: s, fee: 20, free_from: $}], budget: {max: 25}`,
			"25, after_coupons: true", "30.01",
		},
		// With only a in the base, 25 is left and reaches the 20 off: 5. With both, 15 is left, and the cart's coupon alone gives 10.
		"or for a later coupon's threshold": {
			both + `products: [{id: a, price: 10, brand: x, colour: unknown}, {id: b, price: 20, brand: x, colour: unknown}], stacking: $,
			coupons: [{id: c, percent: 50, scope: brand, threshold: 10, where: {colour: red}}, {id: d, amount: 20, threshold: 25}], budget: {max: 5}`,
			"sequential", "consume",
		},
	} {
		for value, want := range map[string]model.Status{c.helped: model.NeedsInformation, c.hopeless: model.Infeasible} {
			task := parse(t, "---\n{version: 1, id: x, kind: shopping, "+strings.NewReplacer("$", value, "\n\t\t\t", " ").Replace(c.order)+"}")
			assert.Equal(t, want, solved(t, task, oracle.Options{}).Status, name)
		}
	}
}

// Each trip needs information with the first value in place of the $, and is infeasible with the second.
func TestWhatUnknownMinutesDoAtTheirBest(t *testing.T) {
	t.Parallel()
	const (
		day = `days: {count: 1, from: "09:00", until: "13:00"}, start: {at: inn, time: "09:00"}, end: {at: inn}, `
		zoo = `activities: [{id: zoo, at: inn, tags: [sight], minutes: unknown}], `
		far = `activities: [{id: zoo, tags: [sight], minutes: 60}], legs: [{from: inn, to: zoo, minutes: unknown, both_ways: true}], `
	)
	for name, c := range map[string]struct{ trip, helped, hopeless string }{
		"a visit lasts as long as the day allows": {zoo + `daily: [{id: r, tag: sight, minutes: $}]`, "240", "240.00001"},
		"or its max_minutes": {
			`activities: [{id: zoo, at: inn, tags: [sight], minutes: unknown, max_minutes: 90}], daily: [{id: r, tag: sight, minutes: $}]`, "90", "90.00001",
		},
		"it takes nothing of a limit's max": {
			zoo + `daily: [{id: r, tag: sight, minutes: $}], limits: [{id: l, of: activity, sum: minutes, max: 200}]`, "240", "240.00001",
		},
		"a ride is enough where rides count": {far + `daily: [{id: r, tag: sight, minutes: 240, with_rides: $}]`, "true", "false"},
	} {
		for value, want := range map[string]model.Status{c.helped: model.NeedsInformation, c.hopeless: model.Infeasible} {
			task := parse(t, "---\n{version: 1, id: x, kind: travel, "+day+strings.ReplaceAll(c.trip, "$", value)+"}")
			assert.Equal(t, want, solved(t, task, oracle.Options{}).Status, name)
		}
	}
}

// A rough repair may drop them, and must still lead to a plan.
func TestDroppingUnknownMinutesKeepsALongVisit(t *testing.T) {
	t.Parallel()
	task := parse(t, "---\n{version: 1, id: x, kind: travel, days: {count: 1}, start: {at: inn}, end: {at: inn}, "+
		"activities: [{id: zoo, at: inn, tags: [sight], minutes: unknown}], daily: [{id: r, tag: sight, minutes: 240}]}")
	dropped := oracle.Options{Relax: []model.Change{{Condition: "activities.zoo.minutes"}}}
	assert.Equal(t, model.Feasible, solved(t, task, dropped).Status)
}

// Solve has the checker see each plan, so this holds all three to the same rules.
func TestOrdersAtTheirBestEqualBruteForce(t *testing.T) {
	t.Parallel()
	plans := 0
	for _, r := range brute.Seeds(brute.Scaled(600)) {
		stated := brute.Shopping(r, r.Between(2, 4))
		stated.Products = changed(stated.Products, func(p *model.Product) { p.Stock = model.Known(p.Stock.Or(3)) })
		if requireBruteForceAtBest(t, r, withHiddenValues(r, stated)) {
			plans++
		}
	}
	assert.Greater(t, plans, brute.Enough(200))
}

// The same for orders whose budget holds just one total, which a coupon with a test helps to reach. A larger base could
// miss that as well as a smaller one.
func TestHidingWhatACouponTestsNeverMakesAnOrderInfeasible(t *testing.T) {
	t.Parallel()
	asked, plans := 0, 0
	for _, r := range brute.Seeds(brute.Scaled(1500)) {
		task := brute.Couponed(r)
		hidden := new(*task)
		hidden.Products = changed(task.Products, func(p *model.Product) {
			if r.Chance(60) {
				p.Attributes = map[string]model.Value{"colour": model.Text("unknown")}
			}
		})
		if requireNotInfeasible(t, task, hidden) == model.NeedsInformation {
			asked++
		}
		hidden.Budget.Max = new(*task.Budget.Max * model.Money(r.Between(2, 4)) / 4)
		hidden.Budget.Min = brute.Pick(r, nil, hidden.Budget.Max)
		hidden.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}
		if requireBruteForceAtBest(t, r, hidden) {
			plans++
		}
	}
	assert.Greater(t, asked, brute.Enough(100))
	assert.Greater(t, plans, brute.Enough(300))
}

// The same for trips with a daily rule that asks for minutes.
func TestHidingMinutesNeverMakesATripInfeasible(t *testing.T) {
	t.Parallel()
	asked, plans := 0, 0
	for _, r := range brute.Seeds(brute.Scaled(150)) {
		task := brute.TimedTrip(r)
		hidden := withHiddenValues(r, task)
		hidden.Legs = changed(hidden.Legs, func(leg *model.Leg) {
			if r.Chance(50) {
				leg.Minutes = &model.Fact[model.Interval]{Unknown: true}
			}
		})
		if requireNotInfeasible(t, task, hidden) == model.NeedsInformation {
			asked++
		}
		if requireBruteForceAtBest(t, r, hidden) {
			plans++
		}
	}
	assert.Greater(t, asked, brute.Enough(30))
	assert.Greater(t, plans, brute.Enough(75))
}

func requireNotInfeasible(t *testing.T, task, hidden *model.Task) model.Status {
	t.Helper()
	result, err := oracle.Solve(t.Context(), hidden, oracle.Options{})
	require.NoError(t, err, "%v", brute.Shown{Value: hidden})
	require.NotEqual(t, model.Infeasible, result.Status, "%v", brute.Shown{Value: []any{task, hidden}})
	return result.Status
}

// requireBruteForceAtBest takes most of the unknowns at their best.
func requireBruteForceAtBest(t *testing.T, r brute.Rand, hidden *model.Task) (feasible bool) {
	t.Helper()
	task := hidden.AtBest(func(model.Lack) bool { return r.Chance(85) })
	result, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
	require.NoError(t, err, "%v", brute.Shown{Value: hidden})
	best, feasible := brute.Best(task)
	require.Equal(t, feasible, result.Plan != nil, "%v", brute.Shown{Value: hidden})
	require.Equal(t, best, valuesOf(result), "%v", brute.Shown{Value: hidden})
	return feasible
}

// withHiddenValues is a copy of a task in which some facts are unknown.
func withHiddenValues(r brute.Rand, stated *model.Task) *model.Task {
	task := *stated
	often := brute.Pick(r, 10, 25, 50)
	hidesMinutes := func() bool { return r.Chance(often / 2) }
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
