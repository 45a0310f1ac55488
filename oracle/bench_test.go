package oracle_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

func suite(b *testing.B, name string) (tasks []*model.Task) {
	b.Helper()
	file, err := os.Open("../../shared/cases/" + name + ".jsonl")
	if err != nil {
		b.Skip("the suites are not beside this checkout:", err)
	}
	defer func() { require.NoError(b, file.Close()) }()
	for record, err := range model.Records(name, file) {
		require.NoError(b, err)
		task, err := record.Task()
		require.NoError(b, err)
		tasks = append(tasks, task)
	}
	return tasks
}

// tightened is the task with its budget 5% under the least cost, or its deadline 30 minutes before the earliest
// finish; or nil if it has no plan to begin with.
func tightened(b *testing.B, task *model.Task, term model.TermName) *model.Task {
	b.Helper()
	t := *task
	t.Objective = []model.Term{{Sense: model.Minimize, Name: term}}
	result, err := oracle.Solve(b.Context(), &t, oracle.Options{NoExplain: true})
	require.NoError(b, err)
	if result.Plan == nil {
		return nil
	}
	t.Objective = task.Objective
	if term == model.TermCost {
		t.Budget.Max = new(*result.Plan.Total * 95 / 100)
	} else {
		t.End.By = new(result.Plan.Steps[len(result.Plan.Steps)-1].End.Add(-30 * model.Minute))
	}
	return &t
}

// timed solves each task, and gives the times.
func timed(b *testing.B, tasks []*model.Task, noExplain bool, check func(*model.Result)) (times []time.Duration) {
	b.Helper()
	for _, task := range tasks {
		began := time.Now()
		result, err := oracle.Solve(b.Context(), task, oracle.Options{TimeLimit: 10 * time.Second, NoExplain: noExplain})
		times = append(times, time.Since(began))
		require.NoError(b, err)
		check(result)
	}
	return times
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}

// BenchmarkExplain compares explaining an infeasible task with solving the suite that it was made from.
func BenchmarkExplain(b *testing.B) {
	for _, c := range []struct {
		suite string
		term  model.TermName
	}{{"travel-usual", model.TermCost}, {"travel-usual", model.TermFinish}, {"shopping-usual", model.TermCost}} {
		b.Run(c.suite+"/"+string(c.term), func(b *testing.B) {
			var infeasible []*model.Task
			all := suite(b, c.suite)
			for _, task := range all {
				if tight := tightened(b, task, c.term); tight != nil && (tight.Budget.Max == nil || *tight.Budget.Max > 0) {
					infeasible = append(infeasible, tight)
				}
			}
			var solving, explaining []time.Duration
			for b.Loop() {
				solving = append(solving, timed(b, all, true, func(*model.Result) {})...)
				explaining = append(explaining, timed(b, infeasible, false, func(result *model.Result) {
					require.Equal(b, model.Infeasible, result.Status, result.Task)
					require.True(b, *result.ExplanationComplete, result.Task)
				})...)
			}
			b.ReportMetric(median(explaining)/median(solving), "median-ratio")
			b.ReportMetric(median(explaining), "median-ms")
			b.ReportMetric(slices.Max(explaining).Seconds()*1000, "slowest-ms")
			b.ReportMetric(float64(len(infeasible)), "tasks")
		})
	}
}

// BenchmarkOverfull explains trips with more required sights than their days hold.
func BenchmarkOverfull(b *testing.B) {
	for name, meals := range map[string]int{"sights": 0, "meals": 10} {
		b.Run(name, func(b *testing.B) {
			var tasks []*model.Task
			for _, r := range brute.Seeds(10) {
				tasks = append(tasks, overfullTrip(b, r, r.Between(19, 22), meals))
			}
			var times []time.Duration
			cut := 0
			for b.Loop() {
				times = append(times, timed(b, tasks, false, func(result *model.Result) {
					if result.Plan == nil && (result.ExplanationComplete == nil || !*result.ExplanationComplete) {
						cut++
					}
				})...)
			}
			b.ReportMetric(median(times), "median-ms")
			b.ReportMetric(slices.Max(times).Seconds()*1000, "slowest-ms")
			b.ReportMetric(float64(cut)/float64(b.N), "cut-short")
		})
	}
}

// BenchmarkGrade reads and grades answers whose references are solved: the optimum, and the same without its last part.
func BenchmarkGrade(b *testing.B) {
	for _, name := range []string{"travel-usual", "shopping-usual"} {
		b.Run(name, func(b *testing.B) {
			var graders []*oracle.Grader
			var answers [][]byte
			for _, task := range suite(b, name) {
				result, err := oracle.Solve(b.Context(), task, oracle.Options{NoExplain: true})
				require.NoError(b, err)
				if result.Plan == nil {
					continue
				}
				grader, err := oracle.NewGrader(task, oracle.Options{})
				require.NoError(b, err)
				short := *result.Plan
				short.Steps = short.Steps[:max(0, len(short.Steps)-2)]
				short.Items = short.Items[:max(0, len(short.Items)-1)]
				for _, plan := range []*model.Plan{result.Plan, &short} {
					answer := &model.Answer{Task: task.ID, Plan: plan}
					_, err = grader.Grade(b.Context(), answer)
					require.NoError(b, err)
					graders = append(graders, grader)
					answers = append(answers, []byte(brute.Shown{Value: answer}.String()))
				}
			}
			for i := 0; b.Loop(); i = (i + 1) % len(answers) {
				if _, err := graders[i].Grade(b.Context(), model.ParseAnswer(answers[i])); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "answers/s")
		})
	}
}
