package report

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
)

// sheet shows one answer, result or plan of a run: a timeline, a receipt, or questions.
type sheet struct {
	Title string `json:"title"`
	Marks []mark `json:"marks,omitempty"`
	// Days are set side by side with those of the same number in the other sheets. A single day or a cart has one.
	Days []*day `json:"days,omitempty"`
	// Rest has the lines that belong to no day.
	Rest      []line   `json:"rest,omitempty"`
	Total     *line    `json:"total,omitempty"`
	Questions []string `json:"questions,omitempty"`
	Notes     []string `json:"notes,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`
}

type day struct {
	Number int `json:"number"`
	// Title is empty but for a trip.
	Title string `json:"title,omitzero"`
	Marks []mark `json:"marks,omitempty"`
	Lines []line `json:"lines"`
	// From is start.time on the first day, and By is end.by on the last.
	From *float64 `json:"from,omitempty"`
	By   *float64 `json:"by,omitempty"`
}

// line is a step or a charge, or stands for one that is missing.
type line struct {
	Role   role   `json:"role,omitzero"`
	Times  string `json:"times,omitzero"`
	What   string `json:"what"`
	Note   string `json:"note,omitzero"`
	Amount string `json:"amount,omitzero"`
	Marks  []mark `json:"marks,omitempty"`
	Track  *track `json:"track,omitempty"`
	// Differs is set where an answer is not the optimum, and the optimum has no such line.
	Differs bool `json:"differs,omitzero"`

	// choice says what the line takes, and timing when. Two plans are compared by them. A ride has no choice.
	choice, timing string
}

// role is the class of a line that is not one of the plan's own.
type role string

const (
	// bound is the start or the end that the task sets.
	bound role = "bound"
	// absent is what the plan should hold, or what a run did beside it.
	absent role = "absent"
)

// mark says what is wrong with a line, a day or a sheet.
type mark struct {
	Tone tone `json:"tone"`
	// Label is the check's id, or the deviation's class and kind.
	Label string `json:"label"`
	Words string `json:"words,omitzero"`
}

// track places a step on its day's clock.
type track struct {
	Kind    trackKind `json:"kind,omitzero"`
	Span    *span     `json:"span,omitempty"`
	Windows []span    `json:"windows,omitempty"`
	// Arrival is from the earliest to the latest end of a ride whose length is not sure.
	Arrival *span `json:"arrival,omitempty"`
	// Due are a set start, and the times not to be before or after.
	Due []float64 `json:"due,omitempty"`
}

// trackKind is the class that colours a step.
type trackKind string

func newTrack(activity, lodging string, start, end model.Time) *track {
	t := &track{Kind: "ride", Span: new(spanOf(start, end))}
	if activity != "" {
		t.Kind = "activity"
	} else if lodging != "" {
		t.Kind = "stay"
	}
	return t
}

// span is in minutes. An answer's may run backwards.
type span [2]float64

func minutes(t model.Time) float64    { return float64(t) / float64(model.Minute) }
func spanOf(from, to model.Time) span { return span{minutes(from), minutes(to)} }

// lines lists those of the days, in the order in which they are drawn.
func (s *sheet) lines() (all []*line) {
	for _, d := range s.Days {
		for i := range d.Lines {
			all = append(all, &d.Lines[i])
		}
	}
	return all
}

// artist draws the sheets of one task.
type artist struct {
	task  *model.Task
	words *text.Wording
	// hardTask has no soft conditions. The grader reads a plan's times by it.
	hardTask *model.Task
}

func newArtist(task *model.Task) *artist {
	a := &artist{task: task, words: text.NewWording(task), hardTask: task}
	if len(task.Soft) == 0 {
		return a
	}
	var drops []model.Edit
	for _, c := range task.Conditions() {
		if _, isSoft := task.Soft[c.ID()]; isSoft {
			drops = append(drops, model.Edit{Condition: c})
		}
	}
	a.hardTask = task.Edited(drops...)
	return a
}

func (a *artist) result(r *model.Result) *sheet {
	s := &sheet{Title: "Oracle: " + text.Headline(r), Questions: r.Questions, Notes: slices.Concat(text.Relaxed(r), text.Broken(r.Broken))}
	if r.Plan != nil {
		a.plan(s, r.Plan, r.Charges, &marks{})
	}
	if r.ExplanationComplete != nil && !*r.ExplanationComplete {
		s.Notes = append(s.Notes, "a limit cut the explanation short")
	}
	for _, warning := range r.Warnings {
		s.Warnings = append(s.Warnings, warning.Err().Error())
	}
	return s
}

// answer draws what was graded, under a name such as "Answer".
func (a *artist) answer(name string, g Graded) *sheet {
	s := &sheet{Title: name + ": " + text.Verdict(g.Grade), Notes: text.Remarks(g.Grade)}
	switch {
	case g.unreadable():
		s.Notes = []string{"it cannot be read"}
	case g.Answer.Clarification != nil:
		s.ask(g.Answer.Clarification)
	default:
		m := newMarks(g.Grade)
		a.plan(s, g.Answer.Plan, g.Grade.Charges, m)
		s.Notes = append(s.Notes, m.notes...)
	}
	return s
}

func (s *sheet) ask(c *model.Clarification) {
	if c.Text != "" {
		s.Questions = append(s.Questions, c.Text)
	}
	for _, id := range c.Conditions {
		s.Questions = append(s.Questions, fmt.Sprint("asks about the condition ", id))
	}
	for _, change := range c.Changes {
		if change.To == (model.Value{}) {
			s.Questions = append(s.Questions, fmt.Sprint("asks to drop the condition ", change.Condition))
		} else {
			s.Questions = append(s.Questions, fmt.Sprintf("asks to move the condition %s to %v", change.Condition, change.To))
		}
	}
	for _, id := range c.Missing {
		s.Questions = append(s.Questions, fmt.Sprint("asks for the fact ", id))
	}
	if s.Questions == nil {
		s.Notes = []string{"it asks, and names nothing"}
	}
}

func (a *artist) plan(s *sheet, plan *model.Plan, charges []model.Charge, m *marks) {
	var total model.Money
	for _, c := range charges {
		total += c.Amount
	}
	if a.task.Kind == model.Travel {
		a.timeline(s, plan, charges, total, m)
	} else {
		s.Days = []*day{{Number: 1, Lines: a.receipt(plan, charges, m)}}
	}
	s.Rest = append(s.Rest, m.missing[anyDay]...)
	s.Total = &line{What: "total", Amount: total.String(), Marks: m.total}
	if plan.Total != nil && *plan.Total != total {
		s.Total.Note = fmt.Sprint("stated as ", *plan.Total)
	}
}
