package travelplanner

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/trip"
)

// Solution is a case's result, in the benchmark's layout.
type Solution struct {
	Task string `json:"task"`
	// Status is empty for a query that cannot be translated.
	Status model.Status `json:"status,omitzero"`
	// Total and Official are set if there is a plan.
	Total    *model.Money `json:"total,omitempty"`
	Official *Official    `json:"official,omitempty"`
	// Line is that of a submission, with its line end. Its plan is null if there is none.
	Line []byte `json:"-"`

	// Solved is nil where Status is empty.
	Solved *Solved `json:"-"`
}

// Solved is a query's task, and its result.
type Solved struct {
	Task   *model.Task
	Result *model.Result
}

// Solve finds a cheapest trip. With an error there is still a Line, since a submission goes by its places.
func (c *Case) Solve(ctx context.Context, options oracle.Options) (*Solution, error) {
	s := &Solution{Task: c.ID, Line: c.line(nil)}
	t, err := c.translate(trip.Named{})
	if err != nil {
		return s, err
	}
	result, err := oracle.Solve(ctx, t.Task, options)
	if err != nil {
		return s, err
	}
	s.Status = result.Status
	s.Solved = &Solved{Task: t.Task, Result: result}
	if result.Plan == nil {
		return s, nil
	}
	s.Total = result.Plan.Total
	s.Line = c.line(t.Write(result.Plan))
	s.Official = new(c.judgeOfficially(data.ParsePlan(s.Line)))
	return s, nil
}

func (c *Case) line(days []trip.Day) []byte {
	line := struct {
		Index int        `json:"idx"`
		Query string     `json:"query"`
		Plan  []trip.Day `json:"plan"`
	}{c.query.Index, c.query.Text, days}
	text, _ := json.Marshal(line, json.FormatNilSliceAsNull(true), jsontext.AllowInvalidUTF8(true)) // numbers and text always marshal
	return append(text, '\n')
}
