// Package sat is the one place that calls gini, and keeps clear of its traps.
package sat

import (
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"
)

// Lit is a Boolean variable or its negation.
type Lit z.Lit

// Not is the opposite literal.
func (l Lit) Not() Lit { return Lit(z.Lit(l).Not()) }

// Answer is the outcome of Solve.
type Answer int

// The answers, with gini's values.
const (
	Unsatisfiable Answer = -1
	Stopped       Answer = 0
	Satisfiable   Answer = 1
)

const (
	// The first capacity is small, as most formulas are, and gini's default takes twice as long to make.
	firstVariables, firstClauses = 64, 128
	// firstOwn is the caller's first variable. The guard and one more come before it.
	firstOwn = 3
	// pollInterval is how long gini runs before the limits are looked at again.
	pollInterval = 50 * time.Millisecond
)

// Formula is a set of clauses that can grow between solves.
type Formula struct {
	gini *gini.Gini
	// gini can end the process if clauses are added after they became unsatisfiable. Every clause therefore holds
	// ¬guard, and every solve assumes guard: the clauses alone are always satisfiable.
	guard z.Lit
	// last is the newest variable.
	last z.Var
	// used is the highest variable in a clause. gini panics when asked about one that it has not seen.
	used z.Var
	// hasSpare is set once Propagate has added its spare variables, and trail is its scratch.
	hasSpare bool
	trail    []z.Lit
}

// New makes an empty formula.
func New() *Formula {
	f := &Formula{gini: gini.NewVc(firstVariables, firstClauses), guard: z.Var(1).Pos(), last: 1, trail: []z.Lit{}}
	f.Add(f.NewLit()) // shows gini the guard
	return f
}

// NewLit makes a variable.
func (f *Formula) NewLit() Lit {
	f.last++
	return Lit(f.last.Pos())
}

// Add requires one of the literals to hold. It wipes the last model.
func (f *Formula) Add(clause ...Lit) {
	f.gini.Add(f.guard.Not())
	for _, l := range clause {
		f.gini.Add(z.Lit(l))
		f.used = max(f.used, z.Lit(l).Var())
	}
	f.gini.Add(z.LitNull)
}

// AtMostOne forbids two of the literals to hold, by the sequential encoding (Sinz, 2005): a chain of variables
// that say "one of those so far holds".
func (f *Formula) AtMostOne(lits []Lit) {
	if len(lits) < 2 {
		return
	}
	earlier := lits[0]
	for i, l := range lits[1:] {
		f.Add(earlier.Not(), l.Not())
		if i+2 < len(lits) {
			next := f.NewLit()
			f.Add(earlier.Not(), next)
			f.Add(l.Not(), next)
			earlier = next
		}
	}
}

// Solve looks for a model in which the assumptions hold, for as long as goOn allows.
func (f *Formula) Solve(goOn func() bool, assumptions ...Lit) Answer {
	if f.used < f.last { // a clause on a newer variable shows gini all the older ones
		f.Add(f.NewLit())
	}
	for goOn() {
		f.gini.Assume(f.guard)
		for _, l := range assumptions {
			f.gini.Assume(z.Lit(l))
		}
		// Always Try: it leaves its deadline behind, which would stop a later Solve.
		if answer := Answer(f.gini.Try(pollInterval)); answer != Stopped {
			return answer
		}
	}
	return Stopped
}

// Propagate appends to implied what unit propagation makes of some assumptions, those included. It is not possible if
// that ends in a conflict. It does not search, so it takes the same course on every run.
func (f *Formula) Propagate(assumptions, implied []Lit) (_ []Lit, possible bool) {
	if f.used < f.last || !f.hasSpare {
		// gini checks every clause whenever all variables have a value. These two never get one, and as the newest they
		// also show it all the others.
		f.Add(f.NewLit(), f.NewLit())
		f.hasSpare = true
	}
	f.gini.Assume(f.guard)
	for _, l := range assumptions {
		f.gini.Assume(z.Lit(l))
	}
	answer, trail := f.gini.Test(f.trail)
	f.gini.Untest()
	if Answer(answer) == Unsatisfiable {
		return implied, false
	}
	f.trail = trail
	for _, l := range trail {
		if l.Var() >= firstOwn {
			implied = append(implied, Lit(l))
		}
	}
	return implied, true
}

// Holds reads the model of the last Solve.
func (f *Formula) Holds(l Lit) bool { return f.gini.Value(z.Lit(l)) }
