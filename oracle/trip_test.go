package oracle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/testdata/sample"
)

// Day 1 is a Sunday.
const visit = `
version: 1
id: visit
kind: travel
objective: [{minimize: cost}]
party: {people: 5}
days: {count: 2, first: 2027-05-16, from: 8:00, until: 22:00}
start: {at: home}
end: {at: home}
cities: [{id: Home, places: [home], utc_offset: +1}, {id: Town, nights: 1, utc_offset: "+02:00"}]
services:
  - {id: out, mode: train, from: home, to: station, days: [sunday], depart: 9:00, arrive: {min: 12:00, max: 12:30}, after: 10,
     classes: [{class: first, fare: 20, seats: 4}, {class: second, fare: 10}]}
  - {id: back, number: N9, from: station, to: home, depart: 23:00, arrive: 6:00, before: 30, days: [2], fare: 10}
lodging:
  - {id: inn, price: 50, capacity: 2, check_in: [15:00, 20:00], attributes: {stars: 3}}
  - {id: hostel, at: museum, price: 9, attributes: {stars: 1}}
activities:
  - {id: museum, minutes: 60, closed: [monday], cost: 2}
  - {id: lunch, at: museum, minutes: 60, cost: 4, tags: [meal], optional: true}
  - {id: tea, at: museum, minutes: 30, cost: 4, tags: [meal], optional: true}
daily: [{id: meals, tag: meal, min_gap: 120, arriving: [{before: 15:00, min: 1}]}]
wishes: [{id: comfort, every: lodging, where: {stars: {gte: 3}}}]
matrices:
  - {city: Town, mode: taxi, capacity: 4, both_ways: true, places: [station, inn, museum], minutes: [[], [20], [20, 20]], cost: [[], [3], [3, 3]]}
`

var visitSteps = []string{
	"{service: out, class: second, start: 9:00, end: 12:00}",
	"{to: museum, start: 12:40, end: 13:00}",
	"{activity: lunch, start: 13:00, end: 14:00}",
	"{activity: museum, start: 14:00, end: 15:00}",
	"{to: inn, start: 15:00, end: 15:20}",
	"{lodging: inn, start: 15:40, end: 9:00}",
	"{to: station, day: 2, start: 22:00, end: 22:20}",
	"{service: back, day: 2, start: 23:00, end: 6:00}",
}

func TestEachFaultOfATripFailsAtItsLayer(t *testing.T) {
	task := parse(t, visit)
	for _, c := range []struct {
		why string
		// The steps from one up to another are replaced.
		from, to int
		with     string
		layer    model.Layer
		failed   []string
	}{
		{"the plan as it is", 0, 0, "", "", nil},
		{"a morning's check-out", 6, 6, "{lodging: inn, day: 2, start: 9:00, end: 9:10}", "", nil},
		{"an arrival on the departure's clock", 7, 8, "{service: back, day: 2, start: 23:00, end: 30:00}", "", nil},
		{"times counted from the first midnight", 6, 8, "{to: station, start: 46:00, end: 46:20}, {service: back, start: 47:00, end: 54:00}", "", nil},
		{"a later day as timetables mark it, and a service by its number", 7, 8, "{service: N9, day: 2, start: 23:00, end: 06:00+1}", "", nil},
		{"an invented departure", 0, 1, "{service: out, class: second, start: 10:00, end: 12:00}", model.LayerInformation, []string{"timetable"}},
		{"an invented arrival", 0, 1, "{service: out, class: second, start: 9:00, end: 11:00}", model.LayerInformation, []string{"timetable"}},
		{"a day on which it does not run", 7, 8, "{service: back, day: 3, start: 23:00, end: 6:00}", model.LayerInformation, []string{"timetable"}},
		{"a wrong station", 7, 8, "{service: back, from: inn, day: 2, start: 23:00, end: 6:00}", model.LayerInformation, []string{"timetable"}},
		{"no class, where there are two", 0, 1, "{service: out, start: 9:00, end: 12:00}", model.LayerInformation, []string{"names", "capacity"}},
		{"too few seats", 0, 1, "{service: out, class: first, start: 9:00, end: 12:00}", model.LayerLocal, []string{"capacity"}},
		{"a ride that counts on an early arrival", 1, 2, "{to: museum, start: 12:10, end: 12:30}", model.LayerGlobal, []string{"connections"}},
		{"a ride left out", 1, 2, "", model.LayerGlobal, []string{"connections"}},
		{"a ride passed off as a visit", 4, 5, "{activity: inn, start: 15:00, end: 15:20}", model.LayerInformation, []string{"names", "connections"}},
		{"a visit passed off as a ride", 3, 4, "{to: museum, start: 14:00, end: 15:00}", model.LayerInformation, []string{"names", "activities.museum"}},
		{"a night that is not paid for", 5, 6, "", model.LayerGlobal, []string{"nights", "cities.Town.nights"}},
		{"a stop where no night is paid for", 4, 4, "{lodging: hostel, start: 15:00, end: 15:00}", model.LayerGlobal, []string{"nights"}},
		{"a lodging that is not wished for", 4, 6, "{lodging: hostel, start: 15:00, end: 9:00}", model.LayerLocal, []string{"wishes.comfort"}},
		{"bags left before the check-in, which costs a ride more", 1, 5, "{to: inn, start: 12:40, end: 13:00}, {lodging: inn, start: 13:00, end: 13:00}, {to: museum, start: 13:00, end: 13:20}, " +
			"{activity: lunch, start: 13:20, end: 14:20}, {activity: museum, start: 14:20, end: 15:20}, {to: inn, start: 15:20, end: 15:40}", model.LayerObjective, nil},
		{"a late check-in", 5, 6, "{lodging: inn, start: 20:01, end: 9:00}", model.LayerLocal, []string{"check_in"}},
		{"no journey home", 7, 8, "", model.LayerGlobal, []string{"end.at"}},
		{"too late for the train", 6, 7, "{to: station, day: 2, start: 22:11, end: 22:31}", model.LayerGlobal, []string{"connections"}},
		{"no meal after an early arrival", 2, 3, "", model.LayerGlobal, []string{"daily.meals"}},
		{"meals too close", 4, 6, "{activity: tea, start: 15:00, end: 15:30}, {to: inn, start: 15:30, end: 15:50}, {lodging: inn, start: 16:00, end: 9:00}", model.LayerGlobal, []string{"daily.meals.min_gap"}},
		{"out too early", 5, 7, "{lodging: inn, start: 15:20, end: 7:00}, {to: station, day: 2, start: 7:00, end: 7:20}", model.LayerGlobal, []string{"days.from"}},
		{"a closed day", 3, 7, "{to: inn, start: 15:00, end: 15:20}, {lodging: inn, start: 15:20, end: 9:00}, {to: museum, day: 2, start: 9:00, end: 9:20}, " +
			"{activity: museum, day: 2, start: 10:00, end: 11:00}, {to: station, day: 2, start: 11:00, end: 11:20}", model.LayerLocal, []string{"activities.museum.windows"}},
	} {
		steps := slices.DeleteFunc(slices.Replace(slices.Clone(visitSteps), c.from, c.to, c.with), func(s string) bool { return s == "" })
		failed, grade := failedChecks(t, task, "{steps: ["+strings.Join(steps, ", ")+"]}")
		if c.layer == "" {
			assert.Equal(t, model.Pass, grade.Verdict, "%s: %v", c.why, failed)
		} else if assert.Equal(t, append(c.failed, "objective"), failed, c.why) {
			assert.Equal(t, c.layer, *grade.Failure, c.why)
		}
	}
	// 5 × (10 + 10) for tickets, 3 × 50 for rooms, 5 × (2 + 4) for activities, and 3 rides in 2 taxis at 3.
	assert.Equal(t, "298", solved(t, task, oracle.Options{}).Objective[0].Value.String())
}

