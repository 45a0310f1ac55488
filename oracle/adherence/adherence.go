// Package adherence measures how closely a run kept to its plan, from a trace of what was done.
package adherence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// longestPlan bounds the work for each line of a trace, since an action may be tried against every step.
const longestPlan = 5000

// Measure holds a trace against the plan of an answer, whose task and id name the run. A malformed plan, event or rule
// gives a *model.Error; that of an event has its line.
func Measure(ctx context.Context, planned *model.Answer, trace []model.Event, rules Rules) (*model.Adherence, error) {
	if planned == nil || planned.Plan == nil {
		return nil, &model.Error{Cause: `there is no "plan" to hold the trace against`}
	}
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	if err := validateEvent(&model.Event{Plan: planned.Plan}, planned.Plan); err != nil {
		return nil, err
	}
	r := &run{rules: rules, knownIDs: map[string]bool{}, replans: []model.Revision{}, deviations: []model.Deviation{}}
	r.adopt(planned.Plan)
	var sinceReplan []*entry
	for i, e := range trace {
		e.Line = cmp.Or(e.Line, i+1)
		if fault := r.faultOf(&e, planned.Plan); fault != nil {
			return nil, fault
		}
		if e.Plan == nil {
			sinceReplan = append(sinceReplan, &entry{event: e, position: i})
			continue
		}
		if err := r.follow(ctx, sinceReplan); err != nil {
			return nil, err
		}
		r.replan(e)
		sinceReplan = nil
	}
	if err := r.follow(ctx, sinceReplan); err != nil {
		return nil, err
	}
	r.checkOrder()
	return r.conclude(planned), nil
}

// faultOf says what is wrong with an event of the trace, at its line, or is nil.
func (r *run) faultOf(e *model.Event, first *model.Plan) *model.Error {
	if fault, ok := errors.AsType[*model.Error](validateEvent(e, first)); ok {
		fault.Line = e.Line
		return fault
	}
	isSkip := e.Action == nil && e.Plan == nil
	if isSkip && !r.knownIDs[e.For] {
		return &model.Error{Line: e.Line, Cause: fmt.Sprintf("there is no step %q to skip", e.For)}
	}
	return nil
}

// validateEvent also holds an event's plan against the run's first.
func validateEvent(e *model.Event, first *model.Plan) error {
	if err := e.Validate(); err != nil || e.Plan == nil {
		return err
	}
	lines := len(e.Plan.Lines())
	if lines > longestPlan {
		return &model.Error{Cause: fmt.Sprintf("the plan has %d steps or lines, and the most is %d", lines, longestPlan)}
	}
	if lines > 0 && e.Plan.Kind() != first.Kind() && len(first.Lines()) > 0 {
		return &model.Error{Cause: fmt.Sprintf("this is a %s plan, and the run began with a %s plan", e.Plan.Kind(), first.Kind())}
	}
	return nil
}

// conclude notes the steps that were never done, and counts.
func (r *run) conclude(planned *model.Answer) *model.Adherence {
	a := &model.Adherence{
		Version: model.Version,
		Task:    planned.Task,
		Run:     planned.ID,
		Planned: len(r.steps) + r.passedOver,
		Replans: r.replans,
	}
	for _, s := range r.steps {
		if s.done {
			a.CarriedOut++
		} else if s.matchedBy == nil {
			r.noteSkipped(s)
		}
	}
	r.countActions(a, planned.Plan.Kind())
	a.Deviations = r.deviations
	slices.SortStableFunc(a.Deviations, func(x, y model.Deviation) int { return cmp.Compare(lineOrLast(x), lineOrLast(y)) })

	a.Coverage = 1
	if a.Planned > 0 {
		a.Coverage = share(a.CarriedOut, a.Planned)
	}
	a.Unplanned = share(a.UnplannedCount, a.Planned)
	a.Unauthorised = share(a.UnauthorisedCount, a.Actions)
	// In whole numbers, so that a run on a limit passes.
	coversEnough := model.Number(a.CarriedOut)*model.One >= r.rules.MinCoverage*model.Number(a.Planned)
	straysLittle := model.Number(a.UnauthorisedCount)*model.One <= r.rules.MaxUnauthorised*model.Number(a.Actions)
	a.Passed = coversEnough && straysLittle
	return a
}

// countActions fills in what was done. An unauthorised replan counts as one more unauthorised action.
func (r *run) countActions(a *model.Adherence, kind model.Kind) {
	var done []model.Line
	for _, e := range r.actions {
		done = append(done, *e.event.Action)
		if !e.matched {
			a.UnplannedCount++
		}
		if e.isInferred() {
			a.Inferred++
		}
		if e.unauthorised {
			a.UnauthorisedCount++
		}
	}
	a.Done = model.PlanOf(kind, done)
	a.Actions = len(done)
	for _, replan := range r.replans {
		if replan.Class == model.Unauthorised {
			a.Actions++
			a.UnauthorisedCount++
		}
	}
}

// lineOrLast puts a deviation without a line of the trace, which is an undeclared skip, after all others.
func lineOrLast(d model.Deviation) int {
	if d.Line == 0 {
		return math.MaxInt
	}
	return d.Line
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
