package tour

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// The evaluator counts in whole minutes of the clock.
const (
	hour    = 60
	fullDay = 24 * hour
)

func minuteOf(t model.Time) int { return int(model.Duration(t) / model.Minute) }

// span is a line's slot. 24:00 counts as 23:59, and an end before its start is on the next day.
type span struct {
	*line
	start, end int
}

func spanOf(l *line) (s span, ok bool) {
	start, end, ok := l.clocks()
	s = span{l, min(minuteOf(start), fullDay-1), min(minuteOf(end), fullDay-1)}
	if s.end < s.start {
		s.end += fullDay
	}
	return s, ok
}

func (d *planDay) spans(kinds ...lineType) (spans []span) {
	for i := range d.Lines {
		if s, ok := spanOf(&d.Lines[i]); ok && (kinds == nil || slices.Contains(kinds, s.Type)) {
			spans = append(spans, s)
		}
	}
	return spans
}

// dayKind says which of the rules for meals and sights a day falls under.
type dayKind struct {
	plain, arrives, leaves bool
	// arrival and departure are those of the day's first intercity line, even if it is not the last.
	arrival, departure int
}

// eachDay reports whether every day holds.
func (a audit) eachDay(holds func(*planDay, dayKind) bool) bool {
	at := a.home
	return every(a.plan.Days, func(d planDay) bool {
		from, to, travels := d.cities()
		kind := dayKind{plain: !travels}
		if services := d.spans(intercityLine); travels && services != nil {
			start, end, _ := services[0].clocks()
			kind = dayKind{false, to != a.home, from == at && from != a.home, minuteOf(end), minuteOf(start)}
		}
		if travels {
			at = to
		}
		return holds(&d, kind)
	})
}

func (a audit) hasItsMeals() bool {
	return a.eachDay(func(d *planDay, k dayKind) bool {
		meals := d.spans(mealLine)
		slices.SortStableFunc(meals, func(a, b span) int { return cmp.Compare(a.start, b.start) })
		between := func(least, most int) bool {
			if len(meals) < 2 {
				return least <= len(meals) && len(meals) <= most
			}
			_, end, _ := meals[0].clocks()
			return len(meals) <= most && meals[1].start-minuteOf(end) >= 2*hour
		}
		const unlimited = math.MaxInt
		switch {
		case k.plain:
			return between(2, unlimited)
		case k.leaves && (k.departure < 9*hour && !between(0, 0) || k.departure < 15*hour && !between(0, 1) || k.departure >= 15*hour && !between(1, unlimited)):
			return false
		case !k.arrives:
			return true
		case k.arrival < 10*hour:
			return between(2, unlimited)
		case k.arrival < 15*hour:
			return between(1, unlimited)
		}
		return between(0, 1)
	})
}

func (a audit) hasItsSights() bool {
	return a.eachDay(func(d *planDay, k dayKind) bool {
		sights := d.linesOf(sightLine)
		if !k.plain {
			hasTime := k.leaves && k.departure > 16*hour || k.arrives && k.arrival < 12*hour
			return len(sights) > 0 || !hasTime
		}
		minutes := 0
		for _, s := range d.spans(sightLine, rideLine) {
			if s.Type == sightLine || slices.ContainsFunc(sights, func(l *line) bool { return l.name() != "" && (l.name() == s.from() || l.name() == s.to()) }) {
				minutes += floatLength(s.line)
			}
		}
		return len(sights) >= 2 || minutes >= 4*hour
	})
}

// floatLength goes by way of hours in floating point, as the evaluator does, and so may lose a minute.
func floatLength(l *line) int {
	hours := func(t model.Time) float64 { return float64(minuteOf(t)/hour) + float64(float64(minuteOf(t)%hour)/hour) }
	start, end, _ := l.clocks()
	length := hours(end) - hours(start)
	if length < 0 {
		length += 24
	}
	return int(length * hour)
}

func (a audit) hasNoOverlap() bool {
	return every(a.plan.Days, func(d planDay) bool {
		spans := d.spans()
		slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
		for i := 1; i < len(spans); i++ {
			if spans[i].start < spans[i-1].end {
				return false
			}
		}
		return true
	})
}

// allowsForRides looks only at the time between two places, less its buffers. The ride's own line plays no part.
func (a audit) allowsForRides() bool {
	return every(a.plan.Days, func(d planDay) bool {
		stops := d.spans(hotelLine, sightLine, mealLine, intercityLine)
		for i := 1; i < len(stops); i++ {
			left, reached := stops[i-1].end, stops[i].start
			if left > reached+12*hour {
				reached += fullDay
			}
			from := stops[i-1].name()
			to := stops[i].name()
			if stops[i-1].Type == intercityLine {
				from = stops[i-1].to()
			}
			if stops[i].Type == intercityLine {
				to = stops[i].from()
			}
			r, known := a.tables.rideBetween(from, to)
			if left > reached || from == to || !known {
				continue
			}
			gap := float64(reached - left - d.buffered(left, reached))
			takes := float64(r.minutes) / float64(model.Minute)
			if gap < min(max(0, takes-5), math.Floor(takes/10)*10) || gap > max(takes+5, math.Ceil(takes/10)*10) {
				return false
			}
		}
		return true
	})
}

// buffered adds up the buffers between two times. One that begins earlier is taken for the next day's.
func (d *planDay) buffered(from, until int) (minutes int) {
	for _, s := range d.spans(bufferLine) {
		if s.start < from {
			s.start += fullDay
			s.end += fullDay
		}
		if from <= s.start && s.end <= until {
			minutes += s.end - s.start
		}
	}
	return minutes
}

func (s span) liesIn(hours *model.Window) bool {
	opens := min(minuteOf(hours.Open), fullDay-1)
	closes := min(minuteOf(hours.Close), fullDay-1)
	end := s.end % fullDay
	overnight := s.end >= fullDay
	if opens <= closes || overnight {
		return (opens > closes || !overnight) && s.start >= opens && end <= closes
	}
	return s.start >= opens || end <= closes
}

// eachKnown reports whether every line of a type holds, of those whose name is in a table.
func (a audit) eachKnown(kind lineType, rows []*venue, holds func(v *venue, s span, timed bool) bool) bool {
	return len(rows) > 0 && every(a.plan.linesOf(kind), func(l *line) bool {
		s, timed := spanOf(l)
		v := last(rows, l.name())
		return v == nil || holds(v, s, timed)
	})
}

func (a audit) sightsAreOpen() bool {
	return a.eachKnown(sightLine, a.tables.sights, func(v *venue, s span, timed bool) bool {
		return !v.unreadable && (v.hours == nil || timed && s.liesIn(v.hours))
	})
}

func (a audit) mealsAreOpen() bool {
	return a.eachKnown(mealLine, a.tables.restaurants, func(v *venue, s span, timed bool) bool { return timed && (v.hours == nil || s.liesIn(v.hours)) })
}

func (a audit) visitsLastRightly() bool {
	return a.eachKnown(sightLine, a.tables.sights, func(v *venue, s span, timed bool) bool {
		minutes := model.Number(s.end-s.start) * model.One
		return timed && v.least != nil && v.most != nil && *v.least*hour <= minutes && minutes <= *v.most*hour
	})
}

func (a audit) mealsLastRightly() bool {
	return every(a.plan.linesOf(mealLine), func(l *line) bool {
		s, timed := spanOf(l)
		return l.name() == "" || timed && s.end-s.start >= 30 && s.end-s.start <= 150
	})
}
