package oracle_test

import (
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

const coatAndSocks = `
version: 1
id: t
kind: shopping
objective: [{minimize: cost}]
products: [{id: coat, price: 100}, {id: socks, price: 10}, {id: hat, price: 10}, {id: scarf, price: 10}]
needs: [{id: a, where: {id: coat}}, {id: b, where: {id: socks}}, {id: c, where: {id: hat}}, {id: d, where: {id: scarf}}]
`

func unusedOf(charges []model.Charge) (unused model.Money) {
	for _, charge := range charges {
		if charge.Kind == model.ChargeUnused {
			unused += charge.Amount
		}
	}
	return unused
}

func requireChargesAddUp(t *testing.T, result *model.Result) {
	t.Helper()
	var sum model.Money
	for _, charge := range result.Charges {
		sum += charge.Amount
	}
	require.Equal(t, *result.Plan.Total, sum)
}

// The goods come to 130.
func TestGoodsBearOnlyTheirOwnDiscounts(t *testing.T) {
	on := func(id, amount, products string) string {
		return fmt.Sprintf("\n  - {id: %s, amount: %s, where: {id: [%s]}}", id, amount, products)
	}
	for name, c := range map[string]struct{ rest, total, unused string }{
		"free socks take nothing off the coat": {on("A", "8", "socks") + on("B", "8", "socks"), "120", "6"},
		"just the price":                       {on("A", "8", "socks") + on("B", "2", "socks"), "120", "0"},
		"a cent more":                          {on("A", "8", "socks") + on("B", "2.01", "socks"), "120", "0.01"},
		"a cent more in percentages":           {"\n  - {id: A, percent: 50, where: {id: socks}}\n  - {id: B, percent: 50.1, where: {id: socks}}", "120", "0.01"},
		"A makes room for B":                   {on("A", "10", "socks, hat") + on("B", "10", "socks"), "110", "0"},
		// Each base bears its own 18, and the three products bear 30 of the 36. C is borne in whole.
		"bases that cross": {on("A", "18", "socks, hat") + on("B", "18", "hat, scarf") + on("C", "5", "scarf, coat"), "95", "6"},
		// The coat costs 1 in its bundle, and the loose goods bear 30 of the 40.
		"a bundle bears none": {on("A", "20", "socks, hat, coat") + on("B", "20", "hat, scarf, coat") + "\nbundles: [{id: p, items: {coat: 1}, price: 1}]", "1", "10"},
		// A or B alone leaves 122.
		"budget.min is reached by spilling": {on("A", "8", "socks") + on("B", "8", "socks") + "\nbudget: {min: 120}", "120", "6"},
		"no discount is declined":           {on("A", "8", "socks") + on("B", "8", "socks") + "\nbudget: {min: 120.01}", "122", "0"},
	} {
		t.Run(name, func(t *testing.T) {
			result := solved(t, parse(t, coatAndSocks+"coupons:"+c.rest), oracle.Options{})
			require.Equal(t, model.Optimal, result.Status)
			assert.Equal(t, c.total, result.Plan.Total.Number().String())
			assert.Equal(t, c.unused, unusedOf(result.Charges).Number().String())
			requireChargesAddUp(t, result)
		})
	}
}

func TestUnusedDiscountsStillLowerASequentialBase(t *testing.T) {
	// The two take 16, of which the socks bear 10. The cart's base is 110 − 16 = 94, so the total is 110 − 10 − 47.
	task := parse(t, `
version: 1
id: t
kind: shopping
stacking: sequential
products: [{id: coat, price: 100}, {id: socks, price: 10, brand: oak}]
needs: [{id: a, where: {id: coat}}, {id: b, where: {id: socks}}]
coupons: [{id: A, amount: 8, scope: brand}, {id: B, amount: 8, scope: brand}, {id: half, percent: 50}]`)
	failed, _ := failedChecks(t, task, "{items: [{product: coat}, {product: socks}], coupons: [{coupon: A}, {coupon: B}, {coupon: half}], total: 53}")
	assert.Empty(t, failed)
}

func TestOmittedGroupsMayMakeAStatedTotalRight(t *testing.T) {
	task := parse(t, `
version: 1
id: t
kind: shopping
stacking: independent
products: [{id: socks, price: 10, brand: oak}, {id: hat, price: 10, brand: elm}]
needs: [{id: n, quantity: 2}]
coupons: [{id: A, amount: 8, threshold: 8, scope: brand}, {id: B, amount: 8, threshold: 8, scope: brand}, {id: C, amount: 1, threshold: 1, scope: brand}]`)
	// A and B lie apart (20 − 17), or together with C apart (20 − 11), or all on one brand (20 − 10).
	for total := range 12 {
		plan := fmt.Sprintf("{items: [{product: socks}, {product: hat}], coupons: [{coupon: A}, {coupon: B}, {coupon: C}], total: %d}", total)
		failed, _ := failedChecks(t, task, plan)
		assert.Equal(t, slices.Contains([]int{3, 9, 10}, total), len(failed) == 0, total)
	}
}

func spillingOrders(count int) iter.Seq2[*model.Task, brute.Rand] {
	return func(yield func(*model.Task, brute.Rand) bool) {
		for _, r := range brute.Seeds(count) {
			if !yield(brute.Spilling(r, r.Between(3, 4)), r) {
				return
			}
		}
	}
}

func TestSpillingOrdersEqualBruteForce(t *testing.T) {
	t.Parallel()
	spilled := 0
	for task, r := range spillingOrders(brute.Scaled(1500)) {
		shown := brute.Shown{Value: task}
		result := solved(t, task, oracle.Options{NoExplain: true})
		best, feasible := brute.Best(task)
		require.Equal(t, feasible, result.Status == model.Optimal, "%v", shown)
		require.Equal(t, best, valuesOf(result), "%v", shown)
		if !feasible {
			continue
		}
		requireChargesAddUp(t, result)
		if unusedOf(result.Charges) > 0 {
			spilled++
			requireEveryLimitEncloses(t, task, best, feasible, 1)
			requireRightGrades(t, task, best, r, map[model.Layer]int{})
		}
	}
	assert.Greater(t, spilled, brute.Enough(100))
}

func TestSpillingTiesEqualBruteForce(t *testing.T) {
	t.Parallel()
	const most = 60
	compared := 0
	for task := range spillingOrders(brute.Scaled(500)) {
		truth := brute.NewTruth(task)
		if truth.Best == nil {
			continue
		}
		if want, exact := truth.Ties(); exact && len(want) <= most {
			result := solved(t, task, oracle.Options{AllOptima: most, NoExplain: true})
			require.ElementsMatch(t, want, outlinesOf(task, result), "%v", brute.Shown{Value: task})
			compared++
		}
	}
	assert.Greater(t, compared, brute.Enough(200))
}

// Whatever total some choice of groups comes to, a cart that states it and names no groups is feasible.
func TestOmittedGroupsReachEverySpillingTotal(t *testing.T) {
	t.Parallel()
	compared := 0
	for task, r := range spillingOrders(300) {
		task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}
		grader, err := oracle.NewGrader(task, oracle.Options{})
		require.NoError(t, err)
		seen := 0
		for c := range brute.Candidates(task) {
			if !c.Valid || len(c.Plan().Coupons) < 2 {
				continue
			}
			seen++
			if r.IntN(seen) > 10 {
				continue
			}
			plan := withoutGroups(c.Plan())
			plan.Total = new(model.Money(c.Values[0] / model.Cent.Number()))
			grade, err := grader.Grade(t.Context(), &model.Answer{Plan: plan})
			require.NoError(t, err)
			require.True(t, grade.Feasible, "%v", brute.Shown{Value: []any{task, plan}})
			compared++
		}
	}
	assert.Greater(t, compared, 1000)
}
