// Package labelling lists the stints of one subproblem, the cheapest first.
//
// That is an elementary shortest path problem with resource constraints, solved by labelling (Feillet, Dejax, Gendreau
// and Gueguen, 2004). A label is a partial stint. Labels are extended in the order of their reduced cost plus a
// completion bound, as in A*, and unlike that bound they keep every rule.
//
// A label is dropped only if its bound reaches the cutoff, or if another dominates it (dominance.go, front.go). To let
// more dominate, a label forgets some of its activities, and pricing never returns a stint that repeats one (memory.go).
// A search that runs out of labels returns the least bound of those that it has left.
package labelling

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/completion"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/queue"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

const (
	infinity = compiled.Infinity
	none     = compiled.None
)

// The units of work for each turn of a loop.
const (
	workPerExtension   = 20
	workPerLabel       = 60
	workPerStretch     = 2000
	workPerLookup      = 20
	workPerRival       = 10
	workPerCreditedWay = 8
)

// Request asks for the stints of a subproblem whose reduced cost is under a cutoff.
type Request struct {
	Costs      *dual.Costs
	Subproblem int32
	Cutoff     int64
	// Ceiling, unless 0, lets the search raise the cutoff to a typical step above what its table promises, as a short
	// search costs less than another table.
	Ceiling int64

	MaxStints, MaxLabels int
	Table                work.TableSize
	Loan                 Loan
	// Rough lets a label dominate another whatever it remembers. That is far quicker, and finds good stints but no bound.
	Rough bool

	// Goal is nil in pricing, which wants the cheapest stints. Enumeration sets it: labels are then compared by their
	// sums and not by their reduced cost, so that the list serves any plan that meets the goal.
	Goal *dual.Goal
	// Shared, with a Goal, marks activities that a list may forget, and its stints repeat. It may be nil. Each must be
	// free and linked to none, and have no dual and no negative weight, and lower no tally, nor may rides.
	Shared []bool
	// KeepTies, with a Goal, lets no stint stand in for one with other activities, or with the same in another order.
	KeepTies bool
}

// Result is what a search has found.
type Result struct {
	// Stints are evaluated. FirstCost is the reduced cost of the first, if there is one.
	Stints    []*route.Stint
	FirstCost int64
	// Bound is at most the reduced cost of any other stint that none of them dominates.
	Bound int64
	// OwnTable is set if the search built one.
	OwnTable bool
}

// Search keeps its memory, and what it has learned about repeats, from one Run to the next.
type Search struct {
	trip       *compiled.Trip
	work       *work.Counter
	own        *completion.Table
	candidates *dual.Candidates
	// credited is its own too, for the costs that credit ways with their gains. creditedCosts has those of each ledger,
	// made from creditedFrom.
	credited      *completion.Table
	creditedCosts map[int32]*dual.Costs
	creditedFrom  *dual.Costs
	// table is its own or a borrowed one, and inTable has each visit's index there.
	table   *completion.Table
	inTable []int32

	// What the present run is for. A visit is named by its index here.
	request Request
	sub     *compiled.Subproblem
	quota   *compiled.Quota
	visits  []compiled.Visit

	labels []label
	// open has the labels that wait to be extended, by their bounds.
	open queue.Queue
	// sums has those of each label in a row, in enumeration.
	sums    []int64
	tallies tallyBook
	// closed leads to the labels that an enumeration has extended, by a hash of their last visit and their memory.
	closed map[uint64]int32
	// fronts takes its place in pricing.
	fronts [][]rival
	// cutOffBound is the least bound of what the cutoff has left out.
	cutOffBound int64

	// memory is that of the label in hand.
	memory activitySet
	// neverForgotten marks the activities that a cheapest stint has repeated.
	neverForgotten []bool
}

// NewSearch builds its completion bounds in a table, which others may use between runs.
func NewSearch(trip *compiled.Trip, counter *work.Counter, table *completion.Table) *Search {
	return &Search{
		trip:           trip,
		work:           counter,
		own:            table,
		credited:       completion.NewTable(trip, counter),
		creditedCosts:  map[int32]*dual.Costs{},
		candidates:     dual.NewCandidates(trip, counter),
		tallies:        tallyBook{trip: trip},
		closed:         map[uint64]int32{},
		memory:         activitySet{has: make([]bool, len(trip.Activities))},
		neverForgotten: make([]bool, len(trip.Activities)),
	}
}

