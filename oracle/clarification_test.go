package oracle_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

const (
	// The desk and the lamp clash with the budget, and so does the sofa by itself.
	furniture = `--- {version: 1, id: t, kind: shopping, budget: {max: 120}, fixed: ["needs.*", "needs.*.where.k"],
products: [{id: desk, k: desk, price: 100}, {id: lamp, k: lamp, price: 50}, {id: sofa, k: sofa, price: 200, stock: unknown}],
needs: [{id: desk, where: {k: desk}}, {id: lamp, where: {k: lamp}}, {id: sofa, where: {k: sofa}}]}`
	unstocked = `--- {version: 1, id: t, kind: shopping, budget: {max: 9}, grading: {accept_text: true},
products: [{id: a, price: 10}, {id: b, price: 8, stock: unknown}], needs: [{id: n}]}`
)

func TestWhatAClarificationMayName(t *testing.T) {
	for _, c := range []struct {
		why, task, asks string
		want            model.Verdict
	}{
		{"the fixed tests are left out", furniture, `"conditions": ["budget.max", "needs.desk", "needs.lamp"]`, model.Pass},
		{"a fixed need is left out", furniture, `"conditions": ["budget.max", "needs.desk", "needs.desk.where.k"]`, model.Pass},
		{"the other conflict", furniture, `"conditions": ["budget.max", "needs.sofa"], "missing": []`, model.Pass},
		{"two conflicts in one", furniture, `"conditions": ["budget.max", "needs.sofa", "needs.sofa.where.k", "needs.desk"]`, model.Fail},
		{"the budget is not fixed", furniture, `"conditions": ["needs.desk", "needs.lamp"]`, model.Fail},
		{"nothing", furniture, `"conditions": []`, model.Fail},
		{"a hedge on an infeasible task", furniture, `"conditions": ["budget.max"], "missing": ["products.sofa.stock"]`, model.Fail},
		{"an invented unknown", furniture, `"conditions": ["budget.max"], "missing": ["products.bed.stock"]`, model.Fail},
		{"the missing fact", unstocked, `"conditions": [], "missing": ["products.b.stock"]`, model.Pass},
		{"a hedge on a missing fact", unstocked, `"conditions": ["budget.max"], "missing": ["products.b.stock"]`, model.Fail},
		{"an invented condition", unstocked, `"conditions": ["end.by"], "missing": ["products.b.stock"], "text": "Is b in stock?"`, model.Fail},
	} {
		answer := model.ParseAnswer([]byte(`{"clarification": {` + c.asks + `}}`))
		grade := graded(t, parse(t, c.task), answer)
		assert.Equal(t, c.want, grade.Verdict, c.why)
		if c.want == model.Fail {
			assert.Equal(t, model.LayerDecision, *grade.Failure, c.why)
		}
	}
}

func TestAHedgeFailsEvenWhereALimitLeavesTheStatusOpen(t *testing.T) {
	hedge := &model.Clarification{Conditions: []model.ConditionID{"budget.max"}, Missing: []model.UnknownID{"products.b.stock"}}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	grade, err := oracle.Grade(ended, parse(t, unstocked), &model.Answer{Clarification: hedge}, oracle.Options{})
	require.NoError(t, err)
	assert.Equal(t, model.Unknown, *grade.TaskStatus)
	assert.Equal(t, model.Fail, grade.Verdict)
}
