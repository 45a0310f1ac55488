package oracle_test

import (
	"crypto/sha256"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

func solved(t *testing.T, task *model.Task, options oracle.Options) *model.Result {
	t.Helper()
	result, err := oracle.Solve(t.Context(), task, options)
	require.NoError(t, err, "%v", brute.Shown{Value: task})
	return result
}

// explanations has results by their tasks' JSON, as several tests draw the same troubled tasks.
var explanations sync.Map

// explained solves a task without limits, unless another test has. The result must not be changed.
func explained(t *testing.T, task *model.Task) *model.Result {
	t.Helper()
	key, err := json.Marshal(task)
	require.NoError(t, err)
	if known, ok := explanations.Load(sha256.Sum256(key)); ok {
		return known.(*model.Result)
	}
	result := solved(t, task, oracle.Options{})
	if brute.Stress() <= 1 { // a longer run would fill the memory
		explanations.Store(sha256.Sum256(key), result)
	}
	return result
}

// forTroubledTasks gives tasks with fixed and soft conditions and with unknowns, and the truth about them.
func forTroubledTasks(t *testing.T, count int, test func(t *testing.T, truths iter.Seq2[*brute.Truth, brute.Rand])) {
	t.Helper()
	forEachKind(t, count, func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		test(t, func(yield func(*brute.Truth, brute.Rand) bool) {
			for task, r := range tasks {
				brute.Trouble(r, task)
				// Brute force can take a minute over the subsets of a larger one's conditions.
				isSmall := len(task.Activities) < 4 || len(task.Activities) < 5 && (!task.IsTrip() || task.Limits == nil)
				if isSmall && admitted(t, task) && !yield(brute.NewTruth(task), r) {
					return
				}
			}
		})
	})
}

func TestExplanationsEqualBruteForce(t *testing.T) {
	forTroubledTasks(t, brute.Scaled(1200), func(t *testing.T, truths iter.Seq2[*brute.Truth, brute.Rand]) {
		seen := map[string]int{}
		for truth := range truths {
			requireRightResult(t, truth, seen)
		}
		for _, kind := range []string{"needs_information", "infeasible", "moved"} {
			assert.Greater(t, seen[kind], brute.Enough(20), kind)
		}
		if brute.LongRun() { // the short run has too few trips for one with a repair of several changes
			assert.Greater(t, seen["larger"], 20)
		}
	})
}

// requireRightResult holds the status, and the optimum or the explanation, against the truth.
func requireRightResult(t *testing.T, truth *brute.Truth, seen map[string]int) *model.Result {
	t.Helper()
	result := explained(t, truth.Task)
	shown := brute.Shown{Value: []any{truth.Task, result}}
	require.Equal(t, truth.Status, result.Status, "%v", shown)
	seen[string(result.Status)]++
	switch result.Status {
	case model.NeedsInformation:
		require.True(t, truth.IsLeastMissing(result.Missing), "%v", shown)
		require.Len(t, result.Questions, len(result.Missing))
	case model.Infeasible:
		require.True(t, truth.IsConflict(result.Conflict), "%v", shown)
		require.Len(t, result.Questions, 1+len(result.Repairs))
		requireRightRepairs(t, truth, result, seen)
	default:
		require.Equal(t, truth.Best, valuesOf(result), "%v", shown)
		return result
	}
	require.True(t, *result.ExplanationComplete, "%v", shown)
	for _, question := range result.Questions {
		require.True(t, strings.HasSuffix(question, "?"), question)
		for _, c := range truth.Task.Conditions() {
			require.NotContains(t, question, c.ID())
		}
	}
	return result
}

