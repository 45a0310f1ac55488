package mip

import (
	"cmp"
	"slices"
)

// residual is what is left of the program once the units are known: its other free variables, counted from their lower
// bounds, and the rows that can still break. It is searched by propagation and bisection.
//
// Most carts fail in the first pass over the rows. So it keeps no trail and no activities, and copies its few bounds.
type residual struct {
	// vars are in the order of branching: highest rank first.
	vars []Var
	// width is each one's range, and prefersHigh is set unless raising it costs something.
	width       []int64
	prefersHigh []bool
	// prices are their Lagrangian costs.
	prices []int64
	// priced lists the rows that have a multiplier.
	priced []int32
	// isSmall is set if every row has room for maxStages units of any option.
	isSmall bool
	rows    []residualRow
	// terms backs those of the rows, and rowNumber maps the domain's rows to these.
	terms     []Term
	rowNumber []int32
	// entries has what a unit of each option adds to the rows. Those of option o end at entriesEnd[o].
	entries    []occurrence
	entriesEnd []int32

	// sums has each row's sum at the cart, with these variables at 0.
	sums []interval
	// ranges and live are stacks, with the variables' bounds and the rows that can still break at each depth.
	ranges []interval
	live   []int32
	work   int
	// outdated is set once the program has a lazy row that these lack.
	outdated bool
	point    []int64
}

// residualRow is lo ≤ its sum ≤ hi. The variables of its terms are indexes into vars.
type residualRow struct {
	terms        []Term
	base, lo, hi int64
	multiplier   int64
}

// maxPasses over the rows are enough for what usually follows. Stopping early is sound, as branching does the rest.
const maxPasses = 4

// The charges for propagating a row, and for each of its terms.
const rowWork, termWork = 6, 3

// build lays the residual out for the domain's present bounds.
func (r *residual) build(d *domain, vars *variables, t *optionTable) {
	r.vars = r.vars[:0]
	for v := range Var(len(d.lo)) {
		if d.isFree(v) && !t.inGroup[v] {
			r.vars = append(r.vars, v)
		}
	}
	slices.SortStableFunc(r.vars, func(a, b Var) int { return cmp.Compare(vars.rank[b], vars.rank[a]) })
	index := make([]Var, len(d.lo))
	r.width = r.width[:0]
	r.prefersHigh = r.prefersHigh[:0]
	r.prices = r.prices[:0]
	for i, v := range r.vars {
		index[v] = Var(i)
		r.width = append(r.width, d.width(v))
		r.prices = append(r.prices, t.prices[v])
		r.prefersHigh = append(r.prefersHigh, t.costs[v] <= 0)
	}

	r.selectRows(d, vars)
	r.terms = r.terms[:0]
	r.priced = r.priced[:0]
	r.isSmall = true
	for i, number := range r.rowNumber {
		if number == redundantRow {
			continue
		}
		stated, first := &d.rows[i], len(r.terms)
		for _, term := range stated.sum {
			if d.isFree(term.Var) && !t.inGroup[term.Var] {
				r.terms = append(r.terms, Term{index[term.Var], term.Coef})
			}
		}
		r.rows[number] = residualRow{terms: r.terms[first:], base: stated.sum.At(t.point), lo: stated.lo, hi: stated.hi}
		if i < len(t.multipliers) && t.multipliers[i] != 0 {
			r.rows[number].multiplier = t.multipliers[i]
			r.priced = append(r.priced, number)
		}
		r.isSmall = r.isSmall && stated.magnitude <= maxUnitsFirstMagnitude
		d.work += 2 * len(stated.sum)
	}
	r.listEntries(d, t)
}

