package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
)

// deviationClasses are in the order in which they are shown.
var deviationClasses = []struct {
	class model.DeviationClass
	tone  tone
}{{model.Authorised, neutral}, {model.Tolerated, open}, {model.Unauthorised, bad}}

func toneOf(class model.DeviationClass) tone {
	for _, c := range deviationClasses {
		if c.class == class {
			return c.tone
		}
	}
	return bad
}

// planInForce is a run's first plan, or that of a replan, with the deviations from it.
type planInForce struct {
	lines []model.Line
	// marks are by the ids of the lines. Those of the replan itself are under no id.
	marks map[string][]mark
	// unplanned are the actions that match no line.
	unplanned []markedLine
}

type markedLine struct {
	step  model.Line
	role  role
	marks []mark
}

// traceBoard finds the plan and the line that each deviation of a run is from.
type traceBoard struct {
	run   *Run
	plans []*planInForce
	// actions are by their line of the trace.
	actions map[int]model.Line
	// passedOver counts the skips, still to be placed, of steps that a replan then dropped.
	passedOver int
}

// planSheets draws each plan of a run, with its deviations marked. It needs no task.
func planSheets(run *Run) (sheets []*sheet) {
	b := newTraceBoard(run)
	for _, d := range run.Deviations {
		b.place(d)
	}
	for i, plan := range b.plans {
		s := &sheet{Title: "Plan", Marks: plan.marks[""], Days: daysOf(plan.withUnplanned())}
		if i > 0 {
			replan := run.Replans[i-1]
			s.Title = fmt.Sprintf("Plan after replan %d", i)
			s.Marks = slices.Insert(s.Marks, 0, mark{Tone: toneOf(replan.Class), Label: string(replan.Class) + " replan", Words: text.Revision(replan)})
		}
		sheets = append(sheets, s)
	}
	return sheets
}

// doneSheet draws what a run did, where there is no task to grade it by.
func doneSheet(run *Run) *sheet {
	var lines []markedLine
	for _, l := range run.Done.Lines() {
		lines = append(lines, markedLine{step: l})
	}
	s := &sheet{Title: "Done", Days: daysOf(lines)}
	if lines == nil {
		s.Notes = []string{"the run did nothing"}
	}
	return s
}

func newTraceBoard(run *Run) *traceBoard {
	b := &traceBoard{run: run, actions: map[int]model.Line{}}
	b.addPlan(run.Plan)
	var today model.Count
	for _, e := range run.Events {
		switch {
		case e.Plan != nil:
			b.addPlan(e.Plan)
		case e.Action != nil:
			action := *e.Action
			today = cmp.Or(action.Day, today)
			action.Day = today
			b.actions[e.Line] = action
		}
	}
	b.passedOver = run.Planned - len(b.plans[len(b.plans)-1].lines)
	return b
}

func (b *traceBoard) addPlan(plan *model.Plan) {
	b.plans = append(b.plans, &planInForce{lines: plan.Lines(), marks: map[string][]mark{}})
}

func (b *traceBoard) place(d model.Deviation) {
	m := mark{Tone: toneOf(d.Class), Label: string(d.Class) + ": " + text.DeviationKind(d.Kind), Words: d.Detail}
	if d.Reason != "" {
		m.Words += " (" + d.Reason + ")"
	}
	plan := b.planOf(d)
	if d.Kind == model.Unplanned {
		plan.unplanned = append(plan.unplanned, markedLine{step: b.actions[d.Line], role: absent, marks: []mark{m}})
		return
	}
	plan.marks[d.Step] = append(plan.marks[d.Step], m)
}

// planOf finds the plan whose step a deviation names. Ids may recur from plan to plan.
func (b *traceBoard) planOf(d model.Deviation) *planInForce {
	last, current := len(b.plans)-1, b.inForceAt(d.Line)
	switch d.Kind {
	case model.Reordered: // order is judged at the end
		return b.plans[last]
	case model.Skipped:
		for i := current; i < last && b.passedOver > 0; i++ {
			if drops(b.run.Replans[i].Diff, d.Step) {
				b.passedOver--
				return b.plans[i]
			}
		}
		return b.latestWith(d.Step)
	case model.Substituted, model.Retimed:
		if !b.plans[current].has(d.Step) { // a trace may have several events on one line
			return b.latestWith(d.Step)
		}
	default:
	}
	return b.plans[current]
}

// inForceAt counts the replans up to a line of the trace.
func (b *traceBoard) inForceAt(traceLine int) (count int) {
	for _, replan := range b.run.Replans {
		if replan.Line <= traceLine {
			count++
		}
	}
	return count
}

func (b *traceBoard) latestWith(id string) *planInForce {
	for _, plan := range slices.Backward(b.plans) {
		if plan.has(id) {
			return plan
		}
	}
	return b.plans[0]
}

func (p *planInForce) has(id string) bool {
	return slices.ContainsFunc(p.lines, func(l model.Line) bool { return l.ID == id })
}

func drops(diff *model.Diff, id string) bool {
	return slices.ContainsFunc(diff.Dropped, func(l model.Line) bool { return l.ID == id }) ||
		slices.ContainsFunc(diff.Replaced, func(s model.Swap) bool { return s.From.ID == id })
}

// withUnplanned sets each unplanned action before the first step that begins after it. In a cart they come last.
func (p *planInForce) withUnplanned() (lines []markedLine) {
	unplanned := p.unplanned
	for _, step := range p.lines {
		for len(unplanned) > 0 && beginsBefore(&unplanned[0].step, &step) {
			lines = append(lines, unplanned[0])
			unplanned = unplanned[1:]
		}
		lines = append(lines, markedLine{step: step, marks: p.marks[step.ID]})
	}
	return append(lines, unplanned...)
}

func beginsBefore(a, b *model.Line) bool {
	if a.Start == nil || b.Start == nil {
		return false
	}
	if a.Day.OrOne() != b.Day.OrOne() {
		return a.Day.OrOne() < b.Day.OrOne()
	}
	return *a.Start < *b.Start
}

// daysOf draws lines in their own words, and in their order.
func daysOf(lines []markedLine) (days []*day) {
	hasDays := slices.ContainsFunc(lines, func(l markedLine) bool { return l.step.Day > 0 })
	for _, l := range lines {
		step, number := l.step, int(l.step.Day.OrOne())
		if days == nil || number > days[len(days)-1].Number {
			days = append(days, &day{Number: number})
		}
		today := days[len(days)-1]
		if hasDays {
			today.Title = fmt.Sprint("day ", today.Number)
		}
		drawn := line{Role: l.role, What: step.String(), Marks: l.marks}
		if number == today.Number {
			step.Day = 0 // the title says it
		}
		if step.Start != nil && step.End != nil {
			drawn.Times = step.When()
			drawn.Track = newTrack(step.Activity, step.Lodging, *step.Start, *step.End)
		}
		today.Lines = append(today.Lines, drawn)
	}
	return days
}
