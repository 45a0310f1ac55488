package check

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// planned is a ticket, a night or an activity of the plan, as wishes see it.
type planned struct {
	thing     model.Thing
	step, day int
	// done is set for one from before a replan, which breaks no wish.
	done bool
}

// plannedThings lists the tickets, then the nights, then the activities.
func (t *trip) plannedThings() (things []planned) {
	for i, ticket := range t.tickets {
		ticket.done = i < t.tripHistory.doneTickets
		things = append(things, ticket)
	}
	for i, n := range t.nights {
		thing := t.checker.atlas.Lodging(n.lodging)
		things = append(things, planned{thing: thing, step: n.step, day: n.day, done: i < t.tripHistory.doneNights})
	}
	for i, v := range t.visits {
		if v.times > 0 {
			thing := t.checker.atlas.Activity(&t.checker.stated.Activities[i])
			things = append(things, planned{thing: thing, step: v.step, day: v.day, done: t.isDone(v.step)})
		}
	}
	return things
}

func (t *trip) checkWishes(in *model.Inspection) {
	if len(t.task.Wishes) == 0 {
		return
	}
	things := t.plannedThings()
	for i := range t.task.Wishes {
		wish := &t.task.Wishes[i]
		in.RecordFaults("wishes."+wish.ID, model.LayerLocal, checkWish(wish, things))
	}
}

// checkWish: every thing of the kind passes the wish's tests, or enough of them do.
func checkWish(wish *model.Wish, things []planned) (faults model.Faults) {
	for _, p := range things {
		if p.done || wish.Allows(p.thing) {
			continue
		}
		f := model.Fault{Code: fault.WishBroken, Steps: []int{p.step}, Day: p.day, Rule: wish.ID}
		switch wish.Kind() {
		case model.Activities:
			f.Activity = p.thing.ID()
		case model.Lodgings:
			f.Lodging = p.thing.ID()
		case model.Services:
			f.Service = p.thing.ID()
		}
		faults.Add(f)
	}
	steps := stepsThatMeet(wish, things)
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
