package mip

import (
	"math"

	"github.com/planoracle/planoracle/solver"
)

// brancher splits nodes. Within the highest rank it goes by pseudocosts (Bénichou and others, 1971), with Achterberg's
// product score. Floats choose only where to split: the two children always cover the node.
type brancher struct {
	rank    []Rank
	domain  *domain
	lpPoint []float64
	// costs are by variable. meanCost is over all, and stands in for a variable that has not been branched on.
	costs    []pseudoCost
	meanCost pseudoCost
}

// direction is the side of a branching.
type direction int

const (
	downward direction = iota
	upward
)

const (
	// pseudoCostMemory is how many branchings a pseudocost weighs. Gains shrink as the search goes deeper and the
	// cutoff falls, so the old ones must fade.
	pseudoCostMemory = 10
	// minMove keeps a tiny move from passing for a vast gain per unit.
	minMove = 0.05
	// minGain keeps a side that gains nothing from hiding the other side in the product.
	minGain = 1e-3
)

// pseudoCost is how much the LP has risen for each unit moved, over count branchings in each direction.
type pseudoCost struct {
	gain, count [2]float64
}

func (c *pseudoCost) add(side direction, gain float64) {
	if c.count[side] > pseudoCostMemory {
		c.gain[side] = c.gain[side] * pseudoCostMemory / c.count[side]
		c.count[side] = pseudoCostMemory
	}
	c.gain[side] += gain
	c.count[side]++
}

// record learns from the LP value of a node that split has made.
func (b *brancher) record(n *node, value float64) {
	if n.moved == 0 {
		return
	}
	side := downward
	if n.moved > 0 {
		side = upward
	}
	gain := max(0, value-n.parentValue) / max(minMove, math.Abs(n.moved))
	b.costs[n.changes[0].v].add(side, gain)
	b.meanCost.add(side, gain)
}

func (b *brancher) expectedGain(v Var, side direction) float64 {
	cost := &b.costs[v]
	if cost.count[side] == 0 {
		cost = &b.meanCost
	}
	if cost.count[side] == 0 {
		return 1
	}
	return max(minGain, cost.gain[side]/cost.count[side])
}

// choose gives a fractional variable of the highest rank, the one expected to raise both children most.
func (b *brancher) choose(candidates []pricedVar) (best Var, found bool) {
	bestScore := 0.0
	for _, candidate := range candidates {
		v := candidate.v
		x := b.lpPoint[v]
		fraction := x - math.Floor(x)
		if fraction < wholeTolerance || fraction > 1-wholeTolerance {
			continue
		}
		if _, ok := b.splitPoint(v); !ok {
			continue
		}
		score := b.expectedGain(v, downward) * fraction * b.expectedGain(v, upward) * (1 - fraction)
		if !found || b.rank[v] > b.rank[best] || (b.rank[v] == b.rank[best] && score > bestScore) {
			best, bestScore, found = v, score, true
		}
	}
	return best, found
}

// splitPoint is the LP's value rounded down. It is ok only if the variable has values on both sides of it.
func (b *brancher) splitPoint(v Var) (at int64, ok bool) {
	at, ok = solver.Whole(math.Floor(b.lpPoint[v]), infinity)
	return at, ok && b.domain.lo[v] <= at && at < b.domain.hi[v]
}

// split branches on a variable that choose has given, toward the nearer side first.
func (b *brancher) split(n *node, v Var, lpValue float64) (first, second *node) {
	at, _ := b.splitPoint(v) // if the node has been narrowed since, one child is empty
	x, floor := b.lpPoint[v], float64(at)
	down, up := b.children(n, v, at)
	down.moved = floor - x
	down.parentValue = lpValue
	up.moved = floor + 1 - x
	up.parentValue = lpValue
	if x-floor >= 0.5 {
		return up, down
	}
	return down, up
}

// bisect halves the range of a free variable of the highest rank. It gives nil if none is free.
func (b *brancher) bisect(n *node) (first, second *node) {
	d := b.domain
	best := Var(-1)
	for v, rank := range b.rank {
		if d.isFree(Var(v)) && (best < 0 || rank > b.rank[best]) {
			best = Var(v)
		}
	}
	if best < 0 {
		return nil, nil
	}
	middle := d.lo[best] + d.width(best)/2
	down, up := b.children(n, best, middle)
	if b.lpPoint[best] > float64(middle)+0.5 {
		return up, down
	}
	return down, up
}

// children part a node into v ≤ at and v > at.
func (b *brancher) children(n *node, v Var, at int64) (down, up *node) {
	child := func(lo, hi int64) *node {
		return &node{parent: n, depth: n.depth + 1, bound: n.bound, changes: []change{{v, lo, hi}}}
	}
	return child(b.domain.lo[v], at), child(at+1, b.domain.hi[v])
}
