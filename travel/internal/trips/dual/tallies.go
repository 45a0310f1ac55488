package dual

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// OfTally is the reduced cost of a unit of a tally, under some ledger. It is at least 0.
func (c *Costs) OfTally(ledger *compiled.Ledger, tally int) int64 {
	if measure := ledger.Measures[tally]; measure != compiled.None {
		return c.Measure[measure]
	}
	return 0
}

// LeastOfTallies bounds what the tallies of a subproblem's stints cost. It is at most 0. Candidates and completion bounds
// know nothing of tallies, so whoever uses them adds this.
func (c *Costs) LeastOfTallies(trip *compiled.Trip, sub *compiled.Subproblem) (cost int64) {
	for k, tally := range trip.Tallies {
		cost += c.OfTally(&trip.Ledgers[sub.Ledger], k) * tally.Least
	}
	return cost
}

// WithRideGains credits each way with all that it takes off the tallies, as if those had no Least. No stint gains more,
// so a completion bound holds under these costs too. Only here can a way cost less than 0.
func (c *Costs) WithRideGains(trip *compiled.Trip, ledger *compiled.Ledger) *Costs {
	credited := *c
	credited.Way = slices.Clone(c.Way)
	for way, amounts := range trip.WayAmounts {
		for _, a := range amounts {
			credited.Way[way] += c.OfTally(ledger, int(a.Tally)) * min(0, a.Size)
		}
	}
	credited.findCheapestWays(trip)
	return &credited
}
