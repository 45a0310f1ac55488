package episode_test

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/episode"
	"github.com/planoracle/planoracle/oracle/generate"
	"github.com/planoracle/planoracle/testdata/brute"
)

type object = map[string]any

// agent plays an episode. It takes the conditions from the task, in place of reading the request, and every fact from
// the tools.
type agent struct {
	*testing.T
	*episode.Episode
	wants  *model.Task
	facts  map[string][]object
	noted  map[string]bool
	cities map[string]string
	// searches are its turns before it submits.
	searches [][]byte
	// offers has the last page of list_offers.
	offers object
}

func newAgent(t *testing.T, env *episode.Environment, task *model.Task) *agent {
	return &agent{T: t, Episode: env.Begin(0), wants: task, facts: map[string][]object{}, noted: map[string]bool{}, cities: map[string]string{}}
}

func text(value any) string { return brute.Shown{Value: value}.String() }

func convert[T any](t *testing.T, from any) (to T) {
	require.NoError(t, json.Unmarshal([]byte(text(from)), &to))
	return to
}

func (a *agent) call(tool string, arguments object) object {
	turn := []byte(text(object{"tool": tool, "arguments": arguments}))
	a.searches = append(a.searches, turn)
	replies := a.Play(turn)
	require.Len(a, replies, 1)
	require.Empty(a, replies[0].Error)
	return convert[object](a.T, replies[0].Result)
}

// read takes the first page, or all.
func (a *agent) read(tool string, arguments object, all bool) {
	for page, pages := 1.0, 1.0; page <= pages; page++ {
		arguments["page"] = page
		result := a.call(tool, arguments)
		for name, value := range result {
			if _, isList := value.([]any); isList && name != "unknowns" && name != "fixed" {
				a.note(name, convert[[]object](a.T, value))
			}
		}
		maps.Copy(a.cities, convert[map[string]string](a.T, result["cities"]))
		if all {
			pages = result["pages"].(float64)
		}
		a.offers = result
	}
}

// note keeps an entry once, however often it is shown.
func (a *agent) note(list string, entries []object) {
	for _, entry := range entries {
		if key := list + text(entry); !a.noted[key] {
			a.noted[key] = true
			a.facts[list] = append(a.facts[list], entry)
		}
	}
}

// search reads every page, or one: of the products for each two needs, or of each other list beside the required activities.
func (a *agent) search(all bool) {
	if a.wants.Kind == model.Shopping {
		for pair := range slices.Chunk(a.wants.Needs, 2) {
			either := []object{{"category": pair[0].Where["category"]}, {"category": pair[len(pair)-1].Where["category"]}}
			a.read("search_products", object{"where": object{"any": either}, "sort": "-rating"}, all)
		}
		if all {
			a.read("search_products", object{}, true)
		}
		a.read("list_offers", object{}, true)
		return
	}
	for _, wanted := range a.wants.Activities {
		if !wanted.Optional {
			a.read("search_activities", object{"where": object{"id": wanted.ID}}, false)
		}
	}
	a.read("search_activities", object{}, all)
	if a.wants.IsTrip() {
		a.read("search_lodging", object{}, all)
		a.read("search_services", object{}, all)
	}
	places := []any{a.wants.Start.At}
	for k := 0; k < len(places); k++ {
		known := len(a.facts["legs"])
		a.read("route", object{"from": places[k]}, true)
		for _, entry := range slices.Concat(a.facts["legs"][known:], a.facts["services"]) {
			for _, end := range []any{entry["from"], entry["to"]} {
				if !slices.Contains(places, end) {
					places = append(places, end)
				}
			}
		}
	}
}

