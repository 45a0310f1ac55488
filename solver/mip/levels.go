package mip

import (
	"cmp"
	"math"
	"slices"
)

// maxLevels bounds the picks of one solution. A node with more units than that is left to the LP.
const maxLevels = 400

// chooseRows numbers the rows that can still break.
func (p *picker) chooseRows() {
	t := p.t
	p.reduced = append(p.reduced[:0], make([]int64, len(t.lo))...)
	var spent int64
	for _, f := range t.bounds.free {
		if p.reduced[f.v] = f.reduced; f.reduced > 0 {
			spent += f.reduced * (t.lo[f.v] - f.lo)
		} else {
			spent += f.reduced * (t.lo[f.v] - f.hi)
		}
	}
	p.lo = append(p.lo[:0], t.bounds.bound(), -open)
	p.hi = append(p.hi[:0], p.most, t.bounds.room(p.most))
	p.sum = append(p.sum[:0], t.activity[t.objective].atLow, spent)
	p.number = p.number[:0]
	for i := range t.rows {
		switch r, a := &t.rows[i], t.activity[i]; {
		case int32(i) == t.objective:
			p.number = append(p.number, objectiveRow)
		case r.lo <= a.least && a.most <= r.hi:
			p.number = append(p.number, -1)
		default:
			p.number = append(p.number, int32(len(p.sum)))
			p.lo, p.hi, p.sum = append(p.lo, r.lo), append(p.hi, r.hi), append(p.sum, a.atLow)
		}
	}
	p.work += len(t.lo) + 4*len(t.rows)
}

// chooseLevels orders the picks: the decisions that the objective or the LP's point rests on, the groups, and then
// what follows from those. It fails if they are too many.
func (p *picker) chooseLevels() bool {
	t := p.t
	p.levels, p.options = p.levels[:0], p.options[:0]
	placed := make([]bool, len(t.lo))
	addSingle := func(v Var) {
		p.options, placed[v] = append(p.options, v), true
		p.levels = append(p.levels, level{options: p.options[len(p.options)-1:], single: true})
	}
	for v, rank := range t.program.rank {
		if rank == Major && t.isFree(Var(v)) {
			addSingle(Var(v))
		}
	}
	type choice struct {
		options     []Var
		least, most int64
		settled     bool
	}
	var choices []choice
	for _, g := range t.program.groups {
		from, c := len(p.options), choice{least: t.lo[g.count], most: t.hi[g.count], settled: true}
		for _, v := range g.members {
			c.least, c.most, placed[v] = c.least-t.lo[v], c.most-t.lo[v], true
			if x := t.lp.point[v]; t.isFree(v) {
				p.options = append(p.options, v)
				c.settled = c.settled && math.Abs(x-math.Round(x)) < integral
			}
		}
		if c.options = p.options[from:]; len(c.options) > 0 {
			// The LP's own units come first, so the first solutions are near its point.
			slices.SortFunc(c.options, func(a, b Var) int {
				return cmp.Or(cmp.Compare(math.Round(4*t.lp.point[b]), math.Round(4*t.lp.point[a])), cmp.Compare(p.reduced[a], p.reduced[b]))
			})
			choices = append(choices, c)
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(len(a.options), len(b.options)) })
	for _, c := range choices {
		if int64(len(p.levels))+c.most > maxLevels {
			return false
		}
		for k := range c.most {
			p.levels = append(p.levels, level{options: c.options, follows: k > 0, optional: k >= c.least})
		}
	}
	for _, wanted := range []Rank{Unit, Minor, Derived} {
		for v, rank := range t.program.rank {
			if rank == wanted && !placed[v] && t.isFree(Var(v)) {
				addSingle(Var(v))
			}
		}
	}
	return len(p.levels) <= maxLevels
}

