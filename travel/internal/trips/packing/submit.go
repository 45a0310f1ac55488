package packing

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// replaceRepeats puts an unused activity in the place of each that a solution does once more, where one fits. That is
// far cheaper than to track it. It lists the activities that are still repeated.
func (p *Problem) replaceRepeats(r *route.Route) (repeated []int32) {
	times := make([]int, len(p.trip.Activities))
	for _, stint := range r.Stints {
		for activity := range stint.Activities {
			times[activity]++
		}
	}
	for _, stint := range r.Stints {
		for i := range stint.Steps {
			activity := stint.Steps[i].Visit.Activity
			if times[activity] > 1 && p.replace(stint, i, times) {
				times[activity]--
				times[stint.Steps[i].Visit.Activity]++
			}
		}
	}
	for activity := range times {
		if times[activity] > 1 {
			repeated = append(repeated, int32(activity))
		}
	}
	return repeated
}

// replace reports whether it has given a step a visit to an activity that is done no times.
func (p *Problem) replace(stint *route.Stint, step int, times []int) bool {
	old := stint.Steps[step].Visit
	visits := p.trip.VisitLists[p.trip.Subproblems[stint.Subproblem].VisitList]
	fits := func(visit compiled.Visit) bool {
		stint.Steps[step].Visit = visit
		return times[visit.Activity] == 0 && visit.Rules == old.Rules && p.join(stint)
	}
	if slices.ContainsFunc(visits, fits) {
		return true
	}
	stint.Steps[step].Visit = old
	return false
}

// Submit reports whether a solution gives the incumbent a plan.
func (p *Problem) Submit(r *route.Route, incumbent *route.Incumbent) bool {
	for _, stint := range r.Stints {
		if p.trip.NeedsCheckIn(&p.trip.Subproblems[stint.Subproblem]) || !p.join(stint) {
			return false
		}
	}
	incumbent.Consider(r)
	return incumbent.Best() != nil
}

// join gives a stint the fastest ways between its visits, and reports whether it then keeps its times and rules.
func (p *Problem) join(stint *route.Stint) bool {
	sub := &p.trip.Subproblems[stint.Subproblem]
	site := sub.From
	for i := range stint.Steps {
		step := &stint.Steps[i]
		step.Way = p.fastestWay(site, step.Visit.Site)
		if step.Way == none {
			return false
		}
		site = step.Visit.Site
	}
	stint.Exit = p.fastestWay(site, sub.To)
	return stint.Exit != none && stint.Evaluate(p.trip)
}
