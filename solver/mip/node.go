package mip

import (
	"container/heap"
	"slices"
)

// node is a part of the tree that is open, or has descendants that are.
type node struct {
	parent *node
	// changes lead here from the parent: the branching alone while the node is open, and after that all that followed.
	changes []change
	// bound is the least that the objective can be here.
	bound int64
	// parentValue is the parent's LP value, and moved how far the branching moved its solution: down if negative.
	// Moved is 0 if the LP had no part in the branching.
	parentValue, moved float64
	// serial numbers the nodes as they are queued.
	serial, depth int
}

// openNodes holds the nodes that wait to be processed.
type openNodes struct {
	heap   nodeHeap
	pushed int
}

func (o *openNodes) isEmpty() bool { return len(o.heap) == 0 }

// bound is the least of any open node, and so the bound of the whole tree.
func (o *openNodes) bound() int64 { return o.heap[0].bound }

func (o *openNodes) push(n *node) {
	o.pushed++
	n.serial = o.pushed
	heap.Push(&o.heap, n)
}

func (o *openNodes) pop() *node { return heap.Pop(&o.heap).(*node) }

// nodeHeap gives the least bound first, and among those the oldest node, which has the most units to choose from.
type nodeHeap []*node

func (h nodeHeap) Len() int      { return len(h) }
func (h nodeHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *nodeHeap) Push(n any)   { *h = append(*h, n.(*node)) }

func (h nodeHeap) Less(i, j int) bool {
	if h[i].bound != h[j].bound {
		return h[i].bound < h[j].bound
	}
	return h[i].serial < h[j].serial
}

func (h *nodeHeap) Pop() any {
	last := len(*h) - 1
	n := (*h)[last]
	(*h)[last] = nil
	*h = (*h)[:last]
	return n
}

// path is the chain of nodes whose changes hold in the domain, from the root down.
type path struct {
	domain *domain
	// rootMark is the length of the trail before any node. What is on the trail by then holds for good.
	rootMark int
	entries  []pathEntry
	// descent is moveTo's scratch.
	descent []*node
}

// pathEntry is a node, with the length of the trail after its changes.
type pathEntry struct {
	node *node
	mark int
}

// extend adds a node whose changes have just been made.
func (p *path) extend(n *node) { p.entries = append(p.entries, pathEntry{n, p.domain.mark()}) }

func (p *path) contains(n *node) bool {
	return n.depth < len(p.entries) && p.entries[n.depth].node == n
}

// truncate undoes all but the first few nodes.
func (p *path) truncate(length int) {
	p.entries = p.entries[:length]
	mark := p.rootMark
	if length > 0 {
		mark = p.entries[length-1].mark
	}
	p.domain.undo(mark)
}

// moveTo makes the path end at a node, or be empty for nil, by way of the last ancestor that is on it.
// It fails if the root has since been tightened so that it rules the node out.
func (p *path) moveTo(target *node) bool {
	p.descent = p.descent[:0]
	ancestor := target
	for ancestor != nil && !p.contains(ancestor) {
		p.descent = append(p.descent, ancestor)
		ancestor = ancestor.parent
	}
	if ancestor == nil {
		p.truncate(0)
	} else {
		p.truncate(ancestor.depth + 1)
	}
	for _, n := range slices.Backward(p.descent) {
		if !p.domain.apply(n.changes) {
			return false
		}
		p.extend(n)
	}
	p.domain.clearQueue() // these changes were propagated when they were first made
	return true
}
