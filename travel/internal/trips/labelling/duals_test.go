package labelling_test

import (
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

// town is a trip of three days among two inns and four sights, with walks and taxis on some of the ways. Its days are
// so short that the hours bind.
func town(r brute.Rand) *model.Task {
	halfHours := func(lo, hi int) model.Duration { return model.Duration(r.Between(lo, hi)) * 30 * model.Minute }
	morning := model.Time(9 * model.Hour)
	places := []string{"inn", "lodge", "a", "b", "c", "d"}
	task := &model.Task{Version: model.Version, ID: "town", Kind: model.Travel}
	task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}
	task.Days = &model.Days{Count: 3, From: &morning, Until: new(morning.Add(halfHours(4, 12)))}
	task.Start = model.Start{At: "inn", Time: morning}
	task.End = model.End{At: "lodge", By: new(morning.Add(halfHours(2, 10)))}
	task.Cities = []model.City{{ID: "Town", Places: places}}
	task.Lodging = []model.Lodging{{ID: "inn"}, {ID: "lodge"}}
	quota := brute.Pick(r, model.Quota{Max: new(4)}, model.Quota{Min: 2}, model.Quota{Max: new(2)}, model.Quota{Min: 2, Minutes: halfHours(2, 4)})
	task.Daily = []model.DailyRule{{ID: "sights", Tag: "sight", Quota: quota, MinGap: brute.Pick(r, 0, 0, halfHours(1, 2))}}
	task.Soft = map[model.ConditionID]model.Number{}
	for i, id := range places[2:] {
		sight := model.Activity{ID: id, Optional: true, Minutes: model.Known(halfHours(1, 2)), Cost: model.Money(100 * r.IntN(4))}
		if i < 2 || r.Chance(50) {
			sight.Tags = []string{"sight"}
		}
		if r.Chance(30) {
			open := morning.Add(halfHours(0, 4))
			sight.Windows = model.Known([]model.Window{{Open: open, Close: open.Add(halfHours(2, 5))}})
		}
		if r.Chance(40) {
			sight.FinishBy = new(morning.Add(halfHours(2, 6)))
			task.Soft[model.ConditionID("activities."+id+".finish_by")] = 2 * model.One
		}
		task.Activities = append(task.Activities, sight)
	}
	if len(task.Soft) > 0 {
		task.Objective = append(task.Objective, model.Term{Sense: model.Minimize, Name: model.TermPenalty})
	}
	for _, from := range places {
		for _, to := range places {
			if from != to && r.Chance(45) {
				walk := model.Known(model.Exactly(halfHours(0, 2)))
				task.Legs = append(task.Legs, model.Leg{From: from, To: to, Mode: "walk", Minutes: walk})
			}
			if from != to && r.Chance(45) {
				taxi := model.Known(model.Exactly(halfHours(0, 1)))
				task.Legs = append(task.Legs, model.Leg{From: from, To: to, Mode: "taxi", Minutes: taxi, Cost: model.Money(100 * r.Between(1, 6))})
			}
		}
	}
	return task
}

// randomCosts make some activities gain, so that walks would repeat them.
func randomCosts(r brute.Rand, trip *compiled.Trip) *dual.Costs {
	goal := dual.Goal{Limits: slices.Repeat([]int64{compiled.Infinity}, len(trip.Measures))}
	goal.Fixings = slices.Repeat([]dual.Fixing{dual.FixedIn}, len(trip.Activities)) // whose duals may be negative
	duals := dual.Zero(trip)
	for i := range duals.Activities {
		duals.Activities[i] = float64(r.Between(-9, 2))
	}
	if trip.Penalty != compiled.None {
		goal.Limits[trip.Penalty] = 0
		duals.Limits[trip.Penalty] = float64(r.Between(1, 9))
	}
	return dual.NewCosts(trip, &goal, duals)
}

// stintLister tries every stint of a subproblem that has at most two stops.
type stintLister struct {
	trip   *compiled.Trip
	costs  *dual.Costs
	visits []compiled.Visit
	stint  route.Stint
	// indexes are those of the stint's visits. Yield is shown each stint that keeps the rules.
	indexes []int
	yield   func()
}

func (l *stintLister) reducedCost(s *route.Stint) int64 {
	cost := l.costs.Way[s.Exit]
	for i := range s.Steps {
		cost += l.costs.Way[s.Steps[i].Way] + l.costs.OfVisit(&s.Steps[i].Visit)
	}
	return cost
}

