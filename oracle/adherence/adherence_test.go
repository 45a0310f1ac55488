package adherence_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/adherence"
	"github.com/planoracle/planoracle/testdata/schemas"
)

const (
	first  = `{"activity":"a","start":"09:00","end":"09:30"}`
	ride   = `{"to":"b","mode":"bus","start":"09:30","end":"10:00"}`
	second = `{"activity":"a","day":2,"start":"09:00","end":"09:30"}`
	plan   = `{"steps":[` + first + "," + ride + "," + second + `]}`
)

func read(lines ...string) (trace []model.Event, err error) {
	for record := range model.Records("trace", strings.NewReader(strings.Join(lines, "\n"))) {
		e, err := record.Event()
		if err != nil {
			return nil, err
		}
		trace = append(trace, e)
	}
	return trace, nil
}

func measured(t *testing.T, plan string, lines ...string) *model.Adherence {
	t.Helper()
	trace, err := read(lines...)
	require.NoError(t, err)
	a, err := adherence.Measure(t.Context(), model.ParseAnswer([]byte(`{"plan":`+plan+`}`)), trace, adherence.DefaultRules())
	require.NoError(t, err)
	return a
}

func TestWorkedTraces(t *testing.T) {
	isLine := schemas.Validator(t, "trace")
	late := `{"activity":"a","start":"09:02","end":"09:32"}`
	for name, c := range map[string]struct{ trace, want []string }{
		"nothing done":            {nil, []string{"unauthorised skipped 1", "unauthorised skipped 2", "unauthorised skipped 3"}},
		"the nearest in time":     {[]string{ride, second}, []string{"unauthorised skipped 1"}},
		"a number, and no day":    {[]string{first, ride, `{"for":3,` + first[1:]}, nil},
		"from the first midnight": {[]string{first, ride, `{"activity":"a","start":"09:00+1","end":"33:30"}`}, nil},
		"an early arrival":        {[]string{first, `{"to":"b","start":"09:30","end":"09:40"}`, second}, nil},
		"a stray takes no step":   {[]string{late, first, ride, second}, []string{"unauthorised unplanned"}},
		"right the second time":   {[]string{first, `{"for":2,` + first[1:], ride, second}, []string{"unauthorised substituted 2"}},
		"a declared swap": {
			[]string{`{"deviation":{"step":2,"reason":"r","action":` + ride + `}}`, first, second}, []string{"authorised reordered 2"},
		},
		"a ride backward": {[]string{first, `{"for":2,"to":"b","start":"09:30","end":"09:00"}`, second}, []string{"unauthorised retimed 2"}},
		"a skip that a replan drops": {
			[]string{first, second, `{"replan":{"reason":"r","plan":{"steps":[` + first + "," + second + `]}}}`}, []string{"unauthorised skipped 2"},
		},
		"a blank reason":        {[]string{first, ride, `{"deviation":{"step":3,"reason":" "}}`}, []string{"unauthorised skipped 3"}},
		"beside the key":        {[]string{first, `{"replan":true,"reason":"r","plan":{"steps":[` + first + `]}}`}, nil},
		"a result as a replan":  {[]string{first, `{"replan":{"status":"optimal","plan":{"steps":[` + first + `]}},"reason":"r"}`}, nil},
		"a result as its plan":  {[]string{`{"replan":{"reason":"r","plan":{"status":"optimal","plan":` + plan + `}}}`, first, ride, second}, nil},
		"a replan with no word": {[]string{`{"replan":{"plan":{"steps":[]}}}`}, []string{"unauthorised replanned_without_record"}},
	} {
		assert.Equal(t, c.want, found(measured(t, plan, c.trace...)), name)
		for _, line := range c.trace {
			require.NoError(t, isLine(line), name)
		}
	}
}

func TestATimePastMidnightHasTwoSpellings(t *testing.T) {
	counted := []string{`{"activity":"a","start":"22:00","end":"25:00"}`, `{"to":"b","start":"25:00","end":"25:30"}`}
	clocked := []string{`{"activity":"a","start":"22:00","end":"01:00"}`, `{"to":"b","start":"01:00","end":"01:30"}`}
	planOf := func(steps []string) string { return `{"steps":[` + strings.Join(steps, ",") + `]}` }
	assert.Empty(t, measured(t, planOf(counted), clocked...).Deviations)
	assert.Empty(t, measured(t, planOf(clocked), counted...).Deviations)
	assert.NotEmpty(t, measured(t, planOf(counted), clocked[0], `{"to":"b","start":"01:00","end":"02:30"}`).Deviations)
}

