package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/planoracle/planoracle/model"
)

// input is a file that is open for reading.
type input struct {
	io.Reader
	name string
	// settled is set for a plain file, which can be read ahead without waiting for anyone.
	settled bool
	close   func()
}

// open takes "-" for standard input.
func (a *app) open(path string) (input, error) {
	if path == "-" {
		return input{a.stdin, "stdin", false, func() {}}, nil
	}
	file, err := os.Open(path)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return input{}, fmt.Errorf("%s: %w", path, failed.Err)
	}
	info, err := file.Stat()
	return input{file, path, err == nil && info.Mode().IsRegular(), func() { _ = file.Close() }}, err
}

// until makes reading fail once ctx ends, even where it waits for a pipe or a keyboard.
func (in input) until(ctx context.Context) input {
	from, closeFile := in.Reader, in.close
	out, feed := io.Pipe()
	go func() {
		_, err := io.Copy(feed, from)
		feed.CloseWithError(err)
	}()
	stop := context.AfterFunc(ctx, func() { feed.CloseWithError(errors.New("not read to its end")) })
	in.Reader = out
	in.close = func() {
		stop()
		_ = out.Close()
		closeFile()
	}
	return in
}

// entry is a record, or the failure to read on.
type entry struct {
	record model.Record
	err    error
	// alone is set if the record is known to be the file's only one.
	alone bool
	// unanswered marks a task that stands in the place of its missing answer.
	unanswered bool
}

func (e entry) task() (*model.Task, error) {
	if e.err != nil {
		return nil, e.err
	}
	return e.record.Task()
}

// decoded is the task before it is validated, for Solve, which does that itself.
func (e entry) decoded() (*model.Task, error) {
	if e.err != nil {
		return nil, e.err
	}
	task := new(model.Task)
	return task, e.record.Decode(task)
}

// only reads a file that must hold one record.
func (a *app) only(ctx context.Context, path, of string) (first entry, err error) {
	in, err := a.open(path)
	if err != nil {
		return first, err
	}
	in = in.until(ctx)
	defer in.close()
	count := 0
	for e := range in.entries(of) {
		count++
		if e.err == nil && count > 1 {
			return first, e.record.Locate(&model.Error{Cause: fmt.Sprintf("this is a second %s, and the command takes one", of)})
		}
		first = e
		if e.err != nil {
			break
		}
	}
	return first, first.err
}

func (a *app) onlyTask(ctx context.Context, path string) (entry, *model.Task, error) {
	e, err := a.only(ctx, path, "task")
	if err != nil {
		return e, nil, err
	}
	task, err := e.record.Task()
	return e, task, err
}

// vettedTask is onlyTask, and then reports the task's warnings or, under --strict, refuses it for them.
func (a *app) vettedTask(ctx context.Context, s *settings, path string) (entry, *model.Task, error) {
	e, task, err := a.onlyTask(ctx, path)
	if err != nil {
		return e, nil, err
	}
	warnings, err := s.findWarnings(e, task)
	a.warn(warnings)
	return e, task, err
}

// entries gives an error in place of nothing, as an empty file is most likely a step before that failed.
func (in input) entries(of string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		var first entry
		count := 0
		for record, err := range model.Records(in.name, in) {
			e := entry{record: record, err: err}
			count++
			if in.settled && count == 1 {
				first = e
			} else if in.settled && count == 2 && !yield(first) || !yield(e) {
				return
			}
		}
		first.alone = true
		if in.settled && count == 1 {
			yield(first)
		} else if count == 0 {
			yield(entry{err: fmt.Errorf("%s: there is no %s in it", in.name, of)})
		}
	}
}
