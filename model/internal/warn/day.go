package warn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// What tells a time on the wrong side of midnight from one that is just too early.
const (
	smallHoursEnd = spec.Time(6 * spec.Hour)
	eveningBegins = spec.Time(18 * spec.Hour)
	// A time in the small hours is suspect from smallHoursGap before the start, and any other from overnightGap.
	smallHoursGap = 3 * spec.Hour
	overnightGap  = 12 * spec.Hour
	wholeDay      = 24 * spec.Hour
)

// day finds the times of a single day that lie before its start, because they were meant for after midnight.
func (f *slipFinder) day() {
	t := f.task
	begins := begins(t)
	ends := spec.Time(spec.MaxDuration)
	if by := t.End.By; by != nil {
		ends = *by
		if isPastMidnight(*by, begins, true) {
			f.timeBeforeStart(spec.Path{"end", "by"}, *by, begins)
			ends = by.Add(wholeDay)
		}
	}
	for i := range t.Activities {
		a := &t.Activities[i]
		if a.Start != nil && isPastMidnight(*a.Start, begins, !a.Optional) {
			f.timeBeforeStart(entryPath("activities", i, "start"), *a.Start, begins)
		}
		if a.FinishBy != nil && isPastMidnight(*a.FinishBy, begins, !a.Optional) {
			f.timeBeforeStart(entryPath("activities", i, "finish_by"), *a.FinishBy, begins)
		}
		f.windowsBeforeStart(i, begins, ends)
	}
	f.legsOverBeforeStart(begins)
}

// legsOverBeforeStart finds a leg whose last departure is before the start, and reads as one after midnight.
func (f *slipFinder) legsOverBeforeStart(begins spec.Time) {
	for i := range f.task.Legs {
		hours := spec.OrZero(f.task.Legs[i].Hours)
		if len(hours) == 0 {
			continue
		}
		last := slices.MaxFunc(hours, func(a, b spec.Window) int { return cmp.Compare(a.Close, b.Close) })
		if last.Close < begins && (isHourAsMinutes(last.Close) || begins >= eveningBegins && isPastMidnight(last.Close, begins, false)) {
			cause := fmt.Sprintf("the hours are over at %v, before the day begins at %v", last.Close, begins)
			f.warn(entryPath("legs", i, "hours"), cause, laterReadings(begins, last.Open, last.Close))
		}
	}
}

// begins is start.time. A day that leaves that at 00:00, ends in the small hours and has nothing set for the daytime
// is a night out, and begins with the first thing that must be done in the evening.
func begins(t *spec.Task) spec.Time {
	if t.Start.Time > 0 || t.End.By == nil || *t.End.By > smallHoursEnd {
		return t.Start.Time
	}
	var evening spec.Time
	for i := range t.Activities {
		opens, timed := opens(&t.Activities[i])
		switch {
		case !timed || opens <= smallHoursEnd:
		case opens < eveningBegins:
			return 0
		case !t.Activities[i].Optional && (evening == 0 || opens < evening):
			evening = opens
		}
	}
	return evening
}

// opens is the first time at which the activity could begin, if it has a start or windows.
func opens(a *spec.Activity) (first spec.Time, timed bool) {
	if a.Start != nil {
		return *a.Start, true
	}
	for _, w := range a.Windows.Or(nil) {
		if !timed || w.Open < first {
			first = w.Open
			timed = true
		}
	}
	return first, timed
}

// isPastMidnight reports whether a time before the start reads as one of the next day. Beyond the small hours that
// takes something which must be done: an optional breakfast is simply over by the evening.
func isPastMidnight(moment, begins spec.Time, required bool) bool {
	gap := begins.Sub(moment)
	if gap > wholeDay {
		return false
	}
	return moment <= smallHoursEnd && gap >= smallHoursGap || required && gap >= overnightGap
}

// isHourAsMinutes reports whether the time may be an hour written as a bare number, such as 17.
func isHourAsMinutes(moment spec.Time) bool { return 0 < moment && moment <= spec.Time(24*spec.Minute) }

// windowsBeforeStart finds a window that is over when the day begins, and would be of use after midnight.
func (f *slipFinder) windowsBeforeStart(i int, begins, ends spec.Time) {
	a := &f.task.Activities[i]
	windows := a.Windows.Or(nil)
	var lastClose spec.Time
	for _, w := range windows {
		lastClose = max(lastClose, w.Close)
	}
	allOver := lastClose < begins
	// In the evening, 00:00 to 02:00 beside 20:00 to 24:00 is the rest of that night.
	stopsAtMidnight := begins >= eveningBegins && lastClose <= spec.Time(wholeDay)
	if !allOver && !stopsAtMidnight {
		return
	}
	for k, w := range windows {
		if !isPastMidnight(w.Close, begins, allOver && !a.Optional) {
			continue
		}
		// An optional activity at dawn is no slip in a day that ends before the next one.
		if allOver && !a.Optional || w.Open.Add(wholeDay) < ends || isHourAsMinutes(w.Close) {
			cause := fmt.Sprintf("the window closes at %v, before the day begins at %v", w.Close, begins)
			f.warn(entryPath("activities", i, "windows", strconv.Itoa(k)), cause, laterReadings(begins, w.Open, w.Close))
			return
		}
	}
}

func (f *slipFinder) timeBeforeStart(at spec.Path, moment, begins spec.Time) {
	f.warn(at, fmt.Sprintf("%v is before the day begins at %v", moment, begins), laterReadings(begins, moment))
}

// laterReadings says how to write a time, or the two of a window, for after the start.
func laterReadings(begins spec.Time, times ...spec.Time) string {
	written := func(read func(spec.Time) spec.Time) string {
		if len(times) == 1 {
			return read(times[0]).String()
		}
		return fmt.Sprint(read(times[0]), " to ", read(times[1]))
	}
	last := times[len(times)-1]
	fix := "for the next day write " + written(func(t spec.Time) spec.Time { return t.Add(wholeDay) })
	asHour := func(t spec.Time) spec.Time { return t * spec.Time(spec.Hour/spec.Minute) }
	afternoon := func(t spec.Time) spec.Time { return t.Add(wholeDay / 2) }
	switch {
	case isHourAsMinutes(last) && asHour(last) > begins:
		fix += "; a bare number is minutes, so for hours write " + written(asHour)
	case last >= spec.Time(spec.Hour) && afternoon(last) > begins && afternoon(last) < spec.Time(wholeDay):
		fix += ", and for p.m. " + written(afternoon)
	}
	return fix
}
