package oracle

import (
	"context"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/explain"
	"github.com/planoracle/planoracle/oracle/internal/solve"
)

// Solve finds a proved optimum or, if there is no plan, what clashes or is missing, and how to repair it. The
// result also has the task's warnings.
//
// A search that a limit or the context cuts short is no error: its status is bounded, with the best plan and a proved
// bound, or unknown. The error is a *model.Error for a bad task, or wraps ErrInternal.
func Solve(ctx context.Context, task *model.Task, options Options) (result *model.Result, err error) {
	defer domain.Contain(&err)
	meter := options.meter(ctx)
	if err := task.Validate(); err != nil {
		return nil, err
	}
	relaxed, changes, err := relax(task, options.Relax)
	if err != nil {
		return nil, err
	}
	result, err = solve.Task(relaxed, !options.NoExplain, meter)
	if err == nil && options.AllOptima > 0 && (result.Status == model.Optimal || result.Status == model.Feasible) {
		err = solve.ListOptima(relaxed, result, options.AllOptima, meter)
	}
	if err != nil {
		return nil, err
	}
	result.Relaxed = changes
	result.Warnings = task.Warnings() // after the search, so that they take none of its time
	return result, nil
}

// relax makes the changes, and writes them as a result does. Of two for one condition, the later counts.
func relax(task *model.Task, asked []model.Change) (*model.Task, []model.Change, error) {
	if len(asked) == 0 {
		return task, nil, nil
	}
	var edits []model.Edit
	for _, change := range asked {
		edit, err := task.Edit(change)
		if err != nil {
			return nil, nil, err
		}
		edits = slices.DeleteFunc(edits, func(earlier model.Edit) bool { return earlier.Condition == edit.Condition })
		edits = append(edits, edit)
	}
	relaxed := task.Edited(edits...)
	relaxed.Objective = task.Terms() // penalty stays a term, even if nothing soft is left
	return relaxed, explain.Changes(task, edits), nil
}
