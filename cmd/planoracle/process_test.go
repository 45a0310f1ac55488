//go:build unix

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/testdata/brute"
)

// program is the path of the built command.
type program string

// The tests here need a real process: its signals, its limits and its exit status.
func TestAsAProcess(t *testing.T) {
	path := filepath.Join(t.TempDir(), "planoracle")
	out, err := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, ".").CombinedOutput()
	require.NoError(t, err, string(out))
	p := program(path)
	t.Run("past the limits", p.refusesPastTheLimits)
	t.Run("nowhere to write", p.failsWithNowhereToWrite)
	t.Run("disk fills", p.leavesNoHalfFile)
	t.Run("interrupt while writing", p.endsOnAWholeLine)
	t.Run("interrupt while reading", p.waitsForNoInput)
	t.Run("MCP with the TypeScript client", p.servesTheOfficialMCPClient)
}

// command runs under a limit of the shell's, if one is given. Its timeout only catches a hang.
func (p program) command(t *testing.T, ulimit string, args ...string) *exec.Cmd {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	if ulimit == "" {
		return exec.CommandContext(ctx, string(p), args...)
	}
	if exec.CommandContext(ctx, "sh", "-c", "ulimit "+ulimit).Run() != nil {
		t.Skip("this system has no ulimit", ulimit)
	}
	command := exec.CommandContext(ctx, "sh", append([]string{"-c", "ulimit " + ulimit + ` && exec "$0" "$@"`, string(p)}, args...)...)
	command.Env = append(os.Environ(), "GOMAXPROCS=2") // each thread takes address space
	return command
}