// Drawing out the first visit would use up both the second's closing time and, by way of the meals' gap, the third's.
// Leaving it short lets each of those grow by an hour: 60 + 120 + 120 minutes.
func TestVisitsShareTheirSlack(t *testing.T) {
	const day = `
version: 1
id: slack
kind: travel
days: {count: 1, from: 8:00}
start: {at: here}
end: {at: here}
activities:
  - {id: a, at: here, tags: [sight], minutes: 60, max_minutes: 120, start: 8:00}
  - {id: lunch, at: here, tags: [meal], minutes: 60, after: [{activity: a}]}
  - {id: b, at: here, tags: [sight], minutes: 60, max_minutes: 120, finish_by: 12:00, after: [{activity: lunch}]}
  - {id: dinner, at: here, tags: [meal], minutes: 60, after: [{activity: b}]}
  - {id: c, at: here, tags: [sight], minutes: 60, max_minutes: 120, finish_by: 17:00, after: [{activity: dinner}]}
daily: [{id: meals, tag: meal, min_gap: 240}, {id: sights, tag: sight, minutes: MINUTES}]
`
	for minutes, want := range map[string]model.Status{"300": model.Feasible, "300.00001": model.Infeasible} {
		assert.Equal(t, want, solved(t, parse(t, strings.Replace(day, "MINUTES", minutes, 1)), oracle.Options{NoExplain: true}).Status, minutes)
	}
}

// Tokyo is 19 hours ahead of Honolulu: the flight leaves in the small hours after day 1, and lands on day 1 at noon.
// Then one day holds a night out that passes midnight, and two nights are paid for.
func TestAcrossTheDateLineAndMidnight(t *testing.T) {
	task := parse(t, `
version: 1
id: pacific
kind: travel
objective: [{minimize: cost}, {minimize: travel_minutes}]
days: 3
start: {at: NRT}
end: {at: HNL}
cities: [{id: Tokyo, places: [NRT], utc_offset: 9}, {id: Honolulu, places: [HNL], utc_offset: -10}]
services: [{id: f, from: NRT, to: HNL, days: [2], depart: 0:30, arrive: 12:30, minutes: 420}]
lodging: [{id: inn, at: HNL, price: 100}]
activities: [{id: luau, at: HNL, days: [1], start: 23:00, minutes: 120, windows: [[0:00, 24:00]]}]
`)
	assert.Equal(t, []model.Number{200 * model.One, 420 * model.One}, valuesOf(solved(t, task, oracle.Options{})))
}

