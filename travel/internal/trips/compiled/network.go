package compiled

import (
	"errors"
	"slices"
)

// Arc joins two vertices. It stands for a stint of its subproblem, and for the night or the ticket that it leads to.
type Arc struct{ From, To, Subproblem int32 }

// Source is the vertex at which every path begins.
const Source = 0

// Sink is the vertex at which every path ends.
func (t *Trip) Sink() int32 { return int32(len(t.AnchorOf) - 1) }

// Head is the anchor that an arc leads to.
func (t *Trip) Head(arc Arc) *Anchor { return &t.Anchors[t.AnchorOf[arc.To]] }

// numbering numbers values in the order in which they are met.
type numbering[T comparable] struct {
	values []T
	index  map[T]int32
}

func (n *numbering[T]) of(value T) int32 {
	if i, known := n.index[value]; known {
		return i
	}
	if n.index == nil {
		n.index = map[T]int32{}
	}
	i := int32(len(n.values))
	n.index[value] = i
	n.values = append(n.values, value)
	return i
}

// cityDay is where and when a stint takes place.
type cityDay struct{ city, day int }

// networkBuilder goes through the anchors in order, and leads the vertices of each on to those that can follow.
type networkBuilder struct {
	compiler    *compiler
	trip        *Trip
	subproblems *subproblemBuilder
	limits      *limitStates
	// pairs counts the anchors that some subproblem joins.
	pairs int
	// anchorsIn lists the anchors that can end a stint.
	anchorsIn map[cityDay][]int32
	// states has those of each anchor, and firstVertex the number of the first.
	states      []numbering[nightsState]
	firstVertex []int32
	// Until the vertices have their numbers, an arc leads to an anchor, and headState says to which of its states.
	headState []int32
}

// arcsPerStep is how many arcs are tried in a step of the meter.
const arcsPerStep = 8

// errOvergrown gives up a network whose trackers make too many states.
var errOvergrown = errors.New("the network has outgrown its trackers")

// buildNetwork tracks as many limits as keep the network small.
func (c *compiler) buildNetwork() error {
	if !c.mayBeEmpty(1, c.firstDay()) { // the days that a replan has left behind can get no more
		return nil
	}
	subproblems := newSubproblemBuilder(c)
	for {
		err := newNetworkBuilder(c, subproblems).build()
		if !errors.Is(err, errOvergrown) {
			return err
		}
		c.dropWidestTracker()
	}
}

func newNetworkBuilder(c *compiler, subproblems *subproblemBuilder) *networkBuilder {
	t := c.trip
	b := &networkBuilder{
		compiler:    c,
		trip:        t,
		subproblems: subproblems,
		limits:      newLimitStates(c),
		anchorsIn:   map[cityDay][]int32{},
		states:      make([]numbering[nightsState], len(t.Anchors)),
		firstVertex: make([]int32, len(t.Anchors)),
	}
	for i := 1; i < len(t.Anchors); i++ {
		key := cityDay{t.Anchors[i].city, t.Anchors[i].day}
		b.anchorsIn[key] = append(b.anchorsIn[key], int32(i))
	}
	return b
}

func (b *networkBuilder) build() error {
	c, t := b.compiler, b.trip
	t.AnchorOf = t.AnchorOf[:0]
	t.Arcs = t.Arcs[:0]
	end := int32(len(t.Anchors) - 1)
	b.states[0].of(c.firstNights())
	for anchor := range end + 1 {
		b.firstVertex[anchor] = int32(len(t.AnchorOf))
		for range b.states[anchor].values {
			t.AnchorOf = append(t.AnchorOf, anchor)
		}
		if len(b.states[anchor].values) == 0 || anchor == end {
			continue
		}
		if goOn, err := b.addArcsFrom(anchor); !goOn {
			return err
		}
	}
	for i := range t.Arcs {
		t.Arcs[i].To = b.firstVertex[t.Arcs[i].To] + b.headState[i]
	}
	b.dropDeadEnds(len(b.states[end].values) > 0)
	b.keepUsedSubproblems()
	t.Quotas = b.subproblems.quotas.values
	c.listClusters()
	return nil
}

