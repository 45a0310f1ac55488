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

func TestNoOptimumIsThePlanWithLess(t *testing.T) {
	t.Parallel()
	for _, r := range brute.Seeds(brute.Scaled(3000)) {
		task := brute.Travel(r, r.Between(2, 4))
		plan, _, err := solve(task.Flattened(), false, solver.NewMeter(t.Context(), solver.Limits{}), brute.Pick(r, eager, defaultEffort))
		if err != nil || plan == nil {
			continue
		}
		best, _ := brute.Best(task)
		for other := range brute.Candidates(task) {
			if other.Valid && slices.Equal(other.Values, best) {
				require.False(t, hasLess(other.Plan().Steps, plan.Steps), "%v", brute.Shown{Value: []any{task, plan, other.Plan()}})
			}
		}
	}
}

// hasLess reports whether some steps are others without some rides, or without one activity and the rides around it.
func hasLess(steps, others []model.Step) bool {
	same := func(a, b model.Step) bool {
		return fmt.Sprint(a.Activity, a.At, a.Leg, a.Mode, a.From, a.To) == fmt.Sprint(b.Activity, b.At, b.Leg, b.Mode, b.From, b.To)
	}
	for len(steps) > 0 && len(others) > 0 && same(steps[0], others[0]) {
		steps, others = steps[1:], others[1:]
	}
	for len(steps) > 0 && len(others) > 0 && same(steps[len(steps)-1], others[len(others)-1]) {
		steps, others = steps[:len(steps)-1], others[:len(others)-1]
	}
	isRide := func(s model.Step) bool { return s.Activity == "" }
	dropped := len(slices.DeleteFunc(slices.Clone(others), isRide))
	added := len(slices.DeleteFunc(slices.Clone(steps), isRide))
	return added == 0 && (dropped == 1 || dropped == 0 && len(steps) == 0 && len(others) > 0)
}
