package labelling

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/completion"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// Doing the show saves 3, and missing its start costs 5. The early visit gains nothing, but it uses up the gain that a
// table has prepaid for the show, so its label must not stand in for one that can still go at noon.
func TestAPenalisedVisitToAGainIsRemembered(t *testing.T) {
	task, err := model.ParseTask([]byte(`
version: 1
id: show
kind: travel
objective: [{minimize: penalty}]
days: {count: 1}
start: {at: hall, time: 9:00}
end: {at: hall}
activities: [{id: show, at: hall, minutes: 60, start: 12:00}]
soft: {activities.show: 3, activities.show.start: 5}
`))
	require.NoError(t, err)
	meter := solver.NewMeter(t.Context(), solver.Limits{})
	trip, err := compiled.Compile(task, nil, task.Objective, meter, compiled.DefaultOptions())
	require.NoError(t, err)
	goal := dual.Goal{Limits: slices.Repeat([]int64{infinity}, len(trip.Measures)), Fixings: []dual.Fixing{dual.Free}}
	costs, counter := dual.NewCosts(trip, &goal, dual.Zero(trip)), work.NewCounter(meter)
	s := NewSearch(trip, counter, completion.NewTable(trip, counter))
	s.Run(Request{Costs: costs, Cutoff: infinity, MaxStints: 1, MaxLabels: 100, Table: work.FirstEffort().Table})

	penalised := slices.IndexFunc(s.labels, func(l label) bool { return l.visit != none && s.visits[l.visit].Penalty > 0 })
	require.Positive(t, penalised)
	require.Positive(t, s.labels[penalised].cost)
	assert.Equal(t, []int32{0}, slices.Collect(s.remembered(int32(penalised))))
}
