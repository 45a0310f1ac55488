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
	// comparedPerStep does the same for comparisons of paths. Only the long fronts of chains count them.
	comparedPerStep = 128
	// longQueue is from where the queue forgets the paths that it has handed out.
	longQueue = 1 << 12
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
	// rivals is listRivals's scratch, and compared counts the comparisons of paths that the meter has not been told of.
	rivals   []*Path
	compared int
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
		if next > longQueue && next > len(f.queue)/2 {
			f.queue = slices.Delete(f.queue, 0, next)
			next = 0
		}
		at := f.queue[next]
		steps := len(f.edges[at.place]) / edgesPerStep
		if !at.path.Stays() {
			steps++ // so that many chains through small places count too
			steps += f.compared / comparedPerStep
		}
		f.compared = 0
		if !f.meter.Spend(steps) {
			return nil
		}
		if !f.staysOnFront(&at) {
			continue // dominated since it was queued
		}
		if err := f.extend(&at); err != nil {
			return err
		}
	}
	return nil
}

// staysOnFront reports whether a path is still there, and takes it off if later ones cover it.
func (f *finder) staysOnFront(at *arrival) bool {
	front := f.fronts[at.place]
	k := slices.IndexFunc(front, func(path Path) bool { return path.lastHop == at.path.lastHop })
	if k >= 0 && at.path.IsTimed() && (f.listRivals(at.place, &at.path) || f.rivalsCover(&at.path)) {
		f.fronts[at.place] = slices.Delete(front, k, k+1)
		return false
	}
	return k >= 0
}

// extend tries each edge after a path.
func (f *finder) extend(at *arrival) error {
	candidate := &f.candidate
	isChain := !at.path.Stays() // a path of one leg shares that leg's weights
	edges := f.edges[at.place]
	for k := range edges {
		e := &edges[k]
		*candidate = Path{
			Time:     at.path.Time + e.time + f.rules.Padding,
			Unpadded: at.path.Unpadded + e.time,
			Weights:  e.weights,
			timing:   at.path.timing,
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
		if !f.belongs(&at.path, e) {
			continue
		}
		f.makeRoom(e.to, candidate)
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

// belongs reports whether the candidate, which is a path and then an edge, belongs on its front. It gets its own timing
// last, as that is dear.
func (f *finder) belongs(before *Path, e *edge) bool {
	candidate := &f.candidate
	if !f.rules.Admits(candidate) || f.listRivals(e.to, candidate) {
		return false
	}
	if e.timetable != nil {
		var runs bool
		candidate.timing, runs = timingAfter(before, e)
		if !f.meter.Spend(1+len(candidate.timing.padded.pieces)/edgesPerStep) || !runs || !f.rules.Admits(candidate) {
			return false
		}
	}
	return !f.rivalsCover(candidate)
}

// listRivals finds the other paths on a place's front that are as good as one, but for their waiting. It stops at one that
// never waits, and reports whether there is such a one.
func (f *finder) listRivals(place int32, path *Path) (isDominated bool) {
	f.rivals = f.rivals[:0]
	front := f.fronts[place]
	for i := range front {
		other := &front[len(front)-1-i] // the newest are the likeliest
		if other.Time > path.Time || other.lastHop == path.lastHop || !f.rules.Dominates(other, path) {
			continue
		}
		if !other.IsTimed() {
			f.compared += i
			return true
		}
		f.rivals = append(f.rivals, other)
	}
	f.compared += len(front)
	return false
}

// rivalsCover reports whether, whenever the party is ready, some rival arrives as soon as a path. With padding it must be
// the same one throughout, as that has to serve both with and without it.
func (f *finder) rivalsCover(path *Path) bool {
	if len(f.rivals) == 0 || !path.IsTimed() {
		return false
	}
	f.compared += len(path.timing.padded.pieces)
	if f.rules.Padding > 0 {
		return slices.ContainsFunc(f.rivals, func(rival *Path) bool { return isNeverLater(rival, path) })
	}
	return isCovered(path, f.rivals)
}

// makeRoom removes the paths that one dominates from a place's front.
func (f *finder) makeRoom(place int32, path *Path) {
	front := f.fronts[place]
	kept := 0
	for i := range front {
		if path.Time > front[i].Time || !f.rules.dominates(path, &front[i]) {
			front[kept] = front[i]
			kept++
		}
	}
	f.fronts[place] = front[:kept]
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
