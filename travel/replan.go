package travel

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/check"
	"github.com/planoracle/planoracle/travel/internal/past"
	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/search"
	"github.com/planoracle/planoracle/travel/internal/trips"
)

// solveRest searches for the best way to go on from a task's kept steps, and gives the whole plan.
func solveRest(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	checker := check.New(task)
	from := checker.Standing()
	rest := remainder(task, from)
	if most := rest.Budget.Max; most != nil && *most < 0 || from.Astray {
		return nil, solver.Outcome{Status: solver.Infeasible}, nil
	}
	var plans []*model.Plan
	var outcomes []solver.Outcome
	for _, part := range openings(rest, from) {
		plan, outcome, err := solveFrom(part, from, anyPlan, meter)
		if err != nil {
			return nil, outcome, err
		}
		plans = append(plans, plan)
		outcomes = append(outcomes, outcome)
	}
	best, outcome := solver.Least(outcomes)
	if best < 0 {
		return nil, outcome, nil
	}
	for k := 0; !anyPlan && k < len(task.Objective); k++ {
		sum := int64(from.Sums[k] * task.Objective[k].Sense.Sign())
		outcome.Values[k] += sum
		if k == outcome.Proved {
			outcome.Bound += sum
		}
	}
	plan := &model.Plan{Steps: append([]model.Step{}, slices.Concat(task.Past.Kept.Steps, plans[best].Steps)...)}
	// The search has seen to it that the rest can be added up, but not that it can be added to the past.
	if from.Bill.Total > 0 && checker.Inspect(plan).Total > model.MaxTotal {
		return nil, solver.Outcome{}, paths.ErrTooLarge
	}
	if breaksFrozen(task, from, plan) {
		return nil, solver.Outcome{Status: solver.Infeasible}, nil
	}
	return plan, outcome, nil
}

func solveFrom(rest opening, from *past.Standing, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	if rest.task.IsTrip() {
		return trips.Solve(rest.task, from, anyPlan, meter)
	}
	return search.SolveRest(rest.task.Flattened(), from, rest.first, anyPlan, meter)
}

// breaksFrozen holds if the plan fails only by its steps that are kept and not done. So would any other, as they all
// begin with those.
func breaksFrozen(task *model.Task, from *past.Standing, plan *model.Plan) bool {
	if task.Past.Done == len(task.Past.Kept.Steps) {
		return false
	}
	broken, _ := Breaches(task, plan, nil)
	var edits []model.Edit
	for _, c := range broken {
		edits = append(edits, model.Edit{Condition: c})
	}
	holds := func(p model.Past) bool {
		variant := task.Edited(edits...)
		variant.Past = &p
		variant.Objective = nil
		variant.Grading = model.Grading{}
		inspection := check.New(variant).Inspect(plan)
		return inspection.Holds()
	}
	allDone := *task.Past
	allDone.Done = len(allDone.Kept.Steps)
	allDone.Charges = append([]model.Charge{}, from.Bill.Charges...)
	return !holds(*task.Past) && holds(allDone)
}

// remainder is the task without what the kept steps have done and spent. Its limits and its links to tags stay as they
// are: a search reads those together with the standing.
func remainder(task *model.Task, from *past.Standing) *model.Task {
	rest := *task
	rest.Start = model.Start{At: from.Place, Time: from.Now}
	rest.Activities = nil
	rest.Choose = slices.Clone(task.Choose)
	rest.Wishes = slices.Clone(task.Wishes)
	if most := task.Budget.Max; most != nil {
		rest.Budget.Max = new(*most - from.Bill.Total)
	}
	passed := passedTags(task)
	for _, a := range task.Activities {
		if _, kept := from.Ended[a.ID]; !kept {
			if slices.ContainsFunc(a.Tags, func(tag string) bool { return passed[tag] }) {
				a.Windows = model.Known([]model.Window{})
				a.Hours = nil
			}
			rest.Activities = append(rest.Activities, unlinked(a, task, from))
			continue
		}
		for i := range rest.Choose {
			if rule := &rest.Choose[i]; slices.Contains(a.Tags, rule.Tag) {
				rule.Min = max(0, rule.Min-1)
				if rule.Max != nil {
					rule.Max = new(max(0, *rule.Max-1))
				}
			}
		}
	}
	for i := range rest.Wishes {
		rest.Wishes[i].Min = new(max(0, rest.Wishes[i].Least()-from.Wished[i]))
	}
	return &rest
}

