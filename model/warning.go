package model

import (
	"fmt"
	"strconv"
)

// Warning is a likely slip in a valid task. The task is still solved as it is written.
type Warning struct {
	// Place leads to the value, such as activities[2].finish_by.
	Place string `json:"place"`
	Cause string `json:"cause"`
	// Fix is what was probably meant.
	Fix string `json:"fix"`

	// path is Place in steps, since a name may hold a dot.
	path Path
}

// Err is the warning as an *Error, which [Record.Locate] can give a file, a line and a column.
func (w Warning) Err() error {
	path := w.path
	if path == nil { // it was read from JSON
		path = Path{w.Place}
	}
	return &Error{Path: path, Cause: w.Cause + "; " + w.Fix}
}

// Warnings lists the likely slips in a valid task, up to 20. docs/warnings.md has the kinds.
func (t *Task) Warnings() []Warning {
	if t == nil {
		return nil
	}
	f := &slipFinder{task: t, effort: slipEffort}
	switch {
	case t.Kind == Shopping:
		f.order()
	case t.IsTrip():
		f.itinerary()
		f.trip()
	default:
		f.itinerary()
		f.day()
	}
	return f.warnings
}

const (
	maxWarnings = 20
	// slipEffort bounds the fields read and the names compared, so that the work is never quadratic in a large task.
	slipEffort = 20_000_000
)

// slipFinder collects a task's warnings. Each kind of slip has a method, in the files slips_*.go.
type slipFinder struct {
	task     *Task
	warnings []Warning
	effort   int
}

func (f *slipFinder) warn(path Path, cause, fix string) {
	if len(f.warnings) < maxWarnings {
		f.warnings = append(f.warnings, Warning{Place: path.String(), Cause: cause, Fix: fix, path: path})
	}
}

// spend reports whether there is effort left for so many steps, and room for a warning.
func (f *slipFinder) spend(steps int) bool {
	if steps > f.effort || len(f.warnings) == maxWarnings {
		return false
	}
	f.effort -= steps
	return true
}

// entryPath leads into an entry of one of the task's lists.
func entryPath(list string, index int, steps ...string) Path {
	return append(Path{list, strconv.Itoa(index)}, steps...)
}

func didYouMean(name string) string { return fmt.Sprintf("did you mean %q?", name) }
