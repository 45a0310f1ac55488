package validate

import (
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// thingTests checks the tests of a wish or a limit, which stand under a key.
func (v *validator) thingTests(at place, key string, where spec.Where, kind spec.ThingKind, fields []string, mayBeUnknown bool) {
	spec.EachTest(where, func(path spec.Path, _ spec.Where, name string, test *spec.Test) {
		field := key + "/" + strings.Join(path, "/")
		v.thingField(at, field, kind, name, fields)
		if spec.IsClockField(kind, name) {
			test = new(spec.MapOperands(*test, spec.AsMinutes))
		}
		spec.EachOperand(test, func(part string, operand *spec.Value) {
			if spec.IsScalar(*operand) && part != "contains" {
				v.thingOperand(at, field, kind, name, *operand)
			}
		})
		v.test(at, field, test)
		if !mayBeUnknown && spec.HasDoubt(test) {
			v.fail(at, field, `only a test in a wish's "where" can be unknown`)
		}
	})
}

// thingField refuses a name that is none of the fields of a kind.
func (v *validator) thingField(at place, field string, kind spec.ThingKind, name string, fields []string) {
	head, _, _ := strings.Cut(name, ".")
	if !slices.Contains(fields, name) && !slices.Contains(fields, head) {
		v.fail(at, field, "no %s has this field%s", kind, spec.OneOf(name, fields))
	}
}

// thingOperand refuses a value that one of the format's own fields could never equal, as the test would silently fail.
func (v *validator) thingOperand(at place, field string, kind spec.ThingKind, path string, operand spec.Value) {
	if !slices.Contains(spec.OwnFields[kind], path) {
		return
	}
	var names []string
	switch path {
	case "city", "from_city", "to_city":
		for _, city := range v.task.Cities {
			names = append(names, city.ID)
		}
	case "weekday":
		names = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	case "day", "cost", "reward", "price", "fare", "minutes", "depart", "arrive":
		if !spec.IsNumeric(operand) {
			hint := ""
			if path == "day" {
				hint = `; test "date" or "weekday"`
			}
			v.fail(at, field, "this field is a number, and %q is none%s", operand.String(), hint)
		}
	}
	if (path == "date" || path == "weekday") && v.task.Days.First == "" {
		v.fail(at, field, "this field needs the date of the first day, in days.first")
	}
	if names != nil && !slices.ContainsFunc(names, func(name string) bool { return spec.Fold(name) == spec.Folded(operand) }) {
		v.fail(at, field, "%q is not known%s", operand.String(), spec.OneOf(operand.String(), names))
	}
}

// thingFields lists the fields that can be read of a kind, and checks that no attribute hides behind one of the format.
func (v *validator) thingFields(kind spec.ThingKind) []string {
	t, names := v.task, map[string]bool{}
	gather := func(list string, count int, attributes func(int) spec.Attributes) {
		for i := range count {
			for name := range attributes(i) {
				names[name] = true
			}
			v.hiddenAttributes(place{list, i}, kind, attributes(i))
		}
	}
	switch kind {
	case spec.Activities:
		gather("activities", len(t.Activities), func(i int) spec.Attributes { return t.Activities[i].Attributes })
	case spec.Rides:
		gather("legs", len(t.Legs), func(i int) spec.Attributes { return spec.OrZero(t.Legs[i].Attributes) })
	case spec.Lodgings:
		gather("lodging", len(t.Lodging), func(i int) spec.Attributes { return t.Lodging[i].Attributes })
	case spec.Services:
		gather("services", len(t.Services), func(i int) spec.Attributes { return t.Services[i].Attributes })
	case spec.Products: // no wish or limit names them
	}
	return slices.Concat(spec.OwnFields[kind], slices.Sorted(maps.Keys(names)))
}

func (v *validator) hiddenAttributes(at place, kind spec.ThingKind, attributes spec.Attributes) {
	if len(attributes) == 0 {
		return
	}
	for _, own := range spec.OwnFields[kind] {
		if _, hidden := attributes[own]; hidden {
			v.fail(at, "attributes/"+own, "every %s has this field already; rename the attribute", kind)
		}
	}
}
