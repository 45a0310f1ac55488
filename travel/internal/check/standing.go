package check

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// Standing follows the kept steps of a task that is being replanned, and says where they leave the party.
func (c *Checker) Standing() *past.Standing {
	kept := c.task.Past.Kept.Steps
	if c.task.IsTrip() {
		return c.beginTrip(kept, c.commitment(), byTimetable).standing()
	}
	t := c.beginDay(kept, c.commitment())
	if len(c.task.Limits) > 0 {
		t.things = t.plannedEvents()
	}
	return t.standing()
}

func (t *course) standing() *past.Standing {
	s := &past.Standing{
		Place: t.place, Base: t.base, Rode: t.legsInARow > 0, Now: t.now, Ended: map[string]model.Time{}, Bill: t.bill,
		Astray: t.faults.names.Len() > 0 || t.faults.connections.Len() > 0, IsLenient: t.task.Past.Lenient,
	}
	for i, v := range t.visits {
		if v.times > 0 {
			s.Ended[t.task.Activities[i].ID] = v.end
			s.Tags = append(s.Tags, t.task.Activities[i].Tags...)
		}
	}
	for _, p := range t.things {
		s.Held = append(s.Held, past.Held{Thing: p.thing, Day: p.day, Done: p.done})
	}
	for _, term := range t.task.Objective {
		s.Sums = append(s.Sums, t.sumSoFar(term))
	}
	return s
}

func (t *course) sumSoFar(term model.Term) model.Number {
	if side, ofLimit := t.task.LimitSideOf(term); ofLimit {
		all, _ := tallyOf(side, t.things, 0)
		return all.sum
	}
	switch term.Name {
	case model.TermCost:
		return t.bill.Total.Number()
	case model.TermChanges:
		return past.PlannedActivities(t.task)
	case model.TermPenalty:
		return t.weightOf(t.brokenTimes())
	default:
		return t.sum(t.events, term.Name)
	}
}

// weightOf adds up the weights of those conditions that are soft.
func (t *course) weightOf(conditions []model.Condition) (sum model.Number) {
	for _, c := range conditions {
		sum += t.task.Soft[c.ID()]
	}
	return sum
}

func (t *trip) standing() *past.Standing {
	t.things = t.plannedThings()
	s := t.course.standing()
	for k, term := range t.task.Objective {
		if term.Name == model.TermPenalty {
			s.Sums[k] += t.weightOf(t.brokenDays())
		}
	}
	s.Day = t.day
	s.DoneDay = t.history.doneDay
	s.Stayed = t.stayed
	s.Stint = t.stintSoFar()
	if t.tripFaults.timetable.Len() > 0 {
		s.Astray = true
	}
	if t.stay != nil {
		s.Stay = t.stay.ID
	}
	for _, n := range t.nights {
		s.Nights = append(s.Nights, t.cityOf(n))
	}
	for i := range t.task.Wishes {
		s.Wished = append(s.Wished, len(stepsThatMeet(&t.task.Wishes[i], t.things)))
	}
	return s
}

func (t *trip) stintSoFar() past.Stint {
	s := past.Stint{AtHome: t.stint.atLodging, Busy: t.stint.hasActivity(), Arrival: t.stint.latestArrival, Arrived: t.stint.arrival}
	for _, m := range t.stint.moves {
		if m.isAt(t.stay) || t.isExcused(m.step) {
			continue
		}
		if m.lodging != nil {
			s.Stops = append(s.Stops, m.lodging.ID)
		} else if t.needsAStop(&m) {
			s.Passed = append(s.Passed, m.passed)
		}
	}
	for i := range t.task.Lodging {
		l := &t.task.Lodging[i]
		if l == t.stay || l.CheckIn == nil {
			continue
		}
		if _, found := t.firstCheckIn(l); found {
			s.CheckedIn = append(s.CheckedIn, l.ID)
		}
	}
	for k := range t.task.Daily {
		tally, _ := t.tally(&t.task.Daily[k])
		s.Tallies = append(s.Tallies, tally)
	}
	return s
}
