package mip

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/internal/simplex"
)

// finding is what the relaxation says of a node.
type finding int

const (
	// closed: the node holds no solution within the cutoff, and integers have shown it.
	closed finding = iota
	// solved: the LP's point and t.bounds are valid.
	solved
	// blind: the LP failed, and the node has to be split without it.
	blind
)

// visit bounds a node, and splits it unless that closes it.
func (t *tree) visit(n *node) (first, second *node) {
	if !t.apply(n.changes) {
		return nil, nil
	}
	t.lp.retireIdle()
	t.picking.exhausted = false
	for round := 0; ; round++ {
		t.enqueue(t.objective)
		if !t.propagate() {
			return nil, nil
		}
		found := t.relax()
		if round == 0 {
			t.learn(n, found)
		}
		switch found {
		case closed:
			return nil, nil
		case blind:
			return t.splitBlindly(n)
		case solved:
		}
		n.bound = max(n.bound, t.bounds.bound())
		if n.parent == nil {
			t.keepForRoot()
		}
		if !t.bounds.fix(t.domain, t.cutoff()) || !t.propagate() {
			return nil, nil
		}
		const rounds = 3
		if round >= rounds || t.pointInBounds() {
			break
		}
	}
	v, fractional := t.pickVariable()
	if !fractional {
		t.offer(t.roundedPoint(1))
	}
	if n.bound > t.cutoff() {
		return nil, nil
	}
	shaped := !fractional || t.program.rank[v] <= Unit
	if shaped {
		t.scouting.shape = append(t.scouting.shape[:0], t.roundedPoint(1)...)
	}
	if shaped && t.pickUnits() || n.bound > t.cutoff() {
		return nil, nil
	}
	if !fractional {
		return t.splitBlindly(n)
	}
	return t.split(n, v)
}

// relax solves the LP, adding the rows that its solution breaks, and has integers check what it claims.
func (t *tree) relax() finding {
	cutoff := float64(t.cutoff()) + 0.5
	for separations := 0; ; {
		switch t.lp.solve(cutoff, t.goOn) {
		case simplex.Infeasible:
			if t.bounds.evaluate(t.lp, -1) && t.bounds.value > 0 {
				return closed
			}
			return blind
		case simplex.Stalled:
			if t.solveCold() && t.bounds.bound() > t.cutoff() {
				t.stats.ColdCuts++
				return closed
			}
			return blind
		case simplex.CutOff:
			if t.bounds.evaluate(t.lp, t.objective) && t.bounds.bound() > t.cutoff() {
				return closed
			}
			cutoff = math.Inf(1)
			continue
		case simplex.Optimal:
		}
		if t.lp.activateBroken(t.objective) {
			continue
		}
		// Rows that are separated at fractional decisions are many and dense, and hardly raise the bound.
		const maxSeparations, scale = 30, 1 << 12
		if separations++; separations <= maxSeparations && t.program.Separate != nil && t.isShaped() &&
			t.separate(t.roundedPoint(scale), scale) && t.lp.activateBroken(t.objective) {
			continue
		}
		switch {
		case !t.bounds.evaluate(t.lp, t.objective):
			return blind
		case t.bounds.bound() > t.cutoff():
			return closed
		}
		return solved
	}
}

// roundedPoint is the LP's solution in units of 1/scale, held within the node's bounds.
func (t *tree) roundedPoint(scale int64) []int64 {
	point := slices.Grow(t.picker.point[:0], len(t.lo))[:len(t.lo)]
	for v := range point {
		point[v] = t.rounded(Var(v), scale)
	}
	t.picker.point = point
	return point
}

// rounded is one variable of roundedPoint. Where the LP has no number for it, any value will do.
func (t *tree) rounded(v Var, scale int64) int64 {
	value, _ := solver.Whole(t.lp.point[v]*float64(scale)+0.5, open)
	return min(max(value, t.lo[v]*scale), t.hi[v]*scale)
}

func (t *tree) pointInBounds() bool {
	for v, x := range t.lp.point {
		if x < float64(t.lo[v])-integral || x > float64(t.hi[v])+integral {
			return false
		}
	}
	return true
}

// isShaped reports whether the LP's decisions are whole.
func (t *tree) isShaped() bool {
	return !slices.ContainsFunc(t.free, func(v Var) bool {
		x := t.lp.point[v]
		return t.program.rank[v] >= Minor && math.Abs(x-math.Round(x)) > integral
	})
}
