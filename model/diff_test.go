package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

func TestADiffPairsNoNightWithAStop(t *testing.T) {
	const (
		stop    = `{lodging: inn, day: 1, start: 12:00, end: 12:00}, {activity: zoo, day: 1, start: 13:00, end: 14:00},`
		night   = `{lodging: inn, day: 1, start: 20:00, end: 08:00},`
		earlier = `{lodging: inn, day: 1, start: 11:00, end: 08:00},`
		atHut   = `{lodging: hut, day: 1, start: 11:00, end: 08:00},`
		morning = `{activity: park, day: 2, start: 09:00, end: 10:00}`
	)
	for name, c := range map[string]struct {
		before, after string
		// pairs are the ids of the old lines that are moved or replaced.
		pairs []string
	}{
		"a night moves":       {stop + night + morning, earlier + morning, []string{"3"}},
		"a night is replaced": {stop + night + morning, atHut + morning, []string{"3"}},
		"a night is the last": {stop + night, earlier, []string{"3"}},
		"a stop is added":     {earlier + morning, stop + morning, nil},
	} {
		t.Run(name, func(t *testing.T) {
			diff := model.Compare(planOfSteps(t, c.before), planOfSteps(t, c.after), 1)
			var pairs []string
			for _, swap := range append(diff.Moved, diff.Replaced...) {
				pairs = append(pairs, swap.From.ID)
			}
			assert.Equal(t, c.pairs, pairs)
		})
	}
}

func planOfSteps(t *testing.T, steps string) *model.Plan {
	t.Helper()
	answer := model.ParseAnswer([]byte("plan: {steps: [" + steps + "]}"))
	require.NoError(t, answer.Validate(model.Travel))
	return answer.Plan
}
