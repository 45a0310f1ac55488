package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/testdata/schemas"
)

const study = "../../testdata/examples/study.yaml"

// compared is the part of compare's JSON that the tests read.
type compared struct {
	Partial   bool
	A, B      struct{ Strays, Unanswered, Errors int }
	PassRate  *comparedFigure `json:"pass_rate"`
	Twins     *comparedFigure
	LeftOut   int              `json:"pairs_left_out"`
	ByKind    []comparedFigure `json:"by_kind"`
	ByCause   []comparedFigure `json:"by_cause"`
	ByLayer   []comparedFigure `json:"by_layer"`
	Differing []struct{ Task string }
	Undecided []string
}

type comparedFigure struct {
	Name             string
	Count            int
	A, B, Difference struct{ Value, Low, High float64 }
}

// rates are a figure's count, and its value in each run.
type rates struct {
	count int
	a, b  float64
}

func (f comparedFigure) rates() rates { return rates{f.Count, f.A.Value, f.B.Value} }

func ratesByName(rows []comparedFigure) map[string]rates {
	named := map[string]rates{}
	for _, row := range rows {
		named[row.Name] = row.rates()
	}
	return named
}

// compareJSON also holds the output to its schema. B comes on standard input.
func compareJSON(t *testing.T, tasks, a, b string, flags ...string) (c compared, got ending) {
	t.Helper()
	got = invoke(t, b, append([]string{"compare", "--json", file(t, "tasks", tasks), file(t, "a.jsonl", a), "-"}, flags...)...)
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &c), got.stderr)
	require.NoError(t, schemas.Validator(t, "comparison")(got.stdout))
	return c, got
}

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func TestCompare(t *testing.T) {
	tasks := twin("p", lamp) + twin("p", broke) + errand + as("idle", lamp)
	reply := `{"task":"broke","reply":` + strconv.Quote("<think>Too dear.</think>"+as("broke", asks)) + "}\n"
	c, got := compareJSON(t, tasks, cheap+dear+as("broke", cheap)+call, reply+cheap+cheap+cheap+asks)
	assert.Equal(t, 0, got.status, "failed answers are what is compared")

	// A has ½, 0, 1 and 0 of its tasks, and B has ¾, 1, 0 and 0.
	assert.Equal(t, rates{4, 1.5 / 4, 1.75 / 4}, c.PassRate.rates())
	assert.InDelta(t, 0.25/4, c.PassRate.Difference.Value, 1e-12)
	assert.Equal(t, rates{1, 0, 0.75}, c.Twins.rates())
	assert.Equal(t, map[string]rates{"shopping": {3, 0.5 / 3, 1.75 / 3}, "travel": {1, 1, 0}}, ratesByName(c.ByKind))
	assert.Equal(t, map[string]rates{"has_plan": {2, 0.75, 0.375}, "budget": {1, 0, 1}, "unanswered": {1, 0, 0}}, ratesByName(c.ByCause))
	assert.Equal(t, map[string]rates{
		"format": {4, 0, 0}, "decision": {4, 0, 0.25 / 4}, "information": {4, 0, 0}, "local": {4, 0, 0},
		"global": {4, 0.25, 0}, "objective": {4, 0.5 / 4, 0}, "unanswered": {4, 0.25, 0.5},
	}, ratesByName(c.ByLayer))
	assert.Equal(t, []struct{ Task string }{{"lamp"}, {"broke"}, {"errand"}}, c.Differing)
	assert.Equal(t, []int{1, 2}, []int{c.A.Unanswered, c.B.Unanswered})
}

func TestCompareOfEqualRatesHasNoDifferenceButAnInterval(t *testing.T) {
	c, _ := compareJSON(t, lamp, cheap+dear+dear, strings.Repeat(asks+cheap+asks, 2))
	assert.Empty(t, c.Differing, "1 of 3 is 2 of 6")
	assert.Zero(t, c.PassRate.Difference.Value)
	assert.Negative(t, c.PassRate.Difference.Low)
	assert.Positive(t, c.PassRate.Difference.High)
	assert.Nil(t, c.Twins)
}

