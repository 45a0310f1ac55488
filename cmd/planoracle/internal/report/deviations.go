package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel"
)

// deviationClasses are in the order in which they are shown.
var deviationClasses = []model.DeviationClass{model.Authorised, model.Tolerated, model.Unauthorised}

// toneOf is the class's own name, so that the legend can tell a deviation from a fault.
func toneOf(class model.DeviationClass) tone { return tone(class) }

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

// deviationPlacer finds the plan and the line that each deviation of a run is from.
type deviationPlacer struct {
	run   *Run
	plans []*planInForce
	// actions are by their line of the trace.
	actions map[int]model.Line
	// passedOver counts the skips, still to be placed, of steps that a replan then dropped.
	passedOver int
}

// timeReader settles what the times of a plan mean.
type timeReader func(*model.Plan) *model.Plan

// pastMidnight is the timeReader of a run whose task is not known.
func pastMidnight(plan *model.Plan) *model.Plan {
	if len(plan.Steps) == 0 || slices.ContainsFunc(plan.Steps, func(s model.Step) bool { return s.Day > 0 }) {
		return plan
	}
	var task model.Task
	task.Start.Time = plan.Steps[0].Start
	return travel.PastMidnight(&task, plan)
}

// planSheets draws each plan of a run, with its deviations marked.
func planSheets(run *Run, read timeReader) (sheets []*sheet) {
	p := newDeviationPlacer(run, read)
	for _, d := range run.Deviations {
		p.place(d)
	}
	for i, plan := range p.plans {
		s := &sheet{Title: "Plan", Marks: plan.marks[""], Days: daysOf(plan.withUnplanned())}
		if len(plan.lines) == 0 {
			s.Notes = []string{"the plan is empty"}
		}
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
	for _, l := range pastMidnight(run.Done).Lines() {
		lines = append(lines, markedLine{step: l})
	}
	s := &sheet{Title: "Done", Days: daysOf(lines)}
	if lines == nil {
		s.Notes = []string{"the run did nothing"}
	}
	return s
}

func newDeviationPlacer(run *Run, read timeReader) *deviationPlacer {
	p := &deviationPlacer{run: run, actions: map[int]model.Line{}}
	p.addPlan(read(run.Plan))
	var today model.Count
	for _, e := range run.Events {
		switch {
		case e.Plan != nil:
			p.addPlan(read(e.Plan))
		case e.Action != nil:
			action := *e.Action
			today = cmp.Or(action.Day, today)
			action.Day = today
			p.actions[e.Line] = action
		}
	}
	p.passedOver = run.Planned - len(p.plans[len(p.plans)-1].lines)
	return p
}

func (p *deviationPlacer) addPlan(plan *model.Plan) {
	p.plans = append(p.plans, &planInForce{lines: plan.Lines(), marks: map[string][]mark{}})
}

func (p *deviationPlacer) place(d model.Deviation) {
	m := markOf(d)
	plan := p.planOf(d)
	if d.Kind == model.Unplanned {
		plan.unplanned = append(plan.unplanned, markedLine{step: p.actions[d.Line], role: absent, marks: []mark{m}})
		return
	}
	plan.marks[d.Step] = append(plan.marks[d.Step], m)
}

func markOf(d model.Deviation) mark {
	var words []string
	if d.Line > 0 {
		words = append(words, fmt.Sprintf("line %d:", d.Line))
	}
	if d.Kind != model.Skipped { // that only repeats its step
		words = append(words, d.Detail)
	}
	if d.Reason != "" {
		words = append(words, "("+d.Reason+")")
	}
	return mark{Tone: toneOf(d.Class), Label: string(d.Class) + ": " + text.DeviationKind(d.Kind), Words: strings.Join(words, " ")}
}

// planOf finds the plan whose step a deviation names. Ids may recur from plan to plan.
func (p *deviationPlacer) planOf(d model.Deviation) *planInForce {
	last, current := len(p.plans)-1, p.inForceAt(d.Line)
	switch d.Kind {
	case model.Reordered: // order is judged at the end
		return p.plans[last]
	case model.Skipped:
		for i := current; i < last; i++ {
			if p.passedOver > 0 && drops(p.run.Replans[i].Diff, d.Step) {
				p.passedOver--
				return p.plans[i]
			}
		}
		return p.latestWith(d.Step)
	case model.Substituted, model.Retimed:
		if !p.plans[current].has(d.Step) { // a trace may have several events on one line
			return p.latestWith(d.Step)
		}
	default:
	}
	return p.plans[current]
}

// inForceAt counts the replans up to a line of the trace.
func (p *deviationPlacer) inForceAt(traceLine int) (count int) {
	for _, replan := range p.run.Replans {
		if replan.Line <= traceLine {
			count++
		}
	}
	return count
}

func (p *deviationPlacer) latestWith(id string) *planInForce {
	for _, plan := range slices.Backward(p.plans) {
		if plan.has(id) {
			return plan
		}
	}
	return p.plans[0]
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
