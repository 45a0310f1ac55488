package oracle

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel"
)

func softConditions(task *model.Task) []model.Condition {
	if len(task.Soft) == 0 {
		return nil
	}
	return slices.DeleteFunc(task.Conditions(), func(c model.Condition) bool {
		_, soft := task.Soft[c.ID()]
		return !soft
	})
}

func isPenalty(term model.Term) bool { return term.Name == model.TermPenalty }

// assessor checks and measures plans for a task that may have soft conditions. It is safe for concurrent use.
//
// The domains' checkers know only hard conditions. A plan is feasible if it holds with the soft ones dropped, and
// it breaks the lightest set of them that has to be dropped for it to hold.
type assessor struct {
	task  *model.Task
	terms []model.Term
	soft  []model.Condition
	// native are the soft conditions that the domain weighs by itself, and foreign the others.
	native, foreign []model.Condition
	// hardTask has every soft condition dropped, and hard is its checker.
	hardTask *model.Task
	hard     inspector
}

// assessment is an inspection whose values are those of Task.Terms.
type assessment struct {
	model.Inspection
	broken []model.Condition
}

func newAssessor(task *model.Task) *assessor {
	a := &assessor{task: task, terms: task.Terms(), soft: softConditions(task)}
	for _, c := range a.soft {
		if domains[task.Kind].weighs(c) {
			a.native = append(a.native, c)
		} else {
			a.foreign = append(a.foreign, c)
		}
	}
	a.hardTask = a.without(a.soft)
	a.hard = domains[task.Kind].inspector(a.hardTask)
	return a
}

// without is the task with some soft conditions dropped, the others hard, and no penalty.
func (a *assessor) without(dropped []model.Condition) *model.Task {
	variant := a.task.Edited(drops(dropped)...)
	variant.Soft, variant.Objective = nil, slices.DeleteFunc(slices.Clone(a.terms), isPenalty)
	return variant
}

// variant is the task as a domain solves it: with some foreign conditions dropped, and only the native ones soft.
func (a *assessor) variant(dropped []model.Condition) *model.Task {
	variant := a.without(dropped)
	if len(a.native) > 0 {
		variant.Objective, variant.Soft = a.terms, map[model.ConditionID]model.Number{}
		for _, c := range a.native {
			variant.Soft[c.ID()] = a.task.Soft[c.ID()]
		}
	}
	return variant
}

// admit refuses an objective that is unbounded once the soft conditions are dropped.
func (a *assessor) admit() error {
	variant := a.without(a.soft)
	variant.Objective = a.task.Objective // an error points into it
	return domains[a.task.Kind].admit(variant)
}

func (a *assessor) weight(conditions []model.Condition) (sum model.Number) {
	for _, c := range conditions {
		sum += a.task.Soft[c.ID()]
	}
	return sum
}

// read settles what a plan's times mean. That goes by the hard conditions, so that it is the same whichever soft ones
// the plan turns out to break.
func (a *assessor) read(plan *model.Plan) *model.Plan { return travel.PastMidnight(a.hardTask, plan) }

func (a *assessor) assess(plan *model.Plan, meter *solver.Meter) assessment {
	plan = a.read(plan)
	return a.assessWith(plan, meter, func() ([]model.Condition, bool) { return domains[a.task.Kind].breaches(a.task, plan, meter) })
}

// assessWith takes the native conditions that the plan breaks from a function, which is called if it is feasible.
func (a *assessor) assessWith(plan *model.Plan, meter *solver.Meter, native func() ([]model.Condition, bool)) assessment {
	result := assessment{Inspection: a.hard(plan, meter)}
	if !result.Holds() {
		return result
	}
	if len(a.soft) == 0 {
		result.Values = a.withPenalty(result.Values, nil)
		return result
	}
	given, ok := native()
	var values []model.Number
	if ok {
		values, result.broken, ok = a.measure(plan, given, meter)
	}
	// A plan that states no step does not say when it sets out, so it gets the better reading.
	if ok && len(plan.Steps) == 0 && slices.Contains(a.soft, startTime) && !slices.Contains(result.broken, startTime) {
		var early []model.Number
		var broken []model.Condition
		early, broken, ok = a.measure(plan, append(slices.Clip(given), startTime), meter)
		if ok && slices.Compare(signed(a.terms, early), signed(a.terms, values)) < 0 {
			values, result.broken = early, broken
		}
	}
	if !ok {
		result.broken = nil
		result.LeaveOpen("soft", model.LayerGlobal)
		return result
	}
	result.Values = values
	return result
}

