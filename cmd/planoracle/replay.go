package main

import (
	"context"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/report"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/episode"
)

// logOf is not ok unless the record has "turns", and is neither an answer nor a reply.
func logOf(e entry, answer *model.Answer) (log episode.Log, ok bool) {
	if answer.Plan != nil || answer.Clarification != nil || e.record.ReplyTask() != "" {
		return log, false
	}
	return log, e.record.Decode(&log) == nil && log.Turns != nil
}

// replay plays a log's turns again, and grades that episode.
func (g *grading) replay(ctx context.Context, e entry, log episode.Log) (graded report.Graded, err error) {
	named := &model.Answer{Task: log.Task}
	loaded := g.index.taskOf(named)
	switch {
	case loaded == nil: // a log is the harness's, and not the model's
		return graded, g.index.noSuchTask(e, named)
	case loaded.fault != nil:
		return graded, loaded.fault
	}
	env, err := loaded.environment()
	if err != nil {
		return graded, loaded.record.Locate(err)
	}
	played := env.Begin(log.MaxCalls)
	for _, turn := range log.Turns {
		if played.IsOver() {
			break
		}
		replies := played.Play(turn)
		if g.html.page != nil {
			graded.Turns = append(graded.Turns, report.Turn{Calls: turn, Replies: replies})
		}
	}
	outcome, err := played.End(ctx)
	if err != nil {
		return graded, loaded.record.Locate(err)
	}
	if log.ID != "" {
		outcome.Grade.Answer = new(log.ID)
	}
	graded.Line = e.record.Line()
	graded.Answer, graded.Grade, graded.Result = outcome.Answer, outcome.Grade, outcome.Result
	graded.Task, graded.Changed = loaded.task, outcome.Task
	return graded, nil
}
