package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/server"
)

var promise = flag.Bool("promise", false, "add what is new to testdata/v1/surface-added.txt")

const (
	releasedSurface = "../../testdata/v1/surface.txt"       // version 1, which never changes
	addedSurface    = "../../testdata/v1/surface-added.txt" // what has been promised since
)

// No exported name, JSON field, command, flag or route may go away or change its type.
func TestNothingPromisedGoesAway(t *testing.T) {
	added := listedLines(t, addedSurface)
	promised := slices.Concat(listedLines(t, releasedSurface), added)
	present := goSurface(typesOf(modulePackages(t)), promised)
	present.lines = slices.Concat(present.lines, commandLines((&app{}).root()), routeLines(t))
	slices.Sort(present.lines)

	for _, line := range present.lacks(promised) {
		t.Errorf("this is promised, and gone or changed: %s", line)
	}
	fresh := present.adds(promised)
	for _, line := range fresh {
		switch {
		case strings.Contains(line, unnamedMark):
			t.Errorf("this hands out a type that has no public name: %s", line)
		case !*promise:
			t.Errorf("this is new; if it is meant to stay for good, run this test with -promise: %s", line)
		}
	}
	if *promise && !t.Failed() {
		added = append(added, fresh...)
		slices.Sort(added)
		require.NoError(t, os.WriteFile(addedSurface, []byte(strings.Join(added, "\n")+"\n"), 0o600))
	}
}

func listedLines(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

func commandLines(command *cobra.Command) []string {
	lines := []string{command.CommandPath()}
	command.Flags().VisitAll(func(f *pflag.Flag) {
		lines = append(lines, fmt.Sprintf("%s --%s %s", command.CommandPath(), f.Name, f.Value.Type()))
	})
	for _, sub := range command.Commands() {
		lines = append(lines, commandLines(sub)...)
	}
	return lines
}

func routeLines(t *testing.T) (lines []string) {
	t.Helper()
	s, err := server.Listen(server.Config{Address: "127.0.0.1:0", Jobs: 1, InFlight: 1})
	require.NoError(t, err)
	go func() { _ = s.Serve(t.Context()) }()
	response, err := http.Get(s.URL() + "/openapi.json")
	require.NoError(t, err)
	var described struct {
		Paths map[string]map[string]json.RawMessage
	}
	require.NoError(t, errors.Join(json.NewDecoder(response.Body).Decode(&described), response.Body.Close()))
	for path, methods := range described.Paths {
		for method := range methods {
			lines = append(lines, "route "+method+" "+path)
		}
	}
	return lines
}

func TestEveryCommandShowsAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		assert.Contains(t, command.Example, "planoracle ", command.CommandPath())
		for _, sub := range command.Commands() {
			visit(sub)
		}
	}
	visit((&app{}).root())
	assert.Contains(t, invoke(t, "", "completion", "bash").stdout, "complete -o")
	assert.Contains(t, invoke(t, "", "version").stdout, "format 1")
}

func TestExamplesRunOutsideTheCheckout(t *testing.T) {
	t.Chdir(t.TempDir())
	require.Equal(t, 0, invoke(t, "", "examples", "my examples").status)
	assert.Contains(t, invoke(t, "", "solve", "my examples/morning.yaml").stdout, "optimal, finish 11:40")
	assert.Equal(t, 2, invoke(t, "", "examples", "my examples").status, "nothing is overwritten")
}
