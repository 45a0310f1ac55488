package shopping

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// settleLimits restates each limit that the done units would break: by an unknown, or by passing a max. Each of its sides
// becomes a limit of its own, with the same id, over attributes that no user could have named.
func (s *settlement) settleLimits() {
	task := s.task
	if len(s.held) == 0 {
		return
	}
	var limits []model.Limit
	for i := range task.Limits {
		sides := sidesOf(task, &task.Limits[i])
		if !slices.ContainsFunc(sides, s.isBrokenByDone) {
			limits = append(limits, task.Limits[i])
			continue
		}
		for _, side := range sides {
			limits = s.appendRestated(limits, side)
		}
	}
	task.Limits = limits
}

// sidesOf has a limit's term first, as the objective means the first limit with its id.
func sidesOf(task *model.Task, limit *model.Limit) (sides []model.LimitSide) {
	for _, term := range task.Objective {
		if side, ok := task.LimitSideOf(term); ok {
			sides = append(sides, side)
		}
	}
	return slices.DeleteFunc(append(sides, task.LimitSides()...), func(side model.LimitSide) bool { return side.Limit != limit })
}

func (s *settlement) isBrokenByDone(side model.LimitSide) bool {
	isUnknown := func(p model.Product) bool { return s.held[p.ID] > 0 && side.Share(p.Thing()).Unknown }
	return slices.ContainsFunc(s.task.Products, isUnknown) || len(s.passedMaxes(side)) > 0
}

// passedMaxes has what the done units reach, in each group in which that is over a max. Without per, that is the group "".
func (s *settlement) passedMaxes(side model.LimitSide) map[string]model.Number {
	if side.Bound == nil || side.Sense == model.Maximize || !s.task.Past.Lenient { // negative amounts may yet make up for them
		return nil
	}
	type valueInGroup struct{ value, group string }
	reached, seen := map[string]model.Number{}, map[valueInGroup]bool{}
	for i := range s.task.Products {
		product := &s.task.Products[i]
		if s.held[product.ID] == 0 {
			continue
		}
		share := side.Share(product.Thing())
		if side.Limit.Per == "" && (share.Amount != 0 || share.Values != nil) {
			share.Groups = []string{""}
		}
		for _, group := range share.Groups {
			reached[group] = plusUnits(reached[group], s.held[product.ID], share.Amount)
			for _, value := range share.Values {
				if !seen[valueInGroup{value, group}] {
					seen[valueInGroup{value, group}] = true
					reached[group] += model.One
				}
			}
		}
	}
	maps.DeleteFunc(reached, func(_ string, value model.Number) bool { return value <= *side.Bound })
	return reached
}

// appendRestated adds a side as a limit, and one more for each group whose max the done units have passed.
func (s *settlement) appendRestated(limits []model.Limit, side model.LimitSide) []model.Limit {
	passed := s.passedMaxes(side)
	shares := s.settledShares(side)
	whole := model.Limit{ID: side.Limit.ID, Per: side.Limit.Per, Distinct: side.Limit.Distinct}
	if side.Sense == model.Maximize {
		whole.Min = side.Bound
	} else {
		whole.Max = side.Bound
	}
	if reached, isPassed := passed[""]; isPassed {
		whole.Max = &reached
		return append(limits, s.overShares(whole, shares, len(limits)))
	}
	for _, group := range slices.Sorted(maps.Keys(passed)) {
		inGroup := make([]model.Share, len(shares))
		for p := range shares {
			if k := slices.Index(shares[p].Groups, group); k >= 0 {
				shares[p].Groups = slices.Delete(shares[p].Groups, k, k+1)
				inGroup[p] = shares[p]
			}
		}
		alone := model.Limit{ID: whole.ID, Distinct: whole.Distinct, Max: new(passed[group])}
		limits = append(limits, s.overShares(alone, inGroup, len(limits)))
	}
	return append(limits, s.overShares(whole, shares, len(limits)))
}

// settledShares has done units of unknown share add nothing. More of them would rely on the unknown, so there are no more.
func (s *settlement) settledShares(side model.LimitSide) []model.Share {
	shares := make([]model.Share, len(s.task.Products))
	for p := range shares {
		product := &s.task.Products[p]
		shares[p] = side.Share(product.Thing())
		if held := s.held[product.ID]; held > 0 && shares[p].Unknown {
			shares[p] = model.Share{}
			product.Stock = model.Known(held)
		}
	}
	return shares
}

// overShares writes each product's share into new attributes, and has a limit read those. Its number keeps them apart.
func (s *settlement) overShares(limit model.Limit, shares []model.Share, number int) model.Limit {
	measured, per := fmt.Sprint("\x00measured", number), fmt.Sprint("\x00per", number)
	keys := keyNumbers{}
	for p, share := range shares {
		attributes := map[string]model.Value{measured: share.Amount.Value(), per: keys.list(share.Groups)}
		if limit.Distinct != "" {
			attributes[measured] = keys.list(share.Values)
		}
		if share.IsEnough {
			attributes[measured] = valueAtBest()
		}
		if share.InEveryGroup {
			attributes[per] = valueAtBest()
		}
		if share.Unknown {
			attributes[measured] = model.Text("unknown")
			attributes[per] = attributes[measured]
		}
		maps.Copy(attributes, s.task.Products[p].Attributes)
		s.task.Products[p].Attributes = attributes
	}
	if limit.Per != "" {
		limit.Per = per
	}
	if limit.Distinct != "" {
		limit.Distinct = measured
	} else {
		limit.Sum = measured
	}
	return limit
}

// valueAtBest is what Task.AtBest makes of an unknown.
func valueAtBest() model.Value {
	const field = "value"
	var task model.Task
	task.Products = []model.Product{{Attributes: map[string]model.Value{field: model.Text("unknown")}}}
	return task.AtBest(func(model.Lack) bool { return true }).Products[0].Attributes[field]
}

// keyNumbers stand for the values and the groups of shares, which would not all stay apart as text.
type keyNumbers map[string]int

func (n keyNumbers) list(keys []string) (list model.Value) {
	numbers := make([]int, len(keys))
	for k, key := range keys {
		if n[key] == 0 {
			n[key] = len(n) + 1
		}
		numbers[k] = n[key]
	}
	text, _ := json.Marshal(numbers) // neither step can fail on a list of numbers
	_ = list.UnmarshalJSON(text)
	return list
}
