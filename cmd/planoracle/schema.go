package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planoracle/planoracle/model"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "schema NAME",
		Short:     "Print the JSON Schema of one of: " + strings.Join(model.SchemaNames(), ", "),
		Example:   "  planoracle schema task > task.schema.json",
		Args:      takes("NAME"),
		ValidArgs: model.SchemaNames(),
		RunE: action(func(_ context.Context, args []string) error {
			schema, err := model.Schema(args[0])
			if err == nil {
				_, err = a.stdout.Write(schema)
			}
			return err
		}),
	}
}
