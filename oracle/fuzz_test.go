package oracle_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

var briefly = oracle.Options{WorkLimit: 2000, MemoryLimit: 50e6}

// exampleFiles has the text of each example whose name has that ending.
func exampleFiles(f *testing.F, ending string) (texts []string) {
	f.Helper()
	require.NoError(f, filepath.WalkDir("../testdata/examples", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ending) {
			return err
		}
		text, err := os.ReadFile(path)
		texts = append(texts, string(text))
		return err
	}))
	require.NotEmpty(f, texts)
	return texts
}

// A task that is read is written as the same task, and is solved or refused.
func FuzzTask(f *testing.F) {
	for _, text := range exampleFiles(f, ".yaml") {
		f.Add(text)
	}
	for _, r := range brute.Seeds(4) {
		f.Add(brute.Shown{Value: brute.Travel(r, 3)}.String())
		f.Add(brute.Shown{Value: brute.Shopping(r, 3)}.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		task, err := model.ParseTask([]byte(text))
		if err != nil {
			require.ErrorAs(t, err, new(*model.Error))
			return
		}
		written := brute.Shown{Value: task}.String()
		again, err := model.ParseTask([]byte(written))
		require.NoError(t, err, written)
		require.Equal(t, written, brute.Shown{Value: again}.String())
		if _, err = oracle.Solve(t.Context(), task, briefly); err != nil {
			require.NotErrorIs(t, err, oracle.ErrInternal)
			require.ErrorAs(t, err, new(*model.Error))
		}
	})
}

// Any text gets a grade, and one that cannot be read fails at the format.
func FuzzAnswer(f *testing.F) {
	var graders []*oracle.Grader
	for record, err := range model.Records("examples.yaml", strings.NewReader(strings.Join(exampleFiles(f, ".yaml"), "---\n"))) {
		require.NoError(f, err)
		task, err := record.Task()
		require.NoError(f, err)
		grader, err := oracle.NewGrader(task, briefly)
		require.NoError(f, err)
		result, err := grader.Result(f.Context())
		require.NoError(f, err)
		f.Add(uint8(len(graders)), brute.Shown{Value: result}.String())
		graders = append(graders, grader)
	}
	f.Add(uint8(0), "plan:\n  items: [{product: oak-desk, quantity: 010}]\n  coupons: [{coupon: TENOFF}]")
	f.Add(uint8(0), "Buy this.\n```json\n{\"plan\":{\"items\":[{\"product\":\"arm-lamp\"}]}}\n```")
	f.Fuzz(func(t *testing.T, task uint8, text string) {
		answer := model.ParseAnswer([]byte(text))
		answer.Task = ""
		grade, err := graders[int(task)%len(graders)].Grade(t.Context(), answer)
		require.NoError(t, err)
		if answer.Fault != nil {
			require.Equal(t, new(model.LayerFormat), grade.Failure)
		}
	})
}
