// Package work counts what the search of a trip does, and says how much each of its tools may do.
//
// Work is counted and never timed, so a search makes the same choices on every run. Running out of it is never a
// proof: a tool that is cut short hands back a bound on what it has left.
package work

import "github.com/planoracle/planoracle/solver"

// unitsPerStep makes a step of the meter about a microsecond. A unit is then a few machine instructions, and each loop
// of the search names its own rough price in those.
const unitsPerStep = 512

// Counter gathers units of work, too small to be worth a call to the meter each, into the meter's steps.
type Counter struct {
	meter *solver.Meter
	units int
}

// NewCounter charges its work to a meter.
func NewCounter(meter *solver.Meter) *Counter { return &Counter{meter: meter} }

// Meter is the one that work is charged to at present.
func (c *Counter) Meter() *solver.Meter { return c.meter }

// Add records some units.
func (c *Counter) Add(units int) { c.units += units }

// Charge passes the whole steps so far on to the meter, with one for itself, and reports whether the search may go on.
func (c *Counter) Charge() bool {
	steps := c.units / unitsPerStep
	c.units -= steps * unitsPerStep
	return c.meter.Spend(steps + 1)
}

// Spent is the steps that have been charged.
func (c *Counter) Spent() int64 { return c.meter.Spent() }

// Steps is those, and the ones that wait to be.
func (c *Counter) Steps() int64 { return c.meter.Spent() + int64(c.units/unitsPerStep) }

// Stopped reports whether a limit has been seen.
func (c *Counter) Stopped() bool { return c.meter.Stopped() }

// Within runs a function under a meter that stops after some steps.
func (c *Counter) Within(steps int64, run func()) {
	whole := c.meter
	c.meter = whole.Part(steps)
	run()
	c.meter = whole
}
