package explain

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
)

// leastMoves takes conditions whose dropping gives a plan, none of them needlessly, and moves each that has a value
// only as far as it must.
//
// One pass is enough. Each is moved with the later ones still dropped, and moving those afterwards only takes plans
// away, so no nearer value comes to work.
func (q *inquiry) leastMoves(conditions []model.Condition) []model.Edit {
	edits := domain.Drops(conditions)
	for k, c := range slices.Backward(conditions) {
		from, movable := q.task.Setting(c)
		if movable && !q.isStuck() {
			edits[k].To = q.leastMove(allBut(edits, k), c, from)
		}
	}
	return edits
}

// leastMove is the nearest value at which a condition lets the task have a plan, given other edits, or nil if none does.
func (q *inquiry) leastMove(others []model.Edit, c model.Condition, from model.Number) *model.Number {
	if isOfLimit(c) {
		return q.leastLimitMove(others, c, from)
	}
	task := q.task.Edited(others...)
	traits := c.Kind.Traits()
	if traits.Limits != "" {
		return q.nearestValue(task, c, from)
	}
	worksAt := func(to model.Number) bool { return q.hasPlanWith(others, model.Edit{Condition: c, To: &to}) }
	worksHigher := func(distance model.Number) bool { return worksAt(from + distance) }
	worksLower := func(distance model.Number) bool { return worksAt(from - distance) }
	switch traits.Moves {
	case model.MovesUp:
		return new(from + q.leastDistance(task, unbounded, worksHigher))
	case model.MovesDownOrDrops:
		if from == 0 || !worksAt(0) {
			return nil
		}
		return new(from - q.leastDistance(task, from, worksLower))
	case model.MovesDown:
		return new(from - q.leastDistance(task, from, worksLower))
	case model.MovesEitherWay:
		// A start can work at one distance and fail further on, but a range that works does so when wider.
		distance := q.leastDistance(task, unbounded, func(play model.Number) bool {
			return q.hasPlanWith(others, model.Edit{Condition: c, To: &from, Play: play})
		})
		if worksHigher(distance) {
			return new(from + distance)
		}
		return new(from - distance)
	default:
		q.failf("%s has a value, and no direction to move in", c.ID())
		return nil
	}
}

// nearestValue moves a limit on a term to the nearest value of that term that some plan has. Such an optimum takes one
// search, where bisection would take dozens.
func (q *inquiry) nearestValue(task *model.Task, c model.Condition, from model.Number) *model.Number {
	traits := c.Kind.Traits()
	unlimited := task.Edited(model.Edit{Condition: c})
	term := model.Term{Sense: model.Minimize, Name: traits.Limits}
	if traits.Moves == model.MovesDown { // the highest value under the limit
		term.Sense = model.Maximize
		unlimited = q.capped(unlimited, term.Name, from)
	}
	unlimited.Objective = []model.Term{term}
	value := q.optimum(unlimited)
	if value != nil && term.Name == model.TermFinish && task.IsTrip() { // the deadline is on the last day's clock
		*value -= task.Days.Midnight(task.Days.Count).Number()
	}
	return value
}

// optimum is that of a task's one term. It is nil if a limit comes first.
func (q *inquiry) optimum(task *model.Task) *model.Number {
	found, _ := q.ask(task, false)
	if found == nil {
		q.failf("a task has a plan, but no optimum of %s", task.Objective[0].Name)
		return nil
	}
	return new(found.Inspection.Values[0])
}

// capped is the task with a term held at or under a value.
func (q *inquiry) capped(task *model.Task, term model.TermName, most model.Number) *model.Task {
	if term != model.TermCost {
		q.failf("there is no way to cap %s", term)
		return task
	}
	budget := model.Condition{Kind: model.OnBudgetMax}
	if stated, has := task.Setting(budget); has && stated <= most {
		return task
	}
	return task.Edited(model.Edit{Condition: budget, To: &most})
}

// failf records a fault of our own, unless a limit has come first.
func (q *inquiry) failf(format string, args ...any) {
	if !q.isStuck() {
		q.open = true
		q.err = domain.Internalf(format, args...)
	}
}
