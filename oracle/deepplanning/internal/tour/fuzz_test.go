package tour

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

const ownTables = own + "database/database_en/id_1"

func ownQuery(tb testing.TB) *Query {
	tb.Helper()
	query, err := files.One[Query](own + "data/travelplanning_query_en.json")
	require.NoError(tb, err)
	require.NoError(tb, query.Check())
	return query
}

func ownCase(tb testing.TB) *Case {
	tb.Helper()
	c, err := Read(ownQuery(tb), ownTables, "t")
	require.NoError(tb, err)
	return c
}

// judge scores a plan both ways.
func judge(t *testing.T, c *Case, plan *Plan, fault error) {
	t.Helper()
	dimensions, _, _ := c.Official(plan)
	require.Len(t, dimensions, 8)
	if fault != nil {
		require.ErrorAs(t, fault, new(*model.Error))
		return
	}
	reading, err := c.Native(plan)
	if err != nil {
		return
	}
	grade, err := reading.Grade(t.Context(), oracle.Options{WorkLimit: 1000})
	require.NoError(t, err)
	if grade.Feasible { // no amendment may hide a name that is in no table
		for _, l := range plan.linesOf(mealLine) {
			require.NotNil(t, first(c.tables.restaurants, l.name()))
		}
		for _, l := range plan.linesOf(sightLine) {
			require.NotNil(t, first(c.tables.sights, l.name()))
		}
	}
}

// ownReports are a plan with an invented train time, and the same without.
func ownReports(tb testing.TB) (wrong, right string) {
	tb.Helper()
	report, err := files.Text(own + "../run/model_en/reports/id_1.txt")
	require.NoError(tb, err)
	return string(report), strings.Replace(string(report), "10:00-10:30", "08:00-10:30", 1)
}

// Any text can be scored both ways.
func FuzzPlanText(f *testing.F) {
	c := ownCase(f)
	wrong, right := ownReports(f)
	f.Add(wrong)
	f.Add(right)
	f.Add(strings.NewReplacer("Copper Pot", "Tin Pot", "Tern Inn", "Gull Inn", "G2", "G9", "<plan>", "", "</plan>", "").Replace(right + right))
	f.Add("第一天\n住宿：Tern Inn，￥200\n9：05-10：00｜travel_city｜Tern Inn - Salt Museum，2km，9分钟，免费\n10:00 | 结束\n总预算: 1,200元")
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := c.Parse(text)
		judge(t, c, plan, err)
	})
}

// Any bytes for a converted plan can be scored both ways.
func FuzzConvertedPlan(f *testing.F) {
	c := ownCase(f)
	_, right := ownReports(f)
	plan, err := c.Parse(right)
	require.NoError(f, err)
	f.Add(files.JSON(plan))
	f.Add([]byte(`{"daily_plans": [{"accommodation": "-", "activities": [{"type": null, "details": [1e999]}, 3]}], "budget_summary": true}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		plan, fault := decodeConverted(text)
		if fault != nil {
			judge(t, c, plan, fault)
		} else {
			judge(t, c, plan, nil)
		}
	})
}

// With any text for one table, a case gives an error that names the folder, or a task that is solved or refused.
func FuzzTables(f *testing.F) {
	query, folder := ownQuery(f), filepath.Join(f.TempDir(), "tables")
	require.NoError(f, os.CopyFS(folder, os.DirFS(ownTables)))
	paths, err := filepath.Glob(filepath.Join(folder, "*", "*.csv"))
	require.NoError(f, err)
	sound := make([][]byte, len(paths))
	for i, path := range paths {
		sound[i], err = files.Text(path)
		require.NoError(f, err)
		f.Add(uint8(i), sound[i])
	}
	f.Fuzz(func(t *testing.T, table uint8, text []byte) {
		i := int(table) % len(paths)
		require.NoError(t, os.WriteFile(paths[i], text, 0o600))
		defer func() { require.NoError(t, os.WriteFile(paths[i], sound[i], 0o600)) }()
		c, err := Read(query, folder, "t")
		if err != nil {
			require.ErrorContains(t, err, folder)
			return
		}
		if c.Untranslated != nil {
			return
		}
		_, err = oracle.Solve(t.Context(), c.Task, oracle.Options{WorkLimit: 100, NoExplain: true})
		require.NotErrorIs(t, err, oracle.ErrInternal)
	})
}
