package episode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/solve"
	"github.com/planoracle/planoracle/solver"
)

// Outcome is a grade, and what it was given on.
type Outcome struct {
	// Grade has the Episode's figures.
	Grade *model.Grade
	// Answer has a Fault if none was submitted.
	Answer *model.Answer
	// Task is as the user's answers left it, and Result is its result, without conflict or repairs. The caller must
	// change neither.
	Task   *model.Task
	Result *model.Result
}

// End grades the episode. One that is not over is abandoned, and fails. It may be called again, as after a context
// has cut it short.
func (e *Episode) End(ctx context.Context) (*Outcome, error) {
	e.counts.Ending = cmp.Or(e.counts.Ending, model.Abandoned)
	answer := e.finalAnswer()
	history, err := e.history(ctx)
	if err != nil {
		return nil, err
	}
	judge, err := e.variantToJudge(answer, history)
	if err != nil {
		return nil, err
	}
	out := &Outcome{Answer: answer, Task: judge.grader.Task()}
	out.Result, err = judge.grader.Result(ctx)
	if err != nil {
		return nil, err
	}
	out.Grade, err = judge.grader.Grade(ctx, answer)
	if err != nil {
		return nil, err
	}
	ofShown, err := e.solveShown(ctx, judge.listed(), out.Result)
	if err != nil {
		return nil, err
	}
	figures := e.counts
	figures.Questions = len(e.questions)
	figures.NeedlessQuestions, err = e.countNeedless(ctx, history)
	if err != nil {
		return nil, err
	}
	figures.ShownStatus = ofShown.Status
	splitGap(&figures, out.Grade, ofShown, out.Result)
	out.Grade.TaskStatus = new(out.Result.Status)
	out.Grade.Episode = &figures
	return out, nil
}

func (e *Episode) finalAnswer() *model.Answer {
	answer := model.Answer{Task: e.env.task.ID}
	switch e.counts.Ending {
	case model.Submitted:
		answer = *e.answer
	case model.OutOfCalls:
		answer.Fault = fmt.Errorf("the episode went over its %d calls", e.maxCalls)
	case model.Abandoned:
		answer.Fault = errors.New("the episode ended with no answer submitted")
	}
	return &answer
}

// variantToJudge is the task as it now stands. But a later change can take a plan away, as one that moves an appointment
// does. So a clarification is judged on the first that had a plan, if any did.
func (e *Episode) variantToJudge(answer *model.Answer, history []moment) (*variant, error) {
	first := slices.IndexFunc(history, func(m moment) bool { return m.result.Plan != nil })
	if answer.Clarification == nil || first < 0 {
		return e.current, nil
	}
	return e.env.variant(history[first].given)
}

// solveShown solves the task over only what the tools have shown, given the result of the whole.
func (e *Episode) solveShown(ctx context.Context, task *model.Task, whole *model.Result) (result *model.Result, err error) {
	defer domain.Contain(&err)
	if whole.Status == model.Infeasible || e.shown.covers(task) {
		return whole, nil
	}
	o := e.env.options
	meter := solver.NewMeter(ctx, solver.Limits{Time: o.TimeLimit, Work: o.WorkLimit, Memory: o.MemoryLimit})
	result, err = solve.Task(e.shown.restrict(task), false, meter)
	return unknownIfRefused(result, err)
}

func hasProvedPlan(r *model.Result) bool {
	return r.Status == model.Optimal || r.Status == model.Feasible
}

func hasNoPlan(r *model.Result) bool {
	return r.Status == model.Infeasible || r.Status == model.NeedsInformation
}

// splitGap sets the term and the two gaps. Before that term the optimum, the best of what was shown and the answer are
// all equal. So if the answer holds only what was shown, they stand in that order in it, and the gaps add up.
func splitGap(figures *model.Episode, grade *model.Grade, ofShown, whole *model.Result) {
	if hasNoPlan(whole) { // no search could have found more
		figures.InformationGap = new(model.Number(0))
		if grade.Verdict == model.Pass {
			figures.PlanningGap = new(model.Number(0))
		}
		return
	}
	if !hasProvedPlan(ofShown) {
		return
	}
	answer := grade.Optimality.Terms // there are none, unless it is feasible
	var information, planning model.Number
	for k, shown := range ofShown.Objective {
		if hasProvedPlan(whole) {
			information = (shown.Value - whole.Objective[k].Value) * shown.Sense.Sign()
		}
		if len(answer) > 0 {
			planning = (answer[k].Value - shown.Value) * shown.Sense.Sign()
		}
		if information != 0 || planning != 0 {
			figures.Term = shown.Name
			break
		}
	}
	if hasProvedPlan(whole) {
		figures.InformationGap = &information
	}
	if grade.Feasible {
		figures.PlanningGap = new(max(0, planning))
	}
}

// unknownIfRefused is for a task that the episode has derived. Its refusal is no fault of the given one, whose grade stands.
func unknownIfRefused(result *model.Result, err error) (*model.Result, error) {
	if _, isRefused := errors.AsType[*model.Error](err); isRefused {
		return &model.Result{Status: model.Unknown}, nil
	}
	return result, err
}
