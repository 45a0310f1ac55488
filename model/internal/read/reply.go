package read

import (
	"cmp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// replyLine is a model's reply, as a harness hands it in.
type replyLine struct {
	Task  string         `json:"task"`
	ID    string         `json:"id"`
	Reply jsontext.Value `json:"reply"`
	// With any of these the line is an answer, and its reply only a field to ignore.
	Plan          *jsontext.Value `json:"plan"`
	Clarification *jsontext.Value `json:"clarification"`
	Conflict      *jsontext.Value `json:"conflict"`
	Missing       *jsontext.Value `json:"missing"`
}

// ReplyTask is the "task" of a line {"task", "id", "reply"}, and "" for any other record. Unlike the task that an answer
// names, it is not the model's word.
func (r Record) ReplyTask() string {
	line, _ := r.replyLine()
	return line.Task
}

func (r Record) replyLine() (replyLine, bool) {
	var line replyLine
	// A reply that was cut off may end in half a surrogate pair.
	if r.src.Fault != nil || json.Unmarshal(r.src.JSON, &line, leniently, jsontext.AllowInvalidUTF8(true)) != nil {
		return replyLine{}, false
	}
	if line.Reply == nil || cmp.Or(line.Plan, line.Clarification, line.Conflict, line.Missing) != nil {
		return replyLine{}, false
	}
	return line, true
}

// findAnswer also gives the record of the answer itself, which may lie inside a reply.
func (r Record) findAnswer() (*spec.Answer, Record) {
	if r.src.IsString() {
		return r.answerInString(r.src.JSON)
	}
	answer := r.plainAnswer()
	if hasContent(answer) {
		return answer, r
	}
	line, ok := r.replyLine()
	if !ok {
		return r.searched(answer)
	}
	if line.Reply.Kind() != '"' {
		fault := &spec.Error{Path: spec.Path{"reply"}, Cause: "expected text, found " + kindNames[line.Reply.Kind()]}
		return &spec.Answer{Task: line.Task, ID: line.ID, Fault: r.Locate(fault)}, r
	}
	answer, inner := r.answerInString(line.Reply)
	answer.Task = cmp.Or(line.Task, answer.Task)
	answer.ID = cmp.Or(line.ID, answer.ID)
	return answer, inner
}

// answerInString reads a model's own words, and so takes no reply line: the model cannot speak for the harness.
func (r Record) answerInString(quoted jsontext.Value) (*spec.Answer, Record) {
	r.src = r.src.Unquoted(quoted)
	if r.src.IsString() { // a client may have encoded the reply before it made its request
		r.src = r.src.Unquoted(r.src.JSON)
	}
	answer := r.plainAnswer()
	if hasContent(answer) {
		return answer, r
	}
	return r.searched(answer)
}

// searched reads the record as a reply. If it is none, what was read of it as a plain answer stands.
func (r Record) searched(plain *spec.Answer) (*spec.Answer, Record) {
	inner, isReply := r.src.Searched()
	if !isReply {
		return plain, r
	}
	r.src = inner
	return r.plainAnswer(), r
}

func hasContent(a *spec.Answer) bool { return a.Plan != nil || a.Clarification != nil }
