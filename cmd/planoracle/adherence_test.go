package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAdherenceExitsByItsLimits(t *testing.T) {
	plan := file(t, "plan.json", cheap)
	other := `{"for":1,"product":"b"}`
	for _, c := range []struct {
		trace  string
		flags  []string
		status int
	}{
		{`{"product":"a"}`, nil, 0},
		{"", nil, 1},
		{"", []string{"--min-coverage", "0"}, 0},
		{other, []string{"--min-coverage", "0"}, 1},
		{other, []string{"--min-coverage", "0", "--max-unauthorised", "1"}, 0},
		{other, []string{"--substitute", "a=b"}, 0},
		{other, []string{"--substitute", "a"}, 2},
		{other, []string{"--min-coverage", "90"}, 2},
		{other, []string{"--allowance", "soon"}, 2},
	} {
		got := invoke(t, c.trace, append([]string{"adherence", "--json", plan, "-"}, c.flags...)...)
		assert.Equal(t, c.status, got.status, "%v %v", c, got)
	}
}

func TestAdherenceNamesABadLine(t *testing.T) {
	plan := file(t, "plan.json", cheap)
	for line, want := range map[string]string{
		`{"product":`:                           "stdin:2:12: not valid JSON",
		`{"deviation":{"step":9,"reason":"r"}}`: `stdin:2: there is no step "9" to skip`,
		`{"task":"desk","product":"a"}`:         `stdin:2:1: no one plan in`,
	} {
		got := invoke(t, `{"product":"a"}`+"\n"+line, "adherence", "--json", plan, "-")
		assert.Equal(t, ending{2, "", got.stderr}, got)
		assert.Contains(t, got.stderr, want)
	}
}

func TestAdherenceOfABatch(t *testing.T) {
	plans := file(t, "plans.jsonl", `{"id":"x",`+cheap[1:]+`{"id":"y",`+dear[1:]+`{"id":"idle",`+cheap[1:]+`{"id":"bad",`+cheap[1:])
	trace := `{"run":"y","product":"b"}
{"run":"bad","product":"a","quantity":-1}
{"task":"lamp","run":"x","deviation":{"step":1,"reason":"<b>\u001b[2J","action":{"product":"b"}}}`
	got := invoke(t, trace, "adherence", "--json", plans, "-")
	assert.Equal(t, 2, got.status)
	assert.Equal(t, []any{1.0, 1.0, 0.0, nil}, fieldOf(t, got.stdout, "coverage"))
	assert.Contains(t, fieldOf(t, got.stdout, "error")[3], "stdin:2:")

	path := filepath.Join(t.TempDir(), "report.html")
	for _, flags := range [][]string{nil, {"--task", file(t, "task.json", lamp)}} {
		got = invoke(t, trace, append([]string{"adherence", "--html", path, plans, "-"}, flags...)...)
		page, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, shown := range []string{got.stdout, string(page)} {
			assert.Contains(t, shown, "66.7% (2 of 3 runs kept to the plan)")
			assert.NotContains(t, shown, "\x1b")
		}
		assert.NotContains(t, string(page), "<b>")
	}
	assert.Regexp(t, `pass rate +0.0%`, got.stdout)
}
