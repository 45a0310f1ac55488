package oracle_test

import (
	"fmt"
	"iter"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

const withExtras = "version: 1\nid: t\nkind: shopping\nextras: true\nobjective: [{minimize: cost}]\n"

func TestExtremeOrdersAreProvedAndPass(t *testing.T) {
	for rest, want := range map[string]string{
		// Ten uses take all of 100.00, and a million more are on offer.
		"products: [{id: a, price: 100, k: x}, {id: f, price: 0.01}]\nneeds: [{id: n, where: {k: x}}]\n" +
			"coupons: [{id: c, threshold: 10, amount: 11, count: 1000000}]\nshipping: [{store: s, fee: 1}]": "0",
		// More than 10⁹ units.
		"products: [{id: a, price: 0.01}]\nbudget: {min: 10000000.01}": "10000000.01",
		// The two would make any cart free, if they could be used together.
		"products: [{id: a, price: 10}]\nneeds: [{id: n}]\ncoupons: [{id: c, percent: 60}, {id: d, percent: 50, excludes: [c]}]": "4",
		// The discounts pass their goods, and take nothing off the bundle.
		"products: [{id: a, price: 100, k: x, stock: 1}, {id: b, price: 10, k: y, stock: 1}]\nneeds: [{id: m, where: {k: x}}, {id: n, where: {k: y}}]\n" +
			"bundles: [{id: p, items: {a: 1}, price: 1}]\nstacking: independent\n" +
			"coupons: [{id: c, percent: 60, where: {k: y}}, {id: d, percent: 60, where: {k: y}}]": "1",
		// The dearest price, to the cent.
		"products: [{id: a, price: 1000000000}, {id: b, price: 999999999.99}]\nneeds: [{id: n, quantity: 3}]\n" +
			"coupons: [{id: c, threshold: 1000000000, amount: 0.04, count: 3}]": "2999999999.88",
	} {
		task := parse(t, withExtras+rest)
		result, err := oracle.Solve(t.Context(), task, oracle.Options{WorkLimit: 100_000})
		require.NoError(t, err, rest)
		require.Equal(t, model.Optimal, result.Status, rest)
		assert.Equal(t, want, result.Objective[0].Value.String())
		grade, err := oracle.Grade(t.Context(), task, &model.Answer{Plan: result.Plan}, oracle.Options{})
		require.NoError(t, err)
		assert.Equal(t, model.Pass, grade.Verdict, rest)
	}
}

func TestCartsTooLargeToAddUp(t *testing.T) {
	task := parse(t, withExtras+"products: [{id: a, price: 1000000000}]\nbundles: [{id: b, price: 0, items: {a: 1000000}}]")
	for _, plan := range []string{"{items: [{product: a, quantity: 100000000000000}]}", "{bundles: [{bundle: b, count: 100000000000000}]}"} {
		failed, _ := failedChecks(t, task, plan)
		assert.Equal(t, []string{"size", "objective"}, failed)
	}
	_, err := oracle.Solve(t.Context(), parse(t, "version: 1\nid: t\nkind: shopping\nproducts: [{id: a, price: 1}, {id: b, price: 1000000000}]\n"+
		"needs: [{id: n, quantity: 10000}]"), oracle.Options{})
	assert.ErrorContains(t, err, "products[1]: a cart could cost more than")
}

func TestLargeTasksGetAnEarlyPlan(t *testing.T) {
	var day, order strings.Builder
	day.WriteString("version: 1\nid: t\nkind: travel\nstart: {at: home}\nobjective: [{minimize: finish}]\nactivities:\n")
	order.WriteString("version: 1\nid: t\nkind: shopping\nobjective: [{minimize: cost}]\nneeds: [{id: n, quantity: 20}]\nproducts:\n")
	for i := range 1000 {
		fmt.Fprintf(&day, "  - {id: %d, minutes: %d}\n", i, 1+i%7)
		fmt.Fprintf(&order, "  - {id: %d, price: %d.%d, brand: b%d, stock: 1}\n", i, 50+i*37%400, i%10, i%30)
	}
	order.WriteString("coupons:\n")
	for i := range 100 {
		fmt.Fprintf(&order, "  - {id: %d, scope: brand, threshold: %d, amount: %d}\n", i, 100+7*i, 10+i)
	}
	for _, text := range []string{day.String(), order.String()} {
		result, err := oracle.Solve(t.Context(), parse(t, text), oracle.Options{WorkLimit: 150_000})
		require.NoError(t, err)
		assert.NotNil(t, result.Plan, result.Status)
	}
}

// inflated stretches some kinds of a task's numbers until they are near the limits. The factors are not whole, so that no
// common divisor brings the numbers back down.
func inflated(t *testing.T, task *model.Task, r brute.Rand) *model.Task {
	t.Helper()
	task = copied(t, task)
	if r.Chance(70) {
		people := max(task.Party.Size(), task.Party.RoomsAt(&model.Lodging{}))
		stretch(r, 1e11/float64(people), within[model.Money](task))
	}
	if !task.IsTrip() && r.Chance(50) { // a day of a trip has a length
		var times []*int64
		for _, d := range within[model.Duration](task) {
			times = append(times, (*int64)(d))
		}
		for _, at := range within[model.Time](task) {
			times = append(times, (*int64)(at))
		}
		limit := 1e7 * float64(model.Minute)
		if !brute.HasPlan(task) { // a repair can be applied only if its time is within the limit too
			limit /= 20
		}
		stretch(r, limit, times)
	}
	if r.Chance(70) {
		var rewards []*model.Number
		for i := range task.Activities {
			rewards = append(rewards, &task.Activities[i].Reward)
		}
		stretch(r, 1e9*float64(model.One), rewards)
	}
	for _, c := range task.Conditions() {
		if _, soft := task.Soft[c.ID()]; soft && r.Chance(70) {
			task.Soft[c.ID()] = 1e9*model.One - model.Number(r.IntN(3))
		}
	}
	return task
}

// stretch keeps the order of the values, and takes the largest to the limit or some way toward it.
func stretch[T ~int64](r brute.Rand, limit float64, values []*T) {
	var largest T = 1
	for _, v := range values {
		largest = max(largest, *v, -*v)
	}
	factor := (limit - 1) / float64(largest) / math.Pow(10, brute.Pick(r, 0, 0, 3*r.Float64()))
	for _, v := range values {
		*v = T(float64(*v) * factor)
	}
}

func TestNumbersNearTheLimitsAreRightOrRefused(t *testing.T) {
	forEachKind(t, brute.Scaled(240), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		answered, refused := 0, 0
		for task, r := range tasks {
			if len(task.Activities) > 3 {
				continue
			}
			troubled := r.Chance(50)
			if troubled {
				brute.Trouble(r, task)
			}
			if !admitted(t, task) {
				continue
			}
			task = inflated(t, task, r)
			if _, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true}); err != nil {
				requireRefusal(t, err, brute.Shown{Value: task})
				refused++
				continue
			}
			requireAllRight(t, brute.NewTruth(task), r, map[string]int{})
			if !troubled {
				requireRightReplan(t, task, r)
			}
			answered++
		}
		t.Logf("%d answered, %d refused", answered, refused)
		assert.Greater(t, answered, 3*refused)
	})
}

