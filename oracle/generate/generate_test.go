package generate_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/generate"
	"github.com/planoracle/planoracle/testdata/brute"
)

var kinds = []model.Kind{model.Travel, model.Shopping}

const third = 1.0 / 3

// sample is a task with its truth.
type sample struct {
	task  *model.Task
	truth *generate.Truth
}

func (s sample) String() string { return brute.Shown{Value: s.task}.String() }

// rightAnswer reads the truth as a user's file would be read.
func (s sample) rightAnswer() *model.Answer {
	return model.ParseAnswer([]byte(brute.Shown{Value: s.truth}.String()))
}

func firstSeed() uint64 {
	for seed := range brute.Seeds(1) {
		return seed
	}
	return 0
}

func generated(r generate.Recipe) (samples []sample, err error) {
	r.Seed = firstSeed()
	stream, err := generate.New(r)
	for i := 0; i < r.Count && err == nil; i++ {
		var s sample
		s.task, s.truth, err = stream.TaskAndTruth(context.Background(), i)
		samples = append(samples, s)
	}
	return samples, err
}

func mustGenerate(t *testing.T, r generate.Recipe) []sample {
	t.Helper()
	samples, err := generated(r)
	require.NoError(t, err)
	return samples
}

func inThirds(kind model.Kind, level generate.Level, count int) func() ([]sample, error) {
	return sync.OnceValues(func() ([]sample, error) {
		return generated(generate.Recipe{Kind: kind, Level: level, Count: count, Infeasible: third, Missing: third})
	})
}

// shared has the streams that several tests read. In each, the three statuses are equally common.
var shared = map[string]func() ([]sample, error){
	"days":        inThirds(model.Travel, generate.Medium, brute.Scaled(1000)),
	"orders":      inThirds(model.Shopping, generate.Medium, brute.Scaled(1000)),
	"easy days":   inThirds(model.Travel, generate.Easy, brute.Scaled(500)),
	"easy orders": inThirds(model.Shopping, generate.Easy, brute.Scaled(500)),
	"trips":       inThirds(model.Travel, generate.Trip, brute.Scaled(120)),
}

func forShared(t *testing.T, test func(*testing.T, []sample), names ...string) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			samples, err := shared[name]()
			require.NoError(t, err)
			test(t, samples)
		})
	}
}

func newGrader(t *testing.T, task *model.Task) *oracle.Grader {
	t.Helper()
	grader, err := oracle.NewGrader(task, oracle.Options{})
	require.NoError(t, err)
	return grader
}

func gradeOf(t *testing.T, grader *oracle.Grader, answer model.Answer) *model.Grade {
	t.Helper()
	answer.Task = ""
	grade, err := grader.Grade(t.Context(), &answer)
	require.NoError(t, err)
	return grade
}

// requireSound reads a task back from its JSON, and has its truth pass.
func requireSound(t *testing.T, s sample) {
	t.Helper()
	task, err := model.ParseTask([]byte(s.String()))
	require.NoError(t, err, s)
	require.Equal(t, model.Pass, gradeOf(t, newGrader(t, task), *s.rightAnswer()).Verdict, s)
	require.Equal(t, s.truth.Plan == nil, s.truth.Cause != "", s)
	require.Equal(t, s.truth.Plan == nil, s.truth.Greedy == nil, s)
}

func TestTasksDifferAndAreNotTrivial(t *testing.T) {
	forShared(t, func(t *testing.T, samples []sample) {
		seen := map[string]bool{}
		statuses := map[model.Status]int{}
		var missed, wideConflicts int
		for _, s := range samples {
			seen[fmt.Sprint(brute.Shown{Value: []any{s.task.Products, s.task.Activities}})] = true
			statuses[s.truth.Status]++
			if s.truth.Greedy != nil && !s.truth.Greedy.Optimal {
				missed++
			}
			if len(s.truth.Conflict) >= 3 {
				wideConflicts++
			}
			assert.Empty(t, s.truth.Warnings, s)
			assert.NotEmpty(t, s.task.Unknowns(), "every task has decoys")
		}
		assert.Len(t, seen, len(samples))
		assert.InDelta(t, len(samples)/3, statuses[model.Infeasible], 1)
		assert.InDelta(t, len(samples)/3, statuses[model.NeedsInformation], 1)
		assert.Greater(t, missed, statuses[model.Optimal]/3)
		assert.Greater(t, wideConflicts, statuses[model.Infeasible]/2)
		t.Logf("of %v, the greedy plan misses %d, and %d conflicts have three conditions or more", statuses, missed, wideConflicts)
	}, "days", "orders")
}

