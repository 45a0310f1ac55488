package oracle_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

func valuesOfTerms(result *model.Result, count int) (values []model.Number) {
	for _, term := range result.Objective[:count] {
		values = append(values, term.Value)
	}
	return values
}

// A frozen step still pays for the soft times that it breaks, so going on from part of an optimum gives that optimum.
func TestSoftTimesAreSolvedAndReplanned(t *testing.T) {
	t.Parallel()
	for _, r := range brute.Seeds(brute.Scaled(600)) {
		task := brute.Travel(r, r.Between(2, 4))
		hard, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
		if err != nil || hard.Plan == nil {
			continue
		}
		brute.SoftenTimes(r, task, hard.Plan, r.Between(2, 4))
		best, err := oracle.Solve(t.Context(), task, oracle.Options{})
		if err != nil {
			require.ErrorAs(t, err, new(*model.Error), "%v", brute.Shown{Value: task}) // an unbounded objective
			continue
		}
		want := brute.NewTruth(task).Best
		require.Equal(t, want, valuesOfTerms(best, len(want)), "%v", brute.Shown{Value: task})

		progress := oracle.Progress{Freeze: r.IntN(len(best.Plan.Steps) + 1)}
		result := replanned(t, task, best, progress)
		require.NotNil(t, result.Plan, "%v", brute.Shown{Value: []any{task, progress}})
		if mayOweAMinToAKeptRide(task, result.Plan, progress.Freeze) {
			continue
		}
		for k, term := range task.Objective {
			if term.Name == model.TermBuffer {
				want = want[:k] // that of a replan counts only the rides to come
				break
			}
		}
		require.Equal(t, want, valuesOfTerms(result, len(want)), "%v", brute.Shown{Value: []any{task, progress}})
	}
}
