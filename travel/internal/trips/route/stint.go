// Package route holds what the search builds: stints, which are its columns, and routes, which are whole plans.
// It times them, keeps the best as the incumbent, and writes that as a plan.
//
// A stint is timed by its earliest schedule. Where visits must be drawn out to meet the minutes rule, the schedule is a
// system of difference constraints, whose best solution is the dual of a minimum-cost flow.
//
// Whatever found a route, by floats or by chance, it becomes the incumbent only after its sums have been added up
// here in integers, and held against every limit.
package route

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

const (
	infinity = compiled.Infinity
	none     = compiled.None
)

// Stint is what a plan does between two anchors.
type Stint struct {
	Subproblem int32
	Steps      []Step
	// Exit is the way to the subproblem's end.
	Exit int32
	// Sums has what it adds to each measure, once it is evaluated.
	Sums []int64
}

// Step is a way, and then a visit.
type Step struct {
	Way   int32
	Visit compiled.Visit
}

// Activities yields those that the stint holds, in order.
func (s *Stint) Activities(yield func(int32) bool) {
	for i := range s.Steps {
		if visit := &s.Steps[i].Visit; !visit.IsStop() && !yield(visit.Activity) {
			return
		}
	}
}

// HasActivity is false of a stint that only rides and stops.
func (s *Stint) HasActivity() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return !step.Visit.IsStop() })
}

// Evaluate sets the stint's sums. It reports whether the stint keeps to its subproblem's times and to the rules for
// each day. The check-in, links and repeats are left to whoever chose the steps.
func (s *Stint) Evaluate(trip *compiled.Trip) bool {
	times := s.schedule(trip)
	if times == nil {
		return false
	}
	s.Sums = make([]int64, len(trip.Measures))
	var covers compiled.CoverSet
	for i := range s.Steps {
		step := &s.Steps[i]
		covers |= step.Visit.Covers
		compiled.AddTo(s.Sums, trip.Ways[step.Way].Weights)
		trip.AddVisit(s.Sums, &step.Visit, 1)
	}
	compiled.AddTo(s.Sums, trip.Ways[s.Exit].Weights)
	trip.AddCovers(s.Sums, covers, 1)
	sub := &trip.Subproblems[s.Subproblem]
	if sub.SetsFinish() {
		s.Sums[trip.Finish] = sub.Midnight + times.over()
	}
	ledger, tallies := &trip.Ledgers[sub.Ledger], s.tallies(trip)
	ledger.Book(s.Sums, tallies, 1)
	return ledger.Allows(tallies)
}

func (s *Stint) tallies(trip *compiled.Trip) []int64 {
	if len(trip.Tallies) == 0 {
		return nil
	}
	tallies := make([]int64, len(trip.Tallies))
	for i := range s.Steps {
		trip.AddStep(tallies, s.Steps[i].Way, &s.Steps[i].Visit)
	}
	trip.AddStep(tallies, s.Exit, new(compiled.Endpoint(none)))
	return tallies
}

// Fingerprint is a hash of what the stint is as a column: its subproblem, its set of activities and its sums.
func (s *Stint) Fingerprint() uint64 {
	// Activities are hashed as negative numbers, which no subproblem is.
	const firstActivity, multiplier = -2, 31
	hash := Hash(s.Subproblem)
	for activity := range s.Activities {
		hash += Hash(firstActivity - activity)
	}
	for _, sum := range s.Sums {
		hash = hash*multiplier + uint64(sum)
	}
	return hash
}

// Hash mixes an index as SplitMix64 does. The sum of its members' hashes serves as the hash of a set.
func Hash(index int32) uint64 {
	x := uint64(index)*0x9e3779b97f4a7c15 + 1
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
