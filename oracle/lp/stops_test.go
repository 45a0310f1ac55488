package lp_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/brute"
)

// Few of brute's trips need a stop. Here most legs touch a lodging, and check-in hours and daily rules make detours pay.
func TestSolverAgreesOnTripsWithStops(t *testing.T) {
	t.Parallel()
	c := newComparison(t)
	for seed, r := range brute.Seeds(brute.Scaled(40)) {
		c.requireAgreement(t, seed, tripWithStops(r))
	}
	c.assertSeen(t, brute.Enough(20), "maximize count", "minimize cost")
}

// Rides to and from a stop must wait for their departures too, and a limit that wants rides makes stops for their own sake.
func TestSolverAgreesOnStopsBesideHoursAndLimits(t *testing.T) {
	t.Parallel()
	c := newComparison(t)
	for seed, r := range brute.Seeds(brute.Scaled(30)) {
		c.requireAgreement(t, seed, tripWithRuledStops(r))
	}
	c.assertSeen(t, brute.Enough(10), "maximize count", "minimize cost")
}

// tripWithRuledStops has transfers now and then, so that chains with hours are compared.
func tripWithRuledStops(r brute.Rand) *model.Task {
	task := tripWithStops(r)
	task.Days.Until = new(task.Start.Time.Add(halfHours(r, 7, 10)))
	task.Activities = task.Activities[:3]
	task.Transfers = task.Daily == nil && r.Chance(40)
	for i := range task.Legs {
		leg := &task.Legs[i]
		leg.Minutes = model.Known(model.Exactly(halfHours(r, 1, 3))) // so that circles are few
		if r.Chance(50) {
			open := task.Start.Time.Add(halfHours(r, -2, 4))
			leg.Hours = &[]model.Window{{Open: open, Close: open.Add(halfHours(r, 2, 14))}}
			leg.Every = brute.Pick(r, nil, new(halfHours(r, 2, 3)))
		}
	}
	rides := model.Number(r.Between(2, 5)) * model.One
	limit := brute.Pick(r,
		model.Limit{Sum: "units", Max: &rides}, model.Limit{Sum: "units", Min: &rides}, model.Limit{Sum: "minutes", Min: new(40 * rides)},
		model.Limit{Sum: "units", Per: "day", Min: new(2 * model.One)}, model.Limit{Distinct: "to", Per: "day", Min: new(2 * model.One)})
	limit.ID = "rides"
	limit.Of = model.Rides
	task.Limits = []model.Limit{limit}
	if limit.Max != nil && r.Chance(50) {
		task.Objective = append(task.Objective, model.Term{Sense: model.Maximize, Name: "limits.rides"})
	}
	return task
}

// The show ends at 26:30, and the only way home is by the inn. The last turn is at 27:00.
func TestNoStopComesAfterTheLastTurn(t *testing.T) {
	t.Parallel()
	const trip = `{"version": 1, "id": "late", "kind": "travel", "days": 2, "start": {"at": "inn"}, "end": {"at": "home"},
		"legs": [{"from": "inn", "to": "show", "minutes": %d, "both_ways": true}, {"from": "inn", "to": "home", "minutes": 10}],
		"lodging": [{"id": "inn"}], "activities": [{"id": "show", "days": [2], "start": "25:30", "minutes": 60}]}`
	for minutes, status := range map[int]string{30: noObjective, 31: infeasible} {
		task, err := model.ParseTask(fmt.Appendf(nil, trip, minutes))
		require.NoError(t, err)
		c := newComparison(t)
		c.requireAgreement(t, 0, task)
		require.Equal(t, 1, c.seen[status], "with %d minutes to the inn", minutes)
	}
}

func halfHours(r brute.Rand, least, most int) model.Duration {
	return model.Duration(r.Between(least, most)) * 30 * model.Minute
}

func tripWithStops(r brute.Rand) *model.Task {
	const morning = model.Time(9 * model.Hour)
	hours := func() model.Window {
		open := morning.Add(halfHours(r, 0, 6))
		return model.Window{Open: open, Close: open.Add(halfHours(r, 1, 8))}
	}
	task := &model.Task{Version: model.Version, ID: "stops", Kind: model.Travel}
	task.Days = &model.Days{Count: r.Between(2, 3), From: new(morning), Until: new(morning.Add(halfHours(r, 8, 14)))}
	task.Start = model.Start{At: "inn0", Time: morning}
	task.End.At = "inn1"
	task.KeepLodging = r.Chance(30)
	join := func(from, to string, percent int) {
		if r.Chance(percent) {
			length := model.Known(model.Exactly(halfHours(r, 0, 3)))
			task.Legs = append(task.Legs, model.Leg{From: from, To: to, Minutes: length, Cost: model.Money(100 * r.IntN(9)), BothWays: true})
		}
	}
	join("inn0", "inn1", 100)
	for i := range 2 {
		inn := model.Lodging{ID: fmt.Sprint("inn", i), Price: model.Money(100 * r.IntN(9))}
		if r.Chance(40) {
			inn.CheckIn = new(hours())
		}
		task.Lodging = append(task.Lodging, inn)
	}
	for i := range 4 {
		a := model.Activity{ID: fmt.Sprint("sight", i), Minutes: model.Known(halfHours(r, 1, 2)), Optional: true}
		a.Tags = brute.Pick(r, []string{"sight"}, []string{"sight"}, nil)
		a.Days = []model.Day{model.DayNumber(brute.Pick(r, 2, r.Between(1, task.Days.Count)))}
		if r.Chance(30) {
			a.Windows = model.Known([]model.Window{hours()})
		}
		home := r.IntN(2)
		join(a.ID, task.Lodging[home].ID, 100)
		join(a.ID, task.Lodging[1-home].ID, 30)
		for _, other := range task.Activities {
			join(a.ID, other.ID, 25)
		}
		task.Activities = append(task.Activities, a)
	}
	if r.Chance(50) {
		addRuleWithRides(r, task, hours())
	}
	task.Objective = []model.Term{{Sense: model.Maximize, Name: model.TermCount}, {Sense: model.Minimize, Name: model.TermCost}}
	return task
}

// addRuleWithRides lets every sight be on any day, as each day needs one.
func addRuleWithRides(r brute.Rand, task *model.Task, hours model.Window) {
	rule := model.DailyRule{ID: "sights", Tag: "sight", Quota: model.Quota{Minutes: halfHours(r, 2, 6)}, WithRides: true}
	if r.Chance(25) {
		rule.Hours = &hours
	}
	task.Daily = []model.DailyRule{rule}
	for i := range task.Activities {
		task.Activities[i].Days = nil
		task.Activities[i].Tags = []string{"sight"}
	}
}
