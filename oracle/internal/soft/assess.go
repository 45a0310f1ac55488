// Package soft measures plans and searches for them, where a task may have soft conditions.
//
// The domains' checkers know only hard conditions. A plan is feasible if it holds with the soft ones dropped, and it
// breaks the lightest set of them that has to be dropped for it to hold.
//
// A soft condition is native if the domain's search weighs it by itself, as one more sum, and otherwise foreign.
package soft

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel"
)

// Conditions lists the task's soft conditions.
func Conditions(task *model.Task) []model.Condition {
	if len(task.Soft) == 0 {
		return nil
	}
	return slices.DeleteFunc(task.Conditions(), func(c model.Condition) bool {
		_, soft := task.Soft[c.ID()]
		return !soft
	})
}

// Weighed writes broken conditions as results and grades do, in the task's order.
func Weighed(task *model.Task, broken []model.Condition) (written []model.Broken) {
	if len(broken) == 0 {
		return nil
	}
	for _, c := range Conditions(task) {
		if slices.Contains(broken, c) {
			written = append(written, model.Broken{Condition: c.ID(), Weight: task.Soft[c.ID()]})
		}
	}
	return written
}

// Assessor checks and measures plans for one task. It is safe for concurrent use.
type Assessor struct {
	// Terms are the task's, with the penalty in its place.
	Terms []model.Term

	task   *model.Task
	domain *domain.Domain
	// soft is native and foreign together.
	soft, native, foreign []model.Condition
	// hardTask has every soft condition dropped, and inspectHard is its checker.
	hardTask    *model.Task
	inspectHard domain.Inspector
}

// Assessment is an inspection whose values are those of Assessor.Terms.
type Assessment struct {
	model.Inspection
	Broken []model.Condition
}

// NewAssessor takes a valid task.
func NewAssessor(task *model.Task) *Assessor {
	a := &Assessor{Terms: task.Terms(), task: task, domain: domain.Of(task), soft: Conditions(task)}
	for _, c := range a.soft {
		if a.domain.Weighs(task, c) {
			a.native = append(a.native, c)
		} else {
			a.foreign = append(a.foreign, c)
		}
	}
	a.hardTask = a.without(a.soft)
	a.inspectHard = a.domain.Inspector(a.hardTask)
	return a
}

// without is the task with some soft conditions dropped, the others hard, and no penalty.
func (a *Assessor) without(dropped []model.Condition) *model.Task {
	return domain.Hardened(a.task, a.Terms, dropped)
}

// variant is the task as a domain solves it: with some foreign conditions dropped, and only the native ones soft.
func (a *Assessor) variant(dropped []model.Condition) *model.Task {
	variant := a.without(dropped)
	if len(a.native) == 0 {
		return variant
	}
	variant.Objective = a.Terms
	variant.Soft = map[model.ConditionID]model.Number{}
	for _, c := range a.native {
		variant.Soft[c.ID()] = a.task.Soft[c.ID()]
	}
	return variant
}

func (a *Assessor) weight(conditions []model.Condition) model.Number {
	return domain.Weight(a.task, conditions)
}

// Admit refuses an objective that is unbounded once the soft conditions are dropped.
func (a *Assessor) Admit() error {
	variant := a.without(a.soft)
	variant.Objective = a.task.Objective // an error points into it
	return a.domain.Admit(variant)
}

// Inspect checks a plan against the hard conditions alone.
func (a *Assessor) Inspect(plan *model.Plan, meter *solver.Meter) model.Inspection {
	return a.inspectHard(plan, meter)
}

// ReadTimes settles what a plan's times mean. That goes by the hard conditions, so that it is the same whichever soft
// ones the plan turns out to break.
func (a *Assessor) ReadTimes(plan *model.Plan) *model.Plan {
	return travel.PastMidnight(a.hardTask, plan)
}

// Assess checks a plan and, if it is feasible, finds what it breaks and its values.
func (a *Assessor) Assess(plan *model.Plan, meter *solver.Meter) Assessment {
	plan = a.ReadTimes(plan)
	return a.assessWith(plan, meter, func() ([]model.Condition, bool) { return a.domain.Breaches(a.task, plan, meter) })
}

// assessWith takes the native conditions that the plan breaks from a function, which is called if it is feasible.
func (a *Assessor) assessWith(plan *model.Plan, meter *solver.Meter, nativeBroken func() ([]model.Condition, bool)) Assessment {
	result := Assessment{Inspection: a.inspectHard(plan, meter)}
	if !result.Holds() {
		return result
	}
	if len(a.soft) == 0 {
		result.Values = domain.WithPenalty(a.Terms, result.Values, 0)
		return result
	}
	var best measurement
	given, ok := nativeBroken()
	if ok {
		best, ok = a.measureAtBest(plan, given, meter)
	}
	if !ok {
		result.LeaveOpen("soft", model.LayerGlobal)
		return result
	}
	result.Values = best.values
	result.Broken = best.broken
	return result
}

// measurement is one way to read a feasible plan.
type measurement struct {
	values []model.Number
	broken []model.Condition
}

var startTime = model.Condition{Kind: model.OnStartTime}

// measureAtBest gives the better reading to a plan that states no step, as that does not say when it sets out.
func (a *Assessor) measureAtBest(plan *model.Plan, given []model.Condition, meter *solver.Meter) (best measurement, ok bool) {
	best, ok = a.measure(plan, given, meter)
	if !ok || len(plan.Steps) > 0 || !slices.Contains(a.soft, startTime) || slices.Contains(best.broken, startTime) {
		return best, ok
	}
	early, ok := a.measure(plan, append(slices.Clip(given), startTime), meter)
	if ok && slices.Compare(domain.Signed(a.Terms, early.values), domain.Signed(a.Terms, best.values)) < 0 {
		best = early
	}
	return best, ok
}

// measure reads a feasible plan as one that breaks the given conditions, and the lightest set of others that it must.
// It is not ok if a limit comes first.
func (a *Assessor) measure(plan *model.Plan, given []model.Condition, meter *solver.Meter) (m measurement, ok bool) {
	t := &trial{assessor: a, plan: plan, meter: meter, given: given}
	broken := slices.Concat(given, t.lightest())
	if t.open {
		return measurement{}, false
	}
	values := domain.WithPenalty(a.Terms, t.inspect(broken).Values, a.weight(broken))
	return measurement{values, broken}, true
}
