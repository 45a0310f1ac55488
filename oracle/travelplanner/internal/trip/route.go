// Package trip translates between TravelPlanner and native trips: a query into a task, a plan into an answer, and back.
//
// The benchmark has no clock. So each city is one place, visits take no time, and every journey leaves at noon and takes
// an hour. That allows one journey a day, and any visits before and after it.
package trip

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
)

// Route is the journeys that a trip may choose from.
type Route struct {
	// Cities are those that it may stay in.
	Cities   []string
	Journeys []data.Journey
}

// AnyRoute leaves on the first day for any city of the destination, and is back on the last.
func AnyRoute(q *data.Query, db *data.Database) (Route, error) {
	var r Route
	for _, city := range db.Cities {
		isMeant := city == q.Destination
		if q.ToState() {
			isMeant = db.States[city] == q.Destination
		}
		if isMeant && city != q.Origin {
			r.Cities = append(r.Cities, city)
		}
	}
	switch _, known := db.States[q.Origin]; {
	case !known:
		return r, fmt.Errorf("org: the database has no city %q", q.Origin)
	case r.Cities == nil && q.ToState():
		return r, fmt.Errorf("dest: a trip of %d days is to a state, and the database has no city to go to in %q", q.Days, q.Destination)
	case r.Cities == nil:
		return r, fmt.Errorf("dest: a trip of %d days is to another city, and %q is none", q.Days, q.Destination)
	}
	last := q.Days - 1
	for _, city := range r.Cities {
		r.Journeys = append(r.Journeys, data.Journey{From: q.Origin, To: city, Date: q.Dates[0]}, data.Journey{From: city, To: q.Origin, Date: q.Dates[last]})
		for _, next := range r.Cities {
			for day := 1; day < last && next != city && q.Cities > 1; day++ {
				r.Journeys = append(r.Journeys, data.Journey{From: city, To: next, Date: q.Dates[day]})
			}
		}
	}
	return r, nil
}

// Within keeps the journeys of a query's reference information, which must be among the route's.
func (r Route) Within(reference []data.Journey) (Route, error) {
	var kept Route
	for _, j := range reference {
		if !slices.Contains(r.Journeys, j) {
			return kept, fmt.Errorf("reference_information: the journey from %s to %s on %s does not fit the query", j.From, j.To, j.Date)
		}
		if !slices.Contains(kept.Journeys, j) {
			kept.Journeys = append(kept.Journeys, j)
		}
		if slices.Contains(r.Cities, j.To) && !slices.Contains(kept.Cities, j.To) {
			kept.Cities = append(kept.Cities, j.To)
		}
	}
	for _, j := range kept.Journeys {
		if slices.Contains(r.Cities, j.From) && !slices.Contains(kept.Cities, j.From) {
			return kept, fmt.Errorf("reference_information: no journey leads to %s", j.From)
		}
	}
	return kept, nil
}
