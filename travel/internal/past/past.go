// Package past says where the kept steps of a replan leave the party, and what counts as a change.
package past

import "github.com/planoracle/planoracle/model"

// Standing is the party's state after the kept steps: all that the rest of a plan depends on.
// Its times are on the clock of its day.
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
	// Held lists what the kept steps hold, in a task with limits. Remainder reads it.
	Held []Held
	// IsLenient lets a max give way to what is done.
	IsLenient bool
	// Tags are those of the kept activities.
	Tags []string

	// The rest is for a trip. DoneDay is the day on which the done steps have left the party.
	Day, DoneDay int
	// Stay is last night's lodging, if no service has been taken since, and Stayed its nights in a row.
	Stay   string
	Stayed int
	// Nights has the city of each night, and Wished how many things count toward each wish.
	Nights, Wished []int
	Stint
}

// Stint is the part of a trip's day that has begun. A stint is spent in one city, between two of: the trip's start,
// a night, a service and the trip's end.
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
