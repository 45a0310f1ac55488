package localsearch

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
)

// recreate inserts what is required, then what the rules and the limits lack, and then what betters the objective.
func (a *annealer) recreate() {
	a.mayPassLimits = true
	a.insertAll(func(activity int32) bool { return a.goal.Fixings[activity] == dual.FixedIn })
	if a.random.IntN(2) == 0 { // or else the rules may take all the room that a wish needs
		a.meetLimits()
	}
	for _, k := range a.shuffled(len(a.tours)) {
		a.meetQuota(a.tours[k])
		a.meetLedger(a.tours[k])
	}
	a.meetLimits()
	a.mayPassLimits = false
	a.insertAll(func(activity int32) bool { return a.lowers(activity, a.goal.Objective) })
}

func (a *annealer) meetQuota(t *tour) {
	for t.unmet != 0 {
		if !a.insertCheapest([]*tour{t}, t.unmet, func(int32) bool { return true }) {
			return
		}
	}
}

// meetLedger inserts activities toward the limits of a tour's own day.
func (a *annealer) meetLedger(t *tour) {
	ledger := a.ledgerOf(t)
	for k, measure := range ledger.Measures {
		isUnmet := func() bool {
			isOver := func(limit compiled.StintLimit) bool {
				return limit.Excess(t.tallies) > 0 && slices.Contains(limit.Tallies, int32(k))
			}
			return t.tallies[k] > a.trip.Tallies[k].Least && (a.feedsBrokenLimit(measure) || slices.ContainsFunc(ledger.Limits, isOver))
		}
		lowers := func(activity int32) bool {
			return slices.ContainsFunc(a.trip.Activities[activity].Venues, func(v compiled.Venue) bool {
				return slices.ContainsFunc(v.Amounts, func(amount compiled.Amount) bool { return int(amount.Tally) == k && amount.Size < 0 })
			})
		}
		for isUnmet() {
			if !a.insertCheapest([]*tour{t}, 0, lowers) {
				break
			}
		}
	}
}

// feedsBrokenLimit holds for a measure that is over its limit, and for that of a missing value whose total is. It is false of none.
func (a *annealer) feedsBrokenLimit(measure int) bool {
	isBroken := func(k int) bool { return a.sums[k] > a.goal.Limits[k] }
	return measure != none && (isBroken(measure) || slices.ContainsFunc(a.trip.Indicators, func(in compiled.Indicator) bool {
		return in.Own == measure && a.parts[measure] == 0 && isBroken(in.Total)
	}))
}

// lowers reports whether a visit to an activity can lower a measure, covers and tallies aside.
func (a *annealer) lowers(activity int32, measure int) bool {
	candidate := &a.trip.Activities[activity]
	for k := range candidate.Venues {
		if a.ofNewValues(&candidate.Venues[k], measure) < 0 {
			return true
		}
	}
	return candidate.Weights[measure] < 0
}

// ofNewValues is what a visit to a venue adds to a measure by the values that the solution lacks.
func (a *annealer) ofNewValues(v *compiled.Venue, measure int) (adds int64) {
	for _, i := range v.Indicators {
		if in := &a.trip.Indicators[i]; in.Total == measure && a.parts[in.Own] == 0 {
			adds += in.Sign
		}
	}
	return adds
}

func (a *annealer) meetLimits() {
	for _, k := range a.shuffled(len(a.limited)) {
		a.meetLimit(a.limited[k])
	}
}

// meetLimit inserts activities that lower a measure, such as those that a wish asks for.
func (a *annealer) meetLimit(measure int) {
	cover := slices.Index(a.trip.Covers, measure)
	lowers := func(activity int32) bool {
		return a.lowers(activity, measure) || a.trip.Activities[activity].Covers.Has(cover)
	}
	for a.sums[measure] > a.goal.Limits[measure] {
		if !a.insertCheapest(a.tours, 0, lowers) {
			return
		}
	}
}

