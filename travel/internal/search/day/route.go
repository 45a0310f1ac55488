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
	// rides, if not nil, stand in for those of the paths. Trim has left some of those out.
	rides []ride
}

// ride is a leg of a route, in the path of a move. The path to the end counts as a last move.
type ride struct {
	leg      *model.Leg
	from, to string
	move     int
}

func (r *Route) ridesOfPaths() []ride {
	p := r.Problem
	rides := make([]ride, 0, len(r.Moves)+1)
	at := p.Task.Start.At
	for k, move := range append(slices.Clip(r.Moves), Move{Path: r.PathToEnd}) {
		for _, leg := range p.Legs(move.Path) {
			to := leg.To
			if at != leg.From {
				to = leg.From
			}
			rides = append(rides, ride{leg: leg, from: at, to: to, move: k})
			at = to
		}
	}
	return rides
}

// Plan times each step as early as it can be, or the last one as late where that is the objective.
func (r *Route) Plan() *model.Plan {
	p := r.Problem
	steps := make([]model.Step, 0, 2*len(r.Moves)+1) // mostly a ride to each activity, and one to the end
	place, now := p.Task.Start.At, p.Task.Start.Time
	rides := r.rides
	if rides == nil {
		rides = r.ridesOfPaths()
	}
	travel := func(move int) {
		for ; len(rides) > 0 && rides[0].move == move; rides = rides[1:] {
			step := p.table.Ride(rides[0].leg, place, now)
			steps = append(steps, step)
			place = step.To
			now = step.End
		}
	}
	ends := slices.Repeat([]int64{Never}, len(p.Activities))
	for k, move := range r.Moves {
		travel(k)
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
	travel(len(r.Moves))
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
