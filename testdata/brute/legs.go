package brute

import (
	"iter"

	"github.com/planoracle/planoracle/model"
)

func lengthOf(task *model.Task, leg *model.Leg) model.Duration {
	span := leg.Minutes.Value
	switch {
	case task.Commitment == model.Possible:
		return span.Min
	case task.Commitment == model.Nominal && span.Nominal != nil:
		return *span.Nominal
	}
	return span.Max
}

// fareOf is what a ride costs the party.
func fareOf(task *model.Task, leg *model.Leg) model.Money {
	return leg.Cost * model.Money(needed(task, leg.Capacity, 1))
}

// departures yields each span in which a ride may begin, within some hours of its leg. With every, those are moments.
func departures(leg *model.Leg, hours []model.Window) iter.Seq[model.Window] {
	return func(yield func(model.Window) bool) {
		for _, w := range hours {
			if leg.Every == nil && !yield(w) {
				return
			}
			for at := w.Open; leg.Every != nil && at <= w.Close; at = at.Add(*leg.Every) {
				if !yield(model.Window{Open: at, Close: at}) {
					return
				}
			}
		}
	}
}

// firstDeparture is the earliest from ready on. If there is none, it gives ready and is not ok.
func firstDeparture(leg *model.Leg, hours []model.Window, ready model.Time) (first model.Time, ok bool) {
	first = ready
	for w := range departures(leg, hours) {
		if at := max(ready, w.Open); at <= w.Close && (!ok || at < first) {
			first = at
			ok = true
		}
	}
	return first, ok
}
