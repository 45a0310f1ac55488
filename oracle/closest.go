package oracle

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// closest gives a plan as good as the one found, and as near to the old one as is free in what the term changes does
// not count: the order of the activities, their times, and the coupons.
func (r *replanning) closest(a *assessor, found *model.Result) (*model.Plan, error) {
	plan, values := found.Plan, signed(a.terms, valuesOf(found))
	try := func(other model.Plan) {
		other.Total = nil
		if got := a.assess(&other, r.meter); got.Holds() && slices.Compare(signed(a.terms, got.Values), values) <= 0 {
			plan = &other
		}
	}
	if r.task.Kind == model.Shopping {
		try(model.Plan{Items: plan.Items, Bundles: plan.Bundles, Coupons: model.PlanOf(model.Shopping, r.lines).Coupons})
		return plan, nil
	}
	if variant := r.inOldOrder(plan); variant != nil {
		ordered, err := solve(variant, false, r.meter)
		if err != nil {
			return nil, err
		} else if ordered.Plan != nil {
			try(*ordered.Plan)
		}
	}
	// The search times each step as early as it can. Going backward, each that moves to its old time makes room for the next.
	kept, old, fresh := len(r.task.Past.Kept.Steps), r.task.Past.Rest.Lines(), plan.Lines()
	for i := len(fresh) - 1; i >= kept; i-- {
		for _, was := range slices.Backward(old) {
			if step := plan.Steps[i]; was.Day == step.Day && was.Fits(&fresh[i]) && step.Service == "" {
				steps := slices.Clone(plan.Steps)
				if steps[i].Start, steps[i].End = *was.Start, *was.End; step.IsRide() {
					steps[i].End = was.Start.Add(step.End.Sub(step.Start))
				}
				if try(model.Plan{Steps: steps}); plan.Steps[i] == steps[i] {
					break
				}
			}
		}
	}
	return plan, nil
}

// inOldOrder links the activities that a plan shares with the old one. It is nil if they have their old order already,
// or cannot have it.
func (r *replanning) inOldOrder(plan *model.Plan) *model.Task {
	shared := func(steps, others []model.Step) (ids []string) {
		for _, s := range steps {
			if s.Activity != "" && !slices.Contains(ids, s.Activity) && slices.ContainsFunc(others, func(o model.Step) bool { return o.Activity == s.Activity }) {
				ids = append(ids, s.Activity)
			}
		}
		return ids
	}
	rest := plan.Steps[len(r.task.Past.Kept.Steps):]
	order := shared(r.task.Past.Rest.Steps, rest)
	if slices.Equal(order, shared(rest, r.task.Past.Rest.Steps)) {
		return nil
	}
	variant := r.task.Edited()
	for i := range variant.Activities {
		a := &variant.Activities[i]
		if k := slices.Index(order, a.ID); k > 0 && !slices.ContainsFunc(a.After, func(l model.Link) bool { return l.Activity == order[k-1] }) {
			a.After = append(slices.Clip(a.After), model.Link{Activity: order[k-1]})
		}
	}
	plain := *variant
	if plain.Past, plain.Objective = nil, nil; plain.Validate() != nil { // the links form a cycle
		return nil
	}
	return variant
}

// asWritten takes back what prepare did to the kept lines, where that changes no value: the end of a night that now has
// cut short, times past midnight, and the groups that frozen coupons were given.
func (r *replanning) asWritten(a *assessor, plan *model.Plan) *model.Plan {
	written := &model.Plan{Steps: slices.Clone(plan.Steps), Items: plan.Items, Bundles: plan.Bundles, Coupons: slices.Clone(plan.Coupons)}
	old := model.PlanOf(r.task.Kind, r.lines).Steps
	for i := range min(len(old), len(written.Steps)) {
		step := &written.Steps[i]
		if i < len(r.task.Past.Kept.Steps) || step.Start == old[i].Start && step.End == old[i].End && step.Day == old[i].Day {
			step.Start, step.End = r.old.Plan.Steps[i].Start, r.old.Plan.Steps[i].End
		}
	}
	for i := range r.task.Past.Kept.Coupons {
		written.Coupons[i].Group = r.old.Plan.Coupons[i].Group
	}
	if got := a.assess(written, r.meter); got.Holds() && slices.Equal(got.Values, a.assess(plan, r.meter).Values) {
		return written
	}
	return plan
}
