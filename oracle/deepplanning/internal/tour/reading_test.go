package tour

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// reworded is our right plan, with pairs of old and new text.
func reworded(t *testing.T, pairs ...string) string {
	t.Helper()
	_, text := ownReports(t)
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(t, text, pairs[i])
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

func gradeOf(t *testing.T, c *Case, plan *Plan) *model.Grade {
	t.Helper()
	reading, err := c.Native(plan)
	require.NoError(t, err)
	grade, err := reading.Grade(t.Context(), oracle.Options{})
	require.NoError(t, err)
	return grade
}

func failedIn(grade *model.Grade) (failed []string) {
	for _, check := range grade.Checks {
		if check.Failed() && check.Layer != model.LayerObjective {
			failed = append(failed, check.ID)
		}
	}
	return failed
}

// caseWithMorePlaces also has a longer name for the station, a square that is no sight, and a cafe inside the museum.
func caseWithMorePlaces(t *testing.T) *Case {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(ownTables)))
	for table, rows := range map[string]string{
		"locations/locations_coords.csv": "Old Ferrow Station,31,121\nFish Square,31.005,121.01\nSalt Cafe,31.02,121.02\n",
		"restaurants/restaurants.csv":    "Salt Cafe,31.02,121.02,30,Seafood,07:00,21:00,Salt Museum,4.7,\n",
	} {
		path := filepath.Join(folder, table)
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, append(text, rows...), 0o600))
	}
	c, err := Read(ownQuery(t), folder, "t")
	require.NoError(t, err)
	return c
}

