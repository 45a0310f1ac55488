// Package past says where the kept steps of a replan leave the party, and what counts as a change.
package past

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Standing is all that the rest of a plan depends on. Its times are on the clock of its day.
type Standing struct {
	// Base is the place of the last activity. Rode is set if a ride has followed that.
	Place, Base string
	Rode        bool
	Now         model.Time
	// Ended has the end of each kept activity.
	Ended map[string]model.Time
	// Sums has what the kept steps add to each term of the objective.
	Sums []model.Number
	Bill model.Inspection
	// Astray is set if a kept step that is not done names what is not there, or cannot be reached in time.
	Astray bool

	// The rest is for a trip.
	Day int
	// Stay is last night's lodging, if no service has been taken since, and Stayed its nights in a row.
	Stay   string
	Stayed int
	// Nights has the city of each night, and Wished how many things count toward each wish.
	Nights, Wished []int
	Stint
}

// Stint is the part of the day that has begun.
type Stint struct {
	AtHome, Busy bool
	// Arrival is the latest of the service that began it, if one did, and Arrived the one under the commitment.
	Arrival *model.Time
	Arrived model.Time
	// Stops are the other lodgings that it has been at, and CheckedIn those where that was within their hours.
	Stops, CheckedIn []string
	// Passed are the places at which it has gone from one ride to the next, which needs tonight's lodging to be there.
	Passed  []string
	Tallies []Tally
}

// Tally is what a stint holds toward one daily rule.
type Tally struct {
	Count   int
	Minutes model.Duration
	// Ready is when the rule's gap is over.
	Ready model.Time
	// Where rides count, AfterVisit says that the next one will, and Ride has the minutes of one that the next
	// activity would make count.
	AfterVisit bool
	Ride       model.Duration
}

// The term changes counts 1 for each activity that is added or dropped, and for each ride, night or ticket of a kind
// that the rest of the old plan does not have.

// ChangeOfActivity is -1 for a planned one, as PlannedActivities has counted it dropped.
func ChangeOfActivity(p *model.Past, id string) model.Number {
	return 2*changeUnless(p, func(s model.Step) bool { return s.Activity == id }) - model.One
}

// PlannedActivities is the changes of a rest that does nothing.
func PlannedActivities(task *model.Task) (sum model.Number) {
	for _, a := range task.Activities {
		if !slices.ContainsFunc(task.Past.Kept.Steps, func(s model.Step) bool { return s.Activity == a.ID }) {
			sum -= min(0, ChangeOfActivity(task.Past, a.ID))
		}
	}
	return sum
}

// ChangeOfLeg does not tell the two ways of one leg apart.
func ChangeOfLeg(p *model.Past, leg *model.Leg) model.Number {
	says := func(word, name string) bool { return word == "" || word == name }
	return changeUnless(p, func(s model.Step) bool {
		joins := says(s.From, leg.From) && says(s.To, leg.To) || leg.BothWays && says(s.From, leg.To) && says(s.To, leg.From)
		return s.IsRide() && joins && says(s.Leg, leg.ID) && says(s.Mode, leg.Mode)
	})
}

// ChangeOfNight is that of one night.
func ChangeOfNight(p *model.Past, l *model.Lodging) model.Number {
	return changeUnless(p, func(s model.Step) bool { return s.Lodging == l.ID })
}

// ChangeOfTicket tells days and classes apart.
func ChangeOfTicket(task *model.Task, run *model.Run, class *model.Class) model.Number {
	return changeUnless(task.Past, func(s model.Step) bool {
		named := s.Service != "" && (s.Service == run.ID || s.Service == run.Number)
		day := int(s.Day.OrOne())
		sameDay := day == run.Day || task.Days.Midnight(day)+s.Start == run.Departure
		return named && sameDay && (s.Class == "" || model.Fold(s.Class) == model.Fold(class.Name))
	})
}

func changeUnless(p *model.Past, planned func(model.Step) bool) model.Number {
	if p == nil || slices.ContainsFunc(p.Rest.Steps, planned) {
		return 0
	}
	return model.One
}
