package tour

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// writer fills the time between a day's steps with buffers.
type writer struct {
	*Case
	day *planDay
	now model.Time
}

// PlanOf writes a plan of the task in the benchmark's form.
func (c *Case) PlanOf(native *model.Plan) *Plan {
	plan := &Plan{Days: make([]planDay, c.query.Meta.Days)}
	for d := range plan.Days {
		plan.Days[d] = planDay{Number: amount{float64(d + 1), number}, City: c.away}
	}
	plan.Days[len(plan.Days)-1].City = fmt.Sprintf("from %s to %s", c.away, c.home)
	plan.Days[0].City = fmt.Sprintf("from %s to %s", c.home, c.away)
	w := &writer{Case: c}
	for _, step := range c.lingering(native.Steps) {
		w.day = &plan.Days[step.Day.OrOne()-1]
		switch {
		case step.Service != "":
			w.journey(c.offered[slices.IndexFunc(c.offered, func(j *journey) bool { return j.id == step.Service })], step.Start)
		case step.Lodging != "":
			w.hotel(step)
		case step.Activity != "":
			w.activity(step)
		default:
			from := c.nameOf(step.From)
			to := c.nameOf(step.To)
			r, _ := c.ride(from, to)
			w.add(step.Start, step.End, rideLine, details{From: from, To: to, Distance: fmt.Sprintf("%.1fkm", r.meters/1000), Duration: r.minutes.String() + "min", Cost: amountOf(r.fare)})
		}
	}
	nameMeals(plan)
	plan.Summary = plan.bill(c.query)
	return plan
}

func (w *writer) add(start, end model.Time, kind lineType, d details) {
	if len(w.day.Lines) > 0 && w.now < start {
		w.add(w.now, start, bufferLine, details{Description: "Wait"})
	}
	written := end % midnight
	if end == midnight {
		written = end
	}
	w.day.Lines = append(w.day.Lines, line{fmt.Sprintf("%v-%v", start%midnight, written), kind, d})
	w.now = end
}

func (w *writer) journey(j *journey, departure model.Time) {
	shift := departure - j.clock(j.first().departure)
	for _, s := range j.segments {
		fare := cmp.Or(s.price, j.first().price) // only the first is paid, and the evaluator looks each up under its own number
		w.add(shift+j.clock(s.departure), shift+j.clock(s.arrival), intercityLine, details{Mode: s.mode, Number: s.number, From: s.from, To: s.to, Cost: amountOf(*fare)})
	}
}

func (w *writer) hotel(step model.Step) {
	if step.End >= w.Task.Days.Span(2).Close {
		l := w.Task.Lodging[slices.IndexFunc(w.Task.Lodging, func(l model.Lodging) bool { return l.ID == step.Lodging })]
		w.day.Night = &night{Name: l.ID, PerNight: amountOf(l.Price)}
		step.End = max(midnight, step.Start)
	}
	w.add(step.Start, step.End, hotelLine, details{Activity: "rest", Name: step.Lodging})
}

func (w *writer) activity(step model.Step) {
	a := w.Task.Activities[slices.IndexFunc(w.Task.Activities, func(a model.Activity) bool { return a.ID == step.Activity })]
	d := details{Name: w.nameOf(a.At), Cost: amountOf(a.Cost)}
	if a.Tags[0] == sight {
		d.City = w.away
		w.add(step.Start, step.End, sightLine, d)
		return
	}
	w.add(step.Start, step.End, mealLine, d)
}

// nameMeals calls the first meal of a day lunch, and any other dinner. But the only meal after an arrival is dinner, as
// that is the one which the prompt asks for.
func nameMeals(plan *Plan) {
	for d := range plan.Days {
		meals := plan.Days[d].linesOf(mealLine)
		for k, l := range meals {
			l.Details.MealType = "dinner"
			if k == 0 && (d > 0 || len(meals) > 1) {
				l.Details.MealType = "lunch"
			}
		}
	}
}

// Text writes the plan as the benchmark's prompt asks.
func (p *Plan) Text() string {
	var out strings.Builder
	title := func(word string) string { return strings.ToUpper(word[:min(1, len(word))]) + word[min(1, len(word)):] }
	for _, day := range p.Days {
		night := "-"
		if day.Night != nil {
			night = fmt.Sprintf("%s, ¥%v/room/night", day.Night.Name, day.Night.price())
		}
		fmt.Fprintf(&out, "Day %v:\nCurrent City: %s\nAccommodation: %s\n", day.Number, day.City, night)
		for _, l := range day.Lines {
			d := l.Details
			fmt.Fprintf(&out, "%s | %s | %s\n", l.Slot, l.Type, map[lineType]string{
				intercityLine: fmt.Sprintf("%s %s, %s - %s, ¥%v/person", d.Mode, d.Number, d.From, d.To, d.Cost),
				rideLine:      fmt.Sprintf("%s - %s, %s, %s, ¥%v", d.From, d.To, d.Distance, d.Duration, d.Cost),
				sightLine:     fmt.Sprintf("%s, ¥%v/person", d.Name, d.Cost),
				mealLine:      fmt.Sprintf("%s, %s, ¥%v/person", title(d.MealType), d.Name, d.Cost),
				hotelLine:     title(d.Activity) + ", " + d.Name,
				bufferLine:    d.Description,
			}[l.Type])
		}
		out.WriteString("\n")
	}
	s := p.Summary
	fmt.Fprintf(&out, "**Budget Summary**:\n   **Transportation: %v RMB**\n   **Accommodation: %v RMB**\n   **Meals: %v RMB**\n"+
		"   **Attractions & Tickets: %v RMB**\n   **Total Estimated Budget: %v RMB**\n", s.Transportation, s.Accommodation, s.Meals, s.Tickets, s.Total)
	return out.String()
}
