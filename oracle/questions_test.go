package oracle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

const (
	outing = "version: 1\nid: t\nkind: travel\nstart: {at: h, time: 9:00}\n"
	basket = "version: 1\nid: t\nkind: shopping\n"
)

func TestQuestionsStateWhatDecides(t *testing.T) {
	for text, want := range map[string]string{
		outing + "legs: [{from: h, to: x, mode: taxi, minutes: unknown}, {from: h, to: x, mode: bus, minutes: unknown}]\nactivities: [{id: a, at: x}]": `How long does the taxi or the bus from "h" to "x" take?`,
		outing + "activities: [{id: a, at: x}]": `"a" must be in the plan and is at "x", to which no leg leads. No plan can do all of that.`,
		outing + "end: {at: x}":                 `no known way leads from "h" to "x"`,
		outing + "budget: {max: 10}\nactivities: [{id: a, cost: 50, optional: true}, {id: b, after: [{activity: a}]}]": `"a" costs 50.00; "b" must be in the plan and comes after "a"; the total may be at most 10.00.`,
		outing + "legs: [{from: h, to: x, mode: taxi, minutes: {min: 5, max: 50}}, {from: h, to: x, mode: bus, minutes: 40}]\n" +
			"activities: [{id: a, at: x, start: 9:20}]": `the taxi from "h" to "x" takes up to 50 minutes; the bus from "h" to "x" takes 40 minutes`,
		outing + "legs: [{from: h, to: x, minutes: unknown}]\nactivities: [{id: a, at: x, minutes: 10, finish_by: 9:05}]":         "what is unknown is taken at its best",
		outing + "activities: [{id: a, start: 8:00}]\nfixed: ['*.*', 'activities.*.start']":                                       "can something that is fixed change after all?",
		basket + "products: [{id: p, price: 10, store: s}]\nneeds: [{id: n}]\nshipping: [{store: s, fee: 20}]\nbudget: {max: 20}": "Given what is in stock and the shipping fees, no plan",
		basket + "products: [{id: p, price: 1}]\nneeds: [{id: n}, {id: m}]\ndistinct: true":                                       "that no product may serve two needs",
		basket + "products: [{id: p, price: 1, size: 41}]\nneeds: [{id: boots, where: {size: {gte: 42}}}]":                        `1 of "boots" whose size is at least 42 (there is none in stock)`,
	} {
		assert.Contains(t, solved(t, parse(t, text), oracle.Options{}).Questions[0], want)
	}
}

func TestAQuestionThatDropsAValueNamesNoNewOne(t *testing.T) {
	task := parse(t, outing+"budget: {max: 5}\nactivities: [{id: a, minutes: 90}]")
	var drops []model.Edit
	for _, c := range task.Conditions() {
		drops = append(drops, model.Edit{Condition: c})
	}
	question := task.AskToChange(drops...)
	for _, want := range []string{"the budget be any amount instead of 5.00", "set out at any time instead of 09:00", `"a" take any number of minutes instead of 90`} {
		assert.Contains(t, question, want)
	}
}

func TestLeastMovesThatAreNotTheNearestGuess(t *testing.T) {
	for text, want := range map[string]string{
		// 08:30 and 11:30 are both 90 minutes from 10:00, with nothing open between.
		"version: 1\nid: t\nkind: travel\nstart: {at: h}\nactivities: [{id: a, minutes: 30, start: 10:00, windows: [[8:00, 9:00], [11:30, 12:00]]}]": `{"condition":"activities.a.start","from":"10:00","to":"11:30"}`,
		outing + "legs: [{from: h, to: x, minutes: 20.00001}]\nactivities: [{id: a, at: x, finish_by: 9:20}]":                                        `{"condition":"activities.a.finish_by","from":"09:20","to":560.00001}`,
		outing + "activities: [{id: a, minutes: 25}]\nlimits: [{id: m, of: activity, sum: minutes, max: 22}]":                                        `{"condition":"activities.a.minutes","from":25,"to":22}`,
		// The coupon cannot bring 60 into the range, and 35 is nearer than 30.
		basket + "products: [{id: p, price: 35}, {id: q, price: 60}]\nneeds: [{id: n}]\ncoupons: [{id: c, threshold: 50, amount: 30}]\nbudget: {min: 40, max: 50}": `{"condition":"budget.min","from":40,"to":35}`,
	} {
		repairs := solved(t, parse(t, text), oracle.Options{}).Repairs
		assert.Contains(t, brute.Shown{Value: repairs}.String(), `"changes":[`+want+"]")
	}
}

