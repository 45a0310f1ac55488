package oracle_test

import (
	"fmt"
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

// denseTown has few and small values on its legs, so that many chains tie, and many just miss.
func denseTown(r brute.Rand) *model.Task {
	const places, unit = 5, 5 * model.Minute
	at := func(units int) *model.Time { return new(model.Time(model.Duration(units) * unit)) }
	task := &model.Task{Version: model.Version, ID: "town", Kind: model.Travel}
	task.Transfers = true
	task.Start.At = "0"
	task.End = model.End{At: brute.Pick(r, "0", "1"), By: at(r.Between(5, 10))}
	for from := range places {
		for to := range from {
			leg := model.Leg{From: fmt.Sprint(from), To: fmt.Sprint(to), BothWays: true, Cost: model.Money(r.Between(0, 2))}
			leg.Minutes = model.Known(model.Exactly(model.Duration(r.Between(1, 3)) * unit))
			if r.Chance(20) {
				leg.Hours = &[]model.Window{{Open: *at(r.Between(0, 3)), Close: *at(9)}}
				leg.Every = new(2 * unit)
			}
			if r.Chance(70) {
				task.Legs = append(task.Legs, leg)
			}
		}
	}
	task.Activities = []model.Activity{{ID: "a", At: "3", FinishBy: at(r.Between(3, 8))}, {ID: "b", At: "4", Start: at(r.Between(2, 7))}}[:r.Between(1, 2)]
	task.Objective = []model.Term{{Sense: model.Minimize, Name: brute.Pick(r, model.TermCost, model.TermTravelMinutes, model.TermFinish)}}
	return task
}

func TestTiedChainsOfLegsEqualBruteForce(t *testing.T) {
	t.Parallel()
	const most = 200
	tied := 0
	for _, r := range brute.Seeds(brute.Scaled(2000)) {
		task := denseTown(r)
		truth := brute.NewTruth(task)
		if truth.Best == nil {
			continue
		}
		if want, exact := truth.Ties(); exact && len(want) <= most {
			result := solved(t, task, oracle.Options{AllOptima: most, NoExplain: true})
			require.ElementsMatch(t, want, outlinesOf(task, result), "%v", brute.Shown{Value: task})
			tied += min(1, len(want)-1)
		}
	}
	assert.Greater(t, tied, brute.Enough(250))
}
