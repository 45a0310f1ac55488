package search

import (
	"cmp"

	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// layer holds the labels with the same number of open activities. Labels that could dominate each other are thus in
// one layer, and every label's children in later ones, so none is extended before all that could dominate it exist.
type layer struct {
	labels []label
	// resources and open hold those of each label in turn: so many entries, and so many words.
	resources            []int64
	open                 day.Set
	resourceCount, words int
	// rankCutoff is the rank from which a label is known not to make the beam.
	rankCutoff int64
}

// reset empties the layer, and keeps its room.
func (l *layer) reset(resourceCount, words int) {
	l.resourceCount = resourceCount
	l.words = words
	l.rankCutoff = day.Never
	l.shorten(0)
}

func (l *layer) shorten(count int) {
	l.labels = l.labels[:count]
	l.resources = l.resources[:count*l.resourceCount]
	l.open = l.open[:count*l.words]
}

func (l *layer) resourcesOf(i int32) []int64 {
	return l.resources[int(i)*l.resourceCount:][:l.resourceCount]
}

func (l *layer) openOf(i int32) day.Set { return l.open[int(i)*l.words:][:l.words] }

func (l *layer) add(child *label, resources []int64, open day.Set) {
	l.labels = append(l.labels, *child)
	l.resources = append(l.resources, resources...)
	l.open = append(l.open, open...)
}

// keepOnly takes the indices of some labels, in rising order, and drops the rest.
func (l *layer) keepOnly(kept []int32) {
	for index, from := range kept {
		to := int32(index)
		if to != from {
			l.labels[to] = l.labels[from]
			copy(l.resourcesOf(to), l.resourcesOf(from))
			copy(l.openOf(to), l.openOf(from))
		}
	}
	l.shorten(len(kept))
}

// ranksBefore orders labels for the beam: by rank, then the earlier, and then by index, so that no two are equal.
func (l *layer) ranksBefore(i, j int32) bool {
	if l.labels[i].rank != l.labels[j].rank {
		return l.labels[i].rank < l.labels[j].rank
	}
	if order := cmp.Compare(l.timeOf(i), l.timeOf(j)); order != 0 {
		return order < 0
	}
	return i < j
}

func (l *layer) timeOf(i int32) int64 { return l.resources[int(i)*l.resourceCount+nowClock] }

// nthBest gives the label that sorting some would put at index n, by quickselect. It reorders them.
func (l *layer) nthBest(labels []int32, n int) int32 {
	for len(labels) > 1 {
		last := len(labels) - 1
		labels[last/2], labels[last] = labels[last], labels[last/2]
		pivot := labels[last]
		better := 0
		for i := range last {
			if l.ranksBefore(labels[i], pivot) {
				labels[i], labels[better] = labels[better], labels[i]
				better++
			}
		}
		switch {
		case n == better:
			return pivot
		case n < better:
			labels = labels[:better]
		default:
			labels = labels[better:last]
			n -= better + 1
		}
	}
	return labels[0]
}
