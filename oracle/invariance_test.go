package oracle_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/generate"
	"github.com/planoracle/planoracle/testdata/brute"
)

// Brute force cannot solve these tasks, so their optima are held against those of tasks that differ in known ways.
func TestLargeTasksKeepTheInvariants(t *testing.T) {
	for _, recipe := range []generate.Recipe{
		{Kind: model.Travel, Level: generate.Medium, Count: 8}, {Kind: model.Travel, Level: generate.Hard, Count: 1},
		{Kind: model.Shopping, Level: generate.Medium, Count: 20}, {Kind: model.Shopping, Level: generate.Hard, Count: 10},
		{Kind: model.Travel, Level: generate.Trip, Count: 3},
	} {
		t.Run(fmt.Sprint(recipe.Kind, "-", recipe.Level), func(t *testing.T) {
			if !brute.LongRun() && recipe.Level != generate.Medium {
				t.Skip("these tasks take seconds: set PLANORACLE_STRESS=1")
			}
			t.Parallel()
			bounded := 0
			for seed, r := range brute.Seeds(recipe.Count) {
				stream, err := generate.New(generate.Recipe{Kind: recipe.Kind, Level: recipe.Level, Count: 1, Seed: seed})
				require.NoError(t, err)
				task, err := stream.Task(t.Context(), 0)
				require.NoError(t, err)
				task = withoutIDsOfConditions(task)
				best := optimum(t, task)
				require.Equal(t, best, optimum(t, shuffled(t, task, r)), "shuffled: %s", task.ID)
				require.Equal(t, best, optimum(t, renamed(t, task, r)), "renamed: %s", task.ID)
				requireCostScales(t, task, brute.Pick[model.Money](r, 3, 7, 1009, 100_003))
				requireDroppingCannotHurt(t, task, best, r)
				bounded += requireEveryLimitEncloses(t, task, best, true, 1)
			}
			assert.Positive(t, bounded)
		})
	}
}

// withoutIDsOfConditions has none that a renaming would miss.
func withoutIDsOfConditions(task *model.Task) *model.Task {
	var drops []model.Edit
	for _, c := range task.Conditions() {
		if _, isSoft := task.Soft[c.ID()]; isSoft && c.Kind != model.OnWish {
			drops = append(drops, model.Edit{Condition: c})
		}
	}
	bare := task.Edited(drops...)
	bare.Wishes = slices.DeleteFunc(bare.Wishes, func(w model.Wish) bool { return bare.Soft[model.ConditionID("wishes."+w.ID)] > 0 })
	bare.Soft = nil
	bare.Fixed = nil
	bare.User = model.User{}
	return bare
}

// Random tasks have the rules in more combinations than generated ones.
func TestRandomTasksKeepTheInvariants(t *testing.T) {
	forEachKind(t, brute.Scaled(300), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		withPlans := 0
		for task, r := range tasks {
			if len(task.Objective) == 0 {
				continue
			}
			best := optimum(t, task)
			for _, same := range []*model.Task{shuffled(t, task, r), renamed(t, task, r)} {
				require.Equal(t, best, optimum(t, same), "%v", brute.Shown{Value: []any{task, same}})
			}
			requireCostScales(t, task, brute.Pick[model.Money](r, 3, 7, 1009))
			withPlans += min(1, len(best))
		}
		assert.Greater(t, withPlans, brute.Enough(25))
	})
}

// optimum is nil if there is no plan.
func optimum(t *testing.T, task *model.Task, relax ...model.Change) []model.Number {
	t.Helper()
	result := solved(t, task, oracle.Options{NoExplain: true, Relax: relax})
	require.Contains(t, []model.Status{model.Optimal, model.Infeasible}, result.Status, task.ID)
	return valuesOf(result)
}

func copied(t *testing.T, task *model.Task) *model.Task {
	t.Helper()
	return parse(t, brute.Shown{Value: task}.String())
}

// within lists every value of a type that a task holds outside its maps, each once.
func within[T any](task *model.Task) (all []*T) {
	seen := map[*T]bool{}
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch {
		case !v.CanSet():
		case v.Type() == reflect.TypeFor[T]():
			if p, _ := reflect.TypeAssert[*T](v.Addr()); !seen[p] {
				seen[p] = true
				all = append(all, p)
			}
		case v.Kind() == reflect.Pointer:
			walk(v.Elem())
		case v.Kind() == reflect.Struct:
			for i := range v.NumField() {
				walk(v.Field(i))
			}
		case v.Kind() == reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		}
	}
	walk(reflect.ValueOf(task).Elem())
	return all
}

