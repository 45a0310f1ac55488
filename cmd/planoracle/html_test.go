package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHTMLChangesNoOutput(t *testing.T) {
	tasks := file(t, "tasks.jsonl", lamp+broke+slip)
	folder := t.TempDir()
	for _, args := range [][]string{{"solve", tasks}, {"grade", tasks, "-"}, {"grade", "--json", tasks, "-"}} {
		answers := cheap + as("broke", cheap) + "garbage\n"
		assert.Equal(t, invoke(t, answers, args...), invoke(t, answers, append(args, "--html", filepath.Join(folder, "r.html"))...))
	}
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	require.Len(t, left, 1)
	assert.Equal(t, "r.html", left[0].Name())
}

func TestHTMLFailsBeforeTheWork(t *testing.T) {
	tasks := file(t, "tasks.jsonl", lamp)
	folder := t.TempDir()
	for path, cause := range map[string]string{
		filepath.Join(folder, "absent", "r.html"): "r.html: no such file",
		folder: "is no plain file",
		tasks:  "would overwrite an input",
		"-":    "needs a file",
	} {
		got := invoke(t, "", "solve", "--html", path, tasks)
		assert.Equal(t, 2, got.status)
		assert.Empty(t, got.stdout)
		assert.Contains(t, got.stderr, cause)
	}
}

func TestInterruptLeavesAPartialPage(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stdin, feed := io.Pipe()
	defer func() { assert.NoError(t, feed.Close()) }()
	go func() { _, _ = io.WriteString(feed, cheap) }()
	path := file(t, "r.html", "the last report")
	args := []string{"grade", "--html", path, file(t, "tasks.jsonl", lamp+broke), "-"}
	assert.Equal(t, 130, run(ctx, args, stdin, writerFunc(func(p []byte) (int, error) {
		interrupt()
		return len(p), nil
	}), io.Discard))
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, string(page), "This report is partial")
	assert.Contains(t, string(page), "1 answer to 1 task") // the task that was not reached has not failed
}

// One browser serves all the pages, as it takes longer to start than they do.
func TestReportInABrowser(t *testing.T) {
	b := newBrowser(t)
	t.Run("grade", func(t *testing.T) { testPageOfGrade(t, b.in(t)) })
	t.Run("solve", func(t *testing.T) { testPageOfSolve(t, b.in(t)) })
	t.Run("compare", func(t *testing.T) { testPageOfCompare(t, b.in(t)) })
	t.Run("edges", func(t *testing.T) { testEdgesOfAPage(t, b.in(t)) })
	t.Run("cart", func(t *testing.T) { testMarksOnACart(t, b.in(t)) })
	t.Run("day", func(t *testing.T) { testMarksOnADay(t, b.in(t)) })
	t.Run("trip", func(t *testing.T) { testMarksOnATrip(t, b.in(t)) })
	t.Run("adherence", func(t *testing.T) { testPageOfAdherence(t, b.in(t)) })
}

// show runs a command with --html, and opens its page.
func (b *browser) show(stdin string, args ...string) ending {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "r.html")
	got := invoke(b.t, stdin, append(args, "--html", path)...)
	require.FileExists(b.t, path, got.stderr)
	b.open(path)
	return got
}

// marks lists the marked days and lines of the open row's nth sheet, each with its labels.
func (b *browser) marks(nth int) []string {
	b.t.Helper()
	const script = `e.querySelector(".what").textContent + " | " + [...e.querySelectorAll(".label")].map(l => l.textContent).join(", ")`
	return b.each(fmt.Sprintf(".sheet:nth-child(%d) .marked", nth), script)
}

// figures lists those of the summary, and the bars of its plots.
func (b *browser) figures() []string {
	b.t.Helper()
	figures := b.each("#summary dt", `e.textContent + ": " + e.nextSibling.textContent`)
	bars := b.each("#summary .plot .track", `e.parentNode.firstChild.textContent + ": " + e.previousSibling.textContent + " " + e.nextSibling.textContent`)
	return append(figures, bars...)
}

const hostile = `</script><img src=x onerror=document.title='hit'><!--{{data}}`

