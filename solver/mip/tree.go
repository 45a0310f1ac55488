package mip

// tree is branch and bound for one term: best bound first, with a dive from each node that is taken up.
//
// A node is dropped only when integers show that it holds no solution within the cutoff, which is one less than the
// incumbent's value. Otherwise it is split into two that cover it. So when no node is left the incumbent is optimal,
// and until then the least bound of an open node is a true bound.
type tree struct {
	program  *Program
	vars     *variables
	settings *settings
	stats    *Stats
	// term is the one being improved. The tree's values are its objective's, divided by divisor.
	term    int
	divisor int64
	// floor is the least that a row over the objective's own sum allows.
	floor int64

	work   *workMeter
	domain *domain
	lazy   *lazyRows
	lp     *relaxation
	// bound is the exact bound that was last made from the LP's multipliers.
	bound     *lagrangian
	incumbent *incumbent

	open openNodes
	path path
	root rootState
	// bytes estimates the memory of the nodes.
	bytes int

	brancher       brancher
	neighbourhoods neighbourhoods
	fixer          fixAndPropagate
	localSearch    localSearch
	learner        learner
	cliques        cliqueCuts
	// unitsFirst is nil until its first turn.
	unitsFirst *unitsFirst
}

const (
	// bytesPerChange has room for the garbage that a change leaves, too.
	bytesPerChange = 50
	// bytesPerBranching is for the two nodes themselves.
	bytesPerBranching = 8 * bytesPerChange
)

// run searches until no better solution is left, and is then complete, or until a limit stops it at some bound.
func (t *tree) run() (bound int64, complete bool) {
	d := t.domain
	if !d.propagate() {
		return 0, true
	}
	t.path.rootMark = d.mark()
	t.root.cutoff = d.cutoff()
	defer t.stopUnitsFirst()
	t.seekFirstSolution()
	t.open.push(&node{bound: max(t.floor, d.activity[d.objective].least)})
	for t.mayImprove() {
		if !t.work.goOn() || t.bytes > t.work.meter.Memory() {
			return t.open.bound(), false
		}
		if d.cutoff() < t.root.cutoff || t.root.isReviewDue(t.work.total()) || t.isLocalSearchDue() {
			t.path.truncate(0)
			if !t.tightenRoot() {
				break
			}
			t.runLocalSearch()
		}
		if t.isUnitsFirstDue() {
			if t.runUnitsFirst() {
				break
			}
			continue
		}
		next := t.open.pop()
		if t.path.moveTo(next.parent) {
			t.dive(next)
		}
	}
	return 0, true
}

// mayImprove reports whether some open node could hold a better solution.
func (t *tree) mayImprove() bool { return !t.open.isEmpty() && t.open.bound() <= t.domain.cutoff() }

// seekFirstSolution tries to give a large program an incumbent, in case its search is cut short early. Where any
// solution will do, it often spares the LP.
func (t *tree) seekFirstSolution() {
	if !t.isLarge() && !t.settings.stopAtFirst {
		return
	}
	if !t.incumbent.exists() {
		t.fixer.run(avoidPenalties)
	}
	if !t.incumbent.exists() {
		t.fixer.run(payPenalties)
	}
}

// dive follows one child after another, and leaves their siblings open. A child's LP is a few pivots from its parent's.
func (t *tree) dive(n *node) {
	for t.work.goOn() && t.work.meter.Spend(1) {
		mark := t.domain.mark()
		first, second := t.process(n)
		if first == nil {
			return
		}
		n.changes = t.domain.changesSince(mark)
		t.path.extend(n)
		t.bytes += bytesPerBranching + len(n.changes)*bytesPerChange
		t.open.push(second)
		n = first
		if !t.isWorthDiving(n) {
			break
		}
	}
	t.open.push(n)
}

// isWorthDiving holds while there is no incumbent. After that it holds until a node's bound has gone half of the way
// from the tree's bound to the cutoff, or the LP's decisions have been searched to the end. At a floor the Scout
// goes first.
func (t *tree) isWorthDiving(n *node) bool {
	if t.isLargeAndAtFloor(n.bound) && t.localSearch.isDueAtFloor(t.work.steps()) {
		return false
	}
	if !t.incumbent.exists() {
		return true
	}
	least := t.open.bound()
	halfWay := least + (t.domain.cutoff()-least)/2
	return n.bound <= halfWay && !t.neighbourhoods.exhausted
}

func (t *tree) isLarge() bool { return len(t.vars.limit) >= t.settings.manyVariables }

// isAtFloor reports whether some bound is no better than the floor. A floor of 0 only says that no total is negative.
func (t *tree) isAtFloor(bound int64) bool { return t.floor > 0 && bound <= t.floor }

// isLargeAndAtFloor waits until the root has been bounded. A small program is left to the units-first search.
func (t *tree) isLargeAndAtFloor(bound int64) bool {
	return t.isLarge() && t.isAtFloor(bound) && len(t.root.bounds) > 0
}

func (t *tree) isLocalSearchDue() bool {
	if t.isLargeAndAtFloor(t.open.bound()) {
		return t.localSearch.isDueAtFloor(t.work.steps())
	}
	return t.localSearch.isDue(t.work.steps(), t.open.bound())
}

// runLocalSearch gives the caller's heuristic its turn. The domain must be at the root.
func (t *tree) runLocalSearch() {
	for t.isLocalSearchDue() && t.mayImprove() && t.work.goOn() {
		start := t.localSearch.nextStart(t.incumbent.best.point)
		if start == nil {
			start = t.lp.roundedPoint(1)
		}
		errand := Errand{Start: start, Most: t.domain.hi, Term: t.term, Bound: t.open.bound() * t.divisor, Best: t.incumbent.best.values}
		values, steps := t.localSearch.search(errand)
		improved := values != nil && t.fixer.complete(values)
		t.localSearch.record(steps, improved)
		t.work.meter.Spend(steps)
	}
	t.localSearch.lastBound = t.open.bound()
}
