// Package colgen raises the bound of a node by column generation (see Lübbecke and Desrosiers, 2005).
//
// The master is a linear program over the arcs and stints found so far. In turn it suggests duals, and pricing finds the
// paths of least reduced cost under them, which become new columns. The duals are stabilised by the boxstep method
// (Marsten, Hogan and Blankenship, 1975): they start in narrow boxes, where stints are short and completion bounds
// tight, and a box is widened while it holds its dual back.
//
// The master works in floats, and its optimum is never taken for a bound. The bound is the Lagrangian one of package
// dual, which is exact under any duals, so column generation may stop at any time.
package colgen

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/labelling"
	"github.com/planoracle/planoracle/travel/internal/trips/pricing"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

const (
	infinity = compiled.Infinity
	none     = compiled.None
)

// Node is a part of the search: the plans that meet a goal, and keep to some arcs.
type Node struct {
	Goal dual.Goal
	// Arcs are in order.
	Arcs []int32
	// Bound is at most the objective of any of its plans.
	Bound  int64
	Effort work.Effort

	// Duals and Columns, from the node's last relaxation or its parent's, are where the next one starts.
	Duals   dual.Values
	Columns route.Columns
	// BoxWidth is how far a dual may move at first, as a share of a usual weight or of its own size.
	BoxWidth float64
}

// Relaxation is the end of column generation at a node.
type Relaxation struct {
	// Pricing is the round that gave the highest bound.
	Pricing *pricing.Round
	// Master is nil if it has not been solved.
	Master *Master
	// IsCutShort is that of the last round.
	IsCutShort bool
}

// BestPath is the one that looks best among a node's arcs, or nil.
func (r Relaxation) BestPath(n *Node) []int32 {
	if r.Master == nil {
		return r.Pricing.CheapestPath(n.Arcs)
	}
	return r.Master.heaviestPath()
}

// Generator has what column generation needs at any node.
type Generator struct {
	Trip   *compiled.Trip
	Work   *work.Counter
	Pricer *pricing.Pricer
	Target *route.Target
	NewLP  func() LP
	// Heuristics looks for a plan for some steps, so that a search that lasts is not without a good one.
	Heuristics func(n *Node, r Relaxation, steps int64)
}

// generation is one run at one node.
type generation struct {
	tools  *Generator
	node   *Node
	master *Master
	result Relaxation
	// isSolved is set once the master has been.
	isSolved bool
	// highest is the best Lagrangian bound, before it is rounded up, and stalled counts the rounds since.
	highest float64
	stalled int
	// widenings counts those of the boxes.
	widenings int
	// heuristicsRan is the work spent when they last did.
	heuristicsRan int64
}

// maxStalled ends a run whose labelling is cut short. After so many rounds without a better bound, the duals have
// outrun what it can follow.
const maxStalled = 2

// Relax raises a node's bound, and leaves it the duals that gave the highest.
func (g *Generator) Relax(n *Node) Relaxation {
	run := &generation{
		tools:         g,
		node:          n,
		master:        newMaster(g.Trip, g.NewLP(), n),
		highest:       math.Inf(-1),
		heuristicsRan: g.Work.Spent(),
	}
	duals := n.Duals
	for {
		round, cutoff := run.price(duals)
		if g.Target.RulesOut(n.Bound) || g.Work.Stopped() {
			return run.result
		}
		added := run.addColumns(round, cutoff)
		if run.result.IsCutShort && run.stalled >= maxStalled {
			return run.result
		}
		widened := run.widenBoxes(added)
		if !added && !widened {
			return run.result
		}
		run.isSolved = run.solveMaster()
		if !run.isSolved {
			run.result.Master = nil
			return run.result
		}
		run.result.Master = run.master
		duals = run.master.duals()
		run.runHeuristicsIfDue()
	}
}

// price bounds the node under some duals. Paths from the cutoff up are of no use.
func (g *generation) price(duals dual.Values) (round *pricing.Round, cutoff int64) {
	n := g.node
	costs := dual.NewCosts(g.tools.Trip, &n.Goal, duals)
	cutoff = costs.Cutoff(g.tools.Target.Most())
	if g.isSolved {
		// A path above the master's optimum would not improve it. A lower cutoff only weakens the bound.
		if optimum, ok := g.master.costJustUnder(g.master.lp.Optimum(), costs); ok {
			cutoff = min(cutoff, optimum-costs.Constant)
		}
	}
	round = g.tools.Pricer.NewRound(costs, n.Arcs, n.Effort.Table)
	least := round.FindCheapest(cutoff, n.Effort)
	g.result.IsCutShort = round.IsCutShort()
	n.Bound = max(n.Bound, costs.Bound(least))
	if least >= infinity {
		n.Bound = infinity
	}
	g.stalled++
	if bound := float64(least+costs.Constant) / float64(costs.Scale); bound > g.highest {
		g.highest = bound
		g.stalled = 0
		g.result.Pricing = round
		n.Duals = duals
	}
	return round, cutoff
}

