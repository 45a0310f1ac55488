package search

import (
	"math"
	"slices"
)

// gauges keep the annealer's cart measured against the limits, and against the needs that have a measure.
type gauges struct {
	all []gauge
	// marks lists, for each product, what a unit does to the gauges.
	marks [][]mark
	// holders counts the units that have each distinct value.
	holders []int64
	// broken counts the gauges that are short of their least, and strain adds up by how many usual units.
	broken int
	strain float64
}

// gauge is a tally's present state.
type gauge struct {
	least, sum int64
	// units counts those of its group. It begins at 1 where there is no group, as such a tally always holds.
	units, firstUnits int64
	// usual is the mean size of a unit's amount.
	usual float64
}

// mark is what a unit adds to one gauge: to its group's units, and to its sum. If value is not absent, only the first
// unit with that value adds the amount.
type mark struct {
	gauge, value  int32
	units, amount int64
}

func newGauges(c *catalogue) gauges {
	g := gauges{marks: make([][]mark, len(c.mostUnits))}
	for _, t := range slices.Concat(c.tallies, c.measuredNeeds()) {
		g.add(t)
	}
	return g
}

// measuredNeeds gives the ends of their ranges as tallies. Those leave out that a unit serves one need only.
func (c *catalogue) measuredNeeds() (tallies []*tally) {
	for k := range c.task.Needs {
		need := &c.task.Needs[k]
		if need.Measure == "" {
			continue
		}
		wanted := quantityOf(need)
		atLeast, atMost := &tally{least: wanted.least}, &tally{least: -wanted.most}
		for p, needs := range c.serves {
			if slices.Contains(needs, k) {
				atLeast.shares = append(atLeast.shares, share{p, c.amount(k, p)})
			}
			if slices.Equal(needs, []int{k}) {
				atMost.shares = append(atMost.shares, share{p, -c.bulk(k, p)})
			}
		}
		if !need.Optional {
			tallies = append(tallies, atLeast)
		}
		if wanted.most != unlimited && !c.task.Extras {
			tallies = append(tallies, atMost)
		}
	}
	return tallies
}

func (g *gauges) add(t *tally) {
	index := int32(len(g.all))
	own := gauge{least: t.least, usual: 1}
	if t.group == nil {
		own.firstUnits = 1
	}
	for _, p := range t.group {
		g.marks[p] = append(g.marks[p], mark{gauge: index, value: absent, units: 1})
	}
	for _, s := range t.shares {
		g.marks[s.product] = append(g.marks[s.product], mark{gauge: index, value: absent, amount: s.amount})
		own.usual += math.Abs(float64(s.amount)) / float64(len(t.shares))
	}
	for _, products := range t.values {
		for _, p := range products {
			g.marks[p] = append(g.marks[p], mark{gauge: index, value: int32(len(g.holders)), amount: t.perValue()})
		}
		g.holders = append(g.holders, 0)
		own.usual = math.Abs(float64(t.perValue()))
	}
	g.all = append(g.all, own)
}

// reset measures an empty cart.
func (g *gauges) reset() {
	clear(g.holders)
	g.broken = 0
	g.strain = 0
	for i := range g.all {
		own := &g.all[i]
		own.sum = 0
		own.units = own.firstUnits
		g.count(own, 1)
	}
}

// count adds a gauge to broken and strain or, with a sign of -1, takes it out.
func (g *gauges) count(own *gauge, sign int) {
	if own.units > 0 && own.sum < own.least {
		g.broken += sign
		g.strain += float64(sign) * float64(own.least-own.sum) / own.usual
	}
}

// change adds some units of a product, or takes them out.
func (g *gauges) change(p int32, by int64) {
	for _, m := range g.marks[p] {
		times := by
		if m.value != absent {
			before := g.holders[m.value]
			g.holders[m.value] += by
			times = min(1, before+by) - min(1, before)
		}
		own := &g.all[m.gauge]
		g.count(own, -1)
		own.units += m.units * by
		own.sum += m.amount * times
		g.count(own, 1)
	}
}
