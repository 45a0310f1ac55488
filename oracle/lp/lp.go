// Package lp writes a task as an integer program in the LP file format, so that another solver can confirm an optimum.
// The programs follow the manual, and share nothing with planoracle's own searches.
package lp

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// Export gives the program of a term, counted from 1, with the earlier ones held at the optima that it solves for.
// What it cannot express, it refuses with a *model.Error that names it.
func Export(ctx context.Context, task *model.Task, term int, options oracle.Options) ([]byte, error) {
	if _, err := oracle.NewGrader(task, options); err != nil {
		return nil, err
	}
	terms := task.Terms()
	if term < 1 || term > max(1, len(terms)) {
		return nil, &model.Error{Path: model.Path{"objective"}, Cause: fmt.Sprintf("there is no term %d; it has %d", term, len(terms))}
	}
	e := &export{program: &program{cancelled: ctx.Done()}, task: task, terms: terms[:min(term, len(terms))]}
	e.solve = func() (*model.Result, error) {
		limits := oracle.Options{TimeLimit: options.TimeLimit, WorkLimit: options.WorkLimit, MemoryLimit: options.MemoryLimit, NoExplain: true}
		return oracle.Solve(ctx, task, limits)
	}
	file, err := e.file()
	if e.program.stopped && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return file, err
}

// export is a task being written. Its terms end with the objective.
type export struct {
	program *program
	task    *model.Task
	terms   []model.Term
	solve   func() (*model.Result, error)
}

func (e *export) file() ([]byte, error) {
	e.program.notef("The task %q. Money is in cents and time in minutes; the objective is in the task's own units.", e.task.ID)
	values, err := e.addTask()
	if err != nil {
		return nil, err
	}
	if len(values) == 0 || !e.program.hasRoom() {
		return e.program.write(model.Minimize, nil)
	}
	last := len(values) - 1
	if err := e.holdAtOptima(values[:last]); err != nil {
		return nil, err
	}
	e.program.notef("The objective is %q.", e.terms[last].Name)
	return e.program.write(e.terms[last].Sense, values[last])
}

// addTask adds the task's variables and rows, and gives the value of each term.
func (e *export) addTask() ([]sum, error) {
	soft := addSoftness(e.program, e.task)
	switch {
	case e.task.Kind != model.Travel:
		return addOrder(e.program, e.task, soft, e.terms, e.solve)
	case e.task.IsTrip():
		return addTrip(e.program, e.task, soft, e.terms)
	}
	return addDay(e.program, e.task.Flattened(), soft, e.terms)
}

// holdAtOptima requires the first terms, whose values are given, to be as good as planoracle proves that they can be.
func (e *export) holdAtOptima(values []sum) error {
	if len(values) == 0 {
		return nil
	}
	result, err := e.solve()
	if err != nil {
		return err
	}
	for k, value := range values {
		term := e.terms[k]
		if result.Status == model.Infeasible || result.Status == model.NeedsInformation {
			e.program.notef("planoracle finds no plan, so %q is not held.", term.Name)
			continue
		}
		if !provesTerm(result, k) {
			return fmt.Errorf("a limit came before the optimum of %s was proved, so it cannot be held", term.Name)
		}
		optimum := result.Objective[k].Value
		e.program.notef("%q is held at its optimum, %v.", term.Name, optimum)
		scale := float64(term.Sense.Sign())
		if term.Name == model.TermCost { // a row in whole cents is kinder to floating point
			scale *= centsPerUnit
		}
		e.program.atMost(value.times(scale), toFloat(model.Number(scale)*optimum))
	}
	return nil
}

func provesTerm(result *model.Result, k int) bool {
	if result.Plan == nil {
		return false
	}
	term := result.Objective[k]
	return term.Bound != nil && *term.Bound == term.Value
}

func refusal(what string, path ...string) error {
	return &model.Error{Path: path, Cause: "an LP file cannot express " + what}
}

func tooLarge() error {
	return refusal(fmt.Sprintf("a task this large: it would take over %d variables, %d MB, or %d ways between two places",
		mostVariables, mostMegabytes, mostCirclingWays))
}

// refuseTerm looks the term up, since a penalty that the objective does not list shifts the others.
func refuseTerm(task *model.Task, term model.Term, what string) error {
	k := slices.IndexFunc(task.Objective, func(listed model.Term) bool { return listed.Name == term.Name })
	return refusal(what, "objective", strconv.Itoa(k), string(term.Sense))
}

// refuseUnknownTerm is for a term that has no rows here. Written as 0, it would make every plan look optimal.
func refuseUnknownTerm(task *model.Task, term model.Term) error {
	return refuseTerm(task, term, fmt.Sprintf("the term %q", term.Name))
}

const (
	centsPerUnit = 100
	wholePercent = 100
)

func toFloat(n model.Number) float64 { return float64(n) / float64(model.One) }

func minutesOf[T interface{ Number() model.Number }](timeOrDuration T) float64 {
	return toFloat(timeOrDuration.Number())
}
