package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
)

// Run is a run that was measured. Its Graded has a Task and a Grade only where what was done was graded.
type Run struct {
	*model.Adherence
	Kind model.Kind
	// Plan is the one that the run began with, and Events are its trace.
	Plan   *model.Plan
	Events []model.Event
	Graded Graded
}

// runs counts those of one kind of task.
type runs struct {
	count, passed, replans, badReplans int
	// coverage, unplanned and unauthorised are sums of shares, so that every run weighs the same.
	coverage, unplanned, unauthorised float64
	deviations                        deviationCounts
}

// deviationCounts counts deviations by class, and within that by kind.
type deviationCounts map[model.DeviationClass]map[model.DeviationKind]int

func (c deviationCounts) add(deviations []model.Deviation) {
	for _, d := range deviations {
		if c[d.Class] == nil {
			c[d.Class] = map[model.DeviationKind]int{}
		}
		c[d.Class][d.Kind]++
	}
}

func (c deviationCounts) byKind(class model.DeviationClass) (parts []part) {
	for _, kind := range slices.Sorted(maps.Keys(c[class])) {
		parts = append(parts, part{text.DeviationKind(kind), c[class][kind], toneOf(class)})
	}
	return parts
}

func (c deviationCounts) byClass() (parts []part) {
	for _, class := range deviationClasses {
		parts = append(parts, part{string(class), sum(c.byKind(class)), toneOf(class)})
	}
	return parts
}

// words counts each class, and the unauthorised ones by kind. It is empty where there is no deviation.
func (c deviationCounts) words() string {
	words := list("%d %s", c.byClass())
	if unauthorised := c.byKind(model.Unauthorised); unauthorised != nil {
		words += " (" + list("%d %s", unauthorised) + ")"
	}
	return words
}

// AddRun counts a run, and its grade if it has one.
func (t *Tally) AddRun(run Run) {
	if run.Grade != nil {
		t.Add(run.Graded)
	}
	r := &t.kinds[run.Kind].runs
	if r.count == 0 {
		r.deviations = deviationCounts{}
	}
	r.count++
	if run.Passed {
		r.passed++
	}
	r.coverage += run.Coverage
	r.unplanned += run.Unplanned
	r.unauthorised += run.Unauthorised
	r.deviations.add(run.Deviations)
	for _, replan := range run.Replans {
		r.replans++
		if replan.Class == model.Unauthorised {
			r.badReplans++
		}
	}
}

// section is for runs that were not graded.
func (r *runs) section(kind model.Kind) *section {
	s := &section{Title: fmt.Sprintf("%s, %s", kind, text.Several(r.count, "run"))}
	s.adherence(r)
	return s
}

func (s *section) adherence(r *runs) {
	if r.count == 0 {
		return
	}
	n := float64(r.count)
	rate, coverage := float64(r.passed)/n, r.coverage/n
	s.figure("adherence", "%s (%d of %s kept to the plan)", percent(rate), r.passed, text.Several(r.count, "run"))
	s.figure("mean of a run", "coverage %s, unplanned %s, unauthorised %s", percent(coverage), percent(r.unplanned/n), percent(r.unauthorised/n))
	s.Plots = append(s.Plots, plot{"Adherence", []bar{
		{Label: "kept to the plan", Share: rate, Value: percent(rate), Tone: good},
		{Label: "mean coverage", Share: coverage, Value: percent(coverage), Tone: neutral},
	}})
	if words := r.deviations.words(); words != "" {
		s.figure("deviations", "%s", words)
	}
	if r.replans > 0 {
		s.figure("replans", "%d, of which %d unauthorised", r.replans, r.badReplans)
	}
	s.plot("Deviations by class", r.deviations.byClass())
	for _, class := range deviationClasses {
		s.plot(fmt.Sprintf("The %s ones, by kind", class), r.deviations.byKind(class))
	}
}

// AddRun adds a run. It opens to its plans and to what was done and, if that was graded, to the task's result.
func (p *Page) AddRun(run Run) {
	if p == nil {
		return
	}
	r := row{Task: run.Task, Kind: run.Kind, Tone: good}
	outcome := text.Standing(run.Adherence)
	read := pastMidnight
	if run.Grade == nil {
		r.Sheets = []*sheet{doneSheet(&run)}
	} else {
		r = p.gradedRow("Done", run.Graded)
		read = p.drawn[run.Graded.Task].artist.asGraded
		outcome += ", " + string(run.Grade.Verdict)
	}
	r.Answer = cmp.Or(run.Run, fmt.Sprint("line ", run.Graded.Line))
	r.Outcome = outcome
	if !run.Passed {
		r.Tone = bad
	}
	r.Sheets = append(planSheets(&run, read), r.Sheets...)
	r.Findings = append(runFindings(&run), r.Findings...)
	p.rows = append(p.rows, r)
}

// runFindings lists a run's figures, its deviations and its replans.
func runFindings(run *Run) (findings [][]string) {
	counts := deviationCounts{}
	counts.add(run.Deviations)
	findings = append(findings, []string{"adherence", "deviations", cmp.Or(counts.words(), "none")})
	for _, figure := range text.RunFigures(run.Adherence) {
		findings = append(findings, append([]string{"adherence"}, figure...))
	}
	findings = append(findings, text.Deviations(run.Adherence)...)
	for i, replan := range run.Replans {
		name := fmt.Sprint("replan ", i+1)
		findings = append(findings, []string{string(replan.Class), name, text.Revision(replan)})
		for _, change := range text.Changes(replan.Diff) {
			findings = append(findings, []string{name, change[0] + " " + change[1], change[2]})
		}
	}
	return findings
}
