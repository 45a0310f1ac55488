package text

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/oracle/deepplanning"
)

func official(o deepplanning.Official) string {
	if o.CartScores != nil {
		return fmt.Sprintf("official %g (%d of %d matched)", o.CaseScore, o.Matched, o.Expected)
	}
	return fmt.Sprintf("official %g (commonsense %g, personalized %g)", o.CaseAcc, o.Commonsense, o.Personalized)
}

// Score writes one case of a run on a line.
func Score(s *deepplanning.Score) []byte {
	ours := ourVerdict(s.Grade, s.Difference)
	if log := s.Log; log != nil {
		ours += fmt.Sprintf("; %d turns, %d calls, %d in parallel", log.Turns, log.ToolCalls, log.ParallelCalls)
	}
	var p page
	p.linef("%s: %s; %s", s.Task, official(s.Official), ours)
	return p.Bytes()
}

// Summary writes one kind's figures, and its cases that only one side passes.
func Summary(s *deepplanning.Summary, scores []*deepplanning.Score) []byte {
	var p page
	p.linef("")
	p.linef("%s, %d in all", s.Kind, s.Cases)
	var rows [][]string
	share := func(side, name string, value float64) {
		rows = append(rows, []string{side, name, fmt.Sprintf("%.3f", value)})
	}
	if o := s.Official; o.CartScores != nil {
		share("official", "case_score", o.CaseScore)
		share("", "match_rate", o.Score)
	} else {
		share("official", "case_acc", o.CaseAcc)
		share("", "composite_score", o.Composite)
		share("", "personalized_score", o.Personalized)
		share("", "commonsense_weighted_score", o.Commonsense)
		for _, name := range slices.Sorted(maps.Keys(o.Dimensions)) {
			share("", "  "+name, o.Dimensions[name])
		}
	}
	if judged := float64(s.Cases - s.Unjudged); judged > 0 {
		share("ours", "feasible", float64(s.Feasible)/judged)
		share("", "optimal", float64(s.Optimal)/judged)
		if s.Undecided > 0 {
			share("", "undecided", float64(s.Undecided)/judged)
		}
	}
	if s.Feasible > 0 {
		share("", "mean gap of the feasible", s.MeanGap)
	}
	if logs := float64(s.Logs); logs > 0 {
		share("logs", "turns a case", float64(s.Effort.Turns)/logs)
		share("", "tool calls a case", float64(s.Effort.ToolCalls)/logs)
		share("", "parallel calls a case", float64(s.Effort.ParallelCalls)/logs)
	}
	p.table(rows, 2)
	p.failures(s.Unjudged, s.OfficialFailures, s.Failures)
	for _, score := range scores {
		if slices.Contains(s.Differing, score.Task) {
			p.paragraph("  ", score.Task+" "+score.Difference)
		}
	}
	return p.Bytes()
}

// Solution writes what became of one case.
func Solution(s *deepplanning.Solution) []byte {
	var p page
	switch {
	case s.Total == nil:
		p.linef("%s: %s; nothing is written", s.Task, s.Status)
	case s.Official.Passes():
		p.linef("%s: %s, cost %v; %s", s.Task, s.Status, *s.Total, official(*s.Official))
	default:
		p.linef("%s: %s, cost %v; %s, for %s", s.Task, s.Status, *s.Total, official(*s.Official), strings.Join(s.Official.Failed, ", "))
	}
	if s.Least != nil {
		p.paragraph("  ", fmt.Sprintf("there is a plan for %v, which only the official rules fail", *s.Least))
	}
	if s.Why != "" {
		p.paragraph("  ", s.Why)
	}
	return p.Bytes()
}

// Audit writes the finding, and the carts or choices that show it.
func Audit(a *deepplanning.Audit) []byte {
	var p page
	head := fmt.Sprintf("%s: %s", a.Task, finding(a))
	if a.Cost != nil {
		head += fmt.Sprintf(", at %v", *a.Cost)
	}
	if a.Least != nil && (a.Cost == nil || *a.Cost != *a.Least) {
		head += fmt.Sprintf("; there is a plan for %v", *a.Least)
	}
	p.linef("%s", head)
	if a.Why != "" {
		p.paragraph("  ", a.Why)
	}
	for _, cart := range a.Carts {
		p.paragraph("  ", brief(cart))
	}
	p.grounds(a)
	for _, wish := range slices.Sorted(maps.Keys(a.Others)) {
		p.paragraph("  ", fmt.Sprintf("%s is also met by %s", wish, strings.Join(a.Others[wish], "; ")))
	}
	return p.Bytes()
}
