package paths

import (
	"math"
	"sort"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// Never is the arrival of a path that no longer runs, and -Never the departure of one that cannot arrive in time.
const Never = math.MaxInt64 / 4

// profile gives the earliest arrival for each time of setting out, on a path with a leg that has hours. The party may wait
// anywhere, so setting out later never arrives sooner (the FIFO property of time-dependent shortest paths).
type profile struct {
	// pieces are in order of time. Between two of them, the party waits for the later one.
	pieces []piece
	// period is the length of a trip's day. The pieces then cover the departures of one, and recur. It is 0 on a single day.
	period int64
}

// piece is a span of departures, ends included, that all wait equally long on the way.
type piece struct {
	first, last, wait int64
}

// timing has a path's profiles with and without Rules.Padding.
type timing struct {
	padded, unpadded profile
}

// IsTimed reports whether some leg of the path has hours. Its Time is then only a lower bound.
func (w *Path) IsTimed() bool { return w.timing != nil }

// Arrival is the earliest for a party that is ready to set out at some time, or Never.
func (w *Path) Arrival(ready int64) int64 {
	if w.timing == nil {
		return ready + w.Time
	}
	return w.timing.padded.arrival(ready, w.Time)
}

// UnpaddedArrival is the same without Rules.Padding.
func (w *Path) UnpaddedArrival(ready int64) int64 {
	if w.timing == nil {
		return ready + w.Unpadded
	}
	return w.timing.unpadded.arrival(ready, w.Unpadded)
}

// LatestDeparture is the last time to set out and arrive by some time, or -Never.
func (w *Path) LatestDeparture(by int64) int64 {
	if w.timing == nil {
		return by - w.Time
	}
	return w.timing.padded.latestDeparture(by - w.Time)
}

func (p *profile) arrival(ready, riding int64) int64 {
	var midnight int64
	if p.period > 0 {
		midnight = solver.FloorDiv(ready, p.period) * p.period
		ready -= midnight
	}
	k := sort.Search(len(p.pieces), func(k int) bool { return p.pieces[k].last >= ready })
	if k == len(p.pieces) {
		return Never
	}
	return midnight + max(ready, p.pieces[k].first) + p.pieces[k].wait + riding
}

// latestDeparture is the last one that, with its waiting but not its riding, is over by some time.
func (p *profile) latestDeparture(by int64) int64 {
	var midnight int64
	if p.period > 0 {
		midnight = solver.FloorDiv(by-p.pieces[0].first-p.pieces[0].wait, p.period) * p.period
		by -= midnight
	}
	k := sort.Search(len(p.pieces), func(k int) bool { return p.pieces[k].first+p.pieces[k].wait > by }) - 1
	if k < 0 {
		return -Never
	}
	return midnight + min(p.pieces[k].last, by-p.pieces[k].wait)
}

// anyTime is the profile of a path without hours. On a single day, no party sets out before start.time or after end.by.
func anyTime(task *model.Task) profile {
	if task.IsTrip() {
		period := int64(task.Days.Period())
		return profile{pieces: []piece{{last: period}}, period: period}
	}
	day := piece{first: int64(task.Start.Time), last: maxSum}
	if task.End.By != nil {
		day.last = int64(*task.End.By)
	}
	return profile{pieces: []piece{day}}
}

// usualPieces is the room for a day of departures, each ten minutes.
const usualPieces = 100

// then is the profile of a path that rides for some time, and then takes a leg with hours. It has no pieces if it never runs.
func (p *profile) then(riding int64, leg *timetable) profile {
	next := profile{pieces: make([]piece, 0, max(len(p.pieces), min(len(leg.spans), usualPieces))), period: p.period}
	for _, before := range p.pieces {
		lead := riding + before.wait
		for ready := before.first + lead; ready <= before.last+lead; {
			from, to, runs := leg.nextSpan(ready)
			if !runs {
				return next
			}
			if latest := before.last + lead; from > latest {
				next.add(piece{first: before.last, last: before.last, wait: before.wait + from - latest})
				break
			}
			next.add(piece{first: from - lead, last: min(before.last, to-lead), wait: before.wait})
			ready = to + 1
		}
	}
	return next
}

// add drops the single departures before a piece that arrive no sooner than it does.
func (p *profile) add(later piece) {
	for len(p.pieces) > 0 {
		earlier := p.pieces[len(p.pieces)-1]
		if earlier.first+earlier.wait < later.first+later.wait {
			break
		}
		p.pieces = p.pieces[:len(p.pieces)-1]
	}
	p.pieces = append(p.pieces, later)
}

// isNeverLater reports whether a arrives no later than b, whenever the party is ready. It takes a to ride no longer.
func isNeverLater(a, b *Path) bool {
	switch {
	case a.timing == nil || a.timing == b.timing:
		return true
	case b.timing == nil:
		return false
	}
	return a.timing.padded.isNeverLater(a.Time, &b.timing.padded, b.Time) &&
		a.timing.unpadded.isNeverLater(a.Unpadded, &b.timing.unpadded, b.Unpadded)
}

// isNeverLater looks only within the other's pieces, as before one the other waits, and p arrives no later than at its
// first. Within one, p loses most on the other just after the end of each of its own pieces.
func (p *profile) isNeverLater(riding int64, other *profile, otherRiding int64) bool {
	own := 0
	for _, theirs := range other.pieces {
		isLater := func(ready int64) bool { return p.arrival(ready, riding) > ready+theirs.wait+otherRiding }
		if isLater(theirs.first) {
			return false
		}
		for ; own < len(p.pieces) && p.pieces[own].last < theirs.last; own++ {
			if after := p.pieces[own].last + 1; after > theirs.first && isLater(after) {
				return false
			}
		}
	}
	return true
}

// isCovered reports whether, at each departure of a timed path, one of some others arrives no later. One that does so at
// some time goes on doing so to the end of its piece, as it loses no time there.
func isCovered(path *Path, others []*Path) bool {
	serving := 0 // the one that served last is the likeliest to serve again
	for _, own := range path.timing.padded.pieces {
		for ready := own.first; ready <= own.last; {
			until, tried := int64(-Never), 0
			for ; until < ready; tried++ {
				if tried == len(others) {
					return false
				}
				other := others[(serving+tried)%len(others)]
				until = other.timing.padded.keepsUpUntil(ready, own.wait+path.Time-other.Time)
			}
			serving = (serving + tried - 1) % len(others)
			ready = until + 1
		}
	}
	return true
}

// keepsUpUntil is the end of the piece for a party that is ready at some time, if that waits no more than a while. It is
// -Never otherwise.
func (p *profile) keepsUpUntil(ready, while int64) int64 {
	k := sort.Search(len(p.pieces), func(k int) bool { return p.pieces[k].last >= ready })
	if k == len(p.pieces) || max(0, p.pieces[k].first-ready)+p.pieces[k].wait > while {
		return -Never
	}
	return p.pieces[k].last
}

// timingAfter is that of a path which goes on by an edge. It is not ok if that never runs.
func timingAfter(path *Path, e *edge) (next *timing, ok bool) {
	if e.timetable == nil {
		return path.timing, true
	}
	if path.Stays() && e.timetable.alone != nil {
		return e.timetable.alone, len(e.timetable.alone.padded.pieces) > 0
	}
	before := path.timing
	if before == nil {
		before = &timing{padded: e.timetable.anyTime, unpadded: e.timetable.anyTime}
	}
	next = &timing{padded: before.padded.then(path.Time, e.timetable)}
	next.unpadded = next.padded
	if path.Time != path.Unpadded {
		next.unpadded = before.unpadded.then(path.Unpadded, e.timetable)
	}
	if path.Stays() {
		e.timetable.alone = next
	}
	return next, len(next.padded.pieces) > 0
}
