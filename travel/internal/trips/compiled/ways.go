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

// findWays keeps the ways that no other dominates in time and in every sum: waiting is free, so the better one serves as
// well. Where rides count toward the minutes rule, a longer one can be of use, and all are kept.
func (c *compiler) findWays() error {
	t := c.trip
	ridesCount := t.MinutesRule != None && c.task.Daily[t.MinutesRule].WithRides
	rules := paths.Rules{
		Width:  t.Cost + 1, // legs add nothing to the measures after the cost
		Weigh:  t.weighLeg,
		Admits: func(*paths.Path) bool { return true },
		Dominates: func(a, b *paths.Path) bool {
			return !ridesCount && a.Time <= b.Time && NoneAbove(a.Weights, b.Weights)
		},
	}
	table, err := paths.Find(c.task, c.places, rules, c.meter)
	if err != nil || c.meter.Stopped() {
		return err
	}
	t.table = table
	t.Ways = table.Paths
	c.summarizeWays(ridesCount)
	return nil
}

func (t *Trip) weighLeg(leg *model.Leg, _ string, length model.Duration, weights []int64) bool {
	for k := range weights {
		weights[k] = 0
		if m := &t.Measures[k]; m.sum.definition.CountsLegs() {
			weights[k] = m.sum.ofLeg(t.Task, leg, length) / m.unit
		}
	}
	return true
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
				minutes := int64(t.table.Legs(way)[0].Minutes.Value.Min)
				t.RideMinutes[way] = minutes
				t.mostRideMinutes[pair] = max(t.mostRideMinutes[pair], minutes)
				t.MostRideMinutesAt[from] = max(t.MostRideMinutesAt[from], minutes)
				t.MostRideMinutesAt[to] = max(t.MostRideMinutesAt[to], minutes)
			}
		}
	}
}
