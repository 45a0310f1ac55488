package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// SaveComparison is Save, with a row for each task that differs. The sides must have been made with this page.
func (p *Page) SaveComparison(c *Comparison) error {
	for _, d := range c.Differing {
		p.rows = append(p.rows, p.differingRow(c, d.match))
	}
	return p.Save(c.summary())
}

// differingRow shows a pass of the better run, and a failure of the other.
func (p *Page) differingRow(c *Comparison, m match) row {
	task := m.a.task
	r := row{Task: task.ID, Kind: task.Kind, Tone: neutral, Outcome: "better in " + nameOfB}
	r.Why = fmt.Sprintf("%s · %s: %s · %s: %s", m.cause, nameOfA, m.a.words(), nameOfB, m.b.words())
	verdictOfA, verdictOfB := model.Fail, model.Pass
	if m.isBetterInA() {
		r.Outcome = "better in " + nameOfA
		verdictOfA, verdictOfB = model.Pass, model.Fail
	}
	a := p.exampleRow(nameOfA, c.a, m.a, verdictOfA)
	b := p.exampleRow(nameOfB, c.b, m.b, verdictOfB)
	r.Sheets = slices.Concat(a.Sheets, b.Sheets)
	r.Findings = slices.Concat(a.Findings, b.Findings)
	r.Calls = slices.Concat(a.Calls, b.Calls)

	// The result is the one that the failure was held against.
	passed, failed := b, a
	if m.isBetterInA() {
		passed, failed = a, b
	}
	r.Result = cmp.Or(failed.Result, passed.Result)
	r.Differing = failed.Differing
	if *r.Result != *passed.Result {
		answer := passed.Sheets[0]
		answer.Notes = append(answer.Notes, "an episode's user changed the task, and the oracle's result is for the other answer")
	}
	return r
}

// exampleRow is the row of a task's first answer with a verdict, with the side's name on all that it says.
func (p *Page) exampleRow(name string, side *Side, s score, verdict model.Verdict) row {
	g, exists := side.examples[example{s.task, verdict}]
	if !exists {
		absent := &sheet{Title: name + ": " + noAnswer}
		if s.strays > 0 {
			absent.Title = name + ": fail at format"
			absent.Notes = []string{"an answer that names no known task is counted against this one"}
		}
		return row{Sheets: []*sheet{absent}}
	}
	r := p.gradedRow(name, g)
	r.Sheets[0].Title += fmt.Sprintf(" (%s)", r.Answer)
	for _, finding := range r.Findings {
		finding[0] = name + ", " + finding[0]
	}
	for _, call := range r.Calls {
		call[0] = name + ", " + call[0]
	}
	return r
}