func shuffled(t *testing.T, task *model.Task, r brute.Rand) *model.Task {
	t.Helper()
	s := copied(t, task)
	lists := []any{s.Activities, s.Legs, s.Choose, s.Services, s.Lodging, s.Daily, s.Limits, s.Products, s.Needs, s.Coupons, s.Bundles, s.Pricing, s.Shipping}
	if s.CityOrder != model.GivenOrder {
		lists = append(lists, s.Cities)
	}
	for _, a := range s.Activities {
		lists = append(lists, a.Places, a.After)
	}
	for _, windows := range within[[]model.Window](s) {
		lists = append(lists, *windows)
	}
	for _, list := range lists {
		r.Shuffle(reflect.ValueOf(list).Len(), reflect.Swapper(list))
	}
	for i := range s.Legs {
		if leg := &s.Legs[i]; leg.BothWays && r.Chance(50) {
			leg.From, leg.To = leg.To, leg.From
		}
	}
	return s
}

// renamed gives the things and places names that sort in another order.
func renamed(t *testing.T, task *model.Task, r brute.Rand) *model.Task {
	t.Helper()
	names := []string{task.Start.At}
	for _, list := range []any{task.Activities, task.Choose, task.Cities, task.Services, task.Lodging, task.Products, task.Needs, task.Coupons, task.Bundles} {
		for _, thing := range reflect.ValueOf(list).Seq2() {
			names = append(names, thing.FieldByName("ID").String())
		}
	}
	for _, p := range task.Products {
		names = append(names, p.Brand, p.Store)
	}
	// A brand may have several spellings. Each gets the name of the first.
	first := func(name string) int {
		return slices.IndexFunc(names, func(other string) bool { return model.Fold(other) == model.Fold(name) })
	}
	order := r.Perm(len(names))
	var pairs []string
	for _, name := range names {
		if name == "" {
			continue
		}
		for _, spelling := range []string{name, model.Fold(name)} {
			pairs = append(pairs, strconv.Quote(spelling), fmt.Sprintf(`"名é %d"`, order[first(name)]))
		}
	}
	return parse(t, strings.NewReplacer(pairs...).Replace(brute.Shown{Value: task}.String()))
}

// requireCostScales leaves the percent coupons out, as they round to the cent.
func requireCostScales(t *testing.T, task *model.Task, factor model.Money) {
	t.Helper()
	task = copied(t, task)
	for i := range task.Coupons {
		if c := &task.Coupons[i]; c.Percent != nil {
			c.Amount = cmp.Or(c.Cap, new(5*model.Cent))
			c.Percent = nil
			c.Cap = nil
		}
	}
	want := optimum(t, task)
	for k := range want {
		side, ofLimit := task.LimitSideOf(task.Objective[k])
		if task.Objective[k].Name == model.TermCost || ofLimit && isMoney(side.Limit.Sum) {
			want[k] *= model.Number(factor)
		}
	}
	for _, side := range task.LimitSides() {
		if isMoney(side.Limit.Sum) {
			*side.Bound *= model.Number(factor)
		}
	}
	for _, where := range within[model.Where](task) {
		scaleTests(t, *where, model.Number(factor))
	}
	for _, amount := range within[model.Money](task) {
		*amount *= factor
	}
	require.Equal(t, want, optimum(t, task), "prices × %d: %s", factor, brute.Shown{Value: task})
}

func isMoney(field string) bool { return field == "cost" || field == "price" || field == "fare" }

// scaleTests multiplies the amounts that a price is compared with.
func scaleTests(t *testing.T, where model.Where, factor model.Number) {
	t.Helper()
	for field, test := range where {
		for _, choice := range test.Any {
			scaleTests(t, choice, factor)
		}
		for _, operand := range []*model.Value{&test.Gt, &test.Gte, &test.Lt, &test.Lte} {
			if isMoney(field) && *operand != (model.Value{}) {
				var amount model.Number
				require.NoError(t, json.Unmarshal([]byte(operand.String()), &amount))
				*operand = (amount * factor).Value()
			}
		}
		where[field] = test
	}
}

func requireDroppingCannotHurt(t *testing.T, task *model.Task, best []model.Number, r brute.Rand) {
	t.Helper()
	task = copied(t, task)
	task.Fixed = nil
	var dropped []model.Change
	conditions := task.Conditions()
	for _, k := range r.Perm(len(conditions))[:2] {
		dropped = append(dropped, model.Change{Condition: conditions[k].ID()})
		freer := optimum(t, task, dropped...)
		require.NotNil(t, freer, "without %v: %s", brute.Shown{Value: dropped}, task.ID)
		require.LessOrEqual(t, brute.Compare(task.Objective, freer, best), 0, "without %v: %s", brute.Shown{Value: dropped}, task.ID)
		best = freer
	}
}
