package trips

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// goal is what a search asks of a plan: the least objective, within limits, and with each activity as chosen.
type goal struct {
	objective int
	// limits has one for each measure, or never.
	limits  []int64
	choices []choice
}

// choice says whether an activity is in the plan.
type choice int8

const (
	maybe choice = iota
	must
	mustNot
)

// multipliers are what floats suggest as the price of a unit of each limit, and of a visit to each activity, in units
// of the objective.
type multipliers struct {
	limits, visits []float64
}

// prices untie the days. Every plan that meets the goal has
//
//	scale × objective  ≥  constant + the priced sums of its stints and anchors,
//
// since each limit's price is paid on its sum and refunded on its limit, and each activity's is paid on a visit and
// refunded once. A price is at least 0 unless the visit is certain, so a plan is never charged more than its refund.
// Poor multipliers give a weak bound, never a wrong one.
type prices struct {
	scale, constant int64
	measure         []int64
	// visit is the whole price of each activity, or never, and way that of each way.
	visit, way []int64
	// group is what a stint pays for counting toward each: at most 0.
	group []int64
	// stride is about what a step of a stint costs, or a unit of the objective if that is more.
	stride int64
	// hop[to*sites+from] is that of the cheapest way.
	hop []int64
}

// wholePrices are multipliers in units of 1/scale.
type wholePrices struct {
	scale          int64
	limits, visits []int64
}

// rounded takes the largest scale under which every priced sum stays near maxMagnitude. Multipliers that are too large
// for any scale are shrunk, and if one is no number, all are 0.
func (p *problem) rounded(m multipliers, objective int) wholePrices {
	size := func(k int) int64 { return p.all[k].most - p.all[k].least + 1 }
	visits := int64(p.longest + 1)
	own, added := float64(size(objective)), 0.0
	for k, price := range m.limits {
		added += math.Abs(price) * float64(size(k))
	}
	for _, price := range m.visits {
		added += math.Abs(price) * float64(visits)
	}
	w := wholePrices{scale: 1, limits: make([]int64, len(p.all)), visits: make([]int64, len(p.activities))}
	if math.IsNaN(added) || math.IsInf(added, 1) {
		return w
	}
	const finestBits = 30
	w.scale <<= max(0, min(finestBits, math.Ilogb(maxMagnitude/(own+added))))
	factor := min(float64(w.scale), maxMagnitude/added)
	for k, price := range m.limits {
		w.limits[k], _ = solver.Whole(math.Round(price*factor), maxMagnitude/size(k)+1)
	}
	for i, price := range m.visits {
		w.visits[i], _ = solver.Whole(math.Round(price*factor), maxMagnitude/visits+1)
	}
	return w
}

func (p *problem) pricesFor(g *goal, m multipliers) *prices {
	whole := p.rounded(m, g.objective)
	c := &prices{scale: whole.scale, measure: make([]int64, len(p.all)), visit: make([]int64, len(p.activities))}
	for k, limit := range g.limits {
		if limit < p.all[k].most {
			c.measure[k] = max(0, whole.limits[k])
			c.constant -= c.measure[k] * max(limit, p.all[k].least-1)
		}
	}
	c.measure[g.objective] += c.scale
	for _, k := range p.groups {
		c.group = append(c.group, -c.measure[k])
	}
	for i, chosen := range g.choices {
		price := whole.visits[i]
		if chosen != must {
			price = max(0, price)
		}
		if c.visit[i] = never; chosen != mustNot {
			c.visit[i], c.constant = price+c.of(p.activities[i].weights), c.constant-price
		}
	}
	c.way, c.hop = make([]int64, len(p.Ways)), slices.Repeat([]int64{never}, p.sites*p.sites)
	for from := range int32(p.sites) {
		for to := range int32(p.sites) {
			ways, at := p.Between(from, to), int(to)*p.sites+int(from)
			for w := ways.From; w < ways.To; w++ {
				c.way[w] = c.of(p.Ways[w].Weights)
				c.hop[at] = min(c.hop[at], c.way[w])
			}
		}
	}
	usual, _ := solver.Whole(meanSize(c.way)+meanSize(c.visit)/4, never)
	c.stride = max(c.scale, usual)
	return c
}

func (c *prices) ofGroups(groups groupSet) (price int64) {
	for g := range groups.all {
		price += c.group[g]
	}
	return price
}

func (c *prices) of(sums []int64) (price int64) {
	for k, sum := range sums {
		price += c.measure[k] * sum
	}
	return price
}

func meanSize(prices []int64) float64 {
	sum, count := 0.0, 1.0
	for _, price := range prices {
		if price != never {
			sum, count = sum+math.Abs(float64(price)), count+1
		}
	}
	return sum / count
}

// ceiling is the least priced total at which a plan's objective must be above most.
func (c *prices) ceiling(most int64) int64 { return most*c.scale - c.constant + 1 }
