package replan

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/optimality"
	"github.com/planoracle/planoracle/oracle/internal/soft"
)

// conclude chooses between the old plan and the search's, and writes the result.
func (r *replanning) conclude(found *model.Result) (*model.Result, error) {
	assessor := soft.NewAssessor(r.task)
	plan := r.oldPlan()
	before := assessor.Assess(plan, r.meter)
	keep, tolerated, err := r.mayKeep(assessor, before, found)
	if err != nil {
		return nil, err
	}
	if !keep && found.Plan == nil {
		return found, nil
	}
	if !keep {
		plan, err = r.closest(assessor, found)
		if err != nil {
			return nil, err
		}
	}

	result, err := r.write(assessor, r.asWritten(assessor, plan), found)
	if err != nil {
		return nil, err
	}
	result.Diff.WithinTolerance = tolerated
	r.compareTerms(result.Diff.Terms, before)
	return result, nil
}

// mayKeep holds if the old plan is feasible, and within δ of the optimum or as good as what was found.
// It is tolerated if it is within δ and not optimal.
func (r *replanning) mayKeep(assessor *soft.Assessor, before soft.Assessment, found *model.Result) (keep, tolerated bool, err error) {
	if !before.Holds() {
		return false, false, nil
	}
	if found.Plan == nil || len(r.terms) == 0 {
		return true, false, nil
	}
	j, err := optimality.Judge(r.task, r.terms, before.Values, found)
	if err != nil {
		return false, false, err
	}
	passes := j.Check.Passed != nil && *j.Check.Passed
	return passes || isAsGood(assessor.Terms, before.Values, found), j.Status == model.WithinTolerance, nil
}

func isAsGood(terms []model.Term, values []model.Number, found *model.Result) bool {
	return slices.Compare(domain.Signed(terms, values), domain.Signed(terms, domain.ValuesOf(found))) <= 0
}

// write gives the plan the ids of its diff, and has the checker see it in that form.
func (r *replanning) write(assessor *soft.Assessor, plan *model.Plan, found *model.Result) (*model.Result, error) {
	diff := model.Compare(r.old.Plan, plan, found.Replans)
	lines, err := diff.Apply(r.old.Plan)
	if err != nil {
		return nil, domain.Internalf("%v", err)
	}
	plan = model.PlanOf(r.task.Kind, lines)
	after := assessor.Assess(plan, domain.Unlimited())
	if !after.Holds() {
		return nil, domain.Internalf("a replan fails once it is written out")
	}
	plan.Total = new(after.Total)
	result := &model.Result{
		Version: model.Version,
		Task:    r.task.ID,
		Plan:    plan,
		Charges: after.Charges,
		Broken:  soft.Weighed(r.task, after.Broken),
		Replans: found.Replans,
		Diff:    diff,
	}
	r.report(result, after.Values, found)
	return result, nil
}

// report sets the status and the objective of a plan, from what the search has proved.
func (r *replanning) report(result *model.Result, values []model.Number, found *model.Result) {
	result.Status = model.Optimal
	if len(r.terms) == 0 {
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

// compareTerms takes each old value from the old result or, failing that, from the old plan if it still holds.
func (r *replanning) compareTerms(changes []model.TermChange, before soft.Assessment) {
	for k := range changes {
		change := &changes[k]
		stated := slices.IndexFunc(r.old.Objective, func(v model.TermValue) bool { return v.Name == change.Name })
		switch {
		case stated >= 0:
			change.From = new(r.old.Objective[stated].Value)
		case before.Holds():
			change.From = new(before.Values[k])
		default:
			continue
		}
		change.Change = new(change.To - *change.From)
	}
}

// asWritten takes back what prepare did to the kept lines, where that changes no value: the end of a night that now has
// cut short, times past midnight, and the groups that frozen coupons were given.
func (r *replanning) asWritten(assessor *soft.Assessor, plan *model.Plan) *model.Plan {
	written := &model.Plan{Steps: slices.Clone(plan.Steps), Items: plan.Items, Bundles: plan.Bundles, Coupons: slices.Clone(plan.Coupons)}
	old := r.oldPlan().Steps
	for i := range min(len(old), len(written.Steps)) {
		step := &written.Steps[i]
		isKept := i < len(r.task.Past.Kept.Steps)
		if isKept || step.Start == old[i].Start && step.End == old[i].End && step.Day == old[i].Day {
			step.Start = r.old.Plan.Steps[i].Start
			step.End = r.old.Plan.Steps[i].End
		}
	}
	for i := range r.task.Past.Kept.Coupons {
		written.Coupons[i].Group = r.old.Plan.Coupons[i].Group
	}
	got := assessor.Assess(written, r.meter)
	if got.Holds() && slices.Equal(got.Values, assessor.Assess(plan, r.meter).Values) {
		return written
	}
	return plan
}
