package labelling

import "github.com/planoracle/planoracle/travel/internal/trips/compiled"

// tallyBook keeps the labels' tallies. A label's own cost leaves theirs out until it is complete.
type tallyBook struct {
	trip   *compiled.Trip
	ledger *compiled.Ledger
	// price has the reduced cost of a unit of each tally. least bounds what they all cost, and ofRides is the part of
	// that which ways gain.
	price          []int64
	least, ofRides int64
	// ridesAreCredited is set while the table counts that part.
	ridesAreCredited bool
	// isDecisive marks those that can decide whether a stint will do, whatever it costs.
	isDecisive []bool
	// rows has those of each label in a row, and next those of the label being made.
	rows, next []int64
}

// open readies the book for a request.
func (b *tallyBook) open(request *Request, sub *compiled.Subproblem) {
	trip := b.trip
	b.ledger = &trip.Ledgers[sub.Ledger]
	b.least = request.Costs.LeastOfTallies(trip, sub)
	b.ofRides = 0
	b.ridesAreCredited = false
	b.price = b.price[:0]
	b.isDecisive = b.isDecisive[:0]
	for k, measure := range b.ledger.Measures {
		b.price = append(b.price, request.Costs.OfTally(b.ledger, k))
		if trip.Tallies[k].IsRideGain {
			b.ofRides += b.price[k] * trip.Tallies[k].Least
		}
		b.isDecisive = append(b.isDecisive, request.Goal != nil && measure != none && matters(trip, request.Goal, measure))
	}
	for _, limit := range b.ledger.Limits {
		for _, k := range limit.Tallies {
			b.isDecisive[k] = true
		}
	}
}

// complete adds what the tallies cost at least to a bound that leaves them out.
func (b *tallyBook) complete(bound int64) int64 {
	switch {
	case bound == infinity:
		return infinity
	case b.ridesAreCredited:
		return bound + b.least - b.ofRides
	}
	return bound + b.least
}

// restart leaves only the root label's.
func (b *tallyBook) restart() {
	b.rows = append(b.rows[:0], make([]int64, len(b.price))...)
}

func (b *tallyBook) isEmpty() bool { return len(b.price) == 0 }

func (b *tallyBook) of(label int32) []int64 {
	width := len(b.price)
	return b.rows[int(label)*width:][:width]
}

// keepNext gives the next tallies to a label, and drops those of any later one.
func (b *tallyBook) keepNext(label int32) {
	b.rows = append(b.rows[:int(label)*len(b.price)], b.next...)
}

// step makes the next tallies, and bounds what they will cost beyond what the table counts. It is not ok if
// they can keep no limit.
func (b *tallyBook) step(parent, way int32, to *compiled.Visit) (bound int64, ok bool) {
	b.next = append(b.next[:0], b.of(parent)...)
	b.trip.AddStep(b.next, way, to)
	for k, price := range b.price {
		if tally := b.trip.Tallies[k]; tally.IsRideGain && b.ridesAreCredited {
			bound += price * b.next[k]
		} else {
			bound += price * tally.Lowest(b.next[k])
		}
	}
	return bound, b.trip.CanKeep(b.ledger, b.next)
}

// lastStep is step for the way to the end, and gives the true cost.
func (b *tallyBook) lastStep(parent, way int32, end *compiled.Visit) (cost int64, ok bool) {
	b.step(parent, way, end)
	for k, price := range b.price {
		cost += price * b.next[k]
	}
	return cost, b.ledger.Allows(b.next)
}

// handicap is the most by which one label's tallies can come to cost more than another's, after the same steps: no step
// widens the difference between two tallies. It is not ok if the first is worse in one that is decisive.
func (b *tallyBook) handicap(label, other int32) (cost int64, ok bool) {
	theirs := b.of(other)
	for k, own := range b.of(label) {
		if own <= theirs[k] {
			continue
		}
		if b.isDecisive[k] {
			return 0, false
		}
		cost += b.price[k] * (own - theirs[k])
	}
	return cost, true
}

// nextIsLower reports whether the next tallies are below a label's in one that matters.
func (b *tallyBook) nextIsLower(label int32) bool {
	for k, earlier := range b.of(label) {
		if b.next[k] < earlier && (b.isDecisive[k] || b.price[k] > 0) {
			return true
		}
	}
	return false
}
