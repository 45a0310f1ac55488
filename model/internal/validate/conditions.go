package validate

import (
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// conditions checks fixed and soft, and that no two conditions share an id.
func (v *validator) conditions() {
	t := v.task
	all := t.Conditions()
	dotted := func(c spec.Condition) bool { return strings.Contains(c.Owner, ".") }
	if len(t.Fixed) == 0 && len(t.Soft) == 0 && !slices.ContainsFunc(all, dotted) {
		return
	}
	byID := make(map[spec.ConditionID]spec.Condition, len(all))
	for _, c := range all {
		if _, taken := byID[c.ID()]; taken {
			v.fail(top, "", "two conditions have the id %q; rename the id with a dot in it", c.ID())
		}
		byID[c.ID()] = c
	}
	v.fixed(slices.Concat(all, t.ConceivableConditions()), byID)
	v.soft(byID)
}

func (v *validator) fixed(conceivable []spec.Condition, byID map[spec.ConditionID]spec.Condition) {
	for i, pattern := range v.task.Fixed {
		id := spec.ConditionID(pattern)
		if _, isID := byID[id]; isID || v.fault != nil {
			continue
		}
		matches := func(c spec.Condition) bool { return spec.MatchesPattern(c, pattern) }
		if !slices.ContainsFunc(conceivable, matches) {
			v.fail(place{"fixed", i}, "", "%q matches no condition%s", pattern, spec.Suggest(id, slices.Sorted(maps.Keys(byID))))
		}
	}
}

func (v *validator) soft(byID map[spec.ConditionID]spec.Condition) {
	t := v.task
	var total spec.Number
	for _, id := range slices.Sorted(maps.Keys(t.Soft)) {
		field, weight := "soft/"+string(id), t.Soft[id]
		within(v, top, field, &weight, spec.MaxNumber)
		total += weight
		switch c, ok := byID[id]; {
		case v.fault != nil:
			return
		case !ok:
			v.fail(top, field, "there is no such condition%s", spec.Suggest(id, slices.Sorted(maps.Keys(byID))))
		case spec.WhyNeverSoft(c.Kind) != "":
			v.fail(top, field, "%s", spec.WhyNeverSoft(c.Kind))
		case t.IsFixed(c):
			v.fail(top, field, "a fixed condition cannot be soft")
		case spec.IsAboutTime(c.Kind) && breaksForBuffer(t, weight):
			v.fail(top, field, "a buffer is measured against the soft conditions that a plan keeps, so penalty must come before it, and this weight be above 0")
		case total > spec.MaxTotal.Number():
			v.fail(top, field, "the weights add up to more than %v", spec.MaxTotal.Number())
		}
	}
}

// breaksForBuffer reports whether breaking a condition of some weight, just to gain buffer, would pay.
func breaksForBuffer(t *spec.Task, weight spec.Number) bool {
	terms := t.Terms()
	at := func(name spec.TermName) int {
		return slices.IndexFunc(terms, func(term spec.Term) bool { return term.Name == name })
	}
	return at(spec.TermBuffer) >= 0 && (weight == 0 || at(spec.TermBuffer) < at(spec.TermPenalty))
}
