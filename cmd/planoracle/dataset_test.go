package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/brute"
)

func tally(values []any) map[any]int {
	counts := map[any]int{}
	for _, v := range values {
		counts[v]++
	}
	return counts
}

func TestGenerateSolveAuditAndGrade(t *testing.T) {
	for _, c := range []struct {
		kind, level string
		tenth       int
	}{{"travel", "medium", 4}, {"shopping", "medium", 4}, {"travel", "trip", 1}} {
		t.Run(c.kind+" "+c.level, func(t *testing.T) {
			if c.level == "trip" && !brute.LongRun() {
				t.Skip("trips take long to generate: set PLANORACLE_STRESS=1")
			}
			t.Parallel()
			gold := filepath.Join(t.TempDir(), "gold.jsonl")
			recipe := []string{"generate", "--kind", c.kind, "--level", c.level, "--count", fmt.Sprint(10 * c.tenth), "--seed", "7", "--infeasible", "0.2", "--missing", "0.1"}
			made := invoke(t, "", append(recipe, "--truth", gold, "--jobs", "3")...)
			require.Equal(t, 0, made.status, made.stderr)
			var shards string
			for _, shard := range []string{"1/3", "2/3", "3/3"} {
				shards += invoke(t, "", append(recipe, "--shard", shard, "--jobs", "1")...).stdout
			}
			require.Equal(t, made.stdout, shards)

			solved := invoke(t, made.stdout, "solve", "--json", "--no-explain", "--time-limit", "0", "-")
			assert.Equal(t, map[any]int{"optimal": 7 * c.tenth, "infeasible": 2 * c.tenth, "needs_information": c.tenth}, tally(fieldOf(t, solved.stdout, "status")))
			for _, command := range []string{"audit", "grade"} {
				got := invoke(t, made.stdout, command, "--time-limit", "0", "-", gold)
				assert.Equal(t, 0, got.status, got.stdout+got.stderr)
			}
			assert.Len(t, fieldOf(t, invoke(t, made.stdout, "prompt", "--json", "-").stdout, "prompt"), 10*c.tenth)
		})
	}
}

func TestAuditFindsEachPlantedFault(t *testing.T) {
	named := func(text, id string) string { return strings.ReplaceAll(text, `"lamp"`, `"`+id+`"`) }
	tasks := named(lamp, "right") + named(lamp, "beaten") + named(lamp, "wrong") + named(lamp, "missing") +
		strings.Replace(named(lamp, "tied"), `"price":6`, `"price":5`, 1) +
		strings.Replace(named(lamp, "impossible"), `"needs"`, `"budget":{"max":4},"needs"`, 1)
	answers := named(cheap, "right") + named(dear, "beaten") + strings.Replace(named(cheap, "wrong"), `"a"`, `"z"`, 1) + named(cheap, "tied") + named(cheap, "impossible")
	got := invoke(t, answers, "audit", "--json", file(t, "tasks.jsonl", tasks), "-")
	assert.Equal(t, 1, got.status)
	assert.Equal(t, []any{"right", "beaten", "wrong", "tied", "impossible", "missing"}, fieldOf(t, got.stdout, "finding"))
	assert.Equal(t, fieldOf(t, got.stdout, "task"), fieldOf(t, got.stdout, "finding"))
	lines := slices.Collect(strings.Lines(got.stdout))
	assert.Contains(t, lines[1], `"product":"a"`, "the better plan")
	assert.Contains(t, lines[3], `"product":"b"`, "the tie")

	day := invoke(t, "", "generate", "--kind", "travel", "--level", "hard", "--count", "1").stdout
	open := invoke(t, invoke(t, day, "solve", "--json", "-").stdout, "audit", "--json", "--work-limit", "1", file(t, "day.json", day), "-")
	assert.Equal(t, []any{"undecided"}, fieldOf(t, open.stdout, "finding"))
	assert.Equal(t, 3, open.status)
}

func TestUniqueTasksHaveNoTies(t *testing.T) {
	for _, kind := range []string{"travel", "shopping"} {
		gold := filepath.Join(t.TempDir(), "gold.jsonl")
		made := invoke(t, "", "generate", "--kind", kind, "--level", "easy", "--count", "10", "--unique", "--nontrivial", "--truth", gold)
		assert.Equal(t, map[any]int{"right": 10}, tally(fieldOf(t, invoke(t, made.stdout, "audit", "--json", "-", gold).stdout, "finding")))
		truths, err := os.ReadFile(gold)
		require.NoError(t, err)
		assert.Equal(t, 10, strings.Count(string(truths), `"optimal":false`))
	}
}

func TestPromptHasEveryIDAndNoMeta(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/examples/*.yaml")
	require.NoError(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		task, err := model.ParseTask(text)
		require.NoError(t, err)
		task.Meta = []byte(`"the secret"`)
		words := invoke(t, string(jsonLine(task)), "prompt", "-").stdout
		for _, c := range task.Conditions() {
			assert.Contains(t, words, c.ID(), path)
		}
		for _, lack := range task.Unknowns() {
			assert.Contains(t, words, lack.ID, path)
		}
		assert.NotContains(t, words, "secret")
	}
}

func TestExport(t *testing.T) {
	assert.Contains(t, invoke(t, lamp, "export", "--format", "lp", "-").stdout, "Minimize")
	for want, args := range map[string][]string{"there is no term 2": {"--term", "2"}, "the only --format": {"--format", "mps"}} {
		got := invoke(t, lamp, append([]string{"export", "-"}, args...)...)
		assert.Equal(t, ending{2, "", got.stderr}, got)
		assert.Contains(t, got.stderr, want)
	}
	assert.Contains(t, invoke(t, strings.Replace(lamp, `"needs"`, `"soft":{"needs.n":1},"needs"`, 1), "export", "-").stdout, `The objective is "penalty"`)
	assert.Contains(t, invoke(t, lamp+lamp, "export", "-").stderr, "second task")
}

func TestGenerateTakesThePrintedProfileBack(t *testing.T) {
	printed := invoke(t, "", "generate", "--kind", "travel", "--level", "starter", "--print-profile").stdout
	recipe := []string{"generate", "--count", "4", "--twins", "--infeasible", "0.25"}
	want := invoke(t, "", append(recipe, "--kind", "travel", "--level", "starter")...)
	assert.Len(t, tally(fieldOf(t, want.stdout, "pair")), 2)
	assert.Equal(t, want, invoke(t, "", append(recipe, "--profile", file(t, "mine.yaml", printed))...))

	clash := invoke(t, "", "generate", "--level", "medium", "--profile", file(t, "mine.yaml", printed))
	assert.Equal(t, 2, clash.status)
	assert.Contains(t, clash.stderr, `mine.yaml:2:1: level: the profile is for "starter"`)
}
