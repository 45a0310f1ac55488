package explain

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

const unbounded model.Number = -1

// Where no distance is known to work, the first guess is about half an hour, and each next one four times as far.
const (
	firstGuess  = 32 * model.One
	guessGrowth = 4
)

// leastDistance is the least that works, by bisection, given that 0 does not, that enough does, and that whatever is
// further than one that works does too.
func (q *inquiry) leastDistance(task *model.Task, enough model.Number, works func(model.Number) bool) model.Number {
	// A trip has no grain, as two visits can share one slack. Mostly the answer is a whole minute all the same.
	step := model.One
	if !task.IsTrip() {
		step = grain(task)
	}
	var tooLittle model.Number
	if enough == unbounded {
		enough = max(step, firstGuess/step*step)
		for !works(enough) && !q.isStuck() {
			tooLittle = enough
			enough *= guessGrowth
		}
	}
	// The moves that make room in a trip are mostly of about one size, so widening steps from the last one find it soonest.
	probe := q.lastDistance
	for width := step; task.IsTrip() && tooLittle < probe && probe < enough && !q.isStuck(); width *= 2 {
		if works(probe) {
			enough = probe
			probe -= width
		} else {
			tooLittle = probe
			probe += width
		}
	}
	bisect := func(step model.Number) {
		for enough-tooLittle > step && !q.isStuck() {
			steps := (enough - tooLittle) / step
			middle := tooLittle + max(1, steps/2)*step
			if works(middle) {
				enough = middle
			} else {
				tooLittle = middle
			}
		}
	}
	bisect(step)
	tick := model.Duration(1).Number()
	if task.IsTrip() && !q.isStuck() && enough-tick > tooLittle && works(enough-tick) {
		enough -= tick
		bisect(tick)
	}
	if !q.isStuck() {
		q.lastDistance = enough / step * step
	}
	return enough
}

// grain divides all of a one-day task's times and lengths. Whether a plan fits is a matter of comparing their sums, so the
// least move that works is a multiple of it.
func grain(task *model.Task) model.Number {
	divisor := int64(task.Start.Time)
	addLength := func(d model.Duration) { divisor = solver.GCD(int64(d), divisor) }
	addTimes := func(times ...*model.Time) {
		for _, t := range times {
			if t != nil {
				addLength(model.Duration(*t))
			}
		}
	}
	addTimes(task.End.By)
	if task.Past != nil {
		addTimes(&task.Past.Now)
		for _, step := range task.Past.Kept.Steps {
			addTimes(&step.Start, &step.End)
		}
	}
	for _, leg := range task.Flattened().Legs {
		length, _ := leg.Minutes.Value.Under(task.Commitment)
		addLength(length)
	}
	for _, a := range task.Activities {
		addTimes(a.Start, a.FinishBy)
		addLength(a.Minutes.Or(0))
		for _, w := range a.Windows.Or(nil) {
			addTimes(&w.Open, &w.Close)
		}
		for _, link := range a.After {
			addLength(link.MinGap)
		}
	}
	return model.Duration(max(1, divisor)).Number()
}
