// Package oracle solves travel and shopping tasks exactly, and grades answers against the optimum.
//
// Read a task with [model.ParseTask], then call [Solve], or [Grade] for one answer, or [NewGrader] for many.
// Everything here is safe for concurrent use, and changes neither tasks nor answers.
package oracle

import (
	"context"
	"time"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/solver"
)

// Options limit the work on one task. A zero TimeLimit or WorkLimit sets no limit, and then only the context ends a search.
type Options struct {
	TimeLimit time.Duration
	// WorkLimit counts search steps, so it cuts a search at the same place on every run of one build.
	WorkLimit int64
	// MemoryLimit is the bytes that a search may hold, beside the task and its tables. Zero stands for 1 GB.
	MemoryLimit int
	// NoExplain leaves conflicts and repairs out of an infeasible result.
	NoExplain bool
	// Relax has Solve make these changes to the task first, such as those of a repair. Only their Condition and To are
	// read. Grading ignores it.
	Relax []model.Change
	// AllOptima has Solve list up to this many optimal plans, within the same limits. Grading ignores it.
	AllOptima int
}

func (o Options) meter(ctx context.Context) *solver.Meter {
	return solver.NewMeter(ctx, solver.Limits{Time: o.TimeLimit, Work: o.WorkLimit, Memory: o.MemoryLimit})
}

// ErrInternal marks a fault of planoracle itself, such as a search and a checker that disagree. It is never a result.
var ErrInternal = domain.ErrInternal
