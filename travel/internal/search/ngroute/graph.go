package ngroute

import (
	"cmp"
	"slices"
	"sort"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// graph is what the walks run on. It has a node for each place of each possible activity, or one at each site for an
// activity without a place, and last a node for the start.
type graph struct {
	problem *day.Problem
	nodes   []node
	// arcs has those into each node in turn.
	arcs []arc
	// guideCosts has the part of each arc's cost that no multiplier changes.
	guideCosts []int64
	// firstNode has each activity's first node.
	firstNode []int32
	// memoryBits is the matrix, activities by nodes, behind memoryBit.
	memoryBits []memory
}

type node struct {
	// activity is day.None at the start.
	activity, site int32
	// place is the activity's, or nil at the start.
	place *day.Place
	// arcsIn is a part of graph.arcs, from firstArc on, and arcsOut has indices into that.
	arcsIn   []arc
	firstArc int32
	arcsOut  []int32
	// neighbours is the node's ng-neighbourhood: the activities that it can remember.
	neighbours []int32
	// completions are the undominated walks from here to the end, those that can leave latest first.
	completions []completion
}

type arc struct {
	from, to, path int32
	// isTimed is set if the path may have to wait for a departure, so that it can take more than time.
	isTimed bool
	// cost is the path's, under the present multipliers.
	time, cost int64
}

// memory is a subset of one node's neighbours: those that a walk from the node will do, and remembers all the way.
// Bit k stands for neighbours[k], so a memory is also an index into a table of all the subsets.
type memory uint16

// completion is a walk from a node to the end.
type completion struct {
	// leaveBy is the latest time to leave the node.
	leaveBy, cost int64
	// leastCost is that of this completion and of all before it, which can leave no sooner.
	leastCost int64
	memory    memory
}

const (
	// Beyond maxArcs a labelling is too slow to pay for itself. Time windows rule many pairs of nodes out, so some more
	// pairs than that are looked at.
	maxArcs      = 1 << 21
	maxNodePairs = 8 * maxArcs
	// bytesPerArc is generous, so that the arcs take at most about a third of the memory.
	bytesPerArc = 300

	// Each neighbour can double a node's completions, so it starts with few, and has a cap.
	firstNeighbours = 3
	maxNeighbours   = 7
	// longestForbiddenCycle is in nodes. To forbid a cycle takes a place in the neighbourhood of each node inside it,
	// and those are few, so long ones are left to the multipliers. The value is a rule of thumb, and any would be exact.
	longestForbiddenCycle = 8
)

func (g *graph) startNode() int32 { return int32(len(g.nodes) - 1) }

func (g *graph) nodeOf(move day.Move, site int32) int32 {
	if move.Activity == day.None {
		return g.startNode()
	}
	if g.problem.Activities[move.Activity].Area == day.Anywhere {
		return g.firstNode[move.Activity] + site
	}
	return g.firstNode[move.Activity] + move.Place
}

// build reports false if the graph is too large, or if the meter stops it.
func (g *graph) build(p *day.Problem, windows *day.Windows, meter *solver.Meter) bool {
	g.problem = p
	g.addNodes(windows)
	if len(g.nodes)*len(g.nodes) > maxNodePairs {
		return false
	}
	// A pair of nodes costs a few checks, and one more for each required activity.
	const checksPerPair, checksPerStep = 8, 1000
	stepsPerNode := len(g.nodes) * (checksPerPair + p.Required.Count()) / checksPerStep
	mostArcs := min(maxArcs, meter.Memory()/bytesPerArc)
	g.arcs = slices.Grow(g.arcs[:0], min(mostArcs, len(p.Paths())))
	for to := range g.startNode() {
		g.nodes[to].firstArc = int32(len(g.arcs))
		g.addArcsFrom(g.startNode(), to, windows)
		for from := range g.startNode() {
			g.addArcsFrom(from, to, windows)
		}
		if len(g.arcs) > mostArcs || !meter.Spend(stepsPerNode) {
			return false
		}
	}
	g.indexArcs()
	return true
}

// indexArcs gives each node its arcs in and out.
func (g *graph) indexArcs() {
	in, out := make([]int32, len(g.nodes)), make([]int32, len(g.nodes))
	for k := range g.arcs {
		in[g.arcs[k].to]++
		out[g.arcs[k].from]++
	}
	free := make([]int32, len(g.arcs))
	for at := range g.nodes {
		n := &g.nodes[at]
		n.arcsIn = g.arcs[n.firstArc:][:in[at]]
		n.arcsOut = free[:0:out[at]]
		free = free[out[at]:]
	}
	for k := range g.arcs {
		from := &g.nodes[g.arcs[k].from]
		from.arcsOut = append(from.arcsOut, int32(k))
	}
}

// addNodes puts those first that can be over soonest. A node's arcs are then about in the order of their first arrivals.
func (g *graph) addNodes(windows *day.Windows) {
	p := g.problem
	g.firstNode = make([]int32, len(p.Activities))
	firstEnd := func(i int32) int64 { return windows.Earliest[i] + p.Activities[i].Duration }
	activities := slices.AppendSeq(make([]int32, 0, len(p.Activities)), windows.Possible.All)
	slices.SortStableFunc(activities, func(i, j int32) int { return cmp.Compare(firstEnd(i), firstEnd(j)) })
	g.nodes = make([]node, 0, len(activities)+1)
	for _, i := range activities {
		g.firstNode[i] = int32(len(g.nodes))
		places := p.Activities[i].Places
		if p.Activities[i].Area != day.Anywhere {
			for k := range places {
				g.nodes = append(g.nodes, node{activity: i, site: places[k].Site, place: &places[k]})
			}
			continue
		}
		for site := range int32(p.Sites) {
			g.nodes = append(g.nodes, node{activity: i, site: site, place: &places[0]})
		}
	}
	g.nodes = append(g.nodes, node{activity: day.None, site: p.Start})
}

// addArcsFrom leaves out only the arcs that no plan can take.
func (g *graph) addArcsFrom(from, to int32, windows *day.Windows) {
	p := g.problem
	before, after := &g.nodes[from], &g.nodes[to]
	if after.place.SiteAfter(before.site) != after.site {
		return
	}
	between := p.PathsBetween(before.site, after.site)
	for path := between.From; path < between.To; path++ {
		time := p.Path(path).Time
		if before.activity == day.None || windows.CanFollow(before.activity, after.activity, time) {
			g.arcs = append(g.arcs, arc{from: from, to: to, path: path, isTimed: p.Path(path).IsTimed(), time: time})
		}
	}
}

func (g *graph) priceByGuide(c *costs) {
	g.guideCosts = resized(g.guideCosts, len(g.arcs))
	for k := range g.arcs {
		g.guideCosts[k] = c.scale * c.pathWeight(c.guide, g.problem.Path(g.arcs[k].path))
	}
}

// priceArcs sets their costs, and gives the work that it took. Most limits count only activities, and change no arc.
func (g *graph) priceArcs(c *costs) (work int) {
	paths := g.problem.Paths()
	for k, cost := range g.guideCosts {
		g.arcs[k].cost = cost
	}
	for _, limit := range c.limits {
		if !limit.countsPaths || limit.multiplier == 0 {
			continue
		}
		for k := range g.arcs {
			a := &g.arcs[k]
			a.cost += limit.multiplier * paths[a.path].Weights[limit.measure]
		}
		work += len(g.arcs) / pricedPerWork
	}
	return work + len(g.arcs)/clearedPerWork
}

// lengthOf is the time of an arc's path and of the activity after it.
func (g *graph) lengthOf(a *arc) int64 {
	return a.time + g.problem.Activities[g.nodes[a.to].activity].Duration
}

// visitLengths gives the mean and the least, over the nodes, of the shortest arc into each.
func (g *graph) visitLengths() (usual, shortest int64) {
	shortest = day.Never
	for at := range g.nodes {
		arcs := g.nodes[at].arcsIn
		if len(arcs) == 0 {
			continue
		}
		least := int64(day.Never)
		for k := range arcs {
			least = min(least, g.lengthOf(&arcs[k]))
		}
		usual += least / int64(g.startNode())
		shortest = min(shortest, least)
	}
	return usual, shortest
}

// memoryBit is an activity's bit in the memories of a node, or 0 if it is no neighbour of that.
func (g *graph) memoryBit(activity, at int32) *memory {
	return &g.memoryBits[int(activity)*len(g.nodes)+int(at)]
}

// addNeighbour has a node remember an activity, if it has room. Any neighbourhoods give a bound, since a plan
// repeats nothing.
func (g *graph) addNeighbour(at, activity int32) {
	n := &g.nodes[at]
	bit := g.memoryBit(activity, at)
	if *bit == 0 && n.activity != activity && len(n.neighbours) < maxNeighbours {
		*bit = 1 << len(n.neighbours)
		n.neighbours = append(n.neighbours, activity)
	}
}

// initNeighbourhoods gives each node the activities that a walk could come back to soonest, and all those that it
// could go round for ever in no time.
func (g *graph) initNeighbourhoods(windows *day.Windows) {
	type cycle struct {
		activity int32
		time     int64
	}
	p := g.problem
	g.memoryBits = make([]memory, len(p.Activities)*len(g.nodes))
	var cycles []cycle
	for at := range g.startNode() {
		n := &g.nodes[at]
		cycles = cycles[:0]
		for i := range windows.Possible.All {
			other := &p.Activities[i]
			travel := p.LeastTime(n.site, other.Area) + p.LeastTime(other.Area, n.site)
			time := p.Activities[n.activity].Duration + other.Duration + travel
			fitsTwice := windows.Earliest[i]+time <= windows.Latest[i]
			if fitsTwice && windows.CanPrecede(i, n.activity) && windows.CanPrecede(n.activity, i) {
				cycles = append(cycles, cycle{activity: i, time: time})
			}
		}
		slices.SortStableFunc(cycles, func(a, b cycle) int { return cmp.Compare(a.time, b.time) })
		for _, c := range cycles {
			if len(n.neighbours) < firstNeighbours || c.time == 0 {
				g.addNeighbour(at, c.activity)
			}
		}
	}
}

// forbidCycles has the nodes inside each of a walk's short cycles remember the activity that it repeats.
// The completions made before stay valid: they only allow more.
func (g *graph) forbidCycles(steps []step) {
	visits := steps[:len(steps)-1]
	for k, visit := range visits {
		repeated := g.nodes[visit.node].activity
		ahead := visits[k+1 : min(len(visits), k+1+longestForbiddenCycle)]
		again := slices.IndexFunc(ahead, func(s step) bool { return g.nodes[s.node].activity == repeated })
		if again < 0 {
			continue
		}
		for _, inside := range ahead[:again] {
			g.addNeighbour(inside.node, repeated)
		}
	}
}

// completionsFrom lists those that can still be begun at a time.
func (n *node) completionsFrom(now int64) []completion {
	inTime := sort.Search(len(n.completions), func(k int) bool { return n.completions[k].leaveBy < now })
	return n.completions[:inTime]
}

// cheapestCompletion is the least cost from the node to the end, from a time on, or day.Never.
func (n *node) cheapestCompletion(now int64) int64 {
	completions := n.completionsFrom(now)
	if len(completions) == 0 {
		return day.Never
	}
	return completions[len(completions)-1].leastCost
}

// cheapestCompletionWithin also passes over the walks that are known to do an activity which is not open.
func (n *node) cheapestCompletionWithin(open day.Set, now int64) int64 {
	var closed memory
	for bit, i := range n.neighbours {
		if !open.Has(i) {
			closed |= 1 << bit
		}
	}
	if closed == 0 {
		return n.cheapestCompletion(now)
	}
	cheapest := int64(day.Never)
	completions := n.completionsFrom(now)
	for k := len(completions) - 1; k >= 0 && completions[k].leastCost < cheapest; k-- {
		if completions[k].memory&closed == 0 {
			cheapest = min(cheapest, completions[k].cost)
		}
	}
	return cheapest
}
