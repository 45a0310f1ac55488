package oracle

import (
	"context"
	"fmt"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/replan"
)

// Progress says how far a plan has come, and how it may be changed.
type Progress struct {
	// Done is how many of its first steps or cart lines have happened. They stay as written, with their cost.
	Done int `json:"done,omitzero"`
	// Freeze is how many more are kept. Those must hold under the task as it now stands.
	Freeze int `json:"freeze,omitzero"`
	// Now is counted from the first midnight. Nothing new starts earlier.
	Now model.Time `json:"now,omitzero"`
	// LeastChange puts the term changes before the task's own, and not after them.
	LeastChange bool `json:"least_change,omitzero"`
	// MaxReplans is how often one plan may be replanned: 3 times, if nil.
	MaxReplans *int `json:"max_replans,omitempty"`
}

const usualMaxReplans = 3

// Replan goes on from an old plan under the task as it now stands. It keeps the plan if that still holds and is within
// δ, and otherwise solves the rest. Of the old result it reads Task, Plan, Charges, Objective and Replans.
//
// The result is for the whole plan. One that is kept within δ, and is not optimal, is bounded. The errors are Solve's.
func Replan(ctx context.Context, task *model.Task, old *model.Result, progress Progress, options Options) (result *model.Result, err error) {
	defer domain.Contain(&err)
	meter := options.meter(ctx)
	if _, err := NewGrader(task, options); err != nil {
		return nil, err
	}
	if err := admitReplan(task, old, progress); err != nil {
		return nil, err
	}
	warnings := task.Warnings()
	task, changes, err := relax(task, options.Relax)
	if err != nil {
		return nil, err
	}
	how := replan.Progress{Done: progress.Done, Freeze: progress.Freeze, Now: progress.Now, LeastChange: progress.LeastChange}
	result, err = replan.Task(task, old, how, !options.NoExplain, meter)
	if err != nil {
		return nil, err
	}
	result.Relaxed = changes
	result.Warnings = warnings
	return result, nil
}

func admitReplan(task *model.Task, old *model.Result, p Progress) error {
	refuse := func(format string, args ...any) error { return &model.Error{Cause: fmt.Sprintf(format, args...)} }
	if old == nil || old.Plan == nil {
		return refuse("there is no plan to go on from")
	}
	if err := (&model.Answer{Plan: old.Plan}).Validate(task.Kind); err != nil {
		return err
	}
	const latest = model.Time(1e9 * model.Minute)
	lines := len(old.Plan.Lines())
	most := usualMaxReplans
	if p.MaxReplans != nil {
		most = *p.MaxReplans
	}
	switch {
	case min(p.Done, p.Freeze, most, old.Replans) < 0 || p.Now < 0 || p.Now > latest:
		return refuse("a count of steps or of replans, or the time, is out of range")
	case p.Done > lines:
		return refuse("%d steps or lines are done, and the plan has %d", p.Done, lines)
	case p.Now > 0 && task.Kind != model.Travel:
		return refuse("a cart has no times, so there is no now")
	case old.Replans >= most:
		return refuse("the plan has been replanned %d times, and the most is %d", old.Replans, most)
	}
	return nil
}
