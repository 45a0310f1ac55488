package model

import (
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/source"
)

// Record is one value of a file, not yet read as a task or an answer. Records may be read side by side.
type Record struct {
	file string
	src  source.Record
}

// Records streams the values of a JSON, JSON Lines or YAML file. A list at the top gives a record for each entry.
// The name is for messages, and marks YAML by its ending.
//
// Text that cannot be parsed is still a Record, whose Task fails. An error is a failure to read, and comes last.
func Records(name string, r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for src, err := range source.Split(name, r) {
			if err != nil {
				err = &Error{File: name, Cause: err.Error()}
			}
			if !yield(Record{name, src}, err) {
				return
			}
		}
	}
}

// ParseTask reads and validates one task, in JSON or YAML.
func ParseTask(text []byte) (*Task, error) { return Record{src: source.Single(text)}.Task() }

// ParseAnswer reads one answer, result or model's reply, as Record.Answer does.
func ParseAnswer(text []byte) *Answer { return Record{src: source.Single(text)}.Answer() }

// ParseResult reads one result or answer as Record.Result does.
func ParseResult(text []byte) (*Result, error) { return Record{src: source.Single(text)}.Result() }

// UnmarshalJSON reads the task as strictly as ParseTask does.
func (t *Task) UnmarshalJSON(raw []byte) error {
	parsed, err := ParseTask(raw)
	if err == nil {
		*t = *parsed
	}
	return err
}

// Line is where the record begins, from 1.
func (r Record) Line() int { return r.src.Line }

// Task reads the record as a task, and validates it. The error is an *Error.
func (r Record) Task() (*Task, error) {
	var task Task
	if err := r.Decode(&task); err != nil {
		return nil, err
	}
	if err := task.Validate(); err != nil {
		return nil, r.Locate(err)
	}
	return &task, nil
}

// TaskID is the id of a record that may be no valid task, or "" if even that cannot be read.
func (r Record) TaskID() string { return r.names().ID }

// Answer reads the record as an answer or a result, in JSON or YAML, or as a model's reply: raw text, a string, or a line
// {"task", "id", "reply"}. What cannot be read gives an Answer with a Fault.
//
// Of a reply, only what follows the last </think> counts, and of that only the last <answer>. The answer is the last
// fenced block there that holds a JSON object, or else the last JSON object.
func (r Record) Answer() *Answer {
	answer, _ := r.findAnswer()
	return answer
}

// plainAnswer reads the record as it stands.
func (r Record) plainAnswer() *Answer {
	r.src = r.src.Measured()
	var fields answerFields
	if !r.decodeAnswerQuickly(&fields) {
		fields = answerFields{}
		if err := r.decode(&fields, false); err != nil {
			names := r.names()
			return &Answer{Task: names.Task, ID: names.ID, Fault: err}
		}
	}
	answer := fields.answer()
	if err := answer.excess(); err != nil {
		return &Answer{Task: answer.Task, ID: answer.ID, Fault: r.Locate(err)}
	}
	return answer
}

// Result reads a result or an answer that has a plan, for that plan and what is stated about it. The error is an *Error.
func (r Record) Result() (*Result, error) {
	answer, r := r.findAnswer()
	if answer.Fault != nil {
		return nil, answer.Fault
	}
	if answer.Plan == nil {
		return nil, r.Locate(&Error{Cause: `there is no "plan" in it`})
	}
	var stated struct {
		Objective []TermValue `json:"objective"`
		Charges   []Charge    `json:"charges"`
		Replans   int         `json:"replans"`
	}
	if err := r.decode(&stated, false); err != nil {
		return nil, err
	}
	return &Result{Version: Version, Task: answer.Task, Plan: answer.Plan, Objective: stated.Objective, Charges: stated.Charges, Replans: stated.Replans}, nil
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
	task, isTask := v.(*Task)
	if !isTask {
		return r.decode(v, false)
	}
	if r.decodeTaskQuickly(task) {
		return nil
	}
	*task = Task{}
	return r.decode((*taskFields)(task), true)
}

// taskFields is a Task without its methods.
type taskFields Task

// decodeTaskQuickly leaves every fault to the library's reading of the whole, which knows its place.
func (r Record) decodeTaskQuickly(task *Task) bool {
	b := r.bulk(false)
	if b == nil || json.Unmarshal(b.rest, (*taskFields)(task), strictly) != nil {
		return false
	}
	task.Legs, task.Activities, task.Products = b.legs, b.activities, b.products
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
	fault, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	return r.placed(*fault, r.src.Find(fault.Path))
}

func (r Record) placed(fault Error, at source.Position) *Error {
	fault.File, fault.Line, fault.Column = r.file, at.Line, at.Column
	return &fault
}

func (r Record) decode(into any, strict bool) error {
	if r.src.Fault != nil {
		return r.placed(Error{Cause: r.src.Fault.Cause}, r.src.Fault.Position)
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
