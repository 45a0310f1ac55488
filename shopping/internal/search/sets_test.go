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

// tillPrice is what some units, cheapest first, cost in whole sets.
func tillPrice(prices []model.Money, bundle model.Bundle) (total model.Money) {
	for set := range slices.Chunk(prices, bundle.Units) {
		for _, price := range set[bundle.Free:] {
			total += price
		}
	}
	return total
}

// Nothing is sold loose, so the cheapest cart has the cheapest units, and the dearest cart the dearest. There are more
// and larger sets than brute force can try, and enough products for running sums and lazy rows.
func TestSetsCostWhatTheTillCharges(t *testing.T) {
	proved := map[bool]int{}
	for _, r := range brute.Seeds(brute.Scaled(200)) {
		size := r.Between(2, 5)
		bundle := model.Bundle{ID: "deal", Units: size, Free: r.Between(1, size-1), Count: new(r.Between(1, 4))}
		units := size * bundle.Copies()
		task := &model.Task{}
		task.Bundles = []model.Bundle{bundle}
		task.Needs = []model.Need{{ID: "all", Quantity: &units}}
		var prices []model.Money
		for left := units + brute.Pick(r, 0, 0, 0, 3, 2*maxRunningTerms, 2*maxListedStairs); left > 0; {
			id, price, stock := fmt.Sprint("p", left), model.Money(r.IntN(50)), min(left, brute.Pick(r, 1, 1, 1, 2, 3))
			task.Products = append(task.Products, model.Product{ID: id, Price: &price, Stock: model.Known(stock)})
			task.Pricing = append(task.Pricing, model.Pricing{Product: id, MinQuantity: stock + 1})
			prices = append(prices, slices.Repeat([]model.Money{price}, stock)...)
			left -= stock
		}
		slices.Sort(prices)
		sense, best := model.Minimize, tillPrice(prices[:units], bundle)
		if r.Chance(50) {
			sense, best = model.Maximize, -tillPrice(prices[len(prices)-units:], bundle)
		}
		task.Objective = []model.Term{{Sense: sense, Name: model.TermCost}}
		plan, solution, err := Solve(task, false, meter(5000))
		require.NoError(t, err)
		requireTrue(t, task, plan, solution.Outcome, []int64{int64(best.Number())}, true)
		if solution.Status == solver.Optimal {
			proved[len(task.Products) > maxListedStairs]++
		}
	}
	assert.Greater(t, proved[false], brute.Enough(100))
	assert.Greater(t, proved[true], brute.Enough(10))
}
