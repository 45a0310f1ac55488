package mip

// Bound propagation on linear rows, by their activities (Savelsbergh, 1994). A row's slack is the room that it has with
// every term at its best end, and no term can move from that end by more. It is all in integers.
//
// Stopping early is always sound: it leaves values that no solution has, and takes none away.

const (
	// Two rows can wear a wide range down one unit at a time. So after visitsPerRow for each row, and extraVisits for
	// small programs, rows are only tested.
	visitsPerRow = 8
	extraVisits  = 64
	// A long row is only tested once the propagation has cost longRowPasses over the free variables.
	longRowPasses = 30
	// A row gets a dense copy only if it holds one in denseShare of the variables, which bounds the memory of the copies.
	denseShare = 8
)

func (d *domain) enqueue(i int32) {
	if !d.queued[i] {
		d.queued[i] = true
		d.queue = append(d.queue, i)
	}
}

func (d *domain) clearQueue() {
	for _, i := range d.queue {
		d.queued[i] = false
	}
	d.queue = d.queue[:0]
}

// propagateCutoff is propagate, for when the cutoff may have fallen.
func (d *domain) propagateCutoff() bool {
	d.enqueue(d.objective)
	return d.propagate()
}

// propagate narrows bounds until nothing follows, and reports whether every row can still hold.
func (d *domain) propagate() bool {
	defer d.clearQueue()
	maxVisits := visitsPerRow*len(d.rows) + extraVisits
	workBefore := d.work
	for visits := 0; visits < len(d.queue); visits++ {
		i := d.queue[visits]
		d.queued[i] = false
		r, a := &d.rows[i], &d.activity[i]
		if a.least > r.hi || a.most < r.lo || r.lo > r.hi {
			return false
		}
		if !a.mayNarrow() || visits > maxVisits {
			continue
		}
		if len(r.sum) >= d.longRow && d.work-workBefore > longRowPasses*len(d.free) {
			continue
		}
		if !d.narrowBy(i) {
			return false
		}
	}
	return true
}

// narrowBy narrows the variables of one row to its slack, and reports whether each has a value left.
func (d *domain) narrowBy(i int32) bool {
	r, a := &d.rows[i], &d.activity[i]
	slackUp, slackDown := r.hi-a.least, a.most-r.lo
	wide, widest := d.wideTerms(i, min(slackUp, slackDown))
	for _, term := range wide {
		lo, hi, size := d.lo[term.Var], d.hi[term.Var], abs(term.Coef)
		rise, fall := slackUp, slackDown
		if term.Coef < 0 {
			rise, fall = slackDown, slackUp
		}
		if !d.restrict(term.Var, hi-min(hi-lo, fall/size), lo+min(hi-lo, rise/size)) {
			return false
		}
		widest = max(widest, size*d.width(term.Var))
	}
	d.thresholdTrail = append(d.thresholdTrail, savedThreshold{i, d.mark(), a.threshold})
	a.threshold = thresholdOf(r, widest)
	return true
}

// wideTerms lists the terms of a row whose range is more than slack, and gives the widest range among the others.
func (d *domain) wideTerms(i int32, slack int64) (wide Sum, widest int64) {
	sum := d.rows[i].sum
	wide = d.wide[:0]
	if len(sum) < d.longRow || len(sum) < len(d.free) || len(sum) < len(d.lo)/denseShare {
		for _, term := range sum {
			if width := abs(term.Coef) * d.width(term.Var); width > slack {
				wide = append(wide, term)
			} else {
				widest = max(widest, width)
			}
		}
		d.work += len(sum)
	} else { // deep in a tree, the free variables are far fewer than a long row's terms
		coefs := d.denseRow(i)
		for _, v := range d.free {
			coef := coefs[v]
			if width := abs(coef) * d.width(v); width > slack {
				wide = append(wide, Term{v, coef})
			} else {
				widest = max(widest, width)
			}
		}
		d.work += len(d.free)
	}
	d.wide = wide
	return wide, widest
}

func (d *domain) denseRow(i int32) []int64 {
	if d.dense[i] == nil {
		d.dense[i] = make([]int64, len(d.lo))
		for _, term := range d.rows[i].sum {
			d.dense[i][term.Var] = term.Coef
		}
	}
	return d.dense[i]
}
