package trips

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/testdata/sample"
	"github.com/planoracle/planoracle/travel/internal/check"
	"github.com/planoracle/planoracle/travel/internal/trips/colgen"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// The numbers of seeds keep these tests to a few seconds. PLANORACLE_STRESS multiplies them.

// randomEffort starves some tools, so that a tiny trip needs the others.
func randomEffort(r brute.Rand) settings {
	with := defaultSettings()
	with.effort = work.Effort{
		Table:   work.TableSize{Cells: brute.Pick(r, 1, 3000, 1_000_000), States: brute.Pick(r, 1, 4, 80), Criticals: r.IntN(4)},
		Labels:  brute.Pick(r, 1, 10, 30_000),
		Columns: brute.Pick(r, 1, 4, 8000),
		Steps:   brute.Pick[int64](r, 1, 100_000),
	}
	with.skipsHeuristics = r.Chance(40)
	with.compiling.TrackedArcs = brute.Pick(r, 0, 2, with.compiling.TrackedArcs, with.compiling.TrackedArcs)
	return with
}

func TestEveryEffortGivesTheOptimum(t *testing.T) {
	t.Parallel()
	const seeds = 250
	statuses := map[solver.Status]int{}
	for seed, r := range brute.Seeds(seeds) {
		task := brute.Trip(r, r.Between(2, 6))
		statuses[requireOptimum(t, seed, task, randomEffort(r))]++
	}
	assert.Greater(t, statuses[solver.Optimal], seeds*40/100)
	assert.Greater(t, statuses[solver.Infeasible], seeds*15/100)
}

func requireOptimum(t *testing.T, seed uint64, task *model.Task, with settings) solver.Status {
	t.Helper()
	shown := brute.Shown{Value: []any{seed, task}}
	require.NoError(t, task.Validate(), "%v", shown)
	best, feasible := brute.Best(task)
	plan, outcome, err := solve(task, nil, false, solver.NewMeter(t.Context(), solver.Limits{Work: 50_000_000}), with)
	require.NoError(t, err, "%v", shown)
	if !feasible {
		require.Equal(t, solver.Infeasible, outcome.Status, "%v %v", shown, brute.Shown{Value: plan})
		return outcome.Status
	}
	require.Equal(t, solver.Optimal, outcome.Status, "%v", shown)
	in := check.New(task).Inspect(plan)
	require.True(t, in.Holds(), "%v %v", shown, brute.Shown{Value: []any{plan, in.Checks}})
	require.Equal(t, append([]model.Number{}, best...), in.Values, "%v %v", shown, brute.Shown{Value: plan})
	return outcome.Status
}

// lyingLP solves its program, and then misreports it.
type lyingLP struct {
	*solver.Master
	solution, multipliers, optimum *brute.Liar
	solves                         *int
}

func (l lyingLP) Solve(meter *solver.Meter) bool {
	*l.solves++
	return l.Master.Solve(meter)
}
func (l lyingLP) Value(column int) float64     { return l.solution.Tell(l.Master.Value(column)) }
func (l lyingLP) Reduced(column int) float64   { return l.solution.Tell(l.Master.Reduced(column)) }
func (l lyingLP) Multiplier(row int32) float64 { return l.multipliers.Tell(l.Master.Multiplier(row)) }
func (l lyingLP) Optimum() float64             { return l.optimum.Tell(l.Master.Optimum()) }

func TestALyingLPChangesNoOutcome(t *testing.T) {
	t.Parallel()
	const seeds = 200
	solves := 0
	for seed, r := range brute.Seeds(seeds) {
		task := brute.Trip(r, r.Between(2, 5))
		with := brute.Pick(r, defaultSettings(), randomEffort(r))
		with.newLP = func() colgen.LP {
			return lyingLP{solver.NewMaster(), brute.NewLiar(r), brute.NewLiar(r), brute.NewLiar(r), &solves}
		}
		requireOptimum(t, seed, task, with)
	}
	assert.Greater(t, solves, 2*seeds)
}

