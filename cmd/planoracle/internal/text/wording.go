package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// Wording puts the parts of one task's plans in words. A plan need only be well formed: it may name anything.
type Wording struct {
	task       *model.Task
	leaving    map[string][]way
	activities map[string]*model.Activity
	products   map[string]*model.Product
}

// way is a leg in one direction.
type way struct {
	*model.Leg
	to string
}

// NewWording indexes a valid task.
func NewWording(task *model.Task) *Wording {
	task = task.Flattened()
	w := &Wording{task, map[string][]way{}, map[string]*model.Activity{}, map[string]*model.Product{}}
	for i := range task.Legs {
		leg := &task.Legs[i]
		w.leaving[leg.From] = append(w.leaving[leg.From], way{leg, leg.To})
		if leg.BothWays {
			w.leaving[leg.To] = append(w.leaving[leg.To], way{leg, leg.From})
		}
	}
	for i := range task.Activities {
		w.activities[task.Activities[i].ID] = &task.Activities[i]
	}
	for i := range task.Products {
		w.products[task.Products[i].ID] = &task.Products[i]
	}
	return w
}

// Step is a plan's step in words, with what the task says of it.
type Step struct {
	model.Step
	Times, What, Note string
	Cost              model.Money
	// Rules is nil for all but an activity that the task has.
	Rules *model.Activity
	// Chosen is the place of an activity that has several.
	Chosen string
	// Takes is the range of a ride's or a service's length, where that is not sure.
	Takes *model.Interval
}

// Steps follows a plan from place to place.
func (w *Wording) Steps(plan *model.Plan, charges []model.Charge) []Step {
	// A step's own charge comes after those of the connections that the plan left out before it.
	charged := map[int]model.Charge{}
	for _, c := range charges {
		charged[c.Step] = c
	}
	steps := make([]Step, len(plan.Steps))
	place := w.task.Start.At
	for i, stated := range plan.Steps {
		s, charge := &steps[i], charged[i+1]
		*s = Step{Step: stated, Times: w.clock(stated.Start) + "-" + w.clock(stated.End), Cost: charge.Amount}
		switch {
		case s.Activity != "":
			place = w.activity(s, place)
			if charge.Kind != model.ChargeActivity {
				s.Cost = 0
			}
		case s.Service != "":
			place = cmp.Or(w.service(s), place)
		case s.Lodging != "":
			place = cmp.Or(w.stay(s, charge), place)
		default:
			place = cmp.Or(w.ride(s, cmp.Or(s.From, place)), place)
		}
	}
	return steps
}

// activity words a step that the party begins at some place, and gives the place where it is.
func (w *Wording) activity(s *Step, place string) string {
	s.What = s.Activity
	s.Rules = w.activities[s.Activity]
	if s.Rules == nil {
		return place
	}
	switch places := s.Rules.Places; {
	case places == nil:
		place = cmp.Or(s.Rules.At, place)
	case len(places) == 1:
		place = cmp.Or(s.At, places[0])
	default:
		place = cmp.Or(s.At, place)
		s.Chosen = place
	}
	if !w.task.IsTrip() || s.Chosen != "" {
		s.Note = "at " + place
	}
	return place
}

// ride, service and stay word a step, and give the place where it ends, if that is known.
func (w *Wording) ride(s *Step, from string) (to string) {
	if way := w.meant(s, from); way != nil {
		to = way.to
		if way.Minutes.Value.Min < way.Minutes.Value.Max {
			s.Takes = &way.Minutes.Value
			s.Note = fmt.Sprintf("takes %v to %v minutes", s.Takes.Min, s.Takes.Max)
		}
	}
	to = cmp.Or(to, s.To)
	s.What = towards(cmp.Or(s.Leg, s.Mode, "go"), to)
	return to
}

