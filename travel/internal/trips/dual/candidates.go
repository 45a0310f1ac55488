package dual

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// Candidates are the visits of one subproblem that are left after reduced-cost fixing. Each List overwrites the last.
type Candidates struct {
	Costs      *Costs
	Subproblem *compiled.Subproblem
	Quota      *compiled.Quota
	// Visits has those to each activity next to each other, and then the stops. VisitCost has the reduced cost of each.
	Visits    []compiled.Visit
	VisitCost []int64
	// OmittedBound bounds the reduced cost of the stints that the cutoff has left out.
	OmittedBound int64

	trip *compiled.Trip
	work *work.Counter
	// shares is scratch for boundOthers: what each activity that counts toward a rule costs it.
	shares [model.MaxDailyRules][]int64
}

// NewCandidates makes an empty list.
func NewCandidates(trip *compiled.Trip, counter *work.Counter) *Candidates {
	return &Candidates{trip: trip, work: counter}
}

const (
	workPerVisit = 8
	// Visits are left out only if one in so many is. Leaving out fewer would save little, and would keep the
	// completion bound from holding for the whole subproblem.
	worthOmitting = 3
)

// List leaves out the visits that a subproblem has no time for, or that only a stint of cutoff or more could hold.
func (c *Candidates) List(costs *Costs, sub *compiled.Subproblem, cutoff int64) {
	c.Costs = costs
	c.Subproblem = sub
	c.Quota = &c.trip.Quotas[sub.Quota]
	c.OmittedBound = infinity
	c.Visits = c.Visits[:0]
	offered := c.trip.VisitLists[sub.VisitList]
	for i := range offered {
		if costs.Activity[offered[i].Activity] != infinity {
			c.addIfFits(&offered[i])
		}
	}
	c.work.Add(workPerVisit * len(offered))
	c.omitDear(cutoff)
	stops := c.trip.Stops(sub)
	for i := range stops {
		c.addIfFits(&stops[i])
	}
	c.priceVisits()
}

// Under gives the same visits under costs that differ only in their ways. The next List overwrites those too.
func (c *Candidates) Under(costs *Costs) *Candidates {
	other := *c
	other.Costs = costs
	return &other
}

// StopsGain reports whether some way from a stop to a stop costs less than 0. No table can be built then.
func (c *Candidates) StopsGain() bool {
	first := slices.IndexFunc(c.Visits, func(v compiled.Visit) bool { return v.IsStop() })
	if first < 0 {
		return false
	}
	for _, from := range c.Visits[first:] {
		for _, to := range c.Visits[first:] {
			if c.Costs.CheapestWay[c.trip.SitePair(from.Site, to.Site)] < 0 {
				return true
			}
		}
	}
	return false
}

func (c *Candidates) priceVisits() {
	c.VisitCost = c.VisitCost[:0]
	for i := range c.Visits {
		c.VisitCost = append(c.VisitCost, c.Costs.OfVisit(&c.Visits[i]))
	}
}

func (c *Candidates) addIfFits(offered *compiled.Visit) {
	visit, fits := offered.Within(c.Subproblem.Start, c.Subproblem.Deadline)
	if fits && c.Quota.Allows(compiled.Counts{}.Plus(visit.Rules)) {
		c.Visits = append(c.Visits, visit)
	}
}

// omitDear rests on this: a stint that holds a visit pays for it, and for enough others to meet the quota.
func (c *Candidates) omitDear(cutoff int64) {
	others, canMeetQuota := c.boundOthers()
	if !canMeetQuota {
		c.Visits = c.Visits[:0]
		return
	}
	leastWith := func(visit *compiled.Visit) int64 {
		return max(0, c.Costs.Activity[visit.Activity]) + others.beside(visit.Rules)
	}
	dear, cheapestDear := 0, int64(infinity)
	for i := range c.Visits {
		if least := leastWith(&c.Visits[i]); least >= cutoff {
			dear++
			cheapestDear = min(cheapestDear, least)
		}
	}
	if worthOmitting*dear >= len(c.Visits) {
		c.OmittedBound = cheapestDear
		c.Visits = slices.DeleteFunc(c.Visits, func(visit compiled.Visit) bool { return leastWith(&visit) >= cutoff })
	}
}

