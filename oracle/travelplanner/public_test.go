package travelplanner_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/travelplanner"
	"github.com/planoracle/planoracle/testdata/brute"
)

const public = "../../../shared/data/travelplanner/"

// publicRows reads a table of expected values. A PLANORACLE_STRESS above 1 takes all its rows, and any other run a sample.
func publicRows(t *testing.T, name string) (rows []map[string]string) {
	t.Helper()
	file, err := os.Open(public + name)
	if err != nil {
		t.Skip("the public data is not in ../shared")
	}
	defer func() { _ = file.Close() }()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	lines, err := reader.ReadAll()
	require.NoError(t, err)
	stride := 25
	if brute.Stress() > 1 {
		stride = 1
	}
	for i := 1; i < len(lines); i += stride {
		row := map[string]string{}
		for k, cell := range lines[i] {
			row[lines[0][k]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// publicCases opens each source once.
type publicCases map[travelplanner.Source][]*travelplanner.Case

func (p publicCases) find(t *testing.T, from travelplanner.Source, index string) *travelplanner.Case {
	t.Helper()
	from.Database = public
	if p[from] == nil {
		p[from] = open(t, from)
	}
	for _, c := range p[from] {
		if c.ID == "travelplanner-"+index {
			return c
		}
	}
	t.Fatal("there is no query", index)
	return nil
}

func TestPublicLeastCosts(t *testing.T) {
	t.Parallel()
	cases := publicCases{}
	for _, row := range publicRows(t, "least_costs.tsv") {
		for route, least := range map[travelplanner.Route]string{travelplanner.AnyRoute: row["any_route"], travelplanner.ReferenceRoute: row["reference_route"]} {
			if least == "" && route == travelplanner.ReferenceRoute {
				continue
			}
			c := cases.find(t, travelplanner.Source{Queries: public + row["split"] + ".jsonl", Route: route}, row["idx"])
			solution, err := c.Solve(t.Context(), oracle.Options{NoExplain: true})
			require.NoError(t, err)
			about := fmt.Sprint(row["split"], " ", row["idx"], " ", route)
			if least == "" {
				assert.Equal(t, model.Infeasible, solution.Status, about)
				continue
			}
			require.Equal(t, model.Optimal, solution.Status, about)
			assert.Equal(t, least, solution.Total.Number().String(), about)
			assert.True(t, solution.Official.Passed, about)
			assert.Equal(t, solution.Total, solution.Official.Cost, about)
		}
	}
}

func TestPublicOfficialVerdicts(t *testing.T) {
	t.Parallel()
	cases := publicCases{}
	for _, row := range publicRows(t, "model_verdicts.tsv") {
		split, _, _ := strings.Cut(row["submission"], "_")
		from := travelplanner.Source{Queries: public + split + ".jsonl", Submission: public + "submissions/" + row["submission"] + ".jsonl"}
		score, err := cases.find(t, from, row["idx"]).Score(t.Context(), oracle.Options{WorkLimit: 1})
		require.NoError(t, err)
		assert.Equal(t, row["rerun"] == "pass", score.Official.Passed, row)
		assert.ElementsMatch(t, strings.FieldsFunc(row["failed"], func(r rune) bool { return r == ',' }), score.Official.Failed(), row)
	}
}
