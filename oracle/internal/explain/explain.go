// Package explain says why a task has no plan: which conditions clash or which facts are missing, and what would
// repair it. It also judges a clarification that claims to say so.
//
// A conflict is a minimal set of conditions that has no plan, and a correction a minimal set whose dropping gives one.
// Package solver finds both from the answers to one question, "is there a plan?", which is all that a domain is asked.
// explanation.go orders those questions, and puts off the hard ones.
package explain

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/solver"
)

// NoPlan completes the result of a task in which every plan, if there is any, relies on an unknown. Only with conflicts
// does it seek a conflict and repairs.
func NoPlan(task *model.Task, result *model.Result, conflicts bool, meter *solver.Meter) error {
	q := newInquiry(task, meter)
	if len(q.task.Unknowns()) > 0 {
		q.findMissing(result)
	}
	if result.Status == model.Infeasible && conflicts {
		q.findConflict(result, scheduleFor(task))
	}
	return q.err
}

// Conflict adds the conflict and the repairs to the result of a task that is known to be infeasible.
func Conflict(task *model.Task, result *model.Result, meter *solver.Meter) error {
	q := newInquiry(task, meter)
	q.findConflict(result, scheduleFor(task))
	return q.err
}

// Changes writes edits as a result does.
func Changes(task *model.Task, edits []model.Edit) (changes []model.Change) {
	for _, edit := range edits {
		changes = append(changes, task.Change(edit))
	}
	return changes
}

func (q *inquiry) findMissing(result *model.Result) {
	unknowns, sets := q.overUnknowns()
	hasPlanAtBest := sets.AllowsWithout(sets.All()...)
	if sets.Open() {
		result.Status = model.Unknown
		return
	}
	if !hasPlanAtBest {
		return
	}
	result.Status = model.NeedsInformation
	for _, lack := range pick(unknowns, sets.Correction(sets.All())) {
		result.Missing = append(result.Missing, lack.ID)
		result.Questions = append(result.Questions, q.task.AskFor(lack.ID))
	}
	result.ExplanationComplete = new(!sets.Open())
}

// roughRepair comes before the question of a repair that is not proved to be least.
const roughRepair = "A limit came before it was known whether less would do. "

func (q *inquiry) findConflict(result *model.Result, steps schedule) {
	stated := q.task // with its unknowns, which the question has to mention
	e := newExplanation(q)
	complete := e.run(steps)
	result.ExplanationComplete = &complete
	repairs := e.repairs()
	if e.conflictIsMinimal {
		clash := model.Clash{Conditions: pick(e.all, e.conflict), Unpromised: e.unpromised, Hopeless: complete && len(repairs) == 0}
		result.Conflict = []model.ConditionID{}
		for _, c := range clash.Conditions {
			result.Conflict = append(result.Conflict, c.ID())
		}
		result.Repairs = []model.Repair{}
		result.Questions = []string{stated.AskAbout(clash)}
	}
	for _, edits := range repairs {
		result.Repairs = append(result.Repairs, model.Repair{Changes: Changes(q.task, edits), Question: q.task.AskToChange(edits...)})
	}
	if len(repairs) == 0 && q.fewestDrops != nil {
		edits := domain.Drops(q.fewestDrops)
		result.Repairs = []model.Repair{{Changes: Changes(q.task, edits), Rough: true, Question: roughRepair + q.task.AskToChange(edits...)}}
	}
	for _, repair := range result.Repairs {
		result.Questions = append(result.Questions, repair.Question)
	}
}
