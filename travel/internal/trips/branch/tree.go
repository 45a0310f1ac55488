// Package branch searches for the least of one measure, by branch and price (Barnhart, Johnson, Nemhauser, Savelsbergh
// and Vance, 1998), the least bound first. Most trips need only the root.
//
// At a node, column generation raises the bound, heuristics look for plans, and enumeration tries to close the gap
// between the two. If that takes too much, the node is split, or else left for a greater effort.
//
// A node is dropped only when its bound, which is exact, rules it out. The children of a node share out all its plans.
// A node that is left open, by a limit or for lack of memory, keeps its bound in the result.
package branch

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/colgen"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/localsearch"
	"github.com/planoracle/planoracle/travel/internal/trips/pool"
	"github.com/planoracle/planoracle/travel/internal/trips/pricing"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// Tools last from one tree of a trip to the next.
type Tools struct {
	Trip        *compiled.Trip
	Work        *work.Counter
	Pricer      *pricing.Pricer
	LocalSearch *localsearch.Search
	NewLP       func() colgen.LP
	// SkipsHeuristics leaves all plans to enumeration. Tests set it, as a plan that is found early hides a wrong bound.
	SkipsHeuristics bool
}

// Tree is one search.
type Tree struct {
	tools     Tools
	target    *route.Target
	generator colgen.Generator
	root      *colgen.Node
	// rootPricing is the best round of the root's first relaxation, or nil before that.
	rootPricing *pricing.Round
	// isScarce marks the activities of the routes that a relaxed enumeration has given.
	isScarce []bool
	// dived is the steps of the dives so far.
	dived int64
	// stuck is the least bound of the nodes that no more effort can close.
	stuck int64
}

// The duals' first boxes are so many usual weights wide. A root starts from a guess, and any later relaxation from
// duals that are nearly right. The values are rules of thumb: a box that is too narrow is widened, at the price of rounds.
const (
	rootBoxWidth  = 0.5
	laterBoxWidth = 0.15
)

// NewTree searches a root for a target. It leaves the root its last bound and duals.
func NewTree(tools Tools, target *route.Target, root *colgen.Node) *Tree {
	root.BoxWidth = rootBoxWidth
	t := &Tree{tools: tools, target: target, root: root, stuck: compiled.Infinity}
	t.isScarce = make([]bool, len(tools.Trip.Activities))
	t.generator = colgen.Generator{
		Trip:       tools.Trip,
		Work:       tools.Work,
		Pricer:     tools.Pricer,
		Target:     target,
		NewLP:      tools.NewLP,
		Heuristics: t.runHeuristics,
	}
	return t
}

// RootPricing has bounds that hold for all the root's plans. It is nil if the root has not been relaxed.
func (t *Tree) RootPricing() *pricing.Round { return t.rootPricing }

// Run is complete if the target wants no more. Otherwise no route that it wants is below bound.
func (t *Tree) Run() (bound int64, complete bool) {
	open := []*colgen.Node{t.root}
	for !t.target.IsReached() {
		open = slices.DeleteFunc(open, func(n *colgen.Node) bool { return t.target.RulesOut(n.Bound) })
		if len(open) == 0 {
			if t.target.RulesOut(t.stuck) {
				break
			}
			return t.stuck, false
		}
		next := slices.MinFunc(open, func(a, b *colgen.Node) int { return cmp.Compare(a.Bound, b.Bound) })
		if t.tools.Work.Stopped() {
			return min(t.stuck, next.Bound), false
		}
		open = slices.DeleteFunc(open, func(n *colgen.Node) bool { return n == next })
		open = append(open, t.process(next)...)
	}
	return 0, true
}

// isOver reports whether there is no more to do at a node, or no more time.
func (t *Tree) isOver(n *colgen.Node) bool {
	return t.target.RulesOut(n.Bound) || t.tools.Work.Stopped()
}

// process gives the nodes that take a node's place: itself, its children, or none if it is stuck.
func (t *Tree) process(n *colgen.Node) []*colgen.Node {
	began := t.tools.Work.Spent()
	relaxation := t.generator.Relax(n)
	if t.rootPricing == nil {
		t.rootPricing = relaxation.Pricing
	}
	if !t.isOver(n) {
		t.searchNode(n, relaxation, t.tools.Work.Spent()-began)
	}
	if t.isOver(n) {
		return []*colgen.Node{n}
	}
	n.Arcs = relaxation.Pricing.UsableArcs(n.Arcs, t.target.Most())
	n.BoxWidth = laterBoxWidth
	// Where labelling was cut short, the children's would be too.
	if !relaxation.IsCutShort && relaxation.Master != nil {
		if children := split(t.tools.Trip, n, relaxation.Master); children != nil {
			return children
		}
	}
	if !n.Effort.Grow(t.tools.Work.Meter().Memory()) {
		t.stuck = min(t.stuck, n.Bound)
		return nil
	}
	return []*colgen.Node{n}
}

