package model_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/brute"
)

// readAll gives each record as the task's JSON, or as its error.
func readAll(t *testing.T, name, text string) (outcomes []string) {
	t.Helper()
	for record, err := range model.Records(name, strings.NewReader(text)) {
		require.NoError(t, err)
		task, err := record.Task()
		if err != nil {
			outcomes = append(outcomes, err.Error())
		} else {
			outcomes = append(outcomes, brute.Shown{Value: task}.String())
		}
	}
	return outcomes
}

const clean = `{"version":1,"id":"010","kind":"travel","start":{"at":"no","time":"09:00"},` +
	`"activities":[{"id":"故宫","minutes":10,"optional":true,"cost":0.5},{"id":"7","minutes":10,"cost":0.5}]}`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	var indented strings.Builder
	encoder := json.NewEncoder(&indented)
	encoder.SetIndent("", "\t")
	require.NoError(t, encoder.Encode(json.RawMessage(clean)))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean + "\r\n")
	require.NoError(t, err)
	const yaml = `version: 1
id: 010
kind: travel
start: {at: no, time: 9:00}
activities:
  - &first {id: 故宫, minutes: 010, optional: yes, cost: .5}
  - {<<: *first, id: 7, optional: off}
`
	for name, file := range map[string]struct {
		text  string
		tasks int
	}{
		"one.json":        {clean, 1},
		"indented.json":   {indented.String(), 1},
		"jq.jsonl":        {indented.String() + indented.String(), 2},
		"windows.jsonl":   {"\ufeff\r\n" + clean + "\r\n\r\n  \r\n\ufeff" + clean + "\r\n", 2},
		"powershell.json": {utf16, 1},
		"list.json":       {"[" + clean + "," + clean + "]", 2},
		"lines.json":      {"[\n" + clean + ",\n" + clean + "\n]\n", 2},
		"typed.yaml":      {yaml, 1},
		"stdin":           {"# a comment\n" + strings.ReplaceAll(yaml, "\n", "\r\n"), 1},
		"several.yml":     {"---\n" + yaml + "---\n" + yaml + "---\n", 2},
		"ended.yml":       {yaml + "...\n" + yaml + "...\n", 2},
		"flow.yaml":       {clean, 1},
	} {
		outcomes := readAll(t, name, file.text)
		assert.Len(t, outcomes, file.tasks, name)
		for _, outcome := range outcomes {
			assert.JSONEq(t, clean, outcome, name)
		}
	}
}

func TestABadLineSpoilsNoOther(t *testing.T) {
	for _, bad := range []string{`{"version":1,"id":`, "{", "[", `{"products": [`, "not json", `{"id":"a","id":"b"}`, "{\"id\":\"\xff\"}"} {
		outcomes := readAll(t, "stdin", bad+"\n"+clean+"\n"+bad+"\n"+clean)
		require.Len(t, outcomes, 4, bad)
		assert.Regexp(t, `^stdin:1:`, outcomes[0])
		assert.Regexp(t, `^stdin:3:`, outcomes[2])
		assert.Equal(t, []string{clean, clean}, []string{outcomes[1], outcomes[3]})
	}
}

func TestABadDocumentSpoilsNoOther(t *testing.T) {
	outcomes := readAll(t, "t.yaml", "%YAML 1.1\n---\n"+clean+"\n---\nversion: [1\n---\n"+clean+"\n---\nversion: 2\n")
	require.Len(t, outcomes, 4)
	assert.Equal(t, []string{clean, clean}, []string{outcomes[0], outcomes[2]})
	assert.Contains(t, outcomes[1], "not valid YAML")
	assert.Contains(t, outcomes[3], "t.yaml:9:1: version")
}

func TestErrorsNameThePlace(t *testing.T) {
	const head = "version: 1\nid: t\nkind: travel\nstart: {at: a}\n"
	for _, c := range []struct{ name, text, want string }{
		{"t.yaml", head + "activities:\n  - id: x\n    finsh_by: 9:00\n", `t.yaml:7:5: activities[0].finsh_by: unknown field; did you mean "finish_by"?`},
		{"t.yaml", head + "activities:\n  - id: x\n  - id: x\n", `t.yaml:7:5: activities[1].id: "x" is also the id of activities[0]`},
		{"t.yaml", head + "id: again\n", `t.yaml:5:1: "id" is given twice`},
		{"t.yaml", head + "meta: &a [*a]\n", "t.yaml:5:"},
		{"t.json", "{\n \"version\": 1,\n \"id\": \"é\", \"kind\": \"trvel\"\n}", `t.json:3:13: kind: "trvel" is not known; did you mean "travel"?`},
		{"t.json", "{\n \"version\": 1,\n}", "t.json:3:1: not valid JSON"},
		{"t.json", "{\n \"budget\": {\"max\": [1]}}", "t.json:2:13: budget.max: expected an amount of money, found a list"},
	} {
		outcomes := readAll(t, c.name, c.text)
		require.Len(t, outcomes, 1)
		assert.Contains(t, outcomes[0], c.want)
	}
}