func testPageOfGrade(t *testing.T, b *browser) {
	rename := strings.NewReplacer(`"lamp"`, strconv.Quote(hostile), `"b"`, strconv.Quote(hostile), `"n"`, strconv.Quote(hostile))
	empty := `{"task":"lamp","id":"empty","plan":{"items":[]}}` + "\n"
	answers := strings.Repeat(cheap, 60) + rename.Replace(dear+empty) + as("broke", asks) + call
	tasks := lamp + rename.Replace(lamp) + broke + errand + as("idle", lamp)
	require.Equal(t, 1, b.show(answers, "grade", file(t, "tasks.jsonl", tasks), "-").status)

	assert.Contains(t, b.texts("#summary h2"), "shopping, 63 answers to 4 tasks: 61 pass, 2 fail")
	assert.Subset(t, b.figures(), []string{"failures: 1 at local, 1 at objective", "Failures by layer: no answer 1"})
	assert.Equal(t, "1–50 of 65", b.text("#count"))
	b.eval(`document.querySelector("#next").click()`)
	assert.Equal(t, "51–65 of 65", b.text("#count"))

	b.search("ONERROR objective")
	assert.Equal(t, "1–1 of 1", b.text("#count"))
	assert.Equal(t, hostile, b.text(".row button"))
	assert.Equal(t, "1 x "+hostile, b.text(".detail .what"))
	assert.Contains(t, b.text(".detail"), "Oracle: optimal, cost 5.00")
	b.search("empty")
	assert.Equal(t, []string{"missing: 1 for the need " + hostile + " | needs." + hostile}, b.marks(1))
	assert.Equal(t, "0 planoracle report: tasks.jsonl, stdin", b.eval(`document.images.length + " " + document.title`))

	b.search("broke")
	assert.Contains(t, b.text(".detail"), "asks about the condition budget.max")
	b.search("errand fail")
	assert.Equal(t, "nothing matches", b.text("#count"))

	b.search(" ")
	b.choose("#outcome", "pass")
	assert.Equal(t, "1–50 of 62", b.text("#count"))
	b.choose("#outcome", "all failed")
	assert.Equal(t, []string{"fail at objective", "fail at local", "no answer"}, b.texts(".outcome"))
}

func testPageOfSolve(t *testing.T, b *browser) {
	typo := `{"version":1,"id":"typo","kind":"shopping","products":[{"id":"a","price":5,"colour":"red"}],"needs":[{"id":"n","where":{"color":"red"}}]}` + "\n"
	b.show(lamp+slip+broke+typo+errand, "solve", "-")
	assert.Equal(t, []string{
		"travel, 1 task: 1 feasible", "shopping, 3 tasks: 1 optimal, 2 infeasible", "not solved, for bad input: 1 of 5 tasks",
	}, b.texts("#summary h2"))
	assert.Contains(t, b.figures(), "warnings: on 1 task")
	assert.Regexp(t, `^slip.*stdin:2:.*budgt`, b.text("#summary section:last-child dl"))

	b.search("warning")
	assert.Equal(t, "typo", b.text(".row button"))
	assert.Contains(t, b.text(".detail .warning"), `did you mean "colour"?`)

	b.show("", "solve", "--relax", "end.by=16:00", example)
	assert.Equal(t, []string{"from 09:00", "by 16:00"}, b.texts(".bound .times"))
}

func testEdgesOfAPage(t *testing.T, b *browser) {
	rename := strings.NewReplacer(`"lamp"`, `"a\u001b\u202eb"`, `"price":5`, `"price":0`)
	tasks := file(t, "tasks.jsonl", rename.Replace(lamp))
	b.show(rename.Replace(dear+dear), "grade", tasks, "-")
	assert.Subset(t, b.figures(), []string{"Gaps of the feasible plans: more 0", "Gaps of the feasible plans: optimum is 0 2"})
	assert.Equal(t, `a\x1b\u202eb`, b.text(".row button"))

	// A lone answer has no figures, so its summary is a title without a card.
	b.show(rename.Replace(dear), "grade", tasks, "-")
	assert.Equal(t, []string{"shopping, 1 answer to 1 task: 1 fail"}, b.texts("#summary h2"))
	assert.Empty(t, b.texts("#summary section"))

	b.show(`{"product":"a"}`, "adherence", file(t, "plan.json", `{"plan":{"items":[]}}`), "-")
	assert.Equal(t, "the plan is empty", b.text(".sheet li"))
}

// answerLine is a plan under an id, on one line.
func answerLine(id, plan string) string {
	return fmt.Sprintf(`{"id":%q,"plan":%s}`+"\n", id, strings.NewReplacer("\n", "", "\t", "").Replace(plan))
}

