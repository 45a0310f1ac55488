package search

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/travel/internal/check"
)

var (
	// eager runs local search and tightens the relaxation before every pass, which a small task would never get to.
	eager = effort{firstWidth: 1, widening: 2, firstCredit: 30_000}
	// eagerBound leaves local search out, which would mostly find the optimum before a bound could cut it off.
	eagerBound = effort{firstWidth: 1, widening: 2, firstCredit: 100_000, localSearchFrom: 1 << 60, greedyFrom: 1 << 24}
	// eagerTables is eagerBound with the relaxation kept on its tables, where the task allows those.
	eagerTables = effort{firstWidth: 1, widening: 2, firstCredit: 100_000, localSearchFrom: 1 << 60, labellingFrom: 1 << 60, greedyFrom: 1 << 24}
	// exhaustive truncates no label in its first pass, so it never makes a relaxation.
	exhaustive = effort{firstWidth: 1 << 24, widening: 2, greedyFrom: 1 << 24}
)

// randomDay keeps transfers out of a large day that limits its rides. Its chains can take minutes to list, and the bounds
// that such days are for do not look inside a path.
func randomDay(r brute.Rand, activities int) *model.Task {
	const large = 6
	task := brute.Travel(r, activities)
	if activities >= large && slices.ContainsFunc(task.Limits, func(l model.Limit) bool { return l.Of == model.Rides }) {
		task.Transfers = false
	}
	return task
}

// solved gives the outcome, once the checker has passed its plan and agreed on the proved values.
func solved(t *testing.T, task *model.Task, e effort, work int64) solver.Outcome {
	t.Helper()
	plan, outcome, err := solve(task.Flattened(), false, solver.NewMeter(context.Background(), solver.Limits{Work: work}), e)
	require.NoError(t, err)
	outcome.Values = outcome.Values[:min(len(outcome.Values), len(task.Objective))]
	if plan != nil {
		inspection := check.New(task).Inspect(plan)
		require.True(t, inspection.Holds(), "%v", brute.Shown{Value: []any{task, plan, inspection}})
		proved := min(outcome.Proved, len(task.Objective))
		require.Equal(t, brute.Signed(task.Objective, inspection.Values)[:proved], outcome.Values[:proved], "%v", brute.Shown{Value: task})
	}
	return outcome
}

// This covers the dominance of paths and of labels, the time windows, the cheap bounds, and the relaxation with its
// multipliers and ng-memory.
func TestEveryEffortEqualsBruteForce(t *testing.T) {
	t.Parallel()
	feasible := 0
	for _, r := range brute.Seeds(3000) {
		task := brute.Travel(r, r.Between(3, 5))
		if Admit(task.Flattened()) != nil {
			continue
		}
		best, ok := brute.Best(task)
		for _, e := range []effort{eager, eagerBound, eagerTables, exhaustive} {
			outcome := solved(t, task, e, 0)
			if !ok {
				require.Equal(t, solver.Infeasible, outcome.Status, "%v", brute.Shown{Value: task})
				continue
			}
			require.Equal(t, solver.Optimal, outcome.Status, "%v", brute.Shown{Value: task})
			require.Equal(t, brute.Signed(task.Objective, best), outcome.Values, "%v", brute.Shown{Value: task})
			feasible++
		}
	}
	assert.Greater(t, feasible, 2000)
}

// Beyond the reach of brute force, the relaxation is held against the search without it, at many work limits.
func TestRelaxationCutsOffNoOptimum(t *testing.T) {
	t.Parallel()
	bounded := 0
	for _, r := range brute.Seeds(500) {
		task := randomDay(r, r.Between(7, 12))
		if Admit(task.Flattened()) != nil {
			continue
		}
		brute.Bind(r, task, exhaustively(t))
		want := solved(t, task, exhaustive, 0)
		for _, work := range []int64{0, int64(r.Between(1, 100)), int64(r.Between(100, 1000)), int64(r.Between(1000, 4000))} {
			switch got := solved(t, task, brute.Pick(r, eager, eagerBound, eagerTables, defaultEffort), work); got.Status {
			case solver.Bounded:
				require.Equal(t, want.Values[:got.Proved], got.Values[:got.Proved], "%v", brute.Shown{Value: task})
				require.LessOrEqual(t, got.Bound, want.Values[got.Proved], "%v", brute.Shown{Value: task})
				bounded++
			case solver.Unknown:
				require.Positive(t, work)
			default:
				require.Equal(t, want, got, "%v", brute.Shown{Value: task})
			}
		}
	}
	assert.Greater(t, bounded, 50)
}

