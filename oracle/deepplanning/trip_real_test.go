package deepplanning_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning"
	"github.com/planoracle/planoracle/testdata/brute"
)

// flaw is what the benchmark's own files get wrong in a case, so that no right plan passes.
type flaw struct {
	finding deepplanning.Finding
	why     string
	written bool
}

var flawedTrips = map[string]flaw{
	"travel-en-10":  {deepplanning.Infeasible, "in its table, and the evaluator asks for both", true},
	"travel-zh-10":  {deepplanning.Infeasible, "in its table, and the evaluator asks for both", true},
	"travel-en-70":  {deepplanning.Infeasible, `is met by ["G1734"], and not by the stored ["G171"]`, true},
	"travel-zh-70":  {deepplanning.Infeasible, `is met by ["G1734"], and not by the stored ["G171"]`, true},
	"travel-zh-59":  {deepplanning.Infeasible, "does not serve this trip", false},
	"travel-zh-101": {deepplanning.Infeasible, "costs 10722.00, and the budget is 6000.00", false},
	"travel-en-37":  {deepplanning.Undecided, "a ride that the matrix lacks", false},
	"travel-zh-37":  {deepplanning.Undecided, "a ride that the matrix lacks", false},
}

// sampledTrips have each flaw, and each kind of place that must be looked for. A PLANORACLE_STRESS above 1 takes all trips.
var sampledTrips = []string{"travel-en-10", "travel-zh-29", "travel-en-37", "travel-zh-59", "travel-en-70"}

// isUnavoidable tells the remarks on what a sound case's files leave out.
func isUnavoidable(remark string) bool {
	return slices.ContainsFunc([]string{`no position for "Zhengzhou Station"`, `no position for "郑州站"`, "stands outside hard_constraints"}, func(part string) bool {
		return strings.Contains(remark, part)
	})
}

func TestRealTripsAreAuditedAndWritten(t *testing.T) {
	entries, _, err := deepplanning.Find(realData(t, "travelplanning"))
	require.NoError(t, err)
	require.Len(t, entries, 160)
	options := oracle.Options{WorkLimit: 50_000_000}
	for _, e := range entries {
		if brute.Stress() <= 1 && !slices.Contains(sampledTrips, e.ID) {
			continue
		}
		t.Run(e.ID, func(t *testing.T) {
			c, err := e.Read("")
			require.NoError(t, err)
			audit, err := c.Audit(t.Context(), options)
			require.NoError(t, err)
			solution, err := c.Solve(t.Context(), options)
			require.NoError(t, err)

			flaw, isFlawed := flawedTrips[e.ID]
			if isFlawed {
				assert.Equal(t, flaw.finding, audit.Finding)
				assert.Contains(t, audit.Why, flaw.why)
				assert.Contains(t, solution.Why, flaw.why)
				require.Equal(t, flaw.written, solution.Files != nil)
			} else {
				assert.Contains(t, []deepplanning.Finding{deepplanning.Sole, deepplanning.Tied}, audit.Finding)
				assert.Empty(t, slices.DeleteFunc(slices.Clone(c.Remarks), isUnavoidable))
				require.NotNil(t, solution.Files, solution.Why)
			}
			if solution.Files == nil {
				return
			}
			score := scoreOfSolution(t, c, solution)
			assert.Equal(t, !isFlawed, score.Official.Passes(), solution.Why)
			assert.True(t, *score.Right, score.Difference)
			assert.False(t, solution.Status == model.Optimal && score.Grade.Verdict == model.Fail, "a dearer plan is not called optimal")
		})
	}
}

func scoreOfSolution(t *testing.T, c *deepplanning.Case, solution *deepplanning.Solution) *deepplanning.Score {
	t.Helper()
	folder := t.TempDir()
	for _, file := range solution.Files {
		write(t, filepath.Join(folder, file.Path), string(file.Text))
	}
	run, err := deepplanning.FindRun(folder, []*deepplanning.Entry{c.Entry})
	require.NoError(t, err)
	score, err := c.Score(t.Context(), run, oracle.Options{WorkLimit: 1_000_000})
	require.NoError(t, err)
	return score
}
