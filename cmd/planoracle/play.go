package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/model"
)

// longestTurn is in bytes.
const longestTurn = 64 << 20

// gradeLine ends an episode.
type gradeLine struct {
	Grade *model.Grade `json:"grade"`
}

func (a *app) playCommand() *cobra.Command {
	var f episodeFlags
	command := &cobra.Command{
		Use:   "play [flags] TASKS",
		Short: "Let an agent search, ask and submit, over JSON Lines",
		Long: `Play writes {"request", "tools"}, and then reads a turn from each line of standard input:
{"tool", "arguments"}, or a list of those. It writes a line {"result"} or {"error"} for each
call, and {"grade"} for submit. If the input ends before that, the grade is a failure.`,
		Example: "  planoracle play testdata/examples/study.yaml < testdata/examples/study-calls.jsonl\n" +
			"  planoracle play --task t7 --max-calls 30 --log episodes.jsonl tasks.jsonl",
		Args: takes("TASKS"),
		RunE: action(func(ctx context.Context, args []string) error {
			s, err := a.beginSitting(ctx, &f, args[0])
			if err != nil {
				return err
			}
			return errors.Join(a.play(ctx, s), s.close())
		}),
	}
	f.register(command)
	return command
}

func (a *app) play(ctx context.Context, s *sitting) error {
	if _, err := a.stdout.Write(jsonLine(s.opening)); err != nil {
		return err
	}
	in := input{Reader: a.stdin, close: func() {}}.until(ctx)
	defer in.close()
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, longestTurn)
	for !s.IsOver() && lines.Scan() {
		turn := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(turn) == 0 {
			continue
		}
		for _, reply := range s.Play(turn) {
			if _, err := a.stdout.Write(jsonLine(reply)); err != nil {
				return err
			}
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("stdin: after turn %d: %w", len(s.log.Turns), err)
	}
	grade, err := s.Grade(ctx)
	if err != nil {
		return err
	}
	a.note(severityOf(grade.Verdict))
	_, err = a.stdout.Write(jsonLine(gradeLine{grade}))
	return err
}
