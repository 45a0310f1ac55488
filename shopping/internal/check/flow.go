package check

import "slices"

// flow hands out supplies to takers, each of whom accepts only some: a bipartite maximum flow, by shortest augmenting
// paths (Edmonds and Karp, 1972). It serves needs with units, and thresholds and discounts with cents.
type flow struct {
	// accepts lists each taker's supplies.
	accepts [][]int
	// left is what remains of each supply, and has what each taker holds of each.
	left []int64
	has  [][]int64
}

func newFlow(supplies []int64, accepts [][]int) *flow {
	f := &flow{accepts: accepts, left: slices.Clone(supplies), has: make([][]int64, len(accepts))}
	for taker := range f.has {
		f.has[taker] = make([]int64, len(supplies))
	}
	return f
}

// give hands a taker as much as can be, up to want. Earlier takers may swap supplies, but keep their amounts.
func (f *flow) give(taker int, want int64) (got int64) {
	for got < want {
		more := f.augment(taker, want-got)
		if more == 0 {
			break
		}
		got += more
	}
	return got
}

// swap is a node of the search for an augmenting path: a taker who gives up a supply to the taker of the parent node.
type swap struct {
	taker, givesUp, parent int
	// most is how much can move along the path so far.
	most int64
}

// none is the supply and the parent of the search's root.
const none = -1

// augment finds the shortest chain of swaps that frees something for the taker, and makes them.
func (f *flow) augment(taker int, want int64) int64 {
	queue := []swap{{taker: taker, givesUp: none, parent: none, most: want}}
	reached := make([]bool, len(f.has))
	reached[taker] = true
	for i := 0; i < len(queue); i++ {
		for _, supply := range f.accepts[queue[i].taker] {
			amount := min(queue[i].most, f.left[supply])
			if amount > 0 {
				f.push(queue, i, supply, amount)
				return amount
			}
			for other, has := range f.has {
				if !reached[other] && has[supply] > 0 {
					reached[other] = true
					queue = append(queue, swap{taker: other, givesUp: supply, parent: i, most: min(queue[i].most, has[supply])})
				}
			}
		}
	}
	return 0
}

// push gives an amount of a free supply to the taker of the last swap, and makes the swaps back to the root.
func (f *flow) push(swaps []swap, last, supply int, amount int64) {
	f.left[supply] -= amount
	for at := last; at != none; at = swaps[at].parent {
		has := f.has[swaps[at].taker]
		has[supply] += amount
		supply = swaps[at].givesUp
		if supply != none {
			has[supply] -= amount
		}
	}
}