// To blink is to pass over a choice at random, or else the same ruin would always be mended in the same way. That
// happens to one in so many activities, and one in so many positions.
const (
	activityBlink = 8
	positionBlink = 50
)

// insertCheapest makes the cheapest insertion into some tours of any helpful activity, and reports whether there was one.
// It must count toward one of the wanted rules, if there are any.
func (a *annealer) insertCheapest(tours []*tour, wanted compiled.RuleSet, helps func(activity int32) bool) bool {
	var best insertion
	for _, activity := range a.offered {
		if a.placed[activity] || !helps(activity) || a.random.IntN(activityBlink) == 0 {
			continue
		}
		for _, t := range tours {
			a.findInsertion(&best, t, activity, wanted)
		}
	}
	return a.insert(&best)
}

// ranked is an activity that waits to be inserted. The lowest rank goes first.
type ranked struct {
	activity int32
	rank     float64
}

// noiseLevels say by how much of itself a rank may be raised at random, from an order that is nearly greedy to one that
// is nearly random.
var noiseLevels = [...]float64{0.1, 0.4, 1, 4}

// insertAll takes some activities, the better ones mostly first, and puts each in its best position.
// Half of the time, better means for the time that it takes, with half a usual step for the ride.
func (a *annealer) insertAll(wanted func(activity int32) bool) {
	noise := noiseLevels[a.random.IntN(len(noiseLevels))]
	byTime := a.random.IntN(2) == 0
	a.ranking = a.ranking[:0]
	for _, activity := range a.offered {
		if a.placed[activity] || !wanted(activity) {
			continue
		}
		rank := float64(a.costs.Activity[activity])
		if byTime {
			rank /= float64(a.trip.Task.Activities[activity].Minutes.Or(0)) + a.usualTime/2 + 1
		}
		a.ranking = append(a.ranking, ranked{activity, rank * (1 + noise*a.random.Float64())})
	}
	slices.SortFunc(a.ranking, func(x, y ranked) int {
		if x.rank != y.rank {
			return cmp.Compare(x.rank, y.rank)
		}
		return cmp.Compare(x.activity, y.activity)
	})
	a.work.Add(len(a.placed) + workPerRanked*len(a.ranking))
	for _, next := range a.ranking {
		var best insertion
		for _, t := range a.tours {
			a.findInsertion(&best, t, next.activity, 0)
		}
		a.insert(&best)
	}
}

// insertion puts a visit before a move of a tour. Without a tour, it stands for none.
type insertion struct {
	tour                 *tour
	position             int
	visit, wayIn, wayOut int32
	// cost and time are what it adds.
	cost, time int64
}

// isBetterThan goes by the cost, and then by the time.
func (in *insertion) isBetterThan(other *insertion) bool {
	return other.tour == nil || in.cost < other.cost || in.cost == other.cost && in.time < other.time
}

// applyTo edits a copy of the tour's moves.
func (in *insertion) applyTo(moves []move) []move {
	moves[in.position].way = in.wayOut
	return slices.Insert(moves, in.position, move{way: in.wayIn, visit: in.visit})
}

// insert reports whether there was an insertion, and it fitted.
func (a *annealer) insert(in *insertion) bool {
	return in.tour != nil && a.replaceMoves(in.tour, in.applyTo(a.copyMoves(in.tour)))
}

// findInsertion looks in a tour for an insertion of an activity that is better than the best so far. It must count
// toward one of the wanted rules, if there are any.
func (a *annealer) findInsertion(best *insertion, t *tour, activity int32, wanted compiled.RuleSet) {
	trip, own := a.trip, t.visitsOf[activity]
	for v := own.first; v < own.end; v++ {
		visit := &t.visits[v]
		if wanted != 0 && visit.Rules&wanted == 0 {
			continue
		}
		if visit.Rules != 0 && !trip.Quotas[trip.Subproblems[t.subproblem].Quota].Allows(t.counts.Plus(visit.Rules)) {
			continue
		}
		if len(trip.Tallies) > 0 && !a.hasRoomFor(t, visit) {
			continue
		}
		timeFrom := trip.FastestInto(visit.Site)
		for position := range t.moves {
			m := &t.moves[position]
			if m.ready > visit.LastStart { // so are all later moves
				break
			}
			start := max(m.ready+timeFrom[m.from], visit.FirstStart)
			end := start + visit.MinLength
			if start > visit.LastStart || end > m.due || end+trip.Fastest(visit.Site, m.to) > m.due {
				continue
			}
			a.tryWays(best, insertion{tour: t, position: position, visit: v})
		}
		a.work.Add(workPerPosition*len(t.moves) + workPerVisit)
	}
}

