package trips

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/testdata/sample"
	"github.com/planoracle/planoracle/travel/internal/check"
)

// ferryDay has three islands in a row, whose visits must be drawn out between the ferries. All is in minutes.
type ferryDay struct {
	first, every [4]int
	longest      [3]int
	minutes, gap int
}

const (
	ferryStart, ferryEnd = 540, 1020
	crossing, leastStay  = 30, 30
)

func drawFerryDay(r brute.Rand) (d ferryDay) {
	for k := range d.first {
		d.first[k] = 480 + 30*r.IntN(4)
		d.every[k] = 30 * r.Between(1, 4)
	}
	for k := range d.longest {
		d.longest[k] = 30 * r.Between(1, 5)
	}
	d.minutes = 30 * r.Between(4, 9)
	d.gap = 30 * r.IntN(4)
	return d
}

func (d *ferryDay) text() []byte {
	text := fmt.Appendf(nil, `
version: 1
id: ferries
kind: travel
objective: [{minimize: finish}]
days: {count: 1}
start: {at: p0, time: %d}
end: {at: p4, by: %d}
daily: [{id: islands, tag: island, minutes: %d, min_gap: %d}]
legs:
`, ferryStart, ferryEnd, d.minutes, d.gap)
	for k := range d.first {
		text = fmt.Appendf(text, "  - {from: p%d, to: p%d, minutes: %d, hours: [[%d, 1200]], every: %d}\n", k, k+1, crossing, d.first[k], d.every[k])
	}
	text = append(text, "activities:\n"...)
	for k, longest := range d.longest {
		text = fmt.Appendf(text, "  - {id: p%d, tags: [island], minutes: %d, max_minutes: %d}\n", k+1, leastStay, longest)
	}
	return text
}

// soonest tries every length of each visit, from the one after a ferry on. Given those, waiting gains nothing.
func (d *ferryDay) soonest(ferry, ready, stayed int) int {
	departure := d.first[ferry]
	for departure < ready {
		departure += d.every[ferry]
	}
	start := departure + crossing
	if ferry == len(d.longest) && stayed >= d.minutes {
		return start
	}
	if ferry > 0 {
		start = max(start, ready+d.gap)
	}
	best := math.MaxInt
	for stay := leastStay; ferry < len(d.longest) && stay <= d.longest[ferry]; stay += 30 {
		best = min(best, d.soonest(ferry+1, start+stay, stayed+stay))
	}
	return best
}

func TestVisitsAreDrawnOutBetweenDepartures(t *testing.T) {
	t.Parallel()
	statuses := map[solver.Status]int{}
	for seed, r := range brute.Seeds(brute.Scaled(400)) {
		day := drawFerryDay(r)
		task, err := model.ParseTask(day.text())
		require.NoError(t, err, seed)
		outcome := solveAndCheck(t, task, defaultSettings(), 1_000_000)
		statuses[outcome.Status]++
		if finish := day.soonest(0, ferryStart, 0); finish <= ferryEnd {
			require.Equal(t, []int64{int64(finish) * int64(model.One)}, outcome.Values, seed)
		} else {
			require.Equal(t, solver.Infeasible, outcome.Status, seed)
		}
	}
	assert.Greater(t, statuses[solver.Optimal], brute.Enough(100))
	assert.Greater(t, statuses[solver.Infeasible], brute.Enough(60))
}

func solveAndCheck(t *testing.T, task *model.Task, with settings, work int64) solver.Outcome {
	t.Helper()
	require.NoError(t, task.Validate())
	plan, outcome, err := solve(task, nil, false, solver.NewMeter(t.Context(), solver.Limits{Work: work}), with)
	require.NoError(t, err)
	if plan != nil {
		in := check.New(task).Inspect(plan)
		require.True(t, in.Holds(), "%v", brute.Shown{Value: in.Checks})
	}
	return outcome
}

// Tours are too large for brute force. The network's states, on the lodgings that none dominates, must agree with
// indicators, on them all.
func TestTrackersAndIndicatorsAgree(t *testing.T) {
	t.Parallel()
	plain := defaultSettings()
	plain.compiling.TrackedArcs = 0
	plain.compiling.KeepsTies = true
	proved := 0
	for seed, r := range brute.Seeds(brute.Scaled(20)) {
		task := sample.Tour(seed, sample.TourShape{Days: r.Between(3, 5), Cities: 4, Visited: r.Between(1, 2)})
		task.Lodging = slices.DeleteFunc(task.Lodging, func(model.Lodging) bool { return r.Chance(80) })
		tracked, indicated := solveAndCheck(t, task, defaultSettings(), 1_000_000), solveAndCheck(t, task, plain, 1_000_000)
		if indicated.Status == solver.Optimal || indicated.Status == solver.Infeasible {
			require.Equal(t, indicated.Values, tracked.Values, seed)
			proved++
		}
	}
	assert.Greater(t, proved, brute.Enough(15))
}

func TestAWeekInThreeOfTwentyTownsIsSoonProved(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		task := sample.Tour(seed, sample.TourShape{Days: 7, Cities: 20, Visited: 3})
		assert.Equal(t, solver.Optimal, solveAndCheck(t, task, defaultSettings(), 300_000).Status, seed)
	}
}

// Without transfers, only stops let the party walk to and fro. It ends at the other inn, so it takes five walks or seven.
func TestStopsGoOnWhileRidesGain(t *testing.T) {
	for minutes, cost := range map[int]model.Number{150: 5, 151: 7} {
		task, err := model.ParseTask(fmt.Appendf(nil, `
version: 1
id: to-and-fro
kind: travel
objective: [{minimize: cost}]
days: {count: 3}
start: {at: old}
end: {at: new}
lodging: [{id: old}, {id: new}]
legs: [{from: old, to: new, minutes: 30, cost: 1, both_ways: true}]
limits: [{id: feet, of: ride, sum: minutes, min: %d}]
wishes: [{id: old, some: lodging, where: {id: old}}, {id: new, some: lodging, where: {id: new}}]
`, minutes))
		require.NoError(t, err)
		assert.Equal(t, []int64{int64(cost * model.One)}, solveAndCheck(t, task, defaultSettings(), 1_000_000).Values, minutes)
	}
}
