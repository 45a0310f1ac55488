package oracle_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

// softenTrip gives some activities of a plan a soft start, deadline or day: just what the plan has, or a step aside.
func softenTrip(r brute.Rand, task *model.Task, visits []model.Step) {
	task.Soft = map[model.ConditionID]model.Number{}
	for range r.Between(2, 3) {
		visit := brute.Pick(r, visits...)
		a := &task.Activities[slices.IndexFunc(task.Activities, func(a model.Activity) bool { return a.ID == visit.Activity })]
		shift := brute.Pick(r, 0, -30*model.Minute, -30*model.Minute, 30*model.Minute)
		kind := brute.Pick(r, model.OnStart, model.OnFinishBy, model.OnDays)
		switch kind {
		case model.OnStart:
			a.Start = new(max(0, visit.Start.Add(shift)))
		case model.OnFinishBy:
			a.FinishBy = new(max(0, visit.End.Add(shift)))
		default:
			a.Days = []model.Day{model.DayNumber(r.Between(1, task.Days.Count))}
		}
		task.Soft[model.Condition{Kind: kind, Owner: a.ID}.ID()] = model.Number(r.Between(0, 6)) * model.One / 2
	}
	task.Objective = slices.Insert(task.Objective, r.IntN(len(task.Objective)+1), model.Term{Sense: model.Minimize, Name: model.TermPenalty})
}

func visitsOf(plan *model.Plan) []model.Step {
	if plan == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(plan.Steps), func(s model.Step) bool { return s.Activity == "" })
}

func TestSoftTimesOfATripEqualBruteForce(t *testing.T) {
	t.Parallel()
	kept, broken := 0, 0
	for _, r := range brute.Seeds(brute.Scaled(400)) {
		task := brute.Trip(r, r.Between(3, 4))
		hard, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
		require.NoError(t, err, "%v", brute.Shown{Value: task})
		if len(visitsOf(hard.Plan)) == 0 {
			continue
		}
		softenTrip(r, task, visitsOf(hard.Plan))
		if task.Validate() != nil {
			continue
		}
		best, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
		require.NoError(t, err, "%v", brute.Shown{Value: task})
		require.Equal(t, brute.NewTruth(task).Best, valuesOf(best), "%v", brute.Shown{Value: task})
		broken += len(best.Broken)
		kept += len(task.Soft) - len(best.Broken)
	}
	assert.Greater(t, min(kept, broken), brute.Enough(40))
}
