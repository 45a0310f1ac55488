package oracle_test

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// recipeBases has a task for each section of docs/recipes.md, in which each of its recipes makes a difference.
var recipeBases = map[string]string{
	"Orders": `
kind: shopping
products:
  - {id: stew, category: meal, price: 6, protein: 20, sugar: 9, kg: 2, brand: Holt, store: mega}
  - {id: roast, category: meal, price: 9, protein: 45, sugar: 1, kg: 1, brand: Nord, store: corner}
  - {id: machine-a, category: machine, price: 8, system: a, brand: Holt, store: mega}
  - {id: machine-b, category: machine, price: 7, system: b, brand: Holt, store: mega}
  - {id: pods-a, category: pods, price: 1, system: a, brand: Holt, store: mega}
  - {id: kettle, category: kettle, price: 20, rating: 4.7}
  - {id: paper, price: 5}
  - {id: dozen, price: 3, eggs: 12}
needs:
  - {id: meals, quantity: 3, where: {category: meal}}
  - {id: machine, where: {category: machine}}
  - {id: pods, where: {category: pods}}
objective: [{minimize: cost}]`,
	"Days": `
kind: travel
start: {at: home, time: "09:00"}
end: {at: home}
legs:
  - {from: home, to: pier, mode: walk, minutes: 30, both_ways: true}
  - {from: pier, to: park, mode: walk, minutes: 40, both_ways: true, attributes: {stairs: true}}
  - {from: pier, to: park, mode: bus, minutes: 45, both_ways: true}
  - {from: park, to: home, mode: bus, minutes: 10, both_ways: true}
activities:
  - {id: fishing, at: pier, minutes: 30}
  - {id: picnic, at: park, minutes: 30, tags: [lunch], after: [{activity: fishing}]}
objective: [{minimize: finish}]`,
	"Trips": `
kind: travel
party: {people: 4}
days: {count: 3, first: 2027-05-14, from: "09:00", until: "20:00"}
start: {at: Aldport}
end: {at: Aldport}
cities: [{id: Home, places: [Aldport]}, {id: Brimford, places: [Brimford]}, {id: Corvale, places: [Corvale]}]
services:
  - {id: out, from: Aldport, to: Brimford, depart: "08:00", arrive: "10:00", fare: 20}
  - {id: across, from: Brimford, to: Corvale, depart: "16:00", arrive: "17:00", fare: 20}
  - {id: back, from: Brimford, to: Aldport, depart: "18:00", arrive: "20:00", fare: 20}
  - {id: home, from: Corvale, to: Aldport, depart: "18:00", arrive: "21:00", fare: 20}
lodging: [{id: Brimford, price: 80}, {id: Corvale, price: 80}]
activities:
  - {id: castle, at: Brimford, minutes: 150, tags: [sight], reward: 3, optional: true, days: [2]}
  - {id: zoo, at: Brimford, minutes: 150, tags: [sight], reward: 2, optional: true, days: [2]}
objective: [{maximize: reward}, {minimize: cost}]`,
}

// withRecipe adds a recipe's entries to the lists of a base. Its objective replaces the base's.
func withRecipe(t *testing.T, base, recipe string) *model.Task {
	t.Helper()
	asFields := func(text string) (fields map[string]any) {
		require.NoError(t, yaml.Unmarshal([]byte(regexp.MustCompile(`\d{4}-\d\d-\d\d`).ReplaceAllString(text, `"$0"`)), &fields))
		return fields
	}
	fields := asFields("version: 1\nid: recipe" + base)
	for name, value := range asFields(recipe) {
		if list, isList := fields[name].([]any); isList && name != "objective" {
			value = slices.Concat(list, value.([]any))
		}
		fields[name] = value
	}
	text, err := json.Marshal(fields)
	require.NoError(t, err)
	task, err := model.ParseTask(text)
	require.NoError(t, err, recipe)
	return task
}

func TestEachRecipeIsValidAndChangesTheOptimum(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../docs/recipes.md")
	require.NoError(t, err)
	optimum := func(task *model.Task) []model.TermValue {
		result, err := oracle.Solve(t.Context(), task, oracle.Options{})
		require.NoError(t, err)
		assert.Equal(t, model.Optimal, result.Status)
		assert.Empty(t, result.Warnings)
		return result.Objective
	}
	recipes := 0
	for _, section := range strings.Split(string(page), "\n## ")[1:] {
		title, _, _ := strings.Cut(section, "\n")
		plain := optimum(withRecipe(t, recipeBases[title], "{}"))
		for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(section, -1) {
			assert.NotEqual(t, plain, optimum(withRecipe(t, recipeBases[title], block[1])), block[1])
			recipes++
		}
	}
	assert.Equal(t, 20, recipes)
}