// The past is not a task's to limit: its bill may be all that a plan can cost, and now may be later than any time of a task.
func TestReplanAfterAnExtremePast(t *testing.T) {
	forEachKind(t, brute.Scaled(400), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		dear := 0
		for task, r := range tasks {
			task.Budget = model.Budget{}
			old := solved(t, task, oracle.Options{NoExplain: true})
			if old.Plan == nil || len(old.Charges) == 0 {
				continue
			}
			surcharge := (model.MaxTotal - *old.Plan.Total) / brute.Pick[model.Money](r, 1, 1, 2, 1000)
			old.Charges[0].Amount += surcharge
			*old.Plan.Total += surcharge
			p := oracle.Progress{Done: r.Between(1, len(old.Plan.Lines())), LeastChange: r.Chance(30)}
			if task.Kind == model.Travel {
				p.Now = brute.Pick[model.Time](r, 0, 0, 1e7, 1e9) * model.Time(model.Minute)
			}
			task = copied(t, task)
			if r.Chance(50) { // the rest has become dearer
				for _, amount := range within[model.Money](task) {
					*amount *= 2
				}
			}
			result, err := oracle.Replan(t.Context(), task, old, p, oracle.Options{})
			shown := brute.Shown{Value: []any{task, old, p, result}}
			if err != nil {
				requireRefusal(t, err, shown)
				continue
			}
			if result.Plan == nil {
				require.Equal(t, model.Infeasible, result.Status, "%v", shown)
				continue
			}
			var sum model.Money
			for _, c := range result.Charges {
				sum += c.Amount
			}
			require.Equal(t, sum, *result.Plan.Total, "%v", shown)
			require.True(t, 0 <= sum && sum <= model.MaxTotal, "%v", shown)
			for _, term := range result.Objective {
				require.True(t, term.Name != model.TermCost || term.Value == sum.Number(), "%v", shown)
			}
			if sum >= surcharge {
				dear++
			}
		}
		assert.Greater(t, dear, brute.Enough(5))
	})
}

func requireRefusal(t *testing.T, err error, shown brute.Shown) {
	t.Helper()
	require.ErrorAs(t, err, new(*model.Error), "%v", shown)
}
