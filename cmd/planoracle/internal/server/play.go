package server

import (
	"cmp"
	"context"
	"net/http"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/episode"
)

var (
	maxCallsInput = input{field: "max_calls", optional: true, schema: &schema{Type: "integer", Description: "The most calls that the agent may make, in place of the task's."}}
	episodeInput  = input{field: "episode", schema: &schema{Type: "string", Description: "The id that open gave."}}
	callsInput    = input{field: "calls", schema: &schema{Description: `One turn: {"tool", "arguments"}, or a list of those. Anything else counts as a bad call.`}}

	openedSchema = object(map[string]*schema{
		"episode": episodeInput.schema,
		"request": {Type: "string", Description: "What the user wants."},
		"tools": {Type: "array", Items: object(map[string]*schema{
			"name": {Type: "string"}, "description": {Type: "string"}, "parameters": {Type: "object", Description: "A JSON Schema."},
		})},
	})
	turnSchema = &schema{Type: "object", Required: []string{"replies"}, Additional: new(false), Properties: map[string]*schema{
		"replies": {Type: "array", Description: "One for each call, up to that which ends the episode.", Items: someOf(map[string]*schema{
			"result": {Type: "object"}, "error": {Type: "string"},
		})},
		"grade": named("grade"),
	}}
)

type opened struct {
	Episode string         `json:"episode"`
	Request string         `json:"request"`
	Tools   []episode.Tool `json:"tools"`
}

// playedTurn has a grade once the episode is over.
type playedTurn struct {
	Replies []episode.Reply `json:"replies"`
	Grade   *model.Grade    `json:"grade,omitempty"`
}

func (s *Server) openEpisode(ctx context.Context, request request) (any, error) {
	var maxCalls int
	if err := request.settings(maxCallsInput, &maxCalls); err != nil || maxCalls < 0 {
		return nil, refuse(http.StatusBadRequest, "request: max_calls: expected a whole number from 1")
	}
	var out opened
	err := s.withSlot(ctx, request.text(taskInput), func(slot *slot) error {
		return s.checks.do(ctx, func() error {
			env, err := slot.environment()
			if err != nil {
				return err
			}
			e := env.Begin(maxCalls)
			opening, err := e.Opening()
			if err != nil {
				return err
			}
			out = opened{Request: opening.Request, Tools: opening.Tools}
			out.Episode, err = s.episodes.add(e, slot)
			return err
		})
	})
	return out, err
}

func (s *Server) playTurn(ctx context.Context, request request) (any, error) {
	var out playedTurn
	err := s.withEpisode(ctx, request, func(open *openEpisode) error {
		err := s.checks.do(ctx, func() error {
			out.Replies = open.Play(request[callsInput.field])
			return nil
		})
		if err == nil && open.IsOver() {
			out.Grade, err = s.endEpisode(ctx, open)
		}
		return err
	})
	return out, err
}

func (s *Server) closeEpisode(ctx context.Context, request request) (any, error) {
	var grade *model.Grade
	err := s.withEpisode(ctx, request, func(open *openEpisode) (err error) {
		grade, err = s.endEpisode(ctx, open)
		return err
	})
	return grade, err
}

func (s *Server) withEpisode(ctx context.Context, request request, use func(*openEpisode) error) error {
	open, err := s.episodes.find(string(request.text(episodeInput)))
	if err != nil {
		return err
	}
	return open.turn.do(ctx, func() error { return use(open) })
}

// endEpisode leaves it open if the client has left, so that it can ask for the grade again.
func (s *Server) endEpisode(ctx context.Context, open *openEpisode) (*model.Grade, error) {
	var outcome *episode.Outcome
	err := s.searches.do(ctx, func() (err error) {
		outcome, err = open.End(ctx)
		return err
	})
	if ctx.Err() == nil {
		s.episodes.remove(open)
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return outcome.Grade, nil
}
