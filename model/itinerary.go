package model

import (
	"github.com/planoracle/planoracle/model/internal/spec"
	"github.com/planoracle/planoracle/model/internal/validate"
)

// Itinerary is the travel part of a task.
type Itinerary = spec.Itinerary

// Start is where and when a plan begins.
type Start = spec.Start

// End is where and by when a plan ends. Both are optional.
type End = spec.End

// Commitment says which length of an interval a plan must allow for. The zero value means Robust.
type Commitment = spec.Commitment

// The commitments, strongest first.
const (
	Robust   = spec.Robust
	Nominal  = spec.Nominal
	Possible = spec.Possible
)

// Leg is one way to go from a place to another.
type Leg = spec.Leg

// Interval is the range of a leg's length. It is no distribution. A length that is sure has Min equal to Max.
type Interval = spec.Interval

// Activity is something to do, at most once.
type Activity = spec.Activity

// Window is a span that holds an activity whole, ends included.
type Window = spec.Window

// Link needs another activity to be in the plan, and to end at least MinGap earlier. With a Tag in place of the
// Activity, the plan holds some other activity with that tag, and each that it holds ends that much earlier.
type Link = spec.Link

// Choose limits how many activities with a tag the plan holds.
type Choose = spec.Choose

// Matrix is a table of legs of one mode, with a row for each place that they lead from.
type Matrix = spec.Matrix

// Trip is the part of an itinerary that lasts for days. A task is a trip if it has Days, and only then may it have
// the rest. In a trip every time is local, and is counted from the midnight that begins its day.
type Trip = spec.Trip

// City is a set of places that legs may join. Only services lead from one city to another.
type City = spec.City

// Range limits a count, ends included.
type Range = spec.Range

// CityOrder says whether the nights follow the list of cities. The zero value means FreeOrder.
type CityOrder = spec.CityOrder

// The orders of the cities.
const (
	FreeOrder  = spec.FreeOrder
	GivenOrder = spec.GivenOrder
)

// Service is a train, a flight or the like, which runs to a timetable.
type Service = spec.Service

// Class is one kind of ticket for a service.
type Class = spec.Class

// Lodging is a place to spend nights at.
type Lodging = spec.Lodging

// Party is who travels. The zero value is one person in one room.
type Party = spec.Party

// DailyRule limits the activities with a tag that each day holds. Where a service divides a day, it applies to each part.
type DailyRule = spec.DailyRule

// Quota asks for Min activities or for Minutes of them, and for either where it has both. It allows up to Max.
type Quota = spec.Quota

// QuotaCase is the quota for an arrival or a departure before some time or, if that is nil, at any time.
type QuotaCase = spec.QuotaCase

// Days is a trip's calendar. Days are numbered from 1, and night n follows day n.
type Days = spec.Days

// Day names days of a trip: one by its number or its date, or all that fall on a weekday.
type Day = spec.Day

// DayHours are an activity's windows on some days.
type DayHours = spec.DayHours

// DayPrice is that of a room on the nights after some days.
type DayPrice = spec.DayPrice

// UTCOffset is how far a city's clock is ahead of UTC.
type UTCOffset = spec.UTCOffset

// Arrival is the range of a service's arrival, on the clock of its destination. A sure one has Min equal to Max.
// A time that is not after the departure is on a later day.
type Arrival = spec.Arrival

// Attributes are what a task says of an activity, a leg, a lodging or a service, for wishes and limits to read.
type Attributes = spec.Attributes

// ThingKind is what a wish or a limit is about.
type ThingKind = spec.ThingKind

// The kinds of thing. Only a limit can be about rides.
const (
	Activities = spec.Activities
	Lodgings   = spec.Lodgings
	Services   = spec.Services
	Rides      = spec.Rides
)

// Wish asks that Every thing of a kind in the plan passes Where, or that Some do.
type Wish = spec.Wish

// Thing is something that a plan can hold, with its fields. An Atlas makes them, and so does a Product.
type Thing = spec.Thing

// Atlas is a valid itinerary with its names resolved: which city each place is in, and when each service runs.
type Atlas = spec.Atlas

// Run is a service on one date.
type Run = spec.Run

// Exactly is the interval of a leg that always takes d.
func Exactly(d Duration) Interval { return spec.Exactly(d) }

// DayNumber names a day by its number.
func DayNumber(n int) Day { return spec.DayNumber(n) }

// ArrivesAt is an arrival that is sure.
func ArrivesAt(t Time) *Arrival { return spec.ArrivesAt(t) }

// The limits on a trip's daily rules: how many it may have, and how many of them with a gap.
const (
	MaxDailyRules = validate.MaxDailyRules
	MaxGapRules   = validate.MaxGapRules
)