// selectRows numbers those that can still break, with the objective last: it gains most from what the others narrow.
// A group's own row holds by itself.
func (r *residual) selectRows(d *domain, vars *variables) {
	r.rowNumber = zeroed(r.rowNumber, len(d.rows))
	for _, g := range vars.groups {
		for _, o := range d.columns[g.count] {
			if d.rows[o.row].definesGroup {
				r.rowNumber[o.row] = redundantRow
			}
		}
	}
	count := int32(0)
	for i := range d.rows {
		stated, a := &d.rows[i], &d.activity[i]
		if r.rowNumber[i] == redundantRow || int32(i) == d.objective || stated.lo <= a.least && a.most <= stated.hi {
			r.rowNumber[i] = redundantRow
			continue
		}
		r.rowNumber[i] = count
		count++
	}
	r.rowNumber[d.objective] = count
	r.rows = zeroed(r.rows, int(count)+1)
}

func (r *residual) listEntries(d *domain, t *optionTable) {
	r.entries = r.entries[:0]
	r.entriesEnd = r.entriesEnd[:0]
	for _, o := range t.options {
		if o.width > 0 {
			first := len(r.entries)
			for _, entry := range d.columns[o.v] {
				if number := r.rowNumber[entry.row]; number != redundantRow {
					r.entries = append(r.entries, occurrence{number, entry.coef})
				}
			}
			for _, entry := range d.columns[o.count] {
				if number := r.rowNumber[entry.row]; number != redundantRow {
					r.addToEntries(first, occurrence{number, entry.coef})
				}
			}
		}
		r.entriesEnd = append(r.entriesEnd, int32(len(r.entries)))
	}
	d.work += 2 * len(r.entries)
}

// cart is the units that a residual is searched for.
type cart struct {
	search *unitsFirst
	table  *optionTable
	chosen []int32
	// price is their Lagrangian bound.
	price int64
}

// addToEntries keeps one entry for each row, among those from the first on.
func (r *residual) addToEntries(first int, added occurrence) {
	for i := first; i < len(r.entries); i++ {
		if r.entries[i].row == added.row {
			r.entries[i].coef += added.coef
			return
		}
	}
	r.entries = append(r.entries, added)
}

func (r *residual) entriesOf(option int) []occurrence {
	first := int32(0)
	if option > 0 {
		first = r.entriesEnd[option-1]
	}
	return r.entries[first:r.entriesEnd[option]]
}

// start sets the sums to those of some units, with every variable free and every row live.
func (r *residual) start(chosen []int32, cutoff int64) {
	r.rows[len(r.rows)-1].hi = cutoff
	r.sums = r.sums[:0]
	r.live = r.live[:0]
	for i := range r.rows {
		r.sums = append(r.sums, interval{r.rows[i].base, r.rows[i].base})
		r.live = append(r.live, int32(i))
	}
	for _, o := range chosen {
		entries := r.entriesOf(int(o))
		for _, entry := range entries {
			r.sums[entry.row].least += entry.coef
			r.sums[entry.row].most += entry.coef
		}
		r.work += len(entries)
	}
	r.ranges = r.ranges[:0]
	for _, width := range r.width {
		r.ranges = append(r.ranges, interval{0, width})
	}
}

// search tries every solution with just the cart's units. It is false if a new lazy row has cut it short.
func (r *residual) search(c cart) (done bool) {
	r.start(c.chosen, c.search.cutoff())
	r.outdated = false
	r.branch(c, r.ranges, r.live)
	return !r.outdated
}

// penalty is what some ranges add to the Lagrangian bound: the prices of the variables that are kept from their best
// values, and each multiplier on the slack that its row must have.
func (r *residual) penalty(ranges []interval) (penalty int64) {
	for i, own := range ranges {
		price := r.prices[i]
		penalty += max(price*own.least, price*(own.most-r.width[i]))
	}
	for _, i := range r.priced {
		row := &r.rows[i]
		sum := r.reach(i, ranges)
		if row.multiplier > 0 {
			penalty += row.multiplier * max(0, sum.least-row.lo)
		} else {
			penalty += row.multiplier * min(0, sum.most-row.hi)
		}
	}
	r.work += len(ranges) + 6*len(r.priced)
	return penalty
}

