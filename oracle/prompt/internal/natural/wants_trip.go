package natural

import (
	"strconv"

	"github.com/planoracle/planoracle/model"
)

func (w *writer) tripOpening(days model.Days) string {
	opening := w.say("opening.trip", strconv.Itoa(days.Count))
	if first, isDated := days.Date(1); isDated {
		return w.sentences(opening, w.say("opening.date", days.First, w.weekday(first.Weekday())))
	}
	return opening
}

func (w *writer) tripWants() []want {
	t := w.task
	cities := each(t.Cities, func(c model.City) string { return w.name(c.ID) })
	wants := []want{
		w.askAlone(model.Condition{Kind: model.OnDayFrom}, ifSet(t.Days.From, w.clock)),
		w.askAlone(model.Condition{Kind: model.OnDayUntil}, ifSet(t.Days.Until, w.clock)),
		w.askAlone(model.Condition{Kind: model.OnCityOrder}, w.commas(cities)),
		w.askAlone(model.Condition{Kind: model.OnKeepLodging}),
	}
	for i, c := range t.Cities {
		if c.Nights != nil {
			wants = append(wants, w.askAlone(model.Condition{Kind: model.OnNights, Owner: c.ID}, w.countBounds("night", c.Nights.Min, c.Nights.Max), cities[i]))
		}
	}
	for i := range t.Daily {
		wants = append(wants, w.dailyRule(&t.Daily[i]))
	}
	for i := range t.Wishes {
		wants = append(wants, w.wish(&t.Wishes[i]))
	}
	return wants
}

func (w *writer) dailyRule(r *model.DailyRule) want {
	count := model.Condition{Kind: model.OnDaily, Owner: r.ID}
	tag := w.name(r.Tag)
	gap := w.ask(model.Condition{Kind: model.OnDailyGap, Owner: r.ID}, tag, w.minutes(r.MinGap))
	if !w.isAsked[count] {
		return want{string(count.ID()), gap}
	}
	return want{string(count.ID()), w.sentences(
		w.ask(count, tag, w.quota(r.Quota)),
		w.sayOf("daily.hours", ifSet(r.Hours, w.window)),
		w.sayIf(r.WithRides, "daily.with_rides"),
		w.sayOf("daily.arriving", w.quotaCases(r.Arriving)),
		w.sayOf("daily.leaving", w.quotaCases(r.Leaving)),
		gap,
	)}
}

func (w *writer) quota(q model.Quota) string {
	switch {
	case q == model.Quota{}:
		return w.say("quota.any")
	case q.Min == 0 && q.Minutes == 0 && *q.Max == 0:
		return w.say("quota.none")
	case q.Minutes == 0 && q.Max != nil && *q.Max == q.Min:
		return w.say("quota.exact", w.count("of_them", strconv.Itoa(q.Min)))
	case q.Minutes == 0:
		return w.countBounds("of_them", q.Min, q.Max)
	}
	least := w.say("quota.minutes", w.minutes(q.Minutes))
	if q.Min > 0 {
		least = w.say("quota.either", w.countBounds("of_them", q.Min, nil), least)
	}
	if q.Max == nil {
		return least
	}
	return w.say("quota.max", least, w.countBounds("of_them", 0, q.Max))
}

func (w *writer) quotaCases(cases []model.QuotaCase) string {
	clauses := make([]string, len(cases))
	for k, c := range cases {
		if c.Before != nil {
			clauses[k] = w.sayEither(k == 0, "case.before", "case.else_before", w.clock(*c.Before), w.quota(c.Quota))
		} else {
			clauses[k] = w.sayEither(k == 0, "case.always", "case.else", w.quota(c.Quota))
		}
	}
	return w.semicolons(clauses)
}

func (w *writer) wish(wish *model.Wish) want {
	whole := model.Condition{Kind: model.OnWish, Owner: wish.ID}
	topic := string(whole.ID())
	kind := wish.Kind()
	d := w.demandOf(whole, model.OnWishWhere, kind, wish.Where)

	var clause string
	switch {
	case wish.Some != "":
		things := w.count(string(kind), strconv.Itoa(wish.Least()))
		clause = w.vary(topic, "wish.some", things, w.sayOf("need.tests", w.tests(kind, d.hard)))
		if len(wish.Among) > 0 {
			clause = w.say("wish.among", w.things(kind, wish.Among), clause)
		}
	case len(d.hard) == 0:
		clause = w.say("wish.open", w.things(kind, wish.Among))
	default:
		clause = w.vary(topic, "wish.every", w.things(kind, wish.Among), w.tests(kind, d.hard))
	}
	return want{topic, w.sentences(w.state(clause, d.conditions...), d.preferences)}
}
