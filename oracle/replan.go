package oracle

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// Progress says how far a plan has come, and how it may be changed.
type Progress struct {
	// Done is how many of its first steps or cart lines have happened. They stay as written, with their cost.
	Done int `json:"done,omitzero"`
	// Freeze is how many more are kept. Those must hold under the task as it now stands.
	Freeze int `json:"freeze,omitzero"`
	// Now is counted from the first midnight. Nothing new starts earlier.
	Now model.Time `json:"now,omitzero"`
	// LeastChange puts the term changes before the task's own, and not after them.
	LeastChange bool `json:"least_change,omitzero"`
	// MaxReplans is how often one plan may be replanned: 3 times, if nil.
	MaxReplans *int `json:"max_replans,omitempty"`
}

// Replan goes on from an old plan under the task as it now stands. It keeps the plan if that still holds and is within
// δ, and otherwise solves the rest. Of the old result it reads Task, Plan, Charges, Objective and Replans.
//
// The result is for the whole plan. One that is kept within δ, and is not optimal, is bounded. The errors are Solve's.
func Replan(ctx context.Context, task *model.Task, old *model.Result, progress Progress, options Options) (result *model.Result, err error) {
	defer contain(&err)
	r := &replanning{old: old, meter: options.meter(ctx)}
	if _, err := NewGrader(task, options); err != nil {
		return nil, err
	}
	if err := admitReplan(task, old, progress); err != nil {
		return nil, err
	}
	warnings := task.Warnings()
	task, changes, err := relax(task, options.Relax)
	if err != nil {
		return nil, err
	}
	if err := r.prepare(task, progress); err != nil {
		return nil, err
	}
	if result, err = r.search(!options.NoExplain); err != nil {
		return nil, err
	}
	if result.Replans = old.Replans + 1; result.Plan != nil || result.Status == model.Unknown {
		if result, err = r.conclude(result); err != nil {
			return nil, err
		}
	}
	result.Relaxed = changes
	result.Warnings = warnings
	return result, nil
}

func admitReplan(task *model.Task, old *model.Result, p Progress) error {
	refuse := func(format string, args ...any) error { return &model.Error{Cause: fmt.Sprintf(format, args...)} }
	if old == nil || old.Plan == nil {
		return refuse("there is no plan to go on from")
	}
	if err := (&model.Answer{Plan: old.Plan}).Validate(task.Kind); err != nil {
		return err
	}
	const latest = model.Time(1e9 * model.Minute)
	switch lines, most := len(old.Plan.Lines()), *cmp.Or(p.MaxReplans, new(3)); {
	case min(p.Done, p.Freeze, most, old.Replans) < 0 || p.Now < 0 || p.Now > latest:
		return refuse("a count of steps or of replans, or the time, is out of range")
	case p.Done > lines:
		return refuse("%d steps or lines are done, and the plan has %d", p.Done, lines)
	case p.Now > 0 && task.Kind != model.Travel:
		return refuse("a cart has no times, so there is no now")
	case old.Replans >= most:
		return refuse("the plan has been replanned %d times, and the most is %d", old.Replans, most)
	}
	return nil
}

// replanning is one call of Replan.
type replanning struct {
	// task has the past, and the term changes.
	task *model.Task
	old  *model.Result
	// lines are the old plan's, and terms those that the result reports.
	lines []model.Line
	terms []model.Term
	meter *solver.Meter
}

// search solves the rest.
func (r *replanning) search(conflicts bool) (*model.Result, error) {
	result, err := solve(r.task, false, r.meter)
	if err != nil || result.Status == model.Unknown {
		return result, err
	}
	if over := r.over(); over != nil && (result.Plan == nil || len(result.Plan.Steps) == len(r.lines)) {
		r.task = over
		return solve(over, false, r.meter)
	}
	if result.Plan != nil && !r.isStranded(result.Plan) {
		return result, nil
	}
	// The kept lines may bind the rest to what is no longer possible: a ride leads to a museum that has closed.
	past := r.task.Past
	past.Lenient = len(past.Kept.Lines()) > 0
	freed, err := solve(r.task, conflicts, r.meter)
	switch {
	case err != nil:
		return nil, err
	case result.Plan != nil && freed.Plan == nil: // a limit came first, so nothing is proved of the freer task
		for k := range result.Objective {
			result.Objective[k].Bound = nil
		}
		return result, nil
	case past.Lenient && freed.Conflict != nil && len(freed.Conflict) == 0:
		freed.Questions[0] = r.hopeless()
	}
	return freed, nil
}

// isStranded holds if the kept steps end with a ride, the old plan fails, and the best way on is not the one that the
// ride was taken for. Forbidding a second ride would then have the party give up, or do anything at all there.
func (r *replanning) isStranded(best *model.Plan) bool {
	kept := len(r.task.Past.Kept.Steps)
	if kept == 0 || kept == len(r.lines) || !best.Steps[kept-1].IsRide() || kept < len(best.Steps) && r.lines[kept].Fits(&best.Lines()[kept]) {
		return false
	}
	old := newAssessor(r.task).assess(model.PlanOf(r.task.Kind, r.lines), r.meter)
	return !old.Holds()
}

