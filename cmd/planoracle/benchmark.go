package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/batch"
	"github.com/planoracle/planoracle/model"
)

// benchmarkRun is a run of a command over a benchmark's cases.
type benchmarkRun struct {
	*app
	settings settings
}

// benchmarkGroup makes the command that holds a benchmark's score, write and audit.
func benchmarkGroup(name, short, example string) *cobra.Command {
	return &cobra.Command{
		Use:     name + " COMMAND",
		Short:   short,
		Example: "  " + strings.Join([]string{"planoracle", name, example}, " "),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("COMMAND is missing; use score, write or audit")
			}
			return fmt.Errorf("there is no command %q; use score, write or audit", args[0])
		},
	}
}

// caseOutcome is what became of one case. It may have both a fault and a value.
type caseOutcome[T any] struct {
	id      string
	remarks []string
	fault   error
	value   *T
}

// eachCase works on the cases side by side, and emits them in order. A bad one is reported, and the rest still run.
func eachCase[Case, T any](ctx context.Context, r *benchmarkRun, cases []Case, work func(context.Context, Case) caseOutcome[T], emit func(*T) ([]byte, error)) error {
	return batch.Run(ctx, max(1, r.settings.jobs), slices.Values(cases), work, func(o caseOutcome[T]) error {
		if o.fault != nil {
			r.complain(fmt.Errorf("%s: %w", o.id, o.fault))
		}
		if o.value == nil {
			return nil
		}
		for _, remark := range o.remarks {
			r.remark(o.id + ": " + remark)
		}
		line, err := emit(o.value)
		if err == nil {
			_, err = r.stdout.Write(line)
		}
		return err
	})
}

// either gives a value as JSON, or its text for people.
func (r *benchmarkRun) either(value any, forPeople []byte) []byte {
	if r.settings.json {
		return jsonLine(value)
	}
	return forPeople
}

// writeSummary writes the line {"summary": ...}, or its text.
func (r *benchmarkRun) writeSummary(summary any, forPeople []byte) error {
	_, err := r.stdout.Write(r.either(struct {
		Summary any `json:"summary"`
	}{summary}, forPeople))
	return err
}

// noteVerdict takes ours on an answer: whether it is right, if that is known, and its grade, if it has one.
func (r *benchmarkRun) noteVerdict(right *bool, grade *model.Grade) {
	if right != nil && !*right {
		r.note(gradeFailed)
	} else if grade != nil && grade.Verdict == model.Undecided {
		r.note(leftOpen)
	}
}

func (r *benchmarkRun) noteStatus(status model.Status) {
	if status == model.Bounded || status == model.Unknown {
		r.note(leftOpen)
	}
}

// noteUnscored says how many cases have no official score, unless the run was cut short.
func (r *benchmarkRun) noteUnscored(ctx context.Context, count int) {
	if count > 0 && ctx.Err() == nil {
		r.remark(fmt.Sprintf("%d cases have no official score either, so the averages are not the benchmark's", count))
	}
}