func requireRightRepairs(t *testing.T, truth *brute.Truth, result *model.Result, seen map[string]int) {
	t.Helper()
	shown := brute.Shown{Value: []any{truth.Task, result}}
	var single []model.ConditionID
	larger, givenUp := map[string]bool{}, false
	for _, repair := range result.Repairs {
		var edits []model.Edit
		var ids []model.ConditionID
		for _, change := range repair.Changes {
			edit, err := truth.Task.Edit(change) // refuses what is fixed
			require.NoError(t, err)
			edits = append(edits, edit)
			ids = append(ids, change.Condition)
			if edit.To != nil {
				seen["moved"]++
			}
		}
		require.Empty(t, truth.FaultOfRepair(edits), "%v in %v", brute.Shown{Value: repair}, shown)
		again := solved(t, truth.Task, oracle.Options{Relax: repair.Changes, NoExplain: true})
		require.NotEqual(t, model.Infeasible, again.Status, "%v", shown)
		if len(ids) > 1 {
			larger[brute.Shown{Value: ids}.String()] = true
			seen["larger"]++
			continue
		}
		whole := slices.Contains([]model.ConditionKind{model.OnNeed, model.OnActivity, model.OnWish, model.OnDaily}, edits[0].Kind)
		require.True(t, len(larger) == 0 && (whole || !givenUp), "the order of %v", shown)
		single = append(single, ids[0])
		givenUp = whole
	}
	require.ElementsMatch(t, truth.LoneRepairs(), single, "%v", shown)
	require.Len(t, larger, len(result.Repairs)-len(single), "no repair is listed twice: %v", shown)
	if len(larger) < 3 && len(truth.Conditions) <= 9 {
		require.Len(t, larger, truth.CountLargerRepairs(), "%v", shown)
	}
}

func TestALimitCutsOnlyTheExplanation(t *testing.T) {
	forTroubledTasks(t, brute.Scaled(500), func(t *testing.T, truths iter.Seq2[*brute.Truth, brute.Rand]) {
		cut := 0
		for truth, r := range truths {
			if result := requireRightUnderLimit(t, truth, int64(r.Between(1, 60))); result.ExplanationComplete != nil && !*result.ExplanationComplete {
				cut++
			}
		}
		assert.Greater(t, cut, brute.Enough(15))
	})
}

// requireRightUnderLimit lets a result say less than the truth, but nothing else.
func requireRightUnderLimit(t *testing.T, truth *brute.Truth, limit int64) *model.Result {
	t.Helper()
	result := solved(t, truth.Task, oracle.Options{WorkLimit: limit})
	shown := brute.Shown{Value: []any{limit, truth.Task, result}}
	if result.Status == model.Unknown {
		return result
	}
	if result.Status == model.Bounded {
		require.Equal(t, model.Optimal, truth.Status, "%v", shown)
		requireEncloses(t, truth.Task, result, truth.Best)
		return result
	}
	require.Equal(t, truth.Status, result.Status, "%v", shown)
	require.Equal(t, truth.Best, valuesOf(result), "%v", shown)
	require.True(t, result.Conflict == nil || truth.IsConflict(result.Conflict), "%v", shown)
	require.True(t, result.Missing == nil || truth.AllowsWith(result.Missing), "%v", shown)
	for _, repair := range result.Repairs {
		var edits []model.Edit
		for _, change := range repair.Changes {
			edit, err := truth.Task.Edit(change)
			require.NoError(t, err)
			edits = append(edits, edit)
		}
		if repair.Rough { // it must only give a plan
			require.False(t, *result.ExplanationComplete, "%v", shown)
			require.Len(t, result.Repairs, 1, "%v", shown)
			anyPlan := *truth.Task // without a deadline or a budget, its objective may be unbounded
			anyPlan.Objective = nil
			again := solved(t, &anyPlan, oracle.Options{Relax: repair.Changes, NoExplain: true})
			require.NotEqual(t, model.Infeasible, again.Status, "%v", shown)
			continue
		}
		require.Empty(t, truth.FaultOfRepair(edits), "%v", shown)
	}
	if result.Conflict != nil && len(result.Repairs) == 0 { // a repair comes before the conflict
		require.Empty(t, explained(t, truth.Task).Repairs, "%v", shown)
	}
	return result
}

func TestSoftConditionsEqualBruteForce(t *testing.T) {
	forTroubledTasks(t, brute.Scaled(2500), func(t *testing.T, truths iter.Seq2[*brute.Truth, brute.Rand]) {
		broken, bounded := 0, 0
		for truth, r := range truths {
			if len(truth.Task.Soft) == 0 || truth.Best == nil {
				continue
			}
			result := explained(t, truth.Task)
			require.Equal(t, truth.Best, valuesOf(result), "%v", brute.Shown{Value: truth.Task})
			var weights model.Number
			for _, b := range result.Broken {
				weights += b.Weight
				broken++
			}
			require.True(t, slices.ContainsFunc(result.Objective, func(v model.TermValue) bool { return v.Name == model.TermPenalty && v.Value == weights }))

			if truth.Task.Kind == model.Shopping && r.Chance(30) {
				requireGradesOfSomePlans(t, truth, r)
			}

			if requireRightUnderLimit(t, truth, int64(r.Between(1, 40))).Status == model.Bounded {
				bounded++
			}
		}
		assert.Greater(t, broken, brute.Enough(25))
		assert.Greater(t, bounded, brute.Enough(10))
	})
}

