package explain

import (
	"errors"
	"fmt"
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
	task     *model.Task
	isAtBest bool
	// stated is the task as it was given.
	stated *model.Task
	meter  *solver.Meter
	// open is set once a question has gone unanswered, and err if that was our fault.
	open bool
	err  error
	pace pace
	// fewestDrops is the smallest set of conditions, none of them fixed, whose dropping has given a plan.
	fewestDrops []model.Condition
	// moves has the answers about moved conditions, so that a bisection that was put off goes on where it was.
	moves map[string]bool
	// lastDistance is that of the last least move, in whole steps.
	lastDistance model.Number
}

// newInquiry drops the soft conditions, which never make a task impossible.
func newInquiry(task *model.Task, meter *solver.Meter) *inquiry {
	return &inquiry{task: task.Edited(domain.Drops(soft.Conditions(task))...), stated: task, meter: meter, moves: map[string]bool{}}
}

// ask runs a search. A variant that is too large to compute leaves the question open, as a limit does.
// The finding is nil unless there is a plan.
func (q *inquiry) ask(variant *model.Task, anyPlan bool) (*domain.Finding, solver.Answer) {
	if q.open || !q.meter.Spend(1) {
		q.open = true
		return nil, solver.LeftOpen
	}
	if q.pace.isOutOfPatience() {
		q.pace.putOffs++
		return nil, solver.PutOff
	}
	meter := q.pace.meterFor(q.meter)
	found, err := domain.Search(variant, anyPlan, meter)
	switch {
	case errors.Is(err, domain.ErrInternal):
		q.err = err
	case err != nil:
	case found.Status == solver.Optimal:
		return found, solver.HasPlan
	case found.Status == solver.Infeasible:
		return nil, solver.NoPlan
	case meter.Stopped() && !q.meter.Stopped():
		q.pace.putOffs++
		return nil, solver.PutOff
	}
	q.open = true
	return nil, solver.LeftOpen
}

func (q *inquiry) hasPlanWith(others []model.Edit, move model.Edit) bool {
	return q.hasPlan(append(slices.Clip(others), move))
}

// hasPlan is false too where the question is put off or left open.
func (q *inquiry) hasPlan(edits []model.Edit) bool {
	key := keyOf(edits)
	works, known := q.moves[key]
	if known {
		return works
	}
	_, answer := q.ask(q.task.Edited(edits...), true)
	if answer == solver.HasPlan || answer == solver.NoPlan {
		q.moves[key] = answer == solver.HasPlan
	}
	return answer == solver.HasPlan
}

// keyOf is the same only for the same edits.
func keyOf(edits []model.Edit) string {
	var key []byte
	for _, edit := range edits {
		key = fmt.Appendf(key, "%q%q%q", edit.Kind, edit.Owner, edit.Part)
		if edit.To != nil {
			key = fmt.Appendf(key, "%d,%d", int64(*edit.To), int64(edit.Play))
		}
	}
	return string(key)
}

// isStuck reports whether some answer of the present attempt is missing, so that its outcome proves nothing.
func (q *inquiry) isStuck() bool { return q.open || q.pace.putOffs > 0 }

// hopeForTheBest puts every unknown at its best from here on.
func (q *inquiry) hopeForTheBest() {
	if !q.isAtBest {
		q.task = q.task.AtBest(func(model.Lack) bool { return true })
		q.isAtBest = true
	}
}

// overConditions explores the sets of the task's conditions, with every unknown at its best from here on.
func (q *inquiry) overConditions() ([]model.Condition, *solver.Conditions) {
	q.hopeForTheBest()
	all := q.openConditions()
	sets := solver.NewConditions(len(all), q.meter, func(kept []bool) solver.Answer {
		var dropped []model.Condition
		for i, c := range all {
			if !kept[i] {
				dropped = append(dropped, c)
			}
		}
		_, answer := q.ask(q.task.Edited(domain.Drops(dropped)...), true)
		if answer == solver.HasPlan {
			q.noteDrops(dropped)
		}
		return answer
	})
	sets.Deny()
	return all, sets
}

// noteDrops takes some conditions whose dropping gives a plan.
func (q *inquiry) noteDrops(dropped []model.Condition) {
	isFewer := q.fewestDrops == nil || len(dropped) < len(q.fewestDrops)
	if isFewer && !slices.ContainsFunc(dropped, q.task.IsFixed) {
		q.fewestDrops = dropped
	}
}

// conditions leaves out what only the dropping of a soft min has made a condition, such as the minutes that it counts.
func (q *inquiry) conditions() []model.Condition {
	all := q.task.Conditions()
	if len(q.stated.Soft) == 0 || len(q.stated.Limits) == 0 {
		return all
	}
	isStated := map[model.Condition]bool{}
	for _, c := range q.stated.Conditions() {
		isStated[c] = true
	}
	return slices.DeleteFunc(all, func(c model.Condition) bool { return !isStated[c] })
}

// openConditions leaves out those of a need that is already bought: to give it up would undo nothing.
func (q *inquiry) openConditions() []model.Condition {
	if q.task.Kind != model.Shopping {
		return q.conditions()
	}
	bought := shopping.BoughtNeeds(q.task)
	return slices.DeleteFunc(q.conditions(), func(c model.Condition) bool {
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
	sets := solver.NewConditions(len(all), q.meter, func(kept []bool) solver.Answer {
		_, answer := q.ask(q.task.AtBest(func(l model.Lack) bool { return !kept[index[l.ID]] }), true)
		return answer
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
