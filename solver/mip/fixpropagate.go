package mip

import (
	"cmp"
	"slices"
)

// fixAndPropagate is a primal heuristic: a dive that needs no LP. It fixes each variable at its least value that
// propagation allows, and never goes back on an earlier one. It leaves the domain as it found it.
type fixAndPropagate struct {
	rank      []Rank
	work      *workMeter
	domain    *domain
	incumbent *incumbent
}

// penaltyPolicy says what to do with the Major decisions that cost something. Such a one is often a penalty that is
// paid to lift a rule, so taking them all makes some solution easy to find.
type penaltyPolicy bool

const (
	avoidPenalties penaltyPolicy = false
	payPenalties   penaltyPolicy = true
)

// maxRaises is how often a variable's least value may fail before the dive gives up, rather than climb a wide range.
const maxRaises = 8

// fixingTurn orders the ranks. Units come before the Minor decisions, which mostly follow from them.
var fixingTurn = [...]int{Major: 0, Unit: 1, Minor: 2, Derived: 3}

// run dives from the present bounds, and tries the point that it comes to.
func (f *fixAndPropagate) run(policy penaltyPolicy) {
	d := f.domain
	defer d.undo(d.mark())
	cost := make([]int64, len(f.rank))
	for _, term := range d.rows[d.objective].sum {
		cost[term.Var] = term.Coef
	}
	for _, v := range f.order(cost) {
		if policy == payPenalties && f.rank[v] == Major && cost[v] > 0 {
			if !d.assign(v, d.hi[v]) || !d.propagate() {
				return
			}
		}
		if !f.fixLow(v) {
			return
		}
	}
	f.incumbent.try(d.lo)
}

// order lists the variables by their turn, and then dearest first: those fixed early stay at 0, and the cheap ones
// are left to meet the rows.
func (f *fixAndPropagate) order(cost []int64) []Var {
	order := make([]Var, len(cost))
	for v := range order {
		order[v] = Var(v)
	}
	slices.SortStableFunc(order, func(a, b Var) int {
		if f.rank[a] != f.rank[b] {
			return cmp.Compare(fixingTurn[f.rank[a]], fixingTurn[f.rank[b]])
		}
		return cmp.Compare(cost[b], cost[a])
	})
	return order
}

// fixLow fixes a variable as low as propagation allows, and reports whether it could.
func (f *fixAndPropagate) fixLow(v Var) bool {
	d := f.domain
	for raises := 0; d.isFree(v); raises++ {
		mark, least := d.mark(), d.lo[v]
		if d.assign(v, least) && d.propagate() {
			break
		}
		d.undo(mark)
		if raises > maxRaises || !f.work.goOn() {
			return false
		}
		if !d.restrict(v, least+1, d.hi[v]) || !d.propagate() {
			return false
		}
	}
	return true
}

// complete dives from a Scout's values, and reports whether they lead to a better solution.
func (f *fixAndPropagate) complete(values []Term) bool {
	d := f.domain
	defer d.undo(d.mark())
	cutoffBefore := d.cutoff()
	for _, value := range values {
		if !d.assign(value.Var, value.Coef) {
			return false
		}
	}
	if d.propagateCutoff() {
		f.run(avoidPenalties)
	}
	return d.cutoff() < cutoffBefore
}
