// Package validate finds the first fault of a task, and says where it is and what causes it.
package validate

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model/internal/source"
	"github.com/planoracle/planoracle/model/internal/spec"
)

// Task reports the first fault of the task, as an *Error.
func Task(t *spec.Task) error {
	if t == nil {
		return &spec.Error{Cause: "there is no task"}
	}
	v := &validator{task: t}
	for _, part := range []func(){v.header, v.counts, v.domain, v.budget, v.limits, v.objective, v.conditions} {
		part()
		if v.fault != nil {
			return v.fault
		}
	}
	return nil
}

// validator keeps the first fault.
type validator struct {
	task  *spec.Task
	fault *spec.Error
}

// place is an entry of one of the task's lists or, with no list, the task itself.
// It becomes a Path only when there is a fault.
type place struct {
	list  string
	index int
}

// top is the task itself.
var top place

// fail records a fault in a field of the entry. Slashes in field go deeper.
func (v *validator) fail(at place, field, format string, args ...any) {
	if v.fault != nil {
		return
	}
	v.fault = &spec.Error{Cause: fmt.Sprintf(format, args...)}
	if at != top {
		v.fault.Path = spec.Path{at.list, strconv.Itoa(at.index)}
	}
	if field != "" {
		v.fault.Path = append(v.fault.Path, strings.Split(field, "/")...)
	}
}

func (v *validator) require(present bool, at place, field string) {
	if !present {
		v.fail(at, field, "this field is required")
	}
}

// within checks an optional value against 0 and a limit.
func within[T ~int | ~int64](v *validator, at place, field string, value *T, limit T) {
	switch {
	case value == nil:
	case *value < 0:
		v.fail(at, field, "%v is negative", *value)
	case *value > limit:
		v.fail(at, field, "%v is too large; the limit is %v", *value, limit)
	}
}

func among[S ~string](v *validator, at place, field string, value S, allowed ...S) {
	if value != "" && !slices.Contains(allowed, value) {
		v.fail(at, field, "%q is not known%s", value, spec.OneOf(value, allowed))
	}
}

// index checks that each entry of a list has an id of its own, and maps the ids to their entries.
func index[T any](v *validator, list string, entries []T, id func(*T) string) map[string]int {
	found := make(map[string]int, len(entries))
	for i := range entries {
		name := id(&entries[i])
		v.require(name != "", place{list, i}, "id")
		if first, taken := found[name]; taken {
			v.fail(place{list, i}, "id", "%q is also the id of %s[%d]", name, list, first)
		}
		found[name] = i
	}
	return found
}

// refer checks that an id names an entry.
func (v *validator) refer(at place, field, what, id string, ids map[string]int) {
	if _, ok := ids[id]; !ok && v.fault == nil {
		v.fail(at, field, "there is no %s %q%s", what, id, spec.Suggest(id, slices.Sorted(maps.Keys(ids))))
	}
}

func (v *validator) header() {
	t := v.task
	if t.Version != spec.Version {
		v.require(t.Version != 0, top, "version")
		v.fail(top, "version", "this build reads version %d, not %d", spec.Version, t.Version)
	}
	v.require(t.ID != "", top, "id")
	v.require(t.Kind != "", top, "kind")
	among(v, top, "kind", t.Kind, spec.Travel, spec.Shopping)
	if t.MaxCalls != nil && *t.MaxCalls < 1 {
		v.fail(top, "max_calls", "it must be at least 1; leave it out for any number")
	}
}

// The limits on a task's lists, beside those of trips. Rules are few, as each is held against many entries.
const (
	maxProducts = 1_000_000
	maxBundles  = 100_000
	maxRules    = 10_000
)

