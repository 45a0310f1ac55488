package soft

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/solver"
)

// Ties yields every plan that has an optimum's signed values, and perhaps some worse ones: a buffer may count a condition
// that the plan was free to break. It reports whether it has come to the end.
func (a *Assessor) Ties(values []int64, meter *solver.Meter, yield func(*model.Plan) bool) (complete bool) {
	// split lists the ties that break the dropped conditions, and perhaps some undecided ones too.
	var split func(dropped, undecided []model.Condition) bool
	split = func(dropped, undecided []model.Condition) bool {
		rest, possible := a.valuesAfter(values, dropped, undecided)
		if !possible {
			return true
		}
		if len(undecided) == 0 {
			return a.domain.Ties(a.variant(dropped), rest, meter, yield)
		}
		if !meter.Spend(1) || !split(dropped, undecided[1:]) {
			return false
		}
		return split(append(slices.Clip(dropped), undecided[0]), undecided[1:])
	}
	return split(nil, a.foreign)
}

// valuesAfter gives the values that the domain's search has to meet once the dropped conditions are paid for.
// No tie is possible if those cost more than the optimum's penalty, or if what is left cannot make up the rest of it.
func (a *Assessor) valuesAfter(values []int64, dropped, undecided []model.Condition) (rest []int64, possible bool) {
	rest = slices.Clone(values)
	k := domain.PenaltyIndex(a.Terms)
	if k < 0 {
		return rest, true
	}
	rest[k] -= int64(a.weight(dropped))
	if len(a.native) > 0 {
		return rest, rest[k] >= 0
	}
	possible = 0 <= rest[k] && rest[k] <= int64(a.weight(undecided))
	return slices.Delete(rest, k, k+1), possible
}
