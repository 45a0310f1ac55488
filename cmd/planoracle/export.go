package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/oracle/lp"
)

func (a *app) exportCommand() *cobra.Command {
	var s settings
	var format string
	var term int
	command := &cobra.Command{
		Use:   "export [flags] TASK",
		Short: "Write a task as an LP file, for another solver to confirm its optimum",
		Long: `Export writes an order, a day or a trip as an integer program, with its soft conditions. What that
cannot express, it refuses by name.`,
		Example: "  planoracle export --format lp testdata/examples/cart.yaml > cart.lp",
		Args:    takes("TASK"),
		RunE: action(func(ctx context.Context, args []string) error {
			if format != "lp" {
				return fmt.Errorf("the only --format is lp, not %q", format)
			}
			e, task, err := a.vettedTask(ctx, &s, args[0])
			if err != nil {
				return err
			}
			program, err := lp.Export(ctx, task, term, s.options)
			if err == nil {
				_, err = a.stdout.Write(program)
			}
			return e.record.Locate(err)
		}),
	}
	s.registerLimits(command)
	s.registerStrict(command)
	command.Flags().StringVar(&format, "format", "lp", "the file's format")
	command.Flags().IntVar(&term, "term", 1, "export term `K`, with the earlier ones held at their optima")
	return command
}
