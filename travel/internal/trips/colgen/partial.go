package colgen

import (
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/labelling"
	"github.com/planoracle/planoracle/travel/internal/trips/pricing"
)

const (
	// maxPartialRounds ends a long tail of small gains, as only a full round can raise the bound.
	maxPartialRounds = 100
	// Between two full rounds the boxes are widened at most so often. Without a plan the master may have no solution on
	// its arcs, and its duals would grow huge for nothing.
	maxPartialWidenings          = 20
	maxPartialWideningsUnplanned = 4
)

// solveMaster reports whether it has. It goes on by partial pricing, of just the subproblems that the solution uses,
// which is far cheaper than a round over the network: by rough searches while those find columns, then with wider
// boxes, and last by exact searches.
func (g *generation) solveMaster() bool {
	widenings := 0
	for round := 0; ; round++ {
		g.isSolved = g.master.lp.Solve(g.tools.Work.Meter())
		if !g.isSolved {
			g.result.Master = nil
			return false
		}
		g.result.Master = g.master
		switch {
		case round == maxPartialRounds || g.tools.Target.RulesOut(g.node.Bound):
			return true
		case g.isHeuristicsTurn():
			g.runHeuristics()
		case g.priceUsedSubproblems(roughly):
		case g.mayWiden(widenings) && g.master.lp.Widen(widening):
			widenings++
		case g.isDive || !g.priceUsedSubproblems(exactly):
			return true
		}
	}
}

// mayWiden is false once the master is above what is wanted: a full round then rules the node out, or finds other arcs.
// With a plan in hand it goes as far again as the bound is below, since rough bounds then settle most of that round.
func (g *generation) mayWiden(widenings int) bool {
	most, optimum := float64(g.tools.Target.Most()), g.master.optimum()
	if g.tools.Target.Incumbent.Best() == nil {
		return widenings < maxPartialWideningsUnplanned && optimum <= most
	}
	return widenings < maxPartialWidenings && optimum-most <= most-float64(g.node.Bound)
}

// thoroughness is that of a labelling search.
type thoroughness bool

const (
	roughly thoroughness = false
	exactly thoroughness = true
)

const (
	workPerWay = 8
	// A rough search has few activities, and such a part of a table's cells is ample for those.
	roughCellsDivisor = 8
)

// priceUsedSubproblems reports whether it has added a stint.
func (g *generation) priceUsedSubproblems(how thoroughness) (added bool) {
	m, effort := g.master, g.node.Effort
	costs := dual.NewCosts(g.tools.Trip, &g.node.Goal, m.duals())
	if how == roughly {
		effort.Table.Cells /= roughCellsDivisor
		m.leaveOutStrangers(costs)
	}
	for _, activity := range m.taken {
		costs.Activity[activity] = infinity
	}
	g.tools.Work.Add(workPerWay * len(g.tools.Trip.Ways))
	for _, sub := range m.usedSubproblems() {
		// A stint improves the master if it costs less than its subproblem's row pays.
		cutoff, ok := m.costJustUnder(m.lp.Multiplier(m.subproblemRow[sub]), costs)
		if !ok {
			continue
		}
		found := g.tools.Pricer.Solve(labelling.Request{
			Costs: costs, Subproblem: sub, Cutoff: cutoff,
			MaxStints: pricing.StintsPerSearch, MaxLabels: effort.Labels, Table: effort.Table, Rough: how == roughly,
		})
		for _, stint := range found.Stints {
			if m.addStint(stint) {
				added = true
			}
		}
	}
	return added
}

// The heuristics run as soon as the master is solved, as a plan gives it columns that fit together, and then ever less often.
const (
	// Each wait is twice the last and such a part of the effort's steps, up to so many times those steps.
	heuristicsWaitDivisor = 15
	maxHeuristicsWait     = 2
	// They get such a part of the work since their last turn, which leaves most of it to the bound, and at least such a
	// part of the effort's steps.
	heuristicsDivisor      = 8
	leastHeuristicsDivisor = 30
)

func (g *generation) isHeuristicsTurn() bool {
	return !g.isDive && g.tools.Work.Spent()-g.heuristicsRan >= g.heuristicsWait
}

func (g *generation) runHeuristics() {
	tools, steps := g.tools, g.node.Effort.Steps
	spent := tools.Work.Spent() - g.heuristicsRan
	tools.Heuristics(g.node, g.result, max(spent/heuristicsDivisor, steps/leastHeuristicsDivisor))
	g.addKnownColumns()
	g.heuristicsRan = tools.Work.Spent()
	g.heuristicsWait = min(2*g.heuristicsWait+steps/heuristicsWaitDivisor, maxHeuristicsWait*steps) + 1
}
