package replan

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/soft"
	"github.com/planoracle/planoracle/oracle/internal/solve"
	"github.com/planoracle/planoracle/solver"
)

// nearest holds a plan that is as good as the one found, and takes any other that is.
type nearest struct {
	plan     *model.Plan
	found    *model.Result
	assessor *soft.Assessor
	meter    *solver.Meter
}

func (n *nearest) try(other model.Plan) {
	other.Total = nil
	got := n.assessor.Assess(&other, n.meter)
	if got.Holds() && isAsGood(n.assessor.Terms, got.Values, n.found) {
		n.plan = &other
	}
}

// closest gives a plan as good as the one found, and as near to the old one as is free in what the term changes does
// not count: the order of the activities, their times, and the coupons.
func (r *replanning) closest(assessor *soft.Assessor, found *model.Result) (*model.Plan, error) {
	n := &nearest{plan: found.Plan, found: found, assessor: assessor, meter: r.meter}
	if r.task.Kind == model.Shopping {
		n.try(model.Plan{Items: found.Plan.Items, Bundles: found.Plan.Bundles, Coupons: r.oldPlan().Coupons})
		return n.plan, nil
	}
	if variant := r.inOldOrder(found.Plan); variant != nil {
		ordered, err := solve.Task(variant, false, r.meter)
		if err != nil {
			return nil, err
		}
		if ordered.Plan != nil {
			n.try(*ordered.Plan)
		}
	}

	// The search times each step as early as it can. Going backward, each that moves to its old time makes room for the next.
	old := r.task.Past.Rest.Lines()
	lines := n.plan.Lines()
	for i := len(lines) - 1; i >= len(r.task.Past.Kept.Steps); i-- {
		n.tryOldTimes(i, &lines[i], old)
	}
	return n.plan, nil
}

// tryOldTimes moves a step to the time of the latest old line that does the same, and at which it fits.
func (n *nearest) tryOldTimes(i int, line *model.Line, old []model.Line) {
	for _, was := range slices.Backward(old) {
		step := n.plan.Steps[i]
		if step.Service != "" || was.Day != step.Day || !was.Fits(line) {
			continue
		}
		moved := step
		moved.Start = *was.Start
		moved.End = *was.End
		if step.IsRide() { // its leg may take another time now
			moved.End = moved.Start.Add(step.End.Sub(step.Start))
		}
		steps := slices.Clone(n.plan.Steps)
		steps[i] = moved
		n.try(model.Plan{Steps: steps})
		if n.plan.Steps[i] == moved {
			return
		}
	}
}

// inOldOrder links the activities that a plan shares with the old one. It is nil if they have their old order already,
// or cannot have it.
func (r *replanning) inOldOrder(plan *model.Plan) *model.Task {
	oldRest := r.task.Past.Rest.Steps
	newRest := plan.Steps[len(r.task.Past.Kept.Steps):]
	order := sharedActivities(oldRest, newRest)
	if slices.Equal(order, sharedActivities(newRest, oldRest)) {
		return nil
	}
	variant := r.task.Edited()
	for i := range variant.Activities {
		a := &variant.Activities[i]
		k := slices.Index(order, a.ID)
		if k > 0 && !slices.ContainsFunc(a.After, func(l model.Link) bool { return l.Name() == order[k-1] }) {
			a.After = append(slices.Clip(a.After), model.Link{Activity: order[k-1]})
		}
	}
	bare := *variant
	bare.Past = nil
	bare.Objective = nil
	bare.Limits = nil
	if bare.Validate() != nil { // the links form a cycle
		return nil
	}
	return variant
}

// sharedActivities lists those of the steps that the others have too, in the steps' order.
func sharedActivities(steps, others []model.Step) (ids []string) {
	for _, s := range steps {
		if s.Activity == "" || slices.Contains(ids, s.Activity) {
			continue
		}
		if slices.ContainsFunc(others, func(other model.Step) bool { return other.Activity == s.Activity }) {
			ids = append(ids, s.Activity)
		}
	}
	return ids
}
