package episode_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/planoracle/planoracle/model"
)

func TestSubmittedChangesCountFromTheChangedTask(t *testing.T) {
	const task = `
version: 1
id: lamp
kind: shopping
products: [{id: a, price: 30}]
needs: [{id: lamp}]
budget: {max: 10}
grading: {require_changes: true}
user: {accepts: [{condition: budget.max, to: 20}]}
`
	submit := func(changes string) string {
		return `{"tool": "submit", "arguments": {"clarification": {"changes": ` + changes + `}}}`
	}
	replies, grade := play(t, begin(t, task), submit(`[{"to": 30}]`), submit(`[{"condition": "budget.max", "to": 30}]`))
	assert.Contains(t, replies[0], `"condition" is missing`)
	assert.Equal(t, model.Pass, grade.Verdict)

	// From 20, that is half of the way: 0.15 + 0.75 × 0.5².
	_, grade = play(t, begin(t, task), askForBudget("20"), submit(`[{"condition": "budget.max", "to": 25}]`))
	assert.InDelta(t, 0.3375, *grade.Progress, 1e-9)

	_, grade = play(t, begin(t, task), findAll)
	assert.Equal(t, new(0.0), grade.Progress)
}
