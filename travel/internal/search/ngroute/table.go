package ngroute

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// table finds the cheapest walks without ng-memory, by dynamic programming over ticks of time. This is the state-space
// relaxation of Christofides, Mingozzi and Toth (1981). Its bound is a little weaker than the labelling's, at a small
// part of the work.
//
// A table that rounds down gives a bound. A plan that is free in some tick, and then takes an arc, is free again no
// sooner than the arc's whole ticks later. So its ticks are those of a walk here, which may wait.
// A table that rounds to the nearest tick gives none. But its errors cancel, so a few ticks do for tuning multipliers.
type table struct {
	graph *graph
	// Tick 0 begins at origin. bias is added to a time before it is rounded down.
	origin, tickLength, bias int64
	ticks                    int

	// The matrices are ticks by nodes. cheapest has the least cost from a node to the end, for a party that is free there
	// in a tick, and timings the cheapest by which the node's activity can end in it, or day.None.
	cheapest []int64
	timings  []int8
	// hops has an entry for each of the graph's arcs, and states one for each node.
	hops   []hop
	states []nodeState
	// endings has the paths to the end that can be in time.
	endings []ending
}

// hop is an arc in ticks. It includes the activity that it leads to.
type hop struct {
	ticks int32
	// firstArrival is the first tick in which a plan can be at its end.
	firstArrival int32
	// offset leads in the matrices from the first node in some tick to where the hop must begin, to end in that tick.
	offset int32
}

// ending is a path to the end, and the cell of the last tick in which it can begin.
type ending struct{ path, cell int32 }

// nodeState is what a run knows of a node.
type nodeState struct {
	// cost is that of its activity, and offered the least with the rest of a walk that its arcs have been offered.
	cost, offered int64
	// The node's arcs from inTime on can no longer be in time.
	inTime int32
	// firstEnd is the first tick in which a plan can be free at the node.
	firstEnd int32
}

// rounding says how a table turns times into ticks.
type rounding int

const (
	down rounding = iota
	toNearest
)

const (
	// Beyond maxTicks or maxCells a table takes longer to clear than it saves. maxTicks also bounds a walk's length.
	maxTicks = 1 << 12
	maxCells = 1 << 19
	// maxHops keeps a run, which heeds no limit, within some tens of milliseconds.
	maxHops = 1 << 26
)

// Prices for day.Work.
const (
	workPerRun  = 200
	hopsPerWork = 2
	workPerPush = 3
)

// shortestTick is the least length of a tick at which a table keeps within those sizes, whichever way it rounds.
func shortestTick(g *graph, windows *day.Windows) int64 {
	const roundedTicks = 2 // the first and the last may be parts
	most := min(maxTicks, maxCells/len(g.nodes), maxHops/max(1, len(g.arcs))) - roundedTicks
	return solver.CeilDiv(lastEnd(g.problem, windows)-g.problem.StartTime, int64(most))
}

// lastEnd is a time after which no activity ends.
func lastEnd(p *day.Problem, windows *day.Windows) int64 {
	end := p.StartTime
	for i := range windows.Possible.All {
		end = max(end, windows.Latest[i]+p.Activities[i].Duration)
	}
	return end
}

// init takes a tick of at least the shortestTick. It reports false if that is so long that an arc could take none.
func (t *table) init(g *graph, windows *day.Windows, tickLength int64, r rounding) bool {
	t.graph = g
	t.origin = g.problem.StartTime
	t.tickLength = tickLength
	t.bias = 0
	if r == toNearest {
		t.bias = tickLength / 2
	}
	t.ticks = int(t.tickOf(lastEnd(g.problem, windows))) + 1
	t.cheapest = resized(t.cheapest, (t.ticks+1)*len(g.nodes)) // a last row of day.Never spares run a test
	t.states = resized(t.states, len(g.nodes))
	t.fillTimings(windows)
	t.fillEndings(windows.Deadline)
	return t.fillHops(windows, r)
}

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// tickOf takes a time that is not before the origin.
func (t *table) tickOf(time int64) int64 { return (time - t.origin + t.bias) / t.tickLength }

func (t *table) fillTimings(windows *day.Windows) {
	nodes := t.graph.nodes
	t.timings = resized(t.timings, t.ticks*len(nodes))
	fill(t.timings, day.None)
	for at, n := range nodes[:t.graph.startNode()] {
		activity := &t.graph.problem.Activities[n.activity]
		for k, timing := range slices.Backward(activity.Timings) { // so that the cheapest is written last
			for first, last := range timing.Within(windows.Earliest[n.activity], windows.Latest[n.activity]) {
				lastTick := int(t.tickOf(last + activity.Duration))
				for tick := int(t.tickOf(first + activity.Duration)); tick <= lastTick; tick++ {
					t.timings[tick*len(nodes)+at] = int8(k)
				}
			}
		}
	}
}

func (t *table) fillEndings(deadline int64) {
	p, nodes := t.graph.problem, t.graph.nodes
	t.endings = t.endings[:0]
	for at := range nodes {
		toEnd := p.PathsToEnd(nodes[at].site)
		for path := toEnd.From; path < toEnd.To; path++ {
			leaveBy := p.Path(path).LatestDeparture(deadline)
			if leaveBy >= t.origin {
				tick := int(min(t.tickOf(leaveBy), int64(t.ticks-1)))
				t.endings = append(t.endings, ending{path: path, cell: int32(tick*len(nodes) + at)})
			}
		}
	}
}

