package read

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// Event reads the record as a line of a trace. With an error, which is an *Error, it still has the names that can be read.
func (r Record) Event() (spec.Event, error) {
	var fields eventFields
	err := r.decode(&fields, false)
	e := fields.event()
	e.Line = r.Line()
	switch {
	case err != nil:
		names := r.names()
		return spec.Event{Task: names.Task, Run: names.Run, Line: e.Line}, err
	case fields.Replan != nil && fields.Deviation != nil:
		err = &spec.Error{Cause: "a line is a replan or a deviation, not both"}
	case fields.Replan != nil && e.Plan == nil:
		err = &spec.Error{Path: spec.Path{"replan"}, Cause: `there is no "plan" in it`}
	default:
		err = e.Validate()
	}
	return e, r.Locate(err)
}

// eventFields is a line of a trace as it is written. A declaration's fields may stand under its key or beside it.
type eventFields struct {
	spec.Line
	At  statedPlace `json:"at"`
	For string      `json:"for"`
	declarationFields
	Task      string       `json:"task"`
	Run       string       `json:"run"`
	Replan    *declaration `json:"replan"`
	Deviation *declaration `json:"deviation"`
}

type actionFields struct {
	spec.Line
	At  statedPlace `json:"at"`
	For string      `json:"for"`
}

type declarationFields struct {
	Reason string        `json:"reason"`
	Plan   *planOrResult `json:"plan"`
	Step   string        `json:"step"`
	Action *actionFields `json:"action"`
}

// declaration is an object or, where the rest stands beside it, its reason or true.
type declaration declarationFields

func decodeDeclaration(dec *jsontext.Decoder, d *declaration) error {
	switch dec.PeekKind() {
	case '"':
		return json.UnmarshalDecode(dec, &d.Reason)
	case 't':
		return dec.SkipValue()
	default:
		return json.UnmarshalDecode(dec, (*declarationFields)(d))
	}
}

type planOrResult struct {
	spec.Plan
	Inner *spec.Plan `json:"plan"`
	// Status tells a result that has no plan from an empty plan.
	Status string `json:"status"`
}

func (p *planOrResult) plan() *spec.Plan {
	switch {
	case p == nil:
		return nil
	case p.Inner != nil || p.Status != "":
		return p.Inner
	}
	return &p.Plan
}

func (f *eventFields) event() spec.Event {
	e := spec.Event{Task: f.Task, Run: f.Run}
	d := cmp.Or(f.Replan, f.Deviation)
	if d == nil {
		e.For = f.For
		e.Action = placed(f.Line, f.At)
		return e
	}
	e.Reason = strings.TrimSpace(cmp.Or(d.Reason, f.Reason))
	if f.Replan != nil {
		e.Plan = cmp.Or(d.Plan, f.Plan).plan()
		return e
	}
	e.For = cmp.Or(d.Step, f.Step, f.For)
	if action := cmp.Or(d.Action, f.Action); action != nil {
		e.For = cmp.Or(e.For, action.For)
		e.Action = placed(action.Line, action.At)
	} else if f.Line != (spec.Line{Items: f.Items}) {
		e.Action = placed(f.Line, f.At)
	}
	return e
}

func placed(line spec.Line, at statedPlace) *spec.Line {
	if line.Activity != "" {
		line.At = string(at)
	}
	return &line
}
