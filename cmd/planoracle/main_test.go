package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/testdata/brute"
)

type ending struct {
	status         int
	stdout, stderr string
}

func invoke(t *testing.T, stdin string, args ...string) ending {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return ending{status, stdout.String(), stderr.String()}
}

func file(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// fieldOf reads one field of each line.
func fieldOf(t *testing.T, lines, name string) (values []any) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var object map[string]any
		require.NoError(t, json.Unmarshal([]byte(line), &object), line)
		values = append(values, object[name])
	}
	return values
}

const (
	lamp    = `{"version":1,"id":"lamp","kind":"shopping","products":[{"id":"a","price":5},{"id":"b","price":6}],"needs":[{"id":"n"}],"objective":[{"minimize":"cost"}]}` + "\n"
	slip    = `{"version":1,"id":"slip","kind":"shopping","budgt":{}}` + "\n"
	cheap   = `{"task":"lamp","plan":{"items":[{"product":"a"}]}}` + "\n"
	dear    = `{"task":"lamp","plan":{"items":[{"product":"b"}]}}` + "\n"
	example = "../../testdata/examples/sightseeing.yaml"
)

func TestBatchIsTheSameForEveryJobs(t *testing.T) {
	var tasks strings.Builder
	for _, r := range brute.Seeds(150) {
		tasks.WriteString(brute.Shown{Value: brute.Pick(r, brute.Travel, brute.Shopping)(r, 9)}.String() + "\n")
	}
	one := invoke(t, tasks.String(), "solve", "--json", "--time-limit", "0", "--work-limit", "60", "--jobs", "1", "-")
	assert.Subset(t, fieldOf(t, one.stdout, "status"), []any{"optimal", "bounded", "infeasible"})
	assert.Equal(t, one, invoke(t, tasks.String(), "solve", "--json", "--time-limit", "0", "--work-limit", "60", "--jobs", "7", "-"))
}

func TestBatchKeepsABadTaskInItsPlace(t *testing.T) {
	got := invoke(t, lamp+"\n"+slip+lamp, "solve", "--json", "-")
	assert.Equal(t, 2, got.status)
	assert.Equal(t, []any{"optimal", nil, "optimal"}, fieldOf(t, got.stdout, "status"))
	assert.Contains(t, got.stdout, `{"line":3,"error":"stdin:3:44: budgt: unknown field; did you mean \"budget\"?"}`)
	assert.Empty(t, got.stderr)
}

func TestGradeMatchesAnswersToTasks(t *testing.T) {
	tasks := file(t, "my tasks.jsonl", lamp+slip)
	got := invoke(t, cheap+"garbage\n"+`{"task":"slip","plan":{}}`+"\n"+`{"task":"lump","plan":{}}`+"\n"+`{"plan":{}}`+"\n"+dear, "grade", "--json", tasks, "-")
	assert.Equal(t, []any{"pass", "fail", nil, "fail", "fail", "fail"}, fieldOf(t, got.stdout, "verdict"))
	assert.Equal(t, []any{nil, "format", nil, "format", "format", "objective"}, fieldOf(t, got.stdout, "failure"))
	assert.Contains(t, got.stdout, `there is no task \"lump\"`)
	assert.Contains(t, got.stderr, "my tasks.jsonl:2:")

	twice := invoke(t, cheap, "grade", "--json", file(t, "twice.jsonl", lamp+lamp), "-")
	assert.Contains(t, twice.stdout, "is also the id of the task on line 1")
}

