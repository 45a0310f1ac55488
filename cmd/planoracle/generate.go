package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/batch"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/whole"
	"github.com/planoracle/planoracle/oracle/generate"
	"github.com/planoracle/planoracle/solver"
)

// generating is a run of generate.
type generating struct {
	generate.Recipe
	shard, truthPath, profilePath string
	printProfile                  bool
	jobs                          int
	stream                        *generate.Stream
}

func (a *app) generateCommand() *cobra.Command {
	var g generating
	var command *cobra.Command
	command = &cobra.Command{
		Use:   "generate --kind travel|shopping [flags]",
		Short: "Write fresh tasks, whose statuses are proved",
		Long: `Generate writes tasks as JSON Lines. The same flags give the same bytes, whatever --jobs is, and
the shards in order give the same as the whole.`,
		Example: "  planoracle generate --kind travel --count 200 --seed 7 --infeasible 0.2 --missing 0.1 --truth gold.jsonl > tasks.jsonl",
		Args:    takes(),
		RunE: action(func(ctx context.Context, _ []string) (err error) {
			if g.printProfile {
				return g.writeProfile(a)
			}
			if err := g.readProfile(ctx, a, command.Flags().Changed("level")); err != nil {
				return err
			}
			g.stream, err = generate.New(g.Recipe)
			if err != nil {
				return err
			}
			if g.truthPath == "" {
				return g.run(ctx, a, io.Discard)
			}
			signal.Ignore(syscall.SIGPIPE) // a closed pipe must not end the process while it has a draft
			file, err := whole.Prepare(g.truthPath)
			if err != nil {
				return err
			}
			written := file.Write(func(truths io.Writer) error {
				err = g.run(ctx, a, truths)
				return err
			})
			return cmp.Or(err, written)
		}),
	}
	flags := command.Flags()
	flags.StringVar((*string)(&g.Kind), "kind", "", "travel or shopping")
	flags.StringVar((*string)(&g.Level), "level", string(generate.Medium), "starter, easy, medium, hard or, for travel, trip")
	flags.StringVar(&g.profilePath, "profile", "", "take sizes, rules, causes, and products or places from `FILE`")
	flags.BoolVar(&g.printProfile, "print-profile", false, "write the level's profile, to be edited, and no tasks")
	flags.IntVar(&g.Count, "count", 100, "how many tasks the whole stream has")
	flags.Uint64Var(&g.Seed, "seed", 1, "which stream")
	flags.Float64Var(&g.Infeasible, "infeasible", 0, "the `SHARE` that has no plan, such as 0.2")
	flags.Float64Var(&g.Missing, "missing", 0, "the `SHARE` that needs information")
	flags.BoolVar(&g.Twins, "twins", false, "make pairs that differ in one value, and in their right answers")
	flags.BoolVar(&g.Unique, "unique", false, "keep only optima that nothing ties")
	flags.BoolVar(&g.Nontrivial, "nontrivial", false, "keep only optima that a greedy plan misses")
	flags.StringVar(&g.shard, "shard", "1/1", "write part `I/N` of the stream, from 1/N to N/N")
	flags.StringVar(&g.truthPath, "truth", "", "write each task's result, its cause, and how a greedy plan does, to `FILE`")
	flags.IntVar(&g.jobs, "jobs", 0, "how many to work on at once (default: one for each core)")
	return command
}

func (g *generating) writeProfile(a *app) error {
	if g.profilePath != "" {
		return errors.New("--print-profile writes a built-in level, and takes no --profile")
	}
	profile, err := generate.ProfileText(g.Kind, g.Level)
	if err != nil {
		return err
	}
	_, err = io.WriteString(a.stdout, profile)
	return err
}

func (g *generating) readProfile(ctx context.Context, a *app, levelIsGiven bool) error {
	if g.profilePath == "" {
		return nil
	}
	e, err := a.only(ctx, g.profilePath, "profile")
	if err != nil {
		return err
	}
	if !levelIsGiven {
		g.Level = ""
	}
	g.Profile, err = generate.ReadProfile(e.record, g.Kind, g.Level)
	return err
}

// made is a task's lines.
type made struct {
	task, truth []byte
	err         error
}

func (g *generating) run(ctx context.Context, a *app, truths io.Writer) error {
	part, parts, _ := strings.Cut(g.shard, "/")
	i, _ := strconv.ParseInt(part, 10, 32) // what is no number fails as 0
	n, _ := strconv.ParseInt(parts, 10, 32)
	if i < 1 || i > n {
		return fmt.Errorf("--shard is I/N with I from 1 to N, such as 2/8; not %q", g.shard)
	}
	if g.jobs < 0 || g.jobs > mostJobs {
		return errJobs
	}
	indexes := func(yield func(int) bool) {
		for index := int64(g.Count) * (i - 1) / n; index < int64(g.Count)*i/n; index++ {
			if !yield(int(index)) {
				return
			}
		}
	}
	jobs := cmp.Or(g.jobs, runtime.GOMAXPROCS(0))
	tuneCollector(jobs * solver.DefaultMemory)
	p := startProgress(a.stderr)
	defer p.stop()
	err := batch.Run(ctx, jobs, indexes, g.make, func(m made) (err error) {
		if m.err != nil {
			return m.err
		}
		p.count("made", func(bool) { _, err = a.stdout.Write(m.task) })
		if err == nil {
			_, err = truths.Write(m.truth)
		}
		return err
	})
	if errors.Is(err, context.Canceled) { // the truth still matches the tasks that were written
		return nil
	}
	return err
}

func (g *generating) make(ctx context.Context, index int) made {
	if g.truthPath == "" {
		task, err := g.stream.Task(ctx, index)
		return made{task: jsonLine(task), err: err}
	}
	task, truth, err := g.stream.TaskAndTruth(ctx, index)
	return made{task: jsonLine(task), truth: jsonLine(truth), err: err}
}
