package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// An activity whose start, finish_by or days are soft has a visit for each way to keep or break them, and a visit
// carries the weights of those that it is free to break. One that happens to keep such a condition is charged too much,
// but then the visit that keeps it fits as well, so no optimum is.

// softKinds are the conditions of an activity that a visit can pay for.
var softKinds = [...]model.ConditionKind{model.OnStart, model.OnFinishBy, model.OnDays}

// softWeights lists those of an activity's times.
func softWeights(task *model.Task, stated *model.Activity) (weights []int64) {
	for _, kind := range softKinds {
		if weight, soft := terms.WeightOf(task, kind, stated); soft {
			weights = append(weights, int64(weight))
		}
	}
	return weights
}

// penaltyFor is what breaking a condition adds to the measure Penalty. It is not ok if the condition is hard.
func (c *compiler) penaltyFor(kind model.ConditionKind, stated *model.Activity) (penalty int64, ok bool) {
	weight, soft := terms.WeightOf(c.task, kind, stated)
	if c.trip.Penalty == None {
		return 0, soft
	}
	return int64(weight) / c.trip.Measures[c.trip.Penalty].unit, soft
}

// timings gives a venue's visits on a day, with all its times but its opening hours.
func (c *compiler) timings(venue int32, hours model.Window, day int) []Visit {
	stated := &c.task.Activities[c.trip.Venues[venue].Activity]
	visits := []Visit{c.visitTo(venue, hours)}
	if stated.Days != nil && !c.task.Days.Among(stated.Days, day) {
		penalty, soft := c.penaltyFor(model.OnDays, stated)
		if !soft {
			return nil
		}
		visits[0].Penalty = penalty
	}
	if stated.Start != nil {
		first, last := stated.Starts()
		visits = c.keepOrPay(visits, model.OnStart, stated, func(v *Visit) {
			v.FirstStart = max(v.FirstStart, int64(first))
			v.LastStart = int64(last)
		})
	}
	if stated.FinishBy != nil {
		visits = c.keepOrPay(visits, model.OnFinishBy, stated, func(v *Visit) {
			v.LastEnd = min(v.LastEnd, int64(*stated.FinishBy))
		})
	}
	return visits
}

// keepOrPay has some visits keep a condition and, if it is soft, adds those that pay for it.
func (c *compiler) keepOrPay(visits []Visit, kind model.ConditionKind, stated *model.Activity, keep func(*Visit)) []Visit {
	penalty, soft := c.penaltyFor(kind, stated)
	if soft && penalty == 0 {
		return visits
	}
	paying := slices.Clone(visits)
	for k := range visits {
		keep(&visits[k])
		paying[k].Penalty += penalty
	}
	if !soft {
		return visits
	}
	return append(visits, paying...)
}

// AddVisit adds a visit's weights to some sums so many times: 1, or -1 to take it out. Covers and tallies are left to the caller.
func (t *Trip) AddVisit(sums []int64, v *Visit, times int64) {
	if v.IsStop() {
		return
	}
	for k, weight := range t.Activities[v.Activity].Weights {
		sums[k] += times * weight
	}
	for k, weight := range t.Venues[v.Venue].Extra {
		sums[k] += times * weight
	}
	if v.Penalty != 0 {
		sums[t.Penalty] += times * v.Penalty
	}
}
