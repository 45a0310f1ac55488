package lp

import (
	"cmp"

	"github.com/planoracle/planoracle/model"
)

// addSchedule times the path, with each leg longer by a buffer, and gives its finish.
func (d *day) addSchedule(buffer sum) (finish sum) {
	horizon := d.horizon(d.most(buffer))
	starts := make([]sum, len(d.task.Activities))
	for i, a := range d.task.Activities {
		starts[i] = d.explain(d.continuous("start", horizon), "of %q", a.ID)
		d.requireTimes(i, starts[i])
	}
	d.requireGaps(starts)
	finish = d.continuous("finish", horizon)
	d.requireTravelTimes(starts, finish, buffer)
	if d.task.End.By != nil {
		d.atMostUnless(d.soft.broken(model.OnEndBy, ""), finish, minutesOf(*d.task.End.By))
	}
	return finish
}

// lengthOf is an activity's least length. Waiting is free, so none needs more.
func (d *day) lengthOf(activity int) float64 {
	return minutesOf(d.task.Activities[activity].Minutes.Or(0))
}

// horizon is a time that no plan needs to pass, with each leg longer by up to some minutes. It is a hard end.by, or
// else the time to do everything, by the longest ways, after the last opening and the last departure.
func (d *day) horizon(buffer float64) float64 {
	by := d.soft.hard.End.By
	if by != nil {
		return minutesOf(*by)
	}
	var longestWay float64
	for _, a := range d.arcs {
		longestWay = max(longestWay, a.way.minutes+buffer*float64(a.way.legs))
	}
	var busy float64
	lastOpening := d.task.Start.Time
	for _, leg := range d.task.Legs {
		for _, w := range *cmp.Or(leg.Hours, new([]model.Window)) {
			lastOpening = max(lastOpening, w.Close)
		}
	}
	for i, a := range d.task.Activities {
		for _, w := range a.Windows.Or(nil) {
			lastOpening = max(lastOpening, w.Open)
		}
		if a.Start != nil {
			lastOpening = max(lastOpening, *a.Start)
		}
		for _, link := range a.After {
			busy += minutesOf(link.MinGap)
		}
		busy = busy + d.lengthOf(i) + longestWay
	}
	return minutesOf(lastOpening) + busy + longestWay
}

// requireTimes holds an activity that is done to its start, its finish_by and one of its windows.
func (d *day) requireTimes(activity int, start sum) {
	a := &d.task.Activities[activity]
	done := d.agenda.done[activity]
	withinIf := func(flag sum, from, until model.Time) {
		d.atMostIf(flag, start.times(-1), -minutesOf(from))
		d.atMostIf(flag, start, minutesOf(until)-d.lengthOf(activity))
	}
	if a.Start != nil {
		withinIf(done.minus(d.soft.broken(model.OnStart, a.ID)), *a.Start, a.Start.Add(a.Minutes.Or(0)))
	}
	if a.FinishBy != nil {
		withinIf(done.minus(d.soft.broken(model.OnFinishBy, a.ID)), 0, *a.FinishBy)
	}
	if a.Windows == nil {
		return
	}
	var windows sum
	for _, w := range a.Windows.Or(nil) {
		chosen := d.binary("window")
		withinIf(chosen, w.Open, w.Close)
		windows = append(windows, chosen...)
	}
	d.equal(windows.minus(done), 0)
}

// requireGaps has an activity start at least min_gap after the end of each that it comes after.
func (d *day) requireGaps(starts []sum) {
	for _, link := range d.agenda.precedences {
		binds := d.agenda.done[link.later].minus(link.lifted)
		d.atMostIf(binds, starts[link.earlier].minus(starts[link.later]), -d.lengthOf(link.earlier)-minutesOf(link.gap))
	}
}

// requireTravelTimes leaves time, on each arc that is taken, for the activity before it, for its legs and for waiting.
func (d *day) requireTravelTimes(starts []sum, finish, buffer sum) {
	hours := span{minutesOf(d.soft.hard.Start.Time), d.most(finish)}
	delay := minutesOf(d.task.Start.Time)
	outset := &junction{roads: d.roads, free: moment{d.soft.broken(model.OnStartTime, "").times(-delay), delay}, hours: hours, buffer: buffer}
	var junctions []*junction
	for i, start := range starts {
		junctions = append(junctions, &junction{roads: d.roads, free: moment{start, d.lengthOf(i)}, hours: hours, buffer: buffer})
	}
	for _, a := range d.arcs {
		from := outset
		if a.from != startStop {
			from = junctions[d.stops[a.from].activity]
		}
		next := finish
		if a.to != endStop {
			next = starts[d.stops[a.to].activity]
		}
		d.requireBy(a.taken, from.arrival(a.way, a.taken), moment{at: next})
	}
	for _, j := range append(junctions, outset) {
		j.requireTimetables()
	}
}