// hopeless asks about a replan that no condition stands in the way of.
func (r *replanning) hopeless() string {
	words := "From where the kept steps leave off, the facts allow no plan, whatever is given up."
	old := newAssessor(r.task).assess(model.PlanOf(r.task.Kind, r.lines), r.meter)
	if i := slices.IndexFunc(old.Checks, model.Check.Failed); i >= 0 {
		words += fmt.Sprintf(" The old plan fails at %s: %s.", old.Checks[i].ID, old.Checks[i].Detail)
	}
	if len(r.task.Past.Kept.Lines()) > r.task.Past.Done {
		return words + " May fewer be frozen?"
	}
	return words + " Is there another way?"
}

// over is the task with nothing more on offer and no now, if the old plan is done and whole: that ends no later for
// being looked at. Otherwise it is nil.
func (r *replanning) over() *model.Task {
	over, past := r.task.Edited(), *r.task.Past
	if past.Done < len(r.lines) || past.Now == 0 {
		return nil
	}
	for i := range over.Activities {
		over.Activities[i].Windows = model.Known([]model.Window{})
	}
	over.Services, over.Past, past.Now = slices.DeleteFunc(slices.Clone(over.Services), func(s model.Service) bool {
		return !slices.ContainsFunc(r.lines, func(l model.Line) bool { return l.Service != "" && (l.Service == s.ID || l.Service == s.Number) })
	}), &past, 0
	if a := newAssessor(over).assess(past.Kept, r.meter); !a.Holds() {
		return nil
	}
	return over
}

// conclude chooses between the old plan and the search's, and writes the diff.
func (r *replanning) conclude(found *model.Result) (*model.Result, error) {
	a, plan := newAssessor(r.task), model.PlanOf(r.task.Kind, r.lines)
	before := a.assess(plan, r.meter)
	keep := before.Holds() && (found.Plan == nil || len(r.terms) == 0)
	tolerated := false
	if before.Holds() && !keep {
		j, err := judge(r.task, r.terms, before.Values, found)
		if err != nil {
			return nil, err
		}
		tolerated = j.Status == model.WithinTolerance
		keep = j.check.Passed != nil && *j.check.Passed || slices.Compare(signed(a.terms, before.Values), signed(a.terms, valuesOf(found))) <= 0
	}
	if !keep && found.Plan == nil {
		return found, nil
	}
	if !keep {
		var err error
		if plan, err = r.closest(a, found); err != nil {
			return nil, err
		}
	}

	plan = r.asWritten(a, plan)

	result := &model.Result{Version: model.Version, Task: r.task.ID, Replans: found.Replans, Diff: model.Compare(r.old.Plan, plan, found.Replans)}
	lines, err := result.Diff.Apply(r.old.Plan)
	if err != nil {
		return nil, internalf("%v", err)
	}
	result.Plan = model.PlanOf(r.task.Kind, lines)
	after := a.assess(result.Plan, unlimited())
	if !after.Holds() {
		return nil, internalf("a replan fails once it is written out")
	}
	result.Plan.Total, result.Charges, result.Broken = new(after.Total), after.Charges, weighed(r.task, after.broken)
	r.report(result, after.Values, found)
	result.Diff.WithinTolerance = tolerated
	for k := range result.Diff.Terms {
		change := &result.Diff.Terms[k]
		if i := slices.IndexFunc(r.old.Objective, func(v model.TermValue) bool { return v.Name == change.Name }); i >= 0 {
			change.From = new(r.old.Objective[i].Value)
		} else if before.Holds() {
			change.From = new(before.Values[k])
		}
		if change.From != nil {
			change.Change = new(change.To - *change.From)
		}
	}
	return result, nil
}

// report sets the status and the objective of a plan, from what the search has proved.
func (r *replanning) report(result *model.Result, values []model.Number, found *model.Result) {
	if result.Status = model.Optimal; len(r.terms) == 0 {
		result.Status = model.Feasible
	}
	for k, term := range r.terms {
		value := model.TermValue{Name: term.Name, Sense: term.Sense, Value: values[k]}
		if result.Status == model.Optimal && found.Plan != nil {
			value.Bound = found.Objective[k].Bound
		}
		if value.Bound == nil || *value.Bound != value.Value {
			result.Status = model.Bounded
		}
		result.Objective = append(result.Objective, value)
		result.Diff.Terms = append(result.Diff.Terms, model.TermChange{Name: term.Name, To: values[k]})
	}
}

func valuesOf(result *model.Result) (values []model.Number) {
	for _, term := range result.Objective {
		values = append(values, term.Value)
	}
	return values
}
