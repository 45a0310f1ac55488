package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// wayTo is a way with the place that it leads to.
type wayTo struct {
	place string
	way   way
}

// roads finds the ways between the places of a flattened task.
type roads struct {
	program *program
	task    *model.Task
	atlas   *model.Atlas
	limits  *travelLimits
	// period is a trip's, and 0 for a single day.
	period model.Time
	stay   way
	// outset is the profile of a chain without legs. It is nil where chains have none.
	outset *profile
	// leaving has the legs from each place, and found the ways from it, once they were asked for.
	leaving map[string][]wayTo
	found   map[string]map[string][]way
}

func newRoads(p *program, task *model.Task, limits *travelLimits, terms []model.Term) *roads {
	r := &roads{
		program: p, task: task, atlas: task.Atlas(), limits: limits,
		stay:    way{termMinutes: make([]float64, len(terms)), shares: limits.sharesOfRide(model.Thing{})},
		leaving: map[string][]wayTo{}, found: map[string]map[string][]way{},
	}
	outset := connection{first: limits.soft.hard.Start.Time, last: *cmp.Or(limits.soft.hard.End.By, new(endOfTime))}
	if task.IsTrip() { // hours recur, so what holds for one day holds for all
		r.period = model.Time(task.Days.Period())
		outset = connection{last: r.period}
	}
	hasHours := slices.ContainsFunc(task.Legs, func(leg model.Leg) bool { return leg.Hours != nil })
	hasBuffer := slices.ContainsFunc(terms, func(term model.Term) bool { return term.Name == model.TermBuffer })
	if hasHours && !hasBuffer { // longer legs make other connections
		r.outset = &profile{connections: []connection{outset}}
	}
	for i := range task.Legs {
		if leg := &task.Legs[i]; !leg.Minutes.Unknown {
			r.addLeg(leg, terms, hasHours)
		}
	}
	return r
}

func (r *roads) addLeg(leg *model.Leg, terms []model.Term, listsRides bool) {
	length, _ := leg.Minutes.Value.Under(r.task.Commitment)
	w := way{
		minutes: minutesOf(length), cost: leg.Cost, legs: 1,
		termMinutes: minutesByTerm(terms, leg.Mode, length), firstRide: minutesOf(leg.DailyMinutes()),
	}
	if listsRides {
		w.rides = []ride{{leg, length}}
	}
	add := func(from, to string) {
		w.shares = r.limits.sharesOfRide(r.atlas.Ride(leg, from))
		r.leaving[from] = append(r.leaving[from], wayTo{to, w})
	}
	add(leg.From, leg.To)
	if leg.BothWays && leg.To != leg.From {
		add(leg.To, leg.From)
	}
}

// from lists the ways to each place. The first to the start itself is to stay.
func (r *roads) from(start string) map[string][]way {
	if r.found[start] != nil {
		return r.found[start]
	}
	if r.task.Transfers {
		r.found[start] = r.chains(wayTo{start, r.stay}, func(string) bool { return true }, r.longestFrom(start))
		return r.found[start]
	}
	ways := map[string][]way{start: {r.stay}}
	for _, leg := range r.leaving[start] {
		ways[leg.place] = append(ways[leg.place], leg.way)
	}
	r.found[start] = ways
	return ways
}

// longestFrom is the most minutes that any plan has for a way from a place.
func (r *roads) longestFrom(start string) float64 {
	hard := r.limits.soft.hard
	untilEnd := math.Inf(1)
	if hard.End.By != nil {
		untilEnd = minutesOf(*hard.End.By)
	}
	if !hard.IsTrip() {
		return untilEnd - minutesOf(hard.Start.Time)
	}
	untilTurn := minutesOf(hard.Days.Span(1).Close)
	if r.atlas.City(start) != r.atlas.City(hard.End.At) {
		return untilTurn
	}
	return max(untilTurn, untilEnd)
}

// mostCirclingWays is how many may lead to one place, where a limit gains by more rides. Each is compared with all before it.
const mostCirclingWays = 10_000

// chains lists a way, and those that go on from it by some places. It leaves out those that an earlier one dominates.
// Where a limit gains by circles, they end at the longest minutes that there is time for, at a max or at the budget.
func (r *roads) chains(first wayTo, mayPass func(place string) bool, longest float64) map[string][]way {
	first.way.profile = r.profileOf(r.outset, first.way.rides)
	ways := map[string][]way{first.place: {first.way}}
	circles := r.limits.wantsRides()
	for queue := []wayTo{first}; len(queue) > 0 && r.program.hasRoomFor(len(queue)); queue = queue[1:] {
		at := queue[0]
		for _, leg := range r.leaving[at.place] {
			if !mayPass(leg.place) {
				continue
			}
			next := at.way.then(leg.way)
			next.profile = r.profileOf(at.way.profile, leg.way.rides)
			isStranded := next.profile != nil && len(next.profile.connections) == 0
			isTooMuch := circles && (!span{0, longest}.holds(next.minutes) || r.limits.rulesOut(next))
			if isStranded || isTooMuch || slices.ContainsFunc(ways[leg.place], func(w way) bool { return w.dominates(next) }) {
				continue
			}
			queue = append(queue, wayTo{leg.place, next})
			ways[leg.place] = append(ways[leg.place], next)
			if circles && len(ways[leg.place]) > mostCirclingWays {
				r.program.stopped = true
			}
		}
	}
	return ways
}

// profileOf is that of some rides after a chain, if the chain has one.
func (r *roads) profileOf(chain *profile, rides []ride) *profile {
	for _, next := range rides {
		if chain != nil {
			chain = r.profileAfter(chain, next)
		}
	}
	return chain
}

// longestTo is the most minutes that a way of a trip takes to a place. It waits less than a day for each leg with hours.
func (r *roads) longestTo(place string) (longest float64) {
	for start := range r.leaving {
		for _, w := range r.from(start)[place] {
			minutes := w.minutes
			for _, next := range w.rides {
				if next.isTimed() {
					minutes += minutesOf(r.period)
				}
			}
			longest = max(longest, minutes)
		}
	}
	return longest
}
