package mip

import (
	"math"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/internal/simplex"
)

const (
	// wholeTolerance is how near to a whole number the LP's value counts as one.
	wholeTolerance = 1e-6
	// brokenTolerance is how far the LP's point may break a row, in the row's own units, before the row is added.
	brokenTolerance = 1e-4
	// perturbation lowers each scaled cost by once to twice this: far above the simplex's tolerance for reduced costs,
	// and far below a unit of the objective, up to a cost of largeCost.
	perturbation = 5e-9
	largeCost    = 1e6
	// unscaledBits is the exponent up to which a variable's limit needs no scaling: a count under 16 is about 1 already.
	unscaledBits = 3
	// bytesPerCell is the memory for a cell of the basis's inverse, with its garbage.
	bytesPerCell = 160
	// A row is stale when it has been slack for more than maxIdle nodes. Removing rows means a new factorisation, so it
	// waits until minStale of them, and one in staleShare more, are stale.
	maxIdle    = 3
	minStale   = 4
	staleShare = 5
)

// relaxation is the LP of the present node, scaled to about 1. It holds only the active rows: those that some point of
// it has broken, and that have not long been slack. Leaving a row out can only weaken the bound.
type relaxation struct {
	simplex *simplex.LP
	// domain gives the rows and the bounds. The relaxation changes neither.
	domain *domain
	// limits are the variables' own upper bounds, which hold at every node.
	limits []int64
	// A variable, the objective and a row are divided by their scales.
	varScale  []float64
	costScale float64
	// cost is the scaled objective, before it is perturbed.
	cost []float64
	// active has the simplex's rows, and isActive marks them among the domain's.
	active   []activeRow
	isActive []bool
	// maxActive bounds the memory of the basis's inverse.
	maxActive int
	// point is the solution, in the program's own units. Each solve overwrites it in place.
	point []float64
	// sums is activateBrokenRows' scratch, and rounded is roundedPoint's.
	sums     []float64
	rounded  []int64
	settings *settings
}

type activeRow struct {
	row   int32
	scale float64
	// idle counts the nodes since the row last bound the solution.
	idle int
}

func newRelaxation(d *domain, limits []int64, settings *settings, memory int) *relaxation {
	n := len(limits)
	cells := float64(min(memory, solver.DefaultMemory)) / bytesPerCell
	maxActive, _ := solver.Whole(math.Sqrt(cells), math.MaxInt32)
	r := &relaxation{
		domain:    d,
		limits:    limits,
		settings:  settings,
		varScale:  make([]float64, n),
		costScale: 1,
		cost:      make([]float64, n),
		maxActive: int(maxActive),
		point:     make([]float64, n),
	}
	for v, limit := range limits { // a power of two, which costs no precision
		r.varScale[v] = math.Ldexp(1, max(0, math.Ilogb(float64(limit+1))-unscaledBits))
	}
	for _, term := range d.rows[d.objective].sum {
		r.cost[term.Var] = float64(term.Coef) * r.varScale[term.Var]
		r.costScale = max(r.costScale, math.Abs(r.cost[term.Var]))
	}
	// Distinct costs keep the simplex from cycling. They are lowered, not raised, so that the many variables at 0 take
	// nothing from the exact bound.
	perturbed := make([]float64, n)
	for v := range perturbed {
		r.cost[v] /= r.costScale
		perturbed[v] = r.cost[v] - perturbation*(1+jitter(v))
	}
	r.simplex = simplex.New(perturbed)
	return r
}

// loadBounds gives the simplex the node's bounds.
func (r *relaxation) loadBounds() {
	d, lp := r.domain, r.simplex
	for v, scale := range r.varScale {
		lp.Lo[v] = float64(d.lo[v]) / scale
		lp.Hi[v] = float64(d.hi[v]) / scale
	}
}

// solve starts from the last basis, and looks no further once the objective seems to pass cutoff.
func (r *relaxation) solve(cutoff float64, goOn func() bool) simplex.Status {
	if r.settings.withoutLP {
		return simplex.Stalled
	}
	r.loadBounds()
	lp := r.simplex
	status := lp.Solve(cutoff/r.costScale, goOn)
	if status == simplex.Optimal && r.costScale > largeCost { // the perturbation would cost the bound whole units
		lp.Price(r.cost)
	}
	if r.settings.tamper != nil {
		status = r.settings.tamper(lp, status)
	}
	for v, scale := range r.varScale {
		r.point[v] = lp.X[v] * scale
	}
	return status
}

