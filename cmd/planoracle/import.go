package main

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/convert"
)

func (a *app) importCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "import FORMAT FILE...",
		Short:   "Write a benchmark's files as native tasks, in JSON Lines",
		Example: "  planoracle import optw c101.txt | planoracle solve -",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("FORMAT is missing; use deepplanning, naturalplan, optw, travelplanner or tsptw")
			}
			return fmt.Errorf("there is no format %q; use deepplanning, naturalplan, optw, travelplanner or tsptw", args[0])
		},
	}
	command.AddCommand(a.importDeepPlanningCommand(), a.importTravelPlannerCommand(), a.naturalPlanCommand(), a.optwCommand(), a.tsptwCommand())
	return command
}

func (a *app) naturalPlanCommand() *cobra.Command {
	var field string
	command := a.importer("naturalplan", "NATURAL PLAN's meeting tasks, or the plans written for them", func(in input) iter.Seq2[[]byte, error] {
		if field == "" {
			return lines(convert.NaturalPlan(in.name, in), func(*model.Task) {})
		}
		return lines(convert.NaturalPlanAnswers(in.name, in, field), func(answer *model.Answer) {
			if answer.Fault != nil {
				a.remark(fmt.Sprintf("%s: %v; written without a plan, so it will fail", in.name, answer.Fault))
			}
		})
	})
	command.Example = `  planoracle import naturalplan meeting_planning.json > tasks.jsonl
  planoracle import naturalplan --answers pred_5shot_pro meeting_planning.json > answers.jsonl`
	command.Flags().StringVar(&field, "answers", "", "write answers, from the plans in this `FIELD`, such as golden_plan")
	return command
}

func (a *app) optwCommand() *cobra.Command {
	var decimals, days int
	var command *cobra.Command
	command = a.importer("optw", "Orienteering with time windows, for one tour or several", func(in input) iter.Seq2[[]byte, error] {
		options := convert.OPTWOptions{Days: days}
		if command.Flags().Changed("decimals") {
			options.Decimals = &decimals
		}
		return oneLine(convert.OPTW(in.name, in, options))
	})
	command.Example = "  planoracle import optw c101.txt | planoracle solve -\n  planoracle import optw --days 3 c101.txt"
	command.Flags().IntVar(&days, "days", 1, "how many tours share the places")
	command.PreRunE = func(*cobra.Command, []string) error {
		if days < 1 {
			return fmt.Errorf("--days must be at least 1, not %d", days)
		}
		return nil
	}
	command.Flags().IntVar(&decimals, "decimals", 0, "cut distances down to this many decimals (default: 1 for c, r and rc files, 2 for pr)")
	return command
}

func (a *app) tsptwCommand() *cobra.Command {
	var term string
	command := a.importer("tsptw", "The travelling salesman with time windows", func(in input) iter.Seq2[[]byte, error] {
		return oneLine(convert.TSPTW(in.name, in, model.TermName(term)))
	})
	command.Example = "  planoracle import tsptw --minimize finish n20w20.001.txt | planoracle solve -"
	command.Flags().StringVar(&term, "minimize", "", "the `TERM`: travel_minutes or finish")
	command.PreRunE = func(*cobra.Command, []string) error {
		if term == "" {
			return errors.New("--minimize is missing: travel_minutes and finish are different problems")
		}
		return nil
	}
	return command
}

// importer makes the command for one format. A bad file or record is reported, and the rest are still written.
func (a *app) importer(format, short string, read func(input) iter.Seq2[[]byte, error]) *cobra.Command {
	importFile := func(ctx context.Context, path string) error {
		in, err := a.open(path)
		if err != nil {
			a.complain(err)
			return nil
		}
		in = in.until(ctx)
		defer in.close()
		empty := true
		for line, err := range read(in) {
			empty = false
			if err != nil {
				a.complain(err)
			} else if _, err := a.stdout.Write(line); err != nil || ctx.Err() != nil {
				return err
			}
		}
		if empty {
			a.complain(fmt.Errorf("%s: there is no record in it", in.name))
		}
		return nil
	}
	return &cobra.Command{
		Use:   format + " [flags] FILE...",
		Short: short,
		Args:  func(c *cobra.Command, args []string) error { return takes("FILE")(c, args[:min(1, len(args))]) },
		RunE: action(func(ctx context.Context, paths []string) error {
			interrupted := func() bool { return ctx.Err() != nil }
			for _, path := range paths {
				if interrupted() {
					break
				}
				if err := importFile(ctx, path); err != nil {
					return err
				}
			}
			return nil
		}),
	}
}

func oneLine(task *model.Task, err error) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) { yield(jsonLine(task), err) }
}

// lines writes each value as JSON, after showing it to seen.
func lines[T any](values iter.Seq2[*T, error], seen func(*T)) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for value, err := range values {
			if err == nil {
				seen(value)
			}
			if !yield(jsonLine(value), err) {
				return
			}
		}
	}
}
