package oracle_test

import (
	"iter"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/testdata/schemas"
)

func TestWhatIsWrittenFitsTheSchemas(t *testing.T) {
	forEachKind(t, brute.Scaled(200), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		isTask := schemas.Validator(t, "task")
		isAnswer := schemas.Validator(t, "answer")
		isResult := schemas.Validator(t, "result")
		isGrade := schemas.Validator(t, "grade")
		isAudit := schemas.Validator(t, "audit")
		for task := range tasks {
			require.NoError(t, isTask(brute.Shown{Value: task}.String()))
			result, err := oracle.Solve(t.Context(), task, oracle.Options{})
			require.NoError(t, err)
			text := brute.Shown{Value: result}.String()
			require.NoError(t, isResult(text))
			answer := model.ParseAnswer([]byte(text))
			require.Equal(t, answer.Validate(task.Kind) == nil, isAnswer(text) == nil, text)
			grade, err := oracle.Grade(t.Context(), task, answer, oracle.Options{})
			require.NoError(t, err)
			require.NoError(t, isGrade(brute.Shown{Value: grade}.String()))
			grader, err := oracle.NewGrader(task, oracle.Options{})
			require.NoError(t, err)
			audit, err := grader.Audit(t.Context(), answer)
			require.NoError(t, err)
			require.NoError(t, isAudit(brute.Shown{Value: audit}.String()))
			if result.Plan != nil {
				again, err := oracle.Replan(t.Context(), task, result, oracle.Progress{Now: task.Start.Time, LeastChange: true}, oracle.Options{})
				require.NoError(t, err)
				require.NoError(t, isResult(brute.Shown{Value: again}.String()))
			}
		}
	})
}

func TestSchemasRefuseWhatTheReaderDoes(t *testing.T) {
	isTask := schemas.Validator(t, "task")
	isAnswer := schemas.Validator(t, "answer")
	for _, rest := range []string{`"budgt":{}`, `"legs":[]`, `"products":[{"id":"a","price":-1}]`, `"coupons":[{"id":"c"}]`, `"stacking":"all"`} {
		text := `{"version":1,"id":"t","kind":"shopping",` + rest + "}"
		_, err := model.ParseTask([]byte(text))
		require.Error(t, err, text)
		require.Error(t, isTask(text), text)
	}
	for _, text := range []string{`{}`, `{"plan":{},"clarification":{}}`, `{"plan":{"items":[{"product":"a","quantity":0}]}}`} {
		require.Error(t, model.ParseAnswer([]byte(text)).Validate(model.Shopping), text)
		assert.Error(t, isAnswer(text), text)
	}
}
