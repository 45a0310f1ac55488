package mip

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	wordBits = 64
	// maxOptions bounds the memory of the conflicts' bitsets to 2 MB.
	maxOptions = 4096
	// headroomBits are taken off the exact bound's scale, so that maxStages units at any one price cannot overflow.
	headroomBits = 10
	// maxUnitsFirstMagnitude leaves the objective the same room.
	maxUnitsFirstMagnitude = 1 << (sumBits - headroomBits)
)

// optionTable lists what forward checking chooses from: the free members of each group, cheapest first. A group's count
// is no variable here. It is the sum of its members, so its coefficients are added to each of theirs.
type optionTable struct {
	// options are numbered by their bits. Each group begins a new word.
	options []option
	groups  []optionGroup
	// all has every option's bit, and excluded the same number of words for each option. It is nil without conflicts.
	all, excluded []uint64
	// scale is that of the prices: they add up to at most scale × the objective.
	scale int64
	// point has the lower bounds, with each count at the sum of its members'.
	point []int64
	// inGroup marks the members and the counts.
	inGroup []bool

	// Scratch: by variable, its price, its cost and its option's number plus 1; by row, its multiplier.
	prices, costs []int64
	number        []int32
	multipliers   []int64
}

type option struct {
	v, count Var
	// width is how many units it can take, price is a unit's Lagrangian cost, and cost its part of the objective.
	width, price, cost int64
}

type optionGroup struct {
	firstWord, endWord int
	// It needs so many more units, and has room for so many.
	required, room int64
	// cost is the range of its options' costs.
	cost interval
	// degree is 1 more than the conflicts of its mean option.
	degree int64
	// cheapest is its first option that was alive at the last node.
	cheapest int
}

// firstIn is the group's cheapest option in a bitset, or -1.
func (g *optionGroup) firstIn(alive []uint64) int {
	for w := g.firstWord; w < g.endWord; w++ {
		if alive[w] != 0 {
			return w*wordBits + bits.TrailingZeros64(alive[w])
		}
	}
	return -1
}

// build makes the table for the domain's present bounds, and gives the empty cart. The bound may be nil.
// It is not ok if there are too many options or units.
func (t *optionTable) build(d *domain, vars *variables, bound *lagrangian) (start partial, ok bool) {
	t.point = append(t.point[:0], d.lo...)
	t.inGroup = zeroed(t.inGroup, len(d.lo))
	for _, g := range vars.groups {
		t.inGroup[g.count] = true
		t.point[g.count] = 0
		for _, v := range g.members {
			t.inGroup[v] = true
			t.point[g.count] += d.lo[v]
		}
	}
	start = t.priceVariables(d, vars, bound)

	t.options = t.options[:0]
	t.groups = t.groups[:0]
	t.all = t.all[:0]
	var required int64
	for i := range vars.groups {
		g := t.addGroup(d, &vars.groups[i])
		required += g.required
		if len(t.options) > maxOptions || required > maxStages {
			return start, false
		}
		start.objective.least += g.required * g.cost.least
		start.objective.most += g.required * g.cost.most
		if g.room > g.required {
			t.addOptionalGains(&start, &g)
		}
		if g.room > 0 {
			t.groups = append(t.groups, g)
		}
	}
	t.markConflicts(d, vars)
	return start, true
}