func (l *stintLister) goOn(at int32, now int64, stops int) {
	trip, sub := l.trip, &l.trip.Subproblems[l.stint.Subproblem]
	exits := trip.Between(at, sub.To)
	for l.stint.Exit = exits.From; l.stint.Exit < exits.To; l.stint.Exit++ {
		if l.stint.CanBeScheduled(trip) {
			l.yield()
		}
	}
	for v, visit := range l.visits {
		if visit.IsStop() && (stops == 2 || visit.Site == at) || slices.Contains(slices.Collect(l.stint.Activities), visit.Activity) {
			continue
		}
		ways := trip.Between(at, visit.Site)
		for way := ways.From; way < ways.To; way++ {
			start := max(now+trip.Ways[way].Time, visit.FirstStart)
			if start > visit.LastStart {
				continue
			}
			l.stint.Steps = append(l.stint.Steps, route.Step{Way: way, Visit: visit})
			l.indexes = append(l.indexes, v)
			if visit.IsStop() {
				l.goOn(visit.Site, start, stops+1)
			} else {
				l.goOn(visit.Site, start+visit.MinLength, stops)
			}
			l.stint.Steps = l.stint.Steps[:len(l.stint.Steps)-1]
			l.indexes = l.indexes[:len(l.indexes)-1]
		}
	}
}

// isBoundedBy reports whether a table's bound is at most the stint's cost, at its start and after each of its steps.
// InTable has the index there of each of the lister's visits.
func (l *stintLister) isBoundedBy(table *completion.Table, inTable []int32) bool {
	trip, sub := l.trip, &l.trip.Subproblems[l.stint.Subproblem]
	left := l.reducedCost(&l.stint)
	if len(l.stint.Steps) > 0 && table.From(sub.From, sub.Start) > left {
		return false
	}
	var counts compiled.Counts
	var held completion.CriticalSet
	var minutes int64
	now, unearned, at := sub.Start, table.Prepaid(), compiled.Endpoint(sub.From)
	for i, step := range l.stint.Steps {
		v := int(inTable[l.indexes[i]])
		now = max(now+trip.Ways[step.Way].Time, step.Visit.FirstStart) + step.Visit.MinLength
		left -= l.costs.Way[step.Way] + l.costs.OfVisit(&step.Visit)
		unearned -= table.PrepaidOf(v, 0)
		held |= table.Criticals(v)
		counts = counts.Plus(step.Visit.Rules)
		if step.Visit.Rules != 0 {
			minutes += step.Visit.MaxLength
		}
		if unearned+table.Rest(v, table.State(counts, minutes, held), now, completion.JustLeft(&at)) > left {
			return false
		}
		at = step.Visit
	}
	return true
}

func TestPricingUnderAnyDualsMissesNoStint(t *testing.T) {
	t.Parallel()
	priced, borrowed := 0, 0
	for seed, r := range brute.Seeds(brute.Scaled(3000)) {
		task := town(r)
		require.NoError(t, task.Validate(), seed)
		meter := solver.NewMeter(t.Context(), solver.Limits{})
		trip, err := compiled.Compile(task, nil, task.Objective, meter, compiled.DefaultOptions())
		require.NoError(t, err, seed)
		if len(trip.Subproblems) == 0 {
			continue
		}
		index := int32(r.IntN(len(trip.Subproblems)))
		sub, costs, counter := &trip.Subproblems[index], randomCosts(r, trip), work.NewCounter(meter)
		own, wider := dual.NewCandidates(trip, counter), dual.NewCandidates(trip, counter)
		own.List(costs, sub, compiled.Infinity)
		wider.List(costs, brute.Pick(r, sub, &trip.Clusters[brute.Pick(r, trip.ClustersOf[index][:]...)].Relaxed), compiled.Infinity)
		size := work.TableSize{Cells: brute.Pick(r, 1, 3000, 1_000_000), States: brute.Pick(r, 1, 80), Criticals: r.IntN(3)}
		table := completion.NewTable(trip, counter)
		table.Build(wider, size)
		inTable, ok := own.IndexesIn(wider, nil)
		require.True(t, ok, seed)

		cheapest := int64(compiled.Infinity)
		all := &stintLister{trip: trip, costs: costs, visits: own.Visits, stint: route.Stint{Subproblem: index}}
		all.yield = func() {
			cheapest = min(cheapest, all.reducedCost(&all.stint))
			if !all.isBoundedBy(table, inTable) {
				t.Fatalf("seed %d: the table's bound is above the stint %v", seed, all.stint)
			}
		}
		all.goOn(sub.From, sub.Start, 0)
		if cheapest == compiled.Infinity {
			continue
		}
		priced++

		// A cutoff just above the cheapest stint leaves no room for a bound that is too high.
		request := labelling.Request{Costs: costs, Subproblem: index, Cutoff: cheapest + 1, MaxStints: 1, MaxLabels: 1 << 20, Table: size}
		request.Loan = brute.Pick(r, labelling.Loan{}, labelling.Loan{Table: table, Steps: 3}, labelling.Loan{Table: table, Steps: 1 << 30})
		found := labelling.NewSearch(trip, counter, table.NewSibling()).Run(request)
		require.NotEmpty(t, found.Stints, seed)
		require.Equal(t, all.reducedCost(found.Stints[0]), found.FirstCost, seed)
		activities := slices.Sorted(found.Stints[0].Activities)
		require.Len(t, slices.Compact(slices.Clone(activities)), len(activities), seed)
		if !found.OwnTable {
			borrowed++
		}
	}
	assert.Greater(t, priced, brute.Enough(1400))
	assert.Greater(t, borrowed, brute.Enough(400))
}
