package packing

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// The units of work for trying one label on one visit, and for keeping a label.
const (
	workPerTrial = 4
	workPerLabel = 50
)

// table has the undominated beginnings of the stints of one group.
//
// They hold required activities, and optional ones while those count toward a rule that is not yet met. Take any
// other visit out of a real stint, and what is left is no later, since Problem.rides allows for it.
type table struct {
	problem  *Problem
	group    *group
	visits   []compiled.Visit
	quota    compiled.Quota
	deadline int64
	// paces has one for each of the problem's counts.
	paces []pace
	// requiredRules are those that some required visit counts toward.
	requiredRules compiled.RuleSet
	// states are in the order of their number of visits. nextLayer finds those that have one more than the present.
	states    []state
	nextLayer map[progress]int32
	labels    []label
	// Scratch: front for extend, and loads for expand, which has the present state's by each count.
	front []label
	loads []int64
}

// pace says how far a stint may fall behind by one count. In a plan it falls short of what its subproblem holds by no
// more than the count has to spare, and the rest of that load must fit in before until. So a label that lacks some of it
// is over by slack plus the load that it has.
type pace struct{ slack, until int64 }

// progress is what labels must share for one to dominate another, beside their site.
type progress struct {
	held   set
	counts compiled.Counts
}

// state has the labels of one progress, as a linked list.
type state struct {
	progress
	unmet compiled.RuleSet
	first int32
}

type label struct {
	end     int64
	lagEnds compiled.LagEnds
	site    int32
	// visit is the last, and parent the label before it, or none. next is the following label of the state.
	visit, parent, next int32
}

// dominates holds if whatever can follow the other label can follow this one.
func (l *label) dominates(other *label) bool {
	return l.site == other.site && l.end <= other.end && compiled.NoneAbove(l.lagEnds[:], other.lagEnds[:])
}

func (p *Problem) newTable(g *group) *table {
	t := &table{
		problem:   p,
		group:     g,
		visits:    p.trip.VisitLists[g.visitList],
		quota:     p.quotaOf(&p.trip.Subproblems[g.members[0]]),
		paces:     make([]pace, len(p.counts)),
		nextLayer: map[progress]int32{},
		loads:     make([]int64, len(p.counts)),
	}
	for _, member := range g.members {
		t.deadline = max(t.deadline, p.trip.Subproblems[member].Deadline)
		for k := range p.counts {
			c := &p.counts[k]
			until := c.spans[member].until
			leastLoad := max(0, c.holds[member]-c.spare)
			t.paces[k].slack = max(t.paces[k].slack, until-leastLoad)
			t.paces[k].until = max(t.paces[k].until, until)
		}
	}
	for v := range t.visits {
		if p.trip.Activities[t.visits[v].Activity].Required {
			t.requiredRules |= t.visits[v].Rules
		}
	}
	return t
}

// fill reports whether it has come to the end within so many labels.
func (t *table) fill(most int) bool {
	t.expand(state{unmet: t.quota.Unmet(compiled.Counts{}), first: none})
	layerEnd := 0
	for s := 0; s < len(t.states); s++ {
		if s == layerEnd {
			layerEnd = len(t.states)
			clear(t.nextLayer)
		}
		t.expand(t.states[s])
		if len(t.labels) > most || !t.problem.work.Charge() {
			return false
		}
	}
	return true
}

// expand leads a state on to each visit that it wants. The state without labels is the beginning of the stint.
func (t *table) expand(from state) {
	p := t.problem
	for k := range t.loads {
		t.loads[k] = weightOf(from.held&p.required, p.counts[k].loads)
	}
	earliest := int64(0)
	if from.first != none {
		earliest = infinity
	}
	for l := from.first; l != none; l = t.labels[l].next {
		earliest = min(earliest, t.labels[l].end)
	}
	for v := range t.visits {
		visit := &t.visits[v]
		bit := p.bitOf[visit.Activity]
		isWanted := bit&p.required != 0 || visit.Rules&from.unmet != 0
		if isWanted && bit&from.held == 0 && earliest <= visit.LastStart {
			t.extend(&from, int32(v))
		}
	}
}

