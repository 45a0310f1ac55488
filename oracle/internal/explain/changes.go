package explain

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/optimality"
)

// readChanges stops at the first change that the user could not make, whatever the task's status. It searches nothing.
func (q *inquiry) readChanges(changes []model.Change) (edits []model.Edit, wrong *model.Fault) {
	if len(changes) == 0 {
		return nil, nil
	}
	conditions := map[model.ConditionID]model.Condition{}
	for _, c := range q.conditions() {
		conditions[c.ID()] = c
	}
	changed := map[model.ConditionID]bool{}
	for _, change := range changes {
		name := string(change.Condition)
		c, exists := conditions[change.Condition]
		_, isSoft := q.stated.Soft[change.Condition]
		switch {
		case !exists || isSoft:
			return nil, &model.Fault{Code: fault.NoSuchCondition, Name: name}
		case q.task.IsFixed(c):
			return nil, &model.Fault{Code: fault.FixedChanged, Name: name}
		case changed[change.Condition]:
			return nil, &model.Fault{Code: fault.ChangedTwice, Name: name}
		}
		edit, err := q.task.Edit(change)
		if err != nil {
			return nil, &model.Fault{Code: fault.BadValue, Name: name, Text: err.Error()}
		}
		if !q.task.Relaxes(edit) {
			from, _ := q.task.Setting(c)
			return nil, valueFault(fault.WrongDirection, c, *edit.To, from)
		}
		changed[change.Condition] = true
		edits = append(edits, edit)
	}
	return edits, nil
}

// checkChanges holds edits to what a repair is, but for the tolerance. The task is infeasible.
func (q *inquiry) checkChanges(edits []model.Edit) (faults model.Faults, open bool) {
	q.hopeForTheBest()
	works := q.hasPlan(edits)
	if q.open {
		return faults, true
	}
	if !works {
		faults.Add(q.whyNoPlan(edits))
		return faults, false
	}
	for k, edit := range edits {
		if len(edits) > 1 && q.hasPlan(allBut(edits, k)) {
			faults.Add(model.Fault{Code: fault.NeedlessChange, Name: string(edit.ID())})
			return faults, false
		}
	}
	for k, edit := range edits {
		if wrong := q.checkMove(allBut(edits, k), edit); wrong != nil {
			faults.Add(*wrong)
		}
	}
	return faults, q.open && faults.Len() == 0
}

func allBut(edits []model.Edit, k int) []model.Edit {
	return slices.Delete(slices.Clone(edits), k, k+1)
}

// whyNoPlan looks for one value that would mend the edits. They fail either way, so a limit only makes the fault vaguer.
func (q *inquiry) whyNoPlan(edits []model.Edit) model.Fault {
	for k, edit := range edits {
		others := allBut(edits, k)
		if edit.To == nil || !q.hasPlanWith(others, model.Edit{Condition: edit.Condition}) {
			continue
		}
		if len(others) > 0 && q.hasPlan(others) { // it has moved a start that was fine
			return model.Fault{Code: fault.NeedlessChange, Name: string(edit.ID())}
		}
		if least := q.provedLeast(others, edit.Condition); least != nil {
			return *valueFault(fault.ValueGivesNoPlan, edit.Condition, *edit.To, *least)
		}
	}
	return model.Fault{Code: fault.ChangesGiveNoPlan}
}

// checkMove takes an edit without which the others give no plan, and with which they do.
func (q *inquiry) checkMove(others []model.Edit, edit model.Edit) *model.Fault {
	least := q.provedLeast(others, edit.Condition)
	if least == nil {
		return nil
	}
	from, _ := q.task.Setting(edit.Condition)
	if edit.To == nil {
		return valueFault(fault.DroppedNotMoved, edit.Condition, from, *least)
	}
	excess := apart(*edit.To, from) - apart(*least, from)
	if optimality.Tolerates(q.stated.Tolerance, excess, q.sizeOf(edit.Condition, *least)) {
		return nil
	}
	return valueFault(fault.MovedTooFar, edit.Condition, *edit.To, *least)
}

// provedLeast is nil if the condition has no value, if none works, or if a limit comes first.
func (q *inquiry) provedLeast(others []model.Edit, c model.Condition) *model.Number {
	from, movable := q.task.Setting(c)
	if !movable || q.open {
		return nil
	}
	least := q.leastMove(others, c, from)
	if q.open {
		return nil
	}
	return least
}

// sizeOf is what a relative tolerance is a share of. Most times of a trip are on no one day, so only their clock counts.
func (q *inquiry) sizeOf(c model.Condition, value model.Number) model.Number {
	if c.Kind.IsClockTime() {
		return apart(value, q.stated.Start.Time.Number())
	}
	return apart(value, 0)
}

func apart(a, b model.Number) model.Number { return max(a-b, b-a) }

// hasRepair reports whether any change gives a plan. It is false too where that is left open.
func (q *inquiry) hasRepair() bool {
	q.hopeForTheBest()
	droppable := slices.DeleteFunc(q.openConditions(), q.task.IsFixed)
	return len(droppable) > 0 && q.hasPlan(domain.Drops(droppable))
}

// valueFault sets one value of a condition against another, in the condition's unit.
func valueFault(code fault.Code, c model.Condition, found, right model.Number) *model.Fault {
	f := &model.Fault{Code: code, Name: string(c.ID())}
	switch {
	case isOfLimit(c):
		f.Value = fault.Exactly(found, right)
	case c.Kind.Traits().Limits == model.TermCost:
		f.Money = exactlyIn[model.Money](found, right)
	case c.Kind.IsClockTime():
		f.Time = exactlyIn[model.Time](found, right)
	default:
		f.Minutes = exactlyIn[model.Duration](found, right)
	}
	return f
}

type unit interface {
	~int64
	Number() model.Number
}

func exactlyIn[T unit](found, right model.Number) *fault.Measure[T] {
	step := T(1).Number()
	return fault.Exactly(T(found/step), T(right/step))
}
