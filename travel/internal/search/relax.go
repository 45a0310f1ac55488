package search

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"

	"github.com/planoracle/planoracle/solver"
)

// relaxation bounds the rest of a plan by an easier problem: the cheapest walk to the end that keeps the times, but
// may repeat activities or skip required ones, and ignores links and limits.
//
// Those rules are priced instead. A walk pays a penalty for each activity that it does, and is owed the penalty of
// each open one; it pays a price for each unit of a limited sum, and is owed the limit's. A true plan does an
// activity at most once (a required one exactly once) and keeps the limits, so it pays no more than it is owed, as long
// as only required activities have negative penalties. Any such whole numbers thus give a bound. tune.go seeks good ones.
//
// A walk also remembers, at each stop, which of a few neighbours it will still do, and does not repeat those (the
// ng-routes of Baldacci, Mingozzi and Roberti). That takes out the short cycles, which penalties cannot.
type relaxation struct {
	*reach
	// guide is the measure to be bounded. A value is in 1/scale of unit of it.
	guide       int
	scale, unit int64
	penalty     []int64
	prices      []price

	// stops are the activities at their sites, and the start, which is last. One without a place has a stop at each site.
	stops     []stop
	firstStop []int32
	arcs      int
	// bit[i*len(stops)+s] is activity i's bit in the memory of stop s, or 0.
	bit []uint16

	// ready is set while the stops' tails fit the penalties and prices.
	ready bool
	walks *walker
	tuner tuner
}

// price is what a unit of a limited sum costs.
type price struct {
	measure      int
	limit, price int64
	// largest is the largest weight of the sum.
	largest int64
}

type stop struct {
	activity, site int32
	// into lists the arcs that lead here.
	into []arc
	// neighbours are the activities that the stop remembers.
	neighbours []int32
	// tails are the best walks from here to the end, those that can leave latest first.
	tails []tail
}

type arc struct {
	from, way    int32
	time, weight int64
}

// tail is a walk from a stop to the end.
type tail struct {
	// leave is the latest time to leave the stop. least is the least cost of this tail and of those before it.
	leave, cost, least int64
	memory             uint16
}

// The largest weight and the most steps of a walk, which together keep its cost far inside an int64.
const (
	maxWeight = 1 << 36
	maxTails  = 1 << 21
	maxArcs   = 1 << 21
)

// These keep the tails or the arcs, and the walks that wait, to about a third of the memory.
const bytesPerTail, bytesPerWalk = 300, 100

// newRelaxation gives nil where the problem is too large, in its arcs or in its numbers.
func newRelaxation(b *beam) *relaxation {
	r := &relaxation{reach: b.reach, walks: b.search.newWalker(), guide: b.guide, unit: 1, penalty: make([]int64, len(b.activities))}
	if !r.findArcs(b.search.meter) {
		return nil
	}
	if r.guide == byTime {
		// Times are counted in a coarse unit that divides them all, so that scale has room.
		r.unit = int64(r.task.Start.Time)
		for i := range r.activities {
			r.unit = solver.GCD(r.unit, r.activities[i].duration)
		}
		for i := range r.Ways {
			r.unit = solver.GCD(r.Ways[i].Time, r.unit)
		}
		r.unit = max(1, r.unit)
	}
	largest := r.largest(r.guide)
	if largest > maxWeight/16 || r.guide == byTime && r.deadline/r.unit/largest > 1<<20 {
		return nil
	}
	r.scale = maxWeight / 16 / largest
	for m, limit := range b.limits {
		if size := r.largest(m); m != r.guide && m != r.finish && limit != never && max(limit, -limit)/size <= int64(2*len(r.activities)+2) {
			r.prices = append(r.prices, price{measure: m, limit: limit, largest: size})
		}
	}
	r.bit = make([]uint16, len(r.activities)*len(r.stops))
	r.rememberNearest()
	return r
}

// weightOf gives a measure's weight of an activity and of a way, either of which may be nil.
func (r *relaxation) weightOf(m int, a *activity, w *way) (weight int64) {
	switch {
	case a != nil && m == byTime:
		weight = a.duration / r.unit
	case a != nil:
		weight = a.weights[m]
	}
	switch {
	case w != nil && m == byTime:
		weight += w.Time / r.unit
	case w != nil:
		weight += w.Weights[m]
	}
	return weight
}

// largest bounds the size of one step's weight in a measure. It is at least 1.
func (r *relaxation) largest(m int) int64 {
	var ofActivity, ofWay int64
	for i := range r.activities {
		weight := r.weightOf(m, &r.activities[i], nil)
		ofActivity = max(ofActivity, weight, -weight)
	}
	for i := range r.Ways {
		weight := r.weightOf(m, nil, &r.Ways[i])
		ofWay = max(ofWay, weight, -weight)
	}
	return ofActivity + ofWay + 1
}

