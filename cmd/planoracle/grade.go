package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/report"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
)

// grading is a run of grade.
type grading struct {
	settings
	html  htmlFlag
	index *taskIndex
	// tally is nil where nobody would see a summary.
	tally *report.Tally
}

func (a *app) gradeCommand() *cobra.Command {
	var g grading
	command := &cobra.Command{
		Use:   "grade [flags] TASKS ANSWERS",
		Short: "Judge each answer against its task's optimum",
		Long: `Grade writes one grade for each answer, in order, and then a summary. A task is solved once,
however many answers it has. Either file may be -, for standard input.

An answer is an object, a model's reply (a whole file, or a JSON string on a line), or a line
{"task": ..., "id": ..., "reply": TEXT}. One that cannot be read, or that itself names a task
which is not in TASKS, fails. The log of an episode, as play writes it, is played again.`,
		Example: `  planoracle grade testdata/examples/cart.yaml testdata/examples/cart-answers.jsonl
  planoracle grade --json tasks.jsonl answers.jsonl > grades.jsonl
  planoracle grade --html report.html tasks.jsonl answers.jsonl`,
		Args: takes("TASKS", "ANSWERS"),
		RunE: action(func(ctx context.Context, args []string) error {
			return a.withTasksAndAnswers(ctx, &g.settings, args, g.begin, func(index *taskIndex, answers input) error {
				return g.run(ctx, a, index, answers)
			})
		}),
	}
	g.register(command)
	g.registerStrict(command)
	g.html.register(command)
	return command
}

func (g *grading) begin(inputs ...input) error {
	err := g.html.begin(inputs...)
	g.options.NoExplain = g.html.page == nil // only the page shows a task's questions
	return err
}

func (g *grading) run(ctx context.Context, a *app, index *taskIndex, answers input) error {
	g.index = index
	if !g.json || g.html.page != nil {
		g.tally = report.NewTally(index.tasks())
	}
	_, _, err := emit(ctx, a, &g.settings, answers.entries("answer"), g.grade)
	if err != nil || g.tally == nil {
		return err
	}
	return g.sumUp(a.stdout, ctx.Err() != nil)
}

func (g *grading) grade(ctx context.Context, e entry) outcome {
	graded, err := g.judge(ctx, e)
	if err != nil {
		o := g.failure(e, err)
		if g.tally != nil {
			o.record = func() {
				g.tally.AddError()
				g.html.page.AddError("", err)
			}
		}
		return o
	}
	grade := graded.Grade
	o := outcome{label: string(grade.Verdict), severity: severityOf(grade.Verdict)}
	if g.tally != nil {
		o.record = func() {
			g.tally.Add(graded)
			g.html.page.AddGrade(graded)
		}
	}
	if g.json {
		o.text = jsonLine(grade)
	} else {
		o.text = text.Grade(grade, e.record.Line())
	}
	return o
}

func severityOf(verdict model.Verdict) severity {
	switch verdict {
	case model.Fail:
		return gradeFailed
	case model.Undecided:
		return leftOpen
	default:
		return allWell
	}
}

// judge grades an answer, and finds what the summary and the page need beside the grade.
func (g *grading) judge(ctx context.Context, e entry) (graded report.Graded, err error) {
	if e.err != nil {
		return graded, e.err
	}
	graded.Answer = e.record.Answer()
	if log, isLog := logOf(e, graded.Answer); isLog {
		return g.replay(ctx, e, log)
	}
	graded.Line = e.record.Line()
	graded.Grade, err = g.index.judge(ctx, e, graded.Answer)
	if err != nil || g.tally == nil {
		return graded, err
	}
	loaded := g.index.taskOf(graded.Answer)
	if loaded == nil {
		return graded, nil
	}
	err = g.complete(ctx, loaded, &graded)
	return graded, err
}

// complete adds the task and, where the summary or the page needs it, its result.
func (g *grading) complete(ctx context.Context, loaded *loadedTask, graded *report.Graded) (err error) {
	graded.Task = loaded.task
	// A feasible plan shows by itself that there was nothing to ask.
	if !graded.Grade.Feasible || g.html.page != nil {
		graded.Result, err = loaded.grader.Result(ctx)
	}
	return loaded.record.Locate(err)
}

func (g *grading) sumUp(out io.Writer, partial bool) error {
	summary := g.tally.Summary(partial)
	if !g.json {
		if _, err := out.Write(summary.Text()); err != nil {
			return err
		}
	}
	if g.html.page == nil {
		return nil
	}
	return g.html.page.Save(summary)
}