func TestCompareCountsStraysAndBadInputAsGradeDoes(t *testing.T) {
	c, got := compareJSON(t, lamp+errand, cheap+"garbage\n", cheap+call+`{"task":"lump","reply":""}`)
	assert.Equal(t, 2, got.status)
	assert.Contains(t, got.stderr, `stdin:3:2: task: there is no task "lump"`)
	assert.Equal(t, []int{1, 0, 1}, []int{c.A.Strays, c.A.Unanswered, c.B.Errors})
	assert.Equal(t, rates{2, 0.5, 1}, c.PassRate.rates())
	assert.Equal(t, rates{2, 0.5, 0}, ratesByName(c.ByLayer)["format"])

	c, got = compareJSON(t, slip, as("slip", cheap), "garbage\n")
	assert.Equal(t, 2, got.status)
	assert.Nil(t, c.PassRate)
}

func TestCompareSaysWhyAnAnswerHasNoTask(t *testing.T) {
	got := invoke(t, cheap+as("lump", cheap)+"garbage\n", "compare", file(t, "tasks", lamp+errand), file(t, "a", cheap), "-")
	assert.Regexp(t, `first with no task  line 2: .*there is no task "lump"`, got.stdout)
}

func TestCompareLeavesOutATaskThatOneRunHasUndecided(t *testing.T) {
	day := contents(t, example)
	tasks := day + "pair: p\n---\n" + twin("p", errand)
	unreadable := `{"task":"sightseeing","reply":"I give up."}` + "\n"
	limit := []string{"--time-limit", "0", "--work-limit", "1"}
	c, got := compareJSON(t, tasks, as("sightseeing", asks)+call, unreadable+call, limit...)
	assert.Equal(t, 3, got.status)
	assert.Equal(t, []string{"sightseeing"}, c.Undecided)
	assert.Equal(t, rates{1, 1, 1}, c.PassRate.rates())
	assert.Nil(t, c.Twins)
	assert.Equal(t, 1, c.LeftOut)

	// Both verdicts are sure, and the cause is not.
	c, got = compareJSON(t, day, unreadable, unreadable, limit...)
	assert.Equal(t, 3, got.status)
	assert.Equal(t, map[string]rates{"undetermined": {1, 0, 0}}, ratesByName(c.ByCause))
}

func TestCompareWithoutExplanations(t *testing.T) {
	unsure := as("unsure", strings.Replace(lamp, `{"id":"a","price":5},{"id":"b","price":6}`, `{"id":"a","price":5,"stock":"unknown"}`, 1))
	answers := as("broke", asks) + as("unsure", cheap)
	c, got := compareJSON(t, broke+unsure, answers, answers, "--no-explain")
	assert.Equal(t, 0, got.status)
	assert.Equal(t, map[string]rates{"undetermined": {1, 1, 1}, "unknown_stock": {1, 0, 0}}, ratesByName(c.ByCause))
}

func studyLogs(t *testing.T) (hasty, thorough string) {
	t.Helper()
	hasty, thorough, _ = strings.Cut(contents(t, "../../testdata/examples/study-episodes.jsonl"), "\n")
	return hasty, thorough
}

func TestCompareEpisodes(t *testing.T) {
	hasty, thorough := studyLogs(t)
	c, _ := compareJSON(t, contents(t, study), hasty, thorough)
	assert.Equal(t, map[string]rates{"budget": {1, 0, 1}}, ratesByName(c.ByCause), "the cause is that of the task as it was given")

	submits := `{"task":"lamp","turns":[{"tool":"submit","arguments":{"answer":` + strings.TrimSpace(cheap) + `}}]}`
	c, _ = compareJSON(t, lamp, submits, dear)
	assert.Equal(t, map[string]rates{"has_plan": {1, 1, 0}}, ratesByName(c.ByCause))
}

func TestCompareIsTheSameForEveryJobsAndWithAPage(t *testing.T) {
	args := []string{"compare", file(t, "tasks", lamp+broke+errand), file(t, "a", strings.Repeat(cheap+dear+"garbage\n", 30)), "-"}
	b := strings.Repeat(as("broke", asks)+call+dear, 50)
	one := invoke(t, b, append(args, "--jobs", "1")...)
	assert.Contains(t, one.stdout, "30 of 60 pass (30 at objective)")
	assert.Equal(t, one, invoke(t, b, append(args, "--jobs", "7", "--html", file(t, "r.html", ""))...))
}

