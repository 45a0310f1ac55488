package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/batch"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// taskBook holds the tasks that answers may name.
type taskBook struct {
	*settings
	file  string
	pages map[string]*page
	// only is the task, where the file has just one.
	only  *page
	count int
}

// withBook opens TASKS and ANSWERS, and reads the tasks. Before that it shows the files to opened, if that is not nil.
func (a *app) withBook(ctx context.Context, s *settings, paths []string, opened func(...input) error, use func(*taskBook, input) error) error {
	if paths[0] == "-" && paths[1] == "-" {
		return errors.New("only one of TASKS and ANSWERS can be standard input")
	}
	tasks, err := a.open(paths[0])
	if err != nil {
		return err
	}
	defer tasks.close()
	answers, err := a.open(paths[1])
	if err != nil {
		return err
	}
	defer answers.close()
	if opened != nil {
		if err := opened(tasks, answers); err != nil {
			return err
		}
	}
	book, err := a.readBook(ctx, s, tasks)
	if err != nil {
		return err
	}
	return use(book, answers)
}

func (a *app) readBook(ctx context.Context, s *settings, tasks input) (*taskBook, error) {
	book := &taskBook{settings: s, file: tasks.name, pages: map[string]*page{}}
	return book, batch.Run(ctx, s.jobs, tasks.entries("task"), book.read, func(p *page) error {
		a.warn(p.warnings)
		return book.add(p, a.complain)
	})
}

// page is a task's grader, or why it has none.
type page struct {
	entry
	id     string
	task   *model.Task
	grader *oracle.Grader
	fault  error
	// warnings are for standard error.
	warnings slips
}

func (b *taskBook) read(_ context.Context, e entry) *page {
	p := &page{entry: e}
	if e.err != nil {
		return p
	}
	task, err := e.Task()
	if err != nil {
		p.id, p.fault = e.TaskID(), err
		return p
	}
	p.id, p.task = task.ID, task
	if p.grader, err = oracle.NewGrader(task, b.Options); err != nil {
		p.fault = e.Locate(err)
		return p
	}
	p.warnings, p.fault = b.vet(e, task)
	return p
}

func (b *taskBook) add(p *page, complain func(error)) error {
	if p.err != nil {
		return p.err
	}
	if first, taken := b.pages[p.id]; taken && p.fault == nil {
		p.fault = p.Locate(&model.Error{Path: model.Path{"id"}, Cause: fmt.Sprintf("%q is also the id of the task on line %d", p.id, first.Line())})
	}
	if p.fault != nil {
		complain(p.fault)
	}
	if b.pages[p.id], b.only, b.count = p, p, b.count+1; b.count > 1 {
		b.only = nil
	}
	return nil
}

// tasks lists those that can be answered, in the file's order.
func (b *taskBook) tasks() (tasks []*model.Task) {
	inOrder := func(p, q *page) int { return cmp.Or(p.Line()-q.Line(), cmp.Compare(p.id, q.id)) }
	for _, p := range slices.SortedFunc(maps.Values(b.pages), inOrder) {
		if p.fault == nil {
			tasks = append(tasks, p.task)
		}
	}
	return tasks
}

// pageOf is nil for an answer that belongs to no task.
func (b *taskBook) pageOf(answer *model.Answer) *page {
	if answer.Task == "" {
		return b.only
	}
	return b.pages[answer.Task]
}

func (b *taskBook) judge(ctx context.Context, e entry, answer *model.Answer) (*model.Grade, error) {
	if b.lacksTask(answer) && e.ReplyTask() == "" {
		// The name may be the model's own, and an error would take its answer out of the pass rate.
		answer.Fault = cmp.Or(answer.Fault, b.noSuchTask(e, answer))
	}
	p, err := b.find(e, answer)
	if p == nil {
		return oracle.Unreadable(answer), err
	}
	grade, err := p.grader.Grade(ctx, answer)
	return grade, p.Locate(err)
}

// find gives neither a page nor an error for an answer that fails as unreadable.
func (b *taskBook) find(e entry, answer *model.Answer) (*page, error) {
	p := b.pageOf(answer)
	switch {
	case p != nil && p.fault != nil:
		return nil, p.fault
	case p != nil:
		return p, nil
	case b.lacksTask(answer) && (answer.Fault == nil || e.ReplyTask() != ""):
		// The files may well not belong together, and a failed grade would hide that.
		return nil, b.noSuchTask(e, answer)
	}
	answer.Fault = cmp.Or(answer.Fault, errors.New(`the answer does not name its "task"`))
	return nil, nil
}

func (b *taskBook) lacksTask(answer *model.Answer) bool {
	return answer.Task != "" && b.pages[answer.Task] == nil
}

func (b *taskBook) noSuchTask(e entry, answer *model.Answer) error {
	return e.Locate(&model.Error{Path: model.Path{"task"}, Cause: fmt.Sprintf("there is no task %q in %s", answer.Task, b.file)})
}
