package travelplanner

import (
	"context"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/internal/verdicts"
)

// Audit says what a query allows, and how near the benchmark's own plan comes to that.
type Audit struct {
	Task   string       `json:"task"`
	Days   int          `json:"days"`
	Status model.Status `json:"status"`
	Budget model.Money  `json:"budget"`
	// Least is the cost of the best known plan, and Bound what no plan beats. They are equal if the status is optimal.
	Least *model.Money `json:"least"`
	Bound *model.Money `json:"bound"`
	// Slack is the budget as a multiple of Least.
	Slack *float64 `json:"slack"`
	// Annotated is nil for a query without such a plan.
	Annotated *Annotated `json:"annotated"`
	// These explain an infeasible query, as in a result.
	Conflict  []model.ConditionID `json:"conflict,omitzero"`
	Repairs   []model.Repair      `json:"repairs,omitzero"`
	Questions []string            `json:"questions,omitzero"`

	Solved *Solved `json:"-"`
}

// Annotated is the verdict on the plan that the benchmark's annotators made.
type Annotated struct {
	// Official and Feasible say whether it passes the evaluator's rules and ours. Why has its faults by ours.
	Official bool   `json:"official"`
	Feasible bool   `json:"feasible"`
	Why      string `json:"why,omitzero"`
	// Cost is the evaluator's, or else ours. It is nil if neither gives one.
	Cost *model.Money `json:"cost"`
	// Gap is how much dearer than the query's Least it is, as a share of that.
	Gap *float64 `json:"gap"`
}

// Audit solves the query, and judges its annotated plan.
func (c *Case) Audit(ctx context.Context, options oracle.Options) (*Audit, error) {
	task, err := c.Task()
	if err != nil {
		return nil, err
	}
	result, err := oracle.Solve(ctx, task, options)
	if err != nil {
		return nil, err
	}
	a := &Audit{
		Task: c.ID, Days: c.query.Days, Status: result.Status, Budget: c.query.Budget,
		Conflict: result.Conflict, Repairs: result.Repairs, Questions: result.Questions,
		Solved: &Solved{Task: task, Result: result},
	}
	if result.Plan != nil {
		a.Least = result.Plan.Total
		a.Bound = new(model.Money(*result.Objective[0].Bound / model.Cent.Number()))
		a.Slack = ratio(a.Budget, *a.Least)
	}
	if c.query.Annotated != nil {
		a.Annotated, err = c.auditAnnotated(ctx, a.Least)
	}
	return a, err
}

func (c *Case) auditAnnotated(ctx context.Context, least *model.Money) (*Annotated, error) {
	withoutSearch := oracle.Options{WorkLimit: 1} // only its feasibility is asked
	score, err := c.score(ctx, c.query.Annotated, withoutSearch)
	if err != nil {
		return nil, err
	}
	a := &Annotated{Official: score.Official.Passed, Feasible: *score.Right, Cost: score.Official.Cost}
	if !a.Feasible {
		a.Why = verdicts.Faults(score.Grade)
	} else if a.Cost == nil {
		a.Cost = new(model.Money(score.Grade.Optimality.Terms[0].Value / model.Cent.Number()))
	}
	if a.Cost != nil && least != nil {
		a.Gap = ratio(*a.Cost-*least, *least)
	}
	return a, nil
}

// ratio is nil if the whole is 0.
func ratio(part, whole model.Money) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

// AuditSummary sums up the audits of the queries of one length.
type AuditSummary struct {
	// Days is 0 for all the queries together.
	Days    int `json:"days"`
	Queries int `json:"queries"`
	// WithPlan counts those that have one, and Proved those that are optimal or infeasible.
	WithPlan int `json:"with_plan"`
	Proved   int `json:"proved"`
	// Annotated counts those plans, Feasible those that pass our rules, and Cheapest those with no gap.
	Annotated int `json:"annotated"`
	Feasible  int `json:"annotated_feasible"`
	Cheapest  int `json:"annotated_cheapest"`
	// The medians are nil where no query has the figure.
	MedianSlack *float64 `json:"median_slack"`
	MedianGap   *float64 `json:"median_gap"`
}

// SummarizeAudits gives a summary for each length of trip, the shortest first, and then one of all.
func SummarizeAudits(audits []*Audit) (summaries []AuditSummary) {
	byDays := map[int][]*Audit{}
	for _, a := range audits {
		byDays[a.Days] = append(byDays[a.Days], a)
	}
	for _, days := range slices.Sorted(maps.Keys(byDays)) {
		summaries = append(summaries, summarizeAudits(days, byDays[days]))
	}
	return append(summaries, summarizeAudits(0, audits))
}

func summarizeAudits(days int, audits []*Audit) AuditSummary {
	s := AuditSummary{Days: days, Queries: len(audits)}
	var slacks, gaps []float64
	for _, a := range audits {
		if a.Least != nil {
			s.WithPlan++
		}
		if a.Status == model.Optimal || a.Status == model.Infeasible {
			s.Proved++
		}
		if a.Slack != nil {
			slacks = append(slacks, *a.Slack)
		}
		if a.Annotated == nil {
			continue
		}
		s.Annotated++
		if a.Annotated.Feasible {
			s.Feasible++
		}
		if gap := a.Annotated.Gap; gap != nil {
			gaps = append(gaps, *gap)
			if *gap <= 0 && a.Annotated.Feasible {
				s.Cheapest++
			}
		}
	}
	s.MedianSlack = median(slacks)
	s.MedianGap = median(gaps)
	return s
}

func median(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	return new((values[(len(values)-1)/2] + values[len(values)/2]) / 2)
}
