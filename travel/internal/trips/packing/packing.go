// Package packing asks whether the required activities of a trip fit into its days. Where days are full that decides
// whether there is a plan, and a search that is led by the cost is slow to find out.
//
// It solves a relaxation that keeps the required activities, the times, and the counts and lags of the daily rules. It
// leaves out the limits of measures and tallies, links, check-ins, the minutes rule and the waits for departures, and lets
// an optional activity be done twice. Every plan gives a solution of it, so if it has none, there is no plan. A solution is only a guess at a plan, and goes
// through route.Incumbent, which checks it.
//
// There are three tools. counting.go holds the minutes of the visits against the hours of the days, and can say no.
// guess.go is a local search, and can say yes. The third is exact:
// table.go lists the sets of activities that each subproblem can hold, by dynamic programming over subsets (Held and
// Karp, 1962), and partition.go chooses one set for each arc of a path, as in bin completion (Korf, 2003). An optional
// activity that a solution repeats is tracked from then on, as in decremental state-space relaxation (Righini and
// Salani, 2008).
package packing

import (
	"math/bits"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

const (
	infinity = compiled.Infinity
	none     = compiled.None
)

// set has a bit for each tracked activity: the required ones, and then those that a solution has repeated.
type set uint64

const maxTracked = 64

// all yields the members in order.
func (s set) all(yield func(int) bool) {
	for s != 0 && yield(bits.TrailingZeros64(uint64(s))) {
		s &= s - 1
	}
}

// Problem is the relaxation of one trip.
type Problem struct {
	trip *compiled.Trip
	work *work.Counter
	// tracked has the activity of each bit, and bitOf the bit of each activity, or no bit.
	tracked  []int32
	bitOf    []set
	required set
	// length is the least that each activity takes, and lastEnd the latest that it ends on any day.
	length, lastEnd []int64
	// counts has the tightest first. Overflows sets it.
	counts []count
	// rides has the least time into each site from each, with whatever the relaxation leaves out in between. Solve sets it.
	rides [][]int64
}

// maxSites keeps findRides, which is cubic, to some milliseconds.
const maxSites = 200

// New is nil if the trip requires no activity, or is too large.
func New(trip *compiled.Trip, counter *work.Counter) *Problem {
	p := &Problem{trip: trip, work: counter, bitOf: make([]set, len(trip.Activities))}
	for i := range trip.Activities {
		if trip.Activities[i].Required && !p.track(int32(i)) {
			return nil
		}
	}
	if len(p.tracked) == 0 || trip.Sites > maxSites {
		return nil
	}
	p.required = ^set(0) >> (maxTracked - len(p.tracked))
	p.measureVisits()
	return p
}

// track gives an activity a bit, and reports whether one was left.
func (p *Problem) track(activity int32) bool {
	if len(p.tracked) == maxTracked {
		return false
	}
	p.bitOf[activity] = 1 << len(p.tracked)
	p.tracked = append(p.tracked, activity)
	return true
}

// Solve reports whether it has settled the question: it has then given the incumbent a plan, or there is none.
// Overflows must have been false.
func (p *Problem) Solve(incumbent *route.Incumbent) (settled bool) {
	p.rides = p.findRides(p.leastStays())
	for {
		families, complete := p.listFamilies()
		if families == nil {
			return complete
		}
		found, complete := p.partition(families)
		if found == nil {
			return complete
		}
		repeated := p.replaceRepeats(found)
		if len(repeated) == 0 {
			return p.Submit(found, incumbent)
		}
		for _, activity := range repeated {
			if !p.track(activity) {
				return false
			}
		}
	}
}
