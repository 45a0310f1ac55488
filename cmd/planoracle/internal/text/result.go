package text

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// Result writes a headline, and then a timeline, a receipt or the questions, with the command for each repair.
func Result(task *model.Task, result *model.Result, command func(model.Repair) string) []byte {
	var p page
	p.linef("%s: %s", result.Task, Headline(result))
	p.notes(Relaxed(result))
	switch {
	case result.Plan == nil:
		p.questions(result, command)
	case task.IsTrip():
		p.trip(NewWording(task), result)
	case task.Kind == model.Travel:
		p.timeline(NewWording(task), result)
	default:
		p.receipt(NewWording(task), result)
	}
	p.notes(Broken(result.Broken))
	p.optima(result)
	if result.Diff != nil {
		p.diff(result.Diff)
	}
	return p.Bytes()
}

func (p *page) optima(result *model.Result) {
	if result.OptimaComplete == nil {
		return
	}
	for i, plan := range result.Optima[1:] {
		p.paragraph(fmt.Sprintf("  tie %d: ", i+1), brief(plan))
	}
	if *result.OptimaComplete {
		p.linef("  No other plan is as good.")
	} else {
		p.linef("  More plans may be as good.")
	}
}

// brief puts a plan in one sentence.
func brief(plan *model.Plan) string {
	var parts []string
	day := model.Count(0)
	for _, l := range plan.Lines() {
		what := l.String()
		if l.Day != day {
			what = fmt.Sprintf("day %d: %s", l.Day, what)
			day = l.Day
		}
		parts = append(parts, what)
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

func (p *page) questions(result *model.Result, command func(model.Repair) string) {
	for _, question := range result.Questions[:len(result.Questions)-len(result.Repairs)] {
		p.paragraph("  ", question)
	}
	for i, repair := range result.Repairs {
		p.paragraph(fmt.Sprintf("  %d. ", i+1), repair.Question)
		p.linef("       %s", command(repair))
	}
	if complete := result.ExplanationComplete; complete != nil && !*complete {
		p.linef("  A limit cut the explanation short.")
	}
}

// Relaxed words the changes that were made to a task before it was solved.
func Relaxed(result *model.Result) (notes []string) {
	for _, change := range result.Relaxed {
		if change.To == (model.Value{}) {
			notes = append(notes, fmt.Sprint("without ", change.Condition))
		} else {
			notes = append(notes, fmt.Sprintf("with %s at %v instead of %v", change.Condition, change.To, change.From))
		}
	}
	return notes
}

// Broken words the soft conditions that a plan breaks.
func Broken(conditions []model.Broken) (notes []string) {
	for _, c := range conditions {
		notes = append(notes, fmt.Sprintf("breaks the soft condition %s, of weight %v", c.Condition, c.Weight))
	}
	return notes
}

// Headline gives a result's status and its terms.
func Headline(result *model.Result) string {
	if result.Status == model.Unknown {
		return "unknown: a limit came before a plan or a proof"
	}
	parts := []string{strings.ReplaceAll(string(result.Status), "_", " ")}
	for _, term := range result.Objective {
		part := fmt.Sprintf("%s %s", term.Name, term.Name.Show(term.Value))
		if term.Bound != nil && *term.Bound != term.Value {
			part += fmt.Sprintf(" (no plan beats %s)", term.Name.Show(*term.Bound))
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func (p *page) timeline(w *Wording, result *model.Result) {
	var rows [][]string
	for _, step := range w.Steps(result.Plan, result.Charges) {
		rows = append(rows, []string{step.Times, step.What, step.Note, Amount(step.Cost)})
	}
	if len(rows) == 0 {
		p.linef("  nothing to do")
	}
	if total := *result.Plan.Total; total > 0 {
		rows = append(rows, []string{"total", "", "", total.String()})
	}
	p.table(rows, 3)
}

func (p *page) receipt(w *Wording, result *model.Result) {
	var rows [][]string
	for _, entry := range w.Receipt(result.Plan, result.Charges) {
		rows = append(rows, []string{entry.What, entry.Note, entry.Amount.String()})
	}
	p.table(append(rows, []string{"total", "", result.Plan.Total.String()}), 2)
}