func testMarksOnACart(t *testing.T, b *browser) {
	const bulbs = `{"product":"led-bulb","quantity":2}`
	answers := answerLine("pine", `{"items":[{"product":"pine-desk"},{"product":"clip-lamp"},`+bulbs+`]}`) +
		answerLine("no-coupon", `{"items":[{"product":"oak-desk"},{"product":"arm-lamp"},`+bulbs+`],"coupons":[{"coupon":"TENOFF"}]}`) +
		answerLine("unlit", `{"items":[{"product":"pine-desk","quantity":2},`+bulbs+`],"coupons":[{"coupon":"BRAND45","group":"Lumo"}],"total":1}`)
	b.show(answers, "grade", "../../testdata/examples/cart.yaml", "-")

	b.search("pine objective")
	assert.Equal(t, []string{"1 x pine-desk", "1 x clip-lamp"}, b.texts(".sheet:first-child .differs .what"))
	assert.Equal(t, []string{"1 x oak-desk", "1 x arm-lamp", "1 x coupon BRAND45", "1 x coupon TENOFF"}, b.texts(".sheet:last-child .differs .what"))
	b.search("no-coupon") // the optimum's sheet keeps nothing of the last answer
	assert.Equal(t, []string{"1 x coupon BRAND45"}, b.texts(".differs .what"))

	b.search("unlit")
	assert.Equal(t, []string{
		"2 x pine-desk | extras", "1 x coupon BRAND45 | coupons", "missing: 1 for the need lamp | needs.lamp", "total | total",
	}, b.marks(1))
	assert.Empty(t, b.texts(".differs"))
}

func testMarksOnADay(t *testing.T, b *browser) {
	evening := `{"version":1,"id":"evening","kind":"travel","start":{"at":"home","time":"21:00"},"end":{"by":"26:00"},
		"activities":[{"id":"show","minutes":180},{"id":"supper","minutes":30},{"id":"stars","minutes":10,"optional":true,"reward":1}],
		"objective":[{"maximize":"reward"}]}`
	answers := answerLine("early", `{"steps":[{"activity":"show","start":"20:00","end":"23:00"}]}`) +
		answerLine("late", `{"steps":[{"activity":"show","start":"22:00","end":"01:00"},{"activity":"supper","start":"02:00","end":"02:30"}]}`) +
		answerLine("cloudy", `{"steps":[{"activity":"show","start":"21:00","end":"24:00"},{"activity":"supper","start":"24:00","end":"24:30"}]}`)
	b.show(answers, "grade", file(t, "evening.json", evening), "-")

	b.search("early")
	assert.Equal(t, []string{"start at home | start.time", "show | start.time", "missing: supper | activities.supper"}, b.marks(1))
	// The clock runs from 20:00 to 28:00, so 21:00 is at one eighth, and 26:00 at six.
	assert.Equal(t, []string{"12.5%", "75%"}, b.each(".sheet:first-child .bound .due", "e.style.left"))

	b.search("late")
	assert.Equal(t, []string{"from 21:00", "22:00-25:00", "26:00-26:30", "by 26:00"}, b.texts(".sheet:first-child .times"))
	assert.Equal(t, []string{"supper | end.by", "end | end.by"}, b.marks(1))

	b.search("cloudy")
	assert.Equal(t, []string{"stars"}, b.texts(".differs .what"))
}

