package compiled_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/sample"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

func compileFor(t *testing.T, term model.TermName) (*compiled.Trip, error) {
	t.Helper()
	task := sample.Trip(1, sample.Shape{Days: 2, Cities: 1})
	terms := []model.Term{{Sense: model.Minimize, Name: term}}
	return compiled.Compile(task, nil, terms, solver.NewMeter(t.Context(), solver.Limits{}), compiled.DefaultOptions())
}

func TestATermThatIsNoSumIsRefused(t *testing.T) {
	for _, term := range []model.TermName{model.TermBuffer, model.TermStores, "sum:weight", "novelty", ""} {
		trip, err := compileFor(t, term)
		require.ErrorContains(t, err, `cannot add up the term "`+string(term)+`"`)
		assert.Nil(t, trip)
	}
}

func TestAKnownTermIsNotAlwaysZero(t *testing.T) {
	for _, term := range []model.TermName{model.TermCost, model.TermFinish, model.TermTravelMinutes, "minutes:train", model.TermReward, model.TermCount} {
		trip, err := compileFor(t, term)
		require.NoError(t, err, term)
		assert.Positive(t, trip.Measures[0].Most, term)
	}
}
