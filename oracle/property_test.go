package oracle_test

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

var decks = map[string]*brute.Deck{"travel": deckOf(brute.Travel), "trip": deckOf(brute.Trip), "shopping": deckOf(brute.Shopping)}

func deckOf(random func(brute.Rand, int) *model.Task) *brute.Deck {
	return brute.NewDeck(func(r brute.Rand) *model.Task { return random(r, r.Between(2, 5)) })
}

// forEachKind runs a test on count random tasks of each kind that brute force can solve.
func forEachKind(t *testing.T, count int, test func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand])) {
	t.Helper()
	for kind, deck := range decks {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			test(t, func(yield func(*model.Task, brute.Rand) bool) {
				for task, r := range deck.Tasks(count / map[bool]int{true: 4, false: 1}[kind == "trip"]) { // they take longest
					if admitted(t, task) && !yield(task, r) {
						return
					}
				}
			})
		})
	}
}

// admitted passes over the random tasks whose objective is refused.
func admitted(t *testing.T, task *model.Task) bool {
	t.Helper()
	_, err := oracle.NewGrader(task, oracle.Options{})
	fault, refused := errors.AsType[*model.Error](err)
	if refused && (strings.Contains(fault.Cause, "unbounded") || strings.Contains(fault.Cause, "beside buffer")) {
		return false
	}
	require.NoError(t, err, "%v", brute.Shown{Value: task})
	return true
}

func valuesOf(result *model.Result) (values []model.Number) {
	for _, term := range result.Objective {
		values = append(values, term.Value)
	}
	return values
}

func TestSolveEqualsBruteForce(t *testing.T) {
	forEachKind(t, brute.Scaled(4000), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		statuses := map[model.Status]int{}
		for task := range tasks {
			result, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
			require.NoError(t, err, "%v", brute.Shown{Value: task})
			best, feasible := brute.Best(task)
			want := model.Optimal
			if !feasible {
				want = model.Infeasible
			} else if len(task.Objective) == 0 {
				want = model.Feasible
			}
			require.Equal(t, want, result.Status, "%v", brute.Shown{Value: task})
			require.Equal(t, best, valuesOf(result), "%v", brute.Shown{Value: task})
			statuses[want]++
		}
		for _, status := range []model.Status{model.Optimal, model.Feasible, model.Infeasible} {
			assert.Greater(t, statuses[status], brute.Enough(30), status)
		}
	})
}

func TestEveryWorkLimitEnclosesTheOptimum(t *testing.T) {
	forEachKind(t, brute.Scaled(1200), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		bounded := 0
		for task := range tasks {
			best, feasible := brute.Best(task)
			bounded += requireEveryLimitEncloses(t, task, best, feasible, 4)
		}
		assert.Greater(t, bounded, brute.Enough(10))
	})
}

// Random tasks seldom have plans whose values are one apart, so they miss a bound that is too strong by one. Knapsacks of
// small whole numbers have many: a day is filled with minutes, and a trip spends a budget.
func TestKnapsacksLoseNoOptimumByOne(t *testing.T) {
	for name, c := range map[string]struct{ head, activity string }{
		"day":  {"start: {at: inn}\nend: {by: %d}", "minutes: %d"},
		"trip": {"days: {count: 1}\ncities: [{id: Town, places: [inn]}]\nstart: {at: inn}\nend: {at: inn}\nbudget: {max: %d}", "minutes: 10, cost: %d"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, r := range brute.Seeds(25) {
				room := r.Between(10, 30)
				text := "version: 1\nid: t\nkind: travel\nobjective: [{maximize: reward}]\n" + fmt.Sprintf(c.head, room) + "\nactivities:\n"
				most := make([]int, room+1) // the best reward within each room
				for i := range r.Between(4, 6) {
					size := r.Between(3, 12)
					reward := size + brute.Pick(r, 0, 0, 1)
					text += fmt.Sprintf("  - {id: a%d, at: inn, optional: true, reward: %d, "+c.activity+"}\n", i, reward, size)
					for left := room; left >= size; left-- {
						most[left] = max(most[left], most[left-size]+reward)
					}
				}
				requireEveryLimitEncloses(t, parse(t, text), []model.Number{model.Number(most[room]) * model.One}, true, 4)
			}
		})
	}
}

// requireEveryLimitEncloses raises the work limit by one part in steps until there is a proof, and counts the bounded results.
func requireEveryLimitEncloses(t *testing.T, task *model.Task, best []model.Number, feasible bool, steps int64) (bounded int) {
	t.Helper()
	for limit := int64(1); ; limit += 1 + limit/steps {
		result, err := oracle.Solve(t.Context(), task, oracle.Options{WorkLimit: limit, NoExplain: true})
		require.NoError(t, err, "limit %d of %v", limit, brute.Shown{Value: task})
		if result.Status == model.Unknown {
			continue
		}
		require.Equal(t, feasible, result.Status != model.Infeasible, "limit %d of %v", limit, brute.Shown{Value: task})
		requireEncloses(t, task, result, best)
		if result.Status != model.Bounded {
			require.Equal(t, best, valuesOf(result), "limit %d of %v", limit, brute.Shown{Value: task})
			return bounded
		}
		bounded++
	}
}

