package main

import (
	"context"
	"iter"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

func (a *app) auditCommand() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "audit [flags] TASKS ANSWERS",
		Short: "Check a dataset's stored answers",
		Long: `Audit finds each stored answer right, tied, wrong, beaten, impossible (a plan for a task that has
none) or undecided, and then lists the tasks whose answer is missing. A tie is no failure.`,
		Example: "  planoracle audit tasks.jsonl gold.jsonl",
		Args:    takes("TASKS", "ANSWERS"),
		RunE: action(func(ctx context.Context, args []string) error {
			return a.withBook(ctx, &s, args, nil, func(book *taskBook, answers input) error {
				return a.stream(ctx, &s, book.withUnanswered(answers.entries("answer")), book.audit)
			})
		}),
	}
	s.register(command)
	s.registerStrict(command)
	return command
}

// withUnanswered follows the answers with the tasks that none of them names.
func (b *taskBook) withUnanswered(answers iter.Seq[entry]) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		answered := map[*page]bool{}
		for e := range answers {
			if answered[b.pageOf(e.Answer())] = true; !yield(e) {
				return
			}
		}
		for _, task := range b.tasks() {
			if p := b.pages[task.ID]; !answered[p] && !yield(entry{Record: p.Record, unanswered: true}) {
				return
			}
		}
	}
}

func (b *taskBook) audit(ctx context.Context, e entry) outcome {
	if e.err != nil {
		return b.failure(e, e.err)
	}
	audit, err := b.examine(ctx, e)
	if err != nil {
		return b.failure(e, err)
	}
	o := outcome{label: string(audit.Finding), standing: gradeFailed, text: text.Finding(audit)}
	switch audit.Finding {
	case model.FoundRight, model.FoundTied:
		o.standing = allWell
	case model.FoundUndecided:
		o.standing = leftOpen
	default:
	}
	if b.json {
		o.text = jsonLine(audit)
	}
	return o
}

func (b *taskBook) examine(ctx context.Context, e entry) (*model.Audit, error) {
	if e.unanswered {
		return b.pages[e.TaskID()].grader.Audit(ctx, nil)
	}
	answer := e.Answer()
	p, err := b.find(e, answer)
	if p != nil {
		audit, err := p.grader.Audit(ctx, answer)
		return audit, p.Locate(err)
	}
	grade := oracle.Unreadable(answer)
	return &model.Audit{Version: model.Version, Task: grade.Task, Answer: grade.Answer, Finding: model.FoundWrong, Detail: grade.Checks[0].Detail, Grade: grade}, err
}
