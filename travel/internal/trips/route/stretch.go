package route

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// EndIfStretched is when the stint is over if its visits are drawn out by some minutes in all. It is not ok if they
// cannot be. Without that, the stint must fit, and be over at soonest.
func (s *Stint) EndIfStretched(trip *compiled.Trip, minutes, soonest int64) (end int64, ok bool) {
	times := s.stretched(trip, minutes, soonest)
	if times == nil {
		return 0, false
	}
	return times.over(), true
}

// stretched draws the visits out by some minutes in all, or is nil. Where the finish is a term, it ends as early as
// that allows, which bisection finds.
func (s *Stint) stretched(trip *compiled.Trip, minutes, soonest int64) timing {
	sub := &trip.Subproblems[s.Subproblem]
	deadline := min(sub.Deadline, trip.Ways[s.Exit].Arrival(sub.DayEnd))
	times := s.stretchedBy(trip, minutes, deadline)
	if times == nil || !sub.SetsFinish() {
		return times
	}
	exit, latest := &trip.Ways[s.Exit], times.over()
	for soonest < latest {
		middle := soonest + (latest-soonest)/2
		if found := s.stretchedBy(trip, minutes, middle); found != nil {
			latest = found.over()
		} else { // the next arrival may be a whole departure later
			soonest = exit.Arrival(exit.LatestDeparture(middle) + 1)
		}
	}
	return s.stretchedBy(trip, minutes, latest)
}

// The units of work for choosing a way's departure, and how often a bisection does that.
const (
	workPerChoice  = 20_000
	usualBisection = 10
)

// WorkOfDepartures is about what choosing them adds to timing the stint, if its visits have to be drawn out.
func (s *Stint) WorkOfDepartures(trip *compiled.Trip) (units int) {
	for i := 1; trip.MinutesRule != none && i < len(s.Steps); i++ {
		if trip.Ways[s.Steps[i].Way].IsTimed() {
			units += workPerChoice
		}
	}
	if trip.Subproblems[s.Subproblem].SetsFinish() {
		units *= usualBisection
	}
	return units
}

// stretchedBy draws the visits out by some minutes or more, in a stint that is over by a deadline. It is nil if it cannot.
//
// Taking the visits one by one would not do: a lag lets a visit between two meals grow for nothing, unless an earlier
// one has used up its closing time.
func (s *Stint) stretchedBy(trip *compiled.Trip, minutes, deadline int64) timing {
	return s.stretchedAmong(trip, minutes, deadline, s.listDepartures(trip))
}

// choice has the departures that are still open to the timed way of a step.
type choice struct {
	step int
	open []paths.Departures
}

// listDepartures has a choice for each timed way between two visits. The first way and the last need none, as one end of
// each is fixed.
func (s *Stint) listDepartures(trip *compiled.Trip) (choices []choice) {
	var earliest timing
	for i := 1; i < len(s.Steps); i++ {
		way := &trip.Ways[s.Steps[i].Way]
		if !way.IsTimed() {
			continue
		}
		if earliest == nil {
			earliest, _ = s.earliestTiming(trip, &trip.Subproblems[s.Subproblem])
		}
		own := choice{step: i}
		for span := range way.DeparturesFrom(earliest.end(i - 1)) {
			if span.First+span.Length > s.Steps[i].Visit.LastStart {
				break
			}
			own.open = append(own.open, span)
		}
		choices = append(choices, own)
	}
	return choices
}

// stretchedAmong is branch and bound on the departures. It makes the visits as long as they can be together if a way may
// leave at any time from its first departure to its last. If that misses a departure, it tries each half of them.
func (s *Stint) stretchedAmong(trip *compiled.Trip, minutes, deadline int64, choices []choice) timing {
	system, starts, ends := s.constraints(trip, deadline)
	for _, c := range choices {
		c.constrain(system)
	}
	if choices != nil && !system.hasSolution() {
		return nil
	}
	times := timing(system.widest(starts, ends)[midnight+1:])
	var added int64
	for i := range s.Steps {
		added += times.end(i) - times.start(i) - s.Steps[i].Visit.MinLength
	}
	if added < minutes {
		return nil
	}
	missed := slices.IndexFunc(choices, func(c choice) bool {
		return trip.Ways[s.Steps[c.step].Way].Arrival(times.end(c.step-1)) > times.start(c.step)
	})
	if missed == none {
		times[len(times)-1] = trip.Ways[s.Exit].Arrival(times.end(len(s.Steps) - 1))
		return times
	}
	open := choices[missed].open // it has several, as the constraints of one are exact
	for _, half := range [][]paths.Departures{open[:len(open)/2], open[len(open)/2:]} {
		narrower := slices.Clone(choices)
		narrower[missed].open = half
		if times := s.stretchedAmong(trip, minutes, deadline, narrower); times != nil {
			return times
		}
	}
	return nil
}

// constrain adds what holds whichever of the departures is taken.
func (c *choice) constrain(system *differences) {
	first, last := c.open[0], c.open[len(c.open)-1]
	shortest := first.Length
	for _, span := range c.open {
		shortest = min(shortest, span.Length)
	}
	ready, start := endOf(c.step-1), startOf(c.step)
	system.between(midnight, ready, 0, last.Last)
	system.between(midnight, start, first.First+first.Length, infinity)
	system.between(ready, start, shortest, infinity)
}

// startOf and endOf are the variables of a step's visit.
func startOf(step int) int { return 2*step + 1 }
func endOf(step int) int   { return 2*step + 2 }

// constraints has a variable for midnight, and then one for each time of a timing. Starts and ends are the variables of
// the visits that can be drawn out. Between two visits it allows for no departures.
func (s *Stint) constraints(trip *compiled.Trip, deadline int64) (system *differences, starts, ends []int) {
	over := 2*len(s.Steps) + 1
	system = &differences{variables: over + 1}
	previous := midnight
	// lastEnd has the variable at which each lag last began, or midnight if it has not.
	lastEnd := make([]int, len(trip.Lags))
	for i := range s.Steps {
		visit := &s.Steps[i].Visit
		start, end := startOf(i), endOf(i)
		system.between(midnight, start, visit.FirstStart, visit.LastStart)
		system.between(midnight, end, 0, visit.LastEnd)
		system.between(start, end, visit.MinLength, visit.MaxLength)
		if way := &trip.Ways[s.Steps[i].Way]; i == 0 {
			system.between(midnight, start, way.Arrival(trip.Subproblems[s.Subproblem].Start), infinity)
		} else {
			system.between(previous, start, way.Time, infinity)
		}
		for g, lag := range trip.Lags {
			if !visit.Rules.Has(lag.Rule) {
				continue
			}
			if lastEnd[g] != midnight {
				system.between(lastEnd[g], start, lag.Length, infinity)
			}
			lastEnd[g] = end
		}
		previous = end
		if visit.MaxLength > visit.MinLength {
			starts = append(starts, start)
			ends = append(ends, end)
		}
	}
	exit := &trip.Ways[s.Exit]
	if exit.IsTimed() {
		system.between(midnight, previous, 0, exit.LatestDeparture(deadline))
	}
	system.between(previous, over, exit.Time, infinity)
	system.between(midnight, over, 0, deadline)
	return system, starts, ends
}
