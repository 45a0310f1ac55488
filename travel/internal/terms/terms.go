// Package terms says how both searches measure each term of an itinerary's objective: which are sums, and what an
// activity, a leg, a night or a ticket adds to each. The checker has its own definitions, so that it can catch a
// mistake made here.
package terms

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// Kind says where a term's value comes from.
type Kind int

const (
	// Sum is added up over a plan's activities, legs, nights and tickets.
	Sum Kind = iota
	// Finish is read from the clock at the plan's end.
	Finish
	// Buffer is how much longer every leg could take.
	Buffer
)

// Definition is how one quantity is measured. Its zero value is a sum to which nothing adds.
type Definition struct {
	Kind Kind
	// IsPenalty marks the sum to which a search adds the soft times that its plan breaks.
	IsPenalty bool
	// Each of these is nil where it would always give 0.
	ofActivity  func(*model.Task, *model.Activity) model.Number
	ofLeg       func(*model.Task, *model.Leg, model.Duration) model.Number
	ofNight     func(*model.Task, *model.Lodging) model.Number
	ofTicket    func(*model.Task, *model.Run, *model.Class) model.Number
	ofEmptyPlan func(*model.Task) model.Number
	// mode, if not empty, is that of the only legs and tickets that count.
	mode string
}

// Define gives a term's definition. A new term needs a case here, and is an error until it has one.
func Define(name model.TermName) (Definition, error) {
	switch name {
	case model.TermCost:
		return Cost(), nil
	case model.TermReward:
		return Definition{ofActivity: activityReward}, nil
	case model.TermCount:
		return Definition{ofActivity: activityCount}, nil
	case model.TermTravelMinutes:
		return Definition{ofLeg: legMinutes, ofTicket: ticketMinutes}, nil
	case model.TermPenalty:
		// The empty plan pays for every soft activity, and doing one takes its weight off again.
		return Definition{IsPenalty: true, ofActivity: penaltySaved, ofEmptyPlan: allPenalties}, nil
	case model.TermChanges:
		// Only a replan has this term (see package past). It adds what the kept steps and an empty rest come to.
		return Definition{ofActivity: activityChange, ofLeg: legChange, ofNight: nightChange, ofTicket: past.ChangeOfTicket}, nil
	case model.TermFinish:
		return Definition{Kind: Finish}, nil
	case model.TermBuffer:
		return Definition{Kind: Buffer}, nil
	default:
		if mode, ok := name.Mode(); ok {
			return Definition{ofLeg: legMinutes, ofTicket: ticketMinutes, mode: mode}, nil
		}
		return Definition{}, fmt.Errorf("the search of an itinerary cannot measure the term %q", name)
	}
}

// Cost is the term cost, which is also what the budget limits.
func Cost() Definition {
	return Definition{ofActivity: activityCost, ofLeg: legCost, ofNight: nightCost, ofTicket: ticketCost}
}

// Tagged counts the activities that have a tag, as a model.Choose does. Each adds a plain 1, not model.One.
func Tagged(tag string) Definition {
	count := func(_ *model.Task, activity *model.Activity) model.Number {
		if slices.Contains(activity.Tags, tag) {
			return 1
		}
		return 0
	}
	return Definition{ofActivity: count}
}

// OfActivity is what doing an activity adds.
func (d *Definition) OfActivity(task *model.Task, activity *model.Activity) model.Number {
	if d.ofActivity == nil {
		return 0
	}
	return d.ofActivity(task, activity)
}

// CountsLegs reports whether any leg can add to the sum.
func (d *Definition) CountsLegs() bool { return d.ofLeg != nil }

// OfLeg is what a leg of some length adds.
func (d *Definition) OfLeg(task *model.Task, leg *model.Leg, length model.Duration) model.Number {
	if d.ofLeg == nil || !d.countsMode(leg.Mode) {
		return 0
	}
	return d.ofLeg(task, leg, length)
}

// OfNight is what one night at a lodging adds, for the whole party. The lodging is that of model.Days.Night.
func (d *Definition) OfNight(task *model.Task, lodging *model.Lodging) model.Number {
	if d.ofNight == nil {
		return 0
	}
	return d.ofNight(task, lodging)
}

// OfTicket is what taking a run of a service in some class adds, for the whole party.
func (d *Definition) OfTicket(task *model.Task, run *model.Run, class *model.Class) model.Number {
	if d.ofTicket == nil || !d.countsMode(run.Mode) {
		return 0
	}
	return d.ofTicket(task, run, class)
}

func (d *Definition) countsMode(mode string) bool { return d.mode == "" || d.mode == mode }

// OfEmptyPlan is what the sum starts from.
func (d *Definition) OfEmptyPlan(task *model.Task) model.Number {
	if d.ofEmptyPlan == nil {
		return 0
	}
	return d.ofEmptyPlan(task)
}

// SoftWeight is the penalty for leaving an activity out, if doing it is a soft condition.
func SoftWeight(task *model.Task, activity *model.Activity) (weight model.Number, soft bool) {
	if activity.Optional {
		return 0, false // an id with a dot in it may be that of another activity's condition
	}
	return WeightOf(task, model.OnActivity, activity)
}

// WeightOf is the penalty for breaking a condition that an activity has, if that is soft.
func WeightOf(task *model.Task, kind model.ConditionKind, activity *model.Activity) (weight model.Number, soft bool) {
	if len(task.Soft) == 0 {
		return 0, false // saves making the id
	}
	condition := model.Condition{Kind: kind, Owner: activity.ID}
	weight, soft = task.Soft[condition.ID()]
	return weight, soft
}

func activityCost(_ *model.Task, activity *model.Activity) model.Number {
	return activity.Cost.Number()
}

func activityReward(_ *model.Task, activity *model.Activity) model.Number {
	return activity.Reward
}

func activityCount(*model.Task, *model.Activity) model.Number {
	return model.One
}

func activityChange(task *model.Task, activity *model.Activity) model.Number {
	return past.ChangeOfActivity(task.Past, activity.ID)
}

func penaltySaved(task *model.Task, activity *model.Activity) model.Number {
	weight, _ := SoftWeight(task, activity)
	return -weight
}

func allPenalties(task *model.Task) (sum model.Number) {
	for i := range task.Activities {
		weight, _ := SoftWeight(task, &task.Activities[i])
		sum += weight
	}
	return sum
}

func legCost(_ *model.Task, leg *model.Leg, _ model.Duration) model.Number {
	return leg.Cost.Number()
}

func legMinutes(_ *model.Task, _ *model.Leg, length model.Duration) model.Number {
	return length.Number()
}

func legChange(task *model.Task, leg *model.Leg, _ model.Duration) model.Number {
	return past.ChangeOfLeg(task.Past, leg)
}

func nightCost(task *model.Task, lodging *model.Lodging) model.Number {
	rooms := model.Money(task.Party.RoomsAt(lodging))
	return (lodging.Price * rooms).Number()
}

func nightChange(task *model.Task, lodging *model.Lodging) model.Number {
	return past.ChangeOfNight(task.Past, lodging)
}

func ticketCost(task *model.Task, run *model.Run, class *model.Class) model.Number {
	fares := model.Money(task.Party.Units(run.Capacity))
	return (class.Fare * fares).Number()
}

func ticketMinutes(task *model.Task, run *model.Run, _ *model.Class) model.Number {
	length, _ := run.Length.Under(task.Commitment)
	return length.Number()
}