func TestMinutesThatASoftMinCountsAreNoCondition(t *testing.T) {
	task := parse(t, outing+"activities: [{id: a, minutes: 25, finish_by: 9:20}]\n"+
		"limits: [{id: m, of: activity, sum: minutes, min: 22}]\nsoft: {limits.m.min: 1}")
	result := solved(t, task, oracle.Options{})
	assert.Equal(t, []model.ConditionID{"start.time", "activities.a", "activities.a.finish_by"}, result.Conflict)
	assert.NotContains(t, brute.Shown{Value: result.Repairs}.String(), "activities.a.minutes")
}

func TestRelaxRefusesWhatItCannotDo(t *testing.T) {
	task := parse(t, outing+"activities: [{id: a, start: 8:00, minutes: 5}, {id: b, start: 12:00}]\nfixed: [activities.*.minutes]")
	for change, want := range map[model.Change]string{
		{Condition: "activities.a.minutes"}:                        "it is fixed",
		{Condition: "activities.a.strat"}:                          `did you mean "activities.a.start"?`,
		{Condition: "activities.a", To: model.Text("1")}:           "can only be dropped",
		{Condition: "activities.a.start", To: model.Text("0930")}:  "write it with a colon",
		{Condition: "activities.a.start", To: model.Text("later")}: "expected a time",
		{Condition: "start.time", To: model.Text("1e9")}:           "is not between 0 and",
	} {
		_, err := oracle.Solve(t.Context(), task, oracle.Options{Relax: []model.Change{change}})
		require.ErrorContains(t, err, want)
	}
}

// Any 12 of the 24 alike needs may be met, which is millions of sets to branch on.
// Setting out at midnight breaks the start, and then keeps a deadline that the start would break.
func TestAnEmptyPlanPaysOnlyForOneReading(t *testing.T) {
	task := parse(t, `
version: 1
id: t
kind: travel
start: {at: home, time: 8:10}
end: {by: 8:00}
objective: [{minimize: finish}, {minimize: penalty}]
soft: {end.by: 1, start.time: 1.5}
`)
	assert.Equal(t, []model.Number{0, 3 * model.One / 2}, valuesOf(solved(t, task, oracle.Options{})))
}

func TestManySoftNeeds(t *testing.T) {
	var products, needs, soft strings.Builder
	for i := range 24 {
		fmt.Fprintf(&products, "{id: p%d, price: 10, c: c%d},", i, i)
		fmt.Fprintf(&needs, "{id: n%d, where: {c: c%d}},", i, i)
		fmt.Fprintf(&soft, "needs.n%d: 2, needs.n%d.where.c: 3,", i, i)
	}
	task := parse(t, basket+fmt.Sprintf("budget: {max: 120}\nproducts: [%v]\nneeds: [%v]\nsoft: {%v}", &products, &needs, &soft))
	limit := oracle.Options{WorkLimit: 100_000}
	result := solved(t, task, limit)
	require.Equal(t, model.Optimal, result.Status)
	assert.Equal(t, []model.Number{24 * model.One}, valuesOf(result))
	grade, err := oracle.Grade(t.Context(), task, asAnswer(result), limit)
	require.NoError(t, err)
	assert.Equal(t, model.Pass, grade.Verdict)
	assert.Len(t, grade.Broken, 12)
}
