package check_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/shopping/internal/check"
	"github.com/planoracle/planoracle/testdata/brute"
)

// Grades never see a task with its unknowns at their best, so the checker is held against brute force here too.
func TestCheckerEqualsBruteForce(t *testing.T) {
	seen := map[bool]int{}
	for _, r := range brute.Seeds(brute.Scaled(1000)) {
		task := brute.Shopping(r, r.Between(2, 4))
		objective := slices.Clone(task.Objective)
		brute.Trouble(r, task)
		task.Objective = objective
		task.Soft = nil
		require.NoError(t, task.Validate(), "%v", brute.Shown{Value: task})
		stated := brute.Shown{Value: task}
		task = task.AtBest(func(model.Lack) bool { return r.Chance(50) })
		tried := map[bool]int{}
		for c := range brute.Candidates(task) {
			tried[c.Valid]++
			if r.IntN(tried[c.Valid]) > 8 {
				continue
			}
			plan := c.Plan()
			in := inspectWithoutLimits(task, plan)
			shown := brute.Shown{Value: []any{plan, in.Checks}}
			require.Equal(t, c.Valid, in.Holds(), "%v %v", stated, shown)
			if len(c.Values) > 0 {
				require.Equal(t, c.Values, in.Values, "%v %v", stated, shown)
			}
			seen[c.Valid]++
		}
	}
	assert.Greater(t, seen[true], brute.Enough(3000))
	assert.Greater(t, seen[false], brute.Enough(3000))
}

// Two needs share many packs, which add up to just what they take, or to an odd one less.
func TestASearchForNeedsIsLeftOpenOnlyAtALimit(t *testing.T) {
	task := &model.Task{Version: model.Version, ID: "packs", Kind: model.Shopping}
	plan := &model.Plan{}
	var all model.Number
	for i := range 40 {
		size := model.Number(2*(10+i)) * model.One
		id := strconv.Itoa(i)
		task.Products = append(task.Products, model.Product{ID: id, Price: new(model.Cent), Attributes: map[string]model.Value{"kg": size.Value()}})
		plan.Items = append(plan.Items, model.Item{Product: id, Quantity: 3})
		all += 3 * size
	}
	inspect := func(first model.Number, steps int) model.Inspection {
		task.Needs = []model.Need{
			{ID: "a", Measure: "kg", Range: &model.QuantityRange{Min: first}},
			{ID: "b", Measure: "kg", Range: &model.QuantityRange{Min: all - first}},
		}
		return check.New(task).Inspect(plan, func() bool {
			steps--
			return steps >= 0
		})
	}
	isOpen := func(c model.Check) bool { return c.Passed == nil }

	even := inspect(3000*model.One, 10_000)
	assert.True(t, even.Holds())
	assert.True(t, slices.ContainsFunc(inspect(3001*model.One, math.MaxInt).Checks, model.Check.Failed))
	cutShort := inspect(3001*model.One, 100).Checks
	assert.True(t, slices.ContainsFunc(cutShort, isOpen))
	assert.False(t, slices.ContainsFunc(cutShort, model.Check.Failed))
}
