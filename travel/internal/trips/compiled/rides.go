package compiled

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// ride is a leg that is taken from one of its ends.
type ride struct {
	leg    *model.Leg
	isBack bool
}

func (s *side) isOfRides() bool { return s.Limit.Of == model.Rides }

// readRides asks the limits about each ride, if any is about those.
func (c *compiler) readRides() {
	if !slices.ContainsFunc(c.sides, (*side).isOfRides) {
		return
	}
	c.rides = make(map[ride]*reading, 2*len(c.task.Legs))
	read := func(r ride, from string) {
		if shares, allowed := c.sharesOf(c.atlas.Ride(r.leg, from)); allowed {
			c.rides[r] = &reading{shares: shares}
		}
	}
	for i := 0; i < len(c.task.Legs) && c.meter.Spend(1); i++ {
		leg := &c.task.Legs[i]
		if leg.Minutes.Unknown {
			continue
		}
		read(ride{leg: leg}, leg.From)
		if leg.BothWays {
			read(ride{leg: leg, isBack: true}, leg.To)
		}
	}
}

// ride is nil for one that no plan may hold, and for all unless a limit is about rides.
func (c *compiler) ride(leg *model.Leg, from string) *reading {
	return c.rides[ride{leg: leg, isBack: from != leg.From}]
}

// longestStint is the time that bounds the rides of any stint, but for the way to the end of a trip without end.by.
func (c *compiler) longestStint() int64 {
	longest := c.task.Days.Span(1).Close
	if by := c.task.End.By; by != nil {
		longest = max(longest, *by)
	}
	return int64(longest)
}

// resource is something that rides use up, with the most that a stint has of it.
type resource struct {
	most   float64
	usedBy func(ride) int64
}

// resources lists time, money and each sum of rides that has a max.
func (c *compiler) resources() []resource {
	resources := []resource{{float64(c.longestStint()), func(r ride) int64 {
		length, _ := r.leg.Minutes.Value.Under(c.task.Commitment)
		return int64(length)
	}}}
	if budget := c.task.Budget.Max; budget != nil {
		resources = append(resources, resource{float64(max(0, *budget)), func(r ride) int64 { return int64(r.leg.Cost) }})
	}
	for _, s := range c.sides {
		if s.isOfRides() && s.Bound != nil && s.sign > 0 {
			most := max(0, s.bounds[wholeTrip], s.bounds[c.firstDay()], s.bounds[c.anyDay()])
			resources = append(resources, resource{float64(most), func(r ride) int64 { return c.rides[r].shareOf(s).amount }})
		}
	}
	return resources
}

// mostGain bounds what the rides of one stint take off a side's sum, in its unit, but for a last way that outlasts the day.
//
// Those that use a resource gain at most at the best rate that any has for it. The others are free, and none of them that
// gains is taken twice without an activity or a ride of the first sort between: the objective would be unbounded.
func (c *compiler) mostGain(s *side) float64 {
	resources := c.resources()
	bestRate := make([]float64, len(resources))
	mostRides := make([]float64, len(resources))
	var free int64
	for r, read := range c.rides {
		gain := -read.shareOf(s).amount / s.unit
		k := slices.IndexFunc(resources, func(used resource) bool { return used.usedBy(r) > 0 })
		if k == None {
			free = min(free+gain, Infinity)
			continue
		}
		times := resources[k].most / float64(resources[k].usedBy(r))
		bestRate[k] = max(bestRate[k], times*float64(gain))
		mostRides[k] = max(mostRides[k], times)
	}
	most := float64(free) * float64(len(c.trip.Activities)+1)
	for k := range resources {
		most += bestRate[k] + float64(free)*mostRides[k]
	}
	return most
}

// closeTallies gives each maximized sum of rides a Least that no stint passes.
func (c *compiler) closeTallies() error {
	// The floats are far nearer than this to the true bound.
	const margin = 1.001
	t := c.trip
	for _, s := range c.sides {
		if s.firstTally == None || t.Tallies[s.firstTally].Least != -Infinity {
			continue
		}
		var bestWay int64
		for _, amounts := range t.WayAmounts {
			if k := slices.IndexFunc(amounts, func(a Amount) bool { return a.Tally == s.firstTally }); k != None {
				bestWay = max(bestWay, -amounts[k].Size)
			}
		}
		most, fits := solver.Whole(math.Ceil(margin*c.mostGain(s)), MaxMagnitude)
		if !fits {
			return paths.ErrTooLarge
		}
		t.Tallies[s.firstTally].Least = -most - bestWay
	}
	return nil
}

// mostGainingWays bounds how often the ways of a stint can lower a tally.
func (c *compiler) mostGainingWays() (ways float64) {
	t := c.trip
	leastGain := slices.Repeat([]int64{Infinity}, len(t.Tallies))
	for _, amounts := range t.WayAmounts {
		for _, a := range amounts {
			if a.Size < 0 {
				leastGain[a.Tally] = min(leastGain[a.Tally], -a.Size)
			}
		}
	}
	for k, tally := range t.Tallies {
		ways += float64(solver.CeilDiv(-tally.Least, leastGain[k]))
	}
	return ways
}
