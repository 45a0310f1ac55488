package oracle_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

const evening = `
version: 1
id: evening
kind: travel
start: {at: hall, time: 9:00}
legs: [{from: hall, to: club, minutes: 30, both_ways: true}, {from: hall, to: coast, minutes: 960}]
activities:
  - {id: a, minutes: 60, optional: true}
  - {id: b, minutes: 60, optional: true}
  - {id: drink, at: club, minutes: 60, optional: true}
  - {id: concert, at: hall, minutes: 180, optional: true}
  - {id: vigil, minutes: 840, optional: true}
  - {id: dance, at: club, minutes: 60, start: "25:00", optional: true}
`

func TestTimesPastMidnight(t *testing.T) {
	task := parse(t, evening)
	for _, c := range []struct {
		why, steps string
		failed     []string
	}{
		{"an end", "{activity: concert, start: 22:00, end: 1:00}", nil},
		{"an end at midnight", "{activity: concert, start: 21:00, end: 0:00}", nil},
		{"later steps", "{activity: concert, start: 22:00, end: 1:00}, {to: club, start: 1:00, end: 1:30}, {activity: drink, start: 1:30, end: 2:30}", nil},
		{"a wait over midnight", "{activity: a, start: 22:00, end: 23:00}, {activity: b, start: 0:30, end: 1:30}", nil},
		{"both spellings", "{activity: concert, start: 22:00, end: 25:00}, {activity: a, start: 1:00, end: 26:00}", nil},
		{"the next afternoon", "{activity: concert, start: 22:00, end: 1:00}, {activity: a, start: 14:00, end: 15:00}", nil},
		{"more than half a day in one step", "{activity: vigil, start: 20:00, end: 10:00}", nil},
		{"a long ride", "{to: coast, start: 10:00, end: 2:00}", nil},
		{"an appointment that is only tomorrow", "{to: club, start: 0:30, end: 1:00}, {activity: dance, start: 1:00, end: 2:00}", nil},
		{"a ride that is stated long", "{to: club, start: 9:00, end: 23:00}, {activity: drink, start: 9:30, end: 10:30}", nil},
		{"just over half a day back", "{activity: a, start: 21:00, end: 22:00}, {activity: b, start: 9:59, end: 10:59}", nil},
		{"an overlap with a long step", "{activity: vigil, start: 9:00, end: 23:00}, {activity: a, start: 9:30, end: 10:30}", []string{"connections"}},
		{"an overlap with one that passes midnight", "{activity: vigil, start: 11:00, end: 1:00}, {activity: a, start: 11:30, end: 12:30}", []string{"connections"}},
		{"steps out of order", "{activity: a, start: 9:00, end: 10:00}, {activity: concert, start: 20:30, end: 23:30}, {activity: b, start: 10:00, end: 11:00}", []string{"connections"}},
		{"half a day back", "{activity: a, start: 21:00, end: 22:00}, {activity: b, start: 10:00, end: 11:00}", []string{"connections"}},
		{"an overlap in the morning", "{activity: a, start: 9:00, end: 10:00}, {activity: b, start: 9:30, end: 10:30}", []string{"connections"}},
		{"an overlap before midnight", "{activity: concert, start: 22:00, end: 1:00}, {activity: a, start: 23:00, end: 0:00}", []string{"connections"}},
		{"an overlap after midnight", "{activity: concert, start: 22:00, end: 1:00}, {activity: a, start: 0:59, end: 1:59}", []string{"connections"}},
		{"an early start", "{activity: a, start: 8:00, end: 9:00}", []string{"start.time"}},
		{"a ride whose times are swapped", "{to: club, start: 10:00, end: 9:30}", []string{"rides"}},
	} {
		failed, _ := failedChecks(t, task, "{steps: ["+c.steps+"]}")
		assert.Equal(t, c.failed, failed, c.why)
	}
}

func TestSmallHoursThatOnlyTomorrowFits(t *testing.T) {
	task := parse(t, strings.Replace(evening, "time: 9:00", "time: 0:00", 1))
	failed, _ := failedChecks(t, task, "{steps: [{activity: dance, start: 1:00, end: 2:00}]}")
	assert.Empty(t, failed)
}

func TestNowMayBePastMidnight(t *testing.T) {
	task := parse(t, strings.Replace(evening, `start: "25:00", optional: true`, `start: "25:00"`, 1))
	old := model.ParseAnswer([]byte("plan: {steps: [{activity: concert, start: 21:00, end: 0:00}, {to: club, start: 0:30, end: 1:00}, {activity: dance, start: 1:00, end: 2:00}]}"))
	for minutes, want := range map[model.Duration]model.Status{30: model.Feasible, 31: model.Infeasible} {
		result, err := oracle.Replan(t.Context(), task, &model.Result{Plan: old.Plan}, oracle.Progress{Done: 1, Now: model.Time(minutes * model.Minute)}, oracle.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, result.Status, minutes)
	}
}

// postponed moves every time of a single day, so that its plans pass midnight.
func postponed(task *model.Task, by model.Duration) {
	times := []*model.Time{&task.Start.Time, task.End.By}
	for _, a := range task.Activities {
		times = append(times, a.Start, a.FinishBy)
		for w := range a.Windows.Or(nil) {
			times = append(times, &a.Windows.Value[w].Open, &a.Windows.Value[w].Close)
		}
	}
	for _, time := range times {
		if time != nil {
			*time = time.Add(by)
		}
	}
}

func onTheClock(plan *model.Plan) *model.Plan {
	const day = model.Time(24 * model.Hour)
	written := &model.Plan{Steps: slices.Clone(plan.Steps)}
	for i := range written.Steps {
		written.Steps[i].Start %= day
		written.Steps[i].End %= day
	}
	return written
}

func TestAPlanOnTheClockGetsTheSameGradeAndReplan(t *testing.T) {
	t.Parallel()
	wrapped := 0
	for _, r := range brute.Seeds(600) {
		task := brute.Travel(r, r.Between(2, 4))
		postponed(task, model.Duration(r.Between(14*60, 15*60+30))*model.Minute)
		if !admitted(t, task) {
			continue
		}
		result := solved(t, task, oracle.Options{NoExplain: true})
		if result.Plan == nil || slices.Equal(onTheClock(result.Plan).Steps, result.Plan.Steps) {
			continue
		}
		wrapped++
		plan := onTheClock(result.Plan)
		shown := brute.Shown{Value: []any{task, plan}}
		require.Equal(t, graded(t, task, &model.Answer{Plan: result.Plan}), graded(t, task, &model.Answer{Plan: plan}), "%v", shown)

		progress := oracle.Progress{Done: r.IntN(len(plan.Steps) + 1)}
		want, err := oracle.Replan(t.Context(), task, &model.Result{Plan: result.Plan}, progress, oracle.Options{})
		require.NoError(t, err, "%v", shown)
		got, err := oracle.Replan(t.Context(), task, &model.Result{Plan: plan}, progress, oracle.Options{})
		require.NoError(t, err, "%v", shown)
		require.Equal(t, want.Objective, got.Objective, "%v", shown)
		require.Equal(t, onTheClock(want.Plan), onTheClock(got.Plan), "%v", shown)
		require.Equal(t, plan.Steps[:progress.Done], got.Plan.Steps[:progress.Done], "%v", shown)
	}
	assert.Greater(t, wrapped, 80)
}
