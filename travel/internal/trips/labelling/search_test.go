package labelling_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/completion"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/labelling"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// oneDay begins a trip of one stint. With no activity required, its cheapest stint under duals of 0 is its optimum.
const oneDay = `
version: 1
id: one-day
kind: travel
objective: [{minimize: cost}]
days: {count: 1}
start: {at: home, time: 9:00}
end: {at: port}
`

// bridgeAndFerry has two ways to the square. That by the bridge is the cheaper, but the only way on from the tower
// is by the bridge too. So a plan with the tower must begin with the ferry, and costs 5 + 1 + 1 + 1 + 1.
const bridgeAndFerry = `
legs:
  - {from: home, to: bridge, minutes: 30, cost: 1}
  - {from: home, to: ferry, minutes: 30, cost: 5}
  - {from: bridge, to: square, minutes: 30, cost: 1}
  - {from: ferry, to: square, minutes: 30, cost: 1}
  - {from: square, to: tower, minutes: 30, cost: 1}
  - {from: tower, to: bridge, minutes: 30, cost: 1}
  - {from: bridge, to: port, minutes: 30, cost: 1}
`

func TestALabelThatForgotAConnectionLosesNoStint(t *testing.T) {
	for name, rest := range map[string]string{
		// The bridge becomes critical. The table, which has no clock, still sees a way on by the market.
		"a critical activity": `
  - {from: square, to: market, minutes: 30, cost: 2}
  - {from: market, to: port, minutes: 30, cost: 2}
cities: [{id: Town, places: [home, port, bridge, ferry, square, tower, market]}]
daily: [{id: sights, tag: sight, min: 1}]
activities:
  - {id: bridge, minutes: 30, optional: true}
  - {id: ferry, minutes: 30, optional: true}
  - {id: square, minutes: 30, optional: true}
  - {id: tower, minutes: 30, optional: true, tags: [sight]}
  - {id: market, minutes: 30, optional: true, tags: [sight], windows: [[9:00, 11:00]]}
`,
		// The minutes are in doubt from the tower on, which must not bring the bridge back to mind.
		"minutes in doubt": `
cities: [{id: Town, places: [home, port, bridge, ferry, square, tower]}]
daily: [{id: sights, tag: sight, minutes: 60}]
activities:
  - {id: bridge, minutes: 30, optional: true}
  - {id: ferry, minutes: 30, optional: true}
  - {id: square, minutes: 30, optional: true}
  - {id: tower, minutes: 30, max_minutes: 90, optional: true, tags: [sight]}
`,
	} {
		text := oneDay + bridgeAndFerry + rest
		for _, refine := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", refined ", refine), func(t *testing.T) {
				best, _ := requireCheapestStint(t, text, refine)
				assert.Equal(t, []model.Number{9 * model.One}, best)
			})
		}
	}
}

// Few legs, in one direction each, make activities the connections between others.
func TestTheCheapestStintOnFewLegs(t *testing.T) {
	t.Parallel()
	const seeds = 1000
	feasible, refined := 0, 0
	for _, r := range brute.Seeds(seeds) {
		best, criticals := requireCheapestStint(t, sparseDay(r), r.Chance(70))
		if best != nil {
			feasible++
		}
		if criticals > 0 {
			refined++
		}
	}
	assert.Greater(t, feasible, seeds*20/100)
	assert.Greater(t, refined, seeds*5/100)
}

// sparseDay adds random legs and sights to bridgeAndFerry, and a way on by a market that may close too soon.
// Its times are in half hours, as brute force needs.
func sparseDay(r brute.Rand) string {
	activities := []string{"bridge", "ferry", "square", "tower", "market", "park"}
	var text strings.Builder
	text.WriteString(oneDay + bridgeAndFerry)
	for _, from := range slices.Concat([]string{"home"}, activities) {
		for _, to := range slices.Concat(activities, []string{"port"}) {
			isNew := from != to && !strings.Contains(bridgeAndFerry, "from: "+from+", to: "+to)
			byMarket := from == "square" && to == "market" || from == "market" && to == "port"
			if isNew && (byMarket || r.Chance(10)) {
				fmt.Fprintf(&text, "  - {from: %s, to: %s, minutes: %d, cost: %d}\n", from, to, 30*r.Between(1, 3), r.Between(0, 6))
			}
		}
	}
	fmt.Fprintf(&text, "cities: [{id: Town, places: [home, port, %s]}]\n", strings.Join(activities, ", "))
	fmt.Fprintf(&text, "daily: [{id: sights, tag: sight, %s}]\n", brute.Pick(r, "min: 1", "min: 2", "minutes: 60", "minutes: 90"))
	text.WriteString("activities:\n")
	for _, id := range activities {
		fmt.Fprintf(&text, "  - {id: %s, minutes: 30, optional: true", id)
		if id == "tower" || id == "market" || r.Chance(25) {
			fmt.Fprintf(&text, ", tags: [sight], max_minutes: %d", 30*r.Between(1, 3))
		}
		if id == "market" || r.Chance(20) {
			fmt.Fprintf(&text, ", windows: [[540, %d]]", 540+30*r.Between(3, 9))
		}
		text.WriteString("}\n")
	}
	return text.String()
}

// requireCheapestStint holds pricing against brute force, and gives the optimum or nil. With refine, the table is first
// refined as far as it goes, which only a long search would do by itself. criticals counts the activities that this adds.
func requireCheapestStint(t *testing.T, text string, refine bool) (best []model.Number, criticals int) {
	t.Helper()
	task, err := model.ParseTask([]byte(text))
	require.NoError(t, err, text)
	meter := solver.NewMeter(t.Context(), solver.Limits{})
	trip, err := compiled.Compile(task, nil, task.Objective, meter, compiled.DefaultOptions())
	require.NoError(t, err, text)
	require.Len(t, trip.Subproblems, 1, text)

	goal := dual.Goal{
		Limits:  slices.Repeat([]int64{compiled.Infinity}, len(trip.Measures)),
		Fixings: make([]dual.Fixing, len(trip.Activities)),
	}
	costs := dual.NewCosts(trip, &goal, dual.Zero(trip))
	counter, effort := work.NewCounter(meter), work.FirstEffort()
	table := completion.NewTable(trip, counter)
	candidates := dual.NewCandidates(trip, counter)
	candidates.List(costs, &trip.Subproblems[0], compiled.Infinity)
	for refine {
		table.Build(candidates, effort.Table)
		refine = table.Refine(false)
	}
	found := labelling.NewSearch(trip, counter, table).Run(labelling.Request{
		Costs: costs, Cutoff: compiled.Infinity, MaxStints: 1, MaxLabels: effort.Labels, Table: effort.Table,
	})

	best, feasible := brute.Best(task)
	if !feasible {
		require.Empty(t, found.Stints, text)
		return nil, table.Refinements()
	}
	require.NotEmpty(t, found.Stints, text)
	require.Equal(t, int64(best[0]), trip.Measures[0].Value(found.Stints[0].Sums[0]), text)
	return best, table.Refinements()
}
