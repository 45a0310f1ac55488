package natural

import (
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

func (w *writer) itineraryRules() []string {
	t := w.task
	varies := w.said["spread"]
	hasRides := !w.said["none.legs"]
	isTimedBothWays := func(l model.Leg) bool { return l.BothWays && l.Hours != nil }
	rules := []string{
		w.sentences(w.say("rule.steps_in_turn"), w.sayIf(t.End.At == "", "rule.open_end")),
		w.activityRules(),
		w.sentences(
			w.sayIf(hasRides, "rule.legs"),
			w.sayIf(hasRides && t.Transfers, "rule.transfers"),
			w.sayIf(hasRides && !t.Transfers, "rule.no_transfers"),
			w.sayIf(w.said["column.runs"], "rule.legs.hours"),
			w.sayIf(w.said["leg.every"], "rule.legs.every"),
			w.sayIf(slices.ContainsFunc(t.Legs, isTimedBothWays), "rule.legs.both_ends"),
		),
	}
	if varies && !w.isAsked[model.Condition{Kind: model.OnCommitment}] {
		rules = append(rules, w.state(w.commitmentClause()))
	}
	if t.IsTrip() {
		rules = slices.Concat(rules, w.dayRules(), w.serviceRules(), w.nightRules())
	}
	return append(rules, w.sentences(
		w.say("rule.total.travel"),
		w.sayIf(t.Party.Size() > 1 || w.said["fare.shared"], "rule.per_person"),
		w.sayIf(w.said["fare.shared"], "rule.shared"),
	))
}

func (w *writer) activityRules() string {
	activities := w.task.Activities
	if len(activities) == 0 {
		return ""
	}
	return w.sentences(
		w.say("rule.activities"),
		w.sayIf(w.said["activity.stay"], "rule.activities.stay"),
		w.sayIf(w.said["column.open"] || w.said["column.other_hours"], "rule.activities.open"),
		w.sayIf(slices.ContainsFunc(activities, func(a model.Activity) bool { return a.Optional }), "rule.activities.optional"),
		w.sayIf(w.said[string(model.OnAfter)], "rule.activities.after"),
		w.sayIf(w.said["link.tag"], "rule.activities.after_tag"),
	)
}

func (w *writer) dayRules() []string {
	t := w.task
	hasHours := w.said["column.open"] || w.said["column.other_hours"] || w.said["column.runs"]
	return []string{
		w.sentences(
			w.say("rule.turn", w.clock(t.Days.Span(2).Open)),
			w.sayOf("rule.day_length", ifSet(t.Days.Length, w.minutes)),
			w.sayIf(w.said["column.time_zone"], "rule.time_zones"),
			w.sayIf(hasHours, "rule.hours"),
			w.sayIf(w.said["column.other_hours"], "rule.special_hours"),
			w.sayIf(w.said["column.other_prices"], "rule.special_prices"),
			w.sayIf(w.said["column.closed"], "rule.closed"),
			w.sayIf((t.Days.From != nil || t.Days.Until != nil) && len(t.Services) > 0, "rule.out_hours"),
		),
		w.sentences(
			w.sayIf(w.said[string(model.OnDaily)] && len(t.Services) > 0, "rule.daily.parts"),
			w.sayIf(w.said["daily.arriving"] || w.said["daily.leaving"], "rule.daily.cases"),
		),
	}
}

func (w *writer) serviceRules() []string {
	t := w.task
	if len(t.Services) == 0 {
		return nil
	}
	isTested := w.named[fieldOf{model.Services, arriveField}] || w.named[fieldOf{model.Services, minutesField}]
	return []string{w.sentences(
		w.say("rule.services"),
		w.sayIf(w.said["column.seats"] || w.said["service.seats"], "rule.services.seats"),
		w.sayIf(w.said["service.every"], "rule.services.every"),
		w.sayIf(w.said["column.before"] || w.said["column.after"], "rule.services.stations"),
		w.sayOf("rule.services.change", ifNotZero(t.MinChange, w.minutes)),
		w.say("rule.services.overnight"),
		w.sayIf(isTested, "rule.services.tests"),
	)}
}

func (w *writer) nightRules() []string {
	t := w.task
	rules := []string{w.sayIf(t.Days.Count > 1, "rule.nights")}
	if len(t.Lodging) == 0 {
		return rules
	}
	return append(rules, w.sentences(
		w.sayIf(w.said["column.sleeps"], "rule.rooms.enough"),
		w.sayIf(!w.said["column.sleeps"] && t.Party.Size() > 1, "rule.rooms.any_size"),
		w.sayOf("rule.rooms.least", ifSet(t.Party.Rooms, func(rooms int) string { return w.count("room", strconv.Itoa(rooms)) })),
		w.sayIf(w.said["column.rooms"], "rule.rooms.free"),
		w.sayIf(w.said["column.min_nights"] || w.said["column.check_in"], "rule.stay"),
		w.sayIf(w.said["column.check_in"], "rule.check_in"),
		w.say("rule.stops"),
	))
}
