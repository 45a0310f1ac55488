package natural_test

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/deepplanning"
	"github.com/planoracle/planoracle/oracle/generate"
	"github.com/planoracle/planoracle/oracle/prompt/internal/natural"
	"github.com/planoracle/planoracle/oracle/travelplanner"
	"github.com/planoracle/planoracle/testdata"
	"github.com/planoracle/planoracle/testdata/brute"
)

const sharedData = "../../../../testdata/"

var books = map[string]natural.Phrasebook{"en": natural.English, "zh": natural.Chinese}

var loaded []*model.Task

// corpus has valid tasks from every source. No test may change them.
func corpus(t *testing.T) []*model.Task {
	t.Helper()
	if loaded == nil {
		var all []*model.Task
		for _, source := range []func(*testing.T) []*model.Task{ownTasks, examples, randomTasks, generatedTasks, importedTasks} {
			tasks := source(t)
			require.NotEmpty(t, tasks)
			all = append(all, tasks...)
		}
		loaded = all
	}
	return loaded
}

// ownTasks have what the other sources lack.
func ownTasks(t *testing.T) []*model.Task { return tasksIn(t, os.DirFS("testdata")) }

func examples(t *testing.T) []*model.Task { return tasksIn(t, testdata.Examples) }

func tasksIn(t *testing.T, folder fs.FS) (tasks []*model.Task) {
	t.Helper()
	require.NoError(t, fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".yaml") {
			return err
		}
		text, err := fs.ReadFile(folder, path)
		require.NoError(t, err)
		for record, err := range model.Records(path, bytes.NewReader(text)) {
			require.NoError(t, err)
			task, err := record.Task()
			require.NoError(t, err)
			tasks = append(tasks, task)
		}
		return nil
	}))
	return tasks
}

func randomTasks(*testing.T) (tasks []*model.Task) {
	for _, r := range brute.Seeds(240) {
		task := brute.Pick(r, brute.Travel, brute.Shopping, brute.Trip)(r, 3)
		brute.Trouble(r, task)
		tasks = append(tasks, task)
	}
	return tasks
}

func generatedTasks(t *testing.T) (tasks []*model.Task) {
	const count = 4
	for _, recipe := range []generate.Recipe{
		{Kind: model.Shopping, Level: generate.Starter}, {Kind: model.Shopping, Level: generate.Medium},
		{Kind: model.Travel, Level: generate.Starter}, {Kind: model.Travel, Level: generate.Easy},
	} {
		recipe.Count = count
		recipe.Infeasible = 0.25
		recipe.Missing = 0.25
		stream, err := generate.New(recipe)
		require.NoError(t, err)
		for index := range count {
			task, err := stream.Task(t.Context(), index)
			require.NoError(t, err)
			tasks = append(tasks, task)
		}
	}
	return tasks
}

func importedTasks(t *testing.T) (tasks []*model.Task) {
	entries, _, err := deepplanning.Find(sharedData + "deepplanning")
	require.NoError(t, err)
	for _, entry := range entries {
		c, err := entry.Read(deepplanning.Consume)
		require.NoError(t, err)
		tasks = append(tasks, c.Task)
	}
	source := travelplanner.Source{Database: sharedData + "travelplanner", Queries: sharedData + "travelplanner/queries.csv"}
	cases, _, err := travelplanner.Open(t.Context(), source)
	require.NoError(t, err)
	for _, c := range cases {
		task, err := c.Task()
		require.NoError(t, err)
		tasks = append(tasks, task)
	}
	return tasks
}

func parsed(t *testing.T, text string) *model.Task {
	t.Helper()
	task, err := model.ParseTask([]byte(text))
	require.NoError(t, err, text)
	return task
}

func written(t *testing.T, task *model.Task, book natural.Phrasebook) string {
	t.Helper()
	text, err := natural.Write(task, book)
	require.NoError(t, err, brute.Shown{Value: task})
	return text
}
