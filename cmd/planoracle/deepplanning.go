package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/batch"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/whole"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/deepplanning"
)

// benchmarkCommand is a run of a command over DeepPlanning's cases.
type benchmarkCommand struct {
	*app
	settings
	coupons   string
	noProfile bool
}

func (w *benchmarkCommand) read(e *deepplanning.Entry) (*deepplanning.Case, error) {
	return e.ReadAs(deepplanning.Reading{Coupons: deepplanning.CouponRule(w.coupons), NoProfile: w.noProfile})
}

func (w *benchmarkCommand) registerReading(command *cobra.Command) {
	command.Flags().BoolVar(&w.noProfile, "no-profile", false, "let the buyer's gender and sizes count only where a need states them")
	command.Flags().StringVar(&w.coupons, "coupons", string(deepplanning.Consume), "the `RULE` by which coupons combine: consume, sequential or cart")
}

// find lists a folder's cases and, if a run is named, keeps those that it is meant to answer.
func (w *benchmarkCommand) find(folder, runFolder string) (cases []*deepplanning.Entry, run *deepplanning.Run, err error) {
	if rules := []deepplanning.CouponRule{deepplanning.Consume, deepplanning.Sequential, deepplanning.Cart}; !slices.Contains(rules, deepplanning.CouponRule(w.coupons)) {
		return nil, nil, fmt.Errorf("--coupons is one of %s, not %q", rules, w.coupons)
	}
	cases, remarks, err := deepplanning.Find(folder)
	for _, remark := range remarks {
		w.remark(remark)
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
		w.remark(fmt.Sprintf("%d cases are left out, as the run has no answer of their level or language", all-len(cases)))
	}
	return cases, run, nil
}

// caseOutcome is what became of one case. It may have both a fault and a value.
type caseOutcome[T any] struct {
	id      string
	remarks []string
	fault   error
	value   *T
}

// eachEntry works on the cases side by side, and emits them in order. A bad one is reported, and the rest still run.
func eachEntry[T any](ctx context.Context, w *benchmarkCommand, cases []*deepplanning.Entry, work func(context.Context, *deepplanning.Entry) caseOutcome[T], emit func(*T) ([]byte, error)) error {
	return batch.Run(ctx, max(1, w.jobs), slices.Values(cases), work, func(o caseOutcome[T]) error {
		if o.fault != nil {
			w.complain(fmt.Errorf("%s: %w", o.id, o.fault))
		}
		if o.value == nil {
			return nil
		}
		for _, remark := range o.remarks {
			w.remark(o.id + ": " + remark)
		}
		line, err := emit(o.value)
		if err == nil {
			_, err = w.stdout.Write(line)
		}
		return err
	})
}

// translated makes work on a case into work on its entry.
func translated[T any](w *benchmarkCommand, work func(context.Context, *deepplanning.Case) (*T, error)) func(context.Context, *deepplanning.Entry) caseOutcome[T] {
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

// either gives a value as JSON, or its text for people.
func (w *benchmarkCommand) either(value any, forPeople []byte) []byte {
	if w.json {
		return jsonLine(value)
	}
	return forPeople
}

func (a *app) importDeepPlanningCommand() *cobra.Command {
	w, runFolder := &benchmarkCommand{app: a}, ""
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
			return eachEntry(ctx, w, cases, line, func(line *[]byte) ([]byte, error) { return *line, nil })
		}),
	}
	w.registerReading(command)
	command.Flags().StringVar(&runFolder, "answers", "", "write the answers of the run in this `FOLDER`, and not the tasks")
	return command
}

