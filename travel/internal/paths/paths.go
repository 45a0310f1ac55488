// Package paths finds the Pareto-optimal paths between the places of an itinerary, for both searches.
//
// The legs form a graph on the places. A site is a place where a plan can start, end or do something, and a Path is the
// legs from one site to another. A search chooses among those, and never looks at a single leg. A chain is a path of
// several legs, which only a task with transfers allows.
//
// A leg whose minutes are a range takes the length that the task's model.Commitment says a plan must allow for.
// A leg with hours makes a path timed: Path.Arrival then adds the waiting for its departures.
package paths

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// ErrTooLarge refuses a task whose sums could overflow.
var ErrTooLarge = &model.Error{Cause: "the costs or times are too large to be added up exactly"}

// Places numbers names in the order in which they are met.
type Places map[string]int32

// Of gives a name's number, or -1 for no name.
func (p Places) Of(name string) int32 {
	if name == "" {
		return -1
	}
	number, known := p[name]
	if !known {
		number = int32(len(p))
		p[name] = number
	}
	return number
}

// Path leads from one site to another. It has no leg, one leg or, with transfers, a chain of them.
type Path struct {
	// Time includes Rules.Padding for each leg, and Unpadded does not. Neither includes any waiting.
	Time, Unpadded int64
	// Weights has what the path adds to each of the search's sums.
	Weights []int64
	// timing is nil unless a leg has hours.
	timing *timing
	// lastHop is an index into Table.hops, or noHop.
	lastHop int32
	// LastLeg is an index into the task's legs, unless the path Stays.
	LastLeg int32
}

// Stays reports whether the path has no leg.
func (w *Path) Stays() bool { return w.lastHop == noHop }

// Staying is the index of a path that has no leg.
const Staying = 0

// Span is a range of indices into Table.Paths. To is not part of it.
type Span struct{ From, To int32 }

// Table holds the paths between each two sites.
type Table struct {
	Paths []Path
	// between is a matrix, sites by sites.
	between []Span
	sites   int
	hops    []hop
	task    *model.Task
}

// hop is a leg of a path, linked to the hop before it. Paths that begin alike share their first hops.
type hop struct {
	leg, previous int32
}

const noHop = -1

// Between lists the paths from one site to another.
func (t *Table) Between(from, to int32) Span { return t.between[int(from)*t.sites+int(to)] }

// Join makes staying the only path from one site to another.
func (t *Table) Join(from, to int32) {
	t.between[int(from)*t.sites+int(to)] = Span{From: Staying, To: Staying + 1}
}

// Legs lists a path's legs in order.
func (t *Table) Legs(path int32) (legs []*model.Leg) {
	for h := t.Paths[path].lastHop; h != noHop; h = t.hops[h].previous {
		legs = append(legs, &t.task.Legs[t.hops[h].leg])
	}
	slices.Reverse(legs)
	return legs
}

// Rides writes a path as steps, each as early as its leg leaves. The path has an Arrival for that start.
func (t *Table) Rides(path int32, from string, start model.Time) (steps []model.Step) {
	for _, leg := range t.Legs(path) {
		step := t.Ride(leg, from, start)
		steps = append(steps, step)
		from = step.To
		start = step.End
	}
	return steps
}

// Ride is the same for one leg.
func (t *Table) Ride(leg *model.Leg, from string, start model.Time) model.Step {
	if leg.Hours != nil {
		departure, _, _ := newTimetable(t.task, leg).nextSpan(int64(start))
		start = model.Time(departure)
	}
	length, _ := leg.Minutes.Value.Under(t.task.Commitment)
	to := leg.To
	if leg.From != from {
		to = leg.From
	}
	return model.Step{Leg: leg.ID, From: from, To: to, Mode: leg.Mode, Start: start, End: start.Add(length)}
}

// Rules say what a search wants of paths.
type Rules struct {
	// Padding is added to the time of every leg, to look for plans that could bear such a delay.
	Padding int64
	// Width is how many weights a path has. The last Sets of them are bit sets, which legs unite, and the others are sums.
	Width, Sets int
	// Weigh sets those of a leg that is taken from one of its ends, and reports whether a plan may hold that ride. Unless
	// Directed is set, the way back counts the same.
	Weigh    func(leg *model.Leg, from string, length model.Duration, weights []int64) bool
	Directed bool
	// Admits is false of a path that no plan can hold, even as a part of a longer one.
	Admits func(*Path) bool
	// Dominates holds if, after path a, a plan can do whatever it can after b, and be no worse. It needs a to ride no
	// longer, and leaves the waiting for departures to this package.
	Dominates func(a, b *Path) bool
	// Helps is for a Lister. It holds if a path that has come back to a place could serve some plan better than it did before.
	Helps func(before, after *Path) bool
}

// dominates holds if a is as good as b, whenever the party is ready.
func (r *Rules) dominates(a, b *Path) bool { return r.Dominates(a, b) && isNeverLater(a, b) }

// addUp appends the weights of two paths in a row, and reports whether all sums are within maxSum.
func (r *Rules) addUp(into, a, b []int64) (weights []int64, fits bool) {
	sums := r.Width - r.Sets
	for m := range sums {
		sum := a[m] + b[m]
		if sum > maxSum || sum < -maxSum {
			return into, false
		}
		into = append(into, sum)
	}
	for m := sums; m < r.Width; m++ {
		into = append(into, a[m]|b[m])
	}
	return into, true
}
