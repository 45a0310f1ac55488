package day

import "github.com/planoracle/planoracle/model"

// ByTime stands in for a measure's index where the time that a plan is busy takes the place of a sum.
const ByTime = -1

// Goal says what a plan must do to become the incumbent. Terms are settled in order, so it must tie the incumbent on
// the terms before one, and beat it on that one. Both demands are written as limits, beside the task's own, so the
// rest of the search only asks whether limits can be kept and, where ties are kept, IsBeatenBy.
type Goal struct {
	// Incumbent is the best plan so far, or nil. It lasts from one term to the next.
	Incumbent *Route
	// Term is the measure being minimised.
	Term int
	// Guide is what ranks partial plans: the term if that is a sum, and otherwise another measure or ByTime.
	Guide int
	// Limits has the most that each measure may come to, or Never, and Deadline is the latest end.
	// They fall with each new incumbent.
	Limits   []int64
	Deadline int64
	// KeepsTies is set if a plan may tie the incumbent on the term, and beat it on a later one. The limits then allow for
	// that, and a search that leaves nothing open has settled the later terms too.
	KeepsTies bool
	// BreaksSoftTimes has every activity done by its last timing, which allows all that any other does.
	BreaksSoftTimes bool

	problem *Problem
	// optima, if not nil, has the values of the plans that are wanted, in place of a better one.
	optima []int64
}

// NewTieGoal makes the goal of reaching some optimal values, one for each term.
func NewTieGoal(optima []int64) Goal { return Goal{optima: optima} }

// SetTerm turns to a term of a problem.
func (g *Goal) SetTerm(p *Problem, term int) {
	g.problem = p
	g.Term = term
	switch {
	case p.AnyPlan && p.budgetMeasure() != None:
		g.Guide = p.budgetMeasure() // cheap plans are the likeliest to fit
	case p.AnyPlan || term == p.FinishTerm || p.Measures[term].IsBuffer():
		g.Guide = ByTime
	default:
		g.Guide = term
	}
	g.BreaksSoftTimes = false
	g.KeepsTies = g.optima == nil && p.canSettleTogether(term)
	g.updateLimits()
}

// SetFirstPlan turns to finding any plan of a problem, with no regard to its soft times. No bound on a term follows.
func (g *Goal) SetFirstPlan(p *Problem) {
	g.SetTerm(p, 0)
	g.Guide = ByTime
	g.KeepsTies = false
	g.BreaksSoftTimes = true
}

// canSettleTogether holds for a sum with later terms. Ties on finish would loosen the time windows, and buffer needs
// other problems.
func (p *Problem) canSettleTogether(term int) bool {
	for m := term; m < p.Terms; m++ {
		if p.Measures[m].IsBuffer() {
			return false
		}
	}
	return term+1 < p.Terms && term != p.FinishTerm
}

// IsBeatenBy reports whether a plan that keeps the limits is better than the incumbent, given its value of each term.
func (g *Goal) IsBeatenBy(valueOf func(term int) int64) bool {
	if !g.KeepsTies || g.Incumbent == nil {
		return true
	}
	for m := g.Term; m < g.problem.Terms; m++ {
		value := valueOf(m)
		if value != g.Incumbent.Values[m] {
			return value < g.Incumbent.Values[m]
		}
	}
	return false
}

// Target is the limit on the guide that a bound must pass, to settle the term.
func (g *Goal) Target() int64 {
	if g.KeepsTies && g.Incumbent != nil {
		return g.Incumbent.Values[g.Term] - 1
	}
	return g.LimitOf(g.Guide)
}

// Accept makes a plan the incumbent. It must keep the limits, and pass IsBeatenBy. values has those of the terms, and is kept.
func (g *Goal) Accept(moves []Move, pathToEnd int32, values []int64) {
	p := g.problem
	for m := range values {
		if p.Measures[m].IsBuffer() {
			values[m] = -p.Padding / int64(model.Minute)
		}
	}
	g.Incumbent = &Route{Problem: p, Moves: moves, PathToEnd: pathToEnd, Values: values}
	g.updateLimits()
}

func (g *Goal) updateLimits() {
	p := g.problem
	g.Limits = g.Limits[:0]
	for m := range p.Measures {
		g.Limits = append(g.Limits, g.limitOn(m))
	}
	g.Deadline = p.Deadline
	if g.finishIsClock() {
		g.Deadline = min(g.Deadline, g.Limits[p.FinishTerm])
	}
}

func (g *Goal) limitOn(m int) int64 {
	measure := &g.problem.Measures[m]
	switch {
	case measure.IsBuffer():
		return measure.Limit // the padding sees to it
	case m < len(g.optima):
		return g.optima[m]
	case g.Incumbent == nil || m > g.Term:
		return measure.Limit
	case m < g.Term:
		return g.Incumbent.Values[m] // that is its optimum, so not to be worse is to tie
	case g.KeepsTies:
		return g.Incumbent.Values[m]
	default:
		return g.Incumbent.Values[m] - 1
	}
}

// finishIsClock reports whether the term finish is the time at which the search has a plan end. It is not if legs are
// padded, which finish does not count, or if the last step is put off.
func (g *Goal) finishIsClock() bool {
	p := g.problem
	return p.FinishTerm != None && !p.MaximizesFinish && p.Padding == 0
}

// GuideBoundsTerm reports whether a bound on the guide is one on the term.
func (g *Goal) GuideBoundsTerm() bool {
	return g.Guide == g.Term || g.Term == g.problem.FinishTerm && g.finishIsClock()
}

// LimitOf is the limit of a measure, or the deadline for ByTime.
func (g *Goal) LimitOf(measure int) int64 {
	if measure == ByTime {
		return g.Deadline
	}
	return g.Limits[measure]
}
