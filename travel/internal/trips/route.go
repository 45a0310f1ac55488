package trips

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// route is a whole plan, as the search knows it: a path, with a stint for each arc.
type route struct {
	arcs   []int32
	stints []*stint
	sums   []int64
}

// consider keeps a route if it holds and is the best so far. Its stints have been settled.
func (s *search) consider(r *route) {
	r.sums = make([]int64, len(s.all))
	done := make([]bool, len(s.activities))
	for k, stint := range r.stints {
		addTo(r.sums, stint.sums)
		addTo(r.sums, s.head(s.arcs[r.arcs[k]]).weights)
		for activity := range stint.activities {
			if done[activity] || slices.ContainsFunc(s.activities[activity].before, func(earlier int32) bool { return !done[earlier] }) {
				return
			}
			done[activity] = true
		}
	}
	for i, a := range s.activities {
		if a.required && !done[i] {
			return
		}
	}
	for k, m := range s.all {
		if r.sums[k] > m.limit {
			return
		}
	}
	if s.best == nil || slices.Compare(r.sums[:s.cost+1], s.best.sums[:s.cost+1]) < 0 {
		s.best = r
	}
}

// writer turns a route into steps.
type writer struct {
	*problem
	steps []model.Step
	place string
	day   model.Count
	// night is the step of the last night, until the party has set out.
	night int
}

func (p *problem) plan(r *route) *model.Plan {
	w := &writer{problem: p, steps: []model.Step{}, place: p.task.Start.At, night: none}
	for k, s := range r.stints {
		a := p.arcs[r.arcs[k]]
		w.day = model.Count(p.anchors[p.anchorOf[a.from]].nextDay)
		w.stint(s, p.head(a))
	}
	return &model.Plan{Steps: w.steps}
}

// stint sets out as late as its first step allows. After that the party rides on at once, and waits where it arrives.
func (w *writer) stint(s *stint, to *anchor) {
	f, times := &w.frames.list[s.frame], w.schedule(s)
	var now int64
	for i, step := range s.steps {
		start, end := times[2*i], times[2*i+1]
		if i == 0 {
			now = start - w.Ways[step.way].Time
		}
		if w.ride(step.way, now); step.isStop() {
			w.add(model.Step{Lodging: w.lodgings[step.lodging].ID}, start, end)
		} else {
			w.add(model.Step{Activity: w.task.Activities[step.activity].ID}, start, end)
		}
		now = end
	}
	exit := w.Ways[s.exit]
	if len(s.steps) == 0 {
		if now = times.over() - exit.Time; to.ticket != nil && f.old != none {
			now = f.last - exit.Time
		}
	}
	w.ride(s.exit, now)
	// A last stop would read as the night: it is that, or needless before a service.
	if last := len(s.steps) - 1; last >= 0 && s.steps[last].isStop() && exit.Stays() && (to.ticket != nil || s.steps[last].lodging == to.lodging) {
		w.steps = w.steps[:len(w.steps)-1]
	}
	switch {
	case to.ticket != nil:
		w.board(to.ticket)
	case to.lodging != none:
		w.add(model.Step{Lodging: w.lodgings[to.lodging].ID}, now+exit.Time, f.dayEnd)
		w.night = len(w.steps) - 1
	}
}

func (w *writer) ride(way int32, start int64) {
	for _, step := range w.Rides(way, w.place, model.Time(start)) {
		w.add(step, int64(step.Start), int64(step.End))
		w.place = step.To
	}
}

func (w *writer) board(t *ticket) {
	midnight := w.task.Days.Midnight(int(w.day))
	w.setOut(t.Departure.Add(-t.Before) - midnight)
	period, arrival := model.Time(w.task.Days.Period()), t.Arrival(w.task.Commitment)-midnight
	for arrival < 0 { // across the date line, it is the day before
		arrival += period
	}
	w.add(model.Step{Service: t.ID, Class: t.class.Name, From: t.From, To: t.To, Mode: t.Mode}, int64(t.Departure-midnight), int64(arrival))
	w.place = t.To
}

func (w *writer) add(step model.Step, start, end int64) {
	step.Day, step.Start, step.End = w.day, model.Time(start), model.Time(end)
	w.setOut(step.Start)
	w.steps = append(w.steps, step)
}

// setOut lets the last night last until some time of the present day.
func (w *writer) setOut(at model.Time) {
	if w.night != none {
		w.steps[w.night].End, w.night = at.Add(w.task.Days.Period()), none
	}
}
