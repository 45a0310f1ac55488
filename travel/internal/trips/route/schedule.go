package route

import (
	"sort"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// timing has a start and an end for each step of a stint, and then the time at which it is over.
type timing []int64

func (t timing) start(step int) int64 { return t[2*step] }
func (t timing) end(step int) int64   { return t[2*step+1] }
func (t timing) over() int64          { return t[len(t)-1] }

// CanBeScheduled reports whether some timing keeps to the subproblem's times and to the daily rules.
func (s *Stint) CanBeScheduled(trip *compiled.Trip) bool { return s.schedule(trip) != nil }

// schedule gives the earliest timing that keeps the rules, or nil if none does.
func (s *Stint) schedule(trip *compiled.Trip) timing {
	sub := &trip.Subproblems[s.Subproblem]
	quota := &trip.Quotas[sub.Quota]
	times, counts := s.earliestTiming(trip, sub)
	if times == nil || times.over() > sub.Deadline || !quota.Allows(counts) {
		return nil
	}
	unmet := quota.Unmet(counts)
	if unmet == 0 || sub.PassingThrough && len(s.Steps) == 0 {
		return times
	}
	if !unmet.IsOnly(trip.MinutesRule) {
		return nil
	}
	least, most := s.minutes(trip, sub)
	switch {
	case most < quota.Minutes:
		return nil
	case least >= quota.Minutes:
		return times
	}
	return s.stretched(trip, quota.Minutes-least, times.over())
}

// earliestTiming makes each visit as early and as short as it can be. It is nil if one then starts too late.
func (s *Stint) earliestTiming(trip *compiled.Trip, sub *compiled.Subproblem) (times timing, counts compiled.Counts) {
	if sub.Resumed.MustStay && !trip.Ways[s.firstWay()].Stays() {
		return nil, counts
	}
	times = make(timing, 0, 2*len(s.Steps)+1)
	now := sub.Start
	var lagEnds compiled.LagEnds
	for i := range s.Steps {
		visit := &s.Steps[i].Visit
		start := trip.EarliestStart(visit, now+trip.Ways[s.Steps[i].Way].Time, &lagEnds)
		if start > visit.LastStart {
			return nil, counts
		}
		now = start + visit.MinLength
		counts = counts.Plus(visit.Rules)
		times = append(times, start, now)
		trip.BeginLags(visit, now, &lagEnds)
	}
	if len(s.Steps) == 0 && trip.Ways[s.Exit].Stays() {
		return append(times, sub.IdleEnd), counts
	}
	return append(times, now+trip.Ways[s.Exit].Time), counts
}

func (s *Stint) firstWay() int32 {
	if len(s.Steps) == 0 {
		return s.Exit
	}
	return s.Steps[0].Way
}

// minutes is what the stint holds toward the minutes rule, with each visit at its shortest and at its longest.
func (s *Stint) minutes(trip *compiled.Trip, sub *compiled.Subproblem) (least, most int64) {
	firstCounts := len(s.Steps) > 0 && s.Steps[0].Visit.Rules.Has(trip.MinutesRule)
	rides := trip.CarriedMinutes(sub, s.firstWay(), firstCounts)
	previousCounts := false
	for i := range s.Steps {
		step := &s.Steps[i]
		counts := step.Visit.Rules.Has(trip.MinutesRule)
		if previousCounts || counts {
			rides += trip.RideMinutes[step.Way]
		}
		if counts {
			least += step.Visit.MinLength
			most += step.Visit.MaxLength
		}
		previousCounts = counts
	}
	if previousCounts {
		rides += trip.RideMinutes[s.Exit]
	}
	return least + rides, most + rides
}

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
	deadline := min(sub.Deadline, sub.DayEnd+trip.Ways[s.Exit].Time)
	times := s.stretchedBy(trip, minutes, deadline)
	if times == nil || !sub.SetsFinish() {
		return times
	}
	delay := sort.Search(int(times.over()-soonest), func(delay int) bool {
		return s.stretchedBy(trip, minutes, soonest+int64(delay)) != nil
	})
	return s.stretchedBy(trip, minutes, soonest+int64(delay))
}

// stretchedBy makes the visits as long as they can be together, in a stint that is over by a deadline. It is nil if
// that adds fewer than some minutes.
//
// Taking the visits one by one would not do: a lag lets a visit between two meals grow for nothing, unless an earlier
// one has used up its closing time.
func (s *Stint) stretchedBy(trip *compiled.Trip, minutes, deadline int64) timing {
	system, starts, ends := s.constraints(trip, deadline)
	times := timing(system.widest(starts, ends)[midnight+1:])
	var added int64
	for i := range s.Steps {
		added += times.end(i) - times.start(i) - s.Steps[i].Visit.MinLength
	}
	if added < minutes {
		return nil
	}
	return times
}

// constraints has a variable for midnight, and then one for each time of a timing. Starts and ends are the variables of
// the visits that can be drawn out.
func (s *Stint) constraints(trip *compiled.Trip, deadline int64) (system *differences, starts, ends []int) {
	over := 2*len(s.Steps) + 1
	system = &differences{variables: over + 1}
	// The party can set out once wait has passed since previous.
	previous := midnight
	wait := trip.Subproblems[s.Subproblem].Start
	// lastEnd has the variable at which each lag last began, or midnight if it has not.
	lastEnd := make([]int, len(trip.Lags))
	for i := range s.Steps {
		visit := &s.Steps[i].Visit
		start, end := 2*i+1, 2*i+2
		system.between(midnight, start, visit.FirstStart, visit.LastStart)
		system.between(midnight, end, 0, visit.LastEnd)
		system.between(start, end, visit.MinLength, visit.MaxLength)
		system.between(previous, start, wait+trip.Ways[s.Steps[i].Way].Time, infinity)
		for g, lag := range trip.Lags {
			if !visit.Rules.Has(lag.Rule) {
				continue
			}
			if lastEnd[g] != midnight {
				system.between(lastEnd[g], start, lag.Length, infinity)
			}
			lastEnd[g] = end
		}
		previous, wait = end, 0
		if visit.MaxLength > visit.MinLength {
			starts = append(starts, start)
			ends = append(ends, end)
		}
	}
	system.between(previous, over, trip.Ways[s.Exit].Time, infinity)
	system.between(midnight, over, 0, deadline)
	return system, starts, ends
}
