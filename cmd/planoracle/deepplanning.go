package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/whole"
	"github.com/planoracle/planoracle/oracle/deepplanning"
)

// deepPlanningRun is a run of a command over DeepPlanning's cases.
type deepPlanningRun struct {
	run       *benchmarkRun
	coupons   string
	noProfile bool
}

func (w *deepPlanningRun) read(e *deepplanning.Entry) (*deepplanning.Case, error) {
	return e.ReadAs(deepplanning.Reading{Coupons: deepplanning.CouponRule(w.coupons), NoProfile: w.noProfile})
}

func (w *deepPlanningRun) registerReading(command *cobra.Command) {
	command.Flags().BoolVar(&w.noProfile, "no-profile", false, "let the buyer's gender and sizes count only where a need states them")
	command.Flags().StringVar(&w.coupons, "coupons", string(deepplanning.Consume), "the `RULE` by which coupons combine: consume, sequential or cart")
}

// find lists a folder's cases and, if a run is named, keeps those that it is meant to answer.
func (w *deepPlanningRun) find(folder, runFolder string) (cases []*deepplanning.Entry, run *deepplanning.Run, err error) {
	if rules := []deepplanning.CouponRule{deepplanning.Consume, deepplanning.Sequential, deepplanning.Cart}; !slices.Contains(rules, deepplanning.CouponRule(w.coupons)) {
		return nil, nil, fmt.Errorf("--coupons is one of %s, not %q", rules, w.coupons)
	}
	cases, remarks, err := deepplanning.Find(folder)
	for _, remark := range remarks {
		w.run.remark(remark)
	}
	if err != nil || runFolder == "" {
		return cases, nil, err
	}
	run, err = deepplanning.FindRun(runFolder, cases)
	if err != nil {
		return nil, nil, err
	}
	all := len(cases)
	cases = slices.DeleteFunc(cases, func(e *deepplanning.Entry) bool { return !run.Covers(e) })
	if len(cases) < all {
		w.run.remark(fmt.Sprintf("%d cases are left out, as the run has no answer of their level or language", all-len(cases)))
	}
	return cases, run, nil
}

// translated makes work on a case into work on its entry.
func translated[T any](w *deepPlanningRun, work func(context.Context, *deepplanning.Case) (*T, error)) func(context.Context, *deepplanning.Entry) caseOutcome[T] {
	return func(ctx context.Context, e *deepplanning.Entry) caseOutcome[T] {
		c, err := w.read(e)
		if err != nil {
			return caseOutcome[T]{id: e.ID, fault: err}
		}
		value, err := work(ctx, c)
		if err != nil {
			return caseOutcome[T]{id: e.ID, fault: err}
		}
		return caseOutcome[T]{id: e.ID, remarks: c.Remarks, value: value}
	}
}

func (a *app) importDeepPlanningCommand() *cobra.Command {
	w, runFolder := &deepPlanningRun{run: &benchmarkRun{app: a}}, ""
	command := &cobra.Command{
		Use:     "deepplanning [flags] FOLDER",
		Short:   "DeepPlanning's shopping and travel cases, or a run's answers to them",
		Example: "  planoracle import deepplanning shoppingplanning/database_level3 | planoracle solve -",
		Args:    takes("FOLDER"),
		RunE: action(func(ctx context.Context, args []string) error {
			cases, run, err := w.find(args[0], runFolder)
			if err != nil {
				return err
			}
			line := translated(w, func(_ context.Context, c *deepplanning.Case) (*[]byte, error) {
				if run == nil {
					return new(jsonLine(c.Task)), nil
				}
				answer := c.Answer(run)
				c.Remarks = nil
				if answer.Fault != nil {
					c.Remarks = []string{fmt.Sprintf("%v; written without a plan, so it will fail", answer.Fault)}
				}
				return new(jsonLine(answer)), nil
			})
			return eachCase(ctx, w.run, cases, line, func(line *[]byte) ([]byte, error) { return *line, nil })
		}),
	}
	w.registerReading(command)
	command.Flags().StringVar(&runFolder, "answers", "", "write the answers of the run in this `FOLDER`, and not the tasks")
	return command
}

