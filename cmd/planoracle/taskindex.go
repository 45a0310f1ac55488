package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/batch"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/episode"
)

// taskIndex holds the tasks that answers may name.
type taskIndex struct {
	*settings
	file string
	byID map[string]*loadedTask
	// only is the task, where the file has just one.
	only  *loadedTask
	count int
}

// withTasksAndAnswers is withTasks for one file of answers.
func (a *app) withTasksAndAnswers(ctx context.Context, s *settings, paths []string, opened func(...input) error, use func(*taskIndex, input) error) error {
	return a.withTasks(ctx, s, paths, opened, func(index *taskIndex, answers []input) error { return use(index, answers[0]) })
}

// withTasks opens the files, and reads the tasks from the first. Before that it shows the files to opened, if that is not nil.
func (a *app) withTasks(ctx context.Context, s *settings, paths []string, opened func(...input) error, use func(*taskIndex, []input) error) error {
	var inputs []input
	for i, path := range paths {
		if path == "-" && slices.Contains(paths[:i], path) {
			return errors.New("only one of the files can be standard input")
		}
		in, err := a.open(path)
		if err != nil {
			return err
		}
		defer in.close()
		inputs = append(inputs, in)
	}
	if opened != nil {
		if err := opened(inputs...); err != nil {
			return err
		}
	}
	index, err := a.readTaskIndex(ctx, s, inputs[0])
	if err != nil {
		return err
	}
	return use(index, inputs[1:])
}

func (a *app) readTaskIndex(ctx context.Context, s *settings, tasks input) (*taskIndex, error) {
	index := &taskIndex{settings: s, file: tasks.name, byID: map[string]*loadedTask{}}
	return index, batch.Run(ctx, s.jobs, tasks.entries("task"), index.read, func(loaded *loadedTask) error {
		a.warn(loaded.warnings)
		return index.add(loaded, a.complain)
	})
}

// loadedTask is a task's grader, or why it has none.
type loadedTask struct {
	entry
	id     string
	task   *model.Task
	grader *oracle.Grader
	// environment is made for the first log of an episode.
	environment func() (*episode.Environment, error)
	fault       error
	// warnings are for standard error.
	warnings warningList
}

func (index *taskIndex) read(_ context.Context, e entry) *loadedTask {
	loaded := &loadedTask{entry: e}
	if e.err != nil {
		return loaded
	}
	task, err := e.record.Task()
	if err != nil {
		loaded.id = e.record.TaskID()
		loaded.fault = err
		return loaded
	}
	loaded.id = task.ID
	loaded.task = task
	loaded.environment = sync.OnceValues(func() (*episode.Environment, error) { return episode.NewEnvironment(task, index.options) })
	loaded.grader, err = oracle.NewGrader(task, index.options)
	if err != nil {
		loaded.fault = e.record.Locate(err)
		return loaded
	}
	loaded.warnings, loaded.fault = index.findWarnings(e, task)
	return loaded
}

func (index *taskIndex) add(loaded *loadedTask, complain func(error)) error {
	if loaded.err != nil {
		return loaded.err
	}
	if first, taken := index.byID[loaded.id]; taken && loaded.fault == nil {
		loaded.fault = loaded.record.Locate(repeatedID(loaded.id, first.entry))
	}
	if loaded.fault != nil {
		complain(loaded.fault)
	}
	index.byID[loaded.id] = loaded
	index.only = loaded
	index.count++
	if index.count > 1 {
		index.only = nil
	}
	return nil
}

func repeatedID(id string, first entry) error {
	return &model.Error{Path: model.Path{"id"}, Cause: fmt.Sprintf("%q is also the id of the task on line %d", id, first.record.Line())}
}

// tasks lists those that can be answered, in the file's order.
func (index *taskIndex) tasks() (tasks []*model.Task) {
	inOrder := func(a, b *loadedTask) int {
		return cmp.Or(a.record.Line()-b.record.Line(), cmp.Compare(a.id, b.id))
	}
	for _, loaded := range slices.SortedFunc(maps.Values(index.byID), inOrder) {
		if loaded.fault == nil {
			tasks = append(tasks, loaded.task)
		}
	}
	return tasks
}

// taskOf is nil for an answer that belongs to no task.
func (index *taskIndex) taskOf(answer *model.Answer) *loadedTask {
	if answer.Task == "" {
		return index.only
	}
	return index.byID[answer.Task]
}

func (index *taskIndex) judge(ctx context.Context, e entry, answer *model.Answer) (*model.Grade, error) {
	if index.lacksTask(answer) && e.record.ReplyTask() == "" {
		// The name may be the model's own, and an error would take its answer out of the pass rate.
		answer.Fault = cmp.Or(answer.Fault, index.noSuchTask(e, answer))
	}
	loaded, err := index.find(e, answer)
	if loaded == nil {
		return oracle.Unreadable(answer), err
	}
	grade, err := loaded.grader.Grade(ctx, answer)
	return grade, loaded.record.Locate(err)
}

// find gives neither a task nor an error for an answer that fails as unreadable.
func (index *taskIndex) find(e entry, answer *model.Answer) (*loadedTask, error) {
	loaded := index.taskOf(answer)
	switch {
	case loaded != nil && loaded.fault != nil:
		return nil, loaded.fault
	case loaded != nil:
		return loaded, nil
	case index.lacksTask(answer) && (answer.Fault == nil || e.record.ReplyTask() != ""):
		// The files may well not belong together, and a failed grade would hide that.
		return nil, index.noSuchTask(e, answer)
	}
	answer.Fault = cmp.Or(answer.Fault, errors.New(`the answer does not name its "task"`))
	return nil, nil
}

func (index *taskIndex) lacksTask(answer *model.Answer) bool {
	return answer.Task != "" && index.byID[answer.Task] == nil
}

func (index *taskIndex) noSuchTask(e entry, answer *model.Answer) error {
	return e.record.Locate(&model.Error{Path: model.Path{"task"}, Cause: fmt.Sprintf("there is no task %q in %s", answer.Task, index.file)})
}