// meant is the leg that a ride is read as: the fastest that fits its words, or a nameless one that it leaves time for.
// One that does not leave at its start is meant only if none does.
func (w *Wording) meant(s *Step, from string) *way {
	ways := w.leaving[from]
	running := slices.DeleteFunc(slices.Clone(ways), func(way way) bool { return !w.leavesAt(way.Leg, s.Start) })
	return cmp.Or(w.fastest(s, running), w.fastest(s, ways))
}

// leavesAt reports whether a leg has a departure at a time of the day.
func (w *Wording) leavesAt(leg *model.Leg, start model.Time) bool {
	return leg.Hours == nil || slices.ContainsFunc(*leg.Hours, func(hours model.Window) bool {
		since, open := start.Sub(hours.Open), hours.Close.Sub(hours.Open)
		if w.task.IsTrip() {
			period := w.task.Days.Period()
			since = (since%period + period) % period
			if open < 0 {
				open += period
			}
		}
		return 0 <= since && since <= open && (leg.Every == nil || since%*leg.Every == 0)
	})
}

func (w *Wording) fastest(s *Step, ways []way) (best *way) {
	says := func(word, name string) bool { return word == "" || word == name }
	length := func(way *way) model.Duration {
		d, _ := way.Minutes.Value.Under(w.task.Commitment)
		return d
	}
	for i := range ways {
		switch way := &ways[i]; {
		case way.Minutes.Unknown || !says(s.To, way.to) || !says(s.Leg, way.ID) || !says(s.Mode, way.Mode):
		case way.ID == "" && way.Mode == "" && length(way) <= s.End.Sub(s.Start):
			return way
		case best == nil || length(way) < length(best):
			best = way
		}
	}
	return best
}

func (w *Wording) service(s *Step) (to string) {
	to = s.To
	if i := slices.IndexFunc(w.task.Services, func(v model.Service) bool { return v.ID == s.Service }); i >= 0 {
		service := &w.task.Services[i]
		to = cmp.Or(to, service.To)
		// The clocks at its two ends may differ, so its arrival is laid on the step's own last day.
		period := w.task.Days.Period()
		if play := (service.Arrive.Max.Sub(service.Arrive.Min) + period) % period; play > 0 {
			earliest := service.Arrive.Min
			if service.Every != nil { // a later run arrives that much later
				earliest = earliest.Add(s.Start.Sub(*service.Depart))
			}
			least := s.End.Sub(s.Start) - (s.End.Sub(earliest)%period+period)%period
			s.Takes = &model.Interval{Min: least, Max: least + play}
		}
	}
	s.What = towards(strings.TrimSpace(s.Mode+" "+s.Service), to)
	s.Note = s.Class
	return to
}

func (w *Wording) stay(s *Step, charge model.Charge) (at string) {
	if w.task.IsTrip() && s.End < w.task.Days.Span(int(s.Day.OrOne())).Close {
		s.What = "stop at " + s.Lodging
	} else {
		s.What = "night at " + s.Lodging
		if charge.Count > 1 {
			s.Note = fmt.Sprint(int(charge.Count), " rooms")
		}
	}
	if i := slices.IndexFunc(w.task.Lodging, func(l model.Lodging) bool { return l.ID == s.Lodging }); i >= 0 {
		return w.task.Lodging[i].Place()
	}
	return ""
}

func towards(means, place string) string {
	if place == "" {
		return means
	}
	return means + " to " + place
}

// clock writes a time on a trip's later day as timetables do: 06:30+1.
func (w *Wording) clock(t model.Time) string {
	const day = model.Time(24 * model.Hour)
	if t < day || !w.task.IsTrip() || w.task.Days.Length != nil {
		return t.String()
	}
	return fmt.Sprintf("%v+%d", t%day, t/day)
}

// Day names a day of a trip.
func (w *Wording) Day(day int) string {
	if date, ok := w.task.Days.Date(day); ok {
		return fmt.Sprintf("day %d, %s", day, date.Format("Mon 2 Jan"))
	}
	return fmt.Sprint("day ", day)
}

// Amount writes nothing for what is free.
func Amount(m model.Money) string {
	if m == 0 {
		return ""
	}
	return m.String()
}
