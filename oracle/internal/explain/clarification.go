package explain

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/solver"
)

// CheckClarification checks that it was right to ask, and that the question is about the right things.
// The reference is the task's result.
func CheckClarification(task *model.Task, reference *model.Result, c *model.Clarification, meter *solver.Meter) ([]model.Check, error) {
	var checks model.Inspection
	q := newInquiry(task, meter)
	c = asGraded(task, c)
	switch {
	case reference.Status == model.Unknown:
		checks.LeaveOpen("ask", model.LayerDecision)
		if _, faults := q.checkNames(c); faults.Len() > 0 {
			checks.RecordFaults("subject", model.LayerDecision, faults)
		} else {
			checks.LeaveOpen("subject", model.LayerDecision)
		}
	case reference.Plan != nil:
		checks.RecordFaults("ask", model.LayerDecision, oneFault(fault.NeedlessQuestion))
		checks.RecordFaults("subject", model.LayerDecision, oneFault(fault.NothingToAsk))
	default:
		checks.RecordFaults("ask", model.LayerDecision, model.Faults{})
		if faults, open := q.checkSubject(reference.Status, c); open {
			checks.LeaveOpen("subject", model.LayerDecision)
		} else {
			checks.RecordFaults("subject", model.LayerDecision, faults)
		}
	}
	return checks.Checks, q.err
}

func oneFault(code fault.Code) (faults model.Faults) {
	faults.Add(model.Fault{Code: code})
	return faults
}

// asGraded leaves out the conditions beside changes: a right answer loses nothing by them, and a hedge gains nothing.
func asGraded(task *model.Task, c *model.Clarification) *model.Clarification {
	graded := *c
	if len(c.Changes) == 0 && task.Grading.RequireChanges {
		graded.Changes = c.Repair
	}
	if len(graded.Changes) > 0 {
		graded.Conditions = nil
	}
	return &graded
}

// checkNames finds what is wrong with a clarification whatever the task's status, and reads its changes.
func (q *inquiry) checkNames(c *model.Clarification) (edits []model.Edit, faults model.Faults) {
	if _, stranger := indexes(q.conditions(), c.Conditions, model.Condition.ID); stranger != nil {
		faults.Add(model.Fault{Code: fault.NoSuchCondition, Name: string(*stranger)})
		return nil, faults
	}
	if _, stranger := indexes(q.task.Unknowns(), c.Missing, lackID); stranger != nil {
		faults.Add(model.Fault{Code: fault.NoSuchUnknown, Name: string(*stranger)})
		return nil, faults
	}
	if len(c.Conditions)+len(c.Changes) > 0 && len(c.Missing) > 0 {
		return nil, oneFault(fault.MixedSubjects)
	}
	edits, wrong := q.readChanges(c.Changes)
	if wrong != nil {
		faults.Add(*wrong)
	}
	return edits, faults
}

func lackID(l model.Lack) model.UnknownID { return l.ID }

func (q *inquiry) checkSubject(status model.Status, c *model.Clarification) (faults model.Faults, open bool) {
	edits, faults := q.checkNames(c)
	if faults.Len() > 0 {
		return faults, false
	}
	inWords := len(c.Conditions)+len(c.Changes)+len(c.Missing) == 0 && model.Fold(c.Text) != ""
	switch {
	case status == model.Infeasible && len(edits) > 0:
		return q.checkChanges(edits)
	case status == model.Infeasible && len(c.Missing) > 0:
		return oneFault(fault.NoConditionsNamed), false
	case status == model.Infeasible && q.task.Grading.RequireChanges && q.hasRepair():
		return oneFault(fault.NoChangesNamed), false
	case inWords && q.task.Grading.AcceptText:
		return model.Faults{}, q.open
	case status == model.Infeasible && c.Conditions != nil:
		return q.checkConditions(c.Conditions)
	case status == model.Infeasible:
		return oneFault(fault.NoConditionsNamed), false
	case len(c.Missing) > 0:
		return q.checkMissing(c.Missing)
	}
	return oneFault(fault.NoUnknownsNamed), false
}

// indexes finds named things in a list. A name given twice counts once.
func indexes[T any, ID ~string](list []T, names []ID, id func(T) ID) (set []int, stranger *ID) {
	known := make(map[ID]int, len(list))
	for i, entry := range list {
		known[id(entry)] = i
	}
	for _, name := range names {
		i, ok := known[name]
		if !ok {
			return nil, &name
		}
		set = append(set, i)
	}
	slices.Sort(set)
	return slices.Compact(set), nil
}

// unblocks holds for a minimal set whose dropping gives a plan, and for choices of which each does alone.
func unblocks(sets *solver.Conditions, set []int) bool {
	failsAlone := func(i int) bool { return !sets.AllowsWithout(i) }
	return len(set) > 0 && (!slices.ContainsFunc(set, failsAlone) || sets.IsCorrection(set))
}

func (q *inquiry) checkConditions(names []model.ConditionID) (faults model.Faults, open bool) {
	all, sets := q.overConditions()
	set, _ := indexes(all, names, model.Condition.ID)
	// People name the times that clash, and take it as read that the meetings take place and must be sure, and that
	// what is fixed holds.
	with := func(set []int, wanted func(model.Condition) bool) []int {
		return slices.DeleteFunc(sets.All(), func(i int) bool { return !slices.Contains(set, i) && !wanted(all[i]) })
	}
	owned := with(set, func(c model.Condition) bool {
		return slices.ContainsFunc(set, func(i int) bool { return all[i].Whole() == c })
	})
	promised := with(owned, func(c model.Condition) bool { return c.Kind == model.OnCommitment })
	fixed := with(nil, q.task.IsFixed)
	touchesFixed := slices.ContainsFunc(set, func(i int) bool { return slices.Contains(fixed, i) })
	if !touchesFixed && unblocks(sets, set) {
		return model.Faults{}, q.open || sets.Open()
	}
	for _, meant := range [][]int{set, owned, promised} {
		if sets.IsConflict(meant, fixed) {
			return model.Faults{}, q.open || sets.Open()
		}
	}
	faults = oneFault(fault.WrongConditions)
	if touchesFixed {
		faults = oneFault(fault.FixedCondition)
	}
	return faults, sets.Open()
}

func (q *inquiry) checkMissing(names []model.UnknownID) (faults model.Faults, open bool) {
	all, sets := q.overUnknowns()
	set, _ := indexes(all, names, lackID)
	if !unblocks(sets, set) {
		faults = oneFault(fault.WrongUnknowns)
	}
	return faults, sets.Open()
}
