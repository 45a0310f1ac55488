package model

import (
	"embed"
	"fmt"

	"github.com/planoracle/planoracle/model/internal/spec"
)

//go:embed schemas/*.json
var schemas embed.FS

// SchemaNames lists what Schema knows.
func SchemaNames() []string {
	return []string{"task", "answer", "result", "grade", "audit", "comparison", "trace", "adherence"}
}

// Schema returns a JSON Schema, of draft 2020-12, that stands by itself.
func Schema(name string) ([]byte, error) {
	schema, err := schemas.ReadFile("schemas/" + name + ".json")
	if err != nil {
		return nil, fmt.Errorf("there is no schema %q%s", name, spec.OneOf(name, SchemaNames()))
	}
	return schema, nil
}
