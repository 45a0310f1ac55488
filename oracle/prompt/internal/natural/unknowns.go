package natural

import (
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// unknownSorts gives an unknown's sort by its list and its field. Any other is a detail: an attribute, or the value of a test.
// Each sort has a phrase for relying on it, and one for what it is at its best.
var unknownSorts = map[string]string{
	"legs.minutes":       "minutes",
	"activities.minutes": "minutes",
	"activities.windows": "windows",
	"products.stock":     "supply",
	"products.price":     "price",
	"services.seats":     "supply",
	"lodging.rooms":      "supply",
}

func sortOf(lack model.Lack) string {
	if lack.List == "services" && strings.HasPrefix(lack.Field, "classes.") {
		return "supply"
	}
	if sort, isOwn := unknownSorts[lack.List+"."+lack.Field]; isOwn {
		return sort
	}
	return "detail"
}

func (w *writer) unknownFacts() string {
	return w.sayOf("unknowns", w.commas(each(w.unknowns, func(lack model.Lack) string { return id(w, lack.ID) })))
}

func (w *writer) unknownRules() []string {
	if len(w.unknowns) == 0 {
		return nil
	}
	t := w.task
	sorts := slices.Compact(slices.Sorted(slices.Values(each(w.unknowns, sortOf))))
	isVague := slices.Contains(sorts, "detail") || slices.Contains(sorts, "price")
	ofEachSort := func(group string) []string {
		return each(sorts, func(sort string) string { return w.say(group + sort) })
	}
	return []string{
		w.sentences(
			w.say("rule.unknowns", joined(w.say("join.bans"), ofEachSort("rely."))),
			w.sayIf(isVague && slices.ContainsFunc(t.Objective, w.readsFields), "rule.unknowns.goal"),
			w.sayIf(isVague && len(t.Limits) > 0, "rule.unknowns.limits"),
		),
		w.sentences(
			w.say("rule.unknowns.best", w.semicolons(ofEachSort("best."))),
			w.sayIf(isVague && w.said["column.only"], "rule.unknowns.coupons"),
			w.sayIf(w.said["best.price"], "rule.unknowns.price"),
			w.sayIf(w.said["best.minutes"] && w.said["quota.minutes"], "rule.unknowns.daily"),
		),
	}
}

func (w *writer) readsFields(term model.Term) bool {
	_, isOfField := term.Name.Field()
	_, isOfLimit := w.task.LimitSideOf(term)
	return isOfField || isOfLimit
}
