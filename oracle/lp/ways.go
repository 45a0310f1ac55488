package lp

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// way is staying, a leg or a chain of them.
type way struct {
	minutes float64
	cost    model.Money
	legs    int
	// termMinutes has the minutes that it adds to each term.
	termMinutes []float64
	// firstRide is the least length of its first leg, which a daily rule may count.
	firstRide float64
}

func (w way) String() string { return fmt.Sprintf("in %s minutes for %v", number(w.minutes), w.cost) }

func (w way) dominates(other way) bool {
	for k, minutes := range w.termMinutes {
		if minutes > other.termMinutes[k] {
			return false
		}
	}
	return w.minutes <= other.minutes && w.cost <= other.cost && w.legs <= other.legs
}

// then gives the way that goes on by another.
func (w way) then(next way) way {
	if w.legs == 0 {
		return next
	}
	w.minutes += next.minutes
	w.cost += next.cost
	w.legs += next.legs
	w.termMinutes = slices.Clone(w.termMinutes)
	for k, minutes := range next.termMinutes {
		w.termMinutes[k] += minutes
	}
	return w
}

// wayTo is a way with the place that it leads to.
type wayTo struct {
	place string
	way   way
}

// roads finds the ways between the places of a flattened task.
type roads struct {
	program   *program
	transfers bool
	stay      way
	// leaving has the legs from each place, and found the ways from it, once they were asked for.
	leaving map[string][]wayTo
	found   map[string]map[string][]way
}

func newRoads(p *program, task *model.Task, terms []model.Term) *roads {
	r := &roads{
		program: p, transfers: task.Transfers, stay: way{termMinutes: make([]float64, len(terms))},
		leaving: map[string][]wayTo{}, found: map[string]map[string][]way{},
	}
	for _, leg := range task.Legs {
		if leg.Minutes.Unknown {
			continue
		}
		length, _ := leg.Minutes.Value.Under(task.Commitment)
		w := way{
			minutes: minutesOf(length), cost: leg.Cost, legs: 1,
			termMinutes: minutesByTerm(terms, leg.Mode, length), firstRide: minutesOf(leg.Minutes.Value.Min),
		}
		r.leaving[leg.From] = append(r.leaving[leg.From], wayTo{leg.To, w})
		if leg.BothWays && leg.To != leg.From {
			r.leaving[leg.To] = append(r.leaving[leg.To], wayTo{leg.From, w})
		}
	}
	return r
}

// minutesByTerm is what a leg or a service adds to each term.
func minutesByTerm(terms []model.Term, mode string, length model.Duration) []float64 {
	minutes := make([]float64, len(terms))
	for k, term := range terms {
		counted, byMode := term.Name.Mode()
		if term.Name == model.TermTravelMinutes || byMode && counted == mode {
			minutes[k] = minutesOf(length)
		}
	}
	return minutes
}

// from lists the ways to each place. Of chains, it leaves out those that an earlier one dominates.
func (r *roads) from(start string) map[string][]way {
	if r.found[start] != nil {
		return r.found[start]
	}
	ways := map[string][]way{start: {r.stay}}
	queue := []wayTo{{start, r.stay}}
	for len(queue) > 0 && r.program.hasRoomFor(len(queue)) {
		at := queue[0]
		queue = queue[1:]
		for _, leg := range r.leaving[at.place] {
			next := at.way.then(leg.way)
			if r.transfers {
				if slices.ContainsFunc(ways[leg.place], func(w way) bool { return w.dominates(next) }) {
					continue
				}
				queue = append(queue, wayTo{leg.place, next})
			}
			ways[leg.place] = append(ways[leg.place], next)
		}
	}
	r.found[start] = ways
	return ways
}

// longestTo is the most minutes that a way to a place takes.
func (r *roads) longestTo(place string) (longest float64) {
	for start := range r.leaving {
		for _, w := range r.from(start)[place] {
			longest = max(longest, w.minutes)
		}
	}
	return longest
}
