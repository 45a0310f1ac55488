package deepplanning_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning"
)

func public(t *testing.T, path string) string {
	t.Helper()
	const folder = "../../../shared/data/deepplanning"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public data is not beside this checkout:", err)
	}
	return filepath.Join(folder, path)
}

func linesOf[T any](t *testing.T, path string) (values []T) {
	t.Helper()
	for line := range strings.Lines(read(t, path)) {
		values = append(values, *new(T))
		require.NoError(t, json.Unmarshal([]byte(line), &values[len(values)-1]))
	}
	return values
}

func TestMadeUpCasesAreSolvedAndWrittenToPass(t *testing.T) {
	folder := public(t, "made-up")
	run := t.TempDir()
	var totals []string
	for _, c := range casesIn(t, folder) {
		solution := writeRun(t, c, run)
		assert.Equal(t, model.Optimal, solution.Status, c.ID)
		totals = append(totals, solution.Total.String())
	}
	assert.Equal(t, []string{"1133.99", "1192.50", "917.50", "2961.00"}, totals)
	for range 2 { // from the converted plan, and then from the text
		for _, s := range scores(t, folder, run) {
			assert.True(t, s.Official.Passes(), s.Task)
			assert.Equal(t, model.Pass, s.Grade.Verdict, s.Task)
		}
		require.NoError(t, os.RemoveAll(filepath.Join(run, "planoracle_en", "converted_plans")))
	}
}

func TestRecordedResultsScoreAsRecorded(t *testing.T) {
	for _, name := range []string{"good", "faulty"} {
		run := public(t, "made-up/travel/results/"+name)
		var recorded struct {
			Scores     deepplanning.TripScores `json:"scores"`
			Dimensions map[string]float64      `json:"commonsense_dimension_scores"`
		}
		require.NoError(t, json.Unmarshal([]byte(read(t, filepath.Join(run, "evaluation/id_900_score.json"))), &recorded))
		recorded.Scores.Dimensions = recorded.Dimensions
		score := scores(t, public(t, "made-up/travel"), run)[0]
		assert.Equal(t, &recorded.Scores, score.Official.TripScores, name)
		assert.Equal(t, name == "good", *score.Right, name)
	}
}

func TestProbesScoreAsRecorded(t *testing.T) {
	type probe struct {
		ID          string
		Obeys       bool            `json:"obeys_prompt"`
		Constraints json.RawMessage `json:"hard_constraints"`
		Official    deepplanning.Official
		Plan        json.RawMessage
	}
	probes := linesOf[probe](t, public(t, "made-up/travel/probes.jsonl"))
	folder := copyOf(t, public(t, "made-up/travel"))
	require.Len(t, probes, 29)
	queryPath := filepath.Join(folder, "data/travelplanning_query_en.json")
	original := read(t, queryPath)
	for _, p := range probes {
		var queries []map[string]any
		require.NoError(t, json.Unmarshal([]byte(original), &queries))
		if p.Constraints != nil {
			queries[0]["meta_info"].(map[string]any)["hard_constraints"] = p.Constraints
		}
		text, err := json.Marshal(queries)
		require.NoError(t, err)
		run := t.TempDir()
		write(t, queryPath, string(text))
		write(t, filepath.Join(run, "converted_plans/id_900_converted.json"), string(p.Plan))
		score := scores(t, folder, run)[0]
		p.Official.Dimensions = score.Official.Dimensions
		assert.Equal(t, p.Official.TripScores, score.Official.TripScores, p.ID)
		assert.ElementsMatch(t, p.Official.Failed, score.Official.Failed, p.ID)
		// A wish that names no place leaves only the stored answer.
		differs := p.ID == "equally-good-restaurant"
		assert.Equal(t, p.Obeys != differs, score.Grade.Feasible, "%s: %s", p.ID, score.Difference)
	}
}

func TestCartsScoreAsRecorded(t *testing.T) {
	type answer struct {
		Level    int
		ID       string
		Right    bool
		Cart     json.RawMessage
		Official deepplanning.CartScores
	}
	answers := linesOf[answer](t, public(t, "made-up/shopping/answers.jsonl"))
	require.NotEmpty(t, answers)
	for _, a := range answers {
		run := t.TempDir()
		write(t, filepath.Join(run, fmt.Sprint("database_level", a.Level), "case_1/cart.json"), string(a.Cart))
		score := scores(t, public(t, "made-up/shopping"), run)[0]
		assert.Equal(t, &a.Official, score.Official.CartScores, a.ID)
		assert.Equal(t, a.Right, *score.Right, a.ID)
	}
}

func TestRealExcerptsHaveFeasibleReferencesAndOneTie(t *testing.T) {
	var findings []deepplanning.Finding
	for _, c := range casesIn(t, public(t, "real-excerpts")) {
		audit, err := c.Audit(t.Context(), oracle.Options{})
		require.NoError(t, err)
		assert.Empty(t, c.Remarks, c.ID)
		findings = append(findings, audit.Finding)
		if audit.Finding == deepplanning.Tied {
			assert.Contains(t, audit.Carts[0].Items, model.Item{ID: "5", Product: "c26ec402", Quantity: 1})
		}
	}
	assert.Equal(t, []deepplanning.Finding{deepplanning.Tied, deepplanning.Sole, deepplanning.Sole}, findings)
}

// Its cart was left by a run, and the evaluator gave it 0.6.
func TestRealCartScoresAsRecorded(t *testing.T) {
	folder := public(t, "real-excerpts/database_level1")
	assert.InDelta(t, 0.6, scores(t, folder, folder)[0].Official.Score, 0)
}
