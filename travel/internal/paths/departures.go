package paths

import (
	"iter"

	"github.com/planoracle/planoracle/solver"
)

// Departures is a span of times to set out, ends included, from each of which a path takes equally long.
type Departures struct {
	First, Last int64
	// Length includes the waiting on the way.
	Length int64
}

// DeparturesFrom yields the spans of a trip's timed path, in order and without end, from the first that is not over at some
// time. Between two of them, the party waits for the later one.
func (w *Path) DeparturesFrom(ready int64) iter.Seq[Departures] {
	p := &w.timing.padded
	return func(yield func(Departures) bool) {
		for midnight := solver.FloorDiv(ready, p.period) * p.period; ; midnight += p.period {
			for _, own := range p.pieces {
				span := Departures{First: midnight + own.first, Last: midnight + own.last, Length: own.wait + w.Time}
				if span.Last >= ready && !yield(span) {
					return
				}
			}
		}
	}
}
