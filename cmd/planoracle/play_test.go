package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	studyTask  = "../../testdata/examples/study.yaml"
	studyCalls = "../../testdata/examples/study-calls.jsonl"
)

func lastLine(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return lines[len(lines)-1]
}

func TestALogGivesTheGradeOfItsEpisode(t *testing.T) {
	calls := readText(t, studyCalls)
	for name, c := range map[string]struct {
		input, want string
		flags       []string
	}{
		"whole":        {input: calls, want: `"term":"cost","information_gap":7,"planning_gap":30}`},
		"from Windows": {input: "\uFEFF" + strings.ReplaceAll(calls, "\n", "\r\n\r\n"), want: `"calls":5,"turns":4,"parallel":2,"bad_calls":1,`},
		"broken":       {input: "{\"tool\": \"\xff\x1b\n" + calls, want: `"bad_calls":2,`},
		"deep":         {input: strings.Repeat("[", 2000) + strings.Repeat("]", 2000) + "\n" + calls, want: `"bad_calls":2,`},
		"empty":        {want: `"ending":"abandoned"`},
		"cut short":    {input: calls, want: `"ending":"out_of_calls"`, flags: []string{"--max-calls", "4", "--id", "short"}},
	} {
		log := filepath.Join(t.TempDir(), "log.jsonl")
		played := invoke(t, c.input, append([]string{"play", "--log", log, studyTask}, c.flags...)...)
		assert.Equal(t, 1, played.status, name)
		assert.Contains(t, lastLine(played.stdout), c.want, name)
		assert.Equal(t, lastLine(played.stdout), `{"grade":`+lastLine(invoke(t, "", "grade", "--json", studyTask, log).stdout)+`}`, name)
	}
}

func TestAPageShowsTheGapsAndTheCallsOfEpisodes(t *testing.T) {
	page := filepath.Join(t.TempDir(), "report.html")
	invoke(t, "", "grade", "--html", page, studyTask, "../../testdata/examples/study-episodes.jsonl")
	for _, want := range []string{"Information gaps", "Planning gaps", "7.00 in cost", "turn 3", "categroy"} {
		assert.Contains(t, readText(t, page), want)
	}
}

func TestPlayNeedsOneTask(t *testing.T) {
	study := readText(t, studyTask)
	several := file(t, "tasks.yaml", study+"---\n"+strings.Replace(study, "id: study", "id: other", 1))
	assert.Contains(t, invoke(t, "", "play", "--task", "other", several).stdout, `The task's id is \"other\"`)
	for want, args := range map[string][]string{
		"has several tasks; name one": {several},
		`there is no task "x"`:        {"--task", "x", several},
		"cannot be standard input":    {"-"},
		"is the file of the tasks":    {"--task", "other", "--log", several, several},
	} {
		got := invoke(t, "", append([]string{"play"}, args...)...)
		assert.Equal(t, 2, got.status)
		assert.Contains(t, got.stderr, want)
	}
	assert.Contains(t, invoke(t, `{"task": "x", "turns": []}`, "grade", several, "-").stderr, `there is no task "x"`)
}
