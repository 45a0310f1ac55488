package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/planoracle/planoracle/model"
)

// planRuns is a plan, and the runs that followed it.
type planRuns struct {
	entry
	answer *model.Answer
	runs   []*traced
}

// traced is one run and its lines. A fault in its plan or in a line spoils no other run.
type traced struct {
	plan       *planRuns
	task, name string
	events     []model.Event
	fault      error
}

type runName struct{ task, run string }

// runIndex gives each line of a trace to its plan.
type runIndex struct {
	file   string
	plans  []*planRuns
	byName map[runName]*planRuns
	byTask map[string][]*planRuns
	runs   map[runName]*traced
}

// readRuns lists the runs in the order of their plans. A plan that no line names has one run, which did nothing.
func readRuns(ctx context.Context, plans, trace input) (runs []*traced, err error) {
	index := &runIndex{file: plans.name, byName: map[runName]*planRuns{}, byTask: map[string][]*planRuns{}, runs: map[runName]*traced{}}
	for e := range plans.entries("plan") {
		if err := cmp.Or(e.err, ctx.Err()); err != nil {
			return nil, err
		}
		if err := index.addPlan(e); err != nil {
			return nil, err
		}
	}
	for record, err := range model.Records(trace.name, trace) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if err := index.addLine(record); err != nil {
			return nil, err
		}
	}
	for _, p := range index.plans {
		if p.runs == nil {
			index.begin(p, runName{p.answer.Task, p.answer.ID})
		}
		runs = append(runs, p.runs...)
	}
	return runs, nil
}

func (index *runIndex) addPlan(e entry) error {
	p := &planRuns{entry: e, answer: e.record.Answer()}
	name := runName{p.answer.Task, p.answer.ID}
	if first := index.byName[name]; first != nil {
		if fault := cmp.Or(p.answer.Fault, first.answer.Fault); fault != nil {
			return fault
		}
		cause := fmt.Sprintf(`the plan on line %d has the same "task" and "id", so a trace cannot tell them apart`, first.record.Line())
		return e.record.Locate(&model.Error{Cause: cause})
	}
	index.plans = append(index.plans, p)
	index.byName[name] = p
	index.byTask[name.task] = append(index.byTask[name.task], p)
	return nil
}

func (index *runIndex) addLine(record model.Record) error {
	event, fault := record.Event()
	p := index.planOf(event)
	if p == nil {
		if fault != nil {
			return fault
		}
		cause := fmt.Sprintf(`no one plan in %s goes with "task" %q and "run" %q`, index.file, event.Task, event.Run)
		return record.Locate(&model.Error{Cause: cause})
	}
	name := runName{cmp.Or(p.answer.Task, event.Task), cmp.Or(event.Run, p.answer.ID)}
	t := index.runs[name]
	if t == nil {
		t = index.begin(p, name)
	}
	t.events, t.fault = append(t.events, event), cmp.Or(t.fault, fault)
	return nil
}

// planOf needs no name where there is only one to choose from.
func (index *runIndex) planOf(event model.Event) *planRuns {
	task := event.Task
	if only := index.plans[0].answer.Task; len(index.byTask) == 1 && (task == "" || only == "") {
		task = only
	}
	if plans := index.byTask[task]; len(plans) == 1 {
		return plans[0]
	}
	return index.byName[runName{task, event.Run}]
}

func (index *runIndex) begin(p *planRuns, name runName) *traced {
	t := &traced{plan: p, task: name.task, name: name.run, fault: p.answer.Fault}
	index.runs[name] = t
	p.runs = append(p.runs, t)
	return t
}
