package day

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Move is a path, and then an activity at one of its places, by one of its timings.
type Move struct {
	Path, Activity, Place, Timing int32
}

// PlaceOf gives that of a move's activity.
func (p *Problem) PlaceOf(move Move) *Place { return &p.Activities[move.Activity].Places[move.Place] }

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
	ends := slices.Repeat([]int64{Never}, len(p.Activities))
	for _, move := range r.Moves {
		ride(move.Path)
		activity := &p.Activities[move.Activity]
		start := model.Time(p.TimingOf(move).First(activity.AfterLinks(int64(now), ends)))
		now = start + model.Time(activity.Duration)
		ends[move.Activity] = int64(now)
		stated := &p.Task.Activities[move.Activity]
		step := model.Step{Activity: stated.ID, Start: start, End: now}
		if stated.Places != nil {
			step.At = place
		}
		steps = append(steps, step)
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
