package search

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/shopping/internal/check"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
	"github.com/planoracle/planoracle/testdata/brute"
)

func meter(work int64) *solver.Meter {
	return solver.NewMeter(context.Background(), solver.Limits{Work: work})
}

// With no stock, limitExtras alone bounds the units. Brute force gets a stock that is ample for these prices.
func TestUnlimitedExtrasLoseNoOptimum(t *testing.T) {
	compared, withSpares := 0, 0
	for _, r := range brute.Seeds(1200) {
		task := brute.Shopping(r, 2)
		task.Extras, task.Bundles = true, task.Bundles[:min(1, len(task.Bundles))]
		stocked := *task
		stocked.Products = slices.Clone(task.Products)
		const ample = 16
		for p := range task.Products {
			task.Products[p].Stock, stocked.Products[p].Stock = nil, model.Known(ample)
		}
		if Admit(task) != nil || len(task.Objective) == 0 {
			continue
		}
		plan, solution, err := Solve(task, false, meter(0))
		require.NoError(t, err)
		best, ok := brute.Best(&stocked)
		if plan == nil {
			require.False(t, ok, "%v", brute.Shown{Value: task})
			continue
		}
		most := model.Count(0)
		for _, item := range plan.Items {
			most = max(most, item.Quantity)
		}
		if most <= ample-4 { // a bundle adds up to four
			require.Equal(t, brute.Signed(task.Objective, best), solution.Values, "%v", brute.Shown{Value: task})
			compared++
		} else if ok {
			require.LessOrEqual(t, slices.Compare(solution.Values, brute.Signed(task.Objective, best)), 0, "%v", brute.Shown{Value: task})
		}
		if most > 3 {
			withSpares++
		}
	}
	assert.Greater(t, compared, 300)
	assert.Greater(t, withSpares, 20)
}

// Tiny orders are proved before the annealer would start, so it is run by itself, from the dearest cart.
func TestAnnealerFindsCheapCartsThatHold(t *testing.T) {
	tried, held, optimal := 0, 0, 0
	for _, r := range brute.Seeds(600) {
		task := brute.Shopping(r, 4)
		task.Objective, task.Distinct, task.Exclusive = []model.Term{{Sense: model.Maximize, Name: model.TermCost}}, false, nil
		dearest, _, err := Solve(task, false, meter(0))
		require.NoError(t, err)
		if dearest == nil {
			continue
		}
		task.Objective[0].Sense = model.Minimize
		c, err := newCatalogue(task, task.Objective, nil)
		require.NoError(t, err)
		o, err := newOrder(c, nil)
		require.NoError(t, err)
		start, err := o.program.Satisfy(scaled(-1, o.cost), meter(0))
		require.NoError(t, err)
		most := make([]int64, len(start.Point))
		for v := range most {
			most[v] = o.program.limit(mip.Var(v))
		}
		values, _ := localSearch(o)(mip.Errand{Start: start.Point, Most: most, Bound: -1})
		if values == nil {
			continue
		}
		for _, value := range values {
			start.Point[value.Var] = value.Coef
		}
		best, _ := brute.Best(task)
		inspection := check.New(task).Inspect(o.plan(start.Point), func() bool { return true })
		tried++
		if inspection.Holds() {
			held++
		}
		if slices.Equal(inspection.Values, best) {
			optimal++
		}
	}
	assert.Greater(t, held, max(100, tried*9/10))
	assert.Greater(t, optimal, tried/4, "it keeps the start's bundles, and its count of each class")
}

// Random coupons are seldom alike in all but one term, and only such a pair can be mistaken for interchangeable.
func TestNearlyEqualCouponsAreNotMerged(t *testing.T) {
	compared := 0
	for _, r := range brute.Seeds(5500) {
		task := brute.Shopping(r, 3)
		if len(task.Coupons) == 0 || !isFlat(&task.Coupons[0]) {
			continue
		}
		near := task.Coupons[0]
		near.ID = "near"
		switch r.IntN(4) {
		case 0:
			near.Scope = brute.Pick(r, model.ScopeCart, model.ScopeBrand, model.ScopeStore)
		case 1:
			near.Threshold /= 2
		case 2:
			near.Amount = new(*near.Amount + model.Cent)
		default:
			near.Where = model.Where{"kind": {Contains: model.Text("desk")}}
		}
		task.Coupons, task.Stacking = []model.Coupon{task.Coupons[0], near}, model.Consume
		task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}
		if best, ok := brute.Best(task); ok {
			_, solution, err := Solve(task, false, meter(0))
			require.NoError(t, err)
			require.Equal(t, brute.Signed(task.Objective, best), solution.Values, "%v", brute.Shown{Value: task})
			compared++
		}
	}
	assert.Greater(t, compared, 500)
}
