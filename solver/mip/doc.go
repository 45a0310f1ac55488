// Package mip minimises linear terms over bounded whole numbers, exactly.
//
// The method is LP-based branch and bound (Land and Doig, 1960), with the parts that Achterberg describes in
// "Constraint Integer Programming" (2007): bound propagation, reduced-cost fixing, pseudocost branching, dives, lazy
// rows and primal heuristics.
//
// The LP is solved in floats, and yet no result rests on one. The LP only suggests multipliers and points. Every bound
// and every proof of infeasibility is worked out again from the multipliers in integers, and every point is checked in
// integers. A wrong suggestion costs time and nothing else.
//
// Begin at tree.go, which has the main loop, and process.go, which handles one node. The parts that they call own
// their state:
//
//	domain.go, propagate.go   the variables' bounds at a node, their trail, and bound propagation
//	relaxation.go             the LP
//	lagrangian.go             the exact bound, Farkas proofs and reduced-cost fixing
//	branch.go, node.go        pseudocost branching; the open nodes, and the path to the present one
//	incumbent.go, lazy.go     the best solution so far; separation of lazy rows
//	root.go, probe.go         tightening the root, by gonum's multipliers and by probing with gini
//	neighbourhood.go          when to enumerate a node's units, which enumerate.go, stages.go and subsetsums.go do
//	fixpropagate.go           a primal heuristic that needs no LP
//	localsearch.go            when to run the caller's primal heuristic
//	work.go                   the count of work, which limits and schedules go by
//
// It serves the packages shopping and travel. Programs call package oracle.
package mip