// measure gives a feasible plan's values, where it breaks the given conditions and the lightest set of others that it
// must. It is not ok if a limit comes first.
func (a *assessor) measure(plan *model.Plan, given []model.Condition, meter *solver.Meter) (values []model.Number, broken []model.Condition, ok bool) {
	trial := &breaches{assessor: a, plan: plan, meter: meter, given: given}
	broken = slices.Concat(given, trial.lightest())
	if trial.open {
		return nil, nil, false
	}
	return a.withPenalty(trial.inspect(broken).Values, broken), broken, true
}

// weighed writes broken conditions as results and grades do, in the task's order.
func weighed(task *model.Task, broken []model.Condition) (written []model.Broken) {
	if len(broken) == 0 {
		return nil
	}
	for _, c := range softConditions(task) {
		if slices.Contains(broken, c) {
			written = append(written, model.Broken{Condition: c.ID(), Weight: task.Soft[c.ID()]})
		}
	}
	return written
}

var startTime = model.Condition{Kind: model.OnStartTime}

func (a *assessor) withPenalty(values []model.Number, broken []model.Condition) []model.Number {
	if k := slices.IndexFunc(a.terms, isPenalty); k >= 0 {
		return slices.Insert(values, k, a.weight(broken))
	}
	return values
}

// signed gives values as a search has them, so that less is better.
func signed(terms []model.Term, values []model.Number) []int64 {
	least := make([]int64, len(terms))
	for k, term := range terms {
		least[k] = int64(values[k] * term.Sense.Sign())
	}
	return least
}

// breaches works out which foreign conditions one feasible plan breaks, given the native ones.
type breaches struct {
	*assessor
	plan  *model.Plan
	meter *solver.Meter
	given []model.Condition
	open  bool
}

func (b *breaches) inspect(dropped []model.Condition) model.Inspection {
	return domains[b.task.Kind].inspector(b.without(dropped))(b.plan, b.meter)
}

func (b *breaches) holdsWithout(dropped ...[]model.Condition) bool {
	if b.open {
		return false
	}
	in := b.inspect(slices.Concat(append(dropped, b.given)...))
	b.open = !in.Holds() && !slices.ContainsFunc(in.Checks, model.Check.Failed)
	return in.Holds()
}

// lightest starts from those that the plan breaks even with all others dropped. Mostly that is all. But a cart can
// leave a choice: a coupon without a group may keep one end of the budget or the other.
func (b *breaches) lightest() []model.Condition {
	if b.holdsWithout() {
		return nil
	}
	var sure, undecided []model.Condition
	for k, c := range b.foreign {
		if b.holdsWithout(b.foreign[:k], b.foreign[k+1:]) {
			undecided = append(undecided, c)
		} else {
			sure = append(sure, c)
		}
	}
	const free = 200 // usual plans are measured whatever the limits
	best, tries := b.foreign, 0
	var try func(broken, undecided []model.Condition)
	try = func(broken, undecided []model.Condition) {
		lighter := b.weight(broken) < b.weight(best) || b.weight(broken) == b.weight(best) && len(broken) < len(best)
		switch tries++; {
		case !lighter || b.open:
		case b.holdsWithout(broken):
			best = broken
		case tries > free && !b.meter.Spend(50):
			b.open = true
		case len(undecided) > 0:
			if b.holdsWithout(broken, undecided[1:]) {
				try(broken, undecided[1:])
			}
			try(append(slices.Clip(broken), undecided[0]), undecided[1:])
		}
	}
	try(sure, undecided)
	return best
}
