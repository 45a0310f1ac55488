// Package phrase puts conflicts, repairs and missing facts into questions, in the task's own names and numbers.
// The words of each kind of condition are in its entry in package spec. No question holds a condition's id.
package phrase

import (
	"github.com/planoracle/planoracle/model/internal/spec"
	"github.com/planoracle/planoracle/model/internal/words"
)

// Repair asks whether some changes may be made together.
func Repair(task *spec.Task, edits []spec.Edit) string {
	var parts []string
	for _, edit := range edits {
		parts = append(parts, task.Ask(edit))
	}
	return "May " + words.List(parts, "and") + "?"
}
