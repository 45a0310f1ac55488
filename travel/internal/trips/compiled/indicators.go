package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Indicator is 1 for a plan that has some value of a distinct limit, and otherwise 0. It is a variable of its own, which a
// measure with the limit 0 ties to the things that have the value:
//
//	under a min:  indicator − things ≤ 0            under a max:  things − most × indicator ≤ 0
//
// Those allow an indicator that is worse for its limit than the true one, which gains a plan nothing.
type Indicator struct {
	// Own is that measure, and OwnWeight what the indicator adds to it.
	Own       int
	OwnWeight int64
	// Total is the measure that counts the values, and Sign what the indicator adds to that.
	Total int
	Sign  int64
}

// AddIndicators completes the sums of a whole plan's stints and anchors.
func (t *Trip) AddIndicators(sums []int64) {
	for _, in := range t.Indicators {
		if sums[in.Own] != 0 {
			sums[in.Own] += in.OwnWeight
			sums[in.Total] += in.Sign
		}
	}
}

// addValues gives each value of a side's activities, nights or tickets an indicator that adds to a measure.
func (c *compiler) addValues(s *side, day, total int) {
	for value := range int32(len(s.values.values)) {
		if c.isKept(s, value, day) {
			continue
		}
		count := sumOfShares(s, day, func(own share) int64 { return oneIf(slices.Contains(own.values, value)) })
		for i := range c.trip.Venues {
			if v := &c.trip.Venues[i]; count.atVenue(v) != 0 {
				v.Indicators = append(v.Indicators, len(c.trip.Indicators))
			}
		}
		if s.Limit.Of == model.Activities && s.sign < 0 && len(c.trip.Covers) < maxCovers {
			c.addIndicator(s, c.addCover(count, 0), total)
		} else {
			c.addIndicator(s, c.addMeasure("", count, s.Sense, 0), total)
		}
	}
}

func (c *compiler) addIndicator(s *side, own, total int) {
	c.trip.Indicators = append(c.trip.Indicators, Indicator{Own: own, Total: total, Sign: s.sign})
}

// weighIndicators sets each one's OwnWeight, given the ranges of the measures without them, and widens those.
func (c *compiler) weighIndicators(ranges []sumRange) {
	for i := range c.trip.Indicators {
		in := &c.trip.Indicators[i]
		in.OwnWeight = 1
		if in.Sign > 0 {
			_, most, _ := ranges[in.Own].whole(1) // it counts things, so it fits
			in.OwnWeight = -most
		}
		ranges[in.Own].allow(in.OwnWeight, 1)
		ranges[in.Total].allow(in.Sign, 1)
	}
}