func testMarksOnATrip(t *testing.T, b *browser) {
	answer := answerLine("sloppy", `{"steps":[
		{"service":"G101","class":"second","day":1,"start":"07:30","end":"09:25"},
		{"to":"Museum","day":1,"start":"09:43","end":"10:00"},
		{"activity":"Cafe","day":1,"start":"10:00","end":"11:00"},
		{"activity":"Museum","day":1,"start":"11:00","end":"12:30"},
		{"to":"Lake","day":1,"start":"12:30","end":"12:46"},
		{"activity":"Dumplings","day":1,"start":"12:46","end":"13:46"},
		{"to":"Station","day":1,"start":"22:00","end":"22:27"},
		{"lodging":"Rail Lodge","day":1,"start":"22:27","end":"08:00"},
		{"to":"Tower","day":3,"start":"09:00","end":"09:16"}]}`)
	b.show(answer, "grade", "../../testdata/examples/weekend.yaml", "-")
	assert.Equal(t, []string{
		"day 1, Sat 15 May | daily.meals.min_gap",
		"Cafe | daily.meals.min_gap",
		"Dumplings | daily.meals.min_gap",
		"night at Rail Lodge | wishes.pool, days.until",
		"day 2, Sun 16 May | nights, daily.meals, daily.sights",
		"missing: night 2 | nights",
		"missing: more tagged meal | daily.meals",
		"missing: more tagged sight | daily.sights",
		"day 3, Mon 17 May | daily.meals, daily.sights",
		"go to Tower | end.at",
		"missing: more tagged meal | daily.meals",
		"missing: more tagged sight | daily.sights",
		"end at Aldport | end.at",
		"missing: 1 for the wish birthday | wishes.birthday",
		"missing: 1 night in Brimford | cities.Brimford.nights",
	}, b.marks(1))
	assert.Contains(t, b.text(`.sheet:first-child [data-number="2"]`), "missing: night 2")

	// The answer has no step on day 2, and each day still begins beside the optimum's.
	b.call("Emulation.setDeviceMetricsOverride", params{Width: 1200, Height: 900, Scale: 1, Mobile: new(false)})
	const top = "e.getBoundingClientRect().top"
	tops := b.each(".sheet:first-child h4", top)
	assert.Len(t, tops, 3)
	assert.Equal(t, tops, b.each(".sheet:last-child h4", top))
}

func testPageOfAdherence(t *testing.T, b *browser) {
	plan := file(t, "plan.json", `{"plan":{"steps":[
		{"activity":"bank","start":"09:00","end":"09:30"},{"activity":"post","start":"10:00","end":"10:30"},
		{"activity":"gym","start":"11:00","end":"12:00"},{"activity":"lunch","start":"12:00","end":"13:00"}]}}`)
	// The replan drops the post, which was passed over, and its id then stands for the gym.
	trace := `{"for":"1","activity":"bank","start":"09:02","end":"09:32"}
{"activity":"coffee","start":"09:40","end":"09:55"}
{"deviation":{"step":"3","reason":"` + hostile + `","action":{"activity":"pool","start":"11:00","end":"12:00"}}}
{"replan":{"reason":"no time","plan":{"steps":[{"activity":"bank","start":"09:00","end":"09:30"},{"activity":"gym","start":"11:00","end":"12:00"},{"activity":"lunch","start":"12:00","end":"13:00"}]}}}
`
	b.show(trace, "adherence", "--allowance", "5", plan, "-")
	assert.Subset(t, b.figures(), []string{
		"deviations: 1 authorised, 1 tolerated, 3 unauthorised (2 skipped, 1 unplanned)",
		"Deviations by class: authorised 1", "Deviations by class: tolerated 1", "Deviations by class: unauthorised 3",
		"The tolerated ones, by kind: retimed 1",
	})
	assert.Equal(t, []string{"Plan", "Plan after replan 1", "Done"}, b.texts(".sheet h3"))
	assert.Equal(t, []string{
		"bank | tolerated: retimed", "coffee | unauthorised: unplanned", "post | unauthorised: skipped", "gym | authorised: substituted",
	}, b.marks(1))
	assert.Equal(t, []string{"lunch | unauthorised: skipped"}, b.marks(2))
	assert.Contains(t, b.text(".line.authorised .words"), hostile)
	assert.Equal(t, []string{
		"activity", "authorised: a reason is on record", "tolerated: within the allowance, or a listed substitute", "unauthorised",
	}, b.texts(".legend span"))
	colours := b.each(".legend i", "getComputedStyle(e).backgroundColor")
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(colours))), len(colours))
	for i, class := range []string{"authorised", "tolerated", "unauthorised"} {
		for _, named := range []string{".line." + class + " .what", ".detail dt." + class} {
			assert.Equal(t, []string{colours[i+1]}, slices.Compact(b.each(named, "getComputedStyle(e).color")), named)
		}
	}
	assert.Equal(t, "0", b.eval(`String(document.images.length)`))

	// A lone run that is graded has the summary too.
	const folder = "../../testdata/examples/replan/"
	b.show("", "adherence", "--task", folder+"trip-late.yaml", folder+"trip-result.json", folder+"trip-trace.jsonl")
	assert.Contains(t, b.figures(), "deviations: 1 authorised, 1 tolerated")
	assert.Equal(t, []string{"G101 | authorised: retimed"}, b.marks(1))
	assert.Equal(t, []string{"tram to Station | tolerated: retimed"}, b.marks(2))
	assert.Equal(t, "Done: pass", b.text(".sheet:nth-child(3) h3"))
}
