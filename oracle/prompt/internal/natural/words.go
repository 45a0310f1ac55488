package natural

import (
	"strconv"
	"strings"
	"time"

	"github.com/planoracle/planoracle/model"
)

// list puts the phrase of lastKey between the last two items, and commas between the others.
func (w *writer) list(lastKey string, items []string) string {
	if len(items) <= 1 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return w.say(lastKey, w.commas(items[:last]), items[last])
}

func (w *writer) all(items []string) string    { return w.list("join.and", items) }
func (w *writer) anyOf(items []string) string  { return w.list("join.or", items) }
func (w *writer) commas(items []string) string { return joined(w.say("join.items"), items) }

// semicolons joins items that may have commas in them.
func (w *writer) semicolons(items []string) string { return joined(w.say("join.clauses"), items) }

// count gives a number with its noun, whose phrase has a singular and a plural.
func (w *writer) count(noun, number string) string {
	return w.sayEither(number == "1", "one."+noun, "many."+noun, number)
}

// bounds says a range of some noun. An end that is open is empty.
func (w *writer) bounds(least, most string, withNoun func(number string) string) string {
	switch {
	case least == "" && most == "":
		return withNoun(w.say("bounds.none"))
	case most == "":
		return w.say("bounds.min", withNoun(least))
	case least == "":
		return w.say("bounds.max", withNoun(most))
	case least == most:
		return w.say("bounds.exact", withNoun(most))
	}
	return w.say("bounds.both", least, withNoun(most))
}

// countBounds says a range of whole numbers.
func (w *writer) countBounds(noun string, least int, most *int) string {
	withNoun := func(number string) string { return w.count(noun, number) }
	return w.bounds(ifNotZero(least, strconv.Itoa), ifSet(most, strconv.Itoa), withNoun)
}

// length is a bare number of minutes.
func (w *writer) length(d model.Duration) string {
	w.hasFractions = w.hasFractions || d%model.Minute != 0
	return d.String()
}

func (w *writer) minutes(d model.Duration) string { return w.count("minute", w.length(d)) }

func (w *writer) clock(t model.Time) string {
	w.hasFractions = w.hasFractions || model.Duration(t)%model.Minute != 0
	return t.String()
}

func (w *writer) window(window model.Window) string {
	return w.clock(window.Open) + "–" + w.clock(window.Close)
}

func (w *writer) windows(windows []model.Window) string {
	if len(windows) == 0 {
		return w.say("cell.never")
	}
	return w.commas(each(windows, w.window))
}

// interval says how long a ride takes.
func (w *writer) interval(i model.Interval) string {
	return w.spread(w.length(i.Min), ifSet(i.Nominal, w.length), w.length(i.Max))
}

// spread says a length or an arrival that may be uncertain. The usual value may be empty.
func (w *writer) spread(least, usual, most string) string {
	if least == most {
		return least
	}
	return w.say("spread", least, most) + w.sayOf("spread.usual", usual)
}

func (w *writer) days(days []model.Day) string {
	if len(days) == 0 {
		return w.say("cell.no_day")
	}
	return w.anyOf(each(days, w.day))
}

// weekdayLetters is how many of its first letters may stand for a weekday.
const weekdayLetters = 3

func (w *writer) day(day model.Day) string {
	text := strings.TrimSpace(string(day))
	if _, err := strconv.Atoi(text); err == nil {
		return w.say("day", text)
	}
	for weekday := range time.Saturday + 1 {
		if name := weekday.String(); strings.EqualFold(text, name) || strings.EqualFold(text, name[:weekdayLetters]) {
			return w.weekday(weekday)
		}
	}
	return text // a date
}

func (w *writer) weekday(day time.Weekday) string { return w.say("weekday." + day.String()) }
