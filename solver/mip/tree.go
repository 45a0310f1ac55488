package mip

import (
	"container/heap"
	"slices"
)

// node is a part of the tree that waits, or whose descendants do.
type node struct {
	parent *node
	// changes lead here from the parent.
	changes []change
	bound   int64
	// estimate is the parent's LP value, and moved how far the branching moved its solution: down if negative.
	estimate, moved float64
	order, depth    int
}

// entered is a node whose changes hold, with the length of the trail after them.
type entered struct {
	node *node
	mark int
}

// tree is the search for one term: best bound first, with a dive from each node that is taken up.
type tree struct {
	*search
	*domain
	lp *relaxation
	// objective is the row of the term. Its upper side is the cutoff: one less than the best value.
	objective int32
	// floor is the least that a row over the same sum allows.
	floor int64
	// least is a value that the objective cannot go under.
	least   int64
	waiting nodeHeap
	made    int
	// waitingChanges counts the changes held by nodes, as a measure of memory.
	waitingChanges int
	// rootMark is the length of the trail at the root.
	rootMark int
	// entered leads from the root to the present node. descent is scratch.
	entered []entered
	descent []*node
	// bounds is the present node's, and rootBounds are kept to narrow the root whenever the cutoff falls.
	bounds     lagrangian
	rootBounds []lagrangian
	rootCutoff int64
	costs      []pseudoCost
	meanCost   pseudoCost
	picker     picker
	picking    picking
	scouting   scouting
	// charged is the work that the meter has been told of.
	charged int
	// nextReview is the work after which the root is looked at again.
	nextReview int
	// coldWork is the part of the work that went to gonum.
	coldWork int
}

func newTree(s *search, objective Sum) *tree {
	t := &tree{search: s, domain: newDomain(s.program, s.effort.longRow), costs: make([]pseudoCost, len(s.program.rank)), nextReview: s.effort.firstReview, floor: -open}
	t.objective = t.addRow(s.program.newRow(objective, -open, open))
	t.least = t.activity[t.objective].least
	t.lower(t.objective, t.activity[t.objective].most)
	if s.best != nil {
		t.lower(t.objective, objective.At(s.best)-1)
	}
	// A row over the same sum, such as a budget, is a cutoff or a bound from the start.
	negated := Sum{}.Plus(-1, objective)
	for _, r := range s.program.rows {
		if slices.Equal(r.sum, negated) {
			r.lo, r.hi = -r.hi, -r.lo
		} else if !slices.Equal(r.sum, objective) {
			continue
		}
		t.floor = max(t.floor, r.lo)
		t.lower(t.objective, max(min(t.cutoff(), r.hi), t.least-1))
	}
	t.picking.tried = map[uint64]bool{}
	t.lp = newRelaxation(t.domain, s.program.hi, objective, s.meter.Memory())
	t.lp.tamper = s.effort.tamper
	return t
}

func (t *tree) cutoff() int64 { return t.rows[t.objective].hi }

// workPerStep makes a step of the meter about a microsecond.
const workPerStep = 1024

func (t *tree) allWork() int { return t.work + t.lp.Work + t.picker.work }

// goOn charges the meter with the work so far.
func (t *tree) goOn() bool {
	steps := (t.allWork() - t.charged) / workPerStep
	t.charged += steps * workPerStep
	return t.meter.Spend(steps) && t.program.err == nil
}

// bytesPerChange has room for the garbage that a change leaves, too.
const bytesPerChange = 50

func (t *tree) run() (bound int64, complete bool) {
	if !t.propagate() {
		return 0, true
	}
	t.rootMark, t.rootCutoff = len(t.trail), t.cutoff()
	for _, paying := range []bool{false, true} {
		if t.best == nil && len(t.lo) >= t.effort.large {
			t.guess(paying)
		}
	}
	t.push(&node{bound: max(t.floor, t.activity[t.objective].least)})
	for len(t.waiting) > 0 && t.waiting[0].bound <= t.cutoff() {
		if !t.goOn() || t.waitingChanges > t.meter.Memory()/bytesPerChange {
			return t.waiting[0].bound, false
		}
		if t.cutoff() < t.rootCutoff || t.isReviewDue() || t.isScoutDue() {
			if t.leave(0); !t.narrowRoot() {
				break
			}
			t.sendScout()
		}
		if next := heap.Pop(&t.waiting).(*node); t.enter(next.parent) {
			t.dive(next)
		}
	}
	return 0, true
}

func (t *tree) push(n *node) {
	t.made++
	n.order = t.made
	heap.Push(&t.waiting, n)
}

// enter moves to n, by way of the last ancestor that it shares with the present node. The changes have been propagated before.
func (t *tree) enter(n *node) bool {
	t.descent = t.descent[:0]
	for ; n != nil && (n.depth >= len(t.entered) || t.entered[n.depth].node != n); n = n.parent {
		t.descent = append(t.descent, n)
	}
	if n == nil {
		t.leave(0)
	} else {
		t.leave(n.depth + 1)
	}
	for _, n := range slices.Backward(t.descent) {
		if !t.apply(n.changes) {
			return false
		}
		t.entered = append(t.entered, entered{n, len(t.trail)})
	}
	t.clearQueue()
	return true
}

// leave undoes all but the first few nodes that have been entered.
func (t *tree) leave(depth int) {
	mark := t.rootMark
	if t.entered = t.entered[:depth]; depth > 0 {
		mark = t.entered[depth-1].mark
	}
	t.undo(mark)
}

func (t *tree) apply(changes []change) bool {
	for _, c := range changes {
		if !t.restrict(c.v, c.lo, c.hi) {
			return false
		}
	}
	return true
}

// dive follows one child after another, and leaves their siblings waiting.
func (t *tree) dive(n *node) {
	for {
		mark := len(t.trail)
		if !t.goOn() || !t.meter.Spend(1) {
			t.push(n)
			return
		}
		first, second := t.visit(n)
		if first == nil {
			return
		}
		n.changes = t.changesSince(mark)
		t.entered = append(t.entered, entered{n, len(t.trail)})
		t.waitingChanges += len(n.changes) + 8
		t.push(second)
		if n = first; !t.worthDiving(n) {
			t.push(n)
			return
		}
	}
}

// worthDiving holds until a node's bound has gone a good part of the way from the best bound to the cutoff, or
// its shape has no more to give.
func (t *tree) worthDiving(n *node) bool {
	least := t.waiting[0].bound
	return t.best == nil || n.bound-least <= (t.cutoff()-least)/2 && !t.picking.exhausted
}

// nodeHeap gives the least bound first, and among those the oldest node, which has the most units to choose from.
type nodeHeap []*node

func (h nodeHeap) Len() int      { return len(h) }
func (h nodeHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h nodeHeap) Less(i, j int) bool {
	return h[i].bound < h[j].bound || h[i].bound == h[j].bound && h[i].order < h[j].order
}
func (h *nodeHeap) Push(n any) { *h = append(*h, n.(*node)) }
func (h *nodeHeap) Pop() any {
	last := len(*h) - 1
	n := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return n
}
