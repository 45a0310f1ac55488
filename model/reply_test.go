package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/brute"
)

// spelled writes out FINAL and DRAFT, two carts, and ”' as a fence.
var spelled = strings.NewReplacer(
	"FINAL", `{"plan": {"items": [{"product": "final"}]}}`,
	"DRAFT", `{"plan": {"items": [{"product": "draft"}]}}`,
	"'''", "```",
).Replace

func quoted(text string) string { return brute.Shown{Value: text}.String() }

// bought is the first product of an answer, or "" if the answer is malformed.
func bought(answer *model.Answer) string {
	if answer.Validate(model.Shopping) != nil || answer.Plan == nil || len(answer.Plan.Items) == 0 {
		return ""
	}
	return answer.Plan.Items[0].Product
}

func answersIn(t *testing.T, name, text string) (answers []*model.Answer) {
	t.Helper()
	for record, err := range model.Records(name, strings.NewReader(text)) {
		require.NoError(t, err)
		answers = append(answers, record.Answer())
	}
	return answers
}

var answeringReplies = map[string]string{
	"bare":                          "Here it is:\nFINAL\n",
	"bare, then prose":              "FINAL\nIt is the cheapest.",
	"bare after a bare draft":       "Draft:\nDRAFT\nBetter:\nFINAL\nDone.",
	"prose braces":                  "Of {a, b}, it's {x: x > 0} :-{ so FINAL and that's {all}. Use \"{\" or '}'.",
	"a quoted brace before":         `It opens with "{" and "}" ends it: FINAL`,
	"an empty group of TeX":         "FINAL costs $5{}$.",
	"boxed":                         `\boxed{FINAL}`,
	"a sketch that never closes":    "It begins {\"plan\": and so on.\nAnswer: FINAL",
	"a broken draft":                `{"plan": {"items": [...]}} is the form, so FINAL`,
	"several lines":                 "So:\n{\n  \"plan\": {\"items\": [\n{\"product\": \"final\"}\n  ]}\n}\nDone.",
	"after a Markdown list":         "- one\n- two\n\n---\n\nFINAL",
	"YAML by chance":                "task: buy a pen\nanswer: FINAL",
	"a plan in words":               "plan: buy it <answer>FINAL</answer>",
	"thinking":                      "<think>\n'''json\nDRAFT\n'''\n</think>\nFINAL",
	"thinking opened in the prompt": "DRAFT\n</think>\n\nFINAL",
	"thinking on one line":          "DRAFT</think>FINAL",
	"thinking twice":                "<think>a</think>\n'''\nDRAFT\n'''\n<think>b</think>FINAL",
	"a cut-off draft in thinking":   "<think>'''json\n{\"plan\": {\"ite</think>'''json\nFINAL\n'''",
	"an answer tag in thinking":     "<think><answer>DRAFT</answer></think>FINAL",
	"answer tags":                   "<answer>DRAFT</answer> No: <answer>FINAL</answer>\n'''\nDRAFT\n'''",
	"an answer tag left open":       "<answer>DRAFT</answer> No: <answer>FINAL",
	"a mention of the tag before":   "I use <answer> tags, not DRAFT: <answer>FINAL</answer>",
	"a mention of the tag after":    "<answer>FINAL</answer> That was the <answer> tag.",
	"a fence in the answer tag":     "<answer>\n'''json\nFINAL\n'''\nNot DRAFT\n</answer>",
	"a fence beats later prose":     "'''json\nFINAL\n'''\nNot DRAFT",
	"backticks in prose":            "In a '''json block:\n\n'''json\nFINAL\n'''\nNot DRAFT",
	"tildes":                        "~~~json\nFINAL\n~~~\nNot DRAFT",
	"a fence in a list":             "1. So:\n   - this:\n     '''json\n     FINAL\n     '''\n\nNot DRAFT",
	"a fence in a quote":            "> '''json\n> {\"plan\":\n>  {\"items\": [{\"product\": \"final\"}]}}\n> '''\n\nNot DRAFT",
	"a fence left open":             "'''\nDRAFT\n'''\n'''json\nFINAL",
	"a fence closed on its line":    "'''\nDRAFT\n'''\n'''json\nFINAL'''",
	"a fence on one line":           "So '''json FINAL'''",
	"Windows line ends":             "'''\r\nDRAFT\r\n'''\r\n\r\n'''json\r\nFINAL\r\n'''\r\nNot DRAFT\r\n",
	"carriage returns":              "So:\r'''json\rFINAL\r'''\rNot DRAFT",
	"a fence shown in a longer one": "'''json\nFINAL\n'''\n'''`md\n'''json\nDRAFT\n'''\n'''`",
	"later fences with no object":   "'''\nFINAL\n'''\n'''py\nx = DRAFT\n'''\n'''\n[1]\n'''\n'''\n{a, b}\n'''\n'''\n{'a': 1}\n'''\n'''\n'''",
	"tags in a plain answer":        `{"note": "</think> <think> <answer>x</answer> ''' ~~~", "plan": {"items": [{"product": "final"}]}}`,
	"tags in a fenced answer":       "<think>a</think>\n'''\n{\"note\": \"</think><think>''' }\", \"plan\": {\"items\": [{\"product\": \"final\"}]}}\n'''",
	"YAML":                          "plan:\n  items: [{product: final}]\nnote: 'DRAFT'",
}

