package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

func (t *trip) readsThings() bool { return len(t.task.Wishes)+len(t.task.Limits) > 0 }

// plannedThings lists the tickets, then the nights, then the activities and rides.
func (t *trip) plannedThings() []planned {
	if !t.readsThings() {
		return nil
	}
	things := slices.Clone(t.tickets)
	for i, n := range t.nights {
		p := planned{step: n.step, day: n.day, done: i < t.tripHistory.doneNights, subject: model.Fault{Lodging: n.lodging.ID}}
		cost := t.priceOf(n)
		if p.done {
			cost = t.paid(model.ChargeLodging, n.step, cost)
		}
		p.thing = t.checker.atlas.Lodging(t.days.Night(n.lodging, n.day)).Charged(0, cost)
		things = append(things, p)
	}
	return append(things, t.plannedEvents()...)
}

func (t *trip) checkWishes(in *model.Inspection) {
	for i := range t.task.Wishes {
		wish := &t.task.Wishes[i]
		in.RecordFaults("wishes."+wish.ID, model.LayerLocal, t.checkWish(wish))
	}
}

// checkWish: every thing of the kind passes the wish's tests, or enough of them do.
func (t *trip) checkWish(wish *model.Wish) (faults model.Faults) {
	for _, p := range t.things {
		if p.done || wish.Allows(p.thing) {
			continue
		}
		f := t.faultOfThing(&p, fault.WishBroken)
		f.Rule = wish.ID
		faults.Add(f)
	}
	steps := stepsThatMeet(wish, t.things)
	if len(steps) < wish.Least() {
		faults.Add(model.Fault{Code: fault.WishUnmet, Steps: sorted(steps), Rule: wish.ID, Count: atLeast(len(steps), wish.Least())})
	}
	return faults
}

func stepsThatMeet(wish *model.Wish, things []planned) (steps []int) {
	for _, p := range things {
		if wish.Counts(p.thing) {
			steps = append(steps, p.step)
		}
	}
	return steps
}
