package lp

import "github.com/planoracle/planoracle/model"

// valueOf gives the term at index k. A valid trip maximizes only reward, count and limits.
func (t *trip) valueOf(k int, finish sum) (sum, error) {
	term := t.terms[k]
	if value, ok := t.limits.valueOf(term); ok {
		return value, nil
	}
	if isMinutesOnLegs(term.Name) {
		return t.travelMinutes(k), nil
	}
	switch term.Name {
	case model.TermCost:
		return t.cost(), nil
	case model.TermReward:
		return t.agenda.reward(), nil
	case model.TermCount:
		return t.agenda.count(), nil
	case model.TermFinish:
		return finish, nil
	case model.TermPenalty:
		return t.soft.penalty, nil
	default:
		return nil, refuseUnknownTerm(t.task, term)
	}
}

// travelMinutes is what the legs and the services add to the term at index k.
func (t *trip) travelMinutes(k int) (minutes sum) {
	for _, p := range t.parts {
		minutes = append(minutes, sumOverArcs(p.arcs, func(w way) float64 { return w.termMinutes[k] })...)
	}
	for _, ticket := range t.tickets {
		length, _ := ticket.run.Length.Under(t.task.Commitment)
		minutes = append(minutes, ticket.bought.times(minutesByTerm(t.terms, ticket.run.Mode, length)[k])...)
	}
	return minutes
}

// cost is that of the activities, legs, tickets and nights, in the task's own units.
func (t *trip) cost() sum {
	cost := t.agenda.cost()
	for _, p := range t.parts {
		cost = append(cost, sumOverArcs(p.arcs, func(w way) float64 { return toFloat(w.cost.Number()) })...)
	}
	for _, ticket := range t.tickets {
		fares := ticket.class.Fare * model.Money(t.task.Party.Units(ticket.run.Capacity))
		cost = append(cost, ticket.bought.times(toFloat(fares.Number()))...)
	}
	for day, nights := range t.nights {
		for _, n := range nights {
			rooms := t.task.Days.Night(n.lodging, day).Price * model.Money(t.task.Party.RoomsAt(n.lodging))
			cost = append(cost, n.spent.times(toFloat(rooms.Number()))...)
		}
	}
	return cost
}

func minutesOfWay(w way) float64 { return w.minutes }

func sumOverArcs(arcs []*tripArc, each func(way) float64) (total sum) {
	for _, a := range arcs {
		total = append(total, a.taken.times(each(a.way))...)
	}
	return total
}
