package day

import "github.com/planoracle/planoracle/model"

// Move is a path, and then an activity by one of its timings.
type Move struct {
	Path, Activity, Timing int32
}

// TimingOf gives that of a move's activity.
func (p *Problem) TimingOf(move Move) *Timing {
	return &p.Activities[move.Activity].Timings[move.Timing]
}

// Route is a whole plan without its times, which follow from the order.
type Route struct {
	// Problem is the one whose paths the route takes.
	Problem   *Problem
	Moves     []Move
	PathToEnd int32
	// Values has those of the terms.
	Values []int64
}

// Plan times each step as early as it can be, or the last one as late where that is the objective.
func (r *Route) Plan() *model.Plan {
	p := r.Problem
	steps := make([]model.Step, 0, 2*len(r.Moves)+1) // mostly a ride to each activity, and one to the end
	place, now := p.Task.Start.At, p.Task.Start.Time
	ride := func(path int32) {
		for _, step := range p.table.Rides(path, place, now) {
			steps = append(steps, step)
			place = step.To
			now = step.End
		}
	}
	ends := make([]model.Time, len(p.Activities))
	for _, move := range r.Moves {
		ride(move.Path)
		activity := &p.Activities[move.Activity]
		for _, link := range activity.Predecessors {
			now = max(now, ends[link.Activity]+model.Time(link.Gap))
		}
		start := model.Time(p.TimingOf(move).First(int64(now)))
		now = start + model.Time(activity.Duration)
		ends[move.Activity] = now
		steps = append(steps, model.Step{Activity: p.Task.Activities[move.Activity].ID, Start: start, End: now})
	}
	ride(r.PathToEnd)
	if p.MaximizesFinish && len(steps) > 0 {
		r.putOff(&steps[len(steps)-1])
	}
	return &model.Plan{Steps: steps}
}

// putOff has the last step end at the route's finish. An appointment is drawn out, and any other step is moved.
func (r *Route) putOff(last *model.Step) {
	p := r.Problem
	finish := model.Time(-r.Values[p.FinishTerm])
	isAppointment := last.Activity != "" && p.Task.Activities[r.Moves[len(r.Moves)-1].Activity].Start != nil
	if !isAppointment {
		last.Start += finish - last.End
	}
	last.End = finish
}

// LatestFinishAfter is how late a plan can be made to end. Its last activity, or None, is over at soonest or later.
func (p *Problem) LatestFinishAfter(last int32, soonest int64, toEnd *Path) int64 {
	limit := endBy(p.Task, Never)
	if !toEnd.Stays() {
		return limit // the last ride can wait
	}
	if last == None {
		return soonest
	}
	activity := &p.Activities[last]
	stated := &p.Task.Activities[last]
	if stated.Start == nil {
		return activity.Starts.Last(limit-activity.Duration) + activity.Duration
	}
	// An appointment cannot be put off, but may be drawn out.
	_, longest := stated.Lengths()
	limit = min(limit, int64(stated.Start.Add(longest)))
	if stated.FinishBy != nil {
		limit = min(limit, int64(*stated.FinishBy))
	}
	finish := soonest
	for _, window := range openingHours(stated) {
		if window.Open <= *stated.Start {
			finish = max(finish, min(limit, int64(window.Close)))
		}
	}
	return finish
}
