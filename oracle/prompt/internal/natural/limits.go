package natural

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// The words that a limit gives a meaning of its own.
const (
	sumOfUnits   = "units"
	sumOfMinutes = "minutes"
	sumOfCost    = "cost"
	perDay       = "day"
)

func (w *writer) limits() (wants []want) {
	for i := range w.task.Limits {
		l := &w.task.Limits[i]
		if l.Min == nil && l.Max == nil { // only a goal reads it
			continue
		}
		measure, per := w.measure(l), w.per(l)
		wants = append(wants, want{"limits." + l.ID, w.sentences(
			w.ask(model.Condition{Kind: model.OnLimitMin, Owner: l.ID}, measure, ifSet(l.Min, model.Number.String), per),
			w.ask(model.Condition{Kind: model.OnLimitMax, Owner: l.ID}, measure, ifSet(l.Max, model.Number.String), per),
		)})
	}
	return wants
}

func (w *writer) measure(l *model.Limit) string {
	things := w.things(l.Of, l.Where)
	switch {
	case l.Distinct != "":
		return w.say("measure.distinct", w.field(l.Of, l.Distinct), things)
	case l.Sum == sumOfUnits:
		return w.say("measure.units", things)
	case l.Sum == sumOfCost && l.Of != "":
		return w.say("measure.cost", things)
	case l.Sum == sumOfMinutes && l.Of != "" && l.Of != model.Lodgings:
		return w.say("measure.minutes", things)
	}
	return w.say("measure.sum", w.field(l.Of, l.Sum), things)
}

func (w *writer) per(l *model.Limit) string {
	switch {
	case l.Per == "":
		return ""
	case l.Per == perDay && l.Of != "":
		return w.say("per.day")
	}
	return w.say("per.field", w.field(l.Of, l.Per))
}

func (w *writer) limitRules() []string {
	t := w.task
	if len(t.Limits) == 0 {
		return nil
	}
	isOrder := t.Kind == model.Shopping
	hasOffers := len(t.Bundles)+len(t.Pricing)+len(t.Coupons) > 0
	return []string{w.sentences(
		w.sayIf(w.said["measure.sum"] || w.said["measure.distinct"], "rule.limits.blank"),
		w.sayIf((w.said["measure.distinct"] || w.said["per.field"]) && w.hasLists, "rule.limits.lists"),
		w.sayIf(isOrder && hasOffers, "rule.limits.offers"),
		w.sayIf(isOrder && w.said["per.field"], "rule.limits.groups"),
		w.sayIf(w.said["measure.cost"] && (t.Party.Size() > 1 || t.Party.Rooms != nil), "rule.limits.cost"),
		w.sayIf(w.said["measure.minutes"] && (w.limitsAny(model.Rides) || w.limitsAny(model.Services)), "rule.limits.minutes"),
		w.sayIf(w.limitsAny(model.Rides) && w.said["spread"] && w.said["test"], "rule.limits.rides"),
		w.sayIf(w.limitsAny(model.Lodgings), "rule.limits.nights"),
		w.sayIf(w.said["per.day"] && (w.limitsAny(model.Services) || w.limitsAny(model.Lodgings)), "rule.limits.days"),
	)}
}

func (w *writer) limitsAny(kind model.ThingKind) bool {
	return slices.ContainsFunc(w.task.Limits, func(l model.Limit) bool { return l.Of == kind })
}
