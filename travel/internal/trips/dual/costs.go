// Package dual turns dual values into exact reduced costs.
//
// Only two things tie a trip's stints together: the limits on its measures, and that no activity is done twice.
// Lagrangian relaxation (Geoffrion, 1974) moves both into the objective, each at the price of its dual. Every plan that
// meets a goal then has
//
//	Scale × objective  ≥  Constant + the reduced costs of its stints and anchors,
//
// since a limit's dual is paid on the sum and refunded on the limit, and an activity's is paid on a visit and refunded
// once. A dual is at least 0 unless the visit is certain, so a plan is never charged more than its refund.
//
// That holds for any duals. They come from floats, but are rounded to whole numbers before anything is added up, so
// poor ones give a weak bound, and never a wrong one.
package dual

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

const infinity = compiled.Infinity

// Goal is what a node of the search asks of a plan: the least of one measure, within limits, and with some activities fixed.
type Goal struct {
	Objective int
	// Limits has one for each measure, which may be infinite, and Fixings one for each activity.
	Limits  []int64
	Fixings []Fixing
	// Indicators has a fixing for each of the trip's.
	Indicators []Fixing
}

// Fixing says whether an activity, or an indicator's value, is in the plan.
type Fixing int8

// An activity is free until the task or a branch fixes it.
const (
	Free Fixing = iota
	FixedIn
	FixedOut
)

// Values are the duals of a unit of each limit, and of a visit to each activity, in units of the objective.
type Values struct {
	Limits, Activities []float64
}

// Zero gives a 0 for each of a trip's duals.
func Zero(trip *compiled.Trip) Values {
	return Values{Limits: make([]float64, len(trip.Measures)), Activities: make([]float64, len(trip.Activities))}
}

// Costs are the reduced costs under some duals, in units of 1/Scale of the objective.
type Costs struct {
	Scale, Constant int64
	// Measure has the cost of a unit of each, and Way that of each way.
	Measure, Way []int64
	// Activity has the cost of a visit to each, apart from its venue's extra. It is infinite for one that is fixed out.
	Activity []int64
	// extra has the cost of each venue's, which is at least 0.
	extra []int64
	// Cover has what a stint pays for counting toward each: at most 0.
	Cover []int64
	// CheapestWay has the least cost between two sites, by compiled.Trip.SitePair.
	CheapestWay []int64
	// TypicalStep is about what a step of a stint costs, or a unit of the objective if that is more. Heuristic
	// thresholds are stated in it, so that they suit any scale.
	TypicalStep int64
	// penalty is the cost of a unit of that measure.
	penalty int64
}

// activityShareOfStep is how much less an activity's mean cost weighs in a typical step than a way's. A few activities
// with large duals would otherwise set it alone.
const activityShareOfStep = 4

// NewCosts rounds some duals, and works out the reduced costs under them.
func NewCosts(trip *compiled.Trip, goal *Goal, duals Values) *Costs {
	whole := round(trip, duals, goal.Objective)
	c := &Costs{Scale: whole.scale}
	c.priceMeasures(trip, goal, whole.limits)
	c.priceActivities(trip, goal, whole.activities)
	c.priceIndicators(trip, goal)
	c.priceWays(trip)
	typical, _ := solver.Whole(meanSize(c.Way)+meanSize(c.Activity)/activityShareOfStep, infinity)
	c.TypicalStep = max(c.Scale, typical)
	return c
}

func (c *Costs) priceMeasures(trip *compiled.Trip, goal *Goal, duals []int64) {
	c.Measure = make([]int64, len(trip.Measures))
	for k, limit := range goal.Limits {
		measure := &trip.Measures[k]
		if !measure.Binds(limit) {
			continue
		}
		c.Measure[k] = max(0, duals[k])
		// No plan keeps any limit under the least sum, so the highest of those serves, and cannot overflow.
		c.Constant -= c.Measure[k] * max(limit, measure.Least-1)
	}
	c.Measure[goal.Objective] += c.Scale
	if trip.Penalty != compiled.None {
		c.penalty = c.Measure[trip.Penalty]
	}
	for _, k := range trip.Covers {
		c.Cover = append(c.Cover, -c.Measure[k])
	}
}

func (c *Costs) priceActivities(trip *compiled.Trip, goal *Goal, duals []int64) {
	c.Activity = make([]int64, len(trip.Activities))
	for i, fixing := range goal.Fixings {
		if fixing == FixedOut {
			c.Activity[i] = infinity
			continue
		}
		dual := duals[i]
		if fixing == Free {
			dual = max(0, dual)
		}
		c.Activity[i] = dual + c.Of(trip.Activities[i].Weights)
		c.Constant -= dual
	}
	c.extra = make([]int64, len(trip.Venues))
	for i := range trip.Venues {
		c.extra[i] = c.Of(trip.Venues[i].Extra)
	}
}

// priceIndicators takes each that is free at its best, as nothing but the limits ties it to a plan.
func (c *Costs) priceIndicators(trip *compiled.Trip, goal *Goal) {
	for i, in := range trip.Indicators {
		cost := c.Measure[in.Own]*in.OwnWeight + c.Measure[in.Total]*in.Sign
		if fixing := goal.Indicators[i]; fixing == FixedIn || fixing == Free && cost < 0 {
			c.Constant += cost
		}
	}
}

func (c *Costs) priceWays(trip *compiled.Trip) {
	c.Way = make([]int64, len(trip.Ways))
	for way := range trip.Ways {
		c.Way[way] = c.Of(trip.Ways[way].Weights)
	}
	c.findCheapestWays(trip)
}

func (c *Costs) findCheapestWays(trip *compiled.Trip) {
	c.CheapestWay = slices.Repeat([]int64{infinity}, trip.Sites*trip.Sites)
	for from := range int32(trip.Sites) {
		for to := range int32(trip.Sites) {
			ways := trip.Between(from, to)
			pair := trip.SitePair(from, to)
			for way := ways.From; way < ways.To; way++ {
				c.CheapestWay[pair] = min(c.CheapestWay[pair], c.Way[way])
			}
		}
	}
}

// meanSize is that of the finite costs, and of one more 0, so that there is always one.
func meanSize(costs []int64) float64 {
	sum, count := 0.0, 1.0
	for _, cost := range costs {
		if cost != infinity {
			sum += math.Abs(float64(cost))
			count++
		}
	}
	return sum / count
}

// Of is the reduced cost of some sums.
func (c *Costs) Of(sums []int64) (cost int64) {
	for k, sum := range sums {
		cost += c.Measure[k] * sum
	}
	return cost
}

// OfCovers is the reduced cost of counting toward some covers.
func (c *Costs) OfCovers(covers compiled.CoverSet) (cost int64) {
	for cover := range covers.All {
		cost += c.Cover[cover]
	}
	return cost
}

// Cutoff is the least reduced cost at which a plan's objective must be above most.
func (c *Costs) Cutoff(most int64) int64 { return most*c.Scale - c.Constant + 1 }

// Bound is the least objective of a plan whose reduced cost is at least some amount.
func (c *Costs) Bound(cost int64) int64 { return solver.CeilDiv(cost+c.Constant, c.Scale) }

// OfVisit is the reduced cost of a visit whose activity is not fixed out, apart from its covers and tallies.
func (c *Costs) OfVisit(v *compiled.Visit) int64 {
	if v.IsStop() {
		return 0
	}
	return c.Activity[v.Activity] + c.extra[v.Venue] + c.penalty*v.Penalty
}
