package search

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// manyVariables are enough for package mip to take its first solution from propagation alone. That one has its
// discounts as low as the budget allows, so it breaks no lazy row, and they are then raised within the listed rows.
const manyVariables = 500

// The brand's base is desk + lamp, and the store's is desk + mat: 110 each, and 80% of that is 88. The three cost 120,
// so they bear 120 of the 176, and the chair is left to pay: 100. Without the equation in addCrossing, the search
// takes all 176 off and calls 44 optimal.
func TestCrossingDiscountsAreNotRaisedPastTheGoods(t *testing.T) {
	var chairs strings.Builder
	for i := range manyVariables {
		fmt.Fprintf(&chairs, `, {"id": "chair-%d", "kind": "chair", "price": %d}`, i, 100+i%10)
	}
	task, err := model.ParseTask([]byte(`{"version": 1, "id": "crossing", "kind": "shopping", "stacking": "independent",
		"products": [
			{"id": "desk", "price": 100, "brand": "oak", "store": "north"},
			{"id": "lamp", "price": 10, "brand": "oak", "store": "south"},
			{"id": "mat", "price": 10, "brand": "elm", "store": "north"}` + chairs.String() + `],
		"needs": [
			{"id": "desk", "where": {"id": "desk"}}, {"id": "lamp", "where": {"id": "lamp"}},
			{"id": "mat", "where": {"id": "mat"}}, {"id": "chair", "where": {"kind": "chair"}}],
		"coupons": [
			{"id": "oak", "percent": 80, "threshold": 0, "where": {"brand": "oak"}},
			{"id": "north", "percent": 80, "threshold": 0, "where": {"store": "north"}}],
		"budget": {"max": 120},
		"objective": [{"minimize": "cost"}]}`))
	require.NoError(t, err)
	_, solution, err := Solve(task, false, meter(0))
	require.NoError(t, err)
	assert.Equal(t, solver.Optimal, solution.Status)
	assert.Equal(t, []int64{int64(100 * model.One)}, solution.Values)
}
