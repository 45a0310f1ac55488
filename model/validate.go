package model

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model/internal/source"
)

// Validate reports the first fault of the task, as an *Error.
func (t *Task) Validate() error {
	if t == nil {
		return &Error{Cause: "there is no task"}
	}
	v := &validator{task: t}
	for _, part := range []func(){v.header, v.counts, v.domain, v.budget, v.objective, v.conditions} {
		if part(); v.fault != nil {
			return v.fault
		}
	}
	return nil
}

// validator keeps the first fault.
type validator struct {
	task  *Task
	fault *Error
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
	v.fault = &Error{Cause: fmt.Sprintf(format, args...)}
	if at != top {
		v.fault.Path = Path{at.list, strconv.Itoa(at.index)}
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
		v.fail(at, field, "%q is not known%s", value, oneOf(value, allowed))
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
		v.fail(at, field, "there is no %s %q%s", what, id, suggest(id, slices.Sorted(maps.Keys(ids))))
	}
}

func (v *validator) header() {
	t := v.task
	if t.Version != Version {
		v.require(t.Version != 0, top, "version")
		v.fail(top, "version", "this build reads version %d, not %d", Version, t.Version)
	}
	v.require(t.ID != "", top, "id")
	v.require(t.Kind != "", top, "kind")
	among(v, top, "kind", t.Kind, Travel, Shopping)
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
	v.count("choose", len(t.Choose), maxRules)
	v.count("matrices", len(t.Matrices), maxRules)
	v.count("objective", len(t.Objective), maxRules)
	v.count("fixed", len(t.Fixed), maxRules)
	v.count("soft", len(t.Soft), maxRules)
}

func (v *validator) domain() {
	foreign, check := reflect.ValueOf(&v.task.Order).Elem(), v.itinerary
	if v.task.Kind == Shopping {
		foreign, check = reflect.ValueOf(&v.task.Itinerary).Elem(), v.order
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
			v.fail(top, jsonName(part.Type().Field(i)), "%s", cause)
		}
	}
}

func (v *validator) budget() {
	within(v, top, "budget/min", v.task.Budget.Min, MaxTotal)
	within(v, top, "budget/max", v.task.Budget.Max, MaxTotal)
	if v.task.Kind == Travel && v.task.Budget.Min != nil {
		v.fail(top, "budget/min", `a travel budget has only "max"`)
	}
}

var termNames = map[Kind][]TermName{
	Travel:   {TermCost, TermFinish, TermTravelMinutes, "minutes:MODE", TermReward, TermCount, TermBuffer, TermPenalty},
	Shopping: {TermCost, TermDeliveryDays, TermStores, "sum:FIELD", TermPenalty},
}

func (v *validator) objective() {
	t := v.task
	v.tolerance(top, t.Tolerance)
	seen := map[TermName]bool{}
	for i, term := range t.Objective {
		at, key := place{"objective", i}, string(term.Sense)
		v.require(term.Sense != "" && term.Name != "", at, string(Minimize))
		among(v, at, "", term.Sense, Minimize, Maximize)
		v.tolerance(at, term.Tolerance)
		mode, byMode := term.Name.Mode()
		field, byField := term.Name.Field()
		switch {
		case seen[term.Name]:
			v.fail(at, key, "%q is in the objective twice", term.Name)
		case byMode && t.Kind == Travel:
			v.require(mode != "", at, key)
		case byField && t.Kind == Shopping:
			v.measuredField(at, key, field)
		case term.Name == TermPenalty && term.Sense == Maximize:
			v.fail(at, key, "penalty can only be minimized")
		case term.Name == TermBuffer && term.Sense == Minimize:
			v.fail(at, key, "buffer can only be maximized")
		default:
			among(v, at, key, term.Name, termNames[t.Kind]...)
		}
		seen[term.Name] = true
	}
}

func (v *validator) tolerance(at place, t *Tolerance) {
	switch {
	case t == nil:
	case t.Relative < 0 || t.Relative > 1 || math.IsNaN(t.Relative):
		v.fail(at, "tolerance/relative", "%v is not between 0 and 1; write 0.02 for 2%%", t.Relative)
	case t.Absolute < 0 || math.IsInf(t.Absolute, 0) || math.IsNaN(t.Absolute):
		v.fail(at, "tolerance/absolute", "%v is negative or not finite", t.Absolute)
	}
}

