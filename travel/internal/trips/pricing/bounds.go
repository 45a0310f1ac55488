package pricing

import (
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/labelling"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// progress is how far labelling has come with a subproblem. In any state but the first it counts as solved: labelling
// has no more to say about it under the present cutoff, though its lower bound need not be a stint's cost.
type progress uint8

const (
	// unsolved has not been searched, or only under a lower cutoff than is of interest.
	unsolved progress = iota
	// cheapestKnown has its cheapest stint.
	cheapestKnown
	// outOfLabels has run out of them, and would again.
	outOfLabels
	// noneOfInterest has no stint that is cheap enough for a path under the cutoff.
	noneOfInterest
)

// origin is where and when a stint sets out.
type origin struct {
	site  int32
	start int64
}

// boundCluster raises the lower bounds of a cluster's members, with one table for them all.
func (r *Round) boundCluster(index int32, size work.TableSize) {
	p, cluster := r.pricer, &r.trip.Clusters[index]
	r.isBounded[index] = true
	kept := p.tableFor(index, r.costs)
	began := p.work.Steps()
	kept.candidates.List(r.costs, &cluster.Relaxed, infinity)
	kept.candidates.DropDearerTwins()
	kept.table.Build(kept.candidates, size)
	kept.steps = p.work.Steps() - began
	quota := kept.candidates.Quota
	mayBeEmpty := quota.Unmet(compiled.Counts{}) == 0 || quota.HasCarryOver
	boundFrom := map[origin]int64{}
	for _, member := range cluster.Members {
		sub := &r.trip.Subproblems[member]
		from := origin{sub.From, sub.Start}
		bound, known := boundFrom[from]
		if !known {
			bound = kept.table.From(sub.From, sub.Start)
			boundFrom[from] = bound
		}
		if mayBeEmpty || sub.PassingThrough { // the table knows only stints that hold a visit
			bound = min(bound, r.costs.CheapestWay[r.trip.SitePair(sub.From, sub.To)])
		}
		if sub.SetsFinish() && bound != infinity { // no stint is over sooner than one that does nothing
			bound += r.costs.Measure[r.trip.Finish] * (sub.Midnight + sub.IdleEnd)
		}
		if bound != infinity {
			bound += r.costs.LeastOfTallies(r.trip, sub)
		}
		r.lowerBound[member] = max(r.lowerBound[member], bound)
	}
	p.work.Add(workPerMember * len(cluster.Members))
	p.work.Charge()
}

const (
	// A cluster's table costs about as much as a member's own, so it pays only for more than so many members.
	smallCluster = 2
	// After maxDoublings a search goes all the way, so that the shift cannot overflow.
	maxDoublings = 40
)

// nextCluster is the widest of a subproblem's narrower clusters that could still raise its bound, or none.
func (r *Round) nextCluster(sub int32) int32 {
	clusters := r.trip.Clusters
	own := r.trip.ClustersOf[sub]
	narrow, narrowest := own[1], own[2]
	if !r.isBounded[narrow] && len(clusters[narrow].Members) > smallCluster {
		return narrow
	}
	endsSooner := clusters[narrowest].Relaxed.Deadline < clusters[narrow].Relaxed.Deadline
	if !r.isBounded[narrowest] && len(clusters[narrowest].Members) > smallCluster && endsSooner {
		return narrowest
	}
	return none
}

// raiseBound works on a subproblem whose lower bound is of interest up to some room above the present one. It tries the
// narrower clusters first, and then labelling. It reports whether it has found a stint.
func (r *Round) raiseBound(sub int32, room int64, effort work.Effort, maxStints int) bool {
	if cluster := r.nextCluster(sub); cluster != none {
		r.boundCluster(cluster, effort.Table)
		return false
	}
	// A search is far cheaper under a low cutoff, so it goes only one typical step at first, and twice as far each time.
	reach := room
	if attempts := r.attempts[sub]; attempts < maxDoublings && r.costs.TypicalStep < room>>(attempts+1) {
		reach = r.costs.TypicalStep << attempts
	}
	r.attempts[sub]++
	cutoff := min(infinity, r.lowerBound[sub]+reach)

	refinements := r.pricer.table.Refinements()
	found := r.pricer.Solve(labelling.Request{
		Costs: r.costs, Subproblem: sub, Cutoff: cutoff, Ceiling: min(infinity, r.lowerBound[sub]+room),
		MaxStints: maxStints, MaxLabels: effort.Labels, Table: effort.Table,
	})
	if r.pricer.table.Refinements() > refinements { // the clusters' tables can now do better too
		clear(r.isBounded)
	}
	r.keepStints(sub, found)
	bound := found.Bound
	switch {
	case r.stintCost[sub] <= bound:
		r.progress[sub] = cheapestKnown
		bound = r.stintCost[sub]
	case bound < cutoff:
		r.progress[sub] = outOfLabels
		r.unfinished++
	case reach == room || bound == infinity:
		r.progress[sub] = noneOfInterest
	}
	r.lowerBound[sub] = max(r.lowerBound[sub], bound)
	return len(found.Stints) > 0
}

// keepStints takes those of a search if it has found the cheapest so far.
func (r *Round) keepStints(sub int32, found labelling.Result) {
	if len(found.Stints) > 0 && found.FirstCost < r.stintCost[sub] {
		r.stints[sub] = found.Stints
		r.stintCost[sub] = found.FirstCost
	}
}