func TestOnlyTheHarnessCanMakeAnErrorOfAnUnknownTask(t *testing.T) {
	tasks := file(t, "tasks.jsonl", lamp+errand)
	invented := brute.Shown{Value: "So: " + as("lump", cheap)}.String()
	for _, c := range []struct {
		command, line string
		status        int
		says          string
	}{
		{"grade", as("lump", cheap), 1, `there is no task \"lump\"`},
		{"grade", invented, 1, `there is no task \"lump\"`},
		{"grade", `{"reply":` + invented + `}`, 1, `there is no task \"lump\"`},
		{"grade", `{"task":"lamp","id":"first","reply":` + invented + `}`, 0, `"task":"lamp","answer":"first"`},
		{"grade", `{"task":"lump","reply":` + invented + `}`, 2, `"error":"stdin:1:2: task: there is no task`},
		{"grade", `{"task":"lump","reply":"I give up."}`, 2, `"error":"stdin:1:2: task: there is no task`},
		{"audit", as("lump", cheap), 2, `"error":"stdin:1:2: task: there is no task`},
		{"audit", `{"task":"lamp","reply":` + invented + `}`, 1, `"finding":"right"`}, // the errand has no answer
	} {
		got := invoke(t, c.line, c.command, "--json", tasks, "-")
		assert.Equal(t, c.status, got.status, c)
		assert.Contains(t, got.stdout, c.says, c)
	}
}

func TestExitStatus(t *testing.T) {
	tasks := file(t, "lamp.json", lamp)
	for _, c := range []struct {
		stdin  string
		args   []string
		status int
		stderr string
	}{
		{strings.Replace(lamp, `"needs"`, `"budget":{"max":1},"needs"`, 1), []string{"solve", "-"}, 0, ""},
		{cheap, []string{"grade", tasks, "-"}, 0, ""},
		{cheap + dear, []string{"grade", tasks, "-"}, 1, ""},
		{"", []string{"solve", "--work-limit", "2", example}, 3, ""},
		{"", []string{"solve", "-"}, 2, "stdin: there is no task in it"},
		{"", []string{"solve", "absent.yaml"}, 2, "absent.yaml: "},
		{"", []string{"solve"}, 2, "TASKS is missing; see 'planoracle solve --help'"},
		{"", []string{"solve", "--jobs", "-1", tasks}, 2, "--jobs must be"},
		{"", []string{"solve", "--time-limit", "5", tasks}, 2, "--time-limit"},
		{"", []string{"grade", "-", "-"}, 2, "only one of"},
		{"", []string{"slove"}, 2, "unknown command"},
		{"", []string{"schema", "tsak"}, 2, `did you mean "task"?`},
		{"", []string{"import", "gpx", tasks}, 2, "use deepplanning, naturalplan, optw, travelplanner or tsptw"},
		{"", []string{"import", "tsptw", tasks}, 2, "--minimize is missing"},
		{"1\n0\n0 9\n", []string{"import", "tsptw", "--minimize", "finish", "-"}, 0, ""},
	} {
		got := invoke(t, c.stdin, c.args...)
		assert.Equal(t, c.status, got.status, c.args)
		assert.Contains(t, got.stderr, c.stderr, c.args)
		assert.Equal(t, c.stderr == "", got.stderr == "", got.stderr)
	}
}

func TestNamesStayTextOnATerminal(t *testing.T) {
	got := invoke(t, strings.NewReplacer(`"a"`, `"a\u001b[2J\n"`, `"lamp"`, `"\u202elamp"`).Replace(lamp), "solve", "-")
	assert.Equal(t, "\\u202elamp: optimal, cost 5.00\n  1 x a\\x1b[2J\\n  5.00\n  total           5.00\n", got.stdout)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// The input stays open, so the first result shows streaming, and the return shows that no read is waited for.
func TestInterruptKeepsWhatIsFinished(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stdin, feed := io.Pipe()
	defer func() { assert.NoError(t, feed.Close()) }()
	go func() { _, _ = io.WriteString(feed, lamp) }()
	var stdout strings.Builder
	status := run(ctx, []string{"solve", "--json", "-"}, stdin, writerFunc(func(p []byte) (int, error) {
		interrupt()
		return stdout.Write(p)
	}), io.Discard)
	assert.Equal(t, 130, status)
	assert.Equal(t, []any{"optimal"}, fieldOf(t, stdout.String(), "status"))
}

func TestBatchEndsWhenItCannotWrite(t *testing.T) {
	var stderr strings.Builder
	full := writerFunc(func([]byte) (int, error) { return 0, errors.New("the disk is full") })
	assert.Equal(t, 2, run(t.Context(), []string{"solve", "-"}, strings.NewReader(strings.Repeat(lamp, 2000)), full, &stderr))
	assert.Equal(t, "planoracle: the disk is full\n", stderr.String())
}
