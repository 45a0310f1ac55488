// Package colgen raises the bound of a node by column generation (see Lübbecke and Desrosiers, 2005).
//
// The master is a linear program over the arcs and stints found so far. In turn it suggests duals, and pricing finds the
// paths of least reduced cost under them, which become new columns. The duals are stabilised by the boxstep method
// (Marsten, Hogan and Blankenship, 1975): they start in narrow boxes, where stints are short and completion bounds
// tight, and a box is widened while it holds its dual back. A round over the whole network is dear, so between two of
// them the master is solved to the end over the subproblems that it uses (partial.go).
//
// The master works in floats, and its optimum is never taken for a bound. The bound is the Lagrangian one of package
// dual, which is exact under any duals, so column generation may stop at any time.
package colgen

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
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

// Rounded is the path that looks best among a node's arcs, or nil, with those of its stints that the master can suggest.
func (r Relaxation) Rounded(n *Node) (path []int32, stints []*route.Stint) {
	if r.Master == nil {
		return r.Pricing.CheapestPath(n.Arcs), nil
	}
	path = r.Master.heaviestPath()
	return path, r.Master.roundedStints(path)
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
	// isDive keeps it to partial pricing by rough searches.
	isDive bool
	// isSolved is set once the master has been.
	isSolved bool
	// highest is the best Lagrangian bound, before it is rounded up, and stalled counts the rounds since.
	highest float64
	stalled int
	// patience is the steps after which a round settles for any good path. isExact is false if the last one did.
	patience int64
	isExact  bool
	// widenings counts those of the boxes after a round.
	widenings int
	// heuristicsRan is the work spent when they last did, and heuristicsWait how much more comes before their next turn.
	heuristicsRan, heuristicsWait int64
}

const (
	// maxStalled ends a run whose labelling is cut short. After so many rounds without a better bound, the duals have
	// outrun what it can follow.
	maxStalled = 2
	// Patience starts at such a part of the effort's steps, and grows by half after each round that has run out of it.
	firstPatienceDivisor = 5
	// It grows so many times if that round's paths did not better the master, whose duals are then nearly the best.
	futileRoundFactor = 8
	endlessPatience   = 1 << 50
)

// Relax raises a node's bound, and leaves it the duals that gave the highest. The result has no round of pricing if the
// heuristics have settled the node before the first.
func (g *Generator) Relax(n *Node) Relaxation {
	run := &generation{
		tools:         g,
		node:          n,
		master:        newMaster(g.Trip, g.NewLP(), n),
		highest:       math.Inf(-1),
		patience:      n.Effort.Steps/firstPatienceDivisor + 1,
		heuristicsRan: g.Work.Spent(),
	}
	if n.Columns.Arcs != nil { // they have just run, at its parent
		run.heuristicsWait = maxHeuristicsWait * n.Effort.Steps
	}
	duals := n.Duals
	if run.addKnownColumns() && run.solveMaster() {
		duals = run.master.duals()
	}
	for !g.Target.RulesOut(n.Bound) {
		round, cutoff := run.price(duals)
		if g.Target.RulesOut(n.Bound) || g.Work.Stopped() || !run.reviseMaster(round, cutoff) {
			break
		}
		duals = run.master.duals()
	}
	return run.result
}

// reviseMaster gives it the columns of a round and solves it again. It reports whether another round is worth making.
func (g *generation) reviseMaster(round *pricing.Round, cutoff int64) bool {
	added := g.addColumns(round, cutoff)
	if g.result.IsCutShort && g.stalled >= maxStalled {
		return false
	}
	widened := g.widenBoxes(added)
	if !added && !widened {
		g.patience = endlessPatience
		return !g.isExact && g.isSolved
	}
	before := g.master.optimum()
	if !g.solveMaster() {
		return false
	}
	if math.Abs(before-g.master.optimum()) < closeEnough {
		g.patience = min(futileRoundFactor*g.patience, endlessPatience)
	}
	return true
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
	least, isExact := round.FindCheapest(cutoff, n.Effort, g.patience)
	g.isExact = isExact
	if !isExact {
		g.patience = min(g.patience+g.patience/2+1, endlessPatience)
	}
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
	optimum := g.master.optimum()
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