// belief is the task as far as the agent has read it, without the offers and links that name anything else.
func (a *agent) belief() *model.Task {
	task := convert[object](a.T, a.wants)
	for _, name := range []string{"products", "coupons", "bundles", "pricing", "shipping", "activities", "lodging", "services", "legs", "matrices", "user"} {
		delete(task, name)
		if len(a.facts[name]) > 0 {
			task[name] = a.facts[name]
		}
	}
	if a.wants.Kind == model.Shopping {
		task["stacking"], task["rounding"] = a.offers["stacking"], a.offers["rounding"]
		maps.DeleteFunc(task, func(_ string, value any) bool { return value == nil })
	}
	var belief model.Task
	for record := range model.Records("belief.json", strings.NewReader(text(task))) {
		require.NoError(a, record.Decode(&belief))
	}
	for c, city := range belief.Cities {
		for _, place := range slices.Sorted(maps.Keys(a.cities)) {
			if a.cities[place] == city.ID && !slices.Contains(city.Places, place) {
				belief.Cities[c].Places = append(belief.Cities[c].Places, place)
			}
		}
	}
	isUnread := func(list, id string) bool {
		return !slices.ContainsFunc(a.facts[list], func(entry object) bool { return entry["id"] == id })
	}
	belief.Bundles = slices.DeleteFunc(belief.Bundles, func(b model.Bundle) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(b.Items)), func(id string) bool { return isUnread("products", id) })
	})
	belief.Pricing = slices.DeleteFunc(belief.Pricing, func(rule model.Pricing) bool { return isUnread("products", rule.Product) })
	for i, rule := range belief.Exclusive {
		belief.Exclusive[i].Products = slices.DeleteFunc(rule.Products, func(id string) bool { return isUnread("products", id) })
	}
	belief.Exclusive = slices.DeleteFunc(belief.Exclusive, func(rule model.Exclusive) bool { return len(rule.Products) < 2 })
	for i, activity := range belief.Activities {
		if slices.ContainsFunc(activity.After, func(link model.Link) bool { return link.Tag == "" && isUnread("activities", link.Activity) }) {
			belief.Activities[i].After = nil
			belief.Activities[i].Windows = model.Known([]model.Window{})
		}
	}
	conditions := belief.Conditions()
	maps.DeleteFunc(belief.Soft, func(id model.ConditionID, _ model.Number) bool {
		return !slices.ContainsFunc(conditions, func(c model.Condition) bool { return c.ID() == id })
	})
	return &belief
}

func (a *agent) submit(answer any) *model.Grade {
	require.Empty(a, a.Play([]byte(text(object{"tool": "submit", "arguments": object{"answer": answer}}))))
	outcome, err := a.End(a.Context())
	require.NoError(a, err)
	return outcome.Grade
}

// greedy takes the first plan that it finds, and never looks for a better one.
func greedy(task *model.Task) *model.Task {
	// It sees to it that it could work the objective out.
	for _, term := range task.Objective {
		field := strings.TrimPrefix(string(term.Name), "sum:")
		for i, p := range task.Products {
			if _, isKnown := p.Measure(field); !isKnown {
				task.Products[i].Stock = model.Known(0)
			}
		}
	}
	task.Objective = nil
	task.Tolerance = nil
	return task
}

func forGeneratedTasks(t *testing.T, recipe generate.Recipe, test func(*testing.T, iter.Seq[*model.Task])) {
	for name, sort := range map[string]generate.Recipe{
		"orders": {Kind: model.Shopping, Level: generate.Medium, Count: brute.Scaled(200)},
		"days":   {Kind: model.Travel, Level: generate.Medium, Count: brute.Scaled(200)},
		"trips":  {Kind: model.Travel, Level: generate.Trip, Count: brute.Scaled(20)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sort.Infeasible, sort.Missing = recipe.Infeasible, recipe.Missing
			sort.Count /= cmp.Or(recipe.Count, 1)
			for seed := range brute.Seeds(1) {
				sort.Seed = seed
				stream, err := generate.New(sort)
				require.NoError(t, err)
				test(t, func(yield func(*model.Task) bool) {
					for i := range sort.Count {
						task, err := stream.Task(t.Context(), i)
						require.NoError(t, err)
						if !yield(task) {
							return
						}
					}
				})
			}
		})
	}
}

func environment(t *testing.T, task *model.Task) *episode.Environment {
	t.Helper()
	env, err := episode.NewEnvironment(task, oracle.Options{})
	require.NoError(t, err)
	return env
}

func solved(t *testing.T, task *model.Task) *model.Result {
	t.Helper()
	result, err := oracle.Solve(t.Context(), task, oracle.Options{})
	require.NoError(t, err)
	return result
}

// gapOf is the grade's own, in the term of its episode.
func gapOf(grade *model.Grade) model.Number {
	for _, term := range grade.Optimality.Terms {
		if term.Name == grade.Episode.Term {
			return *term.Gap
		}
	}
	return 0
}

