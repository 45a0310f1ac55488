package validate

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// The limits of a trip.
const (
	maxCities   = 200
	maxServices = 20_000
	maxLodgings = 2000
	maxDayHours = 1000 * spec.Hour
	// maxOffset leaves room to put a city on the other side of the date line.
	maxOffset = spec.UTCOffset(24 * spec.Hour)
)

// noTrip refuses the fields that only a trip has.
func (v *validator) noTrip() {
	const cause = `only a trip has this field; give the task "days"`
	t := v.task
	v.unset(reflect.ValueOf(&t.Trip).Elem(), cause)
	if t.Party.Rooms != nil {
		v.fail(top, "party/rooms", cause)
	}
	for i := range t.Activities {
		a, at := &t.Activities[i], (place{"activities", i})
		switch {
		case a.Days != nil:
			v.fail(at, "days", cause)
		case a.Closed != nil:
			v.fail(at, "closed", cause)
		case a.Hours != nil:
			v.fail(at, "hours", `only a trip has hours that differ by day; write "windows"`)
		}
	}
}

// trip is given the places that start, end, legs, matrices and activities name.
func (v *validator) trip(places, modes, tags spellings) {
	t := v.task
	v.calendar()
	if v.fault != nil {
		return
	}
	v.require(t.End.At != "", top, "end/at")
	v.afterTurn(top, "end/by", t.End.By)
	v.cities(places)
	v.services(places, modes)
	v.lodgings(places)
	for i := range t.Activities {
		a, at := &t.Activities[i], place{"activities", i}
		if a.Places == nil {
			v.placedByID(at, a.At, a.ID, places)
		}
		v.dayHours(at, a.Hours)
		v.dayNames(at, "days", a.Days)
		v.dayNames(at, "closed", a.Closed)
		if a.Days == nil { // else it may be meant for the first morning
			v.afterTurn(at, "start", a.Start)
			v.afterTurn(at, "finish_by", a.FinishBy)
		}
		for k, link := range a.After {
			if link.MinGap > 0 {
				v.fail(at, fmt.Sprint("after/", k, "/min_gap"), "in a trip a link gives only the order; for a gap, use a daily rule")
			}
		}
	}
	v.geography()
	v.dailyRules(tags)
	v.wishes()
}

func (v *validator) calendar() {
	d := v.task.Days
	positive(v, top, "days/count", &d.Count, spec.MaxDays)
	if _, ok := d.Date(1); !ok && d.First != "" {
		v.fail(top, "days/first", "expected a date such as 2025-11-16, found %q", d.First)
	}
	within(v, top, "days/length", d.Length, maxDayHours)
	if d.Period() < 24*spec.Hour {
		v.fail(top, "days/length", "a day lasts at least 1440 minutes, not %v", d.Period())
	}
	within(v, top, "days/turn", d.Turn, spec.Time(12*spec.Hour))
	span := d.Span(2)
	for _, hour := range []struct {
		field string
		time  *spec.Time
	}{{"days/from", d.From}, {"days/until", d.Until}} {
		within(v, top, hour.field, hour.time, spec.Time(spec.MaxDuration))
		if spec.OrZero(hour.time) > span.Close {
			v.fail(top, hour.field, "%v is after the day's turn at %v; set days.turn later", *hour.time, span.Close)
		}
	}
	if d.Until != nil && *d.Until < max(span.Open, spec.OrZero(d.From)) {
		v.fail(top, "days/until", "%v is before the day begins; for the next morning write %v", *d.Until, d.Until.Add(d.Period()))
	}
}

// afterTurn refuses a time in the small hours, which on a day's clock is before the day begins.
func (v *validator) afterTurn(at place, field string, t *spec.Time) {
	if days := v.task.Days; t != nil && *t < days.Span(2).Open && (days.Count > 1 || *t < v.task.Start.Time) {
		v.fail(at, field, "%v is before the day begins; for the next morning write %v", *t, t.Add(days.Period()))
	}
}