// priceVariables works out each variable's reduced cost, and what the point comes to with the free variables outside the
// groups at their best.
//
// Any multipliers of the right sign give a bound, so it may drop some. It drops those of the rows that hold a count,
// which the groups keep by themselves, and of the rows that can no longer break.
func (t *optionTable) priceVariables(d *domain, vars *variables, bound *lagrangian) (start partial) {
	t.multipliers = zeroed(t.multipliers, len(d.rows))
	t.scale = 1
	if bound != nil && bound.scale >= 1<<headroomBits {
		t.scale = bound.scale >> headroomBits
		for i, y := range bound.multipliers {
			if a := &d.activity[i]; a.least < d.rows[i].lo || a.most > d.rows[i].hi {
				t.multipliers[i] = y / (1 << headroomBits)
			}
		}
		for _, g := range vars.groups {
			for _, o := range d.columns[g.count] {
				t.multipliers[o.row] = 0
			}
		}
	}
	t.multipliers[d.objective] = 0

	t.costs = zeroed(t.costs, len(d.lo))
	t.prices = zeroed(t.prices, len(d.lo))
	objective := d.rows[d.objective].sum
	for _, term := range objective {
		t.costs[term.Var] = term.Coef
		t.prices[term.Var] = t.scale * term.Coef
	}
	value := objective.At(t.point)
	start = partial{t.scale * value, interval{value, value}}
	for i, y := range t.multipliers {
		if y == 0 {
			continue
		}
		r := &d.rows[i]
		side := r.lo
		if y < 0 {
			side = r.hi
		}
		start.price += y * (side - d.activity[i].atLower)
		for _, term := range r.sum {
			t.prices[term.Var] -= y * term.Coef
		}
		d.work += len(r.sum)
	}
	for _, v := range d.free {
		if !t.inGroup[v] {
			start.add(t.prices[v], t.costs[v], d.width(v))
		}
	}
	return start
}

// add allows for something that may be taken up to so many times.
func (p *partial) add(price, cost, width int64) {
	p.price += min(0, price) * width
	p.objective.least += min(0, cost) * width
	p.objective.most += max(0, cost) * width
}

func (t *optionTable) addGroup(d *domain, stated *group) optionGroup {
	first := len(t.options)
	for _, v := range stated.members {
		if d.isFree(v) {
			price, cost := t.prices[v]+t.prices[stated.count], t.costs[v]+t.costs[stated.count]
			t.options = append(t.options, option{v: v, count: stated.count, width: d.width(v), price: price, cost: cost})
		}
	}
	own := t.options[first:]
	slices.SortStableFunc(own, func(a, b option) int { return cmp.Compare(a.price, b.price) })

	held := t.point[stated.count]
	g := optionGroup{firstWord: len(t.all), required: max(0, d.lo[stated.count]-held), room: d.hi[stated.count] - held}
	for k, o := range own {
		if k%wordBits == 0 {
			t.all = append(t.all, 0)
		}
		t.all[len(t.all)-1] |= 1 << (k % wordBits)
		if k == 0 {
			g.cost = interval{o.cost, o.cost}
		}
		g.cost = interval{min(g.cost.least, o.cost), max(g.cost.most, o.cost)}
	}
	g.endWord = len(t.all)
	t.options = append(t.options, make([]option, g.endWord*wordBits-len(t.options))...)
	d.work += tabulateWork * len(stated.members)
	return g
}

func (t *optionTable) addOptionalGains(start *partial, g *optionGroup) {
	for _, o := range t.options[g.firstWord*wordBits : g.endWord*wordBits] {
		start.add(o.price, o.cost, min(o.width, g.room-g.required))
	}
}

// markConflicts fills excluded, and gives each group its degree.
func (t *optionTable) markConflicts(d *domain, vars *variables) {
	for i := range t.groups {
		t.groups[i].degree = 1
	}
	if vars.conflictCount == 0 {
		t.excluded = nil
		return
	}
	t.number = zeroed(t.number, len(d.lo))
	for o := range t.options {
		if t.options[o].width > 0 {
			t.number[t.options[o].v] = int32(o + 1)
		}
	}
	words := len(t.all)
	t.excluded = zeroed(t.excluded, len(t.options)*words)
	for i := range t.groups {
		g := &t.groups[i]
		var options, conflicts int64
		for o := g.firstWord * wordBits; o < g.endWord*wordBits && t.options[o].width > 0; o++ {
			options++
			for _, other := range vars.conflicts[t.options[o].v] {
				if bit := int(t.number[other]) - 1; bit >= 0 {
					t.excluded[o*words+bit/wordBits] |= 1 << (bit % wordBits)
					conflicts++
				}
			}
		}
		g.degree += conflicts / max(1, options)
		d.work += int(conflicts)
	}
}
