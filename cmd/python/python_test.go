// Package python_test runs the Python beside it against the real binary.
package python_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// interpreter skips the test unless there is a Python that runs the probe.
func interpreter(t *testing.T, probe, need string) string {
	t.Helper()
	python := cmp.Or(os.Getenv("PLANORACLE_PYTHON"), "python3")
	if err := exec.CommandContext(t.Context(), python, "-c", probe).Run(); err != nil {
		t.Skipf("this needs %s, as python3 or in PLANORACLE_PYTHON: %v", need, err)
	}
	// Go's test cache knows only of the files that the test itself has looked at.
	for _, pattern := range []string{"*.py", "planoracle/*.py", "testdata/*.py", "../../oracle/episode/*.go", "../planoracle/*.go", "../planoracle/internal/server/*.go"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, path := range paths {
			_, err := os.Stat(path)
			require.NoError(t, err)
		}
	}
	return python
}

func build(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "planoracle.exe") // Windows needs the ending, and the others do not mind it
	output, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../planoracle").CombinedOutput()
	require.NoError(t, err, string(output))
	return binary
}

func TestModule(t *testing.T) {
	python := interpreter(t, "import sys; assert sys.version_info >= (3, 10)", "Python 3.10")
	t.Setenv("PLANORACLE_BIN", build(t))
	output, err := exec.CommandContext(t.Context(), python, "-B", "-m", "unittest").CombinedOutput()
	require.NoError(t, err, string(output))
	assert.Regexp(t, `Ran [1-9]\d* tests`, string(output))
}

func TestRayGivesTheLinesOfOneProcess(t *testing.T) {
	python := interpreter(t, "import sys; assert sys.version_info >= (3, 10)", "Python 3.10")
	if exec.CommandContext(t.Context(), python, "-c", "import ray").Run() != nil {
		standIn, err := filepath.Abs("testdata")
		require.NoError(t, err)
		t.Setenv("PYTHONPATH", standIn)
	}
	script, err := filepath.Abs("ray_shards.py")
	require.NoError(t, err)
	binary, folder := build(t), t.TempDir()
	run := func(args ...string) (stdout, stderr string, status int) {
		var out, errs strings.Builder
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		command.Dir, command.Stdout, command.Stderr = folder, &out, &errs
		require.NoError(t, command.Start())
		_ = command.Wait() // the status is compared
		return out.String(), errs.String(), command.ProcessState.ExitCode()
	}
	same := func(lines int, args ...string) []string {
		want, said, wantStatus := run(append([]string{binary}, args...)...)
		require.Equal(t, lines, strings.Count(want, "\n"), said)
		got, said, status := run(append([]string{python, "-B", script, "--binary", binary, "--shards", "7"}, args...)...)
		require.Equal(t, want, got, said)
		require.Equal(t, wantStatus, status, said)
		return slices.Collect(strings.Lines(got))
	}
	write := func(name string, lines []string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(strings.Join(lines, "")), 0o600))
	}

	tasks := same(40, "generate", "--kind", "shopping", "--count", "40", "--seed", "1", "--infeasible", "0.2", "--missing", "0.1")
	write("tasks.jsonl", slices.Insert(tasks, 30, "\n", `{"version":1,"id":"slip","budgt":{}}`+"\n"))
	results := same(41, "solve", "tasks.jsonl", "--json", "--time-limit", "0")
	slices.Reverse(results)
	write("answers.jsonl", slices.Insert(results, 18, "no answer\n", `{"task":"absent","plan":{}}`+"\n"))
	same(43, "grade", "tasks.jsonl", "answers.jsonl", "--json", "--time-limit", "0")

	// Python reads each of the middle lines as an object, but a shard that began with one would not be JSON Lines.
	lamp := func(id string) string {
		return `{"version":1,"id":"` + id + `","kind":"shopping","products":[{"id":"p","price":5}],"needs":[{"id":"n"}]}` + "\n"
	}
	write("few.jsonl", []string{lamp("a"), `{"budget":NaN}` + "\nno task\n", lamp("b"), "\ufeff" + lamp("c")})
	same(5, "solve", "few.jsonl", "--json")
	same(1, "solve", "few.jsonl", "--json", "--task", "b")
}
