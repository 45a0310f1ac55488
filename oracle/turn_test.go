package oracle_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

// overnight has one train from A to B, and asks for one night at a lodging in either.
func overnight(t *testing.T, commitment model.Commitment, nightIn, train string) *model.Task {
	t.Helper()
	return parse(t, fmt.Sprintf(`
version: 1
id: overnight
kind: travel
objective: [{minimize: cost}]
commitment: %s
days: 2
start: {at: A}
end: {at: B}
cities: [{id: A, places: [A]}, {id: B, places: [B]}]
lodging: [{id: A, price: 10}, {id: B, price: 20}]
wishes: [{id: bed, some: lodging, where: {id: %s}}]
services: [{id: train, from: A, to: B, fare: 1, %s}]
`, commitment, nightIn, train))
}

// The turn is at 03:00. A night at a lodging needs the party to be there at that moment, which it can be if it boards
// or gets off exactly then. That goes by the latest arrival, whatever the commitment.
func TestANightBesideAServiceAtTheTurn(t *testing.T) {
	for _, c := range []struct {
		nightIn, train string
		want           model.Status
	}{
		{"A", "days: [2], depart: 2:59, arrive: 6:00", model.Infeasible},
		{"A", "days: [2], depart: 3:00, arrive: 6:00", model.Optimal},
		{"A", "days: [1], depart: 27:00, arrive: 30:00", model.Optimal},
		{"A", "days: [2], depart: 3:29, before: 30, arrive: 6:00", model.Infeasible},
		{"A", "days: [2], depart: 3:30, before: 30, arrive: 6:00", model.Optimal},
		{"B", "days: [1], depart: 22:00, arrive: 3:00", model.Optimal},
		{"B", "days: [1], depart: 22:00, arrive: 3:01", model.Infeasible},
		{"B", "days: [1], depart: 22:00, arrive: 2:30, after: 30", model.Optimal},
		{"B", "days: [1], depart: 22:00, arrive: 2:31, after: 30", model.Infeasible},
		{"B", "days: [1], depart: 22:00, arrive: {min: 23:00, nominal: 23:30, max: 27:00}", model.Optimal},
		{"B", "days: [1], depart: 22:00, arrive: {min: 23:00, nominal: 23:30, max: 27:01}", model.Infeasible},
	} {
		for _, commitment := range []model.Commitment{model.Robust, model.Nominal, model.Possible} {
			task := overnight(t, commitment, c.nightIn, c.train)
			assert.Equal(t, c.want, solved(t, task, oracle.Options{NoExplain: true}).Status, "%v %v", c, commitment)
			task.Wishes = nil // the night on board is free
			assert.Equal(t, "1", solved(t, task, oracle.Options{}).Objective[0].Value.String(), "%v %v", c, commitment)
		}
	}
}

func TestNoNightFollowsTheLastDay(t *testing.T) {
	for commitment, finish := range map[model.Commitment]model.Number{model.Possible: 23 * 60, model.Nominal: 23*60 + 30, model.Robust: 28 * 60} {
		task := parse(t, fmt.Sprintf(`--- {version: 1, id: t, kind: travel, days: 1, commitment: %s, start: {at: H}, end: {at: A}, objective: [{minimize: finish}],
services: [{id: S, from: H, to: A, depart: "20:00", arrive: {min: "23:00", nominal: "23:30", max: "28:00"}}]}`, commitment))
		assert.Equal(t, finish*model.One, solved(t, task, oracle.Options{}).Objective[0].Value, commitment)
	}
}

func TestOnlyALodgingOfTheDayIsAStop(t *testing.T) {
	task := parse(t, `
version: 1
id: stop
kind: travel
days: 2
start: {at: A, time: 9:00}
end: {at: inn}
lodging: [{id: inn, check_in: [9:10, 9:20]}, {id: other}]
activities: [{id: B, minutes: 30}]
matrices: [{both_ways: true, places: [A, inn, other, park, B], minutes: [[], [5], [5, 5], [5, 5, 5], [null, 5, 5, 5]]}]
`)
	for _, c := range []struct {
		by, leaves string
		failed     []string
	}{
		{"inn", "9:10", nil},
		{"inn", "9:09", []string{"check_in"}},
		{"other", "9:10", []string{"check_in", "connections"}},
		{"park", "9:10", []string{"check_in", "connections"}},
	} {
		failed, _ := failedChecks(t, task, fmt.Sprintf(`{steps: [{to: %s, start: 9:00, end: 9:05}, {to: B, start: %s, end: 9:15},
{activity: B, start: 9:15, end: 9:45}, {to: inn, start: 9:45, end: 9:50}, {lodging: inn, start: 9:50, end: 9:00}]}`, c.by, c.leaves))
		assert.Equal(t, c.failed, failed, c)
	}
}

