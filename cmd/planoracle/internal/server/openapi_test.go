package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOpenAPIDescribesEveryRouteAndWhatItAnswers(t *testing.T) {
	s := start(t, Config{})
	parse := func(text string) any {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err, text)
		return value
	}
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("api", parse(s.call(t.Context(), "/openapi.json", "").body)))
	validate := func(r route, part, text string) error {
		at := fmt.Sprintf("api#/paths/%s/%s/%s/content/application~1json/schema", strings.ReplaceAll(r.path, "/", "~1"), strings.ToLower(r.method), part)
		schema, err := compiler.Compile(at)
		require.NoError(t, err)
		return schema.Validate(parse(text))
	}

	bodies := map[string][]string{"/health": {""}, "/openapi.json": {""}}
	for _, e := range append(exchanges(t, 12, 5), runExchanges(t)...) {
		bodies[e.path] = append(bodies[e.path], e.body)
	}
	bodies["/v1/episode/open"] = []string{solving(lamp)}
	bodies["/v1/episode/call"] = []string{calling(s.open(t, lamp), listing), calling(s.open(t, lamp), submitting(dear))}
	bodies["/v1/episode/close"] = []string{closing(s.open(t, lamp))}
	for _, o := range operations {
		requests := bodies["/v1/"+o.name]
		bodies["/v1/batch/"+o.name] = []string{batchOf(requests...)}
	}
	for _, r := range s.routes() {
		require.NotEmpty(t, bodies[r.path], "no request tries %s", r.path)
		for _, body := range bodies[r.path] {
			require.NoError(t, validate(r, "responses/200", s.call(t.Context(), r.path, body).body), r.path)
			if r.method == http.MethodPost {
				require.NoError(t, validate(r, "requestBody", body), r.path)
			}
		}
		if r.method != http.MethodPost {
			continue
		}
		for _, bad := range []string{solving(slip), batchOf(solving(slip))} {
			require.Error(t, validate(r, "requestBody", bad), r.path)
			got := s.call(t.Context(), r.path, bad)
			require.NoError(t, validate(r, fmt.Sprint("responses/", got.code), got.body), r.path)
		}
		assert.Error(t, validate(r, "responses/200", `{}`), r.path)
	}
}
