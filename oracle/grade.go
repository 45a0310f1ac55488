package oracle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/explain"
	"github.com/planoracle/planoracle/oracle/internal/optimality"
	"github.com/planoracle/planoracle/oracle/internal/progress"
	"github.com/planoracle/planoracle/oracle/internal/soft"
	"github.com/planoracle/planoracle/oracle/internal/solve"
)

// Grade judges one answer. To judge several answers to a task, and solve it only once, use a Grader.
func Grade(ctx context.Context, task *model.Task, answer *model.Answer, options Options) (*model.Grade, error) {
	grader, err := NewGrader(task, options)
	if err != nil {
		return nil, err
	}
	return grader.Grade(ctx, answer)
}

// Grader judges answers to one task. It solves the task when an answer first needs that, and keeps the result.
type Grader struct {
	task     *model.Task
	assessor *soft.Assessor
	options  Options

	// reference has no conflict or repairs, which grading does not need.
	reference, explained *memo
	// warnings are sought only for Result, and once.
	warnings func() []model.Warning
	// scale is made for the first infeasible plan.
	scale func() *progress.Scale
}

// NewGrader refuses a bad task with a *model.Error. The task must not change while the Grader is in use.
func NewGrader(task *model.Task, options Options) (grader *Grader, err error) {
	defer domain.Contain(&err)
	if err := task.Validate(); err != nil {
		return nil, err
	}
	return newGrader(task, options, sync.OnceValue(task.Warnings))
}

func newGrader(task *model.Task, options Options, warnings func() []model.Warning) (*Grader, error) {
	a := soft.NewAssessor(task)
	if err := a.Admit(); err != nil {
		return nil, err
	}
	scale := sync.OnceValue(func() *progress.Scale {
		return progress.NewScale(task, a.Inspect(&model.Plan{}, domain.Unlimited()).Checks)
	})
	return &Grader{task: task, assessor: a, options: options, reference: newMemo(), explained: newMemo(), warnings: warnings, scale: scale}, nil
}

// Relaxed is a Grader for the task with some changes made, as by Options.Relax. The error is a *model.Error.
func (g *Grader) Relaxed(changes []model.Change) (grader *Grader, err error) {
	defer domain.Contain(&err)
	relaxed, _, err := relax(g.task, changes)
	if err != nil {
		return nil, err
	}
	return newGrader(relaxed, g.options, g.warnings)
}

// Task is the one that answers are judged against. The caller must not change it.
func (g *Grader) Task() *model.Task { return g.task }

// Grade judges an answer. One that cannot be read, or is for another task, is no error: it fails.
// If a limit or the context comes before the verdict, that is undecided.
func (g *Grader) Grade(ctx context.Context, answer *model.Answer) (grade *model.Grade, err error) {
	defer domain.Contain(&err)
	if answer == nil {
		answer = &model.Answer{}
	}
	malformed := answer.Validate(g.task.Kind)
	if malformed == nil && answer.Task != "" && answer.Task != g.task.ID {
		malformed = fmt.Errorf("the answer is for the task %q", answer.Task)
	}
	if malformed != nil {
		return newGrade(g.task.ID, answer, model.Fault{Code: fault.Unreadable, Text: malformed.Error()}).Concluded(), nil
	}
	grade = newGrade(g.task.ID, answer)
	if answer.Plan != nil {
		err = g.gradePlan(ctx, grade, answer.Plan)
	} else {
		err = g.gradeClarification(ctx, grade, answer.Clarification)
	}
	if err != nil {
		return nil, err
	}
	return grade.Concluded(), nil
}

// Unreadable is the failed grade of an answer with a Fault, for when not even its task is known.
func Unreadable(answer *model.Answer) *model.Grade {
	if answer == nil {
		answer = &model.Answer{Fault: errors.New("there is no answer")}
	}
	return newGrade(answer.Task, answer, model.Fault{Code: fault.Unreadable, Text: fmt.Sprint(answer.Fault)}).Concluded()
}

func newGrade(task string, answer *model.Answer, formatFaults ...model.Fault) *model.Grade {
	grade := &model.Grade{Version: model.Version, Task: task, Optimality: model.Optimality{Status: model.NotGraded, Terms: []model.Gap{}}}
	if answer.ID != "" {
		grade.Answer = new(answer.ID)
	}
	grade.Checks = []model.Check{model.NewCheck("format", model.LayerFormat, formatFaults...)}
	return grade
}