// activate gives the simplex one of the domain's rows.
func (r *relaxation) activate(i int32) {
	row := &r.domain.rows[i]
	entries := make([]simplex.Entry, len(row.sum))
	scale := 1.0
	var least, most float64
	for k, term := range row.sum {
		value := float64(term.Coef) * r.varScale[term.Var]
		entries[k] = simplex.Entry{Index: int32(term.Var), Value: value}
		scale = max(scale, math.Abs(value))
		atLimit := float64(term.Coef) * float64(r.limits[term.Var])
		least += min(0, atLimit)
		most += max(0, atLimit)
	}
	for k := range entries {
		entries[k].Value /= scale
	}
	// The simplex needs two finite sides, so a missing one is put just out of reach.
	lo := max(float64(row.lo)/scale, least/scale-1)
	hi := min(float64(row.hi)/scale, most/scale+1)
	r.simplex.AddRow(entries, lo, hi)
	r.active = append(r.active, activeRow{row: i, scale: scale})
	r.isActive[i] = true
}

// activateBrokenRows adds the rows that the point breaks, but for the cutoff, and reports whether there were any.
func (r *relaxation) activateBrokenRows() bool {
	d := r.domain
	r.sums = zeroed(r.sums, len(d.rows))
	r.isActive = append(r.isActive, make([]bool, len(d.rows)-len(r.isActive))...)
	for v, x := range r.point {
		if x > 0 {
			for _, o := range d.columns[v] {
				r.sums[o.row] += float64(o.coef) * x
			}
		}
	}
	r.simplex.Work += len(r.point) + 2*len(r.sums)
	before := len(r.active)
	for i, sum := range r.sums {
		row := &d.rows[i]
		excess := max(float64(row.lo)-sum, sum-float64(row.hi))
		if excess > brokenTolerance && !r.isActive[i] && int32(i) != d.objective && len(r.active) < r.maxActive {
			r.activate(int32(i))
		}
	}
	return len(r.active) > before
}

// retireIdleRows ages the rows by one node, and removes the stale ones once they are many: each pivot costs the square
// of the rows.
func (r *relaxation) retireIdleRows() {
	stale := 0
	for k := range r.active {
		a := &r.active[k]
		a.idle++
		if r.simplex.Binds(k) {
			a.idle = 0
		}
		if a.idle > maxIdle {
			stale++
		}
	}
	if stale < minStale+len(r.active)/staleShare {
		return
	}
	wanted := make([]bool, len(r.active))
	kept := r.active[:0]
	for k, a := range r.active {
		wanted[k] = a.idle <= maxIdle
		r.isActive[a.row] = wanted[k]
		if wanted[k] {
			kept = append(kept, a)
		}
	}
	r.active = kept
	r.simplex.KeepRows(wanted)
}

// roundedPoint is the point in units of 1/scale, held within the node's bounds. The next call overwrites it.
func (r *relaxation) roundedPoint(scale int64) []int64 {
	if r.rounded == nil {
		r.rounded = make([]int64, len(r.point))
	}
	d := r.domain
	for v, x := range r.point {
		value, _ := solver.Whole(x*float64(scale)+0.5, infinity) // where the LP has no number, any value will do
		r.rounded[v] = min(max(value, d.lo[v]*scale), d.hi[v]*scale)
	}
	return r.rounded
}

// isPointInBounds is false if the domain has been narrowed past the point since it was found.
func (r *relaxation) isPointInBounds() bool {
	d := r.domain
	for v, x := range r.point {
		if x < float64(d.lo[v])-wholeTolerance || x > float64(d.hi[v])+wholeTolerance {
			return false
		}
	}
	return true
}

func (r *relaxation) hasWholeDecisions(rank []Rank) bool {
	for _, v := range r.domain.free {
		x := r.point[v]
		if rank[v].isDecision() && math.Abs(x-math.Round(x)) > wholeTolerance {
			return false
		}
	}
	return true
}

// jitter gives each index its own number from 0 to 1, for perturbations. Multiples of the golden ratio lie evenly.
func jitter(index int) float64 {
	_, fraction := math.Modf(float64(index) * math.Phi)
	return fraction
}

// value is the objective at the point.
func (r *relaxation) value() float64 { return r.simplex.Objective() * r.costScale }