// conditions checks fixed and soft, and that no two conditions share an id.
func (v *validator) conditions() {
	t := v.task
	all := t.Conditions()
	dotted := func(c Condition) bool { return strings.Contains(c.Owner, ".") }
	if len(t.Fixed) == 0 && len(t.Soft) == 0 && !slices.ContainsFunc(all, dotted) {
		return
	}
	byID := make(map[ConditionID]Condition, len(all))
	for _, c := range all {
		if _, taken := byID[c.ID()]; taken {
			v.fail(top, "", "two conditions have the id %q; rename the id with a dot in it", c.ID())
		}
		byID[c.ID()] = c
	}
	ids := slices.Sorted(maps.Keys(byID))
	conceivable := slices.Concat(all, t.conceivableConditions())
	for i, pattern := range t.Fixed {
		if _, isID := byID[ConditionID(pattern)]; !isID && v.fault == nil && !slices.ContainsFunc(conceivable, func(c Condition) bool { return c.matches(pattern) }) {
			v.fail(place{"fixed", i}, "", "%q matches no condition%s", pattern, suggest(ConditionID(pattern), ids))
		}
	}
	var total Number
	for _, id := range slices.Sorted(maps.Keys(t.Soft)) {
		field, weight := "soft/"+string(id), t.Soft[id]
		within(v, top, field, &weight, maxNumber)
		total += weight
		switch c, ok := byID[id]; {
		case v.fault != nil:
			return
		case !ok:
			v.fail(top, field, "there is no such condition%s", suggest(id, ids))
		case c.Kind == OnMinutes || c.Kind == OnCommitment:
			v.fail(top, field, "an activity's minutes and the commitment cannot be soft")
		case t.IsFixed(c):
			v.fail(top, field, "a fixed condition cannot be soft")
		case c.Kind.limitsBuffer() && t.buffersBefore(weight):
			v.fail(top, field, "a buffer is measured against the soft conditions that a plan keeps, so penalty must come before it, and this weight be above 0")
		case total > MaxTotal.Number():
			v.fail(top, field, "the weights add up to more than %v", MaxTotal.Number())
		}
	}
}

func (k ConditionKind) limitsBuffer() bool { return k.isTime() || k == OnAfter }

// buffersBefore reports whether breaking a condition of some weight, just to gain buffer, would pay.
func (t *Task) buffersBefore(weight Number) bool {
	terms := t.Terms()
	at := func(name TermName) int {
		return slices.IndexFunc(terms, func(term Term) bool { return term.Name == name })
	}
	return at(TermBuffer) >= 0 && (weight == 0 || at(TermBuffer) < at(TermPenalty))
}

// conceivableConditions are those that a task of this kind could have. Fixing one that it lacks is no slip: one
// list often serves a whole dataset.
func (t *Task) conceivableConditions() []Condition {
	if t.Kind == Shopping {
		all := []Condition{{Kind: OnBudgetMax}, {Kind: OnBudgetMin}, {Kind: OnNeed}, {Kind: OnWhere}, {Kind: OnExclusive}}
		for _, field := range t.productFields() {
			all = append(all, Condition{Kind: OnWhere, Part: field})
		}
		return all
	}
	all := []Condition{{Kind: OnBudgetMax}, {Kind: OnEndBy}, {Kind: OnCommitment}, {Kind: OnChoose}}
	for _, a := range append([]Activity{{}}, t.Activities...) {
		for _, kind := range []ConditionKind{OnActivity, OnStart, OnFinishBy, OnMinutes, OnAfter, OnDays} {
			all = append(all, Condition{Kind: kind, Owner: a.ID})
		}
	}
	for _, kind := range []ConditionKind{OnDayFrom, OnDayUntil, OnNights, OnCityOrder, OnKeepLodging, OnDaily, OnDailyGap, OnWish, OnWishWhere} {
		all = append(all, Condition{Kind: kind})
	}
	return all
}
