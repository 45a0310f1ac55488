package day

import "github.com/planoracle/planoracle/solver"

// WorkPerStep makes a step of the meter about a microsecond.
const WorkPerStep = 256

// Work counts effort in units of a few nanoseconds. Each part of the search adds a rough price for what it does, in
// constants that have "work" in their names. The search shares its effort out by these, and never by the clock, so it
// takes the same course on every machine. A wrong price costs speed, and never exactness.
type Work struct {
	Done int
	// charged is the part of Done that the meter has been told of.
	charged int
}

// Charge tells the meter of the work since the last call, and reports whether the search may go on.
func (w *Work) Charge(meter *solver.Meter) bool {
	steps := (w.Done - w.charged) / WorkPerStep
	w.charged += steps * WorkPerStep
	return meter.Spend(steps)
}

// Waive keeps the work so far off the meter.
func (w *Work) Waive() { w.charged = w.Done }
