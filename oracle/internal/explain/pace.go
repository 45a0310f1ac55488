package explain

import (
	"math"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// pace says when a question is put off. The zero value puts off none.
type pace struct {
	// steps is the work that one question may take, or 0 for any.
	steps int64
	// putOffs counts those of the present attempt. Once they reach patience, its other questions are put off unasked.
	putOffs, patience int
}

// schedule has the steps for one question in the first round and in the second. 0 stands for any.
type schedule struct{ first, second int64 }

const (
	// quickSteps is some 20 ms, which is more than the whole explanation of a usual day takes.
	quickSteps = 20_000
	// packingSteps is enough to pack a few full days exactly, which is what most hard questions come to.
	packingSteps = 400_000
	// The steps grow geometrically after that, so that all earlier tries at a question cost a third of the last.
	stepsGrowth = 4
	// The first round ends at its first hard question. Later an attempt may get past one, which is often a borderline
	// case that it can do without. More would waste too much where all questions are hard.
	firstPatience, laterPatience = 1, 2
)

// scheduleFor gives an order only the one turn to seek a repair first. Its questions are about equally hard, so there is
// nothing to gain by putting more off.
func scheduleFor(task *model.Task) schedule {
	if task.Kind == model.Shopping {
		return schedule{first: packingSteps}
	}
	return schedule{first: quickSteps, second: packingSteps}
}

func (s schedule) firstPace() pace { return pace{steps: s.first, patience: firstPatience} }

// after is the pace of the next round.
func (s schedule) after(p pace) pace {
	if s.second == 0 {
		return pace{patience: laterPatience}
	}
	grown := min(p.steps, math.MaxInt64/stepsGrowth) * stepsGrowth
	return pace{steps: max(s.second, grown), patience: laterPatience}
}

func (p pace) isOutOfPatience() bool { return p.steps > 0 && p.putOffs >= p.patience }

// meterFor gives one question its part of the whole.
func (p pace) meterFor(whole *solver.Meter) *solver.Meter {
	if p.steps == 0 {
		return whole
	}
	return whole.Part(p.steps)
}
