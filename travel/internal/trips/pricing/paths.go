package pricing

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// shortestPaths has the cheapest paths among some arcs. The network is acyclic and its arcs are in order, so one pass
// each way finds them.
type shortestPaths struct {
	trip *compiled.Trip
	work *work.Counter
	// arcs are those that are allowed, and not yet known to be too dear.
	arcs []int32
	// anchorCost has the reduced cost of each anchor, and stintCost that of each subproblem as last measured.
	anchorCost, stintCost []int64
	// fromSource and toSink have the cheapest path to and from each vertex.
	fromSource, toSink []int64
}

func newShortestPaths(trip *compiled.Trip, counter *work.Counter, costs *dual.Costs, arcs []int32) shortestPaths {
	p := shortestPaths{
		trip:       trip,
		work:       counter,
		arcs:       slices.Clone(arcs),
		anchorCost: make([]int64, len(trip.Anchors)),
		fromSource: make([]int64, len(trip.AnchorOf)),
		toSink:     make([]int64, len(trip.AnchorOf)),
	}
	for vertex, anchor := range trip.AnchorOf { // many anchors have none
		if vertex == compiled.Source || anchor != trip.AnchorOf[vertex-1] {
			p.anchorCost[anchor] = costs.Of(trip.Anchors[anchor].Weights)
		}
	}
	return p
}

// costOf is an arc's, whose subproblem must have a finite one.
func (p *shortestPaths) costOf(arc compiled.Arc) int64 {
	return p.stintCost[arc.Subproblem] + p.anchorCost[p.trip.AnchorOf[arc.To]]
}

// measure finds the cheapest paths, given a cost for each subproblem, and returns the cheapest of all.
func (p *shortestPaths) measure(stintCost []int64) int64 {
	p.stintCost = stintCost
	all := p.trip.Arcs
	fromSource := p.fromSource
	toSink := p.toSink
	for vertex := range fromSource {
		fromSource[vertex] = infinity
		toSink[vertex] = infinity
	}
	fromSource[compiled.Source] = 0
	toSink[p.trip.Sink()] = 0
	for _, index := range p.arcs {
		if arc := all[index]; fromSource[arc.From] != infinity && stintCost[arc.Subproblem] != infinity {
			fromSource[arc.To] = min(fromSource[arc.To], fromSource[arc.From]+p.costOf(arc))
		}
	}
	for _, index := range slices.Backward(p.arcs) {
		if arc := all[index]; toSink[arc.To] != infinity && stintCost[arc.Subproblem] != infinity {
			toSink[arc.From] = min(toSink[arc.From], toSink[arc.To]+p.costOf(arc))
		}
	}
	p.work.Add(workPerVertex*len(fromSource) + workPerArc*len(p.arcs))
	return toSink[compiled.Source]
}

// through is the cost of the cheapest path along an arc.
func (p *shortestPaths) through(index int32) int64 {
	arc := &p.trip.Arcs[index]
	before := p.fromSource[arc.From]
	stint := p.stintCost[arc.Subproblem]
	after := p.toSink[arc.To]
	if before == infinity || stint == infinity || after == infinity {
		return infinity
	}
	return before + stint + p.anchorCost[p.trip.AnchorOf[arc.To]] + after
}

// trace lists the arcs of the cheapest path along one.
func (p *shortestPaths) trace(through int32) []int32 {
	all := p.trip.Arcs
	path := []int32{through}
	first, last := all[through].From, all[through].To
	for _, index := range slices.Backward(p.arcs) {
		arc := all[index]
		if arc.To == first && p.stintCost[arc.Subproblem] != infinity && p.fromSource[arc.From]+p.costOf(arc) == p.fromSource[arc.To] {
			path = slices.Insert(path, 0, index)
			first = arc.From
		}
	}
	for _, index := range p.arcs {
		arc := all[index]
		if arc.From == last && p.stintCost[arc.Subproblem] != infinity && p.toSink[arc.To]+p.costOf(arc) == p.toSink[arc.From] {
			path = append(path, index)
			last = arc.To
		}
	}
	p.work.Add(workPerTracedArc * len(p.arcs))
	return path
}
