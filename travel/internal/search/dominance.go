package search

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// dominates reports whether a label with the resources a can be completed in every way that one with b can, no later
// and no worse.
//
// Both must be at one site with one open set. Then the same activities are left, the same are required, and the same
// precedences are met: an open activity's predecessors are open or done. What differs is in the clocks and the tally,
// and a label that is earlier can wait, for any timing or departure. A new rule that remembers more of a plan's past must be compared here.
//
// A maximized finish also depends on the last activity, which the two need not share. But beam.tryToEnd has tried to
// end each label before it is stored. So only completions with another activity are left, and those end alike.
func dominates(p *day.Problem, clocks int, a, b []int64) bool {
	for k := range clocks {
		if a[k] > b[k] {
			return false
		}
	}
	if len(p.Distincts) == 0 {
		return p.SumsDominate(a[clocks:], b[clocks:])
	}
	return p.TallyDominates(a[clocks:], b[clocks:])
}

// dominanceFilter finds a layer's undominated labels. It groups them by site and open set, in a hash table with linear
// probing, and keeps each group's Pareto front as a linked list. A Go map would need a key made for each label.
type dominanceFilter struct {
	// heads has, for each slot of the table, the first label of a front, or day.None.
	heads []int32
	// next has, for each label, the one after it on its front, day.None after the last, or dropped.
	next []int32
	kept []int32
}

const dropped = -2

// Prices for day.Work. A comparison costs 1.
const workPerLabelHashed = 4

// undominated lists, in order, the labels whose bound is within a limit and that no other dominates. Of equal labels
// the first stays. The list is valid until the next call.
func (f *dominanceFilter) undominated(l *layer, p *day.Problem, limit int64) (kept []int32, work int) {
	f.reset(len(l.labels))
	work = workPerLabelHashed * len(l.labels)
	for i := range int32(len(l.labels)) {
		f.next[i] = dropped
		if l.labels[i].bound <= limit { // the incumbent may have improved since it was made
			work += f.addToFront(l, p, f.headOf(l, i), i)
		}
	}
	f.kept = f.kept[:0]
	for i, next := range f.next {
		if next != dropped {
			f.kept = append(f.kept, int32(i))
		}
	}
	return f.kept, work
}

// reset makes the table a power of two, and at most half full, so that probes are short.
func (f *dominanceFilter) reset(labels int) {
	slots := 1
	for slots < 2*labels {
		slots *= 2
	}
	f.heads = slices.Grow(f.heads[:0], slots)[:slots]
	for slot := range f.heads {
		f.heads[slot] = day.None
	}
	f.next = slices.Grow(f.next[:0], labels)[:labels]
}

// headOf finds the slot of label i's group, or the empty one where that group is to go.
func (f *dominanceFilter) headOf(l *layer, i int32) *int32 {
	const lowBits = 32 // are the poorly mixed ones
	open, site := l.openOf(i), l.labels[i].site
	mask := len(f.heads) - 1
	slot := int(open.Hash(uint64(site))>>lowBits) & mask
	for {
		head := f.heads[slot]
		if head == day.None || l.labels[head].site == site && slices.Equal(l.openOf(head), open) {
			return &f.heads[slot]
		}
		slot = (slot + 1) & mask
	}
}

// addToFront puts label i at the head of a front, unless a member dominates it, and drops those that it dominates.
func (f *dominanceFilter) addToFront(l *layer, p *day.Problem, head *int32, i int32) (comparisons int) {
	clocks := l.resourceCount - p.TallySize
	link := head
	for *link != day.None {
		other := *link
		mine := l.resourcesOf(i)
		others := l.resourcesOf(other)
		comparisons++
		switch {
		case dominates(p, clocks, others, mine):
			return comparisons
		case dominates(p, clocks, mine, others):
			*link = f.next[other]
			f.next[other] = dropped
		default:
			link = &f.next[other]
		}
	}
	f.next[i] = *head
	*head = i
	return comparisons
}
