package mip

import (
	"math"

	"github.com/planoracle/planoracle/solver/internal/simplex"
)

// verdict is what the relaxation says of a node.
type verdict int

const (
	// pruned: the node holds no solution within the cutoff, and integers have shown it.
	pruned verdict = iota
	// solved: the LP's point and the tree's exact bound are valid.
	solved
	// lpFailed: the LP gave nothing that integers could confirm, and the node has to be split without it.
	lpFailed
)

const (
	// maxResolves is how often a node's LP is solved again because fixing cut its point off. Branching does the rest.
	maxResolves = 1
	// maxSeparations bounds the rounds of separation for one LP. A lazy row that is missed only weakens the bound.
	maxSeparations = 30
	// separationScale is how finely a fractional point is rounded for separation, which works in integers.
	separationScale = 1 << 12
)

// process bounds a node, and splits it unless that prunes it. The first child is the one to dive into.
func (t *tree) process(n *node) (first, second *node) {
	if !t.domain.apply(n.changes) {
		return nil, nil
	}
	t.lp.retireIdleRows()
	t.neighbourhoods.exhausted = false
	switch t.boundNode(n) {
	case pruned:
		return nil, nil
	case lpFailed:
		return t.bisect(n)
	case solved:
	}

	v, fractional := t.brancher.choose(t.bound.free)
	if !fractional {
		t.incumbent.try(t.lp.roundedPoint(1))
	}
	if n.bound > t.domain.cutoff() {
		return nil, nil
	}
	// Decisions are chosen before units, so if v is no decision, all of those are whole.
	if !fractional || !t.vars.rank[v].isDecision() {
		t.localSearch.setLPStart(t.lp.roundedPoint(1))
		nodeIsDone := t.neighbourhoods.search()
		if nodeIsDone || n.bound > t.domain.cutoff() {
			return nil, nil
		}
		if clashing, found := t.brancher.conflictInLP(t.vars); found {
			down, up := t.brancher.children(n, clashing, 0)
			return up, down
		}
	}
	if !fractional { // a whole point is no proof: only the exact bound may prune
		return t.bisect(n)
	}
	return t.brancher.split(n, v, t.bound.approximate())
}

// boundNode raises a node's bound and narrows its domain, by propagation, nogoods, the LP and reduced-cost fixing in turn.
func (t *tree) boundNode(n *node) verdict {
	for resolves := 0; ; resolves++ {
		if !t.domain.propagateCutoff() {
			return pruned
		}
		if resolves == 0 && !t.learner.narrow() {
			return pruned
		}
		found := t.solveRelaxation()
		if resolves == 0 {
			t.recordGain(n, found)
		}
		if found != solved {
			return found
		}
		n.bound = max(n.bound, t.bound.least())
		if n.parent == nil {
			t.root.keep(t.bound)
		}
		if !t.bound.fix(t.domain) || !t.domain.propagate() {
			return pruned
		}
		if resolves >= maxResolves || t.lp.isPointInBounds() {
			return solved
		}
	}
}

// recordGain tells the brancher how much the branching that made a node has raised the LP.
func (t *tree) recordGain(n *node, found verdict) {
	switch {
	case found == solved:
		t.brancher.record(n, t.bound.approximate())
	case found == pruned && t.incumbent.exists(): // it has risen to the incumbent's value at least
		t.brancher.record(n, float64(t.domain.cutoff())+1)
	}
}

// bisect splits a node without the LP's guidance. If every variable is fixed, the node is one point, and is tried.
func (t *tree) bisect(n *node) (first, second *node) {
	first, second = t.brancher.bisect(n)
	if first == nil {
		t.incumbent.try(t.domain.lo)
	}
	return first, second
}

// solveRelaxation solves the LP, adding the rows that its solution breaks, and has integers check what it claims.
func (t *tree) solveRelaxation() verdict {
	lpCutoff := float64(t.domain.cutoff()) + 0.5 // values are whole, so this leaves the most room for rounding errors
	separations := 0
	for {
		switch t.lp.solve(lpCutoff, t.work.goOn) {
		case simplex.Infeasible:
			if t.bound.provesInfeasible(t.lp) {
				t.learner.learn(t.bound, t.bound.value, t.path.rootMark)
				return pruned
			}
			return lpFailed
		case simplex.Stalled:
			return lpFailed
		case simplex.CutOff:
			if t.bound.evaluate(t.lp) && t.prunesByBound() {
				return pruned
			}
			lpCutoff = math.Inf(1) // the floats were wrong, so solve to the end
			continue
		case simplex.Optimal:
		}
		if !t.isStuckAtFloor() && t.lp.activateBrokenRows() {
			continue
		}
		separations++
		if separations <= maxSeparations && (t.separateCliques() || t.separateAtLPPoint()) {
			continue
		}
		if !t.bound.evaluate(t.lp) {
			return lpFailed
		}
		if t.prunesByBound() {
			return pruned
		}
		return solved
	}
}

// prunesByBound reports whether the exact bound passes the cutoff, and learns from that.
func (t *tree) prunesByBound() bool {
	if t.bound.least() <= t.domain.cutoff() {
		return false
	}
	t.learner.learn(t.bound, -t.bound.gap(t.domain.cutoff()), t.path.rootMark)
	return true
}

// separateAtLPPoint reports whether it has given the LP a lazy row that its point breaks. It waits for whole decisions:
// rows that are separated at fractional ones are many and dense, and hardly raise the bound.
func (t *tree) separateAtLPPoint() bool {
	if !t.lazy.exist() || !t.lp.hasWholeDecisions(t.vars.rank) {
		return false
	}
	return t.lazy.separate(t.lp.roundedPoint(separationScale), separationScale) && t.lp.activateBrokenRows()
}

// separateCliques reports whether it has given the LP a clique that its point breaks.
func (t *tree) separateCliques() bool {
	return t.cliques.separate(t.lp.point) && t.lp.activateBrokenRows()
}

// maxRowsAtFloor bounds an LP whose value stays at the floor. Such a one can slide along the floor from one broken row
// to the next, through thousands, and give no bound for it.
const maxRowsAtFloor = 60

func (t *tree) isStuckAtFloor() bool {
	return len(t.lp.active) > maxRowsAtFloor && t.floor > 0 && t.lp.value() < float64(t.floor)+1
}
