package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/report"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/whole"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/travelplanner"
)

// travelPlannerRun is a run of a command over TravelPlanner's queries.
type travelPlannerRun struct {
	run    *benchmarkRun
	source travelplanner.Source
	html   htmlFlag
}

func (a *app) newTravelPlannerRun(command *cobra.Command) *travelPlannerRun {
	t := &travelPlannerRun{run: &benchmarkRun{app: a}}
	flags := command.Flags()
	flags.StringVar(&t.source.Database, "database", "", "the benchmark's database `FOLDER`")
	flags.StringVar((*string)(&t.source.Route), "route", string(travelplanner.AnyRoute), "`WHOSE` cities and nights: any, or those of the reference information with reference")
	_ = command.MarkFlagRequired("database") // the flag is there
	return t
}

// open reads the files, and begins the page if one is asked for.
func (t *travelPlannerRun) open(ctx context.Context, queries string) ([]*travelplanner.Case, error) {
	t.source.Queries = queries
	inputs := []input{{name: queries}}
	if t.source.Submission != "" {
		inputs = append(inputs, input{name: t.source.Submission})
	}
	if err := t.html.begin(inputs...); err != nil {
		return nil, err
	}
	cases, remarks, err := travelplanner.Open(ctx, t.source)
	for _, remark := range remarks {
		t.run.remark(remark)
	}
	return cases, err
}

// eachQuery is eachCase, where a query without the route that is asked for is no fault: the benchmark has many.
func eachQuery[T any](ctx context.Context, t *travelPlannerRun, cases []*travelplanner.Case, work func(context.Context, *travelplanner.Case) (*T, error), emit func(*T) []byte) error {
	type attempt struct {
		id    string
		value *T
		fault error
	}
	withoutRoute := 0
	err := eachCase(ctx, t.run, cases, func(ctx context.Context, c *travelplanner.Case) caseOutcome[attempt] {
		value, err := work(ctx, c)
		o := caseOutcome[attempt]{id: c.ID, value: &attempt{c.ID, value, err}}
		if !errors.Is(err, travelplanner.ErrNoRoute) {
			o.fault = err
		}
		return o
	}, func(a *attempt) ([]byte, error) {
		if errors.Is(a.fault, travelplanner.ErrNoRoute) {
			withoutRoute++
		} else if a.fault != nil {
			t.html.page.AddError(a.id, a.fault)
		}
		if a.value == nil {
			return nil, nil
		}
		return emit(a.value), nil
	})
	if withoutRoute > 0 {
		t.run.remark(fmt.Sprintf("%d queries get no trip, as they have no reference information to take the route from", withoutRoute))
	}
	return err
}

func (a *app) importTravelPlannerCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "travelplanner --database FOLDER [flags] QUERIES",
		Short: "TravelPlanner's queries, or a submission's plans for them",
		Example: `  planoracle import travelplanner --database database validation.csv > tasks.jsonl
  planoracle import travelplanner --database database --answers submission.jsonl validation.csv > answers.jsonl`,
		Args: takes("QUERIES"),
	}
	t := a.newTravelPlannerRun(command)
	command.Flags().StringVar(&t.source.Submission, "answers", "", "write the plans of this `SUBMISSION` as answers, and not the tasks")
	command.RunE = action(func(ctx context.Context, args []string) error {
		cases, err := t.open(ctx, args[0])
		if err != nil {
			return err
		}
		if t.source.Submission == "" {
			task := func(_ context.Context, c *travelplanner.Case) (*model.Task, error) { return c.Task() }
			return eachQuery(ctx, t, cases, task, func(task *model.Task) []byte { return jsonLine(task) })
		}
		answer := func(_ context.Context, c *travelplanner.Case) (*model.Answer, error) { return c.Answer() }
		return eachQuery(ctx, t, cases, answer, func(answer *model.Answer) []byte {
			if answer.Fault != nil {
				a.remark(fmt.Sprintf("%s: %v; written without a plan, so it will fail", answer.Task, answer.Fault))
			}
			return jsonLine(answer)
		})
	})
	return command
}

func (a *app) travelPlannerCommand() *cobra.Command {
	group := benchmarkGroup("travelplanner", "Score a TravelPlanner submission, write the cheapest one, or audit the queries",
		"score --database database validation.csv submission.jsonl")
	add := func(name, short, example string, work func(*travelPlannerRun, context.Context, []string) error, names ...string) *cobra.Command {
		command := &cobra.Command{
			Use: name + " --database FOLDER [flags] " + strings.Join(names, " "), Short: short, Args: takes(names...),
			Example: "  planoracle travelplanner " + name + " --database database " + example,
		}
		t := a.newTravelPlannerRun(command)
		t.run.settings.register(command)
		t.html.register(command)
		command.RunE = action(func(ctx context.Context, args []string) error { return work(t, ctx, args) })
		group.AddCommand(command)
		return command
	}
	add("score", "Give a submission's official figures and our verdicts, and say where they differ", "validation.csv submission.jsonl", (*travelPlannerRun).score, "QUERIES", "SUBMISSION")
	add("audit", "Give each query's least cost, the slack of its budget, and its annotated plan's gap", "train.csv", (*travelPlannerRun).audit, "QUERIES")
	write := add("write", "Solve the queries, and write the plans as a submission: to OUT, or else to standard output", "validation.csv cheapest.jsonl", (*travelPlannerRun).write, "QUERIES", "[OUT]")
	write.Args = func(command *cobra.Command, args []string) error {
		if len(args) == 1 {
			return nil
		}
		return takes("QUERIES", "OUT")(command, args)
	}
	return group
}

