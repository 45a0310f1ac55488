package explain

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
)

func sacrifice(c model.Condition) int  { return c.Kind.Traits().Sacrifice }
func remoteness(c model.Condition) int { return c.Kind.Traits().Remoteness }

// sortedBy sorts a copy of a set, and keeps the order of those that tie.
func sortedBy[Rank cmp.Ordered](all []model.Condition, set []int, rank func(model.Condition) Rank) []int {
	sorted := slices.Clone(set)
	slices.SortStableFunc(sorted, func(i, j int) int { return cmp.Compare(rank(all[i]), rank(all[j])) })
	return sorted
}

// lengths has the minutes of each activity.
type lengths map[string]model.Duration

func lengthsOf(task *model.Task) lengths {
	l := lengths{}
	for i := range task.Activities {
		l[task.Activities[i].ID] = task.Activities[i].Minutes.Or(0)
	}
	return l
}

// forConflict ranks the conditions of the whole plan first, and then each activity with its own, the longest first.
// A conflict among long activities has few, and few are quickly packed.
func (l lengths) forConflict(c model.Condition) model.Duration {
	if c.Whole().Kind != model.OnActivity {
		return math.MinInt64
	}
	return -l[c.Owner]
}

// forRepair ranks it first to leave an activity out, and the longest before the others. That takes the fewest changes,
// and has no value to move. The least move of a value lies just where the plan no longer fits, which is hardest to prove.
func (l lengths) forRepair(c model.Condition) model.Duration {
	if c.Kind != model.OnActivity {
		return 1
	}
	return -l[c.Owner]
}