func TestAliasesCannotUnfoldWithoutEnd(t *testing.T) {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for _, name := range []string{"0 1", "1 2", "2 3", "3 4", "4 5", "5 6", "6 7", "7 8", "8 9"} {
		text += "a" + name[2:] + ": &a" + name[2:] + " [" + strings.Repeat("*a"+name[:1]+", ", 9) + "]\n"
	}
	_, err := model.ParseTask([]byte(text))
	assert.ErrorContains(t, err, "aliases unfold too far")
}

func TestTasksRoundTrip(t *testing.T) {
	for _, r := range brute.Seeds(300) {
		for _, task := range []*model.Task{brute.Travel(r, 5), brute.Shopping(r, 5)} {
			text := brute.Shown{Value: task}.String()
			var again model.Task
			require.NoError(t, json.Unmarshal([]byte(text), &again), text)
			require.Equal(t, text, brute.Shown{Value: again}.String())
		}
	}
}

func TestAnswersInsideReplies(t *testing.T) {
	const answer = `{"task":"t","plan":{"items":[{"product":"a` + "```" + `","quantity":2}]}}`
	fenced := "First:\n```json\n{\"plan\": {}}\n```\nOn second thought: use this.\n```json\n" + answer + "\n```\n```sh\nls\n```"
	quoted, err := json.Marshal(fenced)
	require.NoError(t, err)
	drafted := "Draft:\n{\"plan\":{}}\nFinal:\n```json\n" + answer + "\n```"
	for _, reply := range []string{fenced, drafted, "[Answer] " + fenced} {
		var answers []*model.Answer
		for record := range model.Records("reply.txt", strings.NewReader(reply)) {
			answers = append(answers, record.Answer())
		}
		assert.JSONEq(t, "["+answer+"]", brute.Shown{Value: answers}.String(), reply)
	}
	for _, reply := range []string{answer, fenced, drafted, drafted[len("Draft:\n"):], "[Answer] " + fenced, string(quoted), "```\n" + answer, "task: t\nplan:\n  items: [{product: 'a```', quantity: 2}]"} {
		got := model.ParseAnswer([]byte(reply))
		require.NoError(t, got.Validate(model.Shopping), reply)
		assert.JSONEq(t, answer, brute.Shown{Value: got}.String())
	}
}

func TestMalformedAnswers(t *testing.T) {
	for reply, cause := range map[string]string{
		``:                       "empty",
		`I would buy the lamp.`:  "not valid JSON",
		`{"task":"t","plan":{"i`: "ends too soon",
		`{"task":"t"}`:           "neither",
		`{"plan":{},"clarification":{"text":"?"}}`:                "both",
		`{"plan":{"items":[{"product":"a","quantity":0}]}}`:       "plan.items[0].quantity: expected a positive whole number",
		`{"plan":{"items":[{"product":"a","quantity":1.5}]}}`:     "positive whole number",
		`{"plan":{"items":[{"product":"a","quantity":"2"}]}}`:     "positive whole number",
		`{"plan":{"items":[{"quantity":1}]}}`:                     `"product" is missing`,
		`{"plan":{"steps":[{"activity":"a","start":1}]}}`:         `needs "start" and "end"`,
		`{"plan":{"steps":[{"activity":"a","start":1,"end":2}]}}`: "a cart has no steps",
	} {
		require.ErrorContains(t, model.ParseAnswer([]byte(reply)).Validate(model.Shopping), cause, reply)
	}
	assert.Equal(t, "t", model.ParseAnswer([]byte(`{"task":"t","plan":{"i`)).Task, "a reply that breaks off still names its task")
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{clean, "a: &x [1, {<<: {b: 2}}]\n---\n- *x", "```json\n{\"plan\":{}}\n```", `[{"products":[{"x":{"y":[1e5]}}]}]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for record, err := range model.Records("fuzz", strings.NewReader(text)) {
			require.NoError(t, err)
			require.NotNil(t, record.Answer())
			if _, err := record.Task(); err != nil {
				require.Regexp(t, `^fuzz:\d+`, err.Error())
			}
		}
	})
}
