package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/report"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/adherence"
)

// measuring is a run of adherence. Its index is nil without --task.
type measuring struct {
	grading     grading
	rules       adherence.Rules
	substitutes []string
	tasks       string
	// trace is the name of its file.
	trace string
}

func (a *app) adherenceCommand() *cobra.Command {
	m := measuring{rules: adherence.DefaultRules()}
	command := &cobra.Command{
		Use:   "adherence [flags] PLAN TRACE",
		Short: "Measure how closely a run kept to its plan",
		Long: `Adherence holds TRACE, the JSON Lines of what was done, against PLAN, an answer or a result. It
names and classes each deviation, and exits 1 if coverage is too low or too many actions are
unauthorised. In a batch, a line names its plan by "task" and "run".`,
		Example: `  planoracle adherence testdata/examples/replan/trip-result.json testdata/examples/replan/trip-trace.jsonl
  planoracle adherence --task tasks.jsonl --html report.html plans.jsonl traces.jsonl`,
		Args: takes("PLAN", "TRACE"),
		RunE: action(func(ctx context.Context, args []string) error { return m.run(ctx, a, args) }),
	}
	m.grading.register(command)
	m.grading.registerStrict(command)
	m.grading.html.register(command)
	flags := command.Flags()
	flags.StringVar(&m.tasks, "task", "", "also grade what was really done, against the tasks in `FILE`")
	flags.Var(exactFlag{&m.rules.Allowance}, "allowance", "tolerate a start or an end that is off by so many `MINUTES`")
	flags.StringArrayVar(&m.substitutes, "substitute", nil, "tolerate one name in place of another: `PLANNED=OTHER`; may be repeated")
	flags.IntVar(&m.rules.Freeze, "freeze", 0, "a replan must keep the steps carried out, and the next `K`")
	flags.IntVar(&m.rules.MaxReplans, "max-replans", m.rules.MaxReplans, "any replan after the first `N` is unauthorised")
	flags.Var(exactFlag{&m.rules.MinCoverage}, "min-coverage", "fail a run that carries out less than this `SHARE` of its plan")
	flags.Var(exactFlag{&m.rules.MaxUnauthorised}, "max-unauthorised", "fail a run with more than this `SHARE` of unauthorised actions")
	return command
}

// exactFlag reads one of the model's exact numbers, where a float would round.
type exactFlag struct {
	value interface {
		fmt.Stringer
		UnmarshalJSON([]byte) error
	}
}

func (f exactFlag) String() string { return f.value.String() }
func (f exactFlag) Type() string   { return "number" }

func (f exactFlag) Set(written string) error {
	if written == "" {
		return errors.New("expected a number")
	}
	return f.value.UnmarshalJSON([]byte(written))
}

func (m *measuring) settleRules() error {
	m.rules.Substitutes = map[string][]string{}
	for _, pair := range m.substitutes {
		planned, other, _ := strings.Cut(pair, "=")
		if planned == "" || other == "" {
			return fmt.Errorf("--substitute: expected PLANNED=OTHER, found %q", pair)
		}
		m.rules.Substitutes[planned] = append(m.rules.Substitutes[planned], other)
	}
	return m.rules.Validate()
}

func (m *measuring) run(ctx context.Context, a *app, paths []string) error {
	if err := m.settleRules(); err != nil {
		return err
	}
	if m.tasks != "" {
		paths = append(paths, m.tasks)
	}
	var inputs []input
	for i, path := range paths {
		if path == "-" && slices.Contains(paths[:i], path) {
			return errors.New("only one of PLAN, TRACE and --task can be standard input")
		}
		in, err := a.open(path)
		if err != nil {
			return err
		}
		defer in.close()
		inputs = append(inputs, in)
	}
	if err := m.grading.begin(inputs...); err != nil {
		return err
	}
	runs, err := readRuns(ctx, inputs[0], inputs[1])
	if err != nil {
		return err
	}
	m.trace = inputs[1].name
	m.grading.tally = report.NewTally(nil)
	if m.tasks != "" {
		m.grading.index, err = a.readTaskIndex(ctx, &m.grading.settings, inputs[2])
		if err != nil {
			return err
		}
		m.grading.tally = report.NewTally(m.grading.index.tasks())
	}
	alone := len(runs) == 1
	_, _, err = emit(ctx, a, &m.grading.settings, slices.Values(runs), func(ctx context.Context, t *traced) outcome { return m.outcome(ctx, t, alone) })
	if err != nil {
		return err
	}
	m.grading.json = m.grading.json || alone // a lone run says all that a summary would
	return m.grading.sumUp(a.stdout, ctx.Err() != nil)
}

func (m *measuring) outcome(ctx context.Context, t *traced, alone bool) outcome {
	run, err := m.measure(ctx, t)
	if err != nil {
		o := m.grading.failure(t.plan.entry, err)
		if alone {
			o.err = err
		}
		o.record = func() {
			m.grading.tally.AddError()
			m.grading.html.page.AddError(t.task, err)
		}
		return o
	}
	o := outcome{label: text.Standing(run.Adherence), record: func() { m.grading.tally.AddRun(run); m.grading.html.page.AddRun(run) }}
	if !run.Passed {
		o.severity = gradeFailed
	} else if run.Grade != nil && run.Grade.Verdict == model.Undecided {
		o.severity = leftOpen
	}
	if m.grading.json {
		o.text = jsonLine(run.Adherence)
	} else {
		o.text = text.Adherence(run.Adherence)
	}
	return o
}

func (m *measuring) measure(ctx context.Context, t *traced) (run report.Run, err error) {
	if t.fault != nil {
		return run, t.fault
	}
	answer := &model.Answer{Task: t.task, ID: t.name, Plan: t.plan.answer.Plan}
	run.Adherence, err = adherence.Measure(ctx, answer, t.events, m.rules)
	if err != nil {
		if fault, ok := errors.AsType[*model.Error](err); ok && fault.Line > 0 {
			fault.File = m.trace
			return run, fault
		}
		return run, t.plan.record.Locate(err)
	}
	run.Plan = answer.Plan
	run.Events = t.events
	run.Kind = answer.Plan.Kind()
	run.Graded.Line = t.plan.record.Line()
	if m.grading.index == nil {
		return run, nil
	}
	loaded, err := m.grading.index.find(t.plan.entry, answer)
	if err != nil {
		return run, err
	}
	if loaded == nil {
		return run, t.plan.record.Locate(&model.Error{Cause: `the plan does not name its "task"`})
	}
	answer.Plan = run.Done
	run.Task = loaded.id
	run.Kind = loaded.task.Kind
	run.Grade, err = adherence.Grade(ctx, loaded.task, loaded.grader, run.Adherence)
	if err != nil {
		return run, loaded.record.Locate(err)
	}
	run.Graded.Answer = answer
	run.Graded.Grade = run.Grade
	err = m.grading.complete(ctx, loaded, &run.Graded)
	return run, err
}