// lastEndOf is the latest that a visit after the present state may be over.
func (t *table) lastEndOf(visit *compiled.Visit) int64 {
	p := t.problem
	last := t.deadline
	bit := p.bitOf[visit.Activity] & p.required
	if bit == 0 { // the ride to it may be part of the next load
		return last
	}
	for k, pace := range t.paces {
		due := pace.slack + t.loads[k] + weightOf(bit, p.counts[k].loads)
		if due < pace.until {
			last = min(last, due)
		}
	}
	return last
}

// extend leads the labels of a state on to a visit.
func (t *table) extend(from *state, v int32) {
	p, visit := t.problem, &t.visits[v]
	to := state{progress: from.progress, unmet: from.unmet, first: none}
	to.held |= p.bitOf[visit.Activity]
	if visit.Rules != 0 {
		to.counts = t.countsAfter(from.counts, visit.Rules)
		to.unmet = t.quota.Unmet(to.counts)
		if !t.quota.Allows(to.counts) {
			return
		}
	}
	lastStart := min(visit.LastStart, t.lastEndOf(visit)-visit.MinLength)
	t.front = t.front[:0]
	if from.first == none && t.group.firstStarts[v] <= lastStart {
		t.addToFront(&label{end: t.group.firstStarts[v] + visit.MinLength, visit: v, parent: none}, to.unmet)
	}
	rides := p.rides[visit.Site]
	for l := from.first; l != none; l = t.labels[l].next {
		p.work.Add(workPerTrial)
		parent := &t.labels[l]
		start := p.trip.EarliestStart(visit, parent.end+rides[parent.site], &parent.lagEnds)
		if start <= lastStart {
			t.addToFront(&label{end: start + visit.MinLength, lagEnds: parent.lagEnds, visit: v, parent: l}, to.unmet)
		}
	}
	if len(t.front) > 0 {
		t.keepFront(to)
	}
}

// countsAfter stops counting at a rule's least if it has no upper limit, so that more labels share a state.
func (t *table) countsAfter(counts compiled.Counts, rules compiled.RuleSet) compiled.Counts {
	counts = counts.Plus(rules)
	for rule := range rules.All {
		if !t.quota.HasUpperLimit(rule) {
			counts[rule] = min(counts[rule], t.quota.Least[rule])
		}
	}
	return counts
}

// addToFront completes a label whose end is set, and keeps it unless another of the same visit dominates it.
func (t *table) addToFront(child *label, unmet compiled.RuleSet) {
	trip, visit := t.problem.trip, &t.visits[child.visit]
	child.site = visit.Site
	trip.BeginLags(visit, child.end, &child.lagEnds)
	for k, lag := range trip.Lags {
		if !(unmet | t.requiredRules).Has(lag.Rule) { // no visit is wanted for this rule, so its lag need not keep labels apart
			child.lagEnds[k] = 0
		}
	}
	kept := 0
	for i := range t.front {
		if t.front[i].dominates(child) { // it would dominate all that the child does, so none has been dropped
			return
		}
		if !child.dominates(&t.front[i]) {
			t.front[kept] = t.front[i]
			kept++
		}
	}
	t.front = append(t.front[:kept], *child)
}

// keepFront adds the front to a state of the next layer.
func (t *table) keepFront(to state) {
	s, known := t.nextLayer[to.progress]
	if !known {
		s = int32(len(t.states))
		t.nextLayer[to.progress] = s
		t.states = append(withRoom(t.states), to)
	}
	for i := range t.front {
		t.keep(&t.states[s], &t.front[i])
	}
}

// keep adds a label to a state, unless one there dominates it. It takes the place of the first that it dominates, which
// has no children yet.
func (t *table) keep(to *state, child *label) {
	t.problem.work.Add(workPerLabel)
	for l := to.first; l != none; l = t.labels[l].next {
		old := &t.labels[l]
		if old.dominates(child) {
			return
		}
		if child.dominates(old) {
			child.next = old.next
			*old = *child
			return
		}
	}
	child.next = to.first
	to.first = int32(len(t.labels))
	t.labels = append(withRoom(t.labels), *child)
}

// withRoom doubles a list that is full. Left to append, a long one grows by a quarter, and copying takes a third of the time.
func withRoom[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list)+1)
}

// stepsTo lists the visits that lead to a label. They have no ways yet.
func (t *table) stepsTo(last int32) (steps []route.Step) {
	for l := last; l != none; l = t.labels[l].parent {
		steps = append(steps, route.Step{Visit: t.visits[t.labels[l].visit]})
	}
	slices.Reverse(steps)
	return steps
}
