package mip

import (
	"cmp"
	"slices"
)

// guess looks for a plain solution by propagation alone, so that a search which is cut short early has one. It holds
// each variable at its least if it can: the major decisions, then the units, dearest first, and then the rest.
// If paying, the major decisions that cost something are taken instead, as a penalty is paid to lift a rule.
func (t *tree) guess(paying bool) {
	mark := len(t.trail)
	defer t.undo(mark)
	cost := make([]int64, len(t.lo))
	for _, term := range t.rows[t.objective].sum {
		cost[term.Var] = term.Coef
	}
	turn := func(v Var) int { return slices.Index([]Rank{Major, Unit, Minor, Derived}, t.program.rank[v]) }
	order := make([]Var, len(cost))
	for v := range order {
		order[v] = Var(v)
	}
	slices.SortStableFunc(order, func(a, b Var) int { return cmp.Or(cmp.Compare(turn(a), turn(b)), cmp.Compare(cost[b], cost[a])) })
	for _, v := range order {
		if paying && t.program.rank[v] == Major && cost[v] > 0 && (!t.restrict(v, t.hi[v], t.hi[v]) || !t.propagate()) {
			return
		}
		const patience = 8
		for tries := 0; t.isFree(v); tries++ {
			before, least := len(t.trail), t.lo[v]
			if t.restrict(v, least, least) && t.propagate() {
				break
			}
			if t.undo(before); tries > patience || !t.goOn() || !t.restrict(v, least+1, t.hi[v]) || !t.propagate() {
				return
			}
		}
	}
	t.offer(t.lo)
}
