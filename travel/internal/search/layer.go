package search

import (
	"cmp"
	"slices"
)

// label is a partial plan. Its clocks, sums and open set stand beside it in its layer.
type label struct {
	move
	site int32
	// bound is the least that the goal's term can come to. rank orders the beam, and is finer.
	bound, rank int64
}

// layer holds the labels with the same number of open activities: those not done that can still be.
// Labels that could beat each other are thus in one layer, and every label's children in later ones.
type layer struct {
	labels []label
	// numbers has, for each label, its clocks and then its sums.
	numbers []int64
	open    []uint64
	// cut is the rank from which labels are known not to make the beam.
	cut int64
}

func (b *beam) numbersOf(l *layer, i int32) []int64 { return l.numbers[int(i)*b.stride:][:b.stride] }
func (b *beam) openOf(l *layer, i int32) set        { return l.open[int(i)*b.words:][:b.words] }

// beats reports whether label i can finish in every way that label j can, no later and no worse.
//
// Both must be at one site with one open set. Then the same activities are left, the same are required, and the same
// links are met: an open activity's predecessors are open or done. What differs is in the clocks and the sums.
func (b *beam) beats(l *layer, i, j int32) bool {
	x, y := b.numbersOf(l, i), b.numbersOf(l, j)
	for k := range b.clocks {
		if x[k] > y[k] {
			return false
		}
	}
	return b.noWorse(x[b.clocks:], y[b.clocks:])
}

// thin drops the labels that others beat, and then all but the best width of them.
func (b *beam) thin(l *layer, width int) {
	kept := b.unbeaten(l)
	if len(kept) > width {
		order := func(i, j int32) int {
			return cmp.Or(cmp.Compare(l.labels[i].rank, l.labels[j].rank), cmp.Compare(l.numbers[int(i)*b.stride], l.numbers[int(j)*b.stride]), cmp.Compare(i, j))
		}
		b.sorted = append(b.sorted[:0], kept...)
		last := nth(b.sorted, width-1, order)
		l.cut = l.labels[last].rank + 1
		kept = slices.DeleteFunc(kept, func(i int32) bool {
			if order(i, last) <= 0 {
				return false
			}
			b.lose(l.labels[i].bound)
			return true
		})
	}
	for to, from := range kept {
		if int32(to) != from {
			l.labels[to] = l.labels[from]
			copy(b.numbersOf(l, int32(to)), b.numbersOf(l, from))
			copy(b.openOf(l, int32(to)), b.openOf(l, from))
		}
	}
	b.held -= len(l.labels) - len(kept)
	l.labels, l.numbers, l.open = l.labels[:len(kept)], l.numbers[:len(kept)*b.stride], l.open[:len(kept)*b.words]
}

// unbeaten lists, in order, the labels that are still worth extending and that no other beats.
func (b *beam) unbeaten(l *layer) []int32 {
	const none, dropped = -1, -2
	size := 4
	for size < 2*len(l.labels) {
		size *= 2
	}
	// Each entry of the table heads a chain of labels with one site and open set, plus 1.
	b.table = append(b.table[:0], make([]int32, size)...)
	b.chain = slices.Grow(b.chain[:0], len(l.labels))[:len(l.labels)]
	for i := range int32(len(l.labels)) {
		if b.chain[i] = dropped; l.labels[i].bound > b.limits[b.term] {
			continue
		}
		open, site := b.openOf(l, i), l.labels[i].site
		hash := uint64(site)
		for _, word := range open {
			hash = (hash<<29 ^ hash>>35 ^ word) * 0x9E3779B97F4A7C15
		}
		at := int(hash>>32) & (size - 1)
		for head := b.table[at] - 1; head >= 0 && (l.labels[head].site != site || !slices.Equal(b.openOf(l, head), open)); head = b.table[at] - 1 {
			at = (at + 1) & (size - 1)
		}
		head, beaten := b.table[at]-1, false
		for link := &head; *link != none && !beaten; b.work++ {
			switch other := *link; {
			case b.beats(l, other, i):
				beaten = true
			case b.beats(l, i, other):
				*link, b.chain[other] = b.chain[other], dropped
			default:
				link = &b.chain[other]
			}
		}
		if !beaten {
			b.chain[i], head = head, i
		}
		b.table[at] = head + 1
	}
	b.work += 4 * len(l.labels)
	b.kept = b.kept[:0]
	for i, next := range b.chain {
		if next != dropped {
			b.kept = append(b.kept, int32(i))
		}
	}
	return b.kept
}

// nth returns the entry that sorting would put at k, by quickselect. No two entries may compare equal.
func nth(entries []int32, k int, compare func(i, j int32) int) int32 {
	for len(entries) > 1 {
		last := len(entries) - 1
		entries[last/2], entries[last] = entries[last], entries[last/2]
		below := 0
		for i := range last {
			if compare(entries[i], entries[last]) < 0 {
				entries[i], entries[below] = entries[below], entries[i]
				below++
			}
		}
		switch {
		case k == below:
			return entries[last]
		case k < below:
			entries = entries[:below]
		default:
			entries, k = entries[below:last], k-below-1
		}
	}
	return entries[0]
}
