package search

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
)

// Nothing is sold loose, and the needs take the whole stock, so there is one cart. Its cost must be the till's in both
// senses, in more and larger sets than brute force can try.
func TestSetsCostWhatTheTillCharges(t *testing.T) {
	for _, r := range brute.Seeds(brute.Scaled(300)) {
		size := r.Between(2, 6)
		bundle := model.Bundle{ID: "deal", Units: size, Free: r.Between(1, size-1), Count: new(brute.Pick(r, 1, 2, 3, 4, 2*maxRunningTerms/size))}
		task := &model.Task{}
		task.Bundles = []model.Bundle{bundle}
		task.Needs = []model.Need{{ID: "all", Quantity: new(size * bundle.Copies())}}
		var prices []model.Money
		for left := task.Needs[0].Units(); left > 0; {
			id, price, stock := fmt.Sprint("p", left), model.Money(r.IntN(3*size*bundle.Copies())), min(left, brute.Pick(r, 1, 1, 1, 2, 3))
			task.Products = append(task.Products, model.Product{ID: id, Price: &price, Stock: model.Known(stock)})
			task.Pricing = append(task.Pricing, model.Pricing{Product: id, MinQuantity: stock + 1})
			prices = append(prices, slices.Repeat([]model.Money{price}, stock)...)
			left -= stock
		}
		slices.Sort(prices)
		var total model.Money
		for set := range slices.Chunk(prices, size) {
			for _, price := range set[bundle.Free:] {
				total += price
			}
		}
		for _, sense := range []model.Sense{model.Minimize, model.Maximize} {
			task.Objective = []model.Term{{Sense: sense, Name: model.TermCost}}
			plan, solution, err := Solve(task, false, meter(0))
			require.NoError(t, err)
			require.Equal(t, solver.Optimal, solution.Status, "%v", brute.Shown{Value: task})
			requireTrue(t, task, plan, solution.Outcome, []int64{int64(total.Number() * sense.Sign())}, true)
		}
	}
}
