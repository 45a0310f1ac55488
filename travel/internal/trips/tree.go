package trips

import (
	"cmp"
	"math"
	"slices"
)

// tree is the search for one measure. Most trips need only its root.
type tree struct {
	*search
	objective int
	root      goal
	// ceiling is the most that the objective can be, whatever has been found.
	ceiling   int64
	anyWillDo bool
	open      []*node
	// stuck is the least bound of the nodes that no more effort can close.
	stuck      int64
	rootSurvey *survey
}

// node is the plans that keep to some arcs, and to some choices of activities.
type node struct {
	goal   goal
	arcs   []int32
	bound  int64
	effort effort
	// The multipliers and the columns of an earlier visit, or of the parent, are where the next one starts.
	multipliers multipliers
	spread      float64
	seedArcs    []int32
	seedStints  []*stint
}

func (n *node) allows(arc int32) bool {
	_, found := slices.BinarySearch(n.arcs, arc)
	return found
}

// most is the highest objective that is still wanted.
func (t *tree) most() int64 {
	if t.best == nil || t.listing {
		return t.ceiling
	}
	return min(t.ceiling, t.best.sums[t.objective]-1)
}

func (t *tree) isOver(n *node) bool {
	return n.bound > t.most() || t.meter.Stopped() || t.anyWillDo && t.best != nil
}

// run visits the node with the least bound, and gives local search some of the time between visits.
func (t *tree) run(root *node) (bound int64, complete bool) {
	t.root, t.open, t.stuck = root.goal, []*node{root}, never
	for {
		t.open = slices.DeleteFunc(t.open, func(n *node) bool { return n.bound > t.most() })
		if t.anyWillDo && t.best != nil || len(t.open) == 0 && t.stuck > t.most() {
			return 0, true
		}
		if len(t.open) == 0 {
			return t.stuck, false
		}
		n := slices.MinFunc(t.open, func(a, b *node) int { return cmp.Compare(a.bound, b.bound) })
		if t.meter.Stopped() {
			return min(t.stuck, n.bound), false
		}
		t.open = slices.DeleteFunc(t.open, func(other *node) bool { return other == n })
		t.open = append(t.open, t.visit(n)...)
	}
}

// visit closes a node, splits it, or leaves it for a greater effort.
func (t *tree) visit(n *node) []*node {
	began := t.meter.Spent()
	r := t.relax(n)
	relaxing := t.meter.Spent() - began
	if t.rootSurvey == nil {
		t.rootSurvey = r.survey
	}
	if t.isOver(n) {
		return []*node{n}
	}
	if t.combine(n, r, relaxing/4+n.effort.sweeping/10); !r.cutShort {
		t.within(n.effort.sweeping+relaxing/2, func() { t.sweep(n, r.survey) })
	}
	share := (t.meter.Spent() - began) / 8
	if r.cutShort { // the days are too long to be listed, and good plans have to come from local search
		share *= 12
	}
	if t.rebuild(n, r.path(n), share); t.isOver(n) {
		return []*node{n}
	}
	n.arcs, n.spread = r.survey.under(n.arcs, t.most()), childSpread
	if !r.cutShort && r.master != nil {
		if children := t.split(n, r.master); children != nil {
			return children
		}
	}
	if !n.effort.grow(t.meter.Memory()) {
		t.stuck = min(t.stuck, n.bound)
		return nil
	}
	return []*node{n}
}

// combine looks for a plan among the program's own columns, for some steps.
func (t *tree) combine(n *node, r relaxation, steps int64) {
	if r.master != nil {
		n.seedArcs, n.seedStints = r.master.near(float64(t.most() - n.bound))
		t.assemble(&n.goal, pool{n.seedArcs, n.seedStints}, t.most(), t.meter.Part(steps))
	}
}

// scout looks for a plan in both ways.
func (t *tree) scout(n *node, r relaxation, steps int64) {
	t.combine(n, r, steps/2)
	t.rebuild(n, r.path(n), steps/2)
}

// The first boxes of the prices are so many usual weights wide.
const rootSpread, childSpread = 0.5, 0.15

// within stops some work after a number of steps.
func (t *tree) within(steps int64, work func()) {
	whole := t.meter
	t.meter = whole.Part(steps)
	work()
	t.meter = whole
}

// sweep lists all that plans near the bound could be made of, and looks among that. Each time that it finds none,
// the bound rises, and it looks twice as far.
func (t *tree) sweep(n *node, s *survey) {
	const firstPart = 2000
	for reach := t.all[t.objective].largest / firstPart; !t.isOver(n); reach = 2*reach + 1 {
		most := min(t.most(), n.bound+reach)
		if t.most()-most <= reach/4 {
			most = t.most()
		}
		p, ok := t.enumerate(n, s, most)
		if !ok {
			return
		}
		bound := t.assemble(&n.goal, p, most, t.meter)
		if n.bound = max(n.bound, min(bound, most+1)); bound <= most {
			return
		}
	}
}

// split branches on the anchor, or else the activity, that the program is most in two minds about. It is nil if
// there is none.
func (t *tree) split(n *node, m *master) []*node {
	anchors, activities := m.shares()
	with, without := *n, *n
	doubt := func(share float64) float64 { return math.Min(share, 1-share) }
	mostDoubted := func(shares []float64, weight func(i int) float64) (best int) {
		best, score := none, 0.0
		for i, share := range shares {
			if doubt(share) > 100*whole && doubt(share)*weight(i) > score {
				best, score = i, doubt(share)*weight(i)
			}
		}
		return best
	}
	ticketsFirst := func(i int) float64 {
		if t.anchors[i].ticket != nil {
			return 10
		}
		return 1
	}
	if a := int32(mostDoubted(anchors, ticketsFirst)); a != none {
		with.arcs = slices.DeleteFunc(slices.Clone(n.arcs), func(i int32) bool { return t.anchorOf[t.arcs[i].from] < a && a < t.anchorOf[t.arcs[i].to] })
		without.arcs = slices.DeleteFunc(slices.Clone(n.arcs), func(i int32) bool { return t.anchorOf[t.arcs[i].to] == a })
		if max(len(with.arcs), len(without.arcs)) < len(n.arcs) { // or else a child would be its parent again
			return []*node{&with, &without}
		}
		with.arcs, without.arcs = n.arcs, n.arcs
	}
	undecided := func(i int) float64 { return map[choice]float64{maybe: 1}[n.goal.choices[i]] }
	if i := mostDoubted(activities, undecided); i != none {
		with.goal.choices, without.goal.choices = slices.Clone(n.goal.choices), slices.Clone(n.goal.choices)
		with.goal.choices[i], without.goal.choices[i] = must, mustNot
		return []*node{&with, &without}
	}
	return nil
}
