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

// Formula is a set of clauses that can grow between solves.
type Formula struct {
	g *gini.Gini
	// gini can end the process if clauses are added after they became unsatisfiable. Every clause therefore holds
	// ¬guard, and every solve assumes guard: the clauses alone are always satisfiable.
	guard z.Lit
	last  z.Var
	// used is the highest variable in a clause. gini panics when asked about one that it has not seen.
	used z.Var
}

// New makes an empty formula.
func New() *Formula {
	f := &Formula{g: gini.NewVc(64, 128), guard: z.Var(1).Pos(), last: 1}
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
	f.g.Add(f.guard.Not())
	for _, l := range clause {
		f.g.Add(z.Lit(l))
		f.used = max(f.used, z.Lit(l).Var())
	}
	f.g.Add(z.LitNull)
}

// AtMostOne forbids two of the literals to hold, by a chain of "one of those so far holds".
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
	if f.used < f.last {
		l := f.NewLit()
		f.Add(l)
	}
	for goOn() {
		f.g.Assume(f.guard)
		for _, l := range assumptions {
			f.g.Assume(z.Lit(l))
		}
		// Always Try: it leaves its deadline behind, which would stop a later Solve.
		if answer := Answer(f.g.Try(50 * time.Millisecond)); answer != Stopped {
			return answer
		}
	}
	return Stopped
}

// Holds reads the model of the last Solve.
func (f *Formula) Holds(l Lit) bool { return f.g.Value(z.Lit(l)) }
