package paths

import (
	"slices"
	"sync"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// edge is a leg in one direction.
type edge struct {
	leg, to int32
	// time is without the padding.
	time    int64
	weights []int64
	// timetable is nil for a leg without hours.
	timetable *timetable
}

// spareEdges saves an easy task its largest allocation.
var spareEdges = sync.Pool{New: func() any { return new([]edge) }}

// legsPerPoll is about a millisecond of looking names up. A task may have millions of legs.
const legsPerPoll = 1 << 14

// listEdges numbers the legs' places, and lists the edges out of each in storage. It gives nil if the meter stops it.
func listEdges(task *model.Task, places Places, rules *Rules, storage *[]edge, meter *solver.Meter) [][]edge {
	type legEnds struct{ from, to int32 }
	legs := task.Legs
	ends := make([]legEnds, len(legs))
	for i := range legs {
		if (i+1)%legsPerPoll == 0 && !meter.Poll() {
			return nil
		}
		ends[i] = legEnds{from: places.Of(legs[i].From), to: places.Of(legs[i].To)}
	}

	degrees := make([]int, len(places))
	for _, end := range ends {
		degrees[end.from]++
		degrees[end.to]++
	}
	*storage = slices.Grow((*storage)[:0], 2*len(legs))
	free := (*storage)[:2*len(legs)]
	edges := make([][]edge, len(places))
	for place, degree := range degrees {
		edges[place] = free[:0:degree]
		free = free[degree:]
	}

	perLeg := rules.Width
	if rules.Directed {
		perLeg *= 2
	}
	known := timetables{}
	weights := make([]int64, perLeg*len(legs))
	for i := range legs {
		leg := &legs[i]
		if leg.Minutes.Unknown {
			continue // a plan may not rely on it
		}
		from, to := ends[i].from, ends[i].to
		length, _ := leg.Minutes.Value.Under(task.Commitment)
		own := weights[i*perLeg : (i+1)*perLeg]
		e := edge{leg: int32(i), to: to, time: int64(length), weights: own[:rules.Width]}
		if leg.Hours != nil {
			e.timetable = known.of(task, leg)
		}
		allowed := rules.Weigh(leg, leg.From, length, e.weights)
		if allowed {
			edges[from] = append(edges[from], e)
		}
		if !leg.BothWays {
			continue
		}
		e.to = from
		if rules.Directed {
			e.weights = own[rules.Width:]
			allowed = rules.Weigh(leg, leg.To, length, e.weights)
		}
		if allowed {
			edges[to] = append(edges[to], e)
		}
	}
	return edges
}
