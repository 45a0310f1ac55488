package search

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Admit refuses a task whose objective has no optimum that the search could find. Only a maximized term can lack one.
func Admit(task *model.Task) error {
	for k, term := range task.Objective {
		if term.Sense == model.Minimize {
			continue
		}
		definition, err := terms.Define(term.Name)
		if err != nil {
			return err
		}
		if cause := whyNoMaximum(task, &definition); cause != "" {
			return &model.Error{Path: model.Path{"objective", strconv.Itoa(k), string(term.Sense)}, Cause: cause}
		}
	}
	return nil
}

// whyNoMaximum is empty if the term can be maximized.
func whyNoMaximum(task *model.Task, term *terms.Definition) string {
	if term.Kind == terms.Finish {
		if slices.ContainsFunc(task.Objective, func(other model.Term) bool { return other.Name == model.TermBuffer }) {
			return "finish cannot be maximized beside buffer"
		}
		if canWaitForever(task) {
			return "the objective is unbounded: waiting is free, so a plan can always end later; set end.by"
		}
	}
	if leg := legOnEndlessCycle(task, term); leg != nil {
		return fmt.Sprintf("the objective is unbounded: with transfers, the leg from %q to %q can be taken again and again", leg.From, leg.To)
	}
	return ""
}

// canWaitForever reports whether a last ride or a last activity could be put off without limit.
func canWaitForever(task *model.Task) bool {
	if task.End.By != nil {
		return false
	}
	if task.End.At != "" && len(task.Legs) > 0 {
		return true
	}
	return slices.ContainsFunc(task.Activities, func(a model.Activity) bool {
		return a.Windows == nil && a.Start == nil && a.FinishBy == nil
	})
}

// legOnEndlessCycle finds a leg that adds to the term, on a cycle that neither the deadline nor the budget limits.
// A leg is on a cycle exactly if its two places are in one strongly connected component.
func legOnEndlessCycle(task *model.Task, term *terms.Definition) *model.Leg {
	if !task.Transfers || !term.CountsLegs() {
		return nil
	}
	places := paths.Places{}
	graph := simple.NewDirectedGraph()
	var gaining []*model.Leg
	for i := range task.Legs {
		leg := &task.Legs[i]
		length, _ := leg.Minutes.Value.Under(task.Commitment)
		limitedByTime := task.End.By != nil && length > 0
		limitedByCost := task.Budget.Max != nil && leg.Cost > 0
		if leg.Minutes.Unknown || limitedByTime || limitedByCost {
			continue
		}
		if term.OfLeg(task, leg, length) > 0 {
			gaining = append(gaining, leg)
		}
		from := simple.Node(places.Of(leg.From))
		to := simple.Node(places.Of(leg.To))
		if from == to {
			continue // gonum refuses a loop, and a place is in its own component anyway
		}
		graph.SetEdge(simple.Edge{F: from, T: to})
		if leg.BothWays {
			graph.SetEdge(simple.Edge{F: to, T: from})
		}
	}
	componentOf := make([]int, len(places))
	for component, nodes := range topo.TarjanSCC(graph) {
		for _, node := range nodes {
			componentOf[node.ID()] = component
		}
	}
	for _, leg := range gaining {
		if componentOf[places[leg.From]] == componentOf[places[leg.To]] {
			return leg
		}
	}
	return nil
}