// scored is a score, with its task's result if the page needs that.
type scored struct {
	*travelplanner.Score
	result *model.Result
}

func (t *travelPlannerRun) score(ctx context.Context, args []string) error {
	t.source.Submission = args[1]
	cases, err := t.open(ctx, args[0])
	if err != nil {
		return err
	}
	var scores []*travelplanner.Score
	err = eachQuery(ctx, t, cases, t.scoreOne, func(s *scored) []byte {
		t.run.noteVerdict(s.Right, s.Grade)
		if s.result != nil {
			graded := report.Graded{Answer: s.Graded.Answer, Grade: s.Grade, Task: s.Graded.Task, Result: s.result}
			t.html.page.AddScore(graded, text.OfficialFindings(s.Score))
		}
		s.Graded = nil // a task is large, and the summary needs none
		scores = append(scores, s.Score)
		return t.run.either(s.Score, text.PlanScore(s.Score))
	})
	if err != nil {
		return err
	}
	t.run.noteUnscored(ctx, len(cases)-len(scores))
	summary := travelplanner.Summarize(scores)
	if ctx.Err() == nil { // a summary of some cases would look like the submission's
		err = t.run.writeSummary(summary, text.SubmissionSummary(summary, scores))
	}
	if err != nil || t.html.page == nil {
		return err
	}
	return t.html.page.Save(t.html.page.Scores(summary, ctx.Err() != nil))
}

func (t *travelPlannerRun) scoreOne(ctx context.Context, c *travelplanner.Case) (*scored, error) {
	score, err := c.Score(ctx, t.run.settings.options)
	if score == nil {
		return nil, err
	}
	s := &scored{Score: score}
	if err == nil && t.html.page != nil {
		s.result, err = score.Graded.Grader.Result(ctx)
	}
	return s, err
}

func (t *travelPlannerRun) write(ctx context.Context, args []string) error {
	var out *whole.File
	if len(args) > 1 && args[1] != "-" {
		if info, err := os.Stat(args[1]); err == nil && info.Size() > 0 {
			return fmt.Errorf("%s is there already; name a new file, so that no submission is overwritten", args[1])
		}
		file, err := whole.Prepare(args[1])
		if err != nil {
			return err
		}
		out = &file
	}
	cases, err := t.open(ctx, args[0])
	if err != nil {
		return err
	}
	var submission bytes.Buffer
	solve := func(ctx context.Context, c *travelplanner.Case) (*travelplanner.Solution, error) {
		return c.Solve(ctx, t.run.settings.options)
	}
	err = eachQuery(ctx, t, cases, solve, func(s *travelplanner.Solution) []byte {
		t.noteSolved(s.Solved)
		if s.Total != nil && !s.Official.Passed {
			t.run.note(gradeFailed)
			t.run.remark(fmt.Sprintf("%s: its plan officially fails %s", s.Task, strings.Join(s.Official.Failed(), ", ")))
		}
		if out == nil {
			return s.Line
		}
		submission.Write(s.Line)
		return t.run.either(s, text.WrittenPlan(s))
	})
	if err == nil && out != nil {
		err = out.Write(func(file io.Writer) error {
			_, err := submission.WriteTo(file)
			return err
		})
	}
	if err != nil || t.html.page == nil {
		return err
	}
	return t.html.page.Save(t.html.page.Statuses(ctx.Err() != nil))
}

// noteSolved takes nil for a query that has no trip.
func (t *travelPlannerRun) noteSolved(s *travelplanner.Solved) {
	if s != nil {
		t.run.noteStatus(s.Result.Status)
		t.html.page.AddResult(s.Task, s.Result)
	}
}

func (t *travelPlannerRun) audit(ctx context.Context, args []string) error {
	cases, err := t.open(ctx, args[0])
	if err != nil {
		return err
	}
	var audits []*travelplanner.Audit
	audit := func(ctx context.Context, c *travelplanner.Case) (*travelplanner.Audit, error) {
		return c.Audit(ctx, t.run.settings.options)
	}
	err = eachQuery(ctx, t, cases, audit, func(a *travelplanner.Audit) []byte {
		t.noteSolved(a.Solved)
		t.html.page.Annotate(text.AuditFindings(a))
		if a.Status == model.Infeasible || a.Annotated != nil && !a.Annotated.Feasible {
			t.run.note(gradeFailed)
		}
		a.Solved = nil
		audits = append(audits, a)
		return t.run.either(a, text.QueryAudit(a))
	})
	if err != nil {
		return err
	}
	groups := travelplanner.SummarizeAudits(audits)
	if ctx.Err() == nil {
		err = t.run.writeSummary(groups, text.AuditSummary(groups))
	}
	if err != nil || t.html.page == nil {
		return err
	}
	return t.html.page.Save(t.html.page.Audits(groups, ctx.Err() != nil))
}
