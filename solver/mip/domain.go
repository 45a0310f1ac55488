package mip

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

// activity is what a row's sum can be under the present bounds, and what it is with every variable at its least.
type activity struct {
	least, most, atLow int64
}

// domain holds the variables' bounds at the present node, and narrows them by what the rows imply.
type domain struct {
	rows     []row
	columns  [][]occurrence
	lo, hi   []int64
	activity []activity
	trail    []change
	queue    []int32
	queued   []bool
	// work counts the terms visited.
	work int
}

func newDomain(p *Program) *domain {
	n := len(p.hi)
	d := &domain{columns: make([][]occurrence, n), lo: make([]int64, n), hi: append([]int64(nil), p.hi...)}
	const spare = 4 // for the objective and for separated rows
	lengths, total := make([]int, n), spare*n
	for _, r := range p.rows {
		for _, t := range r.sum {
			lengths[t.Var]++
		}
		total += len(r.sum)
	}
	all := make([]occurrence, total)
	for v, length := range lengths {
		d.columns[v], all = all[:0:length+spare], all[length+spare:]
	}
	for _, r := range p.rows {
		d.addRow(r)
	}
	return d
}

func (d *domain) addRow(r row) int32 {
	i := int32(len(d.rows))
	var a activity
	for _, t := range r.sum {
		d.columns[t.Var] = append(d.columns[t.Var], occurrence{i, t.Coef})
		low, high := t.Coef*d.lo[t.Var], t.Coef*d.hi[t.Var]
		a = activity{a.least + min(low, high), a.most + max(low, high), a.atLow + low}
	}
	d.rows, d.activity, d.queued = append(d.rows, r), append(d.activity, a), append(d.queued, false)
	d.enqueue(i)
	return i
}

func (d *domain) enqueue(i int32) {
	if !d.queued[i] {
		d.queued[i], d.queue = true, append(d.queue, i)
	}
}

func (d *domain) isFree(v Var) bool { return d.lo[v] < d.hi[v] }

// restrict narrows a variable to lo..hi, and reports whether it has a value left.
func (d *domain) restrict(v Var, lo, hi int64) bool {
	lo, hi = max(lo, d.lo[v]), min(hi, d.hi[v])
	if lo > hi {
		return false
	}
	if lo > d.lo[v] || hi < d.hi[v] {
		d.trail = append(d.trail, change{v, d.lo[v], d.hi[v]})
		d.set(change{v, lo, hi})
		for _, o := range d.columns[v] {
			if r, a := &d.rows[o.row], &d.activity[o.row]; min(r.hi-a.least, a.most-r.lo) < r.widest {
				d.enqueue(o.row)
			}
		}
	}
	return true
}

func (d *domain) set(c change) {
	byLo, byHi := c.lo-d.lo[c.v], c.hi-d.hi[c.v]
	d.lo[c.v], d.hi[c.v] = c.lo, c.hi
	for _, o := range d.columns[c.v] {
		a, low, high := &d.activity[o.row], o.coef*byLo, o.coef*byHi
		a.atLow += low
		if o.coef < 0 {
			low, high = high, low
		}
		a.least += low
		a.most += high
	}
	d.work += 2 * len(d.columns[c.v])
}

// undo returns to the time when the trail was mark long.
func (d *domain) undo(mark int) {
	for len(d.trail) > mark {
		last := len(d.trail) - 1
		d.set(d.trail[last])
		d.trail = d.trail[:last]
	}
	d.clearQueue()
}

func (d *domain) clearQueue() {
	for _, i := range d.queue {
		d.queued[i] = false
	}
	d.queue = d.queue[:0]
}

// changesSince lists the present bounds of the variables that were narrowed after mark.
func (d *domain) changesSince(mark int) []change {
	changes := make([]change, len(d.trail)-mark)
	for i, c := range d.trail[mark:] {
		changes[i] = change{c.v, d.lo[c.v], d.hi[c.v]}
	}
	return changes
}

// propagate narrows bounds until nothing follows, and reports whether every row can still hold.
// A term can move from its best end by no more than the room that the row has when all are at theirs.
func (d *domain) propagate() bool {
	defer d.clearQueue()
	// Two rows can wear a wide range down one unit at a time. Past the budget, rows are only tested.
	budget := 8*len(d.rows) + 64
	for k := 0; k < len(d.queue); k++ {
		i := d.queue[k]
		d.queued[i] = false
		r, a := &d.rows[i], &d.activity[i]
		up, down := r.hi-a.least, a.most-r.lo
		if up < 0 || down < 0 || r.lo > r.hi {
			return false
		}
		room := min(up, down)
		if room >= r.widest || k > budget {
			continue
		}
		d.work += len(r.sum)
		for _, t := range r.sum {
			lo, hi, size := d.lo[t.Var], d.hi[t.Var], max(t.Coef, -t.Coef)
			if size*(hi-lo) <= room {
				continue
			}
			rise, fall := up, down
			if t.Coef < 0 {
				rise, fall = down, up
			}
			if !d.restrict(t.Var, hi-min(hi-lo, fall/size), lo+min(hi-lo, rise/size)) {
				return false
			}
		}
	}
	return true
}
