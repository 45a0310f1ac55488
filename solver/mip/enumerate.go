package mip

import "slices"

// enumerator searches the present bounds by implicit enumeration (Balas, 1965): depth first, with no LP. Each stage
// chooses one unit of a group, or the value of one other variable.
//
// The LP cannot see the last cents: it sits exactly on a threshold where no choice of whole units does, and branching
// on units hardly moves it. A choice costs a thousandth of an LP.
//
// It is exact because it skips a choice only where some row could no longer hold, given the least and the most that
// the later stages can add, all in integers. One more row holds the reduced costs within the gap that the node's exact
// bound leaves, and so carries what the LP knew.
type enumerator struct {
	vars      *variables
	work      *workMeter
	domain    *domain
	bound     *lagrangian
	lpPoint   []float64
	incumbent *incumbent

	stages []stage
	// The rows that can still break, numbered anew, with their sums at point. rowNumber maps the domain's rows to them.
	lo, hi, sum []int64
	rowNumber   []int32
	// reduced holds each variable's reduced cost.
	reduced []int64
	// point is the lower bounds, plus the choices so far.
	point []int64
	// budget counts the choices down. Below 0 the enumeration is cut short, and proves nothing.
	budget int
	// outdated is set if a lazy row has been added since the stages were made.
	outdated bool

	storage    stageStorage
	subsetSums subsetSums
	// withoutSums is that of the settings.
	withoutSums bool
}

// The first two rows of an enumeration, and of each stage.
const (
	objectiveRow = iota
	reducedCostRow
)

// redundantRow is the number of a row that holds throughout the present bounds.
const redundantRow = -1

const (
	// workPerChoice is the charge for one choice of the budget.
	workPerChoice = 24
	// testsPerChoice is how many rows or options can be looked at in the time of one choice.
	testsPerChoice = 4
)

// run tries every solution within the cutoff, and reports whether it came to the end. It makes quickChoices first, as
// most enumerations end before subset sums would have paid for their making.
func (e *enumerator) run(quickChoices, choices int) (done bool) {
	if e.bound.gap(e.domain.cutoff()) < 0 {
		return true
	}
	e.selectRows()
	if !e.planStages() {
		return false
	}
	e.point = append(e.point[:0], e.domain.lo...)
	if !e.measureStages() {
		return true
	}
	if e.searchFor(min(choices, quickChoices)) {
		return true
	}
	if e.outdated || choices <= quickChoices {
		return false
	}
	if !e.withoutSums {
		e.work.enumeration += e.subsetSums.list(e.stages, e.domain)
	}
	return e.searchFor(choices)
}

// searchFor starts at the first stage with a budget of choices.
func (e *enumerator) searchFor(choices int) (done bool) {
	e.budget = choices
	e.outdated = false
	e.choose(0, 0)
	e.work.enumeration += workPerChoice * (choices - max(0, e.budget))
	return e.budget >= 0 && !e.outdated
}

// choose tries each choice of a stage, and goes on to the next. Previous is the option that the stage before has taken.
func (e *enumerator) choose(depth, previous int) {
	if depth == len(e.stages) {
		e.tryPoint()
		return
	}
	s := &e.stages[depth]
	if s.sums != nil {
		e.budget--
		if !s.canAdd(e.lo[objectiveRow]-e.sum[objectiveRow], e.hi[objectiveRow]-e.sum[objectiveRow]) {
			return
		}
	}
	for k := range s.rows {
		r := &s.rows[k]
		r.from = e.lo[r.row] - e.sum[r.row] - r.laterMost
		r.to = e.hi[r.row] - e.sum[r.row] - r.laterLeast
	}
	e.budget -= 1 + len(s.rows)/testsPerChoice
	if s.single {
		e.chooseValue(depth, s)
		return
	}

	// Symmetry breaking: the order of a group's units means nothing, so their options never go back, and the stages
	// that take no unit come last.
	first := 0
	if s.continuesGroup {
		first = previous
	}
	if s.optional && !slices.ContainsFunc(s.rows, stageRow.needsUnit) {
		e.choose(depth+1, len(s.options))
	}
	width := len(s.rows)
options:
	for option := first; option < len(s.options) && e.budget >= 0; option++ {
		coefs, v := s.coefs[option*width:][:width], s.options[option]
		for k, coef := range coefs {
			if r := &s.rows[k]; coef < r.from || coef > r.to {
				continue options
			}
		}
		if e.point[v] < e.domain.hi[v] && !e.isExcluded(v) {
			e.add(s, coefs, v, 1)
			e.choose(depth+1, option)
			e.add(s, coefs, v, -1)
		}
	}
	e.budget -= (len(s.options) - first) / testsPerChoice
}

// chooseValue tries the values that the rows leave a single variable, from the end that the objective prefers.
func (e *enumerator) chooseValue(depth int, s *stage) {
	v := s.options[0]
	lo, hi := s.allowedValues(e.domain.width(v))
	if e.isExcluded(v) {
		hi = min(hi, 0)
	}
	value, step := lo, int64(1)
	if s.coefs[objectiveRow] < 0 {
		value, step = hi, -1
	}
	for ; lo <= value && value <= hi && e.budget >= 0; value += step {
		e.add(s, s.coefs, v, value)
		withinCutoff := e.sum[objectiveRow]+s.rows[objectiveRow].laterLeast <= e.hi[objectiveRow]
		if withinCutoff {
			e.choose(depth+1, 0)
		}
		e.add(s, s.coefs, v, -value)
		if !withinCutoff { // the cutoff has fallen, and the later values cost no less
			return
		}
	}
}

// isExcluded reports whether a variable is in conflict with one that has been raised.
func (e *enumerator) isExcluded(v Var) bool {
	conflicts := e.vars.conflicts[v]
	e.budget -= len(conflicts) / (testsPerChoice * testsPerChoice)
	for _, other := range conflicts {
		if e.point[other] > 0 {
			return true
		}
	}
	return false
}

// add raises a variable of a stage, whose coefficients in that stage's rows are given.
func (e *enumerator) add(s *stage, coefs []int64, v Var, units int64) {
	e.point[v] += units
	for k, coef := range coefs {
		e.sum[s.rows[k].row] += coef * units
	}
}

// tryPoint hands the incumbent a point that keeps all the rows known here. So if it is refused, that is for a lazy row
// which the stages lack, and the enumeration gives up.
func (e *enumerator) tryPoint() {
	if e.sum[objectiveRow] > e.hi[objectiveRow] {
		return
	}
	if !e.incumbent.try(e.point) {
		e.budget = -1
		e.outdated = true
		return
	}
	cutoff := e.domain.cutoff()
	e.hi[objectiveRow] = cutoff
	e.hi[reducedCostRow] = e.bound.gap(cutoff)
}
