// Package localsearch finds good plans along one path of the network. It supplies the incumbent where days are too long
// for their stints to be listed, as in orienteering.
//
// The method is ruin and recreate (Schrimpf, Schneider, Stamm-Wilbrandt and Dueck, 2000) under simulated annealing, with
// the string removal and the blinks of Christiaens and Vanden Berghe (2020).
//
// It proves nothing, so it may use floats and chance. What it finds goes through route.Incumbent, which checks it.
package localsearch

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

const (
	infinity = compiled.Infinity
	none     = compiled.None
)

// The units of work for each turn of a loop.
const (
	workPerTimedMove   = 30
	workPerCountedMove = 15
	workPerPosition    = 3
	workPerVisit       = 4
	workPerWayPair     = 20
	workPerRanked      = 60
)

// Search lasts for a whole trip, so that each of its runs has another seed.
type Search struct {
	trip       *compiled.Trip
	work       *work.Counter
	candidates *dual.Candidates
	runs       uint64
}

// New makes one.
func New(trip *compiled.Trip, counter *work.Counter) *Search {
	return &Search{trip: trip, work: counter, candidates: dual.NewCandidates(trip, counter)}
}

// Request asks for routes that meet a goal and a target.
type Request struct {
	Goal   *dual.Goal
	Target *route.Target
	// Bound ends the search once the target rules it out.
	Bound int64
	// LimitDuals say what a unit of each limit is worth.
	LimitDuals []float64
	// Path is one that looks good, or nil.
	Path []int32
	// Stints, unless nil, has one to start from, or nil, for each of its arcs.
	Stints []*route.Stint
	Steps  int64
}

// Run starts from the request's path and stints, unless those are just the incumbent's path, and then from the incumbent.
func (s *Search) Run(request Request) {
	incumbent := request.Target.Incumbent
	isNew := incumbent.Best() == nil || !slices.Equal(request.Path, incumbent.Best().Arcs) || request.Stints != nil
	if request.Path != nil && isNew {
		if start := startOf(s.trip, request); start != nil {
			request.Steps /= 2
			s.runFrom(start, request)
		}
	}
	if best := incumbent.Best(); best != nil {
		s.runFrom(best, request)
	}
}

// startOf has only the rides and check-ins of a request's path where that has no stints. It is nil if one of them is missing.
func startOf(trip *compiled.Trip, request Request) *route.Route {
	r := &route.Route{Arcs: request.Path}
	for k, arc := range request.Path {
		if request.Stints != nil && request.Stints[k] != nil {
			r.Stints = append(r.Stints, request.Stints[k])
			continue
		}
		stint := &route.Stint{Subproblem: trip.Arcs[arc].Subproblem}
		sub := &trip.Subproblems[stint.Subproblem]
		ways := trip.Between(sub.From, sub.To)
		if ways.From == ways.To {
			return nil
		}
		stint.Exit = ways.From
		if trip.NeedsCheckIn(sub) {
			stops := trip.Stops(sub)
			checkIn := stops[len(stops)-1]
			if !checkIn.ChecksIn {
				return nil
			}
			stint.Steps = []route.Step{{Way: ways.From, Visit: checkIn}}
			stint.Exit = trip.Between(sub.To, sub.To).From
		}
		r.Stints = append(r.Stints, stint)
	}
	return r
}

// annealer is one run.
type annealer struct {
	trip   *compiled.Trip
	work   *work.Counter
	goal   *dual.Goal
	target *route.Target
	costs  *dual.Costs
	random *rand.Rand
	// limited lists the measures whose limit binds.
	limited []int
	// usualWeight is what an activity does to the objective, and usualTime how long a step takes, once that is known.
	usualWeight, usualTime float64

	// The present solution has a tour for each arc of the path. It need not be feasible.
	path  []int32
	tours []*tour
	// parts are the sums of the tours and the anchors, and sums has the indicators too.
	parts, sums []int64
	// busy is the time that the rides and visits take.
	busy   int64
	placed []bool
	// offered lists the activities that some tour may take. Among many cities, those are few of the trip's.
	offered []int32

	// mayPassLimits is set while what a plan must have is put in.
	mayPassLimits bool
	// Scratch: spareMoves for replaceMoves, trialMoves for keepsLags, trialTallies for hasRoomFor, and ranking for insertAll.
	trialTallies           []int64
	spareMoves, trialMoves []move
	ranking                []ranked
	// order is the scratch of shuffled.
	order []int
}

// shuffled is Perm without the allocation. The next call overwrites it.
func (a *annealer) shuffled(count int) []int {
	a.order = a.order[:0]
	for k := range count {
		a.order = append(a.order, k)
	}
	a.random.Shuffle(count, func(i, j int) { a.order[i], a.order[j] = a.order[j], a.order[i] })
	return a.order
}

