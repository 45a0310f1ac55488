package search

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// wish is a soft need, or a soft test of a need.
type wish struct {
	model.Condition
	weight model.Number
	need   int
	// test is the need with that one test alone, or nil for the need itself.
	test *model.Need
	// units are those that serve the need and fail the test or, for the need itself, all that serve it.
	units mip.Sum
}

// wishesOf lists a task's soft conditions, which must be needs and their tests, and gives the task without them.
func wishesOf(task *model.Task) (hard *model.Task, wishes []wish) {
	if len(task.Soft) == 0 {
		return task, nil
	}
	var edits []model.Edit
	add := func(c model.Condition, need int, test *model.Need) {
		if weight, soft := task.Soft[c.ID()]; soft {
			wishes, edits = append(wishes, wish{Condition: c, weight: weight, need: need, test: test}), append(edits, model.Edit{Condition: c})
		}
	}
	for k, need := range task.Needs {
		add(model.Condition{Kind: model.OnNeed, Owner: need.ID}, k, nil)
		for _, field := range slices.Sorted(maps.Keys(need.Where)) {
			add(model.Condition{Kind: model.OnWhere, Owner: need.ID, Part: field}, k, &model.Need{Where: model.Where{field: need.Where[field]}})
		}
	}
	return task.Edited(edits...), wishes
}

// failedWishes lists the soft tests that a product fails, of the needs that it can serve.
func (o *order) failedWishes(p int) (failed []int) {
	for i, w := range o.wishes {
		if w.test != nil && slices.Contains(o.serves[p], w.need) && !w.test.Matches(&o.task.Products[p]) {
			failed = append(failed, i)
		}
	}
	return failed
}

// addPenalty returns the weights of the broken wishes.
func (o *order) addPenalty() (penalty mip.Sum) {
	for _, w := range o.wishes {
		broken, quantity := o.NewVar(1, mip.Major), int64(o.task.Needs[w.need].Units())
		if w.test == nil {
			o.AtLeast(w.units.Plus(quantity, broken.Times(1)), quantity)
		} else {
			o.AtMost(w.units.Plus(-quantity, broken.Times(1)), 0)
		}
		penalty = append(penalty, mip.Term{Var: broken, Coef: int64(w.weight)})
	}
	return penalty
}

// broken lists the wishes that a solution's own serving of the needs breaks.
func (o *order) broken(point []int64) (conditions []model.Condition) {
	for _, w := range o.wishes {
		if units := w.units.At(point); w.test == nil && units < int64(o.task.Needs[w.need].Units()) || w.test != nil && units > 0 {
			conditions = append(conditions, w.Condition)
		}
	}
	return conditions
}

// Breaches finds the lightest set of soft needs and tests that a feasible cart breaks. A unit may serve one need or
// another, so that is an optimum too: the same program, with the cart held fixed. It is not ok if the meter stops it.
func Breaches(task *model.Task, plan *model.Plan, meter *solver.Meter) (conditions []model.Condition, ok bool) {
	hard, wishes := wishesOf(task)
	if wishes == nil {
		return nil, true
	}
	o := &order{catalogue: &catalogue{task: hard}, wishes: wishes}
	index, held := o.index(), make([]int64, len(task.Products))
	for _, item := range plan.Items {
		held[index[item.Product]] += item.Quantity.OrOne()
	}
	for _, use := range plan.Bundles {
		for id, units := range task.Bundles[slices.IndexFunc(task.Bundles, func(b model.Bundle) bool { return b.ID == use.Bundle })].Items {
			held[index[id]] += int64(units) * use.Count.OrOne()
		}
	}
	o.stockUp(func(p int) int64 { return held[p] })
	o.addUnits()
	for p, units := range held {
		o.Equal(o.held[p], units)
	}
	solution, err := o.Minimize([]mip.Sum{o.addPenalty()}, meter)
	if err != nil || solution.Status != solver.Optimal {
		return nil, false
	}
	return o.broken(solution.Point), true
}