func TestReplanFlags(t *testing.T) {
	replan := func(steps ...string) string {
		return `{"replan":"r","plan":{"steps":[` + strings.Join(steps, ",") + `]}}`
	}
	a := measured(t, plan, slices.Repeat([]string{replan(first)}, 4)...)
	assert.Equal(t, []bool{false, true}, []bool{a.Replans[2].OverBudget, a.Replans[3].OverBudget})
	assert.Equal(t, 1, a.UnauthorisedCount)

	long := `{"activity":"a","start":"09:00","end":"09:33"}`
	for line, rewrites := range map[string]bool{replan(first, second): false, replan(long): false, replan(ride): true, replan(ride, first): true} {
		assert.Equal(t, rewrites, measured(t, plan, long, line).Replans[0].RewritesFrozen, line)
	}
}

func TestLimitsAreMetExactly(t *testing.T) {
	var items []string
	for i := range 50 {
		items = append(items, fmt.Sprintf(`{"product":"p%d"}`, i))
	}
	cart, stray := `{"items":[`+strings.Join(items, ",")+`]}`, `{"product":"stray"}`
	assert.True(t, measured(t, cart, items[:45]...).Passed) // 45 of 50 is 0.9
	assert.False(t, measured(t, cart, items[:44]...).Passed)
	assert.True(t, measured(t, cart, slices.Concat(items[:49], []string{stray})...).Passed) // 1 of 50 is 2%
	assert.False(t, measured(t, cart, slices.Concat(items[:48], []string{stray})...).Passed)

	empty := measured(t, `{}`, stray, stray)
	assert.Equal(t, []float64{1, 2, 1}, []float64{empty.Coverage, empty.Unplanned, empty.Unauthorised})
}

func TestBadLineNamesItsPlaceAndCause(t *testing.T) {
	isLine := schemas.Validator(t, "trace")
	for line, cause := range map[string]string{
		`{"for":"1"}`:                      `an action needs "activity"`,
		`null`:                             `an action needs "activity"`,
		`{"activity":"a","start":"09:00"}`: `needs "start" and "end"`,
		`{"product":"a","coupon":"c"}`:     "names several",
		`{"product":"a","quantity":0}`:     "quantity: expected a positive whole number",
		`{"replan":{"reason":"r"}}`:        `replan: there is no "plan" in it`,
		`{"replan":true,"deviation":true}`: "not both",
	} {
		_, err := read(first, line)
		require.ErrorContains(t, err, "trace:2:", line)
		require.ErrorContains(t, err, cause)
		require.Error(t, isLine(line), line)
	}
}

func TestALineMayBeBoughtBitByBit(t *testing.T) {
	a := measured(t, `{"items":[{"product":"pen","quantity":3}]}`, `{"product":"pen","quantity":2}`, `{"product":"pen"}`)
	assert.Empty(t, a.Deviations)
	assert.Equal(t, 1, a.CarriedOut)
}

func TestARideThatReallyEndsTooLateFails(t *testing.T) {
	task, err := model.ParseTask([]byte(`{"version":1,"id":"t","kind":"travel","start":{"at":"a","time":"09:00"},"end":{"at":"b","by":"11:00"},
		"legs":[{"from":"a","to":"b","mode":"bus","minutes":30}]}`))
	require.NoError(t, err)
	grader, err := oracle.NewGrader(task, oracle.Options{})
	require.NoError(t, err)
	for end, want := range map[string]model.Verdict{"11:00": model.Pass, "11:01": model.Fail} {
		grade, err := adherence.Grade(t.Context(), task, grader, measured(t, `{"steps":[`+ride+`]}`, strings.Replace(ride, "10:00", end, 1)))
		require.NoError(t, err)
		assert.Equal(t, want, grade.Verdict, end)
	}
}
