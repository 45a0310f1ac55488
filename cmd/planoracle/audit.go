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
			return a.withTasksAndAnswers(ctx, &s, args, nil, func(index *taskIndex, answers input) error {
				return a.stream(ctx, &s, index.withUnanswered(answers.entries("answer")), index.audit)
			})
		}),
	}
	s.register(command)
	s.registerStrict(command)
	return command
}

// withUnanswered follows the answers with the tasks that none of them names.
func (index *taskIndex) withUnanswered(answers iter.Seq[entry]) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		answered := map[*loadedTask]bool{}
		for e := range answers {
			answered[index.taskOf(e.record.Answer())] = true
			if !yield(e) {
				return
			}
		}
		for _, task := range index.tasks() {
			if loaded := index.byID[task.ID]; !answered[loaded] && !yield(entry{record: loaded.record, unanswered: true}) {
				return
			}
		}
	}
}

func (index *taskIndex) audit(ctx context.Context, e entry) outcome {
	if e.err != nil {
		return index.failure(e, e.err)
	}
	audit, err := index.examine(ctx, e)
	if err != nil {
		return index.failure(e, err)
	}
	o := outcome{label: string(audit.Finding), severity: gradeFailed, text: text.Finding(audit)}
	switch audit.Finding {
	case model.FoundRight, model.FoundTied:
		o.severity = allWell
	case model.FoundUndecided:
		o.severity = leftOpen
	default:
	}
	if index.json {
		o.text = jsonLine(audit)
	}
	return o
}

func (index *taskIndex) examine(ctx context.Context, e entry) (*model.Audit, error) {
	if e.unanswered {
		return index.byID[e.record.TaskID()].grader.Audit(ctx, nil)
	}
	answer := e.record.Answer()
	loaded, err := index.find(e, answer)
	if loaded != nil {
		audit, err := loaded.grader.Audit(ctx, answer)
		return audit, loaded.record.Locate(err)
	}
	grade := oracle.Unreadable(answer)
	return &model.Audit{Version: model.Version, Task: grade.Task, Answer: grade.Answer, Finding: model.FoundWrong, Detail: grade.Checks[0].Detail, Grade: grade}, err
}
