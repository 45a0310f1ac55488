// Package warn finds the likely slips in a valid task. Such a task is still solved as it is written.
package warn

import (
	"fmt"
	"strconv"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// Task lists the likely slips in a valid task, up to 20. docs/warnings.md has the kinds.
func Task(t *spec.Task) []spec.Warning {
	if t == nil {
		return nil
	}
	f := &slipFinder{task: t, effort: slipEffort}
	switch {
	case t.Kind == spec.Shopping:
		f.order()
	case t.IsTrip():
		f.itinerary()
		f.trip()
	default:
		f.itinerary()
		f.day()
		f.attributes()
	}
	return f.warnings
}

const (
	maxWarnings = 20
	// slipEffort bounds the fields read and the names compared, so that the work is never quadratic in a large task.
	slipEffort = 20_000_000
)

// slipFinder collects a task's warnings. Each kind of slip has a method.
type slipFinder struct {
	task     *spec.Task
	warnings []spec.Warning
	effort   int
}

func (f *slipFinder) warn(path spec.Path, cause, fix string) {
	if len(f.warnings) < maxWarnings {
		f.warnings = append(f.warnings, spec.NewWarning(path, cause, fix))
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
func entryPath(list string, index int, steps ...string) spec.Path {
	return append(spec.Path{list, strconv.Itoa(index)}, steps...)
}

func didYouMean(name string) string { return fmt.Sprintf("did you mean %q?", name) }
