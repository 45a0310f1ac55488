// Package mip minimises linear terms over bounded whole numbers, exactly, one term after another.
//
// The method is LP-based branch and bound (Land and Doig, 1960), with the parts that Achterberg describes in
// "Constraint Integer Programming" (2007): bound propagation, reduced-cost fixing, pseudocost branching, dives, lazy
// rows, conflict analysis and primal heuristics. Where the LP says little, a search by forward checking takes turns with it.
//
// The LP is solved in floats, and yet no result rests on one. The LP only suggests multipliers and points. Every bound
// and every proof of infeasibility is worked out again from the multipliers in integers, and every point is checked in
// integers. A wrong suggestion costs time and nothing else.
//
// Some words are its own. A group is a set of variables with a total, and each 1 that they add up to is a unit. The
// decisions are the few variables of higher rank. A floor is a lower limit on the objective itself. A guide is the
// objective of a search for any solution. A review is a second presolve of the root. A Scout is the caller's primal
// heuristic, and an Errand its input. The meter counts steps of work against the task's limits. gini is a SAT solver.
//
// Begin at tree.go, which has the main loop, and process.go, which handles one node. setup.go makes the parts that they
// call, each of which owns its state:
//
//	domain.go, propagate.go   the variables' bounds at a node, their trail, and bound propagation
//	conflict.go               pairs of variables that exclude each other, and their cliques
//	relaxation.go             the LP
//	lagrangian.go             the exact bound, Farkas proofs and reduced-cost fixing
//	nogood.go                 learning from dead ends, and propagating that with gini
//	branch.go, node.go        pseudocost branching; the open nodes, and the path to the present one
//	incumbent.go, lazy.go     the best solution so far; separation of lazy rows
//	root.go, probe.go         tightening the root, by reduced costs and by probing with gini
//	neighbourhood.go          when to enumerate a node's units, which enumerate.go, stages.go and subsetsums.go do
//	fixpropagate.go           a primal heuristic that needs no LP
//	localsearch.go            when to run the Scout
//	turns.go, unitsfirst.go   the second search, on forward.go, options.go, lookahead.go, sieve.go and residual.go
//	coarse.go                 a later term with few values, such as a count of stores
//	work.go, success.go       the count of work, which limits and schedules go by; rationing a tool by its successes
//
// It serves the packages shopping and travel. Programs call package oracle.
package mip
