package check

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

func otherEnd(leg *model.Leg, from string) string {
	if leg.From == from {
		return leg.To
	}
	return leg.From
}

func (c *Checker) legsFrom(place string) []*model.Leg {
	if legs := c.leaving[place]; legs != nil {
		return *legs
	}
	return nil
}

// fitting lists the legs that fit a ride's words, and where the ride begins.
func (t *course) fitting(step *model.Step) (from string, legs []*model.Leg) {
	origins := []string{cmp.Or(step.From, t.place)}
	if step.From == "" && step.Leg != "" { // a leg that is only named may begin elsewhere
		i := slices.IndexFunc(t.task.Legs, func(l model.Leg) bool { return l.ID == step.Leg })
		if i >= 0 {
			origins = append(origins, t.task.Legs[i].From, t.task.Legs[i].To)
		}
	}
	for _, from = range origins {
		for _, leg := range t.checker.legsFrom(from) {
			if says(step.To, otherEnd(leg, from)) && says(step.Leg, leg.ID) && says(step.Mode, leg.Mode) {
				legs = append(legs, leg)
			}
		}
		if legs != nil {
			break
		}
	}
	return from, legs
}

// says reports whether a step's word fits a name. A word that is left out fits any.
func says(word, name string) bool { return word == "" || word == name }

// meant picks the leg that a ride is charged: the fastest, then the cheapest. It also gives the least that any of
// them takes.
func (t *course) meant(step *model.Step, fitting []*model.Leg) (best *model.Leg, shortest model.Duration) {
	best = slices.MinFunc(fitting, func(a, b *model.Leg) int { return t.effortOf(a).compare(t.effortOf(b)) })
	shortest = best.Minutes.Value.Min
	for _, leg := range fitting {
		if leg.Minutes.Unknown {
			continue
		}
		shortest = min(shortest, leg.Minutes.Value.Min)
		// A leg with no id and no mode has no other words than these, so it must be reachable by them.
		isNameless := leg.ID == "" && leg.Mode == ""
		if isNameless && step.End.Sub(step.Start) >= t.effortOf(leg).length {
			best = leg
		}
	}
	return best, shortest
}

// effort orders ways to travel: those without an unknown first, then the fastest, then the cheapest.
type effort struct {
	unknowns int
	length   model.Duration
	fare     model.Money
}

func (t *course) effortOf(leg *model.Leg) effort {
	length, stated := leg.Minutes.Value.Under(t.commitment)
	if leg.Minutes.Unknown || !stated {
		return effort{unknowns: 1, fare: leg.Cost}
	}
	return effort{0, length, leg.Cost}
}

func (e effort) plus(f effort) effort {
	return effort{e.unknowns + f.unknowns, e.length + f.length, e.fare + f.fare}
}

func (e effort) compare(f effort) int {
	return cmp.Or(cmp.Compare(e.unknowns, f.unknowns), cmp.Compare(e.length, f.length), cmp.Compare(e.fare, f.fare))
}

// fastestWay is Dijkstra's search for the way of least effort from now on: one leg or, with transfers, a chain. The wait
// for a departure counts toward its length. It is nil if there is none.
func (t *course) fastestWay(from, to string) []*model.Leg {
	type way struct {
		place  string
		effort effort
		legs   []*model.Leg
	}
	frontier := []way{{place: from}}
	known := map[string]effort{from: {}}
	for len(frontier) > 0 {
		nearest := 0
		for i := range frontier {
			if frontier[i].effort.compare(frontier[nearest].effort) < 0 {
				nearest = i
			}
		}
		w := frontier[nearest]
		frontier = slices.Delete(frontier, nearest, nearest+1)
		if w.place == to {
			return w.legs
		}
		if w.effort != known[w.place] { // a better way there has been found since
			continue
		}
		for _, leg := range t.checker.legsFrom(w.place) {
			next := otherEnd(leg, w.place)
			if next != to && !t.task.Transfers {
				continue
			}
			ready := t.now.Add(w.effort.length)
			departure, runs := t.checker.nextDeparture(leg, ready)
			if !runs {
				continue
			}
			total := w.effort.plus(t.effortOf(leg)).plus(effort{length: departure.Sub(ready)})
			before, seen := known[next]
			if !seen || total.compare(before) < 0 {
				known[next] = total
				frontier = append(frontier, way{next, total, append(slices.Clip(w.legs), leg)})
			}
		}
	}
	return nil
}