// A table needs visits that take time, which most random tasks lack. Here they all do, and the deadline is just met, so
// that a tick which is rounded the wrong way cuts the optimum off.
func TestTablesCutOffNoOptimum(t *testing.T) {
	t.Parallel()
	for _, r := range brute.Seeds(brute.Scaled(3000)) {
		task := randomDay(r, r.Between(4, 8))
		for i := range task.Activities {
			a := &task.Activities[i]
			a.Minutes = model.Known(a.Minutes.Or(0) + model.Duration(r.Between(3, 12))*model.Minute)
			a.MaxMinutes = nil
			if r.Chance(70) {
				a.Windows = nil // waiting would swallow the error
			}
		}
		plan, _, err := Solve(task.Flattened(), false, solver.NewMeter(t.Context(), solver.Limits{}))
		if err != nil || plan == nil || len(plan.Steps) == 0 {
			continue
		}
		task.End.By = &plan.Steps[len(plan.Steps)-1].End
		require.Equal(t, solved(t, task, exhaustive, 0), solved(t, task, eagerTables, 0), "%v", brute.Shown{Value: task})
	}
}

// exhaustively stands in for brute force on tasks that are too large for that.
func exhaustively(t *testing.T) brute.Solver {
	return func(task *model.Task) (values []model.Number, ok bool) {
		outcome := solved(t, task, exhaustive, 0)
		for k, value := range outcome.Values {
			values = append(values, model.Number(value)*task.Objective[k].Sense.Sign())
		}
		return values, outcome.Status == solver.Optimal
	}
}

func TestLyingMultipliersChangeNoOutcome(t *testing.T) {
	t.Parallel()
	trials := 0
	for seed, r := range brute.Seeds(600) {
		task := randomDay(r, r.Between(6, 10))
		if Admit(task.Flattened()) != nil {
			continue
		}
		brute.Bind(r, task, exhaustively(t))
		lying, liar := brute.Pick(r, eagerBound, eagerTables), brute.NewLiar(r)
		lying.tamper = func(entries []float64) {
			trials++
			liar.Spoil(entries)
		}
		require.Equal(t, solved(t, task, exhaustive, 0), solved(t, task, lying, 0), "%v", brute.Shown{Value: []any{seed, task}})
	}
	assert.Greater(t, trials, 1000)
}

func TestUnknownTermIsAnError(t *testing.T) {
	for _, sense := range []model.Sense{model.Minimize, model.Maximize} {
		task := &model.Task{Version: 1, ID: "odd", Kind: model.Travel, Objective: []model.Term{{Sense: sense, Name: model.TermStores}}}
		task.Start.At = "hotel"
		plan, outcome, err := Solve(task.Flattened(), false, solver.NewMeter(t.Context(), solver.Limits{}))
		require.ErrorContains(t, err, `cannot measure the term "stores"`)
		assert.Nil(t, plan)
		assert.Equal(t, solver.Unknown, outcome.Status)
	}
}

// The stops lie on a line and must be done from the far end back, so the sets span three words.
func TestMoreThanSixtyFourActivities(t *testing.T) {
	const n = 150
	task := &model.Task{Version: 1, ID: "line", Kind: model.Travel, Objective: []model.Term{{Sense: model.Minimize, Name: model.TermFinish}}}
	name := func(i int) string { return model.Number(i).String() }
	task.Start.At, task.Transfers = name(0), true
	for i := 1; i <= n; i++ {
		task.Legs = append(task.Legs, model.Leg{From: name(i - 1), To: name(i), BothWays: true, Minutes: model.Known(model.Exactly(model.Minute))})
		a := model.Activity{ID: name(i), At: name(i), Minutes: model.Known(model.Minute / 2)}
		if i < n {
			a.After = []model.Link{{Activity: name(i + 1)}}
		}
		task.Activities = append(task.Activities, a)
	}
	require.NoError(t, task.Validate())
	outcome := solved(t, task, defaultEffort, 0)
	assert.Equal(t, solver.Optimal, outcome.Status)
	assert.Equal(t, []int64{int64((150 + 149 + 75) * model.One)}, outcome.Values) // out, back to the first, and the stays
}
