package oracle_test

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/testdata/schemas"
)

// documentedFields reads the tables of codes in the manual.
func documentedFields(t *testing.T) map[fault.Code][]string {
	t.Helper()
	manual, err := os.ReadFile("../docs/faults.md")
	require.NoError(t, err)
	word := regexp.MustCompile(`\w+`)
	fields := map[fault.Code][]string{}
	for row := range strings.Lines(string(manual)) {
		cells := strings.Split(row, "|")
		if len(cells) != 6 {
			continue
		}
		for _, code := range word.FindAllString(cells[2], -1) {
			fields[fault.Code(code)] = append(word.FindAllString(cells[4], -1), "code", "steps", "lines", "day")
		}
	}
	return fields
}

func TestFaultsOfWrongPlans(t *testing.T) {
	documented := documentedFields(t)
	isGrade := schemas.Validator(t, "grade")
	seen := map[fault.Code]bool{}
	for _, r := range brute.Seeds(200) {
		task := brute.Pick(r, brute.Travel, brute.Trip, brute.Shopping)(r, 3)
		if !admitted(t, task) {
			continue
		}
		grader, err := oracle.NewGrader(task, oracle.Options{NoExplain: true})
		require.NoError(t, err)
		result, err := grader.Result(t.Context())
		require.NoError(t, err)
		for range 6 {
			plan := brute.Wrong(r, task, result.Plan)
			grade, err := grader.Grade(t.Context(), &model.Answer{Plan: plan})
			require.NoError(t, err)
			text := brute.Shown{Value: grade}.String()
			require.NoError(t, isGrade(text))
			var stored model.Grade
			require.NoError(t, json.Unmarshal([]byte(text), &stored), text)
			require.Equal(t, grade.Checks, stored.Checks)

			for _, check := range stored.Checks {
				require.Equal(t, check.Failed(), check.FaultCount > 0, text)
				for _, f := range check.Faults.All() {
					seen[f.Code] = true
					var fields map[string]json.RawMessage
					require.NoError(t, json.Unmarshal([]byte(brute.Shown{Value: f}.String()), &fields))
					for field := range fields {
						require.Contains(t, documented[f.Code], field, f.Code)
					}
					requirePointsAtItsSubject(t, plan, f)
				}
			}
		}
	}
	assert.Greater(t, len(seen), 55)
}

// requirePointsAtItsSubject: a fault's first step is that of the activity or the lodging that it names, and its lines
// hold its coupon or its product.
func requirePointsAtItsSubject(t *testing.T, plan *model.Plan, f model.Fault) {
	t.Helper()
	shown := brute.Shown{Value: []any{plan, f}}
	lines := plan.Lines()
	for _, number := range slices.Concat(f.Steps, f.Lines) {
		require.True(t, 1 <= number && number <= len(lines), "%v", shown)
	}
	if f.Activity != "" && f.Code != "activity_missing" {
		require.Equal(t, f.Activity, lines[f.Steps[0]-1].Activity, "%v", shown)
	}
	if f.Lodging != "" {
		require.Equal(t, f.Lodging, lines[f.Steps[0]-1].Lodging, "%v", shown)
	}
	if f.Coupon+f.Product+f.Bundle != "" {
		require.NotEmpty(t, f.Lines, "%v", shown)
	}
	named := append([]string{f.Coupon, f.Product, f.Bundle}, f.Others...)
	isOfASum := slices.Contains([]fault.Code{fault.NeedUnmet, fault.UnderLimit, fault.OverLimit, fault.BelowMinOrder}, f.Code)
	for _, number := range f.Lines {
		if l := lines[number-1]; l.Bundle == "" && !isOfASum {
			require.Contains(t, named, l.Product+l.Coupon, "%v", shown)
		}
	}
}

func TestFaultsSayWhereAndByHowMuch(t *testing.T) {
	for _, c := range []struct{ task, plan, check, faults string }{
		{
			"sightseeing", `{"steps":[{"to":"old town","start":"09:00","end":"09:15"},{"mode":"taxi","to":"castle","start":"09:15","end":"09:20"}]}`,
			"rides", `[{"code":"ride_too_short","steps":[2],"mode":"taxi","from":"old town","to":"castle","minutes":{"found":5,"min":10}}]`,
		},
		{ // the walk to the old town takes 15 minutes
			"sightseeing", `{"steps":[{"activity":"cathedral","start":"09:05","end":"09:45"}]}`,
			"connections", `[{"code":"step_too_soon","steps":[1],"activity":"cathedral","at":"old town","time":{"found":"09:05","min":"09:15"}}]`,
		},
		{ // the coupon is line 3, and two bulbs cost 9.98
			"cart", `{"items":[{"product":"oak-desk"},{"product":"led-bulb","quantity":2}],"coupons":[{"coupon":"BRAND45","group":"Lumo"}]}`,
			"coupons", `[{"code":"below_threshold","lines":[3],"coupon":"BRAND45","group":"Lumo","money":{"found":9.98,"min":250},"count":{"found":1,"max":0}}]`,
		},
		{
			"cart", `{"items":[{"product":"oak-desk"},{"product":"led-bulb"}]}`,
			"needs.bulbs", `[{"code":"need_unmet","lines":[2],"need":"bulbs","count":{"found":1,"min":2}}]`,
		},
		{ // 35:00 is 11:00 on day 2
			"weekend", `{"steps":[{"activity":"Cafe","start":"35:00","end":"36:00"},{"activity":"Teahouse","day":2,"start":"13:00","end":"14:00"}]}`,
			"daily.meals.min_gap", `[{"code":"daily_gap_too_short","steps":[2,1],"day":2,"rule":"meals","tag":"meal","activity":"Teahouse","others":["Cafe"],"minutes":{"found":60,"min":120}}]`,
		},
	} {
		grade := gradeOfExample(t, c.task, model.ParseAnswer([]byte(`{"plan":`+c.plan+`}`)))
		i := slices.IndexFunc(grade.Checks, func(check model.Check) bool { return check.ID == c.check })
		require.GreaterOrEqual(t, i, 0, c.check)
		assert.JSONEq(t, c.faults, brute.Shown{Value: grade.Checks[i].Faults}.String())
	}
}

func gradeOfExample(t *testing.T, name string, answer *model.Answer) *model.Grade {
	t.Helper()
	source, err := os.ReadFile("../testdata/examples/" + name + ".yaml")
	require.NoError(t, err)
	task, err := model.ParseTask(source)
	require.NoError(t, err)
	grade, err := oracle.Grade(t.Context(), task, answer, oracle.Options{})
	require.NoError(t, err)
	return grade
}

func TestAHugeWrongPlanHasASmallGrade(t *testing.T) {
	const entries = 100_000
	for name, plan := range map[string]*model.Plan{
		"sightseeing": {Steps: slices.Repeat([]model.Step{{Activity: "cathedral", End: model.Time(model.Hour)}}, entries)},
		"weekend":     {Steps: slices.Repeat([]model.Step{{Activity: "Cafe", End: model.Time(model.Hour)}}, entries)},
		"cart":        {Items: slices.Repeat([]model.Item{{Product: "led-bulb"}, {Product: "unicorn"}}, entries/2)},
	} {
		grade := gradeOfExample(t, name, &model.Answer{Plan: plan})
		assert.True(t, slices.ContainsFunc(grade.Checks, func(c model.Check) bool { return c.FaultCount >= entries/2 }), name)
		assert.Less(t, len(brute.Shown{Value: grade}.String()), 100_000, name)
	}
}
