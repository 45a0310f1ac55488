package deepplanning_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/tour"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// tablesFor copies a database, with only the restaurants and the rides of the places that a text names. Reading all of
// them would take half a minute.
func tablesFor(t *testing.T, folder, text string) string {
	t.Helper()
	copied := t.TempDir()
	rows, err := csv.NewReader(strings.NewReader(read(t, filepath.Join(folder, "locations/locations_coords.csv")))).ReadAll()
	require.NoError(t, err)
	named := map[string]bool{}
	for _, row := range rows {
		if strings.Contains(text, row[0]) {
			named[row[1]+","+row[2]] = true
		}
	}
	isNeeded := func(table, line string) bool {
		switch table {
		case "distance_matrix.csv":
			cells := strings.SplitN(line, `"`, 5)
			return len(cells) == 5 && named[cells[1]] && named[cells[3]]
		case "restaurants.csv":
			name, _, _ := strings.Cut(strings.TrimPrefix(line, `"`), ",")
			return strings.Contains(text, name)
		}
		return true
	}
	paths, err := filepath.Glob(filepath.Join(folder, "*", "*.csv"))
	require.NoError(t, err)
	for _, path := range paths {
		var kept strings.Builder
		for i, line := range strings.SplitAfter(read(t, path), "\n") {
			if i < 2 || isNeeded(filepath.Base(path), line) { // no table may end up empty
				kept.WriteString(line)
			}
		}
		write(t, filepath.Join(copied, strings.TrimPrefix(path, folder)), kept.String())
	}
	return copied
}

func officialFailures(c *tour.Case, plan *tour.Plan) (failed []string) {
	dimensions, unmet, _ := c.Official(plan)
	for _, d := range dimensions {
		failed = append(failed, d.Failed...)
	}
	return append(failed, unmet...)
}

func recordedFailures(t *testing.T, path string) (failed []string) {
	t.Helper()
	type check struct {
		Name   string
		Passed bool
	}
	var recorded struct {
		Dimensions   map[string]struct{ Checks []check }    `json:"commonsense_dimension_details"`
		Personalized struct{ Constraints map[string]check } `json:"personalized_dimension_score"`
	}
	require.NoError(t, json.Unmarshal([]byte(read(t, path)), &recorded))
	require.Len(t, recorded.Dimensions, 8)
	for _, d := range recorded.Dimensions {
		for _, c := range d.Checks {
			if !c.Passed {
				failed = append(failed, c.Name)
			}
		}
	}
	for name, c := range recorded.Personalized.Constraints {
		if !c.Passed {
			failed = append(failed, name)
		}
	}
	return failed
}

// linesIn gives each day's city, night and lines, with their times, names and prices, and then the total.
func linesIn(plan *tour.Plan) (lines []string) {
	if plan == nil {
		return nil
	}
	for _, day := range plan.Days {
		lines = append(lines, fmt.Sprintln(day.Number, day.City, day.Night))
		for _, l := range day.Lines {
			d := l.Details
			lines = append(lines, fmt.Sprintf("%s %s %q %q %q %q %v", l.Slot, l.Type, d.Name, d.Number, d.From, d.To, d.Cost))
		}
	}
	return append(lines, plan.Summary.Total.String())
}

func TestTheRealRunsPlans(t *testing.T) {
	run := realData(t, "runs/minimax-m2.5_zh")
	var plans int
	var otherScores, otherLines []string
	require.NoError(t, files.Each(realData(t, "travelplanning/data/travelplanning_query_zh.json"), func(q *tour.Query, _ model.Record) error {
		id := fmt.Sprint("id_", q.ID)
		path := filepath.Join(run, "converted_plans", id+"_converted.json")
		if _, err := os.Stat(path); os.IsNotExist(err) {
			return nil
		}
		plans++
		report := read(t, filepath.Join(run, "reports", id+".txt"))
		require.NoError(t, q.Check())
		c, err := tour.Read(q, tablesFor(t, realData(t, "travelplanning/database/database_zh/"+id), report+read(t, path)), id)
		require.NoError(t, err)

		converted, err := tour.ReadConverted(path)
		require.NoError(t, err)
		failed := officialFailures(c, converted)
		assert.ElementsMatch(t, recordedFailures(t, filepath.Join(run, "evaluation", id+"_score.json")), failed, id)
		reading, err := c.Native(converted)
		require.NoError(t, err)
		grade, err := reading.Grade(t.Context(), oracle.Options{})
		require.NoError(t, err)
		assert.False(t, grade.Feasible, id)

		parsed, _ := c.Parse(report) // one that cannot be read differs
		if !slices.Equal(failed, officialFailures(c, parsed)) {
			otherScores = append(otherScores, id)
		}
		if !slices.Equal(linesIn(converted), linesIn(parsed)) {
			otherLines = append(otherLines, id)
		}
		return nil
	}))
	require.Equal(t, 80, plans)
	t.Log("the text gives other official checks for", otherScores, "and other lines for", otherLines)
	assert.LessOrEqual(t, len(otherScores), plans/10)
	assert.LessOrEqual(t, len(otherLines), plans/10)
}
