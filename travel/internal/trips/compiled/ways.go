package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// Between gives the range of Ways that lead from one site to another.
func (t *Trip) Between(from, to int32) paths.Span { return t.table.Between(from, to) }

// Rides writes a way as steps of a plan.
func (t *Trip) Rides(way int32, from string, start model.Time) []model.Step {
	return t.table.Rides(way, from, start)
}

// SitePair is the index of two sites in a table of all pairs. Those with one destination are next to each other.
func (t *Trip) SitePair(from, to int32) int { return int(to)*t.Sites + int(from) }

// Fastest is the least time from one site to another, or Infinity.
func (t *Trip) Fastest(from, to int32) int64 { return t.fastest[t.SitePair(from, to)] }

// FastestInto has the least time into a site from each.
func (t *Trip) FastestInto(site int32) []int64 { return t.fastest[t.SitePair(0, site):][:t.Sites] }

// MostRideMinutes is the most that a way from one site to another adds to the minutes rule.
func (t *Trip) MostRideMinutes(from, to int32) int64 { return t.mostRideMinutes[t.SitePair(from, to)] }

// IsOnePlace reports whether a subproblem's city has just one site, and no leg.
func (t *Trip) IsOnePlace(sub *Subproblem) bool { return t.isOnePlace[sub.city] }

// findLonePlaces comes before findWays, which numbers the places that are no sites.
func (c *compiler) findLonePlaces() {
	sites := make([]int, max(1, len(c.task.Cities)))
	for place := range c.places {
		sites[c.atlas.City(place)]++
	}
	for _, count := range sites {
		c.trip.isOnePlace = append(c.trip.isOnePlace, count == 1)
	}
	for i := range c.task.Legs {
		c.trip.isOnePlace[c.atlas.City(c.task.Legs[i].From)] = false
	}
}

// findWays keeps the ways that no other dominates in time and in every sum: waiting is free, so the better one serves as
// well. Where rides count toward the minutes rule, a longer one can be of use, and all are kept.
func (c *compiler) findWays() error {
	t := c.trip
	ridesCount := t.MinutesRule != None && c.task.Daily[t.MinutesRule].WithRides
	rules := paths.Rules{
		Width:  t.WayWidth,
		Weigh:  t.weighLeg,
		Admits: func(*paths.Path) bool { return true },
		Dominates: func(a, b *paths.Path) bool {
			return !ridesCount && a.Time <= b.Time && NoneAbove(a.Weights, b.Weights)
		},
	}
	if c.rides != nil {
		rules = c.rulesUnderLimits(ridesCount)
	}
	if rules.Width*len(c.task.Legs) > maxWeights {
		return errTooManyValues
	}
	table, err := paths.Find(c.task, c.places, rules, c.meter)
	if err != nil || c.meter.Stopped() {
		return err
	}
	t.table = table
	t.Ways = table.Paths
	c.summarizeWays(ridesCount)
	if c.rides == nil {
		return nil
	}
	c.splitWeights()
	return c.closeTallies()
}

func (t *Trip) weighLeg(leg *model.Leg, from string, length model.Duration, weights []int64) bool {
	for k := range weights {
		weights[k] = 0
		if m := &t.Measures[k]; m.sum.ofRide != nil {
			weights[k] = m.sum.ofRide(leg, from, length) / m.unit
		}
	}
	return true
}

