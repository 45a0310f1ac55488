// Package read turns the records of a file into tasks, answers and events, and says where in the file a fault lies.
// Package model documents its methods for users.
package read

import (
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/source"
	"github.com/planoracle/planoracle/model/internal/spec"
)

// Record is one value of a file, not yet read as a task or an answer. Records may be read side by side.
type Record struct {
	file string
	src  source.Record
}

// Records streams the values of a file. An error is a failure to read, and comes last.
func Records(name string, r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for src, err := range source.Split(name, r) {
			if err != nil {
				err = &spec.Error{File: name, Cause: err.Error()}
			}
			if !yield(Record{name, src}, err) {
				return
			}
		}
	}
}

// Single is the record of one value, in JSON or YAML.
func Single(text []byte) Record { return Record{src: source.Single(text)} }

// Line is where the record begins, from 1.
func (r Record) Line() int { return r.src.Line }

// Task reads the record as a task, and validates it. The error is an *Error.
func (r Record) Task() (*spec.Task, error) {
	var task spec.Task
	if err := r.Decode(&task); err != nil {
		return nil, err
	}
	if err := Validate(&task); err != nil {
		return nil, r.Locate(err)
	}
	return &task, nil
}

// TaskID is the id of a record that may be no valid task, or "" if even that cannot be read.
func (r Record) TaskID() string { return r.names().ID }

// Answer reads the record as an answer, a result or a model's reply.
func (r Record) Answer() *spec.Answer {
	answer, _ := r.findAnswer()
	return answer
}

// plainAnswer reads the record as it stands.
func (r Record) plainAnswer() *spec.Answer {
	r.src = r.src.Measured()
	var fields answerFields
	if !r.decodeAnswerQuickly(&fields) {
		fields = answerFields{}
		if err := r.decode(&fields, false); err != nil {
			names := r.names()
			return &spec.Answer{Task: names.Task, ID: names.ID, Fault: err}
		}
	}
	answer := fields.answer()
	if err := spec.Excess(answer); err != nil {
		return &spec.Answer{Task: answer.Task, ID: answer.ID, Fault: r.Locate(err)}
	}
	return answer
}

// AnswerWithPlan reads a result or an answer that has a plan, and decodes what else it states into more.
func (r Record) AnswerWithPlan(more any) (*spec.Answer, error) {
	answer, inner := r.findAnswer()
	if answer.Fault != nil {
		return nil, answer.Fault
	}
	if answer.Plan == nil {
		return nil, inner.Locate(&spec.Error{Cause: `there is no "plan" in it`})
	}
	return answer, inner.decode(more, false)
}

type recordNames struct {
	Task string `json:"task"`
	ID   string `json:"id"`
	Run  string `json:"run"`
}

// names reads what it can: a text that breaks off further on still says what it belongs to.
func (r Record) names() (names recordNames) {
	_ = json.Unmarshal(r.src.JSON, &names, json.WithUnmarshalers(fromJSON), jsontext.AllowDuplicateNames(true))
	return names
}

// Decode reads a record of some other format into v, and ignores the fields that v lacks. A *Task is read as by Task,
// but is not validated. The error is an *Error.
func (r Record) Decode(v any) error {
	r.src = r.src.Measured()
	task, isTask := v.(*spec.Task)
	if !isTask {
		return r.decode(v, false)
	}
	if r.decodeTaskQuickly(task) {
		return nil
	}
	*task = spec.Task{}
	return r.decode(task, true)
}

// DecodeStrictly refuses a field that v lacks.
func (r Record) DecodeStrictly(v any) error {
	r.src = r.src.Measured()
	return r.decode(v, true)
}

// decodeTaskQuickly leaves every fault to the library's reading of the whole, which knows its place.
func (r Record) decodeTaskQuickly(task *spec.Task) bool {
	b := r.bulk(false)
	if b == nil || json.Unmarshal(b.rest, task, strictly) != nil {
		return false
	}
	task.Legs = b.legs
	task.Activities = b.activities
	task.Products = b.products
	return true
}

func (r Record) decodeAnswerQuickly(fields *answerFields) bool {
	b := r.bulk(true)
	if b == nil || json.Unmarshal(b.rest, fields, leniently) != nil {
		return false
	}
	fields.Plan.Steps = b.steps
	return true
}

var (
	leniently = json.WithUnmarshalers(fromJSON)
	strictly  = json.JoinOptions(leniently, json.RejectUnknownMembers(true))
)

func (r Record) bulk(ofAnswer bool) *bulk {
	if r.src.Fault != nil || r.src.IsYAML() {
		return nil
	}
	return splitBulk(r.src.JSON, ofAnswer)
}

// Locate adds the file, line and column to an *Error about this record. Any other error is returned as it is.
func (r Record) Locate(err error) error {
	fault, ok := errors.AsType[*spec.Error](err)
	if !ok {
		return err
	}
	return r.placed(*fault, r.src.Find(fault.Path))
}

func (r Record) placed(fault spec.Error, at source.Position) *spec.Error {
	fault.File = r.file
	fault.Line = at.Line
	fault.Column = at.Column
	return &fault
}

func (r Record) decode(into any, strict bool) error {
	if r.src.Fault != nil {
		return r.placed(spec.Error{Cause: r.src.Fault.Cause}, r.src.Fault.Position)
	}
	readers := fromJSON
	if r.src.IsYAML() {
		readers = fromYAML
	}
	err := json.Unmarshal(r.src.JSON, into, json.WithUnmarshalers(readers), json.RejectUnknownMembers(strict))
	if err == nil {
		return nil
	}
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !r.src.IsYAML() {
		return r.placed(*explain(err), r.src.At(int(broken.ByteOffset)))
	}
	return r.Locate(explain(err))
}
