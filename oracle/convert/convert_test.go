package convert_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/convert"
)

func optimum(t *testing.T, task *model.Task) string {
	t.Helper()
	result, err := oracle.Solve(t.Context(), task, oracle.Options{})
	require.NoError(t, err)
	require.Equal(t, model.Optimal, result.Status, task.ID)
	assert.Empty(t, result.Warnings, task.ID)
	return result.Objective[0].Value.String()
}

// Place 1 is 5 away and must start by 5; place 2 is √2 away.
const orienteering = "\ufeff4 1 2 1\r\n0 200\r\n0 0 0 0 0 0 0 0 40\r\n\r\n1 3 4 20 7 1 1 1 0 5\r\n2 1 1 1 2.5 1 2 1 2 0 40\r\n"

func TestOPTW(t *testing.T) {
	for name, want := range map[string]string{"data/c101.txt": "1.4", "RC2.txt": "1.4", "pr01.txt": "1.41", "mine.txt": "1.4"} {
		task, err := convert.OPTW(name, strings.NewReader(orienteering), convert.OPTWOptions{})
		require.NoError(t, err)
		assert.Equal(t, strings.TrimPrefix(name, "data/"), task.ID)
		assert.Equal(t, []string{"5", want}, []string{task.Legs[0].Minutes.Value.Max.String(), task.Legs[1].Minutes.Value.Max.String()})
		assert.Equal(t, "9.5", optimum(t, task), "the window bounds the start of service")
	}
	task, err := convert.OPTW("c101.txt", strings.NewReader(orienteering), convert.OPTWOptions{Decimals: new(5)})
	require.NoError(t, err)
	assert.Equal(t, "1.41421", task.Legs[1].Minutes.Value.Max.String())
}

// Each place alone fills a tour of 30 hours.
func TestOPTWOverDays(t *testing.T) {
	const far = "4 1 3 1\n0 0\n0 0 0 0 0 0 0 1800\n1 800 0 100 5 1 0 1800\n2 0 800 100 7 1 0 1800\n3 -800 0 100 9 1 0 1800\n"
	for days, want := range map[int]string{1: "9", 2: "16", 3: "21", 4: "21"} {
		task, err := convert.OPTW("c201.txt", strings.NewReader(far), convert.OPTWOptions{Days: days})
		require.NoError(t, err)
		assert.Equal(t, want, optimum(t, task), days)
	}
}

// By 1 and then 2 is 3.5 of travel, but waits until 10 and ends at 12.5. The other way travels 7 and ends at 11.
const salesman = "3\n9 1 3\n1 9 1.5\n1 3 9\n0 99\n10 20\n0 20\n# Sum of service times: 0\n"

func TestTSPTW(t *testing.T) {
	for term, want := range map[model.TermName]string{model.TermTravelMinutes: "3.5", model.TermFinish: "11"} {
		task, err := convert.TSPTW("three.txt", strings.NewReader(salesman), term)
		require.NoError(t, err)
		assert.Equal(t, want, optimum(t, task))
	}
}

func TestBadTables(t *testing.T) {
	for text, want := range map[string]string{
		"":  "f: the file is empty",
		"x": "f:1: the count of nodes",
		strings.Replace(salesman, "1.5", "1,5", 1):     "f:3: a travel time: expected a number of minutes, found 1,5",
		strings.Replace(salesman, "10 20", "20 10", 1): "f:6: the window closes at 10, before it opens at 20",
		strings.Replace(salesman, "0 99\n", "", 1):     "3 nodes take a matrix and windows of 15 numbers, and the file has 13",
	} {
		_, err := convert.TSPTW("f", strings.NewReader(text), model.TermFinish)
		require.ErrorContains(t, err, want)
	}
	for text, want := range map[string]string{
		salesman: "f:1: expected a line whose third number counts the places",
		strings.Replace(orienteering, "4 1 2 1", "4 1 3 1", 1):   "f:1: the file should have the depot and 3 places",
		strings.Replace(orienteering, " 7 1 1 1 0 5", " 7 0", 1): "f:5: expected id, x, y",
	} {
		_, err := convert.OPTW("f", strings.NewReader(text), convert.OPTWOptions{})
		require.ErrorContains(t, err, want)
	}
}

const friends = `"constraints": [["Pier", "9:00AM"], ["Ann", "St. Mary", "11:30AM to 12:30PM", 30], ["Bo", "Pier", "9:00AM to 9:10AM", 15]],
"dist_matrix": {"Pier": {"St. Mary": 20}, "St. Mary": {"Pier": 25}}, "prompt_5shot": "ignored",
"right": ["You start at Pier at 9:00AM.", "You travel to St. Mary in 20 minutes and arrive at 9:20AM.", "You meet Ann for 45 minutes from 11:30AM to 12:15PM."],
"short": "SOLUTION: You start at Pier at 9:00 AM. You travel to St. Mary in 5 minutes and arrive at 9:05AM. You meet Ann for 30 minutes from 11:30AM to 12:00PM.",
"chatty": "You meet Ann whenever you like."`

func TestNaturalPlanInBothLayouts(t *testing.T) {
	oneLine := strings.ReplaceAll(friends, "\n", " ")
	for _, file := range []string{
		`{"z": {` + oneLine + `}, "a": {` + oneLine + `}}`,
		"{\n\"z\": {" + friends + "},\n\"a\": {" + friends + "}\n}",
		`{"id": "z", ` + oneLine + "}\n" + `{"id": "a", ` + oneLine + "}\n",
	} {
		var tasks []*model.Task
		for task, err := range convert.NaturalPlan("f", strings.NewReader(file)) {
			require.NoError(t, err)
			assert.Equal(t, "1", optimum(t, task))
			tasks = append(tasks, task)
		}
		require.Len(t, tasks, 2)
		assert.Equal(t, []string{"z", "a"}, []string{tasks[0].ID, tasks[1].ID})

		for field, want := range map[string]*model.Layer{"right": nil, "short": new(model.LayerInformation), "chatty": new(model.LayerFormat)} {
			for answer, err := range convert.NaturalPlanAnswers("f", strings.NewReader(file), field) {
				require.NoError(t, err)
				grade, err := oracle.Grade(t.Context(), tasks[0], answer, oracle.Options{})
				require.NoError(t, err)
				assert.Equal(t, want, grade.Failure, field)
				break
			}
		}
	}
}

func TestABadMeetingSpoilsNoOther(t *testing.T) {
	file := "{\n\"bad\": {" + strings.Replace(friends, "11:30AM to", "noon to", 1) + "},\n\"good\": {" + friends + "}}"
	var outcomes []string
	for task, err := range convert.NaturalPlan("f", strings.NewReader(file)) {
		if err != nil {
			outcomes = append(outcomes, err.Error())
		} else {
			outcomes = append(outcomes, task.ID)
		}
	}
	assert.Equal(t, []string{`f:2:45: bad.constraints[1]: "noon" is no time such as 9:00AM`, "good"}, outcomes)
}
