package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/adherence"
)

var (
	traceInput  = input{field: "trace", schema: orText(&schema{Type: "array", Items: named("trace")}, "One run's trace, as JSON Lines.")}
	gradedInput = input{field: taskInput.field, optional: true, schema: taskInput.schema}
	rulesInput  = input{field: "rules", optional: true, schema: someOf(map[string]*schema{
		"allowance":        {Type: "number", Description: "The minutes by which a start or an end may be off; 5 by default."},
		"substitutes":      {Type: "object", Description: "For a planned name, the list of those that may take its place."},
		"freeze":           {Type: "integer", Description: "How many steps a replan must keep, after those carried out."},
		"max_replans":      {Type: "integer", Description: "3 by default."},
		"min_coverage":     {Type: "number", Description: "0.9 by default."},
		"max_unauthorised": {Type: "number", Description: "0.02 by default."},
	})}
)

func (s *Server) adherence(ctx context.Context, request request) (any, error) {
	var a *model.Adherence
	err := s.checks.do(ctx, func() (err error) {
		a, err = measure(ctx, request)
		return err
	})
	if err != nil || request[gradedInput.field] == nil {
		return a, err
	}
	err = s.withReference(ctx, request.text(gradedInput), func(r *reference) (err error) {
		a.Task = cmp.Or(a.Task, r.task.ID)
		a.Grade, err = s.judge(ctx, r, &model.Answer{Plan: a.Done}, func() (*model.Grade, error) { return adherence.Grade(ctx, r.task, r.grader, a) })
		return err
	})
	return a, err
}

func measure(ctx context.Context, request request) (*model.Adherence, error) {
	rules := adherence.DefaultRules()
	if err := request.settings(rulesInput, &rules); err != nil {
		return nil, err
	}
	if err := rules.Validate(); err != nil {
		return nil, rulesInput.blame(err)
	}
	planned := model.ParseAnswer(request[planInput.field])
	if planned.Fault != nil {
		return nil, planInput.blame(planned.Fault)
	}
	trace, err := readRun(request.text(traceInput), planned)
	if err != nil {
		return nil, err
	}
	a, err := adherence.Measure(ctx, planned, trace, rules)
	if fault, ok := errors.AsType[*model.Error](err); ok && fault.Line > 0 {
		return nil, traceInput.blame(err)
	}
	return a, planInput.blame(err)
}

// readRun reads the trace of one run, and names the plan after it. Lines are numbered from 1 in a list too.
func readRun(text []byte, planned *model.Answer) (trace []model.Event, err error) {
	isList, run := bytes.HasPrefix(text, []byte("[")), ""
	for record, err := range model.Records(traceInput.field, bytes.NewReader(text)) {
		if err != nil {
			return nil, err
		}
		e, err := record.Event()
		if err != nil {
			return nil, err
		}
		planned.Task = cmp.Or(planned.Task, e.Task)
		run = cmp.Or(run, e.Run)
		if cmp.Or(e.Task, planned.Task) != planned.Task || cmp.Or(e.Run, run) != run {
			return nil, record.Locate(&model.Error{Cause: "this line is of another task or run; send each run as a request of its own"})
		}
		if isList {
			e.Line = len(trace) + 1
		}
		trace = append(trace, e)
	}
	planned.ID = cmp.Or(run, planned.ID)
	return trace, nil
}
