package mip

import (
	"math"

	"github.com/planoracle/planoracle/solver"
)

// lagrangian is an exact bound, made from multipliers that floats suggested.
//
// Take any whole y with the sign that each row's side allows. Every solution x within the node's bounds has
//
//	scale × cost·x  ≥  Σ y_i side_i + Σ reduced_j x_j,  where reduced = scale × cost − yᵀA,
//
// because each y_i (a_i·x − side_i) is at least 0. The right side is least with every variable at the bound that its
// reduced cost prefers, and that is value. Poor multipliers give a weak bound, never a wrong one.
type lagrangian struct {
	value, scale int64
	// free lists the variables that were not fixed, each with its reduced cost and its bounds at the time.
	free []pricedVar
	y    []int64
}

type pricedVar struct {
	change
	reduced int64
}

// evaluate works the bound out from the LP's multipliers, and reports whether they were fit for it.
// The objective is a row of the domain. Without one (-1), a value above 0 shows that there is no solution.
func (l *lagrangian) evaluate(r *relaxation, objective int32) bool {
	d := r.d
	unit, magnitude := 1.0, 1.0
	if objective >= 0 {
		unit, magnitude = r.costScale, 1+d.rows[objective].magnitude
	}
	for k, a := range r.active {
		magnitude += math.Abs(r.Y[k]) * unit / a.scale * d.rows[a.row].magnitude
	}
	// The scale keeps every partial sum under 2^61. Multipliers are rounded toward 0, so they only shrink.
	if math.IsNaN(magnitude) || magnitude >= 1<<60 {
		return false
	}
	l.scale = 1 << min(50, 59-math.Ilogb(magnitude))
	l.y = append(l.y[:0], make([]int64, len(d.rows))...)
	l.value = 0
	if objective >= 0 {
		l.y[objective], l.value = -l.scale, l.scale*d.activity[objective].atLow
	}
	for k, a := range r.active {
		y, ok := solver.Whole(r.Y[k]*unit/a.scale*float64(l.scale), maxMagnitude)
		if !ok {
			return false
		}
		row := &d.rows[a.row]
		side := row.lo
		if y < 0 {
			side = row.hi
		}
		if side != open && side != -open {
			l.y[a.row] = y
			l.value += y * (side - d.activity[a.row].atLow)
		}
	}
	l.free = l.free[:0]
	for _, v := range d.free {
		lo, hi, column := d.lo[v], d.hi[v], d.columns[v]
		var reduced int64
		for _, o := range column {
			reduced -= l.y[o.row] * o.coef
		}
		l.value += min(0, reduced) * (hi - lo)
		l.free = append(l.free, pricedVar{change{v, lo, hi}, reduced})
		d.work += len(column)
	}
	return true
}

// bound is the least that the objective can be.
func (l *lagrangian) bound() int64 { return solver.CeilDiv(l.value, l.scale) }

// room is how far the reduced costs may add up in a solution of at most cutoff, which is within the objective's range.
func (l *lagrangian) room(cutoff int64) int64 { return cutoff*l.scale - l.value }

// fix narrows the variables by their reduced costs: each step away from the preferred bound adds that much to the
// bound, and the steps may not take it past cutoff. It reports whether a solution can be left.
func (l *lagrangian) fix(d *domain, cutoff int64) bool {
	room := l.room(cutoff)
	if room < 0 {
		return false
	}
	for _, f := range l.free {
		size := max(f.reduced, -f.reduced)
		if size*(f.hi-f.lo) <= room {
			continue
		}
		lo, hi := f.lo, f.lo+room/size
		if f.reduced < 0 {
			lo, hi = f.hi-room/size, f.hi
		}
		if !d.restrict(f.v, lo, hi) {
			return false
		}
	}
	return true
}
