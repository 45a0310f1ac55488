package trips

import (
	"gonum.org/v1/gonum/floats"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/trips/colgen"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// newRoot is for the least of a measure, with the leading terms held within some sums. It is nil if that plainly
// leaves no plan.
func (s *search) newRoot(objective int, held []int64, aim route.Aim) (*colgen.Node, *route.Target) {
	measures := s.trip.Measures
	target := &route.Target{Incumbent: s.incumbent, Aim: aim, Objective: objective, Ceiling: measures[objective].Most}
	goal := dual.Goal{Objective: objective, Limits: make([]int64, len(measures)), Indicators: make([]dual.Fixing, len(s.trip.Indicators))}
	for k := range measures {
		limit := measures[k].Limit
		switch {
		case k < len(held):
			limit = held[k]
		case k == s.trip.Cost && measures[objective].Term == model.TermCost:
			// Validation lets a trip only minimise its cost, so the two measures are the same. The budget is then a
			// ceiling on the objective, and needs no dual.
			target.Ceiling = min(target.Ceiling, limit)
			limit = compiled.Infinity
		case limit < measures[k].Least:
			return nil, nil
		}
		goal.Limits[k] = limit
	}
	fixings, ok := fixRequired(s.trip)
	if !ok {
		return nil, nil
	}
	goal.Fixings = fixings
	fixIndispensable(s.trip, &goal)
	root := &colgen.Node{Goal: goal, Arcs: s.arcs, Bound: measures[objective].Least, Effort: s.effort, Duals: s.firstDuals(&goal)}
	return root, target
}

// fixRequired is not ok if no day offers some required activity.
func fixRequired(trip *compiled.Trip) (fixings []dual.Fixing, ok bool) {
	offered := make([]bool, len(trip.Activities))
	for _, visits := range trip.VisitLists {
		for i := range visits {
			offered[visits[i].Activity] = true
		}
	}
	fixings = make([]dual.Fixing, len(trip.Activities))
	for i := range trip.Activities {
		if !trip.Activities[i].Required {
			continue
		}
		if !offered[i] {
			return nil, false
		}
		fixings[i] = dual.FixedIn
	}
	return fixings, true
}

// fixIndispensable fixes in each activity without which a limit cannot be kept, even with all else at its best.
func fixIndispensable(trip *compiled.Trip, goal *dual.Goal) {
	for k, limit := range goal.Limits {
		slack := limit - trip.Measures[k].Least
		for i := range trip.Activities {
			if a := &trip.Activities[i]; a.IsAllowed() && -a.Weights[k] > slack {
				goal.Fixings[i] = dual.FixedIn
			}
		}
	}
}

// spareBudgetBuys is the guess at how much of all that there is to gain the spare money pays for.
const spareBudgetBuys = 0.5

// firstDuals are such that hardly any activity is worth a visit, so that stints are short and quickly found.
// Money is priced by what the budget leaves to spare, and each activity at what it then still brings.
func (s *search) firstDuals(goal *dual.Goal) dual.Values {
	trip, duals := s.trip, dual.Zero(s.trip)
	budget, moneyDual := goal.Limits[trip.Cost], 0.0
	if s.cheapest != nil && trip.Measures[trip.Cost].Binds(budget) {
		toGain := -trip.Measures[goal.Objective].Least
		spare := budget - s.cheapest.bound + 1
		moneyDual = float64(toGain) / float64(spare) * spareBudgetBuys
		// The duals of the search for any plan are in units of money.
		floats.AddScaled(duals.Limits, moneyDual, s.cheapest.duals.Limits)
		floats.AddScaled(duals.Activities, moneyDual, s.cheapest.duals.Activities)
		duals.Limits[trip.Cost] = moneyDual
	}
	for i := range trip.Activities {
		if goal.Fixings[i] == dual.FixedIn && moneyDual != 0 { // it has its dual from that search
			continue
		}
		weights := trip.Activities[i].Weights
		brings := -float64(weights[goal.Objective]) - moneyDual*float64(weights[trip.Cost])
		duals.Activities[i] = max(duals.Activities[i], brings)
	}
	return duals
}