func (a *app) deepPlanningCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "deepplanning COMMAND",
		Short:   "Score a DeepPlanning run, write solutions in its layouts, or audit its answers",
		Example: "  planoracle deepplanning score travelplanning travelplanning/results/model_en",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("COMMAND is missing; use score, write or audit")
			}
			return fmt.Errorf("there is no command %q; use score, write or audit", args[0])
		},
	}
	add := func(name, short, example string, work func(*benchmarkCommand, context.Context, []string) error, args ...string) {
		w := &benchmarkCommand{app: a}
		sub := &cobra.Command{Use: fmt.Sprint(name, " [flags] ", strings.Join(args, " ")), Short: short, Example: "  planoracle deepplanning " + name + " " + example, Args: takes(args...)}
		sub.RunE = action(func(ctx context.Context, args []string) error { return work(w, ctx, args) })
		w.register(sub)
		w.registerReading(sub)
		command.AddCommand(sub)
	}
	add("score", "Give a run's official scores and our verdicts, and say where they differ", "travelplanning travelplanning/results/model_en", (*benchmarkCommand).score, "FOLDER", "RUN")
	add("write", "Solve the cases, and write the plans as a run", "shoppingplanning solved", (*benchmarkCommand).write, "FOLDER", "OUT")
	add("audit", "Say whether each stored answer is feasible, optimal and the only one", "shoppingplanning/database_level1", (*benchmarkCommand).audit, "FOLDER")
	return command
}

func (w *benchmarkCommand) score(ctx context.Context, args []string) error {
	cases, run, err := w.find(args[0], args[1])
	if err != nil {
		return err
	}
	both := translated(w, func(ctx context.Context, c *deepplanning.Case) (*deepplanning.Score, error) {
		return c.Score(ctx, run, w.options)
	})
	score := func(ctx context.Context, e *deepplanning.Entry) caseOutcome[deepplanning.Score] {
		o := both(ctx, e)
		if o.fault != nil { // the official averages must not depend on our reading
			o.value, _ = e.ScoreOfficially(run)
		}
		return o
	}
	var scores []*deepplanning.Score
	err = eachEntry(ctx, w, cases, score, func(s *deepplanning.Score) ([]byte, error) {
		scores = append(scores, s)
		if s.Right != nil && !*s.Right {
			w.note(gradeFailed)
		} else if s.Grade != nil && s.Grade.Verdict == model.Undecided {
			w.note(leftOpen)
		}
		if s.LogFault != "" {
			w.remark(s.Task + ": its log is not counted: " + s.LogFault)
		}
		return w.either(s, text.Score(s)), nil
	})
	if lost := len(cases) - len(scores); lost > 0 && err == nil && ctx.Err() == nil {
		w.remark(fmt.Sprintf("%d cases have no official score either, so the averages are not the benchmark's", lost))
	}
	for _, summary := range deepplanning.Summarize(scores) {
		if err == nil && ctx.Err() == nil { // a summary of some cases would look like the run's
			_, err = w.stdout.Write(w.either(struct {
				Summary *deepplanning.Summary `json:"summary"`
			}{summary}, text.Summary(summary, scores)))
		}
	}
	return err
}

func (w *benchmarkCommand) write(ctx context.Context, args []string) error {
	if entries, _ := os.ReadDir(args[1]); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder, so that no run is overwritten", args[1])
	}
	cases, _, err := w.find(args[0], "")
	if err != nil {
		return err
	}
	solve := translated(w, func(ctx context.Context, c *deepplanning.Case) (*deepplanning.Solution, error) {
		return c.Solve(ctx, w.options)
	})
	return eachEntry(ctx, w, cases, solve, func(s *deepplanning.Solution) ([]byte, error) {
		if s.Status == model.Bounded || s.Status == model.Unknown {
			w.note(leftOpen)
		}
		for _, file := range s.Files {
			if err := save(filepath.Join(args[1], file.Path), file.Text); err != nil {
				return nil, err
			}
		}
		return w.either(s, text.Solution(s)), nil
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

func (w *benchmarkCommand) audit(ctx context.Context, args []string) error {
	cases, _, err := w.find(args[0], "")
	if err != nil {
		return err
	}
	audit := translated(w, func(ctx context.Context, c *deepplanning.Case) (*deepplanning.Audit, error) {
		return c.Audit(ctx, w.options)
	})
	return eachEntry(ctx, w, cases, audit, func(a *deepplanning.Audit) ([]byte, error) {
		switch a.Finding {
		case deepplanning.Infeasible, deepplanning.Beaten:
			w.note(gradeFailed)
		case deepplanning.Undecided:
			w.note(leftOpen)
		default:
		}
		return w.either(a, text.Audit(a)), nil
	})
}
