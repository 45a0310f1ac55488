package terms_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

func TestWhatAddsToEachTerm(t *testing.T) {
	const one = model.One
	museum := model.Activity{ID: "museum", Cost: 1200, Reward: 7 * one}
	taxi := model.Leg{From: "hotel", To: "museum", Mode: "taxi", Cost: 900}
	task := &model.Task{Soft: map[model.ConditionID]model.Number{"activities.museum": 3 * one}}
	task.Activities = []model.Activity{museum}
	task.Past = &model.Past{Rest: &model.Plan{Steps: []model.Step{{Activity: "museum"}}}} // planned, but not by taxi

	type parts struct {
		kind                     terms.Kind
		activity, leg, emptyPlan model.Number
	}
	for name, want := range map[model.TermName]parts{
		model.TermCost:          {activity: 12 * one, leg: 9 * one},
		model.TermReward:        {activity: 7 * one},
		model.TermCount:         {activity: one},
		model.TermTravelMinutes: {leg: 20 * one},
		"minutes:taxi":          {leg: 20 * one},
		"minutes:walk":          {},
		model.TermPenalty:       {activity: -3 * one, emptyPlan: 3 * one},
		model.TermChanges:       {activity: -one, leg: one},
		model.TermFinish:        {kind: terms.Finish},
		model.TermBuffer:        {kind: terms.Buffer},
	} {
		definition, err := terms.Define(name)
		require.NoError(t, err, name)
		got := parts{
			kind:      definition.Kind,
			activity:  definition.OfActivity(task, &museum),
			leg:       definition.OfLeg(task, &taxi, 20*model.Minute),
			emptyPlan: definition.OfEmptyPlan(task),
		}
		assert.Equal(t, want, got, name)
	}
}

func TestWhatANightAndATicketAdd(t *testing.T) {
	const one = model.One
	inn := model.Lodging{ID: "inn", Price: 5000}
	train := model.Run{Service: &model.Service{ID: "t1", Mode: "train"}, Length: model.Exactly(90 * model.Minute)}
	second := model.Class{Fare: 2000}
	task := &model.Task{Past: &model.Past{Rest: &model.Plan{}}} // neither was planned
	people, rooms := 3, 2
	task.Party = model.Party{People: &people, Rooms: &rooms}

	type parts struct{ night, ticket model.Number }
	for name, want := range map[model.TermName]parts{
		model.TermCost:          {night: 2 * 50 * one, ticket: 3 * 20 * one},
		model.TermTravelMinutes: {ticket: 90 * one},
		"minutes:train":         {ticket: 90 * one},
		"minutes:walk":          {},
		model.TermReward:        {},
		model.TermChanges:       {night: one, ticket: one},
	} {
		definition, err := terms.Define(name)
		require.NoError(t, err, name)
		got := parts{night: definition.OfNight(task, &inn), ticket: definition.OfTicket(task, &train, &second)}
		assert.Equal(t, want, got, name)
	}
}

func TestOtherNamesAreRefused(t *testing.T) {
	for _, name := range []model.TermName{"", "scenery", "sum:weight", model.TermStores, model.TermDeliveryDays} {
		_, err := terms.Define(name)
		assert.Error(t, err, name)
	}
}
