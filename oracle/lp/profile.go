package lp

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// profile says when a chain of legs with hours arrives, for each time of setting out. It only serves to leave chains out.
type profile struct {
	// length is without waiting.
	length model.Duration
	// connections are in the order of time, and none is better than another.
	connections []connection
}

// connection is for a party that sets out by last. It arrives after the chain's length, but not before first.
type connection struct{ last, first model.Time }

// profileAfter adds a ride to a chain.
func (r *roads) profileAfter(before *profile, next ride) *profile {
	after := &profile{length: before.length + next.length}
	for _, c := range before.connections {
		for _, w := range r.departuresFor(next, model.Window{Open: c.first, Close: max(c.first, c.last.Add(before.length))}) {
			after.connections = append(after.connections, connection{min(c.last, w.Close.Add(-before.length)), w.Open.Add(next.length)})
		}
	}
	slices.SortFunc(after.connections, func(a, b connection) int { return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(b.last, a.last)) })
	kept := after.connections[:0]
	for _, c := range after.connections {
		if len(kept) == 0 || c.last > kept[len(kept)-1].last {
			kept = append(kept, c)
		}
	}
	after.connections = kept
	return after
}

// departuresFor gives the spans in which a ride can begin, for a party that is there at some time of a span. Under
// every, they are moments, and of each opening they end with the first that the party cannot miss.
func (r *roads) departuresFor(next ride, there model.Window) (found []model.Window) {
	if !next.isTimed() {
		return []model.Window{there}
	}
	within := model.Window{Open: there.Open, Close: endOfTime}
	if r.period > 0 {
		within.Close = there.Close + r.period
	}
	hours := r.hoursWithin(next.leg, within)
	if next.leg.Every == nil {
		return hours
	}
	for _, w := range hours {
		for at := w.Open; at <= w.Close; at = at.Add(*next.leg.Every) {
			found = append(found, model.Window{Open: at, Close: at})
			if at >= there.Close {
				break
			}
		}
	}
	return found
}

// endOfTime is later than any time that a task can state.
const endOfTime = model.Time(100_000_000 * model.Minute)

// isNeverLater holds if the chain has a connection as good as each of another's, given that it is no longer.
func (p *profile) isNeverLater(other *profile) bool {
	k := 0
	for _, c := range other.connections {
		for k < len(p.connections) && p.connections[k].last < c.last {
			k++
		}
		if k == len(p.connections) || p.connections[k].first > c.first {
			return false
		}
	}
	return true
}
