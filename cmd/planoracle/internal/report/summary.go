package report

import (
	"fmt"
	"strings"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
)

// Summary is a run's figures, already in words and bars. Neither the text nor the page knows what they measure.
type Summary struct {
	sections []*section
	// partial is set for a run that was interrupted.
	partial bool
	// unanswered are the tasks that no answer names.
	unanswered []*model.Task
}

// section is about one kind of task, or one figure of a comparison.
type section struct {
	Title string `json:"title"`
	// Figures are each a name and its words.
	Figures [][]string `json:"figures"`
	Plots   []plot     `json:"plots"`
	// Table, if there is one, is all that the section has.
	Table *table `json:"table,omitempty"`
}

// table has a name and numbers in each row. The page also draws the row's difference.
type table struct {
	Head []string   `json:"head"`
	Rows []tableRow `json:"rows"`
}

type tableRow struct {
	Cells      []string `json:"cells"`
	Difference estimate `json:"difference"`
	Tone       tone     `json:"tone"`
}

type plot struct {
	Title string `json:"title"`
	Bars  []bar  `json:"bars"`
}

type bar struct {
	Label string  `json:"label"`
	Share float64 `json:"share"`
	Value string  `json:"value"`
	Tone  tone    `json:"tone"`
	// Range is an interval around the share.
	Range *[2]float64 `json:"range,omitempty"`
}

// tone is the class that colours a bar or a verdict.
type tone string

const (
	good    tone = "good"
	bad     tone = "bad"
	open    tone = "open"
	neutral tone = "neutral"
)

const partialNote = "This report is partial: the run was interrupted, and what it had not reached is left out."

// Text writes the figures for a terminal.
func (s *Summary) Text() (out []byte) {
	for _, section := range s.sections {
		out = append(out, section.text()...)
	}
	if s.partial {
		out = append(out, text.Section(partialNote, nil)...)
	}
	return out
}

func (s *section) text() []byte {
	if s.Table == nil {
		return text.Section(s.Title, s.Figures)
	}
	rows := [][]string{s.Table.Head}
	for _, row := range s.Table.Rows {
		rows = append(rows, row.Cells)
	}
	return text.Numbers(s.Title, rows)
}

func (s *section) figure(name, format string, args ...any) {
	s.Figures = append(s.Figures, []string{name, fmt.Sprintf(format, args...)})
}

// part is a count within a whole.
type part struct {
	label string
	count int
	tone  tone
}

// plot draws parts as shares of their sum, unless that is 0.
func (s *section) plot(title string, parts []part) {
	p, whole := plot{Title: title}, sum(parts)
	if whole == 0 {
		return
	}
	for _, part := range parts {
		p.Bars = append(p.Bars, bar{Label: part.label, Share: float64(part.count) / float64(whole), Value: fmt.Sprint(part.count), Tone: part.tone})
	}
	s.Plots = append(s.Plots, p)
}

func sum(parts []part) (whole int) {
	for _, p := range parts {
		whole += p.count
	}
	return whole
}

// list words the parts that are not empty, each by a format of its count and its label.
func list(format string, parts []part) string {
	var words []string
	for _, p := range parts {
		if p.count > 0 {
			words = append(words, fmt.Sprintf(format, p.count, p.label))
		}
	}
	return strings.Join(words, ", ")
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// gapPercent keeps three digits, as a small gap is still a failure.
func gapPercent(share float64) string {
	if share >= 1 {
		return fmt.Sprintf("%.0f%%", 100*share)
	}
	return fmt.Sprintf("%.3g%%", 100*share)
}
