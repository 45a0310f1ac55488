package lp

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// option is a ticket, a night or an activity that the plan may hold.
type option struct {
	thing model.Thing
	held  sum
	// day is 0 for an activity that may be on any.
	day int
}

// isAllowed reports whether a thing breaks no hard wish. Any other gets no variable.
func (t *trip) isAllowed(thing model.Thing) bool {
	return !slices.ContainsFunc(t.soft.hard.Wishes, func(w model.Wish) bool { return !w.Allows(thing) })
}

func (t *trip) ticketsAndNights() (options []option) {
	for _, ticket := range t.tickets {
		options = append(options, option{t.atlas.Ticket(ticket.run, ticket.class), ticket.bought, ticket.day})
	}
	for day, nights := range t.nights {
		for _, n := range nights {
			options = append(options, option{t.atlas.Lodging(t.task.Days.Night(n.lodging, day)), n.spent, day})
		}
	}
	return options
}

// visitsIn has an option for each place at which a part can hold an activity.
func (t *trip) visitsIn(p *part, activity int) (options []option) {
	if p.visitOf[activity] == nil {
		return nil
	}
	for _, s := range p.visitOf[activity].sites {
		options = append(options, option{t.activityAt(activity, s.place), s.present, p.day})
	}
	return options
}

func (t *trip) activityAt(activity int, place string) model.Thing {
	placed := t.stated.Activities[activity]
	placed.At = place
	placed.Places = nil
	return t.atlas.Activity(&placed)
}

func (t *trip) options() []option {
	options := t.ticketsAndNights()
	for i, a := range t.task.Activities {
		if a.Places == nil {
			options = append(options, option{thing: t.activityAt(i, a.At), held: t.agenda.done[i]})
			continue
		}
		for _, p := range t.parts {
			options = append(options, t.visitsIn(p, i)...)
		}
	}
	return options
}

func (t *trip) requireWishes() {
	options := t.options()
	for i := range t.task.Wishes {
		wish := &t.task.Wishes[i]
		switch {
		case !t.hasRoom():
			return
		case wish.Every != "":
			t.requireEvery(wish, options)
		default:
			t.requireSome(wish, &t.soft.hard.Wishes[i], options)
		}
	}
}

// failedTests gives the flag of each of a wish's tests that does not pass by itself.
func (t *trip) failedTests(wish *model.Wish, passes func(*model.Wish) bool) (flags []sum) {
	for _, field := range slices.Sorted(maps.Keys(wish.Where)) {
		oneTest := *wish
		oneTest.Where = model.Where{field: wish.Where[field]}
		if !passes(&oneTest) {
			flags = append(flags, t.soft.brokenPart(model.OnWishWhere, wish.ID, field))
		}
	}
	return flags
}

// requireEvery lets the plan hold a thing only by breaking the wish, or each test that the thing fails.
func (t *trip) requireEvery(wish *model.Wish, options []option) {
	broken := t.soft.broken(model.OnWish, wish.ID)
	for _, o := range options {
		for _, brokenTest := range t.failedTests(wish, func(w *model.Wish) bool { return w.Allows(o.thing) }) {
			t.atMost(o.held.minus(broken).minus(brokenTest), 0)
		}
	}
}

// requireSome counts the things that pass the hard tests. One that fails a soft test counts only if that is broken.
func (t *trip) requireSome(wish, hard *model.Wish, options []option) {
	var count sum
	for _, o := range options {
		if !hard.Counts(o.thing) {
			continue
		}
		counts := o.held
		for _, brokenTest := range t.failedTests(wish, func(w *model.Wish) bool { return w.Counts(o.thing) }) {
			stillCounts := t.binary("counts")
			t.atMost(stillCounts.minus(counts), 0)
			t.atMost(stillCounts.minus(brokenTest), 0)
			counts = stillCounts
		}
		count = append(count, counts...)
	}
	t.atLeastUnless(t.soft.broken(model.OnWish, wish.ID), count, float64(wish.Least()))
}
