package mip

import "slices"

// occurrence is a variable's coefficient in a row.
type occurrence struct {
	row  int32
	coef int64
}

// change sets a variable's bounds or, on the trail, remembers them.
type change struct {
	v      Var
	lo, hi int64
}

// activity is the least and the most that a row's sum can be under the present bounds.
type activity struct {
	least, most int64
	// atLower is the sum with every variable at its lower bound.
	atLower   int64
	threshold threshold
}

// threshold says when a row is worth propagating. While the activity's most is at least this most, and its least at
// most this least, the row has more slack than its widest term had when it was last looked at, and narrows nothing.
type threshold struct {
	most, least int64
}

func thresholdOf(r *row, widest int64) threshold {
	return threshold{most: r.lo + widest, least: r.hi - widest}
}

func (a *activity) mayNarrow() bool {
	return a.most < a.threshold.most || a.least > a.threshold.least
}

// savedThreshold is what a row's threshold was before the trail was mark long.
type savedThreshold struct {
	row       int32
	mark      int
	threshold threshold
}

// domain holds the variables' bounds at the present node, and each row's activity under them. Every narrowing goes on
// a trail, from which it can be undone.
type domain struct {
	rows      []row
	columns   [][]occurrence
	conflicts [][]Var
	// objective is the row of the term being minimised. Its upper side is the cutoff, which is propagated as any side is.
	objective int32
	// hopelessCutoff is one less than the objective can be at all.
	hopelessCutoff int64

	lo, hi   []int64
	activity []activity
	// free lists the variables that are not fixed, in no order, and freeIndex says where each stands in it.
	free      []Var
	freeIndex []int32

	trail          []change
	thresholdTrail []savedThreshold

	// queue holds the rows to propagate, and queued marks them.
	queue  []int32
	queued []bool
	// dense has, for a row of longRow terms or more, the coefficient of every variable. It is made when first needed.
	dense   [][]int64
	longRow int
	// wide is wideTerms' scratch.
	wide Sum
	// work counts the terms visited.
	work int
}

func newDomain(vars *variables, rows []row, longRow int) *domain {
	limits := vars.limit
	n := len(limits)
	d := &domain{
		columns:   emptyColumns(n, rows),
		conflicts: vars.conflicts,
		lo:        make([]int64, n),
		hi:        slices.Clone(limits),
		free:      make([]Var, 0, n),
		freeIndex: make([]int32, n),
		longRow:   longRow,
	}
	for v, limit := range limits {
		if limit > 0 {
			d.addFree(Var(v))
		}
	}
	for _, r := range rows {
		d.addRow(r)
	}
	return d
}

// emptyColumns makes room for the rows' occurrences, in one allocation.
func emptyColumns(variables int, rows []row) [][]occurrence {
	const spare = 4 // in each column, for the objective and for lazy rows
	lengths := make([]int, variables)
	total := spare * variables
	for _, r := range rows {
		for _, term := range r.sum {
			lengths[term.Var]++
		}
		total += len(r.sum)
	}
	storage := make([]occurrence, total)
	columns := make([][]occurrence, variables)
	for v, length := range lengths {
		columns[v] = storage[: 0 : length+spare]
		storage = storage[length+spare:]
	}
	return columns
}

// addRow adds a row for good, and queues it.
func (d *domain) addRow(r row) int32 {
	i := int32(len(d.rows))
	a := activity{threshold: thresholdOf(&r, r.widest)}
	for _, term := range r.sum {
		d.columns[term.Var] = append(d.columns[term.Var], occurrence{i, term.Coef})
		atLower, atUpper := term.Coef*d.lo[term.Var], term.Coef*d.hi[term.Var]
		a.least += min(atLower, atUpper)
		a.most += max(atLower, atUpper)
		a.atLower += atLower
	}
	d.rows = append(d.rows, r)
	d.activity = append(d.activity, a)
	d.queued = append(d.queued, false)
	d.dense = append(d.dense, nil)
	d.enqueue(i)
	return i
}

// setObjective adds the objective's row, with a cutoff that rules nothing out.
func (d *domain) setObjective(r row) {
	d.objective = d.addRow(r)
	a := d.activity[d.objective]
	d.hopelessCutoff = a.least - 1
	d.lowerCutoff(a.most)
}

