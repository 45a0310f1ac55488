package trips

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// nearTwin costs about what a service does, and differs from it in at most one more respect.
func nearTwin(r brute.Rand, s model.Service, others []model.Service) model.Service {
	s.ID += " twin"
	s.Fare = max(0, s.Tickets()[0].Fare+100*model.Money(r.Between(-1, 1)))
	s.Classes = nil
	other, shift := brute.Pick(r, others...), brute.Pick(r, 30*model.Minute, 3*model.Hour)
	arrival := *s.Arrive
	switch r.IntN(8) {
	case 0:
		s.Mode = other.Mode
	case 1:
		s.Attributes = other.Attributes
	case 2:
		s.Before += shift
	case 3:
		s.After += shift
	case 4:
		s.Depart = new(max(0, s.Depart.Add(-shift)))
	case 5:
		arrival.Max = arrival.Max.Add(shift)
		arrival.Nominal = new(brute.Pick(r, arrival.Min, arrival.Max))
	case 6:
		arrival.Min = max(0, arrival.Min.Add(-30*model.Minute))
		arrival.Nominal = new(brute.Pick(r, arrival.Min, arrival.Max))
	}
	s.Arrive = &arrival
	return s
}

func addNearTwins(r brute.Rand, task *model.Task, count int) {
	stated := slices.Clone(task.Services)
	for _, i := range r.Perm(len(stated))[:min(count, len(stated))] {
		task.Services = slices.Insert(task.Services, r.IntN(len(task.Services)+1), nearTwin(r, stated[i], stated))
	}
}

func countTickets(t *testing.T, task *model.Task, options compiled.Options) (count int) {
	t.Helper()
	trip, err := compiled.Compile(task, nil, task.Objective, solver.NewMeter(t.Context(), solver.Limits{}), options)
	require.NoError(t, err)
	for i := range trip.Anchors {
		if trip.Anchors[i].Ticket != nil {
			count++
		}
	}
	return count
}

func TestDominatedTicketsTakeNoOptimumAway(t *testing.T) {
	t.Parallel()
	dropped := 0
	for seed, r := range brute.Seeds(brute.Scaled(400)) {
		task := brute.Trip(r, r.Between(1, 3))
		addNearTwins(r, task, 2)
		if task.Validate() != nil { // a twin's times may make no sense
			continue
		}
		status := requireOptimum(t, seed, task, randomEffort(r))
		if status == solver.Optimal && countTickets(t, task, compiled.Options{}) < countTickets(t, task, compiled.Options{KeepsTies: true}) {
			dropped++
		}
	}
	assert.Greater(t, dropped, brute.Enough(80))
}

// drawRoundTrip has a free choice among three towns, under limits on its journeys. Each activity rests on one of a
// ticket's times: its departure, its earliest arrival and its latest.
func drawRoundTrip(r brute.Rand) []byte {
	const days, reward = 4, "{maximize: reward}, "
	least := r.Between(1, 3)
	text := fmt.Appendf(nil, `
version: 1
id: round trip
kind: travel
objective: [%s{minimize: cost}]
days: {count: %d}
start: {at: home}
end: {at: home}
cities: [{id: home, places: [home]}, {id: a, places: [a]}, {id: b, places: [b]}, {id: c, places: [c]}]
lodging: [{id: a, price: %d}, {id: b, price: %d}, {id: c, price: %d}]
activities:
  - {id: a, minutes: 60, optional: true, reward: 2, cost: 3, windows: [["11:00", "12:00"]]}
  - {id: b, minutes: 60, optional: true, reward: 1, windows: [["12:30", "13:30"]]}
  - {id: c, minutes: 60, optional: true, reward: 1, tags: [late]}
daily: [{id: late, tag: late, max: 0, arriving: [{before: "13:15", max: 0}, {}]}]
commitment: possible
limits:
  - {id: returns, of: service, per: town, sum: units, max: %d}
  - {id: towns, of: service, where: {town: {not: home}}, sum: units, min: %d, max: %d}
  - {id: cars, of: service, distinct: car, max: %d}
services:
`, brute.Pick(r, "", reward, reward, reward, "{maximize: limits.towns}, "), days,
		r.IntN(20), r.IntN(20), r.IntN(20), brute.Pick(r, 1, 1, 2), least, least+r.IntN(2), r.Between(1, 2))
	add := func(from, to string, day int) {
		if from == to || r.Chance(20) {
			return
		}
		text = fmt.Appendf(text, "  - {id: %s-%s-%d, from: %[1]s, to: %[2]s, days: [%[3]d], depart: 720, arrive: 780, fare: %d, attributes: {town: %[2]s, car: %[5]d}}\n",
			from, to, day, r.IntN(20), brute.Pick(r, 0, 0, 1))
	}
	towns := []string{"a", "b", "c"}
	for _, town := range towns {
		add("home", town, 1)
		add(town, "home", days)
		for _, next := range towns {
			add(town, next, 2)
			add(town, next, 3)
		}
	}
	return text
}

// spellOutReturns gives each town a limit of its own, as brute force has no limits per a field. The search keeps those
// by its states, and the one per town by measures.
func spellOutReturns(task *model.Task) *model.Task {
	spelled := *task
	spelled.Limits = slices.Clone(task.Limits[1:])
	for _, city := range task.Cities {
		own := task.Limits[0]
		own.ID = city.ID
		own.Per = ""
		own.Where = model.Where{"town": {AnyOf: []model.Value{model.Text(city.ID)}}}
		spelled.Limits = append(spelled.Limits, own)
	}
	return &spelled
}

func TestLimitsOnJourneysGiveTheOptimum(t *testing.T) {
	t.Parallel()
	optimal := 0
	for seed, r := range brute.Seeds(brute.Scaled(100)) {
		task, err := model.ParseTask(drawRoundTrip(r))
		require.NoError(t, err, seed)
		addNearTwins(r, task, len(task.Services))
		spelled := spellOutReturns(task)
		best, feasible := brute.Best(spelled)
		for _, form := range []*model.Task{task, spelled} {
			outcome := solveAndCheck(t, form, randomEffort(r), 50_000_000)
			if !feasible {
				require.Equal(t, solver.Infeasible, outcome.Status, seed)
				continue
			}
			require.Equal(t, solver.Optimal, outcome.Status, seed)
			require.Equal(t, brute.Signed(task.Objective, best), outcome.Values, seed)
			optimal++
		}
	}
	assert.Greater(t, optimal, brute.Enough(130))
}