// Real days have more visits than brute force can take, and only they fill a table's states and buckets. A search with
// next to no table, which rests on far less, must agree with the full one.
func TestTablesChangeNoOptimum(t *testing.T) {
	t.Parallel()
	plain := defaultSettings()
	plain.effort.Table = work.TableSize{Cells: 1, States: 1}
	const seeds = 6
	proved := 0
	for seed, r := range brute.Seeds(seeds) {
		task := sample.Trip(seed, sample.Shape{Days: r.Between(2, 3), Cities: 1, FullMatrix: true})
		sights := slices.IndexFunc(task.Activities, func(a model.Activity) bool { return a.Tags[0] == "meal" })
		task.Activities = slices.Concat(task.Activities[:5], task.Activities[sights:sights+6])
		task.Activities[0].Optional = false
		task.Lodging, task.Services = task.Lodging[:3], task.Services[:12]
		task.Wishes = []model.Wish{{ID: "w", Some: model.Activities, Where: model.Where{"cost": {Gte: (90 * model.One).Value()}}}}
		if r.Chance(50) {
			task.Objective = []model.Term{{Sense: model.Maximize, Name: model.TermReward}, task.Objective[0]}
		}
		brute.Bind(r, task, bySearch(t))
		var outcomes []solver.Outcome
		for _, with := range []settings{defaultSettings(), plain} {
			_, outcome, err := solve(task, nil, false, solver.NewMeter(t.Context(), solver.Limits{Work: 1_000_000}), with)
			require.NoError(t, err)
			outcomes = append(outcomes, outcome)
		}
		if full, bare := outcomes[0], outcomes[1]; full.Status == solver.Optimal && bare.Status == solver.Optimal {
			require.Equal(t, bare.Values, full.Values, seed)
			proved++
		} else if full.Status == solver.Infeasible || bare.Status == solver.Infeasible {
			require.Empty(t, slices.Concat(full.Values, bare.Values), seed)
		}
	}
	assert.Greater(t, proved, seeds*40/100)
}

// bySearch stands in for brute force on trips that are too large for that. A plan that is only good will do.
func bySearch(t *testing.T) brute.Solver {
	return func(task *model.Task) (values []model.Number, ok bool) {
		plan, outcome, err := Solve(task, nil, false, solver.NewMeter(t.Context(), solver.Limits{Work: 200_000}))
		require.NoError(t, err)
		for k := 0; plan != nil && k < len(task.Objective); k++ {
			values = append(values, model.Number(outcome.Values[k])*task.Objective[k].Sense.Sign())
		}
		return values, plan != nil
	}
}

// Going straight to the show is sooner and cheaper than by way of the inn, but then the check-in is missed.
func TestADetourToCheckInIsNotBeaten(t *testing.T) {
	task, err := model.ParseTask([]byte(`
version: 1
id: detour
kind: travel
objective: [{minimize: cost}]
days: {count: 2, from: 8:00, until: 22:00}
start: {at: station}
end: {at: station}
cities: [{id: Town, places: [station, inn, park, hall]}]
lodging: [{id: inn, price: 50, check_in: [12:00, 13:00]}]
activities:
  - {id: park, minutes: 60, days: [1], windows: [[9:00, 11:00]]}
  - {id: show, at: hall, minutes: 60, days: [1], windows: [[14:00, 20:00]]}
legs:
  - {from: station, to: park, minutes: 10, cost: 1}
  - {from: park, to: hall, minutes: 10, cost: 1}
  - {from: park, to: inn, minutes: 10, cost: 1}
  - {from: inn, to: hall, minutes: 10, cost: 1, both_ways: true}
  - {from: inn, to: station, minutes: 10, cost: 1}
`))
	require.NoError(t, err)
	for _, r := range brute.Seeds(20) {
		_, outcome, err := solve(task, nil, false, solver.NewMeter(t.Context(), solver.Limits{}), randomEffort(r))
		require.NoError(t, err)
		require.Equal(t, []int64{int64(55 * model.One)}, outcome.Values)
	}
}
