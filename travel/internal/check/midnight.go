package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

const (
	wholeDay = 24 * model.Hour
	halfDay  = 12 * model.Hour
	// dawn ends the hours that people count to the evening before.
	dawn = model.Time(6 * model.Hour)
)

// PastMidnight counts the times of a single day's plan from its first midnight, where they are written as a clock
// shows them: 22:00 to 01:00 becomes 22:00 to 25:00. It moves only a time that is impossible as written, so a plan that
// holds comes back as it is.
func PastMidnight(task *model.Task, plan *model.Plan) *model.Plan {
	if task.IsTrip() || runsForward(max(dawn, task.Start.Time), plan.Steps) {
		return plan
	}
	read := *plan
	read.Steps = slices.Clone(plan.Steps)
	r := clockReader{task: task, now: task.Start.Time, began: task.Start.Time, activities: map[string]*model.Activity{}}
	for i := range task.Activities {
		r.activities[task.Activities[i].ID] = &task.Activities[i]
	}
	for i := range read.Steps {
		r.read(&read.Steps[i])
		r.began = read.Steps[0].Start
	}
	return &read
}

// NowPastMidnight reads a replan's now in the same way, after the steps that are done.
func NowPastMidnight(now model.Time, done []model.Step) model.Time {
	if len(done) == 0 || now == 0 || now >= done[0].Start {
		return now
	}
	return nearest(now, done[len(done)-1].End)
}

func runsForward(now model.Time, steps []model.Step) bool {
	for i := range steps {
		if steps[i].Start < now || steps[i].End < steps[i].Start {
			return false
		}
		now = steps[i].End
	}
	return true
}

// clockReader reads the steps of a plan in order.
type clockReader struct {
	task       *model.Task
	activities map[string]*model.Activity
	// began is when the plan did, now the earliest that the next step can, and reached the latest time that a step has named.
	began, now, reached model.Time
	// last is the last activity, and stranded are the rides since then that seem to begin too early.
	last     model.Step
	stranded []*model.Step
}

func (r *clockReader) read(step *model.Step) {
	activity := r.activities[step.Activity]
	step.Start = r.inOrder(step.Start)
	if (step.Start < r.now || step.Start < dawn) && isOpenOnlyTomorrow(activity, step.Start) {
		step.Start = step.Start.Add(wholeDay)
		r.carryStranded()
	}
	if step.End < step.Start {
		step.End = nearest(step.End, step.Start.Add(r.length(step, activity)))
	}
	r.reached = max(r.reached, step.End)
	switch {
	case !step.IsRide():
		r.now = max(r.now, step.End)
		r.last = *step
		r.stranded = nil
	case step.Start < r.now:
		r.stranded = append(r.stranded, step)
	default: // a ride may be stated longer than it takes, so its end binds nothing
		r.now = step.Start
	}
}

// inOrder reads a start by the steps before it.
func (r *clockReader) inOrder(start model.Time) model.Time {
	overlaps := r.last.Start <= start && start < r.last.End
	passedMidnight := r.reached >= model.Time(wholeDay)
	switch {
	case start >= r.now || overlaps:
		return start
	case start >= r.began && !passedMidnight: // the steps may just be out of order
		return start
	case start < min(r.began, model.Time(wholeDay)) && passedMidnight:
		return max(start.Add(wholeDay), nearest(start, r.now))
	}
	return nearest(start, r.now)
}

// nearest moves a time on by whole days, until it is at most half a day before the one that is expected. What is less
// early than that is an overlap.
func nearest(written, expected model.Time) model.Time {
	early := expected.Sub(written) - halfDay
	if early <= 0 {
		return written
	}
	days := (early + wholeDay - 1) / wholeDay
	return written.Add(days * wholeDay)
}

func isOpenOnlyTomorrow(a *model.Activity, start model.Time) bool {
	if a == nil {
		return false
	}
	mayBegin := func(at model.Time) bool {
		inWindow := a.Windows == nil || liesIn(a.Windows.Value, at, at)
		return inWindow && (a.Start == nil || *a.Start == at)
	}
	return !mayBegin(start) && mayBegin(start.Add(wholeDay))
}

// carryStranded moves the rides that lead to a step which has turned out to be on the next day.
func (r *clockReader) carryStranded() {
	for _, ride := range r.stranded {
		ride.Start, ride.End = ride.Start.Add(wholeDay), ride.End.Add(wholeDay)
	}
	r.stranded = nil
}

// length is the most that a step can be expected to last.
func (r *clockReader) length(step *model.Step, activity *model.Activity) (most model.Duration) {
	if activity != nil {
		_, most = activity.Lengths()
		return most
	}
	if len(r.task.Matrices) > 0 {
		r.task = r.task.Flattened()
	}
	for i := range r.task.Legs {
		leg := &r.task.Legs[i]
		arrives := says(step.To, leg.To) || leg.BothWays && step.To == leg.From
		if arrives && says(step.Leg, leg.ID) && says(step.Mode, leg.Mode) {
			most = max(most, leg.Minutes.Value.Max)
		}
	}
	return most
}
