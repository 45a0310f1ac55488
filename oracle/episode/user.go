package episode

import (
	"errors"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

const (
	// mostQuestions bounds the solves of a grade, and mostAsked the work of one question.
	mostQuestions = 100
	mostAsked     = 1000
)

// question is one call of ask_user.
type question struct {
	isForFacts bool
	// brought is what it changed of the task.
	brought answers
}

// suppliedFacts is the user's answer to "missing".
type suppliedFacts struct {
	Known    map[model.UnknownID]model.Value `json:"known"`
	NotKnown []model.UnknownID               `json:"not_known"`
}

// decisions is the user's answer to "changes". A refusal does not say how far would have done.
type decisions struct {
	Accepted []model.Concession `json:"accepted"`
	Refused  []model.Concession `json:"refused"`
}

func (e *Episode) askUser(args arguments) (any, error) {
	var missing []model.UnknownID
	var changes []model.Change // so that a repair can be passed on as it is
	err := errors.Join(
		args.read("missing", "a list of the ids of unknowns", &missing),
		args.read("changes", `a list of {"condition": ID, "to": VALUE}`, &changes),
	)
	switch {
	case err != nil:
		return nil, err
	case (len(missing) == 0) == (len(changes) == 0):
		return nil, errors.New(`give either "missing" or "changes"; the user reads no words`)
	case len(missing)+len(changes) > mostAsked:
		return nil, fmt.Errorf("ask about %d things at most", mostAsked)
	case len(e.questions) == mostQuestions:
		return nil, fmt.Errorf("the user answers %d questions, and no more", mostQuestions)
	case len(missing) > 0:
		return e.askForFacts(missing)
	}
	return e.askForChanges(changes)
}

func (e *Episode) askForFacts(missing []model.UnknownID) (any, error) {
	reply := suppliedFacts{Known: map[model.UnknownID]model.Value{}}
	news := answers{known: map[model.UnknownID]model.Value{}}
	for _, id := range missing {
		// There is no hint, which could name what no tool has shown.
		if !e.env.unknowns()[id] {
			return nil, fmt.Errorf(`missing: there is no unknown %.200q; copy an id from the request, or from the "unknowns" of a result`, id)
		}
		value, isKnown := e.env.task.User.Knows[id]
		if !isKnown {
			reply.NotKnown = append(reply.NotKnown, id)
			continue
		}
		reply.Known[id] = value
		if _, isOld := e.given.known[id]; !isOld {
			news.known[id] = value
		}
	}
	return reply, e.record(question{isForFacts: true, brought: news})
}

func (e *Episode) askForChanges(changes []model.Change) (any, error) {
	// A move is measured from where the user first had the condition.
	unmoved, err := e.env.variant(answers{known: e.given.known})
	if err != nil {
		return nil, err
	}
	task := unmoved.grader.Task()
	conditions := map[model.ConditionID]model.Condition{}
	for _, c := range task.Conditions() {
		conditions[c.ID()] = c
	}
	var reply decisions
	var news answers
	for _, change := range changes {
		c, exists := conditions[change.Condition]
		if !exists {
			return nil, fmt.Errorf("changes: there is no condition %.200q; copy an id from the request", change.Condition)
		}
		asked := model.Concession{Condition: change.Condition, To: change.To}
		if task.IsFixed(c) {
			reply.Refused = append(reply.Refused, asked)
			continue
		}
		edit, err := task.Edit(change)
		if err != nil {
			return nil, fmt.Errorf("changes: %w", err)
		}
		if !task.Relaxes(edit) {
			return nil, fmt.Errorf("changes: the user set %s at %v, which %v does not relax", c.ID(), task.Change(edit).From, change.To)
		}
		if !e.env.accepts(task, edit) {
			reply.Refused = append(reply.Refused, asked)
			continue
		}
		reply.Accepted = append(reply.Accepted, asked)
		news.changes = append(news.changes, task.Change(edit))
	}
	return reply, e.record(question{brought: news})
}

// accepts holds if the user lets the condition be dropped, or be moved as far as that, or further.
func (env *Environment) accepts(task *model.Task, asked model.Edit) bool {
	from, _ := task.Setting(asked.Condition)
	return slices.ContainsFunc(env.accepted[asked.Condition], func(most model.Edit) bool {
		return most.To == nil || asked.To != nil && min(from, *most.To) <= *asked.To && *asked.To <= max(from, *most.To)
	})
}

// record changes the task by what a question has brought.
func (e *Episode) record(q question) error {
	given := e.given.then(q.brought)
	current := e.current
	if !q.brought.isEmpty() {
		var err error
		current, err = e.env.variant(given)
		if err != nil {
			return fmt.Errorf("the user cannot answer that alone: %w", err)
		}
	}
	e.given, e.current = given, current
	e.questions = append(e.questions, q)
	return nil
}
