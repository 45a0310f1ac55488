package route

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// Route is a whole plan, as the search knows it: a path through the network, with a stint for each arc.
type Route struct {
	Arcs   []int32
	Stints []*Stint
	// Sums has each measure, once the route has been considered.
	Sums []int64
}

// Columns are arcs and stints to put a route together from.
type Columns struct {
	Arcs   []int32
	Stints []*Stint
	// Shared, unless nil, marks the activities that the stints stand in for each other without regard to. A choice among
	// them is then only sure to be found if it may repeat those.
	Shared []bool
}

// IsShared is that of an activity.
func (c *Columns) IsShared(activity int32) bool { return c.Shared != nil && c.Shared[activity] }

// Repeats yields the activities that a route does more than once.
func (r *Route) Repeats(yield func(int32) bool) {
	seen := map[int32]bool{}
	for _, stint := range r.Stints {
		for activity := range stint.Activities {
			if seen[activity] && !yield(activity) {
				return
			}
			seen[activity] = true
		}
	}
}

// Incumbent keeps the best route so far, by the terms in order and then by the cost.
type Incumbent struct {
	trip *compiled.Trip
	best *Route
}

// NewIncumbent has no route yet.
func NewIncumbent(trip *compiled.Trip) *Incumbent { return &Incumbent{trip: trip} }

// Best is nil until a route has been found.
func (in *Incumbent) Best() *Route { return in.best }

// Consider keeps a route if it is feasible and the best so far. It sets the route's Sums either way.
// Its stints must have been evaluated.
func (in *Incumbent) Consider(r *Route) {
	trip := in.trip
	r.addUp(trip)
	if !r.keepsLimits(trip) || !r.hasRightActivities(trip) {
		return
	}
	ranked := trip.Cost + 1
	if in.best == nil || slices.Compare(r.Sums[:ranked], in.best.Sums[:ranked]) < 0 {
		in.best = r
	}
}

func (r *Route) addUp(trip *compiled.Trip) {
	r.Sums = make([]int64, len(trip.Measures))
	for k, stint := range r.Stints {
		compiled.AddTo(r.Sums, stint.Sums)
		compiled.AddTo(r.Sums, trip.Head(trip.Arcs[r.Arcs[k]]).Weights)
	}
	trip.AddIndicators(r.Sums)
}

func (r *Route) keepsLimits(trip *compiled.Trip) bool {
	for k := range trip.Measures {
		if r.Sums[k] > trip.Measures[k].Limit {
			return false
		}
	}
	return true
}

// hasRightActivities holds if none is done twice or against a link, and all that are required are done.
func (r *Route) hasRightActivities(trip *compiled.Trip) bool {
	done := make([]bool, len(trip.Activities))
	isDone := func(activity int32) bool { return done[activity] }
	isUnmet := func(need []int32) bool { return !slices.ContainsFunc(need, isDone) }
	for _, stint := range r.Stints {
		for activity := range stint.Activities {
			a := &trip.Activities[activity]
			if done[activity] || slices.ContainsFunc(a.Needs, isUnmet) || slices.ContainsFunc(a.After, isDone) {
				return false
			}
			done[activity] = true
		}
	}
	for i := range trip.Activities {
		if trip.Activities[i].Required && !done[i] {
			return false
		}
	}
	return true
}

// Aim says which routes a search is after.
type Aim int

const (
	// Optimum is after routes that beat the incumbent.
	Optimum Aim = iota
	// AnyRoute ends with the first.
	AnyRoute
	// AllTies is after every route up to the ceiling, whatever has been found.
	AllTies
)

// Target is what the search for one measure still has to find. It tightens as the incumbent improves.
type Target struct {
	Incumbent *Incumbent
	Aim       Aim
	// Objective is the measure, and Ceiling the most that it may be.
	Objective int
	Ceiling   int64
}

// Most is the highest objective that is still wanted.
func (t *Target) Most() int64 {
	best := t.Incumbent.best
	if best == nil || t.Aim == AllTies {
		return t.Ceiling
	}
	return min(t.Ceiling, best.Sums[t.Objective]-1)
}

// IsReached reports whether any route will do, and there is one.
func (t *Target) IsReached() bool { return t.Aim == AnyRoute && t.Incumbent.best != nil }

// RulesOut reports whether no route is wanted whose objective is at least some bound.
func (t *Target) RulesOut(bound int64) bool { return bound > t.Most() || t.IsReached() }
