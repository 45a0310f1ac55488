// Package replan goes on from a plan that has begun, under a task that may have changed.
//
// It gives a copy of the task a model.Past and one more term, changes. Soft conditions, conflicts and repairs then work
// as on any task.
package replan

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/soft"
	"github.com/planoracle/planoracle/oracle/internal/solve"
	"github.com/planoracle/planoracle/solver"
)

// Progress says how far a plan has come, as oracle.Progress does.
type Progress struct {
	Done, Freeze int
	Now          model.Time
	LeastChange  bool
}

// replanning is one call of Task.
type replanning struct {
	// task has the past, and the term changes.
	task *model.Task
	old  *model.Result
	// lines are the old plan's, and terms those that the result reports.
	lines []model.Line
	terms []model.Term
	meter *solver.Meter
}

// Task keeps the old plan if that still holds and is within δ, and otherwise solves the rest. With conflicts, an
// infeasible result has its conflict and repairs.
func Task(task *model.Task, old *model.Result, progress Progress, conflicts bool, meter *solver.Meter) (*model.Result, error) {
	r := &replanning{old: old, meter: meter}
	if err := r.prepare(task, progress); err != nil {
		return nil, err
	}
	found, err := r.search(conflicts)
	if err != nil {
		return nil, err
	}
	found.Replans = old.Replans + 1
	if found.Plan == nil && found.Status != model.Unknown {
		return found, nil
	}
	return r.conclude(found)
}

func (r *replanning) oldPlan() *model.Plan { return model.PlanOf(r.task.Kind, r.lines) }

// assessOld checks the old plan against the task as it now stands.
func (r *replanning) assessOld() soft.Assessment {
	return soft.NewAssessor(r.task).Assess(r.oldPlan(), r.meter)
}

// search solves the rest.
func (r *replanning) search(conflicts bool) (*model.Result, error) {
	bound, err := solve.Task(r.task, false, r.meter)
	if err != nil || bound.Status == model.Unknown {
		return bound, err
	}
	if finished := r.finished(); finished != nil && (bound.Plan == nil || len(bound.Plan.Steps) == len(r.lines)) {
		r.task = finished
		return solve.Task(finished, false, r.meter)
	}
	if bound.Plan != nil && !r.isStranded(bound.Plan) {
		return bound, nil
	}

	// The kept lines may bind the rest to what is no longer possible: a ride leads to a museum that has closed.
	past := r.task.Past
	past.Lenient = len(past.Kept.Lines()) > 0
	freed, err := solve.Task(r.task, conflicts, r.meter)
	switch {
	case err != nil:
		return nil, err
	case bound.Plan != nil && freed.Plan == nil: // a limit came first, so nothing is proved of the freer task
		for k := range bound.Objective {
			bound.Objective[k].Bound = nil
		}
		return bound, nil
	case past.Lenient && freed.Conflict != nil && len(freed.Conflict) == 0:
		freed.Questions[0] = r.hopeless()
	}
	return freed, nil
}

// isStranded holds if the kept steps end with a ride, the old plan fails, and the best way on is not the one that the
// ride was taken for. Forbidding a second ride would then have the party give up, or do anything at all there.
func (r *replanning) isStranded(best *model.Plan) bool {
	kept := len(r.task.Past.Kept.Steps)
	if kept == 0 || kept == len(r.lines) || !best.Steps[kept-1].IsRide() {
		return false
	}
	if kept < len(best.Steps) && r.lines[kept].Fits(&best.Lines()[kept]) {
		return false
	}
	old := r.assessOld()
	return !old.Holds()
}

// hopeless asks about a replan that no condition stands in the way of.
func (r *replanning) hopeless() string {
	words := "From where the kept steps leave off, the facts allow no plan, whatever is given up."
	checks := r.assessOld().Checks
	if i := slices.IndexFunc(checks, model.Check.Failed); i >= 0 {
		words += fmt.Sprintf(" The old plan fails at %s: %s.", checks[i].ID, checks[i].Detail)
	}
	if len(r.task.Past.Kept.Lines()) > r.task.Past.Done {
		return words + " May fewer be frozen?"
	}
	return words + " Is there another way?"
}

// finished is the task with nothing more to do and no now, if the old plan is done and whole: that ends no later for
// being looked at. Otherwise it is nil.
func (r *replanning) finished() *model.Task {
	past := *r.task.Past
	if past.Done < len(r.lines) || past.Now == 0 {
		return nil
	}
	past.Now = 0
	past.Lenient = true
	task := r.task.Edited()
	task.Past = &past
	for i := range task.Activities {
		task.Activities[i].Windows = model.Known([]model.Window{})
	}
	task.Services = slices.DeleteFunc(slices.Clone(task.Services), func(s model.Service) bool { return !r.takes(s) })
	whole := soft.NewAssessor(task).Assess(past.Kept, r.meter)
	if !whole.Holds() {
		return nil
	}
	return task
}

// takes reports whether the old plan names a service.
func (r *replanning) takes(s model.Service) bool {
	return slices.ContainsFunc(r.lines, func(l model.Line) bool {
		return l.Service != "" && (l.Service == s.ID || l.Service == s.Number)
	})
}