// fillHops reports whether each takes at least a tick, so that run meets a walk's nodes in order.
func (t *table) fillHops(windows *day.Windows, r rounding) bool {
	g := t.graph
	t.states[g.startNode()].firstEnd = 0
	for at, n := range g.nodes[:g.startNode()] {
		firstEnd := windows.Earliest[n.activity] + g.problem.Activities[n.activity].Duration
		t.states[at].firstEnd = int32(min(t.tickOf(firstEnd), maxTicks))
	}
	t.hops = resized(t.hops, len(g.arcs))
	for k := range g.arcs {
		a := &g.arcs[k]
		ticks := int32(min((g.lengthOf(a)+t.bias)/t.tickLength, maxTicks))
		if ticks == 0 && r == down {
			return false
		}
		ticks = max(1, ticks)
		t.hops[k] = hop{ticks: ticks, firstArrival: t.states[a.from].firstEnd + ticks, offset: a.from - ticks*int32(len(g.nodes))}
	}
	return true
}

// run fills in the cheapest walks, from the last tick back, and gives the work that it took.
// The graph's arcs must have been priced by the same costs.
func (t *table) run(c *costs) (work int) {
	t.reset(c)
	width := len(t.states)
	start := int(t.graph.startNode())
	reached := start // the nodes from there on cannot be reached by the tick
	cells, pushes, hops := 0, 0, 0
	for tick := t.ticks - 1; tick >= 0; tick-- {
		for reached > 0 && int(t.states[reached-1].firstEnd) > tick {
			reached--
		}
		cells += reached
		row := t.cheapest[tick*width:][:width]
		later := t.cheapest[(tick+1)*width:][:width]
		row[start] = min(row[start], later[start])
		for at, timing := range t.timings[tick*width:][:reached] {
			rest := min(row[at], later[at]) // waiting is free
			row[at] = rest
			if timing == day.None || rest == day.Never {
				continue
			}
			// A walk that is no cheaper than one which can arrive later is of no use.
			cost := rest + t.costOfVisit(c, at, timing)
			if cost < t.states[at].offered {
				hops += t.offerArcsInto(at, tick, cost)
				pushes++
			}
		}
	}
	return workPerRun + len(t.cheapest)/clearedPerWork + cells + hops/hopsPerWork + pushes*workPerPush
}

func (t *table) reset(c *costs) {
	g := t.graph
	fill(t.cheapest, day.Never)
	for at := range g.startNode() {
		state := &t.states[at]
		state.cost = c.ofActivity(&g.nodes[at])
		state.offered = day.Never
		state.inTime = int32(len(g.nodes[at].arcsIn))
	}
	for _, e := range t.endings {
		t.cheapest[e.cell] = min(t.cheapest[e.cell], c.ofPath(g.problem.Path(e.path)))
	}
}

// fill doubles what it has written, as copy is some times faster than a loop.
func fill[T any](list []T, value T) {
	list[0] = value
	for done := 1; done < len(list); done *= 2 {
		copy(list[done:], list[:done])
	}
}

func (t *table) costOfVisit(c *costs, at int, timing int8) int64 {
	if c.perPenalty == 0 {
		return t.states[at].cost
	}
	activity := &t.graph.problem.Activities[t.graph.nodes[at].activity]
	return t.states[at].cost + c.ofTiming(&activity.Timings[timing])
}

// offerArcsInto offers a walk, whose first activity ends in some tick, to each node before it. It counts those.
func (t *table) offerArcsInto(at, tick int, cost int64) int {
	n, state := &t.graph.nodes[at], &t.states[at]
	state.offered = cost
	hops := t.hops[n.firstArc:][:state.inTime]
	for len(hops) > 0 && int(hops[len(hops)-1].firstArrival) > tick {
		hops = hops[:len(hops)-1]
	}
	state.inTime = int32(len(hops))

	cheapest, arcs := t.cheapest, n.arcsIn[:len(hops)]
	row := tick * len(t.states)
	for k := range hops {
		cell := row + int(hops[k].offset)
		if cell >= 0 {
			cheapest[cell] = min(cheapest[cell], cost+arcs[k].cost)
		}
	}
	return len(hops)
}

// cheapestCompletion is the least cost from a node to the end, from a time on, or day.Never.
func (t *table) cheapestCompletion(at int32, now int64) int64 {
	tick := min(t.tickOf(now), int64(t.ticks))
	return t.cheapest[int(tick)*len(t.states)+int(at)]
}

// cheapestWalk traces the walk from the start, whose cost is day.Never if there is none.
func (t *table) cheapestWalk(c *costs, w *walk) {
	at, tick := t.graph.startNode(), 0
	w.cost = t.cheapest[at]
	w.steps = w.steps[:0]
	for w.cost != day.Never && at != day.None {
		var next step
		next, tick = t.stepFrom(c, at, tick)
		w.steps = append(w.steps, next)
		at = next.node
	}
}

// stepFrom finds how the cheapest walk from a node in some tick goes on, and the tick in which that step ends.
func (t *table) stepFrom(c *costs, at int32, tick int) (next step, endTick int) {
	g, p, width := t.graph, t.graph.problem, len(t.states)
	cost := t.cheapest[tick*width+int(at)]
	for tick+1 < t.ticks && t.cheapest[(tick+1)*width+int(at)] == cost {
		tick++ // it waits
	}
	for _, k := range g.nodes[at].arcsOut {
		a := &g.arcs[k]
		endTick = tick + int(t.hops[k].ticks)
		cell := endTick*width + int(a.to)
		if endTick >= t.ticks || t.timings[cell] == day.None {
			continue
		}
		if a.cost+t.costOfVisit(c, int(a.to), t.timings[cell])+t.cheapest[cell] == cost {
			return step{path: a.path, node: a.to, timing: int32(t.timings[cell])}, endTick
		}
	}
	toEnd := p.PathsToEnd(g.nodes[at].site)
	for index := toEnd.From; index < toEnd.To; index++ {
		if c.ofPath(p.Path(index)) == cost {
			next.path = index
		}
	}
	next.node = day.None
	return next, tick
}
