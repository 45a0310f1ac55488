// Package explain says why a task has no plan: which conditions clash or which facts are missing, and what would
// repair it. It also judges a clarification that claims to say so.
//
// A conflict is a minimal set of conditions that has no plan, and a correction a minimal set whose dropping gives one.
// Package solver finds both from the answers to one question, "is there a plan?", which is all that a domain is asked.
package explain

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// largerRepairs is how many repairs of several changes a result lists at most.
const largerRepairs = 3

// NoPlan completes the result of a task in which every plan, if there is any, relies on an unknown. Only with conflicts
// does it seek a conflict and repairs.
func NoPlan(task *model.Task, result *model.Result, conflicts bool, meter *solver.Meter) error {
	q := newInquiry(task, meter)
	if len(q.task.Unknowns()) > 0 {
		q.findMissing(result)
	}
	if result.Status == model.Infeasible && conflicts {
		q.findConflict(result)
	}
	return q.err
}

// Conflict adds the conflict and the repairs to the result of a task that is known to be infeasible.
func Conflict(task *model.Task, result *model.Result, meter *solver.Meter) error {
	q := newInquiry(task, meter)
	q.findConflict(result)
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

func (q *inquiry) findConflict(result *model.Result) {
	stated := q.task // with its unknowns, which the question has to mention
	all, sets := q.overConditions()
	conflict := sets.Conflict(sortedBy(all, sets.All(), remoteness))
	result.ExplanationComplete = new(false)
	if sets.Open() {
		return
	}
	clash := model.Clash{Conditions: pick(all, conflict)}
	result.Conflict = []model.ConditionID{}
	for _, c := range clash.Conditions {
		result.Conflict = append(result.Conflict, c.ID())
	}
	for _, i := range conflict {
		if all[i].Kind == model.OnCommitment {
			clash.Unpromised = sets.AllowsWithout(i) && !sets.Open()
		}
	}

	result.Repairs = q.findRepairs(all, sets, conflict)
	complete := !q.open && !sets.Open()
	result.ExplanationComplete = &complete
	clash.Hopeless = complete && len(result.Repairs) == 0
	result.Questions = []string{stated.AskAbout(clash)}
	for _, repair := range result.Repairs {
		result.Questions = append(result.Questions, repair.Question)
	}
}

// findRepairs lists every repair of one change, and then a few larger ones.
func (q *inquiry) findRepairs(all []model.Condition, sets *solver.Conditions, conflict []int) []model.Repair {
	repairs := []model.Repair{}
	add := func(correction []int) {
		edits := q.leastMoves(pick(all, correction))
		if !q.open && !sets.Open() {
			repairs = append(repairs, model.Repair{Changes: Changes(q.task, edits), Question: q.task.AskToChange(edits...)})
		}
	}
	droppable := slices.DeleteFunc(sets.All(), func(i int) bool { return q.task.IsFixed(all[i]) })
	droppable = sortedBy(all, droppable, sacrifice)
	for _, i := range droppable {
		if slices.Contains(conflict, i) && sets.AllowsWithout(i) { // a repair of one change is in every conflict
			sets.Exclude(i)
			add([]int{i})
		}
	}

	single := len(repairs)
	for range largerRepairs {
		if correction := sets.NextCorrection(droppable); correction != nil {
			add(correction)
		}
	}
	slices.SortStableFunc(repairs[single:], func(a, b model.Repair) int { return cmp.Compare(len(a.Changes), len(b.Changes)) })
	return repairs
}

func sacrifice(c model.Condition) int  { return c.Kind.Traits().Sacrifice }
func remoteness(c model.Condition) int { return c.Kind.Traits().Remoteness }

func sortedBy(all []model.Condition, set []int, rank func(model.Condition) int) []int {
	slices.SortStableFunc(set, func(i, j int) int { return cmp.Compare(rank(all[i]), rank(all[j])) })
	return set
}
