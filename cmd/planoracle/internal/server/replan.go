package server

import (
	"context"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

var progressInput = input{field: "progress", optional: true, schema: someOf(map[string]*schema{
	"done":         {Type: "integer", Description: "How many of the first steps or cart lines have happened."},
	"freeze":       {Type: "integer", Description: "How many more are kept."},
	"now":          {Ref: named("answer").Ref + "/$defs/time", Description: "Nothing new starts earlier."},
	"least_change": {Type: "boolean", Description: "Put the least change before the task's objective."},
	"max_replans":  {Type: "integer", Description: "Refuse a plan that has been replanned so often; 3 by default."},
})}

// replan shares only the reading of its task: the search depends on the plan, and is not kept.
func (s *Server) replan(ctx context.Context, request request) (any, error) {
	var progress oracle.Progress
	if err := request.settings(progressInput, &progress); err != nil {
		return nil, err
	}
	var result *model.Result
	err := s.withReference(ctx, request.text(taskInput), func(r *reference) error {
		return planInput.blame(s.searches.do(ctx, func() error {
			old, err := model.ParseResult(request[planInput.field])
			if err == nil {
				s.searchesBegun.Add(1)
				result, err = oracle.Replan(ctx, r.task, old, progress, s.config.Options)
			}
			return err
		}))
	})
	return result, err
}
