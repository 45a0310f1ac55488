package travel

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/check"
)

// Weighs reports whether a condition may be soft in a task given to Solve: that an activity is done may, and
// mostly its start, finish_by and days. The answer stays the same when conditions of the task are dropped.
func Weighs(task *model.Task, c model.Condition) bool {
	switch c.Kind {
	case model.OnActivity:
		return true
	case model.OnStart, model.OnFinishBy:
		if task.IsTrip() {
			return task.Past == nil
		}
		return !slices.ContainsFunc(task.Objective, isLateFinish)
	case model.OnDays:
		return task.Past == nil
	default:
		return false
	}
}

// isLateFinish holds for the term that has the search put the last activity off, with no regard to its penalty.
func isLateFinish(term model.Term) bool {
	return term.Name == model.TermFinish && term.Sense == model.Maximize
}

// Breaches lists the soft conditions that Solve weighs, and that a plan breaks. It is always ok.
func Breaches(task *model.Task, plan *model.Plan, _ *solver.Meter) (broken []model.Condition, ok bool) {
	if len(task.Soft) == 0 {
		return nil, true
	}
	isHardOrForeign := func(c model.Condition) bool {
		_, soft := task.Soft[c.ID()]
		return !soft || !Weighs(task, c)
	}
	broken = append(leftOut(task, plan), check.New(task).Breaches(plan)...)
	return slices.DeleteFunc(broken, isHardOrForeign), true
}

// leftOut has a condition for each activity that is not optional, and that a plan lacks.
func leftOut(task *model.Task, plan *model.Plan) (broken []model.Condition) {
	for i := range task.Activities {
		a := &task.Activities[i]
		isVisit := func(s model.Step) bool { return s.Activity == a.ID }
		if !a.Optional && !slices.ContainsFunc(plan.Steps, isVisit) {
			broken = append(broken, model.Condition{Kind: model.OnActivity, Owner: a.ID})
		}
	}
	return broken
}