func TestASlipFailsOneCheckAndAFreedomNone(t *testing.T) {
	const (
		night    = "13:08-24:00 | hotel | Check-in, Tern Inn\n"
		checkOut = "13:00-13:20 | hotel | Check-out, Tern Inn\n"
		home     = "Elmsby Station, ¥120/person\n"
	)
	// meal goes from the hotel to a restaurant and back, on the morning of day 2.
	meal := func(label, name string) string {
		return "08:00-08:08 | travel_city | Tern Inn - " + name + ", 700m, 8min, ¥0\n08:08-09:08 | meal | " + label + ", " + name + ", ¥30\n" +
			"09:08-09:16 | travel_city | " + name + " - Tern Inn, 700m, 8min, ¥0\n09:16-13:20 | hotel | Rest, Tern Inn\n"
	}
	lunch := "11:00-11:11 | travel_city | Tern Inn - Brine - Table, 900m, 11min, ¥0\n11:11-12:11 | meal | Lunch, Brine - Table, ¥90\n" +
		"12:11-12:22 | travel_city | Brine - Table - Tern Inn, 900m, 11min, ¥0\n12:22-13:20 | hotel | Check-out, Tern Inn\n"
	twoMeals := func(first string) []string { // 869 + 2 × 30 + 2 × 90
		return []string{checkOut, strings.Replace(meal(first, "Quay Noodles"), "13:20", "11:00", 1) + lunch, "869", "1109"}
	}
	c := caseWithMorePlaces(t)
	checks := 0
	for why, want := range map[string]struct {
		pairs  []string
		failed string
	}{
		"as it should be":           {},
		"a ride 5 too short":        {pairs: []string{"10:39", "10:34"}},
		"a ride 5 too long":         {pairs: []string{"10:39", "10:44"}},
		"a ride said to be 5 short": {pairs: []string{"2.9km, 9min", "2.9km, 4min"}},
		"a station's longer name":   {pairs: []string{"Ferrow Station", "Old Ferrow Station"}},
		"a wait as a ride":          {pairs: []string{"buffer | Wait at the station", "travel_city | Ferrow Station concourse"}},
		"a stroll to a square": {pairs: []string{night, "13:08-15:00 | hotel | Check-in, Tern Inn\n15:00-15:18 | travel_city | Tern Inn - Fish Square, 1.5km, 18min, ¥0\n" +
			"15:18-16:00 | buffer | Stroll\n16:00-16:18 | travel_city | Fish Square - Tern Inn, 1.5km, 18min, ¥0\n16:18-24:00 | hotel | Rest, Tern Inn\n"}},
		"a cafe inside the sight": {pairs: []string{"travel_city | Salt Museum - Copper Pot, 146m, 2min, ¥0", "buffer | Queue", "Copper Pot", "Salt Cafe"}},
		"a night from 00:30":      {pairs: []string{"13:02-13:08", "13:02-22:00 | buffer | Talk\n22:00-00:24 | buffer | More talk\n00:24-00:30", "13:08-24:00", "00:30-24:00"}},
		"breakfast and lunch":     {pairs: twoMeals("Breakfast")},

		"two lunches":               {twoMeals("Lunch"), "daily.meals"},
		"a ride 6 too short":        {[]string{"10:39", "10:33"}, "rides"},
		"a ride 6 too long":         {[]string{"10:39", "10:45"}, "written.rides"},
		"a ride said to be 6 short": {[]string{"2.9km, 9min", "2.9km, 3min"}, "written.facts"},
		"a ride said to be 6 long":  {[]string{"2.9km, 9min", "2.9km, 15min"}, "written.facts"},
		"a ride left out":           {[]string{"travel_city | Salt Museum - Copper Pot, 146m, 2min, ¥0", "buffer | Walk"}, "connections"},
		"a ride without places":     {[]string{"buffer | Wait at the station", "travel_city | waiting"}, "names"},
		"a wait elsewhere":          {[]string{"buffer | Wait at the station", "travel_city | Reed Park - Reed Park"}, "written.days"},
		"a misspelt place":          {[]string{"| Copper Pot - Tern", "| Coper Pot - Tern"}, "names"},
		"a shortened place":         {[]string{"- Salt Museum, 2.9km", "- Museum, 2.9km"}, "names"},
		"a remark on a name":        {[]string{"Lunch, Copper Pot", "Lunch, Copper Pot (private room)"}, "names"},
		"an invented sight":         {[]string{"Salt Museum", "Pepper Museum"}, "names"},
		"an invented restaurant":    {[]string{checkOut, meal("Lunch", "Tin Pot"), "869", "929"}, "names"},
		"an invented last hotel":    {[]string{"Check-out, Tern Inn", "Check-out, Gull Inn"}, "names"},
		"an invented departure":     {[]string{"14:00", "14:30", "16:30", "17:00"}, "timetable"},
		"an invented station":       {[]string{"- Elmsby Station", "- Elmsby East"}, "timetable"},
		"a train without a number":  {[]string{home, home + "16:30-17:00 | travel_intercity_public | under way\n"}, "names"},
		"a ride at home":            {[]string{home, home + "16:30-17:00 | travel_city | Elmsby Station - home, 5km, 30min, ¥0\n"}, "written.days"},
		"a day that ends outside":   {[]string{"13:02-13:08 | travel_city | Copper Pot - Tern Inn, 454m, 6min, ¥0\n" + night, ""}, "written.days"},
		"a day's wrong number":      {[]string{"Day 2", "Day 3"}, "written.days"},
		"a day without its city":    {[]string{"Current City: from Ferrow to Elmsby\n", ""}, "written.days"},
	} {
		plan, err := c.Parse(reworded(t, want.pairs...))
		require.NoError(t, err, why)
		grade := gradeOf(t, c, plan)
		assert.Equal(t, want.failed, strings.Join(failedIn(grade), " "), why)
		assert.Equal(t, want.failed == "", grade.Feasible, why)
		if checks == 0 {
			checks = len(grade.Checks)
		}
		assert.Len(t, grade.Checks, checks, "the case alone sets the checks: %s", why)
	}
}

func TestAPlanThatIsADayShortFailsOnlyForThat(t *testing.T) {
	query := ownQuery(t)
	query.Meta.Days = 3
	query.Meta.Depart = "2026-03-06"
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(ownTables)))
	path := filepath.Join(folder, "trains/trains.csv")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(text), "03-07", "03-06")), 0o600))
	c, err := Read(query, folder, "t")
	require.NoError(t, err)
	plan, err := c.Parse(reworded(t))
	require.NoError(t, err)
	assert.Equal(t, []string{"written.days"}, failedIn(gradeOf(t, c, plan)))
}

func TestStepsAsWrittenKeepTheirSlips(t *testing.T) {
	c := ownCase(t)
	plan, err := c.Parse(reworded(t, "Lunch, Copper Pot", "Lunch, Copper Pot (private room)", "14:00", "15:00"))
	require.NoError(t, err)
	reading, err := c.Native(plan)
	require.NoError(t, err)
	grade, err := oracle.Grade(t.Context(), c.Task, &model.Answer{Plan: reading.Plan}, oracle.Options{})
	require.NoError(t, err)
	assert.Subset(t, failedIn(grade), []string{"names", "timetable"})
}
