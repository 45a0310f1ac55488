package trips

import (
	"fmt"
	"math/bits"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
)

// fair is a trip whose sights and meals are all in one place, so that only their minutes and the budget bind. Each day
// has one meal. Its best plan is a matter of subsets, so it can have more activities than brute force takes.
type fair struct {
	days, dayMinutes, budget int
	// The first few are the meals.
	meals                  int
	minutes, costs, reward []int
}

func randomFair(r brute.Rand) fair {
	f := fair{days: r.Between(2, 3), dayMinutes: 30 * r.Between(4, 8), meals: r.Between(3, 4)}
	for i := range f.meals + r.Between(4, 5) {
		f.minutes = append(f.minutes, 30*r.Between(1, 4))
		f.costs = append(f.costs, r.Between(0, 9))
		f.reward = append(f.reward, r.Between(8, 12))
		if i < f.meals {
			f.reward[i] = 0
		}
		f.budget += f.costs[i] * r.IntN(3) / 2
	}
	f.budget += r.IntN(8)
	return f
}

func (f fair) text() string {
	var text strings.Builder
	fmt.Fprintf(&text, `
version: 1
id: fair
kind: travel
objective: [{maximize: reward}, {minimize: cost}]
days: {count: %d, from: 540, until: %d}
start: {at: inn, time: 540}
end: {at: inn}
budget: {max: %d}
cities: [{id: Town, places: [inn]}]
lodging: [{id: inn, price: 0}]
daily: [{id: meals, tag: meal, min: 1, max: 1}]
activities:
`, f.days, 540+f.dayMinutes, f.budget)
	for i := range f.minutes {
		tag := "sight"
		if i < f.meals {
			tag = "meal"
		}
		fmt.Fprintf(&text, "  - {id: a%d, at: inn, optional: true, tags: [%s], minutes: %d, cost: %d, reward: %d}\n", i, tag, f.minutes[i], f.costs[i], f.reward[i])
	}
	return text.String()
}

func sumOver(set int, values []int) (sum int) {
	for i, value := range values {
		sum += value * (set >> i & 1)
	}
	return sum
}

// best is the optimum's values, signed to be least, or nil.
func (f fair) best() (best []int64) {
	fits := map[int]bool{0: true}
	for range f.days {
		next := map[int]bool{}
		for day := range 1 << len(f.minutes) {
			if bits.OnesCount(uint(day)%(1<<f.meals)) != 1 || sumOver(day, f.minutes) > f.dayMinutes {
				continue
			}
			for earlier := range fits {
				if earlier&day == 0 {
					next[earlier|day] = true
				}
			}
		}
		fits = next
	}
	for set := range fits {
		reward, cost := int64(sumOver(set, f.reward))*int64(model.One), int64(sumOver(set, f.costs))*int64(model.One)
		if sumOver(set, f.costs) <= f.budget && (best == nil || -reward < best[0] || -reward == best[0] && cost < best[1]) {
			best = []int64{-reward, cost}
		}
	}
	return best
}

// Such trips branch on the count of sights, share their meals in enumeration, and have sights that the first term fixes.
func TestMostRewardUnderABudget(t *testing.T) {
	t.Parallel()
	feasible := 0
	for seed, r := range brute.Seeds(brute.Scaled(600)) {
		f := randomFair(r)
		task, err := model.ParseTask([]byte(f.text()))
		require.NoError(t, err, seed)
		with := defaultSettings()
		with.skipsHeuristics = r.Chance(80)
		_, outcome, err := solve(task, nil, false, solver.NewMeter(t.Context(), solver.Limits{Work: 50_000_000}), with)
		require.NoError(t, err, seed)
		require.Contains(t, []solver.Status{solver.Optimal, solver.Infeasible}, outcome.Status, seed)
		require.Equal(t, f.best(), outcome.Values, seed)
		if outcome.Status == solver.Optimal {
			feasible++
		}
	}
	assert.Greater(t, feasible, brute.Enough(300))
}
