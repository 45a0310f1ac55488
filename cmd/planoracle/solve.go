package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

func (a *app) solveCommand() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "solve [flags] TASKS",
		Short: "Find each task's proved optimum, or a proved bound",
		Long: `Solve writes one result for each task, in order. TASKS is JSON, YAML or JSON Lines, and - is
standard input. A bad task is reported in its place, and the rest still run.`,
		Example: `  planoracle solve testdata/examples/sightseeing.yaml
  planoracle solve --json --time-limit 2s tasks.jsonl > results.jsonl`,
		Args: takes("TASKS"),
		RunE: action(func(ctx context.Context, args []string) error {
			tasks, err := a.open(args[0])
			if err != nil {
				return err
			}
			defer tasks.close()
			return a.stream(ctx, &s, tasks.entries("task"), s.solve)
		}),
	}
	s.register(command)
	command.Flags().BoolVar(&s.NoExplain, "no-explain", false, "leave out conflicts and repairs")
	return command
}

func (s *settings) solve(ctx context.Context, e entry) outcome {
	if e.err != nil {
		return s.failure(e, e.err)
	}
	task, err := e.Task()
	if err != nil {
		return s.failure(e, err)
	}
	result, err := oracle.Solve(ctx, task, s.Options)
	if err != nil {
		return s.failure(e, e.Locate(err))
	}
	o := outcome{label: string(result.Status)}
	if result.Status == model.Bounded || result.Status == model.Unknown {
		o.standing = leftOpen
	}
	if s.json {
		o.text = jsonLine(result)
	} else {
		o.text = text.Result(task, result)
	}
	return o
}
