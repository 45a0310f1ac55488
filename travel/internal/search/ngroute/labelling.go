package ngroute

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// labelling finds the nodes' completions, by label setting backward from the end, those that can leave latest first.
//
// A label is settled once it is taken from the queue and found undominated, as in Dijkstra's method.
// Each label that is settled at a node can leave no sooner than the next, and it dominates that one if it is as
// cheap and its memory is a subset: whatever may come before the next may then come before it.
type labelling struct {
	graph    *graph
	costs    *costs
	windows  *day.Windows
	deadline int64
	// mostWork is what one run may take, and work what the last one took.
	mostWork int
	work     day.Work
	meter    *solver.Meter

	// cheapest[node][memory] is the least cost of the settled labels whose memory is a subset of that one.
	cheapest [][]int64
	settled  []backwardLabel
	queue    queue
	// remembered has the activities that the label being extended remembers.
	remembered []int32
}

// backwardLabel is a walk from a node, by a path, to the settled label next, or to the end if that is day.None.
// Its cost is without the node's own activity.
type backwardLabel struct {
	leaveBy, cost    int64
	node, path, next int32
	memory           memory
	// nextTiming is that by which the walk does the activity of next.
	nextTiming uint8
}

const (
	// maxLabels also bounds the length of a walk, and so its cost.
	maxLabels = 1 << 21
	// These are generous, so that the labels take about a third of the memory.
	bytesPerSettledLabel = 300
	bytesPerQueuedLabel  = 100
)

// Prices for day.Work.
const (
	workPerExtension    = 20
	workPerMemoryMade   = 2
	workPerLabelOffered = 3
	workPerHeapPush     = 12
	clearedPerWork      = 4
	pricedPerWork       = 2
	updatedPerWork      = 3
)

// spareLabellings saves a small search the growing of its buckets.
var spareLabellings = sync.Pool{New: func() any { return new(labelling) }}

// newLabelling is for the plans that end by a deadline.
func newLabelling(g *graph, c *costs, windows *day.Windows, deadline int64, mostWork int, meter *solver.Meter) *labelling {
	l := spareLabellings.Get().(*labelling)
	l.graph = g
	l.costs = c
	l.windows = windows
	l.deadline = deadline
	l.mostWork = mostWork
	l.meter = meter
	return l
}

// release hands the storage on, and lets the problem be collected.
func (l *labelling) release() {
	l.graph = nil
	l.costs = nil
	l.windows = nil
	l.meter = nil
	spareLabellings.Put(l)
}

// run fills in the completions under the present multipliers. It reports false if they are too many, if they take too
// much work, or if the meter stops it. They then bound nothing.
func (l *labelling) run() bool {
	l.reset()
	l.offerPathsToEnd()
	setup := l.work.Done
	l.work.Waive()
	for {
		label, ok := l.nextUndominated()
		if !ok {
			return true
		}
		l.settle(&label)
		if label.node == l.graph.startNode() {
			continue
		}
		if l.outOfMemory() || l.work.Done-setup > l.mostWork || !l.work.Charge(l.meter) {
			return false
		}
		l.extend(&label)
	}
}

func (l *labelling) reset() {
	p, nodes := l.graph.problem, l.graph.nodes
	l.work = day.Work{Done: bucketCount}
	l.queue.reset(p.StartTime, l.deadline)
	l.settled = l.settled[:0]
	l.cheapest = slices.Grow(l.cheapest[:0], len(nodes))[:len(nodes)]
	for at := range nodes {
		n := &nodes[at]
		n.completions = n.completions[:0]
		subsets := 1 << len(n.neighbours)
		cheapest := slices.Grow(l.cheapest[at][:0], subsets)[:subsets]
		for subset := range cheapest {
			cheapest[subset] = day.Never
		}
		l.cheapest[at] = cheapest
		l.work.Done += subsets / clearedPerWork
	}
}

func (l *labelling) offerPathsToEnd() {
	p := l.graph.problem
	for at := range l.graph.nodes {
		toEnd := p.PathsToEnd(l.graph.nodes[at].site)
		for index := toEnd.From; index < toEnd.To; index++ {
			path := p.Path(index)
			l.offer(backwardLabel{
				leaveBy: path.LatestDeparture(l.deadline),
				cost:    l.costs.ofPath(path),
				node:    int32(at),
				path:    index,
				next:    day.None,
			})
		}
	}
}

func (l *labelling) outOfMemory() bool {
	bytes := len(l.settled)*bytesPerSettledLabel + l.queue.size()*bytesPerQueuedLabel
	return len(l.settled) > maxLabels || bytes > l.meter.Memory()
}

// offer queues a label, if its node's activity can be over in time. leaveBy is cut to that activity's last end.
func (l *labelling) offer(label backwardLabel) {
	if i := l.graph.nodes[label.node].activity; i != day.None {
		activity := &l.graph.problem.Activities[i]
		start := activity.Starts.Last(min(label.leaveBy-activity.Duration, l.windows.Latest[i]))
		if start < l.windows.Earliest[i] {
			return
		}
		label.leaveBy = start + activity.Duration
	}
	bucket := l.queue.bucketOf(label.leaveBy)
	switch {
	case bucket >= l.queue.current:
		l.pushOnHeap(label)
	case bucket >= 0: // any other would have to leave before the start
		l.queue.putInBucket(bucket, label)
	}
}

