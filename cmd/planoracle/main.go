// Command planoracle solves travel and shopping tasks exactly, and grades answers against the optimum.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// severity is the worst that has happened in a run, the mildest first.
type severity int

const (
	allWell severity = iota
	leftOpen
	gradeFailed
	badInput
	interrupted
)

func (s severity) exitStatus() int {
	return [...]int{allWell: 0, leftOpen: 3, gradeFailed: 1, badInput: 2, interrupted: 130}[s]
}

// app is one run of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	severity       severity
	// endsBySignal is set by a command for which a signal is the proper end, and no interruption.
	endsBySignal bool
}

func (a *app) note(s severity) { a.severity = max(a.severity, s) }

// complain reports a bad call or bad input on standard error.
func (a *app) complain(err error) {
	a.note(badInput)
	faults, several := errors.AsType[warningList](err)
	if !several {
		faults = warningList{err}
	}
	for _, fault := range faults {
		a.remark(fault.Error())
	}
}

// remark writes to standard error. There is nowhere to report a failure of that.
func (a *app) remark(message string) {
	_, _ = fmt.Fprintln(a.stderr, "planoracle:", text.Safe(message))
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "planoracle",
		Short: "Solve travel and shopping tasks exactly, and grade answers against the optimum",
		Long: `planoracle solves travel itineraries and shopping orders to a proved optimum or a proved
bound, and grades answers against that.

Exit status, the first that applies: 130 interrupted, 2 a bad call or a bad task, 1 a grade
or a run failed, 3 a limit left something open, and otherwise 0.`,
		Example:            "  planoracle examples testdata/examples\n  planoracle solve testdata/examples/morning.yaml",
		Version:            version(),
		SilenceUsage:       true,
		SilenceErrors:      true,
		DisableSuggestions: true,
	}
	root.AddCommand(a.solveCommand(), a.checkCommand(), a.gradeCommand(), a.compareCommand(), a.generateCommand(), a.promptCommand(), a.auditCommand(), a.exportCommand(), a.replanCommand())
	root.AddCommand(a.serveCommand(), a.playCommand(), a.mcpCommand())
	root.AddCommand(a.adherenceCommand(), a.importCommand(), a.deepPlanningCommand(), a.travelPlannerCommand(), a.schemaCommand(), a.examplesCommand(), a.versionCommand())
	return root
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.root()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if command, err := root.ExecuteContextC(ctx); err != nil {
		if !command.SilenceUsage || command == root { // it failed before its work began
			err = fmt.Errorf("%w; see '%s --help'", err, command.CommandPath())
		}
		a.complain(err)
	}
	if ctx.Err() != nil && !a.endsBySignal {
		a.note(interrupted)
		a.remark("interrupted; what was finished has been written")
	}
	return a.severity.exitStatus()
}

// action adapts a command's work. An error from here on is not about how it was called.
func action(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		command.SilenceUsage = true
		return work(command.Context(), args)
	}
}

// takes requires exactly the named arguments.
func takes(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s is missing", names[len(args)])
		case len(args) > len(names):
			return fmt.Errorf("%q is one argument too many", args[len(names)])
		}
		return nil
	}
}
