// Package pricing finds the path of least reduced cost through a trip's network. Its cost gives the Lagrangian bound,
// and its arcs and stints are the columns that the master lacks.
//
// An arc costs what the cheapest stint of its subproblem does, and there are too many subproblems to solve them all.
// So each starts with a lower bound, from one table for its whole cluster, and only those that then lie on a cheap
// enough path are solved by labelling. That is a lazy shortest path search (Dellin and Srinivasa, 2016).
//
// Paths are always measured by the lower bounds, so the bound holds whenever the search is stopped.
package pricing

import (
	"cmp"
	"iter"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/completion"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/labelling"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

const (
	infinity = compiled.Infinity
	none     = compiled.None
)

// The units of work for each turn of a loop.
const (
	workPerVertex    = 2
	workPerArc       = 6
	workPerTracedArc = 4
	workPerMember    = 20
)

// Pricer solves and bounds the subproblems of one trip. Its clusters and its labelling search share what they learn
// about the critical activities.
type Pricer struct {
	trip *compiled.Trip
	work *work.Counter
	// kept has the clusters' tables, the latest last.
	kept      []*keptTable
	loans     loanRecord
	table     *completion.Table
	labelling *labelling.Search
}

// NewPricer makes one.
func NewPricer(trip *compiled.Trip, counter *work.Counter) *Pricer {
	table := completion.NewTable(trip, counter)
	return &Pricer{
		trip:      trip,
		work:      counter,
		table:     table,
		labelling: labelling.NewSearch(trip, counter, table),
	}
}

// Solve runs the labelling search on one subproblem, and lends it a cluster's table while that mostly serves.
func (p *Pricer) Solve(request labelling.Request) labelling.Result {
	if p.loans.costs != request.Costs {
		p.loans = loanRecord{costs: request.Costs}
	}
	if request.Rough || p.loans.areWorthwhile() {
		request.Loan = p.borrow(request.Subproblem, request.Costs)
	}
	result := p.labelling.Run(request)
	if request.Loan.Table != nil && !request.Rough {
		p.loans.add(!result.OwnTable)
	}
	return result
}

// Stopped reports whether a limit has been seen.
func (p *Pricer) Stopped() bool { return p.work.Stopped() }

// StintsPerSearch is how many columns a subproblem is asked for. The next cheapest come at little cost, and spare the
// master some rounds.
const StintsPerSearch = 8

// Round is the pricing of a whole network under one set of reduced costs.
type Round struct {
	pricer *Pricer
	trip   *compiled.Trip
	costs  *dual.Costs
	paths  shortestPaths

	// lowerBound has that of each subproblem's stints.
	lowerBound []int64
	// progress says how far labelling has come with each subproblem.
	progress []progress
	// attempts counts each subproblem's labelling searches.
	attempts []uint8
	// stints has the cheapest that have been found for a subproblem, and stintCost the first one's reduced cost.
	stints    map[int32][]*route.Stint
	stintCost []int64
	// isProbed marks the subproblems that have had a rough search.
	isProbed []bool
	// isBounded marks the clusters whose table has been used.
	isBounded []bool
	// unfinished counts the searches that ran out of labels.
	unfinished int
}

// NewRound bounds the subproblems of some arcs, by their wide clusters.
func (p *Pricer) NewRound(costs *dual.Costs, arcs []int32, size work.TableSize) *Round {
	trip := p.trip
	subproblems := len(trip.Subproblems)
	r := &Round{
		pricer:     p,
		trip:       trip,
		costs:      costs,
		paths:      newShortestPaths(trip, p.work, costs, arcs),
		lowerBound: slices.Repeat([]int64{-infinity}, subproblems),
		progress:   make([]progress, subproblems),
		attempts:   make([]uint8, subproblems),
		stints:     map[int32][]*route.Stint{},
		stintCost:  slices.Repeat([]int64{infinity}, subproblems),
		isProbed:   make([]bool, subproblems),
		isBounded:  make([]bool, len(trip.Clusters)),
	}
	for _, arc := range arcs {
		if cluster := trip.ClustersOf[trip.Arcs[arc].Subproblem][0]; !r.isBounded[cluster] {
			r.boundCluster(cluster, size)
		}
	}
	return r
}

// Costs are those that the round is for.
func (r *Round) Costs() *dual.Costs { return r.costs }

// Stints are the cheapest that have been found for a subproblem.
func (r *Round) Stints(subproblem int32) []*route.Stint { return r.stints[subproblem] }

// cutShortDivisor lets a few searches run out of labels, since a subproblem that is off the cheapest path does no harm.
const cutShortDivisor = 4

// IsCutShort reports whether so many searches ran out of labels that the bound may be well under the linear program's.
func (r *Round) IsCutShort() bool { return r.unfinished > len(r.stints)/cutShortDivisor }

// nearCheapestDivisor says that paths within such a part of a typical step of a known one are still worth having as columns.
const nearCheapestDivisor = 4

// FindCheapest solves subproblems until one cheapest path has only solved ones, or none is under a cutoff. It returns a
// bound on the reduced cost of all paths.
//
// Under duals that are far from the best, that proof is dear and of little use. So after some steps of patience it
// settles for any path under the cutoff, and is then not exact.
func (r *Round) FindCheapest(cutoff int64, effort work.Effort, patience int64) (bound int64, isExact bool) {
	counter := r.pricer.work
	began, wanted := counter.Spent(), cutoff
	for {
		least := r.paths.measure(r.lowerBound)
		next, _ := r.dropArcs(cutoff)
		if next != none {
			next = r.firstUnsolvedAt(least)
		}
		if next == none || !counter.Charge() {
			return min(least, cutoff), next == none
		}
		if counter.Spent()-began > patience {
			if r.probe(cutoff, effort) < wanted-r.costs.TypicalStep/nearCheapestDivisor {
				return least, false
			}
			patience = (counter.Spent() - began) * probeSpacing
			continue
		}
		if !r.raiseBound(next, cutoff-least, effort, StintsPerSearch) {
			continue
		}
		if known := r.paths.measure(r.stintCost); known != infinity {
			cutoff = min(cutoff, known+r.costs.TypicalStep/nearCheapestDivisor+1)
		}
	}
}

// probeSpacing keeps the probes that fail to a part of the work.
const probeSpacing = 2

// probesPerTurn are enough to try a few lodgings and tickets.
const probesPerTurn = 3

// probe looks for stints along a few paths by rough searches. Each path is the cheapest by the bounds and by what the
// probes before it have found. It gives the cost of the cheapest path that has stints.
func (r *Round) probe(cutoff int64, effort work.Effort) (known int64) {
	estimate := slices.Clone(r.lowerBound)
	for sub, cost := range r.stintCost {
		if cost != infinity || r.isProbed[sub] {
			estimate[sub] = cost
		}
	}
	for range probesPerTurn {
		least := r.paths.measure(estimate)
		if least >= cutoff {
			break
		}
		first := slices.IndexFunc(r.paths.arcs, func(index int32) bool { return r.paths.through(index) == least })
		for _, index := range r.paths.trace(r.paths.arcs[first]) {
			sub := r.trip.Arcs[index].Subproblem
			if r.stintCost[sub] != infinity || r.isProbed[sub] {
				continue
			}
			r.isProbed[sub] = true
			found := r.pricer.Solve(labelling.Request{
				Costs: r.costs, Subproblem: sub, Cutoff: min(infinity, estimate[sub]+cutoff-least),
				MaxStints: StintsPerSearch, MaxLabels: effort.Labels, Table: effort.Table, Rough: true,
			})
			r.keepStints(sub, found)
			estimate[sub] = r.stintCost[sub]
		}
	}
	return r.paths.measure(r.stintCost)
}

// Cutoffs solves the subproblems of every path among some arcs that is under a cutoff, the cheapest paths first.
// It returns the arcs of those paths. For each of their subproblems, it gives the reduced cost from which a stint puts
// even the cheapest path through it at the cutoff.
func (r *Round) Cutoffs(arcs []int32, cutoff int64, effort work.Effort) (left []int32, cutoffs map[int32]int64) {
	r.reopen(arcs)
	for {
		r.paths.measure(r.lowerBound)
		next, pathCost := r.dropArcs(cutoff)
		if next == none || !r.pricer.work.Charge() {
			break
		}
		r.raiseBound(next, cutoff-pathCost, effort, 1)
	}
	cutoffs = map[int32]int64{}
	for _, index := range r.paths.arcs {
		sub := r.trip.Arcs[index].Subproblem
		own := r.lowerBound[sub] + cutoff - r.paths.through(index)
		if other, has := cutoffs[sub]; !has || own > other {
			cutoffs[sub] = own
		}
	}
	return slices.Clone(r.paths.arcs), cutoffs
}

// dropArcs forgets those on no path under a cutoff. It gives the unsolved subproblem on the cheapest path that has one,
// or none, and that path's cost.
func (r *Round) dropArcs(cutoff int64) (next int32, pathCost int64) {
	next = none
	pathCost = infinity
	kept := r.paths.arcs[:0]
	for _, index := range r.paths.arcs {
		cost := r.paths.through(index)
		if cost >= cutoff {
			continue
		}
		kept = append(kept, index)
		if sub := r.trip.Arcs[index].Subproblem; cost < pathCost && r.progress[sub] == unsolved {
			next = sub
			pathCost = cost
		}
	}
	r.paths.arcs = kept
	return next, pathCost
}

// firstUnsolvedAt follows one path of the least cost, by solved subproblems where it can, and gives the first that is
// not, or none. Ties are many, and one exact path is proof enough.
func (r *Round) firstUnsolvedAt(least int64) int32 {
	at, first := int32(compiled.Source), int32(none)
	for _, index := range r.paths.arcs {
		arc := r.trip.Arcs[index]
		if arc.From != at || r.paths.through(index) != least {
			continue
		}
		if r.progress[arc.Subproblem] != unsolved {
			at, first = arc.To, none
		} else if first == none {
			first = arc.Subproblem
		}
	}
	return first
}

// reopen readies the round for some arcs and a higher cutoff, under which a subproblem without a stint may have one.
func (r *Round) reopen(arcs []int32) {
	r.paths.arcs = append(r.paths.arcs[:0], arcs...)
	for sub := range r.progress {
		if r.stintCost[sub] == infinity {
			r.progress[sub] = unsolved
		}
	}
}

// UsableArcs lists those among some that a plan of an objective up to most could take. The cheapest path along any
// other is too dear already by the lower bounds.
func (r *Round) UsableArcs(arcs []int32, most int64) []int32 {
	r.reopen(arcs)
	r.paths.measure(r.lowerBound)
	cutoff := r.costs.Cutoff(most)
	return slices.DeleteFunc(slices.Clone(arcs), func(index int32) bool { return r.paths.through(index) >= cutoff })
}

// CheapestPath goes by the lower bounds, among some arcs. It is nil if there is none.
func (r *Round) CheapestPath(arcs []int32) []int32 {
	r.reopen(arcs)
	least := r.paths.measure(r.lowerBound)
	if least >= infinity {
		return nil
	}
	first := slices.IndexFunc(arcs, func(index int32) bool { return r.paths.through(index) == least })
	return r.paths.trace(arcs[first])
}

// KnownPaths yields, for each arc on a path under a cutoff that has stints for all its arcs, the cheapest such path
// along it. The cheapest come first. After the first, it passes over the arcs for which skip holds by then.
func (r *Round) KnownPaths(cutoff int64, skip func(arc int32) bool) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		paths := &r.paths
		paths.measure(r.stintCost)
		cheap := slices.DeleteFunc(slices.Clone(paths.arcs), func(index int32) bool { return paths.through(index) >= min(cutoff, infinity) })
		slices.SortStableFunc(cheap, func(a, b int32) int { return cmp.Compare(paths.through(a), paths.through(b)) })
		for k, index := range cheap {
			if k > 0 && skip(index) {
				continue
			}
			if !yield(paths.trace(index)) {
				return
			}
		}
	}
}
