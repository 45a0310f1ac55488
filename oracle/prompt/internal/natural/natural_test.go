package natural_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/prompt/internal/natural"
)

const picnic = `version: 1
id: picnic
kind: shopping
products: [{id: rye, price: 3.5, category: bread}, {id: brie, price: 9, category: cheese, organic: true}]
needs: [{id: bread, quantity: 2, where: {category: bread}}, {id: cheese, where: {category: cheese, organic: true}}]
budget: {max: 13}
fixed: [needs.*.where.category]
objective: [{minimize: cost}]
`

func TestWordingVariesByTheSeedAlone(t *testing.T) {
	const tasks = 100
	for _, book := range books {
		task := parsed(t, picnic)
		prompts := map[string]bool{}
		budgetFirst := 0
		for k := range tasks {
			task.Pair = strconv.Itoa(k)
			prompt := written(t, task, book)
			require.Equal(t, prompt, written(t, task, book))
			prompts[prompt] = true
			if at := strings.Index(prompt, "budget.max"); at < strings.Index(prompt, "needs.") {
				budgetFirst++
			}
		}
		assert.Greater(t, len(prompts), tasks*9/10)
		assert.InDelta(t, tasks/3, budgetFirst, tasks/6, "it is one of three points")
	}
}

func TestTwinsDifferInTheirValueAndID(t *testing.T) {
	for _, book := range books {
		for k := range 20 {
			pair := fmt.Sprintf("pair: p%d\n", k)
			one := written(t, parsed(t, picnic+pair), book)
			other := written(t, parsed(t, strings.NewReplacer("max: 13", "max: 16", "id: picnic", "id: twin").Replace(picnic)+pair), book)
			require.Equal(t, other, strings.NewReplacer("13.00", "16.00", `"picnic"`, `"twin"`).Replace(one))
		}
	}
}

func TestWhatIsHiddenLeavesNoTrace(t *testing.T) {
	hidden := "meta: {status: infeasible}\nmax_calls: 77\npair: picnic\nuser: {accepts: [{condition: budget.max, to: 99}]}\n"
	for _, book := range books {
		assert.Equal(t, written(t, parsed(t, picnic), book), written(t, parsed(t, picnic+hidden), book))
		assert.NotContains(t, written(t, parsed(t, picnic+"pair: secret"), book), "secret")
	}
}

func TestASmallTaskGetsOnlyItsRules(t *testing.T) {
	prompt := written(t, parsed(t, picnic), natural.English)
	assert.NotRegexp(t, `coupon|bundle|shipping|stock|unknown|missing"|penalty`, prompt)
	assert.Less(t, len(strings.Fields(prompt)), 450)
}

func TestEachConditionSaysWhetherItIsFixedOrSoft(t *testing.T) {
	for _, task := range corpus(t) {
		prompt := written(t, task, natural.English)
		for _, c := range task.Conditions() {
			label := "`" + string(c.ID()) + "`"
			weight, isSoft := task.Soft[c.ID()]
			if c.Kind != model.OnMinutes {
				require.Equal(t, isSoft, strings.Contains(prompt, label+" soft, penalty "+weight.String()), "%s in:\n%s", label, prompt)
				require.Equal(t, task.IsFixed(c), strings.Contains(prompt, label+" fixed"), "%s in:\n%s", label, prompt)
			}
		}
	}
}

func TestTheLengthsOfActivitiesShareASentence(t *testing.T) {
	const day = `version: 1
id: day
kind: travel
start: {at: home}
activities: [{id: a, minutes: 1}, {id: b, minutes: 2}, {id: c, minutes: 3}, {id: d}]
fixed: `
	for fixed, want := range map[string]string{
		"[]":                     "",
		"[activities.*.minutes]": "They are all fixed. ",
		"[activities.b.minutes]": `They are fixed for "b". `,
		"[activities.b.minutes, activities.c.minutes]": `They are fixed, except for "a". `,
	} {
		assert.Contains(t, written(t, parsed(t, day+fixed), natural.English), "like `activities.a.minutes`. "+want+`There is no such condition for "d".`)
	}
}

