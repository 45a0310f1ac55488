package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// checkLine is what check says of a valid task.
type checkLine struct {
	Task     string          `json:"task"`
	Warnings []model.Warning `json:"warnings,omitempty"`
}

func (a *app) checkCommand() *cobra.Command {
	s := settings{jobs: 1}
	command := &cobra.Command{
		Use:   "check [flags] TASKS",
		Short: "Validate each task and warn of its likely slips, without solving it",
		Long: `Check refuses what solve would refuse before its search, and warns of what is valid but probably
not meant, such as a test of a field that no product has. Warnings leave the exit status at 0,
unless --strict is given.`,
		Example: "  planoracle check testdata/examples/cart.yaml\n  planoracle check --strict --json tasks.jsonl",
		Args:    takes("TASKS"),
		RunE: action(func(ctx context.Context, args []string) error {
			tasks, err := a.open(args[0])
			if err != nil {
				return err
			}
			defer tasks.close()
			return a.stream(ctx, &s, tasks.entries("task"), s.check)
		}),
	}
	command.Flags().BoolVar(&s.json, "json", false, `write {"task", "warnings"} on one line for each task`)
	s.registerStrict(command)
	return command
}

// beforeSearch lets Solve go just far enough to refuse an unbounded objective, or sums that would overflow.
func beforeSearch(task *model.Task) oracle.Options {
	options := oracle.Options{WorkLimit: 1, NoExplain: true}
	if task.IsTrip() {
		// A trip's sums are known only once its network is built, which counts as work.
		const networkSteps = 10_000
		options.WorkLimit = networkSteps
	}
	return options
}

func (s *settings) check(ctx context.Context, e entry) outcome {
	task, err := e.decoded()
	if err != nil {
		return s.failure(e, err)
	}
	result, err := oracle.Solve(ctx, task, beforeSearch(task))
	if err != nil {
		return s.failure(e, e.record.Locate(err))
	}
	o := outcome{label: "ok"}
	if len(result.Warnings) > 0 {
		o.label = "with warnings"
		if s.strict {
			o.severity = badInput
		}
	}
	if s.json {
		o.text = jsonLine(checkLine{task.ID, result.Warnings})
	} else {
		o.text = text.Checked(task.ID, e.locate(result.Warnings))
	}
	return o
}
