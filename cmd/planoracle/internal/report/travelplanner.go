package report

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/oracle/travelplanner"
)

// AddScore adds an answer to a benchmark that takes any feasible plan, with the findings of its own evaluator.
func (p *Page) AddScore(g Graded, official [][]string) {
	r := p.gradedRow("Answer", g)
	if g.Grade.Feasible && r.Tone != good {
		r.Outcome = "feasible"
		r.Tone = neutral
	}
	r.Findings = append(r.Findings, official...)
	p.rows = append(p.rows, r)
	delete(p.drawn, g.Task) // it has no other answer
}

// Annotate adds to what the last row says of itself.
func (p *Page) Annotate(notes [][]string) {
	if p == nil {
		return
	}
	r := &p.rows[len(p.rows)-1]
	for _, note := range notes {
		r.Why += "; " + strings.Join(note, " ")
	}
}

// Scores sums up a submission to TravelPlanner.
func (p *Page) Scores(s *travelplanner.Summary, partial bool) *Summary {
	official := ratesSection("official, "+text.Several(s.Cases, "plan"), text.OfficialRates(s.Official), s.OfficialFailures, s.Cases)
	ours := ratesSection("ours, "+text.Several(s.Cases-s.Unjudged, "plan"), text.OurRates(s), s.Failures, s.Cases-s.Unjudged)
	if s.Feasible > 0 {
		ours.figure("mean gap of the feasible", "%s", percent(s.MeanGap))
	}
	if len(s.Differing) > 0 {
		ours.figure("only one side passes", "%s", strings.Join(s.Differing, ", "))
	}
	return &Summary{partial: partial, sections: []*section{official, ours}}
}

func ratesSection(title string, rates []text.Rate, failures map[string]int, plans int) *section {
	s := &section{Title: title}
	for _, rate := range rates {
		s.figure(rate.Name, "%s", percent(rate.Share))
	}
	checks := slices.Sorted(maps.Keys(failures))
	slices.SortStableFunc(checks, func(a, b string) int { return failures[b] - failures[a] })
	failed := plot{Title: "Plans that fail each check"}
	for _, check := range checks {
		failed.Bars = append(failed.Bars, bar{Label: check, Share: float64(failures[check]) / float64(plans), Value: strconv.Itoa(failures[check]), Tone: bad})
	}
	if failed.Bars != nil {
		s.Plots = append(s.Plots, failed)
	}
	return s
}

// Audits adds the figures of TravelPlanner's queries to their statuses.
func (p *Page) Audits(summaries []travelplanner.AuditSummary, partial bool) *Summary {
	summary := p.Statuses(partial)
	table := text.AuditTable(summaries)
	for _, row := range table[1:] {
		s := &section{Title: table[0][0] + ": " + row[0]}
		for column := 1; column < len(row); column++ {
			if row[column] != "" {
				s.figure(table[0][column], "%s", row[column])
			}
		}
		summary.sections = append(summary.sections, s)
	}
	return summary
}
