package mip

import (
	"math"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/internal/simplex"
)

// relaxation is the LP over those rows that have been found broken, scaled to about 1.
type relaxation struct {
	*simplex.LP
	d *domain
	// limits are the variables' own upper bounds, which hold at every node.
	limits []int64
	// A variable, the objective and a row are divided by their scales.
	varScale  []float64
	costScale float64
	// cost is the scaled objective, before it is perturbed.
	cost     []float64
	active   []activeRow
	isActive []bool
	// mostActive bounds the memory of the basis's inverse. Rows left out only weaken the bound.
	mostActive int
	// point is the solution, in the program's own units.
	point []float64
	// sums is broken's scratch.
	sums []float64
	// tamper is the effort's.
	tamper func(*simplex.LP, simplex.Status) simplex.Status
}

type activeRow struct {
	row   int32
	scale float64
	// idle counts the nodes since the row last bound the solution.
	idle int
}

func newRelaxation(d *domain, limits []int64, objective Sum, memory int) *relaxation {
	n := len(limits)
	r := &relaxation{d: d, limits: limits, varScale: make([]float64, n), costScale: 1, point: make([]float64, n)}
	const bytesPerCell = 160 // of the inverse, with its garbage
	rows, _ := solver.Whole(math.Sqrt(float64(min(memory, solver.DefaultMemory))/bytesPerCell), math.MaxInt32)
	r.mostActive = int(rows)
	for v, most := range limits {
		r.varScale[v] = math.Ldexp(1, max(0, math.Ilogb(float64(most+1))-3))
	}
	cost := make([]float64, n)
	r.cost = make([]float64, n)
	for _, t := range objective {
		cost[t.Var] = float64(t.Coef) * r.varScale[t.Var]
		r.costScale = max(r.costScale, math.Abs(cost[t.Var]))
	}
	for v := range cost {
		// Distinct costs keep the simplex from cycling. They are lowered, not raised, so that the many variables at
		// 0 take nothing from the exact bound.
		_, spread := math.Modf(float64(v) * math.Phi)
		r.cost[v] = cost[v] / r.costScale
		cost[v] = r.cost[v] - 5e-9*(1+spread)
	}
	r.LP = simplex.New(cost)
	return r
}

// load gives the LP the node's bounds.
func (r *relaxation) load() {
	for v, scale := range r.varScale {
		r.Lo[v], r.Hi[v] = float64(r.d.lo[v])/scale, float64(r.d.hi[v])/scale
	}
}

// solve looks no further once the objective seems to pass cutoff.
func (r *relaxation) solve(cutoff float64, goOn func() bool) simplex.Status {
	r.load()
	status := r.Solve(cutoff/r.costScale, goOn)
	if status == simplex.Optimal && r.costScale > 1e6 { // at this size the perturbation would cost the bound whole units
		r.Price(r.cost)
	}
	if r.tamper != nil {
		status = r.tamper(r.LP, status)
	}
	for v, scale := range r.varScale {
		r.point[v] = r.X[v] * scale
	}
	return status
}

func (r *relaxation) activate(i int32) {
	row := &r.d.rows[i]
	entries := make([]simplex.Entry, len(row.sum))
	scale, least, most := 1.0, 0.0, 0.0
	for k, t := range row.sum {
		entries[k] = simplex.Entry{Index: int32(t.Var), Value: float64(t.Coef) * r.varScale[t.Var]}
		scale = max(scale, math.Abs(entries[k].Value))
		end := float64(t.Coef) * float64(r.limits[t.Var])
		least, most = least+min(0, end), most+max(0, end)
	}
	for k := range entries {
		entries[k].Value /= scale
	}
	// An open side is put just out of reach.
	r.AddRow(entries, max(float64(row.lo)/scale, least/scale-1), min(float64(row.hi)/scale, most/scale+1))
	r.active = append(r.active, activeRow{row: i, scale: scale})
	r.isActive[i] = true
}

// activateBroken adds the rows, but for skip, that the solution breaks, and reports whether there were any.
func (r *relaxation) activateBroken(skip int32) bool {
	r.sums = append(r.sums[:0], make([]float64, len(r.d.rows))...)
	r.isActive = append(r.isActive, make([]bool, len(r.d.rows)-len(r.isActive))...)
	for v, x := range r.point {
		if x > 0 {
			for _, o := range r.d.columns[v] {
				r.sums[o.row] += float64(o.coef) * x
			}
		}
	}
	r.Work += len(r.point) + 2*len(r.sums)
	before := len(r.active)
	for i, sum := range r.sums {
		row := &r.d.rows[i]
		excess := max(float64(row.lo)-sum, sum-float64(row.hi))
		if excess > 1e-4 && !r.isActive[i] && int32(i) != skip && len(r.active) < r.mostActive {
			r.activate(int32(i))
		}
	}
	return len(r.active) > before
}

// retireIdle removes rows that have long been slack, once they are many: each pivot costs the square of the rows.
func (r *relaxation) retireIdle() {
	const patience = 6
	stale := 0
	for k := range r.active {
		a := &r.active[k]
		if a.idle++; r.Binds(k) {
			a.idle = 0
		}
		if a.idle > patience {
			stale++
		}
	}
	if stale < 4+len(r.active)/5 {
		return
	}
	wanted, kept := make([]bool, len(r.active)), r.active[:0]
	for k, a := range r.active {
		if wanted[k] = a.idle <= patience; wanted[k] {
			kept = append(kept, a)
		}
		r.isActive[a.row] = wanted[k]
	}
	r.active = kept
	r.KeepRows(wanted)
}