// reach is the least and the most that a row can come to.
func (r *residual) reach(row int32, ranges []interval) interval {
	sum := r.sums[row]
	for _, term := range r.rows[row].terms {
		atLeast, atMost := term.Coef*ranges[term.Var].least, term.Coef*ranges[term.Var].most
		sum.least += min(atLeast, atMost)
		sum.most += max(atLeast, atMost)
	}
	return sum
}

// takeWork gives what has been done since the last call.
func (r *residual) takeWork() int {
	work := r.work
	r.work = 0
	return work
}

// branch searches some ranges of the variables. It may change them, and the list of rows.
func (r *residual) branch(c cart, ranges []interval, live []int32) {
	r.rows[len(r.rows)-1].hi = c.search.cutoff()
	live, possible := r.propagate(ranges, live)
	possible = possible && c.price+r.penalty(ranges) <= c.search.cutoff()*c.table.scale
	if !c.search.spend(r.takeWork()+len(ranges)) || !possible {
		return
	}
	i := slices.IndexFunc(ranges, func(own interval) bool { return own.least < own.most })
	if i < 0 {
		r.try(c, ranges)
		return
	}

	middle := ranges[i].least + (ranges[i].most-ranges[i].least)/2
	first, second := interval{ranges[i].least, middle}, interval{middle + 1, ranges[i].most}
	if r.prefersHigh[i] {
		first, second = second, first
	}
	rangesMark, liveMark := len(r.ranges), len(r.live)
	r.ranges = append(r.ranges, ranges...)
	r.live = append(r.live, live...)
	r.ranges[rangesMark+i] = first
	r.branch(c, r.ranges[rangesMark:], r.live[liveMark:])
	r.ranges = r.ranges[:rangesMark]
	r.live = r.live[:liveMark]
	if !r.outdated && !c.search.gaveUp {
		ranges[i] = second
		r.branch(c, ranges, live)
	}
}

// propagate narrows the ranges as domain.propagate does, and gives the rows that can still break.
func (r *residual) propagate(ranges []interval, live []int32) (left []int32, possible bool) {
	objective := int32(len(r.rows) - 1) // it stays, since the cutoff may fall
	for range maxPasses {
		narrowed := false
		left = live[:0]
		for _, i := range live {
			row := &r.rows[i]
			sum := r.reach(i, ranges)
			least, most := sum.least, sum.most
			r.work += rowWork + termWork*len(row.terms)
			if least > row.hi || most < row.lo {
				return nil, false
			}
			canBreak := least < row.lo || most > row.hi
			if canBreak && narrow(ranges, row.terms, row.hi-least, most-row.lo) {
				narrowed = true
			}
			if canBreak || i == objective {
				left = append(left, i)
			}
		}
		live = left
		if !narrowed {
			break
		}
	}
	return live, !slices.ContainsFunc(ranges, func(own interval) bool { return own.least > own.most })
}

// narrow holds each term within what its row can rise and fall, and reports whether that has changed a range.
func narrow(ranges []interval, terms []Term, slackUp, slackDown int64) (narrowed bool) {
	for _, term := range terms {
		own := &ranges[term.Var]
		size, rise, fall := term.Coef, slackUp, slackDown
		if size < 0 {
			size, rise, fall = -size, slackDown, slackUp
		}
		least, most := own.least, own.most
		span := size * (most - least)
		if span > rise {
			own.most = least + steps(rise, size)
			narrowed = true
		}
		if span > fall {
			own.least = most - steps(fall, size)
			narrowed = true
		}
	}
	return narrowed
}

// steps is slack ÷ size. Mostly that is 0, which takes no division.
func steps(slack, size int64) int64 {
	if slack < size {
		return 0
	}
	return slack / size
}

// try hands the incumbent the point that the cart and the fixed ranges make.
func (r *residual) try(c cart, ranges []interval) {
	r.point = append(r.point[:0], c.table.point...)
	for _, o := range c.chosen {
		r.point[c.table.options[o].v]++
		r.point[c.table.options[o].count]++
	}
	for i, v := range r.vars {
		r.point[v] += ranges[i].least
	}
	if !c.search.incumbent.try(r.point) {
		r.outdated = c.search.takeLazyRows()
	}
}