func (l *labelling) pushOnHeap(label backwardLabel) {
	l.queue.heap.push(label)
	l.work.Done += workPerHeapPush
}

func (l *labelling) isDominated(label *backwardLabel) bool {
	return label.cost >= l.cheapest[label.node][label.memory]
}

func (l *labelling) nextUndominated() (label backwardLabel, ok bool) {
	q := &l.queue
	for {
		for len(q.heap) == 0 {
			q.current--
			if q.current < 0 {
				return backwardLabel{}, false
			}
			bucket := q.buckets[q.current]
			for i := range bucket {
				if !l.isDominated(&bucket[i]) {
					l.pushOnHeap(bucket[i])
				}
			}
		}
		label = q.heap.pop()
		if !l.isDominated(&label) {
			return label, true
		}
	}
}

// settle makes a label one of its node's completions.
func (l *labelling) settle(label *backwardLabel) {
	cheapest := l.cheapest[label.node]
	subset := int(label.memory)
	for superset := subset; superset < len(cheapest); superset = nextSuperset(superset, subset) {
		cheapest[superset] = min(cheapest[superset], label.cost)
	}
	supersets := len(cheapest) >> bits.OnesCount16(uint16(label.memory))
	l.work.Done += supersets / updatedPerWork

	n := &l.graph.nodes[label.node]
	n.completions = append(n.completions, completion{
		leaveBy:   label.leaveBy,
		cost:      label.cost,
		leastCost: cheapest[len(cheapest)-1], // every memory is a subset of the full one
		memory:    label.memory,
	})
	l.settled = append(l.settled, *label)
}

// nextSuperset goes through the bit masks that contain subset, in rising order.
func nextSuperset(superset, subset int) int { return (superset + 1) | subset }

// extend goes back from the label that was settled last, by each timing of its activity. A dearer timing is of use only
// if it can start later than the cheaper ones.
func (l *labelling) extend(label *backwardLabel) {
	n := &l.graph.nodes[label.node]
	activity := &l.graph.problem.Activities[n.activity]
	l.remembered = n.appendRemembered(l.remembered[:0], label.memory)
	cost := label.cost + l.costs.ofActivity(n)
	tooEarly := l.windows.Earliest[n.activity] - 1
	for k := range activity.Timings {
		timing := &activity.Timings[k]
		start := timing.Last(label.leaveBy - activity.Duration)
		if start > tooEarly {
			l.offerArcsInto(n, uint8(k), start, cost+l.costs.ofTiming(timing))
			tooEarly = start
		}
	}
}

// offerArcsInto offers a walk to each node with an arc into that of the last settled label, whose activity has a start.
func (l *labelling) offerArcsInto(n *node, timing uint8, start, costFromHere int64) {
	g, remembered := l.graph, l.remembered
	l.work.Done += workPerExtension + len(n.arcsIn)

	cheapestAt := l.cheapest
	for k := range n.arcsIn {
		in := &n.arcsIn[k]
		cheapest := cheapestAt[in.from]
		cost := costFromHere + in.cost
		if cost >= cheapest[0] {
			continue // dominated by a label that remembers nothing, whatever its own memory comes to
		}
		// The node before keeps those of the remembered activities that are its neighbours, and may not be one of them.
		var kept memory
		for _, i := range remembered {
			kept |= *g.memoryBit(i, in.from)
		}
		l.work.Done += workPerMemoryMade
		if cost >= cheapest[kept] || slices.Contains(remembered, g.nodes[in.from].activity) {
			continue
		}
		l.work.Done += workPerLabelOffered
		leaveBy := start - in.time
		if in.isTimed {
			leaveBy = g.problem.Path(in.path).LatestDeparture(start)
		}
		l.offer(backwardLabel{
			leaveBy:    leaveBy,
			cost:       cost,
			node:       in.from,
			path:       in.path,
			next:       int32(len(l.settled) - 1),
			memory:     kept,
			nextTiming: timing,
		})
	}
}

// appendRemembered lists the node's own activity, and those of a memory.
func (n *node) appendRemembered(activities []int32, m memory) []int32 {
	activities = append(activities, n.activity)
	for rest := uint16(m); rest != 0; rest &= rest - 1 {
		activities = append(activities, n.neighbours[bits.TrailingZeros16(rest)])
	}
	return activities
}

// cheapestWalk traces that from the start.
func (l *labelling) cheapestWalk(w *walk) {
	first := int32(day.None)
	w.cost = day.Never
	for k := range l.settled {
		label := &l.settled[k]
		if label.node == l.graph.startNode() && label.cost < w.cost {
			first = int32(k)
			w.cost = label.cost
		}
	}
	w.steps = w.steps[:0]
	for k := first; k != day.None; k = l.settled[k].next {
		label := &l.settled[k]
		next := step{path: label.path, node: day.None, timing: int32(label.nextTiming)}
		if label.next != day.None {
			next.node = l.settled[label.next].node
		}
		w.steps = append(w.steps, next)
	}
}
