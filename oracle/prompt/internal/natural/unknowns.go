package natural

import (
	"cmp"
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
	"products.stock":     "stock",
	"products.price":     "price",
	"services.seats":     "seats",
	"lodging.rooms":      "rooms",
}

func sortOf(lack model.Lack) string {
	if lack.List == "services" && strings.HasPrefix(lack.Field, "classes.") {
		return "seats"
	}
	if sort, isOwn := unknownSorts[lack.List+"."+lack.Field]; isOwn {
		return sort
	}
	return "detail"
}

func (w *writer) unknownFacts() string {
	if len(w.unknowns) == 0 {
		return ""
	}
	ids := w.commas(each(w.unknowns, func(lack model.Lack) string { return id(w, lack.ID) }))
	return w.sentences(w.say("unknowns", ids), w.sayIf(w.hasVagueLegID(), "unknowns.legs"))
}

// hasVagueLegID holds if the id of an unknown names only the ends of its leg, and another leg joins them too.
func (w *writer) hasVagueLegID() bool {
	if w.task.Kind != model.Travel {
		return false
	}
	ends := func(l model.Leg) [2]string { return [2]string{min(l.From, l.To), max(l.From, l.To)} }
	joining := map[[2]string]int{}
	for _, l := range w.task.WithLegsListed().Legs {
		joining[ends(l)]++
	}
	return slices.ContainsFunc(w.unknowns, func(lack model.Lack) bool {
		if lack.List != lists[model.Rides] {
			return false
		}
		leg := w.task.Legs[lack.Index]
		return leg.ID == "" && joining[ends(leg)] > 1
	})
}

func (w *writer) unknownRules() []string {
	if len(w.unknowns) == 0 {
		return nil
	}
	t := w.task
	sorts := slices.Compact(slices.Sorted(slices.Values(each(w.unknowns, sortOf))))
	lacksPrice := slices.Contains(sorts, "price")
	isVague := slices.Contains(sorts, "detail") || lacksPrice
	hasThresholds := w.said["column.threshold"] || w.hasStoreThresholds() || t.Budget.Min != nil
	blursCoupon := slices.ContainsFunc(t.Coupons, func(c model.Coupon) bool { return w.testsUnknown("", c.Where) })
	ofEachSort := func(group string) []string {
		return each(sorts, func(sort string) string { return w.say(group + sort) })
	}
	return []string{
		w.sentences(
			w.say("rule.unknowns", joined(w.say("join.bans"), ofEachSort("rely."))),
			w.sayIf(isVague && slices.ContainsFunc(t.Objective, w.readsFields), "rule.unknowns.goal"),
			w.unknownsInLimits(),
			w.sayIf(blursCoupon, "rule.unknowns.coupons"),
		),
		w.sentences(
			w.say("rule.unknowns.best", w.semicolons(ofEachSort("best."))),
			w.sayIf(blursCoupon, "rule.unknowns.qualify"),
			w.sayIf(lacksPrice && hasThresholds, "rule.unknowns.price"),
			w.sayIf(lacksPrice && len(t.Coupons) > 0 && t.Budget != (model.Budget{}), "rule.unknowns.budget"),
			w.sayIf(w.said["best.minutes"] && w.said["quota.minutes"], "rule.unknowns.daily"),
		),
	}
}

func (w *writer) unknownsInLimits() string {
	var inMin, inMax, inTests, inGroups bool
	for _, l := range w.task.Limits {
		if l.Min == nil && l.Max == nil { // only a goal reads it
			continue
		}
		isMeasured := w.isUnknown(l.Of, cmp.Or(l.Distinct, l.Sum))
		inMin = inMin || isMeasured && l.Min != nil
		inMax = inMax || isMeasured && l.Max != nil
		inTests = inTests || w.testsUnknown(l.Of, l.Where)
		inGroups = inGroups || w.isUnknown(l.Of, l.Per)
	}
	return w.sentences(
		w.sayIf(inMin, "rule.unknowns.min"),
		w.sayIf(inMax, "rule.unknowns.max"),
		w.sayIf(inTests, "rule.unknowns.counted"),
		w.sayIf(inGroups, "rule.unknowns.group"),
	)
}

func (w *writer) testsUnknown(kind model.ThingKind, where model.Where) bool {
	for field, test := range where {
		if w.isUnknown(kind, field) || slices.ContainsFunc(test.Any, func(choice model.Where) bool { return w.testsUnknown(kind, choice) }) {
			return true
		}
	}
	return false
}

// lists gives the task's list of each kind of thing.
var lists = map[model.ThingKind]string{
	"": "products", model.Activities: "activities", model.Rides: "legs", model.Services: "services", model.Lodgings: "lodging",
}

// isUnknown holds if some thing of the kind has an unknown in the field, or in the object that the field is part of.
func (w *writer) isUnknown(kind model.ThingKind, field string) bool {
	outermost := func(path string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(path, "attributes."), ".")
		return name
	}
	return slices.ContainsFunc(w.unknowns, func(lack model.Lack) bool {
		return lack.List == lists[kind] && outermost(lack.Field) == outermost(field)
	})
}

func (w *writer) readsFields(term model.Term) bool {
	_, isOfField := term.Name.Field()
	_, isOfLimit := w.task.LimitSideOf(term)
	return isOfField || isOfLimit
}
