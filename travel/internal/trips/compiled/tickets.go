package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// passage is all that the stints before and after a ticket's anchor know of it.
type passage struct {
	day, nextDay            int
	site, nextSite          int32
	splitsDay, followsSplit bool
	// The arrivals are the one that the commitment allows for, and the latest.
	departure, arrival, lastArrival model.Time
	before, after                   model.Duration
}

func (c *compiler) passageOf(a *Anchor) passage {
	run := &a.Ticket.Run
	return passage{
		day: a.day, nextDay: a.NextDay, site: a.site, nextSite: a.nextSite, splitsDay: a.splitsDay, followsSplit: a.followsSplit,
		departure: run.Departure, arrival: run.Arrival(c.task.Commitment), lastArrival: run.Arrival(model.Robust),
		before: run.Before, after: run.After,
	}
}

// rivalsPerStep is how many anchors are compared with one in a step of the meter.
const rivalsPerStep = 16

// dropDominatedTickets leaves out each anchor for which another with the same passage does as well, such as a dearer
// class. The same stints fit both, and no path holds both. Of equals, the first is kept.
func (c *compiler) dropDominatedTickets() {
	if c.options.KeepsTies {
		return
	}
	anchors := c.trip.Anchors
	fronts := map[passage][]int{}
	isKept := slices.Repeat([]bool{true}, len(anchors))
	for i := range anchors {
		own := &anchors[i]
		if own.Ticket == nil {
			continue
		}
		key := c.passageOf(own)
		front := fronts[key]
		if !c.meter.Spend(len(front) / rivalsPerStep) {
			return
		}
		if slices.ContainsFunc(front, func(other int) bool { return c.addsNoMore(&anchors[other], own) }) {
			isKept[i] = false
			continue
		}
		for _, other := range front {
			isKept[other] = !c.addsNoMore(own, &anchors[other])
		}
		fronts[key] = append(slices.DeleteFunc(front, func(other int) bool { return !isKept[other] }), i)
	}
	c.trip.Anchors = anchors[:0]
	for i := range anchors {
		if isKept[i] {
			c.trip.Anchors = append(c.trip.Anchors, anchors[i])
		}
	}
}

// addsNoMore compares all that an anchor adds to: the measures, in each of which less is better, and the trackers.
func (c *compiler) addsNoMore(a, b *Anchor) bool {
	return NoneAbove(a.Weights, b.Weights) && !slices.ContainsFunc(c.trackers, func(t *tracker) bool {
		return !a.reading().shareOf(t.side).isNoWorse(b.reading().shareOf(t.side))
	})
}
