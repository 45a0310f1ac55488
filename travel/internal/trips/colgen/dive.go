package colgen

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// Dive is a primal heuristic (Sadykov and others, 2019). It keeps to the path that a node's solution takes most, and in
// turn requires the heaviest stint and generates columns for what is left. Those fit together, as the master's own seldom
// do. It gives a node and a relaxation to look for a plan in, whose master is nil if the dive has failed.
// Nothing about them is a bound.
func (g *Generator) Dive(n *Node, from *Master) (*Node, Relaxation) {
	node := *n
	node.Arcs = from.heaviestPath()
	node.Columns = route.Columns{Arcs: node.Arcs}
	for _, stint := range from.stints {
		isOnPath := func(arc int32) bool { return g.Trip.Arcs[arc].Subproblem == stint.Subproblem }
		if slices.ContainsFunc(node.Arcs, isOnPath) {
			node.Columns.Stints = append(node.Columns.Stints, stint)
		}
	}
	run := &generation{tools: g, node: &node, master: newMaster(g.Trip, g.NewLP(), &node), isDive: true}
	if !run.addKnownColumns() {
		return &node, Relaxation{}
	}
	for range len(node.Arcs) + 1 {
		if !run.solveMaster() || run.master.optimum() > float64(g.Target.Most()) || !run.master.requireHeaviest() {
			break
		}
	}
	return &node, run.result
}

// requireHeaviest requires the stints that the solution takes whole, and the heaviest of the others that fits beside
// those. It reports whether there was such a one.
func (m *Master) requireHeaviest() bool {
	isTaken := make([]bool, len(m.trip.Activities))
	for _, activity := range m.taken {
		isTaken[activity] = true
	}
	for _, k := range m.heaviestFirst() {
		stint, value := m.stints[k], m.lp.Value(m.stintColumn[k])
		if value < valueTolerance {
			break
		}
		if !stint.HasActivity() || holdsAny(stint, isTaken) {
			continue
		}
		m.lp.Require(m.stintColumn[k])
		for activity := range stint.Activities {
			isTaken[activity] = true
			m.taken = append(m.taken, activity)
		}
		if value < 1-valueTolerance {
			return true
		}
	}
	return false
}
