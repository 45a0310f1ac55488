package search

import "github.com/planoracle/planoracle/solver"

// bound sets the child's bound and rank, and reports whether it can lead to a plan within the limits.
func (b *beam) bound(child *label) bool {
	now, sums := b.numbers[0], b.numbers[b.clocks:]
	busy := b.busyUntil(now, b.open)
	if busy > b.due {
		return false
	}
	b.work += 4 + len(b.byLatest)/3
	child.bound, child.rank = 0, busy
	for m, limit := range b.limits {
		least := int64(0)
		switch {
		case limit == never && m != b.term:
			continue
		case m == b.finish && b.lateFinish:
			least = -b.lastFinish
		case m == b.finish && b.pad > 0:
			least = b.numbers[b.bare]
		case m == b.finish:
			least = max(busy, b.waitsUntil(b.open), now+b.apart(child.site, b.end))
		default:
			least = sums[m] + b.rest(m, b.open, b.due-busy)
			b.work += 2 + len(b.sums[m].gains)/4
		}
		if least > limit {
			return false
		}
		if m == b.term {
			child.bound = least
		}
		if m == b.guide {
			child.rank = least
		}
	}
	for term, r := range b.search.relaxations[:b.term+1] {
		if r != nil && r.ready && !b.boundBy(r, child, term == b.term) {
			return false
		}
	}
	b.forgetSurplus()
	return true
}

// forgetSurplus counts a choice's least as only just met once it is met. More is of no use, and would tell labels apart.
func (b *beam) forgetSurplus() {
	for m := b.terms; m < len(b.measures); m++ {
		if sum := &b.numbers[b.clocks+m]; !b.measures[m].grows {
			*sum = max(*sum, b.limits[m])
		}
	}
}

// boundBy applies a relaxation, which also ranks the child if it is the goal's own.
func (b *beam) boundBy(r *relaxation, child *label, own bool) bool {
	rest := r.rest(child, b.numbers[0], b.open)
	if b.work += 12 + len(b.activities)/6; rest == never {
		return false
	}
	scaled := b.soFar(r) + rest - r.owed(b.open)
	least := solver.CeilDiv(scaled, r.scale) * r.unit
	if own {
		child.rank = scaled
		if b.guideIsTerm() {
			child.bound = max(child.bound, least)
		}
	}
	return least <= b.limitOf(r.guide)
}

// outOfReach is boundBy's quick forerunner, before the child's open set is known. It counts every activity that the
// parent had open, which only lowers the bound: those that close are optional, and their penalties are not negative.
func (b *beam) outOfReach(r *relaxation, child *label, parentOwed int64) bool {
	if !r.ready {
		return false
	}
	rest := r.rest(child, b.numbers[0], nil)
	b.work += 6
	return rest == never || b.soFar(r)+rest-parentOwed+r.penalty[child.activity] > r.scaled(b.limitOf(r.guide))
}

// guideIsTerm reports whether a bound on the guide is one on the goal's term.
func (b *beam) guideIsTerm() bool {
	return b.guide == b.term || b.term == b.finish && !b.lateFinish && b.pad == 0
}

// tunedBound is the best that the goal's relaxation has given for the whole plan, or -never.
func (b *beam) tunedBound() int64 {
	r := b.search.relaxations[b.term]
	if r == nil || r.tuner.best == nil || !b.guideIsTerm() {
		return -never
	}
	return solver.CeilDiv(r.tuner.value, r.scale) * r.unit
}

func (b *beam) limitOf(guide int) int64 {
	if guide == byTime {
		return b.due
	}
	return b.limits[guide]
}

// soFar is the child's part of a relaxation's value: its own sum, and its use of each priced limit.
func (b *beam) soFar(r *relaxation) int64 {
	sums := b.numbers[b.clocks:]
	value := b.numbers[0] / r.unit
	if r.guide != byTime {
		value = sums[r.guide]
	}
	value *= r.scale
	for _, p := range r.prices {
		value += p.price * (sums[p.measure] - p.limit)
	}
	return value
}
