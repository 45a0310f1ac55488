package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/batch"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

func (a *app) gradeCommand() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "grade [flags] TASKS ANSWERS",
		Short: "Judge each answer against its task's optimum",
		Long: `Grade writes one grade for each answer, in order. A task is solved once, however many answers
it has. Either file may be -, for standard input. An answer that cannot be read fails.`,
		Example: `  planoracle grade testdata/examples/cart.yaml testdata/examples/cart-answers.jsonl
  planoracle grade --json tasks.jsonl answers.jsonl > grades.jsonl`,
		Args: takes("TASKS", "ANSWERS"),
		RunE: action(func(ctx context.Context, args []string) error {
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of TASKS and ANSWERS can be standard input")
			}
			tasks, err := a.open(args[0])
			if err != nil {
				return err
			}
			defer tasks.close()
			answers, err := a.open(args[1])
			if err != nil {
				return err
			}
			defer answers.close()
			book := &taskBook{settings: &s, file: tasks.name, pages: map[string]*page{}}
			if err := batch.Run(ctx, s.jobs, tasks.entries("task"), book.read, func(p *page) error { return book.add(p, a.complain) }); err != nil {
				return err
			}
			return a.stream(ctx, &s, answers.entries("answer"), book.grade)
		}),
	}
	s.register(command)
	return command
}

// taskBook holds the tasks that answers may name.
type taskBook struct {
	*settings
	file  string
	pages map[string]*page
	// only is the task, where the file has just one.
	only  *page
	count int
}

// page is a task's grader, or why it has none.
type page struct {
	entry
	id     string
	grader *oracle.Grader
	fault  error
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
	p.id = task.ID
	if p.grader, err = oracle.NewGrader(task, b.Options); err != nil {
		p.fault = e.Locate(err)
	}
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

func (b *taskBook) grade(ctx context.Context, e entry) outcome {
	if e.err != nil {
		return b.failure(e, e.err)
	}
	grade, err := b.judge(ctx, e)
	if err != nil {
		return b.failure(e, err)
	}
	o := outcome{label: string(grade.Verdict)}
	o.standing = map[model.Verdict]standing{model.Fail: gradeFailed, model.Undecided: leftOpen}[grade.Verdict]
	if b.json {
		o.text = jsonLine(grade)
	} else {
		o.text = text.Grade(grade, e.Line())
	}
	return o
}

func (b *taskBook) judge(ctx context.Context, e entry) (*model.Grade, error) {
	answer := e.Answer()
	p := b.pages[answer.Task]
	if answer.Task == "" {
		p = b.only
	}
	switch {
	case p != nil && p.fault != nil:
		return nil, p.fault
	case p != nil:
		grade, err := p.grader.Grade(ctx, answer)
		return grade, p.Locate(err)
	case answer.Fault != nil || answer.Task == "":
		answer.Fault = cmp.Or(answer.Fault, errors.New(`the answer does not name its "task"`))
		return oracle.Unreadable(answer), nil //nolint:nilerr // an unreadable answer is no error
	}
	// The files may well not belong together, and a failed grade would hide that.
	return nil, e.Locate(&model.Error{Path: model.Path{"task"}, Cause: fmt.Sprintf("there is no task %q in %s", answer.Task, b.file)})
}