// othersBound bounds what the activities of a stint cost: every negative cost, and for each rule the cheapest
// activities that could meet it. One that counts toward several rules pays each a share, so none is charged twice.
type othersBound struct {
	total int64
	// dearest has the highest share that each rule has been charged.
	dearest [model.MaxDailyRules]int64
}

// beside is the bound on the others, where one visit counts toward some rules. At best it saves each its dearest.
func (b *othersBound) beside(rules compiled.RuleSet) int64 {
	cost := b.total
	for rule := range rules.All {
		cost -= b.dearest[rule]
	}
	return cost
}

// boundOthers is not ok if some rule has too few activities.
func (c *Candidates) boundOthers() (bound othersBound, ok bool) {
	var mostMinutes int64
	bound.total, mostMinutes = c.listShares()
	for rule := range c.trip.Task.Daily {
		shares := c.shares[rule]
		needed := c.visitsNeeded(rule, mostMinutes)
		if needed > int64(len(shares)) {
			return bound, false
		}
		slices.Sort(shares)
		for _, share := range shares[:needed] {
			bound.total += share
			bound.dearest[rule] = share
		}
	}
	return bound, true
}

// listShares also adds up the negative costs, and finds the most that one visit, with its two rides, adds to the minutes rule.
func (c *Candidates) listShares() (negative, mostMinutes int64) {
	trip := c.trip
	for rule := range trip.Task.Daily {
		c.shares[rule] = c.shares[rule][:0]
	}
	var covers compiled.CoverSet
	for i := 0; i < len(c.Visits); {
		activity := c.Visits[i].Activity
		var rules compiled.RuleSet
		for ; i < len(c.Visits) && c.Visits[i].Activity == activity; i++ {
			visit := &c.Visits[i]
			rules |= visit.Rules
			if visit.Rules.Has(trip.MinutesRule) {
				mostMinutes = max(mostMinutes, visit.MaxLength+2*trip.MostRideMinutesAt[visit.Site])
			}
		}
		cost := c.Costs.Activity[activity]
		negative += min(0, cost)
		covers |= trip.Activities[activity].Covers
		for rule := range rules.All {
			c.shares[rule] = append(c.shares[rule], max(0, cost)/int64(rules.Size()))
		}
	}
	return negative + c.Costs.OfCovers(covers), mostMinutes
}

// visitsNeeded is the fewest that can meet a rule, if none adds more than some minutes.
func (c *Candidates) visitsNeeded(rule int, mostMinutes int64) int64 {
	byCount := int64(c.Quota.Least[rule])
	switch {
	case rule != c.trip.MinutesRule:
		return byCount
	case c.Quota.HasCarryOver:
		return 0
	case c.Quota.Minutes == infinity:
		return byCount
	}
	byMinutes := (c.Quota.Minutes-1)/max(1, mostMinutes) + 1
	if !c.Quota.CountCanMeet(rule) {
		return byMinutes
	}
	return min(byCount, byMinutes)
}

// IndexesIn finds each visit among other candidates, under the same costs, of a subproblem that relaxes this one's.
// It appends their indexes, and is not ok if one is missing.
func (c *Candidates) IndexesIn(wider *Candidates, indexes []int32) (_ []int32, ok bool) {
	next := 0
	for i := range c.Visits {
		own := &c.Visits[i]
		if own.IsStop() { // the stops come last, and in any order
			next = 0
		}
		for next < len(wider.Visits) && !wider.Visits[next].Relaxes(own) {
			next++
		}
		if next == len(wider.Visits) {
			return indexes, false
		}
		indexes = append(indexes, int32(next))
	}
	c.work.Add(workPerVisit * len(wider.Visits))
	return indexes, true
}