func (s *Search) runFrom(start *route.Route, request Request) {
	s.runs++
	trip := s.trip
	a := &annealer{
		trip:   trip,
		work:   s.work,
		goal:   request.Goal,
		target: request.Target,
		// Activities need no duals, as none is ever placed twice.
		costs:  dual.NewCosts(trip, request.Goal, dual.Values{Limits: request.LimitDuals}),
		random: rand.New(rand.NewPCG(s.runs, 0)),
		path:   start.Arcs,
		parts:  make([]int64, len(trip.Measures)),
		sums:   make([]int64, len(trip.Measures)),
		placed: make([]bool, len(trip.Activities)),
	}
	for k, stint := range start.Stints {
		s.candidates.List(a.costs, &trip.Subproblems[stint.Subproblem], infinity)
		t := a.newTour(stint, s.candidates.Visits)
		if !a.retime(t) {
			return
		}
		a.tours = append(a.tours, t)
		compiled.AddTo(a.parts, trip.Head(trip.Arcs[start.Arcs[k]]).Weights)
		a.count(t, 1)
	}
	for activity := range int32(len(trip.Activities)) {
		if slices.ContainsFunc(a.tours, func(t *tour) bool { return t.visitsOf[activity] != visitRange{} }) {
			a.offered = append(a.offered, activity)
		}
	}
	for k, limit := range a.goal.Limits {
		isOfValue := func(in compiled.Indicator) bool { return in.Own == k } // a true indicator keeps that limit
		if trip.Measures[k].Binds(limit) && !slices.ContainsFunc(trip.Indicators, isOfValue) {
			a.limited = append(a.limited, k)
		}
	}
	for i := range trip.Activities {
		a.usualWeight += math.Abs(float64(trip.Activities[i].Weights[a.goal.Objective])) / float64(len(trip.Activities))
	}
	a.usualWeight = max(1, a.usualWeight)
	a.anneal(request.Bound, request.Steps)
}

// The temperature falls geometrically, in usual weights: at first the loss of an activity is often accepted, and at
// last hardly any loss is.
const (
	firstTemperature = 0.6
	lastTemperature  = 0.03
)

// anneal always accepts fewer violations, never more, and with as many a higher energy now and then.
func (a *annealer) anneal(bound, steps int64) {
	began := a.work.Spent()
	saved := make([][]move, len(a.tours))
	violations, energy := math.MaxInt, 0.0
	if slices.Contains(a.placed, true) { // a start without activities says nothing of the usual time
		violations = a.violations()
		energy = a.energy()
	}
	if violations == 0 {
		a.submitIfBetter()
	}
	for a.work.Charge() && !a.target.RulesOut(bound) && a.work.Spent()-began <= steps {
		for k, t := range a.tours {
			saved[k] = append(saved[k][:0], t.moves...)
		}
		a.ruin()
		a.recreate()
		newViolations := a.violations()
		newEnergy := a.energy()
		if newViolations == 0 {
			a.submitIfBetter()
		}
		shareSpent := float64(a.work.Spent()-began) / float64(steps+1)
		temperature := a.usualWeight * firstTemperature * math.Pow(lastTemperature/firstTemperature, shareSpent)
		if newViolations < violations || newViolations == violations && newEnergy < energy+temperature*a.random.ExpFloat64() {
			violations = newViolations
			energy = newEnergy
		} else {
			a.restore(saved)
		}
	}
}

// restore takes all tours out before it puts any back, as an activity may have gone from one to another.
func (a *annealer) restore(saved [][]move) {
	for _, t := range a.tours {
		a.count(t, -1)
	}
	for k, t := range a.tours {
		t.moves = append(t.moves[:0], saved[k]...)
		a.retime(t)
		a.count(t, 1)
	}
}

func (a *annealer) submitIfBetter() {
	objective := a.goal.Objective
	if best := a.target.Incumbent.Best(); best != nil && a.sums[objective] >= best.Sums[objective] {
		return
	}
	found := &route.Route{Arcs: a.path}
	for _, t := range a.tours {
		stint := t.stint()
		a.work.Add(stint.WorkOfDepartures(a.trip))
		if !stint.Evaluate(a.trip) {
			return
		}
		found.Stints = append(found.Stints, stint)
	}
	a.target.Incumbent.Consider(found)
}

// violations counts what keeps the tours from being a plan, links aside.
func (a *annealer) violations() (count int) {
	for _, t := range a.tours {
		count += t.unmet.Size()
		for _, limit := range a.ledgerOf(t).Limits {
			if limit.Excess(t.tallies) > 0 {
				count++
			}
		}
	}
	for i, fixing := range a.goal.Fixings {
		if fixing == dual.FixedIn && !a.placed[i] {
			count++
		}
	}
	for _, k := range a.limited {
		if a.sums[k] > a.goal.Limits[k] {
			count++
		}
	}
	return count
}

// busyWeight is what the time of a usual step costs, in usual weights. Among plans that tie, one that is less busy has
// more room for the next change. It is well under 1, so that an activity is still worth its time.
const busyWeight = 0.3

// excessWeight is how many times its dual a unit over a limit costs.
const excessWeight = 3

// energy is the reduced cost, with a little for the time taken. The first solution sets the usual time of a step.
func (a *annealer) energy() float64 {
	if a.usualTime == 0 {
		moves := 1
		for _, t := range a.tours {
			moves += len(t.moves)
		}
		a.usualTime = float64(a.busy+1) / float64(moves)
	}
	cost := float64(a.costs.Of(a.sums)) / float64(a.costs.Scale)
	for _, k := range a.limited { // so that a plan over a limit heads for it
		excess := max(0, a.sums[k]-a.goal.Limits[k])
		cost += float64(excess) * excessWeight * float64(a.costs.Measure[k]) / float64(a.costs.Scale)
	}
	return cost + busyWeight*a.usualWeight*float64(a.busy)/a.usualTime
}
