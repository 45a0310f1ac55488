package main

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// solving is a run of solve.
type solving struct {
	settings
	html  htmlFlag
	path  string
	only  string
	relax []string
}

func (a *app) solveCommand() *cobra.Command {
	var s solving
	command := &cobra.Command{
		Use:   "solve [flags] TASKS",
		Short: "Find each task's proved optimum, or what to ask if it has no plan",
		Long: `Solve writes one result for each task, in order. TASKS is JSON, YAML or JSON Lines, and - is
standard input. A bad task is reported in its place, and the rest still run.`,
		Example: `  planoracle solve testdata/examples/sightseeing.yaml
  planoracle solve --relax budget.max=40 testdata/examples/sightseeing.yaml
  planoracle solve --json --time-limit 2s tasks.jsonl > results.jsonl`,
		Args: takes("TASKS"),
		RunE: action(func(ctx context.Context, args []string) error { return s.run(ctx, a, args[0]) }),
	}
	s.register(command)
	s.registerStrict(command)
	s.html.register(command)
	flags := command.Flags()
	flags.BoolVar(&s.options.NoExplain, "no-explain", false, "leave out conflicts and repairs")
	flags.IntVar(&s.options.AllOptima, "all-optima", 0, "list up to `N` optimal plans; those that differ only in their waiting count as one")
	flags.StringArrayVar(&s.relax, "relax", nil, "drop a condition, or move it to a value, before solving: `ID[=VALUE]`; may be repeated")
	flags.StringVar(&s.only, "task", "", "solve only the task with this `ID`")
	return command
}

func (s *solving) run(ctx context.Context, a *app, path string) error {
	if s.options.AllOptima < 0 {
		return errors.New("--all-optima cannot be negative")
	}
	s.path = path
	tasks, err := a.open(path)
	if err != nil {
		return err
	}
	defer tasks.close()
	if err := s.html.begin(tasks); err != nil {
		return err
	}
	if err := a.stream(ctx, &s.settings, s.chosen(tasks), s.solve); err != nil {
		return err
	}
	if s.html.page == nil {
		return nil
	}
	return s.html.page.Save(s.html.page.Statuses(ctx.Err() != nil))
}

// chosen applies --task.
func (s *solving) chosen(tasks input) iter.Seq[entry] {
	if s.only == "" {
		return tasks.entries("task")
	}
	return func(yield func(entry) bool) {
		found := false
		for e := range tasks.entries("task") {
			if e.err == nil && e.record.TaskID() != s.only {
				continue
			}
			found = true
			if !yield(e) {
				return
			}
		}
		if !found {
			yield(entry{err: fmt.Errorf("%s: there is no task %q in it", tasks.name, s.only)})
		}
	}
}

func (s *solving) result(ctx context.Context, e entry) (*model.Task, *model.Result, error) {
	task, err := e.decoded()
	if err != nil {
		return nil, nil, err
	}
	if s.strict && task.Validate() == nil { // before the search, which would be wasted
		if _, err := s.findWarnings(e, task); err != nil {
			return nil, nil, err
		}
	}
	options := s.options
	if s.relax != nil && task.Validate() == nil {
		options.Relax = changes(task, s.relax)
	}
	result, err := oracle.Solve(ctx, task, options)
	return task, result, e.record.Locate(err)
}

// isLeftOpen reports whether a limit came before all that was asked for was known.
func (s *solving) isLeftOpen(result *model.Result) bool {
	cutShort := func(complete *bool) bool { return complete != nil && !*complete }
	unproved := result.Status == model.Bounded || result.Status == model.Unknown
	lacksOptima := cutShort(result.OptimaComplete) && len(result.Optima) < s.options.AllOptima
	return unproved || lacksOptima || cutShort(result.ExplanationComplete)
}

func (s *solving) solve(ctx context.Context, e entry) outcome {
	task, result, err := s.result(ctx, e)
	if err != nil {
		o := s.failure(e, err)
		o.record = func() { s.html.page.AddError(e.record.TaskID(), err) }
		return o
	}
	o := outcome{label: string(result.Status)}
	if s.html.page != nil {
		o.record = func() { s.html.page.AddResult(task, result) }
	}
	if s.isLeftOpen(result) {
		o.severity = leftOpen
	}
	if s.json {
		o.text = jsonLine(result)
	} else {
		o.text = text.Result(task, result, func(repair model.Repair) string { return repairCommand(s.path, e.alone, result, repair) })
		o.text = append(o.text, text.Warnings(e.locate(result.Warnings))...)
	}
	return o
}
