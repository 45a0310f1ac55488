package search

import (
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
	"github.com/planoracle/planoracle/travel/internal/search/ngroute"
)

// bounds holds the tables by which labels are pruned, and keeps them fit for the goal. A pass only reads them.
type bounds struct {
	problem *day.Problem
	// windows and estimator are made together, for one problem and deadline, or windows is nil.
	windows   *day.Windows
	estimator *estimator
	// relaxations holds the one that each term has earned, or nil. An earlier term's still prunes, by that term's limit.
	relaxations []*ngroute.Relaxation
	// tooLargeToRelax saves trying again to make this term's.
	tooLargeToRelax bool
	// busy, if not nil, bounds the time that the rest of a plan takes, whatever the term. On a full day it shows early
	// that a wait for a soft start leaves too little. It rests on the task's own limits alone, so it stays valid.
	busy *ngroute.Relaxation
}

// workPerPathToRelax is the credit, for each path, that pays for the few iterations which make a relaxation of use.
const workPerPathToRelax = 40

func (b *bounds) setProblem(p *day.Problem) {
	if p != b.problem {
		b.windows = nil
	}
	b.problem = p
	b.release()
	b.relaxations = make([]*ngroute.Relaxation, p.Terms)
}

// release hands the relaxations' storage on.
func (b *bounds) release() {
	for _, relaxation := range b.relaxations {
		if relaxation != nil {
			relaxation.Release()
		}
	}
	b.relaxations = nil
	if b.busy != nil {
		b.busy.Release()
		b.busy = nil
	}
}

// startTerm drops the relaxations of time. Each may have been made for an earlier end than a plan now needs: a term
// ends with the search for a plan that beats its optimum, and the next is content to tie it.
//
// That of a sum stays valid. It rests on the task's limits and the earlier terms' optima, and on a deadline from those,
// all of which still hold. The limit on its own term is no part of its costs, and is read anew for each label.
func (b *bounds) startTerm() {
	b.tooLargeToRelax = false
	for term, relaxation := range b.relaxations {
		if relaxation != nil && relaxation.Guide() == day.ByTime {
			b.relaxations[term] = nil
		}
	}
}

// fitTo makes the windows and the estimator anew if the goal's deadline has moved. It reports whether a plan can be left.
func (b *bounds) fitTo(goal *day.Goal, meter *solver.Meter) bool {
	if b.windows != nil && b.windows.Deadline == goal.Deadline {
		return true
	}
	b.windows = day.NewWindows(b.problem, goal.Deadline, meter)
	if b.windows == nil {
		return false
	}
	b.estimator = newEstimator(b.problem, b.windows)
	return true
}

// tightenRelaxation gives the relaxation of the goal's term about a budget of work, and returns what it took.
func (b *bounds) tightenRelaxation(goal *day.Goal, budget int, meter *solver.Meter, e *effort) (work int) {
	return b.tighten(&b.relaxations[goal.Term], goal, budget, meter, e)
}

// tightenBusy does the same for busy, unless the windows are those of an earlier end than a later term may allow.
func (b *bounds) tightenBusy(budget int, meter *solver.Meter, e *effort) {
	var anyPlan day.Goal
	anyPlan.SetFirstPlan(b.problem)
	if b.windows.Deadline == anyPlan.Deadline {
		b.tighten(&b.busy, &anyPlan, budget, meter, e)
	}
}

// tighten first makes the relaxation, if there is none and the budget pays for that.
func (b *bounds) tighten(relaxation **ngroute.Relaxation, goal *day.Goal, budget int, meter *solver.Meter, e *effort) (work int) {
	if *relaxation == nil {
		if b.tooLargeToRelax || budget < workPerPathToRelax*len(b.problem.Paths()) {
			return 0
		}
		least := ngroute.Least{Added: b.estimator.leastAdded(goal.Guide), Time: b.estimator.leastTime}
		made := ngroute.New(b.problem, b.windows, goal, least, meter)
		if made == nil {
			b.tooLargeToRelax = true
			return 0
		}
		made.LabellingFrom = e.labellingFrom
		made.Tamper = e.tamper
		*relaxation = made
	}
	return (*relaxation).Tighten(b.windows, goal, budget, meter)
}

// rootBound is what the relaxation has shown of the goal's term for a whole plan, or -day.Never.
func (b *bounds) rootBound(goal *day.Goal) int64 {
	relaxation := b.relaxations[goal.Term]
	if relaxation == nil || !goal.GuideBoundsTerm() {
		return -day.Never
	}
	return relaxation.RootBound()
}