func finish(t *testing.T, command *exec.Cmd) ending {
	t.Helper()
	var stdout, stderr strings.Builder
	command.Stderr = &stderr
	if command.Stdout == nil {
		command.Stdout = &stdout
	}
	if err := command.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	return ending{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// padded has some mebibytes of one byte between two texts, and holds only one of them.
func padded(head string, mebibytes int, tail string) io.Reader {
	parts := []io.Reader{strings.NewReader(head)}
	block := strings.Repeat("x", 1<<20)
	for range mebibytes {
		parts = append(parts, strings.NewReader(block))
	}
	return io.MultiReader(append(parts, strings.NewReader(tail))...)
}

func (p program) refusesPastTheLimits(t *testing.T) {
	if !brute.LongRun() {
		t.Skip("this pipes hundreds of megabytes: set PLANORACLE_STRESS=1")
	}
	const memoryCap = "-v 3000000" // in kB; Go reserves nearly half of it as it starts
	laughs := "kind: travel\na0: &a0 " + strings.Repeat("ha", 50) + "\n"
	for i := range 9 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	text, repeat := strings.NewReader, strings.Repeat
	solve := []string{"solve", "--json", "-"}
	grade := []string{"grade", "--json", file(t, "lamp.json", lamp), "-"}
	tsptw := []string{"import", "tsptw", "--minimize", "finish", "-"}
	for _, c := range []struct {
		args  []string
		stdin io.Reader
		want  string
		// outcomes are the statuses, or the layers of failure, of a batch.
		outcomes []any
	}{
		{solve, padded(lamp+`{"meta":"`, 257, "\"}\n"+lamp), "stdin:2:1: the line is too large; the limit is 256 MiB", []any{"optimal", nil, "optimal"}},
		{solve, text(repeat("[", 1e6) + "\n" + lamp), "stdin:1:1001: lists and objects nest too deeply; the limit is 1000 levels", []any{nil, "optimal"}},
		{solve, text(`{"activities":[` + repeat("{},", 3e6) + "{}]}\n" + lamp), "stdin:1:15: this has too many entries; the limit is 2000000", []any{nil, "optimal"}},
		{solve, text(`{"version":1,"id":"t","kind":"shopping","needs":[` + repeat("{},", 1e4) + "{}]}"), "stdin:1:41: needs: there are 10001; the limit is 10000", nil},
		{solve, text(laughs), "the aliases unfold too far; the limit is 16 MiB for a record", nil},
		{solve, text("kind: " + repeat("[", 1e6)), "nest too deeply; the limit is 1000 levels", nil},
		{solve, padded("kind: travel\nmeta: ", 64, ""), "stdin:1:1: the YAML document is too large; the limit is 64 MiB", nil},
		{grade, text(`{"plan":{"items":[` + repeat(`{"product":"a"},`, 1e5) + "{}]}}\n" + cheap), "stdin:1:10: plan.items: there are 100001; the limit is 100000", []any{"format", nil}},
		{grade, text(`{"plan":{"steps":[` + repeat(`{"start":1,"end":2},`, 1e5) + `{"start":1,"end":2}]}}`), "plan.steps: there are 100001; the limit is 100000", []any{"format"}},
		{tsptw, padded("", 1000, ""), "stdin: the file is too large; the limit is 64 MiB", nil},
		{tsptw, text("9999\n" + repeat("1 ", 3e6)), "stdin:2: the file has too many numbers; the limit is 2000000", nil},
	} {
		command := p.command(t, memoryCap, c.args...)
		command.Stdin = c.stdin
		got := finish(t, command)
		status, field := 2, "status"
		if c.args[0] == "grade" {
			status = 1
			field = "failure"
		}
		assert.Equal(t, status, got.status, c.want)
		if assert.Contains(t, got.stdout+got.stderr, c.want) && c.outcomes != nil {
			assert.Equal(t, c.outcomes, fieldOf(t, got.stdout, field), c.want)
		}
	}
}

const (
	examplesFolder = "../../testdata/examples/"
	casesFolder    = "../../testdata/deepplanning/"
	oneNode        = "1\n0\n0 9\n"
)

func (p program) failsWithNowhereToWrite(t *testing.T) {
	for name, open := range map[string]func() (*os.File, error){
		"full disk": func() (*os.File, error) { return os.OpenFile("/dev/full", os.O_WRONLY, 0) },
		"closed pipe": func() (*os.File, error) {
			r, w, err := os.Pipe()
			return w, errors.Join(err, r.Close())
		},
	} {
		t.Run(name, func(t *testing.T) {
			out, err := open()
			if err != nil {
				t.Skip(err)
			}
			defer func() { assert.NoError(t, out.Close()) }()
			tasks := file(t, "lamp.json", lamp)
			answers := file(t, "cheap.json", cheap)
			truth := filepath.Join(t.TempDir(), "truth.jsonl")
			for _, args := range [][]string{
				{"solve", tasks}, {"grade", tasks, answers}, {"audit", tasks, answers}, {"prompt", tasks}, {"export", tasks}, {"replan", tasks, answers},
				{"generate", "--kind", "shopping", "--level", "easy", "--count", "1", "--truth", truth},
				{"import", "tsptw", "--minimize", "finish", file(t, "one.txt", oneNode)},
				{"import", "deepplanning", casesFolder + "shoppingplanning"},
				{"deepplanning", "write", casesFolder + "shoppingplanning", t.TempDir()},
				{"deepplanning", "score", casesFolder + "shoppingplanning", casesFolder + "run"},
			} {
				command := p.command(t, "", args...)
				command.Stdout = out
				if got := finish(t, command); name == "full disk" {
					assert.Equal(t, 2, got.status, args)
					assert.Contains(t, got.stderr, "no space left on device", args)
				} else {
					assert.Contains(t, command.ProcessState.String()+got.stderr, "broken pipe", args)
					assert.NotZero(t, got.status, args)
				}
			}
			assert.NoFileExists(t, truth)
		})
	}
}

// A limit on a file's size stands in for a disk that fills up in the middle of one.
func (p program) leavesNoHalfFile(t *testing.T) {
	folder := t.TempDir()
	for _, args := range [][]string{
		{"deepplanning", "write", casesFolder + "travelplanning", folder},
		{"generate", "--kind", "shopping", "--level", "easy", "--count", "5", "--truth", filepath.Join(folder, "truth.jsonl")},
		{"solve", "--html", filepath.Join(folder, "page.html"), examplesFolder + "cart.yaml"},
	} {
		got := finish(t, p.command(t, "-f 1", args...))
		assert.Equal(t, 2, got.status, args)
		assert.Contains(t, got.stderr, "file too large", args)
	}
	require.NoError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		assert.True(t, err == nil && entry.IsDir(), "%s was left behind", path)
		return err
	}))
}

