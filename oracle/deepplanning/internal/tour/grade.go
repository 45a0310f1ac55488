package tour

import (
	"context"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// Reading is a plan in native steps, with what its lines got wrong.
type Reading struct {
	// Plan has the steps as they are written, for the case's own task.
	Plan *model.Plan

	task    *model.Task
	meant   *model.Plan
	amended *amendedTask
	checks  []model.Check
}

// Grade judges the plan by the benchmark's prompt.
func (r *Reading) Grade(ctx context.Context, options oracle.Options) (*model.Grade, error) {
	task, plan := r.amended.task, r.meant
	if task.Validate() != nil { // no task can bear out, say, a hundred days
		task = *r.task
		plan = r.Plan
	}
	hasSlips := slices.ContainsFunc(r.checks, model.Check.Failed)
	if hasSlips { // the plan has failed, so its optimum is not worth a search
		task.Objective = nil
	}
	grade, err := oracle.Grade(ctx, &task, &model.Answer{Task: task.ID, Plan: plan}, options)
	if err != nil {
		return nil, err
	}
	// The case alone sets the list of checks, so that an invented sight cannot raise the share that pass.
	added := task.Activities[len(r.task.Activities):]
	grade.Checks = slices.DeleteFunc(grade.Checks, func(c model.Check) bool {
		return !c.Failed() && slices.ContainsFunc(added, func(a model.Activity) bool {
			return c.ID == "activities."+a.ID || strings.HasPrefix(c.ID, "activities."+a.ID+".")
		})
	})
	var more []model.Check
	for _, own := range r.checks {
		k := slices.IndexFunc(grade.Checks, func(c model.Check) bool { return c.ID == own.ID })
		switch {
		case k < 0:
			more = append(more, own)
		case own.Failed():
			more = append(more, joined(own, grade.Checks[k]))
			grade.Checks = slices.Delete(grade.Checks, k, k+1)
		}
	}
	if hasSlips {
		more = append(more, model.Check{ID: "objective", Layer: model.LayerObjective, Passed: new(false)})
	}
	return grade.Concluded(more...), nil
}

// joined is a failed check of the reader's, with the faults that the checker found under the same id.
func joined(own, native model.Check) model.Check {
	if !native.Failed() {
		return own
	}
	both := model.NewCheck(own.ID, own.Layer, slices.Concat(own.Faults.All(), native.Faults.All())...)
	both.FaultCount = own.FaultCount + native.FaultCount
	both.Detail = own.Detail + "; " + native.Detail // each has its first few faults in words
	return both
}
