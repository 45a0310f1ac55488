package oracle_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

// Two rules are short for lists of others. Brute force knows only those, so it gets the task written out.

// requireSameAsWrittenOut reports whether the optimum differs from that of a task without the rule.
func requireSameAsWrittenOut(t *testing.T, task, writtenOut, without *model.Task) (binds bool) {
	t.Helper()
	best, hasPlan := brute.Best(writtenOut)
	result, err := oracle.Solve(t.Context(), task, oracle.Options{})
	require.NoError(t, err, brute.Shown{Value: task})
	var values []model.Number
	for _, term := range result.Objective {
		values = append(values, term.Value)
	}
	require.Equal(t, hasPlan, result.Plan != nil, brute.Shown{Value: task})
	require.Equal(t, best, values, brute.Shown{Value: task})
	for _, repair := range result.Repairs {
		repaired, err := oracle.Solve(t.Context(), task, oracle.Options{Relax: repair.Changes, NoExplain: true})
		require.NoError(t, err)
		require.NotNil(t, repaired.Plan, brute.Shown{Value: []any{task, repair}})
	}
	plain, hadPlan := brute.Best(without)
	return hasPlan != hadPlan || !slices.Equal(best, plain)
}

// valuesOfFields has, for some fields of each kind of thing, every value that a random task can give them.
var valuesOfFields = map[model.ThingKind]map[string][]string{
	model.Activities: {"kind": {"a", "b"}},
	model.Rides:      {"kind": {"a", "b"}},
	model.Lodgings:   {"kind": {"a", "b"}},
	model.Services:   {"kind": {"a", "b"}, "mode": {"train", "walk"}},
}

func withKind(r brute.Rand, attributes model.Attributes) model.Attributes {
	own := model.Attributes{}
	maps.Copy(own, attributes)
	if r.Chance(90) {
		own["kind"] = model.Text(brute.Pick(r, "a", "A", "b"))
	}
	return own
}

func TestALimitPerFieldIsOneForEachValue(t *testing.T) {
	t.Parallel()
	binding := 0
	for _, r := range brute.Seeds(brute.Scaled(600)) {
		plain := brute.Pick(r, brute.Travel, brute.Travel, brute.Trip)(r, 3)
		for i := range plain.Activities {
			plain.Activities[i].Attributes = withKind(r, plain.Activities[i].Attributes)
		}
		for i := range plain.Legs {
			leg := &plain.Legs[i]
			leg.Attributes = new(withKind(r, *cmp.Or(leg.Attributes, &model.Attributes{})))
		}
		for i := range plain.Lodging {
			plain.Lodging[i].Attributes = withKind(r, plain.Lodging[i].Attributes)
		}
		for i := range plain.Services {
			plain.Services[i].Attributes = withKind(r, plain.Services[i].Attributes)
		}
		limit := model.Limit{ID: "each", Of: brute.Pick(r, slices.Sorted(maps.Keys(valuesOfFields))...), Sum: "units", Max: new(brute.Pick(r, model.One, model.One, 2*model.One))}
		limit.Per = brute.Pick(r, slices.Sorted(maps.Keys(valuesOfFields[limit.Of]))...)
		if !plain.IsTrip() {
			limit.Of, limit.Per = brute.Pick(r, model.Activities, model.Rides), "kind"
		}
		task, writtenOut := *plain, *plain
		task.Limits = append(slices.Clip(plain.Limits), limit)
		for _, value := range valuesOfFields[limit.Of][limit.Per] {
			one := limit
			one.ID, one.Per, one.Where = "each "+value, "", model.Where{limit.Per: {AnyOf: []model.Value{model.Text(value)}}}
			writtenOut.Limits = append(slices.Clip(writtenOut.Limits), one)
		}
		if task.Validate() == nil && admitted(t, plain) && requireSameAsWrittenOut(t, &task, &writtenOut, plain) {
			binding++
		}
	}
	assert.Greater(t, binding, brute.Enough(30))
}

func shifted(s model.Service, by model.Duration) model.Service {
	arrive := model.Arrival{Min: s.Arrive.Min.Add(by), Max: s.Arrive.Max.Add(by)}
	if s.Arrive.Nominal != nil {
		arrive.Nominal = new(s.Arrive.Nominal.Add(by))
	}
	s.Depart, s.Arrive = new(s.Depart.Add(by)), &arrive
	return s
}

func TestAServiceEverySoOftenIsOneForEachDeparture(t *testing.T) {
	t.Parallel()
	binding := 0
	for _, r := range brute.Seeds(brute.Scaled(300)) {
		plain := brute.Trip(r, 2)
		if len(plain.Services) == 0 || !admitted(t, plain) {
			continue
		}
		task, writtenOut := *plain, *plain
		task.Services = slices.Clone(plain.Services)
		s := &task.Services[r.IntN(len(task.Services))]
		every := model.Duration(r.Between(1, 16)) * 30 * model.Minute
		if r.Chance(70) && s.Depart.Sub(0) >= every && s.Arrive.Min >= *s.Depart { // so that the run that fits is a later one
			*s = shifted(*s, -every)
			plain.Services, writtenOut.Services = slices.Clone(task.Services), slices.Clone(task.Services)
		}
		first := *s
		s.Every, s.Last = &every, new(s.Depart.Add(2*every-model.Duration(r.IntN(2))))
		first.Number = first.ID
		for later := every; first.Depart.Add(later) <= *s.Last; later += every {
			run := shifted(first, later)
			run.ID = fmt.Sprint(first.ID, " after ", later)
			writtenOut.Services = append(slices.Clip(writtenOut.Services), run)
		}
		if task.Validate() == nil && writtenOut.Validate() == nil && requireSameAsWrittenOut(t, &task, &writtenOut, plain) {
			binding++
		}
	}
	assert.Greater(t, binding, brute.Enough(10))
}
