package server

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// operation is served at /v1/NAME and /v1/batch/NAME, and is described in /openapi.json.
type operation struct {
	name, summary string
	inputs        []input
	// output is the schema of what run returns.
	output *schema
	run    func(*Server, context.Context, request) (any, error)
}

// input is a field of a request.
type input struct {
	field    string
	schema   *schema
	optional bool
}

func orText(s *schema, asText string) *schema {
	return &schema{AnyOf: []*schema{s, {Type: "string", Description: asText}}}
}

const replyText = "A model's reply: JSON, YAML or prose. Of prose, what follows the last </think> counts, and of that the last <answer>. " +
	"The answer is the last fenced block there that holds a JSON object, or else the last JSON object."

var (
	taskInput   = input{field: "task", schema: orText(named("task"), "The task as JSON or YAML text.")}
	answerInput = input{field: "answer", schema: orText(named("answer"), replyText)}
	planInput   = input{field: "plan", schema: orText(named("answer"), "An answer, a result or a model's reply, as text.")}
)

var operations = []operation{
	{"solve", "Find a task's proved optimum, or what to ask if it has no plan", []input{taskInput}, named("result"), (*Server).solve},
	{"grade", "Judge an answer against its task's optimum", []input{taskInput, answerInput}, named("grade"), (*Server).grade},
	{"replan", "Go on from a plan under the task as it now stands", []input{taskInput, planInput, progressInput}, named("result"), (*Server).replan},
	{"adherence", "Measure how closely a run kept to its plan", []input{planInput, traceInput, rulesInput, gradedInput}, named("adherence"), (*Server).adherence},
	{"episode/open", "Begin an episode, and give its request and tools", []input{taskInput, maxCallsInput}, openedSchema, (*Server).openEpisode},
	{"episode/call", "Play one turn of an episode", []input{episodeInput, callsInput}, turnSchema, (*Server).playTurn},
	{"episode/close", "End an episode that has no answer, and give its grade", []input{episodeInput}, named("grade"), (*Server).closeEpisode},
}

// answer gives the operation's output as JSON. Batches call it outside the recovery that net/http gives a handler.
func (o operation) answer(ctx context.Context, s *Server, body []byte) (output jsontext.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", oracle.ErrInternal, cause)
		}
	}()
	request, err := parseRequest(body, o.inputs)
	if err != nil {
		return nil, err
	}
	value, err := o.run(s, ctx, request)
	if err != nil {
		return nil, err
	}
	return marshal(value)
}

func (s *Server) solve(ctx context.Context, request request) (any, error) {
	var result *model.Result
	err := s.withReference(ctx, request.text(taskInput), func(r *reference) error {
		return s.consult(ctx, r, explained, func() (_ progress, err error) {
			result, err = r.grader.Result(ctx)
			return explained, err
		})
	})
	return result, err
}

func (s *Server) grade(ctx context.Context, request request) (any, error) {
	var grade *model.Grade
	err := s.withReference(ctx, request.text(taskInput), func(r *reference) error {
		var answer *model.Answer
		if err := s.checks.do(ctx, func() error {
			answer = model.ParseAnswer(request[answerInput.field])
			return nil
		}); err != nil {
			return err
		}
		var err error
		grade, err = s.judge(ctx, r, answer, func() (*model.Grade, error) { return r.grader.Grade(ctx, answer) })
		return err
	})
	return grade, err
}

// judge grades the answer by the work, under the semaphore that it needs.
func (s *Server) judge(ctx context.Context, r *reference, answer *model.Answer, work func() (*model.Grade, error)) (grade *model.Grade, err error) {
	goal := solved
	if answer.Validate(r.task.Kind) != nil || answer.Plan != nil && len(r.task.Terms()) == 0 { // it needs no optimum
		goal = read
	}
	err = s.consult(ctx, r, goal, func() (_ progress, err error) {
		grade, err = work()
		switch {
		case err != nil || grade.TaskStatus == nil:
			return read, err
		case *grade.TaskStatus == model.Infeasible:
			return solved, nil
		}
		return explained, nil // there is nothing to explain
	})
	return grade, err
}
