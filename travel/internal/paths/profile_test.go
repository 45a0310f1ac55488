package paths

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
)

// The times here are a few ticks, so that every moment can be tried. A trip's day has period of them.
const (
	period     = 24
	placeCount = 4
	longest    = 3 * period
)

func randomLegs(r brute.Rand, isTrip bool) *model.Task {
	task := &model.Task{}
	task.Transfers = r.Chance(80)
	if isTrip {
		task.Days = &model.Days{Length: new(model.Duration(period))}
	}
	for k := range 3 + r.IntN(5) {
		leg := model.Leg{
			ID: fmt.Sprint(k), From: fmt.Sprint(r.IntN(placeCount)), To: fmt.Sprint(r.IntN(placeCount)), BothWays: r.Chance(50),
			Minutes: model.Known(model.Exactly(model.Duration(r.IntN(8)))), Cost: model.Money(r.IntN(3)),
		}
		if r.Chance(70) {
			leg.Hours = &[]model.Window{}
			for range 1 + r.IntN(2) {
				open := model.Time(r.IntN(period + 1))
				hours := model.Window{Open: open, Close: open + model.Time(r.IntN(period))}
				if isTrip && r.Chance(50) {
					hours.Close %= period
				}
				*leg.Hours = append(*leg.Hours, hours)
			}
			if r.Chance(50) {
				leg.Every = new(model.Duration(1 + r.IntN(9)))
			}
		}
		task.Legs = append(task.Legs, leg)
	}
	return task
}

func leavesAt(task *model.Task, leg *model.Leg, at model.Time) bool {
	return leg.Hours == nil || slices.ContainsFunc(*leg.Hours, func(w model.Window) bool {
		if w.Close < w.Open {
			w.Close += period
		}
		for moment := w.Open; moment <= w.Close; moment++ {
			onTheDot := leg.Every == nil || moment.Sub(w.Open)%*leg.Every == 0
			if onTheDot && (moment == at || task.IsTrip() && (moment-at)%period == 0) {
				return true
			}
		}
		return false
	})
}

// arrivalBy waits tick by tick for each leg.
func arrivalBy(task *model.Task, legs []*model.Leg, ready, padding int64) int64 {
	for _, leg := range legs {
		waited := 0
		for ; !leavesAt(task, leg, model.Time(ready)); ready++ {
			if waited++; waited > longest {
				return Never
			}
		}
		ready += int64(leg.Minutes.Value.Max) + padding
	}
	return ready
}

// eachChain visits every way from a place that passes no place twice.
func eachChain(task *model.Task, passed []string, legs []*model.Leg, visit func(to string, legs []*model.Leg)) {
	at := passed[len(passed)-1]
	visit(at, legs)
	for i := range task.Legs {
		leg := &task.Legs[i]
		to := leg.To
		if leg.BothWays && leg.To == at {
			to = leg.From
		} else if leg.From != at {
			continue
		}
		if !slices.Contains(passed, to) && (task.Transfers || legs == nil) {
			eachChain(task, append(slices.Clip(passed), to), append(slices.Clip(legs), leg), visit)
		}
	}
}

func TestTimedPathsArriveAsBruteForceDoesAndNoneIsLost(t *testing.T) {
	timedChains := 0
	for seed, r := range brute.Seeds(300) {
		task := randomLegs(r, r.Chance(50))
		rules := Rules{
			Padding: r.Int64N(2) * r.Int64N(4), Width: 1,
			Weigh: func(leg *model.Leg, _ string, _ model.Duration, weights []int64) bool {
				weights[0] = int64(leg.Cost)
				return true
			},
			Admits: func(*Path) bool { return true },
			Dominates: func(a, b *Path) bool {
				return a.Time <= b.Time && a.Unpadded <= b.Unpadded && a.Weights[0] <= b.Weights[0]
			},
		}
		places := Places{}
		for place := range placeCount {
			places.Of(fmt.Sprint(place))
		}
		table, err := Find(task, places, rules, solver.NewMeter(context.Background(), solver.Limits{}))
		require.NoError(t, err)

		for index := range table.Paths {
			path, legs := &table.Paths[index], table.Legs(int32(index))
			requireRightTimes(t, task, path, legs, rules.Padding, seed)
			if path.IsTimed() && len(legs) > 1 {
				timedChains++
			}
		}
		eachChain(task, []string{"0"}, nil, func(to string, legs []*model.Leg) {
			span := table.Between(0, places[to])
			var cost int64
			for _, leg := range legs {
				cost += int64(leg.Cost)
			}
			for ready := range int64(2 * period) {
				padded, unpadded := arrivalBy(task, legs, ready, rules.Padding), arrivalBy(task, legs, ready, 0)
				isAsGood := func(p Path) bool {
					return p.Weights[0] <= cost && p.Arrival(ready) <= padded && p.UnpaddedArrival(ready) <= unpadded
				}
				require.True(t, padded == Never || slices.ContainsFunc(table.Paths[span.From:span.To], isAsGood), "seed %d, at %d", seed, ready)
			}
		})
	}
	assert.Greater(t, timedChains, 500)
}

func requireRightTimes(t *testing.T, task *model.Task, path *Path, legs []*model.Leg, padding int64, seed uint64) {
	t.Helper()
	for moment := range int64(2 * period) {
		latest := path.LatestDeparture(moment)
		arrivesInTime := latest < 0 || path.Arrival(latest) <= moment
		isLast := path.Arrival(max(0, latest+1)) > moment
		if path.Arrival(moment) != arrivalBy(task, legs, moment, padding) || path.UnpaddedArrival(moment) != arrivalBy(task, legs, moment, 0) || !arrivesInTime || !isLast {
			t.Fatalf("seed %d, at %d: %+v", seed, moment, path.timing)
		}
	}
}
