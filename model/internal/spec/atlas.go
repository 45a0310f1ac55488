package spec

// Atlas is a valid itinerary with its names resolved: which city each place is in, and when each service runs.
type Atlas struct {
	trip       Trip
	party      Party
	commitment Commitment
	cities     map[string]int
}

// Atlas indexes an itinerary.
func (t *Task) Atlas() *Atlas {
	a := &Atlas{trip: t.Trip, party: t.Party, commitment: t.Commitment, cities: map[string]int{}}
	t.EachCityPlace(func(city int, name string, _ string, _ int) { a.cities[name] = city })
	return a
}

// EachCityPlace visits the places that the cities list, and those of the matrices that name a city. The list and the
// index say where in the task each stands.
func (t *Task) EachCityPlace(visit func(city int, name string, list string, index int)) {
	for c, city := range t.Cities {
		for _, name := range city.Places {
			visit(c, name, "cities", c)
		}
		for m, matrix := range t.Matrices {
			if matrix.City != city.ID {
				continue
			}
			for _, name := range matrix.Places {
				visit(c, name, "matrices", m)
			}
		}
	}
}

// City is the index of a place's city. In a trip that lists no cities it is 0.
func (a *Atlas) City(place string) int { return a.cities[place] }

// CityAt is the city of a place, or an empty one in a trip without cities.
func CityAt(a *Atlas, place string) *City {
	if len(a.trip.Cities) == 0 {
		return &City{}
	}
	return &a.trip.Cities[a.cities[place]]
}

// OffsetAt is how far the clocks of a place are ahead of UTC.
func OffsetAt(a *Atlas, place string) Duration { return Duration(OrZero(CityAt(a, place).UTCOffset)) }

// Run is a service on one date.
type Run struct {
	*Service
	// Departure is on the clock of the origin, and counted from the first midnight.
	Departure Time
	// Length is the true time on board, and Shift how far the destination's clock is ahead of the origin's.
	Length Interval
	Shift  Duration
	// Day is the one in which the party must be at the station, and NextDay the one in which it can have left the
	// other, at the latest, or else the last day. The nights between them are spent on board. A night whose turn only
	// touches those times is among them, though a plan may spend it at a lodging instead.
	Day, NextDay int
}

// Arrival is when the run arrives under a commitment, on the clock of the destination.
func (r *Run) Arrival(c Commitment) Time {
	length, _ := r.Length.Under(c)
	return r.Departure.Add(length + r.Shift)
}

// Runs lists the runs of a service that a trip could take, in order. A task without days has none.
func (a *Atlas) Runs(s *Service) (runs []Run) {
	days := a.trip.Days
	if days == nil || s.Depart == nil || s.Arrive == nil {
		return nil
	}
	r := Run{Service: s, Length: LengthOf(a, s), Shift: OffsetAt(a, s.To) - OffsetAt(a, s.From)}
	departures := Departures(s)
	for date := 0; date <= days.Count+2; date++ {
		if s.Days != nil && !days.Among(s.Days, date) {
			continue
		}
		for _, departure := range departures {
			r.Departure = days.Midnight(date) + departure
			ready := r.Departure.Add(-s.Before)
			r.Day = days.DayOf(ready - 1)
			if ready >= 0 && r.Day <= days.Count {
				r.NextDay = min(max(r.Day, days.DayOf(r.Arrival(Robust).Add(s.After))), days.Count)
				runs = append(runs, r)
			}
		}
	}
	return runs
}

// MaxDepartures bounds those of a service on one date. It allows one every five minutes.
const MaxDepartures = 288

// Departures lists the times at which a service leaves on each of its days.
func Departures(s *Service) []Time {
	times := []Time{*s.Depart}
	if OrZero(s.Every) <= 0 {
		return times
	}
	for next := s.Depart.Add(*s.Every); next <= OrZero(s.Last) && len(times) <= MaxDepartures; next = next.Add(*s.Every) {
		times = append(times, next)
	}
	return times
}

// LengthOf reads each time of arrival as the first such reading of the clock that comes after the one before it.
func LengthOf(a *Atlas, s *Service) Interval {
	period := a.trip.Days.Period()
	from := func(least Duration, arrival Time) Duration {
		length := arrival.Sub(*s.Depart) + OffsetAt(a, s.From) - OffsetAt(a, s.To)
		if length < least {
			length += (least - length + period - 1) / period * period
		}
		return length
	}
	length := Exactly(from(1, s.Arrive.Min))
	shift := *orElse(s.Minutes, length.Min) - length.Min
	if s.Arrive.Nominal != nil {
		length.Nominal = new(from(length.Min, *s.Arrive.Nominal) + shift)
	}
	length.Max = from(length.Min, s.Arrive.Max) + shift
	length.Min += shift
	return length
}