// requireGradesOfSomePlans holds the penalty of any cart, not only the best, against the lightest way to pay for it.
func requireGradesOfSomePlans(t *testing.T, truth *brute.Truth, r brute.Rand) {
	t.Helper()
	penalties := truth.Penalties()
	plans := slices.Sorted(maps.Keys(penalties))
	grader := graderOf(t, truth.Task)
	for range 3 {
		plan := brute.Pick(r, plans...)
		grade := gradedBy(t, grader, truth.Task, model.ParseAnswer([]byte(`{"plan":`+plan+"}")))
		var weights model.Number
		for _, b := range grade.Broken {
			weights += b.Weight
		}
		require.True(t, grade.Feasible, "%s %v", plan, brute.Shown{Value: truth.Task})
		require.Equal(t, penalties[plan], weights, "%s %v", plan, brute.Shown{Value: truth.Task})
	}
}

func graded(t *testing.T, task *model.Task, answer *model.Answer) *model.Grade {
	t.Helper()
	grade, err := oracle.Grade(t.Context(), task, answer, oracle.Options{})
	require.NoError(t, err, "%v", brute.Shown{Value: []any{task, answer}})
	return grade
}

// graderOf solves the task only once for all its answers.
func graderOf(t *testing.T, task *model.Task) *oracle.Grader {
	t.Helper()
	grader, err := oracle.NewGrader(task, oracle.Options{})
	require.NoError(t, err, "%v", brute.Shown{Value: task})
	return grader
}

func gradedBy(t *testing.T, grader *oracle.Grader, task *model.Task, answer *model.Answer) *model.Grade {
	t.Helper()
	grade, err := grader.Grade(t.Context(), answer)
	require.NoError(t, err, "%v", brute.Shown{Value: []any{task, answer}})
	return grade
}

func TestClarificationsAreGradedAsByBruteForce(t *testing.T) {
	forTroubledTasks(t, brute.Scaled(1200), func(t *testing.T, truths iter.Seq2[*brute.Truth, brute.Rand]) {
		passed := map[model.Status]int{}
		for truth, r := range truths {
			result := explained(t, truth.Task)
			grader := graderOf(t, truth.Task)
			for range 8 {
				if requireRightGradeOfAQuestion(t, grader, truth, result, r) {
					passed[truth.Status]++
				}
			}
		}
		assert.Subset(t, []model.Status{model.Infeasible, model.NeedsInformation}, slices.Collect(maps.Keys(passed)))
		if brute.LongRun() { // few tasks need information
			assert.Positive(t, passed[model.NeedsInformation])
		}
		assert.Greater(t, passed[model.Infeasible], brute.Enough(120))
	})
}

// requireRightGradeOfAQuestion grades a random clarification near the result's own, and reports whether it passed.
func requireRightGradeOfAQuestion(t *testing.T, grader *oracle.Grader, truth *brute.Truth, result *model.Result, r brute.Rand) bool {
	t.Helper()
	c := &model.Clarification{Conditions: []model.ConditionID{}}
	for _, condition := range truth.Task.Conditions() {
		if inConflict := slices.Contains(result.Conflict, condition.ID()); inConflict && r.Chance(70) || r.Chance(8) {
			c.Conditions = append(c.Conditions, condition.ID())
		}
	}
	for _, lack := range truth.Task.Unknowns() {
		if r.Chance(50) {
			c.Missing = append(c.Missing, lack.ID)
		}
	}
	switch hedges := r.Chance(15); {
	case hedges:
	case truth.Status == model.NeedsInformation:
		c.Conditions = nil
	default:
		c.Missing = nil
	}
	grade, err := grader.Grade(t.Context(), &model.Answer{Clarification: c})
	require.NoError(t, err, "%v", brute.Shown{Value: []any{truth.Task, c}})
	require.Equal(t, truth.AsksRightly(c), grade.Verdict == model.Pass, "%v", brute.Shown{Value: []any{truth.Task, c, grade}})
	require.Equal(t, truth.Status, *grade.TaskStatus)
	if grade.Verdict != model.Pass {
		require.Equal(t, model.LayerDecision, *grade.Failure)
	}
	return grade.Verdict == model.Pass
}
