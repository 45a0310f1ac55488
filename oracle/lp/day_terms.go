package lp

import "github.com/planoracle/planoracle/model"

// mostBufferMinutes is a day, where the term buffer stops by its definition.
const mostBufferMinutes = 1440

// refuseMaximized refuses what the rows would get wrong. They bound the finish from below only, and they leave out
// the longer and dearer chains of legs.
func (d *day) refuseMaximized() error {
	for k, term := range d.terms {
		if term.Sense != model.Maximize {
			continue
		}
		if term.Name == model.TermFinish {
			return refuseTerm(k, term, "a maximized finish")
		}
		if d.task.Transfers && (term.Name == model.TermCost || isMinutesOnLegs(term.Name)) {
			return refuseTerm(k, term, "a maximized sum over legs, with transfers")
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
	if isMinutesOnLegs(term.Name) {
		return d.sumOverArcs(func(w way) float64 { return w.termMinutes[k] }), nil
	}
	switch term.Name {
	case model.TermCost:
		return d.cost(), nil
	case model.TermReward:
		return d.sumOverActivities(func(a *model.Activity) model.Number { return a.Reward }), nil
	case model.TermCount:
		return d.sumOverActivities(func(*model.Activity) model.Number { return model.One }), nil
	case model.TermFinish:
		return finish, nil
	case model.TermBuffer:
		buffer := d.integer("buffer", mostBufferMinutes)
		d.addSchedule(buffer)
		return buffer, nil
	case model.TermPenalty:
		return sum{}, nil // a task with soft conditions is refused, so none is broken
	default:
		return nil, refuseUnknownTerm(k, term)
	}
}

// cost is that of the legs and the activities, in the task's own units.
func (d *day) cost() sum {
	legs := d.sumOverArcs(func(w way) float64 { return toFloat(w.cost.Number()) })
	activities := d.sumOverActivities(func(a *model.Activity) model.Number { return a.Cost.Number() })
	return legs.plus(1, activities)
}

func (d *day) sumOverArcs(each func(way) float64) (total sum) {
	for _, a := range d.arcs {
		total = append(total, a.taken.times(each(a.way))...)
	}
	return total
}

func (d *day) sumOverActivities(each func(*model.Activity) model.Number) (total sum) {
	for i := range d.task.Activities {
		value := toFloat(each(&d.task.Activities[i]))
		total = append(total, d.done[i].times(value)...)
	}
	return total
}
