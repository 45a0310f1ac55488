package adherence

import (
	"context"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/travel"
)

// Grade judges what a run really did, with the task's grader. A trace states no total, so a task that requires one is
// given the true one.
func Grade(ctx context.Context, task *model.Task, grader *oracle.Grader, a *model.Adherence) (*model.Grade, error) {
	done := *a.Done
	answer := &model.Answer{Task: a.Task, ID: a.Run, Plan: &done}
	grade, err := grader.Grade(ctx, answer)
	if err == nil && slices.ContainsFunc(grade.Checks, func(c model.Check) bool { return c.ID == "total" && c.Failed() }) {
		done.Total = new(model.Money)
		for _, c := range grade.Charges {
			*done.Total += c.Amount
		}
		grade, err = grader.Grade(ctx, answer)
	}
	if err != nil || task.Kind != model.Travel || grade.Checks[0].Failed() {
		return grade, err
	}
	faults := overrun(task, travel.PastMidnight(task, &done).Steps)
	return grade.Concluded(model.NewCheck("arrivals", model.LayerGlobal, faults...)), nil
}

// overrun finds the first ride that really ended too late. In a plan, a ride counts as long as the task says.
func overrun(task *model.Task, steps []model.Step) []model.Fault {
	for i, ride := range steps {
		if !ride.IsRide() {
			continue
		}
		arrival := midnight(task, ride.Day) + ride.End
		if i+1 < len(steps) {
			next := steps[i+1]
			if arrival > midnight(task, next.Day)+next.Start {
				return []model.Fault{{Code: fault.ArrivesAfterNextStep, Steps: []int{i + 1, i + 2}, Time: fault.AtMost(ride.End, next.Start)}}
			}
		} else if task.End.By != nil && arrival > lastMidnight(task)+*task.End.By {
			return []model.Fault{{Code: fault.ArrivesLate, Steps: []int{i + 1}, Time: fault.AtMost(ride.End, *task.End.By)}}
		}
	}
	return nil
}

// midnight is when a day begins, counted from the first.
func midnight(task *model.Task, day model.Count) model.Time {
	if !task.IsTrip() {
		return 0
	}
	return task.Days.Midnight(int(day.OrOne()))
}

func lastMidnight(task *model.Task) model.Time {
	if !task.IsTrip() {
		return 0
	}
	return task.Days.Midnight(task.Days.Count)
}
