package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Wrong is a copy of a plan, which may be nil, with a few random mistakes. It is well formed, and may still hold.
func Wrong(r Rand, task *model.Task, plan *model.Plan) *model.Plan {
	wrong := model.PlanOf(task.Kind, plan.Lines())
	for range r.Between(1, 4) {
		if task.Kind == model.Shopping {
			spoilCart(r, task, wrong)
			spoilSets(r, task, wrong)
		} else {
			spoilSteps(r, task, wrong)
		}
	}
	if r.Chance(10) {
		wrong.Total = new(model.Money(r.Between(0, 5000)))
	}
	return wrong
}

// someID is mostly that of an entry of the list, and otherwise one that no task has.
func someID[T any](r Rand, list []T, id func(T) string) string {
	if len(list) == 0 || r.Chance(8) {
		return "stranger"
	}
	return id(Pick(r, list...))
}

func withoutOne[T any](r Rand, list []T) []T {
	if len(list) == 0 {
		return list
	}
	i := r.IntN(len(list))
	return slices.Delete(list, i, i+1)
}

func spoilCart(r Rand, task *model.Task, plan *model.Plan) {
	count := Pick[model.Count](r, 0, 0, 1, 2, 3)
	switch r.IntN(6) {
	case 0:
		plan.Items = withoutOne(r, plan.Items)
	case 1, 2:
		id := someID(r, task.Products, func(p model.Product) string { return p.ID })
		plan.Items = append(plan.Items, model.Item{Product: id, Quantity: count})
	case 3:
		id := someID(r, task.Bundles, func(b model.Bundle) string { return b.ID })
		plan.Bundles = append(plan.Bundles, model.BundleUse{Bundle: id, Count: count})
	default:
		id := someID(r, task.Coupons, func(c model.Coupon) string { return c.ID })
		group := someID(r, task.Products, func(p model.Product) string { return Pick(r, p.Brand, p.Store, "") })
		plan.Coupons = append(plan.Coupons, model.CouponUse{Coupon: id, Count: count, Group: group})
	}
}

func spoilSteps(r Rand, task *model.Task, plan *model.Plan) {
	if len(plan.Steps) == 0 || r.Chance(25) {
		plan.Steps = slices.Insert(plan.Steps, r.Between(0, len(plan.Steps)), someStep(r, task))
		return
	}
	step := &plan.Steps[r.IntN(len(plan.Steps))]
	shift := model.Time(Pick[model.Duration](r, -600, -90, -10, -1, 1, 10, 90, 600) * model.Minute)
	switch r.IntN(7) {
	case 0:
		plan.Steps = withoutOne(r, plan.Steps)
	case 1:
		step.Start = max(0, step.Start+shift)
		step.End = max(0, step.End+shift)
	case 2:
		step.End = max(0, step.End+shift)
	case 3:
		step.Day = model.Count(r.Between(1, 4))
	case 4:
		other := &plan.Steps[r.IntN(len(plan.Steps))]
		*step, *other = *other, *step
	case 5:
		step.Class = Pick(r, "", "stranger")
		step.Mode = Pick(r, step.Mode, "stranger")
		if step.At != "" {
			step.At = Pick(r, "", "stranger", task.Start.At)
		}
	default:
		other := someStep(r, task)
		other.Day = step.Day
		other.Start = step.Start
		other.End = step.End
		*step = other
	}
}

func someStep(r Rand, task *model.Task) model.Step {
	start := task.Start.Time.Add(model.Duration(r.Between(0, 600)) * model.Minute)
	step := model.Step{Start: start, End: start.Add(model.Duration(r.Between(0, 90)) * model.Minute)}
	kinds := 5
	if task.IsTrip() {
		step.Day = model.Count(r.Between(1, task.Days.Count))
		kinds = 10
	}
	switch kind := r.IntN(kinds); {
	case kind < 3:
		step.Activity = someID(r, task.Activities, func(a model.Activity) string { return a.ID })
	case kind < 5 && r.Chance(95):
		step.To = someID(r, task.Legs, func(l model.Leg) string { return l.To })
	case kind < 8:
		step.Lodging = someID(r, task.Lodging, func(l model.Lodging) string { return l.ID })
	default:
		step.Service = someID(r, task.Services, func(s model.Service) string { return s.ID })
	}
	return step
}
