package labelling_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/completion"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/labelling"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// limitedTown adds limits, departures and second places to a town, or else makes it one place, whose sights are twins.
func limitedTown(r brute.Rand) *model.Task {
	task := town(r)
	for i := range task.Activities {
		a := &task.Activities[i]
		a.Attributes = model.Attributes{"points": (model.Number(r.Between(-1, 2)) * model.One).Value()}
		if r.Chance(20) {
			a.Places = []string{a.ID, "inn"}
		}
	}
	for i := range task.Legs {
		if leg := &task.Legs[i]; r.Chance(20) {
			leg.Hours = &[]model.Window{{Open: *task.Days.From, Close: *task.Days.Until}}
			leg.Every = new(model.Duration(r.Between(1, 3)) * 30 * model.Minute)
		}
	}
	kinds := []model.ThingKind{model.Activities, model.Rides, model.Rides}
	if r.Chance(30) {
		makeOnePlace(task)
		kinds = kinds[:1]
	}
	for i := range r.Between(1, 2) {
		limit := model.Limit{ID: fmt.Sprint("l", i), Of: brute.Pick(r, kinds...), Per: brute.Pick(r, "", "day")}
		sum, distinct := "points", "points"
		if limit.Of == model.Rides {
			sum, distinct = "cost", "to"
		}
		if r.Chance(30) {
			limit.Distinct = distinct
		} else {
			limit.Sum = brute.Pick(r, sum, "units")
		}
		if bound := new(model.Number(r.Between(1, 4)) * model.One); r.Chance(65) {
			limit.Min = bound
		} else {
			limit.Max = bound
		}
		task.Limits = append(task.Limits, limit)
	}
	return task
}

func makeOnePlace(task *model.Task) {
	task.Legs = nil
	task.Cities[0].Places = []string{"inn"}
	task.End.At = "inn"
	task.Lodging[1].At = "inn"
	for i := range task.Activities {
		a := &task.Activities[i]
		a.At = "inn"
		a.Places = nil
		a.Minutes = task.Activities[0].Minutes
	}
}

// costsUnderLimits gives every measure a dual.
func costsUnderLimits(r brute.Rand, trip *compiled.Trip) *dual.Costs {
	goal := dual.Goal{Fixings: slices.Repeat([]dual.Fixing{dual.FixedIn}, len(trip.Activities))}
	goal.Indicators = make([]dual.Fixing, len(trip.Indicators))
	duals := dual.Zero(trip)
	for k := range trip.Measures {
		goal.Limits = append(goal.Limits, trip.Measures[k].Least)
		if k > trip.Cost {
			duals.Limits[k] = float64(r.Between(0, 6))
		}
	}
	for i := range duals.Activities {
		duals.Activities[i] = float64(r.Between(-4, 6))
	}
	return dual.NewCosts(trip, &goal, duals)
}

// The lister makes two stops at most, so pricing may find a cheaper stint than it does, but no dearer one.
func TestPricingUnderLimitsMissesNoStint(t *testing.T) {
	t.Parallel()
	priced, withGains, withTwins := 0, 0, 0
	for seed, r := range brute.Seeds(brute.Scaled(2000)) {
		task := limitedTown(r)
		require.NoError(t, task.Validate(), seed)
		meter := solver.NewMeter(t.Context(), solver.Limits{})
		trip, err := compiled.Compile(task, nil, task.Objective, meter, compiled.DefaultOptions())
		require.NoError(t, err, seed)
		if len(trip.Subproblems) == 0 {
			continue
		}
		index := int32(r.IntN(len(trip.Subproblems)))
		sub, costs, counter := &trip.Subproblems[index], costsUnderLimits(r, trip), work.NewCounter(meter)
		costOf := func(s *route.Stint) int64 {
			cost := costs.Of(s.Sums)
			for activity := range s.Activities {
				cost += costs.Activity[activity] - costs.Of(trip.Activities[activity].Weights)
			}
			return cost
		}
		own := dual.NewCandidates(trip, counter)
		own.List(costs, sub, compiled.Infinity)
		cheapest := int64(compiled.Infinity)
		all := &stintLister{trip: trip, visits: own.Visits, stint: route.Stint{Subproblem: index}}
		all.yield = func() {
			if all.stint.Evaluate(trip) {
				cheapest = min(cheapest, costOf(&all.stint))
			}
		}
		all.goOn(sub.From, sub.Start, 0)
		if cheapest == compiled.Infinity {
			continue
		}

		size := work.TableSize{Cells: brute.Pick(r, 1, 3000, 1_000_000), States: brute.Pick(r, 1, 80), Criticals: r.IntN(3)}
		request := labelling.Request{Costs: costs, Subproblem: index, Cutoff: cheapest + 1, MaxStints: 1, MaxLabels: 1 << 20, Table: size}
		found := labelling.NewSearch(trip, counter, completion.NewTable(trip, counter)).Run(request)
		require.NotEmpty(t, found.Stints, seed)
		require.True(t, found.Stints[0].Evaluate(trip), seed)
		require.Equal(t, costOf(found.Stints[0]), found.FirstCost, seed)

		priced++
		if trip.RidesGain {
			withGains++
		}
		visits := len(own.Visits)
		if own.DropDearerTwins(); len(own.Visits) < visits {
			withTwins++
		}
	}
	assert.Greater(t, priced, brute.Enough(700))
	assert.Greater(t, withGains, brute.Enough(150))
	assert.Greater(t, withTwins, brute.Enough(20))
}
