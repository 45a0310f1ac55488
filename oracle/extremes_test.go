package oracle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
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
