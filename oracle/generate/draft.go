package generate

import (
	"context"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// draft is a task with one limit still to be set: its budget, or its deadline. Tasks of every status are drafted alike,
// and differ only in which side of the least that limit is on.
type draft struct {
	task *model.Task
	// limited is the cost or the finish. A feasible task has up to slackPercent more than the least.
	limited      model.TermName
	slackPercent int
	// hideFacts makes a few facts unknown.
	hideFacts func()
}

const (
	// A budget is set in whole amounts, and a deadline in steps of minutesPerUnit, as a person would write them.
	minutesPerUnit = 5
	// An infeasible task's limit is at most nearMissPercent too low, so that its size gives nothing away.
	nearMissPercent = 5
	// fewestUnits is the least limit for which that is a whole unit.
	fewestUnits = 100 / nearMissPercent
)

// setLimit reports whether some limit gives the wanted status.
func (t *draft) setLimit(ctx context.Context, d dice, want model.Status, withUnknowns bool) (bool, error) {
	if withUnknowns {
		t.hideFacts()
	}
	// sure is enough whatever the unknown facts are, and hoped if they all turn out well.
	sure, err := t.leastUnits(ctx, *t.task)
	if err != nil || sure < fewestUnits {
		return false, err
	}
	hoped := sure
	if withUnknowns {
		hoped, err = t.leastUnits(ctx, *t.task.AtBest(func(model.Lack) bool { return true }))
		// The unknowns matter to the least in every task, so that they give no status away.
		if err != nil || hoped < fewestUnits || hoped == sure {
			return false, err
		}
	}

	units := d.between(sure, sure+sure*t.slackPercent/100)
	if want == model.Infeasible {
		units = d.between(hoped-hoped*nearMissPercent/100, hoped-1)
	}
	if want == model.NeedsInformation {
		units = d.between(hoped, sure-1)
	}
	if t.limited == model.TermFinish {
		t.task.End.By = new(t.task.Start.Time.Add(minutes(minutesPerUnit * units)))
	} else {
		t.task.Budget.Max = new(whole(units))
	}
	return true, nil
}

// leastUnits is the least limit under which a task has a plan, or 0 if none is proved.
func (t *draft) leastUnits(ctx context.Context, task model.Task) (int, error) {
	task.Objective = []model.Term{minimize(t.limited)}
	result, err := oracle.Solve(ctx, &task, proving)
	if err != nil || result.Status != model.Optimal {
		return 0, err
	}
	least, unit := result.Objective[0].Value, model.One
	if t.limited == model.TermFinish {
		least -= task.Start.Time.Number()
		unit = minutesPerUnit * model.One
	}
	return int((least + unit - 1) / unit), nil
}
