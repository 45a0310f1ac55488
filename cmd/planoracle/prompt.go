package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/oracle/prompt"
)

// promptLine is a task as a model is to read it.
type promptLine struct {
	Task   string `json:"task"`
	Prompt string `json:"prompt"`
}

func (a *app) promptCommand() *cobra.Command {
	s := settings{jobs: 1}
	command := &cobra.Command{
		Use:     "prompt [flags] TASKS",
		Short:   "Write each task as text for a model",
		Long:    "Prompt writes every fact, every condition's id, the rules and the form of an answer. It solves nothing.",
		Example: "  planoracle prompt --json tasks.jsonl > prompts.jsonl",
		Args:    takes("TASKS"),
		RunE: action(func(ctx context.Context, args []string) error {
			tasks, err := a.open(args[0])
			if err != nil {
				return err
			}
			defer tasks.close()
			_, _, err = emit(ctx, a, &s, tasks.entries("task"), s.prompt)
			return err
		}),
	}
	command.Flags().BoolVar(&s.json, "json", false, `write {"task", "prompt"} on one line for each task`)
	s.registerStrict(command)
	return command
}

func (s *settings) prompt(_ context.Context, e entry) outcome {
	task, err := e.task()
	if err != nil {
		return s.failure(e, err)
	}
	warnings, err := s.findWarnings(e, task)
	if err != nil {
		return s.failure(e, err)
	}
	words, err := prompt.Text(task)
	if err != nil {
		return s.failure(e, e.record.Locate(err))
	}
	if s.json {
		return outcome{text: jsonLine(promptLine{task.ID, words}), warnings: warnings}
	}
	var safe []byte
	for line := range strings.Lines(words) {
		safe = append(safe, text.Safe(strings.TrimSuffix(line, "\n"))+"\n"...)
	}
	return outcome{text: safe, warnings: warnings}
}
