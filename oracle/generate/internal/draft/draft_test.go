package draft_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/generate/internal/draft"
	"github.com/planoracle/planoracle/testdata/brute"
)

// A stream passes over an invalid draft in silence, so only this test would show that a level makes some.
func TestLevelsDraftValidTasks(t *testing.T) {
	for _, c := range []struct {
		kind  model.Kind
		level string
		count int
	}{
		{model.Travel, "starter", 500}, {model.Travel, "easy", 1000}, {model.Travel, "hard", 30}, {model.Travel, "trip", 30},
		{model.Shopping, "starter", 500}, {model.Shopping, "easy", 500}, {model.Shopping, "hard", 50},
	} {
		t.Run(fmt.Sprint(c.kind, " ", c.level), func(t *testing.T) {
			profile, _, err := draft.Level(c.kind, c.level)
			require.NoError(t, err)
			drafted, tried := 0, 0
			for seed := range brute.Seeds(brute.Scaled(c.count)) {
				d, err := draft.NewDrafter(profile, rand.New(rand.NewPCG(seed, 0))).Next(t.Context())
				require.NoError(t, err, seed)
				tried++
				if d == nil {
					continue
				}
				drafted++
				for _, task := range []*model.Task{d.Task(), d.Task(d.Clash(), d.Doubt())} {
					require.NoError(t, task.Validate(), seed)
					require.Empty(t, task.Warnings(), seed)
				}
			}
			assert.Greater(t, drafted, tried/2)
		})
	}
}
