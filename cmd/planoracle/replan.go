package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// replanning is a run of replan.
type replanning struct {
	settings
	oracle.Progress
	now   string
	relax []string
}

func (a *app) replanCommand() *cobra.Command {
	r := replanning{Progress: oracle.Progress{MaxReplans: new(3)}}
	command := &cobra.Command{
		Use:   "replan [flags] TASK PLAN",
		Short: "Go on from a plan that has met the world",
		Long: `Replan keeps PLAN, an answer or a result, if it still holds under TASK and is within its tolerance.
Otherwise it solves the rest, changes as little as it can, and shows the diff.`,
		Example: "  planoracle replan --done 1 testdata/examples/replan/trip-late.yaml testdata/examples/replan/trip-result.json",
		Args:    takes("TASK", "PLAN"),
		RunE:    action(func(ctx context.Context, args []string) error { return r.run(ctx, a, args[0], args[1]) }),
	}
	r.registerLimits(command)
	r.registerStrict(command)
	flags := command.Flags()
	flags.BoolVar(&r.json, "json", false, "write the result as one line of JSON")
	flags.IntVar(&r.Done, "done", 0, "the first `N` steps or cart lines have happened")
	flags.IntVar(&r.Freeze, "freeze", 0, "also keep the next `K`")
	flags.StringVar(&r.now, "now", "", "nothing new starts before `TIME`, such as 10:40 or, on day 2, 10:40+1")
	flags.BoolVar(&r.LeastChange, "least-change", false, "put the least change before the task's objective")
	flags.IntVar(r.MaxReplans, "max-replans", 3, "refuse a plan that has been replanned `N` times")
	flags.BoolVar(&r.options.NoExplain, "no-explain", false, "leave out conflicts and repairs")
	flags.StringArrayVar(&r.relax, "relax", nil, "drop a condition, or move it to a value: `ID[=VALUE]`; may be repeated")
	return command
}

func (r *replanning) run(ctx context.Context, a *app, taskPath, planPath string) error {
	if taskPath == "-" && planPath == "-" {
		return errors.New("only one of TASK and PLAN can be standard input")
	}
	if r.now != "" {
		written := strconv.Quote(r.now)
		if _, err := strconv.ParseFloat(r.now, 64); err == nil && r.now[0] != '0' {
			written = r.now
		}
		if err := r.Now.UnmarshalJSON([]byte(written)); err != nil {
			return fmt.Errorf("--now: %w", err)
		}
	}
	_, task, err := a.vettedTask(ctx, &r.settings, taskPath)
	if err != nil {
		return err
	}
	e, err := a.only(ctx, planPath, "plan")
	if err != nil {
		return err
	}
	old, err := e.record.Result()
	if err != nil {
		return err
	}
	if old.Task != "" && old.Task != task.ID {
		a.remark(fmt.Sprintf("the plan was made for the task %q, and this is %q", old.Task, task.ID))
	}
	r.options.Relax = changes(task, r.relax)
	result, err := oracle.Replan(ctx, task, old, r.Progress, r.options)
	if err != nil {
		return e.record.Locate(err)
	}
	isOpen := result.Status == model.Unknown || result.Status == model.Bounded && !result.Diff.WithinTolerance
	if isOpen || result.ExplanationComplete != nil && !*result.ExplanationComplete {
		a.note(leftOpen)
	}
	out := jsonLine(result)
	if !r.json {
		out = text.Result(task, result, func(repair model.Repair) string { return "replan with " + quoted(relaxFlags(result, repair)) })
	}
	_, err = a.stdout.Write(out)
	return err
}