func TestAPartyAndAMatrixOnOneDay(t *testing.T) {
	task := parse(t, `
version: 1
id: outing
kind: travel
objective: [{minimize: cost}]
party: {people: 5}
start: {at: a}
matrices: [{mode: taxi, capacity: 4, places: [a, b], minutes: [[0, {min: 5, max: 9}], [null, 0]], cost: [[0, 7], [null, 0]]}]
legs: [{from: a, to: b, mode: bus, minutes: 30, cost: 3}]
activities: [{id: boat, at: b, cost: 10, capacity: 2}]
`)
	// Two taxis at 7 beat five bus fares at 3, and the party fills three boats.
	result := solved(t, task, oracle.Options{})
	assert.Equal(t, "44", result.Objective[0].Value.String())
	assert.Equal(t, "00:09", result.Plan.Steps[0].End.String())
}

// The checker takes plans in forms that neither the search nor brute force writes. None of them may beat the optimum,
// or hold for a task that is infeasible: grading would then end in an internal error.
func TestNoFormOfAPlanBeatsTheSearch(t *testing.T) {
	t.Parallel()
	feasible := 0
	for _, r := range brute.Seeds(brute.Scaled(250)) {
		task := brute.Trip(r, r.Between(2, 5))
		if task.Objective == nil {
			task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermFinish}}
		}
		grader, err := oracle.NewGrader(task, oracle.Options{})
		require.NoError(t, err)
		var plans []*model.Plan
		for c := range brute.Candidates(task) {
			plans = append(plans, c.Plan())
			if len(plans) == 200 {
				break
			}
		}
		for try := 0; try < 300 && plans != nil; try++ {
			plan := mutated(r, task, brute.Pick(r, plans...), brute.Pick(r, plans...))
			grade, err := grader.Grade(t.Context(), &model.Answer{Plan: plan})
			require.NoError(t, err, "%v", brute.Shown{Value: []any{task, plan}})
			if grade.Feasible {
				plans = append(plans, plan)
				feasible++
			}
		}
	}
	assert.Greater(t, feasible, brute.Enough(3000))
}

func mutated(r brute.Rand, task *model.Task, plan, other *model.Plan) *model.Plan {
	steps := slices.Clone(plan.Steps)
	for range r.Between(1, 2) {
		if len(steps) == 0 {
			break
		}
		i := r.IntN(len(steps))
		shift := model.Time(r.Between(-4, 4)) * model.Time(30*model.Minute)
		switch s := &steps[i]; r.IntN(7) {
		case 0:
			steps = slices.Delete(steps, i, i+1)
		case 1:
			s.End = max(0, s.End+shift)
		case 2:
			s.Start = max(0, s.Start+shift)
			s.End = max(0, s.End+shift)
		case 3:
			s.Day = model.Count(r.Between(1, task.Days.Count+1))
		case 4:
			steps = slices.Insert(steps, i+1, model.Step{Lodging: brute.Pick(r, task.Lodging...).ID, Day: s.Day, Start: s.End, End: s.End})
		case 5:
			steps = slices.Concat(steps[:i], other.Steps[r.IntN(len(other.Steps)+1):])
		default:
			steps = steps[:i]
		}
	}
	return &model.Plan{Steps: steps}
}

func TestFullSizedTripsAreProvedAndPass(t *testing.T) {
	t.Parallel()
	for _, shape := range []sample.Shape{{Days: 3, Cities: 1}, {Days: 7, Cities: 1}, {Days: 6, Cities: 3}} {
		task := parse(t, brute.Shown{Value: sample.Trip(2, shape)}.String())
		result := solved(t, task, oracle.Options{WorkLimit: 20_000_000})
		require.Equal(t, model.Optimal, result.Status, shape)
		assert.Equal(t, model.Pass, graded(t, task, model.ParseAnswer([]byte(brute.Shown{Value: result}.String()))).Verdict, shape)
	}
}

func TestATripWhoseRidesCanGainWithoutEndIsRefused(t *testing.T) {
	const loop = "version: 1\nid: t\nkind: travel\ndays: {count: 1}\nstart: {at: h, time: 9:00}\ntransfers: true\n" +
		"legs: [{from: h, to: x, minutes: 30, both_ways: true}]\nobjective: [{maximize: limits.rides}]\n"
	const rides = "limits: [{id: rides, of: ride, sum: units%s}]\n"
	_, err := oracle.Solve(t.Context(), parse(t, loop+fmt.Sprintf(rides, "")+"end: {at: h}"), oracle.Options{})
	require.ErrorContains(t, err, "the objective is unbounded")

	for text, most := range map[string]model.Number{
		fmt.Sprintf(rides, "") + "end: {at: h, by: 11:00}": 4,
		fmt.Sprintf(rides, ", max: 3") + "end: {at: h}":    2,
	} {
		result := solved(t, parse(t, loop+text), oracle.Options{})
		require.Equal(t, model.Optimal, result.Status, text)
		assert.Equal(t, most*model.One, result.Objective[0].Value, text)
	}
}