// cellsIn reads the tables as a Markdown parser does, and gives the raw text of their cells, row by row.
func cellsIn(t *testing.T, prompt string) (rows [][]string) {
	source := []byte(prompt)
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	require.NoError(t, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch {
		case !entering:
		case node.Kind() == tables.KindTableHeader || node.Kind() == tables.KindTableRow:
			rows = append(rows, nil)
		case node.Kind() == tables.KindTableCell:
			rows[len(rows)-1] = append(rows[len(rows)-1], string(node.Lines().Value(source)))
		}
		return ast.WalkContinue, nil
	}))
	return rows
}

func TestAnyNameIsRecoveredFromAWholeTable(t *testing.T) {
	names := []string{
		"plain name", "故宫（北门）", "a|b", `a\|b`, `ends in \`, "two\nlines", "\n\n## heading", "`code`", "```", `"quoted"`, "“curly”", " padded ", "a  b", "a, b",
		"\x1b[2J\x00\r\t\x7f\u009b\u202e\u2028", "no\u00a0break", "\U000e0041", "🙂", "{1}", "未知", "plenty", "-", `\u0041`,
	}
	for _, book := range books {
		for _, name := range names {
			task := parsed(t, picnic)
			task.Products = []model.Product{{ID: name, Price: new(model.Cent), Brand: name, Attributes: map[string]model.Value{name: model.Text(name)}}}
			task.Needs = []model.Need{{ID: name, Where: model.Where{name: {AnyOf: []model.Value{model.Text(name)}}}}}
			task.Fixed = nil
			task.ID = name
			require.NoError(t, task.Validate())
			prompt := written(t, task, book)
			assert.NotRegexp(t, `[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}\x{2028}]|`+"```", prompt)
			assert.Len(t, regexp.MustCompile(`(?m)^## `).FindAllString(prompt, -1), 3, "a name has added a heading")

			rows := cellsIn(t, prompt)
			require.Len(t, rows, 2, prompt)
			require.Len(t, rows[1], 4, prompt)
			for _, cell := range []string{rows[1][0], rows[1][2], rows[0][3], rows[1][3]} {
				if strings.HasPrefix(cell, `"`) {
					require.NoError(t, json.Unmarshal([]byte(cell), &cell))
				}
				assert.Equal(t, name, cell)
			}
		}
	}
}

func TestAttributesKeepTheirShape(t *testing.T) {
	rows := cellsIn(t, written(t, ownTasks(t)[0], natural.English))
	assert.Equal(t, [][]string{
		{"id", "price", "stock", "eco", "label", "size.eu", "other details"},
		{"a", "5.00", "9", "true", "wool", "42", `parts: [{n: 1}, null]; size.note: "42"; weight: 2`},
		{"b", "6.00", "plenty", "false", "silk", "43", "size: {eu: 44}"},
	}, rows[:3])
}

func TestMatrices(t *testing.T) {
	const day = "version: 1\nid: day\nkind: travel\nstart: {at: p0}\nmatrices:\n- "
	rowsOf := func(matrix string) [][]string { return cellsIn(t, written(t, parsed(t, day+matrix), natural.English)) }
	assert.Equal(t, [][]string{{"from / to", "p0", "p1"}, {"p0", "—", "7, costs 2.00"}, {"p1", "—", "—"}},
		rowsOf("{places: [p0, p1], minutes: [[0, 7], [null, 0]], cost: [[0, 2], [0, 0]]}"))
	assert.Equal(t, [][]string{{"from / to", "p0", "p1"}, {"p0", "—", "7"}, {"p1", "7", "—"}},
		rowsOf("{places: [p0, p1], both_ways: true, minutes: [[], [7]]}"))

	const places = 13
	var names, minutes []string
	for k := range places {
		names = append(names, fmt.Sprint("p", k))
		minutes = append(minutes, "["+strings.Join(slices.Repeat([]string{strconv.Itoa(k)}, k), ", ")+"]")
	}
	listed := rowsOf(fmt.Sprintf("{places: [%s], both_ways: true, minutes: [%s]}", strings.Join(names, ", "), strings.Join(minutes, ", ")))
	assert.Len(t, listed, 1+places*(places-1)/2)
	assert.Contains(t, listed, []string{"p12", "p3", "12"})
}
