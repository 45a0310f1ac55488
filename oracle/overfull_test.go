package oracle_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

// overfullTrip has three days in one city, which hold about fourteen of its required sights. With restaurants, each day
// has its meals too.
func overfullTrip(tb testing.TB, r brute.Rand, sights, restaurants int) *model.Task {
	tb.Helper()
	places := []string{"station", "inn", "hotel"}
	var activities, legs []string
	for i := range sights {
		places = append(places, fmt.Sprint("s", i))
		activities = append(activities, fmt.Sprintf("{id: s%d, minutes: %d, windows: [[9:00, %d:00]]}",
			i, brute.Pick(r, 60, 90, 120, 180), brute.Pick(r, 17, 18, 18, 21)))
	}
	for i := range restaurants {
		activities = append(activities, fmt.Sprintf("{id: m%d, at: s%d, tags: [meal], optional: true, minutes: 60, windows: [[11:00, 22:00]]}",
			i, r.IntN(sights)))
	}
	var x, y []float64
	for i := range places {
		x = append(x, float64(r.IntN(20)))
		y = append(y, float64(r.IntN(20)))
		for j := range i {
			minutes := 5 + int(math.Hypot(x[i]-x[j], y[i]-y[j]))
			legs = append(legs, fmt.Sprintf("{from: %s, to: %s, minutes: %d, both_ways: true}", places[i], places[j], minutes))
		}
	}
	text := fmt.Sprintf(`
version: 1
id: overfull
kind: travel
days: {count: 3, from: 8:30, until: 22:00}
start: {at: station, time: 11:00}
end: {at: station, by: 18:00}
fixed: [start.time, end.by]
lodging: [{id: inn, price: 70}, {id: hotel, price: 120}]
cities: [{id: City, places: [%s]}]
activities: [%s]
legs: [%s]
`, strings.Join(places, ", "), strings.Join(activities, ", "), strings.Join(legs, ", "))
	if restaurants > 0 {
		text += "daily: [{id: meals, tag: meal, min: 2, max: 2, min_gap: 180}]"
	}
	task, err := model.ParseTask([]byte(text))
	require.NoError(tb, err)
	return task
}

func TestAnOverfullTripIsExplained(t *testing.T) {
	t.Parallel()
	const ample, scant = 10_000_000, 30_000
	for seed, r := range brute.Seeds(brute.Scaled(10)) {
		task := overfullTrip(t, r, 24, 0)
		for _, limit := range []int64{ample, scant} {
			result := solved(t, task, oracle.Options{WorkLimit: limit})
			require.Equal(t, model.Infeasible, result.Status, seed)
			require.True(t, limit == scant || *result.ExplanationComplete, seed)
			require.NotEmpty(t, result.Repairs, seed)
			repaired := solved(t, task, oracle.Options{Relax: result.Repairs[0].Changes, NoExplain: true})
			require.NotNil(t, repaired.Plan, seed)
		}
	}
}
