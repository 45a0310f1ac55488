package mip

import (
	"container/heap"
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// Solution is the end of Minimize.
type Solution struct {
	solver.Outcome
	// Point holds the variables' values in the best solution, or is nil.
	Point []int64
	Stats Stats
}

// Stats tell which parts of the search did something.
type Stats struct {
	Nodes int
	// SATCuts counts the times that gini narrowed the root or ended the search, where propagation had not.
	SATCuts int
	// ColdCuts counts the same for gonum's multipliers, where those of the warm simplex had not.
	ColdCuts int
}

// Minimize makes the terms least, in order. There must be one at least.
func (p *Program) Minimize(terms []Sum, meter *solver.Meter) (Solution, error) {
	return p.minimize(terms, meter, defaultEffort)
}

// Satisfy stops at the first solution, which it reports as optimal, with the one value 0.
// It heads for a low guide, and a row that limits the guide then serves as a cutoff.
func (p *Program) Satisfy(guide Sum, meter *solver.Meter) (Solution, error) {
	e := defaultEffort
	e.firstWillDo = true
	solution, err := p.minimize([]Sum{guide}, meter, e)
	if solution.Point != nil {
		solution.Outcome = solver.Outcome{Status: solver.Optimal, Values: []int64{0}, Proved: 1}
	}
	return solution, err
}

// effort says when the search turns to each of its tools. Tests bring them in at once, or not at all.
type effort struct {
	// firstReview is the work after which the root is worth a second look, with gini and gonum.
	firstReview int
	// coldCredit is what gonum may spend beyond its share.
	coldCredit int
	// An enumeration makes quickPicks before it lists sums, and then up to shapePicks or nodePicks.
	quickPicks, shapePicks, nodePicks int
	// firstWillDo ends the search at its first solution.
	firstWillDo bool
}

var defaultEffort = effort{firstReview: 300 * workPerStep, coldCredit: 1200 * workPerStep, quickPicks: 400, shapePicks: 8000, nodePicks: 1500}

func (p *Program) minimize(terms []Sum, meter *solver.Meter, e effort) (Solution, error) {
	s := &search{program: p, effort: e, terms: terms, meter: meter}
	for _, term := range terms {
		p.newRow(term, 0, 0) // refuses a term that could overflow
	}
	if p.err != nil {
		return Solution{}, p.err
	}
	outcome := solver.Minimize(s, len(terms))
	return Solution{Outcome: outcome, Point: s.best, Stats: s.stats}, p.err
}

// search is what lasts from one term to the next.
type search struct {
	program *Program
	effort  effort
	terms   []Sum
	meter   *solver.Meter
	best    []int64
	values  []int64
	stats   Stats
}

func (s *search) Best() []int64 { return s.values }

func (s *search) Improve(term int) (bound int64, complete bool) {
	if term > 0 {
		s.program.AtMost(s.terms[term-1], s.values[term-1])
	}
	sum, unit := s.program.normalize(s.terms[term])
	bound, complete = newTree(s, sum).run()
	return bound * unit, complete
}

// node is a part of the tree that waits, or whose descendants do.
type node struct {
	parent *node
	// changes lead here from the parent.
	changes []change
	bound   int64
	// estimate is the parent's LP value, and moved how far the branching moved its solution: down if negative.
	estimate, moved float64
	order           int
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
	// bounds is the present node's, and rootBounds are kept to narrow the root whenever the cutoff falls.
	bounds     lagrangian
	rootBounds []lagrangian
	rootCutoff int64
	costs      []pseudoCost
	meanCost   pseudoCost
	picker     picker
	picking    picking
	// charged is the work that the meter has been told of.
	charged int
	// nextReview is the work after which the root is looked at again.
	nextReview int
	// coldWork is the part of the work that went to gonum.
	coldWork int
}

func newTree(s *search, objective Sum) *tree {
	t := &tree{search: s, domain: newDomain(s.program), costs: make([]pseudoCost, len(s.program.rank)), nextReview: s.effort.firstReview, floor: -open}
	t.objective = t.addRow(s.program.newRow(objective, -open, open))
	t.least, t.rows[t.objective].hi = t.activity[t.objective].least, t.activity[t.objective].most
	if s.best != nil {
		t.rows[t.objective].hi = objective.at(s.best) - 1
	}
	// A row over the same sum, such as a budget, is a cutoff from the start, and lets reduced costs fix variables.
	for _, r := range s.program.rows {
		if slices.Equal(r.sum, objective) {
			t.floor = max(t.floor, r.lo)
			t.rows[t.objective].hi = max(min(t.cutoff(), r.hi), t.least-1)
		}
	}
	t.picking.tried = map[uint64]bool{}
	t.lp = newRelaxation(t.domain, s.program.hi, objective)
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

// maxWaitingChanges holds the tree to some hundreds of megabytes.
const maxWaitingChanges = 20_000_000

func (t *tree) run() (bound int64, complete bool) {
	if !t.propagate() {
		return 0, true
	}
	t.rootMark, t.rootCutoff = len(t.trail), t.cutoff()
	t.push(&node{bound: t.activity[t.objective].least})
	for len(t.waiting) > 0 && t.waiting[0].bound <= t.cutoff() {
		if !t.goOn() || t.waitingChanges > maxWaitingChanges {
			return t.waiting[0].bound, false
		}
		t.undo(t.rootMark)
		if !t.narrowRoot() {
			break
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

// enter applies the changes from the root down to n. They have been propagated before.
func (t *tree) enter(n *node) bool {
	for ; n != nil; n = n.parent {
		if !t.apply(n.changes) {
			return false
		}
	}
	t.clearQueue()
	return true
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
		t.stats.Nodes++
		first, second := t.visit(n)
		if first == nil {
			return
		}
		n.changes = t.changesSince(mark)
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

// offer takes a point as the best solution if it keeps every row, those not yet separated too.
func (t *tree) offer(point []int64) bool {
	for i := range t.rows {
		r := &t.rows[i]
		t.work += len(r.sum)
		if value := r.sum.at(point); value < r.lo || value > r.hi {
			return false
		}
	}
	if t.separate(point, 1) {
		return false
	}
	t.best, t.values = append([]int64{}, point...), make([]int64, len(t.terms))
	for k, term := range t.terms {
		t.values[k] = term.at(point)
	}
	objective := &t.rows[t.objective]
	if objective.hi = objective.sum.at(point) - 1; t.effort.firstWillDo {
		objective.hi = t.least - 1
	}
	return true
}

// separate adds the unlisted rows that a point breaks, and reports whether there were any.
func (t *tree) separate(point []int64, scale int64) bool {
	if t.program.Separate == nil {
		return false
	}
	sums := t.program.Separate(point, scale)
	for _, sum := range sums {
		t.program.AtLeast(sum, 0)
		t.addRow(t.program.rows[len(t.program.rows)-1])
	}
	t.work += 4 * len(point)
	return len(sums) > 0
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
