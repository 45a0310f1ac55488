package day

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// prepareLateFinish is for a maximized finish, and comes before the paths are found.
func (p *Problem) prepareLateFinish() {
	p.LatestFinish = endBy(p.Task, p.lastActivityEnd())
	if !slices.ContainsFunc(p.Task.Legs, func(leg model.Leg) bool { return leg.Hours != nil }) {
		return
	}
	p.lastArrivals = make([]int64, len(p.Task.Legs))
	for i := range p.Task.Legs {
		leg := &p.Task.Legs[i]
		p.lastArrivals[i] = p.lastArrivalBy(leg)
		if leg.Hours != nil {
			p.LatestFinish = max(p.LatestFinish, p.lastArrivals[i])
		}
	}
}

// lastArrivalBy is how late a plan can end with a ride on a leg. The ride can wait, but only for a departure.
func (p *Problem) lastArrivalBy(leg *model.Leg) int64 {
	limit := endBy(p.Task, Never)
	if leg.Hours == nil {
		return limit
	}
	length, _ := leg.Minutes.Value.Under(p.Task.Commitment)
	return lastDeparture(leg, limit-int64(length)) + int64(length)
}

// lastDeparture is that of a leg with hours, up to some time, or -Never.
func lastDeparture(leg *model.Leg, limit int64) int64 {
	last := int64(-Never)
	for _, hours := range *leg.Hours {
		departure := min(limit, int64(hours.Close))
		if departure < int64(hours.Open) {
			continue
		}
		if leg.Every != nil {
			departure -= (departure - int64(hours.Open)) % int64(*leg.Every)
		}
		last = max(last, departure)
	}
	return last
}

// lastActivityEnd is a time after which no plan can end with an activity. One that can be put off for ever is never last,
// or the task would have been refused: a ride with hours follows it.
func (p *Problem) lastActivityEnd() int64 {
	end := p.StartTime
	for i := range p.Activities {
		starts, stated := p.Activities[i].Starts, &p.Task.Activities[i]
		canBePutOff := stated.Windows == nil && stated.Start == nil && stated.FinishBy == nil
		if len(starts) > 0 && !canBePutOff {
			_, longest := stated.Lengths()
			end = max(end, starts[len(starts)-1].last+int64(longest))
		}
	}
	return end
}

// lastArrival is how late a plan can end by a path that is in time, and does not stay.
func (p *Problem) lastArrival(path *Path) int64 {
	if p.lastArrivals == nil {
		return endBy(p.Task, Never)
	}
	return p.lastArrivals[path.LastLeg]
}

// endsAsLate holds if a plan can end as late by the path a as by b. Staying cannot be put off.
func (p *Problem) endsAsLate(a, b *Path) bool {
	if a.Stays() {
		return false
	}
	if b.Stays() {
		return !a.IsTimed()
	}
	return p.lastArrival(a) >= p.lastArrival(b)
}

// LatestFinishAfter is how late a plan can be made to end. Its last activity, or None, is over at soonest or later.
func (p *Problem) LatestFinishAfter(last int32, soonest int64, toEnd *Path) int64 {
	if !toEnd.Stays() {
		return p.lastArrival(toEnd)
	}
	if last == None {
		return soonest
	}
	limit := endBy(p.Task, Never)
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
