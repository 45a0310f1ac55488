package packing

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

const (
	// workPerTimedVisit is the units of work for timing one visit of a tour.
	workPerTimedVisit = 4
	// maxRemoved is enough for two days to trade a long visit for a few short ones.
	maxRemoved = 6
	// One position in so many is passed over, or else the same ruin would always be mended in the same way.
	blink = 8
)

// guesser is ruin and recreate along one path. It goes by how long the activities that are left out have been absent,
// as Christiaens and Vanden Berghe (2020) do to save vehicles, so those that are hard to place come to go in first.
type guesser struct {
	problem *Problem
	random  *rand.Rand
	tours   []tour
	placed  []bool
	// absences has, for each activity, how many rounds have ended without it.
	absences []int64
	// trial is scratch for insertCheapest.
	trial []int32
}

// tour is a stint, as indexes into its visit list.
type tour struct {
	sub    *compiled.Subproblem
	quota  compiled.Quota
	visits []compiled.Visit
	order  []int32
}

// Guess looks for a solution by local search, for some steps, and is nil if it finds none. Overflows must have been false.
func (p *Problem) Guess(steps int64) *route.Route {
	g := &guesser{
		problem:  p,
		random:   rand.New(rand.NewPCG(1, 0)),
		placed:   make([]bool, len(p.trip.Activities)),
		absences: make([]int64, len(p.trip.Activities)),
	}
	path := p.roomiestPath()
	for _, arc := range path {
		sub := &p.trip.Subproblems[p.trip.Arcs[arc].Subproblem]
		g.tours = append(g.tours, tour{sub: sub, quota: p.quotaOf(sub), visits: p.trip.VisitLists[sub.VisitList]})
	}
	if !g.search(p.work.Spent() + steps) {
		return nil
	}
	found := &route.Route{Arcs: path}
	for k, t := range g.tours {
		stint := &route.Stint{Subproblem: p.trip.Arcs[path[k]].Subproblem}
		for _, v := range t.order {
			stint.Steps = append(stint.Steps, route.Step{Visit: t.visits[v]})
		}
		found.Stints = append(found.Stints, stint)
	}
	return found
}

// search reports whether all is placed before the work spent reaches some end.
func (g *guesser) search(end int64) bool {
	counter := g.problem.work
	saved := make([][]int32, len(g.tours))
	for counter.Charge() && counter.Spent() < end {
		for k, t := range g.tours {
			saved[k] = append(saved[k][:0], t.order...)
		}
		unmetBefore, absentBefore := g.shortfall()
		g.ruin()
		g.recreate()
		unmet, absent := g.shortfall()
		if unmet == 0 && absent == 0 {
			return true
		}
		if unmet > unmetBefore || unmet == unmetBefore && absent > absentBefore {
			g.restore(saved)
		}
		for _, activity := range g.missing() {
			g.absences[activity]++
		}
	}
	return false
}

func (g *guesser) missing() (activities []int32) {
	p := g.problem
	for member := range p.required.all {
		if !g.placed[p.tracked[member]] {
			activities = append(activities, p.tracked[member])
		}
	}
	return activities
}

// shortfall counts the daily rules that the tours do not meet, and adds up the absences of what is missing.
func (g *guesser) shortfall() (unmet int, absent int64) {
	for k := range g.tours {
		unmet += g.tours[k].unmet().Size()
	}
	for _, activity := range g.missing() {
		absent += 1 + g.absences[activity]
	}
	return unmet, absent
}

func (t *tour) counts() (counts compiled.Counts) {
	for _, v := range t.order {
		counts = counts.Plus(t.visits[v].Rules)
	}
	return counts
}

func (t *tour) unmet() compiled.RuleSet {
	if t.sub.PassingThrough && len(t.order) == 0 {
		return 0
	}
	return t.quota.Unmet(t.counts())
}

func (g *guesser) restore(saved [][]int32) {
	clear(g.placed)
	for k := range g.tours {
		t := &g.tours[k]
		t.order = append(t.order[:0], saved[k]...)
		for _, v := range t.order {
			g.placed[t.visits[v].Activity] = true
		}
	}
}