func TestEveryLevelIsSound(t *testing.T) {
	counts := map[generate.Level]int{generate.Starter: 200, generate.Easy: 100, generate.Medium: 40, generate.Hard: 10, generate.Trip: 20}
	for _, kind := range kinds {
		for level, count := range counts {
			if level == generate.Trip && kind == model.Shopping {
				continue
			}
			t.Run(fmt.Sprint(kind, " ", level), func(t *testing.T) {
				t.Parallel()
				recipe := generate.Recipe{Kind: kind, Level: level, Count: brute.Scaled(count), Infeasible: third, Missing: third, Seed: firstSeed()}
				stream, err := generate.New(recipe)
				require.NoError(t, err)
				for i, s := range mustGenerate(t, recipe) {
					requireSound(t, s)
					require.Empty(t, s.truth.Warnings, s)
					if i%4 > 0 {
						continue
					}
					again, err := stream.Task(t.Context(), i)
					require.NoError(t, err)
					truth, err := generate.TruthOf(t.Context(), again)
					require.NoError(t, err)
					require.Equal(t, brute.Shown{Value: []any{s.task, s.truth}}.String(), brute.Shown{Value: []any{again, truth}}.String())
				}
			})
		}
	}
}

// fieldsOfFormat lists the JSON names that a type and those inside it have, as TYPE.NAME.
func fieldsOfFormat(t reflect.Type, into map[string]bool) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return
	}
	for field := range t.Fields() {
		name := t.Name() + "." + field.Name
		if field.IsExported() && !into[name] && field.Name != "Past" {
			into[name] = true
			fieldsOfFormat(field.Type, into)
		}
	}
}

// crossOut removes the fields that a value sets.
func crossOut(v reflect.Value, fields map[string]bool) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			crossOut(v.Elem(), fields)
		}
	case reflect.Slice, reflect.Map:
		for _, entry := range v.Seq2() {
			crossOut(entry, fields)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && !value.IsZero() {
				delete(fields, v.Type().Name()+"."+field.Name)
				crossOut(value, fields)
			}
		}
	default:
	}
}

func TestTasksDrawOnTheWholeFormat(t *testing.T) {
	if !brute.LongRun() {
		t.Skip("the rarer rules take many tasks: set PLANORACLE_STRESS=1")
	}
	unused := map[string]bool{}
	fieldsOfFormat(reflect.TypeFor[model.Task](), unused)
	causes := map[model.Cause]bool{}
	for _, stream := range shared {
		samples, err := stream()
		require.NoError(t, err)
		for _, s := range samples {
			crossOut(reflect.ValueOf(s.task), unused)
			causes[s.truth.Cause] = true
		}
	}
	assert.ElementsMatch(t, []string{
		"Task.Meta", "Task.MaxCalls", "Task.Pair", "Grading.AcceptText", "Term.Tolerance", "Tolerance.Absolute", // no rules of a plan
		"Days.Length", "Days.Turn", "Service.Minutes", // for odd calendars
		"Lodging.At", // each is a place of its own
	}, slices.Collect(maps.Keys(unused)))
	assert.Len(t, causes, 22, "all but other, and none")
}

// differences lists the places at which two values of JSON differ.
func differences(a, b any, path string) (places []string) {
	switch a := a.(type) {
	case map[string]any:
		b, isObject := b.(map[string]any)
		if !isObject {
			break
		}
		both := maps.Clone(a)
		maps.Copy(both, b)
		for name := range both {
			places = append(places, differences(a[name], b[name], path+"/"+name)...)
		}
		return places
	case []any:
		b, isList := b.([]any)
		if !isList || len(a) != len(b) {
			break
		}
		for i := range a {
			places = append(places, differences(a[i], b[i], fmt.Sprint(path, "/", i))...)
		}
		return places
	}
	if !reflect.DeepEqual(a, b) {
		return []string{path}
	}
	return nil
}

