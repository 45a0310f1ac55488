package route

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// Trim takes the needless visits out of the best route: those without which it still holds, has the same terms, and
// costs no more. A search has no reason to avoid a free sight, or a stop on the way.
func (in *Incumbent) Trim() {
	for k := 0; k < len(in.best.Stints); {
		if in.trimStint(k) {
			k = 0 // a link may have held an earlier visit
		} else {
			k++
		}
	}
}

// maxTrimmed is the most visits in a row that are taken out at once. Where legs are few, a detour may be several.
const maxTrimmed = 4

// trimStint reports whether it has taken some visits out of one of the best route's stints.
func (in *Incumbent) trimStint(k int) bool {
	stint := in.best.Stints[k]
	for first := range stint.Steps {
		for end := first + 1; end <= min(len(stint.Steps), first+maxTrimmed); end++ {
			if in.trimSteps(k, first, end) {
				return true
			}
		}
	}
	return false
}

// trimSteps tries a stint without the steps from first up to end. If that leaves no check-in, it gets one at its end.
// Each change leaves fewer steps, or as many with the only check-in newly last, so trimming ends.
func (in *Incumbent) trimSteps(k, first, end int) bool {
	stint := in.best.Stints[k]
	checksIn := func(step Step) bool { return step.Visit.ChecksIn }
	keepsCheckIn := slices.ContainsFunc(stint.Steps[:first], checksIn) || slices.ContainsFunc(stint.Steps[end:], checksIn)
	losesCheckIn := !keepsCheckIn && slices.ContainsFunc(stint.Steps, checksIn)
	if losesCheckIn && checksIn(stint.Steps[len(stint.Steps)-1]) {
		return false
	}
	ways := stint.waysAround(in.trip, first, end)
	for way := ways.From; way < ways.To; way++ {
		shorter := []*Stint{stint.without(first, end, way)}
		if losesCheckIn {
			shorter = shorter[0].withLastCheckIn(in.trip)
		}
		if slices.ContainsFunc(shorter, func(s *Stint) bool { return in.takeIfAsGood(k, s) }) {
			return true
		}
	}
	return false
}

func (in *Incumbent) takeIfAsGood(k int, stint *Stint) bool {
	trip := in.trip
	if stint.hasIdleStop(trip) || !stint.Evaluate(trip) {
		return false
	}
	r := &Route{Arcs: in.best.Arcs, Stints: slices.Clone(in.best.Stints)}
	r.Stints[k] = stint
	r.addUp(trip)
	terms := trip.Terms()
	isAsGood := slices.Equal(r.Sums[:terms], in.best.Sums[:terms]) && r.Sums[trip.Cost] <= in.best.Sums[trip.Cost]
	if !isAsGood || !r.keepsLimits(trip) || !r.hasRightActivities(trip) {
		return false
	}
	in.best = r
	return true
}

// waysAround are those that join the steps before first to the step at end.
func (s *Stint) waysAround(trip *compiled.Trip, first, end int) paths.Span {
	sub := &trip.Subproblems[s.Subproblem]
	from, to := sub.From, sub.To
	if first > 0 {
		from = s.Steps[first-1].Visit.Site
	}
	if end < len(s.Steps) {
		to = s.Steps[end].Visit.Site
	}
	return trip.Between(from, to)
}

// without has a way in place of the steps from first up to end.
func (s *Stint) without(first, end int, way int32) *Stint {
	shorter := &Stint{Subproblem: s.Subproblem, Steps: slices.Concat(s.Steps[:first], s.Steps[end:]), Exit: s.Exit}
	if first < len(shorter.Steps) {
		shorter.Steps[first].Way = way
	} else {
		shorter.Exit = way
	}
	return shorter
}

// withLastCheckIn gives the stint with a check-in on its arrival, once for each window.
func (s *Stint) withLastCheckIn(trip *compiled.Trip) (stints []*Stint) {
	sub := &trip.Subproblems[s.Subproblem]
	stay := trip.Between(sub.To, sub.To).From
	if !trip.Ways[stay].Stays() {
		return nil
	}
	for _, stop := range trip.Stops(sub) {
		if stop.ChecksIn {
			steps := append(slices.Clip(s.Steps), Step{Way: s.Exit, Visit: stop})
			stints = append(stints, &Stint{Subproblem: s.Subproblem, Steps: steps, Exit: stay})
		}
	}
	return stints
}

// hasIdleStop reports whether a stop neither checks in nor joins two rides.
func (s *Stint) hasIdleStop(trip *compiled.Trip) bool {
	for i, step := range s.Steps {
		onward := s.Exit
		if i+1 < len(s.Steps) {
			onward = s.Steps[i+1].Way
		}
		if step.Visit.IsStop() && !step.Visit.ChecksIn && (trip.Ways[step.Way].Stays() || trip.Ways[onward].Stays()) {
			return true
		}
	}
	return false
}
