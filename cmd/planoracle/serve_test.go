package main

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/server"
)

func TestServeAnswersAsSolveDoesAndAnInterruptIsItsProperEnd(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	var stderr strings.Builder
	status := make(chan int, 1)
	args := []string{"serve", "--listen", "127.0.0.1:0", "--json", "--token-file", file(t, "token", "sesame\n")}
	go func() {
		status <- run(ctx, args, strings.NewReader(""), stdout, &stderr)
		_ = stdout.Close()
	}()
	var address addressLine
	require.NoError(t, json.NewDecoder(printed).Decode(&address))

	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address.URL+"/v1/solve", strings.NewReader(`{"task":`+lamp+`}`))
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer sesame")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, invoke(t, lamp, "solve", "--json", "-").stdout, string(body))

	interrupt()
	assert.Equal(t, 0, <-status)
	assert.Empty(t, stderr.String())
}

func TestServeStopsWithStdin(t *testing.T) {
	got := invoke(t, "", "serve", "--listen", "127.0.0.1:0", "--stop-with-stdin")
	assert.Equal(t, 0, got.status)
	assert.Regexp(t, `^listening on http://127\.0\.0\.1:[1-9]\d*\n$`, got.stdout)
}

func TestServeRefusesABadCall(t *testing.T) {
	t.Setenv(tokenVariable, "")
	for _, c := range [][3]string{
		{"--listen", ":0", "needs a token; set PLANORACLE_TOKEN or --token-file"},
		{"--listen", "8642", "missing port"},
		{"--token-file", file(t, "token", "\n"), "a token is one word"},
		{"--token-file", "absent", "--token-file: "},
		{"--max-in-flight", "0", "--max-in-flight must be"},
		{"--allow-host", "https://oracle.example", "--allow-host: "},
		{"--allow-host", "*", "no scheme, path or wildcard"},
		{"--allow-host", "", "is not a host"},
		{"--max-body", "0", "--max-body must be"},
		{"--cache", "-1", "--cache must be"},
		{"--grace", "-1s", "--grace must be"},
	} {
		got := invoke(t, "", "serve", "--listen", "127.0.0.1:0", "--stop-with-stdin", c[0], c[1])
		assert.Equal(t, 2, got.status, c)
		assert.Contains(t, got.stderr, c[2])
	}
}

func TestServeHelpNamesEveryRoute(t *testing.T) {
	web, err := server.Listen(server.Config{Address: "127.0.0.1:0", Jobs: 1, InFlight: 1})
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- web.Serve(ctx) }()
	response, err := http.Get(web.URL() + "/openapi.json")
	require.NoError(t, err)
	var description struct{ Paths map[string]json.RawMessage }
	require.NoError(t, json.NewDecoder(response.Body).Decode(&description))
	require.NoError(t, response.Body.Close())
	stop()
	require.NoError(t, <-ended)

	help := invoke(t, "", "serve", "--help").stdout
	require.NotEmpty(t, description.Paths)
	for path := range description.Paths {
		assert.Contains(t, help, path)
	}
}
