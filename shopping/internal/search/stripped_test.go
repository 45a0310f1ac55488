package search

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
)

// demanding draws an open-ended order of three products, mostly without a stock, whose rules call for many units.
func demanding(r brute.Rand) *model.Task {
	whole := func(lo, hi int) *model.Number { return new(model.Number(r.Between(lo, hi)) * model.One) }
	price := func() *model.Money { return new(model.Money(brute.Pick(r, 0, r.Between(1, 9), r.Between(1, 9), 30))) }
	task := &model.Task{}
	task.Extras = r.Chance(60)
	for i := range 3 {
		product := model.Product{ID: fmt.Sprint("p", i), Price: price(), Store: brute.Pick(r, "north", "south")}
		product.Attributes = map[string]model.Value{"pack": whole(0, 4).Value(), "net": whole(-5, 5).Value(), "other": whole(-3, 3).Value()}
		if r.Chance(20) {
			product.Stock = model.Known(r.Between(1, 20))
		}
		if r.Chance(30) {
			breaks := []model.PriceBreak{{From: r.Between(2, 15), Price: price()}}[:r.IntN(2)]
			task.Pricing = append(task.Pricing, model.Pricing{Product: product.ID, Breaks: breaks, MinQuantity: r.IntN(12), Step: r.IntN(5)})
		}
		task.Products = append(task.Products, product)
	}
	task.Needs = []model.Need{{ID: "some", Measure: brute.Pick(r, "", "pack"), Range: &model.QuantityRange{Min: *whole(0, brute.Pick(r, 1, 15))}}}
	if r.Chance(25) {
		task.Bundles = []model.Bundle{brute.Pick(r, model.Bundle{Units: 4, Free: 1}, model.Bundle{Units: 5, Price: price()})}
		task.Bundles[0].ID = "deal"
		task.Bundles[0].Count = new(r.Between(1, 9))
	}
	if r.Chance(25) {
		task.Shipping = []model.Shipping{{Store: "north", Fee: price(), MinOrder: model.Money(r.IntN(150))}}
	}
	if r.Chance(25) {
		task.Coupons = []model.Coupon{{ID: "off", Percent: whole(10, 70), Threshold: model.Money(r.IntN(60))}}
		task.Rounding = model.Rounding{Unit: new(model.Money(r.Between(1, 60))), Mode: model.RoundHalfUp}
	}
	task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}[:brute.Pick(r, 0, 1, 1, 1)]
	for i := range r.IntN(3) {
		limit := model.Limit{ID: fmt.Sprint("l", i), Sum: brute.Pick(r, "units", "pack", "net", "net", "other"), Min: whole(-10, 30)}
		limit.Max = brute.Pick(r, nil, nil, limit.Min)
		switch r.IntN(6) {
		case 0:
			limit = model.Limit{ID: limit.ID, Distinct: "id", Min: whole(0, 3)}
		case 1:
			limit.Min, limit.Max = nil, whole(-20, 20)
		}
		if r.Chance(25) {
			limit.Per = "store"
		} else if r.Chance(30) {
			term := model.Term{Sense: brute.Pick(r, model.Minimize, model.Maximize), Name: model.TermName("limits." + limit.ID)}
			task.Objective = slices.Insert(task.Objective, r.IntN(len(task.Objective)+1), term)
		}
		task.Limits = append(task.Limits, limit)
	}
	return task
}

// These carts are too large for brute force. The judge is the program of an ample stock, with no cart stripped.
func TestStrippingLosesNoOptimum(t *testing.T) {
	const ample, work = 80, 3000
	compared, large, balanced := 0, 0, 0
	for _, r := range brute.Seeds(brute.Scaled(3000)) {
		task := demanding(r)
		if Admit(task) != nil {
			continue
		}
		stocked := *task
		stocked.Products = slices.Clone(task.Products)
		for p := range stocked.Products {
			stocked.Products[p].Stock = model.Known(task.Products[p].Stock.Or(ample))
		}
		whole := &catalogue{task: &stocked, terms: task.Objective}
		whole.read()
		rival, err := searchCatalogue(whole, nil, nil, nil, meter(work))
		require.NoError(t, err)
		if rival.plan == nil {
			continue
		}
		plan, solution, err := Solve(task, false, meter(work))
		require.NoError(t, err, "%v", brute.Shown{Value: task})
		require.NotEqual(t, solver.Infeasible, solution.Status, "%v", brute.Shown{Value: task})
		if solution.Status != solver.Optimal {
			continue
		}
		require.LessOrEqual(t, slices.Compare(solution.Values, rival.solution.Values), 0, "%v", brute.Shown{Value: task})
		requireTrue(t, task, plan, solution.Outcome, solution.Values[:len(task.Objective)], true)
		compared++
		if slices.ContainsFunc(plan.Items, func(item model.Item) bool { return item.Quantity > 15 }) {
			large++
		}
		if slices.ContainsFunc(whole.tallies, hasBothSigns) {
			balanced++
		}
	}
	assert.Greater(t, compared, brute.Enough(1200))
	assert.Greater(t, large, brute.Enough(150))
	assert.Greater(t, balanced, brute.Enough(300))
}

func TestALimitBoundsAnObjectiveThatWouldBeUnbounded(t *testing.T) {
	parse := func(limits string) *model.Task {
		task, err := model.ParseTask([]byte(`{"version": 1, "id": "meal", "kind": "shopping",
			"products": [{"id": "tofu", "price": 3, "protein": 20, "calories": 150}], "needs": [{"id": "mains", "quantity": {"min": 1}}],
			"limits": [{"id": "protein", "sum": "protein"}` + limits + `], "objective": [{"maximize": "limits.protein"}]}`))
		require.NoError(t, err)
		return task
	}
	require.ErrorContains(t, Admit(parse("")), "unbounded")

	// 600 calories are just four units, with 80 of protein.
	task := parse(`, {"id": "calories", "sum": "calories", "max": 600}`)
	require.NoError(t, Admit(task))
	_, solution, err := Solve(task, false, meter(0))
	require.NoError(t, err)
	assert.Equal(t, []int64{-int64(80 * model.One)}, solution.Values)
}

// The trace in the herb allows a ceiling of 10⁹ cents. The stocks that this leaves would pass 10¹² together, but no cart does.
func TestATraceAmountDoesNotMakeADietTooLarge(t *testing.T) {
	task := &model.Task{Objective: []model.Term{{Sense: model.Minimize, Name: model.TermCost}}}
	task.Extras = true
	task.Limits = []model.Limit{{ID: "vitamin", Sum: "vitamin", Min: new(10_000 * model.One)}}
	add := func(id string, price model.Money, vitamin model.Number) {
		task.Products = append(task.Products, model.Product{ID: id, Price: &price, Attributes: map[string]model.Value{"vitamin": vitamin.Value()}})
	}
	add("herb", 1000, model.One/100)
	for i := range 100 {
		add(fmt.Sprint("carrot", i), model.Money(100+i), 5000*model.One)
	}
	require.NoError(t, Admit(task))
	plan, _, err := Solve(task, false, meter(0))
	require.NoError(t, err)
	assert.Equal(t, []model.Item{{Product: "carrot0", Quantity: 2}}, plan.Items)
}
