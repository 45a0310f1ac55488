package mip

import (
	"math"

	"github.com/planoracle/planoracle/solver"
)

// lagrangian is an exact bound, made from multipliers that floats suggested. It is the safe bound of Neumaier and
// Shcherbina (2004), in integers.
//
// Take any whole y with the sign that each row's side allows. Every solution x within the node's bounds has
//
//	scale × cost·x  ≥  Σ y_i side_i + Σ reduced_j x_j,  where reduced = scale × cost − yᵀA,
//
// because each y_i (a_i·x − side_i) is at least 0. The right side is least with every variable at the bound that its
// reduced cost prefers, and that is value. Poor multipliers give a weak bound, never a wrong one.
type lagrangian struct {
	value, scale int64
	// free lists the variables that were not fixed.
	free []pricedVar
	// multipliers is y, by the domain's rows. The objective's row has −scale, so one pass gives the reduced costs.
	multipliers []int64
}

// pricedVar is a variable with its reduced cost, and its bounds at the time.
type pricedVar struct {
	v       Var
	lo, hi  int64
	reduced int64
}

const (
	// The scale is 2^(sumBits − the magnitude's exponent), which keeps every partial sum under 2^61.
	sumBits = 59
	// maxScaleBits is about the precision of a float. A finer scale would gain nothing.
	maxScaleBits = 50
)

// evaluate works the bound out from the LP's multipliers, and reports whether they were fit for it.
func (l *lagrangian) evaluate(r *relaxation) bool {
	d := r.domain
	if !l.start(r, r.costScale, d.rows[d.objective].magnitude) {
		return false
	}
	l.multipliers[d.objective] = -l.scale
	l.value = l.scale * d.activity[d.objective].atLower
	if !l.addRows(r, r.costScale) {
		return false
	}
	l.addReducedCosts(d)
	return true
}

// provesInfeasible reports whether the LP's ray is a Farkas proof. With no costs, the bound says that 0 is at least
// value in every solution, so a value above 0 shows that there is none.
func (l *lagrangian) provesInfeasible(r *relaxation) bool {
	if !l.start(r, 1, 0) || !l.addRows(r, 1) {
		return false
	}
	l.addReducedCosts(r.domain)
	return l.value > 0
}

// start empties the bound, and chooses the finest scale at which nothing can overflow. It fails if there is none.
func (l *lagrangian) start(r *relaxation, costScale, costMagnitude float64) bool {
	magnitude := 1 + costMagnitude
	for k, a := range r.active {
		magnitude += math.Abs(r.simplex.Y[k]) * costScale / a.scale * r.domain.rows[a.row].magnitude
	}
	if math.IsNaN(magnitude) || magnitude >= maxMagnitude {
		return false
	}
	l.scale = 1 << min(maxScaleBits, sumBits-math.Ilogb(magnitude))
	l.multipliers = zeroed(l.multipliers, len(r.domain.rows))
	l.value = 0
	return true
}

// addRows makes the multipliers whole, and adds their part of the value with every variable at its lower bound.
// They are rounded toward 0, so they stay within the magnitude that start allowed for.
func (l *lagrangian) addRows(r *relaxation, costScale float64) bool {
	d := r.domain
	for k, a := range r.active {
		y, ok := solver.Whole(r.simplex.Y[k]*costScale/a.scale*float64(l.scale), maxMagnitude)
		if !ok {
			return false
		}
		row := &d.rows[a.row]
		side := row.lo
		if y < 0 {
			side = row.hi
		}
		if side != infinity && side != -infinity { // otherwise the sign is wrong, and the multiplier stays 0
			l.multipliers[a.row] = y
			l.value += y * (side - d.activity[a.row].atLower)
		}
	}
	return true
}

// addReducedCosts prices the free variables, and moves those with a negative reduced cost to their upper bounds.
func (l *lagrangian) addReducedCosts(d *domain) {
	l.free = l.free[:0]
	for _, v := range d.free {
		lo, hi := d.lo[v], d.hi[v]
		reduced := l.reducedCost(d, v)
		l.value += min(0, reduced) * (hi - lo)
		l.free = append(l.free, pricedVar{v, lo, hi, reduced})
	}
}

// reducedCost is for any variable, as long as the domain has no new rows.
func (l *lagrangian) reducedCost(d *domain, v Var) (reduced int64) {
	column := d.columns[v]
	for _, o := range column {
		reduced -= l.multipliers[o.row] * o.coef
	}
	d.work += len(column)
	return reduced
}

// least is the least that the objective can be. That is whole, so the bound rounds up.
func (l *lagrangian) least() int64 { return solver.CeilDiv(l.value, l.scale) }

// approximate is the bound as a float, for pseudocosts.
func (l *lagrangian) approximate() float64 { return float64(l.value) / float64(l.scale) }

// gap is how far the reduced costs may add up in a solution of at most cutoff, which is within the objective's range.
func (l *lagrangian) gap(cutoff int64) int64 { return cutoff*l.scale - l.value }

// fix is reduced-cost fixing. Each step of a variable away from its preferred bound adds its reduced cost to the
// bound, and the steps may not take that past the cutoff. It reports whether a solution can be left.
func (l *lagrangian) fix(d *domain) bool {
	gap := l.gap(d.cutoff())
	if gap < 0 {
		return false
	}
	for _, priced := range l.free {
		size := abs(priced.reduced)
		if size*(priced.hi-priced.lo) <= gap {
			continue
		}
		steps := gap / size
		lo, hi := priced.lo, priced.lo+steps
		if priced.reduced < 0 {
			lo, hi = priced.hi-steps, priced.hi
		}
		if !d.restrict(priced.v, lo, hi) {
			return false
		}
	}
	return true
}