func TestAFreeMomentAtTheLodgingWillDoForItsCheckIn(t *testing.T) {
	const trip = `
version: 1
id: talk
kind: travel
days: 2
start: {at: inn, time: %s}
end: {at: inn}
lodging: [{id: inn, check_in: [14:00, 17:00]}]
activities: [{id: talk, at: inn, minutes: 240, days: [1], start: %[1]s}]
`
	for _, c := range []struct {
		start, end string
		want       model.Verdict
	}{{"13:59", "17:59", model.Fail}, {"14:00", "18:00", model.Pass}, {"17:00", "21:00", model.Pass}, {"17:01", "21:01", model.Fail}} {
		task := parse(t, fmt.Sprintf(trip, c.start))
		_, grade := failedChecks(t, task, fmt.Sprintf("{steps: [{activity: talk, start: %s, end: %s}, {lodging: inn, start: %[2]s, end: 9:00}]}", c.start, c.end))
		assert.Equal(t, c.want, grade.Verdict, c)
		assert.Equal(t, c.want == model.Pass, solved(t, task, oracle.Options{NoExplain: true}).Plan != nil, c)
	}
}

// unstated leaves out each stop that lies between two rides.
func unstated(plan *model.Plan) *model.Plan {
	short := &model.Plan{}
	for i, step := range plan.Steps {
		isBetweenRides := 0 < i && i < len(plan.Steps)-1 && plan.Steps[i-1].IsRide() && plan.Steps[i+1].IsRide()
		if step.Lodging == "" || !isBetweenRides || plan.Steps[i+1].Day > step.Day {
			short.Steps = append(short.Steps, step)
		}
	}
	return short
}

// withoutStops leaves out every step at a lodging that is no night.
func withoutStops(plan *model.Plan) *model.Plan {
	short := &model.Plan{Steps: []model.Step{}}
	for i, step := range plan.Steps {
		if step.Lodging == "" || i+1 == len(plan.Steps) || plan.Steps[i+1].Day > step.Day {
			short.Steps = append(short.Steps, step)
		}
	}
	return short
}

// The grader reports an internal error for a feasible plan that beats the optimum, or for one to an infeasible task.
func TestNoUnstatedStopBeatsTheSearch(t *testing.T) {
	t.Parallel()
	feasible := 0
	for _, r := range brute.Seeds(brute.Scaled(300)) {
		task := brute.Trip(r, r.Between(3, 4))
		task.Objective = append(task.Objective[:0], model.Term{Sense: model.Minimize, Name: model.TermCost})
		grader, err := oracle.NewGrader(task, oracle.Options{})
		require.NoError(t, err)
		loose := task.Edited()
		loose.Lodging = slices.Clone(task.Lodging)
		for i := range loose.Lodging {
			loose.Lodging[i].CheckIn = nil
		}
		left := 30
		for c := range brute.Candidates(loose) {
			if !c.Valid {
				continue
			}
			grade, err := grader.Grade(t.Context(), &model.Answer{Plan: withoutStops(c.Plan())})
			require.NoError(t, err, "%v", brute.Shown{Value: []any{task, c.Plan()}})
			if grade.Feasible {
				feasible++
			}
			left--
			if left == 0 {
				break
			}
		}
	}
	assert.Greater(t, feasible, brute.Enough(500))
}

func TestAStopNeedNotBeStated(t *testing.T) {
	t.Parallel()
	compared := 0
	for _, r := range brute.Seeds(300) {
		task := brute.Trip(r, r.Between(3, 4))
		grader, err := oracle.NewGrader(task, oracle.Options{})
		require.NoError(t, err)
		left := 20
		for c := range brute.Candidates(task) {
			stated := c.Plan()
			plan := unstated(stated)
			if !c.Valid || slices.Equal(plan.Steps, stated.Steps) {
				continue
			}
			grade, err := grader.Grade(t.Context(), &model.Answer{Plan: plan})
			require.NoError(t, err)
			require.True(t, grade.Feasible, "%v", brute.Shown{Value: []any{task, plan, grade}})
			for k, gap := range grade.Optimality.Terms {
				require.Equal(t, c.Values[k], gap.Value, "%v", brute.Shown{Value: []any{task, plan}})
			}
			compared++
			left--
			if left == 0 {
				break
			}
		}
	}
	assert.Greater(t, compared, 20)
}
