package mip

import (
	"cmp"
	"math"
	"slices"
)

// picker searches a node by plain enumeration, one unit of a group or one other variable at a time.
//
// The LP cannot see the last cents: it sits exactly on a threshold where no choice of whole units does, and branching
// on units hardly moves it. A pick costs a thousandth of an LP. Its one rule is that a row must still be able to
// hold, given the least and the most that the later picks can add. One more row holds the reduced costs within the
// room that the node's bound leaves, and so carries what the LP knew.
type picker struct {
	t      *tree
	levels []level
	// The rows that can still break, numbered anew. The first two are the objective and the reduced costs.
	lo, hi, sum []int64
	number      []int32
	// reduced holds each variable's reduced cost.
	reduced []int64
	point   []int64
	// picks counts down. Below 0 the enumeration is cut short, and proves nothing.
	picks int
	work  int
	// wasted is the work of the enumerations that closed no node.
	wasted int

	// Storage that the levels of one enumeration share.
	numbers []int64
	spans   []span
	options []Var
	slot    []int32
}

const (
	objectiveRow = iota
	reducedRow
)

// level is one pick.
type level struct {
	// options are the group's free members or, if single, the one variable whose value is picked.
	options []Var
	single  bool
	// A level that follows in its group takes no earlier option than the one before, as order means nothing.
	follows bool
	// optional allows no unit to be picked.
	optional bool
	spans    []span
	// coefs has a line of len(spans) for each option.
	coefs []int64
}

// span is a row that a level adds to.
type span struct {
	row int32
	// least and most are what the later levels can add. from and to are what this one may, at the moment.
	least, most, from, to int64
}

// pickUnits is for a node whose decisions are whole in the LP, so that only units are left to choose.
// It reports whether it has searched the whole node.
func (t *tree) pickUnits() bool {
	p := &t.picker
	if 2*p.wasted > t.allWork()+pickAllowance {
		return false
	}
	before, best := p.work, t.cutoff()
	// First keep the LP's decisions: the good solutions are there, and they make the whole node smaller.
	mark := len(t.trail)
	possible := true
	for _, f := range t.bounds.free {
		if t.program.rank[f.v] >= Minor {
			value := int64(math.Round(t.lp.point[f.v]))
			possible = possible && t.restrict(f.v, value, value)
		}
	}
	whole := possible && len(t.trail) == mark
	done := !possible || !t.propagate() || p.run(t)
	t.undo(mark)
	if done && !whole {
		t.enqueue(t.objective)
		done = !t.bounds.fix(t.domain, t.cutoff()) || !t.propagate() || p.run(t)
	}
	if !done && t.cutoff() == best {
		p.wasted += p.work - before
	}
	return done
}

var (
	pickAllowance = 2000 * workPerStep
	maxPicks      = 20000
	maxLevels     = 400
)

// run enumerates the present bounds, and reports whether it came to the end.
func (p *picker) run(t *tree) bool {
	p.t, p.picks = t, maxPicks
	if t.bounds.room(t.cutoff()) < 0 {
		return true
	}
	p.chooseRows()
	if !p.chooseLevels() {
		return false
	}
	p.point = append(p.point[:0], t.lo...)
	if p.measureLevels() {
		p.pick(0, 0)
	}
	p.work += 8 * (maxPicks - max(0, p.picks))
	return p.picks >= 0
}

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
	p.lo = append(p.lo[:0], -open, -open)
	p.hi = append(p.hi[:0], t.cutoff(), t.bounds.room(t.cutoff()))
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
		if int64(len(p.levels))+c.most > int64(maxLevels) {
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

// pick tries the options of level i, from first on if it follows in its group.
func (p *picker) pick(i, first int) {
	if i == len(p.levels) {
		p.finish()
		return
	}
	l := &p.levels[i]
	for k := range l.spans {
		s := &l.spans[k]
		s.from, s.to = p.lo[s.row]-p.sum[s.row]-s.most, p.hi[s.row]-p.sum[s.row]-s.least
	}
	if p.picks -= 1 + len(l.spans)/4; l.single {
		p.pickValue(i, l)
		return
	}
	if !l.follows {
		first = 0
	}
	if l.optional && !slices.ContainsFunc(l.spans, func(s span) bool { return s.from > 0 || s.to < 0 }) {
		p.pick(i+1, len(l.options))
	}
	width := len(l.spans)
options:
	for option := first; option < len(l.options) && p.picks >= 0; option++ {
		line, v := l.coefs[option*width:][:width], l.options[option]
		for k, coef := range line {
			if s := &l.spans[k]; coef < s.from || coef > s.to {
				continue options
			}
		}
		if p.point[v] < p.t.hi[v] {
			p.add(l, line, v, 1)
			p.pick(i+1, option)
			p.add(l, line, v, -1)
		}
	}
	p.picks -= (len(l.options) - first) / 4
}

// pickValue tries the values that the rows leave a single variable, from the end that the objective prefers.
func (p *picker) pickValue(i int, l *level) {
	v := l.options[0]
	lo, hi := int64(0), p.t.hi[v]-p.t.lo[v]
	for k, coef := range l.coefs {
		from, to := l.spans[k].from, l.spans[k].to
		if coef < 0 {
			coef, from, to = -coef, -to, -from
		}
		if to < coef*lo || from > coef*hi {
			return
		}
		if from > coef*lo {
			lo = (from + coef - 1) / coef
		}
		if to < coef*hi {
			hi = to / coef
		}
	}
	value, step := lo, int64(1)
	if l.coefs[objectiveRow] < 0 {
		value, step = hi, -1
	}
	for ; lo <= value && value <= hi && p.picks >= 0; value += step {
		p.add(l, l.coefs, v, value)
		worthIt := p.sum[objectiveRow]+l.spans[objectiveRow].least <= p.hi[objectiveRow]
		if worthIt {
			p.pick(i+1, 0)
		}
		if p.add(l, l.coefs, v, -value); !worthIt { // the cutoff has fallen, and the later values cost no less
			return
		}
	}
}

func (p *picker) add(l *level, line []int64, v Var, units int64) {
	p.point[v] += units
	for k, coef := range line {
		p.sum[l.spans[k].row] += coef * units
	}
}

// finish offers a full choice. If it is refused for a row that was only now separated, the tables are out of date.
func (p *picker) finish() {
	t := p.t
	if p.sum[objectiveRow] > p.hi[objectiveRow] {
		return
	}
	if !t.offer(p.point) {
		p.picks = -1
		return
	}
	p.hi[objectiveRow], p.hi[reducedRow] = t.cutoff(), t.bounds.room(t.cutoff())
}