func (g *Grader) gradePlan(ctx context.Context, grade *model.Grade, plan *model.Plan) error {
	meter := g.options.meter(ctx)
	inspection := g.assessor.Assess(plan, meter)
	inspection.Checks = slices.Insert(inspection.Checks, 0, grade.Checks...) // it may move them in place
	grade.Checks = inspection.Checks
	grade.Charges = inspection.Charges
	grade.Broken = soft.Weighed(g.task, inspection.Broken)
	grade.Feasible = inspection.Holds()
	if inspection.Promise != "" {
		grade.Promise = new(inspection.Promise)
	}
	isInfeasible := slices.ContainsFunc(inspection.Checks, model.Check.Failed)
	if isInfeasible {
		inspect := func(part *model.Plan) []model.Check {
			return g.assessor.Inspect(g.assessor.ReadTimes(part), meter).Checks
		}
		grade.Progress = new(g.scale().OfPlan(plan, inspection.Checks, inspect))
	}
	if len(g.assessor.Terms) == 0 {
		return nil
	}
	check := model.Check{ID: "objective", Layer: model.LayerObjective, Detail: "not graded: the plan is not known to be feasible"}
	if grade.Feasible {
		reference, err := g.solved(ctx)
		if err != nil {
			return err
		}
		grade.TaskStatus = new(reference.Status)
		j, err := optimality.Judge(g.task, g.assessor.Terms, inspection.Values, reference)
		if err != nil {
			return err
		}
		grade.Optimality = j.Optimality
		grade.Reward = j.Reward
		if j.Reward != nil {
			grade.Progress = new(progress.OfSuboptimal(*j.Reward))
		}
		check = j.Check
	} else if isInfeasible {
		check = model.NewCheck(check.ID, check.Layer, model.Fault{Code: fault.NotGraded})
	}
	grade.Checks = append(grade.Checks, check)
	return nil
}

func (g *Grader) gradeClarification(ctx context.Context, grade *model.Grade, c *model.Clarification) error {
	reference, err := g.solved(ctx)
	if err != nil {
		return err
	}
	grade.TaskStatus = new(reference.Status)
	checks, err := explain.CheckClarification(g.task, reference, c, g.options.meter(ctx))
	grade.Checks = append(grade.Checks, checks...)
	grade.Progress = new(progress.OfQuestion(g.task, checks, max(len(c.Changes), len(c.Repair))))
	return err
}

// Result is the task's result, as from Solve without Relax or AllOptima. It shares its search with Grade, and all
// callers get the same value, which they must not change.
func (g *Grader) Result(ctx context.Context) (result *model.Result, err error) {
	defer domain.Contain(&err)
	result, err = g.explainedResult(ctx)
	if err != nil || g.warnings() == nil {
		return result, err
	}
	warned := *result
	warned.Warnings = g.warnings()
	return &warned, nil
}

func (g *Grader) explainedResult(ctx context.Context) (*model.Result, error) {
	reference, err := g.solved(ctx)
	if err != nil || reference.Status != model.Infeasible || g.options.NoExplain {
		return reference, err
	}
	explained := *reference
	explained.ExplanationComplete = new(false)
	return g.explained.get(ctx, &explained, func() (*model.Result, error) {
		return &explained, explain.Conflict(g.task, &explained, g.options.meter(ctx))
	})
}

func (g *Grader) solved(ctx context.Context) (*model.Result, error) {
	if reference := g.reference.kept.Load(); reference != nil {
		return reference, nil
	}
	return g.reference.get(ctx, &model.Result{Version: model.Version, Task: g.task.ID, Status: model.Unknown}, func() (*model.Result, error) {
		return solve.Task(g.task, false, g.options.meter(ctx))
	})
}

// Cause says why the task has no plan. It is empty if there is one, or if a limit comes first. For an infeasible task
// it needs the conflict, which it shares with Result.
func (g *Grader) Cause(ctx context.Context) (cause model.Cause, err error) {
	defer domain.Contain(&err)
	result, err := g.explainedResult(ctx)
	if err != nil {
		return "", err
	}
	return explain.CauseOf(g.task, result, g.options.meter(ctx))
}
