package episode

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
)

// Episode is one agent's attempt at a task. It keeps no calls, so its size does not grow with them. It is not safe
// for concurrent use.
type Episode struct {
	env      *Environment
	maxCalls int
	// current is the task as the user's answers have left it.
	current   *variant
	given     answers
	questions []question
	shown     shown
	// counts has the figures so far, and an Ending once it is over.
	counts model.Episode
	answer *model.Answer
}

// Reply is a call's result, or else what is wrong with the call.
type Reply struct {
	Result stdjson.RawMessage `json:"result,omitempty"`
	Error  string             `json:"error,omitempty"`
}

const turnForm = `a turn is {"tool": NAME, "arguments": {...}}, or a list of those`

// Play takes one turn, in JSON: {"tool", "arguments"}, or a list of those. It gives a reply to each call, in order.
// Any other text counts as one bad call. The call that ends the episode has no reply but the grade, and later ones
// are ignored.
func (e *Episode) Play(turn []byte) (replies []Reply) {
	if e.IsOver() {
		return nil
	}
	calls := callsOf(turn)
	before := e.counts.Calls
	e.counts.Turns++
	for _, call := range calls {
		reply := e.call(call)
		if e.IsOver() {
			break
		}
		replies = append(replies, reply)
	}
	if made := e.counts.Calls - before; made > 1 {
		e.counts.Parallel += made
	}
	return replies
}

// IsOver reports whether the agent has submitted, or has gone over its calls.
func (e *Episode) IsOver() bool { return e.counts.Ending != "" }

// callsOf gives at least one, so that every turn gets a reply.
func callsOf(turn []byte) []jsontext.Value {
	value := unquoted(bytes.ToValidUTF8(turn, []byte("\uFFFD")))
	var calls []jsontext.Value
	if json.Unmarshal(value, &calls) != nil || len(calls) == 0 {
		return []jsontext.Value{value}
	}
	return calls
}

// unquoted is the text of a JSON string, as chat APIs hand arguments on, or else the value itself.
func unquoted(value jsontext.Value) jsontext.Value {
	var text string
	if value.Kind() != '"' || json.Unmarshal(value, &text) != nil {
		return value
	}
	return jsontext.Value(text)
}

func (e *Episode) call(call jsontext.Value) Reply {
	e.counts.Calls++
	if e.maxCalls > 0 && e.counts.Calls > e.maxCalls {
		e.counts.Ending = model.OutOfCalls
		return Reply{}
	}
	result, err := e.run(call)
	var text []byte
	if err == nil {
		text, err = json.Marshal(result, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	}
	if err != nil {
		e.counts.BadCalls++
		return Reply{Error: err.Error()}
	}
	return Reply{Result: text}
}

func (e *Episode) run(call jsontext.Value) (result any, err error) {
	defer domain.Contain(&err)
	var parts struct {
		Tool      string         `json:"tool"`
		Arguments jsontext.Value `json:"arguments"`
	}
	if err := json.Unmarshal(call, &parts); err != nil || parts.Tool == "" {
		return nil, malformed(err, turnForm)
	}
	offered := e.env.tools
	k := slices.IndexFunc(offered, func(t tool) bool { return t.name == parts.Tool })
	if k < 0 {
		var names []string
		for _, t := range offered {
			names = append(names, t.name)
		}
		return nil, fmt.Errorf("there is no tool %.100q; use one of %s", parts.Tool, strings.Join(names, ", "))
	}
	args, err := readArguments(unquoted(parts.Arguments), offered[k].arguments)
	if err != nil {
		return nil, err
	}
	return offered[k].run(e, args)
}

// malformed says what was expected, and where the JSON breaks off if it does.
func malformed(err error, form string) error {
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("this is not valid JSON, at byte %d; %s", broken.ByteOffset, form)
	}
	return errors.New(form)
}

// submit takes the answer under "answer", or its fields as the arguments themselves.
func (e *Episode) submit(args arguments) (any, error) {
	text := args["answer"]
	if text == nil {
		text, _ = json.Marshal(args) // its values have been read as JSON
	}
	answer := model.ParseAnswer(text)
	answer.Task = e.env.task.ID
	answer.ID = ""
	if err := answer.Validate(e.env.task.Kind); err != nil {
		if fault, ok := errors.AsType[*model.Error](err); ok {
			err = &model.Error{Path: fault.Path, Cause: fault.Cause} // a line number would be of no text that the agent has
		}
		return nil, fmt.Errorf("the answer cannot be read, and was not submitted: %w", err)
	}
	e.answer = answer
	e.counts.Ending = model.Submitted
	return struct{}{}, nil
}
