package mip

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// integral is how near to a whole number the LP's value counts as one.
const integral = 1e-6

// pseudoCost is how much the LP has risen, for each unit moved, on branching down (0) and up (1).
type pseudoCost struct {
	gain, count [2]float64
}

func (t *tree) lpValue() float64 { return float64(t.bounds.value) / float64(t.bounds.scale) }

// learn records what the branching that made n has gained.
func (t *tree) learn(n *node, found finding) {
	if n.moved == 0 || found == blind {
		return
	}
	gain := float64(t.cutoff()) + 1 - n.estimate
	if found == solved {
		gain = t.lpValue() - n.estimate
	} else if t.best == nil {
		return
	}
	side := 0
	if n.moved > 0 {
		side = 1
	}
	for _, cost := range []*pseudoCost{&t.costs[n.changes[0].v], &t.meanCost} {
		const memory = 10 // gains shrink as the search goes deeper and the cutoff falls
		if cost.count[side] > memory {
			cost.gain[side], cost.count[side] = cost.gain[side]*memory/cost.count[side], memory
		}
		cost.gain[side] += max(0, gain) / max(0.05, math.Abs(n.moved))
		cost.count[side]++
	}
}

func (t *tree) expectedGain(v Var, side int) float64 {
	for _, cost := range []*pseudoCost{&t.costs[v], &t.meanCost} {
		if cost.count[side] > 0 {
			return cost.gain[side] / cost.count[side]
		}
	}
	return 1
}

// pickVariable chooses a fractional variable of the highest rank, the one expected to raise both children most.
func (t *tree) pickVariable() (best Var, ok bool) {
	bestScore := 0.0
	for _, f := range t.bounds.free {
		x := t.lp.point[f.v]
		down := x - math.Floor(x)
		if down < integral || down > 1-integral {
			continue
		}
		if _, splits := t.splitPoint(f.v); !splits {
			continue
		}
		const least = 1e-3
		score := max(least, t.expectedGain(f.v, 0)) * down * max(least, t.expectedGain(f.v, 1)) * (1 - down)
		if rank := t.program.rank; !ok || rank[f.v] > rank[best] || rank[f.v] == rank[best] && score > bestScore {
			best, bestScore, ok = f.v, score, true
		}
	}
	return best, ok
}

// splitPoint is the LP's value rounded down. It is ok only if the variable has values on both sides of it.
func (t *tree) splitPoint(v Var) (at int64, ok bool) {
	at, ok = solver.Whole(math.Floor(t.lp.point[v]), open)
	return at, ok && t.lo[v] <= at && at < t.hi[v]
}

// split branches on a variable that pickVariable has chosen, toward the nearer side first.
func (t *tree) split(n *node, v Var) (first, second *node) {
	at, _ := t.splitPoint(v) // if the node has been narrowed since, one child is empty
	x, floor := t.lp.point[v], float64(at)
	down, up := t.children(n, v, at)
	down.moved, up.moved = floor-x, floor+1-x
	down.estimate, up.estimate = t.lpValue(), t.lpValue()
	if x-floor >= 0.5 {
		return up, down
	}
	return down, up
}

// splitBlindly halves a free variable of the highest rank. With none left, the node is one point, and is tried.
func (t *tree) splitBlindly(n *node) (first, second *node) {
	best := Var(-1)
	for v, rank := range t.program.rank {
		if t.isFree(Var(v)) && (best < 0 || rank > t.program.rank[best]) {
			best = Var(v)
		}
	}
	if best < 0 {
		t.offer(slices.Clone(t.lo))
		return nil, nil
	}
	middle := t.lo[best] + (t.hi[best]-t.lo[best])/2
	down, up := t.children(n, best, middle)
	if t.lp.point[best] > float64(middle)+0.5 {
		return up, down
	}
	return down, up
}

// children part a node into v ≤ at and v > at.
func (t *tree) children(n *node, v Var, at int64) (down, up *node) {
	return &node{parent: n, depth: n.depth + 1, bound: n.bound, changes: []change{{v, t.lo[v], at}}},
		&node{parent: n, depth: n.depth + 1, bound: n.bound, changes: []change{{v, at + 1, t.hi[v]}}}
}
