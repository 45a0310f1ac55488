package travelplanner_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/travelplanner"
)

const (
	invented = "../../testdata/travelplanner"
	dollar   = 100 * model.Cent
)

func source() travelplanner.Source {
	return travelplanner.Source{Database: invented, Queries: invented + "/queries.jsonl"}
}

func open(t *testing.T, source travelplanner.Source) []*travelplanner.Case {
	t.Helper()
	cases, _, err := travelplanner.Open(t.Context(), source)
	require.NoError(t, err)
	return cases
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// replaced fails if the text lacks one of the old parts.
func replaced(t *testing.T, text string, oldAndNew ...string) string {
	t.Helper()
	for i := 0; i < len(oldAndNew); i += 2 {
		require.Contains(t, text, oldAndNew[i])
		text = strings.ReplaceAll(text, oldAndNew[i], oldAndNew[i+1])
	}
	return text
}

func firstLine(t *testing.T, path string) string {
	t.Helper()
	line, _, _ := strings.Cut(read(t, path), "\n")
	return line
}

func TestLeastCostsOfTheInventedQueries(t *testing.T) {
	for _, c := range []struct {
		query int
		route travelplanner.Route
		least model.Money
	}{
		// A car for 100 each way, the Garden Room for 2 × 120, and two people's meals at 10, 14 and 18. The evaluator takes
		// "Loft" for the dearer row before it, and does not see the Quiet Attic.
		{0, travelplanner.AnyRoute, 200 + 240 + 2*42},
		// Six fly to Corvale at 170, take two taxis to Brimford at 139, and fly home at 160. Bunk Hall is 2 × 6 × 40, and the
		// Garden Room 2 × 3 × 120. The three cheapest meals are 45 and 42, and a French one at 34 replaces one at 18.
		{1, travelplanner.ReferenceRoute, 1020 + 278 + 960 + 480 + 720 + 6*(45+42+16)},
	} {
		from := source()
		from.Route = c.route
		solution, err := open(t, from)[c.query].Solve(t.Context(), oracle.Options{})
		require.NoError(t, err)
		assert.Equal(t, model.Optimal, solution.Status)
		assert.Equal(t, c.least*dollar, *solution.Total)
	}
}

func TestAWrittenPlanPassesBothWaysAtItsCost(t *testing.T) {
	var submission strings.Builder
	var totals []*model.Money
	for _, c := range open(t, source()) {
		solution, err := c.Solve(t.Context(), oracle.Options{})
		require.NoError(t, err)
		submission.Write(solution.Line)
		totals = append(totals, solution.Total)
	}
	from := source()
	from.Submission = saved(t, "ours.jsonl", submission.String())
	for i, c := range open(t, from) {
		score, err := c.Score(t.Context(), oracle.Options{})
		require.NoError(t, err)
		hasPlan := totals[i] != nil
		assert.Equal(t, i < 2, hasPlan)
		assert.Equal(t, hasPlan, score.Official.Passed)
		assert.Equal(t, hasPlan, score.Grade.Verdict == model.Pass)
		assert.Equal(t, totals[i], score.Official.Cost)
	}
}

func TestAnInfeasibleQueryGetsItsRepairs(t *testing.T) {
	audit, err := open(t, source())[2].Audit(t.Context(), oracle.Options{})
	require.NoError(t, err)
	assert.Equal(t, model.Infeasible, audit.Status)
	assert.Contains(t, audit.Conflict, model.ConditionID("budget.max"))
	// Flights for 580, the one lodging that allows smoking for 600, and meals for 84.
	require.NotEmpty(t, audit.Repairs)
	assert.Equal(t, "1264", audit.Repairs[0].Changes[0].To.String())
}

const (
	flightOut  = "Flight Number: F001, from Aldport to Brimford, Departure Time: 15:40, Arrival Time: 18:05"
	flightBack = "Flight Number: F002, from Brimford to Aldport, Departure Time: 15:40, Arrival Time: 18:05"
	lastMeals  = `"breakfast": "-", "attraction": "-", "lunch": "-", "dinner": "-", "accommodation": "-"`
	firstMeals = `"breakfast": "-", "attraction": "-", "lunch": "-", "dinner": "-", "accommodation": "Garden`
)

func byRoad(mode string) []string {
	return []string{flightOut, mode + " from Aldport to Brimford", flightBack, mode + " from Brimford to Aldport"}
}

// Each case changes a plan that costs 580 + 240 + 84 = 904, and passes both ways.
func TestWhatTheEvaluatorWronglyPassesOrFails(t *testing.T) {
	const crash = "crash"
	for _, c := range []struct {
		name        string
		plan, query []string
		// official and ours are a check that fails, and empty for a pass.
		official, ours string
		// officialCost and ourCost are not looked at where they are 0.
		officialCost, ourCost model.Money
	}{
		{name: "no change", officialCost: 904, ourCost: 904},
		{name: "Drive is free", plan: byRoad("Drive"), ours: "names", officialCost: 324},
		{name: "Teleport is free", plan: byRoad("Teleport"), ours: "names", officialCost: 324},
		{name: "a flight without Number is free", plan: []string{"Flight Number: F001", "Flight F0"}, ours: "names", officialCost: 604},
		{name: "a real flight without Number is free", plan: []string{"Flight Number: F001", "Flight F001"}, officialCost: 604, ourCost: 904},
		{name: "the wrong city", plan: append(byRoad("Taxi"), "Brimford", "Farwick", "Garden Room", "Fen Cabin"), ours: "names"},
		{name: "an invented attraction without a semicolon", plan: []string{"Old Mill, Brimford;", "Moon Base, Mars"}, ours: "names"},
		{name: "an attraction twice", plan: []string{"Old Mill, Brimford;", "Old Mill, Brimford; Old Mill, Brimford;"}, ours: "activities.Old Mill, Brimford"},
		{name: "a restaurant twice, without its first letter", plan: []string{"Noodle Bar", "opper Pot"}, ours: "names"},
		{name: "an empty name", plan: []string{"Noodle Bar", ""}, ours: "names"},
		{name: "lunch in another city", plan: []string{"Noodle Bar, Brimford", "Noodle Bar, Corvale"}, ours: "names"},
		{name: "lunch at home on a day away", plan: []string{"Noodle Bar, Brimford", "Station Buffet, Aldport"}, ours: "connections"},
		{
			name: "self-driving in lower case", plan: byRoad("self-driving"), query: []string{`"transportation": null`, `"transportation": "no self-driving"`},
			ours: "wishes.transportation",
		},
		{name: "a flight of another date", plan: []string{"F001", "F003"}, ours: "timetable", officialCost: 664},
		{name: "breakfast before landing has no time to fail by", plan: []string{firstMeals, replaced(t, firstMeals, `"breakfast": "-"`, `"breakfast": "Tea House, Brimford"`)}, ourCost: 948},
		{
			name:         "three meals beside a drive of 20 hours have none either",
			plan:         append(byRoad("Self-driving"), lastMeals, `"breakfast": "Tea House, Brimford", "attraction": "-", "lunch": "Station Buffet, Aldport", "dinner": "Olive Tree, Brimford", "accommodation": "-"`),
			officialCost: 638, ourCost: 638,
		},
		{name: "a real name without its city", plan: []string{"Noodle Bar, Brimford", "Noodle Bar"}, official: "is_valid_information_in_sandbox", ourCost: 904},
		{name: "flight number in lower case", plan: []string{"Flight Number", "flight number"}, official: crash, ourCost: 904},
		{name: "a lodging with no house rules", plan: []string{"Garden Room", "Quiet Attic"}, official: "is_valid_information_in_sandbox", ourCost: 884},
		{name: "a name that an earlier row contains", plan: []string{"Garden Room", "Loft"}, official: "valid_cost", officialCost: 1264, ourCost: 844},
		{
			name: "a meal at home hides the day's later ones", query: []string{`"cuisine": null`, `"cuisine": ["Italian"]`},
			plan:     []string{firstMeals, `"breakfast": "Station Buffet, Aldport", "attraction": "-", "lunch": "-", "dinner": "Olive Tree, Brimford", "accommodation": "Garden`},
			official: "valid_cuisine", ourCost: 974,
		},
		{name: "states after the cities", plan: []string{`"from Aldport to Brimford"`, `"from Aldport, Northshire to Brimford, Eastmark"`}, official: "is_not_absent", ourCost: 904},
		{name: "a second flight", plan: []string{flightOut, flightOut + ", then Flight Number: F999"}, ours: "names"},
		{name: "a second journey", plan: []string{flightOut, flightOut + ", then Taxi, from Brimford to Corvale"}, ours: "names"},
		{name: "a taxi to the hotel", plan: []string{flightOut, flightOut + ", then a taxi to the hotel"}, ourCost: 904},
		{name: "a real flight between other cities", plan: []string{"F001, from Aldport to Brimford", "F001, from Paris to Rome"}, official: "is_valid_information_in_current_city", ours: "timetable"},
		{name: "a day out in another city", plan: []string{`"transportation": "-"`, `"transportation": "Walk to Dunmere"`}, official: "is_valid_information_in_current_city", ours: "names"},
		{name: "an invented attraction after a real one", plan: []string{"Old Mill, Brimford;", "Old Mill, Brimford;Old Mill, Brimford, Moon Base"}, ours: "names"},
		{name: "a price after a name", plan: []string{"Noodle Bar, Brimford", "Noodle Bar, Brimford, Eastmark; Cost: 18"}, official: "is_valid_information_in_sandbox", ourCost: 904},
		{name: "JSON as Python writes it", plan: []string{`"plan":`, `"plan": 1, "score": NaN, "note": "NaN \ud83d", "plan":`}, officialCost: 904, ourCost: 904},
		{name: "null for a required meal", plan: []string{`"Noodle Bar, Brimford"`, "null"}, ours: "daily.meals"},
		{name: "a day after the last", plan: []string{lastMeals + "}", lastMeals + `}, {"current_city": "Aldport", "lunch": "Station Buffet, Aldport"}`}, ours: "nights"},
	} {
		t.Run(c.name, func(t *testing.T) {
			score := scoreOf(t, c.query, c.plan)
			assert.Equal(t, c.official == "", score.Official.Passed)
			if c.official == crash {
				assert.NotEmpty(t, score.Official.Crash)
			} else if c.official != "" {
				assert.Contains(t, score.Official.Faults, c.official)
			}
			requireOurVerdict(t, score, c.ours)
			assert.Equal(t, (c.official == "") != (c.ours == ""), score.Difference != "")
			if c.officialCost != 0 {
				assert.Equal(t, c.officialCost*dollar, *score.Official.Cost)
			}
			if c.ourCost != 0 {
				assert.Equal(t, (c.ourCost * dollar).Number(), score.Grade.Optimality.Terms[0].Value)
			}
		})
	}
}

// scoreOf changes the first query and its plan.
func scoreOf(t *testing.T, query, plan []string) *travelplanner.Score {
	t.Helper()
	from := source()
	from.Queries = saved(t, "q.jsonl", replaced(t, firstLine(t, from.Queries), query...))
	from.Submission = saved(t, "s.jsonl", replaced(t, firstLine(t, invented+"/submission.jsonl"), plan...))
	score, err := open(t, from)[0].Score(t.Context(), oracle.Options{})
	require.NoError(t, err)
	return score
}

func requireOurVerdict(t *testing.T, score *travelplanner.Score, failing string) {
	t.Helper()
	var failed []string
	for _, check := range score.Grade.Checks {
		if check.Failed() && check.Layer != model.LayerObjective {
			failed = append(failed, check.ID)
		}
	}
	if failing == "" {
		require.Empty(t, failed)
	} else {
		require.Contains(t, failed, failing)
	}
	require.Equal(t, failing == "", *score.Right)
}

func TestEachOfficialCheckFailsBesideOurs(t *testing.T) {
	wish := func(name, value string) []string { return []string{`"` + name + `": null`, `"` + name + `": ` + value} }
	for _, c := range []struct {
		official, ours string
		query, plan    []string
	}{
		{"is_reasonable_visiting_city", "current_city", nil, []string{`"current_city": "Brimford"`, `"current_city": "Corvale"`}},
		{"is_valid_restaurants", "activities.Copper Pot, Brimford", nil, []string{"Noodle Bar", "Copper Pot"}},
		{"is_valid_attractions", "activities.Old Mill, Brimford", nil, []string{"Old Mill, Brimford;", "Old Mill, Brimford;Old Mill, Brimford;"}},
		{"is_valid_accommodation", "min_nights", nil, []string{"Garden Room", "Long Let"}},
		{"is_valid_transportation", "limits.car_or_not.max", nil, []string{flightOut, "Self-driving from Aldport to Brimford"}},
		{"is_valid_information_in_current_city", "names", nil, []string{firstMeals, replaced(t, firstMeals, `"lunch": "-"`, `"lunch": "Tea House, Dunmere"`)}},
		{"is_valid_information_in_sandbox", "names", nil, []string{"F001", "F999"}},
		{"is_not_absent", "daily.attractions", nil, []string{"Old Mill, Brimford;", "-"}},
		{"valid_cost", "budget.max", []string{`"budget": 1000`, `"budget": 903.99`}, nil},
		{"", "", []string{`"budget": 1000`, `"budget": 904`}, nil},
		{"valid_room_rule", "wishes.house_rule", wish("house rule", `"parties"`), nil},
		{"", "", wish("house rule", `"pets"`), nil},
		{"valid_cuisine", "wishes.french", wish("cuisine", `["Chinese", "French"]`), nil},
		{"", "", wish("cuisine", `["Chinese", "BBQ"]`), nil},
		{"valid_room_type", "wishes.room_type", wish("room type", `"entire room"`), nil},
		{"", "", wish("room type", `"not shared room"`), nil},
		{"valid_transportation", "wishes.transportation", wish("transportation", `"no flight"`), nil},
	} {
		score := scoreOf(t, c.query, c.plan)
		if c.official == "" {
			assert.True(t, score.Official.Passed, c)
		} else {
			assert.Contains(t, score.Official.Faults, c.official)
		}
		requireOurVerdict(t, score, c.ours)
	}
}

func TestAPlanOfAnyShapeFailsAlone(t *testing.T) {
	good := firstLine(t, invented+"/submission.jsonl")
	for _, line := range []string{
		`{"plan": null}`, `{"plan": []}`, `{"plan": "none"}`, `{"idx": 1}`, `{"plan": [1, null, []]}`, `{"plan": [{}]}`, `{"plan": [`, `42`,
		`{"plan": [{"current_city": "from", "transportation": ["x"]}]}`, `{"plan": [{"current_city": "", "transportation": "x", "accommodation": "y"}]}`,
	} {
		from := source()
		from.Queries = saved(t, "q.jsonl", replaced(t, firstLine(t, from.Queries), `"idx": 1`, `"idx": 7`)+"\n"+firstLine(t, from.Queries))
		from.Submission = saved(t, "s.jsonl", line+"\n"+good+"\n")
		for i, c := range open(t, from) {
			score, err := c.Score(t.Context(), oracle.Options{})
			require.NoError(t, err, line)
			assert.Equal(t, i == 1, score.Official.Passed, line)
			assert.Equal(t, i == 1, *score.Right, line)
		}
	}
}

func TestTheOfficialRatesCountAsTheEvaluatorDoes(t *testing.T) {
	from := source()
	from.Submission = invented + "/submission.jsonl"
	var scores []*travelplanner.Score
	for _, c := range open(t, from) {
		score, err := c.Score(t.Context(), oracle.Options{})
		require.NoError(t, err)
		scores = append(scores, score)
	}
	// The second plan is not delivered, and its query has four of the 1 + 4 + 3 hard checks.
	want := travelplanner.Rates{Delivery: 2. / 3, CommonsenseMicro: 16. / 24, CommonsenseMacro: 2. / 3, HardMicro: 4. / 8, HardMacro: 2. / 3, Final: 2. / 3}
	summary := travelplanner.Summarize(scores)
	assert.Equal(t, want, summary.Official)
	assert.Equal(t, 1, summary.Feasible)
	assert.Equal(t, []string{"travelplanner-3"}, summary.Differing)
}
