package soft

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// trial works out which foreign conditions one feasible plan breaks, by checking it with sets of them dropped.
type trial struct {
	assessor *Assessor
	plan     *model.Plan
	meter    *solver.Meter
	// given are dropped in every check.
	given []model.Condition
	// open is set once a limit has left a check undecided.
	open bool

	// best is the lightest set so far without which the plan holds, and tries counts the sets that were considered.
	best  []model.Condition
	tries int
}

const (
	// freeTries are enough for usual plans, which are thus measured whatever the limits.
	freeTries = 200
	// tryWork is about what one check of a plan costs, in search steps.
	tryWork = 50
)

func (t *trial) inspect(dropped []model.Condition) model.Inspection {
	a := t.assessor
	return a.domain.Inspector(a.without(dropped))(t.plan, t.meter)
}

func (t *trial) holdsWithout(dropped ...[]model.Condition) bool {
	if t.open {
		return false
	}
	inspection := t.inspect(slices.Concat(append(dropped, t.given)...))
	holds := inspection.Holds()
	t.open = !holds && !slices.ContainsFunc(inspection.Checks, model.Check.Failed)
	return holds
}

// lightest starts from those that the plan breaks even with all others dropped. Mostly that is all. But a cart can
// leave a choice: a coupon without a group may keep one end of the budget or the other.
func (t *trial) lightest() []model.Condition {
	if t.holdsWithout() {
		return nil
	}
	foreign := t.assessor.foreign
	var sure, undecided []model.Condition
	for k, c := range foreign {
		if t.holdsWithout(foreign[:k], foreign[k+1:]) {
			undecided = append(undecided, c)
		} else {
			sure = append(sure, c)
		}
	}
	t.best = foreign
	t.branch(sure, undecided)
	return t.best
}

// branch tries the sets that hold the broken conditions and some of the undecided ones.
func (t *trial) branch(broken, undecided []model.Condition) {
	t.tries++
	// No weight is negative, so a set that is not lighter than the best has no superset that is.
	if t.open || !t.isLighter(broken) {
		return
	}
	if t.holdsWithout(broken) {
		t.best = broken
		return
	}
	if t.tries > freeTries && !t.meter.Spend(tryWork) {
		t.open = true
		return
	}
	if len(undecided) == 0 {
		return
	}
	next, rest := undecided[0], undecided[1:]
	// If the plan fails with all the rest dropped, it cannot keep the next one.
	if t.holdsWithout(broken, rest) {
		t.branch(broken, rest)
	}
	t.branch(append(slices.Clip(broken), next), rest)
}

func (t *trial) isLighter(broken []model.Condition) bool {
	weight, best := t.assessor.weight(broken), t.assessor.weight(t.best)
	return weight < best || weight == best && len(broken) < len(t.best)
}
