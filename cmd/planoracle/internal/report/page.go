package report

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/cmd/planoracle/internal/whole"
	"github.com/planoracle/planoracle/model"
)

// Page gathers a run's rows until it is saved. A nil Page ignores what is added to it.
type Page struct {
	file  whole.File
	title string
	rows  []row
	// results are drawn once for each task, however many answers it has.
	results []*sheet
	drawn   map[*model.Task]drawnTask
}

type drawnTask struct {
	artist *artist
	// result is a place among the page's results.
	result int
}

// badInput is the outcome of a record that gave no result or grade.
const badInput = "bad input"

// row is a line of the table, and what it opens to.
type row struct {
	Task    string     `json:"task"`
	Answer  string     `json:"answer,omitzero"`
	Kind    model.Kind `json:"kind,omitzero"`
	Outcome string     `json:"outcome"`
	Tone    tone       `json:"tone"`
	// Gap is relative, and Why stands in for Findings where there is no grade.
	Gap      string     `json:"gap,omitzero"`
	Why      string     `json:"why,omitzero"`
	Findings [][]string `json:"findings,omitempty"`
	// Calls are an episode's, each as a name, its words and a tone.
	Calls [][]string `json:"calls,omitempty"`
	// Sheets are a run's plans, and the answer or what was done.
	Sheets []*sheet `json:"sheets,omitempty"`
	// Result is a place among the page's results, and Differing has those of its lines that the answer lacks.
	Result    *int  `json:"result,omitempty"`
	Differing []int `json:"differing,omitempty"`
}

// NewPage fails if the page could not be saved at path, so that no work is done in vain. Inputs are the run's files.
func NewPage(path string, inputs []string) (*Page, error) {
	file, err := whole.Prepare(path)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, input := range inputs {
		names = append(names, filepath.Base(input)) // a page is passed on, and a whole path says too much
	}
	return &Page{file: file, title: strings.Join(names, ", "), drawn: map[*model.Task]drawnTask{}}, nil
}

// AddError adds a record that gave no result or grade. Its task may be unknown.
func (p *Page) AddError(task string, err error) {
	if p != nil {
		p.rows = append(p.rows, row{Task: task, Outcome: badInput, Tone: open, Why: err.Error()})
	}
}

// AddResult adds a task that was solved.
func (p *Page) AddResult(task *model.Task, result *model.Result) {
	if p == nil {
		return
	}
	place := p.keep(newArtist(relaxed(task, result.Relaxed)).result(result))
	r := row{Task: task.ID, Kind: task.Kind, Result: &place}
	r.Outcome, r.Tone = outcomeOf(result.Status)
	r.Why = strings.TrimLeft(strings.TrimPrefix(text.Headline(result), r.Outcome), ",: ")
	if len(result.Questions) > len(result.Repairs) { // a repair is no reason
		r.Why = result.Questions[0]
	}
	p.rows = append(p.rows, r)
}

// relaxed is the task that was solved, so that a deadline is drawn where it was moved to.
func relaxed(task *model.Task, changes []model.Change) *model.Task {
	if len(changes) == 0 {
		return task
	}
	var edits []model.Edit
	for _, change := range changes {
		if edit, err := task.Edit(change); err == nil { // the solve has refused any other
			edits = append(edits, edit)
		}
	}
	return task.Edited(edits...)
}

// AddGrade adds an answer, which needs its Result if it has a Task.
func (p *Page) AddGrade(g Graded) {
	if p != nil {
		p.rows = append(p.rows, p.gradedRow("Answer", g))
	}
}

func (p *Page) gradedRow(sheetName string, g Graded) row {
	r := row{Outcome: text.Verdict(g.Grade), Tone: toneOfVerdict(g.Grade.Verdict), Findings: text.Findings(g.Grade), Calls: callRows(g.Turns)}
	r.Task, r.Answer = text.Names(g.Grade, g.Line)
	if gap, graded := gapOf(g.Grade); graded && gap != nil {
		r.Gap = gapPercent(*gap)
	}
	if g.Task == nil {
		return r
	}
	task := p.draw(cmp.Or(g.Changed, g.Task), g.Result)
	answer := task.artist.answer(sheetName, g)
	r.Kind = g.Task.Kind
	r.Sheets = []*sheet{answer}
	r.Result = &task.result
	if g.failsAt(model.LayerObjective) {
		r.Differing = markDifferences(answer, p.results[task.result])
	}
	return r
}

func (p *Page) draw(task *model.Task, result *model.Result) drawnTask {
	drawn, exists := p.drawn[task]
	if !exists {
		drawn.artist = newArtist(task)
		drawn.result = p.keep(drawn.artist.result(result))
		p.drawn[task] = drawn
	}
	return drawn
}

func (p *Page) keep(result *sheet) (place int) {
	p.results = append(p.results, result)
	return len(p.results) - 1
}

func toneOfVerdict(verdict model.Verdict) tone {
	switch verdict {
	case model.Pass:
		return good
	case model.Fail:
		return bad
	default:
		return open
	}
}

func outcomeOf(status model.Status) (string, tone) {
	label := strings.ReplaceAll(string(status), "_", " ")
	switch status {
	case model.Optimal, model.Feasible:
		return label, good
	case model.Bounded, model.Unknown:
		return label, open
	default:
		return label, neutral
	}
}

// Save writes the page whole, or not at all.
func (p *Page) Save(summary *Summary) error {
	data := pageData{Title: p.title, Sections: summary.sections, Rows: p.rows, Results: p.results}
	if summary.partial {
		data.Warning = partialNote
	}
	for _, task := range summary.unanswered {
		data.Rows = append(data.Rows, row{Task: task.ID, Kind: task.Kind, Outcome: noAnswer, Tone: bad})
	}
	return p.file.Write(data.writeHTML)
}