// rulesUnderLimits is for a task that limits its rides. A way's weights are then those of the measures, those of the
// tallies, and last the time that it takes of a day. A circle can gain, so ways are kept to what a plan has room for.
func (c *compiler) rulesUnderLimits(ridesCount bool) paths.Rules {
	t := c.trip
	measures, timeOfDay := t.WayWidth, t.WayWidth+len(t.Tallies)
	longestStint := c.longestStint()
	return paths.Rules{
		Width:    timeOfDay + 1,
		Directed: true,
		Weigh: func(leg *model.Leg, from string, length model.Duration, weights []int64) bool {
			clear(weights)
			t.weighLeg(leg, from, length, weights[:measures])
			mayOutlastDay := c.task.End.By == nil && c.atlas.City(from) == c.atlas.City(c.task.End.At)
			if !mayOutlastDay {
				weights[timeOfDay] = int64(length)
			}
			return c.tallyRide(c.ride(leg, from), weights[measures:timeOfDay])
		},
		Admits: func(way *paths.Path) bool {
			return way.Weights[timeOfDay] <= longestStint && c.hasRoomFor(way.Weights[:measures], way.Weights[measures:timeOfDay])
		},
		Dominates: func(a, b *paths.Path) bool {
			// Staying is always kept: some stints may not ride, and one that need not set out is over sooner.
			if ridesCount || b.Stays() || a.Time > b.Time || !NoneAbove(a.Weights[:measures], b.Weights[:measures]) {
				return false
			}
			for k, tally := range t.Tallies {
				if tally.clamp(a.Weights[measures+k]) > tally.clamp(b.Weights[measures+k]) {
					return false
				}
			}
			return true
		},
	}
}

// tallyRide reports whether a plan may hold the ride.
func (c *compiler) tallyRide(ride *reading, tallies []int64) bool {
	for _, s := range c.sides {
		if s.firstTally == None {
			continue
		}
		for _, a := range s.appendAmounts(nil, ride.shareOf(s)) {
			tallies[a.Tally] = a.Size
		}
	}
	return ride != nil
}

// hasRoomFor is false of a way that is over the budget, or over a max on a sum of rides. Nothing takes anything off those.
func (c *compiler) hasRoomFor(weights, tallies []int64) bool {
	t := c.trip
	for k, weight := range weights {
		if weight > t.Measures[k].Limit {
			return false
		}
	}
	return !slices.ContainsFunc(c.sides, func(s *side) bool {
		isDailyMax := s.isOfRides() && s.isPerDay() && s.rises && s.Limit.Distinct == ""
		return isDailyMax && tallies[s.firstTally] >= t.Tallies[s.firstTally].Most
	})
}

// splitWeights leaves each way those of the measures, and lists what it adds to the tallies.
func (c *compiler) splitWeights() {
	t := c.trip
	t.WayAmounts = make([][]Amount, len(t.Ways))
	for way := range t.Ways {
		weights := t.Ways[way].Weights
		t.Ways[way].Weights = weights[:t.WayWidth]
		for k, tally := range t.Tallies {
			if size := tally.clamp(weights[t.WayWidth+k]); size != 0 {
				t.WayAmounts[way] = append(t.WayAmounts[way], Amount{Tally: int32(k), Size: size})
				t.Tallies[k].IsRideGain = size < 0
				t.RidesGain = t.RidesGain || size < 0
			}
		}
	}
}

// summarizeWays fills the tables by pair of sites.
func (c *compiler) summarizeWays(ridesCount bool) {
	t := c.trip
	t.fastest = slices.Repeat([]int64{Infinity}, t.Sites*t.Sites)
	t.RideMinutes = make([]int64, len(t.Ways))
	t.mostRideMinutes = make([]int64, t.Sites*t.Sites)
	t.MostRideMinutesAt = make([]int64, t.Sites)
	for from := range int32(t.Sites) {
		for to := range int32(t.Sites) {
			ways := t.Between(from, to)
			pair := t.SitePair(from, to)
			for way := ways.From; way < ways.To; way++ {
				t.fastest[pair] = min(t.fastest[pair], t.Ways[way].Time)
				if !ridesCount || t.Ways[way].Stays() {
					continue
				}
				// The way has just one leg, as validation refuses with_rides beside transfers.
				minutes := int64(t.table.Legs(way)[0].DailyMinutes())
				t.RideMinutes[way] = minutes
				t.mostRideMinutes[pair] = max(t.mostRideMinutes[pair], minutes)
				t.MostRideMinutesAt[from] = max(t.MostRideMinutesAt[from], minutes)
				t.MostRideMinutesAt[to] = max(t.MostRideMinutesAt[to], minutes)
			}
		}
	}
}