// Run answers a request.
func (s *Search) Run(request Request) Result {
	s.request = request
	s.sub = &s.trip.Subproblems[request.Subproblem]
	s.tallies.open(&request, s.sub)
	s.candidates.List(request.Costs, s.sub, min(infinity, request.Cutoff-s.tallies.least))
	switch {
	case request.Goal == nil:
		s.candidates.DropDearerTwins()
	case request.Shared != nil:
		s.candidates.DropWorseTwins(request.Shared)
	}
	s.quota = s.candidates.Quota
	s.visits = s.candidates.Visits
	s.cutOffBound = s.tallies.complete(s.candidates.OmittedBound)
	if !s.borrowTable() {
		s.buildTable()
	}
	if request.Ceiling != 0 {
		worthwhile := s.promised() + request.Costs.TypicalStep
		s.request.Cutoff = max(request.Cutoff, min(request.Ceiling, worthwhile, s.cutOffBound))
	}
	s.restart()

	var result Result
	s.search(&result)
	result.OwnTable = !s.isBorrowing()
	result.Bound = s.cutOffBound
	if len(s.open) > 0 {
		result.Bound = min(result.Bound, s.open[0].Key)
	}
	if request.Rough {
		result.Bound = -infinity
	}
	if request.Goal == nil {
		s.collectWaiting(&result)
	}
	s.own.LeaveSubproblem()
	s.credited.LeaveSubproblem()
	s.work.Charge()
	return result
}

// restart drops all labels, and extends the one that has done nothing.
func (s *Search) restart() {
	first := label{
		parent:    none,
		visit:     none,
		time:      s.sub.Start,
		unearned:  s.table.Prepaid(),
		checkedIn: !s.trip.NeedsCheckIn(s.sub),
	}
	s.labels = append(s.labels[:0], first)
	s.open = s.open[:0]
	s.sums = s.sums[:0]
	s.tallies.restart()
	clear(s.closed)
	s.clearFronts()
	if s.request.Goal != nil {
		s.sums = append(s.sums, make([]int64, len(s.trip.Measures))...)
	}
	s.extend(rootLabel, -infinity)
}

// Once pricing has its cheapest stint, the others are only good to have. They get as many labels again, and a few more
// so that a short search finds some too.
const (
	afterFirstFactor = 2
	afterFirstLabels = 1000
)

// search takes labels in the order of their bounds, until it has stints enough or a limit is reached.
func (s *Search) search(result *Result) {
	maxLabels := s.request.MaxLabels
	watch := tableWatch{firstBound: s.promised(), nextLook: firstLook, loanEnds: s.work.Steps() + s.request.Loan.Steps}
	for len(s.open) > 0 && len(result.Stints) < s.request.MaxStints && len(s.labels) <= maxLabels && s.work.Charge() {
		hasStint := len(result.Stints) > 0
		if s.isLoanOver(&watch) && hasStint && s.request.Goal == nil { // it has what it came for
			return
		}
		if s.changeTable(&watch, hasStint) {
			*result = Result{}
			s.restart()
			continue
		}
		next := s.open.Pop()
		isComplete := s.labels[next.Index].visit == none
		repeated := s.recall(next.Index)
		switch {
		case isComplete && repeated != none:
			if !hasStint { // the cheapest is no stint, so the relaxation is too weak
				s.neverForgotten[repeated] = true
				s.memory.clear()
				s.restart()
			}
		case s.isDominated(next.Index): // it is dropped
		case !isComplete:
			s.close(next.Index)
			s.extend(next.Index, next.Key)
		default:
			s.close(next.Index)
			s.collect(next.Index, result)
			if !hasStint && s.request.Goal == nil {
				maxLabels = min(maxLabels, afterFirstFactor*len(s.labels)+afterFirstLabels)
			}
		}
		s.memory.clear()
	}
}

// collectWaiting takes the complete labels that are still open. They may not be the cheapest, but can be of use as columns.
func (s *Search) collectWaiting(result *Result) {
	complete := slices.DeleteFunc(s.open, func(item queue.Item) bool { return s.labels[item.Index].visit != none })
	slices.SortFunc(complete, func(a, b queue.Item) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Index, b.Index))
	})
	for _, item := range complete {
		if len(result.Stints) >= s.request.MaxStints {
			return
		}
		if s.recall(item.Index) == none {
			s.collect(item.Index, result)
		}
		s.memory.clear()
	}
}

// collect adds a complete label's stint to a result.
func (s *Search) collect(index int32, result *Result) {
	complete := &s.labels[index]
	if len(result.Stints) == 0 {
		result.FirstCost = complete.cost
	}
	stint := s.stintOf(complete.parent, complete.way)
	stint.Evaluate(s.trip) // it holds, as the label has kept every rule
	result.Stints = append(result.Stints, stint)
}

// stintOf is the stint that leaves by some way after a label.
func (s *Search) stintOf(last, exit int32) *route.Stint {
	stint := &route.Stint{Subproblem: s.request.Subproblem, Exit: exit}
	for l := &s.labels[last]; !l.isRoot(); l = &s.labels[l.parent] {
		stint.Steps = append(stint.Steps, route.Step{Way: l.way, Visit: s.visits[l.visit]})
	}
	slices.Reverse(stint.Steps)
	return stint
}