// addArcsFrom does not go on if the network grows too large, or the meter stops.
func (b *networkBuilder) addArcsFrom(anchor int32) (goOn bool, err error) {
	t := b.trip
	from := &t.Anchors[anchor]
	heads := b.anchorsIn[cityDay{from.nextCity, from.NextDay}]
	subproblems := make([]int32, len(heads))
	for k, head := range heads {
		subproblems[k] = None
		if head > anchor && b.allowsLodging(anchor, head) && b.limitsAllow(anchor, head) {
			subproblems[k] = b.subproblems.between(anchor, head)
		}
		if subproblems[k] != None {
			b.pairs++
		}
	}
	for i, state := range b.states[anchor].values {
		vertex := b.firstVertex[anchor] + int32(i)
		for k, head := range heads {
			if subproblems[k] != None {
				b.addArc(vertex, state, head, subproblems[k])
			}
		}
		if b.isOvergrown() {
			return false, errOvergrown
		}
		if len(t.Arcs) > maxArcs || len(b.subproblems.all.values) > maxSubproblems {
			return false, errTooMany
		}
		if !b.compiler.meter.Spend(1 + len(heads)/arcsPerStep) {
			return false, nil
		}
	}
	return true, nil
}

// addArc leads a vertex on to an anchor, if its state allows that.
func (b *networkBuilder) addArc(vertex int32, state nightsState, head, subproblem int32) {
	t := b.trip
	state.limits = b.limits.after(state.limits, head)
	if state.limits == None {
		return
	}
	if after, ok := b.compiler.nightsAfter(state, &t.Anchors[t.AnchorOf[vertex]], head); ok {
		t.Arcs = append(t.Arcs, Arc{From: vertex, To: head, Subproblem: subproblem})
		b.headState = append(b.headState, b.states[head].of(after))
	}
}

// arcsPerPair is how many times over the trackers may multiply a network that is large anyway.
const arcsPerPair = 4

func (b *networkBuilder) isOvergrown() bool {
	c := b.compiler
	most := c.options.TrackedArcs
	return len(c.trackers) > 0 && len(b.trip.Arcs) > min(maxArcs, most+min(most, b.pairs)*arcsPerPair)
}

// limitsAllow is false of two anchors that follow each other in no state.
func (b *networkBuilder) limitsAllow(from, to int32) bool {
	return b.trip.Anchors[to].mayFollow(&b.trip.Anchors[from]) &&
		slices.ContainsFunc(b.states[from].values, func(state nightsState) bool { return b.limits.after(state.limits, to) != None })
}

// allowsLodging is false of a move from one lodging to another where the task keeps to one. A lenient replan may leave
// the one that it finds the party at.
func (b *networkBuilder) allowsLodging(from, to int32) bool {
	task := b.trip.Task
	if !task.KeepLodging || from == 0 && b.compiler.resumed != nil && task.Past.Lenient {
		return true
	}
	old := b.trip.Anchors[from].Lodging
	next := b.trip.Anchors[to].Lodging
	return old == None || next == None || old == next
}

// dropDeadEnds removes the arcs from which no path leads to the end.
func (b *networkBuilder) dropDeadEnds(endIsReached bool) {
	t := b.trip
	mostArcsToGo := slices.Repeat([]int{None}, len(t.AnchorOf))
	if endIsReached {
		mostArcsToGo[t.Sink()] = 0
	}
	for _, arc := range slices.Backward(t.Arcs) {
		if mostArcsToGo[arc.To] != None {
			mostArcsToGo[arc.From] = max(mostArcsToGo[arc.From], mostArcsToGo[arc.To]+1)
		}
	}
	t.MostArcs = max(0, mostArcsToGo[Source])
	t.Arcs = slices.DeleteFunc(t.Arcs, func(arc Arc) bool { return mostArcsToGo[arc.To] == None })
}

// keepUsedSubproblems gives the trip those that some arc has, numbered anew.
func (b *networkBuilder) keepUsedSubproblems() {
	t := b.trip
	all := b.subproblems.all.values
	newIndex := slices.Repeat([]int32{None}, len(all))
	for i := range t.Arcs {
		old := t.Arcs[i].Subproblem
		if newIndex[old] == None {
			newIndex[old] = int32(len(t.Subproblems))
			t.Subproblems = append(t.Subproblems, all[old])
		}
		t.Arcs[i].Subproblem = newIndex[old]
	}
}
