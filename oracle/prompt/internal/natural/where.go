package natural

import (
	"maps"
	"reflect"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// tests says what a thing must be like, such as: colour "red" and rating of at least 4. It is empty if there are none.
func (w *writer) tests(kind model.ThingKind, where model.Where) string {
	return w.list("join.tests", each(slices.Sorted(maps.Keys(where)), func(field string) string {
		test := where[field]
		if test.Any != nil {
			return w.alternatives(kind, test.Any)
		}
		if tag := soleEntry(test); kind == model.Activities && field == tagsField && tag != (model.Value{}) {
			return w.say("test.tag", w.operand(tag))
		}
		return w.say("test", w.field(kind, field), w.comparisons(scaleOf(kind, field), &test))
	}))
}

// soleEntry is absent unless all that a test asks of a list is to have one entry.
func soleEntry(test model.Test) (entry model.Value) {
	switch {
	case namesOneValue(test):
		return test.AnyOf[0]
	case reflect.DeepEqual(test, model.Test{Contains: test.Contains}):
		return test.Contains
	}
	return entry
}

func (w *writer) alternatives(kind model.ThingKind, choices []model.Where) string {
	return w.say("test.any", joined(w.say("join.choices"), each(choices, func(choice model.Where) string {
		if len(choice) == 0 {
			return w.say("test.anything")
		}
		return w.tests(kind, choice)
	})))
}

// scale is the group of phrases by which values are put in order.
type scale string

const (
	ofNumbers scale = "test."
	ofTimes   scale = "clock."
)

func scaleOf(kind model.ThingKind, field string) scale {
	if kind == model.Services && (field == departField || field == arriveField) {
		return ofTimes
	}
	return ofNumbers
}

// comparisons is what follows the name of the field.
func (w *writer) comparisons(s scale, test *model.Test) string {
	return joined(w.say("join.comparisons"), []string{
		w.equality(test.AnyOf),
		w.sayOf(string(s)+"gt", w.operand(test.Gt)),
		w.sayOf(string(s)+"gte", w.operand(test.Gte)),
		w.sayOf(string(s)+"lt", w.operand(test.Lt)),
		w.sayOf(string(s)+"lte", w.operand(test.Lte)),
		w.sayOf("test.contains", w.operand(test.Contains)),
		w.negation(s, test.Not),
	})
}

func (w *writer) equality(values []model.Value) string {
	if len(values) == 0 {
		return w.sayIf(values != nil, "test.nothing")
	}
	choices := w.anyOf(each(values, w.operand))
	switch w.decoded(values[0]).(type) {
	case string:
		return w.say("test.text", choices)
	case bool:
		return w.say("test.truth", choices)
	}
	return w.say("test.number", choices)
}

func (w *writer) negation(s scale, test *model.Test) string {
	if test == nil {
		return ""
	}
	var absent model.Value
	comparesOrder := test.Gt != absent || test.Gte != absent || test.Lt != absent || test.Lte != absent
	isSimple := !comparesOrder && test.Not == nil
	switch {
	case isSimple && len(test.AnyOf) > 0 && test.Contains == absent:
		return w.say("test.not_equal", w.anyOf(each(test.AnyOf, w.operand)))
	case isSimple && test.AnyOf == nil && test.Contains != absent:
		return w.say("test.not_contains", w.operand(test.Contains))
	}
	return w.say("test.not", w.comparisons(s, test))
}

// operand is empty for one that is absent.
func (w *writer) operand(v model.Value) string {
	if v == model.Text(unknownWord) {
		return w.say("test.unknown")
	}
	return ifNotZero(v, func(v model.Value) string { return w.value(w.decoded(v), w.name) })
}

// things names all of a kind that pass some tests, such as: rides with mode "walk".
func (w *writer) things(kind model.ThingKind, where model.Where) string {
	return w.narrowed(w.say("things."+kindName(kind)), kind, where)
}

func (w *writer) narrowed(noun string, kind model.ThingKind, where model.Where) string {
	if len(where) == 0 {
		return noun
	}
	return w.say("things.with", noun, w.tests(kind, where))
}

// chosen names those of the things that a plan holds.
func (w *writer) chosen(kind model.ThingKind, where model.Where) string {
	return w.sayEither(w.task.Kind == model.Shopping, "things.bought", "things.chosen", w.things(kind, where))
}

func (w *writer) testRules() []string {
	t := w.task
	hasTests := w.said["test"] || w.said["test.tag"] || w.said["need.category"]
	rulesOut := w.said["test.not_equal"] || w.said["test.not_contains"] || w.said["test.not"]
	hasOffers := len(t.Bundles)+len(t.Pricing)+len(t.Coupons) > 0
	return []string{w.sentences(
		w.sayIf(hasTests, "rule.tests"),
		w.sayIf(rulesOut, "rule.tests.negation"),
		w.sayIf(hasTests && w.hasLists, "rule.tests.lists"),
		w.sayIf(w.said["test.not_equal"] && w.hasLists, "rule.tests.lists.negation"),
		w.sayIf(w.said["test.contains"] || w.said["test.not_contains"], "rule.tests.contains"),
		w.sayIf(hasOffers && w.named[fieldOf{"", priceField}], "rule.list_price"),
	)}
}
