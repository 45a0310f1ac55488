package oracle_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

func TestEveryResultHasTheTasksWarnings(t *testing.T) {
	task, err := model.ParseTask([]byte(`{"version":1,"id":"t","kind":"shopping","products":[{"id":"a","price":5,"stok":0}],"needs":[{"id":"n"}]}`))
	require.NoError(t, err)
	require.Len(t, task.Warnings(), 1)
	solved, err := oracle.Solve(t.Context(), task, oracle.Options{})
	require.NoError(t, err)
	grader, err := oracle.NewGrader(task, oracle.Options{})
	require.NoError(t, err)
	reference, err := grader.Result(t.Context())
	require.NoError(t, err)
	replanned, err := oracle.Replan(t.Context(), task, solved, oracle.Progress{}, oracle.Options{})
	require.NoError(t, err)
	for _, result := range []*model.Result{solved, reference, replanned} {
		assert.Equal(t, task.Warnings(), result.Warnings)
	}
}
