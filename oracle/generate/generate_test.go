package generate_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/generate"
)

// figures is a task without its names or its order. Tasks that differ in these are not the same under any renaming.
func figures(task *model.Task) string {
	var numbers []int64
	for _, p := range task.Products {
		numbers = append(numbers, int64(*p.Price))
	}
	for _, leg := range task.Legs {
		numbers = append(numbers, int64(leg.Minutes.Value.Max))
	}
	slices.Sort(numbers)
	return fmt.Sprint(numbers)
}

// scaled is a count of tasks with PLANORACLE_STRESS, and otherwise a fifth of it.
func scaled(count int) int {
	if os.Getenv("PLANORACLE_STRESS") != "" {
		return count
	}
	return count / 5
}

func TestTasksDifferAndAreNotTrivial(t *testing.T) {
	for _, kind := range []model.Kind{model.Travel, model.Shopping} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			count := scaled(400)
			stream, err := generate.New(generate.Recipe{Kind: kind, Count: count, Seed: 3})
			require.NoError(t, err)
			seen, missed := map[string]bool{}, 0
			for i := range count {
				task, err := stream.Task(t.Context(), i)
				require.NoError(t, err)
				truth, err := generate.TruthOf(t.Context(), task)
				require.NoError(t, err)
				seen[figures(task)] = true
				if !truth.Greedy.Optimal {
					missed++
				}
			}
			assert.Len(t, seen, count)
			assert.GreaterOrEqual(t, missed, count/2)
			t.Logf("the greedy plan misses %d of %d optima", missed, count)
		})
	}
}

func TestBadRecipesAreRefused(t *testing.T) {
	for _, r := range []generate.Recipe{
		{Count: 1}, {Kind: model.Travel}, {Kind: model.Shopping, Level: generate.Trip, Count: 1}, {Kind: model.Travel, Count: 1, Infeasible: 0.7, Missing: 0.4},
	} {
		_, err := generate.New(r)
		assert.Error(t, err, "%+v", r)
	}
}

func TestNoTaskHasAWarning(t *testing.T) {
	counts := map[generate.Level]int{generate.Easy: scaled(200), generate.Medium: scaled(50), generate.Hard: scaled(5), generate.Trip: scaled(5)}
	for _, kind := range []model.Kind{model.Travel, model.Shopping} {
		for level, count := range counts {
			if level == generate.Trip && kind == model.Shopping {
				continue
			}
			stream, err := generate.New(generate.Recipe{Kind: kind, Level: level, Count: count, Seed: 5, Infeasible: 0.2, Missing: 0.2})
			require.NoError(t, err)
			for i := range count {
				task, err := stream.Task(t.Context(), i)
				require.NoError(t, err)
				assert.Empty(t, task.Warnings(), task.ID)
			}
		}
	}
}
