package search

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

func TestAnUnknownTermIsAnError(t *testing.T) {
	task, err := model.ParseTask([]byte(`{"version": 1, "id": "desk", "kind": "shopping",
		"products": [{"id": "desk", "price": 100}], "needs": [{"id": "desk"}]}`))
	require.NoError(t, err)
	for _, name := range []model.TermName{model.TermFinish, "minutes:walk", "carbon", ""} {
		task.Objective = []model.Term{{Sense: model.Minimize, Name: name}}
		plan, _, err := Solve(task, false, meter(0))
		require.ErrorContains(t, err, "does not know the term", name)
		assert.Nil(t, plan, name)
		yield := func(*model.Plan) bool { return assert.Fail(t, "no cart is known to tie", name) }
		assert.False(t, Ties(task, []int64{0}, meter(0), yield), name)
	}
}
