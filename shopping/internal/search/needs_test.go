package search

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
)

// tangled is an order of one unit for each of three needs. Its exclusive lists are short, or about as long as
// maxPairwise, where pairs give way to a row.
func tangled(r brute.Rand, perNeed int) *model.Task {
	task := &model.Task{Version: model.Version, Kind: model.Shopping}
	task.Objective = []model.Term{{Name: model.TermCost, Sense: model.Minimize}}
	for n := range 3 {
		part := model.Text(strconv.Itoa(n))
		task.Needs = append(task.Needs, model.Need{ID: strconv.Itoa(n), Where: model.Where{"part": {AnyOf: []model.Value{part}}}})
		for range perNeed {
			id := strconv.Itoa(len(task.Products))
			price := model.Money(r.Between(10, 60))
			task.Products = append(task.Products, model.Product{ID: id, Price: &price, Attributes: map[string]model.Value{"part": part}})
		}
	}
	for i := range r.Between(1, 12) {
		rule := model.Exclusive{ID: strconv.Itoa(i)}
		for _, p := range r.Perm(len(task.Products))[:brute.Pick(r, 2, 3, 5, maxPairwise, maxPairwise+1)] {
			rule.Products = append(rule.Products, task.Products[p].ID)
		}
		task.Exclusive = append(task.Exclusive, rule)
	}
	return task
}

func keepsExclusive(task *model.Task, cart []*model.Product) bool {
	for _, rule := range task.Exclusive {
		held := 0
		for _, id := range rule.Products {
			for _, product := range cart {
				if product.ID == id {
					held++
				}
			}
		}
		if held > 1 {
			return false
		}
	}
	return true
}

func TestExclusiveListsOfAnyLengthLoseNoOptimum(t *testing.T) {
	const perNeed = 8
	statuses := map[solver.Status]int{}
	for seed, r := range brute.Seeds(300) {
		task := tangled(r, perNeed)
		var least []int64
		for choice := range perNeed * perNeed * perNeed {
			var cart []*model.Product
			var total model.Money
			for n := range task.Needs {
				product := &task.Products[n*perNeed+choice%perNeed]
				choice /= perNeed
				cart = append(cart, product)
				total += *product.Price
			}
			if keepsExclusive(task, cart) && (least == nil || int64(total.Number()) < least[0]) {
				least = []int64{int64(total.Number())}
			}
		}
		_, solution, err := Solve(task, false, meter(0))
		require.NoError(t, err)
		require.Equal(t, least, solution.Values, "seed %d", seed)
		statuses[solution.Status]++
	}
	assert.Greater(t, min(statuses[solver.Optimal], statuses[solver.Infeasible]), 20)
}
