package model_test

import (
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/brute"
)

// samples has values of each type: the zero one, and those that occur in some tasks and results.
type samples map[reflect.Type][]reflect.Value

func (s samples) add(v reflect.Value) {
	const enough = 200
	if len(s[v.Type()]) < enough {
		s[v.Type()] = append(s[v.Type()], v)
	}
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			s.add(v.Elem())
		}
	case reflect.Slice:
		for i := range min(v.Len(), 4) {
			s.add(v.Index(i))
		}
	case reflect.Map:
		for _, value := range v.Seq2() {
			s.add(value)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				s.add(value)
			}
		}
	default:
	}
}

// draw gives a value of a type. A pointer is never nil, though what it points to may be the zero value.
func (s samples) draw(r brute.Rand, t reflect.Type) reflect.Value {
	switch {
	case t.Kind() == reflect.Pointer && len(s[t.Elem()]) > 0 || t.Kind() == reflect.Pointer && len(s[t]) == 0:
		p := reflect.New(t.Elem())
		p.Elem().Set(s.draw(r, t.Elem()))
		return p
	case t.Kind() == reflect.Func:
		return reflect.MakeFunc(t, func([]reflect.Value) []reflect.Value { return []reflect.Value{reflect.ValueOf(r.Chance(50))} })
	case len(s[t]) == 0 || r.Chance(25):
		return reflect.Zero(t)
	case r.Chance(30):
		return withAGap(r, brute.Pick(r, s[t]...))
	}
	return brute.Pick(r, s[t]...)
}

// withAGap copies a value, and leaves out one part of it, as a program that builds a task may.
func withAGap(r brute.Rand, v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	switch {
	case r.Chance(15):
	case v.Kind() == reflect.Pointer && !v.IsNil():
		c.Set(withAGap(r, v.Elem()).Addr())
	case v.Kind() == reflect.Slice && v.Len() > 0:
		c.Set(reflect.AppendSlice(c, v))
		entry := c.Index(r.IntN(v.Len()))
		entry.Set(withAGap(r, entry))
	case v.Kind() == reflect.Struct && v.NumField() > 0:
		c.Set(v)
		for _, i := range r.Perm(v.NumField()) {
			if field := c.Field(i); field.CanSet() && !field.IsZero() {
				field.Set(withAGap(r, field))
				break
			}
		}
	}
	return c
}

func collectSamples(t *testing.T) samples {
	t.Helper()
	s := samples{}
	for _, r := range brute.Seeds(30) {
		task := brute.Pick(r, brute.Travel, brute.Shopping, brute.Trip)(r, 3)
		brute.Trouble(r, task)
		s.add(reflect.ValueOf(task))
		s.add(reflect.ValueOf(task.Unknowns()))
		s.add(reflect.ValueOf(model.Clash{Conditions: task.Conditions()}))
		for _, c := range task.Conditions() {
			s.add(reflect.ValueOf(model.Edit{Condition: c, To: brute.Pick(r, nil, new(model.One))}))
		}
		if atlas := task.Atlas(); len(task.Services) > 0 {
			s.add(reflect.ValueOf(atlas))
			s.add(reflect.ValueOf(atlas.Runs(&task.Services[0])))
		}
	}
	results, err := os.Open("../testdata/v1/replans.jsonl")
	require.NoError(t, err)
	defer func() { assert.NoError(t, results.Close()) }()
	for record, err := range model.Records("replans.jsonl", results) {
		require.NoError(t, err)
		result, err := record.Result()
		require.NoError(t, err)
		s.add(reflect.ValueOf(record))
		s.add(reflect.ValueOf(result))
	}
	for _, odd := range []any{
		-1, math.MaxInt32, new(-1), model.Condition{Kind: "odd"}, model.Edit{Condition: model.Condition{Kind: "odd.*"}}, []byte("{"), []byte(`"`),
		model.Answer{}, model.Event{}, model.Grade{}, model.Inspection{}, model.Faults{}, model.Error{}, model.Thing{}, model.Warning{}, model.Path{}, model.Check{},
	} {
		s.add(reflect.ValueOf(odd))
	}
	return s
}

// Methods are called on parts of one task with parts of another, and with zero values.
func TestNoExportedMethodPanics(t *testing.T) {
	s := collectSamples(t)
	panics, calls := map[string]string{}, 0
	types := slices.SortedFunc(maps.Keys(s), func(a, b reflect.Type) int {
		return strings.Compare(a.PkgPath()+a.String(), b.PkgPath()+b.String())
	})
	for _, r := range brute.Seeds(1000) {
		for _, typ := range types {
			if !strings.HasPrefix(typ.PkgPath(), reflect.TypeFor[model.Task]().PkgPath()) { // an alias has the path of its internal package
				continue
			}
			for method := range reflect.PointerTo(typ).Methods() {
				calls++
				if cause := call(r, s, method); cause != nil {
					panics[typ.Name()+"."+method.Name] = fmt.Sprint(cause)
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(panics)) {
		t.Errorf("%s: %s", name, panics[name])
	}
	assert.Greater(t, calls, 10_000)
}

func TestAnEditOfWhatIsNotThereChangesNothing(t *testing.T) {
	s := collectSamples(t)
	for _, task := range s[reflect.TypeFor[*model.Task]()] {
		task := task.Interface().(*model.Task)
		for _, edit := range s[reflect.TypeFor[model.Edit]()] {
			edit := edit.Interface().(model.Edit)
			if edit.Owner == "" {
				continue
			}
			edit.Owner = "stranger"
			_, movable := task.Setting(edit.Condition)
			require.False(t, movable, edit.ID())
			require.Equal(t, task.Edited(), task.Edited(edit), edit.ID())
		}
	}
}

func TestAMatrixWithTooFewPlacesOrCostsCanBeFlattened(t *testing.T) {
	minutes := &model.Interval{}
	matrix := model.Matrix{Places: []string{"inn", "park"}, Cost: [][]*model.Money{{}}}
	matrix.Minutes = [][]*model.Interval{{nil, minutes, minutes}, {minutes}, {minutes}}
	task := &model.Task{}
	task.Matrices = []model.Matrix{matrix}
	assert.Len(t, task.Flattened().Legs, 2)
}

func TestAResultWithoutAPlanCanBeCompared(t *testing.T) {
	plan := &model.Plan{Items: []model.Item{{Product: "pen"}}}
	assert.Len(t, model.Compare(nil, plan, 1).Added, 1)
	assert.Len(t, model.Compare(plan, nil, 1).Dropped, 1)
}

func call(r brute.Rand, s samples, method reflect.Method) (cause any) {
	var arguments []reflect.Value
	for in := range method.Type.Ins() {
		if method.Type.IsVariadic() && len(arguments) == method.Type.NumIn()-1 {
			arguments = append(arguments, s.draw(r, in.Elem()))
			in = in.Elem()
		}
		arguments = append(arguments, s.draw(r, in))
	}
	defer func() { cause = recover() }()
	method.Func.Call(arguments)
	return nil
}
