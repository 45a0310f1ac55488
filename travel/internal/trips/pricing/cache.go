package pricing

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/completion"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/labelling"
)

// A cluster's table often costs ten times as much as a member's labelling under it. So the latest tables are kept.

// keptTable is a cluster's, under the costs of its candidates.
type keptTable struct {
	cluster    int32
	candidates *dual.Candidates
	table      *completion.Table
	// steps is what it took to build.
	steps int64
}

const (
	// The tables take at most maxKeptBytes, which is room for the lodgings of a few kinds of day, and such a part of
	// the search's memory.
	maxKeptBytes      = 64 << 20
	keptMemoryDivisor = 4
	// A search may take such a part of a cluster's table's steps before it builds its own, which has fewer stops.
	loanDivisor = 2
	// maxKept keeps the search for one short.
	maxKept = 100
)

// tableFor gives a table to build a cluster's in. That is one of no more use, or else a new one, or else the one that
// has waited longest.
func (p *Pricer) tableFor(cluster int32, costs *dual.Costs) *keptTable {
	bytes := 0
	for _, kept := range p.kept {
		bytes += kept.table.Bytes()
	}
	place := slices.IndexFunc(p.kept, func(kept *keptTable) bool { return kept.cluster == cluster || kept.candidates.Costs != costs })
	hasRoom := len(p.kept) < maxKept && bytes < min(maxKeptBytes, p.work.Meter().Memory()/keptMemoryDivisor)
	if place < 0 && (hasRoom || len(p.kept) == 0) {
		place = len(p.kept)
		p.kept = append(p.kept, &keptTable{candidates: dual.NewCandidates(p.trip, p.work), table: p.table.NewSibling()})
	}
	kept := p.use(max(0, place))
	kept.cluster = cluster
	return kept
}

// use moves a kept table to the end of the list, where the latest are.
func (p *Pricer) use(place int) *keptTable {
	kept := p.kept[place]
	p.kept = append(slices.Delete(p.kept, place, place+1), kept)
	return kept
}

// borrow finds the table of a subproblem's narrowest cluster that has one under some costs.
func (p *Pricer) borrow(sub int32, costs *dual.Costs) labelling.Loan {
	for _, cluster := range slices.Backward(p.trip.ClustersOf[sub][:]) {
		place := slices.IndexFunc(p.kept, func(kept *keptTable) bool { return kept.cluster == cluster && kept.candidates.Costs == costs })
		if place >= 0 {
			kept := p.use(place)
			return labelling.Loan{Table: kept.table, Steps: kept.steps / loanDivisor}
		}
	}
	return labelling.Loan{}
}

// loanRecord counts the searches under some costs for which a cluster's table was good enough, and those for which it was not.
type loanRecord struct {
	costs          *dual.Costs
	served, failed int
}

// failedLoansAllowed is how many more may fail than have served. A cluster's walks may stop at any lodging, and where
// that saves rides, its table is too weak for every member.
const failedLoansAllowed = 2

func (r *loanRecord) areWorthwhile() bool { return r.failed <= r.served+failedLoansAllowed }

func (r *loanRecord) add(served bool) {
	if served {
		r.served++
	} else {
		r.failed++
	}
}
