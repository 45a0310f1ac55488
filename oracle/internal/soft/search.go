package soft

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/solver"
)

// tree is branch and bound over the foreign conditions: each is either kept, or dropped and paid for.
//
// A node drops the undecided ones for free, and has the domain solve that relaxation. No plan of the node is better, in
// the objective's order, than its optimum with the paid weights added to its penalty.
type tree struct {
	assessor *Assessor
	meter    *solver.Meter
	// penalty is the index of that term.
	penalty int

	incumbent *domain.Finding
	// open has the bounds of the nodes that a limit has left.
	open [][]int64
	err  error
}

// branchWork is what one branching costs, in search steps, beside its searches.
const branchWork = 10

// Search finds the best plan of a task that has the term penalty.
func Search(task *model.Task, meter *solver.Meter) (*domain.Finding, error) {
	a := NewAssessor(task)
	if err := a.Admit(); err != nil {
		return nil, err
	}
	t := &tree{assessor: a, meter: meter, penalty: domain.PenaltyIndex(a.Terms)}
	undecided := slices.Clone(a.foreign)
	heavierFirst := func(x, y model.Condition) int { return cmp.Compare(task.Soft[y.ID()], task.Soft[x.ID()]) }
	slices.SortStableFunc(undecided, heavierFirst)

	// An empty plan finishes when it starts. If a late finish is wanted, dropping the start can make a plan worse, and
	// then gives no bound: so that is decided first.
	lateFinish := func(term model.Term) bool { return term.Name == model.TermFinish && term.Sense == model.Maximize }
	if k := slices.Index(undecided, startTime); k >= 0 && slices.ContainsFunc(a.Terms, lateFinish) {
		undecided = slices.Delete(undecided, k, k+1)
		t.solve([]model.Condition{startTime}, undecided, nil)
	}
	t.solve(nil, undecided, nil)
	return t.outcome(), t.err
}

// solve opens a node, whose plans are known to be no better than its parent's bound.
func (t *tree) solve(paid, undecided []model.Condition, parentBound []int64) {
	relaxed, err := domain.Search(t.assessor.variant(slices.Concat(paid, undecided)), false, t.meter)
	switch {
	case err != nil:
		t.err = cmp.Or(t.err, err)
	case relaxed.Status == solver.Infeasible:
	case relaxed.Plan == nil:
		t.open = append(t.open, parentBound)
	default:
		t.consider(relaxed)
		t.branch(relaxed, paid, undecided, parentBound)
	}
}

// consider measures a plan as a grade would, and keeps it if it is the best.
func (t *tree) consider(relaxed *domain.Finding) {
	nativeBroken := func() ([]model.Condition, bool) { return relaxed.Broken, true }
	measured := t.assessor.assessWith(relaxed.Plan, domain.Unlimited(), nativeBroken)
	if !measured.Holds() {
		t.err = domain.Internalf("a plan fails once its soft conditions are dropped")
		return
	}
	f := &domain.Finding{Plan: relaxed.Plan, Inspection: measured.Inspection, Broken: measured.Broken}
	f.Values = domain.Signed(t.assessor.Terms, measured.Values)
	if t.incumbent == nil || slices.Compare(f.Values, t.incumbent.Values) < 0 {
		t.incumbent = f
	}
}

// bound gives a node's leading values. Of the terms after an open one, nothing is known.
func (t *tree) bound(relaxed *domain.Finding, paid []model.Condition) []int64 {
	bound := slices.Clone(relaxed.Values[:relaxed.Proved])
	if relaxed.Status == solver.Bounded {
		bound = append(bound, relaxed.Bound)
	}
	if len(t.assessor.native) == 0 && t.penalty <= relaxed.Proved { // the relaxation had no such term
		bound = slices.Insert(bound, t.penalty, 0)
	}
	if t.penalty < len(bound) {
		bound[t.penalty] += int64(t.assessor.weight(paid))
	}
	return bound
}

// branch decides the undecided conditions one by one. Paying for one leaves the relaxed optimum as it is, so only
// keeping it takes a new search.
func (t *tree) branch(relaxed *domain.Finding, paid, undecided []model.Condition, parentBound []int64) {
	for t.err == nil {
		bound := t.bound(relaxed, paid)
		if slices.Compare(bound, t.incumbent.Values) >= 0 {
			return
		}
		if relaxed.Status == solver.Bounded || !t.meter.Spend(branchWork) {
			if slices.Compare(parentBound, bound) > 0 {
				bound = parentBound
			}
			t.open = append(t.open, bound)
			return
		}
		if len(undecided) == 0 {
			t.err = domain.Internalf("a plan is worse than the search for it said")
			return
		}
		k := t.choose(relaxed, paid, undecided)
		chosen := undecided[k]
		undecided = slices.Delete(slices.Clone(undecided), k, k+1)
		t.solve(paid, undecided, bound)
		paid = append(slices.Clip(paid), chosen)
	}
}

// choose takes the heaviest condition that the relaxed plan breaks, or else any: a buffer can depend on one that it keeps.
func (t *tree) choose(relaxed *domain.Finding, paid, undecided []model.Condition) int {
	checks := &trial{assessor: t.assessor, plan: relaxed.Plan, meter: t.meter, given: relaxed.Broken}
	for k := range undecided {
		if !checks.holdsWithout(paid, undecided[k+1:]) {
			return k
		}
	}
	return 0
}

func (t *tree) outcome() *domain.Finding {
	f := cmp.Or(t.incumbent, &domain.Finding{})
	f.Outcome = solver.Conclude(f.Values, t.open)
	if f.Status == solver.Unknown {
		return &domain.Finding{}
	}
	return f
}
