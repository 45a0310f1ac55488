package deepplanning_test

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning"
)

const (
	own    = "../../testdata/deepplanning"
	order  = "shoppingplanning/database_level3/case_1/"
	tables = "travelplanning/database/database_en/id_1/"
	report = "run/model_en/reports/id_1.txt"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

func copyOf(t *testing.T, folder string) string {
	t.Helper()
	copied := filepath.Join(t.TempDir(), "a copy")
	require.NoError(t, os.CopyFS(copied, os.DirFS(folder)))
	return copied
}

// edited is a copy of our own folder, with pairs of old and new text in one file.
func edited(t *testing.T, path string, pairs ...string) string {
	t.Helper()
	folder := copyOf(t, own)
	text := read(t, filepath.Join(folder, path))
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(t, text, pairs[i])
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	write(t, filepath.Join(folder, path), text)
	return folder
}

func casesIn(t *testing.T, folder string) (cases []*deepplanning.Case) {
	t.Helper()
	entries, _, err := deepplanning.Find(folder)
	require.NoError(t, err)
	for _, e := range entries {
		c, err := e.Read("")
		require.NoError(t, err)
		cases = append(cases, c)
	}
	return cases
}

func scores(t *testing.T, folder, runFolder string) (all []*deepplanning.Score) {
	t.Helper()
	entries, _, err := deepplanning.Find(folder)
	require.NoError(t, err)
	run, err := deepplanning.FindRun(runFolder, entries)
	require.NoError(t, err)
	for _, c := range casesIn(t, folder) {
		if run.Covers(c.Entry) {
			score, err := c.Score(t.Context(), run, oracle.Options{})
			require.NoError(t, err)
			all = append(all, score)
		}
	}
	return all
}

func writeRun(t *testing.T, c *deepplanning.Case, run string) *deepplanning.Solution {
	t.Helper()
	solution, err := c.Solve(t.Context(), oracle.Options{})
	require.NoError(t, err)
	for _, file := range solution.Files {
		write(t, filepath.Join(run, file.Path), string(file.Text))
	}
	return solution
}

func TestARunIsScoredBothWays(t *testing.T) {
	all := scores(t, own, own+"/run")
	cart, trip := all[0], all[1]
	assert.Equal(t, "is a cheapest cart, but officially lacks 0000a001", cart.Difference)
	assert.Equal(t, &deepplanning.Log{Turns: 3, ToolCalls: 3, ParallelCalls: 2}, cart.Log)
	assert.Contains(t, trip.Difference, "passes officially, but is wrong")
	assert.Contains(t, trip.Difference, "G1 runs from Elmsby Station at 08:00")
	summaries := deepplanning.Summarize(all)
	assert.InDelta(t, 2.0/3, summaries[0].Official.Score, 1e-9)
	assert.Equal(t, []int{1, 0}, []int{summaries[0].Right, summaries[1].Right})
}

func TestMissingAndUnreadableAnswersFail(t *testing.T) {
	folder := edited(t, "run/database_level3/case_1/cart.json", `"items"`, `items`)
	require.NoError(t, os.Remove(filepath.Join(folder, report)))
	for _, s := range scores(t, folder, filepath.Join(folder, "run")) {
		assert.False(t, s.Official.Passes() || *s.Right, s.Task)
		assert.Equal(t, model.LayerFormat, *s.Grade.Failure, s.Task)
	}
}

func TestPlanTextAsModelsWriteIt(t *testing.T) {
	onTime := []string{"10:00-10:30", "08:00-10:30"}
	for why, c := range map[string]struct {
		pairs  []string
		failed []string
	}{
		"as it should be":            {},
		"other punctuation":          {pairs: []string{"¥", "￥", " | ", "｜", ", ￥", "，￥", "\n", "\r\n", "08:00-", "8:00 - "}},
		"a list in markdown":         {pairs: []string{"\n1", "\n- 1", "**Day 2:**", "### Day 2", "¥20/person", "20 RMB per person", "¥0", "Free"}},
		"no tags":                    {pairs: []string{"<plan>", "", "</plan>", ""}},
		"remarks after names":        {pairs: []string{"Museum, 2.9km", "Museum, taxi, 2.9km", "Station, ¥120", "Station, Second Class, ¥120", "Inn, ¥260", "Inn, 1 room, ¥260"}},
		"other labels":               {pairs: []string{"Lunch, ", "Lunch: ", "Check-in, ", "Rest at ", "train G1", "High-speed Train G1", "**Day 2:**", "第二天：", "12:00-12", "12:00\u201112"}},
		"an overview":                {pairs: []string{"<plan>", "Day 1: the museum\nDay 2: home", "Accommodation: -", "Accommodation: None (departure day)", "Budget Summary", "Cost breakdown"}},
		"a sum for the total":        {pairs: []string{"869 RMB", "509 + 260 + 60 + 40 = 869 RMB\nTotal per person: 434.5 RMB"}},
		"the total on the next line": {pairs: []string{" 869 RMB", "\nfor 2 people, 869 RMB"}},
		"a second total":             {pairs: []string{"869 RMB", "999 RMB\nTotal: 869"}, failed: []string{"written.total"}},
		"a line without a time":      {pairs: []string{"13:08-24:00", "Evening | attraction | Invented Palace\n13:08-24:00"}, failed: []string{"format"}},
		"a train as a flight":        {pairs: []string{"train G2", "flight G2"}, failed: []string{"written.facts"}},
		"another city":               {pairs: []string{"from Ferrow to Elmsby", "Paris"}, failed: []string{"written.days"}},
		"a ride said to be short":    {pairs: []string{"2.9km, 9min", "2.9km, 2min"}, failed: []string{"written.facts"}},
		"a gap":                      {pairs: []string{"13:29-14:00 | buffer | Wait at the station\n", ""}, failed: []string{"written.gaps"}},
		"a wrong total":              {pairs: []string{"869", "870"}, failed: []string{"written.total"}},
		"a free taxi":                {pairs: []string{"¥15", "¥0", "869", "854"}, failed: []string{"written.facts"}},
		"a ride 5 too long":          {pairs: []string{"13:29", "13:34"}},
		"a ride 6 too long":          {pairs: []string{"13:29", "13:35"}, failed: []string{"written.rides"}},
		"a ride too short":           {pairs: []string{"13:29", "13:23"}, failed: []string{"rides"}},
		"another hotel paid":         {pairs: []string{"Accommodation: Tern Inn,", "Accommodation: Tern Inn East,"}, failed: []string{"written.days"}},
	} {
		folder := edited(t, report, append(onTime, c.pairs...)...)
		var failed []string
		for _, check := range scores(t, folder, filepath.Join(folder, "run"))[1].Grade.Checks {
			if check.Failed() && check.Layer != model.LayerObjective {
				failed = append(failed, check.ID)
			}
		}
		assert.Equal(t, c.failed, failed, why)
	}
}

func TestOurSolutionsAreOptimalWhenReadBack(t *testing.T) {
	run := t.TempDir()
	for _, c := range casesIn(t, own) {
		writeRun(t, c, run)
	}
	all := scores(t, own, run)
	assert.True(t, all[0].Official.Passes(), "of two cheapest carts, the stored one is written")
	assert.Equal(t, model.Pass, all[0].Grade.Verdict)
	assert.True(t, all[1].Official.Passes() && *all[1].Right, "the trip is the cheapest that passes both ways")
}

func TestCouponRules(t *testing.T) {
	// Without regard to brands, the shell and the cheaper socks (680) still fall short of 700; at 680 they reach it.
	folder := edited(t, order+"user_info.json", "¥700", "¥680")
	entries, _, err := deepplanning.Find(folder)
	require.NoError(t, err)
	for rule, want := range map[deepplanning.CouponRule]string{deepplanning.Consume: "645.00", deepplanning.Sequential: "645.00", deepplanning.Cart: "620.00"} {
		c, err := entries[0].Read(rule)
		require.NoError(t, err)
		assert.Equal(t, want, writeRun(t, c, t.TempDir()).Total.String(), rule)
	}
}

func TestAuditFindings(t *testing.T) {
	for want, folder := range map[deepplanning.Finding]string{
		deepplanning.Tied:       own,
		deepplanning.Sole:       edited(t, order+"products.jsonl", `Light Rain Shell", "price": 620`, `Light Rain Shell", "price": 621`),
		deepplanning.Beaten:     edited(t, order+"products.jsonl", `Light Rain Shell", "price": 620`, `Light Rain Shell", "price": 619`),
		deepplanning.Infeasible: edited(t, order+"products.jsonl", `"monthly": 300`, `"monthly": 250`),
	} {
		c := casesIn(t, folder)[0]
		audit, err := c.Audit(t.Context(), oracle.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, audit.Finding)
		assert.Equal(t, want == deepplanning.Sole, audit.Carts == nil, want)
		assert.Equal(t, want == deepplanning.Infeasible, strings.Contains(strings.Join(c.Remarks, ""), "does not meet need 1"), want)
	}
}

func TestAuditFindsAStoredNameThatTheTablesDoNotBearOut(t *testing.T) {
	c := casesIn(t, edited(t, tables+"hotels/hotels.csv", "2018,3,260", "2018,3,250"))[1]
	audit, err := c.Audit(t.Context(), oracle.Options{})
	require.NoError(t, err)
	assert.Equal(t, deepplanning.Infeasible, audit.Finding)
	assert.Equal(t, `by the tables, hotel_cheapest_brand is met by ["Tern Inn East"], and not by the stored ["Tern Inn"]`, audit.Why)
}

func TestTablesSavedByASpreadsheetGiveTheSameTask(t *testing.T) {
	folder := copyOf(t, own)
	paths, err := filepath.Glob(filepath.Join(folder, tables, "*", "*.csv"))
	require.NoError(t, err)
	require.Len(t, paths, 7)
	for _, path := range paths {
		rows, err := csv.NewReader(strings.NewReader(read(t, path))).ReadAll()
		require.NoError(t, err)
		var out strings.Builder
		out.WriteString("\ufeff")
		w := csv.NewWriter(&out)
		w.UseCRLF = true
		for _, row := range rows {
			for k, cell := range row {
				if strings.HasPrefix(cell, "2026-03-0") {
					row[k] = strings.TrimSuffix(strings.Replace(cell, "2026-03-0", "2026/3/", 1), ":00")
				} else if !strings.Contains(cell, ",") && strings.HasSuffix(cell, "000") && strings.Contains(cell, ".") {
					row[k] = strings.TrimSuffix(strings.TrimRight(cell, "0"), ".")
				}
			}
			slices.Reverse(row)
			require.NoError(t, w.WriteAll([][]string{row, make([]string, len(row)), {}}))
		}
		write(t, path, out.String())
	}
	asJSON := func(folder string) string {
		text, err := json.Marshal(casesIn(t, folder)[1].Task)
		require.NoError(t, err)
		return string(text)
	}
	assert.JSONEq(t, asJSON(own), asJSON(folder))
}

func TestBadFilesAreNamedWithTheirPlaceAndCause(t *testing.T) {
	for _, c := range []struct{ path, old, with, want string }{
		{tables + "hotels/hotels.csv", ",260,4.7", ",cheap,4.7", `hotels.csv:3: price: expected an amount of money`},
		{tables + "hotels/hotels.csv", ",", ";", `hotels.csv:1: there is no column "name"`},
		{tables + "attractions/attractions.csv", `"Kiln, Mill and Forge"`, `Kiln, Mill and Forge`, "attractions.csv:3: the row has 12 cells"},
		{tables + "trains/trains.csv", "2026-03-08 18:00:00", "08/03/2026 18:00", "trains.csv:9: dep_datetime: expected a date and time with the year first"},
		{order + "validation_cases.json", "is more than 250", "is brisk", `cannot read "Find a product whose name contains 'Rain', color is Navy Blue and monthly sales is brisk."`},
		{order + "validation_cases.json", "is more than 250", "is not above 250", `monthly sales is not above 250`},
		{order + "user_info.json", "VIP: ¥200 off", "VIP: half off", `cannot read the coupon`},
		{order + "products.jsonl", `"price": 85,`, `"price": 85.001,`, "products.jsonl:4:"},
	} {
		entries, _, err := deepplanning.Find(edited(t, c.path, c.old, c.with))
		require.NoError(t, err)
		_, orderErr := entries[0].Read("")
		_, tripErr := entries[1].Read("")
		if strings.HasPrefix(c.path, order) {
			orderErr, tripErr = tripErr, orderErr
		}
		require.NoError(t, orderErr)
		assert.ErrorContains(t, tripErr, c.want)
	}
}
