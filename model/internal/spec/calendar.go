package spec

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Days is a trip's calendar. Days are numbered from 1, and night n follows day n.
type Days struct {
	Count int `json:"count"`
	// First is the date of day 1, such as 2025-11-16. Without it, days have only numbers.
	First string `json:"first,omitzero"`
	// From and Until are the hours in which to be out.
	From  *Time `json:"from,omitempty"`
	Until *Time `json:"until,omitempty"`
	// Turn is when a night is counted and the next day begins: 03:00, if nil.
	Turn *Time `json:"turn,omitempty"`
	// Length is 24 hours, if nil.
	Length *Duration `json:"length,omitempty"`
}

// Period is the time from one midnight to the next.
func (d *Days) Period() Duration { return cmp.Or(OrZero(d.Length), 24*Hour) }

func orElse[T any](p *T, fallback T) *T {
	if p == nil {
		return &fallback
	}
	return p
}

// Midnight is when a day's clock reads 00:00, counted from the first midnight.
func (d *Days) Midnight(day int) Time { return Time(Duration(day-1) * d.Period()) }

// Span is a day from turn to turn, on its own clock. The first day begins at midnight.
func (d *Days) Span(day int) Window {
	turn := *orElse(d.Turn, Time(3*Hour))
	if day == 1 {
		return Window{0, turn.Add(d.Period())}
	}
	return Window{turn, turn.Add(d.Period())}
}

// DayOf is the day in whose span a moment lies, counted from the first midnight. A turn is in the day that it begins.
func (d *Days) DayOf(moment Time) int {
	return 1 + int(max(0, moment.Sub(d.Span(2).Open))/d.Period())
}

// Date is the date of a day. It is not ok if the calendar has no dates.
func (d *Days) Date(day int) (date time.Time, ok bool) {
	first, err := time.Parse(time.DateOnly, d.First)
	return first.AddDate(0, 0, day-1), err == nil
}

// Among reports whether one of the names fits the day.
func (d *Days) Among(names []Day, day int) bool {
	if len(names) == 0 {
		return false
	}
	date, dated := d.Date(day)
	return slices.ContainsFunc(names, func(name Day) bool {
		if number, ok := NumberOfDay(name); ok {
			return number == day
		}
		if weekday, ok := WeekdayOf(name); ok {
			return dated && weekday == date.Weekday()
		}
		return dated && strings.TrimSpace(string(name)) == date.Format(time.DateOnly)
	})
}

// Recur lays windows that open every day, but for the closed ones, onto one day's clock. It gives the parts that are
// within that day's span. A window that closes before it opens closes on the next day, and windows that meet are one.
func (d *Days) Recur(windows []Window, closed []Day, day int) []Window {
	return d.recur(func(int) []Window { return windows }, closed, day)
}

func (d *Days) recur(windowsOn func(day int) []Window, closed []Day, day int) []Window {
	span, found := d.Span(day), []Window{}
	for opening := day - 2; opening <= day+1; opening++ {
		if d.Among(closed, opening) {
			continue
		}
		shift := Duration(opening-day) * d.Period()
		for _, w := range windowsOn(opening) {
			if w.Close < w.Open {
				w.Close = w.Close.Add(d.Period())
			}
			w = (Window{max(span.Open, w.Open.Add(shift)), min(span.Close, w.Close.Add(shift))})
			if w.Open <= w.Close {
				found = append(found, w)
			}
		}
	}
	slices.SortFunc(found, func(a, b Window) int { return cmp.Compare(a.Open, b.Open) })
	joined := found[:min(1, len(found))]
	for _, w := range found[len(joined):] {
		if last := &joined[len(joined)-1]; w.Open <= last.Close {
			last.Close = max(last.Close, w.Close)
		} else {
			joined = append(joined, w)
		}
	}
	return joined
}

// Opening gives the windows of an activity on one day's clock, within that day's span. Unknown windows give none,
// but on a day that its Hours name.
func (d *Days) Opening(a *Activity, day int) []Window {
	_, named := d.windowsOn(a, day)
	switch {
	case d.Among(a.Closed, day), !named && a.Windows.IsUnknown():
		return nil
	case !named && a.Windows == nil:
		return []Window{d.Span(day)}
	}
	return d.recur(func(opening int) []Window {
		windows, _ := d.windowsOn(a, opening)
		return windows
	}, a.Closed, day)
}

// windowsOn gives those that open on a day, and whether the activity's Hours name it.
func (d *Days) windowsOn(a *Activity, day int) (windows []Window, named bool) {
	for _, hours := range a.Hours {
		if d.Among(hours.Days, day) {
			return hours.Windows, true
		}
	}
	return a.Windows.Or(nil), false
}

// DayHours are an activity's windows on some days.
type DayHours struct {
	Days    []Day    `json:"days"`
	Windows []Window `json:"windows"`
}

// DayPrice is that of a room on the nights after some days.
type DayPrice struct {
	Days  []Day  `json:"days"`
	Price *Money `json:"price"`
}

// Night is a lodging with the Price of the night after a day. It is the lodging itself, unless its Prices name the day.
func (d *Days) Night(l *Lodging, day int) *Lodging {
	for _, p := range l.Prices {
		if d.Among(p.Days, day) {
			tonight := *l
			tonight.Price = OrZero(p.Price)
			return &tonight
		}
	}
	return l
}

// Day names days of a trip: one by its number or its date, or all that fall on a weekday.
type Day string

// DayNumber names a day by its number.
func DayNumber(n int) Day { return Day(strconv.Itoa(n)) }

// NumberOfDay reads a day that is named by its number.
func NumberOfDay(d Day) (n int, ok bool) {
	if len(d) > len("1000000") || strings.Trim(string(d), "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.Atoi(string(d))
	return n, err == nil
}

// WeekdayOf reads an English name, whole or by its first three letters.
func WeekdayOf(d Day) (weekday time.Weekday, ok bool) {
	name := strings.TrimSpace(string(d))
	for weekday = range time.Saturday + 1 {
		if whole := weekday.String(); strings.EqualFold(name, whole) || strings.EqualFold(name, whole[:3]) {
			return weekday, true
		}
	}
	return 0, false
}

// MarshalJSON writes a number as a number.
func (d Day) MarshalJSON() ([]byte, error) {
	if n, ok := NumberOfDay(d); ok {
		return json.Marshal(n)
	}
	return json.Marshal(string(d))
}

// UTCOffset is how far a city's clock is ahead of UTC.
type UTCOffset Duration

// MarshalJSON writes the form +08:00.
func (o UTCOffset) MarshalJSON() ([]byte, error) {
	if o < 0 {
		return fmt.Appendf(nil, `"%v"`, Time(o)), nil
	}
	return fmt.Appendf(nil, `"+%v"`, Time(o)), nil
}

// Arrival is the range of a service's arrival, on the clock of its destination. A sure one has Min equal to Max.
// A time that is not after the departure is on a later day.
type Arrival struct {
	Min     Time  `json:"min"`
	Nominal *Time `json:"nominal,omitempty"`
	Max     Time  `json:"max"`
}

// ArrivesAt is an arrival that is sure.
func ArrivesAt(t Time) *Arrival { return &Arrival{Min: t, Max: t} }

// MarshalJSON writes a sure arrival as a time.
func (a Arrival) MarshalJSON() ([]byte, error) {
	if a.Min == a.Max {
		return a.Min.MarshalJSON()
	}
	type fields Arrival
	return json.Marshal(fields(a))
}

// MaxDays is the length of the longest trip.
const MaxDays = 60