// measureLevels tabulates each level, last first, and reports whether every row can hold.
func (p *picker) measureLevels() bool {
	t := p.t
	least, most := make([]int64, len(p.sum)), make([]int64, len(p.sum))
	p.slot = append(p.slot[:0], make([]int32, len(p.sum))...)
	p.spans, p.numbers = p.spans[:0], p.numbers[:0]
	for i := len(p.levels) - 1; i >= 0; i-- {
		l := &p.levels[i]
		p.tabulate(l)
		width := len(l.spans)
		for k := range l.spans {
			s := &l.spans[k]
			s.least, s.most = least[s.row], most[s.row]
			low, high := l.coefs[k], l.coefs[k]
			for at := k + width; at < len(l.coefs); at += width {
				low, high = min(low, l.coefs[at]), max(high, l.coefs[at])
			}
			if v := l.options[0]; l.single {
				low, high = low*(t.hi[v]-t.lo[v]), high*(t.hi[v]-t.lo[v])
			}
			if l.single || l.optional {
				low, high = min(low, 0), max(high, 0)
			}
			// No term exceeds maxMagnitude, and clamping there only widens what is allowed.
			least[s.row], most[s.row] = max(s.least+low, -2*maxMagnitude), min(s.most+high, 2*maxMagnitude)
		}
		p.work += 3 * len(l.coefs)
	}
	for r, sum := range p.sum {
		if sum+most[r] < p.lo[r] || sum+least[r] > p.hi[r] {
			return false
		}
	}
	return true
}

// tabulate lists the rows that a level's options occur in, with their coefficients.
func (p *picker) tabulate(l *level) {
	from := len(p.spans)
	p.spans = append(p.spans, span{row: objectiveRow}, span{row: reducedRow})
	for _, v := range l.options {
		for _, o := range p.t.columns[v] {
			if r := p.number[o.row]; r > reducedRow && p.slot[r] == 0 {
				p.slot[r], p.spans = int32(len(p.spans)-from), append(p.spans, span{row: r})
			}
		}
	}
	l.spans = p.spans[from:]
	from = len(p.numbers)
	p.numbers = append(p.numbers, make([]int64, len(l.spans)*len(l.options))...)
	l.coefs = p.numbers[from:]
	for k, v := range l.options {
		line := l.coefs[k*len(l.spans):]
		line[reducedRow] = p.reduced[v]
		for _, o := range p.t.columns[v] {
			if r := p.number[o.row]; r >= 0 {
				line[p.slot[r]] = o.coef
			}
		}
	}
	for _, s := range l.spans {
		p.slot[s.row] = 0
	}
}

// fewValues is the widest range of a variable whose values are listed one by one.
const fewValues = 8

// maxSums bounds a list of sums.
const maxSums = 4000

// listSums lists what the last levels can add to the objective. It lies between the node's bound and the cutoff,
// often a few cents apart, so one look-up rules out thousands of choices that the least and the most would allow.
// The lists ignore every other row, so they hold each true sum, and more.
func (p *picker) listSums() {
	p.sums = append(p.sums[:0], 0)
	later, rest := p.sums, span{}
	for i := len(p.levels) - 1; i >= 0; i-- {
		l := &p.levels[i]
		var shifts []int64
		if v, coef := l.options[0], l.coefs[objectiveRow]; !l.single {
			for option := range l.options {
				shifts = append(shifts, l.coefs[option*len(l.spans)+objectiveRow])
			}
		} else if values := p.t.hi[v] - p.t.lo[v]; coef == 0 || values > fewValues {
			rest.least, rest.most = rest.least+min(0, coef*values), rest.most+max(0, coef*values)
			continue
		} else {
			for value := range values {
				shifts = append(shifts, coef*(value+1))
			}
		}
		if len(later)*len(shifts) > maxSums {
			return
		}
		from := len(p.sums)
		if l.optional || l.single {
			p.sums = append(p.sums, later...)
		}
		for _, shift := range shifts {
			p.merged = mergeShifted(p.merged[:0], p.sums[from:], later, shift)
			p.sums = append(p.sums[:from], p.merged...)
			p.work += 3 * len(p.merged)
		}
		later = p.sums[from:]
		l.sums, l.rest = later, rest
	}
}

// mergeShifted appends the union of two sorted lists, with shift added to the second.
func mergeShifted(out, a, b []int64, shift int64) []int64 {
	for _, v := range b {
		for v += shift; len(a) > 0 && a[0] <= v; a = a[1:] {
			if a[0] < v {
				out = append(out, a[0])
			}
		}
		out = append(out, v)
	}
	return append(out, a...)
}
