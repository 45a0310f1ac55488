package travelplanner

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/internal/verdicts"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/official"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/trip"
)

// Score is one plan, judged both ways.
type Score struct {
	Task     string   `json:"task"`
	Official Official `json:"official"`
	// Grade is ours, and nil if we give no verdict. The gap to the least cost is in its Optimality.
	Grade *model.Grade `json:"grade"`
	// Right is our verdict on what the benchmark asks, which is any feasible trip. It is nil where Grade is.
	Right *bool `json:"right"`
	// Difference says why one side passes the plan and the other does not. It is empty where they agree.
	Difference string `json:"difference,omitzero"`

	// Graded is nil where Grade is.
	Graded *Graded `json:"-"`
}

// Graded is what a grade is about. The task also holds any row that the plan names and the evaluator cannot find.
type Graded struct {
	Task   *model.Task
	Answer *model.Answer
	// Grader has the task's result.
	Grader *oracle.Grader
}

// Official is the evaluator's verdict.
type Official struct {
	Delivered bool `json:"delivered"`
	// Passed holds if both groups of checks ran, and all of them passed.
	Passed bool `json:"passed"`
	// Commonsense and Hard have each check that ran, by the evaluator's key.
	Commonsense map[string]bool `json:"commonsense_constraint"`
	Hard        map[string]bool `json:"hard_constraint"`
	// Faults has the cause for each that failed.
	Faults map[string]string `json:"faults"`
	// Cost is the evaluator's. It is nil unless the hard checks ran.
	Cost *model.Money `json:"cost"`
	// Crash says why the evaluator would have stopped at this plan, which therefore passes no check.
	Crash string `json:"crash,omitzero"`
	// HardChecks is how many the query calls for.
	HardChecks int `json:"hard_checks"`
}

// Failed lists the keys of the failed checks, in order.
func (o *Official) Failed() []string { return slices.Sorted(maps.Keys(o.Faults)) }

func (c *Case) judgeOfficially(plan *data.Plan) Official {
	v := official.Judge(c.query, c.db, plan)
	o := Official{Delivered: v.Delivered, Cost: v.Cost, Crash: v.Crash, Faults: map[string]string{}, HardChecks: official.HardChecks(c.query)}
	outcomes := func(checks []official.Check) map[string]bool {
		passed := map[string]bool{}
		for _, check := range checks {
			passed[check.Key] = check.Fault == ""
			if check.Fault != "" {
				o.Faults[check.Key] = check.Fault
			}
		}
		return passed
	}
	o.Commonsense = outcomes(v.Commonsense)
	o.Hard = outcomes(v.Hard)
	o.Passed = len(o.Hard) > 0 && len(o.Faults) == 0
	return o
}

// Score judges the submission's plan. One that is missing or cannot be read fails both ways. With an error, there is still
// the official score, unless the query itself cannot be read.
func (c *Case) Score(ctx context.Context, options oracle.Options) (*Score, error) {
	return c.score(ctx, c.plan, options)
}

func (c *Case) score(ctx context.Context, plan *data.Plan, options oracle.Options) (*Score, error) {
	if c.query.Fault != nil {
		return nil, c.query.Fault
	}
	s := &Score{Task: c.ID, Official: c.judgeOfficially(plan)}
	reading := trip.Read(c.query, c.db, plan)
	t, err := c.translate(reading.Named)
	if err != nil {
		return s, err
	}
	grader, err := oracle.NewGrader(t.Task, options)
	if err != nil {
		return s, err
	}
	grade, err := grader.Grade(ctx, reading.Answer)
	if err != nil {
		return s, err
	}
	if reading.Answer.Plan != nil {
		grade.Concluded(reading.Cities)
	}
	s.Grade = grade
	s.Right = new(grade.Feasible)
	s.Graded = &Graded{Task: t.Task, Answer: reading.Answer, Grader: grader}
	s.Difference = s.difference()
	return s, nil
}

func (s *Score) difference() string {
	switch o := &s.Official; {
	case o.Passed == *s.Right:
		return ""
	case o.Passed:
		return verdicts.PassesWrongly(s.Grade)
	case o.Crash != "":
		return "is right, but would crash the evaluator: " + o.Crash
	}
	var faults []string
	for _, key := range s.Official.Failed() {
		faults = append(faults, s.Official.Faults[key]+" ("+key+")")
	}
	return "is right, but officially fails: " + strings.Join(faults, "; ")
}
