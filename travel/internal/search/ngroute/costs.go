package ngroute

import (
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// costs is the Lagrangian cost of a plan or a walk:
//
//	scale × guide + Σ activities: multiplier × (visits − 1) + Σ limits: multiplier × (sum − limit)
//
// For a true plan, each product is at most 0. It does an activity at most once and keeps the limits, and no multiplier
// is negative but a required activity's, whose visits are exactly 1.
//
// An arc of a walk is a path and then an activity. Three scalings keep the numbers whole, and alike in size:
//
//	from                to                    by            why
//	the guide's value   units                 ÷ unit        times are fine, and would leave the scale no room
//	units               cost                  × scale       whole multipliers can then act as fractions
//	a limit's float     its whole multiplier  ÷ largestArc  the float is a cost for each arc, as an activity's is
//
// Say the guide is the time, all lengths are multiples of 5 minutes, and scale is 1000. Then 20 minutes are 4 units,
// and cost 4000. If one arc can spend 30 of a budget, a float of 600 makes each 1 that is spent cost 20.
type costs struct {
	problem *day.Problem
	// guide is the measure to be bounded, or day.ByTime. A cost of scale stands for unit of it, which is 1 for a sum.
	guide       int
	scale, unit int64

	activityMultipliers []int64
	limits              []relaxedLimit
	// perPenalty is the cost of a weight of 1 in the term penalty.
	perPenalty int64
}

// relaxedLimit is a limit on a sum, moved into the cost.
type relaxedLimit struct {
	measure           int
	limit, multiplier int64
	// largestArc bounds what one arc adds to the sum.
	largestArc int64
	// countsPaths is set if any path adds to the sum.
	countsPaths bool
}

// A walk has at most maxLabels arcs, and each costs at most a few times maxMultiplier, so no cost can overflow.
const (
	maxMultiplier = 1 << 36
	// maxGuideCost is the most that the guide adds in one arc. It leaves the multipliers room to outweigh that.
	maxGuideCost = maxMultiplier / 16
	// maxArcsToDeadline keeps the deadline in range when it is scaled too.
	maxArcsToDeadline = 1 << 20
)

// init reports false if the problem's numbers are too large.
func (c *costs) init(p *day.Problem, goal *day.Goal) bool {
	*c = costs{problem: p, guide: goal.Guide, unit: 1, activityMultipliers: make([]int64, len(p.Activities))}
	if c.guide == day.ByTime {
		c.unit = timeUnit(p)
	}
	largest := c.largestArc(c.guide)
	if largest > maxGuideCost {
		return false
	}
	if c.guide == day.ByTime && p.Deadline/c.unit/largest > maxArcsToDeadline {
		return false
	}
	c.scale = maxGuideCost / largest
	if c.guideIsPenalty() {
		c.perPenalty = c.scale
	}

	// A limit beyond twice what a plan's arcs can add is left out: it hardly binds, and its product could overflow.
	mostArcs := int64(2 * (len(p.Activities) + 1))
	for m, limit := range goal.Limits {
		if m == c.guide || m == p.FinishTerm || limit == day.Never {
			continue
		}
		largestArc := c.largestArc(m)
		if max(limit, -limit)/largestArc <= mostArcs {
			c.limits = append(c.limits, relaxedLimit{measure: m, limit: limit, largestArc: largestArc, countsPaths: p.Measures[m].LargestOfPath > 0})
		}
	}
	return true
}

func (c *costs) guideIsPenalty() bool {
	return c.guide != day.ByTime && c.guide == c.problem.PenaltyTerm
}

// timeUnit is the coarsest that divides the start and every length, so that the scale has room.
func timeUnit(p *day.Problem) int64 {
	unit := p.StartTime
	for i := range p.Activities {
		unit = solver.GCD(unit, p.Activities[i].Duration)
	}
	paths := p.Paths()
	for i := range paths {
		unit = solver.GCD(paths[i].Time, unit)
	}
	return max(1, unit)
}

func (c *costs) activityWeight(m int, activity *day.Activity, place *day.Place) int64 {
	if m == day.ByTime {
		return activity.Duration / c.unit
	}
	return place.Weights[m]
}

func (c *costs) pathWeight(m int, path *day.Path) int64 {
	if m == day.ByTime {
		return path.Time / c.unit
	}
	return path.Weights[m]
}

// largestArc bounds the size of a path's and an activity's weight together. It is at least 1.
func (c *costs) largestArc(m int) int64 {
	var ofActivity, ofPath int64
	for i := range c.problem.Activities {
		activity := &c.problem.Activities[i]
		for k := range activity.Places {
			weight := c.activityWeight(m, activity, &activity.Places[k])
			ofActivity = max(ofActivity, weight, -weight)
			if m != day.ByTime && m == c.problem.PenaltyTerm {
				for _, timing := range activity.Timings {
					ofActivity = max(ofActivity, weight+timing.Weight, -weight-timing.Weight)
				}
			}
		}
	}
	if m == day.ByTime {
		ofPath = c.problem.LongestPath / c.unit
	} else {
		ofPath = c.problem.Measures[m].LargestOfPath
	}
	return ofActivity + ofPath + 1
}

func (c *costs) ofPath(path *day.Path) int64 {
	cost := c.scale * c.pathWeight(c.guide, path)
	for _, limit := range c.limits {
		cost += limit.multiplier * path.Weights[limit.measure]
	}
	return cost
}

// ofActivity is the cost of a node's, at its place.
func (c *costs) ofActivity(n *node) int64 {
	activity := &c.problem.Activities[n.activity]
	cost := c.scale*c.activityWeight(c.guide, activity, n.place) + c.activityMultipliers[n.activity]
	for _, limit := range c.limits {
		cost += limit.multiplier * n.place.Weights[limit.measure]
	}
	return cost
}

// ofTiming is what a timing adds to the cost of its activity.
func (c *costs) ofTiming(timing *day.Timing) int64 { return c.perPenalty * timing.Weight }

// ofPartialPlan is the cost so far, with each limit's constant. The activities that are done add no multiplier, as
// their visits are exactly 1.
func (c *costs) ofPartialPlan(now int64, sums []int64) int64 {
	var cost int64
	if c.guide == day.ByTime {
		cost = now / c.unit * c.scale
	} else {
		cost = sums[c.guide] * c.scale
	}
	for _, limit := range c.limits {
		cost += limit.multiplier * (sums[limit.measure] - limit.limit)
	}
	return cost
}

// ofEmptyPlan is ofPartialPlan at the start.
func (c *costs) ofEmptyPlan() (cost int64) {
	if c.guide == day.ByTime {
		cost = c.problem.StartTime / c.unit * c.scale
	}
	for _, limit := range c.limits {
		cost -= limit.multiplier * limit.limit
	}
	return cost
}

// The volume algorithm sees the multipliers as one vector of floats: first the activities', and then the limits'.

// firstMultipliers reproduces the cheap bound. A required activity adds the least that it can, and where activities gain,
// none gains faster than some rate, as in the dual of a knapsack. A walk then has no cause to repeat the best ones.
// Timings are left out of that: each gains what it saves, and the walk is a best choice among the soft times.
func (c *costs) firstMultipliers(least Least, goal *day.Goal) []float64 {
	p := c.problem
	rate := c.firstRate(goal)
	vector := make([]float64, len(c.activityMultipliers)+len(c.limits))
	for i := range p.Activities {
		added := least.Added[i]
		if c.guideIsPenalty() {
			added -= p.Activities[i].Timings[0].Weight
		}
		vector[i] = -(float64(added/c.unit) + rate*float64(least.Time[i])) * float64(c.scale)
		if !p.Required.Has(int32(i)) {
			vector[i] = max(0, vector[i])
		}
	}
	return vector
}

// firstRate guesses what a unit of time is worth, from what the incumbent gains in the day.
func (c *costs) firstRate(goal *day.Goal) float64 {
	const dayPerBusyTime = 1.5 // a plan also waits, and rides further than the least
	if goal.Incumbent == nil || c.guide == day.ByTime || c.guideIsPenalty() {
		return 0
	}
	gain := max(0, -goal.Target())
	return dayPerBusyTime * float64(gain) / float64(max(1, goal.Deadline-c.problem.StartTime))
}

// freeInSign marks the multipliers that may be negative: those of the required activities.
func (c *costs) freeInSign() []bool {
	free := make([]bool, len(c.activityMultipliers)+len(c.limits))
	for i := range c.problem.Required.All {
		free[i] = true
	}
	return free
}

// largestMultiplier keeps what all the limits add to one arc within maxMultiplier.
func (c *costs) largestMultiplier() int64 { return maxMultiplier / int64(1+len(c.limits)) }

// setMultipliers rounds a vector to whole numbers. Whatever the floats are, these have the sizes and the signs that
// the bound needs: solver.Whole gives 0 for any that is out of range.
func (c *costs) setMultipliers(vector []float64) {
	for i := range c.activityMultipliers {
		multiplier, _ := solver.Whole(vector[i], maxMultiplier)
		if !c.problem.Required.Has(int32(i)) {
			multiplier = max(0, multiplier)
		}
		c.activityMultipliers[i] = multiplier
	}
	for k, entry := range vector[len(c.activityMultipliers):] {
		perLargestArc, _ := solver.Whole(entry, c.largestMultiplier())
		c.limits[k].multiplier = max(0, perLargestArc) / c.limits[k].largestArc
		if c.limits[k].measure == c.problem.PenaltyTerm {
			c.perPenalty = c.limits[k].multiplier
		}
	}
}
