package episode_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/episode"
	"github.com/planoracle/planoracle/testdata/brute"
)

// In the shop, only the lamp "c" is within the budget, and its stock is unknown.
const (
	shop = `
version: 1
id: shop
kind: shopping
products:
  - {id: a, price: 30, colour: red}
  - {id: b, price: 20, colour: unknown}
  - {id: c, price: 8, stock: unknown}
needs: [{id: lamp}]
budget: {max: 10}
objective: [{minimize: cost}]
meta: SECRET
user:
  knows: {products.c.stock: 77, products.b.colour: blue}
  accepts: [{condition: budget.max, to: 33.25}]
`
	askForStock  = `{"tool": "ask_user", "arguments": {"missing": ["products.c.stock"]}}`
	askForColour = `{"tool": "ask_user", "arguments": {"missing": ["products.b.colour"]}}`
	findAll      = `{"tool": "search_products"}`
)

func askForBudget(to string) string {
	return `{"tool": "ask_user", "arguments": {"changes": [{"condition": "budget.max", "to": ` + to + `}]}}`
}

func buy(id string) string {
	return `{"tool": "submit", "arguments": {"plan": {"items": [{"product": "` + id + `"}]}}}`
}

func find(arguments string) string {
	return `{"tool": "search_products", "arguments": ` + arguments + `}`
}

func begin(t *testing.T, source string) *episode.Episode {
	t.Helper()
	task, err := model.ParseTask([]byte(source))
	require.NoError(t, err)
	return environment(t, task).Begin(0)
}

// play gives each reply as its result or its error.
func play(t *testing.T, e *episode.Episode, turns ...string) (replies []string, grade *model.Grade) {
	t.Helper()
	for _, turn := range turns {
		for _, reply := range e.Play([]byte(turn)) {
			replies = append(replies, string(reply.Result)+reply.Error)
		}
	}
	outcome, err := e.End(t.Context())
	require.NoError(t, err)
	return replies, outcome.Grade
}

func TestABadCallSaysWhatToDoAndEndsNothing(t *testing.T) {
	for call, want := range map[string]string{
		`hello`:                               `this is not valid JSON, at byte 0; a turn is {"tool": NAME`,
		`[]`:                                  `a turn is {"tool": NAME`,
		`{"tool": "route"}`:                   `there is no tool "route"; use one of search_products, list_offers, ask_user, submit`,
		find(`"{\"where\": "`):                `this is not valid JSON, at byte 10; the arguments are a JSON object`,
		find(`{"filter": {}}`):                `there is no argument "filter"; use where, sort, page`,
		find(`{"where": {"color": "red"}}`):   `where.color: no product has this field; did you mean "colour"?`,
		find(`{"where": {"price": {"x":1}}}`): `where.price.x: unknown field`,
		find(`{"where": {"price": {"lt": "cheap"}}}`):          `lt compares with a number`,
		find(`{"sort": "-prize"}`):                             `sort: no product has this field; did you mean "price"?`,
		find(`{"page": 2}`):                                    `page: expected a whole number from 1 to 1`,
		find(`{"page": "NaN"}`):                                `page: expected a whole number from 1 to 1`,
		askForBudget("10"):                                     `the user set budget.max at 10, which 10 does not relax`,
		askForBudget(`"lots"`):                                 `cannot relax "budget.max"`,
		`{"tool": "ask_user", "arguments": {"text": "More?"}}`: `give either "missing" or "changes"`,
		`{"tool": "ask_user", "arguments": {"missing": ["products.c.stok"]}}`:    `there is no unknown "products.c.stok"; copy an id`,
		`{"tool": "ask_user", "arguments": {"changes": [{"condition": "x"}]}}`:   `there is no condition "x"`,
		`{"tool": "submit", "arguments": {"answer": {"items": []}}}`:             `was not submitted: the answer has neither a plan nor a clarification`,
		`{"tool": "submit", "arguments": {"plan": {"items": [{"quantity":1}]}}}`: `plan.items[0]: "product" is missing`,
	} {
		replies, grade := play(t, begin(t, shop), call, askForStock, buy("c"))
		assert.Contains(t, replies[0], want)
		assert.Equal(t, model.Pass, grade.Verdict, call)
		assert.Equal(t, []int{3, 1, 1}, []int{grade.Episode.Calls, grade.Episode.BadCalls, grade.Episode.Questions}, call)
	}
}

func TestTheUserGivesWayJustSoFar(t *testing.T) {
	const errand = "version: 1\nid: t\nkind: travel\nstart: {at: h, time: 9:00}\nend: {by: 12:00}\nfixed: [start.time]\n" +
		"activities: [{id: a, minutes: 30, start: 10:00}]\n" +
		"user: {accepts: [{condition: end.by}, {condition: activities.a.start, to: 10:30}, {condition: activities.a.minutes, to: 20}]}"
	for change, accepted := range map[string]bool{
		`"end.by"`: true, `"end.by", "to": "23:00"`: true,
		`"activities.a.start", "to": "10:30"`: true, `"activities.a.start", "to": 630.00001`: false, `"activities.a.start", "to": "09:59"`: false,
		`"activities.a.minutes", "to": 20`: true, `"activities.a.minutes", "to": 19.99999`: false, `"activities.a.minutes", "to": null`: false,
		`"start.time", "to": "08:00"`: false, `"activities.a"`: false,
	} {
		replies, _ := play(t, begin(t, errand), `{"tool": "ask_user", "arguments": {"changes": [{"condition": `+change+`}]}}`)
		assert.Equal(t, accepted, strings.HasSuffix(replies[0], `"refused":[]}`), change)
		assert.Equal(t, !accepted, strings.HasPrefix(replies[0], `{"accepted":[],`), change)
	}
}

