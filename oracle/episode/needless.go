package episode

import (
	"context"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// moment is a question, with the answers that came before it and the task's result under those.
type moment struct {
	question question
	given    answers
	result   *model.Result
}

// history has a moment for each question, in order.
func (e *Episode) history(ctx context.Context) (moments []moment, err error) {
	var given answers
	for _, q := range e.questions {
		result, err := e.resultAfter(ctx, given)
		if err != nil {
			return nil, err
		}
		moments = append(moments, moment{q, given, result})
		given = given.then(q.brought)
	}
	return moments, nil
}

// countNeedless counts the questions that were put to a task with a plan, those that got no facts where none could have
// given one, and those whose answers a plan can do without.
func (e *Episode) countNeedless(ctx context.Context, history []moment) (needless int, err error) {
	var others []answers
	for _, m := range history {
		q, before := m.question, m.result
		if before.Plan != nil || before.Status == model.Infeasible && q.isForFacts && q.brought.isEmpty() {
			needless++
		} else {
			others = append(others, q.brought)
		}
	}
	spare, err := e.countSpare(ctx, others)
	return needless + spare, err
}

// countSpare takes one answer after another away, wherever the rest still give a plan.
func (e *Episode) countSpare(ctx context.Context, all []answers) (spare int, err error) {
	for k := 0; k < len(all); {
		others := slices.Delete(slices.Clone(all), k, k+1)
		var rest answers
		for _, brought := range others {
			rest = rest.then(brought)
		}
		result, err := e.resultAfter(ctx, rest)
		if err != nil {
			return 0, err
		}
		// Minutes can be shortened only once they are known.
		restsOnIt := func(c model.Change) bool {
			_, isSupplied := all[k].known[model.UnknownID(c.Condition)]
			return isSupplied
		}
		if result.Plan == nil || slices.ContainsFunc(rest.changes, restsOnIt) {
			k++
			continue
		}
		all = others
		spare++
	}
	return spare, nil
}

// resultAfter is unknown where some answers make no valid task without the others.
func (e *Episode) resultAfter(ctx context.Context, given answers) (*model.Result, error) {
	if given.key() == e.given.key() {
		return e.current.grader.Result(ctx)
	}
	v, err := e.env.variant(given)
	if err != nil {
		return unknownIfRefused(nil, err)
	}
	return v.grader.Result(ctx)
}
