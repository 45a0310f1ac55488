package natural_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/prompt/internal/natural"
	"github.com/planoracle/planoracle/testdata/brute"
)

// unshown are the fields that no prompt has. The version and the kind cannot be changed alone.
var unshown = []string{"version", "kind", "meta", "user", "pair", "max_calls"}

// leaf is a number, a text or a truth value in a task's JSON.
type leaf struct {
	// shape is its path without indices, such as legs.minutes.max. It ends where the user's own keys begin.
	shape string
	value any
	// owner is the nearest object around it.
	owner map[string]any
	set   func(any)
}

var shapes = shapesOf(reflect.TypeFor[model.Task](), "", map[string]bool{})

// shapesOf finds the format's fields in the types, so that a new one is tested without being listed here.
func shapesOf(typ reflect.Type, path string, found map[string]bool) map[string]bool {
	switch {
	case typ.Kind() == reflect.Pointer || typ.Kind() == reflect.Slice:
		return shapesOf(typ.Elem(), path, found)
	case strings.HasPrefix(typ.Name(), "Fact["):
		return shapesOf(typ.Field(0).Type, path, found)
	case typ == reflect.TypeFor[model.Term]():
		found[path+".minimize"] = true
		found[path+".maximize"] = true
		return shapesOf(reflect.TypeFor[model.Tolerance](), path+".tolerance", found)
	case typ.Kind() != reflect.Struct || typ == reflect.TypeFor[model.Window]():
		found[path] = true
		return found
	}
	for field := range typ.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch inner := strings.TrimPrefix(path+"."+name, "."); {
		case field.Anonymous:
			shapesOf(field.Type, path, found)
		case field.IsExported() && name != "-" && !slices.Contains(unshown, inner):
			shapesOf(field.Type, inner, found) // a product's attributes have no name, and so the shape "products."
		}
	}
	return found
}

func decoded(t *testing.T, task *model.Task) (tree map[string]any) {
	t.Helper()
	dec := json.NewDecoder(bytes.NewReader(encoded(t, task)))
	dec.UseNumber()
	require.NoError(t, dec.Decode(&tree))
	return tree
}

func encoded(t *testing.T, value any) []byte {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return text
}

