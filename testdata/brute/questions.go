package brute

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

func (t *Truth) hasPlan(dropped func(model.ConditionID) bool) bool {
	set := slices.DeleteFunc(slices.Clone(t.Conditions), func(c model.Condition) bool { return !dropped(c.ID()) })
	key := fmt.Sprint(set)
	if _, known := t.allowed[key]; !known {
		t.allowed[key] = HasPlan(without(t.hoped, set))
	}
	return t.allowed[key]
}

func (t *Truth) allowsWithout(ids []model.ConditionID) bool {
	return t.hasPlan(func(id model.ConditionID) bool { return slices.Contains(ids, id) })
}

// AllowsWith reports whether these unknowns, at their best, allow a plan.
func (t *Truth) AllowsWith(ids []model.UnknownID) bool {
	return HasPlan(t.hard.AtBest(func(l model.Lack) bool { return slices.Contains(ids, l.ID) }))
}

// isLeast reports whether a set has a property, and loses it with any one member.
func isLeast[T any](set []T, has func([]T) bool) bool {
	for k := range set {
		if has(slices.Delete(slices.Clone(set), k, k+1)) {
			return false
		}
	}
	return has(set)
}

func eachAlone[T any](set []T, has func([]T) bool) bool {
	return len(set) > 0 && !slices.ContainsFunc(set, func(member T) bool { return !has([]T{member}) })
}

// IsConflict reports whether the conditions are a minimal set without a plan.
func (t *Truth) IsConflict(ids []model.ConditionID) bool {
	return isLeast(ids, func(kept []model.ConditionID) bool {
		return !t.hasPlan(func(id model.ConditionID) bool { return !slices.Contains(kept, id) })
	})
}

// IsLeastMissing reports whether the unknowns are a minimal set that allows a plan.
func (t *Truth) IsLeastMissing(ids []model.UnknownID) bool { return isLeast(ids, t.AllowsWith) }

func (t *Truth) droppable() (ids []model.ConditionID) {
	for _, c := range t.Conditions {
		if !slices.Contains(t.Task.Fixed, string(c.ID())) {
			ids = append(ids, c.ID())
		}
	}
	return ids
}

// LoneRepairs lists the conditions that give a plan when dropped alone.
func (t *Truth) LoneRepairs() []model.ConditionID {
	return slices.DeleteFunc(t.droppable(), func(id model.ConditionID) bool { return !t.allowsWithout([]model.ConditionID{id}) })
}

// CountLargerRepairs counts the minimal sets of several conditions whose dropping gives a plan.
func (t *Truth) CountLargerRepairs() (count int) {
	// Showing that there is no plan takes longest, so the large sets come first, and answer for those within them.
	var inVain [][]model.ConditionID
	allows := func(set []model.ConditionID) bool {
		holdsSet := func(large []model.ConditionID) bool {
			return !slices.ContainsFunc(set, func(id model.ConditionID) bool { return !slices.Contains(large, id) })
		}
		if slices.ContainsFunc(inVain, holdsSet) {
			return false
		}
		ok := t.allowsWithout(set)
		if !ok {
			inVain = append(inVain, set)
		}
		return ok
	}
	for _, set := range slices.Backward(slices.Collect(subsets(t.droppable()))) {
		if len(set) > 1 && allows(set) && isLeast(set, allows) {
			count++
		}
	}
	return count
}

// FaultOfRepair says how a repair gives no plan, or changes more than it must. It is empty for a right one.
func (t *Truth) FaultOfRepair(edits []model.Edit) string {
	if !HasPlan(t.hoped.Edited(edits...)) {
		return "it gives no plan"
	}
	for k, edit := range edits {
		others := t.hoped.Edited(slices.Delete(slices.Clone(edits), k, k+1)...)
		if HasPlan(others) {
			return fmt.Sprint(edit.ID(), " is needless")
		}
		for _, to := range rivalValues(others, edit) {
			if (to >= 0 || isOfLimit(edit.Condition)) && HasPlan(others.Edited(model.Edit{Condition: edit.Condition, To: &to})) {
				return fmt.Sprint(edit.ID(), " would do at ", to)
			}
		}
	}
	return ""
}