// cutoff is the most that the objective may be in a solution that is still wanted.
func (d *domain) cutoff() int64 { return d.rows[d.objective].hi }

// lowerCutoff moves the cutoff down for good, and with it the objective's thresholds, the saved ones too.
func (d *domain) lowerCutoff(cutoff int64) {
	fall := d.cutoff() - cutoff
	d.rows[d.objective].hi = cutoff
	d.activity[d.objective].threshold.least -= fall
	for i := range d.thresholdTrail {
		if saved := &d.thresholdTrail[i]; saved.row == d.objective {
			saved.threshold.least -= fall
		}
	}
}

func (d *domain) isFree(v Var) bool { return d.lo[v] < d.hi[v] }

// width is how far a variable can move.
func (d *domain) width(v Var) int64 { return d.hi[v] - d.lo[v] }

func (d *domain) addFree(v Var) {
	d.freeIndex[v] = int32(len(d.free))
	d.free = append(d.free, v)
}

func (d *domain) removeFree(v Var) {
	index, last := d.freeIndex[v], d.free[len(d.free)-1]
	d.free[index] = last
	d.freeIndex[last] = index
	d.free = d.free[:len(d.free)-1]
}

// restrict narrows a variable to lo..hi, and reports whether it has a value left. It queues the rows that may now narrow others.
func (d *domain) restrict(v Var, lo, hi int64) bool {
	lo = max(lo, d.lo[v])
	hi = min(hi, d.hi[v])
	if lo > hi {
		return false
	}
	if lo == d.lo[v] && hi == d.hi[v] {
		return true
	}
	leavesZero := d.lo[v] == 0 && lo > 0
	d.trail = append(d.trail, change{v, d.lo[v], d.hi[v]})
	d.set(change{v, lo, hi})
	for _, o := range d.columns[v] {
		if d.activity[o.row].mayNarrow() {
			d.enqueue(o.row)
		}
	}
	if leavesZero {
		for _, other := range d.conflicts[v] {
			if !d.restrict(other, 0, 0) {
				return false
			}
		}
	}
	return true
}

// assign restricts a variable to one value.
func (d *domain) assign(v Var, value int64) bool { return d.restrict(v, value, value) }

// apply makes some changes, and reports whether every variable has a value left.
func (d *domain) apply(changes []change) bool {
	for _, c := range changes {
		if !d.restrict(c.v, c.lo, c.hi) {
			return false
		}
	}
	return true
}

// set gives a variable its bounds, narrower or wider, and keeps the free list and the activities in step.
func (d *domain) set(c change) {
	loShift, hiShift := c.lo-d.lo[c.v], c.hi-d.hi[c.v]
	wasFree := d.isFree(c.v)
	switch {
	case wasFree && c.lo == c.hi:
		d.removeFree(c.v)
	case !wasFree && c.lo < c.hi:
		d.addFree(c.v)
	}
	d.lo[c.v] = c.lo
	d.hi[c.v] = c.hi
	for _, o := range d.columns[c.v] {
		a := &d.activity[o.row]
		leastShift, mostShift := o.coef*loShift, o.coef*hiShift
		a.atLower += leastShift
		if o.coef < 0 {
			leastShift, mostShift = mostShift, leastShift
		}
		a.least += leastShift
		a.most += mostShift
	}
	d.work += 2 * len(d.columns[c.v])
}

// mark names the present state, for undo and changesSince. It grows with each narrowing.
func (d *domain) mark() int { return len(d.trail) }

// undo returns to a mark.
func (d *domain) undo(mark int) {
	for len(d.trail) > mark {
		last := len(d.trail) - 1
		d.set(d.trail[last])
		d.trail = d.trail[:last]
	}
	for last := len(d.thresholdTrail) - 1; last >= 0 && d.thresholdTrail[last].mark > mark; last-- {
		saved := d.thresholdTrail[last]
		d.activity[saved.row].threshold = saved.threshold
		d.thresholdTrail = d.thresholdTrail[:last]
	}
	d.clearQueue()
}

// changesSince lists the present bounds of the variables that were narrowed after a mark.
func (d *domain) changesSince(mark int) []change {
	changes := make([]change, len(d.trail)-mark)
	for i, c := range d.trail[mark:] {
		changes[i] = change{c.v, d.lo[c.v], d.hi[c.v]}
	}
	return changes
}