func TestTwinsDifferInOneValueAndNoAnswerPassesBoth(t *testing.T) {
	for _, r := range []generate.Recipe{
		{Kind: model.Travel, Level: generate.Easy, Count: 2 * brute.Scaled(100), Infeasible: 0.2, Missing: 0.1},
		{Kind: model.Shopping, Level: generate.Easy, Count: 2 * brute.Scaled(100), Infeasible: 0.2, Missing: 0.1},
		{Kind: model.Travel, Level: generate.Easy, Count: 2 * brute.Scaled(50), Infeasible: 0.4, Missing: 0.5},
		{Kind: model.Shopping, Level: generate.Easy, Count: 2 * brute.Scaled(50), Infeasible: 0.5, Missing: 0.4},
		{Kind: model.Travel, Level: generate.Trip, Count: 2 * brute.Scaled(10), Infeasible: 0.2, Missing: 0.2},
	} {
		t.Run(fmt.Sprint(r.Kind, " ", r.Level, " ", r.Infeasible), func(t *testing.T) {
			t.Parallel()
			r.Twins = true
			statuses, pairs := map[model.Status]int{}, map[string]bool{}
			for twins := range slices.Chunk(mustGenerate(t, r), 2) {
				var trees [2]any
				for k, s := range twins {
					require.NoError(t, json.Unmarshal([]byte(s.String()), &trees[k]))
					require.Equal(t, model.Fail, gradeOf(t, newGrader(t, s.task), *twins[1-k].rightAnswer()).Verdict, s)
					statuses[s.truth.Status]++
					pairs[s.task.Pair] = true
				}
				places := differences(trees[0], trees[1], "")
				require.Len(t, places, 2, twins[0])
				require.Contains(t, places, "/id")
			}
			assert.Len(t, pairs, r.Count/2)
			assert.InDelta(t, r.Infeasible*float64(r.Count), statuses[model.Infeasible], 0.5)
			assert.InDelta(t, r.Missing*float64(r.Count), statuses[model.NeedsInformation], 0.5)
		})
	}
}

// The user knows every unknown, and then accepts enough for a plan.
func TestTheUserCanMostlyHelp(t *testing.T) {
	forShared(t, func(t *testing.T, samples []sample) {
		var asked, helped int
		for _, s := range samples[:len(samples)/3] {
			require.Len(t, s.task.User.Knows, len(s.task.Unknowns()), s)
			if s.truth.Plan != nil {
				continue
			}
			informed, err := s.task.Supplied(s.task.User.Knows)
			require.NoError(t, err)
			informed.User = model.User{}
			options := oracle.Options{NoExplain: true}
			if s.truth.Status == model.Infeasible {
				options.Relax = []model.Change{s.task.User.Accepts[0].Change()}
			}
			result, err := oracle.Solve(t.Context(), informed, options)
			require.NoError(t, err)
			asked++
			if result.Plan != nil {
				helped++
			}
		}
		t.Logf("%d of %d", helped, asked)
		assert.GreaterOrEqual(t, helped, asked*9/10)
	}, "days", "orders", "trips")
}

func TestBadRecipesAreRefused(t *testing.T) {
	for cause, r := range map[string]generate.Recipe{
		"the kind is":        {Count: 1},
		"the count":          {Kind: model.Travel},
		"the level is":       {Kind: model.Shopping, Level: generate.Trip, Count: 1},
		"add up to 1":        {Kind: model.Travel, Count: 1, Infeasible: 0.7, Missing: 0.4},
		"must be even":       {Kind: model.Travel, Count: 3, Twins: true},
		"0.5 at most":        {Kind: model.Travel, Count: 4, Twins: true, Infeasible: 0.6},
		"travel or shopping": {Count: 1, Profile: &generate.Profile{}},
	} {
		_, err := generate.New(r)
		assert.ErrorContains(t, err, cause)
	}
}
