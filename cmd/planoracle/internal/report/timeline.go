package report

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel"
)

// timeline draws the steps between the task's start and its end, and then the part of the total that no stated step
// accounts for.
func (a *artist) timeline(s *sheet, plan *model.Plan, charges []model.Charge, total model.Money, m *marks) {
	s.Days = a.emptyDays(m)
	first, last := s.Days[0], s.Days[len(s.Days)-1]
	first.From = new(minutes(a.task.Start.Time))
	first.Lines = append(first.Lines, a.startLine(m))

	today := 1
	for i, step := range a.words.Steps(a.asGraded(plan), charges) {
		// As for the checker, a step that is out of order goes back to no earlier day.
		named := int(step.Day.OrOne())
		today = min(max(today, named), len(s.Days))
		l := a.stepLine(&step)
		l.Marks = m.steps[i+1]
		l.Track.Due = append(l.Track.Due, m.due[i+1]...)
		if a.task.IsTrip() && named != today {
			l.Times = fmt.Sprintf("day %d, %s", named, l.Times)
		}
		s.Days[today-1].Lines = append(s.Days[today-1].Lines, l)
		total -= step.Cost
	}
	for _, d := range s.Days {
		d.Lines = append(d.Lines, m.missing[d.Number]...)
	}

	end := a.task.End
	if end.By != nil {
		last.By = new(minutes(*end.By))
	}
	if end.At != "" || end.By != nil {
		last.Lines = append(last.Lines, a.endLine(m))
	}
	if total != 0 {
		s.Rest = append(s.Rest, line{What: "connections left out", Amount: total.String()})
	}
}

// emptyDays has every day of the task, so that an answer which skips one still lines up with the optimum.
func (a *artist) emptyDays(m *marks) (days []*day) {
	if !a.task.IsTrip() {
		return []*day{{Number: 1}}
	}
	for number := 1; number <= a.task.Days.Count; number++ {
		days = append(days, &day{Number: number, Title: a.words.Day(number), Marks: m.days[number]})
	}
	return days
}

// asGraded is the plan with its times as the grader reads them.
func (a *artist) asGraded(plan *model.Plan) *model.Plan {
	if !a.task.IsTrip() || len(plan.Steps) == 0 {
		return travel.PastMidnight(a.hardTask, plan)
	}
	read := &model.Plan{}
	for _, step := range plan.Steps {
		read.Steps = append(read.Steps, a.onItsDay(step))
	}
	return read
}

// onItsDay puts a trip's step on the clock of the day in which it begins: 33:00 on day 1 is 09:00 on day 2.
func (a *artist) onItsDay(step model.Step) model.Step {
	days, named := a.task.Days, int(step.Day.OrOne())
	hours := days.Span(named)
	if a.endsTomorrow(&step, hours) {
		step.End = step.End.Add(days.Period())
	}
	if hours.Open <= step.Start && step.Start <= hours.Close {
		return step
	}
	day := days.DayOf(days.Midnight(named) + step.Start)
	if day > days.Count {
		return step
	}
	shift := days.Midnight(named) - days.Midnight(day)
	step.Day = model.Count(day)
	step.Start += shift
	step.End += shift
	return step
}

// endsTomorrow holds for an end that is written as the clock shows it after midnight.
func (a *artist) endsTomorrow(step *model.Step, day model.Window) bool {
	switch {
	case step.End >= step.Start:
		return false
	case step.Service != "": // across time zones, it may well arrive at an earlier hour of the same day
		return !slices.ContainsFunc(a.task.Cities, func(c model.City) bool { return c.UTCOffset != nil })
	}
	return step.Lodging != "" || step.End.Add(a.task.Days.Period()) <= day.Close
}

func (a *artist) startLine(m *marks) line {
	start := a.task.Start
	return line{Role: bound, Times: "from " + start.Time.String(), What: "start at " + start.At, Marks: m.start, Track: &track{Due: []float64{minutes(start.Time)}}}
}

func (a *artist) endLine(m *marks) line {
	end := a.task.End
	l := line{Role: bound, What: "end", Marks: m.end}
	if end.At != "" {
		l.What = "end at " + end.At
	}
	if end.By != nil {
		l.Times = "by " + end.By.String()
		l.Track = &track{Due: []float64{minutes(*end.By)}}
	}
	return l
}

func (a *artist) stepLine(step *text.Step) line {
	l := line{Times: step.Times, What: step.What, Note: step.Note, Amount: text.Amount(step.Cost), Track: a.track(step)}
	if step.Lodging != "" && step.Cost > 0 { // it was charged as one, whatever end it states
		l.What = "night at " + step.Lodging
	}
	l.timing = fmt.Sprintf("%d %s %v", step.Day.OrOne(), step.Times, step.Cost)
	if !step.IsRide() { // the cost tells classes apart, and a night from a stop
		l.choice = fmt.Sprintf("%q %q %q %q %v", step.Activity, step.Chosen, step.Service, step.Lodging, step.Cost)
	}
	return l
}

func (a *artist) track(step *text.Step) *track {
	t := newTrack(step.Activity, step.Lodging, step.Start, step.End)
	if step.Takes != nil {
		t.Arrival = new(spanOf(step.Start.Add(step.Takes.Min), step.Start.Add(step.Takes.Max)))
	}
	rules := step.Rules
	if rules == nil {
		return t
	}
	windows := rules.Windows.Or(nil)
	if a.task.IsTrip() && (rules.Windows != nil || rules.Hours != nil) {
		windows = a.task.Days.Opening(rules, int(step.Day.OrOne()))
	}
	for _, w := range windows {
		t.Windows = append(t.Windows, spanOf(w.Open, w.Close))
	}
	for _, due := range []*model.Time{rules.Start, rules.FinishBy} {
		if due != nil {
			t.Due = append(t.Due, minutes(*due))
		}
	}
	return t
}
