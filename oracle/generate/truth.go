package generate

import (
	"cmp"
	"context"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// Truth is a task's result, which is also its right answer.
type Truth struct {
	*model.Result
	// Cause is empty if the task has a plan, and Greedy is nil if it has none.
	Cause  model.Cause `json:"cause,omitzero"`
	Greedy *Greedy     `json:"greedy,omitempty"`
}

// TruthOf solves a task that a Stream has made.
func TruthOf(ctx context.Context, task *model.Task) (*Truth, error) {
	s, err := solve(ctx, task)
	if err != nil {
		return &Truth{}, cmp.Or(ctx.Err(), err)
	}
	return s.truth(ctx)
}

// The limit counts work, and not time, so that a slow machine makes the same tasks.
var proving = oracle.Options{WorkLimit: 10_000_000}

// solved is a task with its result, and the grader that has found it.
type solved struct {
	task   *model.Task
	grader *oracle.Grader
	result *model.Result
	cause  model.Cause
}

func solve(ctx context.Context, task *model.Task) (s *solved, err error) {
	s = &solved{task: task}
	// Solving ignores the user, whose validation would take a fifth of the time.
	alone := *task
	alone.User = model.User{}
	s.grader, err = oracle.NewGrader(&alone, proving)
	if err != nil {
		return nil, err
	}
	s.result, err = s.grader.Result(ctx)
	if err != nil {
		return nil, err
	}
	s.cause, err = s.grader.Cause(ctx)
	return s, err
}

func (s *solved) truth(ctx context.Context) (truth *Truth, err error) {
	truth = &Truth{Result: s.result, Cause: s.cause}
	if s.result.Plan != nil {
		truth.Greedy, err = s.gradeGreedy(ctx)
	}
	return truth, cmp.Or(ctx.Err(), err)
}
