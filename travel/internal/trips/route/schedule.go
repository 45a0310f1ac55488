package route

import "github.com/planoracle/planoracle/travel/internal/trips/compiled"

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
		start := trip.EarliestStart(visit, trip.Ways[s.Steps[i].Way].Arrival(now), &lagEnds)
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
	return append(times, trip.Ways[s.Exit].Arrival(now)), counts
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