// hasRoomFor is false of a visit that would take a tour over a max of its own day, rides aside.
func (a *annealer) hasRoomFor(t *tour, visit *compiled.Visit) bool {
	a.trialTallies = append(a.trialTallies[:0], t.tallies...)
	a.trip.AddStep(a.trialTallies, paths.Staying, visit)
	return a.trip.CanKeep(a.ledgerOf(t), a.trialTallies)
}

// waitDivisor counts a wait for less than a ride, as a later insertion may still fill it.
const waitDivisor = 4

// tryWays completes an insertion with each pair of ways, and keeps any that is better than the best so far.
func (a *annealer) tryWays(best *insertion, in insertion) {
	trip, costs := a.trip, a.costs
	m := &in.tour.moves[in.position]
	visit := &in.tour.visits[in.visit]
	waysIn := trip.Between(m.from, visit.Site)
	waysOut := trip.Between(visit.Site, m.to)
	for in.wayIn = waysIn.From; in.wayIn < waysIn.To; in.wayIn++ {
		timeIn := trip.Ways[in.wayIn].Time
		start := max(trip.Ways[in.wayIn].Arrival(m.ready), visit.FirstStart)
		if start > visit.LastStart {
			continue
		}
		wait := start - m.ready - timeIn
		for in.wayOut = waysOut.From; in.wayOut < waysOut.To; in.wayOut++ {
			a.work.Add(workPerWayPair)
			timeOut := trip.Ways[in.wayOut].Time
			in.cost = costs.OfVisit(visit) + costs.Way[in.wayIn] + costs.Way[in.wayOut] - costs.Way[m.way]
			in.time = timeIn + timeOut - trip.Ways[m.way].Time + wait/waitDivisor
			if !in.isBetterThan(best) || trip.Ways[in.wayOut].Arrival(start+visit.MinLength) > m.due {
				continue
			}
			if a.random.IntN(positionBlink) != 0 && a.keepsLimits(&in) && a.keepsLags(&in) {
				*best = in
			}
		}
	}
}

// keepsLimits holds unless the insertion adds to a sum that is then over its limit, and may not.
func (a *annealer) keepsLimits(in *insertion) bool {
	if a.mayPassLimits {
		return true
	}
	trip := a.trip
	for _, k := range a.limited {
		visit := &in.tour.visits[in.visit]
		venue := &trip.Venues[visit.Venue]
		adds := trip.Weight(venue, k) + a.ofNewValues(venue, k)
		if k == trip.Penalty {
			adds += visit.Penalty
		}
		if k < trip.WayWidth { // ways have no other weights
			replaced := in.tour.moves[in.position].way
			adds += trip.Ways[in.wayIn].Weights[k] + trip.Ways[in.wayOut].Weights[k] - trip.Ways[replaced].Weights[k]
		}
		if adds > 0 && a.sums[k]+adds > a.goal.Limits[k] {
			return false
		}
	}
	return true
}

// keepsLags times the whole tour with the insertion, as a move's due time knows nothing of lags.
func (a *annealer) keepsLags(in *insertion) bool {
	if len(a.trip.Lags) == 0 {
		return true
	}
	a.trialMoves = append(a.trialMoves[:0], in.tour.moves...)
	a.trialMoves = in.applyTo(a.trialMoves)
	return a.retime(&tour{subproblem: in.tour.subproblem, visits: in.tour.visits, moves: a.trialMoves})
}
