package natural

import (
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

func (w *writer) tripFacts() string {
	t := w.task
	if !t.IsTrip() {
		return ""
	}
	return paragraphs(
		w.lodgingTable(),
		w.sayIf(len(t.Lodging) == 0 && t.Days.Count > 1, "none.lodging"),
		tabulate(w, "table.cities", "", t.Cities, w.cityRow),
		tabulate(w, "table.services", model.Services, t.Services, w.serviceRow),
		w.sayIf(len(t.Services) == 0 && len(t.Cities) > 1, "none.services"),
	)
}

func (w *writer) cityRow(c *model.City) row {
	places := slices.Clone(c.Places)
	for _, m := range w.task.Matrices {
		if m.City == c.ID {
			places = append(places, m.Places...)
		}
	}
	slices.Sort(places)
	return row{entries: []entry{
		{"field.any.city", w.cell(c.ID), ""},
		{"column.time_zone", ifSet(c.UTCOffset, timeZone), ""},
		{"column.places", w.commas(each(slices.Compact(places), w.cell)), ""},
	}}
}

func timeZone(offset model.UTCOffset) string {
	if offset < 0 {
		return "UTC" + model.Time(offset).String()
	}
	return "UTC+" + model.Time(offset).String()
}

func (w *writer) lodgingTable() string {
	lodging := w.task.Lodging
	namesPlaces := slices.ContainsFunc(lodging, func(l model.Lodging) bool { return l.Place() != l.ID })
	intro := "table.lodging"
	if !namesPlaces {
		intro = "table.lodging.places"
	}
	return tabulate(w, intro, model.Lodgings, lodging, func(l *model.Lodging) row {
		var where string
		if namesPlaces {
			where = w.cell(l.Place())
		}
		prices := each(l.Prices, func(p model.DayPrice) string {
			return w.say("on_days", w.days(p.Days), ifSet(p.Price, model.Money.String))
		})
		return row{attributes: l.Attributes, entries: []entry{
			{"field.any.id", w.cell(l.ID), ""},
			{"field.lodging.at", where, ""},
			{"field.any.price", l.Price.String(), ""},
			{"column.other_prices", w.semicolons(prices), ""},
			{"column.sleeps", ifSet(l.Capacity, strconv.Itoa), w.say("cell.no_limit")},
			{"column.rooms", fact(w, l.Rooms, strconv.Itoa), w.say("cell.plenty")},
			{"column.min_nights", ifNotZero(l.MinNights, strconv.Itoa), "1"},
			{"column.check_in", ifSet(l.CheckIn, w.window), w.say("cell.any_time")},
		}}
	})
}

func (w *writer) serviceRow(s *model.Service) row {
	var days string
	if s.Days != nil {
		days = w.days(s.Days)
	}
	depart := ifSet(s.Depart, w.clock)
	if s.Every != nil {
		depart = w.say("service.every", depart, w.minutes(*s.Every), ifSet(s.Last, w.clock))
	}
	var fare, seats string
	if len(s.Classes) == 0 {
		fare = w.fareOrFree(s.Fare, s.Capacity)
		seats = fact(w, s.Seats, strconv.Itoa)
	}
	classes := each(s.Classes, func(c model.Class) string {
		return w.say("service.class", w.cell(c.Name), w.fareOrFree(c.Fare, s.Capacity)) + w.sayOf("service.seats", fact(w, c.Seats, strconv.Itoa))
	})
	return row{attributes: s.Attributes, entries: []entry{
		{"field.any.id", w.cell(s.ID), ""},
		{"field.service.number", ifNotZero(s.Number, w.cell), w.cell(s.ID)},
		{"field.service.mode", ifNotZero(s.Mode, w.cell), ""},
		{"column.from", w.cell(s.From), ""},
		{"column.to", w.cell(s.To), ""},
		{"column.days", days, w.say("cell.daily")},
		{"field.service.depart", depart, ""},
		{"field.service.arrive", ifSet(s.Arrive, w.arrival), ""},
		{"column.soonest", ifSet(s.Minutes, w.length), ""},
		{"column.before", ifNotZero(s.Before, w.length), "0"},
		{"column.after", ifNotZero(s.After, w.length), "0"},
		{"field.service.fare", fare, ""},
		{"column.seats", seats, w.sayIf(len(s.Classes) == 0, "cell.plenty")},
		{"column.classes", w.semicolons(classes), ""},
	}}
}

func (w *writer) fareOrFree(fare model.Money, capacity *int) string {
	if fare == 0 {
		return free
	}
	return w.fare(fare, capacity)
}

func (w *writer) arrival(a model.Arrival) string {
	return w.spread(w.clock(a.Min), ifSet(a.Nominal, w.clock), w.clock(a.Max))
}