func TestCompareRefuses(t *testing.T) {
	tasks := file(t, "tasks.jsonl", lamp)
	answers := file(t, "a.jsonl", cheap)
	for says, args := range map[string][]string{
		"ANSWERS_B is missing":                  {tasks, answers},
		"only one of the files":                 {tasks, "-", "-"},
		"absent.jsonl: ":                        {tasks, answers, "absent.jsonl"},
		"empty.jsonl: there is no answer in it": {tasks, answers, file(t, "empty.jsonl", "")},
		"would overwrite an input":              {tasks, "-", answers, "--html", answers},
	} {
		got := invoke(t, "", append([]string{"compare"}, args...)...)
		assert.Equal(t, 2, got.status, says)
		assert.Contains(t, got.stderr, says)
		assert.Empty(t, got.stdout, says)
	}
}

func TestCompareTellsFilesOfOneNameApart(t *testing.T) {
	a := file(t, "answers.jsonl", cheap)
	got := invoke(t, "", "compare", file(t, "tasks", lamp), a, file(t, "answers.jsonl", dear))
	assert.Contains(t, got.stdout, "A is "+filepath.Join(filepath.Base(filepath.Dir(a)), "answers.jsonl")+"\n")
}

// The bad line's error is the sign that the answers before it are counted.
func TestInterruptedCompareCountsWhatBothRunsReached(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stdin, feed := io.Pipe()
	defer func() { assert.NoError(t, feed.Close()) }()
	go func() { _, _ = io.WriteString(feed, dear+`{"task":"lump","reply":""}`+"\n") }()
	var stdout strings.Builder
	args := []string{"compare", "--json", file(t, "tasks.jsonl", lamp+errand), file(t, "a.jsonl", cheap+call), "-"}
	assert.Equal(t, 130, run(ctx, args, stdin, &stdout, writerFunc(func(p []byte) (int, error) {
		interrupt()
		return len(p), nil
	})))
	var c compared
	require.NoError(t, json.Unmarshal([]byte(stdout.String()), &c))
	assert.True(t, c.Partial)
	assert.Equal(t, rates{1, 1, 0}, c.PassRate.rates(), "B has not failed the errand")
}

func testPageOfCompare(t *testing.T, b *browser) {
	rename := strings.NewReplacer(`"lamp"`, strconv.Quote(hostile), `"b"`, strconv.Quote(hostile))
	changes := `{"task":"broke","id":"offer","clarification":{"changes":[{"condition":"budget.max","to":5},{"condition":` + strconv.Quote(hostile) + `}]}}` + "\n"
	tasks := file(t, "tasks.jsonl", twin("p", rename.Replace(lamp))+twin("p", broke)+errand+lamp)
	ofA := file(t, "a.jsonl", rename.Replace(cheap+dear)+as("broke", asks)+cheap)
	require.Equal(t, 0, b.show(rename.Replace(cheap)+changes+call+cheap, "compare", tasks, ofA, "-").status)

	assert.Subset(t, b.texts("#summary h2"), []string{"pass rate, over 4 tasks", "both twins right, over 1 pair", "pass rate by cause"})
	assert.Contains(t, b.figures(), "differ: 3 tasks: 1 better in A, 2 better in B")
	assert.Contains(t, b.each(".differences tr", `[...e.children].slice(0, 5).map(c => c.textContent).join(" ")`), "budget 1 100.0% 0.0% -100.0")
	assert.Equal(t, []string{hostile, "broke", "errand"}, b.texts(".row button"))

	b.search("onerror objective")
	assert.Equal(t, []string{"A: fail at objective (line 2)", "B: pass (line 1)", "Oracle: optimal, cost 5.00"}, b.texts(".sheet h3"))
	assert.Equal(t, []string{"1 x " + hostile, "1 x a"}, b.texts(".differs .what"))
	b.search("errand")
	assert.Equal(t, "A: no answer", b.text(".sheet h3"))
	b.search(" ")
	b.choose("#outcome", "better in A")
	assert.Equal(t, []string{"asks to move the condition budget.max to 5", "asks to drop the condition " + hostile}, b.texts(".sheet:nth-child(2) li"))
	assert.Equal(t, "0 planoracle report: tasks.jsonl, a.jsonl, stdin", b.eval(`document.images.length + " " + document.title`))

	hasty, thorough := studyLogs(t)
	b.show(thorough, "compare", study, file(t, "a.jsonl", hasty), "-")
	assert.Subset(t, b.texts(".calls dt"), []string{"A, turn 4", "B, turn 3"})
	assert.Contains(t, b.text(".sheet:nth-child(2)"), "the oracle's result is for the other answer")
}
