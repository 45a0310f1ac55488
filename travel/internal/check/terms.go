package check

import (
	"sort"

	"github.com/planoracle/planoracle/model"
)

// measure gives the objective's values for a plan that holds.
func (t *course) measure() []model.Number {
	values := make([]model.Number, len(t.task.Objective))
	for k, term := range t.task.Objective {
		if side, ofLimit := t.task.LimitSideOf(term); ofLimit {
			all, _ := tallyOf(side, t.things, 0)
			values[k] = all.sum
			continue
		}
		events := t.eventsFor(term.Sense)
		switch term.Name {
		case model.TermBuffer:
			values[k] = t.buffer()
		case model.TermChanges:
			values[k] = t.changes(events)
		case model.TermFinish:
			values[k] = t.finish(events).Number()
		case model.TermCost:
			values[k] = t.sum(events, term.Name) + t.history.repriced.Number()
		default:
			values[k] = t.sum(events, term.Name)
		}
	}
	return values
}

// eventsFor gives those that count toward a term. Without end.at a plan ends with its last activity: rides after that
// are charged, but add nothing to a term that is maximized.
func (t *course) eventsFor(sense model.Sense) []event {
	events := t.events
	if t.task.End.At != "" || sense != model.Maximize {
		return events
	}
	for len(events) > t.history.keptEvents && events[len(events)-1].leg != nil {
		events = events[:len(events)-1]
	}
	return events
}

func (t *course) finish(events []event) model.Time {
	if len(events) == t.history.keptEvents {
		return t.history.resumed
	}
	return events[len(events)-1].end
}

// sum is the value of a term to which each event adds its part.
func (t *course) sum(events []event, term model.TermName) (sum model.Number) {
	for _, e := range events {
		if e.leg != nil {
			sum += partOfLeg(e.leg, e.length, term)
		} else {
			sum += partOfActivity(&t.task.Activities[e.activity], term)
		}
	}
	return sum
}

func partOfLeg(leg *model.Leg, length model.Duration, term model.TermName) model.Number {
	mode, byMode := term.Mode()
	switch {
	case term == model.TermCost:
		return leg.Cost.Number()
	case term == model.TermTravelMinutes, byMode && mode == leg.Mode:
		return length.Number()
	}
	return 0
}

func partOfActivity(a *model.Activity, term model.TermName) model.Number {
	switch term {
	case model.TermCost:
		return a.Cost.Number()
	case model.TermReward:
		return a.Reward
	case model.TermCount:
		return model.One
	default:
		return 0
	}
}

// buffer is the most whole minutes, up to a day, by which every leg could run longer.
func (t *course) buffer() model.Number {
	const minutesInADay = 1440
	minutes := sort.Search(minutesInADay, func(m int) bool { return !t.bearsDelay(model.Duration(m+1) * model.Minute) })
	return model.Number(minutes) * model.One
}

// bearsDelay reports whether the same events, each as early as can be, keep their times with longer legs.
func (t *course) bearsDelay(delay model.Duration) bool {
	now := t.history.resumed
	ended := make([]model.Time, len(t.visits))
	for i, v := range t.visits {
		ended[i] = v.end // it stands for one that is kept
	}
	for _, e := range t.events[t.history.keptEvents:] {
		if e.leg != nil {
			departure, runs := t.checker.nextDeparture(e.leg, now)
			if !runs {
				return false
			}
			now = departure.Add(e.length + delay)
			continue
		}
		a := &t.task.Activities[e.activity]
		for _, link := range a.After {
			for _, before := range t.predecessors(e.activity, link) {
				now = max(now, ended[before].Add(link.MinGap))
			}
		}
		end, fits := earliestEnd(a, now, e.length)
		if !fits {
			return false
		}
		now = end
		ended[e.activity] = end
	}
	return t.task.End.By == nil || now <= *t.task.End.By
}

func earliestEnd(a *model.Activity, ready model.Time, length model.Duration) (end model.Time, fits bool) {
	if a.Start != nil { // the plan has shown that this start keeps the other rules
		return a.Start.Add(length), ready <= *a.Start
	}
	if a.Windows == nil {
		end = ready.Add(length)
		fits = true
	}
	for _, w := range a.Windows.Or(nil) {
		endInWindow := max(ready, w.Open).Add(length)
		if endInWindow <= w.Close && (!fits || endInWindow < end) {
			end = endInWindow
			fits = true
		}
	}
	return end, fits && (a.FinishBy == nil || end <= *a.FinishBy)
}
