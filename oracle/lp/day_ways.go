package lp

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// way is staying, a leg or, with transfers, a chain of them.
type way struct {
	minutes float64
	cost    model.Money
	legs    int
	// termMinutes has the minutes that it adds to each term.
	termMinutes []float64
}

func (w way) dominates(other way) bool {
	for k, minutes := range w.termMinutes {
		if minutes > other.termMinutes[k] {
			return false
		}
	}
	return w.minutes <= other.minutes && w.cost <= other.cost && w.legs <= other.legs
}

// waysFrom lists the ways to each place. Of chains, it leaves out those that an earlier one dominates.
func (d *day) waysFrom(start string) map[string][]way {
	type arrival struct {
		place string
		way   way
	}
	stay := way{termMinutes: make([]float64, len(d.terms))}
	ways := map[string][]way{start: {stay}}
	queue := []arrival{{start, stay}}
	for len(queue) > 0 {
		at := queue[0]
		queue = queue[1:]
		for _, leg := range d.task.Legs {
			to, leaves := otherEnd(&leg, at.place)
			if !leaves || leg.Minutes.Unknown {
				continue
			}
			next := d.extend(at.way, &leg)
			if d.task.Transfers {
				if slices.ContainsFunc(ways[to], func(w way) bool { return w.dominates(next) }) {
					continue
				}
				queue = append(queue, arrival{to, next})
			}
			ways[to] = append(ways[to], next)
		}
	}
	return ways
}

// otherEnd is where a leg leads from a place, if it can be taken there.
func otherEnd(leg *model.Leg, from string) (to string, leaves bool) {
	switch {
	case leg.From == from:
		return leg.To, true
	case leg.BothWays && leg.To == from:
		return leg.From, true
	}
	return "", false
}

// extend gives a way with one more leg.
func (d *day) extend(w way, leg *model.Leg) way {
	length, _ := leg.Minutes.Value.Under(d.task.Commitment)
	minutes := minutesOf(length)
	next := way{
		minutes:     w.minutes + minutes,
		cost:        w.cost + leg.Cost,
		legs:        w.legs + 1,
		termMinutes: slices.Clone(w.termMinutes),
	}
	for k, term := range d.terms {
		mode, byMode := term.Name.Mode()
		if term.Name == model.TermTravelMinutes || byMode && mode == leg.Mode {
			next.termMinutes[k] += minutes
		}
	}
	return next
}
