package check_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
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
