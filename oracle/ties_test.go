package oracle_test

import (
	"iter"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/testdata/sample"
)

func outlinesOf(task *model.Task, result *model.Result) (outlines []string) {
	for _, plan := range result.Optima {
		outlines = append(outlines, brute.Outline(task, plan))
	}
	return outlines
}

func TestAllOptimaEqualBruteForce(t *testing.T) {
	forTroubledTasks(t, brute.Scaled(800), func(t *testing.T, truths iter.Seq2[*brute.Truth, brute.Rand]) {
		const most = 60
		sole, tied := 0, 0
		for truth, r := range truths {
			task, shown := truth.Task, brute.Shown{Value: truth.Task}
			result := solved(t, task, oracle.Options{AllOptima: most, NoExplain: true})
			if result.Plan == nil {
				require.Nil(t, result.OptimaComplete, "%v", shown)
				continue
			}
			want, exact := truth.Ties()
			got := outlinesOf(task, result)
			require.Same(t, result.Plan, result.Optima[0])
			require.Subset(t, want, got, "%v", shown)
			switch {
			case !exact:
			case len(want) > most:
				require.Len(t, got, most, "%v", shown)
				require.False(t, *result.OptimaComplete, "%v", shown)
			default:
				require.ElementsMatch(t, want, got, "%v", shown)
				require.True(t, *result.OptimaComplete, "%v", shown)
				sole = sole + 1 - min(1, len(want)-1)
				tied += min(1, len(want)-1)
			}
			cut := solved(t, task, oracle.Options{AllOptima: most, NoExplain: true, WorkLimit: int64(r.Between(1, 300))})
			if exact && cut.OptimaComplete != nil && *cut.OptimaComplete {
				require.Len(t, cut.Optima, len(want), "a limit is no proof: %v", shown)
			}
		}
		assert.Greater(t, sole, brute.Enough(10))
		assert.Greater(t, tied, brute.Enough(10))
	})
}

func TestEndlessTiesAreNeverComplete(t *testing.T) {
	task := parse(t, `
version: 1
id: t
kind: shopping
extras: true
objective: [{minimize: cost}]
needs: [{id: n, where: {id: a}}]
products: [{id: a, price: 5}, {id: gift, price: 0}]`)
	result := solved(t, task, oracle.Options{AllOptima: 5})
	assert.Len(t, result.Optima, 5)
	assert.False(t, *result.OptimaComplete)
}

func TestTiesOfAFullSizedTripPass(t *testing.T) {
	task := sample.Trip(3, sample.Shape{Days: 3, Cities: 1})
	result := solved(t, task, oracle.Options{AllOptima: 4})
	require.Greater(t, len(result.Optima), 1)
	assert.True(t, *result.OptimaComplete)
	grader, err := oracle.NewGrader(task, oracle.Options{})
	require.NoError(t, err)
	for _, plan := range result.Optima {
		grade, err := grader.Grade(t.Context(), &model.Answer{Plan: plan})
		require.NoError(t, err)
		assert.Equal(t, model.Pass, grade.Verdict)
	}
}
