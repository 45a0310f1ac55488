package localsearch

import "slices"

// A few short strings free enough time in one spot for a real change, and leave most of a good tour standing.
const (
	maxStrings      = 3
	maxStringLength = 8
)

// ruin removes some strings of consecutive activities, and reports whether the rest is still a tour.
func (a *annealer) ruin(t *tour) bool {
	strings := 1 + a.random.IntN(maxStrings)
	for range strings {
		activities := len(t.moves) - 1
		if activities == 0 {
			break
		}
		half := (activities + 1) / 2
		length := 1 + a.random.IntN(min(maxStringLength, half))
		first := a.random.IntN(activities - length + 1)
		t.moves = slices.Delete(t.moves, first, first+length)
		if !a.reconnect(t, first) {
			return false
		}
	}
	return a.schedule(t)
}

// reconnect gives move k a random path from what is now before it, and reports whether there is one.
func (a *annealer) reconnect(t *tour, k int) bool {
	paths := t.pathsInto(a.problem, k, t.siteBefore(a.problem, k))
	if paths.From == paths.To {
		return false
	}
	t.moves[k].Path = paths.From + a.random.Int32N(paths.To-paths.From)
	return true
}