var failingReplies = map[string]string{
	"no object":                     "I give up.",
	"thinking that never closes":    "<think>\n'''json\nDRAFT\n'''\nNo, let me",
	"second thoughts":               "<think>a</think>DRAFT<think>Or DRAFT",
	"nothing after thinking":        "<think>DRAFT</think>",
	"thinking that is YAML":         "<think> Idea: this\nkind: shopping\nplan: {items: [{product: draft}]}",
	"an empty answer tag":           "DRAFT <answer>none</answer>",
	"an answer tag that is cut off": `<answer>DRAFT</answer> No: <answer>{"plan": {"ite`,
	"a later object":                `DRAFT and {"total": 2}`,
	"an answer inside an object":    `So {"answer": DRAFT}`,
	"a cut-off wrapper":             `So {"answer": DRAFT, "why": "it is`,
	"a cut-off wrapper on lines":    "So\n{\n\"answer\":\nDRAFT\n",
	"a cut-off wrapper with prose":  "So {\"a\": 1,\nHmm\n\"answer\": DRAFT",
	"a wrapper with a slip":         `So {"a": 1,, "answer": DRAFT}`,
	"a wrapper with prose in it":    "So {\"a\": 1,\nHmm DRAFT}",
	"a wrapper with bare keys":      `So {answer: DRAFT}`,
	"a wrapper with a comment":      "So { // mine\n\"answer\": DRAFT}",
	"a wrapper in Python":           `So {'a': '}', 'answer': DRAFT}`,
	"a brace too many":              `So DRAFT, "total": 1}`,
	"cut off at its brace":          "'''\nDRAFT\n'''\nNo:\n'''json\n{",
	"a cut-off answer":              `DRAFT No: {"task": "pe`,
	"a cut-off fence":               "'''\nDRAFT\n'''\nNo:\n'''json\n{\"plan\": {\"items\": [{\"product\": \"final\"}",
	"a broken fence":                "'''\nDRAFT\n'''\nNo:\n'''json\n{\"plan\": {\"items\": [{\"product\": \"final\"},]}}\n'''",
	"YAML with a slip":              "plan: {items: 5}\nnote: DRAFT",
}

// Every way of handing a reply in reads it alike.
func TestReplies(t *testing.T) {
	for want, replies := range map[string]map[string]string{"final": answeringReplies, "": failingReplies} {
		for name, reply := range replies {
			reply = spelled(reply)
			line := `{"task": "t", "reply": ` + quoted(reply) + "}"
			for _, text := range []string{reply, quoted(reply), line} {
				assert.Equal(t, want, bought(model.ParseAnswer([]byte(text))), "%s: %s", name, text)
				answers := answersIn(t, "reply.txt", text)
				require.Len(t, answers, 1, "%s: %s", name, text)
				assert.Equal(t, want, bought(answers[0]), "%s, as a file: %s", name, text)
			}
		}
	}
}

