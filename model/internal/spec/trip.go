package spec

import (
	"cmp"
	"fmt"
)

// Trip is the part of an itinerary that lasts for days. A task is a trip if it has Days, and only then may it have
// the rest. In a trip every time is local, and is counted from the midnight that begins its day.
type Trip struct {
	Days      *Days     `json:"days,omitempty"`
	Cities    []City    `json:"cities,omitempty"`
	CityOrder CityOrder `json:"city_order,omitzero"`
	Services  []Service `json:"services,omitempty"`
	// MinChange is the least time from a service's arrival to the next one's departure, unless a night is between.
	MinChange Duration  `json:"min_change,omitzero"`
	Lodging   []Lodging `json:"lodging,omitempty"`
	// KeepLodging forbids moving to another lodging, other than by a service.
	KeepLodging bool        `json:"keep_lodging,omitzero"`
	Daily       []DailyRule `json:"daily,omitempty"`
	Wishes      []Wish      `json:"wishes,omitempty"`
}

// IsTrip reports whether the task has days.
func (t *Trip) IsTrip() bool { return t.Days != nil }

// City is a set of places that legs may join. Only services lead from one city to another.
type City struct {
	ID        string     `json:"id"`
	UTCOffset *UTCOffset `json:"utc_offset,omitempty"`
	// Places need not repeat those of a matrix that names the city.
	Places []string `json:"places,omitempty"`
	Nights *Range   `json:"nights,omitempty"`
}

// Range limits a count, ends included.
type Range struct {
	Min int  `json:"min,omitzero"`
	Max *int `json:"max,omitempty"`
}

// Holds reports whether the count is within the range.
func (r Range) Holds(count int) bool { return r.Min <= count && (r.Max == nil || count <= *r.Max) }

// String puts the range in words.
func (r Range) String() string {
	switch {
	case r.Max == nil:
		return fmt.Sprint("at least ", r.Min)
	case *r.Max == r.Min:
		return fmt.Sprint("exactly ", r.Min)
	case r.Min == 0:
		return fmt.Sprint("at most ", *r.Max)
	}
	return fmt.Sprint(r.Min, " to ", *r.Max)
}

// CityOrder says whether the nights follow the list of cities. The zero value means FreeOrder.
type CityOrder string

// The orders of the cities.
const (
	FreeOrder  CityOrder = "free"
	GivenOrder CityOrder = "given"
)

// Service is a train, a flight or the like, which runs to a timetable.
type Service struct {
	ID     string `json:"id"`
	Number string `json:"number,omitzero"`
	Mode   string `json:"mode,omitzero"`
	From   string `json:"from"`
	To     string `json:"to"`
	// Days are those on which it departs. If nil, it does so every day.
	Days   []Day    `json:"days,omitzero"`
	Depart *Time    `json:"depart"`
	Arrive *Arrival `json:"arrive"`
	// Every has it depart again each so many minutes, up to the Last departure. Each run takes as long as the first.
	Every *Duration `json:"every,omitempty"`
	Last  *Time     `json:"last,omitempty"`
	// Minutes is the time to the earliest arrival, where the clocks leave its date in doubt.
	Minutes *Duration `json:"minutes,omitempty"`
	// Before and After are the time needed at the two stations.
	Before Duration `json:"before,omitzero"`
	After  Duration `json:"after,omitzero"`
	// Capacity is how many people a fare is for: one, if nil.
	Capacity *int `json:"capacity,omitempty"`
	// Fare and Seats are for a service without Classes.
	Fare       Money      `json:"fare,omitzero"`
	Seats      *Fact[int] `json:"seats,omitempty"`
	Classes    []Class    `json:"classes,omitempty"`
	Attributes Attributes `json:"attributes,omitempty"`
}

// Class is one kind of ticket for a service.
type Class struct {
	Name string `json:"class"`
	// Fare is for one person, or for the service's Capacity. Seats is nil where there are enough.
	Fare  Money      `json:"fare,omitzero"`
	Seats *Fact[int] `json:"seats,omitempty"`
}

// Tickets lists the service's classes, or the one without a name that it has instead.
func (s *Service) Tickets() []Class {
	if s == nil {
		return nil
	}
	if len(s.Classes) == 0 {
		return []Class{{Fare: s.Fare, Seats: s.Seats}}
	}
	return s.Classes
}

