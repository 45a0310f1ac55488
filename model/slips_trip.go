package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

func (f *slipFinder) trip() {
	t := f.task
	if t.Days.Count > maxDays || t.Days.Period() < wholeDay {
		return // it is not valid, and has no calendar to go by
	}
	f.nowhereToSleep()
	f.wantedOutsideTheTrip()
	f.datesOfAnotherYear()
	f.noServiceRuns()
	atlas := t.Atlas()
	f.wishesAbout(Activities, activityTable(t, atlas))
	f.wishesAbout(Lodgings, lodgingTable(t, atlas))
	f.wishesAbout(Services, ticketTable(t, atlas))
}

// nowhereToSleep finds days from home that take home for a lodging.
func (f *slipFinder) nowhereToSleep() {
	t := f.task
	if t.Days.Count > 1 && len(t.Lodging) == 0 && len(t.Services) == 0 {
		f.warn(Path{"days"}, "the trip has nights, and no lodging", fmt.Sprintf(`to sleep at %q, list it under "lodging"`, t.Start.At))
	}
}

// wantedOutsideTheTrip finds an activity that is wanted on a number or a date which the trip does not have.
// A weekday that it does not have is no slip, as one list of weekdays serves any trip.
func (f *slipFinder) wantedOutsideTheTrip() {
	days := f.task.Days
	for i := range f.task.Activities {
		for k, name := range f.task.Activities[i].Days {
			if _, isWeekday := name.weekday(); !isWeekday && !days.has(name) {
				f.warn(entryPath("activities", i, "days", strconv.Itoa(k)), fmt.Sprintf("%s is no day of the trip", name), days.extent())
			}
		}
	}
}

// datesOfAnotherYear finds a closed day or a service's day that would be in the trip but for its year.
// Any other date outside the trip is an ordinary fact.
func (f *slipFinder) datesOfAnotherYear() {
	t := f.task
	check := func(list string, i int, field string, names []Day) {
		for k, name := range names {
			meant, found := t.Days.sameDate(name)
			if found && !t.Days.has(name) && f.spend(len(names)) && !slices.Contains(names, meant) {
				f.warn(entryPath(list, i, field, strconv.Itoa(k)), fmt.Sprintf("%s is not in the year of the trip", name), didYouMean(string(meant)))
			}
		}
	}
	for i := range t.Activities {
		check("activities", i, "closed", t.Activities[i].Closed)
	}
	for i := range t.Services {
		check("services", i, "days", t.Services[i].Days)
	}
}

// noServiceRuns finds a timetable for other dates than the trip's.
func (f *slipFinder) noServiceRuns() {
	t := f.task
	mayRun := func(name Day) bool {
		_, isWeekday := name.weekday()
		number, _ := name.number()
		_, isOfAnotherYear := t.Days.sameDate(name)
		return isWeekday || isOfAnotherYear || t.Days.has(name) || number == t.Days.Count+1 // the last night runs into that
	}
	runs := func(s Service) bool { return len(s.Days) == 0 || slices.ContainsFunc(s.Days, mayRun) }
	if len(t.Services) > 0 && !slices.ContainsFunc(t.Services, runs) {
		f.warn(entryPath("services", 0, "days"), "no service departs on a day of the trip", t.Days.extent())
	}
}

// has reports whether a number or a date is that of a day of the trip.
func (d *Days) has(name Day) bool {
	if number, ok := name.number(); ok {
		return number <= d.Count
	}
	meant, found := d.sameDate(name)
	return found && string(meant) == strings.TrimSpace(string(name))
}

// sameDate finds the trip's date that has the same month and day.
func (d *Days) sameDate(name Day) (meant Day, found bool) {
	date, err := time.Parse(time.DateOnly, strings.TrimSpace(string(name)))
	if err != nil {
		return "", false
	}
	first, dated := d.Date(1)
	for _, year := range []int{first.Year(), first.Year() + 1} {
		moved := date.AddDate(year-date.Year(), 0, 0)
		if dated && moved.Day() == date.Day() && !moved.Before(first) && moved.Before(first.AddDate(0, 0, d.Count)) {
			return Day(moved.Format(time.DateOnly)), true
		}
	}
	return "", false
}

// extent says which days there are to choose from.
func (d *Days) extent() string {
	extent := fmt.Sprintf("use the days from 1 to %d", d.Count)
	if last, dated := d.Date(d.Count); dated {
		extent += fmt.Sprintf(", which are %s to %s", d.First, last.Format(time.DateOnly))
	}
	return extent + `, or change "days"`
}
