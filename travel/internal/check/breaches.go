package check

import "github.com/planoracle/planoracle/model"

// Breaches lists the activities' own conditions that a plan breaks, hard or soft: start, finish_by and days.
// Whether one holds depends on no other condition, so dropping just these mends them all.
func (c *Checker) Breaches(plan *model.Plan) []model.Condition {
	if !c.task.IsTrip() {
		return c.followDay(plan.Steps, c.commitment()).brokenTimes()
	}
	t := c.followTrip(plan.Steps, c.commitment(), byTimetable)
	return append(t.brokenTimes(), t.brokenDays()...)
}

func (t *course) brokenTimes() (broken []model.Condition) {
	for i := range t.task.Activities {
		a, v := &t.task.Activities[i], &t.visits[i]
		if !t.isJudged(v) {
			continue
		}
		broken = appendIfBroken(broken, model.OnStart, a, checkStart(a, v))
		broken = appendIfBroken(broken, model.OnFinishBy, a, checkFinishBy(a, v))
	}
	return broken
}

func (t *trip) brokenDays() (broken []model.Condition) {
	for i := range t.task.Activities {
		a := &t.task.Activities[i]
		if a.Days != nil {
			broken = appendIfBroken(broken, model.OnDays, a, t.checkDays(i))
		}
	}
	return broken
}

func appendIfBroken(broken []model.Condition, kind model.ConditionKind, a *model.Activity, faults model.Faults) []model.Condition {
	if faults.Len() == 0 {
		return broken
	}
	return append(broken, model.Condition{Kind: kind, Owner: a.ID})
}
