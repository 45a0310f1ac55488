package server

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/adherence"
)

// runExchanges replans the dear cart, and measures a run that takes the cheap lamp in its place.
func runExchanges(t *testing.T) (all []exchange) {
	t.Helper()
	add := func(path, body string, want any, err error) {
		require.NoError(t, err)
		text, err := marshal(want)
		require.NoError(t, err)
		all = append(all, exchange{path, body, string(text)})
	}
	task, err := model.ParseTask([]byte(lamp))
	require.NoError(t, err)
	planned := model.ParseAnswer([]byte(dear))
	result, err := oracle.Replan(t.Context(), task, &model.Result{Plan: planned.Plan}, oracle.Progress{}, oracle.Options{})
	add("/v1/replan", `{"task":`+lamp+`,"plan":`+dear+`}`, result, err)
	result, err = oracle.Replan(t.Context(), task, &model.Result{Plan: planned.Plan}, oracle.Progress{Done: 1}, oracle.Options{})
	add("/v1/replan", `{"task":`+lamp+`,"plan":`+quoted(dear)+`,"progress":{"done":1,"now":"00:00"}}`, result, err)

	const line = `{"for":1,"product":"a"}`
	trace := []model.Event{{For: "1", Action: &model.Line{Product: "a"}}}
	rules := adherence.DefaultRules()
	a, err := adherence.Measure(t.Context(), planned, nil, rules)
	add("/v1/adherence", `{"plan":`+dear+`,"trace":[]}`, a, err)
	a, err = adherence.Measure(t.Context(), planned, trace, rules)
	add("/v1/adherence", `{"plan":`+quoted(dear)+`,"trace":`+quoted(line)+`}`, a, err)
	planned.Task = "lamp"
	rules.Substitutes = map[string][]string{"b": {"a"}}
	a, err = adherence.Measure(t.Context(), planned, trace, rules)
	require.NoError(t, err)
	a.Grade, err = oracle.Grade(t.Context(), task, &model.Answer{Plan: a.Done}, oracle.Options{})
	add("/v1/adherence", `{"plan":`+dear+`,"trace":[`+line+`],"rules":{"substitutes":{"b":["a"]}},"task":`+lamp+`}`, a, err)
	return all
}

func TestReplanAndAdherenceAreTheLibrarys(t *testing.T) {
	s := start(t, Config{})
	for _, e := range runExchanges(t) {
		assert.Equal(t, e.want, s.call(t.Context(), e.path, e.body).body)
		assert.Equal(t, `{"responses":[`+e.want+`]}`, s.call(t.Context(), "/v1/batch"+e.path[len("/v1"):], batchOf(e.body)).body)
	}
}

func TestRefusalNamesTheInputOfARun(t *testing.T) {
	s := start(t, Config{})
	const bad, malformed = http.StatusUnprocessableEntity, http.StatusBadRequest
	replanning := `{"task":` + lamp + `,"plan":`
	measuring := `{"plan":` + dear + `,"trace":`
	for _, c := range []struct {
		name, body string
		code       int
		want       string
	}{
		{"replan", replanning + `{}}`, bad, "plan:1:1: there is no"},
		{"replan", replanning + dear + `,"progress":{"done":2}}`, bad, "plan: 2 steps or lines are done"},
		{"replan", replanning + dear + `,"progress":{"don":1}}`, malformed, "progress/don: unknown"},
		{"adherence", `{"plan":{},"trace":[]}`, bad, "plan: there is no"},
		{"adherence", measuring + `[{}]}`, bad, "trace:1:2: an action needs"},
		{"adherence", measuring + `[{"product":"b"},{"deviation":{"step":9}}]}`, bad, "trace:2: there is no step"},
		{"adherence", measuring + `[{"run":1,"product":"b"},{"run":2,"product":"b"}]}`, bad, "another task or run"},
		{"adherence", measuring + `[],"rules":{"min_coverage":90}}`, bad, "rules: the least coverage"},
		{"adherence", measuring + `[],"rules":{"freeze":"all"}}`, malformed, "rules/freeze: the value is of the wrong type"},
		{"adherence", measuring + `[],"task":` + slip + `}`, bad, "task:1:"},
	} {
		got := s.call(t.Context(), "/v1/"+c.name, c.body)
		assert.Equal(t, c.code, got.code, c.body)
		assert.Contains(t, got.body, c.want)
	}
}
