package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
)

// With a few steps for each question, tiny tasks need many rounds. A limit on the whole then cuts some of them short.
func TestPuttingQuestionsOffProvesNothing(t *testing.T) {
	t.Parallel()
	var rounds, larger, cut int
	for _, r := range brute.Seeds(brute.Scaled(2000)) {
		task := brute.Pick(r, brute.Travel, brute.Trip, brute.Shopping)(r, r.Between(2, 3))
		brute.Trouble(r, task)
		if task.Validate() != nil || domain.Of(task).Admit(task) != nil {
			continue
		}
		truth := brute.NewTruth(task)
		if truth.Status != model.Infeasible {
			continue
		}
		limits := solver.Limits{Work: brute.Pick(r, 0, 0, 1+r.Int64N(500))}
		q := newInquiry(task, solver.NewMeter(t.Context(), limits))
		steps := schedule{first: 1 + r.Int64N(8), second: r.Int64N(12)}
		result := &model.Result{}
		q.findConflict(result, steps)
		shown := brute.Shown{Value: []any{task, result}}
		require.NoError(t, q.err, "%v", shown)
		require.True(t, result.Conflict == nil || truth.IsConflict(result.Conflict), "%v", shown)
		singles, several := requireLeastRepairs(t, truth, result)
		if !*result.ExplanationComplete {
			require.NotZero(t, limits.Work, "%v", shown)
			cut++
			continue
		}
		require.NotNil(t, result.Conflict, "%v", shown)
		require.ElementsMatch(t, truth.LoneRepairs(), singles, "%v", shown)
		if len(truth.Conditions) <= mostToCount {
			require.Equal(t, min(largerRepairs, truth.CountLargerRepairs()), several, "%v", shown)
		}
		larger += several
		if q.pace.steps != steps.first {
			rounds++
		}
	}
	assert.Greater(t, rounds, brute.Enough(130))
	assert.Greater(t, larger, brute.Enough(30))
	assert.Greater(t, cut, brute.Enough(20))
}

func TestAMoveThatWasPutOffIsAskedAgain(t *testing.T) {
	task, err := model.ParseTask([]byte(`
version: 1
id: late
kind: travel
start: {at: park, time: 9:00}
activities: [{id: park, minutes: 60, finish_by: 9:30}]`))
	require.NoError(t, err)
	q := newInquiry(task, domain.Unlimited())
	shorter := model.Edit{Condition: model.Condition{Kind: model.OnMinutes, Owner: "park"}, To: new(30 * model.One)}
	q.pace = pace{steps: quickSteps} // it has no patience
	require.False(t, q.hasPlanWith(nil, shorter))
	q.pace = pace{}
	require.True(t, q.hasPlanWith(nil, shorter))
}

// mostToCount is how many conditions brute force can try every set of.
const mostToCount = 9

// requireLeastRepairs gives the conditions of the repairs of one change, and counts the others.
func requireLeastRepairs(t *testing.T, truth *brute.Truth, result *model.Result) (singles []model.ConditionID, several int) {
	t.Helper()
	shown := brute.Shown{Value: []any{truth.Task, result}}
	listed := map[string]bool{}
	for _, repair := range result.Repairs {
		if repair.Rough {
			require.False(t, *result.ExplanationComplete, "%v", shown)
			continue
		}
		require.False(t, listed[repair.Question], "%v", shown)
		listed[repair.Question] = true
		var edits []model.Edit
		for _, change := range repair.Changes {
			edit, err := truth.Task.Edit(change)
			require.NoError(t, err)
			edits = append(edits, edit)
		}
		require.Empty(t, truth.FaultOfRepair(edits), "%v", shown)
		if len(edits) == 1 {
			singles = append(singles, edits[0].ID())
		} else {
			several++
		}
	}
	return singles, several
}
