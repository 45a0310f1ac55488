package convert_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/convert"
)

func public(t *testing.T, path ...string) []byte {
	t.Helper()
	const folder = "../../../shared/data"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public data is not beside this checkout:", err)
	}
	text, err := os.ReadFile(filepath.Join(folder, filepath.Join(path...)))
	require.NoError(t, err)
	return text
}

// known gives the rows of a folder's known.tsv, by column.
func known(t *testing.T, folder string) (rows []map[string]string) {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(string(public(t, folder, "known.tsv"))), "\n")
	for _, line := range lines[1:] {
		row, cells := map[string]string{}, strings.Split(line, "\t")
		for c, name := range strings.Split(lines[0], "\t") {
			row[name] = cells[c]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestPublicMeetings(t *testing.T) {
	rows := map[string]map[string]string{}
	for _, row := range known(t, "naturalplan") {
		rows[row["instance"]] = row
	}
	predicted := public(t, "naturalplan", "meeting.jsonl")
	all := append(public(t, "naturalplan", "meeting_shots.jsonl"), predicted...)
	tasks := map[string]*model.Task{}
	for task, err := range convert.NaturalPlan("meetings", bytes.NewReader(all)) {
		require.NoError(t, err)
		tasks[task.ID] = task
		assert.Equal(t, rows[task.ID]["value"], optimum(t, task), task.ID)
	}
	assert.Len(t, tasks, 408)

	differing := func(file []byte, field string, want func(id string) string) (ids []string) {
		for answer, err := range convert.NaturalPlanAnswers("meetings", bytes.NewReader(file), field) {
			require.NoError(t, err)
			grade, err := oracle.Grade(t.Context(), tasks[answer.Task], answer, oracle.Options{})
			require.NoError(t, err)
			if string(grade.Verdict) != want(answer.Task) {
				ids = append(ids, answer.Task)
			}
		}
		return ids
	}
	assert.Empty(t, differing(all, "golden_plan", func(string) string { return "pass" }))
	// This one allows 21 minutes for a ride of 19. pred_strict fails any misstated number, and the plan holds.
	assert.Equal(t, []string{"meeting_planning_example_409"}, differing(predicted, "pred_5shot_pro", func(id string) string { return rows[id]["pred_strict"] }))
}

// sampled gives one row in so many or, with PLANORACLE_STRESS, all.
func sampled(rows []map[string]string, oneIn int) (sample []map[string]string) {
	if os.Getenv("PLANORACLE_STRESS") != "" {
		return rows
	}
	for i := 0; i < len(rows); i += oneIn {
		sample = append(sample, rows[i])
	}
	return sample
}

func TestPublicTours(t *testing.T) {
	t.Parallel()
	rows := slices.DeleteFunc(known(t, "tsptw"), func(row map[string]string) bool { return row["checked"] != "solved" })
	assert.Len(t, rows, 2*132)
	terms := map[string]model.TermName{"travel": model.TermTravelMinutes, "makespan": model.TermFinish}
	for _, row := range sampled(rows, 3) {
		term := terms[row["objective"]]
		task, err := convert.TSPTW(row["instance"], bytes.NewReader(public(t, "tsptw", row["instance"])), term)
		require.NoError(t, err)
		assert.Equal(t, row["tour_value"], optimum(t, task), "%s, %s", task.ID, term)
	}
}

func TestPublicOrienteering(t *testing.T) {
	t.Parallel()
	rows := slices.DeleteFunc(known(t, "optw"), func(row map[string]string) bool {
		return row["checked"] != "solved" || row["tours"] != "1"
	})
	assert.Len(t, rows, 20)
	for _, row := range sampled(rows, 3) {
		name := row["instance"] + ".txt"
		task, err := convert.OPTW(name, bytes.NewReader(public(t, "optw", "instances", name)), convert.OPTWOptions{})
		require.NoError(t, err)
		assert.Equal(t, row["value"], optimum(t, task), name)
	}
}