func (r *relaxation) findArcs(meter *solver.Meter) bool {
	r.firstStop = make([]int32, len(r.activities))
	for i := range r.possible.all {
		r.firstStop[i] = int32(len(r.stops))
		for site := range int32(r.sites) {
			if at := r.activities[i].site; at == site || at == anywhere {
				r.stops = append(r.stops, stop{activity: i, site: site})
			}
		}
	}
	r.stops = append(r.stops, stop{activity: -1, site: r.start})
	if len(r.stops)*len(r.stops) > 8*maxArcs {
		return false
	}
	for to := range r.stops[:len(r.stops)-1] {
		s := &r.stops[to]
		for from := range r.stops {
			origin := &r.stops[from]
			if r.activities[s.activity].site == anywhere && origin.site != s.site {
				continue
			}
			ways := r.waysTo(origin.site, s.site)
			for w := ways.From; w < ways.To; w++ {
				if time := r.Ways[w].Time; origin.activity < 0 || r.canFollow(origin.activity, s.activity, time) {
					s.into = append(s.into, arc{from: int32(from), way: w, time: time})
				}
			}
		}
		if r.arcs += len(s.into); r.arcs > min(maxArcs, meter.Memory()/bytesPerTail) || !meter.Spend(len(r.stops)*(8+r.required.count())/1000) {
			return false
		}
	}
	return true
}

// A stop's memory starts with a few neighbours, and gains those that walks repeat. Each can double its tails.
const firstNeighbours, maxNeighbours = 3, 7

// remember has a stop keep track of an activity, if it has room.
func (r *relaxation) remember(at int32, activity int32) {
	s, bit := &r.stops[at], &r.bit[int(activity)*len(r.stops)+int(at)]
	if *bit == 0 && s.activity != activity && len(s.neighbours) < maxNeighbours {
		*bit, s.neighbours = 1<<len(s.neighbours), append(s.neighbours, activity)
	}
}

// rememberNearest starts each stop's memory with the activities that a walk could come back to soonest, and with all
// those that it could go round for ever in no time.
func (r *relaxation) rememberNearest() {
	for at, s := range r.stops[:len(r.stops)-1] {
		lap := func(other int32) int64 {
			o := &r.activities[other]
			return r.activities[s.activity].duration + o.duration + r.apart(s.site, o.site) + r.apart(o.site, s.site)
		}
		var near []int32
		for other := range r.possible.all {
			if r.earliest[other]+lap(other) <= r.latest[other] && r.canPrecede(other, s.activity) && r.canPrecede(s.activity, other) {
				near = append(near, other)
			}
		}
		slices.SortStableFunc(near, func(i, j int32) int { return cmp.Compare(lap(i), lap(j)) })
		for _, other := range near {
			if len(r.stops[at].neighbours) < firstNeighbours || lap(other) == 0 {
				r.remember(int32(at), other)
			}
		}
	}
}

// scaled is a limit of the guide as a value, or never.
func (r *relaxation) scaled(limit int64) int64 {
	units := solver.FloorDiv(limit, r.unit)
	if units > never/r.scale {
		return never
	}
	return units * r.scale
}

// owed is the penalties of the open activities.
func (r *relaxation) owed(open set) (sum int64) {
	for w, word := range open {
		for ; word != 0; word &= word - 1 {
			sum += r.penalty[w<<6+bits.TrailingZeros64(word)]
		}
	}
	return sum
}

// rest is the cost of the best tail that a label can still take, or never. With an open set, a tail must do none of
// the neighbours that have closed.
func (r *relaxation) rest(l *label, now int64, open set) int64 {
	s := &r.stops[len(r.stops)-1]
	if l.activity >= 0 {
		at := r.firstStop[l.activity]
		if r.activities[l.activity].site == anywhere {
			at += l.site
		}
		s = &r.stops[at]
	}
	k := sort.Search(len(s.tails), func(k int) bool { return s.tails[k].leave < now }) - 1
	var closed uint16
	for bit, i := range s.neighbours {
		if open != nil && !open.has(i) {
			closed |= 1 << bit
		}
	}
	if closed == 0 && k >= 0 {
		return s.tails[k].least
	}
	best := int64(never)
	for _, t := range slices.Backward(s.tails[:k+1]) {
		if t.least >= best {
			break
		}
		if t.memory&closed == 0 {
			best = min(best, t.cost)
		}
	}
	return best
}
