package mip

import "slices"

// firstReview is the work, about a third of a millisecond, after which a search is worth a second look at its root.
const firstReview = 300 * workPerStep

// keepForRoot remembers the bound just made at the root.
func (t *tree) keepForRoot() {
	t.rootBounds = append(t.rootBounds, lagrangian{value: t.bounds.value, scale: t.bounds.scale, free: slices.Clone(t.bounds.free)})
}

// narrowRoot tightens the root's bounds for good, and reports whether a better solution can be left.
func (t *tree) narrowRoot() bool {
	if t.cutoff() < t.rootCutoff {
		t.rootCutoff = t.cutoff()
		for i := range t.rootBounds {
			if !t.rootBounds[i].fix(t.domain, t.cutoff()) {
				return false
			}
		}
		if t.enqueue(t.objective); !t.propagate() {
			return false
		}
	}
	if t.allWork() > t.nextReview {
		if !t.reviewRoot() {
			return false
		}
		t.nextReview = 8 * t.allWork()
	}
	t.rootMark = len(t.trail)
	return true
}

// reviewRoot brings in the two dearer tools: gini on the root's logic, and gonum on its LP.
func (t *tree) reviewRoot() bool {
	mark := len(t.trail)
	possible := t.probeLogic()
	t.stats.SATCuts += len(t.trail) - mark
	if !possible {
		t.stats.SATCuts++
	}
	if !possible || !t.propagate() {
		return false
	}

	// The warm simplex goes first, so that gonum's multipliers are asked only for what it leaves.
	switch t.relax() {
	case closed:
		return false
	case solved:
		if t.keepForRoot(); !t.bounds.fix(t.domain, t.cutoff()) || !t.propagate() {
			return false
		}
	case blind:
	}
	if !t.solveCold() {
		return true
	}
	t.keepForRoot()
	mark = len(t.trail)
	possible = t.bounds.fix(t.domain, t.cutoff())
	t.stats.ColdCuts += len(t.trail) - mark
	if !possible {
		t.stats.ColdCuts++
	}
	return possible && t.propagate()
}

// solveCold makes t.bounds from gonum's multipliers, if the search can afford them.
// gonum factorises at every pivot, so its work is about the fourth power of the free variables.
func (t *tree) solveCold() bool {
	free := 0
	for v := range t.lo {
		if t.isFree(Var(v)) {
			free++
		}
	}
	const most = 150
	price := free * free * (free*free/2 + 400)
	if free > most || 4*(t.coldWork+price) > t.allWork() {
		return false
	}
	t.coldWork += price
	t.work += price
	t.lp.load()
	return t.lp.SolveCold(t.meter.Poll) && t.bounds.evaluate(t.lp, t.objective)
}
