package explain

import (
	"errors"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/soft"
	"github.com/planoracle/planoracle/shopping"
	"github.com/planoracle/planoracle/solver"
)

// inquiry asks whether variants of a task have a plan. Explaining, and grading a clarification, are made of that.
type inquiry struct {
	// task has no soft conditions.
	task  *model.Task
	meter *solver.Meter
	// open is set once a question has gone unanswered, and err if that was our fault.
	open bool
	err  error
}

// newInquiry drops the soft conditions, which never make a task impossible.
func newInquiry(task *model.Task, meter *solver.Meter) *inquiry {
	return &inquiry{task: task.Edited(domain.Drops(soft.Conditions(task))...), meter: meter}
}

// ask runs a search. A variant that is too large to compute leaves the question open, as a limit does.
func (q *inquiry) ask(variant *model.Task, anyPlan bool) *domain.Finding {
	if q.open || !q.meter.Spend(1) {
		q.open = true
		return &domain.Finding{}
	}
	found, err := domain.Search(variant, anyPlan, q.meter)
	if err == nil && (found.Status == solver.Optimal || found.Status == solver.Infeasible) {
		return found
	}
	q.open = true
	if errors.Is(err, domain.ErrInternal) {
		q.err = err
	}
	return &domain.Finding{}
}

// hasPlan is false too where the question is left open.
func (q *inquiry) hasPlan(variant *model.Task) bool {
	return q.ask(variant, true).Status == solver.Optimal
}

// overConditions explores the sets of the task's conditions, with every unknown at its best from here on.
func (q *inquiry) overConditions() ([]model.Condition, *solver.Conditions) {
	q.task = q.task.AtBest(func(model.Lack) bool { return true })
	all := openConditions(q.task)
	sets := solver.NewConditions(len(all), q.meter, func(kept []bool) solver.Status {
		var edits []model.Edit
		for i, c := range all {
			if !kept[i] {
				edits = append(edits, model.Edit{Condition: c})
			}
		}
		return q.ask(q.task.Edited(edits...), true).Status
	})
	sets.Deny()
	return all, sets
}

// openConditions leaves out those of a need that is already bought: to give it up would undo nothing.
func openConditions(task *model.Task) []model.Condition {
	if task.Kind != model.Shopping {
		return task.Conditions()
	}
	bought := shopping.BoughtNeeds(task)
	return slices.DeleteFunc(task.Conditions(), func(c model.Condition) bool {
		return c.Whole().Kind == model.OnNeed && slices.Contains(bought, c.Owner)
	})
}

// overUnknowns explores the sets of unknowns in the same way. To drop one is to have it at its best.
func (q *inquiry) overUnknowns() ([]model.Lack, *solver.Conditions) {
	all := q.task.Unknowns()
	index := map[model.UnknownID]int{}
	for i, lack := range all {
		index[lack.ID] = i
	}
	sets := solver.NewConditions(len(all), q.meter, func(kept []bool) solver.Status {
		return q.ask(q.task.AtBest(func(l model.Lack) bool { return !kept[index[l.ID]] }), true).Status
	})
	sets.Deny()
	return all, sets
}

// pick gives the entries at some indexes, in the list's order.
func pick[T any](list []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for k, i := range slices.Sorted(slices.Values(indexes)) {
		picked[k] = list[i]
	}
	return picked
}
