package travelplanner_test

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/travelplanner"
	"github.com/planoracle/planoracle/testdata/brute"
)

func tasksOf(t *testing.T, from travelplanner.Source) (tasks []*model.Task) {
	t.Helper()
	for _, c := range open(t, from) {
		task, err := c.Task()
		require.NoError(t, err)
		assert.Empty(t, task.Warnings())
		tasks = append(tasks, task)
	}
	return tasks
}

func TestQueriesAreReadHoweverTheyAreSaved(t *testing.T) {
	from := source()
	from.Route = travelplanner.ReferenceRoute
	want := tasksOf(t, from)
	table, lines := read(t, invented+"/queries.csv"), read(t, from.Queries)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(table)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"plain.csv": table, "windows.CSV": "\ufeff" + strings.ReplaceAll(table, "\n", "\r\n"), "mac.csv": strings.ReplaceAll(table, "\n", "\r"), "wide.csv": wide,
		"floats.csv":     replaced(t, table, ",1000,", ",1000.0,", ",3,1,", ",3.0,1.0,"),
		"list.json":      "[" + strings.ReplaceAll(strings.TrimSpace(lines), "\n", ",\n") + "]",
		"literals.jsonl": replaced(t, lines, `["2022-03-16", "2022-03-17", "2022-03-18"]`, `"['2022-03-16', '2022-03-17', '2022-03-18']"`),
	} {
		from.Queries = saved(t, name, text)
		assert.Equal(t, want, tasksOf(t, from), name)
	}

	from.Queries = invented + "/queries.csv"
	audit, err := open(t, from)[0].Audit(t.Context(), oracle.Options{})
	require.NoError(t, err)
	assert.Equal(t, &travelplanner.Annotated{Official: true, Feasible: true, Cost: new(904 * dollar), Gap: new(380. / 524)}, audit.Annotated)
}

func TestABadQueryNamesItsPlaceAndSparesTheOthers(t *testing.T) {
	for _, c := range [][3]string{
		{`"budget": 1000, `, ``, "q.jsonl:1:1: budget: this field is required"},
		{`"budget": 1000`, `"budget": "$1,000"`, "budget: expected an amount of money"},
		{`"budget": 1000`, `"budget": -1`, "budget.max: -1.00 is negative"},
		{`"people_number": 2`, `"people_number": 0`, "people_number: expected a whole number from 1 to 1000"},
		{`"days": 3, "visiting`, `"days": 4, "visiting`, "date: there are 3 dates for 4 days"},
		{`"2022-03-17"`, `"2022-03-19"`, `date: day 2 would be 2022-03-17, and is "2022-03-19"`},
		{`["2022-03-16", "2022-03-17", "2022-03-18"]`, `"['2022-03-16"`, "date: a string has no closing quote"},
		{`"house rule": null`, `"house rule": "parities"`, `local_constraint: the house rule "parities" is not known`},
		{`"cuisine": null`, `"cuisine": "French"`, `local_constraint: the value at "/cuisine" has the wrong shape`},
		{`"dest": "Brimford"`, `"dest": "Eastmark"`, `query 1: dest: a trip of 3 days is to another city, and "Eastmark" is none`},
		{`"org": "Aldport"`, `"org": "Atlantis"`, `query 1: org: the database has no city "Atlantis"`},
		{`{"idx": 1,`, `{"idx": 1`, "q.jsonl:1"},
	} {
		from := source()
		first, rest, _ := strings.Cut(read(t, from.Queries), "\n")
		from.Queries = saved(t, "q.jsonl", replaced(t, first, c[0], c[1])+"\n"+rest)
		cases := open(t, from)
		require.Len(t, cases, 3)
		_, err := cases[0].Task()
		require.ErrorContains(t, err, c[2])
		_, err = cases[2].Task()
		assert.NoError(t, err)
	}
}

const flightTable = "database/flights/clean_Flights_2022.csv"

