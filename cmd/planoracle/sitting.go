package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/episode"
)

// episodeFlags choose a task, and say how its episode is played and kept.
type episodeFlags struct {
	settings
	log     episode.Log
	logPath string
}

func (f *episodeFlags) register(command *cobra.Command) {
	f.jobs = 1
	flags := command.Flags()
	flags.StringVar(&f.log.Task, "task", "", "the `ID` of the task, where the file has several")
	flags.StringVar(&f.log.ID, "id", "", "a `NAME` for the episode, in its grade and its log")
	flags.IntVar(&f.log.MaxCalls, "max-calls", 0, "the most calls that the agent may make (default: the task's max_calls, or any number)")
	flags.StringVar(&f.logPath, "log", "", "add the episode to this `FILE`, as a line that grade reads")
	f.registerLimits(command)
	f.registerStrict(command)
}

// sitting is one episode of a command, and its log.
type sitting struct {
	*episode.Episode
	opening episode.Opening
	log     episode.Log
	// logFile is nil where none is kept.
	logFile io.WriteCloser
}

// beginSitting opens the log first, so that no episode is played in vain. It must be followed by close.
func (a *app) beginSitting(ctx context.Context, f *episodeFlags, path string) (*sitting, error) {
	if f.log.MaxCalls < 0 {
		return nil, errors.New("--max-calls cannot be negative")
	}
	e, task, err := a.chosenTask(ctx, f, path)
	if err != nil {
		return nil, err
	}
	env, err := episode.NewEnvironment(task, f.options)
	if err != nil {
		return nil, e.record.Locate(err)
	}
	s := &sitting{Episode: env.Begin(f.log.MaxCalls), log: f.log}
	s.log.Task = task.ID
	s.opening, err = s.Opening()
	if err != nil || f.logPath == "" {
		return s, err
	}
	if isSameFile(f.logPath, path) {
		return nil, fmt.Errorf("--log: %s is the file of the tasks", f.logPath)
	}
	s.logFile, err = os.OpenFile(f.logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, fmt.Errorf("--log: %w", err)
	}
	return s, nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// chosenTask is the first with the id of --task, or else the file's only one.
func (a *app) chosenTask(ctx context.Context, f *episodeFlags, path string) (entry, *model.Task, error) {
	if path == "-" {
		return entry{}, nil, errors.New("TASKS cannot be standard input, on which the agent's calls come")
	}
	in, err := a.open(path)
	if err != nil {
		return entry{}, nil, err
	}
	in = in.until(ctx)
	defer in.close()
	var found []entry
	for e := range in.entries("task") {
		if e.err != nil {
			return e, nil, e.err
		}
		if f.log.Task == "" || e.record.TaskID() == f.log.Task {
			found = append(found, e)
		}
		if len(found) > 1 {
			break
		}
	}
	switch {
	case len(found) == 0:
		return entry{}, nil, fmt.Errorf("%s: there is no task %q in it", path, f.log.Task)
	case len(found) > 1 && f.log.Task == "":
		return entry{}, nil, fmt.Errorf("%s has several tasks; name one, as in: --task ID %[1]s", path)
	case len(found) > 1:
		return entry{}, nil, found[1].record.Locate(repeatedID(f.log.Task, found[0]))
	}
	task, err := found[0].record.Task()
	if err != nil {
		return found[0], nil, err
	}
	warnings, err := f.findWarnings(found[0], task)
	a.warn(warnings)
	return found[0], task, err
}

// Play also keeps the turn.
func (s *sitting) Play(turn []byte) []episode.Reply {
	s.log.Add(turn)
	return s.Episode.Play(turn)
}

// Grade ends the episode.
func (s *sitting) Grade(ctx context.Context) (*model.Grade, error) {
	outcome, err := s.End(ctx)
	if err != nil {
		return nil, err
	}
	if s.log.ID != "" {
		outcome.Grade.Answer = new(s.log.ID)
	}
	return outcome.Grade, nil
}

// close writes the log as one piece, so that several processes can share a file.
func (s *sitting) close() error {
	if s.logFile == nil {
		return nil
	}
	_, err := s.logFile.Write(jsonLine(s.log))
	return errors.Join(err, s.logFile.Close())
}
