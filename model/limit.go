package model

import "github.com/planoracle/planoracle/model/internal/spec"

// Limit measures the things of a plan that pass Where: the Sum of a field, or how many Distinct values one has.
// Its Min and Max are conditions, and it is also the term limits.ID.
type Limit = spec.Limit

// LimitSide is one use of a limit: its min, its max, or its term. They differ where something is unknown.
type LimitSide = spec.LimitSide

// Share is what one thing adds to one side of a limit.
type Share = spec.Share

// LimitSides lists the min and the max of each limit, where it has them. A limit of travel that is per a field gives a side
// for each value of that field. Its Limit is a copy without Per, to which only the things with that value add.
func (t *Task) LimitSides() []LimitSide { return t.spec().LimitSides() }

// LimitSideOf is not ok unless the term is limits.ID, for one of the task's limits.
func (t *Task) LimitSideOf(term Term) (side LimitSide, ok bool) { return t.spec().LimitSideOf(term) }