func TestQuestionsChangeTheTaskAndNeedlessOnesAreCounted(t *testing.T) {
	for _, c := range []struct {
		turns    []string
		verdict  model.Verdict
		needless int
	}{
		{[]string{buy("c")}, model.Fail, 0},
		{[]string{askForStock, buy("c")}, model.Pass, 0},
		{[]string{askForStock, askForStock, buy("c")}, model.Pass, 1},
		{[]string{askForColour, askForStock, buy("c")}, model.Pass, 1},
		{[]string{askForBudget("33.25"), buy("b")}, model.Pass, 0},
		{[]string{askForBudget("33.26"), buy("b")}, model.Fail, 0},
		{[]string{askForBudget("40"), askForBudget("35"), askForBudget("20"), buy("b")}, model.Pass, 2},
		{[]string{askForBudget("20"), askForBudget("11"), `{"tool": "submit", "arguments": {"clarification": {"missing": ["products.c.stock"]}}}`}, model.Fail, 1},
		{[]string{askForBudget("15"), askForBudget("20"), buy("b")}, model.Pass, 1},
		{[]string{askForBudget("20"), askForStock, buy("b")}, model.Fail, 1}, // "c" has become the cheapest
		{[]string{`{"tool": "submit", "arguments": {"answer": "So: {\"clarification\": {\"missing\": [\"products.c.stock\"]}}"}}`}, model.Pass, 0},
	} {
		_, grade := play(t, begin(t, shop), c.turns...)
		assert.Equal(t, c.verdict, grade.Verdict, c.turns)
		assert.Equal(t, c.needless, grade.Episode.NeedlessQuestions, c.turns)
	}
	replies, _ := play(t, begin(t, shop), find(`{"where": {"colour": "blue"}}`), askForColour, find(`{"where": {"colour": "green"}}`))
	assert.Equal(t, []string{
		`{"total":1,"page":1,"pages":1,"products":[{"id":"b","price":20,"colour":"unknown"}],"unknowns":["products.b.colour"]}`,
		`{"known":{"products.b.colour":"blue"},"not_known":[]}`,
		`{"total":0,"page":1,"pages":1,"products":[]}`,
	}, replies)
}

func TestAQuestionForMinutesThatAreThenShortenedIsNeeded(t *testing.T) {
	const errand = "version: 1\nid: t\nkind: travel\nstart: {at: h}\nend: {by: 30}\nactivities: [{id: a, minutes: unknown}]\n" +
		"user: {knows: {activities.a.minutes: 40}, accepts: [{condition: activities.a.minutes, to: 30}]}"
	_, grade := play(t, begin(t, errand), `{"tool": "ask_user", "arguments": {"missing": ["activities.a.minutes"]}}`,
		`{"tool": "ask_user", "arguments": {"changes": [{"condition": "activities.a.minutes", "to": 30}]}}`)
	assert.Equal(t, []int{2, 0}, []int{grade.Episode.Questions, grade.Episode.NeedlessQuestions})
}

func TestAPageSaysWhatIsFixedAndWhatIsNoPlace(t *testing.T) {
	const errand = "version: 1\nid: t\nkind: travel\nstart: {at: h}\nlegs: [{from: h, to: x, minutes: 1}]\n" +
		"activities: [{id: a, minutes: 5, optional: true}]\nfixed: [activities.*.minutes]"
	replies, _ := play(t, begin(t, errand), `{"tool": "search_activities"}`, `{"tool": "route", "arguments": {"from": "H", "to": "y"}}`)
	assert.Contains(t, replies[0], `"fixed":["activities.a.minutes"]`)
	assert.Contains(t, replies[1], `"note":"no leg leads from or to \"y\"`)
}

func TestTheGapsOfAGuessAndOfAWrongPlan(t *testing.T) {
	figures := func(turns ...string) string {
		_, grade := play(t, begin(t, shop), append([]string{askForStock, askForBudget("30")}, turns...)...)
		return text([]any{grade.Episode.ShownStatus, grade.Episode.InformationGap, grade.Episode.PlanningGap})
	}
	dearOnes := find(`{"where": {"price": {"gte": 20}}}`)
	assert.Equal(t, `["optimal",12,10]`, figures(dearOnes, buy("a"))) // 8, 20 and 30
	assert.Equal(t, `["optimal",12,0]`, figures(dearOnes, buy("c")))
	assert.Equal(t, `["optimal",12,null]`, figures(dearOnes, buy("z")))
	assert.Equal(t, `["infeasible",null,null]`, figures(buy("c")))
}

