package labelling

import (
	"math"

	"github.com/planoracle/planoracle/travel/internal/trips/completion"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
)

// Loan is a table, under the request's costs, for a subproblem that relaxes the one asked about. The search uses that
// for some steps, and only then builds its own. The table may be nil.
type Loan struct {
	Table *completion.Table
	Steps int64
}

// borrowTable reports whether the request has one that serves.
func (s *Search) borrowTable() (ok bool) {
	s.table = s.request.Loan.Table
	if s.table != nil && s.tallies.ofRides == 0 { // a cluster's table credits no ways
		s.inTable, ok = s.candidates.IndexesIn(s.table.Candidates(), s.inTable[:0])
	}
	return ok
}

func (s *Search) buildTable() {
	s.table = s.own
	s.table.Build(s.candidates, s.request.Table)
	s.inTable = s.inTable[:0]
	for v := range int32(len(s.visits)) {
		s.inTable = append(s.inTable, v)
	}
	s.tallies.ridesAreCredited = false
	if s.tallies.ofRides < 0 {
		s.tryCreditedTable()
	}
}

// tryCreditedTable goes by a table whose ways bring their gains, if that promises more. The other takes every stint to
// gain all that one can, which is far out unless that is little.
func (s *Search) tryCreditedTable() {
	candidates := s.candidates.Under(s.costsWithRideGains())
	if candidates.StopsGain() {
		return
	}
	plain := s.promised()
	s.credited.Build(candidates, s.request.Table)
	s.table = s.credited
	s.tallies.ridesAreCredited = true
	if s.promised() <= plain {
		s.table = s.own
		s.tallies.ridesAreCredited = false
	}
}

func (s *Search) costsWithRideGains() *dual.Costs {
	if s.creditedFrom != s.request.Costs {
		s.creditedFrom = s.request.Costs
		clear(s.creditedCosts)
	}
	if s.creditedCosts[s.sub.Ledger] == nil {
		s.creditedCosts[s.sub.Ledger] = s.request.Costs.WithRideGains(s.trip, s.tallies.ledger)
		s.work.Add(workPerCreditedWay * len(s.trip.Ways))
	}
	return s.creditedCosts[s.sub.Ledger]
}

func (s *Search) isBorrowing() bool { return s.table != s.own && s.table != s.credited }

// tableWatch says when a search that has found no stint looks for a better table.
type tableWatch struct {
	// firstBound is what the first table promised. The next look is after nextLook labels.
	firstBound int64
	nextLook   int
	// loanEnds is the steps at which a borrowed table has been tried long enough.
	loanEnds int64
}

// Better tables are dear, so one is made only for a search that lasts, or has found its table far out.
const (
	// Up to firstLook labels, a search is too short for a better table to pay.
	firstLook = 100
	// A search lasts once it has used such a part of its labels. That leaves it most of its time for a better table.
	lastingDivisor = 4
	// A table is far out once the least bound has risen by so many typical steps.
	farOutSteps = 2
)

// promised is the table's bound on the stints that hold a visit.
func (s *Search) promised() int64 { return s.tallies.complete(s.table.From(s.sub.From, s.sub.Start)) }

// isLoanOver is false of a rough search, which any table serves.
func (s *Search) isLoanOver(watch *tableWatch) bool {
	return s.isBorrowing() && !s.request.Rough && s.work.Steps() > watch.loanEnds
}

// changeTable reports whether it has built a better table, under which the search must begin again.
func (s *Search) changeTable(watch *tableWatch, hasStint bool) bool {
	if s.isLoanOver(watch) {
		s.buildTable()
		watch.firstBound = s.promised()
		return true
	}
	mayRefine := !s.isBorrowing() && !s.request.Rough && !hasStint
	return mayRefine && len(s.labels) > watch.nextLook && s.refineTable(watch)
}

// refineTable reports whether it has built a better table.
func (s *Search) refineTable(watch *tableWatch) bool {
	lastingFrom := s.request.MaxLabels / lastingDivisor
	lasts := len(s.labels) > lastingFrom
	isFarOut := s.open[0].Key-watch.firstBound > farOutSteps*s.request.Costs.TypicalStep
	switch {
	case !lasts && !isFarOut:
		return false
	case s.table.Refine(lasts):
		s.buildTable()
		watch.nextLook = firstLook
		return true
	case lasts:
		watch.nextLook = math.MaxInt
	default:
		watch.nextLook = lastingFrom
	}
	return false
}
