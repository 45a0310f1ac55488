package oracle_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/travel"
)

// This needs no search, so it tells a fault of the checker or of brute force from one of a search. It has unknowns too,
// as stated and at their best.
func TestTheCheckerOfItinerariesEqualsBruteForce(t *testing.T) {
	for sort, draw := range map[string]func(brute.Rand, int) *model.Task{"day": brute.Travel, "trip": brute.Trip} {
		t.Run(sort, func(t *testing.T) {
			t.Parallel()
			verdicts := map[bool]int{}
			for _, r := range brute.Seeds(brute.Scaled(300)) {
				task := draw(r, r.Between(2, 4))
				if r.Chance(40) {
					brute.Trouble(r, task)
				}
				mayBeUnbounded := task.End.By == nil && slices.Contains(task.Objective, model.Term{Sense: model.Maximize, Name: model.TermFinish})
				if slices.ContainsFunc(task.Terms(), isPenalty) || mayBeUnbounded {
					continue
				}
				require.NoError(t, task.Validate(), "%v", brute.Shown{Value: task})
				requireCheckerAgrees(t, task.AtBest(func(model.Lack) bool { return r.Chance(30) }), r, verdicts)
			}
			assert.Greater(t, min(verdicts[true], verdicts[false]), brute.Enough(300))
		})
	}
}

func requireCheckerAgrees(t *testing.T, task *model.Task, r brute.Rand, verdicts map[bool]int) {
	t.Helper()
	inspect, seen := travel.Inspector(task), map[bool]int{}
	for c := range brute.Candidates(task) {
		seen[c.Valid]++
		if r.IntN(seen[c.Valid]) > 6 {
			continue
		}
		plan := c.Plan()
		found := inspect(plan, nil)
		shown := brute.Shown{Value: []any{task, plan, found.Checks}}
		require.Equal(t, c.Valid, found.Holds(), "%v", shown)
		if c.Valid && len(c.Values) > 0 {
			require.Equal(t, c.Values, found.Values, "%v", shown)
		}
		verdicts[c.Valid]++
	}
}
