package lp

import "github.com/planoracle/planoracle/model"

// mostBufferMinutes is a day, where the term buffer stops by its definition.
const mostBufferMinutes = 1440

// refuseMaximized refuses what the rows would get wrong. They bound the finish from below only, and they leave out
// the longer and dearer chains of legs.
func (d *day) refuseMaximized() error {
	for _, term := range d.terms {
		if term.Sense != model.Maximize {
			continue
		}
		if term.Name == model.TermFinish {
			return refuseTerm(d.task, term, "a maximized finish")
		}
		if d.task.Transfers && (term.Name == model.TermCost || isMinutesOnLegs(term.Name)) {
			return refuseTerm(d.task, term, "a maximized sum over legs, with transfers")
		}
	}
	return nil
}

func isMinutesOnLegs(name model.TermName) bool {
	_, byMode := name.Mode()
	return byMode || name == model.TermTravelMinutes
}

// valueOf gives the term at index k, and adds any rows that it needs.
func (d *day) valueOf(k int, finish sum) (sum, error) {
	term := d.terms[k]
	if value, ok := d.limits.valueOf(term); ok {
		return value, nil
	}
	if isMinutesOnLegs(term.Name) {
		return d.sumOverArcs(func(w way) float64 { return w.termMinutes[k] }), nil
	}
	switch term.Name {
	case model.TermCost:
		return d.cost(), nil
	case model.TermReward:
		return d.agenda.reward(), nil
	case model.TermCount:
		return d.agenda.count(), nil
	case model.TermFinish:
		return finish, nil
	case model.TermBuffer:
		buffer := d.integer("buffer", mostBufferMinutes)
		d.addSchedule(buffer)
		return buffer, nil
	case model.TermPenalty:
		return d.soft.penalty, nil
	default:
		return nil, refuseUnknownTerm(d.task, term)
	}
}

// cost is that of the legs and the activities, in the task's own units.
func (d *day) cost() sum {
	legs := d.sumOverArcs(func(w way) float64 { return toFloat(w.cost.Number()) })
	return legs.plus(1, d.agenda.cost())
}

func (d *day) sumOverArcs(each func(way) float64) (total sum) {
	for _, a := range d.arcs {
		total = append(total, a.taken.times(each(a.way))...)
	}
	return total
}
