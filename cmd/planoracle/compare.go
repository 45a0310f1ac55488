package main

import (
	"context"
	"iter"
	"sync"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/batch"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/report"
	"github.com/planoracle/planoracle/model"
)

// comparing is a run of compare.
type comparing struct {
	settings
	html htmlFlag
	// causes are each worked out for the first answer that needs it.
	causes map[*model.Task]func() (finding, error)
}

// answerFile is A or B. Each is graded as by grade, and they share the tasks' results.
type answerFile struct {
	input   input
	grading *grading
	side    *report.Side
}

// finding is the row by cause that a task belongs in.
type finding struct {
	cause model.Cause
	// isOpen is set where a limit left the cause undetermined.
	isOpen bool
}

// fileEntry is an entry of A or B.
type fileEntry struct {
	entry
	file *answerFile
}

// judged is what became of a fileEntry.
type judged struct {
	of      fileEntry
	graded  report.Graded
	finding finding
	err     error
}

func (a *app) compareCommand() *cobra.Command {
	var c comparing
	command := &cobra.Command{
		Use:   "compare [flags] TASKS ANSWERS_A ANSWERS_B",
		Short: "Compare two runs over the same tasks",
		Long: `Compare grades two files of answers as grade does, and gives B's pass rate less A's, with the 95%
interval of that paired difference: overall, by kind, by cause and by layer. It also lists the
tasks on which they differ. One of the files may be -, for standard input.

Answers that fail do not change the exit status.`,
		Example: `  planoracle compare tasks.jsonl before.jsonl after.jsonl
  planoracle compare --json --html report.html tasks.jsonl before.jsonl after.jsonl`,
		Args: takes("TASKS", "ANSWERS_A", "ANSWERS_B"),
		RunE: action(func(ctx context.Context, args []string) error {
			return a.withTasks(ctx, &c.settings, args, c.html.begin, func(index *taskIndex, answers []input) error {
				return c.run(ctx, a, index, c.newFile(index, answers[0]), c.newFile(index, answers[1]))
			})
		}),
	}
	c.register(command)
	c.registerStrict(command)
	c.html.register(command)
	flags := command.Flags()
	flags.Lookup("json").Usage = "write the comparison as one JSON object"
	flags.BoolVar(&c.options.NoExplain, "no-explain", false, "seek no conflicts, and so no causes of infeasible tasks")
	return command
}

func (c *comparing) newFile(index *taskIndex, answers input) *answerFile {
	tally := report.NewTally(index.tasks())
	return &answerFile{answers, &grading{html: c.html, index: index, tally: tally}, report.NewSide(answers.name, tally, c.html.page)}
}

func (c *comparing) run(ctx context.Context, a *app, index *taskIndex, fileA, fileB *answerFile) error {
	c.causes = map[*model.Task]func() (finding, error){}
	for _, task := range index.tasks() {
		c.causes[task] = sync.OnceValues(func() (finding, error) { return c.findCause(ctx, index.byID[task.ID]) })
	}
	p := startProgress(a.stderr)
	err := batch.Run(ctx, c.jobs, inStep(fileA, fileB), c.judgeAll, func(all []judged) error {
		for _, j := range all {
			if j.of.err != nil { // the rest of the file is lost, and would count as failed
				return j.of.err
			}
			p.count("", func(bool) { j.record(a) })
		}
		return nil
	})
	p.stop()
	if err != nil {
		return err
	}
	return c.write(a, report.Compare(fileA.side, fileB.side, ctx.Err() != nil))
}

// inStep gives the next entry of each file, until both end. So an interrupted run has reached the same tasks in both, if
// they are in one order, and no worker waits while another solves its task.
func inStep(first, second *answerFile) iter.Seq[[]fileEntry] {
	return func(yield func([]fileEntry) bool) {
		nextOfSecond, stop := iter.Pull(second.input.entries("answer"))
		defer stop()
		for e := range first.input.entries("answer") {
			step := []fileEntry{{e, first}}
			if other, more := nextOfSecond(); more {
				step = append(step, fileEntry{other, second})
			}
			if !yield(step) {
				return
			}
		}
		for e, more := nextOfSecond(); more; e, more = nextOfSecond() {
			if !yield([]fileEntry{{e, second}}) {
				return
			}
		}
	}
}

func (c *comparing) judgeAll(ctx context.Context, step []fileEntry) (all []judged) {
	for _, e := range step {
		j := judged{of: e}
		j.graded, j.err = e.file.grading.judge(ctx, e.entry)
		if j.err == nil && j.graded.Task != nil {
			j.finding, j.err = c.causeOf(j.graded)
		}
		all = append(all, j)
	}
	return all
}

func (c *comparing) causeOf(g report.Graded) (finding, error) {
	// An episode solves the task with a grader of its own. A plan from there spares a second search.
	if g.Changed == g.Task && g.Result.Plan != nil {
		return finding{cause: report.HasPlan}, nil
	}
	return c.causes[g.Task]()
}

func (c *comparing) findCause(ctx context.Context, loaded *loadedTask) (finding, error) {
	result, err := loaded.grader.Result(ctx)
	switch {
	case err != nil:
		return finding{}, loaded.record.Locate(err)
	case result.Plan != nil:
		return finding{cause: report.HasPlan}, nil
	case result.Status == model.Infeasible && c.options.NoExplain:
		return finding{cause: report.Undetermined}, nil
	}
	cause, err := loaded.grader.Cause(ctx)
	if cause == "" {
		return finding{cause: report.Undetermined, isOpen: true}, loaded.record.Locate(err)
	}
	return finding{cause: cause}, nil
}

func (j judged) record(a *app) {
	if j.err != nil {
		a.complain(j.err)
		j.of.file.grading.tally.AddError()
		return
	}
	if j.graded.Grade.Verdict == model.Undecided || j.finding.isOpen {
		a.note(leftOpen)
	}
	j.of.file.side.Add(j.graded, j.finding.cause)
}

func (c *comparing) write(a *app, comparison *report.Comparison) (err error) {
	if c.json {
		_, err = a.stdout.Write(jsonLine(comparison))
	} else {
		_, err = a.stdout.Write(comparison.Text())
	}
	if err != nil || c.html.page == nil {
		return err
	}
	return c.html.page.SaveComparison(comparison)
}
