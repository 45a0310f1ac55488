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
		wants = append(wants, want{"limits." + l.ID, w.sentences(w.side(l, model.OnLimitMin, l.Min), w.side(l, model.OnLimitMax, l.Max))})
	}
	return wants
}

// side is empty for one that is open.
func (w *writer) side(l *model.Limit, kind model.ConditionKind, bound *model.Number) string {
	if bound == nil {
		return ""
	}
	c := model.Condition{Kind: kind, Owner: l.ID}
	topic := string(c.ID())
	number := bound.String()
	isMax := kind == model.OnLimitMax
	end := "min"
	if isMax {
		end = "max"
	}
	var clause string
	switch {
	case l.Distinct != "" && isMax && number == "1":
		clause = w.say("limit.alike", w.chosen(l.Of, l.Where), w.field(l.Of, l.Distinct), w.per(l))
	case l.Distinct != "":
		clause = w.say("limit.distinct."+end, w.chosen(l.Of, l.Where), w.count("value", number), w.field(l.Of, l.Distinct), w.per(l))
	case l.Sum == sumOfUnits:
		name := kindName(l.Of)
		things := w.narrowed(w.sayEither(number == "1", "thing."+name, "things."+name), l.Of, l.Where)
		clause = w.vary(topic, "limit.units."+end, things, w.say("tally."+name, number), w.per(l))
	default:
		clause = w.vary(topic, string(kind), w.measure(l), number, w.per(l))
	}
	return w.state(clause, c)
}

func (w *writer) measure(l *model.Limit) string {
	things := w.things(l.Of, l.Where)
	switch {
	case l.Distinct != "":
		return w.say("measure.distinct", w.field(l.Of, l.Distinct), w.chosen(l.Of, l.Where))
	case l.Sum == sumOfUnits:
		return w.say("measure.units", things)
	case l.Sum == sumOfCost && l.Of != "":
		return w.say("measure.cost", things)
	case l.Sum == sumOfMinutes && l.Of == model.Rides && len(l.Where)+len(w.task.Services) == 0:
		return w.say("measure.travel")
	case l.Sum == sumOfMinutes && l.Of != "" && l.Of != model.Lodgings:
		return w.say("measure.minutes", things)
	}
	return w.say("measure.sum", w.field(l.Of, l.Sum), w.chosen(l.Of, l.Where))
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
	countsValues := w.said["measure.distinct"] || w.said["limit.distinct.min"] || w.said["limit.distinct.max"]
	timesTravel := func(l model.Limit) bool {
		return l.Sum == sumOfMinutes && (l.Of == model.Rides || l.Of == model.Services)
	}
	return []string{w.sentences(
		w.sayIf(w.said["measure.sum"], "rule.limits.blank"),
		w.sayIf(countsValues, "rule.limits.no_value"),
		w.sayIf((countsValues || w.said["limit.alike"] || w.said["per.field"]) && w.hasLists, "rule.limits.lists"),
		w.sayIf(len(t.Bundles) > 0, "rule.limits.bundles"),
		w.sayIf(isOrder && w.said["per.field"], "rule.limits.groups"),
		w.sayIf(w.said["measure.cost"] && (t.Party.Size() > 1 || t.Party.Rooms != nil), "rule.limits.cost"),
		w.onceForAll(),
		w.sayIf(slices.ContainsFunc(t.Limits, timesTravel), "rule.limits.minutes"),
		w.sayIf(w.named[fieldOf{model.Rides, minutesField}] && w.said["spread"], "rule.limits.rides"),
		w.sayIf(w.limitsAny(model.Lodgings), "rule.limits.nights"),
		w.sayIf(w.said["per.day"] && (w.limitsAny(model.Services) || w.limitsAny(model.Lodgings)), "rule.limits.days"),
	)}
}

// onceForAll tells a party which sums are not, like costs, for each person.
func (w *writer) onceForAll() string {
	if w.task.Party.Size() == 1 {
		return ""
	}
	var sentences []string
	for _, l := range w.task.Limits {
		if !slices.Contains([]string{"", sumOfUnits, sumOfMinutes, sumOfCost}, l.Sum) {
			sentences = append(sentences, w.say("rule.limits.once", w.field(l.Of, l.Sum), w.say("thing."+kindName(l.Of))))
		}
	}
	slices.Sort(sentences)
	return w.sentences(slices.Compact(sentences)...)
}

func (w *writer) limitsAny(kind model.ThingKind) bool {
	return slices.ContainsFunc(w.task.Limits, func(l model.Limit) bool { return l.Of == kind })
}
