package mip

import "math/bits"

// lookahead bounds a cart that is not yet whole by the rows, which the options' prices only see on average. It works out
// what the units to come can add to each row, and propagates the residual under that. A threshold that is out of reach
// then loses its coupon, and what was spent toward it loses its multiplier.
//
// It costs as much as some dozen nodes, so it runs only at the depths where it has been found to prune.
type lookahead struct {
	// records are by the number of required units that are left.
	records []successRecord
	// Scratch, by row: what one group's options add, how many of them are in it, and what the optional units add.
	own      []interval
	seen     []int32
	optional []interval
	touched  []int32
}

// recordAt is that of the nodes with so many required units left.
func (l *lookahead) recordAt(left int64) *successRecord {
	for int64(len(l.records)) <= left {
		l.records = append(l.records, successRecord{})
	}
	return &l.records[left]
}

// addRequired widens the rows' sums by what a group's required units can add.
func (l *lookahead) addRequired(r *residual, g *optionGroup, alive []uint64) {
	var options int32
	for w := g.firstWord; w < g.endWord; w++ {
		for word := alive[w]; word != 0; word &= word - 1 {
			options++
			entries := r.entriesOf(w*wordBits + bits.TrailingZeros64(word))
			for _, entry := range entries {
				own := &l.own[entry.row]
				if l.seen[entry.row] == 0 {
					l.touched = append(l.touched, entry.row)
					*own = interval{entry.coef, entry.coef}
				}
				l.seen[entry.row]++
				*own = interval{min(own.least, entry.coef), max(own.most, entry.coef)}
			}
			r.work += 2 * len(entries)
		}
	}
	for _, row := range l.touched {
		own := l.own[row]
		if l.seen[row] < options { // some option adds nothing
			own = interval{min(own.least, 0), max(own.most, 0)}
		}
		r.sums[row].least += g.required * own.least
		r.sums[row].most += g.required * own.most
		l.seen[row] = 0
	}
	l.touched = l.touched[:0]
}

// addOptional does so for the optional units of all groups. Their prices add up to the slack at most, so in each row they
// add no more than if all of that went to the one option that adds most for its price. It is not ok if one is so cheap
// that this says nothing.
func (l *lookahead) addOptional(r *residual, t *optionTable, alive []uint64, slack int64) (ok bool) {
	l.optional = zeroed(l.optional, len(r.rows))
	for i := range t.groups {
		g := &t.groups[i]
		if g.room == g.required {
			continue
		}
		for w := g.firstWord; w < g.endWord; w++ {
			for word := alive[w]; word != 0; word &= word - 1 {
				o := w*wordBits + bits.TrailingZeros64(word)
				price := t.options[o].price
				if price > slack {
					break
				}
				if price <= 0 || slack/price >= maxStages {
					return false
				}
				units := slack/price + 1
				entries := r.entriesOf(o)
				for _, entry := range entries {
					all := &l.optional[entry.row]
					*all = interval{min(all.least, units*entry.coef), max(all.most, units*entry.coef)}
				}
				r.work += 10 + 2*len(entries)
			}
		}
	}
	for row, all := range l.optional {
		r.sums[row].least += all.least
		r.sums[row].most += all.most
	}
	return true
}

// prunes reports whether no cart that goes on from the units so far can be of use. Bound is the cart's Lagrangian one.
func (l *lookahead) prunes(f *forwardChecker, alive []uint64, bound int64) bool {
	r, t := &f.residual, &f.table
	most := f.search.cutoff() * t.scale
	if len(l.seen) != len(r.rows) {
		l.own = zeroed(l.own, len(r.rows))
		l.seen = zeroed(l.seen, len(r.rows))
	}
	r.start(f.chosen, f.search.cutoff())
	hasOptional := false
	for i := range t.groups {
		g := &t.groups[i]
		if g.required > 0 {
			l.addRequired(r, g, alive)
		}
		hasOptional = hasOptional || g.room > g.required
	}
	if hasOptional && f.maxOptional == 0 {
		f.leftOut = true
	} else if hasOptional && !l.addOptional(r, t, alive, most-bound) {
		return false
	}
	_, possible := r.propagate(r.ranges, r.live)
	return !possible || bound+r.penalty(r.ranges) > most
}
