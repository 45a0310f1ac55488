package search

import "slices"

// flow is a maximum flow from supplies to demands, by augmenting paths (Ford and Fulkerson, 1956), found depth first.
// The graph is bipartite, and its arcs have no limit.
type flow struct {
	// sources lists the supplies that each demand can draw on.
	sources [][]int
	// Each supply has some amount left, and has sent the rest.
	left []int64
	sent [][]arcFlow
	// visited marks the supplies that the last search for a path has been through.
	visited []bool
}

// arcFlow is what a supply has sent to one demand.
type arcFlow struct {
	demand int
	amount int64
}

// resized keeps a buffer's storage, and what is in it.
func resized[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

// reset makes empty supplies, and demands that can draw on none.
func (f *flow) reset(supplies, demands int) {
	f.left = resized(f.left, supplies)
	f.sent = resized(f.sent, supplies)
	f.visited = resized(f.visited, supplies)
	f.sources = resized(f.sources, demands)
	for supply := range supplies {
		f.refill(supply, 0)
	}
	for demand := range demands {
		f.sources[demand] = f.sources[demand][:0]
	}
}

// refill gives a supply an amount, none of it sent.
func (f *flow) refill(supply int, amount int64) {
	f.left[supply] = amount
	f.sent[supply] = f.sent[supply][:0]
}

// meet finds a demand as much as it wants, or as there is. The other demands keep as much as they have.
func (f *flow) meet(demand int, want int64) (sum int64) {
	for sum < want {
		clear(f.visited)
		got := f.augment(demand, want-sum)
		if got == 0 {
			break
		}
		sum += got
	}
	return sum
}

// augment finds up to want along one path: from a supply that has it left, or whose other demands can draw elsewhere.
func (f *flow) augment(demand int, want int64) int64 {
	for _, supply := range f.sources[demand] {
		if got := min(want, f.left[supply]); got > 0 {
			f.left[supply] -= got
			f.send(supply, demand, got)
			return got
		}
	}
	for _, supply := range f.sources[demand] {
		if f.visited[supply] {
			continue
		}
		f.visited[supply] = true
		for i, arc := range f.sent[supply] {
			if arc.amount == 0 || arc.demand == demand {
				continue
			}
			got := f.augment(arc.demand, min(want, arc.amount))
			if got > 0 {
				f.sent[supply][i].amount -= got
				f.send(supply, demand, got)
				return got
			}
		}
	}
	return 0
}

func (f *flow) send(supply, demand int, amount int64) {
	arcs := f.sent[supply]
	for i := range arcs {
		if arcs[i].demand == demand {
			arcs[i].amount += amount
			return
		}
	}
	f.sent[supply] = append(arcs, arcFlow{demand, amount})
}
