package natural_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/oracle/prompt/internal/natural"
)

// lineWith is the first line of a prompt that has the text.
func lineWith(t *testing.T, prompt, text string) string {
	t.Helper()
	require.Contains(t, prompt, text)
	start := strings.LastIndex(prompt[:strings.Index(prompt, text)+1], "\n") + 1
	line, _, _ := strings.Cut(prompt[start:], "\n")
	return line
}

// The grader takes unknowns at their best for these answers, so a reader who does not finds another least value.
func TestTheRulesOfAQuestionTakeUnknownsAtTheirBest(t *testing.T) {
	vague := strings.Replace(picnic, "price: 9,", "price: 9, stock: unknown,", 1)
	for language, words := range map[string]struct{ atBest, changes, value, drops string }{
		"en": {"at (its|their) best", "Together the changes", "give the new value", "Judge this"},
		"zh": {"最理想的情况", "这些改动合起来", "要给出新的数值", "判断时"},
	} {
		for _, grading := range []string{"", "grading: {require_changes: true}"} {
			prompt := written(t, parsed(t, vague+grading), books[language])
			for _, rule := range []string{words.changes, words.value, words.drops} {
				assert.Regexp(t, words.atBest, lineWith(t, prompt, rule))
			}
			assert.NotRegexp(t, words.atBest, written(t, parsed(t, picnic+grading), books[language]))
		}
	}
}

func TestAPhraseComesOnlyWithItsSubject(t *testing.T) {
	const order = `version: 1
id: order
kind: shopping
products: [{id: a, price: 5, category: tea, store: s, grams: unknown, leaf: green}]
`
	const day = `version: 1
id: day
kind: travel
party: {people: 2}
start: {at: inn}
legs: [{from: inn, to: zoo, mode: bus, minutes: {min: 5, max: 9}, attributes: {co2: 4}}]
`
	// Each task has the phrase with the first value in its gap, and lacks it with the second.
	for _, c := range []struct{ phrase, task, with, without string }{
		{"soft", order + "budget: {max: 9}\nsoft: {GAP}", "budget.max: 1", ""},
		{"fixed", order + "budget: {max: 9}\nfixed: [GAP]", "budget.max", ""},
		{"bundled", order + "limits: [{id: l, sum: units, max: 2}]\nbundles: [GAP]", "{id: b, items: {a: 2}, price: 8}", ""},
		{"shipping", order + "pricing: [{product: a, breaks: [{from: 2, price: 4}]}]\nshipping: [GAP]", "{store: s, fee: 1, free_from: 9}", ""},
		{"group is unknown", order + "limits: [{id: l, sum: units, max: 2, per: GAP}]", "grams", "leaf"},
		{"a coupon asks for", order + "coupons: [{id: c, amount: 1, where: {GAP}}]", "grams: 5", "leaf: green"},
		{"come first", order + "stacking: sequential\ncoupons: [{id: c, amount: 1, scope: store}, {id: d, amount: 1, scope: GAP}]", "cart", "store"},
		{"on top of", order + "needs: [{id: m, where: {category: tea}}, {id: n, where: {category: GAP}}]", "tea", "jam"},
		{"unless the aim with the margin is 0 at its best", order + "objective: [{minimize: cost}, {minimize: stores}]\ntolerance: {GAP: 1}", "relative", "absolute"},
		{"by their minutes", day + "limits: [{id: l, of: ride, sum: units, max: 2, where: {GAP}}]", "minutes: {gt: 5}", "mode: bus"},
		{"once for each ride", day + "limits: [{id: l, of: ride, sum: GAP, max: 9}]", "co2", "cost"},
		{"`activities.b.after.a`, give", day + "activities: [{id: a}, {id: b, after: [{activity: a, min_gap: GAP}]}]", "5", "0"},
	} {
		promptWith := func(value string) string {
			return written(t, parsed(t, strings.Replace(c.task, "GAP", value, 1)), natural.English)
		}
		assert.Contains(t, promptWith(c.with), c.phrase)
		assert.NotContains(t, promptWith(c.without), c.phrase)
	}
}
