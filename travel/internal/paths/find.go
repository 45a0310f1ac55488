package paths

import (
	"math"
	"slices"
	"sync"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

const (
	// maxHops bounds the memory of the chains.
	maxHops = 20_000_000
	// maxSum bounds a path's time and weights, so that a few of them can be added up.
	maxSum = math.MaxInt64 / 16
	// edgesPerStep makes a step of the meter about a microsecond.
	edgesPerStep = 32
	// usualFront is the room set aside for the paths to one place: a walk, a tram and a taxi, say.
	usualFront = 3
)

// Find lists the paths that no other dominates. The sites are the places that have been numbered so far.
// If the meter stops it, the table is not whole.
//
// It is the label-correcting method for multi-objective shortest paths, run from each site in turn. A dominated path
// need not be extended, as the same legs extend the path that dominates it.
func Find(task *model.Task, places Places, rules Rules, meter *solver.Meter) (Table, error) {
	storage := spareEdges.Get().(*[]edge)
	defer spareEdges.Put(storage)

	sites := len(places)
	f := &finder{rules: rules, meter: meter}
	f.table = Table{task: task, sites: sites, between: make([]Span, sites*sites)}
	f.edges = listEdges(task, places, &f.rules, storage, meter)
	if meter.Stopped() {
		return f.table, nil
	}
	f.allocate()
	for from := range sites {
		if err := f.explore(int32(from)); err != nil || meter.Stopped() {
			return f.table, err
		}
		f.moveFrontsToTable(from)
	}
	return f.table, nil
}

type finder struct {
	table Table
	rules Rules
	edges [][]edge
	meter *solver.Meter
	// fronts holds the Pareto front of each place: the undominated paths to it from the site being explored.
	fronts [][]Path
	queue  []arrival
	// candidate is the path being tried, and sums its weights. As locals they would escape to the rules' functions.
	candidate Path
	sums      []int64
}

// arrival is a path, and the place where it ends.
type arrival struct {
	place int32
	path  Path
}

func (f *finder) allocate() {
	f.fronts = make([][]Path, len(f.edges))
	free := make([]Path, usualFront*len(f.edges))
	for place := range f.fronts {
		f.fronts[place] = free[:0:usualFront]
		free = free[usualFront:]
	}
	directedLegs := 2 * len(f.table.task.Legs)
	spare := spareTables.Get().(*Table)
	f.table.hops = slices.Grow(spare.hops[:0], directedLegs)
	f.table.Paths = slices.Grow(spare.Paths[:0], directedLegs+f.table.sites+1)
	f.table.Paths = append(f.table.Paths, Path{Weights: make([]int64, f.rules.Width), lastHop: noHop})
}

// spareTables saves an easy task a tenth of all that it allocates.
var spareTables = sync.Pool{New: func() any { return new(Table) }}

// Release hands the table's storage on. Neither the table nor a copy of it may be used again.
func (t *Table) Release() {
	spareTables.Put(&Table{Paths: t.Paths, hops: t.hops})
	*t = Table{}
}

// explore fills the fronts with the paths from one site.
func (f *finder) explore(from int32) error {
	staying := f.table.Paths[Staying]
	f.fronts[from] = append(f.fronts[from], staying)
	f.queue = append(f.queue[:0], arrival{place: from, path: staying})
	for next := 0; next < len(f.queue); next++ {
		at := f.queue[next]
		steps := len(f.edges[at.place]) / edgesPerStep
		if !at.path.Stays() {
			steps++ // so that many chains through small places count too
		}
		if !f.meter.Spend(steps) {
			return nil
		}
		if !f.isOnFront(&at) {
			continue // dominated since it was queued
		}
		if err := f.extend(&at); err != nil {
			return err
		}
	}
	return nil
}

func (f *finder) isOnFront(at *arrival) bool {
	return slices.ContainsFunc(f.fronts[at.place], func(path Path) bool { return path.lastHop == at.path.lastHop })
}

// extend tries each edge after a path.
func (f *finder) extend(at *arrival) error {
	candidate := &f.candidate
	isChain := !at.path.Stays() // a path of one leg shares that leg's weights
	edges := f.edges[at.place]
	for k := range edges {
		e := &edges[k]
		timing, runs := timingAfter(&at.path, e)
		if e.timetable != nil && !f.meter.Spend(1+len(timing.padded.pieces)/edgesPerStep) {
			return nil
		}
		if !runs {
			continue
		}
		*candidate = Path{
			Time:     at.path.Time + e.time + f.rules.Padding,
			Unpadded: at.path.Unpadded + e.time,
			Weights:  e.weights,
			timing:   timing,
			lastHop:  int32(len(f.table.hops)),
			LastLeg:  e.leg,
		}
		if isChain {
			var fits bool
			f.sums, fits = f.rules.addUp(f.sums[:0], at.path.Weights, e.weights)
			if !fits || candidate.Time > maxSum || len(f.table.hops) > maxHops {
				return ErrTooLarge
			}
			candidate.Weights = f.sums
		}
		if !f.rules.Admits(candidate) || !f.makeRoom(e.to, candidate) {
			continue
		}
		if isChain {
			candidate.Weights = slices.Clone(f.sums)
		}
		f.fronts[e.to] = append(f.fronts[e.to], *candidate)
		f.table.hops = append(f.table.hops, hop{leg: e.leg, previous: at.path.lastHop})
		if f.table.task.Transfers {
			f.queue = append(f.queue, arrival{place: e.to, path: *candidate})
		}
	}
	return nil
}

// makeRoom reports whether a path belongs on a place's front, and if so removes those that it dominates.
func (f *finder) makeRoom(place int32, path *Path) bool {
	front := f.fronts[place]
	for i := range front {
		if f.rules.dominates(&front[i], path) {
			return false
		}
	}
	kept := 0
	for i := range front {
		if !f.rules.dominates(path, &front[i]) {
			front[kept] = front[i]
			kept++
		}
	}
	f.fronts[place] = front[:kept]
	return true
}

// moveFrontsToTable writes one site's row of the table, and empties the fronts.
func (f *finder) moveFrontsToTable(from int) {
	table := &f.table
	for to, front := range f.fronts {
		if to < table.sites {
			first := int32(len(table.Paths))
			table.Paths = append(table.Paths, front...)
			table.between[from*table.sites+to] = Span{From: first, To: int32(len(table.Paths))}
		}
		f.fronts[to] = front[:0]
	}
}
