package deepplanning_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/oracle/deepplanning"
)

func TestAnOfficialScoreNeedsNoTranslation(t *testing.T) {
	want := scores(t, own, filepath.Join(own, "run"))
	for k, folder := range []string{
		edited(t, order+"validation_cases.json", `"sub_query": "`, `"sub_query": "Surprise me. `),
		edited(t, tables+"trains/trains.csv", "2026-03-07 08:00:00", "07/03/2026 08:00:00"),
	} {
		entries, _, err := deepplanning.Find(folder)
		require.NoError(t, err)
		run, err := deepplanning.FindRun(filepath.Join(folder, "run"), entries)
		require.NoError(t, err)
		_, err = entries[k].Read("")
		require.Error(t, err)

		score, err := entries[k].ScoreOfficially(run)
		require.NoError(t, err)
		assert.Equal(t, want[k].Official, score.Official)
		assert.Equal(t, want[k].Log, score.Log)
		assert.Nil(t, score.Grade)
		assert.Nil(t, score.Right)

		summary := deepplanning.Summarize([]*deepplanning.Score{score, want[k]})[0]
		assert.Equal(t, []int{2, 1}, []int{summary.Cases, summary.Unjudged})
	}
}

func TestASummaryCountsFailuresByCheck(t *testing.T) {
	folder := edited(t, report, "¥15", "¥0")
	trip := scores(t, folder, filepath.Join(folder, "run"))[1]
	summary := deepplanning.Summarize([]*deepplanning.Score{trip, trip})[0]
	assert.Equal(t, map[string]int{"timetable": 2, "written.facts": 2, "written.total": 2}, summary.Failures)
	assert.Empty(t, summary.OfficialFailures)
}