func (v *validator) dayNames(at place, field string, names []spec.Day) {
	for k, name := range names {
		number, isNumber := spec.NumberOfDay(name)
		_, isWeekday := spec.WeekdayOf(name)
		_, err := time.Parse(time.DateOnly, strings.TrimSpace(string(name)))
		switch field := fmt.Sprint(field, "/", k); {
		case isNumber && (number < 1 || number > spec.MaxDays+1):
			v.fail(at, field, "days are numbered from 1 to %d, not %d", spec.MaxDays, number)
		case isNumber:
		case !isWeekday && err != nil:
			v.fail(at, field, "expected a day's number, a date such as 2025-11-16, or a weekday such as monday, found %q", name)
		case v.task.Days.First == "":
			v.fail(at, field, "%q needs the date of the first day, in days.first", name)
		}
	}
}

func (v *validator) dayHours(at place, entries []spec.DayHours) {
	for k, hours := range entries {
		prefix := fmt.Sprint("hours/", k, "/")
		v.require(len(hours.Days) > 0, at, prefix+"days")
		v.dayNames(at, prefix+"days", hours.Days)
		v.require(hours.Windows != nil, at, prefix+"windows")
		v.windows(at, prefix+"windows", hours.Windows)
	}
}

func (v *validator) dayPrices(at place, entries []spec.DayPrice) {
	for k, p := range entries {
		prefix := fmt.Sprint("prices/", k, "/")
		v.require(len(p.Days) > 0, at, prefix+"days")
		v.dayNames(at, prefix+"days", p.Days)
		v.require(p.Price != nil, at, prefix+"price")
		v.price(at, prefix+"price", p.Price)
	}
}

// dailyWindow checks hours that recur every day.
func (v *validator) dailyWindow(at place, field string, w *spec.Window) {
	if w == nil {
		return
	}
	period := spec.Time(v.task.Days.Period())
	switch {
	case w.Open < 0 || w.Close < 0:
		v.fail(at, field, "a time is negative")
	case w.Close == 0 && w.Open == 0:
		v.fail(at, field, "00:00 to 00:00 could be all day or no time; for all day write 24:00")
	case w.Open > period || w.Close > 2*period:
		v.fail(at, field, "in a trip, hours recur every day: they open by %v and close by %v", period, 2*period)
	}
}

func (v *validator) count(list string, count, limit int) {
	if count > limit {
		v.fail(top, list, "there are %d; the limit is %d", count, limit)
	}
}

func (v *validator) cities(places spellings) {
	t := v.task
	v.count("cities", len(t.Cities), maxCities)
	index(v, "cities", t.Cities, func(c *spec.City) string { return c.ID })
	among(v, top, "city_order", t.CityOrder, spec.FreeOrder, spec.GivenOrder)
	for i, city := range t.Cities {
		at := place{"cities", i}
		for k, name := range city.Places {
			v.require(name != "", at, fmt.Sprint("places/", k))
			places.add(v, at, "places", name)
		}
		if offset := spec.OrZero(city.UTCOffset); max(offset, -offset) > maxOffset {
			v.fail(at, "utc_offset", "an offset is at most 24 hours")
		}
		if (city.UTCOffset == nil) != (t.Cities[0].UTCOffset == nil) {
			v.fail(at, "utc_offset", "give every city an offset, or none")
		}
		if city.Nights != nil {
			v.countRange(at, "nights/", city.Nights.Min, city.Nights.Max, spec.MaxCount)
		}
	}
}

func (v *validator) countRange(at place, prefix string, least int, most *int, limit int) {
	within(v, at, prefix+"min", &least, limit)
	within(v, at, prefix+"max", most, limit)
	if most != nil && *most < least {
		v.fail(at, prefix+"max", "%d is less than min, %d", *most, least)
	}
}

func (v *validator) services(places, modes spellings) {
	t := v.task
	v.count("services", len(t.Services), maxServices)
	within(v, top, "min_change", &t.MinChange, maxDayHours)
	index(v, "services", t.Services, func(s *spec.Service) string { return s.ID })
	for i := range t.Services {
		if v.fault != nil {
			return
		}
		v.service(place{"services", i}, &t.Services[i], places, modes)
	}
}

