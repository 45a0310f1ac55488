package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	plannerFolder     = "../../testdata/travelplanner"
	plannerQueries    = plannerFolder + "/queries.csv"
	plannerSubmission = plannerFolder + "/submission.jsonl"
)

func onPlanner(t *testing.T, command string, args ...string) ending {
	t.Helper()
	return invoke(t, "", slices.Concat(strings.Fields(command), []string{"--database", plannerFolder}, args)...)
}

func TestImportedQueriesAndPlansCanBeGraded(t *testing.T) {
	tasks := onPlanner(t, "import travelplanner", plannerQueries)
	answers := onPlanner(t, "import travelplanner", "--answers", plannerSubmission, plannerQueries)
	assert.Equal(t, 0, tasks.status)
	assert.Contains(t, tasks.stderr, "only 7 flights are on hand")
	assert.Contains(t, answers.stderr, "travelplanner-2: no plan was delivered")
	got := invoke(t, answers.stdout, "grade", "--json", "--strict", file(t, "tasks.jsonl", tasks.stdout), "-")
	assert.Equal(t, []any{"objective", "format", "information"}, fieldOf(t, got.stdout, "failure"))
}

func TestAWrittenSubmissionHasALineForEachQueryAndOverwritesNothing(t *testing.T) {
	queries := file(t, "q.jsonl", "{}\n"+readText(t, plannerFolder+"/queries.jsonl"))
	out := filepath.Join(t.TempDir(), "ours.jsonl")
	got := onPlanner(t, "travelplanner write", queries, out)
	assert.Equal(t, 2, got.status)
	assert.Equal(t, 4, strings.Count(readText(t, out), "\n"))
	assert.Equal(t, readText(t, out), onPlanner(t, "travelplanner write", queries).stdout)
	assert.Contains(t, onPlanner(t, "travelplanner write", queries, out).stderr, "is there already")
}

func TestAQueryWithoutReferenceInformationKeepsItsOfficialScore(t *testing.T) {
	queries := strings.ReplaceAll(readText(t, plannerFolder+"/queries.jsonl"), "Flight from", "Nothing from")
	got := onPlanner(t, "travelplanner score", "--route", "reference", file(t, "q.jsonl", queries), plannerSubmission)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stdout, "travelplanner-2: is not delivered; our verdict is not given")
	assert.Contains(t, got.stderr, "1 queries get no trip")
}

func TestEachTravelPlannerCommandWritesAPage(t *testing.T) {
	for command, c := range map[string]struct{ args, want []string }{
		"score": {[]string{plannerSubmission}, []string{"commonsense, micro", "passes officially", "Teleport from Aldport"}},
		"audit": {nil, []string{"median slack", "annotated plan 904.00"}},
		"write": {nil, []string{"Garden Room"}},
	} {
		page := filepath.Join(t.TempDir(), "report.html")
		onPlanner(t, "travelplanner "+command, slices.Concat([]string{"--html", page, plannerQueries}, c.args)...)
		for _, want := range c.want {
			assert.Contains(t, readText(t, page), want, command)
		}
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}
