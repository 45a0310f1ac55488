package oracle_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

const orderHead = "version: 1\nid: shop\nkind: shopping\nobjective: [{minimize: cost}]\n"

func TestAReplanOfAnOrderCostsWhatWasPaidAndTheRest(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		want          model.Money
	}{
		// The twelve for 3.50 are gone from the task. They served 12 of the 18 eggs, and six now cost 3.
		"a withdrawn pack": {
			"products: [{id: twelve, price: 3.50, eggs: 12}, {id: six, price: 2, eggs: 6}]\nneeds: [{id: n, measure: eggs, quantity: {min: 18}}]",
			"products: [{id: six, price: 3, eggs: 6}]\nneeds: [{id: n, measure: eggs, quantity: {min: 18}}]",
			650,
		},
		// The desk is ordered at 30. The lamp that made up the least order has sold out there, and costs 25 elsewhere.
		"a least order out of reach": {
			"products: [{id: desk, is: desk, price: 30, store: s}, {id: lamp, is: lamp, price: 20, store: s}]\n" + deskAndLamp,
			"products: [{id: desk, is: desk, price: 30, store: s}, {id: other, is: lamp, price: 25}]\n" + deskAndLamp,
			5500,
		},
		// The set was 10. A second is dearer now, at 12, but still beats three at 5.
		"one more set": {
			"products: [{id: sock, price: 5}]\nneeds: [{id: n, quantity: 3}]\nbundles: [{id: deal, units: 3, price: 10, count: 2}]",
			"products: [{id: sock, price: 5}]\nneeds: [{id: n, quantity: 6}]\nbundles: [{id: deal, units: 3, price: 12, count: 2}]",
			2200,
		},
	} {
		t.Run(name, func(t *testing.T) {
			old := solved(t, parse(t, orderHead+c.before), oracle.Options{})
			result := replanned(t, parse(t, orderHead+c.after), old, oracle.Progress{Done: 1})
			require.Equal(t, model.Optimal, result.Status)
			assert.Equal(t, c.want, *result.Plan.Total)
		})
	}
}

const deskAndLamp = "needs: [{id: desk, where: {is: desk}}, {id: lamp, where: {is: lamp}}]\nshipping: [{store: s, fee: 0, min_order: 50}]"

func TestAReplanRefusesDoneLinesThatAreNotClear(t *testing.T) {
	task := parse(t, orderHead+`
distinct: true
products: [{id: a, price: unknown}, {id: b, price: 2}]
needs: [{id: n}, {id: m}]
bundles: [{id: deal, units: 2, price: 3}]
pricing: [{product: b, min_quantity: 1}]
`)
	for cause, plan := range map[string]*model.Plan{
		`"a" is done, and no charges say`:             {Items: []model.Item{{Product: "a"}}},
		`at 2.00, without "pricing"`:                  {Items: []model.Item{{Product: "b"}}},
		`"deal" is done, and its line has no "items"`: {Bundles: []model.BundleUse{{Bundle: "deal"}}},
		`"c" is done, but the task no longer has it`:  {Bundles: []model.BundleUse{{Bundle: "deal", Items: &model.Units{"c": 2}}}},
	} {
		_, err := oracle.Replan(t.Context(), task, &model.Result{Plan: plan}, oracle.Progress{Done: 1}, oracle.Options{})
		assert.ErrorContains(t, err, cause)
	}
}

func TestAReplanKeepsUnknownsAtTheirBestUnderALimitThatItRestates(t *testing.T) {
	// The done desk now has an unknown weight, which the max cannot read. Only the lamp's box could fill the desk's.
	const order = "needs: [{id: desk, where: {id: desk}}, {id: lamp, where: {id: lamp}}]\nlimits: [{id: l, sum: kg, per: box, min: 1, max: 9}]\n" +
		"products: [{id: desk, price: 30, box: a, kg: %s}, {id: lamp, price: 5, kg: 1, box: %s}]"
	old := solved(t, parse(t, orderHead+fmt.Sprintf(order, "1", "a")), oracle.Options{})
	result := replanned(t, parse(t, orderHead+fmt.Sprintf(order, "unknown", "unknown")), old, oracle.Progress{Done: 1})
	assert.Equal(t, model.NeedsInformation, result.Status)
}
