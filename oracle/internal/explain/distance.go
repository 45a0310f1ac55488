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
	span := bracket{enough: enough}
	if enough == unbounded {
		span = q.widen(max(step, firstGuess/step*step), works)
	}
	// The moves that make room in a trip are mostly of about one size, so widening steps from the last one find it soonest.
	probe := q.lastDistance
	for width := step; task.IsTrip() && span.tooLittle < probe && probe < span.enough && !q.isStuck(); width *= 2 {
		if works(probe) {
			span.enough = probe
			probe -= width
		} else {
			span.tooLittle = probe
			probe += width
		}
	}
	q.bisect(&span, step, works)
	tick := model.Duration(1).Number()
	if task.IsTrip() && !q.isStuck() && span.enough-tick > span.tooLittle && works(span.enough-tick) {
		span.enough -= tick
		q.bisect(&span, tick, works)
	}
	if !q.isStuck() {
		q.lastDistance = span.enough / step * step
	}
	return span.enough
}

// bracket is a distance that does not work, and a greater one that does.
type bracket struct{ tooLittle, enough model.Number }

// widen tries a guess, and then ever greater ones.
func (q *inquiry) widen(guess model.Number, works func(model.Number) bool) bracket {
	span := bracket{enough: guess}
	for !works(span.enough) && !q.isStuck() {
		if span.enough > model.MaxTotal.Number() {
			q.failf("a condition can be dropped, but no value of it gives a plan")
			break
		}
		span.tooLittle = span.enough
		span.enough *= guessGrowth
	}
	return span
}

// bisect narrows a bracket until it is at most one step wide.
func (q *inquiry) bisect(span *bracket, step model.Number, works func(model.Number) bool) {
	for span.enough-span.tooLittle > step && !q.isStuck() {
		steps := (span.enough - span.tooLittle) / step
		middle := span.tooLittle + max(1, steps/2)*step
		if works(middle) {
			span.enough = middle
		} else {
			span.tooLittle = middle
		}
	}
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
		if leg.Every != nil {
			addLength(*leg.Every)
		}
		if leg.Hours != nil {
			for _, w := range *leg.Hours {
				addTimes(&w.Open, &w.Close)
			}
		}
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
	for _, l := range task.Limits {
		if l.Of == model.Activities && l.Sum == "minutes" && l.Max != nil {
			addLength(model.Duration(*l.Max / model.Duration(1).Number()))
		}
	}
	return model.Duration(max(1, divisor)).Number()
}
