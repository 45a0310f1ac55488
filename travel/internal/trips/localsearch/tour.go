package localsearch

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// tour is a stint in a form that can be changed quickly.
type tour struct {
	subproblem int32
	// visits are those that it may hold, and visitsOf has each activity's range of them.
	visits   []compiled.Visit
	visitsOf []visitRange
	// moves end with the way out, which has the visit none.
	moves []move

	// retime sets the rest. unmet has the rules whose least it does not meet, and end is when it is over.
	counts compiled.Counts
	unmet  compiled.RuleSet
	end    int64
	// tallies is made anew each time, so that copies of a tour do not share it.
	tallies []int64
}

// visitRange is without its end.
type visitRange struct{ first, end int32 }

// move is a way and a visit, with what an insertion before it needs to know.
type move struct {
	way, visit int32
	// from and to are sites.
	from, to int32
	// ready is when the party can set out, and due by when it must have arrived, lags aside.
	ready, due int64
}

// newTour copies a stint, which may then take some candidates too. It has yet to be timed.
func (a *annealer) newTour(stint *route.Stint, candidates []compiled.Visit) *tour {
	t := &tour{
		subproblem: stint.Subproblem,
		visits:     slices.Clone(candidates),
		visitsOf:   make([]visitRange, len(a.trip.Activities)),
	}
	for v := range int32(len(candidates)) {
		if candidates[v].IsStop() {
			continue
		}
		own := &t.visitsOf[candidates[v].Activity]
		if own.first == own.end {
			own.first = v
		}
		own.end = v + 1
	}
	for _, step := range stint.Steps {
		t.moves = append(t.moves, move{way: step.Way, visit: int32(len(t.visits))})
		t.visits = append(t.visits, step.Visit)
	}
	t.moves = append(t.moves, move{way: stint.Exit, visit: none})
	a.work.Add(workPerTimedMove * len(t.moves))
	return t
}

func (t *tour) stint() *route.Stint {
	last := len(t.moves) - 1
	stint := &route.Stint{Subproblem: t.subproblem, Exit: t.moves[last].way}
	for _, m := range t.moves[:last] {
		stint.Steps = append(stint.Steps, route.Step{Way: m.way, Visit: t.visits[m.visit]})
	}
	return stint
}

// retime works out a tour's times and counts, and reports whether its steps fit.
func (a *annealer) retime(t *tour) bool {
	trip, moves := a.trip, t.moves
	sub := &trip.Subproblems[t.subproblem]
	a.work.Add(workPerTimedMove * len(moves))
	now, site, last := sub.Start, sub.From, len(moves)-1
	var lagEnds compiled.LagEnds
	t.counts = compiled.Counts{}
	for i := range moves[:last] {
		m := &moves[i]
		visit := &t.visits[m.visit]
		start := trip.EarliestStart(visit, trip.Ways[m.way].Arrival(now), &lagEnds)
		if start > visit.LastStart {
			return false
		}
		m.from = site
		m.to = visit.Site
		m.ready = now
		now = start + visit.MinLength
		site = visit.Site
		if visit.Rules != 0 {
			t.counts = t.counts.Plus(visit.Rules)
		}
		trip.BeginLags(visit, now, &lagEnds)
	}
	exit := &moves[last]
	exit.from = site
	exit.to = sub.To
	exit.ready = now
	exit.due = sub.Deadline
	t.end = trip.Ways[exit.way].Arrival(now)
	if last == 0 && trip.Ways[exit.way].Stays() {
		t.end = sub.IdleEnd
	}
	for i := last - 1; i >= 0; i-- {
		visit, next := &t.visits[moves[i].visit], &moves[i+1]
		moves[i].due = min(visit.LastStart, trip.Ways[next.way].LatestDeparture(next.due)-visit.MinLength)
	}
	t.unmet = trip.Quotas[sub.Quota].Unmet(t.counts)
	if t.end > sub.Deadline {
		return false
	}
	isExempt := sub.PassingThrough && last == 0
	if isExempt || t.unmet.IsOnly(trip.MinutesRule) && a.canBeScheduled(t.stint()) {
		t.unmet = 0
	}
	if len(trip.Tallies) > 0 {
		a.tally(t)
	}
	return true
}

func (a *annealer) canBeScheduled(stint *route.Stint) bool {
	a.work.Add(stint.WorkOfDepartures(a.trip))
	return stint.CanBeScheduled(a.trip)
}

func (a *annealer) tally(t *tour) {
	t.tallies = make([]int64, len(a.trip.Tallies))
	end := compiled.Endpoint(none)
	for _, m := range t.moves {
		to := &end
		if m.visit != none {
			to = &t.visits[m.visit]
		}
		a.trip.AddStep(t.tallies, m.way, to)
	}
	a.work.Add(workPerCountedMove * len(t.moves))
}

func (a *annealer) ledgerOf(t *tour) *compiled.Ledger {
	return &a.trip.Ledgers[a.trip.Subproblems[t.subproblem].Ledger]
}

// copyMoves gives a tour's moves to be edited, and then passed to replaceMoves.
func (a *annealer) copyMoves(t *tour) []move { return append(a.spareMoves[:0], t.moves...) }

// replaceMoves gives a tour other moves, and keeps the sums in step. It reports whether they fit, and otherwise changes nothing.
func (a *annealer) replaceMoves(t *tour, moves []move) bool {
	changed := *t
	changed.moves = moves
	if !a.retime(&changed) {
		a.spareMoves = moves
		return false
	}
	a.count(t, -1)
	a.spareMoves = t.moves
	*t = changed
	a.count(t, 1)
	return true
}

// count adds a tour to the solution's sums so many times: 1, or -1 to take it out.
func (a *annealer) count(t *tour, times int64) {
	trip, sums := a.trip, a.parts
	add := func(weights []int64) {
		for k, weight := range weights {
			sums[k] += times * weight
		}
	}
	var covers compiled.CoverSet
	for i := range t.moves {
		m := &t.moves[i]
		way := &trip.Ways[m.way]
		add(way.Weights)
		a.busy += times * way.Time
		if m.visit == none || t.visits[m.visit].IsStop() {
			continue
		}
		visit := &t.visits[m.visit]
		trip.AddVisit(sums, visit, times)
		a.busy += times * visit.MinLength
		a.placed[visit.Activity] = times > 0
		covers |= visit.Covers
	}
	trip.AddCovers(sums, covers, times)
	if sub := &trip.Subproblems[t.subproblem]; sub.SetsFinish() {
		sums[trip.Finish] += times * (sub.Midnight + t.end)
	}
	a.ledgerOf(t).Book(sums, t.tallies, times)
	copy(a.sums, sums)
	trip.AddIndicators(a.sums)
	a.work.Add(workPerCountedMove * len(t.moves))
}
