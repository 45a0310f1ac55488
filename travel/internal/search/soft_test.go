package search

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/travel/internal/check"
)

// softDay gives a task with some soft times, or nil.
func softDay(t *testing.T, r brute.Rand, activities, conditions int) *model.Task {
	task := randomDay(r, activities)
	if r.Chance(20) { // only these terms make two sets of clocks
		task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermFinish}, {Sense: model.Maximize, Name: model.TermBuffer}}
	}
	if slices.Contains(task.Objective, model.Term{Sense: model.Maximize, Name: model.TermFinish}) {
		return nil
	}
	plan, _, err := Solve(task.Flattened(), false, solver.NewMeter(t.Context(), solver.Limits{}))
	if err != nil || plan == nil {
		return nil
	}
	brute.SoftenTimes(r, task, plan, conditions)
	require.NoError(t, task.Validate())
	return task
}

// checkedValues has the checker pass a plan without the soft conditions that it breaks, and gives its signed values.
func checkedValues(t *testing.T, task *model.Task, plan *model.Plan) []int64 {
	t.Helper()
	broken := check.New(task).Breaches(plan)
	for _, a := range task.Activities {
		if !a.Optional && !slices.ContainsFunc(plan.Steps, func(s model.Step) bool { return s.Activity == a.ID }) {
			broken = append(broken, model.Condition{Kind: model.OnActivity, Owner: a.ID})
		}
	}
	var penalty model.Number
	var drops []model.Edit
	for _, c := range broken {
		require.Contains(t, task.Soft, c.ID(), "%v", brute.Shown{Value: []any{task, plan}})
		penalty += task.Soft[c.ID()]
		drops = append(drops, model.Edit{Condition: c})
	}
	inspection := check.New(task.Edited(drops...)).Inspect(plan)
	require.True(t, inspection.Holds(), "%v", brute.Shown{Value: []any{task, plan, inspection}})
	for k, term := range task.Objective {
		if term.Name == model.TermPenalty {
			inspection.Values[k] = penalty
		}
	}
	return brute.Signed(task.Objective, inspection.Values)
}

// This covers the choice of timings, and their part in dominance, the losses, the relaxation and the local search.
func TestSoftTimesEqualBruteForce(t *testing.T) {
	t.Parallel()
	paying := 0
	for _, r := range brute.Seeds(brute.Scaled(3000)) {
		task := softDay(t, r, r.Between(2, 4), r.Between(2, 5))
		if task == nil {
			continue
		}
		truth := brute.NewTruth(task)
		want := brute.Signed(task.Objective, truth.Best)
		for _, e := range []effort{eager, eagerBound, eagerTables, exhaustive} {
			require.Equal(t, want, softOptimum(t, task, e), "%v", brute.Shown{Value: task})
		}
		if want[slices.IndexFunc(task.Objective, func(term model.Term) bool { return term.Name == model.TermPenalty })] > 0 {
			paying++
		}
		requireTies(t, truth, want)
	}
	assert.Greater(t, paying, brute.Enough(300))
}

func softOptimum(t *testing.T, task *model.Task, e effort) []int64 {
	t.Helper()
	plan, outcome, err := solve(task.Flattened(), false, solver.NewMeter(t.Context(), solver.Limits{}), e)
	require.NoError(t, err)
	require.Equal(t, solver.Optimal, outcome.Status, "%v", brute.Shown{Value: task})
	require.Equal(t, checkedValues(t, task, plan), outcome.Values, "%v", brute.Shown{Value: []any{task, plan}})
	return outcome.Values
}

func requireTies(t *testing.T, truth *brute.Truth, optimum []int64) {
	t.Helper()
	task := truth.Task
	want, exact := truth.Ties()
	if !exact {
		return
	}
	var got []string
	complete := Ties(task.Flattened(), optimum, solver.NewMeter(t.Context(), solver.Limits{}), func(plan *model.Plan) bool {
		require.Equal(t, optimum, checkedValues(t, task, plan), "%v", brute.Shown{Value: []any{task, plan}})
		got = append(got, brute.Outline(task, plan))
		return true
	})
	require.True(t, complete)
	slices.Sort(got)
	slices.Sort(want)
	require.Equal(t, want, slices.Compact(got), "%v", brute.Shown{Value: task})
}

// Beyond the reach of brute force, the relaxation is held against the search without it, and so is a bound at a limit.
func TestRelaxationCutsOffNoSoftOptimum(t *testing.T) {
	t.Parallel()
	for _, r := range brute.Seeds(brute.Scaled(1000)) {
		task := softDay(t, r, r.Between(6, 9), r.Between(6, 14))
		if task == nil {
			continue
		}
		want := softOptimum(t, task, exhaustive)
		for _, e := range []effort{eager, eagerBound, eagerTables} {
			require.Equal(t, want, softOptimum(t, task, e), "%v", brute.Shown{Value: task})
		}
		meter := solver.NewMeter(t.Context(), solver.Limits{Work: int64(r.Between(1, 1000))})
		_, cut, err := solve(task.Flattened(), false, meter, eagerBound)
		require.NoError(t, err)
		require.NotEqual(t, solver.Infeasible, cut.Status)
		if cut.Status == solver.Bounded {
			require.Equal(t, want[:cut.Proved], cut.Values[:cut.Proved], "%v", brute.Shown{Value: task})
			require.LessOrEqual(t, cut.Bound, want[cut.Proved], "%v", brute.Shown{Value: task})
		}
	}
}
