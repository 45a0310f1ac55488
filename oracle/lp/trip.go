package lp

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// trip is a trip as a routing problem with time windows over several days, in the usual arc-flow form.
//
// Services cut each day into parts. One unit of flow goes through the parts, by nights and services (trip_parts.go).
// In each part that it passes, it follows a path of arcs through some visits (trip_nodes.go, trip_arcs.go), perhaps
// with stops at a lodging (trip_stops.go), and big-M rows time that path (trip_schedule.go).
type trip struct {
	*program
	// task is flattened. Wishes read the activities as they were stated.
	task, stated *model.Task
	soft         *softness
	terms        []model.Term
	atlas        *model.Atlas
	roads        *roads
	agenda       *agenda
	limits       *travelLimits
	// parts are in the order of time.
	parts   []*part
	tickets []ticket
	// nights has those of each day, from day 0, which has none.
	nights [][]night
}

// addTrip adds the variables and rows of a trip, and gives the value of each term.
func addTrip(p *program, stated *model.Task, soft *softness, terms []model.Term) ([]sum, error) {
	task := stated.Flattened()
	limits := newTravelLimits(p, task, soft)
	t := &trip{
		program: p, task: task, stated: stated, soft: soft, terms: terms,
		atlas: stated.Atlas(), limits: limits, roads: newRoads(p, task, limits, terms), agenda: addAgenda(p, task, soft),
	}
	t.listParts()
	t.addLinks()
	t.addTickets()
	t.addNights()
	for _, part := range t.parts {
		if !t.hasRoom() {
			return nil, tooLarge()
		}
		t.addNodes(part)
		t.addArcs(part)
		t.addSchedule(part)
		t.requireDailyRules(part)
	}
	t.requireOneVisit()
	for _, link := range t.agenda.precedences {
		t.requireOrder(link.earlier, link.later, link.lifted)
	}
	t.requireWishes()
	t.requireLimits()
	t.agenda.requireBudget(t.cost())
	finish := t.addFinish()

	values := make([]sum, len(terms))
	for k := range terms {
		value, err := t.valueOf(k, finish)
		if err != nil {
			return nil, err
		}
		values[k] = value
	}
	return values, nil
}

// requireOneVisit has an activity that is done visited in one part, and any other in none.
func (t *trip) requireOneVisit() {
	for i, done := range t.agenda.done {
		var visits sum
		for _, p := range t.parts {
			visits = append(visits, p.presenceOf(i)...)
		}
		t.equal(visits.minus(done), 0)
	}
}

// requireLimits counts each thing on the day of its part. So a night counts on the day before it.
func (t *trip) requireLimits() {
	if len(t.task.Limits) == 0 {
		return
	}
	for _, o := range t.ticketsAndNights() {
		t.limits.addThing(o.thing, o.held, o.day)
	}
	for _, p := range t.parts {
		for _, a := range p.arcs {
			t.limits.addWay(a.way, a.taken, p.day)
		}
		for i := range t.task.Activities {
			for _, o := range t.visitsIn(p, i) {
				t.limits.addThing(o.thing, o.held, o.day)
			}
		}
	}
	t.limits.require()
}

// requireOrder has the later activity done only if the earlier one is, in a part before or sooner in the same.
func (t *trip) requireOrder(earlier, later int, broken sum) {
	var earlierSoFar, laterSoFar sum
	for _, p := range t.parts {
		if !t.hasRoom() {
			return
		}
		earlierSoFar = append(earlierSoFar, p.presenceOf(earlier)...)
		laterSoFar = append(laterSoFar, p.presenceOf(later)...)
		first, second := p.visitOf[earlier], p.visitOf[later]
		if second == nil {
			continue
		}
		t.atMost(laterSoFar.minus(earlierSoFar).minus(broken), 0)
		if first == nil {
			continue
		}
		both := t.binary("both")
		t.atMost(slices.Concat(first.present, second.present).minus(both).minus(broken), 1)
		t.atMostIf(both, first.overrun().minus(second.start), -first.length)
		if first.position != nil && second.position != nil {
			t.atMostIf(both, first.position.minus(second.position), -1)
		}
	}
}
