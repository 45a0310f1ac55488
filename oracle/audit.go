package oracle

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/solve"
)

// Audit judges an answer that a dataset holds to be right. A nil answer is a missing one.
func (g *Grader) Audit(ctx context.Context, answer *model.Answer) (audit *model.Audit, err error) {
	defer domain.Contain(&err)
	audit = &model.Audit{Version: model.Version, Task: g.task.ID, Finding: model.FoundMissing, Detail: "the task has no answer"}
	if answer == nil {
		return audit, nil
	}
	grade, err := g.Grade(ctx, answer)
	if err != nil {
		return nil, err
	}
	audit.Answer = grade.Answer
	audit.Grade = grade
	audit.Finding = model.FoundWrong
	audit.Detail = ""
	if i := slices.IndexFunc(grade.Checks, model.Check.Failed); i >= 0 {
		audit.Detail = grade.Checks[i].ID + ": " + grade.Checks[i].Detail
	}
	if grade.Verdict == model.Undecided {
		audit.Finding = model.FoundUndecided
		audit.Detail = "a limit came before the verdict"
		return audit, nil
	}
	if grade.Verdict == model.Pass {
		return audit, g.auditTies(ctx, audit, answer.Plan)
	}
	audit.Result, err = g.Result(ctx)
	if err != nil {
		return nil, err
	}
	switch status := audit.Result.Status; {
	case *grade.Failure == model.LayerObjective:
		audit.Finding = model.FoundBeaten
	case *grade.Failure != model.LayerFormat && answer.Plan != nil && (status == model.Infeasible || status == model.NeedsInformation):
		audit.Finding = model.FoundImpossible
		audit.Detail = "it is a plan, and the task has none"
	}
	return audit, nil
}

// auditTies looks for another plan that a grader which compares with the stored one would wrongly fail.
func (g *Grader) auditTies(ctx context.Context, audit *model.Audit, stored *model.Plan) error {
	audit.Finding = model.FoundRight
	if status := audit.Grade.Optimality.Status; status != model.AtOptimum {
		if status == model.WithinTolerance {
			audit.Detail = "it is within the tolerance, and not proved optimal"
		}
		return nil
	}
	reference, err := g.solved(ctx)
	if err != nil || reference.Status != model.Optimal {
		return err
	}
	listed := *reference
	if err := solve.ListOptima(g.task, &listed, 2, g.options.meter(ctx)); err != nil {
		return err
	}
	if len(listed.Optima) > 1 {
		audit.Finding = model.FoundTied
		audit.Detail = "another plan is as good"
		audit.Tie = listed.Optima[1]
		if gist(listed.Optima[0]) != gist(stored) && gist(listed.Optima[1]) == gist(stored) {
			audit.Tie = listed.Optima[0]
		}
	} else if !*listed.OptimaComplete {
		audit.Detail = "a limit came before ties were ruled out"
	}
	return nil
}

// gist is what a plan holds, however it is written.
func gist(plan *model.Plan) string {
	var steps, lines []string
	for _, s := range plan.Steps {
		steps = append(steps, cmp.Or(s.Activity, s.Service, s.Lodging))
	}
	for _, item := range plan.Items {
		lines = append(lines, item.Product)
	}
	for _, use := range plan.Bundles {
		lines = append(lines, use.Bundle)
		if use.Items != nil {
			lines = slices.AppendSeq(lines, maps.Keys(*use.Items))
		}
	}
	for _, use := range plan.Coupons {
		lines = append(lines, use.Coupon)
	}
	slices.Sort(lines)
	return strings.Join(slices.DeleteFunc(slices.Concat(steps, slices.Compact(lines)), func(name string) bool { return name == "" }), "\n")
}
