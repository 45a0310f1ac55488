package warn

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/planoracle/planoracle/model/internal/spec"
)

func (f *slipFinder) trip() {
	t := f.task
	if t.Days.Count > spec.MaxDays || t.Days.Period() < wholeDay {
		return // it is not valid, and has no calendar to go by
	}
	f.nowhereToSleep()
	f.wantedOutsideTheTrip()
	f.datesOfAnotherYear()
	f.noServiceRuns()
	f.attributes()
}

// nowhereToSleep finds days from home that take home for a lodging.
func (f *slipFinder) nowhereToSleep() {
	t := f.task
	if t.Days.Count > 1 && len(t.Lodging) == 0 && len(t.Services) == 0 {
		f.warn(spec.Path{"days"}, "the trip has nights, and no lodging", fmt.Sprintf(`to sleep at %q, list it under "lodging"`, t.Start.At))
	}
}

// wantedOutsideTheTrip finds an activity that is wanted on a number or a date which the trip does not have.
// A weekday that it does not have is no slip, as one list of weekdays serves any trip.
func (f *slipFinder) wantedOutsideTheTrip() {
	days := f.task.Days
	for i := range f.task.Activities {
		for k, name := range f.task.Activities[i].Days {
			if _, isWeekday := spec.WeekdayOf(name); !isWeekday && !hasDay(days, name) {
				f.warn(entryPath("activities", i, "days", strconv.Itoa(k)), fmt.Sprintf("%s is no day of the trip", name), extentOf(days))
			}
		}
	}
}

// datesOfAnotherYear finds a date in the facts that would be in the trip but for its year.
// Any other date outside the trip is an ordinary fact.
func (f *slipFinder) datesOfAnotherYear() {
	t := f.task
	check := func(at spec.Path, names []spec.Day) {
		for k, name := range names {
			meant, found := sameDate(t.Days, name)
			if found && !hasDay(t.Days, name) && f.spend(len(names)) && !slices.Contains(names, meant) {
				f.warn(append(slices.Clip(at), strconv.Itoa(k)), fmt.Sprintf("%s is not in the year of the trip", name), didYouMean(string(meant)))
			}
		}
	}
	for i := range t.Activities {
		check(entryPath("activities", i, "closed"), t.Activities[i].Closed)
		for k, hours := range t.Activities[i].Hours {
			check(entryPath("activities", i, "hours", strconv.Itoa(k), "days"), hours.Days)
		}
	}
	for i := range t.Lodging {
		for k, price := range t.Lodging[i].Prices {
			check(entryPath("lodging", i, "prices", strconv.Itoa(k), "days"), price.Days)
		}
	}
	for i := range t.Services {
		check(entryPath("services", i, "days"), t.Services[i].Days)
	}
}

// noServiceRuns finds a timetable for other dates than the trip's.
func (f *slipFinder) noServiceRuns() {
	t := f.task
	mayRun := func(name spec.Day) bool {
		_, isWeekday := spec.WeekdayOf(name)
		number, _ := spec.NumberOfDay(name)
		_, isOfAnotherYear := sameDate(t.Days, name)
		return isWeekday || isOfAnotherYear || hasDay(t.Days, name) || number == t.Days.Count+1 // the last night runs into that
	}
	runs := func(s spec.Service) bool { return len(s.Days) == 0 || slices.ContainsFunc(s.Days, mayRun) }
	if len(t.Services) > 0 && !slices.ContainsFunc(t.Services, runs) {
		f.warn(entryPath("services", 0, "days"), "no service departs on a day of the trip", extentOf(t.Days))
	}
}

// hasDay reports whether a number or a date is that of a day of the trip.
func hasDay(d *spec.Days, name spec.Day) bool {
	if number, ok := spec.NumberOfDay(name); ok {
		return number <= d.Count
	}
	meant, found := sameDate(d, name)
	return found && string(meant) == strings.TrimSpace(string(name))
}

// sameDate finds the trip's date that has the same month and day.
func sameDate(d *spec.Days, name spec.Day) (meant spec.Day, found bool) {
	date, err := time.Parse(time.DateOnly, strings.TrimSpace(string(name)))
	if err != nil {
		return "", false
	}
	first, dated := d.Date(1)
	for _, year := range []int{first.Year(), first.Year() + 1} {
		moved := date.AddDate(year-date.Year(), 0, 0)
		if dated && moved.Day() == date.Day() && !moved.Before(first) && moved.Before(first.AddDate(0, 0, d.Count)) {
			return spec.Day(moved.Format(time.DateOnly)), true
		}
	}
	return "", false
}

// extentOf says which days there are to choose from.
func extentOf(d *spec.Days) string {
	extent := fmt.Sprintf("use the days from 1 to %d", d.Count)
	if last, dated := d.Date(d.Count); dated {
		extent += fmt.Sprintf(", which are %s to %s", d.First, last.Format(time.DateOnly))
	}
	return extent + `, or change "days"`
}