// withDatabase is a copy of the invented files, to be changed.
func withDatabase(t testing.TB) (from travelplanner.Source) {
	t.Helper()
	from = source()
	from.Database = t.TempDir()
	require.NoError(t, os.CopyFS(from.Database, os.DirFS(invented)))
	return from
}

func TestABadTableNamesItsPlace(t *testing.T) {
	for _, c := range [][4]string{
		{flightTable, "2022-03-17", "17/03/2022", `clean_Flights_2022.csv:4: flightdate: expected a date such as 2022-03-16, found "17/03/2022"`},
		{flightTable, "F001,150", "F001,cheap", `clean_Flights_2022.csv:2: price: expected a number`},
		{flightTable, ",", ";", `there is no column "flight number"`},
		{"database/googleDistanceMatrix/distance.csv", "905 km", "562 mi", `distance.csv:6: distance: expected a number`},
		{"database/accommodations/clean_accommodations_2022.csv", "No pets,4,", "No pets,0,", ":2: maximum occupancy: expected a whole number from 1"},
		{"database/background/citySet_with_states.txt", "\t", " ", ":1: expected a city and its state"},
	} {
		from := withDatabase(t)
		path := filepath.Join(from.Database, c[0])
		require.NoError(t, os.WriteFile(path, []byte(replaced(t, read(t, path), c[1], c[2])), 0o600))
		_, _, err := travelplanner.Open(t.Context(), from)
		assert.ErrorContains(t, err, c[3])
	}
}

func TestARemarkSaysWhenFlightsAreLacking(t *testing.T) {
	from := withDatabase(t)
	_, remarks, err := travelplanner.Open(t.Context(), from)
	require.NoError(t, err)
	assert.Contains(t, strings.Join(remarks, ""), "only 7 flights are on hand")

	require.NoError(t, os.Remove(filepath.Join(from.Database, flightTable)))
	_, remarks, err = travelplanner.Open(t.Context(), from)
	require.NoError(t, err)
	assert.Contains(t, strings.Join(remarks, ""), "by road alone")
}

const wholeTable = 4_000_000

// withManyFlights adds rows between other cities, and then a cheap pair for the first query.
func withManyFlights(t testing.TB, rows int) travelplanner.Source {
	t.Helper()
	from := withDatabase(t)
	file, err := os.OpenFile(filepath.Join(from.Database, flightTable), os.O_APPEND|os.O_WRONLY, 0)
	require.NoError(t, err)
	out := bufio.NewWriter(file)
	for i := range rows {
		_, _ = fmt.Fprintf(out, "F%07d,99,06:00,07:30,1 hours 30 minutes,2022-03-%02d,Town %d,Brimford,500.0\n", i, 1+i%28, i%300)
	}
	_, _ = out.WriteString("FA,11,06:00,07:30,90 minutes,2022-03-16,Aldport,Brimford,1.0\nFB,12,06:00,07:30,90 minutes,2022-03-18,Brimford,Aldport,1.0\n")
	require.NoError(t, out.Flush())
	require.NoError(t, file.Close())
	return from
}

func TestALargeFlightTableIsReadToItsEnd(t *testing.T) {
	t.Parallel()
	rows := wholeTable / 100
	if brute.LongRun() {
		rows = wholeTable
	}
	cases, remarks, err := travelplanner.Open(t.Context(), withManyFlights(t, rows))
	require.NoError(t, err)
	assert.Equal(t, rows == wholeTable, remarks == nil)
	solution, err := cases[0].Solve(t.Context(), oracle.Options{})
	require.NoError(t, err)
	assert.Equal(t, (2*23+240+84)*dollar, *solution.Total)
	assert.Len(t, solution.Solved.Task.Services, 4+4) // a car, a taxi and two flights each way
}

func BenchmarkFlightTable(b *testing.B) {
	from := withManyFlights(b, wholeTable)
	for b.Loop() {
		_, _, err := travelplanner.Open(b.Context(), from)
		require.NoError(b, err)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapSys)/1e6, "heap-MB")
}
