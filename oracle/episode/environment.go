// Package episode makes a task an environment for an agent, which searches with tools, asks the user, and submits.
//
// The grade tells bad searching from bad planning: the task is solved once more, over only what the tools showed.
// The same calls always give the same replies. docs/episodes.md has the tools.
package episode

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/prompt"
)

// mostVariants bounds the memory of an Environment. An episode that needs another variant has it to itself.
const mostVariants = 8

// Environment begins episodes of one task, which share its solve. It is safe for concurrent use.
type Environment struct {
	task    *model.Task
	options oracle.Options
	// tools are those for the task's kind.
	tools []tool
	// first is the task as it was given.
	first *variant
	// These are worked out when they are first needed.
	request    func() (string, error)
	unknowns   func() map[model.UnknownID]bool
	fixed      func() map[string][]model.ConditionID
	neighbours func() map[string][]neighbour
	// accepted has what the user accepts of each condition.
	accepted map[model.Condition][]model.Edit

	mutex    sync.Mutex
	variants map[string]*variant
}

// Opening is what an agent is told first.
type Opening struct {
	Request string `json:"request"`
	Tools   []Tool `json:"tools"`
}

// Tool is something that an agent may call. Its Parameters are a JSON Schema.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// NewEnvironment refuses a bad task with a *model.Error. The limits of the options apply to each solve that a grade
// needs. The task must not change while the Environment is in use.
func NewEnvironment(task *model.Task, options oracle.Options) (*Environment, error) {
	options.NoExplain = true
	grader, err := oracle.NewGrader(task, options)
	if err != nil {
		return nil, err
	}
	env := &Environment{task: task, options: options, first: newVariant(grader), variants: map[string]*variant{}}
	env.tools = slices.DeleteFunc(slices.Clone(tools), func(t tool) bool { return !t.serves(task) })
	env.request = sync.OnceValues(func() (string, error) { return prompt.Request(task) })
	env.unknowns = sync.OnceValue(func() map[model.UnknownID]bool { return unknownsOf(task) })
	env.fixed = sync.OnceValue(func() map[string][]model.ConditionID { return fixedOfActivities(task) })
	env.neighbours = sync.OnceValue(func() map[string][]neighbour { return neighboursOf(env.first.listed().Legs) })
	if err := env.readConcessions(); err != nil {
		return nil, err
	}
	return env, nil
}

func unknownsOf(task *model.Task) map[model.UnknownID]bool {
	ids := map[model.UnknownID]bool{}
	for _, lack := range task.Unknowns() {
		ids[lack.ID] = true
	}
	return ids
}

func fixedOfActivities(task *model.Task) map[string][]model.ConditionID {
	fixed := map[string][]model.ConditionID{}
	for _, c := range task.Conditions() {
		if c.Whole().Kind == model.OnActivity && task.IsFixed(c) {
			fixed[c.Owner] = append(fixed[c.Owner], c.ID())
		}
	}
	return fixed
}

// readConcessions also sees to it that the task keeps an optimum, whatever the user drops.
func (env *Environment) readConcessions() error {
	if len(env.task.User.Accepts) == 0 {
		return nil
	}
	informed, err := env.task.Supplied(env.task.User.Knows)
	if err != nil {
		return err
	}
	env.accepted = map[model.Condition][]model.Edit{}
	var drops []model.Change
	for _, concession := range env.task.User.Accepts {
		edit, err := informed.Edit(concession.Change())
		if err != nil {
			return err
		}
		env.accepted[edit.Condition] = append(env.accepted[edit.Condition], edit)
		if edit.To == nil {
			drops = append(drops, concession.Change())
		}
	}
	_, err = env.build(answers{known: env.task.User.Knows, changes: drops})
	if fault, ok := errors.AsType[*model.Error](err); ok {
		return &model.Error{Path: model.Path{"user", "accepts"}, Cause: "once all of these are dropped, " + fault.Cause}
	}
	return err
}

// Opening is the same for every episode of the task that has as many calls.
func (e *Episode) Opening() (Opening, error) {
	env := e.env
	request, err := env.request()
	if e.maxCalls > 0 {
		request += fmt.Sprintf("You may make %d calls in all, submit among them. One more fails the task.\n", e.maxCalls)
	}
	opening := Opening{Request: request}
	for _, t := range env.tools {
		opening.Tools = append(opening.Tools, Tool{t.name, t.describe(env.first), json.RawMessage(t.parameters)})
	}
	return opening, err
}

// Begin starts an episode in which the agent may make so many calls. For 0, the task's max_calls holds, if it has one.
func (env *Environment) Begin(maxCalls int) *Episode {
	if stated := env.task.MaxCalls; maxCalls <= 0 && stated != nil {
		maxCalls = *stated
	}
	return &Episode{env: env, maxCalls: maxCalls, current: env.first}
}
