package model

import (
	"github.com/planoracle/planoracle/model/internal/read"
	"github.com/planoracle/planoracle/model/internal/spec"
	"github.com/planoracle/planoracle/model/internal/warn"
)

// Task is one planning problem: facts about the world, and the conditions that a user sets.
// Only the part for its Kind may be filled in. [spec.Task] has its fields.
type Task spec.Task

func (t *Task) spec() *spec.Task { return (*spec.Task)(t) }

// Validate reports the first fault of the task, as an *Error.
func (t *Task) Validate() error { return read.Validate(t.spec()) }

// Warnings lists the likely slips in a valid task, up to 20. docs/warnings.md has the kinds.
func (t *Task) Warnings() []Warning { return warn.Task(t.spec()) }

// UnmarshalJSON reads the task as strictly as ParseTask does.
func (t *Task) UnmarshalJSON(raw []byte) error {
	parsed, err := ParseTask(raw)
	if err == nil {
		*t = *parsed
	}
	return err
}

// Terms is the objective as it is solved and graded: with the penalty of soft conditions in its place, and the
// task's tolerance on the term that it belongs to.
func (t *Task) Terms() []Term { return t.spec().Terms() }

// Conditions lists the task's conditions, soft ones included.
func (t *Task) Conditions() []Condition { return t.spec().Conditions() }

// IsFixed reports whether the user will not change the condition.
func (t *Task) IsFixed(c Condition) bool { return t.spec().IsFixed(c) }

// Setting is the amount, time or minutes that a condition stands at. It is not ok for one that can only be dropped, or
// that the task does not have.
func (t *Task) Setting(c Condition) (n Number, ok bool) { return t.spec().Setting(c) }

// Edit reads a change that the user may make: not one of a fixed condition. The error is an *Error.
func (t *Task) Edit(change Change) (Edit, error) { return t.spec().Edit(change) }

// Change writes an edit of one of the task's conditions.
func (t *Task) Change(e Edit) Change { return t.spec().Change(e) }

// Edited is a copy of the task with edits of its own conditions made, whether they are fixed or not. An edit of
// something that the task does not have changes nothing. Dropping a condition never takes a plan away.
func (t *Task) Edited(edits ...Edit) *Task { return (*Task)(t.spec().Edited(edits...)) }

// Unknowns lists what the task declares unknown. Legs without ids that join the same places share one.
func (t *Task) Unknowns() []Lack { return t.spec().Unknowns() }

// AtBest is a copy of the task with the chosen unknowns at their best: they need take no time, are always open, are
// enough stock, seats, rooms or daily minutes, or let a test hold. Such a copy is for solving, and cannot be written.
func (t *Task) AtBest(chosen func(Lack) bool) *Task { return (*Task)(t.spec().AtBest(chosen)) }

// Flattened is a valid itinerary with its matrices written as legs, and the cost of each leg and activity that of the
// whole party. In a trip every activity has its place or places. The copy is for checking and solving, and cannot be written.
func (t *Task) Flattened() *Task { return (*Task)(t.spec().Flattened()) }

// WithLegsListed is a valid itinerary whose matrices are written as legs, after its own. Their places move to their cities.
func (t *Task) WithLegsListed() *Task { return (*Task)(t.spec().WithLegsListed()) }

// Atlas indexes an itinerary.
func (t *Task) Atlas() *Atlas { return t.spec().Atlas() }

// Kind is the domain of a task.
type Kind = spec.Kind

// The kinds of task.
const (
	Travel   = spec.Travel
	Shopping = spec.Shopping
)

// Budget limits the total, ends included. Only an order has a Min.
type Budget = spec.Budget

// Grading holds the task's options for graders.
type Grading = spec.Grading

// Fact is a value that the task may declare "unknown". No plan may rely on an unknown.
type Fact[T any] = spec.Fact[T]

// Known wraps a value that is not in doubt.
func Known[T any](value T) *Fact[T] { return spec.Known(value) }