// How a node's work is shared out. Each tool gets a part of what the relaxation took, so that none of them outgrows it,
// and the exact ones get a part of the effort's steps too, so that they have a chance after a quick relaxation.
// The values are rules of thumb, and derived from nothing. They change how soon a result comes, and never an optimum.
const (
	restrictedMasterDivisor       = 4
	restrictedMasterEffortDivisor = 10
	enumerationDivisor            = 2
	// Local search gets a part of all that the node has taken.
	localSearchDivisor = 16
	// Where labelling is cut short, the days are too long to be listed, and good plans have to come from local search.
	// It then gets more than all the rest.
	cutShortLocalSearchFactor = 24
)

// searchNode looks for plans at a node whose relaxation has taken some steps, and tries to close its gap.
func (t *Tree) searchNode(n *colgen.Node, relaxation colgen.Relaxation, relaxing int64) {
	counter := t.tools.Work
	began := counter.Spent() - relaxing
	t.solveRestrictedMaster(n, relaxation, relaxing/restrictedMasterDivisor+n.Effort.Steps/restrictedMasterEffortDivisor)
	if !relaxation.IsCutShort && splitCoarsely(t.tools.Trip, n, relaxation.Master) == nil {
		counter.Within(n.Effort.Steps+relaxing/enumerationDivisor, func() { t.closeGap(n, relaxation.Pricing) })
	}
	if !t.isOver(n) && relaxation.Master != nil {
		t.dive(n, relaxation.Master)
	}
	steps := (counter.Spent() - began) / localSearchDivisor
	if relaxation.IsCutShort {
		steps *= cutShortLocalSearchFactor
	}
	t.searchLocally(n, relaxation, steps)
}

const (
	// Dives may take such a part of the tree's work. The plan is then sought for such a part of the effort's steps.
	diveDivisor      = 8
	afterDiveDivisor = 5
)

// dive looks for a plan near a master's solution, unless dives have had their share.
func (t *Tree) dive(n *colgen.Node, master *colgen.Master) {
	counter := t.tools.Work
	began := counter.Spent()
	if t.dived > began/diveDivisor {
		return
	}
	node, relaxation := t.generator.Dive(n, master)
	if relaxation.Master != nil {
		t.runHeuristics(node, relaxation, n.Effort.Steps/afterDiveDivisor)
	}
	t.dived += counter.Spent() - began
}

// runHeuristics looks for a plan in both ways. Nothing tells beforehand which will do better, so each gets half the steps.
func (t *Tree) runHeuristics(n *colgen.Node, relaxation colgen.Relaxation, steps int64) {
	t.solveRestrictedMaster(n, relaxation, steps/2)
	t.searchLocally(n, relaxation, steps/2)
}

// solveRestrictedMaster looks for a plan among the master's own columns. As others are missing, it proves nothing.
func (t *Tree) solveRestrictedMaster(n *colgen.Node, relaxation colgen.Relaxation, steps int64) {
	if relaxation.Master == nil || t.tools.SkipsHeuristics {
		return
	}
	most := t.target.Most()
	n.Columns = relaxation.Master.ColumnsWithin(float64(most - n.Bound))
	t.tools.Work.Within(steps, func() { t.solveProgram(&n.Goal, n.Columns, most) })
}

// searchLocally takes the root's goal, since a plan is as good outside the node.
func (t *Tree) searchLocally(n *colgen.Node, relaxation colgen.Relaxation, steps int64) {
	if t.tools.SkipsHeuristics {
		return
	}
	path, stints := relaxation.Rounded(n)
	t.tools.LocalSearch.Run(localsearch.Request{
		Goal:       &t.root.Goal,
		Target:     t.target,
		Bound:      n.Bound,
		LimitDuals: n.Duals.Limits,
		Path:       path,
		Stints:     stints,
		Steps:      steps,
	})
}

// solveProgram looks among some columns for a plan of an objective up to most. It gives a bound on all such plans.
func (t *Tree) solveProgram(goal *dual.Goal, columns route.Columns, most int64) (found *route.Route, bound int64) {
	program := pool.NewProgram(t.tools.Trip, goal, columns, most)
	found, bound = program.Solve(t.target.Aim == route.AnyRoute, t.tools.Work.Meter())
	if found == nil {
		return nil, bound
	}
	// The program's bound is only on better plans. With this one counted in, its node is ruled out if the incumbent
	// takes it, and would otherwise stay open.
	t.target.Incumbent.Consider(found)
	return found, min(bound, found.Sums[goal.Objective])
}
