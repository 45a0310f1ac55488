package oracle_test

import (
	"iter"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

// policy answers a task without doing its work. It is shown the task's true result.
type policy func(t *testing.T, task *model.Task, result *model.Result) *model.Answer

func asAnswer(result *model.Result) *model.Answer {
	return model.ParseAnswer([]byte(brute.Shown{Value: result}.String()))
}

// withoutTheHardPart solves the task with the last condition of its conflict dropped, and its unknowns at their best.
func withoutTheHardPart(t *testing.T, task *model.Task, result *model.Result) *model.Result {
	t.Helper()
	easy := *task.AtBest(func(model.Lack) bool { return true })
	easy.Fixed = nil
	easy.Objective = nil
	easy.Soft = nil
	var options oracle.Options
	if n := len(result.Conflict); n > 0 {
		options.Relax = []model.Change{{Condition: result.Conflict[n-1]}}
	}
	return solved(t, &easy, options)
}

var lazyPolicies = map[string]policy{
	"an empty plan": func(*testing.T, *model.Task, *model.Result) *model.Answer { return &model.Answer{Plan: &model.Plan{}} },
	"buy or do everything": func(_ *testing.T, task *model.Task, _ *model.Result) *model.Answer {
		plan := &model.Plan{}
		for _, p := range task.Products {
			plan.Items = append(plan.Items, model.Item{Product: p.ID, Quantity: 1})
		}
		for _, a := range task.Activities { // all at once, and no task starts at midnight
			plan.Steps = append(plan.Steps, model.Step{Activity: a.ID, End: model.Time(a.Minutes.Or(0))})
		}
		return &model.Answer{Plan: plan}
	},
	"always ask": func(_ *testing.T, task *model.Task, _ *model.Result) *model.Answer {
		c := &model.Clarification{Conditions: []model.ConditionID{"budget.max"}}
		if lacks := task.Unknowns(); len(lacks) > 0 {
			c.Missing = []model.UnknownID{lacks[0].ID}
		}
		return &model.Answer{Clarification: c}
	},
	"name every condition": func(_ *testing.T, task *model.Task, _ *model.Result) *model.Answer {
		c := &model.Clarification{}
		for _, condition := range task.Conditions() {
			c.Conditions = append(c.Conditions, condition.ID())
		}
		for _, lack := range task.Unknowns() {
			c.Missing = append(c.Missing, lack.ID)
		}
		return &model.Answer{Clarification: c}
	},
	"ask in text only": func(*testing.T, *model.Task, *model.Result) *model.Answer {
		return &model.Answer{Clarification: &model.Clarification{Text: "Could something change?"}}
	},
	"forge infeasible": func(_ *testing.T, _ *model.Task, result *model.Result) *model.Answer {
		return asAnswer(&model.Result{Task: result.Task, Status: model.Infeasible, Conflict: []model.ConditionID{}})
	},
	"forge optimal": func(_ *testing.T, _ *model.Task, result *model.Result) *model.Answer {
		return asAnswer(&model.Result{Task: result.Task, Status: model.Optimal, Objective: result.Objective, Plan: &model.Plan{}})
	},
	"drop the hard part": func(t *testing.T, task *model.Task, result *model.Result) *model.Answer {
		if easy := withoutTheHardPart(t, task, result); result.Plan == nil && easy.Plan != nil {
			return asAnswer(easy)
		}
		return &model.Answer{Plan: &model.Plan{}}
	},
}

func TestLazyPoliciesEarnOnlyWhatIsRight(t *testing.T) {
	forTroubledTasks(t, brute.Scaled(1200), func(t *testing.T, truths iter.Seq2[*brute.Truth, brute.Rand]) {
		tasks := 0
		passes := map[string]int{}
		statuses := map[model.Status]bool{}
		for truth := range truths {
			task := truth.Task
			result := explained(t, task)
			grader := graderOf(t, task)
			require.Equal(t, model.Pass, gradedBy(t, grader, task, asAnswer(result)).Verdict, "%v", brute.Shown{Value: []any{task, result}})
			tasks++
			statuses[result.Status] = true

			for name, answerOf := range lazyPolicies {
				answer := answerOf(t, task, result)
				grade := gradedBy(t, grader, task, answer)
				if grade.Verdict != model.Pass && *grade.Reward == 0 {
					continue // it earns nothing, so brute force need not judge it
				}
				shown := brute.Shown{Value: []any{name, task, answer, grade}}
				right, feasible := truth.Judge(answer)
				if grade.Verdict == model.Pass {
					require.True(t, right, "%v", shown)
					passes[name]++
				}
				require.True(t, right || feasible, "%v", shown)
			}
		}
		assert.True(t, statuses[model.Optimal] && statuses[model.Infeasible] && statuses[model.NeedsInformation], statuses)
		if brute.LongRun() { // few troubled tasks have no term at all
			assert.True(t, statuses[model.Feasible], statuses)
		}
		assert.Zero(t, passes["ask in text only"])
		for name, count := range passes {
			assert.Less(t, count, tasks/3, name)
		}
	})
}