func TestScriptedAgentsHaveTheGapsOfTheirFaults(t *testing.T) {
	forGeneratedTasks(t, generate.Recipe{}, func(t *testing.T, tasks iter.Seq[*model.Task]) {
		var count, uninformed, careless int
		for task := range tasks {
			env := environment(t, task)
			count++

			thorough := newAgent(t, env, task)
			thorough.search(true)
			grade := thorough.submit(solved(t, thorough.belief()))
			require.Equal(t, model.Pass, grade.Verdict, text([]any{task, grade}))
			require.Zero(t, *grade.Episode.InformationGap)
			require.Zero(t, *grade.Episode.PlanningGap)

			hasty := newAgent(t, env, task)
			for _, turn := range thorough.searches {
				hasty.Play(turn)
			}
			grade = hasty.submit(solved(t, greedy(thorough.belief())))
			require.Zero(t, *grade.Episode.InformationGap)
			require.Equal(t, gapOf(grade), *grade.Episode.PlanningGap)
			if gapOf(grade) > 0 {
				careless++
			}

			lazy := newAgent(t, env, task)
			lazy.search(false)
			best, err := oracle.Solve(t.Context(), lazy.belief(), oracle.Options{NoExplain: true})
			require.NoError(t, err)
			if best.Plan == nil {
				grade = lazy.submit(object{"plan": object{}})
				require.Contains(t, []model.Status{model.Infeasible, model.NeedsInformation}, grade.Episode.ShownStatus, text([]any{task, grade}))
				require.Nil(t, grade.Episode.InformationGap)
				uninformed++
				continue
			}
			grade = lazy.submit(best)
			require.True(t, grade.Feasible, text([]any{task, grade}))
			require.Zero(t, *grade.Episode.PlanningGap, text([]any{task, grade}))
			require.Equal(t, gapOf(grade), *grade.Episode.InformationGap)
			if gapOf(grade) > 0 {
				uninformed++
			}
		}
		t.Logf("of %d: %d information gaps, %d planning gaps", count, uninformed, careless)
		assert.GreaterOrEqual(t, uninformed, count/10)
		assert.GreaterOrEqual(t, careless, count/10)
	})
}

// supplied leaves the user nothing more to know.
func supplied(t *testing.T, task *model.Task, values map[model.UnknownID]model.Value) *model.Task {
	t.Helper()
	informed, err := task.Supplied(values)
	require.NoError(t, err)
	copied := *informed
	copied.User.Knows = nil
	return &copied
}

func TestOneRightQuestionLeadsToAPass(t *testing.T) {
	forGeneratedTasks(t, generate.Recipe{Count: 2, Infeasible: 0.5, Missing: 0.5}, func(t *testing.T, tasks iter.Seq[*model.Task]) {
		for task := range tasks {
			truth := solved(t, task)
			question := object{"missing": truth.Missing}
			var relax []model.Change
			if truth.Status == model.Infeasible { // its repairs take the unknowns at their best, so it needs those too
				task = supplied(t, task, task.User.Knows)
				relax = solved(t, task).Repairs[0].Changes
				question = object{"changes": relax}
				task.User.Accepts = nil
			}
			for _, change := range relax {
				task.User.Accepts = append(task.User.Accepts, model.Concession{Condition: change.Condition, To: change.To})
			}

			a := newAgent(t, environment(t, task), task)
			reply := a.call("ask_user", question)
			a.wants = supplied(t, task, convert[map[model.UnknownID]model.Value](t, reply["known"]))
			a.search(true)
			belief := a.belief()
			// The tools show an activity as it has been changed, which leaves nothing to relax in it.
			relax = slices.DeleteFunc(relax, func(c model.Change) bool { return strings.HasPrefix(string(c.Condition), "activities.") })
			best, err := oracle.Solve(t.Context(), belief, oracle.Options{Relax: relax})
			require.NoError(t, err)
			grade := a.submit(best)
			require.True(t, grade.Feasible, text([]any{task, question, grade}))
			require.Equal(t, model.Pass, grade.Verdict, text([]any{task, question, grade}))
			require.Equal(t, 1, grade.Episode.Questions)
			require.Zero(t, grade.Episode.NeedlessQuestions)
		}
	})
}