func isOfLimit(c model.Condition) bool {
	return c.Kind == model.OnLimitMin || c.Kind == model.OnLimitMax
}

// rivalValues are values that would have been the better change: the next nearer one, the mirror image of an earlier
// one, and a spread of those between. For a condition that is dropped, 0 would be.
func rivalValues(task *model.Task, edit model.Edit) (values []model.Number) {
	from, movable := task.Setting(edit.Condition)
	if edit.To == nil {
		if movable {
			return []model.Number{0}
		}
		return nil
	}
	unit := model.Duration(1).Number()
	if edit.Kind == model.OnBudgetMax || edit.Kind == model.OnBudgetMin {
		unit = model.Cent.Number()
	}
	if isOfLimit(edit.Condition) {
		unit = 1
	}
	distance := max(*edit.To-from, from-*edit.To)
	if *edit.To < from && !isOfLimit(edit.Condition) {
		values = append(values, from+distance)
	}
	const spread = 6
	for k := range model.Number(spread) {
		nearer := (distance - unit) / unit * (k + 1) / spread * unit
		if edit.Kind != model.OnLimitMin { // a greater min is no help, and can take many circles of rides to try
			values = append(values, from+nearer)
		}
		values = append(values, from-nearer)
	}
	return values
}

// AsksRightly applies the rules for grading a clarification that names things.
func (t *Truth) AsksRightly(c *model.Clarification) bool {
	if t.Status == model.NeedsInformation && len(c.Conditions) == 0 {
		lacks := t.hard.Unknowns()
		exist := eachAlone(c.Missing, func(id []model.UnknownID) bool {
			return slices.ContainsFunc(lacks, func(l model.Lack) bool { return l.ID == id[0] })
		})
		return exist && (t.IsLeastMissing(c.Missing) || eachAlone(c.Missing, t.AllowsWith))
	}
	var named, owned, promised []model.ConditionID
	for _, condition := range t.Conditions {
		id := condition.ID()
		isPart := func(part model.Condition) bool {
			return part.Owner == condition.Owner && slices.Contains(c.Conditions, part.ID())
		}
		if slices.Contains(c.Conditions, id) {
			named = append(named, id)
		}
		if slices.Contains(named, id) || (condition.Kind == model.OnNeed || condition.Kind == model.OnActivity || condition.Kind == model.OnWish) && slices.ContainsFunc(t.Conditions, isPart) {
			owned = append(owned, id)
		}
		if slices.Contains(owned, id) || condition.Kind == model.OnCommitment {
			promised = append(promised, id)
		}
	}
	if t.Status != model.Infeasible || c.Conditions == nil || len(c.Missing) > 0 || len(named) < len(c.Conditions) {
		return false
	}
	free := eachAlone(named, func(id []model.ConditionID) bool { return slices.Contains(t.droppable(), id[0]) })
	return t.isConflictButForFixed(named) || t.isConflictButForFixed(owned) || t.isConflictButForFixed(promised) ||
		free && (isLeast(named, t.allowsWithout) || eachAlone(named, t.allowsWithout))
}

// isConflictButForFixed tries every set of the fixed conditions as the ones that were left out.
func (t *Truth) isConflictButForFixed(ids []model.ConditionID) bool {
	var fixed []model.ConditionID
	for _, c := range t.Conditions {
		if slices.Contains(t.Task.Fixed, string(c.ID())) && !slices.Contains(ids, c.ID()) {
			fixed = append(fixed, c.ID())
		}
	}
	for tacit := range subsets(fixed) {
		if t.IsConflict(slices.Concat(ids, tacit)) {
			return true
		}
	}
	return false
}