func (a *app) deepPlanningCommand() *cobra.Command {
	command := benchmarkGroup("deepplanning", "Score a DeepPlanning run, write solutions in its layouts, or audit its answers",
		"score travelplanning travelplanning/results/model_en")
	add := func(name, short, example string, work func(*deepPlanningRun, context.Context, []string) error, args ...string) {
		w := &deepPlanningRun{run: &benchmarkRun{app: a}}
		sub := &cobra.Command{Use: fmt.Sprint(name, " [flags] ", strings.Join(args, " ")), Short: short, Example: "  planoracle deepplanning " + name + " " + example, Args: takes(args...)}
		sub.RunE = action(func(ctx context.Context, args []string) error { return work(w, ctx, args) })
		w.run.settings.register(sub)
		w.registerReading(sub)
		command.AddCommand(sub)
	}
	add("score", "Give a run's official scores and our verdicts, and say where they differ", "travelplanning travelplanning/results/model_en", (*deepPlanningRun).score, "FOLDER", "RUN")
	add("write", "Solve the cases, and write the plans as a run", "shoppingplanning solved", (*deepPlanningRun).write, "FOLDER", "OUT")
	add("audit", "Say whether each stored answer is feasible, optimal and the only one", "shoppingplanning/database_level1", (*deepPlanningRun).audit, "FOLDER")
	return command
}

func (w *deepPlanningRun) score(ctx context.Context, args []string) error {
	cases, run, err := w.find(args[0], args[1])
	if err != nil {
		return err
	}
	both := translated(w, func(ctx context.Context, c *deepplanning.Case) (*deepplanning.Score, error) {
		return c.Score(ctx, run, w.run.settings.options)
	})
	score := func(ctx context.Context, e *deepplanning.Entry) caseOutcome[deepplanning.Score] {
		o := both(ctx, e)
		if o.fault != nil { // the official averages must not depend on our reading
			o.value, _ = e.ScoreOfficially(run)
		}
		return o
	}
	var scores []*deepplanning.Score
	err = eachCase(ctx, w.run, cases, score, func(s *deepplanning.Score) ([]byte, error) {
		scores = append(scores, s)
		w.run.noteVerdict(s.Right, s.Grade)
		if s.LogFault != "" {
			w.run.remark(s.Task + ": its log is not counted: " + s.LogFault)
		}
		return w.run.either(s, text.Score(s)), nil
	})
	if err == nil {
		w.run.noteUnscored(ctx, len(cases)-len(scores))
	}
	for _, summary := range deepplanning.Summarize(scores) {
		if err == nil && ctx.Err() == nil { // a summary of some cases would look like the run's
			err = w.run.writeSummary(summary, text.Summary(summary, scores))
		}
	}
	return err
}

func (w *deepPlanningRun) write(ctx context.Context, args []string) error {
	if entries, _ := os.ReadDir(args[1]); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder, so that no run is overwritten", args[1])
	}
	cases, _, err := w.find(args[0], "")
	if err != nil {
		return err
	}
	solve := translated(w, func(ctx context.Context, c *deepplanning.Case) (*deepplanning.Solution, error) {
		return c.Solve(ctx, w.run.settings.options)
	})
	return eachCase(ctx, w.run, cases, solve, func(s *deepplanning.Solution) ([]byte, error) {
		w.run.noteStatus(s.Status)
		for _, file := range s.Files {
			if err := save(filepath.Join(args[1], file.Path), file.Text); err != nil {
				return nil, err
			}
		}
		return w.run.either(s, text.Solution(s)), nil
	})
}

// save writes a file whole: the first half of a plan would read as a shorter plan.
func save(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := whole.Prepare(path)
	if err != nil {
		return err
	}
	return file.Write(func(out io.Writer) error {
		_, err := out.Write(content)
		return err
	})
}

func (w *deepPlanningRun) audit(ctx context.Context, args []string) error {
	cases, _, err := w.find(args[0], "")
	if err != nil {
		return err
	}
	audit := translated(w, func(ctx context.Context, c *deepplanning.Case) (*deepplanning.Audit, error) {
		return c.Audit(ctx, w.run.settings.options)
	})
	return eachCase(ctx, w.run, cases, audit, func(a *deepplanning.Audit) ([]byte, error) {
		switch a.Finding {
		case deepplanning.Infeasible, deepplanning.Beaten:
			w.run.note(gradeFailed)
		case deepplanning.Undecided:
			w.run.note(leftOpen)
		default:
		}
		return w.run.either(a, text.Audit(a)), nil
	})
}
