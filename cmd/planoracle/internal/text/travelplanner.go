package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/travelplanner"
)

func officialVerdict(o *travelplanner.Official) string {
	switch {
	case o.Passed:
		return "passes officially"
	case !o.Delivered:
		return "is not delivered"
	case o.Crash != "":
		return "would crash the evaluator"
	}
	return "fails officially at " + strings.Join(o.Failed(), ", ")
}

// PlanScore writes one plan of a submission on a line.
func PlanScore(s *travelplanner.Score) []byte {
	var p page
	p.linef("%s: %s; %s", s.Task, officialVerdict(&s.Official), ourVerdict(s.Grade, s.Difference))
	return p.Bytes()
}

// OfficialFindings are the evaluator's, as rows like those of Findings.
func OfficialFindings(s *travelplanner.Score) (rows [][]string) {
	o := &s.Official
	for _, key := range o.Failed() {
		rows = append(rows, []string{"official", key, o.Faults[key]})
	}
	if rows == nil {
		rows = append(rows, []string{"official", "", strings.TrimSuffix(officialVerdict(o)+": "+o.Crash, ": ")})
	}
	return rows
}

// Rate is one of the official figures, by name.
type Rate struct {
	Name  string
	Share float64
}

// OfficialRates lists them in the benchmark's order.
func OfficialRates(r travelplanner.Rates) []Rate {
	return []Rate{
		{"delivery", r.Delivery},
		{"commonsense, micro", r.CommonsenseMicro}, {"commonsense, macro", r.CommonsenseMacro},
		{"hard, micro", r.HardMicro}, {"hard, macro", r.HardMacro},
		{"final", r.Final},
	}
}

// OurRates are shares of the plans that have our verdict.
func OurRates(s *travelplanner.Summary) (rates []Rate) {
	judged := float64(s.Cases - s.Unjudged)
	if judged == 0 {
		return nil
	}
	rates = []Rate{{"feasible", float64(s.Feasible) / judged}, {"cheapest", float64(s.Optimal) / judged}}
	if s.Undecided > 0 {
		rates = append(rates, Rate{"gap undecided", float64(s.Undecided) / judged})
	}
	return rates
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// SubmissionSummary writes a submission's figures, and its plans that only one side passes.
func SubmissionSummary(s *travelplanner.Summary, scores []*travelplanner.Score) []byte {
	var p page
	p.linef("")
	p.linef("%d in all", s.Cases)
	var rows [][]string
	add := func(side string, rates []Rate) {
		for _, rate := range rates {
			rows = append(rows, []string{side, rate.Name, percent(rate.Share)})
			side = ""
		}
	}
	add("official", OfficialRates(s.Official))
	add("ours", OurRates(s))
	if s.Feasible > 0 {
		add("", []Rate{{"mean gap of the feasible", s.MeanGap}})
	}
	p.table(rows, 2)
	p.failures(s.Unjudged, s.OfficialFailures, s.Failures)
	for _, score := range scores {
		if score.Difference != "" {
			p.paragraph("  ", score.Task+" "+score.Difference)
		}
	}
	return p.Bytes()
}

// WrittenPlan writes what became of one query.
func WrittenPlan(s *travelplanner.Solution) []byte {
	var p page
	switch {
	case s.Total != nil:
		p.linef("%s: %s, cost %v; %s", s.Task, s.Status, *s.Total, officialVerdict(s.Official))
	case s.Solved != nil:
		p.linef("%s: %s; its plan is null", s.Task, s.Status)
		p.explanation(s.Solved.Result.Questions)
	default:
		p.linef("%s: no trip; its plan is null", s.Task)
	}
	return p.Bytes()
}

func (p *page) explanation(questions []string) {
	for _, question := range questions {
		p.paragraph("  ", question)
	}
}

// AuditFindings are rows about a query's budget and its annotated plan.
func AuditFindings(a *travelplanner.Audit) (rows [][]string) {
	if a.Slack != nil {
		rows = append(rows, []string{"budget", fmt.Sprintf("%v, %.2f times the least", a.Budget, *a.Slack)})
	}
	plan := a.Annotated
	if plan == nil {
		return rows
	}
	var says []string
	if plan.Cost != nil {
		says = append(says, plan.Cost.String())
	}
	if plan.Gap != nil {
		says = append(says, "a gap of "+percent(*plan.Gap))
	}
	if !plan.Official {
		says = append(says, "fails officially")
	}
	if !plan.Feasible {
		says = append(says, "fails ours: "+plan.Why)
	}
	return append(rows, []string{"annotated plan", strings.Join(says, ", ")})
}

// QueryAudit writes a query on a line, and the questions of one that is infeasible.
func QueryAudit(a *travelplanner.Audit) []byte {
	head := fmt.Sprintf("%s: %s", a.Task, a.Status)
	switch a.Status {
	case model.Optimal:
		head = fmt.Sprintf("%s: least cost %v", a.Task, *a.Least)
	case model.Bounded:
		head = fmt.Sprintf("%s: least cost from %v to %v", a.Task, *a.Bound, *a.Least)
	default:
	}
	parts := []string{head}
	for _, row := range AuditFindings(a) {
		parts = append(parts, strings.Join(row, " "))
	}
	var p page
	p.linef("%s", strings.Join(parts, "; "))
	p.explanation(a.Questions)
	return p.Bytes()
}

// AuditTable has a heading, and then a row for each summary.
func AuditTable(summaries []travelplanner.AuditSummary) [][]string {
	rows := [][]string{{"days", "queries", "with a plan", "proved", "median slack", "annotated", "feasible", "cheapest", "median gap"}}
	for _, s := range summaries {
		days, slack, gap := "all", "", ""
		if s.Days > 0 {
			days = strconv.Itoa(s.Days)
		}
		if s.MedianSlack != nil {
			slack = fmt.Sprintf("%.2f", *s.MedianSlack)
		}
		if s.MedianGap != nil {
			gap = percent(*s.MedianGap)
		}
		counts := func(values ...int) (cells []string) {
			for _, value := range values {
				cells = append(cells, strconv.Itoa(value))
			}
			return cells
		}
		rows = append(rows, slices.Concat([]string{days}, counts(s.Queries, s.WithPlan, s.Proved), []string{slack}, counts(s.Annotated, s.Feasible, s.Cheapest), []string{gap}))
	}
	return rows
}

// AuditSummary writes the table.
func AuditSummary(summaries []travelplanner.AuditSummary) []byte {
	var p page
	p.linef("")
	p.table(AuditTable(summaries), 0)
	return p.Bytes()
}
