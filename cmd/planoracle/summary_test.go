package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	errand = `{"version":1,"id":"errand","kind":"travel","start":{"at":"home","time":"09:00"},"activities":[{"id":"call","minutes":10}]}` + "\n"
	call   = `{"task":"errand","plan":{"steps":[{"activity":"call","start":"09:00","end":"09:10"}]}}` + "\n"
	asks   = `{"task":"lamp","clarification":{"conditions":["budget.max"]}}` + "\n"
)

// as turns the lamp, or answers to it, into another task's.
func as(id, lines string) string { return strings.ReplaceAll(lines, `"lamp"`, `"`+id+`"`) }

var broke = as("broke", strings.Replace(lamp, `"needs"`, `"budget":{"max":1},"needs"`, 1))

// summaryOf is grade's output from the first title on, with each run of spaces as one.
func summaryOf(t *testing.T, tasks, answers string, flags ...string) (lines []string) {
	t.Helper()
	got := invoke(t, answers, append([]string{"grade", file(t, "tasks", tasks), "-"}, flags...)...)
	for line := range strings.Lines(got.stdout) {
		if line != "\n" && (lines != nil || strings.HasPrefix(line, "travel, ") || strings.HasPrefix(line, "shopping, ")) {
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
	}
	return lines
}

func TestSummary(t *testing.T) {
	vague := `{"task":"broke","clarification":{"text":"which?"}}` + "\n"
	answers := cheap + cheap + dear + asks + as("broke", asks+asks+cheap) + vague + call + `{"task":"lump","reply":""}`
	assert.Equal(t, []string{
		"travel, 1 answer to 1 task: 1 pass",
		"shopping, 8 answers to 4 tasks: 4 pass, 4 fail",
		// (2/4 + 2/4 + 0 + 0) ÷ 4 is 1 of 4: (1 − low)⁴ = 0.975, and (1 − high)⁴ + 4 high (1 − high)³ = 0.025.
		"pass rate 25.0% (95% interval 0.6% to 80.6%, over 4 tasks)",
		// Of the 6 pairs of a task's answers, 5 hold a pass: (5/6 + 5/6) ÷ 4. All four do: 2 ÷ 4.
		"pass@k 41.7% at 2, 50.0% at 4",
		"failures 2 at decision, 1 at global, 1 at objective",
		"no answer 2 tasks, counted as failed",
		"gaps none in 2 of 3 feasible plans; in the rest, median 20% and largest 20%", // 6 against 5
		"asked rightly 3 of 4 that had to ask, 1 of them about the wrong things",
		"did not ask 1 of 4 that had to",
		"asked needlessly 1 of 4 that could have planned",
		"not graded, for bad input: 1 record",
	}, summaryOf(t, lamp+broke+as("x", lamp)+as("y", lamp)+errand, answers))
}

func TestSummaryCountsAnUnreadableAnswerOnce(t *testing.T) {
	// The garbage stands in for the errand's second answer, and the lamp keeps its rate.
	got := summaryOf(t, lamp+errand, cheap+cheap+call+"garbage\n")
	assert.Equal(t, "travel, 2 answers to 1 task: 1 pass, 1 fail", got[0])
	assert.Contains(t, got, "failures 1 at format")
	assert.Contains(t, got, "shopping, 2 answers to 1 task: 2 pass")
}

func TestSummaryCountsAnAnswerToAnInventedTask(t *testing.T) {
	page := file(t, "report.html", "")
	got := summaryOf(t, lamp, cheap+as("lump", cheap), "--html", page)
	assert.Equal(t, "shopping, 2 answers to 1 task: 1 pass, 1 fail", got[0])
	assert.Contains(t, got[1], "pass rate 50.0%")
	assert.Contains(t, got, "no task 1 answer naming no known task, counted against the tasks with the fewest")
	html, err := os.ReadFile(page)
	require.NoError(t, err)
	assert.Contains(t, string(html), got[0])
}

func TestSummaryKeepsTheUndecidedApart(t *testing.T) {
	day, err := os.ReadFile(example)
	require.NoError(t, err)
	got := summaryOf(t, string(day), as("sightseeing", asks+asks), "--time-limit", "0", "--work-limit", "1")
	assert.Equal(t, []string{
		"travel, 2 answers to 1 task: 2 undecided",
		"pass rate none, as no answer is decided",
		"need to ask left open by a limit for 2 answers",
	}, got)
}

// twin is a task with a pair.
func twin(pair, task string) string {
	return strings.Replace(task, `"kind"`, `"pair":"`+pair+`","kind"`, 1)
}

// lamps are tasks of one pair, each the lamp under another id.
func lamps(pair string, ids ...string) (tasks string) {
	for _, id := range ids {
		tasks += twin(pair, as(id, lamp))
	}
	return tasks
}

func TestSummaryOfTwins(t *testing.T) {
	tasks := lamps("both", "a1", "a2") + lamps("several", "b1", "b2") + lamps("missing", "c1", "c2") + lamps("three", "d1", "d2", "d3") +
		lamps("lone", "e1") + twin("lone", errand) + lamp
	answers := as("a1", cheap) + as("a2", cheap) + as("b1", cheap+dear) + as("b2", cheap+dear) + as("c1", cheap) +
		as("d1", cheap) + as("d2", cheap) + as("d3", cheap+dear+dear+dear) + as("e1", cheap) + call + cheap
	got := summaryOf(t, tasks, answers)
	// (1 + ½ × ½ + 0 + 1 × 1 × ¼) ÷ 4
	assert.Contains(t, got, "both twins right 37.5% (95% interval 2.8% to 87.7%, over 4 pairs)")
	assert.Contains(t, got, "no twin 1 pair left out, as a twin is not in the rates", "the errand is of another kind")
}

func TestSummaryTakesTwinsForOneTrial(t *testing.T) {
	got := summaryOf(t, lamps("p", "a", "b")+lamps("q", "c", "d"), as("a", cheap)+as("b", cheap)+as("c", cheap)+as("d", cheap))
	assert.Contains(t, got, "pass rate 100.0% (95% interval 15.8% to 100.0%, over 4 tasks)") // low² = 0.025
}
