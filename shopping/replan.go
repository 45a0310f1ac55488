package shopping

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/shopping/internal/search"
	"github.com/planoracle/planoracle/solver"
)

// solveRest searches for the best cart that holds a task's kept lines, and writes those first.
func solveRest(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, search.Solution, error) {
	s := settle(task)
	if s.isHopeless() {
		var none search.Solution
		none.Status = solver.Infeasible
		return nil, none, nil
	}
	plan, solution, err := search.Solve(s.task, anyPlan, meter)
	if plan == nil {
		return nil, solution, err
	}
	if !anyPlan {
		s.amendOutcome(&solution.Outcome)
	}
	lines := slices.Concat(s.kept, s.addedLines(plan))
	return model.PlanOf(model.Shopping, lines), solution, err
}

// isHopeless holds if the amendments alone pass the budget, or a kept line is of something that is no longer sold,
// or of sets that it does not fill.
func (s *settlement) isHopeless() bool {
	if most := s.task.Budget.Max; most != nil && *most < 0 {
		return true
	}
	for _, line := range s.task.Past.Kept.Lines() {
		if line.Coupon == "" && s.findProduct(line.Product) < 0 && s.findBundle(line.Bundle) < 0 {
			return true
		}
	}
	return slices.ContainsFunc(s.task.Bundles, func(b model.Bundle) bool { return b.Units > 0 && !s.fillsKeptSets(&b) })
}

// amendOutcome turns the settled task's cost into the true one.
func (s *settlement) amendOutcome(outcome *solver.Outcome) {
	for k, term := range s.task.Objective {
		if term.Name != model.TermCost {
			continue
		}
		amended := int64(s.amended.Number() * term.Sense.Sign())
		outcome.Values[k] += amended
		if k == outcome.Proved {
			outcome.Bound += amended
		}
	}
}

// addedLines lists what a cart of the settled task holds beyond the kept lines, under the stated ids.
func (s *settlement) addedLines(plan *model.Plan) (added []model.Line) {
	keptLines := s.task.Past.Kept.Lines()
	for _, line := range plan.Lines() {
		for _, kept := range keptLines {
			switch {
			case line.Product != "" && line.Product == kept.Product:
				line.Quantity -= model.Count(kept.Quantity.OrOne())
			case line.Bundle != "" && line.Bundle == kept.Bundle:
				line.Items = without(line.Items, kept.Items)
				line.Count -= model.Count(kept.Count.OrOne())
			case line.Coupon != "" && line.Coupon == kept.Coupon && model.Fold(line.Group) == model.Fold(kept.Group):
				line.Count -= model.Count(kept.Count.OrOne())
			}
		}
		if line.Quantity > 0 || line.Count > 0 {
			line.ID = ""
			line.Product = s.statedID(model.ChargeItem, line.Product)
			line.Bundle = s.statedID(model.ChargeBundle, line.Bundle)
			line.Items = renamed(line.Items, s.statedID)
			added = append(added, line)
		}
	}
	return added
}

// BoughtNeeds lists the needs of a replanned order that its done lines meet, whichever way those are shared out.
func BoughtNeeds(task *model.Task) (ids []string) {
	if task.Past == nil || task.Past.Done == 0 {
		return nil
	}
	s := settle(task)
	for k := range task.Needs {
		if s.meets(task.Needs, k) {
			ids = append(ids, task.Needs[k].ID)
		}
	}
	return ids
}

// meets reports whether the done units give need k something, and enough. With a measure, whole units may fit under a max
// in no way, so they must all fit together.
func (s *settlement) meets(needs []model.Need, k int) bool {
	need := &needs[k]
	wanted := need.Wanted()
	var surely, atMost model.Number
	for i := range s.task.Products {
		product := &s.task.Products[i]
		if s.held[product.ID] > 0 && need.Matches(product) {
			surely = plusUnits(surely, s.unitsLeftFor(needs, k, product), need.AmountOf(product))
			atMost = plusUnits(atMost, s.held[product.ID], need.AmountOf(product))
		}
	}
	fits := need.Measure == "" || wanted.Max == nil || atMost <= *wanted.Max
	return surely >= wanted.Min && (surely > 0 || need.Range == nil) && fits
}

// plusUnits adds what some units count to a sum, which it keeps within what a plan may have.
func plusUnits(sum model.Number, units int, each model.Number) model.Number {
	most := model.MaxTotal.Number()
	if size := max(each, -each); size > 0 {
		units = min(units, int(2*most/size))
	}
	return min(max(sum+each*model.Number(units), -most), most)
}

// unitsLeftFor counts the done units of a product that serve need k once every other need has taken what it can.
func (s *settlement) unitsLeftFor(needs []model.Need, k int, product *model.Product) int {
	units := s.held[product.ID]
	for other := range needs {
		if other == k || !needs[other].Matches(product) {
			continue
		}
		most := needs[other].Wanted().Max
		if s.task.Distinct || most == nil {
			return 0
		}
		units -= int(*most / needs[other].AmountOf(product))
	}
	return max(0, units)
}
