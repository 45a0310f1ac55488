// Package boundary runs the tables that try each check of a checker just inside, exactly on and just outside its
// boundary. It is for tests.
package boundary

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

// Inspect is a checker.
type Inspect func(*model.Task, *model.Plan) model.Inspection

// Table is a task and a plan in YAML, in which each row puts its own text for every $.
type Table struct {
	// Check is the id of the check that the rows pass or fail. It is empty where they only have values.
	Check string
	Name  string
	// Task has a field on each line. It adds to the base task, or replaces its fields.
	Task string
	Plan string
	// Past makes it a replan.
	Past *Past
	// Also lists the checks that may fail along with Check. No other may.
	Also []string
	Rows []Row
}

// Past says how far an old plan has come.
type Past struct {
	// Lenient is as in a model.Past.
	Lenient bool
	// Old is the old plan. By default, it is the table's.
	Old string
	// Done lines have happened, and the next Frozen ones are kept too.
	Done, Frozen int
	// Now is a time, or empty.
	Now string
	// Paid is the bill of the done lines.
	Paid []model.Charge
}

// Row is one case of a table.
type Row struct {
	text    string
	passes  bool
	values  []float64
	promise model.Commitment
}

// Pass is a row in which every check passes. Any values are those of the objective's terms and then, in a replan, of changes.
func Pass(text string, values ...float64) Row { return Row{text: text, passes: true, values: values} }

// Fail is a row in which the table's check fails.
func Fail(text string) Row { return Row{text: text} }

// Promising also expects the strongest commitment under which the plan holds.
func (r Row) Promising(c model.Commitment) Row {
	r.promise = c
	return r
}

// Run tries every row of some tables, whose tasks build on a base.
func Run(t *testing.T, inspect Inspect, base string, tables []Table) {
	t.Helper()
	for _, table := range tables {
		for _, row := range table.Rows {
			t.Run(strings.TrimSpace(table.Check+" "+table.Name)+"/"+row.text, func(t *testing.T) {
				task, plan := table.read(t, base, row)
				inspection := inspect(task, plan)
				table.assertChecks(t, row, inspection.Checks)
				row.assertValues(t, inspection)
			})
		}
	}
}

func (table Table) read(t *testing.T, base string, row Row) (*model.Task, *model.Plan) {
	t.Helper()
	fill := strings.NewReplacer("$", row.text).Replace
	task, err := model.ParseTask([]byte(merged(base, fill(table.Task))))
	require.NoError(t, err)
	plan := readPlan(t, task, fill(table.Plan))
	if table.Past == nil {
		return task, plan
	}

	old := plan.Lines()
	if table.Past.Old != "" {
		old = readPlan(t, task, fill(table.Past.Old)).Lines()
	}
	kept := table.Past.Done + table.Past.Frozen
	task.Past = &model.Past{
		Kept: model.PlanOf(task.Kind, old[:kept]), Rest: model.PlanOf(task.Kind, old[kept:]),
		Done: table.Past.Done, Charges: table.Past.Paid, Lenient: table.Past.Lenient,
	}
	if table.Past.Now != "" {
		require.NoError(t, json.Unmarshal([]byte(`"`+fill(table.Past.Now)+`"`), &task.Past.Now))
	}
	task.Objective = append(task.Objective, model.Term{Sense: model.Minimize, Name: model.TermChanges})
	return task, plan
}

// merged joins two tasks that have a field on each line. Those of the second win.
func merged(base, own string) string {
	fields := map[string]string{}
	var names []string
	for line := range strings.Lines(base + "\n" + own) {
		name, value, ok := strings.Cut(strings.TrimSpace(line), ":")
		if !ok {
			continue
		}
		if _, seen := fields[name]; !seen {
			names = append(names, name)
		}
		fields[name] = value
	}
	var text strings.Builder
	for _, name := range names {
		text.WriteString(name + ":" + fields[name] + "\n")
	}
	return text.String()
}

func readPlan(t *testing.T, task *model.Task, text string) *model.Plan {
	t.Helper()
	answer := model.ParseAnswer([]byte("plan: {" + strings.Join(strings.Fields(text), " ") + "}"))
	require.NoError(t, answer.Validate(task.Kind))
	return answer.Plan
}

func (table Table) assertChecks(t *testing.T, row Row, checks []model.Check) {
	t.Helper()
	var listed, failed []string
	for _, check := range checks {
		require.NotNil(t, check.Passed, "%s is left open", check.ID)
		listed = append(listed, check.ID)
		if check.Failed() && (row.passes || !slices.Contains(table.Also, check.ID)) {
			failed = append(failed, check.ID)
			t.Logf("%s: %s", check.ID, check.Detail)
		}
	}
	if !row.passes {
		assert.Equal(t, []string{table.Check}, failed)
		return
	}
	assert.Empty(t, failed)
	// Size is listed only where it fails.
	if table.Check != "" && table.Check != "size" {
		assert.Contains(t, listed, table.Check)
	}
}

func (r Row) assertValues(t *testing.T, inspection model.Inspection) {
	t.Helper()
	if r.promise != "" {
		assert.Equal(t, r.promise, inspection.Promise)
	}
	if r.values == nil {
		return
	}
	var values []float64
	for _, value := range inspection.Values {
		// The quotient is correctly rounded, so it equals the literal of the same decimal.
		values = append(values, float64(value)/float64(model.One))
	}
	assert.Equal(t, r.values, values)
}

// Layers has the manual's checks, with a * for each name in an id.
type Layers map[string]model.Layer

// patternOf returns the entry that an id belongs to, or nothing.
func (l Layers) patternOf(id string) string {
	asPath := strings.NewReplacer(".", "/").Replace
	for pattern := range l {
		if matches, _ := path.Match(asPath(pattern), asPath(id)); matches {
			return pattern
		}
	}
	return ""
}

// AssertCovered fails for a check that was made and is not in its layer, and for one that lacks two rows that pass
// and one that fails.
func (l Layers) AssertCovered(t *testing.T, made []model.Check, tables []Table) {
	t.Helper()
	found := map[string]model.Layer{}
	for _, check := range made {
		found[check.ID] = check.Layer
	}
	patternsMade := map[string]bool{"size": true}
	for id, layer := range found {
		pattern := l.patternOf(id)
		patternsMade[pattern] = true
		if assert.NotEmpty(t, pattern, "the check %s needs an entry in the layers, and a table", id) {
			assert.Equal(t, l[pattern], layer, id)
		}
	}

	passing, failing := map[string]int{}, map[string]int{}
	for _, table := range tables {
		for _, row := range table.Rows {
			if row.passes {
				passing[l.patternOf(table.Check)]++
			} else {
				failing[l.patternOf(table.Check)]++
			}
		}
	}
	for pattern := range l {
		assert.True(t, patternsMade[pattern], "no random task has the check %s", pattern)
		assert.GreaterOrEqual(t, passing[pattern], 2, "rows that pass %s", pattern)
		assert.Positive(t, failing[pattern], "rows that fail %s", pattern)
	}
}
