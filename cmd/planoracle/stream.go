package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/batch"
	"github.com/planoracle/planoracle/oracle"
)

// settings are the flags that solve, grade and compare share.
type settings struct {
	options         oracle.Options
	json, strict    bool
	jobs, megabytes int
}

const (
	mostJobs         = 4096
	bytesPerMegabyte = 1_000_000
)

var errJobs = fmt.Errorf("--jobs must be from 1 to %d, or 0 for one for each core", mostJobs)

func (s *settings) register(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&s.json, "json", false, "write one JSON object a line, in input order")
	flags.IntVar(&s.jobs, "jobs", 0, "how many to work on at once (default: one for each core)")
	s.registerLimits(command)
}

func (s *settings) registerLimits(command *cobra.Command) {
	flags := command.Flags()
	flags.DurationVar(&s.options.TimeLimit, "time-limit", 10*time.Second, "the most time for each task, such as 500ms or 2m; 0 for none")
	flags.Int64Var(&s.options.WorkLimit, "work-limit", 0, "the most search steps for each task; it cuts a search at the same place on every run")
	flags.IntVar(&s.megabytes, "memory-limit", 1000, "the most megabytes for each search, which then ends as at any limit")
	command.PreRunE = func(*cobra.Command, []string) error {
		const leastMegabytes, mostMegabytes = 50, 1_000_000
		switch {
		case s.jobs < 0 || s.jobs > mostJobs:
			return errJobs
		case s.options.TimeLimit < 0 || s.options.WorkLimit < 0:
			return errors.New("a limit cannot be negative")
		case s.megabytes < leastMegabytes || s.megabytes > mostMegabytes:
			return fmt.Errorf("--memory-limit must be from %d to %d megabytes", leastMegabytes, mostMegabytes)
		case s.jobs == 0:
			s.jobs = runtime.GOMAXPROCS(0)
		}
		s.options.MemoryLimit = s.megabytes * bytesPerMegabyte
		tuneCollector(s.jobs * s.options.MemoryLimit)
		return nil
	}
}

// outcome is what one record came to.
type outcome struct {
	// text is for standard output, and err, if there is none, for standard error.
	text     []byte
	err      error
	severity severity
	// warnings are for standard error too, and come before the text.
	warnings warningList
	// label counts it in the summary.
	label string
	// record, if not nil, is called in the inputs' order, and never beside another.
	record func()
}

// errorLine stands in a batch's output for a record that gave no result.
type errorLine struct {
	Line  int    `json:"line"`
	Error string `json:"error"`
}

func (s *settings) failure(e entry, err error) outcome {
	if s.json && e.err == nil {
		return outcome{text: jsonLine(errorLine{e.record.Line(), err.Error()}), severity: badInput, label: "bad"}
	}
	return outcome{err: err, severity: badInput, label: "bad"}
}

func jsonLine(v any) []byte {
	line, err := json.Marshal(v, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // our own types always marshal
	}
	return append(escapeControls(line), '\n')
}

// stream is emit, and then tells people how many outcomes had each label.
func (a *app) stream(ctx context.Context, s *settings, entries iter.Seq[entry], work func(context.Context, entry) outcome) error {
	counts, several, err := emit(ctx, a, s, entries, work)
	if several && !s.json && err == nil {
		_, err = fmt.Fprintf(a.stdout, "\n%s\n", counts)
	}
	return err
}

// emit works on every entry, and writes the outcomes in order, each whole.
func emit[In any](ctx context.Context, a *app, s *settings, entries iter.Seq[In], work func(context.Context, In) outcome) (counts string, several bool, err error) {
	p := startProgress(a.stderr)
	err = batch.Run(ctx, s.jobs, entries, work, func(o outcome) (err error) {
		a.note(o.severity)
		if o.record != nil {
			o.record()
		}
		p.count(o.label, func(first bool) {
			if o.err != nil {
				a.complain(o.err)
				return
			}
			a.warn(o.warnings)
			if !s.json && !first {
				o.text = append([]byte{'\n'}, o.text...)
			}
			_, err = a.stdout.Write(o.text)
		})
		return err
	})
	counts, several = p.stop()
	return counts, several, err
}
