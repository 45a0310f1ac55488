package search

import (
	"math"
	"slices"
	"sync"

	"github.com/planoracle/planoracle/solver"
)

// way leads from one site to another: by staying, by one leg or, with transfers, by a chain.
type way struct {
	// time includes the pad of each leg, and bare does not.
	time, bare int64
	weights    []int64
	// last is the way's last hop, or -1 for staying.
	last int32
}

// staying is the index of the way that goes nowhere.
const staying = 0

// hop is a leg of a chain, and the hop before it or -1.
type hop struct {
	leg, before int32
}

// edge is a leg in one direction.
type edge struct {
	leg, to int32
	bare    int64
	weights []int64
}

var spareEdges = sync.Pool{New: func() any { return new([]edge) }}

// maxHops bounds the memory of the chains.
const maxHops = 20_000_000

// findWays lists, for each pair of sites, the ways that no other beats in both time and sums.
// Whatever a plan can do after a beaten way, it can do after the better one, by waiting.
func (p *problem) findWays(meter *solver.Meter) error {
	scratch := spareEdges.Get().(*[]edge)
	defer spareEdges.Put(scratch)
	f := &wayFinder{problem: p, edges: p.edges(scratch), meter: meter}
	f.reached = make([][]way, len(f.edges))
	storage := make([]way, 3*len(f.edges))
	for place := range f.reached {
		f.reached[place] = storage[3*place : 3*place : 3*place+3]
	}
	p.between = make([]span, p.sites*p.sites)
	p.ways, p.hops = make([]way, 0, 2*len(p.task.Legs)+p.sites+1), make([]hop, 0, 2*len(p.task.Legs))
	p.ways = append(p.ways, way{weights: make([]int64, len(p.measures)), last: -1})
	for from := range p.sites {
		if err := f.explore(int32(from), p.ways[staying]); err != nil || meter.Stopped() {
			return err
		}
		for to, ways := range f.reached {
			if to < p.sites {
				p.between[from*p.sites+to] = span{int32(len(p.ways)), int32(len(p.ways) + len(ways))}
				p.ways = append(p.ways, ways...)
			}
			f.reached[to] = ways[:0]
		}
	}
	return nil
}

// edges lists the legs out of each place. A plan may rely on no leg whose minutes are unknown.
func (p *problem) edges(scratch *[]edge) [][]edge {
	legs, width := p.task.Legs, len(p.measures)
	ends := make([][2]int32, len(legs))
	for i := range legs {
		ends[i] = [2]int32{p.places.of(legs[i].From), p.places.of(legs[i].To)}
	}
	degrees := make([]int, len(p.places))
	for _, e := range ends {
		degrees[e[0]]++
		degrees[e[1]]++
	}
	*scratch = slices.Grow((*scratch)[:0], 2*len(legs))[:2*len(legs)]
	edges, storage := make([][]edge, len(degrees)), *scratch
	for place, degree := range degrees {
		edges[place], storage = storage[:0:degree], storage[degree:]
	}
	weights := make([]int64, width*len(legs))
	for i := range legs {
		leg := &legs[i]
		if leg.Minutes.Unknown {
			continue
		}
		length, _ := leg.Minutes.Value.Under(p.task.Commitment)
		e := edge{int32(i), ends[i][1], int64(length), weights[i*width : (i+1)*width]}
		for m, measure := range p.measures {
			if w := int64(legWeight(measure.name, leg, length)); w != 0 {
				e.weights[m] = w / measure.unit
			}
		}
		if edges[ends[i][0]] = append(edges[ends[i][0]], e); leg.BothWays {
			e.to = ends[i][0]
			edges[ends[i][1]] = append(edges[ends[i][1]], e)
		}
	}
	return edges
}

type wayFinder struct {
	*problem
	edges [][]edge
	meter *solver.Meter
	// reached holds the unbeaten ways to each place, from the site being explored.
	reached [][]way
	queue   []arrival
	sums    []int64
}

type arrival struct {
	place int32
	way
}

func (f *wayFinder) explore(from int32, stay way) error {
	f.reached[from] = append(f.reached[from], stay)
	f.queue = append(f.queue[:0], arrival{from, stay})
	for i := 0; i < len(f.queue) && f.meter.Spend(len(f.edges[f.queue[i].place])/32+min(i, 1)); i++ {
		at := f.queue[i]
		if !slices.ContainsFunc(f.reached[at.place], func(w way) bool { return w.last == at.last }) {
			continue // beaten since it was queued
		}
		for _, e := range f.edges[at.place] {
			next := way{at.time + e.bare + f.pad, at.bare + e.bare, e.weights, int32(len(f.hops))}
			if i > 0 {
				f.sums = append(f.sums[:0], e.weights...)
				for m := range f.sums {
					if f.sums[m] += at.weights[m]; math.Abs(float64(f.sums[m])) > never || next.time > never/2 || len(f.hops) > maxHops {
						return errTooLarge
					}
				}
				next.weights = f.sums
			}
			if !f.admits(e.to, &next) {
				continue
			}
			if i > 0 {
				next.weights = slices.Clone(f.sums)
			}
			f.reached[e.to], f.hops = append(f.reached[e.to], next), append(f.hops, hop{e.leg, at.last})
			if f.task.Transfers {
				f.queue = append(f.queue, arrival{e.to, next})
			}
		}
	}
	return nil
}

// admits reports whether a new way is of use, and if so forgets those that it beats.
func (f *wayFinder) admits(place int32, w *way) bool {
	if w.time > f.deadline-int64(f.task.Start.Time) {
		return false
	}
	for m, measure := range f.measures {
		if measure.grows && w.weights[m] > measure.limit {
			return false
		}
	}
	ways := f.reached[place]
	for i := range ways {
		if f.beats(&ways[i], w) {
			return false
		}
	}
	f.reached[place] = slices.DeleteFunc(ways, func(other way) bool { return f.beats(w, &other) })
	return true
}

func (p *problem) beats(a, b *way) bool {
	if p.lateFinish && a.last < 0 { // a last ride can be put off, and staying cannot
		return false
	}
	return a.time <= b.time && a.bare <= b.bare && p.noWorse(a.weights, b.weights)
}

// waysTo lists the ways from a site to another, which may be anywhere.
func (p *problem) waysTo(from, to int32) span {
	if to == anywhere {
		to = from
	}
	return p.between[int(from)*p.sites+int(to)]
}

// endings lists the ways to end a plan at a site. Without end.at there is only staying.
func (p *problem) endings(site int32) span {
	if p.end == anywhere {
		return span{staying, staying + 1}
	}
	return p.waysTo(site, p.end)
}
