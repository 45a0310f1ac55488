package work

import "math"

// Effort says how much may be done at a node of the search tree. It changes what is proved how soon, and never an
// optimum. Tests make it small, so that tiny trips need every tool.
type Effort struct {
	Table TableSize
	// Labels is the most for one labelling search, and Columns the most stints that enumeration may list.
	Labels, Columns int
	// Steps is the meter's steps for closing the optimality gap by enumeration. The heuristics take their share from it too.
	Steps int64
}

// TableSize limits a table of completion bounds.
type TableSize struct {
	// Cells bounds its entries times the transitions into each, which is the work of filling it.
	Cells int
	// States bounds the states of its state space, and Criticals the activities and covers that those remember.
	States, Criticals int
}

// FirstEffort is what a root starts with. It is small, since most trips need no more, and a node that does
// has it raised.
func FirstEffort() Effort {
	return Effort{
		Table:   TableSize{Cells: 2_000_000, States: 150, Criticals: 4},
		Labels:  30_000,
		Columns: 8000,
		Steps:   150_000,
	}
}

const (
	// growth is geometric, so that all earlier attempts at a node cost half of the last.
	growth = 3
	// The memory that each thing is given. That of a label allows for an enumeration, which takes several times as
	// many, and that of a column for the integer program.
	bytesPerLabel  = 4000
	bytesPerColumn = 5000
	bytesPerCell   = 5
	// maxCells keeps the filling of one table, which no limit interrupts, to about a second.
	maxCells = 200_000_000
	// maxSteps keeps sums of steps from overflowing.
	maxSteps = math.MaxInt64 / 32
)

// Grow raises the effort as far as so many bytes allow, and reports whether anything has changed.
//
// States and Criticals stay as they are. A table numbers its states in 16 bits and its critical things in 8, and each
// more would take cells from its buckets. No proof needs them: any table gives a bound, and more labels make up for it.
func (e *Effort) Grow(memory int) bool {
	before := *e
	e.Labels = min(growth*e.Labels, memory/bytesPerLabel)
	e.Columns = min(growth*e.Columns, memory/bytesPerColumn)
	e.Table.Cells = min(growth*e.Table.Cells, memory/bytesPerCell, maxCells)
	e.Steps = min(growth*e.Steps, maxSteps)
	return *e != before
}
