package mip

import (
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/internal/simplex"
)

// workPerStep makes a step of the meter about a microsecond. A unit of work is about one multiplication.
const workPerStep = 1024

// workMeter adds up a tree's work and charges it to the task's meter. Every schedule goes by this count and none by the
// clock, so a search takes the same course on every run.
type workMeter struct {
	meter *solver.Meter
	// The domain and the simplex count their own work, in their inner loops.
	domain  *domain
	simplex *simplex.LP
	// enumeration is the enumerator's work, and libraries that of gini and gonum.
	enumeration, libraries int
	// unitsFirst is the work of that search. It is charged, but is no part of the tree's total.
	unitsFirst int
	// charged is the work that the meter has been told of.
	charged int
	// err is the program's. A lazy row that could overflow sets it, and that stops the search.
	err *error
}

func (w *workMeter) total() int { return w.domain.work + w.simplex.Work + w.enumeration + w.libraries }

func (w *workMeter) steps() int { return w.total() / workPerStep }

// goOn charges the meter with the work so far, and reports whether the search may go on.
func (w *workMeter) goOn() bool {
	steps := (w.total() + w.unitsFirst - w.charged) / workPerStep
	w.charged += steps * workPerStep
	return w.meter.Spend(steps) && *w.err == nil
}