// Each command has more to write than a pipe holds, so it is still at work when its first line is read.
func (p program) endsOnAWholeLine(t *testing.T) {
	const many = 20_000
	tasks := file(t, "tasks.jsonl", strings.Repeat(lamp, many))
	truth := filepath.Join(t.TempDir(), "truth.jsonl")
	for _, args := range [][]string{
		{"solve", "--json", tasks}, {"prompt", "--json", tasks},
		{"grade", "--json", file(t, "lamp.json", lamp), file(t, "answers.jsonl", strings.Repeat(cheap, many))},
		append([]string{"import", "tsptw", "--minimize", "finish"}, slices.Repeat([]string{file(t, "one.txt", oneNode)}, many/4)...),
		{"generate", "--kind", "shopping", "--level", "easy", "--count", fmt.Sprint(many), "--truth", truth},
	} {
		command := p.command(t, "", args...)
		pipe, err := command.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, command.Start())
		out := bufio.NewReader(pipe)
		_, err = out.Peek(1)
		require.NoError(t, errors.Join(err, command.Process.Signal(os.Interrupt)))
		written, err := io.ReadAll(out)
		require.NoError(t, err)
		require.EqualError(t, command.Wait(), "exit status 130", args[0])
		assert.True(t, strings.HasSuffix(string(written), "}\n"), args[0])
		if ids := fieldOf(t, string(written), "id"); args[0] == "generate" {
			truths, err := os.ReadFile(truth)
			require.NoError(t, err)
			assert.Equal(t, ids, fieldOf(t, string(truths), "task"), "the truth is that of the tasks written")
		}
	}
}

// What has come so far would be sound input, but more might have followed.
func (p program) waitsForNoInput(t *testing.T) {
	for stdin, args := range map[string][]string{
		lamp:    {"export", "-"},
		cheap:   {"replan", file(t, "lamp.json", lamp), "-"},
		oneNode: {"import", "tsptw", "--minimize", "finish", "-"},
	} {
		var stdout strings.Builder
		command := p.command(t, "", args...)
		command.Stdout = &stdout
		feed, err := command.StdinPipe()
		require.NoError(t, err)
		require.NoError(t, command.Start())
		_, err = io.WriteString(feed, stdin+strings.Repeat(" ", 2<<20)) // more than a pipe holds, so it is reading by then
		require.NoError(t, errors.Join(err, command.Process.Signal(os.Interrupt)))
		require.EqualError(t, command.Wait(), "exit status 130", args[0])
		assert.Empty(t, stdout.String(), args[0])
	}
}

// PLANORACLE_MCP_CLIENT is a folder in which npm has installed @modelcontextprotocol/sdk.
func (p program) servesTheOfficialMCPClient(t *testing.T) {
	modules := os.Getenv("PLANORACLE_MCP_CLIENT")
	if modules == "" {
		t.Skip("PLANORACLE_MCP_CLIENT is not set")
	}
	log := filepath.Join(t.TempDir(), "log.jsonl")
	client := exec.CommandContext(t.Context(), "node", "../../testdata/mcp/client.cjs", string(p), studyTask, studyCalls, log)
	client.Env = append(os.Environ(), "NODE_PATH="+filepath.Join(modules, "node_modules"))
	output, err := client.CombinedOutput()
	require.NoError(t, err, string(output))
	assert.Equal(t, lastLine(string(output)), lastLine(invoke(t, "", "grade", "--json", studyTask, log).stdout))
}