// ruin removes some visits at random.
func (g *guesser) ruin() {
	var busy []*tour
	for k := range g.tours {
		if len(g.tours[k].order) > 0 {
			busy = append(busy, &g.tours[k])
		}
	}
	for left := 1 + g.random.IntN(maxRemoved); left > 0 && len(busy) > 0; left-- {
		t := busy[g.random.IntN(len(busy))]
		if len(t.order) > 0 {
			at := g.random.IntN(len(t.order))
			g.placed[t.visits[t.order[at]].Activity] = false
			t.order = slices.Delete(t.order, at, at+1)
		}
	}
}

// recreate meets the daily rules and inserts what is required, each in an order that varies.
func (g *guesser) recreate() {
	rulesFirst := g.random.IntN(2) == 0
	if rulesFirst {
		g.meetRules()
	}
	missing := g.missing()
	g.random.Shuffle(len(missing), func(i, j int) { missing[i], missing[j] = missing[j], missing[i] })
	rank := [...][]int64{g.absences, g.problem.length}[g.random.IntN(2)]
	slices.SortStableFunc(missing, func(a, b int32) int { return cmp.Compare(rank[b], rank[a]) })
	for _, activity := range missing {
		g.insertCheapest(g.tours, func(v *compiled.Visit) bool { return v.Activity == activity })
	}
	g.meetRules()
}

func (g *guesser) meetRules() {
	for k := range g.tours {
		unmet := g.tours[k].unmet()
		for unmet != 0 && g.insertCheapest(g.tours[k:k+1], func(v *compiled.Visit) bool { return v.Rules&unmet != 0 }) {
			unmet = g.tours[k].unmet()
		}
	}
}

// insertCheapest puts the wanted visit in where it adds the shortest detour, and reports whether any fits.
func (g *guesser) insertCheapest(tours []tour, wanted func(*compiled.Visit) bool) bool {
	var best *tour
	var bestVisit int32
	bestPosition, shortest := 0, int64(infinity)
	for k := range tours {
		t := &tours[k]
		for v := range int32(len(t.visits)) {
			visit := &t.visits[v]
			if g.placed[visit.Activity] || !wanted(visit) || !t.quota.Allows(t.counts().Plus(visit.Rules)) {
				continue
			}
			for position := range len(t.order) + 1 {
				detour := g.detour(t, position, visit.Site)
				if detour < shortest && g.random.IntN(blink) != 0 && g.fitsWith(t, position, v) {
					best, bestVisit, bestPosition, shortest = t, v, position, detour
				}
			}
			g.problem.work.Add(workPerTimedVisit * 2 * (len(t.order) + 1))
		}
		g.problem.work.Add(len(t.visits))
	}
	if best == nil {
		return false
	}
	best.order = slices.Insert(best.order, bestPosition, bestVisit)
	g.placed[best.visits[bestVisit].Activity] = true
	return true
}

// detour is the riding time that a visit at a site adds.
func (g *guesser) detour(t *tour, position int, site int32) int64 {
	trip := g.problem.trip
	from, to := t.sub.From, t.sub.To
	if position > 0 {
		from = t.visits[t.order[position-1]].Site
	}
	if position < len(t.order) {
		to = t.visits[t.order[position]].Site
	}
	return trip.Fastest(from, site) + trip.Fastest(site, to) - trip.Fastest(from, to)
}

// fitsWith reports whether a tour keeps its times with one more visit.
func (g *guesser) fitsWith(t *tour, position int, added int32) bool {
	trip := g.problem.trip
	g.trial = slices.Insert(append(g.trial[:0], t.order...), position, added)
	g.problem.work.Add(workPerTimedVisit * len(g.trial))
	now, site := t.sub.Start, t.sub.From
	var lagEnds compiled.LagEnds
	for _, v := range g.trial {
		visit := &t.visits[v]
		start := trip.EarliestStart(visit, now+trip.Fastest(site, visit.Site), &lagEnds)
		if start > visit.LastStart {
			return false
		}
		now = start + visit.MinLength
		site = visit.Site
		trip.BeginLags(visit, now, &lagEnds)
	}
	return now+trip.Fastest(site, t.sub.To) <= t.sub.Deadline
}