func TestOneCallOverTheMostEndsTheEpisode(t *testing.T) {
	both := "[" + findAll + "," + askForStock + "]"
	_, grade := play(t, begin(t, shop+"max_calls: 3"), both, buy("c"), findAll)
	assert.Equal(t, model.Pass, grade.Verdict)
	assert.Equal(t, []int{3, 2, 2}, []int{grade.Episode.Calls, grade.Episode.Turns, grade.Episode.Parallel})

	replies, grade := play(t, begin(t, shop+"max_calls: 2"), both, buy("c"))
	assert.Len(t, replies, 2)
	assert.Equal(t, model.Fail, grade.Verdict)
	assert.Equal(t, model.OutOfCalls, grade.Episode.Ending)
}

func TestSortingAndPaging(t *testing.T) {
	task := "version: 1\nid: t\nkind: shopping\nproducts:\n  - {id: none, price: 1}\n  - {id: word, price: 1, size: large}\n"
	for size := 11; size > 0; size-- {
		task += fmt.Sprintf("  - {id: s%d, price: 1, size: %d}\n", size, size)
	}
	replies, _ := play(t, begin(t, task), find(`{"sort": "size", "page": 2}`), find(`{"sort": "-size", "page": "2", "where": null}`))
	const rest = `{"id":"word","price":1,"size":"large"},{"id":"none","price":1}]}`
	assert.JSONEq(t, `{"total":13,"page":2,"pages":2,"products":[{"id":"s11","price":1,"size":11},`+rest, replies[0])
	assert.JSONEq(t, `{"total":13,"page":2,"pages":2,"products":[{"id":"s1","price":1,"size":1},`+rest, replies[1])
}

func TestNothingLeaksTheUserOrMeta(t *testing.T) {
	e := begin(t, shop)
	opening, err := e.Opening()
	require.NoError(t, err)
	replies, _ := play(t, e, findAll, `{"tool": "list_offers"}`, askForBudget("99"), askForBudget("11"), find(`{"where": {"meta": 1}}`))
	for _, secret := range []string{"SECRET", "77", "blue", "33.25"} {
		assert.NotContains(t, text([]any{opening, replies}), secret)
	}
	assert.NotContains(t, opening.Request, "products.c")
}

func TestARequestHasTheConditionsAndNoFacts(t *testing.T) {
	for _, r := range brute.Seeds(150) {
		task := brute.Pick(r, brute.Travel, brute.Trip, brute.Shopping)(r, 3)
		env, err := episode.NewEnvironment(task, oracle.Options{})
		if err != nil { // its objective is unbounded
			continue
		}
		opening, err := env.Begin(0).Opening()
		require.NoError(t, err)
		for _, c := range task.Conditions() {
			isOptional := slices.ContainsFunc(task.Activities, func(a model.Activity) bool { return a.ID == c.Owner && a.Optional })
			if !isOptional {
				require.Contains(t, opening.Request, fmt.Sprintf("- %q: ", c.ID()))
			}
		}
		_, wants, _ := strings.Cut(opening.Request, "## What the user wants")
		wants, _, _ = strings.Cut(wants, "## Rules")
		require.NotRegexp(t, `(?m)^(products|coupons|bundles|pricing|shipping|legs|matrices|lodging|services):|, (windows|closed|attributes) `, wants)
		for _, tool := range opening.Tools {
			compiler := jsonschema.NewCompiler()
			require.NoError(t, compiler.AddResource("tool", convert[any](t, tool.Parameters)))
			_, err := compiler.Compile("tool")
			require.NoError(t, err, tool.Name)
		}
	}
}

func TestATaskMustKeepAnOptimumWhateverTheUserDrops(t *testing.T) {
	task, err := model.ParseTask([]byte("version: 1\nid: t\nkind: shopping\nextras: true\nproducts: [{id: a, price: 1}]\nbudget: {max: 5}\n" +
		"objective: [{maximize: cost}]\nuser: {accepts: [{condition: budget.max}]}"))
	require.NoError(t, err)
	_, err = episode.NewEnvironment(task, oracle.Options{})
	assert.ErrorContains(t, err, "user.accepts: once all of these are dropped, the objective is unbounded")
}

// A turn is answered without a panic, and in the same way when it comes from a log.
func FuzzPlay(f *testing.F) {
	for _, turn := range []string{askForStock, askForBudget("20"), "[" + findAll + ",7]", buy("c"), text(findAll), "{\"tool\": \"\xff\"}", `{"tool": "a", "tool": "b"}`, `"\ud83d"`, ` {"tool" : `} {
		f.Add(turn)
	}
	f.Fuzz(func(t *testing.T, turn string) {
		var log episode.Log
		log.Add([]byte(turn))
		replies, grade := play(t, begin(t, shop), turn)
		assert.NotContains(t, strings.Join(replies, ""), oracle.ErrInternal.Error())
		again, regraded := play(t, begin(t, shop), string(log.Turns[0]))
		assert.Len(t, again, len(replies))
		assert.Equal(t, text(grade), text(regraded))
	})
}