// passedTags are those that a kept activity comes after, so that no activity with one may follow. In a lenient replan,
// one that is done forbids nothing.
func passedTags(task *model.Task) map[string]bool {
	passed := map[string]bool{}
	binding := task.Past.Kept.Steps
	if task.Past.Lenient {
		binding = binding[task.Past.Done:]
	}
	for i := range task.Activities {
		a := &task.Activities[i]
		for _, link := range a.After {
			if link.Tag != "" && slices.ContainsFunc(binding, func(step model.Step) bool { return step.Activity == a.ID }) {
				passed[link.Tag] = true
			}
		}
	}
	return passed
}

// readyAfterKept is when the gaps of an activity's links to kept ones are over. The links of a trip have no gaps.
func readyAfterKept(a *model.Activity, task *model.Task, from *past.Standing) (ready model.Time) {
	for _, link := range a.After {
		if link.MinGap == 0 || task.IsTrip() {
			continue
		}
		for i := range task.Activities {
			before := &task.Activities[i]
			isLinked := before.ID == link.Activity || link.Tag != "" && slices.Contains(before.Tags, link.Tag)
			if end, kept := from.Ended[before.ID]; kept && isLinked {
				ready = max(ready, end.Add(link.MinGap))
			}
		}
	}
	return ready
}

// unlinked turns an activity's links to kept ones into an earliest start.
func unlinked(a model.Activity, task *model.Task, from *past.Standing) model.Activity {
	ready := readyAfterKept(&a, task, from)
	a.After = slices.DeleteFunc(slices.Clone(a.After), func(l model.Link) bool {
		_, kept := from.Ended[l.Activity]
		return kept
	})
	if ready > from.Now && !a.Windows.IsUnknown() {
		windows := []model.Window{}
		for _, w := range a.Windows.Or([]model.Window{{Close: math.MaxInt64 / 8}}) {
			if ready <= w.Close {
				windows = append(windows, model.Window{Open: max(ready, w.Open), Close: w.Close})
			}
		}
		a.Windows = model.Known(windows)
	}
	return a
}

// opening is a part of the ways to go on. first, if not empty, is the id of the activity that they all begin with.
type opening struct {
	task  *model.Task
	first string
}

// openings divides the rest of a day that resumes after a ride by its first activity, as the search knows no such start:
// without transfers no second ride may follow, and an activity without a place belongs where the last one was.
func openings(rest *model.Task, from *past.Standing) (parts []opening) {
	bound := from.Rode && !rest.Transfers
	away := from.Base != from.Place && slices.ContainsFunc(rest.Activities, func(a model.Activity) bool { return a.At == "" && a.Places == nil })
	if rest.IsTrip() || !bound && !away {
		return []opening{{task: rest}}
	}
	idle := rest.Edited()
	for i := range idle.Activities {
		idle.Activities[i].Windows = model.Known([]model.Window{})
	}
	parts = append(parts, opening{task: idle})
	if bound {
		idle.Legs = nil
		idle.Matrices = nil
	}
	for i, first := range rest.Activities {
		mayBeHere := slices.ContainsFunc(first.AtEachPlace(), func(a model.Activity) bool { return cmp.Or(a.At, from.Base) == from.Place })
		hasPredecessor := slices.ContainsFunc(first.After, func(l model.Link) bool { return l.Tag == "" })
		if !hasPredecessor && (mayBeHere || !bound) {
			parts = append(parts, opening{task: beginningWith(rest, i), first: first.ID})
		}
	}
	return parts
}

// beginningWith is a copy of a task in which activity i is required, and comes before all others.
func beginningWith(task *model.Task, i int) *model.Task {
	edited := task.Edited()
	first := &edited.Activities[i]
	first.Optional = false
	delete(edited.Soft, model.Condition{Kind: model.OnActivity, Owner: first.ID}.ID())
	for j := range edited.Activities {
		a := &edited.Activities[j]
		if j != i && !slices.ContainsFunc(a.After, func(l model.Link) bool { return l.Activity == first.ID }) {
			a.After = append(slices.Clip(a.After), model.Link{Activity: first.ID})
		}
	}
	return edited
}
