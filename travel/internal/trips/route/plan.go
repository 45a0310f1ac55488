package route

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// Plan writes the route as steps.
func (r *Route) Plan(trip *compiled.Trip) *model.Plan {
	w := &planWriter{trip: trip, steps: []model.Step{}, place: trip.Task.Start.At, openNight: none}
	for k, stint := range r.Stints {
		arc := trip.Arcs[r.Arcs[k]]
		w.day = model.Count(trip.Anchors[trip.AnchorOf[arc.From]].NextDay)
		w.writeStint(stint, trip.Head(arc))
	}
	return &model.Plan{Steps: w.steps}
}

type planWriter struct {
	trip  *compiled.Trip
	steps []model.Step
	// place and day are where the steps so far leave the party.
	place string
	day   model.Count
	// openNight is the step of the last night until the party has set out, and otherwise none.
	openNight int
}

// writeStint writes a stint and the anchor that it leads to. The party sets out as late as its first step allows.
// After that it rides on as soon as it can, and waits where it arrives.
func (w *planWriter) writeStint(s *Stint, to *compiled.Anchor) {
	sub := &w.trip.Subproblems[s.Subproblem]
	exit := &w.trip.Ways[s.Exit]
	times := s.schedule(w.trip)
	var now int64
	switch {
	case len(s.Steps) > 0:
		now = w.trip.Ways[s.Steps[0].Way].LatestDeparture(times.start(0))
	case to.Ticket != nil && sub.OldLodging != none:
		now = exit.LatestDeparture(sub.Deadline)
	default:
		now = exit.LatestDeparture(times.over())
	}
	for i := range s.Steps {
		w.writeRides(s.Steps[i].Way, now)
		w.add(w.stepFor(&s.Steps[i].Visit), times.start(i), times.end(i))
		now = times.end(i)
	}
	w.writeRides(s.Exit, now)
	if exit.Stays() && endsWithStopAt(s, to) {
		w.steps = w.steps[:len(w.steps)-1]
	}
	switch {
	case to.Ticket != nil:
		w.writeTicket(to.Ticket)
	case to.Lodging != none:
		w.add(model.Step{Lodging: w.trip.Lodgings[to.Lodging].Stated.ID}, exit.Arrival(now), sub.DayEnd)
		w.openNight = len(w.steps) - 1
	}
}

// endsWithStopAt holds for a last stop that would read as the night: it is that, or needless before a service.
func endsWithStopAt(s *Stint, to *compiled.Anchor) bool {
	if len(s.Steps) == 0 {
		return false
	}
	last := &s.Steps[len(s.Steps)-1].Visit
	return last.IsStop() && (to.Ticket != nil || last.Lodging == to.Lodging)
}

func (w *planWriter) stepFor(visit *compiled.Visit) model.Step {
	if visit.IsStop() {
		return model.Step{Lodging: w.trip.Lodgings[visit.Lodging].Stated.ID}
	}
	stated := &w.trip.Task.Activities[visit.Activity]
	step := model.Step{Activity: stated.ID}
	if stated.Places != nil {
		step.At = w.trip.Venues[visit.Venue].Place
	}
	return step
}

func (w *planWriter) writeRides(way int32, start int64) {
	for _, ride := range w.trip.Rides(way, w.place, model.Time(start)) {
		w.add(ride, int64(ride.Start), int64(ride.End))
		w.place = ride.To
	}
}

func (w *planWriter) writeTicket(ticket *compiled.Ticket) {
	task, run := w.trip.Task, &ticket.Run
	dayStart := task.Days.Midnight(int(w.day))
	departure := run.Departure - dayStart
	w.endNight(departure.Add(-run.Before))
	arrival := run.Arrival(task.Commitment) - dayStart
	for arrival < 0 { // across the date line, it is the day before
		arrival += model.Time(task.Days.Period())
	}
	step := model.Step{Service: run.ID, Class: ticket.Class.Name, From: run.From, To: run.To, Mode: run.Mode}
	w.add(step, int64(departure), int64(arrival))
	w.place = run.To
}

func (w *planWriter) add(step model.Step, start, end int64) {
	step.Day = w.day
	step.Start = model.Time(start)
	step.End = model.Time(end)
	w.endNight(step.Start)
	w.steps = append(w.steps, step)
}

// endNight lets the last night, if it is open, last until some time of the present day.
func (w *planWriter) endNight(at model.Time) {
	if w.openNight != none {
		w.steps[w.openNight].End = at.Add(w.trip.Task.Days.Period())
		w.openNight = none
	}
}
