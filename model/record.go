package model

import (
	"io"
	"iter"

	"github.com/planoracle/planoracle/model/internal/read"
)

// Record is one value of a file, not yet read as a task or an answer. Records may be read side by side.
type Record struct{ record read.Record }

// Records streams the values of a JSON, JSON Lines or YAML file. A list at the top gives a record for each entry.
// The name is for messages, and marks YAML by its ending.
//
// Text that cannot be parsed is still a Record, whose Task fails. An error is a failure to read, and comes last.
func Records(name string, r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for record, err := range read.Records(name, r) {
			if !yield(Record{record}, err) {
				return
			}
		}
	}
}

// ParseTask reads and validates one task, in JSON or YAML.
func ParseTask(text []byte) (*Task, error) { return Record{read.Single(text)}.Task() }

// ParseAnswer reads one answer, result or model's reply, as Record.Answer does.
func ParseAnswer(text []byte) *Answer { return Record{read.Single(text)}.Answer() }

// ParseResult reads one result or answer as Record.Result does.
func ParseResult(text []byte) (*Result, error) { return Record{read.Single(text)}.Result() }

// Line is where the record begins, from 1.
func (r Record) Line() int { return r.record.Line() }

// Task reads the record as a task, and validates it. The error is an *Error.
func (r Record) Task() (*Task, error) {
	task, err := r.record.Task()
	return (*Task)(task), err
}

// TaskID is the id of a record that may be no valid task, or "" if even that cannot be read.
func (r Record) TaskID() string { return r.record.TaskID() }

// Answer reads the record as an answer or a result, in JSON or YAML, or as a model's reply: raw text, a string, or a line
// {"task", "id", "reply"}. What cannot be read gives an Answer with a Fault.
//
// Of a reply, only what follows the last </think> counts, and of that only the last <answer>. The answer is the last
// fenced block there that holds a JSON object, or else the last JSON object.
func (r Record) Answer() *Answer { return r.record.Answer() }

// ReplyTask is the "task" of a line {"task", "id", "reply"}, and "" for any other record. Unlike the task that an answer
// names, it is not the model's word.
func (r Record) ReplyTask() string { return r.record.ReplyTask() }

// Result reads a result or an answer that has a plan, for that plan and what is stated about it. The error is an *Error.
func (r Record) Result() (*Result, error) {
	var stated struct {
		Objective []TermValue `json:"objective"`
		Charges   []Charge    `json:"charges"`
		Replans   int         `json:"replans"`
	}
	answer, err := r.record.AnswerWithPlan(&stated)
	if err != nil {
		return nil, err
	}
	return &Result{
		Version:   Version,
		Task:      answer.Task,
		Plan:      answer.Plan,
		Objective: stated.Objective,
		Charges:   stated.Charges,
		Replans:   stated.Replans,
	}, nil
}

// Event reads the record as a line of a trace. With an error, which is an *Error, it still has the names that can be read.
func (r Record) Event() (Event, error) { return r.record.Event() }

// Decode reads a record of some other format into v, and ignores the fields that v lacks. A *Task is read as by Task,
// but is not validated. The error is an *Error.
func (r Record) Decode(v any) error {
	if task, isTask := v.(*Task); isTask {
		return r.record.Decode(task.spec())
	}
	return r.record.Decode(v)
}

// DecodeStrictly is Decode, but refuses a field that v lacks.
func (r Record) DecodeStrictly(v any) error {
	if _, isTask := v.(*Task); isTask {
		return r.Decode(v)
	}
	return r.record.DecodeStrictly(v)
}

// Locate adds the file, line and column to an *Error about this record. Any other error is returned as it is.
func (r Record) Locate(err error) error { return r.record.Locate(err) }
