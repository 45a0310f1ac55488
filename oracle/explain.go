package oracle

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// largerRepairs is how many repairs of several changes a result lists at most.
const largerRepairs = 3

// explain completes the result of a task in which every plan, if there is any, relies on an unknown.
func explain(task *model.Task, result *model.Result, conflicts bool, meter *solver.Meter) error {
	q := newInquiry(task, meter)
	if len(q.task.Unknowns()) > 0 {
		q.findMissing(result)
	}
	if result.Status == model.Infeasible && conflicts {
		q.findConflict(result)
	}
	return q.err
}

func (q *inquiry) findMissing(result *model.Result) {
	all, sets := q.overUnknowns()
	if sets.AllowsWithout(sets.All()...) && !sets.Open() {
		result.Status = model.NeedsInformation
		for _, lack := range pick(all, sets.Correction(sets.All())) {
			result.Missing, result.Questions = append(result.Missing, lack.ID), append(result.Questions, q.task.AskFor(lack.ID))
		}
		result.ExplanationComplete = new(!sets.Open())
	} else if sets.Open() {
		result.Status = model.Unknown
	}
}

func (q *inquiry) findConflict(result *model.Result) {
	stated := q.task
	all, sets := q.overConditions()
	conflict := sets.Conflict(sortedBy(all, sets.All(), remoteness))
	if result.ExplanationComplete = new(false); sets.Open() {
		return
	}
	clash := model.Clash{Conditions: pick(all, conflict)}
	result.Conflict = []model.ConditionID{}
	for _, c := range clash.Conditions {
		result.Conflict = append(result.Conflict, c.ID())
	}
	clash.Unpromised = slices.ContainsFunc(conflict, func(i int) bool { return all[i].Kind == model.OnCommitment && sets.AllowsWithout(i) && !sets.Open() })

	result.Repairs = []model.Repair{}
	add := func(correction []int) {
		if edits := q.leastMoves(pick(all, correction)); !q.open && !sets.Open() {
			result.Repairs = append(result.Repairs, model.Repair{Changes: changesOf(q.task, edits), Question: q.task.AskToChange(edits...)})
		}
	}
	droppable := sortedBy(all, slices.DeleteFunc(sets.All(), func(i int) bool { return q.task.IsFixed(all[i]) }), sacrifice)
	for _, i := range droppable {
		if slices.Contains(conflict, i) && sets.AllowsWithout(i) { // a repair of one change is in every conflict
			sets.Exclude(i)
			add([]int{i})
		}
	}
	single := len(result.Repairs)
	for range largerRepairs {
		if correction := sets.NextCorrection(droppable); correction != nil {
			add(correction)
		}
	}
	slices.SortStableFunc(result.Repairs[single:], func(a, b model.Repair) int { return cmp.Compare(len(a.Changes), len(b.Changes)) })

	*result.ExplanationComplete = !q.open && !sets.Open()
	clash.Hopeless = *result.ExplanationComplete && len(result.Repairs) == 0
	result.Questions = []string{stated.AskAbout(clash)}
	for _, repair := range result.Repairs {
		result.Questions = append(result.Questions, repair.Question)
	}
}

// sacrifice orders changes by how much they give up: a whole need, activity, wish or rule most.
func sacrifice(c model.Condition) int {
	switch c.Kind {
	case model.OnNeed, model.OnActivity, model.OnWish, model.OnDaily:
		return 2
	case model.OnMinutes:
		return 1
	default:
		return 0
	}
}

// remoteness orders the suspects of a conflict. Lengths are many and often innocent, so together they are cleared by
// one search. The start of the day comes last: where an appointment explains the clash as well, it explains it better.
func remoteness(c model.Condition) int {
	return map[model.ConditionKind]int{model.OnMinutes: 1, model.OnStartTime: 2}[c.Kind]
}

func sortedBy(all []model.Condition, set []int, rank func(model.Condition) int) []int {
	slices.SortStableFunc(set, func(i, j int) int { return cmp.Compare(rank(all[i]), rank(all[j])) })
	return set
}