func (v *validator) service(at place, s *spec.Service, places, modes spellings) {
	t := v.task
	v.require(s.From != "", at, "from")
	v.require(s.To != "", at, "to")
	v.require(s.Depart != nil, at, "depart")
	v.require(s.Arrive != nil, at, "arrive")
	places.add(v, at, "from", s.From)
	places.add(v, at, "to", s.To)
	modes.add(v, at, "mode", s.Mode)
	v.dayNames(at, "days", s.Days)
	within(v, at, "depart", s.Depart, spec.Time(2*t.Days.Period()))
	within(v, at, "minutes", s.Minutes, maxDayHours)
	v.frequency(at, s)
	positive(v, at, "capacity", s.Capacity, spec.MaxCount)
	within(v, at, "before", &s.Before, t.Days.Period())
	within(v, at, "after", &s.After, t.Days.Period())
	if s.Arrive != nil {
		for _, arrival := range []*spec.Time{&s.Arrive.Min, s.Arrive.Nominal, &s.Arrive.Max} {
			within(v, at, "arrive", arrival, spec.Time(maxDayHours))
		}
	}
	if len(s.Classes) > 0 && (s.Fare != 0 || s.Seats != nil) {
		v.fail(at, "classes", "a service with classes has its fare and seats in them")
	}
	v.tickets(at, s)
}

// frequency checks a service that departs several times a day.
func (v *validator) frequency(at place, s *spec.Service) {
	if s.Every == nil && s.Last == nil || v.fault != nil {
		return
	}
	period := v.task.Days.Period()
	v.require(s.Every != nil, at, "every")
	v.require(s.Last != nil, at, "last")
	within(v, at, "every", s.Every, period)
	within(v, at, "last", s.Last, spec.Time(2*period))
	switch {
	case v.fault != nil:
	case *s.Every == 0:
		v.fail(at, "every", "it must be above 0")
	case *s.Last < *s.Depart:
		v.fail(at, "last", "%v is before the first departure; for the next morning write %v", *s.Last, s.Last.Add(period))
	case s.Last.Sub(*s.Depart) >= period:
		v.fail(at, "last", "%v is a whole day after the first departure, or more; the next day's runs begin there", *s.Last)
	case len(spec.Departures(s)) > spec.MaxDepartures:
		v.fail(at, "every", "there are more than %d departures a day", spec.MaxDepartures)
	}
}

func (v *validator) tickets(at place, s *spec.Service) {
	seen := map[string]bool{}
	for k, class := range s.Tickets() {
		prefix := ""
		if len(s.Classes) > 0 {
			prefix = fmt.Sprint("classes/", k, "/")
			v.require(class.Name != "", at, prefix+"class")
		}
		if seen[spec.Fold(class.Name)] {
			v.fail(at, prefix+"class", "%q is listed twice", class.Name)
		}
		seen[spec.Fold(class.Name)] = true
		v.price(at, prefix+"fare", &class.Fare)
		within(v, at, prefix+"seats", new(class.Seats.Or(0)), spec.MaxCount)
	}
}

func (v *validator) lodgings(places spellings) {
	t := v.task
	v.count("lodging", len(t.Lodging), maxLodgings)
	index(v, "lodging", t.Lodging, func(l *spec.Lodging) string { return l.ID })
	for i := range t.Lodging {
		places.add(v, place{"lodging", i}, "at", t.Lodging[i].At)
	}
	for i := range t.Lodging {
		l, at := &t.Lodging[i], place{"lodging", i}
		v.placedByID(at, l.At, l.ID, places)
		v.price(at, "price", &l.Price)
		v.dayPrices(at, l.Prices)
		positive(v, at, "capacity", l.Capacity, spec.MaxCount)
		within(v, at, "rooms", new(l.Rooms.Or(0)), spec.MaxCount)
		within(v, at, "min_nights", &l.MinNights, spec.MaxCount)
		v.dailyWindow(at, "check_in", l.CheckIn)
	}
}

// placedByID checks that what has no "at" has a place for its id.
func (v *validator) placedByID(at place, stated, id string, places spellings) {
	if stated == "" && v.fault == nil && places[spec.Fold(id)].name != id {
		v.fail(at, "id", `without "at", the id names the place, and there is no place %q%s`, id, spec.Suggest(id, places.names()))
	}
}

