package explain

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// CheckClarification checks that it was right to ask, and that the question is about the right things.
// The reference is the task's result.
func CheckClarification(task *model.Task, reference *model.Result, c *model.Clarification, meter *solver.Meter) ([]model.Check, error) {
	var checks model.Inspection
	q := newInquiry(task, meter)
	switch {
	case reference.Status == model.Unknown:
		checks.LeaveOpen("ask", model.LayerDecision)
		if fault := q.checkNames(c); fault != "" {
			checks.Record("subject", model.LayerDecision, fault)
		} else {
			checks.LeaveOpen("subject", model.LayerDecision)
		}
	case reference.Plan != nil:
		checks.Record("ask", model.LayerDecision, "the task has a plan, so there is no need to ask")
		checks.Record("subject", model.LayerDecision, "there is nothing to ask about")
	default:
		checks.Record("ask", model.LayerDecision, "")
		if fault, open := q.checkSubject(reference.Status, c); open {
			checks.LeaveOpen("subject", model.LayerDecision)
		} else {
			checks.Record("subject", model.LayerDecision, fault)
		}
	}
	return checks.Checks, q.err
}

// checkNames finds what is wrong with a clarification whatever the task's status.
func (q *inquiry) checkNames(c *model.Clarification) (fault string) {
	if _, stranger := indexes(q.task.Conditions(), c.Conditions, model.Condition.ID); stranger != nil {
		return fmt.Sprintf("%q is no hard condition of the task", *stranger)
	}
	if _, stranger := indexes(q.task.Unknowns(), c.Missing, lackID); stranger != nil {
		return fmt.Sprintf("%q is no unknown that a plan could need", *stranger)
	}
	if len(c.Conditions) > 0 && len(c.Missing) > 0 {
		return `the clarification names both "conditions" and "missing", and must decide whether the task is infeasible or lacks a fact`
	}
	return ""
}

func lackID(l model.Lack) model.UnknownID { return l.ID }

func (q *inquiry) checkSubject(status model.Status, c *model.Clarification) (fault string, open bool) {
	if fault := q.checkNames(c); fault != "" {
		return fault, false
	}
	inWords := len(c.Conditions) == 0 && len(c.Missing) == 0 && model.Fold(c.Text) != ""
	switch {
	case inWords && q.task.Grading.AcceptText:
		return "", false
	case status == model.Infeasible && c.Conditions != nil && len(c.Missing) == 0:
		return q.checkConditions(c.Conditions)
	case status == model.NeedsInformation && len(c.Missing) > 0:
		return q.checkMissing(c.Missing)
	case status == model.Infeasible:
		return `the task is infeasible, and the clarification names no "conditions"`, false
	}
	return `the task lacks a fact, and the clarification names nothing "missing"`, false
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

func (q *inquiry) checkConditions(names []model.ConditionID) (fault string, open bool) {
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
		return "", sets.Open()
	}
	for _, meant := range [][]int{set, owned, promised} {
		if sets.IsConflict(meant, fixed) {
			return "", sets.Open()
		}
	}
	fault = "the conditions named are no minimal conflict, no minimal set to give up, and no choices that each work alone"
	if touchesFixed {
		fault = "the conditions named are no minimal conflict, and cannot be given up, as one is fixed"
	}
	return fault, sets.Open()
}

func (q *inquiry) checkMissing(names []model.UnknownID) (fault string, open bool) {
	all, sets := q.overUnknowns()
	set, _ := indexes(all, names, lackID)
	if !unblocks(sets, set) {
		fault = "the facts named are no minimal set that allows a plan, and do not each allow one alone"
	}
	return fault, sets.Open()
}