func TestTheHarnessNamesTheTask(t *testing.T) {
	named := quoted(`So {"task": "mine", "id": "my", "plan": {"items": [{"product": "final"}]}}`)
	for line, want := range map[string][3]string{
		`{"task": "t", "id": 7, "reply": ` + named + `}`:       {"t", "7", "final"},
		`{"reply": ` + named + `}`:                             {"mine", "my", "final"},
		`{"task": "t", "plan": null, "reply": ` + named + `}`:  {"t", "my", "final"},
		`{"task": "t", "reply": "\ud83d ` + named[1:] + `}`:    {"t", "my", "final"},
		"task: t\nreply: |\n  <think>DRAFT</think>\n  FINAL\n": {"t", "", "final"},
		`{"task": "t", "id": "i", "reply": "no"}`:              {"t", "i", ""},
		`{"task": "t", "id": "i", "reply": null}`:              {"t", "i", ""},
		quoted(`{"task": "t", "reply": ` + named + `}`):        {"t", "", ""},

		`{"task": "t", "reply": ` + named + `, "plan": {"items": [{"product": "stored"}]}}`: {"t", "", "stored"},
		`{"task": "t", "reply": ` + named + `, "plan": {"items": 5}}`:                       {"t", "", ""},
	} {
		answer := model.ParseAnswer([]byte(spelled(line)))
		assert.Equal(t, want, [3]string{answer.Task, answer.ID, bought(answer)}, line)
	}
}

func TestBatchesWithABrokenRecordAreNoReply(t *testing.T) {
	fenced := quoted(spelled("<think>a</think>\n'''\nFINAL\n'''"))
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"stdin", "warning: slow\nDRAFT\nFINAL\n", []string{"", "draft", "final"}},
		{"a.jsonl", "warning: slow\nFINAL\n", []string{"", "final"}},
		{"a.txt", "DRAFT\nwarning: slow\nDRAFT\nFINAL\n", []string{"draft", "", "draft", "final"}},
		{"stdin", `{"task": "t", "reply": "<think>` + "\nFINAL\n", []string{"", "final"}},
		{"stdin", fenced + "\n" + fenced[:30] + "\n" + fenced, []string{"final", "", "final"}},
		{"stdin", `[DRAFT, FINAL, {"pla`, []string{"draft", "final", ""}},
		{"stdin", "FINAL\n" + `{"answer": DRAFT`, []string{"final", ""}},
	} {
		var got []string
		for _, answer := range answersIn(t, c.name, spelled(c.text)) {
			got = append(got, bought(answer))
		}
		assert.Equal(t, c.want, got, c.text)
	}
}

func TestAFaultInAReplyIsPlacedInItsFile(t *testing.T) {
	reply := spelled("<think>\n</think>\n'''json\n{\"plan\":\n  {\"items\": 5}}\n'''")
	require.ErrorContains(t, answersIn(t, "f", reply)[0].Fault, "f:5:4: plan.items: expected a list")
	require.ErrorContains(t, answersIn(t, "f", "\n"+quoted(reply))[0].Fault, "f:2:1: plan.items: expected a list")
	require.ErrorContains(t, model.ParseAnswer([]byte(quoted(reply))).Fault, "line 5: plan.items: expected a list")
}

func TestAResultInAReplyKeepsWhatItStates(t *testing.T) {
	result, err := model.ParseResult([]byte(`{"task": "t", "reply": ` + quoted(`<answer>{"plan": {}, "replans": 2}</answer>`) + "}"))
	require.NoError(t, err)
	assert.Equal(t, "t", result.Task)
	assert.Equal(t, 2, result.Replans)
}

// Work that grew with the square of these replies would not end.
func TestAMegabyteOfRepetitionBeforeTheAnswer(t *testing.T) {
	for _, piece := range []string{"{", `{"a":`, "{\"a\":\nA", `{"`, "{'", "{}", "[", ">", "- ", "1. ", "> - a\n", "\n", "`", "'''\n", "<think>", "<answer>", "</answer>", "[a](", "*a "} {
		piece = spelled(piece)
		repeated := "So\n\n" + strings.Repeat(piece, 1<<20/len(piece))
		assert.Equal(t, "final", bought(model.ParseAnswer([]byte(repeated+spelled("</think>FINAL")))), piece)
		assert.Empty(t, bought(model.ParseAnswer([]byte(repeated+"\n\n~~~\n"))), piece)
	}
}

func TestAReplyWithTooManyLinesFails(t *testing.T) {
	reply := spelled("'''\nDRAFT\n'''\n" + strings.Repeat("- ", 15) + "a" + strings.Repeat("\n", 100_000) + "'''\nFINAL\n'''")
	require.ErrorContains(t, model.ParseAnswer([]byte(reply)).Fault, "the limit is 2000000 lines")
}
