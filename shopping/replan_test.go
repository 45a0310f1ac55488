package shopping_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/shopping"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
)

func unlimited(t *testing.T) *solver.Meter {
	t.Helper()
	return solver.NewMeter(t.Context(), solver.Limits{})
}

// replannedOrder has bought a part of some valid cart, and has changed since. It is nil if there is no such cart.
func replannedOrder(t *testing.T, r brute.Rand) *model.Task {
	t.Helper()
	task := brute.Shopping(r, 3)
	task.Coupons = nil
	task.Distinct = false // a new price may be refused under it
	for i := range task.Products {
		task.Products[i].Stock = model.Known(task.Products[i].Stock.Or(2))
	}
	var old *model.Plan
	seen := 0
	for c := range brute.Candidates(task) {
		if c.Valid {
			seen++
			if r.IntN(seen) == 0 {
				old = c.Plan()
			}
		}
	}
	if len(old.Lines()) == 0 {
		return nil
	}
	lines := old.Lines()
	done := r.Between(1, len(lines))
	kept := min(len(lines), done+brute.Pick(r, 0, 0, 1))
	task.Past = &model.Past{
		Kept: model.PlanOf(task.Kind, lines[:kept]), Rest: model.PlanOf(task.Kind, lines[kept:]), Done: done,
		Charges: shopping.Inspector(task)(old, unlimited(t)).Charges, Lenient: r.Chance(50),
	}
	task.Objective = append(task.Objective, model.Term{Sense: model.Minimize, Name: model.TermChanges})
	change(r, task)
	return task
}

func change(r brute.Rand, task *model.Task) {
	for i := range task.Products {
		p := &task.Products[i]
		switch r.IntN(8) {
		case 0, 1:
			p.Price = new(*p.Price/2 + model.Money(r.IntN(9)))
		case 2:
			p.Price = new(model.Money(0))
			p.PriceUnknown = true
		case 3:
			p.Attributes[brute.Pick(r, "pack", "tags")] = model.Text("unknown")
		}
		p.Stock = model.Known(max(0, p.Stock.Value+brute.Pick(r, -1, 0, 1, 1)))
	}
	for i := range task.Limits {
		if l := &task.Limits[i]; l.Max != nil && r.Chance(60) {
			l.Min = nil
			l.Max = new(max(*l.Max-model.One, min(*l.Max, 0)))
		}
	}
}

// Whatever has changed, the done lines cost what was paid, and break no rule that more goods could not mend.
func TestDoneLinesStand(t *testing.T) {
	for _, r := range brute.Seeds(brute.Scaled(2000)) {
		task := replannedOrder(t, r)
		if task == nil {
			continue
		}
		past := task.Past
		past.Kept = model.PlanOf(task.Kind, past.Kept.Lines()[:past.Done])
		past.Lenient = true
		in := shopping.Inspector(task)(past.Kept, unlimited(t))
		shown := brute.Shown{Value: []any{task, past, in.Checks}}
		require.Equal(t, past.Charges[:past.Done], sortedAs(past.Charges, in.Charges[:past.Done]), shown)
		for _, check := range in.Checks {
			isLimitMax := strings.HasPrefix(check.ID, "limits.") && strings.HasSuffix(check.ID, ".max")
			for _, f := range check.Faults.All() {
				isNegative := isLimitMax && f.Lines == nil // it asks for something
				stands := isLimitMax || slices.Contains([]string{"names", "stock", "pricing", "min_order"}, check.ID) ||
					f.Code == fault.UnknownShare || f.Code == fault.UnknownPrice
				require.False(t, stands && !isNegative, shown)
			}
		}
	}
}

// sortedAs puts some charges in the order that they have in a bill.
func sortedAs(bill, charges []model.Charge) []model.Charge {
	slices.SortFunc(charges, func(a, b model.Charge) int { return slices.Index(bill, a) - slices.Index(bill, b) })
	return charges
}

// The best way on is the best, by the checker, of all that could be added to the kept lines.
func TestTheRestIsTheBestOfAllAdditions(t *testing.T) {
	found := map[bool]int{}
	for _, r := range brute.Seeds(brute.Scaled(600)) {
		task := replannedOrder(t, r)
		if task == nil {
			continue
		}
		inspect := shopping.Inspector(task)
		var best []model.Number
		for c := range brute.Candidates(&model.Task{Kind: task.Kind, Order: model.Order{Products: task.Products, Bundles: task.Bundles}}) {
			in := inspect(model.PlanOf(task.Kind, slices.Concat(task.Past.Kept.Lines(), c.Plan().Lines())), unlimited(t))
			if in.Holds() && (best == nil || brute.Compare(task.Objective, in.Values, best) < 0) {
				best = in.Values
			}
		}
		shown := brute.Shown{Value: []any{task, task.Past}}
		plan, _, outcome, err := shopping.Solve(task, false, unlimited(t))
		require.NoError(t, err, shown)
		require.Equal(t, best != nil, plan != nil, shown)
		found[plan != nil]++
		if plan != nil {
			in := inspect(plan, unlimited(t))
			require.True(t, in.Holds(), shown)
			require.Equal(t, best, in.Values, shown)
			require.Equal(t, brute.Signed(task.Objective, best), outcome.Values, shown)
		}
	}
	assert.Greater(t, found[true], brute.Enough(100))
	assert.Greater(t, found[false], brute.Enough(5))
}
