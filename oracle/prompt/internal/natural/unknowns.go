package natural

import (
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// unknownSorts gives the key of what an unknown is at its best, by its list and its field. Any other is an attribute or a test.
var unknownSorts = map[string]string{
	"legs.minutes":       "best.minutes",
	"activities.minutes": "best.minutes",
	"activities.windows": "best.windows",
	"products.stock":     "best.supply",
	"products.price":     "best.price",
	"services.seats":     "best.supply",
	"lodging.rooms":      "best.supply",
}

func sortOf(lack model.Lack) string {
	if lack.List == "services" && strings.HasPrefix(lack.Field, "classes.") {
		return "best.supply"
	}
	if key, isOwn := unknownSorts[lack.List+"."+lack.Field]; isOwn {
		return key
	}
	return "best.detail"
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
	isVague := slices.Contains(sorts, "best.detail") || slices.Contains(sorts, "best.price")
	return []string{
		w.sentences(
			w.say("rule.unknowns"),
			w.sayIf(isVague && len(t.Objective) > 0 && (t.Kind == model.Shopping || len(t.Limits) > 0), "rule.unknowns.goal"),
			w.sayIf(isVague && len(t.Limits) > 0, "rule.unknowns.limits"),
		),
		w.sentences(
			w.say("rule.unknowns.best", w.semicolons(each(sorts, func(key string) string { return w.say(key) }))),
			w.sayIf(isVague && w.said["column.only"], "rule.unknowns.coupons"),
			w.sayIf(w.said["best.price"], "rule.unknowns.price"),
			w.sayIf(w.said["best.minutes"] && w.said["quota.minutes"], "rule.unknowns.daily"),
		),
	}
}
