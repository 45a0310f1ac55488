package oracle_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/brute"
)

// TestStress holds everything that is said of a task against brute force. Each seed is one task, so for 200,000:
//
//	PLANORACLE_STRESS=400 go test ./oracle -run TestStress -v -timeout 0
//
// A failure names its seed. PLANORACLE_SEED begins there.
func TestStress(t *testing.T) {
	t.Parallel()
	var seed uint64
	var r brute.Rand
	seen := map[string]int{}
	defer func() {
		for _, what := range slices.Sorted(maps.Keys(seen)) {
			t.Logf("%8d %s", seen[what], what)
		}
		t.Logf("the last seed was %d", seed)
	}()
	for seed, r = range brute.Seeds(brute.Scaled(500)) {
		kind, task := anyTask(t, r)
		requireAllRight(t, brute.NewTruth(task), r, seen)
		for what, holds := range map[string]bool{
			"tasks": true, "tasks: " + kind: true, "with soft conditions": len(task.Soft) > 0,
			"with fixed conditions": len(task.Fixed) > 0, "with unknowns": len(task.Unknowns()) > 0,
		} {
			if holds {
				seen[what]++
			}
		}
	}
	wanted := []string{"optimal", "infeasible", "tasks: trips"}
	if brute.LongRun() {
		wanted = append(wanted, "feasible", "needs_information", "under a limit: bounded")
	}
	for _, what := range wanted {
		assert.Positive(t, seen[what], what)
	}
}

// anyTask draws until a task is admitted. Trips and the largest sizes are rare, as brute force takes longest on them.
func anyTask(t *testing.T, r brute.Rand) (kind string, task *model.Task) {
	t.Helper()
	for task == nil || !admitted(t, task) {
		size := 2
		for size < 5 && r.Chance(85-15*size) {
			size++
		}
		switch share := r.IntN(100); {
		case share < 44:
			kind = "days"
			task = brute.Travel(r, size)
		case share < 88:
			kind = "orders"
			task = brute.Shopping(r, size)
		default:
			kind = "trips"
			task = brute.Trip(r, size)
		}
		if r.Chance(50) && len(task.Activities) < 5 {
			brute.Trouble(r, task)
		}
	}
	return kind, task
}

func requireAllRight(t *testing.T, truth *brute.Truth, r brute.Rand, seen map[string]int) {
	t.Helper()
	result := requireRightResult(t, truth, seen)
	seen[fmt.Sprint("under a limit: ", requireRightUnderLimit(t, truth, 1+r.Int64N(2<<r.IntN(8))).Status)]++
	requireRightGradeOfAQuestion(t, graderOf(t, truth.Task), truth, result, r)
	seen["graded clarifications"]++
	if result.Plan != nil {
		grade := graded(t, truth.Task, &model.Answer{Plan: result.Plan})
		require.Equal(t, model.Pass, grade.Verdict, "%v", brute.Shown{Value: []any{truth.Task, result, grade}})
		seen["graded plans"]++
	}
	if !slices.ContainsFunc(truth.Task.Terms(), isPenalty) {
		seen["graded plans"] += requireRightGrades(t, truth.Task, truth.Best, r, map[model.Layer]int{})
	} else if truth.Task.Kind == model.Shopping && len(truth.Task.Soft) > 0 && truth.Best != nil && r.Chance(30) {
		requireGradesOfSomePlans(t, truth, r)
		seen["graded plans"] += 3
	}
}

func isPenalty(term model.Term) bool { return term.Name == model.TermPenalty }
