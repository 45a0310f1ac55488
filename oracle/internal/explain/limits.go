package explain

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
)

func isOfLimit(c model.Condition) bool {
	return c.Kind == model.OnLimitMin || c.Kind == model.OnLimitMax
}

// leastLimitMove moves the min or the max of a limit. No plan keeps it, so the nearest value that one has is an optimum
// of the limit's term. A limit for each day or store has no term, and is bisected.
func (q *inquiry) leastLimitMove(others []model.Edit, c model.Condition, from model.Number) *model.Number {
	unlimited := q.task.Edited(append(slices.Clip(others), model.Edit{Condition: c})...)
	term := model.Term{Sense: model.Minimize, Name: model.TermName("limits." + c.Owner)}
	if c.Kind == model.OnLimitMin {
		term.Sense = model.Maximize
	}
	unlimited.Objective = []model.Term{term}
	side, _ := unlimited.LimitSideOf(term)
	if side.Limit.Per == "" && domain.Of(unlimited).Admit(unlimited) == nil {
		return q.optimum(unlimited)
	}
	valueAt := func(distance model.Number) *model.Number { return new(from + distance*term.Sense.Sign()) }
	works := func(distance model.Number) bool {
		return q.hasPlanWith(others, model.Edit{Condition: c, To: valueAt(distance)})
	}
	return valueAt(q.leastDecimal(works))
}

// decimalSteps are a whole, a hundredth and the last place of a model.Number. Most sums need only the first or the second.
var decimalSteps = []model.Number{model.One, model.One / 100, 1}

// leastDecimal is the least distance that works, given that 0 does not, and that some does.
func (q *inquiry) leastDecimal(works func(model.Number) bool) model.Number {
	span := q.widen(model.One, works)
	for _, step := range decimalSteps {
		q.bisect(&span, step, works)
		if q.isStuck() || span.enough-1 <= span.tooLittle || !works(span.enough-1) {
			break
		}
	}
	return span.enough
}
