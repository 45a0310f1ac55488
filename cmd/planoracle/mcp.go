package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/mcpserver"
)

func (a *app) mcpCommand() *cobra.Command {
	var f episodeFlags
	command := &cobra.Command{
		Use:   "mcp [flags] [TASKS]",
		Short: "Serve an episode, or check, solve and grade, over the Model Context Protocol",
		Long: `Mcp speaks to one client, over standard input and output.

With a task it serves one episode, as play does. Name the task as --task FILE, or as
--task ID TASKS. Without one, it offers the tools check, solve and grade.`,
		Example: "  planoracle mcp\n  planoracle mcp --task testdata/examples/study.yaml\n  planoracle mcp --task t7 --log episodes.jsonl tasks.jsonl",
		Args:    cobra.MaximumNArgs(1),
		RunE:    action(func(ctx context.Context, args []string) error { return a.serveMCP(ctx, &f, args) }),
	}
	f.register(command)
	command.Flags().Lookup("task").Usage = "the `FILE` of an episode's task or, beside TASKS, its id"
	return command
}

func (a *app) serveMCP(ctx context.Context, f *episodeFlags, args []string) error {
	a.endsBySignal = true
	client := mcpserver.Connection{In: a.stdin, Out: a.stdout, Version: version()}
	if len(args) == 0 && f.log.Task == "" {
		if f.logPath != "" || f.log.ID != "" || f.log.MaxCalls != 0 || f.strict {
			return errors.New("--log, --id, --max-calls and --strict are for an episode; give it a task, with --task")
		}
		return client.ServePlanner(ctx, mcpserver.Planner{Options: f.options, Checking: beforeSearch})
	}
	if len(args) == 0 {
		args = []string{f.log.Task}
		f.log.Task = ""
	}
	s, err := a.beginSitting(ctx, f, args[0])
	if err != nil {
		return err
	}
	return errors.Join(client.ServeEpisode(ctx, s.opening, s), s.close())
}
