package prompt_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/prompt"
	"github.com/planoracle/planoracle/testdata/brute"
)

// said has, for each kind of check, the words by which a prompt states each way to fail it. A * stands for a name.
var said = map[string][]string{
	"format":    {"one JSON object", "never both", "Only the last"},
	"ask":       {"Asking where a plan exists fails"},
	"subject":   {"smallest set", "Do not name both", "not soft", "neither fixed nor soft", "none is needless", "the least move that works"},
	"names":     {"Copy ids and names exactly"},
	"unknowns":  {"may rely on"},
	"objective": {"A plan that is worse than the best fails"},
	"total":     {"exact"},

	"limits.*.min": {"A limit measures", "at least its min"},
	"limits.*.max": {"A limit measures", "at most its max"},
	"pricing":      {"at least min_quantity and a multiple of step"},
	"min_order":    {"must reach its min_order"},
	"budget.min":   {"the total is at least"},
	"budget.max":   {"the total is at most"},
	"stock":        {"No more than a product's stock"},
	"needs.*":      {"served by exactly its quantity", "every test must hold"},
	"extras":       {"serve a need|serve no need"},
	"distinct":     {"No product serves two needs"},
	"exclusive.*":  {"at most one of the products"},
	"coupons":      {"at least n × threshold|There are no coupons"},

	"rides":                  {"stated shorter than its leg's min"},
	"start.time":             {"begins no earlier than the start's time"},
	"connections":            {"Steps do not overlap", "begins at the start's place", "the plan must allow for the", "two in a row|Any chain of legs", "ends at the end's place|ends with its last activity"},
	"end.by":                 {"ends by the end's time"},
	"choose.*":               {"limits how many activities"},
	"activities.*":           {"exactly once unless it is optional"},
	"activities.*.minutes":   {"It lasts its minutes (0 by default)"},
	"activities.*.windows":   {"lies whole inside one of its windows"},
	"activities.*.start":     {"begins exactly at its start"},
	"activities.*.finish_by": {"ends by its finish_by"},
	"activities.*.after.*":   {"needs the other activity to be in the plan"},
	"activities.*.days":      {"is on one of its days"},

	"timetable":       {"must be those of its timetable|There are no services"},
	"capacity":        {"a seat for each person|There are no services", "as many rooms as it needs"},
	"check_in":        {"at some moment of check_in"},
	"wishes.*":        {"A wish asks", "counts once for each night"},
	"end.at":          {"ends at the end's place"},
	"nights":          {"at a lodging or on a service", "Home is no lodging", "and at no other"},
	"min_nights":      {"lasts at least min_nights"},
	"days.from":       {"leaves its lodging no earlier"},
	"days.until":      {"is back no later"},
	"cities.*.nights": {"the nights at the lodgings of"},
	"city_order":      {"in their listed order"},
	"keep_lodging":    {"only by a service"},
	"daily.*":         {"A daily rule asks", "each part"},
	"daily.*.min_gap": {"from the end of one to the start of the next"},
}

// kindOf takes the names out of a check's id. Those of random tasks have no dots.
func kindOf(id string) string {
	parts := strings.Split(id, ".")
	if slices.Contains([]string{"needs", "exclusive", "choose", "activities", "wishes", "cities", "daily", "limits"}, parts[0]) {
		for k := 1; k < len(parts); k += 2 {
			parts[k] = "*"
		}
	}
	return strings.Join(parts, ".")
}

// The task alone sets the checks, so an empty plan and an empty question show them all.
func checksOf(t *testing.T, task *model.Task) (checks []model.Check) {
	t.Helper()
	grader, err := oracle.NewGrader(task, oracle.Options{WorkLimit: 1})
	if err != nil { // its objective is unbounded
		return nil
	}
	for _, answer := range []*model.Answer{{Plan: model.PlanOf(task.Kind, nil)}, {Clarification: &model.Clarification{}}} {
		grade, err := grader.Grade(t.Context(), answer)
		require.NoError(t, err)
		checks = append(checks, grade.Checks...)
	}
	return checks
}

func TestThePromptStatesEveryCheck(t *testing.T) {
	met := map[string]bool{}
	for _, r := range brute.Seeds(300) {
		task := brute.Pick(r, brute.Travel, brute.Shopping, brute.Trip)(r, 3)
		brute.Trouble(r, task)
		text, err := prompt.Text(task)
		require.NoError(t, err)
		for _, check := range checksOf(t, task) {
			kind := kindOf(check.ID)
			require.Contains(t, said, kind, "a new check needs its words in the prompt, and here")
			met[kind] = true
			for _, choices := range said[kind] {
				isSaid := slices.ContainsFunc(strings.Split(choices, "|"), func(words string) bool { return strings.Contains(text, words) })
				require.True(t, isSaid, "%s needs %q in:\n%s", check.ID, choices, text)
			}
		}
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(said)), slices.Collect(maps.Keys(met)))
}

func TestEveryStyleSaysWhenChangesAreRequired(t *testing.T) {
	inEnglish := func(task *model.Task) (string, error) { return prompt.Natural(task, prompt.English) }
	inChinese := func(task *model.Task) (string, error) { return prompt.Natural(task, prompt.Chinese) }
	for _, style := range []struct {
		write            func(*model.Task) (string, error)
		required, margin string
	}{
		{prompt.Text, "you must give changes", "further by 2 or a share of 0.07"},
		{prompt.Request, "you must give changes", "further by 2 or a share of 0.07"},
		{inEnglish, "naming conditions isn't enough", "that works by 2 or 7%"},
		{inChinese, "不能只列出冲突的条件", "不能超出 2 或 7%"},
	} {
		task, err := model.ParseTask([]byte(`{"version": 1, "id": "lamp", "kind": "shopping", "needs": [{"id": "lamp"}], "budget": {"max": 4}}`))
		require.NoError(t, err)
		lenient, err := style.write(task)
		require.NoError(t, err)
		assert.Contains(t, lenient, `"changes": [{"condition": ID, "to": VALUE}`)
		assert.Contains(t, lenient, `"to": null`)
		assert.NotContains(t, lenient, style.required)

		task.Grading.RequireChanges = true
		task.Tolerance = &model.Tolerance{Absolute: 2, Relative: 0.07}
		strict, err := style.write(task)
		require.NoError(t, err)
		assert.Contains(t, strict, style.required)
		assert.Contains(t, strict, style.margin)
	}
}

func TestNaturalRefusesBadInput(t *testing.T) {
	_, err := prompt.Natural(&model.Task{}, "fr")
	require.ErrorContains(t, err, `there is no language "fr"`)
	_, err = prompt.Natural(&model.Task{}, prompt.Chinese)
	var fault *model.Error
	require.ErrorAs(t, err, &fault)
}
