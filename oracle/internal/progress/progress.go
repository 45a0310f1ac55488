// Package progress says how near a failed answer came, for reward shaping. It reads a grade's faults, and searches
// nothing. No verdict rests on it, so it may use floats.
package progress

import (
	"math"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle/internal/optimality"
)

const (
	// halfway is above every infeasible plan. The feasible ones begin there.
	halfway = 0.5
	// nearMiss is above every failure, so that a pass stands out.
	nearMiss = 0.9
)

// OfSuboptimal is for a feasible plan that is too far from the optimum, and has earned this reward.
func OfSuboptimal(reward float64) float64 {
	return halfway + (nearMiss-halfway)*reward/optimality.MostForFailure
}

// A question that takes no reading earns less than a poor plan, so that it does not pay to ask always.
const (
	// misaimed is for one that has the form that the task calls for, and names things that it has.
	misaimed = 0.05
	// aimed is for the right conditions, which among a few are easily guessed.
	aimed = 0.15
)

// OfQuestion is for a clarification that has failed these checks. It made so many changes.
func OfQuestion(task *model.Task, checks []model.Check, changes int) float64 {
	var faults []model.Fault
	for _, check := range checks {
		if check.Passed == nil { // it is not known that it was right to ask
			return 0
		}
		faults = append(faults, check.Faults.All()...)
	}
	least := 1.0
	for i := range faults {
		least = min(least, ofSubject(task, &faults[i], changes))
	}
	return least
}

func ofSubject(task *model.Task, f *model.Fault, changes int) float64 {
	switch f.Code {
	case fault.WrongConditions, fault.FixedCondition, fault.WrongUnknowns, fault.ChangesGiveNoPlan, fault.NeedlessChange:
		return misaimed
	case fault.ValueGivesNoPlan:
		if changes > 1 { // to move everything a little would be sure to hit
			return misaimed
		}
		return aimed + (nearMiss-aimed)*closeness(task, f)
	case fault.DroppedNotMoved, fault.MovedTooFar:
		return aimed + (nearMiss-aimed)*closeness(task, f)
	default:
		return 0
	}
}

// closeness compares a stated move with the least one. It is a ratio, so that a token move earns as little as a huge
// one, and squared, so that a guess of the usual size earns little.
func closeness(task *model.Task, f *model.Fault) float64 {
	var from model.Number
	for _, c := range task.Conditions() {
		if string(c.ID()) == f.Name {
			from, _ = task.Setting(c)
		}
	}
	values := measuresOf(f)[0]
	stated := values.found - whole(from)
	least := values.least - whole(from)
	if f.Code == fault.ValueGivesNoPlan && stated*least < 0 { // a start that went the wrong way
		return 0
	}
	stated, least = math.Abs(stated), math.Abs(least)
	ratio := min(stated, least) / max(stated, least)
	return ratio * ratio
}
