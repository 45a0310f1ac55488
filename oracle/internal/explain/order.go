package explain

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

func sacrifice(c model.Condition) int  { return c.Kind.Traits().Sacrifice }
func remoteness(c model.Condition) int { return c.Kind.Traits().Remoteness }

// sortedBy sorts a copy of a set, and keeps the order of those that tie.
func sortedBy(all []model.Condition, set []int, rank func(model.Condition) int) []int {
	sorted := slices.Clone(set)
	slices.SortStableFunc(sorted, func(i, j int) int { return cmp.Compare(rank(all[i]), rank(all[j])) })
	return sorted
}

// byLength ranks the activities from 0, the longest first.
type byLength map[string]int

func rankByLength(task *model.Task) byLength {
	sorted := slices.Clone(task.Activities)
	slices.SortStableFunc(sorted, func(a, b model.Activity) int { return cmp.Compare(b.Minutes.Or(0), a.Minutes.Or(0)) })
	ranks := byLength{}
	for rank := range sorted {
		ranks[sorted[rank].ID] = rank
	}
	return ranks
}

// forConflict ranks the conditions of the whole plan first, and then each activity with its own, the longest first.
// A conflict among long activities has few, and few are quickly packed.
func (ranks byLength) forConflict(c model.Condition) int {
	if c.Whole().Kind != model.OnActivity {
		return -1
	}
	return ranks[c.Owner]
}

// forRepair ranks it first to leave an activity out, and the longest before the others. That takes the fewest changes,
// and has no value to move. The least move of a value lies just where the plan no longer fits, which is hardest to prove.
func (ranks byLength) forRepair(c model.Condition) int {
	if c.Kind != model.OnActivity {
		return len(ranks)
	}
	return ranks[c.Owner]
}
