package search

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// softRule is a soft need, or a soft test of a need.
type softRule struct {
	condition model.Condition
	weight    model.Number
	// need is the need's index. least is its min, and mostUnits bounds the units that serve it.
	need             int
	least, mostUnits int64
	// test is the need with that one test alone, or nil for the need itself.
	test *model.Need
	// units are those that serve the need and fail the test or, for the need itself, the amount of all that serve it.
	units mip.Sum
}

// splitSoft lists a task's soft conditions, which must be needs and their tests, and gives the task without them.
func splitSoft(task *model.Task) (hard *model.Task, soft []softRule) {
	if len(task.Soft) == 0 {
		return task, nil
	}
	var drops []model.Edit
	addIfSoft := func(condition model.Condition, need int, test *model.Need) {
		if weight, ok := task.Soft[condition.ID()]; ok {
			wanted := quantityOf(&task.Needs[need])
			soft = append(soft, softRule{condition: condition, weight: weight, need: need, least: wanted.least, mostUnits: wanted.most, test: test})
			drops = append(drops, model.Edit{Condition: condition})
		}
	}
	for k, need := range task.Needs {
		addIfSoft(model.Condition{Kind: model.OnNeed, Owner: need.ID}, k, nil)
		for _, field := range slices.Sorted(maps.Keys(need.Where)) {
			test := &model.Need{Where: model.Where{field: need.Where[field]}}
			addIfSoft(model.Condition{Kind: model.OnWhere, Owner: need.ID, Part: field}, k, test)
		}
	}
	return task.Edited(drops...), soft
}

// failedTests lists the soft tests that a product fails, of the needs that it can serve.
func failedTests(soft []softRule, product *model.Product, serves []int) (failed []int) {
	for i, rule := range soft {
		if rule.test != nil && slices.Contains(serves, rule.need) && !rule.test.Matches(product) {
			failed = append(failed, i)
		}
	}
	return failed
}

// addPenalty returns the weights of the broken rules.
func addPenalty(program *program, soft []softRule) (penalty mip.Sum) {
	for _, rule := range soft {
		broken := program.NewVar(1, mip.Major)
		if rule.test == nil {
			program.AtLeast(rule.units.Plus(rule.least, broken.Times(1)), rule.least)
		} else {
			program.AtMost(rule.units.Plus(-min(rule.mostUnits, program.Most(rule.units)), broken.Times(1)), 0)
		}
		penalty = append(penalty, mip.Term{Var: broken, Coef: int64(rule.weight)})
	}
	return penalty
}

func (r softRule) isBrokenAt(point []int64) bool {
	if r.test == nil {
		return r.units.At(point) < r.least
	}
	return r.units.At(point) > 0
}

// brokenAt lists the rules that a solution's own serving of the needs breaks.
func brokenAt(soft []softRule, point []int64) (conditions []model.Condition) {
	for _, rule := range soft {
		if rule.isBrokenAt(point) {
			conditions = append(conditions, rule.condition)
		}
	}
	return conditions
}

// Breaches finds the lightest set of soft needs and tests that a feasible cart breaks. A unit may serve one need or
// another, so that is an optimum too: the same program, with the cart held fixed. It is not ok if the meter stops it.
func Breaches(task *model.Task, plan *model.Plan, meter *solver.Meter) (conditions []model.Condition, ok bool) {
	hard, soft := splitSoft(task)
	if soft == nil {
		return nil, true
	}
	c := &catalogue{task: hard}
	held := c.unitsIn(plan)
	c.readProducts(func(p int) int64 { return held[p] })
	program := &program{}
	goods := newGoods(c, program)
	goods.addNeeds(soft)
	for p, units := range held {
		program.Equal(goods.held[p], units)
	}
	solution, err := program.Minimize([]mip.Sum{addPenalty(program, soft)}, meter)
	if err != nil || solution.Status != solver.Optimal {
		return nil, false
	}
	return brokenAt(soft, solution.Point), true
}

// unitsIn counts each product's units in a cart, loose or bundled.
func (c *catalogue) unitsIn(plan *model.Plan) []int64 {
	index := c.productIndex()
	held := make([]int64, len(c.task.Products))
	for _, item := range plan.Items {
		held[index[item.Product]] += item.Quantity.OrOne()
	}
	for _, use := range plan.Bundles {
		bundle := &c.task.Bundles[c.findBundle(use.Bundle)]
		for id, units := range bundle.Items {
			held[index[id]] += int64(units) * use.Count.OrOne()
		}
		if isSet(bundle) && use.Items != nil {
			for id, units := range *use.Items {
				held[index[id]] += units.OrOne()
			}
		}
	}
	return held
}

// findBundle gives a bundle's index, or -1.
func (c *catalogue) findBundle(id string) int {
	return slices.IndexFunc(c.task.Bundles, func(b model.Bundle) bool { return b.ID == id })
}
