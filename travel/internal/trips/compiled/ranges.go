package compiled

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// MaxMagnitude bounds every sum and every reduced cost. A walk that repeats itself some hundred times stays under Infinity.
const MaxMagnitude = 1 << 49

// sumRange is the range of a sum, in floats so that it cannot overflow.
type sumRange struct {
	least, most float64
	largest     int64
}

// allow widens the range by a weight that a plan may hold up to so many times.
func (r *sumRange) allow(weight int64, times float64) { r.allowOneOf(weight, weight, times) }

// allowOneOf is for any weight between two.
func (r *sumRange) allowOneOf(lightest, heaviest int64, times float64) {
	r.least += times * float64(min(0, lightest))
	r.most += times * float64(max(0, heaviest))
	r.largest = max(r.largest, abs(lightest), abs(heaviest))
}

// whole gives the ends of the range. It is not ok if a sum in it, of some unit, could overflow.
func (r *sumRange) whole(unit int64) (least, most int64, ok bool) {
	size := r.most - r.least
	if size > MaxMagnitude || size*math.Abs(float64(unit)) > float64(model.MaxTotal.Number()) {
		return 0, 0, false
	}
	// Sums of whole numbers of one sign are exact as floats, at this size.
	least, _ = solver.Whole(r.least, MaxMagnitude)
	most, _ = solver.Whole(r.most, MaxMagnitude)
	return least, most, true
}

// findRanges finds the range of each measure, and refuses one that could overflow.
func (c *compiler) findRanges() error {
	t := c.trip
	ranges := make([]sumRange, len(t.Measures))
	for k := range ranges {
		ranges[k] = c.rangeOf(k)
	}
	c.allowTallies(ranges)
	c.weighIndicators(ranges)
	for k := range t.Measures {
		m := &t.Measures[k]
		least, most, fits := ranges[k].whole(m.unit)
		if !fits {
			return paths.ErrTooLarge
		}
		m.Least, m.Most = least, most
		m.Largest = max(1, ranges[k].largest)
	}
	return nil
}

// rangeOf leaves tallies and indicators out.
func (c *compiler) rangeOf(measure int) (r sumRange) {
	t := c.trip
	arcs := float64(t.MostArcs)
	for i := range t.Activities {
		a := &t.Activities[i]
		if !a.allowed {
			continue
		}
		heaviest := a.Weights[measure]
		for k := range a.Venues {
			heaviest = max(heaviest, t.Weight(&a.Venues[k], measure))
		}
		r.allowOneOf(a.Weights[measure], heaviest, 1)
		if measure == t.Penalty {
			for _, weight := range softWeights(c.task, a.stated) {
				r.allow(weight/t.Measures[measure].unit, 1)
			}
		}
	}
	var lightest, heaviest int64
	for i := range t.Anchors {
		if weights := t.Anchors[i].Weights; weights != nil {
			lightest = min(lightest, weights[measure])
			heaviest = max(heaviest, weights[measure])
		}
	}
	r.allowOneOf(lightest, heaviest, arcs)
	if measure < t.WayWidth {
		var heaviestWay int64
		for way := range t.Ways {
			heaviestWay = max(heaviestWay, t.Ways[way].Weights[measure])
		}
		r.allow(heaviestWay, c.mostWays())
	}
	if slices.Contains(t.Covers, measure) {
		r.allow(-1, arcs)
	}
	if measure == t.Finish {
		lastArrival := c.lastStart
		for way := range t.Ways {
			lastArrival = max(lastArrival, t.Ways[way].Arrival(c.lastStart))
		}
		r.allow(lastArrival, 1)
	}
	return r
}

// mostWays bounds the ways of a plan. Each activity and each anchor is reached by one, and by one more for each stop before it.
func (c *compiler) mostWays() float64 {
	t := c.trip
	goals := float64(len(t.Activities) + t.MostArcs)
	if !t.RidesGain {
		return (MaxStops + 1) * goals
	}
	// A row of stops comes back to one only if it has checked in, or a way has lowered a tally.
	const kindsOfStop = 6
	return (2*kindsOfStop + 1) * (goals + float64(t.MostArcs)*c.mostGainingWays())
}