// addColumns reports whether the master has any new ones.
func (g *generation) addColumns(round *pricing.Round, cutoff int64) bool {
	if g.isSolved {
		return !g.hasConverged() && g.master.addPaths(round, cutoff)
	}
	priced := g.master.addPaths(round, cutoff)
	known := g.addKnownColumns()
	return priced || known
}

// closeEnough is how near to the master's optimum the best duals must bring the bound, in units of the objective.
// Enumeration lists the fewer stints the nearer they do.
const closeEnough = 0.2

// hasConverged holds once the bound has reached the master's optimum. It is a whole number, so the last fraction of
// that is not worth finding.
func (g *generation) hasConverged() bool {
	if g.master.lp.IsHeldBack() {
		return false
	}
	optimum := g.master.lp.Optimum() * g.master.unit
	return float64(g.node.Bound) >= optimum-negligible && g.highest >= optimum-closeEnough
}

// addKnownColumns gives the master those of the incumbent and of the node, and reports whether any arc is new.
func (g *generation) addKnownColumns() (added bool) {
	known := g.node.Columns
	if best := g.tools.Target.Incumbent.Best(); best != nil {
		known = route.Columns{Arcs: slices.Concat(best.Arcs, known.Arcs), Stints: slices.Concat(best.Stints, known.Stints)}
	}
	for _, arc := range known.Arcs {
		if _, allowed := slices.BinarySearch(g.node.Arcs, arc); allowed && g.master.addArc(arc) {
			added = true
		}
	}
	for _, stint := range known.Stints {
		g.master.addStint(stint)
	}
	return added
}

const (
	// widening is the usual factor. After maxWidenings a box is a trillion times its first width, and more would not help.
	widening     = 2
	maxWidenings = 40
	// Without a plan after so many widenings, each further one is larger by their number, up to maxSpeedUp.
	patientWidenings = 3
	maxSpeedUp       = 8
)

// widenBoxes reports whether any held its dual back. It goes faster once the columns have run out, and ever faster
// while there is no plan: if there is none at all, only huge duals can show that.
func (g *generation) widenBoxes(hasNewColumns bool) bool {
	if !g.isSolved || g.widenings >= maxWidenings {
		return false
	}
	factor := float64(widening)
	if !hasNewColumns {
		factor *= widening
	}
	if g.tools.Target.Incumbent.Best() == nil && g.widenings >= patientWidenings {
		factor *= float64(min(g.widenings, maxSpeedUp))
	}
	if !g.master.lp.Widen(factor) {
		return false
	}
	g.widenings++
	return true
}

const (
	// maxPartialRounds ends a long tail of small gains, as only a full round can raise the bound.
	maxPartialRounds = 30
	workPerWay       = 8
)

// solveMaster reports whether it has. It goes on by partial pricing, of just the subproblems that the solution uses,
// which is far cheaper than a round over the network.
func (g *generation) solveMaster() bool {
	for round := 0; g.master.lp.Solve(g.tools.Work.Meter()); round++ {
		if round == maxPartialRounds || !g.priceUsedSubproblems() {
			return true
		}
	}
	return false
}

// priceUsedSubproblems reports whether it has added a stint.
func (g *generation) priceUsedSubproblems() (added bool) {
	m, effort := g.master, g.node.Effort
	costs := dual.NewCosts(g.tools.Trip, &g.node.Goal, m.duals())
	g.tools.Work.Add(workPerWay * len(g.tools.Trip.Ways))
	for _, sub := range m.usedSubproblems() {
		// A stint improves the master if it costs less than its subproblem's row pays.
		cutoff, ok := m.costJustUnder(m.lp.Multiplier(m.subproblemRow[sub]), costs)
		if !ok {
			continue
		}
		found := g.tools.Pricer.Solve(labelling.Request{
			Costs: costs, Subproblem: sub, Cutoff: cutoff,
			MaxStints: pricing.StintsPerSearch, MaxLabels: effort.Labels, Table: effort.Table,
		})
		for _, stint := range found.Stints {
			if m.addStint(stint) {
				added = true
			}
		}
	}
	return added
}

const (
	// The heuristics wait until a run has taken so many times the effort's steps, so that easy trips never pay for them.
	heuristicsDelay = 2
	// They then get such a part of the work since their last turn, which leaves most of it to the bound.
	heuristicsDivisor = 4
)

// runHeuristicsIfDue does not wait where labelling is cut short, or where a plan is all that the task asks for.
func (g *generation) runHeuristicsIfDue() {
	tools := g.tools
	spent := tools.Work.Spent() - g.heuristicsRan
	onlyWantsPlan := tools.Target.Aim == route.AnyRoute && tools.Trip.Terms() == 0
	if spent > heuristicsDelay*g.node.Effort.Steps || g.result.IsCutShort || onlyWantsPlan {
		tools.Heuristics(g.node, g.result, spent/heuristicsDivisor)
		g.addKnownColumns()
		g.heuristicsRan = tools.Work.Spent()
	}
}
