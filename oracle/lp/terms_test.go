package lp

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

// Export validates its task, so only a term that is new to the model can come this far.
func TestAnUnknownTermIsRefused(t *testing.T) {
	for _, kind := range []model.Kind{model.Travel, model.Shopping} {
		terms := []model.Term{{Sense: model.Minimize, Name: model.TermCost}, {Sense: model.Maximize, Name: "comfort"}}
		e := &export{program: &program{}, task: &model.Task{Kind: kind, Objective: terms}, terms: terms}
		_, err := e.file()
		var fault *model.Error
		require.ErrorAs(t, err, &fault, kind)
		require.Equal(t, model.Path{"objective", "1", "maximize"}, fault.Path, kind)
		require.Equal(t, `an LP file cannot express the term "comfort"`, fault.Cause, kind)
	}
}