// requireEncloses holds each stated bound, and the plan, against the optimum.
func requireEncloses(t *testing.T, task *model.Task, result *model.Result, best []model.Number) {
	t.Helper()
	require.GreaterOrEqual(t, brute.Compare(task.Terms(), valuesOf(result), best), 0, "%v", brute.Shown{Value: task})
	for k, term := range result.Objective {
		if sign := term.Sense.Sign(); term.Bound != nil {
			require.LessOrEqual(t, *term.Bound*sign, best[k]*sign, "%v", brute.Shown{Value: task})
		}
	}
}

// The checker must agree with brute force on every kind of plan, and the verdict with the comparison of their values.
func TestGradeEqualsBruteForce(t *testing.T) {
	forEachKind(t, brute.Scaled(1000), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		failures := map[model.Layer]int{}
		for task, r := range tasks {
			best, _ := brute.Best(task)
			requireRightGrades(t, task, best, r, failures)
		}
		for _, layer := range []model.Layer{model.LayerLocal, model.LayerGlobal, model.LayerObjective} {
			assert.Greater(t, failures[layer], brute.Enough(100), layer)
		}
	})
}

// requireRightGrades grades a sample of the plans, valid or not, of a task without soft conditions, and counts them.
func requireRightGrades(t *testing.T, task *model.Task, best []model.Number, r brute.Rand, failures map[model.Layer]int) (count int) {
	t.Helper()
	grader, err := oracle.NewGrader(task, oracle.Options{})
	require.NoError(t, err)
	seen, checks := map[bool]int{}, 0
	for c := range brute.Candidates(task) {
		seen[c.Valid]++
		if r.IntN(seen[c.Valid]) > 6 {
			continue
		}
		plan := c.Plan()
		shown := brute.Shown{Value: []any{task, plan}}
		grade, err := grader.Grade(t.Context(), &model.Answer{Plan: plan})
		require.NoError(t, err, "%v", shown)
		require.Equal(t, c.Valid, grade.Feasible, "%v %v", shown, brute.Shown{Value: grade})
		require.Equal(t, c.Valid && slices.Equal(c.Values, best), grade.Verdict == model.Pass, "%v", shown)
		for k, gap := range grade.Optimality.Terms {
			require.Equal(t, c.Values[k], gap.Value, "%v", shown)
		}
		require.Contains(t, []int{0, len(grade.Checks)}, checks, "the task alone sets the checks: %v", shown)
		checks = len(grade.Checks)
		if grade.Failure != nil {
			failures[*grade.Failure]++
		}
		count++
	}
	return count
}

// A cart that names no groups must be judged as the best of all the carts that do.
func TestOmittedGroupsGetTheBestChoice(t *testing.T) {
	compared := 0
	for _, r := range brute.Seeds(brute.Scaled(500)) {
		task := brute.Shopping(r, 4)
		task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}
		grader, err := oracle.NewGrader(task, oracle.Options{})
		require.NoError(t, err)
		plans := map[string]*model.Plan{}
		best := map[string]model.Number{}
		for c := range brute.Candidates(task) {
			plan := withoutGroups(c.Plan())
			key := brute.Shown{Value: plan}.String()
			if plan.Coupons != nil && (plans[key] != nil || len(plans) < 60) {
				plans[key] = plan
				if cost, ok := best[key]; c.Valid && (!ok || c.Values[0] < cost) {
					best[key] = c.Values[0]
				}
			}
		}
		for key, plan := range plans {
			grade, err := grader.Grade(t.Context(), &model.Answer{Plan: plan})
			require.NoError(t, err)
			cost, valid := best[key]
			require.Equal(t, valid, grade.Feasible, "%s %v", key, brute.Shown{Value: task})
			if valid {
				require.Equal(t, cost, grade.Optimality.Terms[0].Value, "%s %v", key, brute.Shown{Value: task})
				compared++
			}
		}
	}
	assert.Greater(t, compared, brute.Enough(1000))
}

func withoutGroups(plan *model.Plan) *model.Plan {
	var merged []model.CouponUse
	for _, use := range plan.Coupons {
		if last := len(merged) - 1; last >= 0 && merged[last].Coupon == use.Coupon {
			merged[last].Count += use.Count
		} else {
			merged = append(merged, model.CouponUse{Coupon: use.Coupon, Count: use.Count})
		}
	}
	plan.Coupons = merged
	return plan
}
