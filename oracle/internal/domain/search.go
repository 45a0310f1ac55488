package domain

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// Finding is the end of a search, after the checker has seen its plan.
type Finding struct {
	// Outcome has the checker's values, signed to be least.
	solver.Outcome
	// Plan is nil if none was found.
	Plan       *model.Plan
	Inspection model.Inspection
	// Broken are the soft conditions that the plan breaks.
	Broken []model.Condition
}

// Search looks for the best plan or, with anyPlan, for any. The task has no soft conditions but those that its domain weighs.
func Search(task *model.Task, anyPlan bool, meter *solver.Meter) (*Finding, error) {
	d := Of(task)
	plan, broken, outcome, err := d.solve(task, anyPlan, meter)
	if err != nil || plan == nil {
		return &Finding{Outcome: outcome}, err
	}

	hard := Hardened(task, task.Objective, broken)
	hard.Grading.RequireTotal = false // the total that the plan states is the checker's own
	f := &Finding{Outcome: outcome, Plan: plan, Broken: broken}
	f.Inspection = d.Inspector(hard)(plan, Unlimited())
	plan.Total = new(f.Inspection.Total)
	for _, check := range f.Inspection.Checks {
		if check.Failed() {
			return nil, Internalf("the search's plan fails the check %s: %s", check.ID, check.Detail)
		}
	}

	if anyPlan || len(task.Objective) == 0 {
		f.Values = nil
		f.Proved = 0
		return f, nil
	}
	f.Inspection.Values = WithPenalty(task.Objective, f.Inspection.Values, Weight(task, broken))
	return f, f.reconcile(task.Objective)
}

// reconcile takes the checker's values. On an open term they may be better than the search knew, but not past its bound.
func (f *Finding) reconcile(terms []model.Term) error {
	for k, value := range Signed(terms, f.Inspection.Values) {
		differsOnProved := k < f.Proved && value != f.Values[k]
		outsideBounds := k == f.Proved && (value > f.Values[k] || value < f.Bound)
		if differsOnProved || outsideBounds {
			searched := model.Number(f.Values[k]) * terms[k].Sense.Sign()
			return Internalf("the search and the checker differ on %s: %v and %v", terms[k].Name, searched, f.Inspection.Values[k])
		}
		f.Values[k] = value
	}
	if last := len(terms) - 1; f.Proved == last && f.Values[last] == f.Bound {
		f.Status = solver.Optimal
		f.Proved = len(terms)
	}
	return nil
}