// Lodging is a place to spend nights at.
type Lodging struct {
	ID string `json:"id"`
	// At is the place, if that is not the ID.
	At string `json:"at,omitzero"`
	// Price is for a room and a night.
	Price Money `json:"price,omitzero"`
	// Prices replace it on the nights after some days. The first entry that names a day counts.
	Prices []DayPrice `json:"prices,omitempty"`
	// Capacity is how many people a room sleeps, and Rooms how many are free. Each is nil where it is enough.
	Capacity *int       `json:"capacity,omitempty"`
	Rooms    *Fact[int] `json:"rooms,omitempty"`
	// MinNights is the least length of a stay: of nights in a row, with no service between them.
	MinNights int `json:"min_nights,omitzero"`
	// CheckIn is when the party must be there at some moment, on the first day of a stay.
	CheckIn    *Window    `json:"check_in,omitempty"`
	Attributes Attributes `json:"attributes,omitempty"`
}

// Place is where the lodging is.
func (l *Lodging) Place() string { return cmp.Or(l.At, l.ID) }

// Party is who travels. The zero value is one person in one room.
type Party struct {
	People *int `json:"people,omitempty"`
	// Rooms is the fewest that the party takes.
	Rooms *int `json:"rooms,omitempty"`
}

// Size is how many people there are.
func (p Party) Size() int { return OrOne(p.People) }

// Units is how many tickets or vehicles the party needs, if each takes capacity people, or one if that is nil.
func (p Party) Units(capacity *int) int { return (p.Size()-1)/max(1, OrOne(capacity)) + 1 }

// RoomsAt is how many rooms the party needs at a lodging.
func (p Party) RoomsAt(l *Lodging) int {
	if l.Capacity == nil {
		return OrOne(p.Rooms)
	}
	return max(OrOne(p.Rooms), p.Units(l.Capacity))
}

// DailyRule limits the activities with a tag that each day holds. Where a service divides a day, it applies to each part.
type DailyRule struct {
	ID  string `json:"id"`
	Tag string `json:"tag"`
	Quota
	// Hours, if given, leaves out of the count what does not lie within them.
	Hours *Window `json:"hours,omitempty"`
	// WithRides adds the legs to and from the activities to their minutes.
	WithRides bool     `json:"with_rides,omitzero"`
	MinGap    Duration `json:"min_gap,omitzero"`
	// Arriving and Leaving replace the Quota for a part of a day that begins or ends with a service.
	Arriving []QuotaCase `json:"arriving,omitempty"`
	Leaving  []QuotaCase `json:"leaving,omitempty"`
}

// Quota asks for Min activities or for Minutes of them, and for either where it has both. It allows up to Max.
type Quota struct {
	Min     int      `json:"min,omitzero"`
	Minutes Duration `json:"minutes,omitzero"`
	Max     *int     `json:"max,omitempty"`
}

// QuotaCase is the quota for an arrival or a departure before some time or, if that is nil, at any time.
type QuotaCase struct {
	Before *Time `json:"before,omitempty"`
	Quota
}

// QuotaFor is what the rule asks of a part of a day that begins with an arrival and ends with a departure, each of
// which may be nil. With both, it is enough to do what one of them asks, within what both allow.
func (r *DailyRule) QuotaFor(arrival, departure *Time) Quota {
	first := func(cases []QuotaCase, at *Time) Quota {
		for _, c := range cases {
			if at != nil && (c.Before == nil || *at < *c.Before) {
				return c.Quota
			}
		}
		return r.Quota
	}
	a := first(r.Arriving, arrival)
	b := first(r.Leaving, departure)
	switch {
	case departure == nil:
		return a
	case arrival == nil:
		return b
	}
	both := Quota{Max: cmp.Or(a.Max, b.Max)}
	if a.Max != nil && b.Max != nil {
		both.Max = new(min(*a.Max, *b.Max))
	}
	if a.asks() && b.asks() {
		both.Min = leastGiven(a.Min, b.Min)
		both.Minutes = leastGiven(a.Minutes, b.Minutes)
	}
	return both
}

func (q Quota) asks() bool { return q.Min > 0 || q.Minutes > 0 }

func leastGiven[T ~int | ~int64](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// Quotas lists the rule's own quota, and those of its cases.
func (r *DailyRule) Quotas() []Quota {
	all := []Quota{r.Quota}
	for _, cases := range [][]QuotaCase{r.Arriving, r.Leaving} {
		for _, c := range cases {
			all = append(all, c.Quota)
		}
	}
	return all
}

// LimitsCount reports whether any of a rule's quotas asks for something, or has a max.
func LimitsCount(r *DailyRule) bool {
	for _, q := range r.Quotas() {
		if q.asks() || q.Max != nil {
			return true
		}
	}
	return false
}