// geography checks that each place is in one city, that legs stay within it, and that services take some time.
func (v *validator) geography() {
	t := v.task
	cities := map[string]int{}
	t.EachCityPlace(func(city int, name string, list string, index int) {
		if other, taken := cities[name]; taken && other != city {
			v.fail(place{list, index}, "places", "%q is also in %q", name, t.Cities[other].ID)
		}
		cities[name] = city
	})
	locate := func(at place, field, name string) int {
		city, known := cities[name]
		if !known && len(t.Cities) > 0 && v.fault == nil {
			v.fail(at, field, "%q is in no city; add it to a city's places%s", name, spec.Suggest(name, slices.Sorted(maps.Keys(cities))))
		}
		return city
	}
	join := func(at place, field, from, to string) {
		if locate(at, cmp.Or(field, "from"), from) != locate(at, cmp.Or(field, "to"), to) {
			v.fail(at, field, "%q and %q are in different cities, which only a service can join", from, to)
		}
	}
	locate(top, "start/at", t.Start.At)
	locate(top, "end/at", t.End.At)
	for i, leg := range t.Legs {
		join(place{"legs", i}, "", leg.From, leg.To)
	}
	for i, m := range t.Matrices {
		for _, name := range m.Places {
			join(place{"matrices", i}, "places", m.Places[0], name)
		}
	}
	for i := range t.Activities {
		for _, a := range t.Activities[i].AtEachPlace() {
			locate(place{"activities", i}, "at", cmp.Or(a.At, a.ID))
		}
	}
	for i := range t.Lodging {
		locate(place{"lodging", i}, "at", t.Lodging[i].Place())
	}
	atlas := t.Atlas()
	for i := range t.Services {
		if v.fault != nil {
			return
		}
		s, at := &t.Services[i], place{"services", i}
		locate(at, "from", s.From)
		locate(at, "to", s.To)
		v.arrival(at, s, atlas)
	}
}

func (v *validator) arrival(at place, s *spec.Service, atlas *spec.Atlas) {
	length := spec.LengthOf(atlas, s)
	period := v.task.Days.Period()
	gained := spec.OffsetAt(atlas, s.From) - spec.OffsetAt(atlas, s.To)
	switch _, stated := length.Under(v.task.Commitment); {
	case s.Minutes == nil && s.Arrive.Min.Add(gained) == *s.Depart:
		v.fail(at, "arrive", "it arrives as it departs; for the next day write %v", s.Arrive.Min.Add(period))
	case s.Arrive.Max < s.Arrive.Min && length.Max-length.Min > 12*spec.Hour:
		v.fail(at, "arrive/max", "%v is before min, %v", s.Arrive.Max, s.Arrive.Min)
	case length.Nominal != nil && *length.Nominal > length.Max:
		v.fail(at, "arrive/nominal", "%v is not between %v and %v", *s.Arrive.Nominal, s.Arrive.Min, s.Arrive.Max)
	case !stated:
		v.fail(at, "arrive", nominalUnstated)
	case s.Minutes != nil && (*s.Minutes == 0 || (s.Depart.Add(*s.Minutes-gained).Sub(s.Arrive.Min))%period != 0):
		v.fail(at, "minutes", "%v minutes after %v, the clock at %q does not read %v", *s.Minutes, *s.Depart, s.To, s.Arrive.Min)
	case s.Minutes == nil && gained > 12*spec.Hour && length.Min > period && spec.Duration(s.Arrive.Min) < period:
		v.fail(at, "arrive", `across the date line this could take %v minutes or %v; state which, in "minutes"`, length.Min-period, length.Min)
	}
	for _, run := range atlas.Runs(s) {
		if days := v.task.Days; run.Arrival(spec.Robust).Add(s.After) < days.Midnight(run.Day)+days.Span(run.Day).Open {
			v.fail(at, "arrive", "it arrives on the day before it departs, which would add a night to the trip; "+
				"to keep one calendar, give %q an offset 24 hours greater, or its origin one 24 hours less", spec.CityAt(atlas, s.To).ID)
		}
	}
}
