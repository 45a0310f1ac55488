package mip

// valuedPoint is a solution, with the value of each term. Both are nil for none.
type valuedPoint struct {
	point, values []int64
}

// incumbent keeps the best solution so far. Every point comes in through try, which checks it in integers, so neither
// the LP nor a heuristic has to be trusted.
type incumbent struct {
	vars   *variables
	domain *domain
	lazy   *lazyRows
	terms  []Sum
	// stopAtFirst is that of the settings.
	stopAtFirst bool
	best        valuedPoint
}

func (in *incumbent) exists() bool { return in.best.point != nil }

// try takes a point within the variables' limits if it keeps every row, the cutoff and the lazy rows too, and then
// lowers the cutoff. It reports whether it did.
func (in *incumbent) try(point []int64) bool {
	d := in.domain
	sums := make([]int64, len(d.rows))
	for i := range d.rows {
		r := &d.rows[i]
		d.work += len(r.sum)
		sums[i] = r.sum.At(point)
		if sums[i] < r.lo || sums[i] > r.hi {
			return false
		}
	}
	if in.vars.hasConflictAt(point) || in.lazy.separate(point, 1) {
		return false
	}

	best := valuedPoint{point: make([]int64, len(point)), values: make([]int64, len(in.terms))}
	copy(best.point, point)
	in.improveDerived(best.point, sums)
	for k, term := range in.terms {
		best.values[k] = term.At(best.point)
	}
	in.best = best
	if in.stopAtFirst {
		d.lowerCutoff(d.hopelessCutoff)
	} else {
		d.lowerCutoff(sums[d.objective] - 1)
	}
	return true
}

// improveDerived is the 1-opt heuristic: it moves each Derived variable as far as the listed rows let it improve the
// objective, and keeps their sums in step. A solution may be found with a discount understated, and branching would
// mend that a cent at a time.
func (in *incumbent) improveDerived(point, sums []int64) {
	d := in.domain
	for _, term := range d.rows[d.objective].sum {
		v := term.Var
		if in.vars.rank[v] != Derived {
			continue
		}
		sign, steps := int64(-1), point[v]
		if term.Coef < 0 {
			sign, steps = 1, in.vars.limit[v]-point[v]
		}
		for _, o := range d.columns[v] {
			r, perStep := &d.rows[o.row], sign*o.coef
			if perStep > 0 {
				steps = min(steps, (r.hi-sums[o.row])/perStep)
			} else {
				steps = min(steps, (sums[o.row]-r.lo)/-perStep)
			}
		}
		point[v] += sign * steps
		for _, o := range d.columns[v] {
			sums[o.row] += sign * steps * o.coef
		}
	}
}