// counts comes before the checks whose work grows with a list.
func (v *validator) counts() {
	t := v.task
	v.count("legs", len(t.Legs), source.MaxEntries)
	v.count("activities", len(t.Activities), maxActivities)
	v.count("products", len(t.Products), maxProducts)
	v.count("bundles", len(t.Bundles), maxBundles)
	v.count("needs", len(t.Needs), maxRules)
	v.count("coupons", len(t.Coupons), maxRules)
	v.count("shipping", len(t.Shipping), maxRules)
	v.count("exclusive", len(t.Exclusive), maxRules)
	v.count("pricing", len(t.Pricing), maxProducts)
	v.count("limits", len(t.Limits), maxLimits)
	v.count("choose", len(t.Choose), maxRules)
	v.count("matrices", len(t.Matrices), maxRules)
	v.count("objective", len(t.Objective), maxRules)
	v.count("fixed", len(t.Fixed), maxRules)
	v.count("soft", len(t.Soft), maxRules)
}

func (v *validator) domain() {
	foreign := reflect.ValueOf(&v.task.Order).Elem()
	check := v.itinerary
	if v.task.Kind == spec.Shopping {
		foreign = reflect.ValueOf(&v.task.Itinerary).Elem()
		check = v.order
	}
	v.unset(foreign, "a "+string(v.task.Kind)+" task has no such field")
	check()
}

// unset refuses every field of a part of the task.
func (v *validator) unset(part reflect.Value, cause string) {
	for i := range part.NumField() {
		switch field := part.Field(i); {
		case field.IsZero():
		case part.Type().Field(i).Anonymous:
			v.unset(field, cause)
		default:
			v.fail(top, spec.JSONName(part.Type().Field(i)), "%s", cause)
		}
	}
}

func (v *validator) budget() {
	within(v, top, "budget/min", v.task.Budget.Min, spec.MaxTotal)
	within(v, top, "budget/max", v.task.Budget.Max, spec.MaxTotal)
	if v.task.Kind == spec.Travel && v.task.Budget.Min != nil {
		v.fail(top, "budget/min", `a travel budget has only "max"`)
	}
}

func (v *validator) objective() {
	t := v.task
	v.tolerance(top, t.Tolerance)
	seen := map[spec.TermName]bool{}
	for i, term := range t.Objective {
		at := place{"objective", i}
		v.require(term.Sense != "" && term.Name != "", at, string(spec.Minimize))
		among(v, at, "", term.Sense, spec.Minimize, spec.Maximize)
		v.tolerance(at, term.Tolerance)
		if seen[term.Name] {
			v.fail(at, string(term.Sense), "%q is in the objective twice", term.Name)
		}
		seen[term.Name] = true
		v.term(at, term)
	}
}

func (v *validator) term(at place, term spec.Term) {
	t, key := v.task, string(term.Sense)
	switch only := spec.OnlySense(term.Name); {
	case !spec.IsTermOf(t.Kind, term.Name):
		among(v, at, key, term.Name, spec.TermNames(t.Kind)...)
	case only != "" && term.Sense != only:
		v.fail(at, key, "%s can only be %sd", term.Name, only)
	case !t.Allows(term): // only trips have fewer terms than their kind
		v.fail(at, key, "a trip cannot %s %s", term.Sense, term.Name)
	}
	if mode, byMode := term.Name.Mode(); byMode {
		v.require(mode != "", at, key)
	}
	if field, byField := term.Name.Field(); byField && v.fault == nil {
		v.measuredField(at, key, field, "the objective", func(*spec.Product) bool { return true })
	}
	if _, ofLimit := spec.LimitID(term.Name); ofLimit {
		v.limitTerm(at, key, term)
	}
}

func (v *validator) tolerance(at place, t *spec.Tolerance) {
	switch {
	case t == nil:
	case t.Relative < 0 || t.Relative > 1 || math.IsNaN(t.Relative):
		v.fail(at, "tolerance/relative", "%v is not between 0 and 1; write 0.02 for 2%%", t.Relative)
	case t.Absolute < 0 || math.IsInf(t.Absolute, 0) || math.IsNaN(t.Absolute):
		v.fail(at, "tolerance/absolute", "%v is negative or not finite", t.Absolute)
	}
}