func leavesOf(at leaf) (leaves []leaf) {
	switch v := at.value.(type) {
	case nil:
	case []any:
		for i := range v {
			leaves = append(leaves, leavesOf(leaf{at.shape, v[i], at.owner, func(to any) { v[i] = to }})...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			shape := strings.TrimPrefix(at.shape+"."+key, ".")
			switch {
			case slices.Contains(unshown, shape):
				continue
			case shapes[at.shape]:
				shape = at.shape
			case at.shape == "products" && !shapes[shape]:
				shape = "products."
			}
			leaves = append(leaves, leavesOf(leaf{shape, v[key], v, func(to any) { v[key] = to }})...)
		}
	default:
		leaves = append(leaves, at)
	}
	return leaves
}

// isIdle holds for a value that bears on no answer to its task, and that a prompt may leave out.
func isIdle(task *model.Task, l leaf) bool {
	isAsked := func(kind model.ConditionKind, owner any) bool {
		return slices.ContainsFunc(task.Conditions(), func(c model.Condition) bool { return c.Kind == kind && (owner == nil || c.Owner == owner) })
	}
	list, field, _ := strings.Cut(l.shape, ".")
	switch {
	case l.shape == "stacking":
		return len(task.Coupons) < 2
	case list == "rounding":
		return !slices.ContainsFunc(task.Coupons, func(c model.Coupon) bool { return c.Percent != nil })
	case l.shape == "needs.quantity" && l.owner["min"] == l.value:
		return slices.ContainsFunc(task.Needs, func(n model.Need) bool { return n.Optional && n.Range != nil })
	case l.shape == "needs.id": // such a need has no condition to name
		return l.owner["optional"] == true && l.owner["where"] == nil
	case l.shape == "shipping.after_coupons":
		return l.owner["free_from"] == nil
	case l.shape == "legs.capacity" || l.shape == "activities.capacity":
		return l.owner["cost"] == nil
	case l.shape == "services.capacity":
		return !strings.Contains(brute.Shown{Value: l.owner}.String(), `"fare"`)
	case l.shape == "matrices.capacity" || l.shape == "matrices.cost" || strings.HasPrefix(l.shape, "matrices.minutes"):
		return task.Pair != everyCellCounts // elsewhere it may be on the diagonal, or be for no leg
	case l.shape == "commitment":
		return !isAsked(model.OnCommitment, nil)
	case l.shape == "transfers":
		return len(task.WithLegsListed().Legs) == 0
	case l.shape == "party.rooms":
		return len(task.Lodging) == 0
	case l.shape == "min_change":
		return len(task.Services) == 0
	case list == "daily" && field != "min_gap":
		return slices.ContainsFunc(task.Daily, func(r model.DailyRule) bool { return !isAsked(model.OnDaily, r.ID) })
	case list == "tolerance":
		return len(task.Objective) == 0 || !slices.ContainsFunc(task.Terms(), func(t model.Term) bool { return t.Tolerance == task.Tolerance })
	case list == "limits":
		return slices.ContainsFunc(task.Limits, func(limit model.Limit) bool {
			return limit.Min == nil && limit.Max == nil && !slices.ContainsFunc(task.Objective, func(t model.Term) bool { return string(t.Name) == "limits."+limit.ID })
		})
	}
	return false
}

// everyCellCounts is the pair of the tasks in testdata whose matrices have no idle cells.
const everyCellCounts = "every cell counts"

// worded are the shapes whose values a prompt puts into words. That they are there shows when they are changed.
var worded = regexp.MustCompile(`^(commitment|stacking|city_order|fixed|rounding.mode|coupons.scope|objective.m..imize|wishes.(every|some)|limits.of|.*tolerance.relative)$`)

// spellings lists the ways in which a prompt may show a value. It is empty for one that is put into words.
func spellings(l leaf, book natural.Phrasebook) []string {
	text := fmt.Sprint(l.value)
	_, isFlag := l.value.(bool)
	isTheUsers := strings.HasSuffix(l.shape, "where") || strings.HasSuffix(l.shape, "attributes") || l.shape == "products."
	isCountOfOne := text == "1" && (strings.HasSuffix(l.shape, "capacity") || l.shape == "party.people")
	isSumInWords := l.shape == "limits.sum" && slices.Contains([]string{"units", "cost", "minutes"}, text) || l.shape == "limits.per" && text == "day"
	if worded.MatchString(l.shape) || isFlag && !isTheUsers || isCountOfOne || isSumInWords || text == "0" && !isTheUsers {
		return nil
	}
	ways := []string{text}
	if text == "unknown" {
		return book["cell.unknown"]
	}
	for key, wordings := range book {
		isField := strings.HasPrefix(key, "field.") && strings.HasSuffix(key, "."+text) && (strings.HasPrefix(l.shape, "limits.") || l.shape == "needs.measure")
		isWeekday := strings.HasPrefix(key, "weekday.") && len(text) >= len("mon") && strings.HasPrefix(strings.ToLower(key), "weekday."+strings.ToLower(text))
		if isField || isWeekday {
			ways = append(ways, wordings[0])
		}
	}
	if number, isNumber := l.value.(json.Number); isNumber {
		var money model.Money
		var clock model.Time
		if money.UnmarshalJSON([]byte(number)) == nil {
			ways = append(ways, money.String())
		}
		if clock.UnmarshalJSON([]byte(number)) == nil {
			ways = append(ways, clock.String())
		}
	}
	return ways
}

// shows does not take a number from within a longer one.
func shows(prompt, spelling string) bool {
	isDigit := func(i int) bool { return 0 <= i && i < len(prompt) && '0' <= prompt[i] && prompt[i] <= '9' }
	for from := 0; from <= len(prompt); from++ {
		at := strings.Index(prompt[from:], spelling)
		if at < 0 {
			return false
		}
		from += at
		if !isDigit(from-1) && !isDigit(from+len(spelling)) {
			return true
		}
	}
	return false
}

var escape = regexp.MustCompile(`\\(u[0-9a-f]{4}|["\\])`)

func unescaped(prompt string) string {
	return escape.ReplaceAllStringFunc(prompt, func(code string) string {
		text, _ := strconv.Unquote(`"` + code + `"`)
		return text
	})
}

func TestEveryValueAndIDAppears(t *testing.T) {
	for _, task := range corpus(t) {
		leaves := leavesOf(leaf{value: decoded(t, task)})
		for _, book := range books {
			prompt := unescaped(written(t, task, book))
			seen := map[[2]any]bool{}
			for _, l := range leaves {
				if seen[[2]any{l.shape, l.value}] {
					continue
				}
				ways := spellings(l, book)
				isShown := len(ways) == 0 || slices.ContainsFunc(ways, func(way string) bool { return shows(prompt, way) })
				seen[[2]any{l.shape, l.value}] = isShown
				require.True(t, isShown || isIdle(task, l), "%s is %v in %v, but not in:\n%s", l.shape, l.value, brute.Shown{Value: task}, prompt)
			}
			for _, c := range task.Conditions() {
				if c.Kind != model.OnMinutes { // one example stands for these
					require.Contains(t, prompt, c.ID())
				}
			}
			for _, lack := range task.Unknowns() {
				require.Contains(t, prompt, lack.ID)
			}
		}
	}
}

// keywords could each replace another of their list.
var keywords = [][]string{
	{"robust", "nominal", "possible"}, {"consume", "independent", "sequential"}, {"free", "given"}, {"down", "half_up"}, {"cart", "brand", "store"},
	{"activity", "lodging", "service", "ride"}, {"cost", "reward", "count", "stores"}, {"monday", "friday"},
}

// A service's minutes can only change by whole days.
const minutesInADay = 1440

// replacements are other values for a leaf, of which some may give a valid task. Names are those of the whole task.
func replacements(l leaf, names []any) (others []any) {
	switch v := l.value.(type) {
	case bool:
		return []any{!v}
	case json.Number:
		x, _ := v.Float64()
		return slices.DeleteFunc([]any{x + 1, x - 1, x / 2, x + minutesInADay}, func(other any) bool { return other == x })
	}
	text := fmt.Sprint(l.value)
	var clock model.Time
	switch {
	case l.shape == "fixed":
		return []any{"budget.max"}
	case l.shape == "days.first":
		return []any{"2031-01-01"}
	case l.shape == "cities.utc_offset":
		return []any{"+00:30"}
	case clock.UnmarshalJSON([]byte(strconv.Quote(text))) == nil:
		return []any{clock.Add(model.Minute), clock.Add(-model.Minute)}
	}
	for _, list := range keywords {
		for _, word := range list {
			if slices.Contains(list, text) {
				others = append(others, word)
			}
		}
	}
	return slices.Concat([]any{text + "x"}, others, names)
}

// changed is the task with another value at the leaf, or nil if none is found that gives a valid task.
func changed(t *testing.T, tree map[string]any, l leaf, names []any) *model.Task {
	defer l.set(l.value)
	for _, other := range replacements(l, names) {
		l.set(other)
		if task, err := model.ParseTask(encoded(t, tree)); err == nil && other != l.value {
			return task
		}
	}
	return nil
}

// mayMeanTheSame holds for lists in which an entry can repeat what another says.
func mayMeanTheSame(task, other *model.Task, l leaf) bool {
	isFixedAlike := !slices.ContainsFunc(task.Conditions(), func(c model.Condition) bool { return task.IsFixed(c) != other.IsFixed(c) })
	return l.shape == "fixed" && isFixedAlike || l.shape == "cities.places" && len(task.Matrices) > 0
}

// This is also the test that fails for a new field of the format, until a prompt shows it and a task here has it.
func TestEveryFieldChangesThePrompt(t *testing.T) {
	const triesForAShape, largestTask = 6, 3000
	tries := map[string]int{}
	unproved := maps.Clone(shapes)
	delete(unproved, "matrices.both_ways") // it cannot change without the rows. TestMatrices has it
	for _, task := range corpus(t) {
		if len(encoded(t, task)) > largestTask {
			continue
		}
		original := *task
		original.Pair = cmp.Or(task.Pair, "so that a new id does not change the wording")
		tree := decoded(t, &original)
		leaves := leavesOf(leaf{value: tree})
		var names []any
		for _, l := range leaves {
			if strings.HasSuffix(l.shape, ".id") || strings.HasSuffix(l.shape, "places") || l.shape == "products.store" || l.shape == "activities.tags" {
				names = append(names, l.value)
			}
		}
		prompts := map[string]string{}
		for _, l := range leaves {
			if tries[l.shape] >= triesForAShape && !unproved[l.shape] || isIdle(task, l) {
				continue
			}
			tries[l.shape]++
			other := changed(t, tree, l, names)
			if other == nil || mayMeanTheSame(task, other, l) {
				continue
			}
			for language, book := range books {
				if prompts[language] == "" {
					prompts[language] = written(t, &original, book)
				}
				require.NotEqual(t, prompts[language], written(t, other, book), "%s, which is %v in %v", l.shape, l.value, brute.Shown{Value: task})
			}
			delete(unproved, l.shape)
		}
	}
	assert.Empty(t, slices.Sorted(maps.Keys(unproved)), "no prompt has been seen to show these fields")
}
