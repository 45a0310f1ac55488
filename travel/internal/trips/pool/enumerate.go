// Package pool closes the gap between a bound and the best plan: it enumerates the columns that could be part of a
// better plan, and has an integer program choose among them. Baldacci, Christofides and Mingozzi (2008) solve vehicle
// routing in this way.
//
// A plan's reduced cost is that of its arcs and stints. So a plan within some gap of the Lagrangian bound can hold only
// stints for which even the cheapest path around them stays within that gap. Those are few where the gap is small.
// If all have been listed, the integer program's answer, found in exact arithmetic, holds for the whole node.
package pool

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/labelling"
	"github.com/planoracle/planoracle/travel/internal/trips/pricing"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// Request asks for all that a plan could be made of which meets a goal, keeps to some arcs, and has an objective up to Most.
type Request struct {
	Goal   *dual.Goal
	Arcs   []int32
	Most   int64
	Effort work.Effort
	// KeepTies and Shared are those of labelling.Request.
	Shared   []bool
	KeepTies bool
}

// labelsFactor allows more labels than in pricing, as fewer dominate each other where all their sums are compared.
const labelsFactor = 8

// Enumerate answers a request, but for stints that others dominate, by the reduced costs of a round of pricing.
// The list is not complete, and has no arcs, if it takes more than the effort allows. Nor is it once the meter has stopped.
func Enumerate(pricer *pricing.Pricer, round *pricing.Round, request Request) (columns route.Columns, complete bool) {
	costs, effort := round.Costs(), request.Effort
	arcs, cutoffs := round.Cutoffs(request.Arcs, costs.Cutoff(request.Most), effort)
	for _, sub := range slices.Sorted(maps.Keys(cutoffs)) {
		found := pricer.Solve(labelling.Request{
			Costs:      costs,
			Subproblem: sub,
			Cutoff:     cutoffs[sub],
			MaxStints:  effort.Columns - len(columns.Stints),
			MaxLabels:  labelsFactor * effort.Labels,
			Table:      effort.Table,
			Goal:       request.Goal,
			KeepTies:   request.KeepTies,
			Shared:     request.Shared,
		})
		columns.Stints = append(columns.Stints, found.Stints...)
		if found.Bound < cutoffs[sub] {
			return columns, false
		}
	}
	columns.Arcs = arcs
	columns.Shared = request.Shared
	return columns, !pricer.Stopped()
}
