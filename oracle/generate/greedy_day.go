package generate

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// legPreference reports whether a greedy plan takes leg a rather than b.
type legPreference func(a, b *model.Leg) bool

func isFaster(a, b *model.Leg) bool  { return a.Minutes.Value.Max < b.Minutes.Value.Max }
func isCheaper(a, b *model.Leg) bool { return a.Cost < b.Cost }

func isMeal(activity model.Activity) bool { return activity.Tags[0] == meal }

// greedyDay puts in the required activities, a meal, and then the others by their reward, each where the day ends soonest.
func greedyDay(task *model.Task, prefers legPreference) *model.Plan {
	waiting := slices.Clone(task.Activities)
	slices.SortStableFunc(waiting, func(a, b model.Activity) int {
		return cmp.Or(cmp.Compare(greedyRound(a), greedyRound(b)), cmp.Compare(b.Reward, a.Reward))
	})
	var order []model.Activity
	plan := &model.Plan{}
	for _, activity := range waiting {
		if isMeal(activity) && slices.ContainsFunc(order, isMeal) {
			continue
		}
		if longer, steps := bestInsertion(task, order, activity, prefers); steps != nil {
			order = longer
			plan.Steps = steps
		}
	}
	return plan
}

func greedyRound(activity model.Activity) int {
	switch {
	case !activity.Optional:
		return 0
	case isMeal(activity):
		return 1
	default:
		return 2
	}
}

// bestInsertion gives no steps if the activity fits nowhere.
func bestInsertion(task *model.Task, order []model.Activity, activity model.Activity, prefers legPreference) (best []model.Activity, bestSteps []model.Step) {
	finish := func(steps []model.Step) model.Time { return steps[len(steps)-1].End }
	for position := range len(order) + 1 {
		trial := slices.Insert(slices.Clone(order), position, activity)
		steps := schedule(task, trial, prefers)
		if steps != nil && (bestSteps == nil || finish(steps) < finish(bestSteps)) {
			best = trial
			bestSteps = steps
		}
	}
	return best, bestSteps
}

// schedule is nil if the activities do not fit in that order.
func schedule(task *model.Task, order []model.Activity, prefers legPreference) (steps []model.Step) {
	place, now := task.Start.At, task.Start.Time
	var cost model.Money
	rideTo := func(to string) {
		leg := bestLeg(task, place, to, prefers)
		arrival := now.Add(leg.Minutes.Value.Max)
		steps = append(steps, model.Step{From: place, To: to, Mode: leg.Mode, Start: now, End: arrival})
		place = to
		now = arrival
		cost += leg.Cost
	}
	for k, activity := range order {
		if activity.Windows.Unknown || !hasAll(order[:k], activity.After) {
			return nil
		}
		rideTo(activity.At)
		hours := activity.Windows.Value[0]
		start := max(now, hours.Open)
		now = start.Add(activity.Minutes.Value)
		if now > hours.Close {
			return nil
		}
		cost += activity.Cost
		steps = append(steps, model.Step{Activity: activity.ID, Start: start, End: now})
	}
	rideTo(task.End.At)
	if now > *task.End.By || cost > *task.Budget.Max {
		return nil
	}
	return steps
}

// hasAll reports whether each link names one of the activities.
func hasAll(activities []model.Activity, links []model.Link) bool {
	for _, link := range links {
		if !slices.ContainsFunc(activities, func(a model.Activity) bool { return a.ID == link.Activity }) {
			return false
		}
	}
	return true
}

// bestLeg relies on a generated day, where legs join every two places both ways.
func bestLeg(task *model.Task, from, to string, prefers legPreference) (best *model.Leg) {
	for i := range task.Legs {
		leg := &task.Legs[i]
		joins := leg.From == from && leg.To == to || leg.From == to && leg.To == from
		if joins && (best == nil || prefers(leg, best)) {
			best = leg
		}
	}
	return best
}
